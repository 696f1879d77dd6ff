project('beckon', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

# Fused multiply-add would make the state hash depend on the processor.
add_project_arguments(
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-ffp-contract=off', '-fno-math-errno'),
  '-D_POSIX_C_SOURCE=200809L', '-D_DEFAULT_SOURCE',
  '-DBECKON_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

subdir('runtime')

# A game that takes Beckon as a subproject gets the runtime alone.
cli_option = get_option('cli').disable_auto_if(meson.is_subproject())
glib_dep = dependency('gio-2.0', version: '>= 2.74', required: cli_option, include_type: 'system')
if glib_dep.found()
  subdir('editor')
  subdir('samples')
  subdir('schema')
  if get_option('tests').allowed()
    subdir('tests')
    subdir('benchmarks')
  endif
endif
