/* The job board. */
#include "sim/world/board.h"

#include "base/heap.h"
#include "sim/world/awaiting.h"

BkBoard *bk_board(BkSim *sim) {
    if (sim->board)
        return sim->board;
    BkBoard *board = BK_TAKE(&sim->pool, BkBoard);
    board->racks = bk_pool_take(&sim->pool, bk_program_count(sim->program, BK_KIND_REASON), sizeof *board->racks);
    return sim->board = board;
}

/* Ids rise by at least 1 from entry to entry, and by just that since the gaps were last closed. */
static BkJobEntry *entry_of(const BkBoard *board, BkJobId id) {
    uint32_t count = board && id ? board->all.count : 0;
    BkJobEntry *entry = count ? board->all.items : NULL;
    if (!count || id > entry[count - 1].id)
        return NULL;
    uint64_t newer = entry[count - 1].id - id;
    if (newer < count) {
        entry += count - 1 - newer;
        count = entry->id == id ? 1 : (uint32_t)newer + 1;
    }
    for (; count > 1; count -= count / 2)
        entry += entry[count / 2].id <= id ? count / 2 : 0;
    return entry->id == id ? entry : NULL;
}

BkJob *bk_job(const BkSim *sim, BkJobId id) {
    const BkJobEntry *entry = entry_of(sim->board, id);
    return entry ? entry->job : NULL;
}

static BkRack *rack_of(const BkSim *sim, const BkJob *job) {
    return &sim->board->racks[job->want.reason->named.index];
}

static void count_undone(BkSim *sim, const BkJob *job, int by) {
    rack_of(sim, job)->undone += (uint32_t)by;
    bk_wake_world_awaiters(sim, BK_TOPIC_JOBS, job->want.reason->named.index);
}

static void close_gaps(BkBoard *board) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < board->all.count; i++)
        if (board->all.items[i].job)
            board->all.items[kept++] = board->all.items[i];
    board->all.count = kept;
}

BkJob *bk_job_add(BkSim *sim, const BkJob *given) {
    BkBoard *board = bk_board(sim);
    if (board->all.count > 2 * board->count + 16)
        close_gaps(board);
    BK_ASSERT(!board->all.count || board->all.items[board->all.count - 1].id < given->id);
    BkJob *job = BK_TAKE(&sim->pool, BkJob);
    *job = *given;
    BK_PUSH(&sim->pool, board->all, (BkJobEntry){job->id, job});
    board->count++;
    count_undone(sim, job, 1);
    if (job->parties[BK_AS_POSTER])
        bk_wake_awaiters(sim, job->parties[BK_AS_POSTER]);
    for (BkParty party = BK_AS_POSTER; party < BK_PARTIES; party++) {
        BkJob **newest = job->parties[party] ? &bk_status(sim, job->parties[party])->jobs[party] : NULL;
        if (!newest)
            continue;
        job->next[party] = *newest;
        if (*newest)
            (*newest)->previous[party] = job;
        *newest = job;
    }
    return job;
}

static bool rings_before(const void *first, const void *second) {
    const BkJobAlarm *a = first, *b = second;
    return a->tick != b->tick ? a->tick < b->tick : a->job < b->job;
}

/* Its place is near one end or the other. */
static BkJob *last_before(const BkRack *rack, uint64_t turn) {
    BkJob *back = rack->last;
    for (BkJob *front = rack->first; back && back->turn > turn;
         back = back->previous[BK_ON_RACK], front = front->next[BK_ON_RACK])
        if (front->turn > turn)
            return front->previous[BK_ON_RACK];
    return back;
}

void bk_job_open(BkSim *sim, BkJob *job) {
    BkRack *rack = rack_of(sim, job);
    BkJob *before = last_before(rack, job->turn), **link = before ? &before->next[BK_ON_RACK] : &rack->first;
    job->previous[BK_ON_RACK] = before;
    job->next[BK_ON_RACK] = *link;
    *(*link ? &(*link)->previous[BK_ON_RACK] : &rack->last) = job;
    *link = job;
    job->worker = 0;
    rack->open++;
    sim->board->takeable += !job->is_new;
    if (job->expires != BK_NEVER)
        BK_HEAP_PUSH(&sim->pool, sim->board->alarms, rings_before,
                     (BkJobAlarm){job->expires > sim->tick ? job->expires : sim->tick + 1, job->id});
    if (job->rests_until > sim->tick)
        BK_HEAP_PUSH(&sim->pool, sim->board->alarms, rings_before, (BkJobAlarm){job->rests_until, job->id});
}

static void take_off_rack(BkSim *sim, BkJob *job) {
    BkRack *rack = rack_of(sim, job);
    sim->board->takeable -= !job->is_new;
    BkJob *before = job->previous[BK_ON_RACK], *after = job->next[BK_ON_RACK];
    *(before ? &before->next[BK_ON_RACK] : &rack->first) = after;
    *(after ? &after->previous[BK_ON_RACK] : &rack->last) = before;
    rack->open--;
}

void bk_job_take(BkSim *sim, BkJob *job, BkObjectId worker) {
    BK_ASSERT(worker && !job->worker);
    take_off_rack(sim, job);
    job->worker = worker;
}

void bk_job_leave_party(BkSim *sim, BkJob *job, BkParty party) {
    BkJob *before = job->previous[party], *after = job->next[party];
    if (!job->parties[party])
        return;
    if (party == BK_AS_POSTER)
        bk_wake_awaiters(sim, job->parties[party]);
    *(before ? &before->next[party] : &job->parties[party]->extra->status->jobs[party]) = after;
    if (after)
        after->previous[party] = before;
    job->parties[party] = NULL;
}

void bk_job_remove(BkSim *sim, BkJob *job) {
    if (!job->worker)
        take_off_rack(sim, job);
    for (BkParty party = BK_AS_POSTER; party < BK_PARTIES; party++)
        bk_job_leave_party(sim, job, party);
    count_undone(sim, job, -1);
    entry_of(sim->board, job->id)->job = NULL;
    sim->board->count--;
    BK_GIVE(&sim->pool, job);
}

void bk_job_set_new(BkSim *sim, BkJob *job, bool is_new) {
    if (!job->worker)
        sim->board->takeable += (uint32_t)(job->is_new - is_new);
    job->is_new = is_new;
}

void bk_job_announce(BkSim *sim, BkJob *job) {
    if (!job->is_new)
        BK_PUSH(&sim->pool, sim->board->news, job->id);
    bk_job_set_new(sim, job, true);
}

BkJob *bk_job_next_alarm(BkSim *sim) {
    BkBoard *board = sim->board;
    while (board->alarms.count && board->alarms.items[0].tick <= sim->tick) {
        BkJob *job = bk_job(sim, BK_HEAP_POP(board->alarms, rings_before).job);
        if (job && !job->worker)
            return job;
    }
    return NULL;
}

double bk_count_jobs(const BkSim *sim, const BkReason *reason, const BkObject *poster) {
    if (!sim->board || !reason)
        return 0;
    if (!poster)
        return sim->board->racks[reason->named.index].undone;
    double count = 0;
    for (const BkJob *job = bk_status_of(poster) ? poster->extra->status->jobs[BK_AS_POSTER] : NULL; job;
         job = job->next[BK_AS_POSTER])
        count += job->want.reason == reason;
    return count;
}

BkDuty *bk_duty(const BkObject *agent, const BkReason *reason) {
    const BkStatus *status = bk_status_of(agent);
    for (uint32_t i = 0; status && i < status->duties.count; i++)
        if (status->duties.items[i].reason == reason)
            return &status->duties.items[i];
    return NULL;
}

BkDuty *bk_duty_for_writing(BkSim *sim, BkObject *agent, const BkReason *reason) {
    BkStatus *status = bk_status(sim, agent);
    uint32_t index = 0;
    bk_board(sim);
    while (index < status->duties.count && status->duties.items[index].reason->named.index < reason->named.index)
        index++;
    if (index == status->duties.count || status->duties.items[index].reason != reason)
        BK_INSERT(&sim->pool, status->duties, index,
                  (BkDuty){.reason = reason, .games_priority = -1, .games_urgency = -1});
    return &status->duties.items[index];
}

void bk_note_duty(BkSim *sim, const BkObject *agent, const BkDuty *duty) {
    BkRack *rack = &sim->board->racks[duty->reason->named.index];
    rack->top_priority = bk_duty_priority(duty) > rack->top_priority ? bk_duty_priority(duty) : rack->top_priority;
    rack->top_urgency = bk_duty_urgency(duty) > rack->top_urgency ? bk_duty_urgency(duty) : rack->top_urgency;
    bk_herd(sim, agent->type)->has_workers = true;
}

static void take_up(BkSim *sim, BkObject *agent, const BkWorksList *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        BkDuty *duty = bk_duty_for_writing(sim, agent, list->items[i].reason);
        duty->works = &list->items[i];
        bk_note_duty(sim, agent, duty);
    }
}

void bk_take_up_duties(BkSim *sim, BkObject *agent) {
    take_up(sim, agent, &agent->type->works);
    if (agent->agent->mind && agent->agent->mind->place)
        take_up(sim, agent, &agent->agent->mind->place->works);
}
