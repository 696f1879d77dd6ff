/* The distances that a game gave in one tick or call, for a replica that may ask in another order, and for others. */
#pragma once

#include "record/wire.h"

/* Zero it. */
typedef struct BkDistances {
    BkBuffer answers, buckets;
} BkDistances;

void bk_distances_forget(BkDistances *distances);
void bk_distances_clear(BkDistances *distances);
void bk_distances_take(BkDistances *distances, BkLens *lens); /* one note's */
bool bk_distances_index(BkDistances *distances);              /* after the last note; false without memory */

double bk_distances_replay(BkDistances *distances, BkObjectId agent, BkVector origin, BkVector point, double cutoff);

/* Whether the game gave it. If not, `distance` is what it is known to exceed, or 0. */
bool bk_distances_know(const BkDistances *distances, BkObjectId agent, BkVector origin, BkVector point,
                       double *distance);
