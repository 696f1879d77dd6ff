/* A tick: signals arrive and new jobs are offered; then the scene's script and each object that is due have a turn,
 * oldest first; then jobs are awarded. Objects are destroyed between
 * two nodes, when nothing is looking at them. */
#include "sim/tick/step.h"

#include "sim/body/footing.h"
#include "sim/body/tasks.h"
#include "sim/body/walks.h"
#include "sim/run/bearing.h"
#include "sim/run/carrying.h"
#include "sim/run/claims.h"
#include "sim/run/crossings.h"
#include "sim/run/endings.h"
#include "sim/run/gatherings.h"
#include "sim/run/jobs.h"
#include "sim/run/pauses.h"
#include "sim/run/queue.h"
#include "sim/run/runs.h"
#include "sim/run/sending.h"
#include "sim/search/waiters.h"
#include "sim/tick/ahead.h"
#include "sim/tick/decide.h"
#include "sim/tick/delivery.h"
#include "sim/tick/hiring.h"
#include "sim/tick/spoiling.h"
#include "sim/world/areas.h"
#include "sim/world/averages.h"
#include "sim/world/objects.h"

enum { FITS_IN_CACHE = 1000 /* objects */ };

static BkThread own_thread(BkSim *sim, BkObject *object) {
    const BkObject *me = object->id ? object : NULL;
    return (BkThread){.sim = sim,
                      .owner = object,
                      .top = &object->extra->top,
                      .view = {.sim = sim, .me = me, .object = me, .random = &object->random, .tallies = sim->tallies}};
}

static void end_stage(BkSim *sim, BkObject *object, bool has_erred) {
    BkExtra *extra = object->extra;
    bool was_main = extra->stage == BK_STAGE_MAIN;
    extra->stage = object->type && object->type->main ? BK_STAGE_MAIN : BK_STAGE_DONE;
    extra->start_at = sim->tick + was_main;
    if (has_erred) /* or it would raise the same error in every tick */
        extra->start_at += bk_ticks(sim, sim->program->backoff);
}

/* True: again, once the doomed are destroyed. */
static bool advance_own(BkThread *thread) {
    BkSim *sim = thread->sim;
    BkObject *object = thread->owner;
    BkExtra *extra = object->extra;
    bk_check_cleanup(thread);
    while (extra->top || (extra->stage && extra->start_at <= sim->tick)) {
        if (!extra->top)
            extra->top = bk_frame_new(sim, bk_stage_graph(sim, object), NULL, 0);
        BkProgress progress = bk_graph_advance(thread);
        if (progress == BK_WAITS || progress == BK_AGAIN)
            return progress == BK_AGAIN;
        end_stage(sim, object, thread->has_erred);
        if (sim->doomed.count)
            return true;
    }
    return false;
}

const BkGraph *bk_stage_graph(const BkSim *sim, const BkObject *object) {
    if (!object->type)
        return sim->scene ? sim->scene->main : NULL;
    return object->extra->stage == BK_STAGE_INIT ? object->type->init : object->type->main;
}

static void hurry(BkSim *sim, BkRun *run, BkEnding ending, BkWhy why, BkCut cut) {
    bk_cut_run(sim, run, ending, (BkCause){.why = why}, cut);
    bk_runs_advance(&(BkThread){.sim = sim, .owner = run->agent, .hurries = true, .until = run});
}

static void end_runs_of(BkSim *sim, BkObject *agent, BkWhy why, BkCut cut) {
    BkRun *root = bk_root(agent);
    if (agent->agent->pending)
        bk_drop_pending(sim, agent, BK_ENDS_INTERRUPTED, (BkCause){.why = why});
    if (root) {
        bk_forbid_resuming(sim, root);
        hurry(sim, root, BK_ENDS_INTERRUPTED, why, cut);
    }
}

void bk_abort(BkSim *sim, BkObject *agent) {
    end_runs_of(sim, agent, BK_WHY_ABORTED, BK_CUT_SKIP);
}

static void destroy(BkSim *sim, BkObject *object) {
    bk_clear_passages(sim, object);
    bk_withdraw_jobs_of(sim, object);
    while (object->claims) {
        BkRun *run = object->claims;
        if (run->spared)
            bk_detach(sim, run);
        else if (run->phase == BK_HELD || run == run->agent->agent->pending)
            bk_end_claim(sim, run, (BkCause){.why = BK_WHY_GONE});
        else
            hurry(sim, run, BK_ENDS_FAILED, BK_WHY_GONE, BK_CUT_CLEAN);
    }
    if (object->agent) {
        end_runs_of(sim, object, BK_WHY_GONE, BK_CUT_CLEAN);
        while (object->agent->claims)
            bk_release_held(sim, object->agent->claims);
        bk_stop_waiting(sim, object);
    }
    if (object->extra && object->extra->top) {
        BkThread thread = own_thread(sim, object);
        thread.hurries = true;
        bk_cut_frames(object->extra->top, BK_CUT_CLEAN);
        bk_graph_advance(&thread);
    }
    if (object->agent)
        bk_walk_stop(sim, object);
    bk_tasks_cancel_for(sim, object);
    bk_dismiss_waiters(sim, object);
    bk_withdraw_jobs_of(sim, object); /* its clean-ups may have posted more */
    bk_part_with_holdings(sim, object);
    if (sim->mail)
        bk_mail_forget(sim, object);
    bk_erase(sim, object);
}

/* Their clean-ups may doom more. */
void bk_destroy_doomed(BkSim *sim) {
    for (uint32_t i = 0; i < sim->doomed.count; i++)
        destroy(sim, sim->doomed.items[i]);
    sim->doomed.count = 0;
}

/* False if the object is gone. */
static bool run_thread(BkSim *sim, BkThread *thread, bool (*advance)(BkThread *)) {
    BkObjectId id = thread->owner->id;
    for (bool goes_on = true; goes_on && thread->owner->id == id;) {
        goes_on = advance(thread);
        if (sim->doomed.count)
            bk_destroy_doomed(sim);
    }
    return thread->owner->id == id;
}

static uint64_t own_wake(BkSim *sim, const BkObject *object) {
    const BkExtra *extra = object->extra;
    if (!extra || !extra->stage)
        return BK_NEVER;
    return extra->top ? bk_frames_wake(sim, object, object->id ? object : NULL, 0, extra->top) : extra->start_at;
}

static bool advance_agent(BkThread *thread) {
    const BkAgent *agent = thread->owner->agent;
    if (agent->journey && bk_journey_advance(thread->sim, thread->owner))
        return true;
    return !(agent->journey && bk_journey_holds_runs(thread->owner)) && bk_runs_advance(thread);
}

/* Returns when it next acts. */
static uint64_t act_and_decide(BkSim *sim, BkObject *object, uint64_t *decides_at) {
    BkAgent *agent = object->agent;
    uint64_t wake = agent->mind && agent->mind->queue.count ? bk_drop_lapsed_requests(sim, agent->mind) : BK_NEVER;
    bool has_acted = sim->pace.paused_in == BK_DECIDING && bk_unpause(sim);
    for (bool acts = !has_acted && (agent->run || agent->journey); acts || bk_decide(sim, object, decides_at);
         acts = false) {
        BkThread thread = {.sim = sim, .owner = object, .nodes_run = sim->pace.paused_in ? sim->pace.nodes_run : 0};
        bool is_there = run_thread(sim, &thread, advance_agent);
        sim->pace.nodes_run = thread.nodes_run;
        if (!is_there || sim->pace.paused_in)
            return BK_NEVER;
    }
    if (sim->pace.paused_in)
        return BK_NEVER;
    if (agent->journey)
        wake = bk_sooner(wake, bk_journey_wake(sim, object));
    if (agent->walk.arrival)
        wake = bk_sooner(wake, bk_track_walker(sim, object));
    return bk_sooner(wake, bk_runs_wake(sim, object));
}

static void tend(BkSim *sim, BkObject *object) {
    if (!object->type)
        return;
    bk_tend_effects(sim, object);
    if (bk_status_of(object))
        bk_tend_ages(sim, object);
}

/* Returns when its status next needs it. */
static uint64_t tend_later(BkSim *sim, BkObject *object) {
    uint64_t wake = bk_gathering_at(object) ? bk_tend_gathering(sim, object) : BK_NEVER;
    wake = bk_sooner(wake, bk_effects_wake(sim, object));
    return bk_status_of(object) ? bk_sooner(wake, bk_ages_wake(sim, object->extra->status)) : wake;
}

static void set_timer(BkSim *sim, BkObject *object, uint64_t wake) {
    if (!object->id)
        sim->script_wake = wake;
    else if (wake != BK_NEVER)
        bk_timers_set(&sim->timers, &sim->pool, sim->tick, wake, object->rank, &object->alarm);
}

/* From the agent's runs on. A turn that has paused goes on here. */
static void finish_turn(BkSim *sim, BkObject *object) {
    uint64_t decides_at = BK_NEVER;
    BkObjectId id = object->id;
    uint64_t wake = object->agent ? act_and_decide(sim, object, &decides_at) : BK_NEVER;
    if (object->id != id || sim->pace.paused_in)
        return;
    wake = bk_sooner(wake, own_wake(sim, object));
    if (id && (bk_status_of(object) || object->type->has_thresholds))
        wake = bk_sooner(wake, tend_later(sim, object));
    if (object->extra && object->extra->lockouts.count)
        wake = bk_sooner(wake, bk_tend_lockouts(sim, object));
    if (object->agent)
        object->agent->busy_until = wake;
    set_timer(sim, object, bk_sooner(wake, decides_at));
}

/* Whether a turn has nothing to do but ask the agent's triggers. */
static bool only_polls(const BkSim *sim, const BkObject *object) {
    return object->agent && bk_herd(sim, object->type)->watches.count && !object->is_poked &&
           sim->tick < object->agent->busy_until && sim->tick > sim->rung_at + 1 && !sim->settings.decisions_per_tick &&
           !sim->settings.plain_scan;
}

static void take_turn(BkSim *sim, BkObject *object) {
    sim->turn = object;
    uint64_t decides_at = BK_NEVER;
    if (only_polls(sim, object) && bk_poll_triggers(sim, object, &decides_at)) {
        set_timer(sim, object, bk_sooner(decides_at, object->agent->busy_until));
        return;
    }
    object->is_poked = object->is_awaited = false;
    if (object->agent)
        bk_rouse_triggers(sim, object);
    if (bk_status_of(object) || (object->agent && object->type->has_thresholds))
        tend(sim, object);
    if (object->extra && object->extra->stage) {
        BkThread thread = own_thread(sim, object);
        if (!run_thread(sim, &thread, advance_own))
            return;
    }
    finish_turn(sim, object);
}

static void grant_decisions(BkSim *sim) {
    uint32_t limit = sim->settings.decisions_per_tick, taken = 0;
    sim->decisions_left = limit ? limit : UINT32_MAX;
    for (; taken < sim->deferred.count && sim->decisions_left; taken++) {
        BkObject *object = bk_object(sim, sim->deferred.items[taken]);
        if (!object || !object->agent)
            continue;
        object->agent->deferred = false;
        object->agent->granted = true;
        sim->decisions_left--;
        bk_poke(sim, object);
    }
    BK_REMOVE(sim->deferred, 0, taken);
}

static bool take_turns(BkSim *sim) {
    BkTimers *timers = &sim->timers;
    uint32_t rank = sim->pace.cursor;
    BkAhead ahead = {0};
    if (sim->pace.paused_in) {
        sim->turn = sim->by_age.items[rank];
        finish_turn(sim, sim->by_age.items[rank++]);
    }
    while (!sim->pace.paused_in && (rank = bk_timers_next_due(timers, rank)) != BK_NO_RANK && !bk_must_pause(sim)) {
        if (sim->object_count > FITS_IN_CACHE)
            bk_fetch_ahead(sim, &ahead, rank);
        bk_timers_take_due(timers, rank);
        bk_spend(sim, 400);
        if (sim->by_age.items[rank])
            take_turn(sim, sim->by_age.items[rank]);
        rank++;
    }
    sim->pace.cursor = sim->pace.paused_in ? rank - 1 : rank;
    return rank == BK_NO_RANK;
}

static bool take_stock(BkSim *sim) {
    if (sim->scene && sim->scene->averages.count)
        bk_averages_sample(sim);
    bk_close_ranks(sim);
    bk_areas_index(sim);
    return true;
}

static bool tidy_grids(BkSim *sim) {
    for (; sim->grids_changed && sim->pace.cursor < sim->live_types.count; sim->pace.cursor++) {
        if (bk_must_pause(sim))
            return false;
        BkGrid *grid = &bk_herd(sim, sim->live_types.items[sim->pace.cursor])->grid;
        bk_spend(sim, bk_grid_tidy(grid, &sim->pool) ? 60 * (uint64_t)grid->count : 5);
    }
    sim->grids_changed = false;
    return true;
}

static bool start_clock(BkSim *sim) {
    sim->tick++;
    sim->created_this_tick = 0;
    grant_decisions(sim);
    bk_timers_fire(&sim->timers, &sim->pool, sim->tick);
    if (sim->mail)
        bk_mail_collect(sim);
    return true;
}

static bool run_script(BkSim *sim) {
    if (sim->script_wake <= sim->tick)
        take_turn(sim, &sim->script);
    return true;
}

enum { STOCK, FOOTING, GRIDS, CLOCK, SIGNALS, ALARMS, NEWS, OFFERS, SCRIPT, TURNS, AWARDS };

/* Moves on to a stage. False if that is behind. */
static bool is_at(BkSim *sim, uint32_t stage) {
    if (sim->pace.stage < stage)
        sim->pace.stage = stage, sim->pace.cursor = 0;
    return sim->pace.stage == stage;
}

static BK_ALWAYS_INLINE bool gets_past(BkSim *sim, uint32_t stage, bool (*work)(BkSim *)) {
    return !is_at(sim, stage) || work(sim);
}

bool bk_tick(BkSim *sim) {
    BK_ASSERT(!sim->turn && !sim->doomed.count);
    bool is_whole = gets_past(sim, STOCK, take_stock) && gets_past(sim, FOOTING, bk_heed_narrowing) &&
                    gets_past(sim, GRIDS, tidy_grids) && gets_past(sim, CLOCK, start_clock) &&
                    (!sim->mail || gets_past(sim, SIGNALS, bk_deliver_signals)) &&
                    (!sim->board || (gets_past(sim, ALARMS, bk_ring_job_alarms) &&
                                     gets_past(sim, NEWS, bk_order_news) && gets_past(sim, OFFERS, bk_offer_jobs))) &&
                    gets_past(sim, SCRIPT, run_script) && gets_past(sim, TURNS, take_turns);
    sim->turn = NULL;
    if (!is_whole || (sim->board && !gets_past(sim, AWARDS, bk_award_jobs)))
        return false;
    sim->pace.stage = sim->pace.cursor = 0;
    return true;
}

uint64_t bk_whole_ticks(const BkSim *sim) {
    return sim->tick - (sim->pace.stage > CLOCK);
}
