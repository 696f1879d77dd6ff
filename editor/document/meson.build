document_sources = files(
  'commands.c',
  'disk.c',
  'files.c',
  'history.c',
  'names.c',
  'project.c',
  'rename.c',
  'requires.c',
  'json.c',
  'scene_test.c',
  'starter.c',
  'story.c',
)
document_deps = [runtime_dep, glib_dep]

document_library = static_library('beckon-document', document_sources,
  include_directories: editor_includes,
  dependencies: document_deps,
)
document_dep = declare_dependency(
  link_with: document_library,
  include_directories: editor_includes,
  dependencies: document_deps,
)
