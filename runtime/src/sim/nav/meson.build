runtime_sources += files(
  'finder.c',
  'map.c',
  'nav.c',
)
