/* The arithmetic of a reason's ladder: the priorities that put an entry where it was dropped. */
#pragma once

#include <glib.h>

/* `priorities` are sorted, best first; entries of equal priority share a rung. Moves the entry at `from` onto a rung of
 * its own in `gap`: 0 is above the first entry, `count` below the last. The array keeps its order.
 *
 * Agents' preferences are on the same scale, so as few other entries change as possible. */
void ed_ladder_move(double *priorities, guint count, guint from, guint gap);

/* The gap one step above or below the entry at `from`. Returns false at the ladder's end. */
gboolean ed_ladder_step(const double *priorities, guint count, guint from, gboolean up, guint *gap);

/* The rung of the entry at `index`, from 1. */
guint ed_ladder_rank(const double *priorities, guint index);
