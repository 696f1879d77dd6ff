/* The body's part in a walk through passages. */
#include "sim/body/journeys.h"

#include "sim/body/legs.h"
#include "sim/body/tasks.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"

BkJourney *bk_journey_new(BkSim *sim, BkObject *agent) {
    BK_ASSERT(!agent->agent->journey);
    BkJourney *journey = agent->agent->journey = BK_TAKE(&sim->pool, BkJourney);
    journey->agent = agent;
    sim->journeys++;
    return journey;
}

void bk_journey_free(BkSim *sim, BkJourney *journey) {
    BK_ASSERT(!bk_is_at_passage(journey->agent));
    journey->agent->agent->journey = NULL;
    sim->journeys--;
    BK_GIVE(&sim->pool, journey);
}

void bk_journey_aim(BkJourney *journey, BkLeg leg) {
    const BkLink *link = leg.entrance ? leg.entrance->link : NULL;
    journey->stage = BK_JOURNEY_ON_A_LEG;
    journey->passage = link ? link->owner : 0;
    journey->index = link ? link->index : 0;
    journey->end = link && leg.entrance != link->ends;
}

void bk_journey_set_out(BkSim *sim, BkJourney *journey, BkLeg leg) {
    bk_journey_aim(journey, leg);
    BkTask task = {.target = leg.entrance ? journey->passage : journey->target};
    if (bk_leg_begin(sim, &journey->wait, journey->agent, journey->agent, leg.length, task) == BK_FAILS)
        bk_journey_end(sim, journey, journey->why ? journey->why : BK_WHY_UNREACHABLE);
    else
        journey->why = BK_WHY_NONE;
}

void bk_journey_end(BkSim *sim, BkJourney *journey, BkWhy why) {
    journey->stage = BK_JOURNEY_OVER;
    journey->why = why;
    journey->passage = 0;
    bk_poke_id(sim, journey->waiter);
}

static void land(BkSim *sim, BkJourney *journey) {
    BkObject *agent = journey->agent;
    if (!journey->is_crossing || agent->agent->walk.token)
        return;
    BkVector end = bk_nearer_end(journey, agent->position);
    journey->is_crossing = false;
    journey->has_crossed = bk_same_point(end, journey->exit);
    if (!agent->type->is_solid)
        bk_nav_step_out(&sim->nav, &sim->pool, &end);
    bk_relocate(sim, agent, end, (BkVector){0});
}

void bk_journey_halt(BkSim *sim, BkJourney *journey) {
    bk_leg_stop(sim, journey->agent);
    land(sim, journey);
}

/* Its graph is only marked here, and cleans up in the walker's turn. */
void bk_journey_turn_back(BkSim *sim, BkJourney *journey) {
    BkObject *agent = journey->agent;
    if (!journey->is_cut) { /* else the leg is the clean-up's own */
        bk_wait_abandon(sim, &journey->wait);
        bk_journey_halt(sim, journey);
    }
    if (journey->top && !journey->is_cut)
        journey->must_cut = true;
    journey->is_cut = journey->top;
    if (!journey->top && bk_is_at_passage(agent))
        bk_leave_passage(sim, journey);
    bk_poke(sim, agent);
}

void bk_journey_stop(BkSim *sim, BkJourney *journey) {
    if (journey->token && (journey->waiter != journey->agent->id || sim->turn != journey->agent))
        bk_poke_id(sim, journey->waiter);
    journey->token = 0;
    bk_journey_turn_back(sim, journey);
    if (!journey->top)
        bk_journey_free(sim, journey);
}

double bk_crossing_left(const BkJourney *journey) {
    double whole = bk_distance(journey->entrance, journey->exit);
    double share = whole > 0 ? bk_min(bk_distance(journey->agent->position, journey->exit) / whole, 1) : 1;
    return share * journey->length;
}

BkProgress bk_cross(BkSim *sim, BkJourney *journey, BkWait *wait) {
    BkObject *agent = journey->agent;
    if (!wait || journey->has_crossed || journey->is_cut)
        return BK_DONE;
    if (bk_nav_walks_tiles(&sim->nav) && !bk_nav_is_free(&sim->nav, journey->exit))
        return BK_FAILS;
    bk_leg_stop(sim, agent);
    if (!journey->is_returning && bk_distance(agent->position, journey->entrance) > BK_AT_ENTRANCE) {
        BkLeg leg = bk_leg_plan(sim, agent, journey->entrance, bk_is_hosted(sim, wait, BK_TASK_WALK));
        BkProgress progress = bk_leg_begin(sim, wait, agent, agent, leg.length, (BkTask){.target = journey->passage});
        journey->is_returning = progress == BK_WAITS;
        if (progress != BK_DONE)
            return progress;
    }
    journey->is_returning = false;
    journey->is_crossing = true;
    agent->agent->walk.goal = journey->exit;
    return bk_leg_begin(sim, wait, agent, agent, journey->length,
                        (BkTask){.target = journey->passage, .name = "cross"});
}

BkProgress bk_after_leg(BkSim *sim, const BkWait *wait, BkProgress progress) {
    const BkObject *agent = wait->token ? bk_object(sim, wait->subject) : NULL;
    BkJourney *journey = agent && agent->agent ? agent->agent->journey : NULL;
    if (!journey)
        return progress;
    land(sim, journey);
    if (!journey->is_returning || sim->crosser != agent)
        return progress;
    journey->is_returning = progress == BK_DONE;
    return journey->is_returning ? BK_AGAIN : progress;
}

void bk_reach_passage(BkSim *sim, BkTaskRecord *walk, const BkObject *object, uint32_t index, uint32_t end) {
    BkObject *agent = bk_object(sim, walk->task.agent);
    BkJourney *journey = agent->agent->journey;
    if (!journey) {
        journey = bk_journey_new(sim, agent);
        journey->token = walk->task.token;
        journey->waiter = walk->waiter;
        journey->target = walk->task.target;
        journey->goal = walk->task.point;
    }
    const BkLinkEnd *entrance = &bk_gate(object, index)->link.ends[end];
    walk->task.point = entrance->point;
    bk_task_settle(sim, walk, true);
    walk->state = BK_TASK_GONE;
    journey->wait = (BkWait){0};
    bk_journey_aim(journey, (BkLeg){0, entrance});
    bk_poke(sim, agent);
}
