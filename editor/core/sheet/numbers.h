/* Every number of a package by its path, whichever table holds it: "bar/order/thirst", "(world)/ale_price". */
#pragma once

#include "core/sheet/table.h"

typedef struct EdNumber {
    char *path;
    EdCell cell;
    guint part;            /* which of the cell's values; where it has several, their paths end in #1, #2 and so on */
    const BkNode *node;    /* what holds it; null for an advertisement or a reason served that is not there yet */
    const char *attribute; /* static */
    EdCellType type;       /* a number, an integer, or a duration in minutes */
    double value;          /* when it was listed; NaN for an empty cell */
    double min, max;       /* what the format allows; may be infinite */
} EdNumber;

/* It stays true through edits of values, but not of the package's structure. */
typedef struct EdNumbers EdNumbers;
EdNumbers *ed_numbers_new(EdProject *project);
void ed_numbers_free(EdNumbers *numbers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdNumbers, ed_numbers_free)

/* The EdNumbers that a pattern names, in the order of the tables; all of them for null. `*` stands for anything between
 * two slashes. An empty cell is named only by its exact path. The array must not outlast `numbers`. */
GArray *ed_numbers_match(const EdNumbers *numbers, const char *pattern);

/* Up to three paths that are most like one that matched nothing. */
GStrv ed_numbers_nearest(const EdNumbers *numbers, const char *pattern);

double ed_number_get(const EdNumber *number);               /* as it is now; NaN for an empty cell */
void ed_number_set(const EdNumber *number, double value);   /* one step; an integer is rounded */
char *ed_number_text(const EdNumber *number, double value); /* as it would be written: "1h30m" */
