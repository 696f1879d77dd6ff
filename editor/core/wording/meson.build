core_sources += files(
  'causes.c',
  'story.c',
)
