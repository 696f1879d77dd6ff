foreach part : ['nav', 'world', 'body', 'search', 'run', 'tick']
  subdir(part)
endforeach
