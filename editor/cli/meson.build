cli_sources = files(
  'arguments.c',
  'check.c',
  'explain.c',
  'files.c',
  'main.c',
  'messages.c',
  'new.c',
  'pack.c',
  'packages.c',
  'progress.c',
  'report.c',
  'run.c',
  'run_json.c',
  'run_profile.c',
  'run_story.c',
  'sheet.c',
  'test.c',
  'tune.c',
  'unpack.c',
  'world.c',
)

beckon_cli = executable('beckon', cli_sources, dependencies: core_dep, install: true)
