runtime_sources += files('compiler.c', 'effect.c', 'expression.c', 'graph.c', 'interaction.c', 'lookup.c', 'program.c', 'scene.c', 'shape.c', 'symbols.c', 'type.c')
