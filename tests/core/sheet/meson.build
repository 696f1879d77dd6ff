# Writes the workbooks that the tests read.
gsf_dep = dependency('libgsf-1', include_type: 'system')
sheet_support = static_library('sheet-support', 'support.c', dependencies: [core_dep, spawn_dep])
foreach name : ['sheet', 'merge', 'numbers']
  test(name, executable(name, name + '.c', link_with: sheet_support, dependencies: [core_dep, spawn_dep, gsf_dep]),
    env: test_env, suite: 'sheet', timeout: 600)
endforeach
