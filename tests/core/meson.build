subdir('project')
subdir('sheet')
subdir('tune')
subdir('session')
