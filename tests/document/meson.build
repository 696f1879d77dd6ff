project_test_dep = declare_dependency(
  link_with: static_library('project-test', 'common.c', dependencies: [document_dep, spawn_dep]),
  dependencies: [document_dep, spawn_dep],
)

foreach name : ['names', 'saving', 'undo']
  test('document-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: project_test_dep),
    env: test_env, suite: 'document', timeout: 900)
endforeach

if have_editor
  test('document-create', executable('test-create', 'test-create.c', dependencies: [project_test_dep, editor_dep]),
    env: test_env, suite: 'document', timeout: 900)
endif
