foreach part : ['nav', 'world', 'body', 'search', 'run']
  subdir(part)
endforeach
