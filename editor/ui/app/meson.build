editor_sources += files(
  'application.c',
  'banner.c',
  'catalog.c',
  'create.c',
  'dialogs.c',
  'findings.c',
  'go-to.c',
  'library-row.c',
  'library.c',
  'name-dialog.c',
  'problems.c',
  'samples.c',
  'ship.c',
  'source-page.c',
  'toaster.c',
  'welcome.c',
  'widgets.c',
  'window-actions.c',
  'window-open.c',
  'window-save.c',
  'window-watch.c',
  'window.c',
  'workspace.c',
)

# The way from the installed program to the installed samples, so that the installation can be moved.
way_to_samples = get_option('prefix') / get_option('datadir') / 'beckon' / 'samples'
if not get_option('bindir').startswith('/') and not get_option('datadir').startswith('/')
  way_to_samples = get_option('datadir') / 'beckon' / 'samples'
  foreach part : get_option('bindir').split('/')
    way_to_samples = '..' / way_to_samples
  endforeach
endif
