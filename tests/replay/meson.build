player_dep = declare_dependency(
  link_with: static_library('replay-player', 'player.c', dependencies: sim_fixture_dep),
  dependencies: sim_fixture_dep,
)

foreach name : ['commands', 'flight', 'link', 'properties']
  test(name, executable('test-replay-' + name, name + '.c', dependencies: [player_dep, link_dep]),
    env: test_env, protocol: 'tap', suite: 'replay', timeout: 900)
endforeach
