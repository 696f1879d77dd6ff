format_tests = executable('test-format',
  'assets.c', 'commands.c', 'diagnostics.c', 'durability.c', 'expressions.c', 'limits.c', 'main.c', 'memory.c', 'model.c',
  'schema.c', 'sharing.c', 'store.c', 'stored.c', 'support.c', 'values.c', 'xml.c',
  c_args: get_option('b_sanitize') == 'none' ? [] : '-DBECKON_SANITIZED',
  dependencies: [core_dep, spawn_dep],
)

# It is loaded before any sanitizer's own library.
faults = shared_module('faults', 'faults.c', override_options: 'b_sanitize=none', c_args: '-U_FORTIFY_SOURCE')

foreach group : ['values', 'xml', 'errors', 'warnings', 'expressions', 'model', 'store', 'memory', 'schema', 'commands',
                 'durability', 'limits', 'assets', 'sharing']
  test('format-' + group, format_tests,
    args: ['-p', '/' + group],
    env: cli_env + {'FAULTS': faults.full_path()},
    depends: [beckon_cli, faults],
    suite: 'format',
    timeout: 900,
  )
endforeach

test('format-reference-is-current', describe_format, args: ['compare', meson.project_source_root()], suite: 'format', timeout: 300)
