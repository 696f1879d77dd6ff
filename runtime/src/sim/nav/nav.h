/* Navigation, as a library: it knows points and tiles, and no object. A walk is measured by the game if it has given a
 * function for that, else on the map if there is one, else in a straight line. Nothing outside this folder reads tiles.
 */
#pragma once

#include "base/pool.h"
#include "base/vector.h"

enum { BK_UNREACHABLE = -1 };

/* Zero it, then set the game's function, if any. */
typedef struct BkNav {
    struct BkMap *map; /* null without tiles */
    BkDistanceFunction distance;
    void *user;
    bool has_narrowed; /* a way may have been blocked; whoever has checked the walks under way clears it */
} BkNav;

/* The working memory of queries. No answer depends on what is in it. Zero it. */
typedef struct BkNavScratch {
    struct BkFinder *finder;
    uint64_t work; /* tiles looked at, ever */
} BkNavScratch;

/* Who asks. */
typedef struct BkNavQuery {
    const BkNav *nav;
    BkNavScratch *scratch;
    BkPool *pool; /* of the scratch memory and of corners */
    BkObjectId agent;
} BkNavQuery;

/* What a solid object covers. */
typedef struct BkFootprint {
    BkVector position, facing;
    double width, depth;
} BkFootprint;

typedef BK_LIST(BkVector) BkCorners;

/* ---- Changing it ---- */

void bk_nav_set_tiles(BkNav *nav, BkPool *pool, uint32_t width, uint32_t height, const uint8_t *tiles);
void bk_nav_cover(BkNav *nav, BkFootprint footprint, bool covers);
void bk_nav_tidy(BkNav *nav); /* between ticks: catches up with the changes */

/* ---- Asking it ---- */

/* The length of the walk to each goal; BK_UNREACHABLE; or, where it is longer than `cutoff`, some greater number. */
void bk_nav_distances(BkNavQuery query, BkVector from, const BkVector *goals, uint32_t count, double cutoff,
                      double *distances);

static inline double bk_nav_distance(BkNavQuery query, BkVector from, BkVector goal, double cutoff) {
    double distance;
    bk_nav_distances(query, from, &goal, 1, cutoff, &distance);
    return distance;
}

static inline bool bk_nav_reaches(BkNavQuery query, BkVector from, BkVector goal) {
    return bk_nav_distance(query, from, goal, INFINITY) >= 0;
}

/* As bk_nav_distance() with no cut-off, and adds the way's corners: the same way, whatever was asked before. */
double bk_nav_way(BkNavQuery query, BkVector from, BkVector goal, BkCorners *corners);

bool bk_nav_is_clear(const BkNav *nav, BkVector from, BkVector to); /* along a leg of a way, its first tile aside */

static inline bool bk_nav_has_tiles(const BkNav *nav) {
    return nav->map;
}

static inline bool bk_nav_walks_tiles(const BkNav *nav) {
    return nav->map && !nav->distance;
}

static inline bool bk_nav_is_straight(const BkNav *nav) {
    return !nav->map && !nav->distance;
}

/* For the game to draw: BkTiles, row by row. Null without a map. */
const uint8_t *bk_nav_tiles(const BkNav *nav, uint32_t *width, uint32_t *height);
uint64_t bk_nav_hash(const BkNav *nav); /* of the tiles */
