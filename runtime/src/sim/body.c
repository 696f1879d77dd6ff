/* An agent's body: walking, turning, mounting. Each is the game's task if it asked for those, else a stand-in. */
#include "sim/runs.h"
#include "sim/search.h"

#define ARRIVAL_RADIUS 0.25

static BkVector leg_end(const BkWalk *walk, uint32_t leg) {
    return leg < walk->corners.count ? walk->corners.items[leg] : walk->goal;
}

/* The leg that a walker is on, with the point where it starts and how much of it is done. */
static uint32_t find_leg(const BkSim *sim, const BkObject *agent, double fraction, BkVector *from, double *done) {
    const BkWalk *walk = &agent->agent->walk;
    *from = agent->position;
    *done = bk_min(((double)(sim->tick - walk->start) + fraction) / (double)(walk->arrival - walk->start), 1);
    if (!walk->corners.count)
        return 0;
    double total = 0;
    for (uint32_t leg = 0; leg <= walk->corners.count; leg++)
        total += bk_distance(leg ? walk->corners.items[leg - 1] : *from, leg_end(walk, leg));
    double along = total * *done;
    for (uint32_t leg = 0;; leg++) {
        double length = bk_distance(*from, leg_end(walk, leg));
        if (along < length || leg == walk->corners.count) {
            *done = *done < 1 && along < length ? along / length : 1;
            return leg;
        }
        along -= length;
        *from = walk->corners.items[leg];
    }
}

BkVector bk_pose(const BkSim *sim, const BkObject *object, double fraction, BkVector *facing) {
    if (facing)
        *facing = bk_facing(object);
    if (!object->agent || !object->agent->walk.arrival)
        return object->position;
    BkVector from;
    double done;
    BkVector to = leg_end(&object->agent->walk, find_leg(sim, object, fraction, &from, &done));
    BkVector leg = bk_minus(to, from);
    if (facing)
        *facing = bk_direction(leg, *facing);
    return done >= 1 ? to : (BkVector){from.x + leg.x * done, from.y + leg.y * done, from.z + leg.z * done};
}

uint32_t bk_corners_passed(const BkSim *sim, const BkObject *agent) {
    BkVector from;
    double done;
    return agent->agent->walk.arrival ? find_leg(sim, agent, 0, &from, &done) : 0;
}

/* On a map, the sides of an agent or a solid are those of its tiles, whichever way it faces. */
BkVector bk_offset_point(const BkSim *sim, const BkObject *object, BkVector offset) {
    BkVector facing = bk_facing(object), position = object->position;
    if (object->agent)
        position = object->agent->mounted_on ? object->agent->stand : bk_pose(sim, object, 0, &facing);
    if (sim->map.width && (object->agent || object->type->is_solid))
        facing = bk_compass(facing);
    return bk_plus(position, bk_turned(offset, facing));
}

BkVector bk_access_point(const BkSim *sim, const BkObject *object, uint32_t slot, uint32_t access) {
    return bk_offset_point(sim, object, object->type->slots.items[slot].access.items[access]);
}

void bk_walk_stop(BkSim *sim, BkObject *agent) {
    BkWalk *walk = &agent->agent->walk;
    if (!walk->token)
        return;
    if (walk->arrival) {
        BkVector facing, position = bk_pose(sim, agent, 0, &facing);
        bk_relocate(sim, agent, position, facing);
    } else {
        bk_task_cancel(sim, bk_task(sim, walk->token));
    }
    if (!sim->turn || sim->turn->id != walk->waiter || walk->waiter != agent->id)
        bk_poke_id(sim, walk->waiter);
    BK_GIVE_LIST(&sim->pool, walk->corners);
    *walk = (BkWalk){0};
}

/* Plans the built-in walk to `walk.goal`. False if there is no way. */
static bool set_out(BkSim *sim, BkObject *agent) {
    BkWalk *walk = &agent->agent->walk;
    walk->corners.count = 0;
    double distance = sim->map.width && !sim->settings.distance
                          ? bk_find_way(&sim->scratch.finder, &sim->pool, &sim->map, agent->position, walk)
                          : bk_walk_distance(sim, &sim->scratch, agent, agent->position, walk->goal, INFINITY);
    walk->start = sim->tick;
    walk->arrival = distance > 0 ? sim->tick + bk_ticks(sim, distance / agent->type->speed) : sim->tick;
    return distance >= 0;
}

BkProgress bk_walk(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector goal,
                   BkObjectId target) {
    BkWalk *walk = &agent->agent->walk;
    bk_walk_stop(sim, agent);
    if (bk_dismount(sim, wait, waiter, agent) == BK_WAITS) {
        wait->kind = BK_WAIT_DISMOUNT;
        return BK_WAITS;
    }
    if (!bk_in_range(goal))
        return BK_FAILS;
    if (bk_is_hosted(sim, wait, BK_TASK_WALK)) {
        if (bk_distance(agent->position, goal) <= ARRIVAL_RADIUS)
            return BK_DONE;
        bk_task_begin(
            sim, wait, waiter,
            (BkTask){
                .kind = BK_TASK_WALK, .agent = agent->id, .target = target, .point = goal, .radius = ARRIVAL_RADIUS});
        *walk = (BkWalk){.token = wait->token, .waiter = waiter->id, .goal = goal};
        return BK_WAITS;
    }
    walk->goal = goal;
    bool has_way = set_out(sim, agent);
    if (!has_way || walk->arrival == walk->start) {
        BK_GIVE_LIST(&sim->pool, walk->corners);
        *walk = (BkWalk){0};
        if (has_way)
            bk_relocate(sim, agent, goal, (BkVector){0});
        return has_way ? BK_DONE : BK_FAILS;
    }
    walk->token = ++sim->tokens;
    walk->waiter = waiter->id;
    *wait = (BkWait){.kind = BK_WAIT_WALK, .token = walk->token, .subject = agent->id};
    if (agent != waiter)
        bk_poke(sim, agent); /* to track it */
    return BK_WAITS;
}

/* Carries a built-in walk on from `position`. */
static void reroute(BkSim *sim, BkObject *agent, BkVector position, BkVector facing) {
    BkWalk *walk = &agent->agent->walk;
    BK_RESERVE(&sim->pool, walk->corners, 1);
    walk->arrival = 0;
    bk_relocate(sim, agent, position, facing);
    bool has_way = set_out(sim, agent);
    walk->arrival += walk->arrival == walk->start;
    bk_poke(sim, agent);
    bk_poke_id(sim, walk->waiter);
    if (!has_way)
        bk_walk_stop(sim, agent);
}

static bool way_is_clear(const BkSim *sim, const BkObject *agent) {
    const BkWalk *walk = &agent->agent->walk;
    BkVector from = bk_position(sim, agent);
    for (uint32_t leg = bk_corners_passed(sim, agent); leg <= walk->corners.count; from = leg_end(walk, leg++))
        if (!bk_map_is_clear(&sim->map, from, leg_end(walk, leg)))
            return false;
    return true;
}

void bk_walk_around_new_solids(BkSim *sim) {
    if (!sim->map.gained_solids)
        return;
    sim->map.gained_solids = false;
    for (uint32_t i = 0; !sim->settings.distance && i < sim->by_age.count; i++) {
        BkObject *agent = sim->by_age.items[i];
        if (!agent || !agent->agent || agent->agent->walk.arrival <= sim->tick || way_is_clear(sim, agent))
            continue;
        BkVector facing, position = bk_pose(sim, agent, 0, &facing);
        reroute(sim, agent, position, facing);
    }
}

uint64_t bk_track_walker(BkSim *sim, const BkObject *agent) {
    BkHerd *herd = bk_herd(sim, agent->type);
    const BkWalk *walk = &agent->agent->walk;
    if (!herd->is_tracked)
        return BK_NEVER;
    bk_grid_move(&herd->grid, agent, bk_position(sim, agent));
    if (walk->arrival <= sim->tick)
        return BK_NEVER;
    /* Not by its speed, which a reload may have changed under it. */
    double length = 0;
    for (uint32_t leg = 0; leg <= walk->corners.count; leg++)
        length += bk_distance(leg ? walk->corners.items[leg - 1] : agent->position, leg_end(walk, leg));
    double stride = length / (double)(walk->arrival - walk->start);
    herd->grid.slack = bk_max(herd->grid.slack, stride);
    return sim->tick + (uint64_t)bk_clamp(BK_TRACKING_STRIDE / bk_max(stride, 1e-9), 1, 1e6);
}

BkProgress bk_turn(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector facing,
                   BkObjectId target) {
    if (!agent->agent || !bk_is_hosted(sim, wait, BK_TASK_TURN)) {
        if (agent->agent)
            bk_face(agent, facing);
        else
            bk_move(sim, agent, agent->position, facing);
        return BK_DONE;
    }
    bk_task_begin(sim, wait, waiter,
                  (BkTask){.kind = BK_TASK_TURN,
                           .agent = agent->id,
                           .target = target,
                           .point = bk_position(sim, agent),
                           .facing = bk_direction(facing, bk_facing(agent))});
    return BK_WAITS;
}

static BkTask seat_of(const BkSim *sim, const BkRun *run) {
    const BkSlot *slot = &run->object->type->slots.items[run->slot];
    return (BkTask){.kind = BK_TASK_MOUNT,
                    .target = run->object_id,
                    .point = bk_offset_point(sim, run->object, slot->seat),
                    .facing = bk_turned(slot->facing, bk_facing(run->object))};
}

BkProgress bk_mount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, const BkRun *run) {
    if (run->slot == BK_NO_INDEX || !run->object->type->is_physical || agent == run->object)
        return BK_DONE;
    bk_walk_stop(sim, agent);
    BkTask task = seat_of(sim, run);
    task.agent = agent->id;
    if (!bk_in_range(task.point))
        return BK_FAILS;
    agent->agent->stand = bk_access_point(sim, run->object, run->slot, run->access);
    if (bk_is_hosted(sim, wait, BK_TASK_MOUNT)) {
        bk_task_begin(sim, wait, waiter, task);
        return BK_WAITS;
    }
    agent->agent->mounted_on = task.target;
    bk_relocate(sim, agent, task.point, task.facing);
    return BK_DONE;
}

BkProgress bk_dismount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent) {
    BkAgent *body = agent->agent;
    if (!body->mounted_on)
        return BK_DONE;
    if (bk_is_hosted(sim, wait, BK_TASK_DISMOUNT)) {
        bk_task_begin(
            sim, wait, waiter,
            (BkTask){.kind = BK_TASK_DISMOUNT, .agent = agent->id, .target = body->mounted_on, .point = body->stand});
        return BK_WAITS;
    }
    body->mounted_on = 0;
    bk_relocate(sim, agent, body->stand, (BkVector){0});
    return BK_DONE;
}

void bk_move(BkSim *sim, BkObject *object, BkVector position, BkVector facing) {
    if (object->agent && object->agent->walk.arrival) {
        reroute(sim, object, position, facing);
        return;
    }
    bk_relocate(sim, object, position, facing);
    for (const BkRun *run = object->agent ? NULL : object->claims; run; run = run->next_on_object) {
        if (run->agent->agent->mounted_on != object->id || run->slot == BK_NO_INDEX)
            continue;
        BkTask seat = seat_of(sim, run);
        run->agent->agent->stand = bk_access_point(sim, object, run->slot, run->access);
        bk_relocate(sim, run->agent, seat.point, seat.facing);
    }
}
