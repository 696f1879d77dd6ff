core_sources += files(
  'grid.c',
  'grid_csv.c',
  'grid_xlsx.c',
)
