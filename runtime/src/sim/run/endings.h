/* How runs end. */
#pragma once

#include "sim/run/graph.h"

BkProgress bk_run_end(BkThread *thread, BkRun *run); /* once it has an ending and no frames */
uint64_t bk_cleanup_deadline(const BkFrame *top);
void bk_check_cleanup(BkThread *thread); /* cuts off one that has taken too long */
void bk_cut_cleanup(BkThread *thread);   /* the outermost under way, with all inside it */
void bk_drop_pending(BkSim *sim, BkObject *agent, BkEnding ending, BkCause cause);

/* Ends `run` and what is inside it, at the agent's next turn. A cleanup under way is spared, unless `cut` skips. */
void bk_cut_run(BkSim *sim, BkRun *run, BkEnding ending, BkCause cause, BkCut cut);
void bk_cut_frames(BkFrame *top, BkCut cut);
void bk_end_claim(BkSim *sim, BkRun *run, BkCause cause); /* fails it wherever it is: running, pending or held */
void bk_evict(BkSim *sim, BkRun *run, BkCause cause);     /* likewise, and frees its place and its items at once */
void bk_leave_line(BkSim *sim, BkRun *run);               /* leaves it ready for another claim */
