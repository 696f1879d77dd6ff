test('tuning-page', executable('tuning-page', 'page.c', dependencies: [gui_dep, spawn_dep]), kwargs: gui_test)
test('tuning-import', executable('tuning-import', 'import.c', dependencies: [gui_dep, spawn_dep]), kwargs: gui_test)
test('tuning-aims', executable('tuning-aims', 'aims.c', dependencies: [preview_gui_dep, spawn_dep]), kwargs: gui_test)
