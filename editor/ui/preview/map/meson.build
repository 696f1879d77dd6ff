editor_sources += files(
  'captions.c',
  'ground.c',
  'handling.c',
  'layout.c',
  'map.c',
  'orders.c',
  'painter.c',
  'sprites.c',
)
