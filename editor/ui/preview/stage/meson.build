editor_sources += files(
  'colors.c',
  'panel.c',
  'rows.c',
  'stage.c',
)
