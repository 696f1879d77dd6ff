/* Effects: who bears which, and what they do to drift, speed and taste. */
#include "sim/world/effects.h"

#include "sim/world/events.h"
#include "sim/world/needs.h"
#include "sim/world/traits.h"

#define LARGEST 1e15 /* factor or drift, so that no product of them overflows */
#define SLOWEST 0.001

BkBorne *bk_borne(const BkObject *object, const BkEffect *effect) {
    const BkBorneList *effects = bk_effects_of(object);
    for (uint32_t i = 0; effects && i < effects->count; i++)
        if (effects->items[i].effect == effect)
            return &effects->items[i];
    return NULL;
}

uint32_t bk_stacks(const BkObject *object, const BkEffect *effect) {
    const BkBorne *borne = bk_borne(object, effect);
    return borne ? borne->stacks : 0;
}

static double times(double a, double b) {
    return bk_clamp(a * b, -LARGEST, LARGEST);
}

double bk_stacked(double factor, uint32_t stacks) {
    double product = 1;
    for (; stacks; stacks /= 2, factor = times(factor, factor))
        product = stacks % 2 ? times(product, factor) : product;
    return product;
}

double bk_speed(const BkObject *agent) {
    const BkBorneList *effects = agent->agent ? bk_effects_of(agent) : NULL;
    double speed = agent->type->speed;
    for (uint32_t i = 0; effects && i < effects->count; i++)
        speed = times(speed, bk_stacked(effects->items[i].effect->speed, effects->items[i].stacks));
    return effects ? bk_clamp(speed, SLOWEST, BK_FAR) : speed;
}

double bk_drift_of(const BkSim *sim, const BkObject *agent, uint32_t level) {
    const BkBorneList *effects = bk_effects_of(agent);
    BkHas has = agent->type->needs.items[level];
    double plus = 0;
    for (uint32_t i = 0; effects && i < effects->count; i++) {
        const BkBorne *borne = &effects->items[i];
        for (uint32_t k = 0; k < borne->effect->drifts.count; k++) {
            const BkDrift *drift = &borne->effect->drifts.items[k];
            if (drift->need != has.need)
                continue;
            has.per_hour = times(has.per_hour, bk_stacked(drift->times, borne->stacks));
            plus += drift->plus * borne->stacks;
        }
    }
    has.per_hour += plus;
    return bk_drift(sim, &has);
}

double bk_need_favour(const BkBorneList *effects, const BkNeed *need) {
    double factor = 1;
    for (uint32_t i = 0; i < effects->count; i++) {
        const BkBorne *borne = &effects->items[i];
        for (uint32_t k = 0; k < borne->effect->favours.count; k++)
            if (borne->effect->favours.items[k].need == need)
                factor = times(factor, bk_stacked(borne->effect->favours.items[k].times, borne->stacks));
    }
    return factor;
}

double bk_object_favour(const BkBorneList *effects, const BkObject *object, const BkInteraction *interaction) {
    double factor = 1;
    for (const BkBorne *borne = effects->items; borne < effects->items + effects->count; borne++)
        for (uint32_t i = 0; i < borne->effect->favours.count; i++) {
            const BkFavour *favour = &borne->effect->favours.items[i];
            if (bk_favours_interaction(favour, interaction) && bk_is_any(object, favour->labels))
                factor = times(factor, bk_stacked(favour->times, borne->stacks));
        }
    return factor;
}

double bk_top_favour(const BkSim *sim, const BkBorneList *effects, const BkType *type,
                     const BkInteraction *interaction) {
    double factor = 1;
    for (const BkBorne *borne = effects->items; borne < effects->items + effects->count; borne++)
        for (uint32_t i = 0; i < borne->effect->favours.count; i++) {
            const BkFavour *favour = &borne->effect->favours.items[i];
            double stacked = bk_stacked(favour->times, borne->stacks);
            BkMatch match = type ? bk_match_labels(sim, type, favour->labels) : BK_MAY_MATCH;
            if ((type ? bk_favours_interaction(favour, interaction) : !favour->need) &&
                (match == BK_ALWAYS_MATCHES || (match && stacked > 1)))
                factor = times(factor, stacked);
        }
    return factor;
}

uint64_t bk_effect_end(const BkSim *sim, double minutes) {
    uint64_t ticks = bk_ticks(sim, minutes);
    return minutes == BK_FOR_EVER ? BK_NEVER : sim->tick + ticks + !ticks;
}

static void make_room(BkSim *sim, BkObject *object, const BkEffect *effect, uint32_t more) {
    BkStatus *status = bk_status(sim, object);
    BK_RESERVE(&sim->pool, status->effects, more);
    bk_events_reserve(sim, more + 1);
    bk_word_for_writing(sim, effect->named.symbol);
}

void bk_restore_effect(BkSim *sim, BkObject *object, BkBorne borne) {
    make_room(sim, object, borne.effect, 1);
    BK_PUSH(&sim->pool, object->extra->status->effects, borne);
    bk_count_label(sim, object, borne.effect->named.symbol, true, 1);
    bk_note_change(sim, object);
    bk_poke(sim, object);
}

void bk_set_stacks(BkSim *sim, BkObject *object, const BkEffect *effect, uint32_t stacks, uint64_t until) {
    BkBorne *borne = bk_borne(object, effect);
    uint32_t before = borne ? borne->stacks : 0;
    if (!borne && !stacks)
        return;
    if (!borne) {
        bk_restore_effect(sim, object, (BkBorne){effect, stacks, sim->tick, until});
    } else if (stacks) {
        *borne = (BkBorne){effect, stacks, borne->since, until};
    } else {
        BkStatus *status = object->extra->status;
        BK_REMOVE(status->effects, (uint32_t)(borne - status->effects.items), 1);
        bk_count_label(sim, object, effect->named.symbol, true, -1);
    }
    for (uint32_t i = 0; object->agent && i < effect->drifts.count; i++) {
        uint32_t level = bk_level_of(object->type, effect->drifts.items[i].need);
        if (level != BK_NO_INDEX)
            bk_need_follow_drift(sim, object, level);
    }
    if (object->agent)
        object->agent->quiet_until = 0;
    bk_note_change(sim, object);
    BkEvent *event = bk_emit(sim, stacks < before ? BK_EVENT_LIFTED : BK_EVENT_APPLIED, NULL, object);
    if (event) {
        event->effect = effect->named.id;
        event->count = stacks;
    }
    bk_poke(sim, object);
}

static uint32_t count_bears(const BkObject *object, const BkPlace *place) {
    return object->type->bears.count + (place ? place->bears.count : 0);
}

static const BkBear *bear_at(const BkObject *object, const BkPlace *place, uint32_t index) {
    const BkBears *own = &object->type->bears;
    const BkBear *bear = index < own->count ? &own->items[index] : &place->bears.items[index - own->count];
    for (uint32_t i = 0; place && i < place->bears.count; i++)
        if (place->bears.items[i].effect == bear->effect)
            return &place->bears.items[i];
    return bear;
}

void bk_prepare_bears(BkSim *sim, BkObject *object, const BkPlace *place) {
    for (uint32_t i = 0; i < count_bears(object, place); i++)
        make_room(sim, object, bear_at(object, place, i)->effect, count_bears(object, place) + 1);
}

void bk_apply_bears(BkSim *sim, BkObject *object, const BkPlace *place) {
    for (uint32_t i = 0; i < count_bears(object, place); i++) {
        const BkBear *bear = bear_at(object, place, i);
        if (!bk_borne(object, bear->effect))
            bk_set_stacks(sim, object, bear->effect, bear->stacks, bk_effect_end(sim, bear->effect->minutes));
    }
}
