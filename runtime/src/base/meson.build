runtime_sources += files('buffer.c', 'memory.c', 'pool.c', 'table.c')
