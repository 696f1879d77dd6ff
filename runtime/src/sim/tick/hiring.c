/* Who gets which job. */
#include "sim/tick/hiring.h"

#include "base/heap.h"
#include "sim/run/jobs.h"
#include "sim/run/runs.h"
#include "sim/search/culls.h"
#include "sim/search/engagement.h"
#include "sim/search/search.h"
#include "sim/world/errands.h"
#include "sim/world/pose.h"

enum {
    TRIES = 32,    /* jobs of one reason that a decision searches for */
    GLANCES = 4,   /* jobs that can be passed over without a search for the price of one */
    SHORTLIST = 8, /* workers that a new job wakes */
    REBIDS = 8     /* after losing so many, an agent takes its next choice without bidding */
};

typedef struct BkBid {
    BkObjectId agent;
    BkJobId job;
    int32_t priority, floor;
    double walk;
    uint32_t losses;
} BkBid;

int32_t bk_work_urgency(const BkStatus *status) {
    int32_t highest = INT32_MIN;
    for (uint32_t i = 0; i < status->duties.count; i++)
        if (bk_duty_priority(&status->duties.items[i]) > 0 && bk_duty_urgency(&status->duties.items[i]) > highest)
            highest = bk_duty_urgency(&status->duties.items[i]);
    return highest;
}

bool bk_is_on_shift(const BkSim *sim, const BkObject *agent, const BkDuty *duty) {
    return !duty->works || bk_holds(&(BkView){.sim = sim, .me = agent, .object = agent}, duty->works->when);
}

/* ---- An agent looks for a job ---- */

typedef struct Find {
    BkJob *job;
    const BkDuty *duty;
    BkChoice choice;
} Find;

static BkWant want_for(const BkJob *job, const BkDuty *duty) {
    BkWant want = job->want;
    want.urgency = bk_duty_urgency(duty);
    want.category = 0; /* the poster's, and no request's */
    return want;
}

/* `here`: where the agent is. */
static BK_ALWAYS_INLINE bool is_out_of_the_question(const BkSim *sim, const BkObject *agent, BkVector here,
                                                    const BkJob *job) {
    const BkObject *what = job->parties[BK_AS_WHAT];
    if (job->is_new || job->rests_until > sim->tick || (job->is_awaited_in_run && job->waiter == agent->id))
        return true;
    return what && what->type->is_physical && bk_beeline(sim, here, bk_position(sim, what)) > job->want.reason->within;
}

static bool can_serve(BkSim *sim, const BkObject *agent, BkJob *job, const BkDuty *duty, Find *find) {
    BkWant want = want_for(job, duty);
    if (sim->settings.hooks.before_search)
        sim->settings.hooks.before_search(sim->handle, agent, &want, NULL);
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, agent, &want);
    bk_search(&search);
    if (sim->scratch.best.count)
        *find = (Find){job, duty, sim->scratch.best.items[0]};
    return sim->scratch.best.count;
}

static bool asks_the_same(const BkJob *a, const BkJob *b) {
    return a->want.object == b->want.object && a->want.target == b->want.target && a->want.count == b->want.count &&
           (a->want.items ? a->want.items->text : 0) == (b->want.items ? b->want.items->text : 0);
}

static bool would_beat(const BkJob *job, const BkDuty *duty, const Find *find) {
    if (!find->job || bk_duty_priority(duty) != bk_duty_priority(find->duty))
        return !find->job || bk_duty_priority(duty) > bk_duty_priority(find->duty);
    return job->turn < find->job->turn;
}

static void look_at_rack(BkSim *sim, const BkObject *agent, BkDuty *duty, Find *find) {
    const BkRack *rack = &sim->board->racks[duty->reason->named.index];
    const BkJob *tried = rack->open > TRIES ? bk_job(sim, duty->tried) : NULL, *failed = NULL;
    BkJob *job = tried && !tried->worker && tried->want.reason == duty->reason ? tried->next[BK_ON_RACK] : rack->first;
    BkVector here = bk_position(sim, agent);
    for (int budget = TRIES * GLANCES; job && would_beat(job, duty, find); job = job->next[BK_ON_RACK]) {
        if (budget <= 0) {
            duty->tried = job->previous[BK_ON_RACK]->id;
            return;
        }
        bool is_hopeless = (failed && asks_the_same(failed, job)) || is_out_of_the_question(sim, agent, here, job);
        if (!is_hopeless && can_serve(sim, agent, job, duty, find))
            return;
        budget -= is_hopeless ? 1 : GLANCES;
        failed = is_hopeless ? failed : job;
    }
    duty->tried = job ? duty->tried : 0;
}

static bool works_now(const BkSim *sim, const BkObject *agent, const BkDuty *duty, int32_t floor) {
    return duty && bk_duty_priority(duty) > 0 && bk_duty_urgency(duty) > floor && bk_is_on_shift(sim, agent, duty);
}

static bool find_job(BkSim *sim, const BkObject *agent, int32_t floor, Find *find) {
    const BkStatus *status = agent->extra->status;
    *find = (Find){0};
    for (uint32_t i = 0; i < status->duties.count; i++) {
        BkDuty *duty = &status->duties.items[i];
        const BkJob *oldest = sim->board->racks[duty->reason->named.index].first;
        if (oldest && would_beat(oldest, duty, find) && works_now(sim, agent, duty, floor))
            look_at_rack(sim, agent, duty, find);
    }
    BkJob *offered = status->offered_at == sim->tick ? bk_job(sim, status->offered) : NULL;
    const BkDuty *duty = offered && !offered->worker ? bk_duty(agent, offered->want.reason) : NULL;
    if (duty && duty->tried && would_beat(offered, duty, find) && works_now(sim, agent, duty, floor) &&
        !is_out_of_the_question(sim, agent, bk_position(sim, agent), offered))
        can_serve(sim, agent, offered, duty, find);
    return find->job;
}

/* ---- Bids ---- */

static bool outbids(const void *first, const void *second) {
    const BkBid *a = first, *b = second;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    return a->walk != b->walk ? a->walk < b->walk : a->agent < b->agent;
}

static BkBid bid_for(const BkObject *agent, const Find *find, int32_t floor, uint32_t losses) {
    return (BkBid){agent->id, find->job->id, bk_duty_priority(find->duty), floor, find->choice.distance, losses};
}

bool bk_bid(BkSim *sim, BkObject *agent, int32_t floor) {
    BkStatus *status = agent->extra->status;
    Find find;
    bool has_found = find_job(sim, agent, floor, &find);
    status->jobs_look_at = bk_next_beat(sim, agent, sim->rethink);
    status->has_looked_at = sim->tick;
    if (has_found)
        BK_HEAP_PUSH(&sim->pool, sim->board->bids, outbids, bid_for(agent, &find, floor, 0));
    return has_found;
}

static void hire(BkSim *sim, BkObject *agent, const Find *find) {
    BkWant want = want_for(find->job, find->duty);
    bk_errand(sim, &want)->job = find->job->id;
    bk_job_take(sim, find->job, agent->id);
    BkRun *run = bk_run_new(sim, agent, NULL, &want);
    bk_run_claim(sim, run, &find->choice);
    bk_run_begin(sim, run);
}

/* The world has gone on since the bid, so it is looked at again. */
static void settle(BkSim *sim, BkObject *agent, BkBid bid) {
    BkEngagement engagement = bk_engagement(agent);
    int32_t floor = engagement.urgency > bid.floor ? engagement.urgency : bid.floor;
    BkJob *job = bk_job(sim, bid.job);
    const BkDuty *duty = job && !job->worker ? bk_duty(agent, job->want.reason) : NULL;
    Find find;
    if (!engagement.is_interruptible)
        return;
    if (!(works_now(sim, agent, duty, floor) && can_serve(sim, agent, job, duty, &find))) {
        if (!find_job(sim, agent, floor, &find))
            return;
        BkBid next = bid_for(agent, &find, bid.floor, bid.losses + 1);
        if (next.losses < REBIDS && sim->board->bids.count && outbids(sim->board->bids.items, &next)) {
            BK_HEAP_PUSH(&sim->pool, sim->board->bids, outbids, next);
            return;
        }
    }
    hire(sim, agent, &find);
}

bool bk_award_jobs(BkSim *sim) {
    BkBoard *board = sim->board;
    while (board->bids.count && !bk_must_pause(sim)) {
        bk_spend(sim, 300);
        BkBid bid = board->takeable ? BK_HEAP_POP(board->bids, outbids) : board->bids.items[--board->bids.count];
        BkObject *agent = bk_object(sim, bid.agent);
        if (!agent)
            continue;
        if (board->takeable)
            settle(sim, agent, bid);
        bk_poke(sim, agent);
    }
    return !board->bids.count;
}

/* ---- A new job looks for workers ---- */

typedef struct Shortlist {
    BkSweep sweep;
    BkSim *sim;
    const BkJob *job;
    BkVector anchor;
    bool is_for_all; /* everyone who is free is woken */
    uint32_t count;
    BkBid best[SHORTLIST]; /* by the straight line */
} Shortlist;

static void wake(BkSim *sim, BkObject *agent, const BkJob *job) {
    agent->extra->status->offered = job->id;
    agent->extra->status->offered_at = sim->tick;
    bk_poke(sim, agent);
}

static void consider(BkSweep *sweep, const BkObject *agent) {
    Shortlist *list = (Shortlist *)sweep;
    const BkSim *sim = list->sim;
    const BkRack *rack = &sim->board->racks[list->job->want.reason->named.index];
    bk_spend(sim, 40);
    if (agent->agent->is_manual)
        return;
    BkEngagement engagement = bk_engagement(agent);
    if (!engagement.is_interruptible || engagement.urgency >= rack->top_urgency)
        return;
    const BkDuty *duty = bk_duty(agent, list->job->want.reason);
    if (!duty || agent->extra->status->offered_at == sim->tick || !works_now(sim, agent, duty, engagement.urgency))
        return;
    if (list->is_for_all)
        wake(list->sim, (BkObject *)agent, list->job);
    BkVector here = bk_position(sim, agent);
    if (list->is_for_all || is_out_of_the_question(sim, agent, here, list->job))
        return;
    BkBid bid = {.agent = agent->id, .priority = bk_duty_priority(duty), .walk = bk_level_distance(list->anchor, here)};
    uint32_t index = list->count < SHORTLIST ? list->count++ : SHORTLIST;
    for (; index && outbids(&bid, &list->best[index - 1]); index--)
        if (index < SHORTLIST)
            list->best[index] = list->best[index - 1];
    if (index < SHORTLIST)
        list->best[index] = bid;
    const BkBid *last = &list->best[list->count - 1];
    if (list->count == SHORTLIST && last->priority >= rack->top_priority)
        sweep->radius = bk_min(sweep->radius, last->walk);
}

static void offer(BkSim *sim, const BkJob *job, bool is_for_all) {
    BkRack *rack = &sim->board->racks[job->want.reason->named.index];
    Shortlist list = {
        .sweep = {.radius = INFINITY, .visit = consider}, .sim = sim, .job = job, .is_for_all = is_for_all};
    static const BkParty NEAREST[] = {BK_AS_POSTER, BK_AS_TARGET, BK_AS_WHAT};
    for (size_t i = 0; i < BK_COUNT(NEAREST) && !is_for_all; i++) {
        const BkObject *party = job->parties[NEAREST[i]];
        if (party && party->type && party->type->is_physical) {
            list.anchor = bk_position(sim, party);
            list.sweep.radius = NEAREST[i] == BK_AS_WHAT ? job->want.reason->within : INFINITY;
        }
    }
    bool is_for_anyone = is_for_all || (list.sweep.radius == INFINITY && !job->is_awaited_in_run);
    list.sweep.x = list.anchor.x, list.sweep.y = list.anchor.y;
    for (uint32_t i = 0; rack->top_priority > 0 && rack->deserted_at != sim->tick && i < sim->live_types.count; i++)
        if (bk_herd(sim, sim->live_types.items[i])->has_workers)
            bk_grid_sweep(&bk_herd(sim, sim->live_types.items[i])->grid, &list.sweep);
    if (is_for_anyone && list.count < SHORTLIST)
        rack->deserted_at = sim->tick;
    for (uint32_t i = 0; i < list.count; i++)
        wake(sim, bk_object(sim, list.best[i].agent), job);
}

static uint32_t count_agents(const BkSim *sim) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        count += sim->live_types.items[i]->is_agent ? bk_herd(sim, sim->live_types.items[i])->grid.count : 0;
    return count;
}

bool bk_ring_job_alarms(BkSim *sim) {
    while (!bk_must_pause(sim)) {
        BkJob *job = bk_job_next_alarm(sim);
        if (!job)
            return true;
        bk_spend(sim, 300);
        if (job->expires <= sim->tick)
            bk_job_end(sim, job, BK_EVENT_EXPIRED);
        else if (job->rests_until == sim->tick)
            bk_job_announce(sim, job);
    }
    return false;
}

static bool is_older(const void *first, const void *second) {
    return *(const BkJobId *)first < *(const BkJobId *)second;
}

/* They become a heap where they lie: unlike a sort, that can pause. */
bool bk_order_news(BkSim *sim) {
    BkBoard *board = sim->board;
    uint32_t count = board->news.count;
    for (board->news.count = sim->pace.cursor; board->news.count < count && !bk_must_pause(sim); sim->pace.cursor++) {
        BkJobId job = board->news.items[board->news.count];
        bk_spend(sim, 20);
        BK_HEAP_PUSH(&sim->pool, board->news, is_older, job);
    }
    board->news.count = count;
    sim->pace.offers_left =
        count > TRIES ? TRIES + count_agents(sim) / 4 : TRIES; /* more would reach everyone anyway */
    return sim->pace.cursor == count;
}

bool bk_offer_jobs(BkSim *sim) {
    BkBoard *board = sim->board;
    while (board->news.count && !bk_must_pause(sim)) {
        BkJob *job = bk_job(sim, BK_HEAP_POP(board->news, is_older));
        bk_spend(sim, 300);
        if (job)
            bk_job_set_new(sim, job, false);
        if (job && !job->worker && job->rests_until <= sim->tick) {
            offer(sim, job, !sim->pace.offers_left);
            sim->pace.offers_left -= sim->pace.offers_left > 0;
        }
    }
    return !board->news.count;
}
