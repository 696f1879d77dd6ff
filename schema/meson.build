install_data('beckon.xsd', 'package.sql', install_dir: get_option('datadir') / 'beckon' / 'schema')

# beckon.xsd and the tables in docs/format.md come from the table of kinds. `ninja update-format` rewrites them.
describe_format = executable('describe-format', 'generate/main.c', 'generate/reference.c', 'generate/xsd.c',
  dependencies: [runtime_dep, glib_dep],
  build_by_default: false,
)
run_target('update-format', command: [describe_format, 'write', meson.project_source_root()])
