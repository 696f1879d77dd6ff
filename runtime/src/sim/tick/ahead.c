/* A turn follows pointers from an object to its agent, its run and its frame, and in a crowd each is a cache miss. So
 * before each turn, each of the next few is taken one pointer further, and the misses pass while others work. */
#include "sim/tick/ahead.h"

#include "sim/search/vicinity.h"
#include "sim/world/status.h"

enum { CACHE_LINE = 64 };

static BK_ALWAYS_INLINE void fetch(const void *block, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        BK_PREFETCH((const char *)block + offset);
    BK_PREFETCH((const char *)block + size - 1);
}

/* Each of these reads what the one before has fetched. The object may have gone meanwhile, and another taken its place.
 */

static void fetch_parts(const BkSim *sim, const BkObject *object) {
    if (object->agent)
        fetch(object->agent, bk_herd(sim, object->type)->agent_size);
    if (object->extra)
        fetch(object->extra, sizeof(BkExtra));
}

static void fetch_run(const BkSim *sim, const BkObject *object) {
    if (bk_status_of(object))
        fetch(object->extra->status, sizeof(BkStatus));
    if (object->extra && object->extra->top)
        fetch(object->extra->top, sizeof(BkFrame));
    if (object->agent && object->agent->run)
        fetch(object->agent->run, sizeof(BkRun));
    else if (object->agent && sim->atlas)
        bk_fetch_vicinity(sim, object->position, false);
}

static void fetch_frame(const BkSim *sim, const BkObject *object) {
    if (bk_status_of(object)) {
        BK_PREFETCH(object->extra->status->duties.items);
        BK_PREFETCH(object->extra->status->effects.items);
    }
    const BkRun *run = object->agent ? object->agent->run : NULL;
    if (object->agent && !run && sim->atlas)
        bk_fetch_vicinity(sim, object->position, true);
    if (!run)
        return;
    BK_PREFETCH(run->want);
    if (run->object)
        fetch(run->object, sizeof(BkObject));
    if (run->top)
        fetch(run->top, sizeof(BkFrame));
}

/* What the end of a use reads. */
static void fetch_rest(const BkSim *sim, const BkObject *object) {
    const BkRun *run = object->agent ? object->agent->run : NULL;
    if (!run || !run->top || !run->object)
        return;
    BK_PREFETCH(run->top->boosts.items);
    BK_PREFETCH(run->object->waiters);
    BK_PREFETCH(&bk_herd(sim, run->object->type)->grid.entries.items[run->object->entry]);
}

static void step(const BkSim *sim, BkAhead *ahead) {
    const BkObject **objects = ahead->objects;
    if (objects[3])
        fetch_rest(sim, objects[3]);
    if (objects[2])
        fetch_frame(sim, objects[2]);
    if (objects[1])
        fetch_run(sim, objects[1]);
    if (objects[0])
        fetch_parts(sim, objects[0]);
    objects[3] = objects[2], objects[2] = objects[1], objects[1] = objects[0], objects[0] = NULL;
    if (ahead->rank == BK_NO_RANK)
        return;
    objects[0] = sim->by_age.items[ahead->rank];
    if (objects[0])
        fetch(objects[0], sizeof(BkObject));
    ahead->rank = bk_timers_next_due(&sim->timers, ahead->rank + 1);
    if (ahead->rank != BK_NO_RANK)
        BK_PREFETCH(&sim->by_age.items[ahead->rank]);
}

void bk_fetch_ahead(const BkSim *sim, BkAhead *ahead, uint32_t rank) {
    if (ahead->rank <= rank) {
        ahead->rank = rank;
        for (int i = 0; i < BK_TURNS_AHEAD; i++)
            step(sim, ahead);
    }
    step(sim, ahead);
}
