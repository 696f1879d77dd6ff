/* The tasks that the game does. */
#pragma once

#include "sim/world/world.h"

/* Null `wait` and the tasks that the game did not ask for are the stand-ins'. */
static inline bool bk_is_hosted(const BkSim *sim, const BkWait *wait, int32_t kind) {
    return wait && sim->settings.host_tasks & (uint32_t)kind;
}

BkTaskRecord *bk_task_begin(BkSim *sim, BkWait *wait, const BkObject *waiter, BkTask task);
BkTaskRecord *bk_task(const BkSim *sim, BkToken token); /* null if it is forgotten; void once another begins */
void bk_task_announce(BkSim *sim, const BkTaskRecord *record, int32_t phase);
void bk_task_settle(BkSim *sim, BkTaskRecord *record, bool succeeded);
void bk_task_cancel(BkSim *sim, BkTaskRecord *record);
bool bk_task_was_cancelled(const BkSim *sim, BkToken token); /* since the last load, however long ago */
void bk_tasks_carry_cancelled(BkSim *sim, const BkSim *old); /* across a reload */
void bk_tasks_cancel_for(BkSim *sim, const BkObject *object);
