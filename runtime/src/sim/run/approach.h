/* A run between its claim and its graph: the walk, the line, and asking again whether it may. */
#pragma once

#include "sim/run/graph.h"

BkProgress bk_approach(BkThread *thread, BkRun *run);
BkProgress bk_wait_in_line(BkThread *thread, BkRun *run);
uint64_t bk_approach_wake(const BkSim *sim, const BkRun *run); /* in either phase */
BkProgress bk_run_start(BkThread *thread, BkRun *run);         /* once it has its place */

bool bk_sees_better_place(BkSim *sim, const BkRun *run); /* than its line; it is then the scratch memory's best */
