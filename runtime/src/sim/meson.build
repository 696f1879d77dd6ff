foreach part : ['nav', 'state', 'world', 'body', 'search', 'run', 'tick']
  subdir(part)
endforeach
