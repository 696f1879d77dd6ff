editor_sources += files('context.c', 'icons.c', 'navigation.c', 'pending.c', 'style.c')
