/* Whether each `first` of an interaction has a candidate now. */
#include "sim/search/prerequisites.h"

#include "sim/search/candidates.h"
#include "sim/search/company.h"
#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/shares.h"
#include "sim/world/occupancy.h"

/* Lookups that one decision remembers; those that one prerequisite may lead to. */
enum { REMEMBERED = 32, NESTED = 256 };

typedef struct Lookup {
    BkSweep sweep;
    BkSearch search;
    const BkOffer *offer;
    BkAvailability availability, before; /* `before`: by the earlier offers */
} Lookup;

static bool is_on_chain(const BkSearch *search, const BkReason *reason) {
    uint32_t depth = 0;
    for (;; search = search->outer) {
        if (search->want->reason == reason || ++depth >= BK_MAX_NESTING)
            return true;
        if (!search->outer)
            break;
    }
    for (const BkRun *run = search->run; run && run->want->from == BK_FROM_FIRST && run->parent; run = run->parent)
        if (run->parent->want->reason == reason)
            return true;
    return false;
}

static void look_at(BkSweep *sweep, const BkObject *object) {
    Lookup *lookup = (Lookup *)sweep;
    BkChoice choice = {.object = object, .offer = lookup->offer};
    if (!bk_cull_cheaply(&lookup->search, &choice) && !bk_cull_prerequisites(&lookup->search, &choice)) {
        bool has_way = !bk_measure(&lookup->search, &choice, INFINITY);
        lookup->availability = has_way ? BK_AVAILABLE : bk_is_contested(object) ? BK_HELD_UP : lookup->availability;
    } else if (choice.is_held_up) {
        lookup->availability = BK_HELD_UP;
    }
    if (bk_lacks_for_all(&choice) && !choice.is_held_up) /* also those that were visited first, and are taken */
        lookup->availability = lookup->before;
    if (lookup->availability == BK_AVAILABLE || bk_lacks_for_all(&choice))
        sweep->radius = -1;
}

BkSearch bk_search_inside(const BkSearch *outer, const BkWant *want) {
    BkSearch search;
    bk_search_init(&search, outer->sim, outer->scratch, outer->agent, want);
    search.outer = outer;
    search.is_hypothetical = outer->is_hypothetical;
    search.is_wishful = outer->is_wishful;
    search.takes_over = outer->takes_over;
    search.is_repeat = true;
    return search;
}

static BkAvailability look_up(const BkSearch *outer, const BkWant *want) {
    uint32_t allowance = NESTED, *left = outer->lookups_left ? outer->lookups_left : &allowance;
    if (is_on_chain(outer, want->reason) || !*left)
        return BK_ABSENT;
    --*left;
    Lookup lookup = {.sweep.visit = look_at, .search = bk_search_inside(outer, want)};
    lookup.search.lookups_left = left;
    BkScratch *scratch = outer->scratch;
    uint32_t remembered = scratch->lookups.count, shares = scratch->shares.count;
    lookup.search.first_lookup = remembered;
    for (uint32_t i = 0; i < bk_servers(&lookup.search)->offers.count && lookup.availability != BK_AVAILABLE; i++) {
        lookup.offer = bk_servers(&lookup.search)->offers.items[i];
        lookup.before = lookup.availability;
        bk_sweep_offer(&lookup.search, lookup.offer, NULL, &lookup.sweep, lookup.search.within);
    }
    BkAvailability shared = lookup.availability == BK_AVAILABLE ? BK_ABSENT : bk_plan_shares(&lookup.search);
    scratch->lookups.count = remembered; /* what was found further in holds only on this chain */
    scratch->shares.count = shares;
    return shared > lookup.availability ? shared : lookup.availability;
}

static bool same_lookup(const BkWant *a, const BkWant *b) {
    return a->reason == b->reason && a->count == b->count && a->target == b->target &&
           (a->items ? a->items->text : 0) == (b->items ? b->items->text : 0);
}

static BkAvailability availability_of(const BkSearch *search, const BkWant *want) {
    BkScratch *scratch = search->scratch;
    for (uint32_t i = search->first_lookup; i < scratch->lookups.count; i++)
        if (same_lookup(&scratch->lookups.items[i].want, want))
            return scratch->lookups.items[i].availability;
    BkAvailability availability = look_up(search, want);
    if (scratch->lookups.count < search->first_lookup + REMEMBERED)
        BK_PUSH(scratch->pool, scratch->lookups, (BkLookup){*want, availability});
    return availability;
}

bool bk_want_first(BkSearch *search, const BkChoice *choice, uint32_t index, BkWant *want) {
    const BkWish *first = &choice->offer->interaction->firsts.items[index];
    search->view.object = choice->object;
    if (first->condition && bk_holds(&search->view, first->condition))
        return false;
    *want = bk_want_of(&search->view, first, BK_FROM_FIRST, search->want->urgency);
    return true;
}

BkWhy bk_cull_prerequisites(BkSearch *search, BkChoice *choice) {
    BkWhy why = BK_WHY_NONE;
    for (uint32_t i = 0; i < choice->offer->interaction->firsts.count && !search->is_resuming; i++) {
        BkWant want;
        BkAvailability availability =
            bk_want_first(search, choice, i, &want) ? availability_of(search, &want) : BK_AVAILABLE;
        if (availability == BK_AVAILABLE)
            continue;
        if (!why || availability == BK_ABSENT)
            choice->rule_index = i;
        why = BK_WHY_PREREQUISITE;
        choice->rule = BK_RULE_FIRST;
        choice->is_held_up = availability == BK_HELD_UP;
        if (!choice->is_held_up)
            break;
    }
    return why || !choice->offer->interaction->gather || bk_could_gather(search, choice) ? why : BK_WHY_TOO_FEW;
}

static bool reads_object(const BkExpression *expression) {
    return expression && expression->reads_object;
}

bool bk_lacks_for_all(const BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    for (uint32_t i = 0; i < interaction->firsts.count; i++) {
        const BkWish *first = &interaction->firsts.items[i];
        if (reads_object(first->condition) || reads_object(first->count) || reads_object(first->target))
            return false;
    }
    return choice->rule == BK_RULE_FIRST;
}
