sim_fixture_dep = declare_dependency(
  link_with: static_library('sim-fixture', 'fixture.c', 'generator.c', 'watch.c',
    include_directories: test_includes,
    dependencies: [runtime_dep, glib_dep],
  ),
  include_directories: test_includes,
  dependencies: [runtime_dep, glib_dep],
)

foreach name : ['claims', 'deciding', 'properties', 'rules', 'runaways', 'scenes', 'vigils']
  test(name, executable('test-sim-' + name, name + '.c', dependencies: sim_fixture_dep),
    env: test_env, protocol: 'tap', suite: 'sim', timeout: 900)
endforeach
