/* Turning, mounting and being moved. Each act is the game's task if it asked for those, else a stand-in. */
#include "sim/body/postures.h"

#include "sim/body/footing.h"
#include "sim/body/tasks.h"
#include "sim/body/walks.h"
#include "sim/world/awaiting.h"
#include "sim/world/errands.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"

#define SEAT_RADIUS 0.25

BkProgress bk_turn(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector facing,
                   BkObjectId target) {
    if (!agent->agent || !bk_is_hosted(sim, wait, BK_TASK_TURN)) {
        if (agent->agent) {
            bk_face(agent, facing);
            bk_wake_awaiters(sim, agent);
        } else {
            bk_move(sim, agent, agent->position, facing);
        }
        return BK_DONE;
    }
    bk_task_begin(sim, wait, waiter,
                  (BkTask){.kind = BK_TASK_TURN,
                           .agent = agent->id,
                           .target = target,
                           .point = bk_position(sim, agent),
                           .facing = bk_direction(facing, bk_facing(agent))});
    return BK_WAITS;
}

static BkTask seat_of(const BkSim *sim, const BkRun *run) {
    const BkSlot *slot = &run->object->type->slots.items[run->slot];
    return (BkTask){.kind = BK_TASK_MOUNT,
                    .target = run->object_id,
                    .point = bk_offset_point(sim, run->object, slot->seat),
                    .facing = bk_turned(slot->facing, bk_facing(run->object))};
}

BkProgress bk_mount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, const BkRun *run) {
    if (run->slot == BK_NO_INDEX || !run->object->type->is_physical || agent == run->object)
        return BK_DONE;
    bk_walk_stop(sim, agent);
    BkTask task = seat_of(sim, run);
    task.agent = agent->id;
    if (!bk_in_range(task.point))
        return BK_FAILS;
    agent->agent->stand = bk_access_point(sim, run->object, run->slot, run->access);
    if (bk_is_hosted(sim, wait, BK_TASK_MOUNT)) {
        bk_task_begin(sim, wait, waiter, task);
        return BK_WAITS;
    }
    agent->agent->mounted_on = task.target;
    bk_relocate(sim, agent, task.point, task.facing);
    return BK_DONE;
}

BkProgress bk_dismount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent) {
    BkAgent *body = agent->agent;
    if (!body->mounted_on)
        return BK_DONE;
    bk_find_footing(sim, agent);
    if (bk_is_hosted(sim, wait, BK_TASK_DISMOUNT)) {
        bk_task_begin(
            sim, wait, waiter,
            (BkTask){.kind = BK_TASK_DISMOUNT, .agent = agent->id, .target = body->mounted_on, .point = body->stand});
        return BK_WAITS;
    }
    body->mounted_on = 0;
    bk_relocate(sim, agent, body->stand, (BkVector){0});
    return BK_DONE;
}

/* The game may carry an agent about its seat, and off it while it does the dismount that it was given. */
static bool is_carried_off(const BkSim *sim, const BkObject *agent, BkVector position) {
    const BkObject *mount = bk_object(sim, agent->agent->mounted_on);
    BkVector seat = agent->position;
    for (const BkRun *run = mount ? mount->claims : NULL; run; run = run->next_on_object)
        if ((run->agent == agent || bk_rider_of(run) == agent->id) && run->slot != BK_NO_INDEX)
            seat = seat_of(sim, run).point;
    if (bk_distance(position, seat) <= SEAT_RADIUS)
        return false;
    for (uint32_t i = sim->settings.host_tasks & BK_TASK_DISMOUNT ? sim->tasks.count : 0; i--;) {
        const BkTaskRecord *record = &sim->tasks.items[i];
        if (record->state == BK_TASK_OPEN && record->task.kind == BK_TASK_DISMOUNT && record->task.agent == agent->id)
            return false;
    }
    return true;
}

void bk_move(BkSim *sim, BkObject *object, BkVector position, BkVector facing) {
    if (object->agent && object->agent->walk.arrival) {
        bk_walk_on_from(sim, object, position, facing);
        return;
    }
    if (object->agent && object->agent->mounted_on && is_carried_off(sim, object, position))
        object->agent->mounted_on = 0;
    bk_relocate(sim, object, position, facing);
    for (const BkRun *run = object->agent ? NULL : object->claims; run; run = run->next_on_object) {
        if (run->agent->agent->mounted_on != object->id || run->slot == BK_NO_INDEX)
            continue;
        BkTask seat = seat_of(sim, run);
        run->agent->agent->stand = bk_access_point(sim, object, run->slot, run->access);
        bk_relocate(sim, run->agent, seat.point, seat.facing);
    }
}
