runtime_sources += files(
  'culls.c',
  'distance.c',
  'engagement.c',
  'objections.c',
  'prerequisites.c',
  'pruning.c',
  'search.c',
  'seek.c',
  'shares.c',
  'soundings.c',
  'takeover.c',
  'waiters.c',
)
