/* Stock: the items that objects hold, and those of them that runs have reserved. */
#include "sim/world/stock.h"

#include "sim/world/ageing.h"
#include "sim/world/events.h"
#include "sim/world/objects.h"
#include "sim/world/traits.h"

static const BkItem *item_of(const BkSim *sim, const BkStock *stock) {
    return bk_program_at(sim->program, BK_KIND_ITEM, stock->item);
}

static uint32_t kinds_held(const BkObject *object) {
    return object->extra ? object->extra->stock.count : 0;
}

static uint32_t place_of(const BkObject *object, uint32_t item) {
    uint32_t index = 0;
    while (index < kinds_held(object) && object->extra->stock.items[index].item < item)
        index++;
    return index;
}

BkStock *bk_stock(const BkObject *object, uint32_t item) {
    uint32_t index = place_of(object, item);
    bool found = index < kinds_held(object) && object->extra->stock.items[index].item == item;
    return found ? &object->extra->stock.items[index] : NULL;
}

uint64_t bk_reserved_by_others(const BkObject *object, const BkStock *stock, const BkObject *agent) {
    uint64_t reserved = stock->reserved;
    for (const BkRun *run = reserved && agent && agent->agent ? agent->agent->claims : NULL; run; run = run->next_own)
        if (run->object == object && run->item == stock->item)
            reserved -= run->reserved;
    return reserved;
}

uint32_t bk_unreserved(const BkObject *object, const BkStock *stock, const BkObject *agent) {
    uint64_t reserved = bk_reserved_by_others(object, stock, agent);
    return reserved < stock->count ? stock->count - (uint32_t)reserved : 0;
}

double bk_stock_count(const BkSim *sim, const BkObject *object, BkSymbol label) {
    double count = 0;
    for (uint32_t i = 0; i < kinds_held(object); i++)
        if (bk_item_is(item_of(sim, &object->extra->stock.items[i]), label))
            count += object->extra->stock.items[i].count;
    return count;
}

static void shrink(BkStock *stock, BkRun *run, uint64_t by) {
    BK_ASSERT(run->item == stock->item && run->reserved <= stock->reserved);
    uint32_t less = (uint32_t)(by < run->reserved ? by : run->reserved);
    run->reserved -= less;
    stock->reserved -= less;
}

/* What no longer fits comes off `agent`'s reservations first, then off the newest. */
static void trim_reservations(const BkObject *object, BkStock *stock, const BkObject *agent) {
    for (BkRun *run = agent && agent->agent ? agent->agent->claims : NULL; run; run = run->next_own)
        if (stock->reserved > stock->count && run->object == object && run->item == stock->item)
            shrink(stock, run, stock->reserved - stock->count);
    for (BkRun *run = object->claims; run && stock->reserved > stock->count;) {
        run = run->previous_on_object;
        if (run->item == stock->item)
            shrink(stock, run, stock->reserved - stock->count);
        if (run == object->claims)
            break;
    }
}

/* Returns whether it has changed. */
static bool set_count(BkSim *sim, BkObject *object, uint32_t item, uint32_t count, const BkObject *agent) {
    const BkItem *kind = bk_program_at(sim->program, BK_KIND_ITEM, item);
    BkStock *stock = bk_stock(object, item);
    uint32_t before = stock ? stock->count : 0;
    count = count < BK_MAX_STOCK ? count : BK_MAX_STOCK;
    if (!stock && count) {
        uint32_t index = place_of(object, item);
        BkExtra *extra = bk_extra(sim, object);
        BK_INSERT(&sim->pool, extra->stock, index, (BkStock){item, 0, 0});
        stock = &extra->stock.items[index];
    }
    if (!stock)
        return false;
    if (bk_ages(kind))
        bk_ages_fit(sim, object, kind, count);
    stock->count = count;
    trim_reservations(object, stock, agent);
    bk_note_change(sim, object);
    return count != before;
}

static void tell(BkSim *sim, const BkObject *object, uint32_t item, const char *why) {
    BkEvent *event = object->id ? bk_emit(sim, BK_EVENT_STOCKED, NULL, object) : NULL;
    if (!event)
        return;
    event->item = item_of(sim, bk_stock(object, item))->named.id;
    event->count = bk_stock(object, item)->count;
    event->why = why;
}

void bk_stock_set(BkSim *sim, BkObject *object, uint32_t item, uint32_t count) {
    bk_events_reserve(sim, 1);
    if (set_count(sim, object, item, count, NULL))
        tell(sim, object, item, NULL);
}

void bk_stock_restore(BkSim *sim, BkObject *object, uint32_t item, uint32_t count) {
    const BkStock *stock = bk_stock(object, item);
    set_count(sim, object, item, (stock ? stock->count : 0) + count, NULL);
}

void bk_stock_spoil(BkSim *sim, BkObject *object, const BkItem *item, uint32_t count) {
    set_count(sim, object, item->named.index, bk_stock(object, item->named.index)->count - count, object);
    tell(sim, object, item->named.index, "spoiled");
    if (item->becomes)
        bk_stock_add(sim, object, item->becomes->named.index, count);
}

void bk_stock_add(BkSim *sim, BkObject *object, uint32_t item, uint32_t count) {
    const BkStock *stock = bk_stock(object, item);
    bk_stock_set(sim, object, item, (stock ? stock->count : 0) + count);
}

uint32_t bk_stock_pick(const BkSim *sim, const BkObject *object, const BkObject *agent, const BkLabels *offered,
                       const BkLabels *wanted, uint32_t count) {
    const BkLabels *order = wanted ? wanted : offered;
    for (uint32_t k = 0; k < order->count; k++)
        for (uint32_t i = 0; i < kinds_held(object); i++) {
            const BkStock *stock = &object->extra->stock.items[i];
            const BkItem *item = item_of(sim, stock);
            if (stock->count >= count && bk_item_is(item, order->items[k]) && bk_item_is_any(item, offered) &&
                bk_unreserved(object, stock, agent) >= count)
                return stock->item;
        }
    return BK_NO_INDEX;
}

/* Moves up to `count` of one item, and returns how many. */
static uint32_t move(BkSim *sim, const BkTransfer *transfer, BkStock *stock, uint32_t count) {
    uint32_t free = bk_unreserved(transfer->from, stock, transfer->agent), moved = free < count ? free : count;
    if (!moved || transfer->to == transfer->from)
        return moved;
    if (transfer->to && bk_ages(item_of(sim, stock)))
        bk_ages_move(sim, transfer->from, transfer->to, item_of(sim, stock), moved);
    BkRun *run = transfer->run;
    if (run && run->object == transfer->from && run->item == stock->item)
        shrink(stock, run, moved);
    set_count(sim, transfer->from, stock->item, stock->count - moved, transfer->agent);
    tell(sim, transfer->from, stock->item, NULL);
    if (transfer->to)
        bk_stock_add(sim, transfer->to, stock->item, moved);
    return moved;
}

uint64_t bk_transferable(const BkSim *sim, const BkTransfer *transfer) {
    const BkObject *from = transfer->from;
    uint64_t there = 0;
    for (uint32_t i = 0; i < kinds_held(from); i++)
        if (bk_item_is_any(item_of(sim, &from->extra->stock.items[i]), transfer->labels))
            there += bk_unreserved(from, &from->extra->stock.items[i], transfer->agent);
    return there;
}

bool bk_transfer(BkSim *sim, const BkTransfer *transfer) {
    const BkObject *from = transfer->from;
    const BkLabels *labels = transfer->labels;
    if (bk_transferable(sim, transfer) < transfer->count)
        return false;
    uint32_t left = transfer->count;
    const BkRun *run = transfer->run;
    BkStock *reserved = run && run->object == from && run->reserved ? bk_stock(from, run->item) : NULL;
    if (reserved && bk_item_is_any(item_of(sim, reserved), labels))
        left -= move(sim, transfer, reserved, left);
    for (uint32_t k = 0; k < (labels ? labels->count : 1); k++)
        for (uint32_t i = 0; left && i < kinds_held(from); i++)
            if (!labels || bk_item_is(item_of(sim, &from->extra->stock.items[i]), labels->items[k]))
                left -= move(sim, transfer, &from->extra->stock.items[i], left);
    return true;
}
