cli_support = static_library('cli-support',
  files('arguments.c', 'files.c', 'messages.c', 'packages.c', 'progress.c', 'world.c'),
  files('explain.c', 'report.c', 'sheet.c', 'run.c', 'run_json.c', 'run_profile.c', 'run_story.c', 'test.c'),
  dependencies: document_dep,
)

cli_commands = files(
  'check.c',
  'new.c',
  'pack.c',
  'unpack.c',
)

beckon_cli = executable('beckon', 'main.c', cli_commands,
  link_with: cli_support,
  dependencies: document_dep,
  install: true,
)
