/* A run, phase by phase: seek, claim, prerequisites, walk, line, graph, release. */
#include "sim/run/runs.h"

#include "sim/body/walks.h"
#include "sim/run/claims.h"
#include "sim/run/decide.h"
#include "sim/run/endings.h"
#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/seek.h"
#include "sim/world/events.h"
#include "sim/world/pose.h"

#define HAS_MOVED 0.5 /* how far an access point may shift during a walk without another walk */

BkRun *bk_root(const BkObject *agent) {
    BkRun *run = agent->agent->run;
    while (run && run->parent)
        run = run->parent;
    return run;
}

BkRun *bk_run_new(BkSim *sim, BkObject *agent, BkRun *parent, const BkWant *want) {
    BkRun *run = BK_TAKE(&sim->pool, BkRun);
    run->agent = agent;
    run->parent = parent;
    run->want = *want;
    run->depth = !parent ? 0 : (parent->top ? parent->top->depth : parent->depth) + 1;
    return run;
}

void bk_run_free(BkSim *sim, BkRun *run) {
    BK_ASSERT(!run->top && !run->previous_on_object);
    BK_GIVE_LIST(&sim->pool, run->want.thens);
    BK_GIVE_LIST(&sim->pool, run->tried);
    BK_GIVE(&sim->pool, run);
}

BkProgress bk_run_inside(BkThread *thread, const BkWant *want, bool holds) {
    BkRun *parent = thread->run;
    if ((parent->top ? parent->top->depth : parent->depth) + 1 >= BK_MAX_NESTING)
        return bk_thread_error(thread, "nests 32 deep");
    BkRun *run = bk_run_new(thread->sim, thread->owner, parent, want);
    run->holds = holds;
    thread->owner->agent->run = run;
    if (parent->top)
        parent->top->state = BK_FRAME_CALLING;
    return BK_AGAIN;
}

/* The claim holds both: the partner drops what it is doing, and stands. */
static void engage(BkSim *sim, BkRun *run) {
    BkObject *partner = run->object;
    run->phase = BK_PREPARING;
    if (!partner->agent || partner == run->agent)
        return;
    if (partner->agent->run)
        bk_cut_run(sim, bk_root(partner), BK_ENDS_INTERRUPTED, BK_CUT_CLEAN);
    else
        bk_walk_stop(sim, partner);
}

void bk_run_begin(BkSim *sim, BkRun *run) {
    BK_ASSERT(!run->parent && run->offer && !run->agent->agent->pending);
    BkObject *agent = run->agent;
    for (BkRun *claim = agent->claims, *next; claim; claim = next) {
        next = claim->next_on_object;
        if (claim->phase != BK_HELD || claim->parent)
            bk_end_claim(sim, claim, BK_ENDS_FAILED);
    }
    engage(sim, run);
    if (agent->agent->run) {
        agent->agent->pending = run;
        bk_cut_run(sim, bk_root(agent), BK_ENDS_INTERRUPTED, BK_CUT_CLEAN);
    } else {
        agent->agent->run = run;
        agent->agent->run_count++;
    }
}

static BkProgress end_as(BkRun *run, BkEnding ending) {
    run->ending = ending;
    return BK_AGAIN;
}

static BkProgress seek(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    if (run->pursuit.look_at > sim->tick)
        return BK_WAITS;
    if (!bk_thread_spend(thread))
        return BK_AGAIN;
    BkChoice choice;
    BkSought sought = bk_seek(sim, run->agent, &run->want, run, &run->pursuit, &choice);
    if (sought == BK_FOUND) {
        bk_claim(sim, run, &choice);
        engage(sim, run);
        return BK_AGAIN;
    }
    bool triggers_business = run->want.from == BK_FROM_TRIGGER; /* which holds out, or says that it is unserved */
    if (sought == BK_HOLDING_OUT && !triggers_business)
        return BK_WAITS;
    if (!triggers_business)
        bk_emit_unserved(sim, run->agent, &run->want);
    return end_as(run, BK_ENDS_FAILED);
}

static BkProgress prepare(BkThread *thread, BkRun *run) {
    const BkInteraction *interaction = run->offer->interaction;
    while (run->first < interaction->firsts.count) {
        const BkWish *first = &interaction->firsts.items[run->first++];
        if (!first->condition || !bk_holds(&thread->view, first->condition)) {
            BkWant want = bk_want_of(&thread->view, first, BK_FROM_FIRST, run->want.urgency);
            return bk_run_inside(thread, &want, false);
        }
    }
    run->phase = BK_WALKING;
    return BK_AGAIN;
}

static BkProgress start(BkThread *thread, BkRun *run) {
    BK_ASSERT(run->admitted && !run->started && run->object);
    BkSim *sim = thread->sim;
    BkSearch search = bk_search_new(sim, &sim->scratch, run->agent, &run->want);
    search.run = run;
    if (bk_cull_wishes(&search, &(BkChoice){.object = run->object, .offer = run->offer}))
        return end_as(run, BK_ENDS_FAILED);
    run->phase = BK_ACTING;
    run->started = true;
    run->wait = (BkWait){0};
    bk_emit_run(sim, BK_EVENT_STARTED, run);
    if (!run->offer->interaction->graph)
        return end_as(run, BK_ENDS_FINISHED);
    run->top = bk_frame_new(sim, run->offer->interaction->graph, NULL, run->depth);
    return BK_AGAIN;
}

static BkProgress arrive(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    if (bk_take_place(sim, run))
        return start(thread, run);
    run->gave_up = bk_would_deadlock(run);
    if (run->gave_up)
        return end_as(run, BK_ENDS_FAILED);
    run->phase = BK_IN_LINE;
    run->pursuit.since = sim->tick;
    run->wait = (BkWait){BK_WAIT_TIME, sim->tick + bk_ticks(sim, run->object->type->slots.items[run->slot].wait), 0, 0};
    bk_emit_run(sim, BK_EVENT_LINED_UP, run);
    return BK_AGAIN;
}

/* The access point was chosen from where the agent decided. After a detour, or a move, another may be nearer. */
static BkProgress set_out(BkSim *sim, BkRun *run, bool has_moved) {
    BkObject *agent = run->agent;
    const BkObject *object = run->object;
    bool has_choice = object->type->slots.items[run->slot].access.count > 1;
    if (has_choice && (has_moved || run->first || object->agent) &&
        !bk_nearest_access(sim, &sim->scratch, agent, object, &run->slot, &run->access))
        return BK_FAILS;
    run->point = bk_access_point(sim, object, run->slot, run->access);
    return bk_walk(sim, &run->wait, agent, agent, run->point, object->id);
}

static BkProgress approach(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    const BkObject *object = run->object;
    if (run->offer->interaction->walks && object->type->is_physical && run->slot != BK_NO_INDEX) {
        BkProgress progress = bk_wait_poll(sim, &run->wait);
        bool has_moved = progress == BK_DONE &&
                         bk_distance(run->point, bk_access_point(sim, object, run->slot, run->access)) > HAS_MOVED;
        if (progress == BK_AGAIN || has_moved)
            progress = set_out(sim, run, has_moved);
        if (progress != BK_DONE)
            return progress == BK_FAILS ? end_as(run, BK_ENDS_FAILED) : BK_WAITS;
    } else if (bk_wait_poll(sim, &run->wait) == BK_WAITS) {
        return BK_WAITS;
    }
    if (object->agent && object != run->agent && object->agent->run) /* the partner is still cleaning up */
        return bk_wait_for(sim, &run->wait, 1);
    return arrive(thread, run);
}

static BkProgress wait_in_line(BkThread *thread, BkRun *run) {
    if (run->admitted)
        return start(thread, run);
    if (thread->sim->tick < run->wait.deadline)
        return BK_WAITS;
    run->gave_up = true;
    return end_as(run, BK_ENDS_FAILED);
}

static BkProgress act(BkThread *thread, BkRun *run) {
    BkProgress progress = run->top ? bk_graph_advance(thread) : BK_FAILS;
    if (progress == BK_WAITS || progress == BK_AGAIN)
        return progress;
    if (!run->ending)
        run->ending = progress == BK_DONE ? BK_ENDS_FINISHED : BK_ENDS_FAILED;
    return BK_AGAIN;
}

static BkProgress advance(BkThread *thread, BkRun *run) {
    if (run->top)
        return act(thread, run);
    if (thread->hurries && !run->ending) {
        run->ending = BK_ENDS_FAILED;
        run->final = true;
    }
    if (run->ending)
        return bk_run_end(thread, run);
    switch (run->phase) {
    case BK_SEEKING:
        return seek(thread, run);
    case BK_PREPARING:
        return prepare(thread, run);
    case BK_WALKING:
        return approach(thread, run);
    case BK_IN_LINE:
        return wait_in_line(thread, run);
    default:
        return act(thread, run);
    }
}

static void enter(BkThread *thread, BkRun *run) {
    thread->run = run;
    thread->top = &run->top;
    thread->view = (BkView){.sim = thread->sim,
                            .me = run->agent,
                            .object = run->object,
                            .target = run->want.target,
                            .random = &run->agent->random,
                            .tallies = thread->sim->tallies};
}

bool bk_runs_advance(BkThread *thread) {
    BkAgent *agent = thread->owner->agent;
    if (agent->run) {
        enter(thread, agent->run);
        bk_check_cleanup(thread);
    }
    while (agent->run && (!thread->hurries || thread->until)) {
        /* A run that has just destroyed a party ends first, so that it ends well. */
        if (thread->sim->doomed.count && !thread->hurries && (agent->run->top || !agent->run->ending))
            return true;
        enter(thread, agent->run);
        if (advance(thread, agent->run) == BK_WAITS)
            break;
    }
    return false;
}

uint64_t bk_runs_wake(const BkSim *sim, const BkObject *agent) {
    const BkRun *run = agent->agent->run;
    if (!run)
        return BK_NEVER;
    uint64_t wake;
    if (run->top)
        wake = bk_frames_wake(sim, agent, run->top);
    else if ((run->ending && run->phase != BK_LEAVING) || (run->phase == BK_IN_LINE && run->admitted))
        wake = 0;
    else
        wake = run->phase == BK_SEEKING ? run->pursuit.look_at : bk_wait_wake(sim, &run->wait);
    for (run = run->parent; run; run = run->parent)
        wake = bk_sooner(wake, bk_cleanup_deadline(run->top));
    return wake;
}
