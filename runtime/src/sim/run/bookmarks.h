/* Going on with an interrupted request where it left off. */
#pragma once

#include "sim/run/graph.h"

bool bk_resumes(const BkRun *root, BkWhy why); /* it is queued again when it is interrupted so */
void bk_set_bookmark(BkSim *sim, BkRun *root);

/* As a run starts: gives it its bookmark's frames, and sends the agent back to where it was. False if it starts anew.
 */
bool bk_open_bookmark(BkSim *sim, BkRun *run);

/* How many of a node's `ticks` are still to wait, and that as a share of the whole. */
uint64_t bk_ticks_left(const BkThread *thread, uint64_t ticks, double *share);
void bk_end_stint(BkThread *thread, bool is_complete); /* as the top frame's wait ends */
