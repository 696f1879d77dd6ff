runtime_sources += files(
  'footing.c',
  'journeys.c',
  'legs.c',
  'postures.c',
  'tasks.c',
  'waits.c',
  'walks.c',
)
