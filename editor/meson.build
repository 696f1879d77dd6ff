editor_includes = include_directories('.')

subdir('document')
subdir('cli')

editor_option = get_option('editor')
gtk_deps = [
  dependency('gtk4', version: '>= 4.8', required: editor_option, include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', required: editor_option, include_type: 'system'),
  dependency('gtksourceview-5', required: editor_option, include_type: 'system'),
]
have_editor = true
foreach dep : gtk_deps
  have_editor = have_editor and dep.found()
endforeach
if not have_editor
  subdir_done()
endif

gnome = import('gnome')

# Each folder adds its C files and its compiled resources. Style sheets under /org/beckon/Editor/styles/ and icons under
# /org/beckon/Editor/icons/scalable/actions/ are found without being named anywhere.
editor_sources = []
subdir('context')
subdir('panels')
subdir('canvas')
subdir('preview')
subdir('tuning')
subdir('data')
subdir('app')

# The newest GTK may deprecate what the oldest supported one still needs.
gtk_floor = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
]

editor_library = static_library('beckon-editor', editor_sources,
  c_args: [gtk_floor, '-DED_SAMPLES_FROM_PROGRAM="@0@"'.format(way_to_samples)],
  dependencies: [document_dep, gtk_deps],
)

# Linked whole, because nothing refers to the resources by symbol.
editor_dep = declare_dependency(
  link_whole: editor_library,
  compile_args: gtk_floor,
  dependencies: [document_dep, gtk_deps],
)

beckon_editor = executable('beckon-editor', 'app/main.c', dependencies: editor_dep, install: true)
configure_file(
  input: 'data/uninstalled-samples.txt.in',
  output: 'uninstalled-samples.txt',
  configuration: {'samples': meson.project_source_root() / 'samples'},
)
