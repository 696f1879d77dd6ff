runtime_sources += files(
  'corners.c',
  'finder.c',
  'floor.c',
  'lines.c',
  'nav.c',
  'regions.c',
  'shortcuts.c',
  'store.c',
)
