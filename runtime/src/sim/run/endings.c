/* How runs end: cut from outside, cleaned up, released exactly once, and followed by what comes next. */
#include "sim/run/endings.h"

#include "sim/body/postures.h"
#include "sim/body/tasks.h"
#include "sim/run/blame.h"
#include "sim/run/bookmarks.h"
#include "sim/run/claims.h"
#include "sim/run/gatherings.h"
#include "sim/run/jobs.h"
#include "sim/run/queue.h"
#include "sim/run/runs.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"
#include "sim/world/objects.h"
#include "sim/world/occupancy.h"
#include "sim/world/pursuits.h"

static BkFrame *outermost_cleanup(BkFrame *frame) {
    BkFrame *found = NULL;
    for (; frame; frame = frame->caller)
        found = frame->cleanup_deadline ? frame : found;
    return found;
}

uint64_t bk_cleanup_deadline(const BkFrame *top) {
    const BkFrame *frame = outermost_cleanup((BkFrame *)top);
    return frame ? frame->cleanup_deadline : BK_NEVER;
}

/* From `frame` outward, up to but without `end`. */
static void mark_frames(BkFrame *frame, const BkFrame *end, BkCut cut) {
    for (; frame != end; frame = frame->caller)
        frame->cut = (uint8_t)(cut > frame->cut ? cut : frame->cut);
}

void bk_cut_frames(BkFrame *top, BkCut cut) {
    BkFrame *spared = cut == BK_CUT_CLEAN ? outermost_cleanup(top) : NULL;
    mark_frames(spared ? spared->caller : top, NULL, cut);
}

/* The outermost of the runs from the agent's innermost out to `last` that is cleaning up. */
static BkRun *outermost_cleaning_run(const BkObject *agent, const BkRun *last) {
    BkRun *found = NULL;
    for (BkRun *run = agent->agent->run; run; run = run == last ? NULL : run->parent)
        found = outermost_cleanup(run->top) ? run : found;
    return found;
}

static void mark_run(BkSim *sim, BkRun *run, BkEnding ending, BkCause cause, bool is_final) {
    const BkFrame *cleaning = outermost_cleanup(run->top);
    bool has_failed = cleaning && !cleaning->caller; /* and stays so */
    if (!run->ending && !(has_failed && bk_why_of(run)))
        bk_blame(sim, run, has_failed ? (BkCause){.why = BK_WHY_NODE} : cause);
    if (!run->ending)
        run->ending = (uint8_t)(has_failed ? BK_ENDS_FAILED : ending);
    run->final |= is_final;
}

/* What is inside a run that fails is interrupted. */
static BkCause cause_inside(const BkRun *run, BkEnding ending, BkCause cause) {
    if (ending == BK_ENDS_INTERRUPTED)
        return cause;
    return run->offer ? bk_overtaken_by(run, BK_WHY_CANCELLED) : (BkCause){.why = BK_WHY_CANCELLED};
}

void bk_cut_run(BkSim *sim, BkRun *run, BkEnding ending, BkCause cause, BkCut cut) {
    if (!run->parent && !run->ending && ending == BK_ENDS_INTERRUPTED && bk_resumes(run, cause.why))
        bk_set_bookmark(sim, run);
    BkRun *inner = cut == BK_CUT_CLEAN ? outermost_cleaning_run(run->agent, run) : NULL;
    for (inner = inner ? inner : run->agent->agent->run;; inner = inner->parent) {
        mark_run(sim, inner, inner == run ? ending : BK_ENDS_INTERRUPTED,
                 inner == run ? cause : cause_inside(run, ending, cause),
                 inner != run || ending == BK_ENDS_INTERRUPTED);
        bk_cut_frames(inner->top, cut);
        if (inner == run)
            break;
    }
    bk_poke(sim, run->agent);
}

void bk_cut_cleanup(BkThread *thread) {
    BkRun *run = thread->run ? outermost_cleaning_run(thread->owner, NULL) : NULL;
    BkFrame *top = run ? run->top : *thread->top, *cleaning = outermost_cleanup(top);
    if (!cleaning)
        return;
    for (BkRun *inner = thread->run; inner != run && run; inner = inner->parent) {
        mark_run(thread->sim, inner, BK_ENDS_INTERRUPTED, (BkCause){.why = BK_WHY_ABORTED}, true);
        bk_cut_frames(inner->top, BK_CUT_SKIP);
    }
    mark_frames(top, cleaning->caller, BK_CUT_SKIP);
}

void bk_check_cleanup(BkThread *thread) {
    uint64_t deadline = thread->run ? BK_NEVER : bk_cleanup_deadline(*thread->top);
    for (const BkRun *run = thread->run; run; run = run->parent)
        deadline = bk_sooner(deadline, bk_cleanup_deadline(run->top));
    if (deadline > thread->sim->tick)
        return;
    bk_thread_report(thread, "is still cleaning up after an hour");
    bk_cut_cleanup(thread);
}

static int32_t event_of(BkEnding ending) {
    return ending == BK_ENDS_FINISHED ? BK_EVENT_FINISHED
           : ending == BK_ENDS_FAILED ? BK_EVENT_FAILED
                                      : BK_EVENT_INTERRUPTED;
}

static void requeue(BkSim *sim, BkRun *run) {
    const BkMind *mind = run->agent->agent->mind;
    for (uint32_t i = 0; mind && run->want->category && i < mind->queue.count; i++)
        if (mind->queue.items[i].want.category == run->want->category)
            return; /* a newer one has replaced it */
    BkQueued request = {.want = *run->want};
    *bk_own_want(sim, run) = (BkWant){0};
    bk_enqueue(sim, run->agent, request, true);
}

void bk_drop_pending(BkSim *sim, BkObject *agent, BkEnding ending, BkCause cause) {
    BkRun *run = agent->agent->pending;
    bk_blame(sim, run, cause);
    agent->agent->pending = NULL;
    bk_emit_run(sim, event_of(ending), run);
    bk_release(sim, run);
    if (ending == BK_ENDS_FAILED && run->want->reason && run->want->from != BK_FROM_TRIGGER &&
        run->want->from != BK_FROM_JOB)
        requeue(sim, run);
    bk_job_run_ended(sim, run, BK_ENDS_INTERRUPTED);
    bk_run_free(sim, run);
}

void bk_end_claim(BkSim *sim, BkRun *run, BkCause cause) {
    if (run->phase == BK_HELD)
        bk_release_held(sim, run);
    else if (run == run->agent->agent->pending)
        bk_drop_pending(sim, run->agent, BK_ENDS_FAILED, cause);
    else
        bk_cut_run(sim, run, BK_ENDS_FAILED, cause, BK_CUT_CLEAN);
}

static void count_use(BkSim *sim, const BkRun *run) {
    BkMind *mind = bk_mind(sim, run->agent);
    BkSymbol interaction = run->offer->interaction->symbol;
    for (uint32_t i = 0; i < mind->uses.count; i++)
        if (mind->uses.items[i].object == run->object_id && mind->uses.items[i].interaction == interaction) {
            mind->uses.items[i].count++;
            return;
        }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mind->uses.count; i++) /* only a placed id can ask about an object that is gone */
        if (mind->uses.items[i].is_placed || bk_object(sim, mind->uses.items[i].object))
            mind->uses.items[kept++] = mind->uses.items[i];
    mind->uses.count = kept;
    BkSymbol name = !run->object ? run->aside->object_name : run->object->extra ? run->object->extra->name : 0;
    bool is_placed = name && bk_scene_place(sim->scene, bk_text(sim, name));
    BK_PUSH(&sim->pool, mind->uses, (BkUse){run->object_id, interaction, is_placed, 1});
}

/* What is ruled out on the way may be open again soon, and gets a second chance. */
static void back_off(BkSim *sim, const BkRun *run) {
    BkMind *mind = bk_mind(sim, run->agent);
    BkMiss miss = {run->object_id, run->offer, sim->tick + bk_ticks(sim, sim->program->backoff)};
    bool is_first_letdown = !run->started && bk_why_of(run) <= BK_WHY_REFUSED &&
                            bk_miss_end(&mind->letdowns, miss.object, miss.offer) <= sim->tick;
    bk_miss_add(sim, is_first_letdown ? &mind->letdowns : &mind->backoffs, miss);
}

/* Releases what `holder` holds; with `like`, only its claim on the same interaction. */
static void release_held_by(BkSim *sim, const BkRun *holder, const BkRun *like) {
    for (BkRun *claim = holder->agent->agent->claims, *next; claim; claim = next) {
        next = claim->next_own;
        if (claim->phase == BK_HELD && claim->parent == holder &&
            (!like || (claim != like && claim->object_id == like->object_id && claim->offer == like->offer)))
            bk_release_held(sim, claim);
    }
}

static void report_outcome(BkSim *sim, BkRun *run) {
    const BkInteraction *interaction = run->offer->interaction;
    bk_emit_run(sim, event_of(run->ending), run);
    if (run->started && run->object && interaction->lockout > 0) {
        BkExtra *extra = bk_extra(sim, run->object);
        uint64_t until = sim->tick + bk_ticks(sim, interaction->lockout);
        bk_herd(sim, run->object->type)->has_lockouts = true;
        extra->locked_until = until > extra->locked_until ? until : extra->locked_until;
        bk_miss_add(sim, &extra->lockouts, (BkMiss){run->object_id, run->offer, until});
        bk_poke(sim, run->object);
        bk_poke_claimers(sim, run->object);
    }
    if (run->ending == BK_ENDS_FINISHED && sim->scene)
        count_use(sim, run);
    if (run->ending == BK_ENDS_FINISHED && interaction->thens.count)
        bk_queue_thens(sim, run);
    if (run->ending == BK_ENDS_FAILED && bk_why_of(run) != BK_WHY_GAVE_UP && run->object && !run->object->doomed)
        back_off(sim, run);
    release_held_by(sim, run, NULL);
}

static const char *name_of(const BkSim *sim, const BkWant *want) {
    return want->reason ? want->reason->named.id : want->interaction ? bk_text(sim, want->interaction) : "free will";
}

static void pass_failure_on(BkSim *sim, const BkRun *run, BkCause cause) {
    BkRun *parent = run->parent;
    const char *text = cause.text ? bk_text(sim, cause.text) : bk_why_sentence(cause.why);
    if (parent->top) {
        bk_node_fails(sim, parent, BK_WHY_NODE, "%s failed: %s", name_of(sim, run->want), text);
    } else if (!parent->ending) {
        parent->ending = BK_ENDS_FAILED;
        bk_blame(sim, parent,
                 (BkCause){.why = BK_WHY_PREREQUISITE,
                           .text = bk_sentence(sim, "%s, which comes first, failed: %s", name_of(sim, run->want), text),
                           .field = bk_sentence(sim, "first/%u/reason", parent->first - (parent->first > 0))});
    }
}

static void return_to_parent(BkSim *sim, BkRun *run, BkEnding ending, BkCause cause, BkObjectId used) {
    BkAgent *agent = run->agent->agent;
    BkRun *parent = run->parent;
    agent->run = parent;
    if (parent && ending != BK_ENDS_FINISHED)
        pass_failure_on(sim, run, cause);
    if (parent && parent->top) {
        parent->top->state = ending == BK_ENDS_FINISHED ? BK_FRAME_SUCCEEDED : BK_FRAME_FAILED;
        parent->top->used = ending == BK_ENDS_FINISHED ? used : 0;
    } else if (!parent) {
        bk_job_run_ended(sim, run, ending);
        if (ending == BK_ENDS_INTERRUPTED && bk_resumes(run, cause.why))
            requeue(sim, run);
        agent->run = agent->pending;
        agent->pending = NULL;
        agent->run_count += agent->run != NULL;
        if (!agent->run)
            bk_come_free(sim, run->agent);
    }
}

/* With a game that animates it, getting up comes before the release. */
static bool is_getting_up(BkThread *thread, BkRun *run, bool keeps_claim) {
    BkSim *sim = thread->sim;
    if (run->phase == BK_LEAVING && !thread->hurries)
        return bk_wait_poll(sim, &run->wait) == BK_WAITS;
    bk_wait_abandon(sim, &run->wait);
    if (thread->hurries || !run->started || keeps_claim || !bk_is_hosted(sim, &run->wait, BK_TASK_DISMOUNT) ||
        !bk_holds_mount(run))
        return false;
    run->phase = BK_LEAVING;
    return bk_dismount(sim, &run->wait, run->agent, run->agent) == BK_WAITS;
}

BkProgress bk_run_end(BkThread *thread, BkRun *run) {
    BK_ASSERT(run == thread->owner->agent->run && run->ending && !run->top);
    BkSim *sim = thread->sim;
    BkEnding ending = run->ending;
    BkCause cause = run->aside ? run->aside->cause : (BkCause){0};
    BkObjectId used = run->object_id;
    bool keeps_claim = run->holds && ending == BK_ENDS_FINISHED && run->object && !run->object->doomed;
    bool tries_again = run->offer && ending == BK_ENDS_FAILED && !run->started && !run->final && run->want->reason;
    if (is_getting_up(thread, run, keeps_claim))
        return BK_WAITS;
    if (thread->until == run)
        thread->until = NULL;
    if (run->offer)
        report_outcome(sim, run);
    if (tries_again)
        BK_PUSH(&sim->pool, run->tried, (BkMiss){used, run->offer, BK_NEVER});
    if (keeps_claim) {
        if (bk_gathering_of(run))
            bk_leave_gathering(sim, run);
        run->phase = BK_HELD;
        run->ending = BK_GOING_ON;
        release_held_by(sim, run->parent, run);
    } else if (run->offer) {
        bk_release(sim, run);
    }
    if (tries_again)
        return BK_AGAIN;
    return_to_parent(sim, run, ending, cause, used);
    if (!keeps_claim)
        bk_run_free(sim, run);
    return BK_AGAIN;
}

void bk_leave_line(BkSim *sim, BkRun *run) {
    run->ending = BK_ENDS_FAILED;
    bk_blame(sim, run, (BkCause){.why = BK_WHY_GAVE_UP, .text = bk_intern(sim, "left the line for a free place")});
    report_outcome(sim, run);
    bk_release(sim, run);
}

void bk_evict(BkSim *sim, BkRun *run, BkCause cause) {
    bool is_on_stack = run->phase != BK_HELD && run != run->agent->agent->pending;
    bk_end_claim(sim, run, cause);
    if (is_on_stack && bk_gathering_of(run))
        bk_leave_gathering(sim, run);
    if (is_on_stack)
        bk_detach(sim, run);
}
