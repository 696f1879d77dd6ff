/* A run between its claim and its graph. */
#include "sim/run/approach.h"

#include "sim/body/walks.h"
#include "sim/run/bookmarks.h"
#include "sim/run/chase.h"
#include "sim/run/gatherings.h"
#include "sim/run/jobs.h"
#include "sim/run/lines.h"
#include "sim/run/pauses.h"
#include "sim/run/rows.h"
#include "sim/run/runs.h"
#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/objections.h"
#include "sim/search/search.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"
#include "sim/world/passages.h"
#include "sim/world/pose.h"

static BkProgress fail_as(BkSim *sim, BkRun *run, BkWhy why, const char *text) {
    return bk_run_fails(sim, run, (BkCause){.why = why, .text = bk_intern(sim, text)});
}

static bool is_ruled_out(BkSim *sim, BkRun *run) {
    if (!bk_terms_may_fail(sim, run))
        return false;
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, run->agent, run->want);
    search.run = run;
    BkChoice choice = {.object = run->object, .offer = run->offer};
    choice.why = bk_cull_terms(&search, &choice);
    if (choice.why)
        bk_run_fails(sim, run, bk_cause_of(sim, &search, &choice));
    return choice.why;
}

static bool walks(const BkRun *run) {
    return run->offer->interaction->walks && run->object->type->is_physical && run->slot != BK_NO_INDEX;
}

static BkProgress await_company(BkSim *sim, BkRun *run) {
    bool arrives = !run->aside->has_arrived;
    if ((arrives || bk_is_beat(sim, run->agent)) && is_ruled_out(sim, run))
        return BK_AGAIN;
    if (!arrives)
        return BK_WAITS;
    run->phase = BK_IN_LINE;
    run->wait = (BkWait){0};
    run->aside->has_arrived = true;
    bk_review_gathering(sim, run->aside->gathering);
    return BK_WAITS;
}

/* Its object may have moved while it stood in line, or a wall have come between them. A gathering starts as it stands.
 */
static bool must_walk_again(const BkSim *sim, const BkRun *run) {
    if (!walks(run) || bk_gathering_of(run) || (run->phase != BK_IN_LINE && !bk_nav_has_tiles(&sim->nav)))
        return false;
    BkVector point = bk_access_point(sim, run->object, run->slot, run->access);
    return bk_is_walled_off(sim, run->object, point) ||
           (run->phase == BK_IN_LINE && bk_has_strayed(sim, run->object, run->point, point, true));
}

BkProgress bk_run_start(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    BK_ASSERT(run->admitted && !run->started && run->object);
    if (bk_awaits_company(sim, run))
        return await_company(sim, run);
    if (is_ruled_out(sim, run))
        return BK_AGAIN;
    if (must_walk_again(sim, run)) {
        run->phase = BK_WALKING;
        run->wait = (BkWait){0};
        return BK_AGAIN;
    }
    run->phase = BK_ACTING;
    run->started = true;
    run->wait = (BkWait){0};
    bk_emit_run(sim, BK_EVENT_STARTED, run);
    if (!run->offer->interaction->graph)
        run->ending = BK_ENDS_FINISHED;
    else if (!bk_open_bookmark(sim, run))
        run->top = bk_frame_new(sim, run->offer->interaction->graph, NULL, run->depth);
    return BK_AGAIN;
}

static BkProgress arrive(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    bool has_place = bk_take_place(sim, run);
    if (bk_stands_in_row(run)) /* it has made for the end of the row */
        run->point = run->agent->position;
    if (has_place && !(bk_stands_in_row(run) && bk_is_down_the_row(sim, run)))
        return bk_run_start(thread, run);
    BkJobId awaited = 0;
    bool would_deadlock = !has_place && bk_would_deadlock(sim, run, &awaited);
    if (would_deadlock && awaited) { /* its poster gives way */
        bk_job_end(sim, bk_job(sim, awaited), BK_EVENT_WITHDRAWN);
        if (run->ending)
            return BK_AGAIN;
    } else if (would_deadlock)
        return fail_as(sim, run, BK_WHY_GAVE_UP, "its users are waiting for this agent");
    run->phase = BK_IN_LINE;
    run->pursuit.since = sim->tick & BK_LAST_TICK;
    run->wait = (BkWait){.kind = BK_WAIT_TIME,
                         .deadline = sim->tick + bk_ticks(sim, run->object->type->slots.items[run->slot].wait)};
    if (!has_place)
        bk_emit_run(sim, BK_EVENT_LINED_UP, run);
    bk_stir_rows(sim, run->object); /* one who claims all slots may go ahead in a row that it does not stand in */
    return BK_AGAIN;
}

/* The access point was chosen from where the agent decided. After a detour, or a move, another may be nearer. */
static BkProgress choose_access(BkSim *sim, BkRun *run, bool has_moved, bool may_pause) {
    const BkObject *object = run->object;
    bool may_differ =
        bk_access_count(object, run->slot) > 1 && (has_moved || object->agent || run->first || run->admitted);
    if (!may_differ && !(bk_nav_has_tiles(&sim->nav) &&
                         bk_is_walled_off(sim, object, bk_access_point(sim, object, run->slot, run->access))))
        return BK_DONE;
    return bk_choose_access(sim, run->agent, object, &run->slot, &run->access, may_pause);
}

static BkProgress set_out(BkSim *sim, BkRun *run, bool has_moved) {
    BkObject *agent = run->agent;
    const BkObject *object = run->object;
    bool may_pause = !has_moved && bk_may_pause(sim, agent);
    BkProgress progress = bk_unpause(sim) == BK_PLANNING_WAY ? BK_DONE : choose_access(sim, run, has_moved, may_pause);
    if (progress != BK_DONE)
        return progress;
    run->point = bk_access_point(sim, object, run->slot, run->access);
    BkVector goal = bk_stands_in_row(run) ? bk_end_of_row(sim, run) : run->point;
    if (may_pause && bk_pauses_before_walk(sim, agent, &run->wait, goal))
        return BK_WAITS;
    return bk_walk(sim, &run->wait, agent, agent, goal, object->id);
}

/* What moves by itself is looked for on beats. Anything else pokes its claimers when it is moved. */
static BkChaseTurn follow(BkSim *sim, BkRun *run, bool has_arrived) {
    const BkObject *object = run->object;
    bool is_beat = !has_arrived && bk_is_beat(sim, run->agent);
    if (!has_arrived && ((!is_beat && (object->agent || object->is_held)) || bk_is_at_passage(run->agent)))
        return BK_CHASE_GOES_ON;
    bool has_strayed =
        bk_has_strayed(sim, object, run->point, bk_access_point(sim, object, run->slot, run->access), has_arrived);
    if (!has_strayed && !(is_beat && run->aside))
        return BK_CHASE_GOES_ON;
    return bk_chase(sim, &bk_aside(sim, run)->chase, run->agent, has_strayed, bk_within(run->want, run->agent));
}

static BkProgress walk(BkSim *sim, BkRun *run) {
    BkWaitKind kind = run->wait.kind;
    BkWhy fault = bk_walk_fault(sim, &run->wait);
    BkProgress progress = bk_wait_poll(sim, &run->wait);
    bool is_under_way = kind != BK_WAIT_DISMOUNT && (progress == BK_WAITS || progress == BK_DONE);
    BkChaseTurn turn = is_under_way ? follow(sim, run, progress == BK_DONE) : BK_CHASE_GOES_ON;
    if (turn == BK_CHASE_IS_TOO_LONG)
        return fail_as(sim, run, BK_WHY_TOO_FAR, "it has moved, and following it took longer than `within`");
    if (progress == BK_FAILS)
        return fail_as(sim, run, fault, bk_walk_fault_text(fault));
    if (progress == BK_AGAIN || turn) {
        bk_wait_abandon(sim, &run->wait);
        progress = set_out(sim, run, turn);
    }
    return progress == BK_FAILS ? fail_as(sim, run, BK_WHY_UNREACHABLE, NULL) : progress;
}

BkProgress bk_approach(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    const BkObject *object = run->object;
    BkProgress progress = walks(run) ? walk(sim, run) : bk_wait_poll(sim, &run->wait) == BK_WAITS ? BK_WAITS : BK_DONE;
    if (progress == BK_WAITS && !sim->pace.paused_in && bk_is_beat(sim, run->agent) && is_ruled_out(sim, run))
        return BK_AGAIN;
    if (progress != BK_DONE)
        return progress;
    if (object->agent && object != run->agent && object->agent->run) /* the partner is still cleaning up */
        return bk_wait_for(sim, &run->wait, 1);
    return arrive(thread, run);
}

/* Where it stands now, as a choice. */
static BkChoice own_choice(BkSearch *search, const BkRun *run) {
    BkChoice choice = {.object = run->object, .offer = run->offer, .priority = run->priority};
    choice.cost = bk_line_cost(run->want) * (bk_ahead_in_line(run, UINT32_MAX) + 1);
    if (bk_is_free_will(run->want)) {
        search->view.object = run->object;
        choice.gain = bk_gain(search, run->offer);
        choice.score = bk_score(&choice);
    }
    return choice;
}

bool bk_sees_better_place(BkSim *sim, const BkRun *run) {
    if (run->want->object || bk_gathering_of(run))
        return false;
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, run->agent, run->want);
    search.run = run;
    search.needs_free_place = search.is_moving = true;
    bk_search(&search);
    if (!sim->scratch.best.count)
        return false;
    BkChoice other = sim->scratch.best.items[0], own = own_choice(&search, run);
    bool is_better = bk_is_free_will(run->want)       ? other.score > own.score
                     : other.priority != own.priority ? other.priority > own.priority
                                                      : other.cost < own.cost;
    return is_better && (other.object != run->object || other.slot != run->slot);
}

BkProgress bk_wait_in_line(BkThread *thread, BkRun *run) {
    BkSim *sim = thread->sim;
    bool is_beat = bk_is_beat(sim, run->agent) && run->pursuit.since < sim->tick;
    if (!run->admitted && (bk_run_lockout_end(run) == sim->tick || (is_beat && !bk_ahead_in_line(run, 1))))
        bk_move_line_up(sim, run->object);
    BkProgress progress = bk_gathering_of(run) && run->aside->has_arrived ? BK_DONE : bk_move_up(sim, run);
    if (progress == BK_FAILS)
        return fail_as(sim, run, BK_WHY_UNREACHABLE, NULL);
    if (run->admitted)
        return progress == BK_WAITS ? BK_WAITS : bk_run_start(thread, run);
    if (progress == BK_DONE && sim->tick >= run->wait.deadline)
        return bk_run_fails(sim, run,
                            (BkCause){.why = BK_WHY_GAVE_UP, .field = bk_sentence(sim, "slot/%u/wait", run->slot)});
    if (is_beat && is_ruled_out(sim, run))
        return BK_AGAIN;
    if (!is_beat || !bk_sees_better_place(sim, run))
        return BK_WAITS;
    BkChoice place = sim->scratch.best.items[0];
    bk_wait_abandon(sim, &run->wait);
    bk_run_move(sim, run, &place);
    return BK_AGAIN;
}

uint64_t bk_approach_wake(const BkSim *sim, const BkRun *run) {
    uint64_t wake = bk_wait_wake(sim, &run->wait);
    if (bk_awaits_company(sim, run) && run->aside->has_arrived) {
        wake = run->aside->gathering->starts_at ? run->aside->gathering->starts_at : BK_NEVER;
    } else if (run->phase == BK_IN_LINE) {
        uint64_t lockout_end = bk_run_lockout_end(run);
        bool is_due = run->wait.kind == BK_WAIT_TIME && (run->admitted || bk_must_move_up(sim, run));
        wake = is_due ? 0 : lockout_end > sim->tick ? bk_sooner(wake, lockout_end) : wake;
    } else if (!run->object->agent && !run->aside && !bk_terms_may_fail(sim, run)) {
        return wake;
    }
    return bk_sooner(wake, bk_next_beat(sim, run->agent, sim->rethink));
}
