/* The section of effects. */
#include "sim/world/effects.h"
#include "save/names.h"
#include "save/sections.h"
#include "sim/world/needs.h"

static void put_effects(BkWriter *w) {
    for (uint32_t i = 0; i < w->sim->by_age.count; i++) {
        const BkObject *object = w->sim->by_age.items[i];
        const BkBorneList *effects = object ? bk_effects_of(object) : NULL;
        for (uint32_t k = 0; effects && k < effects->count; k++) {
            const BkBorne *borne = &effects->items[k];
            bk_put_id(w, object->id);
            bk_put_name(w, borne->effect);
            bk_put(w, borne->effect->need != NULL);
            bk_put(w, borne->stacks);
            bk_put(w, borne->since);
            bk_put(w, borne->until);
        }
    }
    bk_put_end(w);
}

/* One that has begun or ceased to follow a need is left out: the need brings it back if it is due. */
static void get_effects(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        BkObject *object = bk_object(r->sim, id);
        BkBorne borne = {.effect = bk_get_definition(r, BK_KIND_EFFECT, NULL)};
        bool follows_need = bk_get_flag(r);
        borne.stacks = (uint32_t)bk_get_up_to(r, UINT32_MAX);
        borne.since = bk_get_up_to(r, r->sim->tick);
        borne.until = bk_get_any(r);
        bk_require(r, borne.stacks);
        if (!object || !borne.effect || bk_borne(object, borne.effect) ||
            follows_need != (borne.effect->need != NULL) ||
            (follows_need && bk_level_of(object->type, borne.effect->need) == BK_NO_INDEX))
            continue;
        borne.stacks = borne.stacks < borne.effect->stacks ? borne.stacks : borne.effect->stacks;
        bk_restore_effect(r->sim, object, borne);
    }
}

/* A package may have changed how a need drifts. */
static void finish_effects(BkReader *r) {
    for (uint32_t i = 0; i < r->sim->by_age.count; i++) {
        BkObject *object = r->sim->by_age.items[i];
        for (uint32_t level = 0; object->agent && level < object->type->needs.count; level++)
            bk_need_follow_drift(r->sim, object, level);
    }
}

const BkSection bk_effects_section = {put_effects, get_effects, finish_effects};
