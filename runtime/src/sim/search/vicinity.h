/* The vicinity: how near each definition's nearest object is, for all definitions in one look. */
#pragma once

#include "sim/search/choice.h"

/* Definitions go by their place among the world's live ones. */
typedef struct BkVicinity {
    double radius;        /* those that are not `near` have no object within it */
    double margin, reach; /* covers rounding and the agent's slop; the greatest of those that are not `near` */
    const float *squares; /* for each: no object is nearer than the root of this. Infinite unless it is `near`. */
    const uint32_t *near;
    uint32_t count;
} BkVicinity;

/* Only in a turn. It holds until the next one is asked for. Without `lists_near`, its `count` may be 0. */
void bk_read_vicinity(const BkSearch *search, bool lists_near, BkVicinity *vicinity);

/* Brings what a look from there will read into the cache, in two steps. The world has an atlas. */
void bk_fetch_vicinity(const BkSim *sim, BkVector here, bool has_starts);

static inline bool bk_is_near(const BkVicinity *vicinity, uint32_t kind) {
    return vicinity->squares[kind] < INFINITY;
}

/* No walk to an object of the definition, whose own reach is `reach`, is shorter. */
static inline double bk_least_walk(const BkVicinity *vicinity, uint32_t kind, double reach) {
    return bk_max(bk_min(sqrtf(vicinity->squares[kind]) * 0.99999F, vicinity->radius) - vicinity->margin - reach, 0);
}

static inline double bk_least_far_walk(const BkVicinity *vicinity) {
    return bk_max(vicinity->radius - vicinity->margin - vicinity->reach, 0);
}
