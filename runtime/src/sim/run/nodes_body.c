/* The nodes that the game may take over: go, turn, mount, dismount, animate and act. */
#include "sim/body/postures.h"
#include "sim/body/tasks.h"
#include "sim/body/walks.h"
#include "sim/run/chase.h"
#include "sim/run/nodes.h"
#include "sim/run/pauses.h"
#include "sim/search/distance.h"
#include "sim/search/refuge.h"
#include "sim/world/errands.h"
#include "sim/world/holding.h"
#include "sim/world/passages.h"
#include "sim/world/pose.h"

enum { ROAM_TRIES = 16, ROAM_DETOUR = 3 }; /* a spot may be that many radii further by the walk */

static bool find_spot(const BkAct *act, BkVector centre, BkVector *spot) {
    BkSim *sim = act->sim;
    BkVector origin = bk_origin(sim, act->subject);
    double radius = bk_clamp(bk_number(act->view, act->op->value, 0), 0, BK_FAR);
    double longest = ROAM_DETOUR * (radius + bk_distance(origin, centre)) + 2;
    for (int tries = 0; tries < ROAM_TRIES; tries++) {
        BkVector offset = {0};
        offset.x = (2 * bk_random(act->view->random) - 1) * radius;
        offset.y = (2 * bk_random(act->view->random) - 1) * radius;
        *spot = bk_plus(centre, offset);
        if (bk_nav_has_tiles(&sim->nav))
            *spot = (BkVector){bk_nearest(spot->x), bk_nearest(spot->y), spot->z};
        if (bk_distance(*spot, centre) > radius)
            continue;
        double walk = bk_nav_distance(bk_nav_query(sim, &sim->scratch, act->subject), origin, *spot, longest);
        if (walk >= 0 && walk <= longest)
            return true;
    }
    return false;
}

static BkProgress find_access(const BkAct *act, const BkObject *object, bool may_pause, BkVector *offset) {
    const BkRun *run = act->thread->run;
    uint32_t slot = run && run->object == object ? run->slot : BK_NO_INDEX, access = 0;
    for (uint32_t i = 0; act->op->word && i < object->type->slots.count; i++)
        if (object->type->slots.items[i].symbol == act->op->word)
            slot = i;
    BkProgress progress = bk_choose_access(act->sim, act->subject, object, &slot, &access, may_pause);
    if (progress == BK_DONE)
        *offset = object->type->slots.items[slot].access.items[access];
    return progress;
}

static BkProgress finds_no_way(const BkAct *act) {
    return BK_ACT_FAILS(act, "no way leads there");
}

static BkProgress go_to(const BkAct *act, const BkObject *object, bool may_pause) {
    const BkOp *op = act->op;
    BkFrame *frame = act->frame;
    BkSim *sim = act->sim;
    bool follows = !op->value && object != act->subject, has_chosen = bk_unpause(sim) == BK_PLANNING_WAY;
    BkVector offset = has_chosen ? sim->pace.offset : op->offset ? *op->offset : (BkVector){0};
    BkProgress progress =
        follows && !op->offset && !has_chosen ? find_access(act, object, may_pause, &offset) : BK_DONE;
    if (progress != BK_DONE)
        return progress == BK_FAILS ? finds_no_way(act) : progress;
    BkVector goal = bk_offset_point(sim, object, offset);
    sim->pace.offset = offset;
    if (may_pause && !op->value && bk_pauses_before_walk(sim, act->subject, act->wait, goal))
        return BK_WAITS;
    if (op->value && !find_spot(act, goal, &goal))
        return BK_ACT_FAILS(act, "no spot within its `roam` can be reached");
    progress = bk_walk(sim, act->wait, act->thread->owner, act->subject, goal, object == act->subject ? 0 : object->id);
    if (progress == BK_WAITS && follows) {
        frame->chase = frame->chase ? frame->chase : BK_TAKE(&sim->pool, BkChase);
        frame->chase->quarry = object->id;
        frame->chase->offset = offset;
        frame->chase->goal = goal;
    }
    return progress == BK_FAILS ? finds_no_way(act) : progress;
}

static BkProgress go_away(const BkAct *act, const BkObject *threat) {
    double radius = bk_clamp(bk_number(act->view, act->op->value, 0), 0, BK_FAR);
    BkVector refuge =
        bk_find_refuge(act->sim, act->subject, bk_position(act->sim, threat), radius, ROAM_DETOUR * radius + 2);
    BkProgress progress = bk_walk(act->sim, act->wait, act->thread->owner, act->subject, refuge, 0);
    return progress == BK_FAILS ? finds_no_way(act) : progress;
}

BkProgress bk_do_go(const BkAct *act) {
    if (!act->wait)
        return BK_DONE;
    const BkExpression *named = act->op->second ? act->op->second : act->op->other;
    const BkObject *object = bk_act_object(act, named, act->view->object);
    if (!object)
        return bk_act_lacks(act, named, "object");
    if (act->op->second)
        return go_away(act, object);
    object = bk_base_of(object);
    if (!object->type->is_physical) /* it is wherever the agent is */
        object = act->subject;
    bool may_pause = act->thread->run && act->subject == act->thread->owner && bk_may_pause(act->sim, act->subject);
    return go_to(act, object, may_pause);
}

static BkProgress follow(const BkAct *act, bool has_arrived) {
    BkSim *sim = act->sim;
    BkChase *chase = act->frame->chase;
    BkRun *run = act->thread->run;
    const BkObject *quarry = bk_object(sim, chase->quarry);
    if (!quarry)
        return BK_ACT_FAILS(act, "what it was walking to is gone");
    bool has_strayed =
        bk_has_strayed(sim, quarry, chase->goal, bk_offset_point(sim, quarry, chase->offset), has_arrived);
    if (has_arrived && !has_strayed)
        return BK_DONE;
    BkChaseTurn turn =
        bk_chase(sim, chase, act->subject, has_strayed, run ? bk_within(run->want, run->agent) : sim->program->within);
    if (turn == BK_CHASE_IS_TOO_LONG)
        return bk_node_fails(sim, run, BK_WHY_TOO_FAR, "it has moved, and following it took longer than `within`");
    if (!turn)
        return BK_WAITS;
    bk_wait_abandon(sim, act->wait);
    return go_to(act, bk_base_of(quarry), false);
}

BkProgress bk_poll_go(BkThread *thread, BkFrame *frame, const BkOp *op) {
    BkSim *sim = thread->sim;
    BkWaitKind kind = frame->wait.kind;
    BkWhy fault = bk_walk_fault(sim, &frame->wait);
    BkAct act = {sim, thread, &thread->view, frame, op, bk_object(sim, frame->wait.subject), &frame->wait};
    BkProgress progress = bk_wait_poll(sim, &frame->wait);
    bool looks =
        progress == BK_DONE || (progress == BK_WAITS && kind != BK_WAIT_DISMOUNT && bk_is_beat(sim, thread->owner));
    if (progress == BK_FAILS && fault != BK_WHY_UNREACHABLE)
        bk_node_fails(sim, thread->run, fault, "%s", bk_walk_fault_text(fault));
    else if (progress == BK_FAILS)
        finds_no_way(&act);
    else if (looks && frame->chase && act.subject && act.subject->agent &&
             (progress == BK_DONE || sim->crosser || !bk_is_at_passage(act.subject)))
        progress = follow(&act, progress == BK_DONE);
    if (progress != BK_WAITS)
        bk_frame_stop_waiting(sim, frame, false);
    return progress;
}

BkProgress bk_do_turn(const BkAct *act) {
    static const BkVector SIDES[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}}; /* front, back, left, right */
    const BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    if (!object || !object->type->is_physical)
        return BK_DONE;
    BkVector facing, position = bk_pose(act->sim, object, 0, &facing);
    facing = act->op->choice ? bk_turned(SIDES[act->op->choice - 1], facing)
                             : bk_minus(position, bk_position(act->sim, act->subject));
    return bk_turn(act->sim, act->wait, act->thread->owner, act->subject, facing, object->id);
}

BkProgress bk_do_mount(const BkAct *act) {
    BkRun *run = act->thread->run;
    if (!run || !run->object)
        return bk_act_lacks(act, NULL, "object");
    if (act->subject != run->agent) {
        BkObject *before = bk_object(act->sim, bk_rider_of(run));
        if (before && before->agent && before != act->subject && before->agent->mounted_on == run->object_id)
            bk_dismount(act->sim, NULL, NULL, before);
        bk_aside(act->sim, run)->rider = act->subject->id;
    }
    return bk_mount(act->sim, act->wait, act->thread->owner, act->subject, run);
}

BkProgress bk_do_dismount(const BkAct *act) {
    return bk_dismount(act->sim, act->wait, act->thread->owner, act->subject);
}

static BkTask task_for(const BkAct *act, int32_t kind, const char *name, double minutes) {
    return (BkTask){.kind = kind,
                    .agent = act->subject ? act->subject->id : 0,
                    .target = act->view->object ? act->view->object->id : 0,
                    .minutes = bk_max(minutes, 0),
                    .name = name};
}

BkProgress bk_do_animate(const BkAct *act) {
    double minutes = bk_number(act->view, act->op->minutes, 0);
    if (!bk_is_hosted(act->sim, act->wait, BK_TASK_ANIMATE))
        return bk_wait_for(act->sim, act->wait, bk_ticks(act->sim, minutes));
    bk_task_begin(act->sim, act->wait, act->thread->owner,
                  task_for(act, BK_TASK_ANIMATE, bk_text(act->sim, act->op->word), minutes));
    return BK_WAITS;
}

BkProgress bk_do_act(const BkAct *act) {
    const BkOp *op = act->op;
    const BkAction *action = op->action;
    if (!bk_is_hosted(act->sim, act->wait, BK_TASK_ACT))
        return bk_wait_for(act->sim, act->wait, bk_ticks(act->sim, action->minutes));
    BkCell *arguments = bk_pool_take(&act->sim->pool, action->params.count, sizeof *arguments);
    for (uint32_t i = 0; i < action->params.count; i++)
        arguments[i] = action->params.items[i].start;
    for (uint32_t i = 0; i < op->arguments.count; i++)
        arguments[op->arguments.items[i].param] = bk_evaluate(act->view, op->arguments.items[i].value);
    BkTaskRecord *record = bk_task_begin(act->sim, act->wait, act->thread->owner,
                                         task_for(act, BK_TASK_ACT, action->named.id, action->minutes));
    record->action = action;
    record->arguments = arguments;
    record->expected_type = op->variable ? op->variable->type : 0;
    return BK_WAITS;
}
