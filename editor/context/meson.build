editor_sources += files('pending.c', 'style.c')
