/* A verdict, with the gains or the cause behind it. */
#include "api/handles.h"
#include "sim/search/culls.h"
#include "sim/search/objections.h"
#include "sim/world/effects.h"
#include "sim/world/needs.h"
#include "sim/world/traits.h"

static void list_gains(BkArena *arena, BkSearch *search, const BkChoice *choice, BkVerdict *verdict) {
    const BkInteraction *interaction = choice->offer->interaction;
    BkGain *gains = BK_NEW_ARRAY(arena, BkGain, interaction->advertisements.count);
    verdict->gains = gains;
    search->view.object = choice->object;
    for (uint32_t i = 0; i < interaction->advertisements.count; i++) {
        const BkAdvertisement *advertisement = &interaction->advertisements.items[i];
        uint32_t level = bk_level_of(search->agent->type, advertisement->need);
        if (level != BK_NO_INDEX)
            gains[verdict->gain_count++] =
                (BkGain){advertisement->need->curve.named.id, bk_lure_gain(search, advertisement, level)};
    }
}

static void list_factors(BkArena *arena, const BkBorneList *effects, const BkChoice *choice, BkVerdict *verdict) {
    const BkInteraction *interaction = choice->offer->interaction;
    BK_LIST(BkFactor) factors = {0};
    for (uint32_t i = 0; effects && i < effects->count; i++) {
        const BkBorne *borne = &effects->items[i];
        for (uint32_t k = 0; k < borne->effect->favours.count; k++) {
            const BkFavour *favour = &borne->effect->favours.items[k];
            bool applies = bk_favours_interaction(favour, interaction) && bk_is_any(choice->object, favour->labels);
            for (uint32_t gain = 0; favour->need && gain < verdict->gain_count; gain++)
                applies |= verdict->gains[gain].need == favour->need->curve.named.id;
            if (applies)
                BK_APPEND(arena, factors,
                          (BkFactor){borne->effect->named.id, favour->need ? favour->need->curve.named.id : NULL,
                                     bk_stacked(favour->times, borne->stacks)});
        }
    }
    verdict->factors = factors.items;
    verdict->factor_count = factors.count;
}

BkVerdict bk_verdict_of(BkArena *arena, BkSearch *search, const BkChoice *choice) {
    BkVerdict verdict = {.option = bk_option_of(search->sim, search->agent, choice),
                         .definition = choice->object->type->named.id,
                         .gain = choice->gain,
                         .weight = choice->offer->interaction->weight,
                         .attenuation = choice->offer->interaction->attenuation};
    if (choice->why) {
        BkObjection objection = bk_objection(search, choice, true);
        verdict.detail = bk_arena_copy(arena, objection.text);
        verdict.option.passage = objection.passage;
        verdict.cause_element = objection.element;
        verdict.cause_index = objection.index;
        verdict.cause_attribute = objection.attribute;
        if (choice->rule == BK_RULE_EFFECTS_ACCEPT || choice->rule == BK_RULE_EFFECTS_PREFER)
            verdict.cause_effect = choice->effect->named.id;
    }
    if (!search->want->reason && !search->is_direct && (!choice->why || choice->why == BK_WHY_LOW_SCORE)) {
        list_gains(arena, search, choice, &verdict);
        list_factors(arena, bk_effects_of(search->agent), choice, &verdict);
    }
    return verdict;
}
