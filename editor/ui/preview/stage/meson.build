editor_sources += files(
  'colors.c',
  'floors.c',
  'panel.c',
  'reveal.c',
  'rows.c',
  'stage.c',
)
