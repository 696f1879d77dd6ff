/* Picking objects up and setting them down. */
#include "sim/run/carrying.h"

#include "sim/body/postures.h"
#include "sim/body/walks.h"
#include "sim/run/endings.h"
#include "sim/run/nodes.h"
#include "sim/run/runs.h"
#include "sim/world/events.h"
#include "sim/world/holding.h"
#include "sim/world/objects.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"

static void tell(BkSim *sim, const BkObject *object) {
    BkEvent *event = bk_emit(sim, BK_EVENT_HELD, NULL, object);
    if (event)
        event->holder = object->is_held ? bk_holder(object)->id : 0;
}

/* Whoever is lifted stops where it is. Only what it does by itself goes on. */
static void stop(BkSim *sim, BkObject *agent) {
    BkRun *root = bk_root(agent);
    BkCause cause = {.why = BK_WHY_CANCELLED, .text = bk_intern(sim, "the agent was picked up")};
    if (root && root->object != agent)
        bk_cut_run(sim, root, BK_ENDS_INTERRUPTED, cause, BK_CUT_CLEAN);
    bk_walk_stop(sim, agent);
    bk_dismount(sim, NULL, NULL, agent);
    bk_poke(sim, agent);
}

static const char *give(BkSim *sim, BkObject *holder, BkObject *object) {
    if (!bk_can_hold(holder, object))
        return "something would hold itself, or be piled over 32 high";
    if (object->agent)
        stop(sim, object);
    for (const BkRun *claim = object->claims; claim; claim = claim->next_on_object)
        if (claim->agent->agent->mounted_on == object->id)
            bk_dismount(sim, NULL, NULL, claim->agent);
    bk_hold(sim, holder, object);
    BkObject *base = (BkObject *)bk_base_of(holder);
    if (base->agent && base->agent->walk.arrival) {
        bk_track_walker(sim, base);
        bk_poke(sim, base);
    }
    bk_poke_claimers(sim, object);
    tell(sim, object);
    return NULL;
}

const char *bk_pick_up(BkSim *sim, BkObject *agent, BkObject *object) {
    if (bk_carrier(object) && bk_carrier(object) != agent)
        return "another holds it";
    return bk_count_claimers(object, agent, false) ? "another has claimed it" : give(sim, agent, object);
}

static void drop(BkSim *sim, BkObject *object) {
    bk_let_go(sim, object, bk_offset_point(sim, object, (BkVector){0}));
    BkVector free = object->position;
    if (object->agent && !bk_nav_is_free(&sim->nav, free) && bk_nav_step_out(&sim->nav, &sim->pool, &free))
        bk_relocate(sim, object, free, (BkVector){0});
    tell(sim, object);
}

const char *bk_set_down(BkSim *sim, BkObject *agent, BkObject *object, BkObject *onto) {
    uint32_t count = bk_count_held(agent);
    if (object ? bk_carrier(object) != agent : !count)
        return object ? "the agent does not hold it" : "the agent holds nothing";
    object = object ? object : agent->extra->status->held.items[count - 1];
    if (onto)
        return give(sim, onto, object);
    drop(sim, object);
    return NULL;
}

void bk_part_with_holdings(BkSim *sim, BkObject *object) {
    while (bk_count_held(object))
        drop(sim, object->extra->status->held.items[bk_count_held(object) - 1]);
    if (object->is_held)
        bk_let_go(sim, object, object->position);
}

static BkProgress unless(const BkAct *act, const char *obstacle) {
    return obstacle ? BK_ACT_FAILS(act, "%s", obstacle) : BK_DONE;
}

BkProgress bk_do_pick_up(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    return object ? unless(act, bk_pick_up(act->sim, act->subject, object))
                  : bk_act_lacks(act, act->op->other, "object");
}

BkProgress bk_do_set_down(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, NULL), *onto = bk_act_object(act, act->op->second, NULL);
    if ((act->op->other && !object) || (act->op->second && !onto))
        return bk_act_lacks(act, act->op->other && !object ? act->op->other : act->op->second, "what");
    return unless(act, bk_set_down(act->sim, act->subject, object, onto));
}
