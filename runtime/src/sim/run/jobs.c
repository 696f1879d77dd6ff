/* Posting jobs, and how they end. */
#include "sim/run/jobs.h"

#include "sim/run/endings.h"
#include "sim/run/nodes.h"
#include "sim/run/runs.h"
#include "sim/world/effects.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"

static void tell(BkSim *sim, int32_t kind, const BkJob *job) {
    BkEvent *event = bk_emit(sim, kind, bk_object(sim, job->poster), bk_object(sim, job->want.object));
    if (event) {
        event->reason = job->want.reason->named.id;
        event->job = job->id;
    }
}

static void wake_waiter(BkSim *sim, const BkJob *job, BkObjectId worker) {
    BkObject *waiter = !job->is_awaited ? NULL : job->waiter ? bk_object(sim, job->waiter) : &sim->script;
    if (!waiter)
        return;
    BkFrame *frame = !job->is_awaited_in_run               ? (waiter->extra ? waiter->extra->top : NULL)
                     : waiter->agent && waiter->agent->run ? waiter->agent->run->top
                                                           : NULL;
    if (frame && frame->wait.kind == BK_WAIT_JOB && frame->wait.token == job->id)
        frame->used = worker;
    bk_poke(sim, waiter);
}

void bk_job_end(BkSim *sim, BkJob *job, int32_t event) {
    BkObject *worker = bk_object(sim, job->worker);
    bool is_pending = worker && bk_job_of(sim, worker->agent->pending) == job;
    BkRun *root = worker && !is_pending ? bk_root(worker) : NULL;
    BkCause cause = {.why = BK_WHY_CANCELLED, .text = worker ? bk_intern(sim, "its job was withdrawn") : 0};
    tell(sim, event, job);
    wake_waiter(sim, job, 0);
    bk_job_remove(sim, job);
    if (is_pending)
        bk_drop_pending(sim, worker, BK_ENDS_INTERRUPTED, cause);
    else if (root && root->ending == BK_ENDS_FINISHED) /* it is getting up, and must not then report the job as done */
        root->want->errand->job = 0;
    else if (root)
        bk_cut_run(sim, root, BK_ENDS_INTERRUPTED, cause, BK_CUT_CLEAN);
}

static BkObject *poster_of(BkSim *sim, BkObjectId id) {
    return id ? bk_object(sim, id) : &sim->script;
}

/* Ending one job may end no other, so the next stays valid. */
static void withdraw(BkSim *sim, const BkObject *poster, BkSymbol category, bool spares_taken) {
    for (BkJob *job = bk_status_of(poster) ? poster->extra->status->jobs[BK_AS_POSTER] : NULL, *next; job; job = next) {
        next = job->next[BK_AS_POSTER];
        if ((!category || job->want.category == category) && !(spares_taken && job->worker))
            bk_job_end(sim, job, BK_EVENT_WITHDRAWN);
    }
}

BkJob *bk_post(BkSim *sim, BkJob posting) {
    posting.parties[BK_AS_POSTER] = poster_of(sim, posting.poster);
    posting.parties[BK_AS_WHAT] = bk_object(sim, posting.want.object);
    posting.parties[BK_AS_TARGET] = bk_object(sim, posting.want.target);
    posting.want.target = bk_id_if_alive(sim, posting.want.target);
    if (posting.want.category)
        withdraw(sim, posting.parties[BK_AS_POSTER], posting.want.category, true);
    if (bk_board(sim)->count >= BK_MAX_JOBS)
        return NULL;
    posting.id = ++sim->tokens;
    posting.turn = ++sim->claims_made;
    posting.posted = sim->tick;
    BkJob *job = bk_job_add(sim, &posting);
    bk_job_open(sim, job);
    bk_job_announce(sim, job);
    tell(sim, BK_EVENT_POSTED, job);
    return job;
}

void bk_withdraw_jobs_of(BkSim *sim, const BkObject *object) {
    for (BkParty party = BK_AS_POSTER; bk_status_of(object) && party < BK_PARTIES; party++)
        while (object->extra->status->jobs[party])
            bk_job_end(sim, object->extra->status->jobs[party], BK_EVENT_WITHDRAWN);
}

void bk_spare_job(BkSim *sim, const BkRun *run, const BkObject *object) {
    BkJob *job = bk_job_of(sim, bk_outermost(run));
    for (BkParty party = BK_AS_POSTER; job && party < BK_PARTIES; party++)
        if (job->parties[party] == object)
            bk_job_leave_party(sim, job, party);
}

bool bk_job_has_lost_party(const BkJob *job) {
    return !job->parties[BK_AS_POSTER] || (job->want.object && !job->parties[BK_AS_WHAT]) ||
           (job->want.target && !job->parties[BK_AS_TARGET]);
}

void bk_job_run_ended(BkSim *sim, const BkRun *root, BkEnding ending) {
    BkJob *job = bk_job_of(sim, root);
    if (!job)
        return;
    if (ending == BK_ENDS_FINISHED) {
        wake_waiter(sim, job, job->worker);
        bk_job_remove(sim, job);
        return;
    }
    if (ending == BK_ENDS_FAILED) {
        job->turn = ++sim->claims_made;
        job->rests_until = sim->tick + bk_ticks(sim, sim->program->backoff);
    }
    bk_job_open(sim, job);
    if (bk_job_has_lost_party(job) || job->expires <= sim->tick)
        bk_job_end(sim, job, bk_job_has_lost_party(job) ? BK_EVENT_WITHDRAWN : BK_EVENT_EXPIRED);
    else if (job->rests_until <= sim->tick)
        bk_job_announce(sim, job);
}

BkProgress bk_do_post(const BkAct *act) {
    const BkOp *op = act->op;
    BkSim *sim = act->sim;
    const BkObject *poster = bk_act_object(act, op->other, act->view->me);
    BkJob posting = {.want = bk_want_of(act->view, op->wish, BK_FROM_JOB, 0),
                     .poster = poster ? poster->id : 0,
                     .is_awaited = op->keeps,
                     .is_awaited_in_run = op->keeps && act->thread->run,
                     .waiter = op->keeps ? act->thread->owner->id : 0};
    posting.expires = bk_effect_end(sim, op->minutes ? bk_max(bk_number(act->view, op->minutes, 0), 0) : BK_FOR_EVER);
    posting.want.category = op->word;
    if (op->wish->what && !posting.want.object)
        return bk_act_lacks(act, op->wish->what, "what");
    if (op->keeps && !act->wait)
        return BK_ACT_FAILS(act, "it cannot wait for the job now");
    const BkJob *job = bk_post(sim, posting);
    if (!job)
        return bk_thread_error(act->thread, "finds the job board full, at 100,000 jobs");
    if (op->keeps)
        *act->wait = (BkWait){.kind = BK_WAIT_JOB, .deadline = BK_NEVER, .token = job->id};
    return op->keeps ? BK_WAITS : BK_DONE;
}

BkProgress bk_poll_post(BkThread *thread, BkFrame *frame, const BkOp *op) {
    BkObjectId worker = frame->used;
    if (bk_job(thread->sim, frame->wait.token))
        return BK_WAITS;
    bk_frame_stop_waiting(thread->sim, frame, false);
    if (worker && op->variable)
        bk_node_store(thread, frame, op->variable, (BkCell){.bits = worker});
    return worker ? BK_DONE : bk_node_fails(thread->sim, thread->run, BK_WHY_NODE, "its job expired or was withdrawn");
}

BkProgress bk_do_withdraw(const BkAct *act) {
    withdraw(act->sim, act->view->me ? act->view->me : &act->sim->script, act->op->word, false);
    return BK_DONE;
}
