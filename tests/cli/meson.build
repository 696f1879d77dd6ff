# For every test that drives the real command.
spawn_dep = declare_dependency(
  link_with: static_library('spawn', 'spawn.c', include_directories: test_includes, dependencies: glib_dep),
  include_directories: test_includes,
  dependencies: glib_dep,
)
cli_env = test_env + {'BECKON': beckon_cli.full_path()}

foreach name : ['replay', 'report', 'run', 'scenes', 'sheet', 'systems', 'tune', 'writing']
  test('cli-' + name, executable('cli-' + name, name + '.c',
      dependencies: [spawn_dep, name == 'replay' ? [player_dep, link_dep] : []]),
    env: cli_env, depends: beckon_cli, suite: 'cli', timeout: 900)
endforeach
