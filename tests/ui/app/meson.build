foreach name : ['icons', 'add-ons', 'library', 'process', 'window']
  test('gui-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: [gui_dep, spawn_dep]),
    depends: beckon_editor, kwargs: gui_test)
endforeach

test('gui-typing',
  executable('test-typing', 'test-typing.c', link_with: panels_support, dependencies: [gui_dep, spawn_dep]),
  kwargs: gui_test,
)

test('project-create', executable('test-create', 'test-create.c', dependencies: [project_test_dep, editor_dep]),
  env: test_env, suite: 'project', timeout: 900)
