/* The figures of a balance report: sections of rows, each with a few measures for every seed. */
#pragma once

#include "core/report/report.h"

/* Beside each: its rows' subject, part and aspect. An object is its placed id, or definition# for all that have none.
 * A use is definition.interaction. A kind is the definition of those whom it is about. */
typedef enum EdSection {
    ED_SECTION_AIMS,            /* id */
    ED_SECTION_TRACKED,         /* kind, attribute */
    ED_SECTION_NEEDS,           /* need */
    ED_SECTION_NEEDS_BY_KIND,   /* kind, need */
    ED_SECTION_TIME,            /* "idle", "walking", "waiting" or a use */
    ED_SECTION_TIME_BY_KIND,    /* kind, the same */
    ED_SECTION_OBJECTS,         /* object, definition */
    ED_SECTION_INTERACTIONS,    /* definition, interaction */
    ED_SECTION_FAILURES,        /* use, why, node */
    ED_SECTION_INTERRUPTIONS,   /* use, why, by */
    ED_SECTION_LINES,           /* object, definition */
    ED_SECTION_UNSERVED,        /* reason, or the use of an order */
    ED_SECTION_UNSERVED_CAUSES, /* the same, why, the use that came nearest */
    ED_SECTION_LADDERS,         /* reason, use; with a priority */
    ED_SECTION_EFFECTS,         /* kind, effect, "need" if a low need brings it on */
    ED_SECTION_JOBS,            /* reason */
    ED_SECTION_GATHERINGS,      /* use */
    ED_SECTION_SPOILED,         /* item, kind */
    ED_SECTION_ERRORS,          /* message */
    ED_SECTION_PASSED_OVER,     /* object or use, why */
    ED_SECTION_COUNT
} EdSection;

/* The measures of the sections that have several. */
enum { ED_LEVEL_MEAN, ED_LEVEL_LOWEST, ED_LEVEL_HIGHEST, ED_LEVEL_LAST }; /* a need has the first two */
enum { ED_USE_CLAIMED, ED_USE_STARTED, ED_USE_FINISHED, ED_USE_FAILED, ED_USE_INTERRUPTED };
enum { ED_LINE_JOINED, ED_LINE_LEFT, ED_LINE_MINUTES, ED_LINE_LONGEST };
enum { ED_EFFECT_SHARE, ED_EFFECT_MINUTES, ED_EFFECT_APPLIED };
enum { ED_JOB_POSTED, ED_JOB_DONE, ED_JOB_EXPIRED, ED_JOB_WITHDRAWN, ED_JOB_WAITING, ED_JOB_MINUTES, ED_JOB_LONGEST };
enum { ED_GATHERING_HELD, ED_GATHERING_MEMBERS, ED_GATHERING_DESERTED };

enum { ED_ROW_KEYS = 3, ED_MOST_MEASURES = 7, ED_HOURS = 24, ED_SLICES = 48 };

/* A section's shape, and its names in JSON. */
typedef struct EdSectionInfo {
    const char *name;
    const char *keys[ED_ROW_KEYS];
    gsize measure_count;
    const char *measures[ED_MOST_MEASURES];
    const char *bounds[2]; /* of a row's `min` and `max` */
    const char *series;    /* further measures, after the named ones: the hours of the day, or slices of the run */
    gsize series_length;
} EdSectionInfo;

const EdSectionInfo *ed_section(EdSection section);

enum { ED_MOMENT_TEXTS = 7 };
extern const char *const ed_moment_names[ED_MOMENT_TEXTS]; /* in JSON */

/* A time when what a row counts happened, in the first seed that has one. Any text may be null. */
typedef struct EdMoment {
    guint64 seed; /* 0 if there is none */
    guint64 tick;
    union {
        struct {
            char *agent;                         /* its label */
            char *text;                          /* "claimed by bob"; an aim's expression */
            char *kind;                          /* the agent's definition */
            char *reason, *graph, *node, *field; /* as in BkEvent */
        };
        char *texts[ED_MOMENT_TEXTS];
    };
} EdMoment;

typedef struct EdReportRow {
    EdSection section;
    char *subject, *part, *aspect; /* the last two may be "" */
    int priority;
    char *title; /* in the designer's words */
    char *group; /* the subject in those words, where the title is of the part alone */
    EdMoment example;
    double min, max; /* the range of a need or an aim */
    double *values;  /* seed by seed, its measures. In a section with a series, NaN where it was never seen. */
} EdReportRow;

struct EdReport {
    char *title, *fingerprint, *scene, *scene_title;
    double minutes;
    guint64 *seeds; /* rising */
    guint seed_count;
    GHashTable *index;                     /* a set of the rows, which it owns */
    GPtrArray *sections[ED_SECTION_COUNT]; /* the rows, in order of subject, falling priority, part and aspect */
};

EdReport *ed_report_new(const guint64 *seeds, guint seed_count);

/* The row with the section, keys and priority of `like`, whose part and aspect may be null. The first adds it. */
EdReportRow *ed_report_row(EdReport *report, const EdReportRow *like);
const EdReportRow *ed_report_find(const EdReport *report, const EdReportRow *like); /* null for a null report */

/* Copies in the figures of `part`, whose seeds are among the report's. Then sort it. */
void ed_report_absorb(EdReport *report, const EdReport *part);
void ed_report_sort(EdReport *report);
int ed_report_compare_seeds(const void *a, const void *b);

void ed_moment_set(EdMoment *moment, const EdMoment *to); /* copies its text */

/* One measure over the seeds. */
typedef struct EdSpread {
    double total, mean, min, max; /* the last three are NaN if no seed has it */
} EdSpread;

double *ed_report_value(const EdReportRow *row, guint seed, guint measure);
EdSpread ed_report_spread(const EdReport *report, const EdReportRow *row, guint measure);
