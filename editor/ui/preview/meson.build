subdir('stage')
subdir('map')
subdir('panels')
editor_sources += files(
  'agent-bar.c',
  'attach-menu.c',
  'feed-bar.c',
  'floor-bar.c',
  'games.c',
  'overlay-menu.c',
  'preview.c',
  'scene-bar.c',
  'transport.c',
)
editor_sources += gnome.compile_resources('preview-resources', 'preview.gresource.xml', c_name: 'ed_preview')
