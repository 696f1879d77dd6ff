/* Signals arrive: they end waits, run `hear` graphs and set triggers off. */
#pragma once

#include "sim/world/world.h"

bool bk_deliver_signals(BkSim *sim);                        /* a stage of a tick, after bk_mail_collect() */
uint64_t bk_drop_lapsed_requests(BkSim *sim, BkMind *mind); /* those of signals; returns when to again */
