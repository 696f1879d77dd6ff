# Writes the workbooks that the tests read.
gsf_dep = dependency('libgsf-1', include_type: 'system')
test('sheet', executable('sheet', 'sheet.c', dependencies: [core_dep, spawn_dep, gsf_dep]),
  env: test_env, suite: 'sheet', timeout: 600)
