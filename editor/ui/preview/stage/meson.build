editor_sources += files(
  'colors.c',
  'panel.c',
  'stage.c',
)
