# `meson test --benchmark -v` runs them all. Measure in an optimised build.
if have_editor
  benchmark('canvas', executable('bench-canvas', 'canvas.c', dependencies: editor_dep), timeout: 600)
  benchmark('editor', executable('bench-editor', 'editor.c', dependencies: gui_dep), timeout: 600)
endif
if have_editor
  benchmark('preview', executable('bench-preview', 'preview.c', dependencies: preview_gui_dep),
    env: cli_env, depends: beckon_cli, timeout: 900)
endif
benchmark('growth', executable('bench-growth', 'growth.c', dependencies: core_dep), timeout: 600)
benchmark('tune', executable('bench-tune', 'tune.c', dependencies: core_dep),
  args: meson.project_source_root() / 'samples' / 'tavern', timeout: 1800)
benchmark('interfaces', executable('bench-interfaces', 'interfaces.c', dependencies: core_dep),
  args: [beckon_cli, meson.current_source_dir() / 'runtime' / 'crowd'], timeout: 600)
subdir('runtime')

# Run by bindings/run, which builds it on the library that the bindings use.
executable('bench-frame', 'bindings/frame.c', dependencies: [beckon_dep, cc.find_library('m', required: false)])
