/* Taking over the items that free will has reserved. */
#include "sim/search/takeover.h"

#include "sim/world/errands.h"
#include "sim/world/occupancy.h"
#include "sim/world/stock.h"

static bool would_lose(const BkRun *run, uint32_t item, const BkObject *agent, int32_t urgency) {
    return run->reserved && run->item == item && !run->started && run->agent != agent && run->want->urgency < urgency &&
           bk_outermost(run)->want->from == BK_FROM_FREE_WILL;
}

BkRun *bk_next_to_lose(const BkObject *object, uint32_t item, const BkObject *agent, int32_t urgency,
                       const BkRun *after) {
    for (const BkRun *run = after; object->claims && run != object->claims;) {
        run = (run ? run : object->claims)->previous_on_object;
        if (would_lose(run, item, agent, urgency))
            return (BkRun *)run;
    }
    return NULL;
}

static bool frees_enough(const BkSearch *search, BkChoice *choice, const BkStock *stock) {
    uint64_t others = bk_reserved_by_others(choice->object, stock, search->agent), freed = 0;
    uint64_t shortage = others + choice->count - stock->count;
    for (const BkRun *run = NULL; freed < shortage && (run = bk_next_to_lose(choice->object, stock->item, search->agent,
                                                                             search->want->urgency, run));)
        freed += run->reserved;
    if (freed < shortage)
        return false;
    choice->item = stock->item;
    choice->shortage = (uint32_t)shortage;
    return true;
}

bool bk_can_take_over(const BkSearch *search, BkChoice *choice) {
    const BkLabels *offered = choice->offer->interaction->items,
                   *order = search->want->items ? search->want->items : offered;
    const BkExtra *extra = choice->object->extra;
    for (uint32_t k = 0; extra && k < order->count; k++)
        for (uint32_t i = 0; i < extra->stock.count; i++) {
            const BkStock *stock = &extra->stock.items[i];
            const BkItem *item = bk_program_at(search->sim->program, BK_KIND_ITEM, stock->item);
            if (stock->count < choice->count || !bk_item_is(item, order->items[k]) || !bk_item_is_any(item, offered))
                continue;
            search->scratch->has_seen_reserved = true;
            if (search->takes_over && frees_enough(search, choice, stock))
                return true;
        }
    return false;
}

uint32_t bk_places_taken_over(const BkSearch *search, const BkChoice *choice, uint32_t slot) {
    uint32_t places = 0;
    uint64_t freed = 0;
    for (const BkRun *run = NULL; freed < choice->shortage; freed += run->reserved) {
        run = bk_next_to_lose(choice->object, choice->item, search->agent, search->want->urgency, run);
        places += bk_claim_covers(run, slot) && bk_is_sole_claim(run);
    }
    return places;
}
