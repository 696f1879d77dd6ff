/* A turn follows pointers from an object to its agent, its run and its frame, and in a crowd each is a cache miss. So
 * before each turn, each of the next few is taken one pointer further, and the misses pass while others work. */
#include "sim/tick/ahead.h"

#include "sim/search/vicinity.h"
#include "sim/tick/decide.h"

enum { CACHE_LINE = 64 };

static BK_ALWAYS_INLINE void fetch(const void *block, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        BK_PREFETCH((const char *)block + offset);
    BK_PREFETCH((const char *)block + size - 1);
}

/* Null for one whose turn will not get past its agent. */
static const BkObject *fetch_run(const BkSim *sim, const BkObject *agent) {
    if (bk_only_polls(sim, agent))
        return NULL;
    if (agent->agent->run)
        fetch(agent->agent->run, sizeof(BkRun));
    else if (sim->atlas)
        bk_fetch_vicinity(sim, agent->position, false);
    return agent;
}

static const BkObject *fetch_frame(const BkSim *sim, const BkObject *agent) {
    const BkRun *run = agent->agent->run;
    if (!run && sim->atlas)
        bk_fetch_vicinity(sim, agent->position, true);
    if (!run)
        return NULL;
    BK_PREFETCH(run->want);
    if (run->object)
        fetch(run->object, sizeof(BkObject));
    if (run->top)
        fetch(run->top, sizeof(BkFrame));
    return run->top && run->object ? agent : NULL;
}

/* What the end of a use reads. */
static void fetch_rest(const BkSim *sim, const BkRun *run) {
    if (!run || !run->top || !run->object)
        return;
    BK_PREFETCH(run->top->boosts.items);
    BK_PREFETCH(run->object->waiters);
    BK_PREFETCH(&bk_herd(sim, run->object->type)->grid.entries.items[run->object->entry]);
}

/* An object may have gone since the last step, and another have taken its place. */
static bool is_agent(const BkObject *object) {
    return object && object->agent;
}

static void step(const BkSim *sim, BkAhead *ahead) {
    const BkObject **objects = ahead->objects;
    if (is_agent(objects[3]))
        fetch_rest(sim, objects[3]->agent->run);
    objects[3] = is_agent(objects[2]) ? fetch_frame(sim, objects[2]) : NULL;
    objects[2] = is_agent(objects[1]) ? fetch_run(sim, objects[1]) : NULL;
    objects[1] = objects[0];
    if (is_agent(objects[0]))
        fetch(objects[0]->agent, bk_herd(sim, objects[0]->type)->agent_size);
    objects[0] = NULL;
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
