runtime_sources += files('buffer.c', 'memory.c', 'table.c')
