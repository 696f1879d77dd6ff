/* Tuning: the smallest change to some numbers with which a scene meets all its aims. It changes no package. */
#pragma once

#include "core/base/progress.h"
#include "core/tune/freedom.h"
#include "core/wording/figures.h"

enum { ED_TUNE_MOST_NUMBERS = 200, ED_TUNE_MOST_RUNS = 100000 };

typedef struct EdTuneOptions {
    const char *scene; /* null: the package's own */
    guint64 first_seed;
    guint seed_count; /* to search on; each check has twice as many others */
    guint runs;       /* the most candidates; 0: 300, or 20 for each number if that is more */
    guint threads;    /* 0: one for each core. The answer does not depend on it. */
} EdTuneOptions;

typedef struct EdTunedNumber {
    char *path;
    double old, value;
    char *old_text, *text; /* as they are written */
    int bound;             /* -1 or 1 if the value is the low or the high end of its range */
} EdTunedNumber;

typedef struct EdTunedAim {
    char *id, *title;
    EdRange range;
    double before, after; /* its means with the old and the new numbers, over the same seeds */
    double nearest;       /* of any candidate */
    bool is_met;
    char *verdict; /* why it is missed, as a sentence; else null */
} EdTunedAim;

typedef struct EdTuning {
    GArray *numbers; /* of EdTunedNumber: one for each freedom, moved or not */
    GArray *aims;    /* of EdTunedAim, in the scene's order */
    guint change_count, tried;
    bool is_met, was_stopped;
    guint64 first_check; /* the seeds that it was checked on */
    guint check_count;   /* 0 if it was stopped before; the means are then the search's own */
    char *account;       /* "Tried 52 candidates on seeds 1 to 10, and checked the result on seeds 11 to 30." */
} EdTuning;

void ed_tuning_free(EdTuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdTuning, ed_tuning_free)

/* It copies what it needs, so any thread may run it while editing goes on. The project has no errors. Fails if the
 * scene has no aim, or there is no freedom. */
typedef struct EdTuner EdTuner;
EdTuner *ed_tuner_new(EdProject *project, const GArray *freedoms, const EdTuneOptions *options, GError **error);
void ed_tuner_free(EdTuner *tuner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdTuner, ed_tuner_free)

/* Blocks. Cancelled, it gives the best so far, or G_IO_ERROR_CANCELLED if there is none. It also fails if the content
 * gives an `error` event as it is; a candidate that gives one is never chosen. */
EdTuning *ed_tuner_run(EdTuner *tuner, const EdProgress *progress, GError **error);
guint ed_tuner_count_tried(const EdTuner *tuner); /* any thread may ask meanwhile */

/* Gives the project the new values, as one undo step. If one of those numbers is gone or has been edited since, it
 * changes nothing and says which. */
bool ed_tuning_apply(const EdTuning *tuning, EdProject *project, GError **error);
