/* The figures of a balance report: sections of rows, each with a few measures for every seed. */
#pragma once

#include "core/report/report.h"

typedef enum EdSection {                          /* subject, part */
                         ED_SECTION_NEEDS,        /* need */
                         ED_SECTION_TIME,         /* "idle", "walking", "waiting" or definition.interaction */
                         ED_SECTION_OBJECTS,      /* placed id, or definition# for all that have none; definition */
                         ED_SECTION_INTERACTIONS, /* definition, interaction */
                         ED_SECTION_LINES,        /* as for objects */
                         ED_SECTION_UNSERVED,     /* reason, or definition.interaction for an order */
                         ED_SECTION_LADDERS,      /* reason, definition.interaction; with a priority */
                         ED_SECTION_ERRORS,       /* message */
                         ED_SECTION_CAUSES, /* an object as above, or definition.interaction; why it was passed over */
                         ED_SECTION_COUNT
} EdSection;

/* The measures of needs, of objects and interactions, and of lines. The other sections have one. */
enum { ED_NEED_MEAN, ED_NEED_LOWEST, ED_NEED_BY_HOUR, ED_NEED_MEASURES = ED_NEED_BY_HOUR + 24 };
enum { ED_USE_CLAIMED, ED_USE_STARTED, ED_USE_FINISHED, ED_USE_FAILED, ED_USE_INTERRUPTED, ED_USE_MEASURES };
enum { ED_LINE_JOINED, ED_LINE_LEFT, ED_LINE_MINUTES, ED_LINE_LONGEST, ED_LINE_MEASURES };

typedef struct EdReportRow {
    EdSection section;
    char *subject, *part; /* `part` may be "" */
    int priority;
    char *title;     /* the subject and part in the designer's words */
    char *group;     /* of a rung: the name of its reason */
    char *example;   /* of a cause: "claimed by bob" */
    double min, max; /* of a need */
    double *values;  /* seed by seed, its measures. NaN where a need was never seen. */
} EdReportRow;

struct EdReport {
    char *title, *scene, *scene_title;
    double minutes;
    guint64 first_seed;
    guint seed_count;
    GHashTable *index;                     /* a set of the rows, which it owns */
    GPtrArray *sections[ED_SECTION_COUNT]; /* the rows, in order of subject, falling priority and part */
};

EdReport *ed_report_new(guint seed_count);
EdReportRow *ed_report_row(EdReport *report, EdSection section, const char *subject, const char *part, int priority);
const EdReportRow *ed_report_find(const EdReport *report, const EdReportRow *like); /* null for a null report */
void ed_report_merge(EdReport *report, guint seed, const EdReport *one_seed);
void ed_report_sort(EdReport *report);
guint ed_report_measures(EdSection section);

/* One measure over the seeds. */
typedef struct EdSpread {
    double total, mean, min, max; /* the last three are NaN if no seed has it */
} EdSpread;

double ed_report_value(const EdReportRow *row, guint seed, guint measure);
EdSpread ed_report_spread(const EdReport *report, const EdReportRow *row, guint measure);

/* An object or an interaction that no agent claimed on any seed. */
typedef struct EdUnused {
    const EdReportRow *row;
    const char *why;     /* the commonest cause: one of `explain`'s, "outranked" or "unasked" */
    const char *example; /* may be null */
} EdUnused;

GArray *ed_report_unused(const EdReport *report, EdSection section); /* of EdUnused */

/* ---- Measuring ---- */

/* An interaction of a definition, or one reason that it serves. */
typedef struct EdOffer {
    char *interaction, *reason; /* `reason` is null for the interaction itself */
    int priority;
} EdOffer;

struct EdReportContent {
    char *title;
    BkLibrary *library;
    GHashTable *offers; /* definition -> GArray of EdOffer */
    GHashTable *agents; /* the set of definitions that are agents */
};

/* Runs one seed on the calling thread. */
EdReport *ed_report_measure(const EdReportContent *content, const EdReportOptions *options, guint64 seed,
                            const EdProgress *progress, GError **error);
