gnome = import('gnome')

# Each folder adds its C files and its compiled resources. Style sheets under /org/beckon/Editor/styles/ and icons under
# /org/beckon/Editor/icons/scalable/actions/ are found without being named anywhere.
editor_sources = []
subdir('context')
subdir('widgets')
subdir('canvas')
subdir('forms')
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
  dependencies: [core_dep, gtk_deps],
)

# Linked whole, because nothing refers to the resources by symbol.
editor_dep = declare_dependency(
  link_whole: editor_library,
  compile_args: gtk_floor,
  dependencies: [core_dep, gtk_deps],
)

editor_main = files('app/main.c')
