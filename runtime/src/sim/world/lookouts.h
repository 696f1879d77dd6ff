/* Lookouts: objects and agents that stand still and wait for something with a label to come near. They take no turns
 * while none is there or on its way, and whatever changes that wakes them. */
#pragma once

#include "sim/world/world.h"

/* False if one may be within the radius now, or there is no telling. */
bool bk_post_lookout(BkSim *sim, BkObject *object, BkSymbol label, double radius);
void bk_alert_lookouts(BkSim *sim, const BkObject *object); /* after a change to its entry, its way or its labels */

/* Moves an object's entry. The grid's slack must be right already. */
static inline void bk_track(BkSim *sim, BkHerd *herd, const BkObject *object, BkVector position) {
    bk_grid_move(&herd->grid, object, position);
    if (sim->lookouts.count)
        bk_alert_lookouts(sim, object);
}
