core_sources += files(
  'ids.c',
  'objects.c',
  'places.c',
  'version.c',
)
