editor_sources += files(
  'inspector.c',
  'page-curve.c',
  'page-graph.c',
  'page-object.c',
  'page.c',
)
