editor_sources += files(
  'captions.c',
  'ground.c',
  'handling.c',
  'heat.c',
  'labels.c',
  'layout.c',
  'map.c',
  'marks.c',
  'orders.c',
  'painter.c',
  'sprites.c',
)
