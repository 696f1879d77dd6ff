test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
}
test_includes = include_directories('.')
subdir('sim')
subdir('nav')
subdir('api')
subdir('replay')
subdir('cli')
subdir('samples')
subdir('core')
subdir('format')
subdir('embed')
subdir('fuzz')
if have_editor
  subdir('ui')
  subdir('tutorial')
endif
