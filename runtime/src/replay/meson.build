runtime_sources += files('calls.c', 'commands.c', 'distances.c', 'obey.c', 'playhead.c', 'reading.c', 'recording.c')
