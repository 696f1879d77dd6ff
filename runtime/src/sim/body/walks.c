/* Walking: in one leg, or as a journey if passages lie on the way. */
#include "sim/body/walks.h"

#include "sim/body/journeys.h"
#include "sim/body/legs.h"
#include "sim/body/postures.h"
#include "sim/body/tasks.h"
#include "sim/world/holding.h"
#include "sim/world/lookouts.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"

#define CARRIED_OFF 1.0 /* how far from its way a crosser is put before it no longer crosses */

void bk_walk_stop(BkSim *sim, BkObject *agent) {
    if (agent->agent->journey)
        bk_journey_stop(sim, agent->agent->journey);
    else
        bk_leg_stop(sim, agent);
}

static BkJourney *promise(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent) {
    BkJourney *journey = agent->agent->journey ? agent->agent->journey : bk_journey_new(sim, agent);
    journey->token = ++sim->tokens;
    journey->waiter = waiter->id;
    *wait = (BkWait){.kind = BK_WAIT_WALK, .token = journey->token, .subject = agent->id};
    if (agent != sim->turn)
        bk_poke(sim, agent);
    return journey;
}

BkProgress bk_walk(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector goal,
                   BkObjectId target) {
    bool is_inside = sim->crosser == agent; /* it is a walk of a passage's graph */
    if (is_inside)
        bk_leg_stop(sim, agent);
    else
        bk_walk_stop(sim, agent);
    if (bk_dismount(sim, wait, waiter, agent) == BK_WAITS) {
        wait->kind = BK_WAIT_DISMOUNT;
        return BK_WAITS;
    }
    if (!bk_in_range(goal) || agent->is_held)
        return BK_FAILS;
    BkLeg leg = {0};
    if (is_inside || !agent->agent->journey) { /* else it sets out once the last passage has cleaned up */
        leg = bk_leg_plan(sim, agent, goal, bk_is_hosted(sim, wait, BK_TASK_WALK));
        if (!leg.entrance)
            return bk_leg_begin(sim, wait, waiter, agent, leg.length, (BkTask){.target = target});
    }
    BkJourney *journey = promise(sim, wait, waiter, agent);
    journey->goal = goal;
    journey->target = target;
    journey->setbacks = 0;
    if (leg.entrance)
        bk_journey_set_out(sim, journey, leg);
    return BK_WAITS;
}

/* The journey takes the walk's token over, so its waiter notices nothing. */
static BkJourney *make_journey_of_walk(BkSim *sim, BkObject *agent, BkVector goal) {
    BkWalk *walk = &agent->agent->walk;
    BkJourney *journey = bk_journey_new(sim, agent);
    journey->token = walk->token;
    journey->waiter = walk->waiter;
    journey->goal = goal;
    walk->token = ++sim->tokens;
    walk->waiter = agent->id;
    journey->wait = (BkWait){.kind = BK_WAIT_WALK, .token = walk->token, .subject = agent->id};
    return journey;
}

static bool is_in_passage(const BkJourney *journey) {
    return journey && journey->stage != BK_JOURNEY_ON_A_LEG;
}

static BkVector goal_of(const BkAgent *agent) {
    return agent->journey && !is_in_passage(agent->journey) ? agent->journey->goal : agent->walk.goal;
}

bool bk_walk_search_ahead(BkSim *sim, const BkObject *agent, BkVector position) {
    return !sim->pace.limit || is_in_passage(agent->agent->journey) ||
           bk_nav_search_ahead(bk_nav_query(sim, &sim->scratch, agent), position, goal_of(agent->agent),
                               sim->pace.limit);
}

static void find_new_way(BkSim *sim, BkObject *agent) {
    BkJourney *journey = agent->agent->journey;
    bool is_inside = is_in_passage(journey);
    BkVector goal = goal_of(agent->agent);
    BkObject *crosser = sim->crosser;
    sim->crosser = is_inside ? agent : NULL;
    BkLeg leg = bk_leg_plan(sim, agent, goal, false);
    sim->crosser = crosser;
    bk_leg_time(sim, agent, leg.length);
    if (leg.entrance && !journey)
        journey = make_journey_of_walk(sim, agent, goal);
    if (journey && !is_inside)
        bk_journey_aim(journey, leg);
    if (leg.length < 0)
        bk_leg_stop(sim, agent);
}

void bk_walk_on_from(BkSim *sim, BkObject *agent, BkVector position, BkVector facing) {
    BkWalk *walk = &agent->agent->walk;
    BkJourney *journey = agent->agent->journey;
    bool is_crossing = journey && journey->is_crossing;
    bool is_carried_off = is_crossing && bk_distance(bk_position(sim, agent), position) > CARRIED_OFF;
    BK_RESERVE(&sim->pool, walk->corners, 1);
    walk->arrival = 0;
    bk_relocate(sim, agent, position, facing);
    bk_poke(sim, agent);
    bk_poke_id(sim, walk->waiter);
    if (is_crossing)
        bk_leg_time(sim, agent, bk_crossing_left(journey));
    else
        find_new_way(sim, agent);
    if (is_carried_off) {
        journey->is_crossing = false;
        bk_journey_turn_back(sim, journey);
    }
}

uint64_t bk_track_walker(BkSim *sim, const BkObject *agent) {
    BkHerd *herd = bk_herd(sim, agent->type);
    const BkWalk *walk = &agent->agent->walk;
    if (!herd->is_tracked && !bk_count_held(agent))
        return BK_NEVER;
    double stride = bk_stride(agent);
    BkVector position = bk_position(sim, agent);
    if (walk->arrival > sim->tick)
        herd->grid.slack = bk_max(herd->grid.slack, stride);
    if (herd->is_tracked)
        bk_track(sim, herd, agent, position);
    bk_track_held(sim, agent, position, bk_max(BK_TRACKING_STRIDE, stride + 2));
    if (walk->arrival <= sim->tick)
        return BK_NEVER;
    uint64_t period = (uint64_t)bk_clamp(BK_TRACKING_STRIDE / bk_max(stride, 1e-9), 1, 1e6);
    return sim->tick + period - (sim->tick - walk->start) % period; /* so a turn in between sets no timer of its own */
}
