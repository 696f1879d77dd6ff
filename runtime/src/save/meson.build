runtime_sources += files('load.c', 'load_object.c', 'load_runs.c', 'reader.c', 'save.c')
