cli_support = static_library('cli-support',
  files('arguments.c', 'messages.c', 'packages.c', 'progress.c', '../document/json.c'),
  include_directories: editor_includes,
  dependencies: [runtime_dep, glib_dep],
)

cli_commands = files(
)

beckon_cli = executable('beckon', 'main.c', cli_commands,
  include_directories: editor_includes,
  link_with: cli_support,
  dependencies: [runtime_dep, glib_dep],
  install: true,
)
