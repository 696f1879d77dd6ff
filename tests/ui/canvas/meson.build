canvas_fixture = static_library('canvas-fixture', 'fixture.c',
  include_directories: test_includes,
  dependencies: core_dep,
)

foreach name : ['layout', 'edits', 'transfer', 'palette', 'sentences', 'dependencies']
  test('canvas-' + name,
    executable('canvas-' + name, name + '.c',
      include_directories: test_includes,
      link_with: canvas_fixture,
      dependencies: editor_dep,
    ),
    env: test_env,
    timeout: 600,
  )
endforeach

test('canvas-gui', executable('canvas-gui', 'gui.c', link_with: canvas_fixture, dependencies: gui_dep), kwargs: gui_test)
