core_sources += files(
  'baseline.c',
  'numbers.c',
  'sheet_export.c',
  'sheet_header.c',
  'sheet_import.c',
  'sheet_merge.c',
  'sheet_rows.c',
  'table.c',
  'table_cell.c',
  'table_former.c',
  'table_parse.c',
  'table_paths.c',
)
