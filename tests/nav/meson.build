foreach name : ['distances', 'floors', 'passages', 'wanderers']
  test(name, executable('test-nav-' + name, name + '.c', 'inn.c', dependencies: sim_fixture_dep),
    env: test_env, protocol: 'tap', suite: 'nav', timeout: 900)
endforeach
