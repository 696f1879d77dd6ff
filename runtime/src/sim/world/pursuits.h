/* When an agent looks again for what it has not found. */
#pragma once

#include "sim/world/world.h"

void bk_come_free(BkSim *sim, BkObject *agent);                      /* it decides afresh in the next tick */
uint64_t bk_poll_period(const BkSim *sim, const BkTrigger *trigger); /* in ticks */

/* The pursuit of one of its triggers, as it would be had it made all its polls before `tick`. */
BkPursuit bk_pursuit_before(const BkSim *sim, const BkObject *agent, uint32_t index, uint64_t tick);
void bk_forget_lapsed_pursuits(BkSim *sim, BkObject *agent);
bool bk_is_holding_out(const BkSim *sim, const BkObject *agent, const BkReason *reason);

/* Brings forward to `tick` those of its looks for a reason that wait for a release. Returns whether there are any. */
bool bk_look_again(const BkSim *sim, const BkObject *agent, const BkReason *reason, uint64_t tick);
