/* A run, phase by phase. */
#pragma once

#include "sim/run/graph.h"

BkRun *bk_root(const BkObject *agent);
BkRun *bk_run_new(BkSim *sim, BkObject *agent, BkRun *parent, const BkWant *want); /* takes over its `thens` */
void bk_run_free(BkSim *sim, BkRun *run);
BkProgress bk_run_inside(BkThread *thread, const BkWant *want, bool holds);
void bk_run_begin(BkSim *sim, BkRun *run); /* a new outermost one, which has its claim; interrupts as needed */
bool bk_runs_advance(BkThread *thread);    /* true: again, once the doomed are destroyed */
uint64_t bk_runs_wake(const BkSim *sim, const BkObject *agent);
