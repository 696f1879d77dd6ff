/* Who waits for an object, or the world, to change. A wake is for once: whoever still waits says so again in the turn
 * that follows. */
#pragma once

#include "sim/world/world.h"

void bk_watchers_add(BkSim *sim, BkWatchers *watchers, const BkObject *watcher);
void bk_watchers_poke(BkSim *sim, BkWatchers *watchers);

/* `watcher` may be the object itself. */
void bk_watch(BkSim *sim, BkObject *object, const BkObject *watcher);

void bk_await_world(BkSim *sim, const BkObject *awaiter, BkTopic topic, uint32_t subject);
void bk_wake_all_world_awaiters(BkSim *sim);

static inline void bk_wake_world_awaiters(BkSim *sim, BkTopic topic, uint32_t subject) {
    BkBell *bell = &sim->awaiting[topic][subject % BK_BELLS];
    if (!bell->is_set)
        return;
    sim->rung_at = sim->tick;
    bk_bell_ring(bell, &sim->timers);
}

/* After a change of its needs or its way, which only watchers are not told of otherwise. */
static inline void bk_wake_watchers(BkSim *sim, BkObject *object) {
    if (!object->is_watched)
        return;
    object->is_watched = false;
    bk_watchers_poke(sim, &object->extra->watchers);
}

static inline void bk_wake_awaiters(BkSim *sim, BkObject *object) {
    if (object->is_awaited)
        bk_poke(sim, object);
    bk_wake_watchers(sim, object);
}
