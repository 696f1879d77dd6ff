runtime_sources += files(
  'footing.c',
  'postures.c',
  'tasks.c',
  'waits.c',
  'walks.c',
)
