/* The tasks that the game does. */
#include "sim/body/tasks.h"

#include "sim/body/postures.h"
#include "sim/body/walks.h"
#include "sim/world/awaiting.h"
#include "sim/world/objects.h"

enum { CANCELLED_MINUTES = 60 }; /* for which a cancelled task is saved; then only its token is remembered */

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
    BK_ASSERT(bk_is_hosted(sim, wait, task.kind));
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
    BK_ASSERT(record->state == BK_TASK_OPEN);
    close_task(sim, record, succeeded ? BK_TASK_DONE : BK_TASK_FAILED);
    const BkTask *task = &record->task;
    BkObject *agent = bk_object(sim, task->agent);
    if (!agent || !agent->agent || (!succeeded && task->kind != BK_TASK_DISMOUNT))
        return;
    if (task->kind == BK_TASK_DISMOUNT) {
        bk_dismount(sim, NULL, NULL, agent);
    } else if (task->kind == BK_TASK_TURN) {
        bk_face(agent, task->facing);
        bk_wake_awaiters(sim, agent);
    } else if (task->kind == BK_TASK_MOUNT && bk_object(sim, task->target)) {
        bk_walk_stop(sim, agent);
        agent->agent->mounted_on = task->target;
        bk_relocate(sim, agent, task->point, task->facing);
    } else if (task->kind == BK_TASK_WALK && bk_distance(agent->position, task->point) > task->radius) {
        bk_relocate(sim, agent, task->point, (BkVector){0});
    }
}

/* Where the token's block is, or belongs. */
static uint32_t find_block(const BkSim *sim, BkToken token) {
    uint32_t low = 0, high = sim->cancelled.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sim->cancelled.items[middle].first < token - token % 64)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_block_of(const BkSim *sim, uint32_t block, BkToken token) {
    return block < sim->cancelled.count && sim->cancelled.items[block].first == token - token % 64;
}

bool bk_task_was_cancelled(const BkSim *sim, BkToken token) {
    uint32_t block = find_block(sim, token);
    return is_block_of(sim, block, token) && sim->cancelled.items[block].bits >> token % 64 & 1;
}

static void note_cancelled(BkSim *sim, BkToken token) {
    uint32_t block = find_block(sim, token);
    if (!is_block_of(sim, block, token))
        BK_INSERT(&sim->pool, sim->cancelled, block, (BkCancelled){token - token % 64, 0});
    sim->cancelled.items[block].bits |= UINT64_C(1) << token % 64;
}

void bk_tasks_carry_cancelled(BkSim *sim, const BkSim *old) {
    for (uint32_t i = 0; i < old->cancelled.count; i++)
        for (unsigned bit = 0; bit < 64; bit++)
            if (old->cancelled.items[i].bits >> bit & 1)
                note_cancelled(sim, old->cancelled.items[i].first + bit);
}

void bk_task_cancel(BkSim *sim, BkTaskRecord *record) {
    if (!record || record->state != BK_TASK_OPEN)
        return;
    note_cancelled(sim, record->task.token);
    bk_task_announce(sim, record, BK_PHASE_CANCELLED);
    close_task(sim, record, BK_TASK_CANCELLED);
    record->forget_at = sim->tick + bk_ticks(sim, CANCELLED_MINUTES);
}

void bk_tasks_cancel_for(BkSim *sim, const BkObject *object) {
    for (uint32_t i = 0; i < sim->tasks.count; i++)
        if (sim->tasks.items[i].task.agent == object->id)
            bk_task_cancel(sim, &sim->tasks.items[i]);
}
