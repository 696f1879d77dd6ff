runtime_sources += files(
  'ahead.c', 'decide.c',
  'delivery.c',
  'hiring.c',
  'spoiling.c',
  'step.c',
  'verify.c',
)
