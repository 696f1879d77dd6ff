/* A verdict, with the gains or the cause behind it. */
#include "api/handles.h"
#include "sim/search/culls.h"
#include "sim/search/objections.h"
#include "sim/world/needs.h"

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

BkVerdict bk_verdict_of(BkArena *arena, BkSearch *search, const BkChoice *choice) {
    BkVerdict verdict = {.option = bk_option_of(search->sim, search->agent, choice),
                         .definition = choice->object->type->named.id,
                         .gain = choice->gain,
                         .weight = choice->offer->interaction->weight,
                         .attenuation = choice->offer->interaction->attenuation};
    if (choice->why) {
        BkObjection objection = bk_objection(search, choice, true);
        verdict.detail = bk_arena_copy(arena, objection.text);
        verdict.cause_element = objection.element;
        verdict.cause_index = objection.index;
        verdict.cause_attribute = objection.attribute;
    }
    if (!search->want->reason && !search->is_direct && (!choice->why || choice->why == BK_WHY_LOW_SCORE))
        list_gains(arena, search, choice, &verdict);
    return verdict;
}
