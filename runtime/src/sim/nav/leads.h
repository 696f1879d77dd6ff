/* The queue of a search: a binary heap of the nodes that it has reached. */
#pragma once

#include "base/pool.h"

typedef struct BkLead {
    uint64_t total;
    uint32_t remaining; /* the estimate, coarsely: of equal totals, the one nearer the goal goes first */
    uint32_t node;
} BkLead;

typedef BK_LIST(BkLead) BkLeads;

static inline bool bk_goes_before(BkLead a, BkLead b) {
    return a.total < b.total + (a.remaining < b.remaining);
}

static inline void bk_leads_raise(BkLead *items, uint32_t at, BkLead lead) {
    for (; at && bk_goes_before(lead, items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = lead;
}

/* There is room for it. */
static inline void bk_leads_add(BkLeads *leads, BkLead lead) {
    bk_leads_raise(leads->items, leads->count++, lead);
}

/* The hole sinks to the bottom without a branch that could be mispredicted, and the last lead seldom rises far. */
static inline BkLead bk_leads_take(BkLeads *leads) {
    BkLead *items = leads->items, first = items[0], last = items[--leads->count];
    uint32_t at = 0;
    for (uint32_t child, count = leads->count; (child = 2 * at + 1) < count; at = child) {
        child += bk_goes_before(items[child + 1], items[child]) & (child + 1 < count);
        items[at] = items[child];
    }
    bk_leads_raise(items, at, last);
    return first;
}
