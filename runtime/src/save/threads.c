/* The section of what is under way: each object's own thread, and an agent's queue and runs. */
#include "save/frames.h"
#include "save/requests.h"
#include "save/runs.h"
#include "save/sections.h"
#include "sim/body/postures.h"
#include "sim/run/endings.h"
#include "sim/tick/step.h"
#include "sim/world/errands.h"

static void put_own_thread(BkWriter *w, const BkExtra *extra) {
    bk_put(w, extra ? extra->stage : BK_STAGE_DONE);
    bk_put(w, extra && extra->stage ? extra->start_at : 0);
    bk_put_frames(w, extra ? extra->top : NULL);
    bk_put(w, 0);
}

static void get_own_thread(BkReader *r, BkObject *object) {
    BkSim *sim = r->sim;
    BkExtra nothing = {0}, *extra = object && object->extra ? object->extra : &nothing;
    if (object)
        bk_poke(sim, object);
    extra->stage = (BkStage)bk_get_up_to(r, BK_STAGE_MAIN);
    extra->start_at = bk_get_any(r);
    const BkGraph *graph = extra != &nothing && extra->stage ? bk_stage_graph(sim, object) : NULL;
    if (bk_get_frames(r, graph, &extra->top, 0))
        bk_cut_frames(extra->top, BK_CUT_CLEAN);
    if (!graph)
        extra->stage = object && object->type && object->type->main ? BK_STAGE_MAIN : BK_STAGE_DONE;
}

static void put_threads_of(BkWriter *w, const BkObject *object) {
    bk_put_id(w, object->id);
    put_own_thread(w, object->extra);
    bk_put_queue(w, object->agent ? object->agent->mind : NULL);
    bk_put_runs(w, object);
}

static void get_threads_of(BkReader *r, BkObjectId id) {
    BkObject *object = id ? bk_object(r->sim, id) : &r->sim->script;
    BkObject *agent = object && object->agent ? object : NULL;
    get_own_thread(r, object);
    bk_get_queue(r, agent);
    bk_get_runs(r, id, agent);
}

/* The script comes last, and its id of 0 ends the list. */
static void put_threads(BkWriter *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *object = sim->by_age.items[i];
        if (object && (object->agent || (object->extra && object->extra->stage)))
            put_threads_of(w, object);
    }
    put_threads_of(w, &sim->script);
}

static void get_threads(BkReader *r) {
    for (BkObjectId last = 0, id = 1; id; last = id) {
        id = bk_get_any(r);
        bk_require(r, !id || id > last);
        get_threads_of(r, id);
    }
}

static bool has_claim_on_mount(const BkSim *sim, const BkObject *agent) {
    const BkObject *mount = bk_object(sim, agent->agent->mounted_on);
    for (const BkRun *claim = agent->agent->claims; mount && claim; claim = claim->next_own)
        if (claim->object == mount)
            return true;
    for (const BkRun *claim = mount ? mount->claims : NULL; claim; claim = claim->next_on_object)
        if (bk_rider_of(claim) == agent->id)
            return true;
    return false;
}

static void finish_threads(BkReader *r) {
    BkSim *sim = r->sim;
    bk_link_loaded_claims(r);
    for (uint32_t i = 0; i < sim->by_age.count; i++)
        if (sim->by_age.items[i]->agent && !has_claim_on_mount(sim, sim->by_age.items[i]))
            bk_dismount(sim, NULL, NULL, sim->by_age.items[i]);
    BK_GIVE_LIST(&sim->pool, r->claims);
    BK_GIVE_LIST(&sim->pool, r->changed);
}

const BkSection bk_threads_section = {put_threads, get_threads, finish_threads};
