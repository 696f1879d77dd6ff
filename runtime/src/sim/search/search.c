/* Finding the best candidates: their ranking, and the plain scan, which judges everything and is the reference. */
#include "sim/search/search.h"

#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/prerequisites.h"
#include "sim/search/pruning.h"
#include "sim/search/soundings.h"
#include "sim/world/traits.h"

double bk_score(const BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    return choice->gain * interaction->weight / (1 + interaction->attenuation * choice->cost);
}

void bk_judge(BkSearch *search, BkChoice *choice) {
    if (bk_cull_cheaply(search, choice))
        return;
    choice->why = bk_measure(search, choice, INFINITY);
    choice->why = choice->why ? choice->why : bk_cull_prerequisites(search, choice);
    if (choice->why || !bk_is_free_will(search->want))
        return;
    search->view.object = choice->object;
    choice->gain = bk_gain(search, choice->offer);
    choice->score = bk_score(choice);
    if (!(choice->score > search->agent->type->threshold))
        choice->why = BK_WHY_LOW_SCORE;
}

bool bk_ranks_before(const BkSearch *search, const BkChoice *a, const BkChoice *b) {
    if (bk_is_free_will(search->want) && a->score != b->score)
        return a->score > b->score;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (a->cost != b->cost)
        return a->cost < b->cost;
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->object != b->object ? a->object->id < b->object->id : a->offer->index < b->offer->index;
}

bool bk_is_looked_at(const BkSearch *search, const BkObject *object, const BkOffer *offer) {
    const BkWant *want = search->want;
    const BkInteraction *interaction = offer->interaction;
    if (search->is_direct)
        return object->id == want->object && (!want->interaction || want->interaction == interaction->symbol);
    if (want->object && object->id != want->object)
        return false;
    return want->reason ? bk_serves(interaction, want->reason)
                        : interaction->advertisements.count && bk_is_any(object, want->labels);
}

void bk_keep(const BkSearch *search, const BkChoice *choice) {
    BK_ASSERT(!choice->why);
    BkScratch *scratch = search->scratch;
    uint32_t index = scratch->best.count;
    while (index && bk_ranks_before(search, choice, &scratch->best.items[index - 1]))
        index--;
    const BkChoice *before = index ? &scratch->best.items[index - 1] : NULL;
    if (index >= search->places || (before && before->object == choice->object && before->offer == choice->offer))
        return;
    scratch->best.count -= scratch->best.count == search->places;
    BK_INSERT(scratch->pool, scratch->best, index, *choice);
}

static void scan_object(BkSearch *search, const BkObject *object) {
    for (uint32_t i = 0; object && i < object->type->offers.count; i++) {
        BkChoice choice = {.object = object, .offer = &object->type->offers.items[i]};
        if (!bk_is_looked_at(search, object, choice.offer))
            continue;
        bk_judge(search, &choice);
        if (!choice.why)
            bk_keep(search, &choice);
    }
}

static void search_once(BkSearch *search) {
    const BkSim *sim = search->sim;
    search->scratch->best.count = search->scratch->lookups.count = 0;
    search->highest_held_up = INT32_MAX;
    if (search->want->object)
        scan_object(search, bk_object(sim, search->want->object));
    else if (sim->settings.plain_scan)
        for (uint32_t i = 0; i < sim->by_age.count; i++)
            scan_object(search, sim->by_age.items[i]);
    else if (search->want->reason)
        bk_prune_reason(search);
    else
        bk_prune_free_will(search);
}

void bk_search(BkSearch *search) {
    bool sounds = search->sim->settings.distance;
    if (sounds)
        bk_soundings_open(search->scratch, search->is_repeat);
    do
        search_once(search);
    while (sounds && bk_soundings_take(search->sim, search->scratch));
}
