editor_sources += files()
