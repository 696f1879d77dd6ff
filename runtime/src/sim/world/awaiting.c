/* Who waits for an object, or the world, to change. */
#include "sim/world/awaiting.h"

#include "sim/world/objects.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b) {
    BkObjectId x = *(const BkObjectId *)a, y = *(const BkObjectId *)b;
    return (x > y) - (x < y);
}

/* A watcher adds itself in each of its turns, so a full list first drops its repeats and those who are gone. */
static void tidy(BkSim *sim, BkWatchers *watchers) {
    BkObjectId *ids = watchers->items;
    uint32_t kept = 0;
    qsort(ids, watchers->count, sizeof *ids, by_id);
    for (uint32_t i = 0; i < watchers->count; i++)
        if (bk_object(sim, ids[i]) && (!kept || ids[kept - 1] != ids[i]))
            ids[kept++] = ids[i];
    watchers->count = kept;
    BK_RESERVE(&sim->pool, *watchers, kept + 1);
}

void bk_watchers_add(BkSim *sim, BkWatchers *watchers, const BkObject *watcher) {
    uint32_t count = watchers->count;
    if (count && watchers->items[count - 1] == watcher->id)
        return;
    if (count && count == watchers->capacity)
        tidy(sim, watchers);
    BK_PUSH(&sim->pool, *watchers, watcher->id);
}

void bk_watchers_poke(BkSim *sim, BkWatchers *watchers) {
    while (watchers->count)
        bk_poke_id(sim, watchers->items[--watchers->count]);
}

void bk_watch(BkSim *sim, BkObject *object, const BkObject *watcher) {
    if (object == watcher) {
        object->is_awaited = true;
        return;
    }
    bk_watchers_add(sim, &bk_extra(sim, object)->watchers, watcher);
    object->is_watched = true;
}

void bk_await_world(BkSim *sim, const BkObject *awaiter, BkTopic topic, uint32_t subject) {
    bk_bell_add(&sim->awaiting[topic][subject % BK_BELLS], &sim->pool, awaiter->rank);
}

void bk_wake_all_world_awaiters(BkSim *sim) {
    for (BkTopic topic = BK_TOPIC_GROUND; topic < BK_TOPICS; topic++)
        for (uint32_t subject = 0; subject < BK_BELLS; subject++)
            bk_wake_world_awaiters(sim, topic, subject);
}
