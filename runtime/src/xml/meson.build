runtime_sources += files('decode.c', 'read.c', 'scan.c', 'write.c')
