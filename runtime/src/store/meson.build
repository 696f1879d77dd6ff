runtime_sources += files(
  'files.c',
  'folder_read.c',
  'folder_write.c',
  'journal.c',
  'package_read.c',
  'package_write.c',
  'paths.c',
  'sha256.c',
  'store.c',
)
