core_sources += files(
  'causes.c',
  'figures.c',
  'story.c',
)
