# How other build systems find the installed library.

# Named by hand: a dependency found as a system one would be flattened into flags for this machine.
import('pkgconfig').generate(
  filebase: 'beckon',
  name: 'Beckon',
  description: 'Smart objects for games',
  libraries: ['-L${libdir}', '-lbeckon'],
  libraries_private: ['-lm'],
  requires_private: ['libxml-2.0', 'sqlite3'],
)

# Meson's own CMake module would make CMake a dependency of this build.
cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR': meson.project_version().split('.')[0],
  'LIBDIR': get_option('prefix') / get_option('libdir'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'POINTER_SIZE': cc.sizeof('void *'),
}
foreach name : ['BeckonConfig.cmake', 'BeckonConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake' / 'Beckon',
  )
endforeach
