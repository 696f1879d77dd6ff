# Writes the workbooks that the tests read.
gsf_dep = dependency('libgsf-1', include_type: 'system')
test('sheet', executable('sheet', 'sheet.c', dependencies: [document_dep, spawn_dep, gsf_dep]),
  env: test_env, suite: 'tuning', timeout: 600)

if have_editor
  test('tuning-page', executable('tuning-page', 'page.c', dependencies: [gui_dep, spawn_dep]), kwargs: gui_test)
endif
