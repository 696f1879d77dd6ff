# How other build systems find the installed library.

# A libxml2 that uses ICU needs the C++ library when it is linked statically, and does not say so. Only a package that is
# required after it can put that last.
needed = ['libxml-2.0', 'sqlite3']
if cc.has_header_symbol('libxml/xmlversion.h', 'LIBXML_ICU_ENABLED', dependencies: runtime_deps) and host_machine.system() == 'linux'
  import('pkgconfig').generate(
    filebase: 'beckon-icu',
    name: 'Beckon, for ICU',
    description: 'What the ICU in libxml2 needs in a static link',
    libraries: ['-lstdc++', '-lm'],
  )
  needed += 'beckon-icu'
endif

# Named by hand: a dependency found as a system one would be flattened into flags for this machine.
import('pkgconfig').generate(
  filebase: 'beckon',
  name: 'Beckon',
  description: 'Smart objects for games',
  libraries: ['-L${libdir}', '-lbeckon'],
  libraries_private: ['-lm'],
  requires_private: needed,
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
