core_sources += files(
  'json.c',
)
