core_sources += files(
  'feed.c',
  'ids.c',
  'objects.c',
  'packages.c',
  'places.c',
  'version.c',
)
