/* Navigation: each question goes to the game, the map or the straight line. */
#include "sim/nav/nav.h"

#include "base/table.h"
#include "sim/nav/finder.h"

void bk_nav_set_tiles(BkNav *nav, BkPool *pool, uint32_t width, uint32_t height, const uint8_t *tiles) {
    nav->map = bk_map_new(pool, width, height, tiles);
}

void bk_nav_cover(BkNav *nav, BkFootprint footprint, bool covers) {
    if (!nav->map)
        return;
    bk_map_cover(nav->map, footprint, covers);
    nav->has_narrowed |= covers;
}

void bk_nav_tidy(BkNav *nav) {
    if (nav->map)
        bk_map_find_regions(nav->map);
}

static void ask_game(BkNavQuery query, BkVector from, const BkVector *goals, uint32_t count, double cutoff,
                     double *distances) {
    for (uint32_t i = 0; i < count; i++)
        distances[i] = 0;
    query.nav->distance(query.nav->user, query.agent, &from, goals, count, cutoff, distances);
    for (uint32_t i = 0; i < count; i++)
        distances[i] = distances[i] >= 0 && isfinite(distances[i]) ? bk_max(distances[i], bk_distance(from, goals[i]))
                                                                   : BK_UNREACHABLE;
}

static BkFinder *finder_of(BkNavQuery query) {
    if (!query.scratch->finder)
        query.scratch->finder = BK_TAKE(query.pool, BkFinder);
    return query.scratch->finder;
}

void bk_nav_distances(BkNavQuery query, BkVector from, const BkVector *goals, uint32_t count, double cutoff,
                      double *distances) {
    if (query.nav->distance) {
        ask_game(query, from, goals, count, cutoff, distances);
    } else if (query.nav->map) {
        BkFinder *finder = finder_of(query);
        for (uint32_t i = 0; i < count; i++)
            distances[i] = bk_find_distance(finder, query.pool, query.nav->map, from, goals[i], cutoff);
        query.scratch->work = finder->flooded;
    } else {
        for (uint32_t i = 0; i < count; i++)
            distances[i] = bk_distance(from, goals[i]);
    }
}

double bk_nav_way(BkNavQuery query, BkVector from, BkVector goal, BkCorners *corners) {
    if (!bk_nav_walks_tiles(query.nav))
        return bk_nav_distance(query, from, goal, INFINITY);
    double distance = bk_find_way(finder_of(query), query.pool, query.nav->map, from, goal, corners);
    query.scratch->work = query.scratch->finder->flooded;
    return distance;
}

bool bk_nav_is_clear(const BkNav *nav, BkVector from, BkVector to) {
    return !nav->map || bk_map_is_clear(nav->map, from, to);
}

const uint8_t *bk_nav_tiles(const BkNav *nav, uint32_t *width, uint32_t *height) {
    *width = nav->map ? nav->map->width : 0;
    *height = nav->map ? nav->map->height : 0;
    return nav->map ? nav->map->tiles : NULL;
}

uint64_t bk_nav_hash(const BkNav *nav) {
    uint32_t width, height;
    const uint8_t *tiles = bk_nav_tiles(nav, &width, &height);
    return bk_hash_bytes(BK_HASH_START + width, tiles, (size_t)width * height);
}
