/* The floors of a world, as the scene lays them out and the game changes them. */
#include "sim/world/floors.h"

#include "sim/world/awaiting.h"
#include "sim/world/objects.h"
#include "sim/world/passages.h"

void bk_lay_scene_floors(BkSim *sim) {
    sim->nav = (BkNav){
        .distance = sim->settings.distance, .user = sim->settings.user, .is_open = bk_passage_admits, .context = sim};
    for (uint32_t i = 0; sim->scene && i < sim->scene->floors.count; i++) {
        const BkFloorPlan *plan = &sim->scene->floors.items[i];
        bk_set_floor(sim,
                     (BkFloorView){.z = plan->z, .width = plan->width, .height = plan->height, .tiles = plan->tiles});
    }
}

uint32_t bk_floor_exactly_at(const BkSim *sim, double z) {
    uint32_t index = bk_nav_floor_at(&sim->nav, z);
    return sim->nav.floors.count && bk_nav_floor(&sim->nav, index).z == z ? index : BK_NO_INDEX;
}

bool bk_has_room_for_floor(const BkSim *sim, BkFloorView view) {
    uint32_t index = bk_floor_exactly_at(sim, view.z);
    BkFloorView old = bk_nav_floor(&sim->nav, index);
    return (index != BK_NO_INDEX || sim->nav.floors.count < BK_MAX_FLOORS) && view.width <= BK_MAX_MAP_SIDE &&
           view.height <= BK_MAX_MAP_SIDE &&
           sim->nav.tile_count - (uint64_t)old.width * old.height + (uint64_t)view.width * view.height <= BK_MAX_TILES;
}

/* For all that a floor at `z` concerns when it comes or goes. */
static void cover_storey(BkSim *sim, double z, bool covers) {
    BkStorey storey = bk_nav_storey(&sim->nav, z);
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *object = sim->by_age.items[i];
        if (object &&
            (object->type->passages.count || (object->position.z >= storey.low && object->position.z < storey.high)))
            bk_cover(sim, object, covers);
    }
    sim->layout++;
    bk_renew_supply(sim);
    bk_forget_sieves(sim);
    bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
}

void bk_set_walls(BkSim *sim, BkPatch patch, const uint8_t *tiles) {
    bk_nav_set_walls(&sim->nav, patch, tiles);
    bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
}

void bk_set_floor(BkSim *sim, BkFloorView view) {
    uint32_t index = bk_floor_exactly_at(sim, view.z);
    BkFloorView old = bk_nav_floor(&sim->nav, index);
    if (index != BK_NO_INDEX && old.width == view.width && old.height == view.height) {
        bk_set_walls(sim, (BkPatch){0, 0, (int32_t)view.width - 1, (int32_t)view.height - 1, index}, view.tiles);
        return;
    }
    BkFloor *floor = bk_nav_make_floor(&sim->nav, &sim->pool, view);
    cover_storey(sim, view.z, false);
    bk_nav_put_floor(&sim->nav, &sim->pool, floor);
    cover_storey(sim, view.z, true);
}

void bk_remove_floor(BkSim *sim, uint32_t index) {
    double z = bk_nav_floor(&sim->nav, index).z;
    cover_storey(sim, z, false);
    bk_nav_remove_floor(&sim->nav, &sim->pool, index);
    cover_storey(sim, z, true);
}
