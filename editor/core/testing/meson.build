core_sources += files(
  'scene_test.c',
)
