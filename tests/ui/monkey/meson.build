test('gui-monkey',
  executable('monkey', 'monkey.c', 'moves.c', 'targets.c', dependencies: [preview_gui_dep, spawn_dep]),
  kwargs: gui_test,
)
