/* Random packages that use every part of the format, for the property tests. All of them have the same names. */
#pragma once

#include "sim/fixture.h"

enum { GENERATED_OBJECTS = 7, GENERATED_AGENTS = 2, GENERATED_REASONS = 4, GENERATED_NEEDS = 3 };

typedef struct Recipe {
    guint32 seed;
    bool conserves_items; /* nothing produces or consumes them, and nothing with stock is created or destroyed by graphs
                           */
    int side, placements; /* of the scene `main` */
} Recipe;

/* Objects are o0..., agents a0..., interactions i0..., reasons r0... and needs n0...; the items are nut and bolt. */
BkLibrary *generate_library(Recipe recipe);
