/* Jobs that do not depend on one another, on all cores. */
#pragma once

#include "core/base/progress.h"

/* Runs on any thread. `progress` is the job's own, with the cancellable of the whole. */
typedef void (*EdJob)(guint index, const EdProgress *progress, void *user);

/* Calls `job` once for each index below `count`, also after cancelling, and returns when all have. `threads` may be 0:
 * one for each core. */
void ed_jobs_run(guint count, guint threads, EdJob job, void *user, const EdProgress *progress);
