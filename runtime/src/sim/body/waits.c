/* Waiting: for time, for a built-in walk, or for a task. */
#include "sim/body/waits.h"

#include "sim/body/journeys.h"
#include "sim/body/legs.h"
#include "sim/body/tasks.h"

BkProgress bk_wait_for(BkSim *sim, BkWait *wait, uint64_t ticks) {
    if (!wait || !ticks)
        return BK_DONE;
    *wait = (BkWait){.kind = BK_WAIT_TIME, .deadline = sim->tick + ticks};
    return BK_WAITS;
}

/* Null if the walk was stopped, or another has taken its place. */
static BkObject *walker_of(const BkSim *sim, const BkWait *wait) {
    BkObject *agent = bk_object(sim, wait->subject);
    return agent && agent->agent && agent->agent->walk.token == wait->token && agent->agent->walk.arrival ? agent
                                                                                                          : NULL;
}

static BkProgress poll_walk(BkSim *sim, const BkWait *wait) {
    BkObject *agent = walker_of(sim, wait);
    if (!agent)
        return BK_FAILS;
    if (sim->tick < agent->agent->walk.arrival)
        return BK_WAITS;
    bk_leg_stop(sim, agent);
    return BK_DONE;
}

static BkProgress poll_task(BkSim *sim, const BkWait *wait) {
    BkTaskRecord *record = bk_task(sim, wait->token);
    if (!record || record->state == BK_TASK_CANCELLED)
        return BK_FAILS;
    if (record->state == BK_TASK_OPEN)
        return BK_WAITS;
    bool succeeded = record->state == BK_TASK_DONE;
    record->state = BK_TASK_GONE;
    if (wait->kind == BK_WAIT_DISMOUNT)
        return BK_AGAIN;
    return succeeded ? BK_DONE : BK_FAILS;
}

static BkProgress poll_journey(BkSim *sim, BkJourney *journey) {
    if (journey->stage != BK_JOURNEY_OVER)
        return BK_WAITS;
    BkProgress progress = journey->why ? BK_FAILS : BK_DONE;
    bk_journey_free(sim, journey);
    return progress;
}

BkWhy bk_walk_fault(const BkSim *sim, const BkWait *wait) {
    const BkJourney *journey = bk_journey_awaited(sim, wait);
    return journey ? journey->why : wait->kind == BK_WAIT_TASK ? BK_WHY_HOST : BK_WHY_UNREACHABLE;
}

const char *bk_walk_fault_text(BkWhy fault) {
    return fault == BK_WHY_HOST      ? "the game could not walk the agent there"
           : fault == BK_WHY_GAVE_UP ? "its turn at a passage did not come"
                                     : NULL;
}

BkProgress bk_wait_poll(BkSim *sim, BkWait *wait) {
    BkProgress progress = BK_AGAIN;
    BkJourney *journey = bk_journey_awaited(sim, wait);
    if (journey)
        progress = poll_journey(sim, journey);
    else if (wait->kind == BK_WAIT_TIME)
        progress = sim->tick < wait->deadline ? BK_WAITS : BK_DONE;
    else if (wait->kind == BK_WAIT_WALK)
        progress = poll_walk(sim, wait);
    else if (wait->kind != BK_WAIT_NONE)
        progress = poll_task(sim, wait);
    if (progress == BK_WAITS)
        return BK_WAITS;
    if (sim->journeys)
        progress = bk_after_leg(sim, wait, progress);
    *wait = (BkWait){0};
    return progress;
}

uint64_t bk_wait_wake(const BkSim *sim, const BkWait *wait) {
    if (wait->kind == BK_WAIT_NONE || wait->kind == BK_WAIT_TIME)
        return wait->deadline;
    const BkJourney *journey = bk_journey_awaited(sim, wait);
    if (journey)
        return journey->stage == BK_JOURNEY_OVER ? 0 : BK_NEVER;
    if (wait->kind == BK_WAIT_WALK) {
        const BkObject *agent = walker_of(sim, wait);
        return agent ? agent->agent->walk.arrival : 0;
    }
    const BkTaskRecord *record = bk_task(sim, wait->token);
    return record && record->state == BK_TASK_OPEN ? BK_NEVER : 0;
}

void bk_wait_abandon(BkSim *sim, BkWait *wait) {
    BkJourney *journey = bk_journey_awaited(sim, wait);
    if (journey)
        bk_journey_stop(sim, journey);
    BkObject *agent = wait->kind == BK_WAIT_WALK ? walker_of(sim, wait) : NULL;
    BkTaskRecord *record = wait->kind >= BK_WAIT_TASK ? bk_task(sim, wait->token) : NULL;
    if (agent)
        bk_leg_stop(sim, agent);
    bk_task_cancel(sim, record);
    if (record && record->state != BK_TASK_CANCELLED)
        record->state = BK_TASK_GONE;
    if (sim->journeys)
        bk_after_leg(sim, wait, BK_FAILS);
    *wait = (BkWait){0};
}
