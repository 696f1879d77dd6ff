core_sources += files(
  'jobs.c',
  'json.c',
  'output.c',
)
