/* Posting jobs, and how they end. */
#pragma once

#include "sim/run/graph.h"
#include "sim/world/board.h"

/* Takes `want`, `poster`, `expires` and who awaits it from `posting`. Null if the board is full. */
BkJob *bk_post(BkSim *sim, BkJob posting);
void bk_job_end(BkSim *sim, BkJob *job, int32_t event);                  /* withdrawn or expired */
void bk_withdraw_jobs_of(BkSim *sim, const BkObject *object);            /* which is about to go */
void bk_spare_job(BkSim *sim, const BkRun *run, const BkObject *object); /* the run is about to destroy it */
void bk_job_run_ended(BkSim *sim, const BkRun *root, BkEnding ending);
BkProgress bk_poll_post(BkThread *thread, BkFrame *frame, const BkOp *op);

bool bk_job_has_lost_party(const BkJob *job);
