sanitizers = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
install_env = {
  'BECKON_MESON': find_program('meson').full_path(),
  'BECKON_BUILD': meson.project_build_root(),
  'BECKON_CC': ' '.join(cc.cmd_array() + sanitizers),
  'BECKON_INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'BECKON_LIBDIR': get_option('prefix') / get_option('libdir'),
}

test('gui-first-object', executable('first-object', 'first-object.c', dependencies: [preview_gui_dep, spawn_dep]),
  depends: [beckon_cli, beckon_editor, libbeckon.get_shared_lib(), libbeckon.get_static_lib()],
  kwargs: gui_test + {'env': gui_env + install_env},
)

executable('portrait', 'portrait.c', dependencies: preview_gui_dep, build_by_default: false)
