/* Areas, and an index that finds the one at a point. */
#include "sim/world/areas.h"
#include "sim/world/awaiting.h"

#include <string.h>

enum { FEW = 16, WIDE = 64 }; /* areas that need no index; cells that an indexed one may span */

void bk_area_set(BkSim *sim, BkZone zone, bool is_games) {
    BkRegion region = {{zone.name,
                        {bk_min(zone.from.x, zone.to.x), bk_min(zone.from.y, zone.to.y), zone.from.z},
                        {bk_max(zone.from.x, zone.to.x), bk_max(zone.from.y, zone.to.y), zone.to.z},
                        zone.was},
                       .is_games = is_games};
    BkWord *word = bk_word_for_writing(sim, zone.name);
    if (!word->area) {
        BK_PUSH(&sim->pool, sim->areas.all, region);
        word->area = sim->areas.all.count;
    }
    region.watchers = sim->areas.all.items[word->area - 1].watchers;
    sim->areas.all.items[word->area - 1] = region;
    sim->areas.is_indexed = false;
    bk_forget_sieves(sim);
    bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
}

void bk_area_remove(BkSim *sim, BkSymbol name) {
    uint32_t area = bk_word(sim, name).area;
    if (!area)
        return;
    sim->words.items[name].area = 0;
    BK_GIVE_LIST(&sim->pool, sim->areas.all.items[area - 1].watchers);
    BK_REMOVE(sim->areas.all, area - 1, 1);
    for (uint32_t i = area - 1; i < sim->areas.all.count; i++)
        sim->words.items[sim->areas.all.items[i].zone.name].area = i + 1;
    sim->areas.is_indexed = false;
    bk_forget_sieves(sim);
    bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
}

BkSymbol bk_area_once_called(const BkSim *sim, BkSymbol name) {
    for (uint32_t i = 0; sim->scene && !bk_word(sim, name).area && i < sim->scene->areas.count; i++)
        if (bk_labels_have(sim->scene->areas.items[i].was, name))
            return sim->scene->areas.items[i].name;
    return name;
}

static BkVector on_tile(const BkSim *sim, BkVector position) {
    return bk_nav_has_tiles(&sim->nav) ? (BkVector){bk_nearest(position.x), bk_nearest(position.y), position.z}
                                       : position;
}

/* Among floors, an area is on that of its `from`. Without them, one with no height holds any. */
static bool holds(const BkSim *sim, const BkZone *zone, BkVector at) {
    if (at.x < zone->from.x || at.x > zone->to.x || at.y < zone->from.y || at.y > zone->to.y)
        return false;
    if (sim->nav.floors.count > 1)
        return bk_nav_same_floor(&sim->nav, zone->from, at);
    return zone->from.z == zone->to.z ||
           (at.z >= bk_min(zone->from.z, zone->to.z) && at.z <= bk_max(zone->from.z, zone->to.z));
}

bool bk_area_holds(const BkSim *sim, const BkZone *zone, BkVector position) {
    return holds(sim, zone, on_tile(sim, position));
}

double bk_area_gap(const BkZone *zone, BkVector position) {
    BkVector nearest = {bk_clamp(position.x, zone->from.x - 0.5, zone->to.x + 0.5),
                        bk_clamp(position.y, zone->from.y - 0.5, zone->to.y + 0.5), 0};
    return bk_level_distance(position, nearest);
}

static uint32_t cell_along(const BkAreas *areas, double offset) {
    return (uint32_t)bk_clamp(offset * areas->per_unit, 0, areas->side - 1);
}

/* Counts the area in its cells or, once they are counted, enters it there. False if it is wide. */
static bool enter(BkAreas *areas, uint32_t index, bool counted) {
    const BkZone *zone = &areas->all.items[index].zone;
    uint32_t west = cell_along(areas, zone->from.x - areas->west), east = cell_along(areas, zone->to.x - areas->west);
    uint32_t north = cell_along(areas, zone->from.y - areas->north),
             south = cell_along(areas, zone->to.y - areas->north);
    if ((east - west + 1) * (south - north + 1) > WIDE)
        return false;
    for (uint32_t y = north; y <= south; y++)
        for (uint32_t cell = y * areas->side + west; cell <= y * areas->side + east; cell++)
            if (counted)
                areas->members.items[--areas->starts.items[cell]] = index;
            else
                areas->starts.items[cell]++;
    return true;
}

void bk_areas_index(BkSim *sim) {
    BkAreas *areas = &sim->areas;
    if (areas->is_indexed || areas->all.count <= FEW)
        return;
    double east = -BK_FAR, south = -BK_FAR;
    areas->west = areas->north = BK_FAR;
    for (uint32_t i = 0; i < areas->all.count; i++) {
        const BkZone *zone = &areas->all.items[i].zone;
        areas->west = bk_min(areas->west, zone->from.x), east = bk_max(east, zone->to.x);
        areas->north = bk_min(areas->north, zone->from.y), south = bk_max(south, zone->to.y);
    }
    areas->side = (uint32_t)sqrt(areas->all.count);
    areas->per_unit = areas->side / bk_max(bk_max(east - areas->west, south - areas->north), 1e-3);
    uint32_t cells = areas->side * areas->side;
    areas->starts.count = areas->members.count = areas->wide.count = 0;
    BK_RESERVE(&sim->pool, areas->starts, cells + 1);
    memset(areas->starts.items, 0, (cells + 1) * sizeof(uint32_t));
    for (uint32_t i = 0; i < areas->all.count; i++)
        if (!enter(areas, i, false))
            BK_PUSH(&sim->pool, areas->wide, i);
    for (uint32_t cell = 1; cell <= cells; cell++)
        areas->starts.items[cell] += areas->starts.items[cell - 1];
    BK_RESERVE(&sim->pool, areas->members, areas->starts.items[cells]);
    for (uint32_t i = 0; i < areas->all.count; i++)
        enter(areas, i, true);
    areas->is_indexed = true;
}

static double size_of(const BkSim *sim, const BkZone *zone) {
    double edge = bk_nav_has_tiles(&sim->nav) ? 1 : 0;
    return (zone->to.x - zone->from.x + edge) * (zone->to.y - zone->from.y + edge);
}

/* Of two of one size, the name that sorts first wins, so that their order never matters. */
static const BkZone *smaller(const BkSim *sim, const BkZone *best, const BkZone *zone, BkVector at) {
    if (!holds(sim, zone, at))
        return best;
    if (!best || size_of(sim, zone) < size_of(sim, best))
        return zone;
    bool ties = size_of(sim, zone) == size_of(sim, best);
    return ties && strcmp(bk_text(sim, zone->name), bk_text(sim, best->name)) < 0 ? zone : best;
}

/* The areas that may hold a point: those of its cell and the wide ones or, without an index, all. */
typedef struct Nearby {
    uint32_t start, in_cell, count;
} Nearby;

static Nearby nearby_at(const BkAreas *areas, BkVector at) {
    if (!areas->is_indexed)
        return (Nearby){0, 0, areas->all.count};
    const uint32_t *start =
        &areas->starts
             .items[cell_along(areas, at.y - areas->north) * areas->side + cell_along(areas, at.x - areas->west)];
    return (Nearby){start[0], start[1] - start[0], start[1] - start[0] + areas->wide.count};
}

static BkRegion *nth_of(const BkAreas *areas, Nearby nearby, uint32_t n) {
    if (n < nearby.in_cell)
        return &areas->all.items[areas->members.items[nearby.start + n]];
    return &areas->all.items[areas->is_indexed ? areas->wide.items[n - nearby.in_cell] : n];
}

const BkZone *bk_area_at(const BkSim *sim, BkVector position) {
    const BkZone *best = NULL;
    BkVector at = on_tile(sim, position);
    Nearby nearby = nearby_at(&sim->areas, at);
    for (uint32_t i = 0; i < nearby.count; i++)
        best = smaller(sim, best, &nth_of(&sim->areas, nearby, i)->zone, at);
    return best;
}

void bk_watch_area(BkSim *sim, const BkZone *zone, BkSymbol attribute, const BkObject *watcher) {
    bk_watchers_add(sim, &sim->areas.all.items[bk_word(sim, zone->name).area - 1].watchers, watcher);
    sim->areas.summed |= UINT64_C(1) << attribute % 64;
}

void bk_wake_area_watchers(BkSim *sim, BkVector position) {
    BkVector at = on_tile(sim, position);
    Nearby nearby = nearby_at(&sim->areas, at);
    for (uint32_t i = 0; i < nearby.count; i++) {
        BkRegion *region = nth_of(&sim->areas, nearby, i);
        if (holds(sim, &region->zone, at))
            bk_watchers_poke(sim, &region->watchers);
    }
}
