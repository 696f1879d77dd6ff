test('ladder-order', executable('ladder-order', 'ladder-order.c', dependencies: editor_dep), env: test_env)

panels_support = static_library('panels-support', 'support.c', dependencies: gui_dep.partial_dependency(compile_args: true, includes: true))
foreach name : ['dragging', 'every-field', 'fields', 'first-package', 'systems', 'taproom']
  test(name, executable(name, name + '.c', link_with: panels_support, dependencies: gui_dep), kwargs: gui_test)
endforeach
