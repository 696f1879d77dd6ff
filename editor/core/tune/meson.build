core_sources += files(
  'candidates.c',
  'freedom.c',
  'knob.c',
  'methods.c',
  'search.c',
  'trial.c',
  'tune.c',
  'workbench.c',
)
