/* The invariants that hold between ticks, for tests and for saves from strangers. */
#include "sim/run/verify.h"

#include "sim/world/errands.h"
#include "sim/world/occupancy.h"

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

const char *bk_verify(const BkSim *sim) {
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const char *broken = sim->by_age.items[i] ? verify_object(sim, sim->by_age.items[i]) : NULL;
        if (broken)
            return broken;
    }
    return NULL;
}
