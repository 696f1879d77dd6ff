runtime_sources = []
foreach layer : ['base', 'tree', 'xml', 'store', 'check', 'compile', 'sim', 'save', 'record', 'api', 'replay']
  subdir('src' / layer)
endforeach

public_includes = include_directories('include')
private_includes = include_directories('include', 'src')
runtime_deps = [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('sqlite3', include_type: 'system'),
  cc.find_library('m', required: false),
]

assertions = get_option('assertions')
has_assertions = assertions.enabled() or (assertions.auto() and get_option('tests').enabled())

libbeckon = both_libraries('beckon', runtime_sources,
  include_directories: private_includes,
  dependencies: runtime_deps,
  c_args: ['-DBK_BUILDING', has_assertions ? '-DBK_ASSERTIONS' : []],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
install_headers('include/beckon/beckon.h', subdir: 'beckon')
subdir('packaging')

# What a game links. As a subproject, `default_library=static` puts the runtime inside the game.
beckon_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? libbeckon.get_static_lib() : libbeckon.get_shared_lib(),
  include_directories: public_includes,
)
meson.override_dependency('beckon', beckon_dep)

# What the editor, the command line and the tests link: the same objects, with the private headers.
runtime_dep = declare_dependency(
  link_with: libbeckon.get_static_lib(),
  include_directories: private_includes,
  dependencies: runtime_deps,
)

subdir('link')
