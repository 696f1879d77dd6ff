/* Objects that are carried, or lie on others. */
#include "sim/world/holding.h"

#include "sim/world/awaiting.h"
#include "sim/world/lookouts.h"
#include "sim/world/objects.h"

static uint32_t height_of(const BkObject *object) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < bk_count_held(object); i++) {
        uint32_t height = height_of(object->extra->status->held.items[i]);
        highest = height > highest ? height : highest;
    }
    return highest + 1;
}

bool bk_can_hold(const BkObject *holder, const BkObject *object) {
    uint32_t height = height_of(object);
    for (; holder; holder = bk_holder(holder), height++)
        if (holder == object)
            return false;
    return height <= BK_MAX_PILE;
}

static void leave_holder(BkObject *object) {
    BkStatus *status = object->extra->status, *holders = status->holder->extra->status;
    uint32_t index = holders->held.count - 1;
    while (holders->held.items[index] != object)
        index--;
    BK_REMOVE(holders->held, index, 1);
    status->holder = NULL;
}

static void note_holder(BkSim *sim, const BkObject *object, double reach) {
    BkHerd *herd = bk_herd(sim, object->type);
    if (!herd->is_mobile) {
        sim->layout++;
        bk_note_arrival(sim, herd);
        herd->sieves.count = 0; /* of its area */
        bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
    }
    herd->is_mobile = true;
    herd->holders_reach = bk_max(herd->holders_reach, reach);
    for (uint32_t i = 0; i < bk_count_held(object); i++)
        note_holder(sim, object->extra->status->held.items[i], reach);
}

void bk_hold(BkSim *sim, BkObject *holder, BkObject *object) {
    BK_ASSERT(bk_can_hold(holder, object));
    BkStatus *status = bk_status(sim, object), *holders = bk_status(sim, holder);
    BK_RESERVE(&sim->pool, holders->held, 1);
    if (object->is_held)
        leave_holder(object);
    BK_PUSH(&sim->pool, holders->held, object);
    status->holder = holder;
    bk_wake_awaiters(sim, holder);
    note_holder(sim, object, bk_base_of(holder)->type->reach);
    bk_set_held(sim, object, true, holder->position);
}

void bk_let_go(BkSim *sim, BkObject *object, BkVector position) {
    leave_holder(object);
    note_holder(sim, object, object->type->reach);
    bk_set_held(sim, object, false, position);
}

void bk_track_held(BkSim *sim, const BkObject *holder, BkVector position, double slack) {
    for (uint32_t i = 0; i < bk_count_held(holder); i++) {
        const BkObject *object = holder->extra->status->held.items[i];
        BkHerd *herd = bk_herd(sim, object->type);
        herd->grid.slack = bk_max(herd->grid.slack, slack);
        if (herd->is_tracked)
            bk_track(sim, herd, object, position);
        bk_track_held(sim, object, position, slack);
    }
}
