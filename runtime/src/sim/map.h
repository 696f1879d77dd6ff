/* A scene's map: its walls, the solid objects on it, and walks across it. */
#pragma once

#include "sim/state.h"

#define BK_NO_TILE UINT32_MAX

typedef struct BkMap {
    uint32_t width, height; /* 0 without a map */
    uint8_t *tiles;
    uint16_t *solids;  /* how many cover each tile */
    uint32_t *regions; /* equal where a walk exists, if `regions_version` is current */
    uint64_t version, regions_version;
    bool gained_solids; /* since the walkers last looked */
} BkMap;

void bk_map_init(BkMap *map, BkPool *pool, const BkScene *scene);
uint32_t bk_map_tile(const BkMap *map, BkVector position); /* the nearest, or BK_NO_TILE outside */
void bk_map_cover(BkMap *map, const BkObject *object, bool covers);
void bk_map_find_regions(BkMap *map);
bool bk_map_is_clear(const BkMap *map, BkVector from, BkVector to); /* along a leg of a walk, its first tile aside */

/* The compass direction nearest to a facing. */
BkVector bk_compass(BkVector facing);

/* One outward search, which carries on from where it stopped when it is asked for another goal. Zero it. */
typedef struct BkFinder {
    uint32_t origin, goal;
    uint64_t version; /* of the map that it has searched; 0 for none */
    uint64_t flooded; /* tiles, ever */
    uint32_t *pages;  /* for each square of the map, one more than its place in `spots` */
    BK_LIST(uint32_t) used_pages;
    BK_LIST(struct BkSpot) spots;
    BK_LIST(struct BkLead) leads;
} BkFinder;

enum { BK_UNREACHABLE = -1 };

/* The length of the walk; BK_UNREACHABLE; or, if it is longer than `cutoff` or unknown beyond that, some greater
 * number. */
double bk_find_distance(BkFinder *finder, BkPool *pool, const BkMap *map, BkVector from, BkVector to, double cutoff);

/* The same with no cut-off, and the same way whatever was asked before. Adds the walk's corners to `walk`. */
double bk_find_way(BkFinder *finder, BkPool *pool, const BkMap *map, BkVector from, BkWalk *walk);
