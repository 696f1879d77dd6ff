core_sources += files(
  'sheet_compare.c',
  'sheet_export.c',
  'sheet_import.c',
  'table.c',
  'table_cell.c',
  'table_parse.c',
)
