/* Items spoil. */
#include "sim/tick/spoiling.h"

#include "sim/run/endings.h"
#include "sim/world/ageing.h"
#include "sim/world/events.h"
#include "sim/world/stock.h"

static bool awaits(const BkRun *run, const BkObject *object, uint32_t item) {
    return run->object == object && run->reserved && run->item == item && !run->started;
}

static BkRun *youngest_to_await(const BkObject *object, uint32_t item) {
    BkRun *youngest = NULL;
    for (BkRun *run = object->claims; run; run = run->next_on_object)
        youngest = awaits(run, object, item) ? run : youngest;
    for (BkRun *run = !youngest && object->agent ? object->agent->claims : NULL; run; run = run->next_own)
        if (awaits(run, object, item) && (!youngest || run->order > youngest->order))
            youngest = run;
    return youngest;
}

/* A reservation is a count, so it moves on to other free units by itself. */
static void spoil(BkSim *sim, BkObject *object, const BkItem *item, uint32_t count) {
    const BkStock *stock = bk_stock(object, item->named.index);
    for (BkRun *run; stock->reserved > stock->count - count && (run = youngest_to_await(object, stock->item));)
        bk_evict(sim, run,
                 (BkCause){.why = BK_WHY_STOCK, .text = bk_sentence(sim, "its %s has spoiled", item->named.id)});
    bk_stock_spoil(sim, object, item, count);
}

/* What they become may join the list, but is not due yet. */
void bk_tend_ages(BkSim *sim, BkObject *object) {
    const BkStatus *status = object->extra->status;
    for (uint32_t i = 0; i < status->ages.count; i++) {
        const BkAges *ages = &status->ages.items[i];
        uint32_t count = 0;
        for (uint32_t batch = 0; bk_spoils_at(sim, ages, batch) <= sim->tick; batch++)
            count += ages->batches.items[batch].count;
        if (count)
            spoil(sim, object, ages->item, count);
    }
}

uint64_t bk_ages_wake(const BkSim *sim, const BkStatus *status) {
    uint64_t wake = BK_NEVER;
    for (uint32_t i = 0; i < status->ages.count; i++)
        wake = bk_sooner(wake, bk_spoils_at(sim, &status->ages.items[i], 0));
    return wake;
}
