/* How old the units of items that do not keep are. The oldest always go first. */
#pragma once

#include "sim/world/status.h"

static inline bool bk_ages(const BkItem *item) {
    return item->keeps != BK_FOR_EVER;
}

BkAges *bk_ages_of(const BkObject *object, const BkItem *item); /* null if it has never held any */
void bk_ages_add(BkSim *sim, BkObject *object, const BkItem *item, BkBatch batch);
void bk_ages_fit(BkSim *sim, BkObject *object, const BkItem *item, uint32_t count); /* what is more is new */
void bk_ages_move(BkSim *sim, const BkObject *from, BkObject *to, const BkItem *item, uint32_t count);
uint64_t bk_spoils_at(const BkSim *sim, const BkAges *ages, uint32_t batch); /* BK_NEVER past the last */
