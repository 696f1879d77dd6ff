/* The section of gatherings. A member is known by its agent, and by the order of its claim. */
#include "sim/run/gatherings.h"
#include "save/sections.h"
#include "sim/world/errands.h"

static void put_gathering(BkWriter *w, const BkGathering *gathering) {
    bk_put(w, gathering->members.count);
    bk_put(w, gathering->finished);
    bk_put(w, gathering->deadline);
    bk_put(w, gathering->starts_at);
    for (uint32_t i = 0; i < gathering->members.count; i++) {
        const BkRun *member = gathering->members.items[i];
        bk_put_id(w, member->agent->id);
        bk_put(w, member->order);
        bk_put(w, member->aside->has_arrived);
    }
}

static void put_if_host(BkWriter *w, const BkRun *run) {
    if (run && bk_gathering_of(run) && bk_gathering_of(run)->members.items[0] == run)
        put_gathering(w, bk_gathering_of(run));
}

static void put_gatherings(BkWriter *w) {
    for (uint32_t i = 0; w->sim->program->uses.gatherings && i < w->sim->by_age.count; i++) {
        const BkAgent *agent = w->sim->by_age.items[i] ? w->sim->by_age.items[i]->agent : NULL;
        for (const BkRun *run = agent ? agent->run : NULL; run; run = run->parent)
            put_if_host(w, run);
        put_if_host(w, agent ? agent->pending : NULL);
    }
    bk_put_end(w);
}

static BkRun *get_member(BkReader *r) {
    const BkObject *object = bk_object(r->sim, bk_get_any(r));
    const BkAgent *agent = object ? object->agent : NULL;
    uint64_t order = bk_get_any(r);
    BkRun *run = !agent ? NULL : agent->pending && agent->pending->order == order ? agent->pending : agent->run;
    while (run && !(run->offer && run->order == order))
        run = run->parent;
    return run && run->offer->interaction->gather ? run : NULL;
}

static void get_gathering(BkReader *r, uint32_t count) {
    BkSim *sim = r->sim;
    BkGathering *gathering = BK_TAKE(&sim->pool, BkGathering);
    gathering->finished = (uint32_t)bk_get_up_to(r, BK_MAX_OBJECTS);
    gathering->deadline = bk_get_any(r);
    gathering->starts_at = bk_get_up_to(r, sim->tick + 1);
    bool has_lost_one = false;
    for (; count; count--) {
        BkRun *run = get_member(r);
        bool has_arrived = bk_get_flag(r);
        has_lost_one |= !run;
        if (!run)
            continue;
        bk_require(r, !bk_gathering_of(run) && (!gathering->offer || gathering->offer == run->offer) &&
                          (!run->object || !gathering->object || run->object == gathering->object) &&
                          (gathering->starts_at || !run->started) && (!has_arrived || run->admitted));
        gathering->offer = run->offer;
        gathering->object = run->object ? run->object : gathering->object;
        bk_aside(sim, run)->gathering = gathering;
        run->aside->has_arrived = has_arrived;
        BK_PUSH(&sim->pool, gathering->members, run);
    }
    if (!gathering->members.count) {
        BK_GIVE(&sim->pool, gathering);
        return;
    }
    if (gathering->object) {
        bk_require(r, !bk_gathering_at(gathering->object));
        bk_status(sim, gathering->object)->gathering = gathering;
        bk_poke(sim, gathering->object);
    }
    if (has_lost_one)
        bk_review_gathering(sim, gathering);
}

static void get_gatherings(BkReader *r) {
    for (uint32_t count; (count = bk_get_count(r));)
        get_gathering(r, count);
}

/* Whoever is at a `meet` of what is no longer a gathering goes on. */
static void finish_gatherings(BkReader *r) {
    for (uint32_t i = 0; i < r->sim->by_age.count; i++) {
        const BkObject *object = r->sim->by_age.items[i];
        BkFrame *top = object->agent && object->agent->run ? object->agent->run->top : NULL;
        if (top && !top->cut && top->wait.kind == BK_WAIT_MEETING && top->wait.deadline == BK_NEVER &&
            !bk_agents_gathering(object))
            top->wait.deadline = 0;
    }
}

const BkSection bk_gatherings_section = {put_gatherings, get_gatherings, finish_gatherings};
