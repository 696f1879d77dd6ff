core_sources += files(
  'story.c',
)
