tuning_page = executable('tuning-page', 'page.c', dependencies: [gui_dep, spawn_dep])
test('tuning-page', tuning_page, args: ['-p', '/tuning'], kwargs: gui_test)
# GTK's file chooser leaks, on threads of its own where no suppression can tell it from other code.
test('tuning-files', tuning_page, args: ['-p', '/tuning-files'],
  kwargs: gui_test + {'env': gui_test['env'] + {'LSAN_OPTIONS': 'detect_leaks=0'}})
test('tuning-import', executable('tuning-import', 'import.c', dependencies: [gui_dep, spawn_dep]), kwargs: gui_test)
