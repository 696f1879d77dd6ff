editor_includes = include_directories('.')
