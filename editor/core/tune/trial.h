/* One candidate's trial: its scene, run to the end on some seeds. */
#pragma once

#include "api/inspect.h"
#include "core/base/progress.h"
#include "core/tune/candidates.h"

typedef struct EdTrialPlan {
    const char *scene;
    guint aim_count, threads;
    guint64 first_seed;
    guint seed_count;
} EdTrialPlan;

/* Fills a reading for each aim. For ED_TRIAL_BROKEN, `error` says what happened on the first such seed. */
EdTrial ed_trial_run(BkLibrary *library, const EdTrialPlan *plan, const EdProgress *progress, EdReading *readings,
                     GError **error);
