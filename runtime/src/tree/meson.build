runtime_sources += files('problems.c', 'source.c', 'tree.c', 'utf8.c')
