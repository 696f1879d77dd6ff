/* A walk through passages, as a thread: leg, line, graph, and the next leg. */
#include "sim/run/crossings.h"

#include "sim/body/journeys.h"
#include "sim/body/legs.h"
#include "sim/body/postures.h"
#include "sim/body/tasks.h"
#include "sim/run/endings.h"
#include "sim/run/nodes.h"

enum { LINE_MINUTES = 30, MOST_SETBACKS = 32 /* or it could go to and fro between two for ever */ };

BkProgress bk_do_cross(const BkAct *act) {
    BkObject *crosser = act->sim->crosser;
    BkProgress progress =
        crosser && crosser == act->thread->owner ? bk_cross(act->sim, crosser->agent->journey, act->wait) : BK_FAILS;
    return progress == BK_FAILS ? BK_ACT_FAILS(act, "the way over is blocked") : progress;
}

static BkProgress plan(BkSim *sim, BkJourney *journey) {
    if (journey->setbacks >= MOST_SETBACKS) {
        bk_journey_end(sim, journey, BK_WHY_UNREACHABLE);
        return BK_AGAIN;
    }
    bk_dismount(sim, NULL, NULL, journey->agent);
    bool is_hosted = bk_is_hosted(sim, &journey->wait, BK_TASK_WALK);
    bk_journey_set_out(sim, journey, bk_leg_plan(sim, journey->agent, journey->goal, is_hosted));
    return BK_AGAIN;
}

/* The passage is still there, open, and in front of the walker. */
static bool can_use(const BkSim *sim, const BkJourney *journey) {
    const BkObject *object = bk_object(sim, journey->passage);
    const BkGate *gate = bk_gate(object, journey->index);
    if (!gate || (journey->end && !gate->link.both_ways) ||
        bk_distance(journey->agent->position, gate->link.ends[journey->end].point) > BK_AT_ENTRANCE)
        return false;
    if (bk_nav_walks_tiles(&sim->nav) &&
        !(gate->link.is_on_tiles && bk_nav_is_free(&sim->nav, gate->link.ends[!journey->end].point)))
        return false;
    return !bk_passage_shut(sim, journey->agent, object, journey->index);
}

static BkProgress walk_leg(BkSim *sim, BkJourney *journey) {
    bool is_hosted = journey->wait.kind == BK_WAIT_TASK;
    BkProgress progress = bk_wait_poll(sim, &journey->wait);
    if (progress == BK_WAITS)
        return BK_WAITS;
    if (progress == BK_FAILS || !journey->passage) {
        bk_journey_end(sim, journey, progress != BK_FAILS ? BK_WHY_NONE : is_hosted ? BK_WHY_HOST : BK_WHY_UNREACHABLE);
    } else if (can_use(sim, journey)) {
        bk_join_passage(sim, journey);
        journey->wait = (BkWait){.kind = BK_WAIT_TIME, .deadline = sim->tick + bk_ticks(sim, LINE_MINUTES)};
    } else {
        journey->stage = BK_JOURNEY_BETWEEN_LEGS;
        journey->passage = 0;
        journey->setbacks++;
    }
    return BK_AGAIN;
}

static BkProgress leave(BkSim *sim, BkJourney *journey, bool is_let_down) {
    if (is_let_down && !journey->is_cut)
        bk_bar(sim, journey);
    journey->setbacks += is_let_down || !journey->has_crossed;
    bk_journey_halt(sim, journey);
    bk_leave_passage(sim, journey);
    if (!journey->token)
        bk_journey_free(sim, journey);
    return BK_AGAIN;
}

static BkProgress wait_in_line(BkSim *sim, BkJourney *journey) {
    if (!bk_may_enter(sim, journey)) {
        if (sim->tick < journey->wait.deadline)
            return BK_WAITS;
        journey->why = BK_WHY_GAVE_UP;
        return leave(sim, journey, true);
    }
    if (!can_use(sim, journey))
        return leave(sim, journey, false);
    const BkGraph *graph = bk_object(sim, journey->passage)->type->passages.items[journey->index].graph;
    journey->stage = BK_JOURNEY_INSIDE;
    journey->wait = (BkWait){0};
    if (graph)
        journey->top = bk_frame_new(sim, graph, NULL, 0);
    else if (bk_cross(sim, journey, &journey->wait) == BK_FAILS)
        return leave(sim, journey, true);
    return BK_AGAIN;
}

/* BK_AGAIN from the graph comes back as BK_WAITS, with something doomed. */
static BkProgress run_graph(BkSim *sim, BkJourney *journey, bool hurries) {
    BkObject *agent = journey->agent;
    BkThread thread = {.sim = sim,
                       .owner = agent,
                       .top = &journey->top,
                       .view = {.sim = sim,
                                .me = agent,
                                .object = bk_object(sim, journey->passage),
                                .random = &agent->random,
                                .tallies = sim->tallies},
                       .hurries = hurries};
    if (journey->must_cut)
        bk_cut_frames(journey->top, BK_CUT_CLEAN);
    journey->must_cut = false;
    sim->crosser = agent;
    bk_check_cleanup(&thread);
    BkProgress progress = bk_graph_advance(&thread);
    sim->crosser = NULL;
    if (progress == BK_WAITS || progress == BK_AGAIN)
        return BK_WAITS;
    return leave(sim, journey, progress == BK_FAILS || !journey->has_crossed);
}

static BkProgress advance(BkSim *sim, BkJourney *journey) {
    switch (journey->stage) {
    case BK_JOURNEY_BETWEEN_LEGS:
        return plan(sim, journey);
    case BK_JOURNEY_ON_A_LEG:
        return walk_leg(sim, journey);
    case BK_JOURNEY_IN_LINE:
        return wait_in_line(sim, journey);
    case BK_JOURNEY_INSIDE:
        if (journey->top)
            return run_graph(sim, journey, false);
        return bk_wait_poll(sim, &journey->wait) == BK_WAITS ? BK_WAITS : leave(sim, journey, !journey->has_crossed);
    default:
        return BK_WAITS;
    }
}

static bool is_being_cut(const BkRun *run) {
    return run && (run->top ? run->top->cut != BK_CUT_NONE : run->ending != BK_GOING_ON);
}

bool bk_journey_advance(BkSim *sim, BkObject *agent) {
    const BkRun *run = agent->agent->run;
    if (is_being_cut(run) && bk_journey_awaited(sim, run->top ? &run->top->wait : &run->wait) == agent->agent->journey)
        bk_journey_stop(sim, agent->agent->journey);
    for (BkProgress progress = BK_AGAIN; progress != BK_WAITS && agent->agent->journey && !sim->doomed.count;)
        progress = advance(sim, agent->agent->journey);
    return sim->doomed.count;
}

bool bk_journey_holds_runs(const BkObject *agent) {
    return agent->agent->journey->is_cut && is_being_cut(agent->agent->run);
}

uint64_t bk_journey_wake(BkSim *sim, const BkObject *agent) {
    const BkJourney *journey = agent->agent->journey;
    if (journey->stage == BK_JOURNEY_OVER)
        return BK_NEVER;
    if (journey->must_cut || (journey->stage == BK_JOURNEY_IN_LINE && bk_may_enter(sim, journey)))
        return 0;
    return journey->top ? bk_frames_wake(sim, agent, NULL, 0, journey->top) : bk_wait_wake(sim, &journey->wait);
}

static void hurry_out(BkSim *sim, BkJourney *journey) {
    bk_journey_turn_back(sim, journey);
    if (journey->top)
        run_graph(sim, journey, true);
}

void bk_clear_passages(BkSim *sim, BkObject *object) {
    for (uint32_t i = 0; i < object->type->passages.count; i++)
        for (BkGate *gate = bk_gate(object, i); gate->users.count;)
            hurry_out(sim, gate->users.items[gate->users.count - 1]);
    if (object->agent && object->agent->journey)
        bk_journey_stop(sim, object->agent->journey);
    if (object->agent && object->agent->journey)
        hurry_out(sim, object->agent->journey);
}
