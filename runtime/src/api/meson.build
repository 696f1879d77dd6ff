runtime_sources += files('agent.c', 'explain.c', 'expect.c', 'handles.c', 'inspect.c', 'library.c', 'object.c', 'property.c', 'task.c', 'trace.c', 'verdict.c', 'world.c')
