/* Jobs, and who works at them. */
#include "sim/run/jobs.h"
#include "api/handles.h"
#include "sim/world/effects.h"
#include "sim/world/texts.h"

#include <inttypes.h>

void bk_posting_init(BkPosting *posting, size_t size) {
    if (posting)
        bk_copy_out(posting, size, &(BkPosting){.size = (uint32_t)size}, sizeof *posting);
}

static BkResult find_reason(BkWorld *world, const char *id, const BkReason **reason) {
    *reason = bk_program_find(world->sim->program, BK_KIND_REASON, id);
    if (*reason)
        return BK_OK;
    bk_fail(world, BK_ERROR_NAME, "No package defines a reason '%s'", id ? id : "");
    return id ? BK_ERROR_NAME : BK_ERROR_ARGUMENT;
}

static BkResult post(BkWorld *world, const BkPosting *given, BkJobId *id) {
    BkSim *sim = world->sim;
    BkPosting posting = {0};
    if (!given || !bk_copy_in(&posting, sizeof posting, given))
        return bk_fail(world, BK_ERROR_ARGUMENT, "The posting was not filled by bk_posting_init()");
    if (!(posting.expires >= 0) || posting.count > BK_MAX_STOCK)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The posting's count or expiry is out of range");
    BkJob job = {
        .want = {.object = posting.what, .target = posting.target, .count = posting.count, .from = BK_FROM_JOB},
        .poster = posting.poster,
        .expires = bk_effect_end(sim, posting.expires > 0 ? posting.expires : BK_FOR_EVER)};
    BkResult result = find_reason(world, posting.reason, &job.want.reason);
    result = result ? result : bk_check_ids(world, (BkObjectId[]){posting.what, posting.target, posting.poster}, 3);
    if (result)
        return result;
    if (!bk_are_items(sim->program, posting.items))
        return bk_fail(world, BK_ERROR_NAME, "No item has one of these labels as its id or tag: %s", posting.items);
    job.want.items = bk_intern_labels(sim, posting.items);
    job.want.category = bk_intern(sim, posting.category);
    bk_begin_running(world, true);
    const BkJob *posted = bk_post(sim, job);
    bk_end_running(world);
    if (posted && id)
        *id = posted->id;
    return posted ? BK_OK : bk_fail(world, BK_ERROR_LIMIT, "The job board is full, at 100,000 jobs");
}

BkResult bk_job_post(BkWorld *world, const BkPosting *posting, BkJobId *job) {
    if (job)
        *job = 0;
    BK_CHANGE(world);
    BK_RECORD(world, POST, posting);
    return post(world, posting, job);
}

BkResult bk_job_withdraw(BkWorld *world, BkJobId job) {
    BK_CHANGE(world);
    BK_RECORD(world, WITHDRAW, job);
    if (!bk_job(world->sim, job))
        return bk_fail(world, BK_ERROR_STALE, "Job %" PRIu64 " is done or gone, or was never posted", job);
    bk_begin_running(world, true);
    bk_job_end(world->sim, bk_job(world->sim, job), BK_EVENT_WITHDRAWN);
    return bk_end_running(world);
}

BkResult bk_job_info(const BkWorld *world, BkJobId job, BkJobInfo *info, size_t size) {
    BkResult result = info ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    const BkJob *found = result ? NULL : bk_job(world->sim, job);
    if (!found)
        return result ? result : BK_ERROR_STALE;
    const BkSim *sim = world->sim;
    BkJobInfo own = {.reason = found->want.reason->named.id,
                     .items = found->want.items ? bk_lend(sim, found->want.items->text) : NULL,
                     .category = bk_lend(sim, found->want.category),
                     .what = found->want.object,
                     .target = found->want.target,
                     .poster = found->poster,
                     .worker = found->worker,
                     .age = (double)(sim->tick - found->posted) / sim->ticks_per_minute,
                     .expires = bk_minutes_until(sim, found->expires),
                     .rests = bk_minutes_until(sim, found->rests_until),
                     .count = found->want.count,
                     .is_awaited = found->is_awaited};
    bk_copy_out(info, size, &own, sizeof own);
    return BK_OK;
}

BkResult bk_world_jobs(const BkWorld *world, BkJobId *jobs, uint32_t capacity, uint32_t *count) {
    BkResult result = count && (jobs || !capacity) ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    const BkBoard *board = world->sim->board;
    *count = board ? board->count : 0;
    for (uint32_t i = 0, listed = 0; board && i < board->all.count && listed < capacity; i++)
        if (board->all.items[i].job)
            jobs[listed++] = board->all.items[i].id;
    return BK_OK;
}

static BkResult set_works(BkWorld *world, BkObjectId id, const char *name, int32_t priority, int32_t urgency) {
    BkObject *agent;
    const BkReason *reason = NULL;
    BkResult result = bk_find_agent(world, id, &agent);
    result = result ? result : find_reason(world, name, &reason);
    if (result)
        return result;
    if (priority > BK_MAX_RANK || urgency > BK_MAX_RANK)
        return bk_fail(world, BK_ERROR_ARGUMENT, "A priority or an urgency goes up to %d", BK_MAX_RANK);
    bk_begin_running(world, true);
    BkDuty *duty = bk_duty_for_writing(world->sim, agent, reason);
    duty->games_priority = priority < 0 ? -1 : priority;
    duty->games_urgency = urgency < 0 ? -1 : urgency;
    bk_note_duty(world->sim, agent, duty);
    agent->extra->status->jobs_look_at = 0;
    bk_poke(world->sim, agent);
    return bk_end_running(world);
}

BkResult bk_agent_set_works(BkWorld *world, BkObjectId agent, const char *reason, int32_t priority, int32_t urgency) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_WORKS, agent, reason, priority, urgency);
    return set_works(world, agent, reason, priority, urgency);
}
