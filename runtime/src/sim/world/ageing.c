/* How old the units of items that do not keep are. */
#include "sim/world/ageing.h"

BkAges *bk_ages_of(const BkObject *object, const BkItem *item) {
    const BkStatus *status = bk_status_of(object);
    for (uint32_t i = 0; status && i < status->ages.count; i++)
        if (status->ages.items[i].item == item)
            return &status->ages.items[i];
    return NULL;
}

static BkAges *ages_for_writing(BkSim *sim, BkObject *object, const BkItem *item) {
    BkStatus *status = bk_status(sim, object);
    uint32_t index = 0;
    while (index < status->ages.count && status->ages.items[index].item->named.index < item->named.index)
        index++;
    if (index == status->ages.count || status->ages.items[index].item != item)
        BK_INSERT(&sim->pool, status->ages, index, (BkAges){.item = item});
    return &status->ages.items[index];
}

void bk_ages_add(BkSim *sim, BkObject *object, const BkItem *item, BkBatch batch) {
    BkAges *ages = ages_for_writing(sim, object, item);
    uint32_t index = ages->batches.count;
    while (index && ages->batches.items[index - 1].since > batch.since)
        index--;
    if (index && ages->batches.items[index - 1].since == batch.since)
        ages->batches.items[index - 1].count += batch.count;
    else
        BK_INSERT(&sim->pool, ages->batches, index, batch);
    ages->total += batch.count;
    if (object->id && !index) /* one that is still being prepared is poked as it enters */
        bk_poke(sim, object);
}

void bk_ages_fit(BkSim *sim, BkObject *object, const BkItem *item, uint32_t count) {
    BkAges *ages = bk_ages_of(object, item);
    uint64_t total = ages ? ages->total : 0;
    if (total < count)
        bk_ages_add(sim, object, item, (BkBatch){sim->tick, count - (uint32_t)total});
    if (!ages || total <= count)
        return;
    uint32_t gone = 0;
    for (; gone < ages->batches.count && total - ages->batches.items[gone].count >= count; gone++)
        total -= ages->batches.items[gone].count;
    BK_REMOVE(ages->batches, 0, gone);
    if (total > count)
        ages->batches.items[0].count -= (uint32_t)(total - count);
    ages->total = count;
}

/* The giver's ages are fitted when its count is set. */
void bk_ages_move(BkSim *sim, const BkObject *from, BkObject *to, const BkItem *item, uint32_t count) {
    const BkAges *ages = bk_ages_of(from, item);
    BK_ASSERT(from != to && ages->total >= count);
    for (uint32_t i = 0; count; i++) {
        BkBatch batch = ages->batches.items[i];
        batch.count = batch.count < count ? batch.count : count;
        bk_ages_add(sim, to, item, batch);
        count -= batch.count;
    }
}

uint64_t bk_spoils_at(const BkSim *sim, const BkAges *ages, uint32_t batch) {
    uint64_t keeps = bk_ticks(sim, ages->item->keeps);
    return batch < ages->batches.count ? ages->batches.items[batch].since + keeps + !keeps : BK_NEVER;
}
