core_sources += files(
  'building.c',
  'debugger.c',
  'facts.c',
  'history.c',
  'objects.c',
  'origin.c',
  'places.c',
  'recording.c',
  'session.c',
  'version.c',
  'why.c',
)
