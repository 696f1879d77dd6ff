/* The interpreter: frames, edges, waits, clean-up and errors. What each node does is in nodes.c. */
#include "sim/run/graph.h"

#include "sim/body/tasks.h"
#include "sim/run/bookmarks.h"
#include "sim/run/endings.h"
#include "sim/run/jobs.h"
#include "sim/run/nodes.h"
#include "sim/run/runs.h"
#include "sim/run/vigils.h"
#include "sim/world/events.h"
#include "sim/world/needs.h"

BkFrame *bk_frame_new(BkSim *sim, const BkGraph *graph, BkFrame *caller, uint32_t depth) {
    BK_ASSERT(depth < BK_MAX_NESTING);
    BkFrame *frame = bk_pool_take(&sim->pool, 1, bk_frame_size(graph));
    frame->caller = caller;
    frame->graph = graph;
    frame->node = graph->start;
    frame->depth = (uint8_t)depth;
    for (uint32_t i = 0; i < graph->locals.count; i++)
        frame->locals[i] = graph->locals.items[i].start;
    if (sim->tallies)
        sim->tallies[graph->site->index].count++;
    return frame;
}

void bk_frame_stop_waiting(BkSim *sim, BkFrame *frame, bool is_complete) {
    BkObject *subject = frame->boosts.count ? bk_object(sim, frame->wait.subject) : NULL;
    for (uint32_t i = 0; subject && i < frame->boosts.count; i++)
        bk_boost_end(sim, subject, frame->boosts.items[i], frame->began, is_complete);
    BK_GIVE_LIST(&sim->pool, frame->boosts);
    BkJob *awaited = frame->wait.kind == BK_WAIT_JOB ? bk_job(sim, frame->wait.token) : NULL;
    if (awaited)
        bk_job_end(sim, awaited, BK_EVENT_WITHDRAWN);
    bk_wait_abandon(sim, &frame->wait);
    if (frame->chase)
        BK_GIVE(&sim->pool, frame->chase);
    frame->chase = NULL;
    frame->began = frame->poll_at = 0;
}

void bk_frame_free(BkSim *sim, BkFrame *frame) {
    BK_ASSERT(!frame->boosts.count);
    bk_pool_give(&sim->pool, frame, 1, bk_frame_size(frame->graph));
}

static const BkFrame *innermost_frame(const BkThread *thread) {
    const BkFrame *frame = *thread->top;
    for (const BkRun *outer = thread->run; outer && !frame; outer = outer->parent)
        frame = outer->top;
    return frame;
}

void bk_thread_report(BkThread *thread, const char *what) {
    BkSim *sim = thread->sim;
    const BkFrame *frame = innermost_frame(thread);
    const BkRun *run = thread->run;
    const BkObject *agent = run || thread->owner->agent ? thread->owner : NULL;
    const BkObject *object = run ? run->object : thread->owner;
    if (!frame || frame->node == BK_NO_NODE) {
        bk_emit_text(sim, BK_EVENT_ERROR, agent, object, "a chain of prerequisites %s", what);
        return;
    }
    const BkOp *op = &frame->graph->ops[frame->node];
    bk_emit_text(sim, BK_EVENT_ERROR, agent, object, "node '%s' of %s %s (%s:%u)", bk_text(sim, op->id),
                 frame->graph->site->text, what, frame->graph->site->file, op->line);
}

/* A clean-up in which it happens is given up, so each of the thread's graphs can cause one more error at most. */
BkProgress bk_thread_error(BkThread *thread, const char *what) {
    BkCause cause = bk_cause_at(thread->sim, innermost_frame(thread), BK_WHY_ERROR, bk_intern(thread->sim, what));
    bk_thread_report(thread, what);
    bk_cut_cleanup(thread);
    thread->nodes_run = 0;
    thread->has_erred = true;
    if (!thread->run) {
        bk_cut_frames(*thread->top, BK_CUT_CLEAN);
        return BK_AGAIN;
    }
    for (BkRun *run = thread->run; run; run = run->parent) {
        if (!run->ending)
            bk_run_fails(thread->sim, run, cause);
        run->final = true;
        bk_cut_frames(run->top, BK_CUT_CLEAN);
    }
    return BK_AGAIN;
}

bool bk_thread_spend(BkThread *thread) {
    if (++thread->nodes_run <= BK_MAX_NODES_WITHOUT_WAITING)
        return true;
    bk_thread_error(thread, "is the last of 10,000 nodes that ran without waiting");
    return false;
}

/* Returns BK_AGAIN while the thread has a frame left. */
static BkProgress pop(BkThread *thread, bool succeeded) {
    BkFrame *frame = *thread->top, *caller = frame->caller;
    succeeded = succeeded && !frame->cleanup_deadline;
    *thread->top = caller;
    bk_frame_free(thread->sim, frame);
    if (!caller)
        return succeeded ? BK_DONE : BK_FAILS;
    caller->state = succeeded ? BK_FRAME_SUCCEEDED : BK_FRAME_FAILED;
    return BK_AGAIN;
}

static BkProgress fail(BkThread *thread, BkFrame *frame) {
    if (frame->cleanup_deadline || frame->graph->cleanup == BK_NO_NODE)
        return pop(thread, false);
    frame->cleanup_deadline = thread->sim->tick + bk_ticks(thread->sim, BK_CLEANUP_MINUTES);
    frame->node = frame->graph->cleanup;
    frame->state = BK_FRAME_ENTERING;
    return BK_AGAIN;
}

static BkProgress follow(BkThread *thread, BkFrame *frame) {
    const BkOp *op = &frame->graph->ops[frame->node];
    bool succeeded = frame->state == BK_FRAME_SUCCEEDED;
    if (frame->used && op->kind == BK_KIND_USE && op->variable)
        bk_node_store(thread, frame, op->variable, (BkCell){.bits = frame->used});
    frame->used = 0;
    uint32_t next = succeeded ? op->next : op->otherwise;
    if (next == BK_NO_NODE && !succeeded)
        bk_node_fails(thread->sim, thread->run, BK_WHY_NODE, "`%s` failed", bk_kind(op->kind)->name);
    if (next == BK_NO_NODE)
        return succeeded ? pop(thread, true) : fail(thread, frame);
    if (!succeeded)
        bk_forgive(thread->run);
    frame->node = next;
    frame->state = BK_FRAME_ENTERING;
    return BK_AGAIN;
}

static BkProgress poll_until(BkThread *thread, BkFrame *frame, const BkOp *op) {
    BkSim *sim = thread->sim;
    bool is_over = sim->tick >= frame->wait.deadline, holds = false;
    if (op->until && (is_over || sim->tick >= frame->poll_at)) {
        holds = bk_holds(&thread->view, op->until);
        uint64_t every = bk_ticks(sim, op->every);
        if (every > 1)
            frame->poll_at = sim->tick + every;
    }
    if (!holds && !is_over)
        return BK_WAITS;
    bk_end_stint(thread, is_over);
    bk_frame_stop_waiting(sim, frame, is_over);
    bool timed_out = op->kind == BK_KIND_WAIT && (op->until || op->signal) && !holds;
    return timed_out && op->otherwise != BK_NO_NODE ? BK_FAILS : BK_DONE;
}

static BkProgress poll_others(BkThread *thread, BkFrame *frame, const BkOp *op) {
    if (thread->sim->tick < frame->wait.deadline)
        return BK_WAITS;
    if (frame->wait.kind == BK_WAIT_SIGNALLED && op->variable)
        bk_node_store(thread, frame, op->variable, (BkCell){.bits = frame->used});
    bk_frame_stop_waiting(thread->sim, frame, false);
    return BK_DONE;
}

static BkProgress poll(BkThread *thread, BkFrame *frame) {
    BkSim *sim = thread->sim;
    const BkOp *op = &frame->graph->ops[frame->node];
    if (thread->hurries) {
        bk_frame_stop_waiting(sim, frame, false);
        return BK_DONE;
    }
    if (frame->wait.kind == BK_WAIT_TIME)
        return poll_until(thread, frame, op);
    if (frame->wait.kind == BK_WAIT_JOB)
        return bk_poll_post(thread, frame, op);
    if (frame->wait.kind == BK_WAIT_SIGNALLED || frame->wait.kind == BK_WAIT_MEETING)
        return poll_others(thread, frame, op);
    if (op->kind == BK_KIND_GO)
        return bk_poll_go(thread, frame, op);
    const BkTaskRecord *record = op->kind == BK_KIND_ACT && op->variable ? bk_task(sim, frame->wait.token) : NULL;
    if (record && record->state == BK_TASK_DONE && record->result_type == op->variable->type)
        bk_node_store(thread, frame, op->variable, record->result);
    BkProgress progress = bk_wait_poll(sim, &frame->wait);
    return progress == BK_FAILS
               ? bk_node_fails(sim, thread->run, BK_WHY_HOST, "the game failed its `%s`", bk_kind(op->kind)->name)
               : progress;
}

static bool count_node(BkThread *thread, const BkFrame *frame) {
    BkSim *sim = thread->sim;
    if (!bk_thread_spend(thread))
        return false;
    if (sim->settings.hooks.before_node)
        sim->settings.hooks.before_node(sim->handle, thread->owner, thread->run);
    if (sim->tallies)
        sim->tallies[frame->graph->site->index].work++;
    bk_spend(sim, 100);
    return true;
}

/* A node in which the turn has paused is entered again, and draws the same random numbers. */
static BkProgress enter(BkThread *thread, BkFrame *frame) {
    BkSim *sim = thread->sim;
    if (frame->node == BK_NO_NODE)
        return pop(thread, true);
    if (!sim->pace.paused_in && !count_node(thread, frame))
        return BK_AGAIN;
    uint64_t random = thread->owner->random;
    BkProgress progress = bk_node_enter(thread, frame, &frame->graph->ops[frame->node]);
    if (sim->pace.paused_in) {
        thread->owner->random = random;
        return BK_WAITS;
    }
    if (progress == BK_WAITS)
        frame->began = sim->tick;
    if (progress != BK_AGAIN)
        frame->state = progress == BK_WAITS  ? BK_FRAME_WAITING
                       : progress == BK_DONE ? BK_FRAME_SUCCEEDED
                                             : BK_FRAME_FAILED;
    return progress == BK_WAITS ? BK_WAITS : BK_AGAIN;
}

static BkProgress step(BkThread *thread, BkFrame *frame) {
    if (frame->cut) {
        bool skips = frame->cut == BK_CUT_SKIP;
        frame->cut = BK_CUT_NONE;
        frame->used = 0;
        bk_frame_stop_waiting(thread->sim, frame, false);
        return skips ? pop(thread, false) : fail(thread, frame);
    }
    if (frame->state == BK_FRAME_ENTERING)
        return enter(thread, frame);
    if (frame->state != BK_FRAME_WAITING)
        return follow(thread, frame);
    BkProgress progress = poll(thread, frame);
    if (progress == BK_WAITS)
        return BK_WAITS;
    frame->state = progress == BK_AGAIN  ? BK_FRAME_ENTERING
                   : progress == BK_DONE ? BK_FRAME_SUCCEEDED
                                         : BK_FRAME_FAILED;
    return BK_AGAIN;
}

BkProgress bk_graph_advance(BkThread *thread) {
    for (;;) {
        BkFrame *frame = *thread->top;
        bool must_yield = thread->sim->doomed.count && !thread->hurries && frame->state == BK_FRAME_ENTERING;
        if (must_yield || (thread->run && thread->run != thread->owner->agent->run))
            return BK_AGAIN;
        thread->view.locals = frame->locals;
        BkProgress progress = step(thread, frame);
        if (progress != BK_AGAIN)
            return progress;
    }
}

uint64_t bk_frames_wake(BkSim *sim, const BkObject *owner, const BkObject *object, BkObjectId target,
                        const BkFrame *top) {
    if (top->cut || top->state != BK_FRAME_WAITING)
        return 0;
    const BkOp *op = &top->graph->ops[top->node];
    bool is_over = top->wait.kind == BK_WAIT_JOB && !bk_job(sim, top->wait.token);
    uint64_t wake = is_over ? 0 : top->wait.kind >= BK_WAIT_JOB ? top->wait.deadline : bk_wait_wake(sim, &top->wait);
    wake = bk_sooner(wake, bk_cleanup_deadline(top));
    if (top->chase)
        wake = bk_sooner(wake, bk_next_beat(sim, owner, sim->rethink));
    if (!op->until || bk_ticks(sim, op->every) > 1)
        return op->until ? bk_sooner(wake, top->poll_at) : wake;
    BkView view = {
        .sim = sim, .me = owner->id ? owner : NULL, .object = object, .target = target, .locals = top->locals};
    return bk_sooner(wake, bk_vigil_wake(sim, view, op->until));
}
