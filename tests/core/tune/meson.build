test('tune-search', executable('tune-search', 'search.c', dependencies: core_dep), env: test_env, timeout: 600)
