test('gui-monkey',
  executable('monkey', 'monkey.c', 'moves.c', 'targets.c', dependencies: [preview_gui_dep, spawn_dep],
    link_args: '-Wl,--wrap=gtk_file_chooser_native_new'),
  kwargs: gui_test,
)
