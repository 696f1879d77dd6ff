/* What is counted while one seed runs, and who is there to count. The files tally_*.c share it. */
#pragma once

#include "api/inspect.h"
#include "core/report/report_measure.h"

typedef struct EdKindTally EdKindTally;

/* An interaction of a definition. */
typedef struct EdUse {
    char *name;                  /* definition.interaction */
    double *counts, *gatherings; /* its rows' values; the second is null unless it gathers */
} EdUse;

struct EdKindTally {
    const char *id;
    const EdKindInfo *info;
    GHashTable *uses;   /* interaction -> EdUse */
    GHashTable *time;   /* an activity's name, by address -> its ticks, a double */
    GPtrArray *needs;   /* tally_samples.c's, for each need */
    GPtrArray *tracked; /* and for each tracked attribute */
    double lifetime;    /* ticks, of all who have left */
};

typedef struct EdThing {
    BkObjectId id;
    EdKindTally *kind;
    const char *label;
    double *counts; /* of its row, if it offers anything */
    guint64 born;
    guint open_runs; /* that name it; it is kept for them when it is gone */
    bool is_gone;
    GArray *engagements;        /* tally_runs.c's; null unless it is an agent */
    guint64 counted;            /* the tick up to which its time is booked */
    GArray *effects, *stock;    /* tally_systems.c's; null until there is one */
    guint64 gathered, deserted; /* one more than the last tick at which a gathering here was */
} EdThing;

typedef struct EdTally {
    const EdReportContent *content;
    BkWorld *world;
    EdReport *figures;
    guint64 ticks;
    double ticks_per_minute;
    GStringChunk *texts;
    GHashTable *kinds;  /* definition -> EdKindTally */
    GHashTable *things; /* id -> EdThing */
    GArray *sampled;    /* the ids of agents and of what has tracked attributes, oldest first; some may be gone */
    GHashTable *levels; /* tally_samples.c's: EdReportRow -> its sums */
    GHashTable *next_searches; /* a kind of request -> the tick from which to sample it again */
    GHashTable *jobs;          /* tally_systems.c's: those that are not done, by id */
} EdTally;

/* ---- tally.c ---- */

void ed_tally_init(EdTally *tally, const EdReportContent *content, BkWorld *world, guint64 seed, double minutes);
void ed_tally_clear(EdTally *tally);

#define ED_TALLY_ROW(tally, section, ...)                                                                              \
    ed_report_row((tally)->figures, &(EdReportRow){section, .subject = __VA_ARGS__})

const char *ed_tally_label(const EdTally *tally, BkObjectId object); /* definition# for all without a placed id */
EdKindTally *ed_tally_kind(const EdTally *tally, const char *definition);
EdUse *ed_tally_use(const EdTally *tally, const EdKindTally *kind, const char *interaction);
EdThing *ed_tally_thing(const EdTally *tally, BkObjectId id); /* null for none, and for one that is forgotten */
void ed_tally_meet(const EdTally *tally, const BkEvent *created);
void ed_tally_forget_if_done(const EdTally *tally, EdThing *thing);

/* Keeps the row's first event, with its sentence, as its example. Returns the row's values. */
double *ed_tally_witness(const EdTally *tally, EdReportRow *row, const BkEvent *event);

/* ---- tally_runs.c: uses, lines, time and causes ---- */

void ed_tally_run(const EdTally *tally, const BkEvent *event);
void ed_tally_unserved(const EdTally *tally, const BkEvent *event);
void ed_tally_close_time(const EdTally *tally, EdThing *thing, guint64 tick); /* when it leaves, or at the end */
void ed_tally_share_time(const EdTally *tally);

/* ---- tally_systems.c: effects, jobs, gatherings and goods ---- */

void ed_tally_effect(const EdTally *tally, const BkEvent *event);
void ed_tally_job(const EdTally *tally, const BkEvent *event); /* any event that has a job */
void ed_tally_gathering(const EdTally *tally, const BkEvent *event);
void ed_tally_first_stock(const EdTally *tally, EdThing *holder); /* what it is created with has no event */
void ed_tally_stock(const EdTally *tally, const BkEvent *event);
void ed_tally_close_effects(const EdTally *tally, EdThing *thing, guint64 tick);
void ed_tally_close_systems(const EdTally *tally); /* once all things are closed */

/* ---- tally_samples.c: needs, tracked attributes, and why things are passed over ---- */

void ed_tally_sample(const EdTally *tally, guint64 tick, double minutes);
void ed_tally_sample_search(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request);
