# For every test that drives the real command.
spawn_dep = declare_dependency(
  link_with: static_library('spawn', 'spawn.c', include_directories: test_includes, dependencies: glib_dep),
  include_directories: test_includes,
  dependencies: glib_dep,
)
cli_env = test_env + {'BECKON': beckon_cli.full_path()}
