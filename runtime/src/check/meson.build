runtime_sources += files('element_kinds.c', 'kinds.c', 'node_kinds.c', 'values.c')
