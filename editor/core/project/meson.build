core_sources += files(
  'commands.c',
  'disk.c',
  'drafts.c',
  'files.c',
  'history.c',
  'names.c',
  'project.c',
  'rename.c',
  'requires.c',
  'shipping.c',
  'starter.c',
  'watch.c',
)
