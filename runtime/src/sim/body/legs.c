/* A leg: a stretch that an agent walks in one go. */
#include "sim/body/legs.h"

#include "sim/body/tasks.h"
#include "sim/world/awaiting.h"
#include "sim/world/effects.h"
#include "sim/world/lookouts.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"

/* The game finds its own way, unless passages have a say in it. */
bool bk_leg_needs_way(const BkSim *sim, bool is_hosted) {
    return !is_hosted || (bk_nav_walks_tiles(&sim->nav) && (sim->nav.links || sim->nav.floors.count > 1));
}

BkLeg bk_leg_plan(BkSim *sim, BkObject *agent, BkVector goal, bool is_hosted) {
    BkWalk *walk = &agent->agent->walk;
    BkLeg leg = {bk_distance(agent->position, goal), NULL};
    walk->corners.count = 0;
    if (bk_leg_needs_way(sim, is_hosted))
        leg = bk_nav_leg(bk_nav_query(sim, &sim->scratch, agent), agent->position, goal, &walk->corners);
    walk->goal = leg.entrance ? leg.entrance->point : goal;
    return leg;
}

static void forget(BkSim *sim, BkWalk *walk) {
    BK_GIVE_LIST(&sim->pool, walk->corners);
    *walk = (BkWalk){0};
}

static uint64_t ticks_for(const BkSim *sim, const BkObject *agent, double length) {
    return length > 0 ? bk_ticks(sim, length / bk_speed(agent)) : 0;
}

void bk_leg_time(BkSim *sim, BkObject *agent, double length) {
    uint64_t ticks = ticks_for(sim, agent, length);
    agent->agent->walk.start = sim->tick;
    agent->agent->walk.arrival = sim->tick + ticks + !ticks;
    bk_wake_watchers(sim, agent);
    if (sim->lookouts.count)
        bk_alert_lookouts(sim, agent);
}

BkProgress bk_leg_begin(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, double length, BkTask task) {
    BkWalk *walk = &agent->agent->walk;
    BkVector goal = walk->goal;
    bool is_hosted = bk_is_hosted(sim, wait, BK_TASK_WALK);
    bool is_there =
        is_hosted ? bk_distance(agent->position, goal) <= BK_ARRIVAL_RADIUS : !ticks_for(sim, agent, length);
    if (length < 0 || (is_there && !task.name)) { /* one with a name is a crossing, which always takes time */
        forget(sim, walk);
        if (length >= 0 && !is_hosted)
            bk_relocate(sim, agent, goal, (BkVector){0});
        return length >= 0 ? BK_DONE : BK_FAILS;
    }
    if (is_hosted) {
        forget(sim, walk);
        task.kind = BK_TASK_WALK;
        task.agent = agent->id;
        task.point = goal;
        task.radius = BK_ARRIVAL_RADIUS;
        task.minutes = task.name ? length / bk_speed(agent) : 0;
        bk_task_begin(sim, wait, waiter, task);
        *walk = (BkWalk){.token = wait->token, .waiter = waiter->id, .goal = goal};
        return BK_WAITS;
    }
    bk_leg_time(sim, agent, length);
    walk->token = ++sim->tokens;
    walk->waiter = waiter->id;
    *wait = (BkWait){.kind = BK_WAIT_WALK, .token = walk->token, .subject = agent->id};
    if (agent != waiter)
        bk_poke(sim, agent); /* to track it */
    return BK_WAITS;
}

void bk_leg_stop(BkSim *sim, BkObject *agent) {
    BkWalk *walk = &agent->agent->walk;
    if (!walk->token)
        return;
    if (walk->arrival) {
        BkVector facing, position = bk_pose(sim, agent, 0, &facing);
        walk->arrival = 0;
        bk_relocate(sim, agent, position, facing);
    } else {
        bk_task_cancel(sim, bk_task(sim, walk->token));
    }
    if (!sim->turn || sim->turn->id != walk->waiter || walk->waiter != agent->id)
        bk_poke_id(sim, walk->waiter);
    forget(sim, walk);
}
