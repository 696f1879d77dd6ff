# The sample packages, where the editor looks for them. The games are projects of their own; tests/embed builds them too.
foreach name : ['tavern', 'house', 'house_garden', 'colony', 'guards']
  install_subdir(name, install_dir: get_option('datadir') / 'beckon' / 'samples')
endforeach

minimal_exe = executable('minimal', 'minimal/minimal.c', dependencies: beckon_dep)
