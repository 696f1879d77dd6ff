/* Walking: the game's task if it asked for those, else along a way that the navigation gives. */
#include "sim/body/walks.h"

#include "sim/body/postures.h"
#include "sim/body/tasks.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"

#define ARRIVAL_RADIUS 0.25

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
    double distance =
        bk_nav_leg(bk_nav_query(sim, &sim->scratch, agent), agent->position, walk->goal, &walk->corners).length;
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

void bk_walk_on_from(BkSim *sim, BkObject *agent, BkVector position, BkVector facing) {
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

uint64_t bk_track_walker(BkSim *sim, const BkObject *agent) {
    BkHerd *herd = bk_herd(sim, agent->type);
    const BkWalk *walk = &agent->agent->walk;
    if (!herd->is_tracked)
        return BK_NEVER;
    bk_grid_move(&herd->grid, agent, bk_position(sim, agent));
    if (walk->arrival <= sim->tick)
        return BK_NEVER;
    /* Not by its speed, which a reload may have changed under it. */
    double stride = bk_walk_length(agent) / (double)(walk->arrival - walk->start);
    herd->grid.slack = bk_max(herd->grid.slack, stride);
    return sim->tick + (uint64_t)bk_clamp(BK_TRACKING_STRIDE / bk_max(stride, 1e-9), 1, 1e6);
}
