preview_support = static_library('preview-support', 'support.c', include_directories: test_includes, dependencies: core_dep)
foreach name : ['session', 'debugging', 'crowd', 'building', 'watching']
  test('preview-' + name,
    executable('test-' + name, name + '.c', include_directories: test_includes, link_with: preview_support, dependencies: core_dep),
    env: test_env,
    timeout: 600,
  )
endforeach
