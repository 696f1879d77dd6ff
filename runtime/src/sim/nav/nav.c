/* Navigation: each question about a walk goes to the game, the floors or the straight line. */
#include "sim/nav/nav.h"

#include "sim/nav/finder.h"

static void ask_game(BkNavQuery query, BkVector from, const BkVector *goals, uint32_t count, double cutoff,
                     double *distances) {
    for (uint32_t i = 0; i < count; i++)
        distances[i] = 0;
    query.nav->distance(query.nav->user, query.agent, &from, goals, count, cutoff, distances);
    for (uint32_t i = 0; i < count; i++)
        distances[i] = distances[i] >= 0 && isfinite(distances[i]) ? bk_max(distances[i], bk_distance(from, goals[i]))
                                                                   : BK_UNREACHABLE;
}

void bk_nav_distances(BkNavQuery query, BkVector from, const BkVector *goals, uint32_t count, double cutoff,
                      double *distances) {
    if (query.nav->distance) {
        ask_game(query, from, goals, count, cutoff, distances);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        distances[i] =
            query.nav->tile_count ? bk_find_distance(&query, from, goals[i], cutoff) : bk_distance(from, goals[i]);
}

/* The game may answer anything beyond a cut-off. */
bool bk_nav_reaches(BkNavQuery query, BkVector from, BkVector goal) {
    return bk_nav_distance(query, from, goal, query.nav->distance ? INFINITY : 0) >= 0;
}

BkLeg bk_nav_leg(BkNavQuery query, BkVector from, BkVector goal, BkCorners *corners) {
    if (!bk_nav_walks_tiles(query.nav))
        return (BkLeg){bk_nav_distance(query, from, goal, INFINITY), NULL};
    return bk_find_leg(&query, from, goal, corners);
}

bool bk_nav_search_ahead(BkNavQuery query, BkVector from, BkVector goal, uint64_t pause_at) {
    return !bk_nav_walks_tiles(query.nav) || bk_find_ahead(&query, from, goal, pause_at);
}

const BkLink *bk_nav_obstacle(BkNavQuery query, BkVector from, BkVector goal) {
    return bk_nav_walks_tiles(query.nav) && query.nav->links ? bk_find_obstacle(&query, from, goal) : NULL;
}
