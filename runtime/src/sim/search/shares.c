/* Gathering a `first`'s items from several sources. */
#include "sim/search/shares.h"

#include "sim/search/candidates.h"
#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/prerequisites.h"
#include "sim/search/search.h"
#include "sim/world/stock.h"

#define NO_KEY UINT64_MAX

typedef struct Plan {
    BkSweep sweep;
    BkSearch search; /* for a single unit */
    const BkOffer *offer;
    uint32_t first; /* of the scratch memory's shares that are its own: one for each source and item */
    bool is_held_up;
} Plan;

/* Items sort by it in the order of preference. NO_KEY for one that will not do. */
static uint64_t key_of(const BkSearch *search, uint32_t index) {
    const BkItem *item = bk_program_at(search->sim->program, BK_KIND_ITEM, index);
    const BkLabels *wanted = search->want->items;
    for (uint32_t i = 0; wanted && i < wanted->count; i++)
        if (bk_item_is(item, wanted->items[i]))
            return (uint64_t)i << 32 | index;
    for (uint32_t i = 0; !wanted && i < search->want->reason->offers.count; i++) {
        const BkLabels *offered = search->want->reason->offers.items[i]->interaction->items;
        if (offered && bk_item_is_any(item, offered))
            return index;
    }
    return NO_KEY;
}

static void look_at(BkSweep *sweep, const BkObject *object) {
    Plan *plan = (Plan *)sweep;
    BkSearch *search = &plan->search;
    BkChoice choice = {.object = object, .offer = plan->offer};
    if (object == search->agent || bk_cull_cheaply(search, &choice) || bk_cull_prerequisites(search, &choice)) {
        plan->is_held_up |= choice.is_held_up;
        return;
    }
    for (uint32_t i = 0; i < object->extra->stock.count; i++) {
        const BkStock *stock = &object->extra->stock.items[i];
        choice.item = stock->item;
        choice.count = bk_unreserved(object, stock, search->agent);
        if (choice.count && key_of(search, stock->item) != NO_KEY &&
            bk_item_is_any(bk_program_at(search->sim->program, BK_KIND_ITEM, stock->item),
                           plan->offer->interaction->items))
            BK_PUSH(search->scratch->pool, search->scratch->shares, choice);
    }
}

static uint64_t least_key_from(const Plan *plan, uint64_t from) {
    const BkScratch *scratch = plan->search.scratch;
    const BkExtra *own = plan->search.agent->extra;
    uint64_t least = NO_KEY;
    for (uint32_t i = plan->first, end = scratch->shares.count; i < end + (own ? own->stock.count : 0); i++) {
        uint64_t key = key_of(&plan->search, i < end ? scratch->shares.items[i].item : own->stock.items[i - end].item);
        least = key >= from && key < least ? key : least;
    }
    return least;
}

/* Brings the best source of the item that is not among the `taken` first ones to the place after them. */
static bool take_best(Plan *plan, uint32_t item, uint32_t taken) {
    BkScratch *scratch = plan->search.scratch;
    BkChoice *shares = scratch->shares.items + plan->first, *best = NULL;
    for (uint32_t i = taken; i < scratch->shares.count - plan->first; i++) {
        if (taken && shares[i].item == item && shares[i].object == shares[taken - 1].object)
            shares[i].why = BK_WHY_TAKEN; /* each is visited once */
        if (shares[i].item == item && !shares[i].why && (!best || bk_ranks_before(&plan->search, &shares[i], best)))
            best = &shares[i];
    }
    if (!best)
        return false;
    BkChoice other = shares[taken];
    shares[taken] = *best;
    *best = best == &shares[taken] ? *best : other;
    return true;
}

static bool can_gather(Plan *plan, uint32_t item, uint32_t count) {
    BkSearch *search = &plan->search;
    BkScratch *scratch = search->scratch;
    const BkStock *own = bk_stock(search->agent, item);
    uint32_t carried = own ? bk_unreserved(search->agent, own, search->agent) : 0, taken = 0;
    uint64_t there = carried;
    for (uint32_t i = plan->first; i < scratch->shares.count; i++)
        there += scratch->shares.items[i].item == item ? scratch->shares.items[i].count : 0;
    if (there < count)
        return false;
    for (uint32_t i = plan->first; carried < count && i < scratch->shares.count; i++)
        if (scratch->shares.items[i].item == item)
            scratch->shares.items[i].why = bk_measure(search, &scratch->shares.items[i], INFINITY);
    for (uint32_t have = carried; have < count; taken++) {
        if (!take_best(plan, item, taken))
            return false;
        BkChoice *share = &scratch->shares.items[plan->first + taken];
        share->count = share->count < count - have ? share->count : count - have;
        share->shortage = 0;
        have += share->count;
    }
    scratch->shares.count = plan->first + taken;
    return true;
}

BkAvailability bk_plan_shares(const BkSearch *search) {
    if (search->want->from != BK_FROM_FIRST || !search->want->count)
        return BK_ABSENT;
    BkWant one = *search->want;
    one.count = 1;
    Plan plan = {.sweep.visit = look_at, .search = *search, .first = search->scratch->shares.count};
    plan.search.want = &one;
    plan.search.takes_over = false;
    for (uint32_t i = 0; search->want->count > 1 && i < bk_servers(search)->offers.count; i++) {
        plan.offer = bk_servers(search)->offers.items[i];
        if (plan.offer->interaction->items && !plan.offer->interaction->gather) /* nobody waits for a booked share */
            bk_sweep_offer(&plan.search, plan.offer, NULL, &plan.sweep, search->within);
    }
    for (uint64_t key = 0; (key = least_key_from(&plan, key)) != NO_KEY; key++)
        if (can_gather(&plan, (uint32_t)key, search->want->count))
            return BK_AVAILABLE;
    search->scratch->shares.count = plan.first;
    return plan.is_held_up ? BK_HELD_UP : BK_ABSENT;
}
