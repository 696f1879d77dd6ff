runtime_sources += files(
  'cause.c',
  'grid.c',
  'lattice.c',
  'sweep.c',
  'timers.c',
)
