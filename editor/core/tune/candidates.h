/* The candidates of a search: each set of values that was tried, what the aims read there, and which is best. */
#pragma once

#include "core/tune/knob.h"
#include "core/wording/figures.h"

#include <glib.h>
#include <stdbool.h>

enum { ED_MOST_KNOBS = 200 };

/* An aim's mean over some seeds, and that mean's standard error. */
typedef struct EdReading {
    double mean, error;
} EdReading;

typedef enum EdTrial {
    ED_TRIAL_DONE,
    ED_TRIAL_BROKEN, /* the values give the content an error */
    ED_TRIAL_STOPPED
} EdTrial;

/* What a search knows of the content. */
typedef struct EdProblem {
    const EdKnob *knobs;
    const EdRange *aims;
    guint knob_count, aim_count;
    guint budget; /* the most candidates */
    /* Reads every aim at these values. Batch 0 is the seeds to search on; each other batch has seeds of its own. */
    EdTrial (*measure)(void *user, const double *values, guint batch, EdReading *readings);
    void *user;
} EdProblem;

typedef struct EdCandidate {
    double *values;
    EdReading *readings; /* null if it is broken */
} EdCandidate;

typedef struct EdCandidates {
    const EdProblem *problem;
    GPtrArray *all;        /* in the order of trying; the first has the old values */
    GHashTable *by_values; /* of GBytes */
    guint limit;           /* of `all`, for now */
    bool stopped;
    double *scales;   /* of each aim, so that their misses add up */
    double *cautions; /* of each aim: further room to keep, after a check has failed */
} EdCandidates;

/* Tries the old values. Clear it whatever this returns. */
EdTrial ed_candidates_init(EdCandidates *self, const EdProblem *problem);
void ed_candidates_clear(EdCandidates *self);

/* Measures the values, unless they were tried before. Null at the limit, and once it is stopped. */
const EdCandidate *ed_candidates_try(EdCandidates *self, const double *values);

/* The part of an aim's range in which a mean is likely to stay within the range on other seeds. */
EdRange ed_candidates_safe_range(const EdCandidates *self, guint aim, EdReading reading);

typedef struct EdMerit {
    double miss;   /* of the aims, each by its scale; infinite for a broken candidate */
    double risk;   /* the same, of their safe ranges */
    double noise;  /* how much of the risk may be luck */
    double change; /* the sum of each knob's move as a share of its range */
} EdMerit;

EdMerit ed_candidates_merit(const EdCandidates *self, const EdCandidate *candidate);
const EdCandidate *ed_candidates_best(const EdCandidates *self); /* no miss, then least risk, then least change */
