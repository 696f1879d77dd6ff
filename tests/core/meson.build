subdir('project')
subdir('sheet')
subdir('session')
