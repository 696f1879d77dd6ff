/* A row's baseline: what it held when it was exported, packed into one more cell.
 *
 * The cell names its row, so it counts wherever sorting puts it. It is ASCII, so no code page harms it; opaque, so that
 * Find and Replace passes it by; and has a checksum. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define ED_BASELINE_HEADER "(baseline)"

/* `fields` are the row's two keys, and then a column's name and its value for each cell that holds something. */
char *ed_baseline_pack(char *const *fields);
GStrv ed_baseline_unpack(const char *text); /* null if it is damaged */

/* Whether a baseline's value stands for this one. A row too long for one cell has its long texts abridged. */
bool ed_baseline_is(const char *kept, const char *value);
