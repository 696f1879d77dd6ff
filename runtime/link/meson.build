# The link is a library of its own, so that a game without it holds no code for sockets.
socket_deps = host_machine.system() == 'windows' ? [cc.find_library('ws2_32')] : []

listener_objects = static_library('beckon-listener',
  'games.c', 'listener.c', 'socket.c', 'system_posix.c', 'system_windows.c',
  include_directories: public_includes,
  c_args: '-DBK_BUILDING',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

link_shared = shared_library('beckon-link',
  link_whole: listener_objects,
  link_with: libbeckon.get_shared_lib(),
  dependencies: socket_deps,
  version: meson.project_version(),
  install: true,
)
link_static = static_library('beckon-link', objects: listener_objects.extract_all_objects(recursive: false), install: true)
install_headers('../include/beckon/link.h', subdir: 'beckon')

import('pkgconfig').generate(
  filebase: 'beckon-link',
  name: 'Beckon, the link',
  description: 'Lets the editor attach to a running game',
  libraries: ['-L${libdir}', '-lbeckon-link'],
  libraries_private: socket_deps,
  requires: 'beckon',
)

beckon_link_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? link_static : link_shared,
  dependencies: [beckon_dep, socket_deps],
)
meson.override_dependency('beckon-link', beckon_link_dep)

# What the tools link: both ends.
link_dep = declare_dependency(
  link_with: static_library('beckon-client', 'client.c', link_with: listener_objects, dependencies: runtime_dep),
  include_directories: include_directories('..'),
  dependencies: [runtime_dep, socket_deps],
)
