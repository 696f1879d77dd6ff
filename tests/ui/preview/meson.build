# For whatever drives the preview in the real window.
preview_gui_dep = declare_dependency(
  link_with: static_library('preview-handle', 'handle.c', include_directories: test_includes, dependencies: [core_dep, gtk_deps]),
  dependencies: gui_dep,
)
preview_gui_test = executable('test-gui', 'gui.c', link_with: preview_support, dependencies: [preview_gui_dep, spawn_dep])

test('gui-preview', preview_gui_test, depends: beckon_cli, kwargs: gui_test + {'env': gui_test['env'] + cli_env})

foreach name : ['building', 'crowd', 'systems']
  test('gui-preview-' + name,
    executable('test-' + name, name + '.c', link_with: preview_support, dependencies: preview_gui_dep),
    kwargs: gui_test,
  )
endforeach

test('gui-attached',
  executable('test-attached', 'attached.c', link_with: preview_support, dependencies: [preview_gui_dep, spawn_dep]),
  depends: [beckon_cli, game_exe],
  kwargs: gui_test + {'env': gui_test['env'] + cli_env + {'COLONY_GAME': game_exe.full_path()}},
)

executable('animation', 'animation.c', dependencies: preview_gui_dep, build_by_default: false)
