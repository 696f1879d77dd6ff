/* Waiting: for time, for a built-in walk, and for the tasks that the game does. */
#include "sim/runs.h"

enum { CANCELLED_MINUTES = 60 }; /* for which finishing a cancelled task is no error */

static bool is_forgotten(const BkSim *sim, const BkTaskRecord *record) {
    return record->state == BK_TASK_GONE || (record->state == BK_TASK_CANCELLED && record->forget_at <= sim->tick);
}

BkTaskRecord *bk_task(const BkSim *sim, BkToken token) {
    uint32_t low = 0, high = sim->tasks.count;
    while (low < high) {
        BkTaskRecord *middle = &sim->tasks.items[low + (high - low) / 2];
        if (middle->task.token == token)
            return is_forgotten(sim, middle) ? NULL : middle;
        if (middle->task.token < token)
            low += (high - low) / 2 + 1;
        else
            high = low + (high - low) / 2;
    }
    return NULL;
}

static void tidy(BkSim *sim) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->tasks.count; i++)
        if (!is_forgotten(sim, &sim->tasks.items[i]))
            sim->tasks.items[kept++] = sim->tasks.items[i];
    sim->tasks.count = kept;
    sim->tasks_tidy_at = 2 * kept + 16;
}

void bk_task_announce(BkSim *sim, const BkTaskRecord *record, int32_t phase) {
    if (sim->announcements_read > sim->announcements.count / 2) {
        BK_REMOVE(sim->announcements, 0, sim->announcements_read);
        sim->announcements_read = 0;
    }
    BkTask task = record->task;
    const BkObject *agent = bk_object(sim, task.agent), *target = bk_object(sim, task.target);
    task.phase = phase;
    task.agent_key = agent ? agent->user_key : 0;
    task.target_key = target ? target->user_key : 0;
    BK_PUSH(&sim->pool, sim->announcements, task);
}

BkTaskRecord *bk_task_begin(BkSim *sim, BkWait *wait, const BkObject *waiter, BkTask task) {
    if (sim->tasks.count >= sim->tasks_tidy_at)
        tidy(sim);
    task.token = ++sim->tokens;
    BK_PUSH(&sim->pool, sim->tasks, (BkTaskRecord){.task = task, .waiter = waiter->id});
    BkTaskRecord *record = &sim->tasks.items[sim->tasks.count - 1];
    bk_task_announce(sim, record, BK_PHASE_BEGUN);
    *wait = (BkWait){.kind = BK_WAIT_TASK, .token = task.token, .subject = task.agent};
    return record;
}

static void close_task(BkSim *sim, BkTaskRecord *record, BkTaskState state) {
    BkObject *agent = bk_object(sim, record->task.agent);
    if (agent && agent->agent && agent->agent->walk.token == record->task.token && !agent->agent->walk.arrival)
        agent->agent->walk = (BkWalk){0};
    if (record->action)
        bk_pool_give(&sim->pool, record->arguments, record->action->params.count, sizeof(BkCell));
    record->action = NULL;
    record->arguments = NULL;
    record->state = state;
    bk_poke_id(sim, record->waiter);
}

void bk_task_settle(BkSim *sim, BkTaskRecord *record, bool succeeded) {
    close_task(sim, record, succeeded ? BK_TASK_DONE : BK_TASK_FAILED);
    const BkTask *task = &record->task;
    BkObject *agent = bk_object(sim, task->agent);
    if (!agent || !agent->agent || (!succeeded && task->kind != BK_TASK_DISMOUNT))
        return;
    if (task->kind == BK_TASK_DISMOUNT) {
        bk_dismount(sim, NULL, NULL, agent);
    } else if (task->kind == BK_TASK_TURN) {
        bk_face(agent, task->facing);
    } else if (task->kind == BK_TASK_MOUNT && bk_object(sim, task->target)) {
        bk_walk_stop(sim, agent);
        agent->agent->mounted_on = task->target;
        bk_relocate(sim, agent, task->point, task->facing);
    } else if (task->kind == BK_TASK_WALK && bk_distance(agent->position, task->point) > task->radius) {
        bk_relocate(sim, agent, task->point, (BkVector){0});
    }
}

void bk_task_cancel(BkSim *sim, BkTaskRecord *record) {
    if (!record || record->state != BK_TASK_OPEN)
        return;
    bk_task_announce(sim, record, BK_PHASE_CANCELLED);
    close_task(sim, record, BK_TASK_CANCELLED);
    record->forget_at = sim->tick + bk_ticks(sim, CANCELLED_MINUTES);
}

void bk_tasks_cancel_for(BkSim *sim, const BkObject *object) {
    for (uint32_t i = 0; i < sim->tasks.count; i++)
        if (sim->tasks.items[i].task.agent == object->id)
            bk_task_cancel(sim, &sim->tasks.items[i]);
}

BkProgress bk_wait_for(BkSim *sim, BkWait *wait, uint64_t ticks) {
    if (!wait || !ticks)
        return BK_DONE;
    *wait = (BkWait){.kind = BK_WAIT_TIME, .deadline = sim->tick + ticks};
    return BK_WAITS;
}

/* Null if the walk was stopped, or another has taken its place. */
static BkObject *walker_of(const BkSim *sim, const BkWait *wait) {
    BkObject *agent = bk_object(sim, wait->subject);
    return agent && agent->agent && agent->agent->walk.token == wait->token && agent->agent->walk.arrival ? agent
                                                                                                          : NULL;
}

static BkProgress poll_walk(BkSim *sim, const BkWait *wait) {
    BkObject *agent = walker_of(sim, wait);
    if (!agent)
        return BK_FAILS;
    if (sim->tick < agent->agent->walk.arrival)
        return BK_WAITS;
    bk_walk_stop(sim, agent);
    return BK_DONE;
}

static BkProgress poll_task(BkSim *sim, const BkWait *wait) {
    BkTaskRecord *record = bk_task(sim, wait->token);
    if (!record || record->state == BK_TASK_CANCELLED)
        return BK_FAILS;
    if (record->state == BK_TASK_OPEN)
        return BK_WAITS;
    bool succeeded = record->state == BK_TASK_DONE;
    record->state = BK_TASK_GONE;
    if (wait->kind == BK_WAIT_DISMOUNT)
        return BK_AGAIN;
    return succeeded ? BK_DONE : BK_FAILS;
}

BkProgress bk_wait_poll(BkSim *sim, BkWait *wait) {
    BkProgress progress = BK_AGAIN;
    if (wait->kind == BK_WAIT_TIME)
        progress = sim->tick < wait->deadline ? BK_WAITS : BK_DONE;
    else if (wait->kind == BK_WAIT_WALK)
        progress = poll_walk(sim, wait);
    else if (wait->kind != BK_WAIT_NONE)
        progress = poll_task(sim, wait);
    if (progress != BK_WAITS)
        *wait = (BkWait){0};
    return progress;
}

uint64_t bk_wait_wake(const BkSim *sim, const BkWait *wait) {
    if (wait->kind == BK_WAIT_NONE || wait->kind == BK_WAIT_TIME)
        return wait->deadline;
    if (wait->kind == BK_WAIT_WALK) {
        const BkObject *agent = walker_of(sim, wait);
        return agent ? agent->agent->walk.arrival : 0;
    }
    const BkTaskRecord *record = bk_task(sim, wait->token);
    return record && record->state == BK_TASK_OPEN ? BK_NEVER : 0;
}

void bk_wait_abandon(BkSim *sim, BkWait *wait) {
    BkObject *agent = wait->kind == BK_WAIT_WALK ? walker_of(sim, wait) : NULL;
    BkTaskRecord *record = wait->kind >= BK_WAIT_TASK ? bk_task(sim, wait->token) : NULL;
    if (agent)
        bk_walk_stop(sim, agent);
    bk_task_cancel(sim, record);
    if (record && record->state != BK_TASK_CANCELLED)
        record->state = BK_TASK_GONE;
    *wait = (BkWait){0};
}
