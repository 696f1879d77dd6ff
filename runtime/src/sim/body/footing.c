/* Where an agent stands when the ground changes under it. */
#include "sim/body/footing.h"

#include "sim/body/walks.h"
#include "sim/world/objects.h"
#include "sim/world/passages.h"
#include "sim/world/pose.h"

/* Moves `*point` to the free access point that is nearest to it. */
static bool find_free_access(const BkSim *sim, const BkObject *object, BkVector *point) {
    BkVector near = *point;
    double least = INFINITY;
    for (uint32_t slot = 0; slot < object->type->slots.count; slot++)
        for (uint32_t i = 0; i < object->type->slots.items[slot].access.count; i++) {
            BkVector access = bk_access_point(sim, object, slot, i);
            if (bk_distance(access, near) < least && bk_nav_is_free(&sim->nav, access) &&
                !bk_nav_has_wall_between(&sim->nav, access, bk_position(sim, object))) {
                least = bk_distance(access, near);
                *point = access;
            }
        }
    return least < INFINITY;
}

void bk_find_footing(BkSim *sim, BkObject *agent) {
    BkAgent *body = agent->agent;
    const BkObject *mount = bk_object(sim, body->mounted_on);
    if (bk_nav_is_free(&sim->nav, body->stand) || (mount && find_free_access(sim, mount, &body->stand)))
        return;
    BkVector seat = {agent->position.x, agent->position.y, body->stand.z};
    if (bk_nav_step_out(&sim->nav, &sim->pool, &seat))
        body->stand = seat;
}

static bool is_way_blocked(const BkSim *sim, const BkObject *agent, BkVector from) {
    const BkWalk *walk = &agent->agent->walk;
    for (uint32_t leg = bk_corners_passed(sim, agent); leg <= walk->corners.count; from = bk_leg_end(walk, leg++))
        if (bk_nav_is_built_across(&sim->nav, from, bk_leg_end(walk, leg)))
            return true;
    return false;
}

/* A solid agent blocks its own tile, and one that the game is walking is where the game says. False if it must pause,
 * and has changed nothing. */
static bool heed(BkSim *sim, BkObject *agent) {
    const BkWalk *walk = &agent->agent->walk;
    if (agent->agent->mounted_on) {
        if (bk_nav_is_built_over(&sim->nav, agent->agent->stand))
            bk_find_footing(sim, agent);
        return true;
    }
    if ((walk->token && walk->arrival <= sim->tick) || (agent->agent->journey && agent->agent->journey->is_crossing))
        return true;
    BkVector facing, position = bk_pose(sim, agent, 0, &facing);
    bool steps_out = bk_nav_is_built_over(&sim->nav, position) && !agent->type->is_solid && agent->type->is_physical &&
                     bk_nav_step_out(&sim->nav, &sim->pool, &position);
    bool needs_way =
        walk->token && (steps_out || (bk_nav_walks_tiles(&sim->nav) && is_way_blocked(sim, agent, position)));
    if (needs_way && !bk_walk_search_ahead(sim, agent, position))
        return false;
    if (needs_way)
        bk_walk_on_from(sim, agent, position, facing);
    else if (steps_out)
        bk_relocate(sim, agent, position, facing);
    return true;
}

bool bk_heed_narrowing(BkSim *sim) {
    for (; sim->nav.has_narrowed && sim->pace.cursor < sim->by_age.count; sim->pace.cursor++) {
        BkObject *object = sim->by_age.items[sim->pace.cursor];
        if (bk_must_pause(sim))
            return false;
        bk_spend(sim, object && object->agent ? 150 : 15);
        if (object && object->agent && !object->is_held && !heed(sim, object))
            return false;
    }
    sim->nav.has_narrowed = false;
    sim->nav.patch_count = 0;
    return true;
}
