/* The sections of the job board, and of who works at what. */
#include "sim/run/jobs.h"
#include "save/names.h"
#include "save/requests.h"
#include "save/sections.h"
#include "sim/world/errands.h"

static void put_job(BkWriter *w, const BkJob *job) {
    bk_put_token(w, job->id);
    bk_put(w, job->turn);
    bk_put_want(w, &job->want);
    bk_put_id(w, job->poster);
    bk_put_id(w, job->waiter);
    bk_put(w, job->is_awaited);
    bk_put(w, job->is_awaited_in_run);
    bk_put(w, job->is_new);
    bk_put(w, job->posted);
    bk_put(w, job->expires);
    bk_put(w, job->rests_until);
}

static void get_job(BkReader *r, BkJobId id) {
    BkSim *sim = r->sim;
    BkJob job = {.id = id, .turn = bk_get_up_to(r, sim->claims_made)};
    bool stands = bk_get_want(r, &job.want);
    bk_require(r, !job.want.errand && job.want.from == BK_FROM_JOB && !job.want.resume && (job.want.reason || !stands));
    job.poster = bk_get_any(r);
    job.waiter = bk_get_any(r);
    job.is_awaited = bk_get_flag(r);
    job.is_awaited_in_run = bk_get_flag(r);
    bool is_new = bk_get_flag(r);
    job.posted = bk_get_any(r);
    job.expires = bk_get_any(r);
    job.rests_until = bk_get_any(r);
    job.parties[BK_AS_POSTER] = job.poster ? bk_object(sim, job.poster) : &sim->script;
    job.parties[BK_AS_WHAT] = bk_object(sim, job.want.object);
    job.parties[BK_AS_TARGET] = bk_object(sim, job.want.target);
    if (!stands)
        return;
    BkJob *added = bk_job_add(sim, &job);
    bk_job_open(sim, added);
    if (is_new)
        bk_job_announce(sim, added);
}

static void put_jobs(BkWriter *w) {
    const BkBoard *board = w->sim->board;
    for (uint32_t i = 0; board && i < board->all.count; i++)
        if (board->all.items[i].job)
            put_job(w, board->all.items[i].job);
    bk_put_end(w);
}

static void get_jobs(BkReader *r) {
    for (BkJobId last = 0, id; (id = bk_get_up_to(r, r->sim->tokens)); last = id) {
        bk_require(r, id > last && bk_board(r->sim)->count < BK_MAX_JOBS);
        get_job(r, id);
    }
}

static void take_again(BkReader *r, const BkRun *root) {
    BkJob *job = bk_job_of(r->sim, root);
    bk_require(r, !job || (!job->worker && !root->want->resume));
    if (job)
        bk_job_take(r->sim, job, root->agent->id);
}

/* A job is under way if a run says so. One that has lost a party is withdrawn. */
static void finish_jobs(BkReader *r) {
    BkSim *sim = r->sim;
    for (uint32_t i = 0; sim->board && i < sim->by_age.count; i++) {
        const BkAgent *agent = sim->by_age.items[i]->agent;
        take_again(r, agent ? bk_outermost(agent->run) : NULL);
        take_again(r, agent ? agent->pending : NULL);
    }
    for (uint32_t i = 0; sim->board && i < sim->board->all.count; i++) {
        BkJob *job = sim->board->all.items[i].job;
        if (job && !job->worker && bk_job_has_lost_party(job))
            bk_job_end(sim, job, BK_EVENT_WITHDRAWN);
    }
}

const BkSection bk_jobs_section = {put_jobs, get_jobs, finish_jobs};

static void put_duties(BkWriter *w) {
    for (uint32_t i = 0; w->sim->board && i < w->sim->by_age.count; i++) {
        const BkObject *agent = w->sim->by_age.items[i];
        const BkStatus *status = agent ? bk_status_of(agent) : NULL;
        if (!status || !status->duties.count)
            continue;
        bk_put_id(w, agent->id);
        bk_put(w, status->jobs_look_at);
        bk_put(w, status->duties.count);
        for (uint32_t k = 0; k < status->duties.count; k++) {
            const BkDuty *duty = &status->duties.items[k];
            bk_put_name(w, duty->reason);
            bk_put(w, (uint64_t)((int64_t)duty->games_priority + 1));
            bk_put(w, (uint64_t)((int64_t)duty->games_urgency + 1));
            bk_put_token(w, duty->tried);
        }
    }
    bk_put_end(w);
}

static void get_duties(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        BkObject *agent = bk_object(r->sim, id);
        uint64_t look_at = bk_get_any(r);
        for (uint32_t count = bk_get_count(r); count; count--) {
            const BkReason *reason = bk_get_definition(r, BK_KIND_REASON, NULL);
            BkDuty nothing,
                *duty = agent && agent->agent && reason ? bk_duty_for_writing(r->sim, agent, reason) : &nothing;
            duty->games_priority = (int32_t)bk_get_up_to(r, BK_MAX_RANK + 1) - 1;
            duty->games_urgency = (int32_t)bk_get_up_to(r, BK_MAX_RANK + 1) - 1;
            duty->tried = bk_get_any(r);
            if (duty != &nothing)
                bk_note_duty(r->sim, agent, duty);
        }
        if (agent && bk_status_of(agent))
            agent->extra->status->jobs_look_at = look_at;
    }
}

/* A placement without an id is known only once its agent has been read. */
static void finish_duties(BkReader *r) {
    for (uint32_t i = 0; r->sim->program->uses.jobs && i < r->sim->by_age.count; i++)
        if (r->sim->by_age.items[i]->agent)
            bk_take_up_duties(r->sim, r->sim->by_age.items[i]);
}

const BkSection bk_duties_section = {put_duties, get_duties, finish_duties};
