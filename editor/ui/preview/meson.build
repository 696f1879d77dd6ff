subdir('stage')
subdir('map')
editor_sources += files(
  'agent-bar.c',
  'build-panel.c',
  'expect.c',
  'lanes.c',
  'needs-panel.c',
  'orders.c',
  'preview.c',
  'queue-panel.c',
  'rows.c',
  'scene-bar.c',
  'tests-panel.c',
  'timeline-panel.c',
  'trace-panel.c',
  'transport.c',
  'variables.c',
  'why-panel.c',
  'why-rows.c',
)
editor_sources += gnome.compile_resources('preview-resources', 'preview.gresource.xml', c_name: 'ed_preview')
