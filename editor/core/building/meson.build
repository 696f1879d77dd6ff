core_sources += files(
  'building.c',
  'capture.c',
  'doors.c',
  'flaws.c',
  'footprint.c',
)
