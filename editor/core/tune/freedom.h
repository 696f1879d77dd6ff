/* A freedom: a number of the package that tuning may move, and how far. */
#pragma once

#include "core/sheet/numbers.h"

typedef struct EdFreedom {
    EdNumber number; /* its path is interned */
    double low, high;
} EdFreedom;

/* Reads the bounds as the number is written, and narrows them to what the format allows. Fails, with the cure, if that
 * leaves no room or the cell is empty. */
bool ed_freedom_read(EdFreedom *freedom, const EdNumber *number, const char *low, const char *high, GError **error);

/* A range to start from: half to twice the value. */
EdFreedom ed_freedom_usual(const EdNumber *number);

/* Adds all that "PATH=LOW..HIGH" names to an array of EdFreedom. One that is there already takes the new range. */
bool ed_freedoms_add(GArray *freedoms, const EdNumbers *numbers, const char *text, GError **error);
