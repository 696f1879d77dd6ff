/* The sections of the floors. */
#include "sim/world/floors.h"
#include "save/names.h"
#include "save/sections.h"

/* How a floor differs from the scene's. */
enum { END, REMOVED, EDITED, OWN };

static const BkFloorPlan *plan_at(const BkSim *sim, double z) {
    for (uint32_t i = 0; sim->scene && i < sim->scene->floors.count; i++)
        if (sim->scene->floors.items[i].z == z)
            return &sim->scene->floors.items[i];
    return NULL;
}

/* The first tile from `at` on that is a wall where `base` has none, or the reverse. A null `base` is all floor. */
static size_t next_difference(BkFloorView floor, const uint8_t *base, size_t at) {
    size_t size = (size_t)floor.width * floor.height;
    while (at < size && (floor.tiles[at] == BK_TILE_WALL) == (base && base[at] == BK_TILE_WALL))
        at++;
    return at;
}

/* Each run is along a row: its length, how far it lies behind the last, and whether it is wall. A 0 ends them. */
static void put_floor(BkWriter *w, BkFloorView floor) {
    const BkFloorPlan *plan = plan_at(w->sim, floor.z);
    const uint8_t *base = plan && plan->width == floor.width && plan->height == floor.height ? plan->tiles : NULL;
    size_t size = (size_t)floor.width * floor.height, at = next_difference(floor, base, 0);
    if (base && at == size)
        return;
    bk_put(w, base ? EDITED : OWN);
    bk_put_number(w, floor.z);
    bk_put(w, floor.width);
    bk_put(w, floor.height);
    for (size_t last = 0, end; at < size; at = next_difference(floor, base, last = end)) {
        bool is_wall = floor.tiles[at] == BK_TILE_WALL;
        for (end = at + 1; end % floor.width && (floor.tiles[end] == BK_TILE_WALL) == is_wall &&
                           is_wall != (base && base[end] == BK_TILE_WALL);)
            end++;
        bk_put(w, end - at);
        bk_put(w, at - last);
        bk_put(w, is_wall);
    }
    bk_put(w, 0);
}

static void put_floors(BkWriter *w) {
    const BkSim *sim = w->sim;
    if (w->purpose == BK_FOR_MARKING)
        return;
    for (uint32_t i = 0; sim->scene && i < sim->scene->floors.count; i++)
        if (bk_floor_exactly_at(sim, sim->scene->floors.items[i].z) == BK_NO_INDEX) {
            bk_put(w, REMOVED);
            bk_put_number(w, sim->scene->floors.items[i].z);
        }
    for (uint32_t i = 0; i < sim->nav.floors.count; i++)
        put_floor(w, bk_nav_floor(&sim->nav, i));
    bk_put_end(w);
}

/* The scene's floor may have another size by now, or be gone. */
static void get_runs(BkReader *r, BkFloorView saved) {
    uint8_t walls[BK_MAX_MAP_SIDE];
    memset(walls, BK_TILE_WALL, sizeof walls);
    uint32_t index = bk_floor_exactly_at(r->sim, saved.z);
    BkFloorView floor = bk_nav_floor(&r->sim->nav, index);
    uint64_t size = (uint64_t)saved.width * saved.height;
    for (uint64_t at = 0, length; (length = bk_get_up_to(r, saved.width)); at += length) {
        at += bk_get_up_to(r, size);
        bk_require(r, saved.width && at + length <= size);
        bool is_wall = bk_get_flag(r);
        int32_t x = (int32_t)(at % saved.width), y = (int32_t)(at / saved.width);
        int32_t end = (int32_t)bk_min((double)x + (double)length, floor.width);
        if (x < end && y < (int32_t)floor.height)
            bk_nav_set_walls(&r->sim->nav, (BkPatch){x, y, end - 1, y, index}, is_wall ? walls : NULL);
    }
}

static void get_floors(BkReader *r) {
    BkSim *sim = r->sim;
    double last = -INFINITY;
    for (uint64_t kind; (kind = bk_get_up_to(r, OWN));) {
        BkFloorView saved = {.z = bk_get_number(r, BK_FAR)};
        uint32_t index = bk_floor_exactly_at(sim, saved.z);
        if (kind == REMOVED) {
            bk_require(r, last == -INFINITY);
            if (index != BK_NO_INDEX)
                bk_remove_floor(sim, index);
            continue;
        }
        saved.width = (uint32_t)bk_get_up_to(r, BK_MAX_MAP_SIDE);
        saved.height = (uint32_t)bk_get_up_to(r, BK_MAX_MAP_SIDE);
        bk_require(r, saved.z > last && !saved.width == !saved.height);
        last = saved.z;
        if (kind == OWN) {
            bk_require(r, bk_has_room_for_floor(sim, saved));
            bk_set_floor(sim, saved);
        } else if (index == BK_NO_INDEX) {
            bk_report_dropped(r, "map", "with changed tiles", NULL);
        }
        get_runs(r, saved);
    }
}

const BkSection bk_floors_section = {put_floors, get_floors, NULL};

/* The hash of the tiles tells whether a new package has changed them under the agents. */
static void put_map(BkWriter *w) {
    if (!bk_nav_has_tiles(&w->sim->nav))
        return;
    bk_put_fixed(w, bk_nav_hash(&w->sim->nav), 8);
    bk_put(w, w->sim->nav.has_narrowed);
}

static void get_map(BkReader *r) {
    BkNav *nav = &r->sim->nav;
    r->has_same_map = bk_get_fixed(r, 8) == bk_nav_hash(nav);
    bk_nav_narrow_everywhere(nav);
    if (!bk_get_flag(r) && r->has_same_map)
        nav->has_narrowed = false;
}

const BkSection bk_map_section = {put_map, get_map, NULL};

/* Where tiles have been blocked since the last tick began. */
static void put_patches(BkWriter *w) {
    const BkNav *nav = &w->sim->nav;
    if (nav->patch_count)
        bk_put(w, nav->patch_count);
    for (const BkPatch *patch = nav->patches; patch < nav->patches + nav->patch_count; patch++) {
        bk_put(w, patch->floor);
        bk_put(w, (uint64_t)patch->west);
        bk_put(w, (uint64_t)patch->north);
        bk_put(w, (uint64_t)patch->east);
        bk_put(w, (uint64_t)patch->south);
    }
}

static void get_patches(BkReader *r) {
    BkNav *nav = &r->sim->nav;
    uint32_t count = (uint32_t)bk_get_up_to(r, BK_MOST_PATCHES);
    for (BkPatch *patch = nav->patches; patch < nav->patches + count; patch++) {
        patch->floor = (uint32_t)bk_get_up_to(r, BK_MAX_FLOORS);
        patch->west = (int32_t)bk_get_up_to(r, BK_MAX_MAP_SIDE);
        patch->north = (int32_t)bk_get_up_to(r, BK_MAX_MAP_SIDE);
        patch->east = (int32_t)bk_get_up_to(r, BK_MAX_MAP_SIDE);
        patch->south = (int32_t)bk_get_up_to(r, BK_MAX_MAP_SIDE);
    }
    nav->patch_count = r->has_same_map && nav->has_narrowed ? count : 0;
}

const BkSection bk_patches_section = {put_patches, get_patches, NULL};
