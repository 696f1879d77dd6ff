runtime_sources += files(
  'agents.c',
  'frames.c',
  'names.c',
  'objects.c',
  'requests.c',
  'runs.c',
  'save.c',
  'serials.c',
  'stream.c',
  'tasks.c',
  'threads.c',
  'world.c',
)
