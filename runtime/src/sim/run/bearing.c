/* Effects begin and end: by nodes, by time, and by the needs that they follow. */
#include "sim/run/bearing.h"

#include "sim/body/walks.h"
#include "sim/run/nodes.h"
#include "sim/world/effects.h"
#include "sim/world/needs.h"
#include "sim/world/pose.h"

static void set_stacks(BkSim *sim, BkObject *object, const BkEffect *effect, uint32_t stacks, uint64_t until) {
    double speed = bk_speed(object);
    bk_set_stacks(sim, object, effect, stacks, until);
    if (!object->agent || object->agent->walk.arrival <= sim->tick || bk_speed(object) == speed)
        return;
    BkVector facing, position = bk_pose(sim, object, 0, &facing);
    bk_walk_on_from(sim, object, position, facing);
    if (object->agent->walk.arrival)
        bk_track_walker(sim, object);
}

void bk_apply(BkSim *sim, BkObject *object, const BkEffect *effect, double minutes) {
    uint32_t stacks = bk_stacks(object, effect);
    set_stacks(sim, object, effect, stacks + (stacks < effect->stacks), bk_effect_end(sim, minutes));
}

void bk_lift(BkSim *sim, BkObject *object, const BkEffect *effect, uint32_t stacks) {
    const BkBorne *borne = bk_borne(object, effect);
    if (borne && stacks)
        set_stacks(sim, object, effect, borne->stacks > stacks ? borne->stacks - stacks : 0, borne->until);
}

BkProgress bk_do_apply(const BkAct *act) {
    const BkOp *op = act->op;
    bk_apply(act->sim, act->subject, op->effect,
             op->minutes ? bk_max(bk_number(act->view, op->minutes, 0), 0) : op->effect->minutes);
    return BK_DONE;
}

BkProgress bk_do_lift(const BkAct *act) {
    bk_lift(act->sim, act->subject, act->op->effect, bk_count(act->view, act->op->value, BK_MAX_STOCK));
    return BK_DONE;
}

static void follow_need(BkSim *sim, BkObject *agent, uint32_t level, const BkEffect *effect) {
    const BkBorne *borne = bk_borne(agent, effect);
    double value = bk_need(sim, agent, level);
    if (!borne && value < effect->below)
        set_stacks(sim, agent, effect, 1, BK_NEVER);
    else if (borne && value >= effect->above && sim->tick >= borne->since + sim->rethink)
        set_stacks(sim, agent, effect, 0, BK_NEVER);
}

void bk_tend_effects(BkSim *sim, BkObject *object) {
    for (uint32_t i = 0; bk_effects_of(object) && i < bk_effects_of(object)->count; i++) {
        BkBorne borne = bk_effects_of(object)->items[i];
        if (borne.until > sim->tick)
            continue;
        set_stacks(sim, object, borne.effect, 0, BK_NEVER);
        if (borne.effect->then)
            bk_apply(sim, object, borne.effect->then, borne.effect->then->minutes);
        i--;
    }
    for (uint32_t level = 0; object->type->has_thresholds && level < object->type->needs.count; level++) {
        const BkNeed *need = object->type->needs.items[level].need;
        for (uint32_t i = 0; i < need->thresholds.count; i++)
            follow_need(sim, object, level, need->thresholds.items[i]);
    }
}

static uint64_t threshold_wake(const BkSim *sim, const BkObject *agent, uint32_t level, const BkEffect *effect) {
    const BkBorne *borne = bk_borne(agent, effect);
    if (!borne)
        return bk_crossing(sim, agent, level, BK_TERM_LESS, effect->below);
    uint64_t crossing = bk_crossing(sim, agent, level, BK_TERM_AT_LEAST, effect->above);
    return crossing > borne->since + sim->rethink ? crossing : borne->since + sim->rethink;
}

uint64_t bk_effects_wake(const BkSim *sim, const BkObject *object) {
    const BkBorneList *effects = bk_effects_of(object);
    uint64_t wake = BK_NEVER;
    for (uint32_t i = 0; effects && i < effects->count; i++)
        wake = bk_sooner(wake, effects->items[i].until);
    for (uint32_t level = 0; object->type->has_thresholds && level < object->type->needs.count; level++) {
        const BkNeed *need = object->type->needs.items[level].need;
        for (uint32_t i = 0; i < need->thresholds.count; i++)
            wake = bk_sooner(wake, threshold_wake(sim, object, level, need->thresholds.items[i]));
    }
    return wake;
}
