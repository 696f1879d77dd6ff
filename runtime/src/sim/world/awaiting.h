/* Who waits for an object, or the world, to change. A wake is for once: whoever still waits says so again in the turn
 * that follows. */
#pragma once

#include "sim/world/world.h"

/* `watcher` is any other object. The object itself need only set `is_awaited`. */
void bk_watch(BkSim *sim, BkObject *object, const BkObject *watcher);

/* `what` is one of the world's attributes, or BK_GROUND: its floors, walls and areas, and where opaque things stand. */
enum { BK_GROUND = 63 };
void bk_await_world(BkSim *sim, const BkObject *awaiter, uint32_t what);
void bk_wake_world_awaiters(BkSim *sim, uint32_t what);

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
