/* A run, phase by phase: seek, claim, prerequisites, walk, line, graph, release. */
#include "sim/run/runs.h"

#include "sim/body/walks.h"
#include "sim/run/approach.h"
#include "sim/run/blame.h"
#include "sim/run/claims.h"
#include "sim/run/endings.h"
#include "sim/run/gatherings.h"
#include "sim/run/pauses.h"
#include "sim/search/company.h"
#include "sim/search/objections.h"
#include "sim/search/seek.h"
#include "sim/search/takeover.h"
#include "sim/world/errands.h"
#include "sim/world/occupancy.h"

BkRun *bk_root(const BkObject *agent) {
    return bk_outermost(agent->agent->run);
}

BkRun *bk_run_new(BkSim *sim, BkObject *agent, BkRun *parent, const BkWant *want) {
    BkRun *run = BK_TAKE(&sim->pool, BkRun);
    run->agent = agent;
    run->parent = parent;
    run->want = &bk_free_will;
    if (want != &bk_free_will)
        *bk_own_want(sim, run) = *want;
    run->depth = (uint8_t)(!parent ? 0 : (parent->top ? parent->top->depth : parent->depth) + 1);
    return run;
}

void bk_run_free(BkSim *sim, BkRun *run) {
    BK_ASSERT(!run->top && !run->previous_on_object);
    if (run->want != &bk_free_will) {
        BkWant *want = bk_own_want(sim, run);
        bk_want_clear(sim, want);
        BK_GIVE(&sim->pool, want);
    }
    if (run->aside)
        BK_GIVE(&sim->pool, run->aside);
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
    bk_note_fullness(sim, run->agent);
    if (partner->agent->run)
        bk_cut_run(sim, bk_root(partner), BK_ENDS_INTERRUPTED, bk_overtaken_by(run, BK_WHY_URGENT), BK_CUT_CLEAN);
    else
        bk_walk_stop(sim, partner);
}

void bk_run_begin(BkSim *sim, BkRun *run) {
    BK_ASSERT(!run->parent && run->offer && !run->agent->agent->pending);
    BkObject *agent = run->agent;
    for (BkRun *claim = agent->claims, *next; claim; claim = next) {
        next = claim->next_on_object;
        if (claim->phase != BK_HELD || claim->parent)
            bk_end_claim(sim, claim, bk_overtaken_by(run, BK_WHY_CALLED_AWAY));
    }
    engage(sim, run);
    if (agent->agent->run) {
        agent->agent->pending = run;
        bk_cut_run(sim, bk_root(agent), BK_ENDS_INTERRUPTED, bk_overtaken_by(run, BK_WHY_URGENT), BK_CUT_CLEAN);
    } else {
        agent->agent->run = run;
        agent->agent->run_count++;
    }
}

BkProgress bk_run_fails(BkSim *sim, BkRun *run, BkCause cause) {
    bk_blame(sim, run, cause);
    run->ending = BK_ENDS_FAILED;
    return BK_AGAIN;
}

static BkRun *youngest_yielding(const BkRun *run, uint32_t slot) {
    BkRun *youngest = NULL;
    for (BkRun *other = run->object->claims; other; other = other->next_on_object)
        if (other != run && bk_claim_covers(other, slot) && bk_claim_yields(other))
            youngest = other;
    return youngest;
}

static void displace(BkSim *sim, const BkRun *run, uint32_t index) {
    const BkSlot *slot = &run->object->type->slots.items[index];
    BkCause cause = bk_overtaken_by(run, BK_WHY_TAKEN);
    cause.holder = run->agent->id;
    for (BkRun *other; bk_slot_load(run->object, index, NULL, false).others > (uint64_t)slot->capacity + slot->line &&
                       (other = youngest_yielding(run, index));) {
        cause.text = bk_intern(sim, "a more urgent request took its place in line");
        bk_evict(sim, other, cause);
    }
}

/* The claim comes first, so that nobody else is offered what the others lose. */
void bk_run_claim(BkSim *sim, BkRun *run, const BkChoice *choice) {
    bk_claim(sim, run, choice);
    for (uint64_t freed = 0; freed < choice->shortage;) {
        BkRun *loser = bk_next_to_lose(run->object, run->item, run->agent, run->want->urgency, NULL);
        if (!loser)
            break;
        BkCause cause = bk_overtaken_by(run, BK_WHY_STOCK);
        cause.text = bk_intern(sim, "a more urgent request took its items");
        cause.holder = run->agent->id;
        freed += loser->reserved;
        bk_evict(sim, loser, cause);
    }
    bool has_company = run->previous_on_object && run->previous_on_object != run;
    for (uint32_t i = 0; has_company && run->want->urgency > BK_URGENCY_FREE_WILL && i < run->offer->slot_count; i++)
        if (run->object->type->slots.items[run->offer->slots[i]].line && bk_claim_covers(run, run->offer->slots[i]))
            displace(sim, run, run->offer->slots[i]);
    if (run->offer->interaction->gather && bk_may_join(run->object, run->offer))
        bk_join_gathering(sim, run);
}

void bk_run_move(BkSim *sim, BkRun *run, const BkChoice *choice) {
    bk_leave_line(sim, run);
    bk_run_claim(sim, run, choice);
    engage(sim, run);
}

/* The run that has sought takes the first share; the others are booked for its parent. */
static BkProgress take_shares(BkSim *sim, BkRun *run) {
    const BkScratch *scratch = &sim->scratch;
    if (!scratch->shares.count)
        run->ending = BK_ENDS_FINISHED;
    for (uint32_t i = 0; i < scratch->shares.count; i++) {
        BkRun *share = i ? bk_run_new(sim, run->agent, run->parent, run->want) : run;
        const BkItem *item = bk_program_at(sim->program, BK_KIND_ITEM, scratch->shares.items[i].item);
        bk_own_want(sim, share)->items = bk_intern_labels(sim, item->named.id);
        bk_own_want(sim, share)->count = scratch->shares.items[i].count;
        bk_run_claim(sim, share, &scratch->shares.items[i]);
        if (i)
            share->phase = BK_HELD;
        else
            engage(sim, share);
    }
    return BK_AGAIN;
}

static BkRun *next_share(const BkRun *run) {
    BkRun *oldest = NULL;
    for (BkRun *claim = run->agent->agent->claims; claim; claim = claim->next_own)
        if (claim->phase == BK_HELD && claim->parent == run && !claim->started &&
            (!oldest || claim->order < oldest->order))
            oldest = claim;
    return oldest;
}

static BkProgress seek(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    bk_unpause(sim);
    if (run->pursuit.look_at > sim->tick || bk_pauses_before_seeking(sim, run->agent, run->want))
        return BK_WAITS;
    if (!bk_thread_spend(thread))
        return BK_AGAIN;
    BkChoice choice;
    BkSought sought = bk_seek(sim, run->agent, run->want, run, &run->pursuit, &choice);
    if (sought == BK_FOUND) {
        bk_run_claim(sim, run, &choice);
        engage(sim, run);
        return BK_AGAIN;
    }
    if (sought == BK_SHARED)
        return take_shares(sim, run);
    bool triggers_business = run->want->from == BK_FROM_TRIGGER; /* which holds out, or says that it is unserved */
    if (sought == BK_HOLDING_OUT && !triggers_business)
        return BK_WAITS;
    return bk_run_fails(sim, run,
                        triggers_business ? (BkCause){.why = BK_WHY_ABSENT}
                                          : bk_emit_unserved(sim, run->agent, run->want, run));
}

static BkProgress prepare(BkThread *thread, BkRun *run) {
    const BkInteraction *interaction = run->offer->interaction;
    BkSim *sim = thread->sim;
    BkRun *share = run->first ? next_share(run) : NULL;
    if (share) {
        bk_set_urgency(sim, share, run->want->urgency);
        run->agent->agent->run = share;
        engage(sim, share);
        return BK_AGAIN;
    }
    if (run->aside && run->aside->repeats_first) {
        run->aside->repeats_first = false;
        run->first -= run->first > 0;
    }
    while (run->first < interaction->firsts.count && !bk_bookmark_at(run->want, run->object_id, run->offer)) {
        const BkWish *first = &interaction->firsts.items[run->first++];
        if (!first->condition || !bk_holds(&thread->view, first->condition)) {
            BkWant want = bk_want_of(&thread->view, first, BK_FROM_FIRST, run->want->urgency);
            return bk_run_inside(thread, &want, false);
        }
    }
    run->phase = BK_WALKING;
    return BK_AGAIN;
}

static bool is_cleaning_up(const BkRun *run) {
    const BkFrame *frame = run->top;
    while (frame && frame->caller)
        frame = frame->caller;
    return frame && frame->cleanup_deadline;
}

/* A resumed run first returns to where it was. */
static BkProgress act(BkThread *thread, BkRun *run) {
    if (run->wait.kind && run->ending)
        bk_wait_abandon(thread->sim, &run->wait);
    else if (run->wait.kind && bk_wait_poll(thread->sim, &run->wait) == BK_WAITS)
        return BK_WAITS;
    BkProgress progress = run->top ? bk_graph_advance(thread) : BK_FAILS;
    if (bk_gathering_of(run) && !thread->sim->pace.paused_in && (run->ending || is_cleaning_up(run)))
        bk_leave_gathering(thread->sim, run);
    if (progress == BK_WAITS || progress == BK_AGAIN)
        return progress;
    if (!run->ending)
        run->ending = progress == BK_DONE ? BK_ENDS_FINISHED : BK_ENDS_FAILED;
    if (run->ending == BK_ENDS_FAILED && !bk_why_of(run))
        bk_blame(thread->sim, run, (BkCause){.why = BK_WHY_NODE});
    return BK_AGAIN;
}

static BkProgress advance(BkThread *thread, BkRun *run) {
    if (run->top)
        return act(thread, run);
    if (thread->hurries && !run->ending) {
        bk_run_fails(thread->sim, run, (BkCause){.why = BK_WHY_GONE});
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
        return bk_approach(thread, run);
    case BK_IN_LINE:
        return bk_wait_in_line(thread, run);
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
                            .target = run->want->target,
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

uint64_t bk_runs_wake(BkSim *sim, const BkObject *agent) {
    const BkRun *run = agent->agent->run;
    if (!run)
        return BK_NEVER;
    uint64_t wake;
    if (run->top)
        wake = run->wait.kind && !run->ending ? bk_wait_wake(sim, &run->wait)
                                              : bk_frames_wake(sim, agent, run->object, run->want->target, run->top);
    else if (run->ending && run->phase != BK_LEAVING)
        wake = 0;
    else if (run->phase == BK_WALKING || run->phase == BK_IN_LINE)
        wake = bk_approach_wake(sim, run);
    else
        wake = run->phase == BK_SEEKING ? run->pursuit.look_at : bk_wait_wake(sim, &run->wait);
    for (run = run->parent; run; run = run->parent)
        wake = bk_sooner(wake, bk_cleanup_deadline(run->top));
    return wake;
}
