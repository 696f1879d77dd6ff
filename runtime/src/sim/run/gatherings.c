/* Gatherings. */
#include "sim/run/gatherings.h"

#include "sim/run/endings.h"
#include "sim/run/nodes.h"
#include "sim/run/runs.h"
#include "sim/search/company.h"
#include "sim/search/waiters.h"
#include "sim/world/awaiting.h"
#include "sim/world/errands.h"

static uint32_t least_of(const BkGathering *gathering) {
    return gathering->offer->interaction->gather->min;
}

/* Of those whose runs are not ending. */
static uint32_t count_members(const BkGathering *gathering, bool only_arrived) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < gathering->members.count; i++)
        count +=
            !gathering->members.items[i]->ending && (!only_arrived || gathering->members.items[i]->aside->has_arrived);
    return count;
}

static void invite(BkSim *sim, BkGathering *gathering) {
    const BkRun *host = gathering->members.items[0];
    BkWant invitation = bk_invitation(host->want);
    bk_find_company(sim, &sim->scratch, host->agent, gathering->object, gathering->offer);
    for (uint32_t i = 0; i < sim->scratch.neighbours.count && bk_may_join(gathering->object, gathering->offer); i++) {
        BkObject *guest = (BkObject *)sim->scratch.neighbours.items[i].object;
        BkChoice choice = {.object = gathering->object, .offer = gathering->offer};
        if (!bk_would_come(sim, &sim->scratch, guest, &invitation, &choice))
            continue;
        BkRun *run = bk_run_new(sim, guest, NULL, &invitation);
        bk_run_claim(sim, run, &choice);
        bk_run_begin(sim, run);
        bk_poke(sim, guest);
    }
}

/* While the one who comes or goes is among them. */
static void wake_members(BkSim *sim, const BkGathering *gathering) {
    for (uint32_t i = 0; i < gathering->members.count; i++)
        bk_wake_awaiters(sim, gathering->members.items[i]->agent);
}

void bk_join_gathering(BkSim *sim, BkRun *run) {
    BkStatus *status = bk_status(sim, run->object);
    bool is_host = !status->gathering;
    if (is_host) {
        uint64_t wait = bk_ticks(sim, run->offer->interaction->gather->wait);
        status->gathering = BK_TAKE(&sim->pool, BkGathering);
        *status->gathering =
            (BkGathering){.object = run->object, .offer = run->offer, .deadline = sim->tick + wait + !wait};
        bk_poke(sim, run->object);
    }
    bk_aside(sim, run)->gathering = status->gathering;
    BK_PUSH(&sim->pool, status->gathering->members, run);
    wake_members(sim, status->gathering);
    if (is_host)
        invite(sim, status->gathering);
}

/* Ending a pending run takes it out of the list, and may take the gathering with it. So they leave first. */
static void desert(BkSim *sim, BkGathering *gathering, bool spares_arrived, const char *text) {
    BkCause cause = {.why = BK_WHY_DESERTED, .text = bk_intern(sim, text), .field = bk_intern(sim, "gather/0/min")};
    wake_members(sim, gathering);
    for (uint32_t i = 0; i < gathering->members.count;) {
        BkRun *member = gathering->members.items[i];
        if (member->ending || (spares_arrived && member->aside->has_arrived)) {
            i++;
            continue;
        }
        member->aside->gathering = NULL;
        BK_REMOVE(gathering->members, i, 1);
        bk_end_claim(sim, member, cause);
    }
}

static void start(BkSim *sim, BkGathering *gathering) {
    gathering->starts_at = sim->tick + 1;
    for (uint32_t i = 0; i < gathering->members.count; i++)
        bk_poke(sim, gathering->members.items[i]->agent);
}

bool bk_is_at_meet(const BkRun *member) {
    const BkFrame *top = member->agent->agent->run->top;
    return member->started && top && top->wait.kind == BK_WAIT_MEETING && top->wait.deadline == BK_NEVER &&
           bk_agents_gathering(member->agent) == bk_gathering_of(member);
}

/* They all go on in the next tick, whatever their ages. */
static void end_meet(BkSim *sim, const BkGathering *gathering) {
    for (uint32_t i = 0; i < gathering->members.count; i++)
        if (!gathering->members.items[i]->ending && !bk_is_at_meet(gathering->members.items[i]))
            return;
    for (uint32_t i = 0; i < gathering->members.count; i++) {
        const BkRun *member = gathering->members.items[i];
        if (member->ending)
            continue;
        member->agent->agent->run->top->wait.deadline = sim->tick + 1;
        bk_poke(sim, member->agent);
    }
}

static void free_if_empty(BkSim *sim, BkGathering *gathering) {
    if (gathering->members.count)
        return;
    if (gathering->object) {
        gathering->object->extra->status->gathering = NULL;
        bk_offer_places(sim, gathering->object);
    }
    BK_GIVE_LIST(&sim->pool, gathering->members);
    BK_GIVE(&sim->pool, gathering);
}

void bk_review_gathering(BkSim *sim, BkGathering *gathering) {
    uint32_t coming = count_members(gathering, false);
    if (gathering->starts_at)
        end_meet(sim, gathering);
    else if (coming >= least_of(gathering) && count_members(gathering, true) == coming)
        start(sim, gathering);
}

void bk_leave_gathering(BkSim *sim, BkRun *run) {
    BkGathering *gathering = bk_gathering_of(run);
    uint32_t index = 0;
    while (gathering->members.items[index] != run)
        index++;
    wake_members(sim, gathering);
    BK_REMOVE(gathering->members, index, 1);
    run->aside->gathering = NULL;
    gathering->finished += run->ending == BK_ENDS_FINISHED;
    if (gathering->starts_at && run->ending != BK_ENDS_FINISHED && gathering->object && !gathering->object->doomed &&
        count_members(gathering, false) + gathering->finished < least_of(gathering))
        desert(sim, gathering, false, "too few are left");
    bk_review_gathering(sim, gathering);
    free_if_empty(sim, gathering);
}

uint64_t bk_tend_gathering(BkSim *sim, BkObject *object) {
    BkGathering *gathering = bk_gathering_at(object);
    if (gathering->starts_at)
        return BK_NEVER;
    if (sim->tick >= gathering->deadline) {
        bool are_enough = count_members(gathering, true) >= least_of(gathering);
        start(sim, gathering);
        desert(sim, gathering, are_enough, are_enough ? "it came too late" : "too few had come when the wait was over");
        free_if_empty(sim, gathering);
        return BK_NEVER;
    }
    if (bk_is_beat(sim, object) && count_members(gathering, false) < least_of(gathering) &&
        count_members(gathering, false))
        invite(sim, gathering);
    return bk_sooner(gathering->deadline, bk_next_beat(sim, object, sim->rethink));
}

BkProgress bk_do_meet(const BkAct *act) {
    BkGathering *gathering = act->thread->run ? bk_agents_gathering(act->thread->owner) : NULL;
    for (const BkRun *run = act->thread->run; run; run = run->parent)
        if (run->ending || bk_cleanup_deadline(run->top) != BK_NEVER)
            return BK_DONE;
    if (!gathering || !gathering->starts_at || !act->wait)
        return BK_DONE;
    *act->wait = (BkWait){.kind = BK_WAIT_MEETING, .deadline = BK_NEVER};
    end_meet(act->sim, gathering);
    return BK_WAITS;
}
