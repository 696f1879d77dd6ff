/* Objects that are carried, or lie on others. What is held is where its outermost holder is, and blocks no tile. */
#pragma once

#include "base/assert.h"
#include "sim/world/status.h"

static inline BkObject *bk_holder(const BkObject *object) {
    BK_ASSERT(!object->is_held || object->extra);
    return object->is_held ? object->extra->status->holder : NULL;
}

/* The outermost holder, or the object itself. */
static inline const BkObject *bk_base_of(const BkObject *object) {
    while (object->is_held)
        object = object->extra->status->holder;
    return object;
}

/* The nearest agent among its holders, or null. */
static inline const BkObject *bk_carrier(const BkObject *object) {
    do
        object = bk_holder(object);
    while (object && !object->agent);
    return object;
}

static inline uint32_t bk_count_held(const BkObject *holder) {
    return bk_status_of(holder) ? holder->extra->status->held.count : 0;
}

bool bk_can_hold(const BkObject *holder,
                 const BkObject *object); /* nothing would hold itself, nor the pile be too high */
void bk_hold(BkSim *sim, BkObject *holder, BkObject *object);
void bk_let_go(BkSim *sim, BkObject *object, BkVector position);

/* For a walker's load: its entries in the grids, which may lag by `slack`. */
void bk_track_held(BkSim *sim, const BkObject *holder, BkVector position, double slack);
