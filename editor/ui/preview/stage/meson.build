editor_sources += files(
  'colors.c',
  'panel.c',
  'reveal.c',
  'rows.c',
  'stage.c',
)
