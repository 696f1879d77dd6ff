runtime_sources += files('buffer.c', 'heap.c', 'memory.c', 'pool.c', 'structs.c', 'table.c')
