/* The queue of a search that wants only a length: its leads hang on rungs by their totals, in no order on each. That
 * takes a few steps where a heap takes dozens, but a node may be settled again. Leads stay in their list when they are
 * taken, as do those above the top rung. */
#pragma once

#include "base/portable.h"
#include "sim/nav/leads.h"

enum { BK_RUNGS = 64 };

typedef struct BkLadder {
    uint64_t foot;               /* the least total of the lowest rung */
    uint64_t held;               /* a bit for each rung with a lead */
    uint32_t shift;              /* a rung spans 2 to this power */
    uint32_t last[BK_RUNGS + 1]; /* each one's latest lead, from 1; a lead's `remaining` is the one before */
} BkLadder;

static inline void bk_ladder_hang(BkLadder *ladder, BkLead *leads, uint32_t index) {
    uint64_t rung = (leads[index].total - ladder->foot) >> ladder->shift;
    ladder->held |= (uint64_t)(rung < BK_RUNGS) << rung % BK_RUNGS;
    rung = rung < BK_RUNGS ? rung : BK_RUNGS;
    leads[index].remaining = ladder->last[rung];
    ladder->last[rung] = index + 1;
}

/* No total is below the foot, now or later. */
static inline void bk_ladder_set_up(BkLadder *ladder, const BkLeads *leads, uint64_t foot, uint32_t shift) {
    *ladder = (BkLadder){.foot = foot, .shift = shift};
    for (uint32_t i = 0, count = leads->count; i < count; i++)
        bk_ladder_hang(ladder, leads->items, i);
}

/* No lead that it holds has a lesser total. */
static inline uint64_t bk_ladder_least(const BkLadder *ladder) {
    return ladder->foot + ((uint64_t)bk_lowest_bit(ladder->held) << ladder->shift);
}

/* From the lowest rung that has one. */
static inline BkLead bk_ladder_take(BkLadder *ladder, const BkLead *leads) {
    uint32_t rung = bk_lowest_bit(ladder->held);
    BkLead lead = leads[ladder->last[rung] - 1];
    ladder->last[rung] = lead.remaining;
    ladder->held &= ladder->held - !lead.remaining;
    return lead;
}
