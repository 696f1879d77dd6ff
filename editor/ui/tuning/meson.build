editor_sources += files(
  'aim-list.c',
  'aims.c',
  'background.c',
  'balance.c',
  'exchange.c',
  'free-list.c',
  'import.c',
  'matrix-input.c',
  'matrix-paint.c',
  'matrix.c',
  'page.c',
  'report-links.c',
  'report-plot.c',
  'report-view.c',
  'run-bar.c',
)
editor_sources += gnome.compile_resources('tuning-resources', 'tuning.gresource.xml', c_name: 'ed_tuning')
