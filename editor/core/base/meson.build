core_sources += files(
  'json.c',
  'output.c',
)
