test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
}
test_includes = include_directories('.')
subdir('sim')
subdir('api')
subdir('cli')
subdir('samples')
if have_editor
  subdir('gui')
  subdir('panels')
endif
subdir('document')
subdir('tuning')
if have_editor
  subdir('canvas')
endif
subdir('format')
subdir('embed')
if have_editor
  subdir('preview')
endif
if have_editor
  subdir('tutorial')
endif
subdir('fuzz')
