foreach name : ['fixtures', 'handing', 'memory', 'misuse', 'objects', 'paths', 'queries', 'saves', 'systems', 'tasks', 'threads']
  test(name, executable('test-api-' + name, name + '.c', dependencies: [sim_fixture_dep, dependency('threads')]),
    env: test_env, protocol: 'tap', suite: 'api', timeout: 900)
endforeach
