core_sources += files(
  'report.c',
  'report_figures.c',
  'report_html.c',
  'report_json.c',
  'report_measure.c',
  'report_plots.c',
  'report_style.c',
)
