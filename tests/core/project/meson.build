project_test_dep = declare_dependency(
  link_with: static_library('project-test', 'common.c', dependencies: [core_dep, spawn_dep]),
  dependencies: [core_dep, spawn_dep],
)

foreach name : ['add-ons', 'checking', 'names', 'saving', 'undo']
  test('project-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: project_test_dep),
    env: test_env, suite: 'project', timeout: 900)
endforeach
