editor_sources += files('context.c', 'icons.c', 'navigation.c', 'style.c')
