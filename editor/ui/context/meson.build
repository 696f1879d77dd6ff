editor_sources += files('context.c', 'icons.c', 'navigation.c', 'settings.c', 'style.c')
