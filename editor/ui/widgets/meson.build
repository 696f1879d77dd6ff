editor_sources += files(
  'binding.c',
  'flow.c',
  'import.c',
  'notice.c',
  'paint.c',
  'picker.c',
  'picture.c',
  'reveal.c',
  'tabs.c',
  'uses.c',
  'widgets.c',
)
