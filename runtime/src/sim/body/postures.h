/* Turning, mounting and being moved. An act that takes time fills `wait`, and pokes `waiter` when it ends. */
#pragma once

#include "sim/body/waits.h"

BkProgress bk_turn(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector facing,
                   BkObjectId target);
BkProgress bk_mount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, const BkRun *run);
BkProgress bk_dismount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent); /* at once for a null wait */
void bk_move(BkSim *sim, BkObject *object, BkVector position, BkVector facing);            /* from outside */
