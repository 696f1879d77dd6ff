runtime_sources += files(
  'decide.c',
  'delivery.c',
  'hiring.c',
  'spoiling.c',
  'step.c',
  'verify.c',
)
