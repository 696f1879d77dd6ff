/* Who waits for an object, or the world, to change. */
#include "sim/world/awaiting.h"

#include "sim/world/objects.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b) {
    BkObjectId x = *(const BkObjectId *)a, y = *(const BkObjectId *)b;
    return (x > y) - (x < y);
}

/* A watcher adds itself in each of its turns, so a full list first drops its repeats and those who are gone. */
static void tidy(BkSim *sim, BkExtra *extra) {
    BkObjectId *ids = extra->watchers.items;
    uint32_t kept = 0;
    qsort(ids, extra->watchers.count, sizeof *ids, by_id);
    for (uint32_t i = 0; i < extra->watchers.count; i++)
        if (bk_object(sim, ids[i]) && (!kept || ids[kept - 1] != ids[i]))
            ids[kept++] = ids[i];
    extra->watchers.count = kept;
    BK_RESERVE(&sim->pool, extra->watchers, kept + 1);
}

void bk_watch(BkSim *sim, BkObject *object, const BkObject *watcher) {
    BkExtra *extra = bk_extra(sim, object);
    uint32_t count = extra->watchers.count;
    object->is_awaited = true;
    if (count && extra->watchers.items[count - 1] == watcher->id)
        return;
    if (count && count == extra->watchers.capacity)
        tidy(sim, extra);
    BK_PUSH(&sim->pool, extra->watchers, watcher->id);
}

void bk_poke_watchers(BkSim *sim, const BkObject *object) {
    while (object->extra && object->extra->watchers.count)
        bk_poke_id(sim, object->extra->watchers.items[--object->extra->watchers.count]);
}

void bk_poke_awaiters(BkSim *sim, BkObject *object) {
    object->is_awaited = false;
    bk_poke(sim, object);
    bk_poke_watchers(sim, object);
}

void bk_await_world(BkSim *sim, const BkObject *awaiter, uint32_t what) {
    bk_bell_add(&sim->awaiting, &sim->pool, awaiter->rank);
    sim->awaited |= UINT64_C(1) << what % 64;
}

void bk_wake_world_awaiters(BkSim *sim, uint32_t what) {
    if (!(sim->awaited >> what % 64 & 1))
        return;
    sim->awaited = 0;
    sim->rung_at = sim->tick;
    bk_bell_ring(&sim->awaiting, &sim->timers);
}
