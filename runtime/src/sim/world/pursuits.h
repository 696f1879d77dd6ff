/* When an agent looks again for what it has not found. */
#pragma once

#include "sim/world/world.h"

void bk_come_free(BkSim *sim, BkObject *agent); /* it decides afresh in the next tick */
void bk_forget_lapsed_pursuits(BkSim *sim, BkObject *agent);
bool bk_is_holding_out(const BkSim *sim, const BkObject *agent, const BkReason *reason);
void bk_wait_for_release(BkSim *sim, BkObject *object, const BkObject *agent);
void bk_wake_waiters(BkSim *sim, const BkObject *object);
