runtime_sources += files(
  'culls.c',
  'distance.c',
  'engagement.c',
  'prerequisites.c',
  'pruning.c',
  'search.c',
  'seek.c',
)
