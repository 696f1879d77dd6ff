/* A run, phase by phase. */
#pragma once

#include "sim/run/graph.h"

BkRun *bk_root(const BkObject *agent);
BkRun *bk_run_new(BkSim *sim, BkObject *agent, BkRun *parent, const BkWant *want); /* takes over its errand */
void bk_run_free(BkSim *sim, BkRun *run);
void bk_run_claim(BkSim *sim, BkRun *run, const BkChoice *choice); /* and takes from free will what it must */
void bk_run_move(BkSim *sim, BkRun *run, const BkChoice *choice);  /* out of its line */
BkProgress bk_run_fails(BkSim *sim, BkRun *run, BkCause cause);    /* one without frames; returns BK_AGAIN */
BkProgress bk_run_inside(BkThread *thread, const BkWant *want, bool holds);
void bk_run_begin(BkSim *sim, BkRun *run); /* a new outermost one, which has its claim; interrupts as needed */
bool bk_runs_advance(BkThread *thread);    /* true: again, once the doomed are destroyed */
uint64_t bk_runs_wake(BkSim *sim, const BkObject *agent);
