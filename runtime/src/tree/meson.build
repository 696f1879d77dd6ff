runtime_sources += files('accents.c', 'blob.c', 'problems.c', 'source.c', 'tree.c', 'utf8.c')
