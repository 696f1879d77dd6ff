/* Where to go to get away from something. */
#include "sim/search/refuge.h"

#include "base/heap.h"
#include "sim/world/pose.h"

enum { MOST_STEPS = 48, BATCH = 32 }; /* spots that are tried along a radius; that the game is asked for at once */

typedef struct Spot {
    double safety;
    uint32_t number; /* breaks ties */
    BkVector at;
} Spot;
typedef BK_LIST(Spot) Spots;

static bool is_safer(const void *first, const void *second) {
    const Spot *a = first, *b = second;
    return a->safety != b->safety ? a->safety > b->safety : a->number < b->number;
}

static void add(BkSim *sim, Spots *spots, BkVector at, BkVector origin, BkVector threat) {
    Spot spot = {bk_level_distance(at, threat), spots->count, at};
    if (spot.safety > bk_level_distance(origin, threat) && bk_in_range(at) && bk_nav_is_free(&sim->nav, at))
        BK_HEAP_PUSH(&sim->pool, *spots, is_safer, spot);
}

static void add_tiles(BkSim *sim, Spots *spots, BkVector origin, BkVector threat, double radius) {
    double stride = floor(radius / MOST_STEPS) + 1;
    int steps = (int)(radius / stride) + 1;
    for (int y = -steps; y <= steps; y++)
        for (int x = -steps; x <= steps; x++) {
            BkVector at = {bk_nearest(origin.x) + x * stride, bk_nearest(origin.y) + y * stride, origin.z};
            if (bk_level_distance(at, origin) <= radius)
                add(sim, spots, at, origin, threat);
        }
}

/* Sixteen ways, the first straight away, at the whole radius and at half. */
static void add_bearings(BkSim *sim, Spots *spots, BkVector origin, BkVector threat, BkVector away, double radius) {
    static const BkVector SIXTEENTH = {0.38268343236508978, 0.92387953251128674, 0};
    for (int i = 0; i < 16; i++, away = bk_turned(away, SIXTEENTH)) {
        add(sim, spots, bk_plus(origin, bk_turned((BkVector){0, radius, 0}, away)), origin, threat);
        add(sim, spots, bk_plus(origin, bk_turned((BkVector){0, radius / 2, 0}, away)), origin, threat);
    }
}

BkVector bk_find_refuge(BkSim *sim, const BkObject *agent, BkVector threat, double radius, double longest) {
    BkVector origin = bk_origin(sim, agent), refuge = origin;
    Spots spots = {0};
    if (bk_nav_has_tiles(&sim->nav))
        add_tiles(sim, &spots, origin, threat, radius);
    else
        add_bearings(sim, &spots, origin, threat, bk_direction(bk_minus(origin, threat), bk_facing(agent)), radius);
    while (spots.count) {
        BkVector points[BATCH];
        double walks[BATCH];
        uint32_t count = 0;
        while (spots.count && count < (sim->settings.distance ? BATCH : 1))
            points[count++] = BK_HEAP_POP(spots, is_safer).at;
        bk_nav_distances(bk_nav_query(sim, &sim->scratch, agent), origin, points, count, longest, walks);
        for (uint32_t i = count; i--;)
            if (walks[i] >= 0 && walks[i] <= longest) {
                refuge = points[i];
                spots.count = 0;
            }
    }
    BK_GIVE_LIST(&sim->pool, spots);
    return refuge;
}
