# All that needs no display. Each folder includes only those before it.
core_sources = []
subdir('base')
subdir('wording')
subdir('testing')
subdir('project')
subdir('grid')
subdir('sheet')
subdir('report')
subdir('tune')
subdir('world')
subdir('session')
subdir('building')

core_deps = [
  link_dep,
  glib_dep,
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('jansson', include_type: 'system'),
  dependency('libzip', include_type: 'system'),
  dependency('nlopt', include_type: 'system'),
  dependency('xlsxwriter', include_type: 'system'),
]

core_library = static_library('beckon-core', core_sources,
  include_directories: editor_includes,
  dependencies: core_deps,
)
core_dep = declare_dependency(
  link_with: core_library,
  include_directories: editor_includes,
  dependencies: core_deps,
)
