runtime_sources += files('calls.c', 'definitions.c', 'recorder.c', 'ring.c', 'wire.c')
