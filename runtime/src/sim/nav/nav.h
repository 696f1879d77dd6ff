/* Navigation, as a library: it knows points, tiles and links, and no object. A walk is measured by the game if it has
 * given a function for that, else on the floors if they have tiles, else in a straight line. Nothing outside this
 * folder reads tiles.
 *
 * A change only flips bits and stamps a block, and never allocates. All that is worked out from the tiles lies in the
 * asker's scratch memory, where it is made when it is first needed and mended when its block's stamp is newer. */
#pragma once

#include "base/pool.h"
#include "base/vector.h"
#include "tree/limits.h"

enum { BK_UNREACHABLE = -1 };
enum { BK_MOST_PATCHES = 16 };

typedef struct BkFloor BkFloor;

/* A tile of a floor. */
typedef struct BkSpot {
    int32_t x, y;
    uint32_t floor;
} BkSpot;

/* A rectangle of tiles, its edges included. */
typedef struct BkPatch {
    int32_t west, north, east, south;
    uint32_t floor;
} BkPatch;

typedef struct BkLinkEnd {
    BkVector point;
    BkSpot spot;
    struct BkLink *link;
    struct BkLinkEnd *next; /* in its block, by owner and index */
} BkLinkEnd;

/* What a passage is to a walk. Its owner keeps it, and fills in the first three fields. */
typedef struct BkLink {
    BkObjectId owner;
    uint32_t index;
    bool both_ways;
    bool is_on_tiles;
    double length;
    uint64_t cost;
    BkLinkEnd ends[2];
} BkLink;

static inline const BkLinkEnd *bk_other_end(const BkLinkEnd *end) {
    return &end->link->ends[end == end->link->ends];
}

/* Zero it, then set the game's function, if any. */
typedef struct BkNav {
    BK_LIST(BkFloor *) floors; /* the lowest first */
    uint64_t tile_count;
    uint32_t block_count, solids;
    uint64_t version, plan;      /* they count all changes, and those to the list of floors */
    uint32_t links, short_links; /* on tiles; those that are shorter than any walk between their ends could be */
    BkDistanceFunction distance;
    void *user;
    bool (*is_open)(const void *context, BkObjectId agent, const BkLink *link); /* set it before the first link */
    const void *context;
    /* Tiles have been blocked: in the patches or, with none, anywhere. Whoever has seen to the agents clears both. */
    bool has_narrowed;
    uint32_t patch_count;
    BkPatch patches[BK_MOST_PATCHES];
} BkNav;

/* The working memory of queries. No answer depends on what is in it. Zero it. */
typedef struct BkNavScratch {
    struct BkFinder *finder;
    uint64_t work;   /* corners looked at, ever */
    uint64_t effort; /* all that it has done, in nominal nanoseconds. Its owner may add to it. */
    /* While this is not 0, a search for a distance stops once `effort` has reached it. Then no answer means anything
     * until the owner clears `has_paused`; asked again from the same place, it goes on. */
    uint64_t pause_at;
    bool has_paused;
} BkNavScratch;

/* Who asks. */
typedef struct BkNavQuery {
    const BkNav *nav;
    BkNavScratch *scratch;
    BkPool *pool; /* of the scratch memory and of corners */
    BkObjectId agent;
    bool is_curt; /* with a cut-off, it takes "longer than that" for an answer where there is no walk at all */
} BkNavQuery;

/* What a solid object covers. */
typedef struct BkFootprint {
    BkVector position, facing;
    double width, depth;
    bool is_gate; /* it has a passage, so nobody steps out through it */
} BkFootprint;

typedef BK_LIST(BkVector) BkCorners;

/* ---- Floors ---- */

/* A floor, for reading. */
typedef struct BkFloorView {
    double z;
    uint32_t width, height;
    const uint8_t *tiles; /* BkTiles, row by row; null without any */
} BkFloorView;

/* All the allocating that a new floor needs. Whatever is not BK_TILE_WALL is floor, as is all for null `tiles`. */
BkFloor *bk_nav_make_floor(BkNav *nav, BkPool *pool, BkFloorView view);

/* These two change the floor that a point is on: first lift every link, and every footprint in the floor's
 * storey, and put them back afterwards. */
void bk_nav_put_floor(BkNav *nav, BkPool *pool, BkFloor *floor); /* in place of one at the same height */
void bk_nav_remove_floor(BkNav *nav, BkPool *pool, uint32_t index);

BkFloorView bk_nav_floor(const BkNav *nav, uint32_t index); /* all zero past the last */
uint32_t bk_nav_floor_at(const BkNav *nav, double z);       /* the highest that is not above it, else the lowest */

/* The heights that are on a floor at `z`, whether there is one yet or not: from `low` to just below `high`. */
typedef struct BkStorey {
    double low, high;
} BkStorey;

BkStorey bk_nav_storey(const BkNav *nav, double z);

static inline bool bk_nav_same_floor(const BkNav *nav, BkVector a, BkVector b) {
    return nav->floors.count < 2 || a.z == b.z || bk_nav_floor_at(nav, a.z) == bk_nav_floor_at(nav, b.z);
}

/* ---- Changing what is on them ---- */

void bk_nav_set_walls(BkNav *nav, BkPatch patch, const uint8_t *tiles); /* it lies within its floor */
void bk_nav_cover(BkNav *nav, BkFootprint footprint, bool covers);
void bk_nav_link(BkNav *nav, BkLink *link, BkVector from, BkVector to, double cost); /* ends move to their tiles */
void bk_nav_unlink(BkNav *nav, BkLink *link);

void bk_nav_narrow_at(BkNav *nav, BkVector point); /* if its tile is blocked: someone has been put there */

static inline void bk_nav_narrow_everywhere(BkNav *nav) {
    nav->has_narrowed = nav->tile_count;
    nav->patch_count = 0;
}

/* ---- Walks ---- */

/* The length of the walk to each goal; BK_UNREACHABLE if there is none, whatever the cut-off, unless the query is curt;
 * or, where it is longer than `cutoff`, some greater number. */
void bk_nav_distances(BkNavQuery query, BkVector from, const BkVector *goals, uint32_t count, double cutoff,
                      double *distances);

static inline double bk_nav_distance(BkNavQuery query, BkVector from, BkVector goal, double cutoff) {
    double distance;
    bk_nav_distances(query, from, &goal, 1, cutoff, &distance);
    return distance;
}

/* A way, as far as its first link. It is the same whatever was asked before. */
typedef struct BkLeg {
    double length;             /* or BK_UNREACHABLE */
    const BkLinkEnd *entrance; /* where it ends; null at the goal */
} BkLeg;

BkLeg bk_nav_leg(BkNavQuery query, BkVector from, BkVector goal, BkCorners *corners); /* adds its corners */
bool bk_nav_reaches(BkNavQuery query, BkVector from, BkVector goal);

/* Does the searching of a bk_nav_leg() that is to come next. False if it has paused, because the scratch memory's
 * `effort` has reached `pause_at`: called again, it goes on. */
bool bk_nav_search_ahead(BkNavQuery query, BkVector from, BkVector goal, uint64_t pause_at);

/* The first shut link on the way that has the fewest of them. Null if there is a way without, or none at all. */
const BkLink *bk_nav_obstacle(BkNavQuery query, BkVector from, BkVector goal);

/* ---- Points and straight lines. Without tiles all is free. ---- */

bool bk_nav_is_free(const BkNav *nav, BkVector point);
bool bk_nav_has_wall_between(const BkNav *nav, BkVector from, BkVector to); /* on the floor of `from`; ends aside */

/* The nearest free tile that can be reached through solids. False, and no change, if there is none. */
bool bk_nav_step_out(const BkNav *nav, BkPool *pool, BkVector *point);

/* Whether the narrowing has blocked a tile; or a leg of a way, its first tile aside. */
bool bk_nav_is_built_over(const BkNav *nav, BkVector point);
bool bk_nav_is_built_across(const BkNav *nav, BkVector from, BkVector to);

static inline bool bk_nav_has_tiles(const BkNav *nav) {
    return nav->tile_count;
}

static inline bool bk_nav_walks_tiles(const BkNav *nav) {
    return nav->tile_count && !nav->distance;
}

static inline bool bk_nav_is_straight(const BkNav *nav) {
    return !nav->tile_count && !nav->distance;
}

uint64_t bk_nav_hash(const BkNav *nav); /* of the tiles */
