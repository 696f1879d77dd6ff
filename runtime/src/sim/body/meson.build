runtime_sources += files(
  'postures.c',
  'tasks.c',
  'waits.c',
  'walks.c',
)
