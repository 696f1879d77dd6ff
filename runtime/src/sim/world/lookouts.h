/* Lookouts: objects and agents that wait for a change in what has a label near them. They take no turns while all such
 * stand still, and whatever comes, is on its way or changes wakes them. */
#pragma once

#include "sim/world/world.h"

typedef struct BkLookout {
    BkObject *centre; /* the waiter watches it */
    const BkObject *waiter;
    BkSymbol label;
    double radius;
    double ahead; /* how far the centre may get until it is posted again */
    double limit; /* it may be enough to know that there are fewer than this; else 0 */
} BkLookout;

bool bk_post_lookout(BkSim *sim, const BkLookout *lookout); /* false if there is no telling */
void bk_alert_lookouts(BkSim *sim, const BkObject *object); /* after a change to its entry, its way or its labels */

/* Moves an object's entry. The grid's slack must be right already. */
static inline void bk_track(BkSim *sim, BkHerd *herd, const BkObject *object, BkVector position) {
    bk_grid_move(&herd->grid, object, position);
    if (sim->lookouts.count)
        bk_alert_lookouts(sim, object);
}
