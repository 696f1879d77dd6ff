gui_args = [
  '-DBECKON_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBECKON_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
]
gui_deps = [editor_dep, dependency('gtk4-x11', include_type: 'system'), dependency('x11', include_type: 'system')]

# A GUI test is: test(NAME, executable(NAME, SOURCES, dependencies: gui_dep), kwargs: gui_test)
gui_dep = declare_dependency(
  link_with: static_library('gui-harness', 'display.c', 'find.c', 'harness.c', 'input.c', 'leaks.c',
    c_args: [gui_args, gtk_floor],
    include_directories: test_includes,
    dependencies: [core_dep, gtk_deps, gui_deps[1], gui_deps[2]],
  ),
  include_directories: test_includes,
  dependencies: gui_deps,
)
gui_env = test_env + {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
  'BECKON_EDITOR': beckon_editor.full_path(),
}
gui_test = {'suite': 'gui', 'timeout': 900, 'env': gui_env}
