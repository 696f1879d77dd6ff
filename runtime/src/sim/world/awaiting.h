/* Who waits for an object to change. A wake is for once: whoever still waits says so again in the turn that follows. */
#pragma once

#include "sim/world/world.h"

/* `watcher` is any other object. The object itself, and those who have claimed it, need only set `is_awaited`. */
void bk_watch(BkSim *sim, BkObject *object, const BkObject *watcher);

void bk_poke_watchers(BkSim *sim, const BkObject *object);
void bk_poke_awaiters(BkSim *sim, BkObject *object);

/* After a change of its needs or its way, which only watchers are not told of otherwise. */
static inline void bk_wake_watchers(BkSim *sim, const BkObject *object) {
    if (object->is_awaited)
        bk_poke_watchers(sim, object);
}

static inline void bk_wake_awaiters(BkSim *sim, BkObject *object) {
    if (object->is_awaited)
        bk_poke_awaiters(sim, object);
}
