/* Shortest walks on a map. */
#pragma once

#include "sim/nav/map.h"

/* One outward search, which carries on from where it stopped when it is asked for another goal. */
typedef struct BkFinder {
    uint32_t origin, goal;
    uint64_t version; /* of the map that it has searched; 0 for none */
    uint64_t flooded; /* tiles, ever */
    uint32_t *pages;  /* for each square of the map, one more than its place in `spots` */
    BK_LIST(uint32_t) used_pages;
    BK_LIST(struct BkSpot) spots;
    BK_LIST(struct BkLead) leads;
} BkFinder;

double bk_find_distance(BkFinder *finder, BkPool *pool, const BkMap *map, BkVector from, BkVector to, double cutoff);
double bk_find_way(BkFinder *finder, BkPool *pool, const BkMap *map, BkVector from, BkVector to, BkCorners *corners);
