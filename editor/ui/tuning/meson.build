editor_sources += files('balance.c', 'exchange.c', 'import.c', 'matrix.c', 'matrix-input.c', 'matrix-paint.c', 'page.c')
editor_sources += gnome.compile_resources('tuning-resources', 'tuning.gresource.xml', c_name: 'ed_tuning')
