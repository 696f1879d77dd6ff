editor_sources += files(
  'build-panel.c',
  'expect.c',
  'lanes.c',
  'needs-panel.c',
  'queue-panel.c',
  'tests-panel.c',
  'timeline-panel.c',
  'trace-panel.c',
  'variables.c',
  'why-panel.c',
  'why-rows.c',
)
