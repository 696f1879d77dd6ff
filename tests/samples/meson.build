# Sanitizers are there to find faults in the code, which the first days show as well as the last.
soak_args = get_option('b_sanitize') == 'none' ? ['-DSOAK_DAYS=30', '-DSOAK_SEEDS=10'] : ['-DSOAK_DAYS=3', '-DSOAK_SEEDS=2']

foreach name : ['content', 'recipes', 'soak', 'templates']
  test('samples-' + name,
    executable('test-samples-' + name, 'test_@0@.c'.format(name), 'samples.c',
      c_args: soak_args,
      dependencies: [runtime_dep, spawn_dep],
    ),
    env: cli_env,
    depends: beckon_cli,
    protocol: 'tap',
    priority: name == 'soak' ? 1 : 0, # the longest test must not start last
    timeout: 1200,
  )
endforeach
