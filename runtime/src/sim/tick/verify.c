/* The invariants that hold between ticks, for tests and for saves from strangers. */
#include "sim/tick/verify.h"

#include "sim/world/board.h"
#include "sim/world/errands.h"
#include "sim/world/holding.h"
#include "sim/world/occupancy.h"
#include "sim/world/passages.h"
#include "sim/world/stock.h"

static bool is_on_stack(const BkRun *run) {
    for (const BkRun *other = run->agent->agent->run; other; other = other->parent)
        if (other == run)
            return true;
    return false;
}

static const char *verify_claim(const BkSim *sim, const BkRun *run) {
    if (run->phase == BK_HELD ? run->parent && !is_on_stack(run->parent)
                              : !is_on_stack(run) && run != run->agent->agent->pending)
        return "a claim has no live run";
    if (run->object && bk_object(sim, run->object_id) != run->object)
        return "a claim is on an object that is gone";
    if (!run->object && !run->started && !run->ending)
        return "a run that has not started has no object";
    if (run->ending && run->ending != BK_ENDS_FINISHED && !bk_why_of(run))
        return "a run ends without a cause";
    return run->started && !run->admitted ? "a run has started without a place" : NULL;
}

static const char *verify_agent(const BkSim *sim, const BkObject *object) {
    const BkAgent *agent = object->agent;
    for (const BkRun *run = agent->claims; run; run = run->next_own)
        if (verify_claim(sim, run))
            return verify_claim(sim, run);
    const BkObject *mount = bk_object(sim, agent->mounted_on);
    if (agent->mounted_on && (!mount || !mount->claims))
        return "an agent is mounted on an object that nobody has claimed";
    return agent->pending && !agent->run ? "a run is pending behind none" : NULL;
}

static const char *verify_object(const BkSim *sim, const BkObject *object) {
    if (bk_verify_passages(sim, object))
        return bk_verify_passages(sim, object);
    for (uint32_t i = 0; object->claims && i < object->type->slots.count; i++) {
        const BkSlot *slot = &object->type->slots.items[i];
        if (bk_slot_load(object, i, NULL, true).others > slot->capacity)
            return "a slot has more users than its capacity";
        if (bk_slot_load(object, i, NULL, false).others > (uint64_t)slot->capacity + slot->line)
            return "a slot has more claims than its capacity and line";
    }
    for (const BkRun *run = object->claims; run; run = run->next_on_object)
        if (run->object != object || !bk_object(sim, run->agent->id) || !run->offer)
            return "an object lists a claim that is not on it";
    for (uint32_t i = 0; object->extra && i < object->extra->stock.count; i++) {
        const BkStock *stock = &object->extra->stock.items[i];
        uint64_t reserved = 0;
        for (const BkRun *run = object->claims; run; run = run->next_on_object) {
            reserved += run->item == stock->item ? run->reserved : 0;
            if (run->item == stock->item && run->reserved > stock->count)
                return "more is reserved than there is";
        }
        for (const BkRun *run = object->agent ? object->agent->claims : NULL; run; run = run->next_own)
            reserved += run->object == object && run->item == stock->item ? run->reserved : 0;
        if (reserved != stock->reserved)
            return "a reservation has no live run";
    }
    return object->agent ? verify_agent(sim, object) : NULL;
}

static const char *verify_status(const BkSim *sim, const BkObject *object, const BkStatus *status) {
    for (uint32_t i = 0; i < status->ages.count; i++) {
        const BkAges *ages = &status->ages.items[i];
        const BkStock *stock = bk_stock(object, ages->item->named.index);
        uint64_t total = 0;
        for (uint32_t k = 0; k < ages->batches.count; k++)
            total += ages->batches.items[k].count;
        if (total != ages->total || total != (stock ? stock->count : 0))
            return "the ages of an item do not add up to its count";
    }
    for (uint32_t i = 0; i < status->held.count; i++)
        if (bk_holder(status->held.items[i]) != object)
            return "an object lists what it does not hold";
    const BkGathering *gathering = status->gathering;
    for (uint32_t i = 0; gathering && i < gathering->members.count; i++)
        if (bk_gathering_of(gathering->members.items[i]) != gathering)
            return "a gathering lists one who has left";
    if (gathering && (!gathering->members.count || (!gathering->starts_at && gathering->deadline < sim->tick)))
        return "a gathering is empty, or waits beyond its time";
    return NULL;
}

static const char *verify_jobs(const BkSim *sim) {
    for (uint32_t i = 0; sim->board && i < sim->board->all.count; i++) {
        const BkJob *job = sim->board->all.items[i].job;
        const BkObject *worker = job ? bk_object(sim, job->worker) : NULL;
        if (job && job->worker &&
            (!worker || (bk_job_of(sim, bk_outermost(worker->agent->run)) != job &&
                         bk_job_of(sim, worker->agent->pending) != job)))
            return "a job is taken, and no run does it";
    }
    return NULL;
}

const char *bk_verify(const BkSim *sim) {
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const char *broken = sim->by_age.items[i] ? verify_object(sim, sim->by_age.items[i]) : NULL;
        if (!broken && sim->by_age.items[i] && bk_status_of(sim->by_age.items[i]))
            broken = verify_status(sim, sim->by_age.items[i], bk_status_of(sim->by_age.items[i]));
        if (broken)
            return broken;
    }
    return verify_jobs(sim);
}
