/* Keeps the figures of a balance report. */
#include "core/report/report_figures.h"

#include <math.h>

#define USES                                                                                                           \
    5, {                                                                                                               \
        "claimed", "started", "finished", "failed", "interrupted"                                                      \
    }
#define NEED 2, {"average", "lowest"}, {"min", "max"}, "by_hour", ED_HOURS

static const EdSectionInfo SECTIONS[ED_SECTION_COUNT] = {
    [ED_SECTION_AIMS] = {"aims", {"id"}, 1, {"value"}, .bounds = {"from", "to"}},
    [ED_SECTION_TRACKED] =
        {"tracked", {"kind", "attribute"}, 4, {"average", "lowest", "highest", "last"}, .series = "by_time", ED_SLICES},
    [ED_SECTION_NEEDS] = {"needs", {"need"}, NEED},
    [ED_SECTION_NEEDS_BY_KIND] = {"needs_by_kind", {"kind", "need"}, NEED},
    [ED_SECTION_TIME] = {"time", {"activity"}, 1, .measures = {"share"}},
    [ED_SECTION_TIME_BY_KIND] = {"time_by_kind", {"kind", "activity"}, 1, .measures = {"share"}},
    [ED_SECTION_OBJECTS] = {"objects", {"object", "definition"}, .measure_count = USES},
    [ED_SECTION_INTERACTIONS] = {"interactions", {"definition", "interaction"}, .measure_count = USES},
    [ED_SECTION_FAILURES] = {"failures", {"interaction", "why", "node"}, 1, .measures = {"count"}},
    [ED_SECTION_INTERRUPTIONS] = {"interruptions", {"interaction", "why", "by"}, 1, .measures = {"count"}},
    [ED_SECTION_LINES] = {"lines", {"object", "definition"}, 4, .measures = {"joined", "left", "minutes", "longest"}},
    [ED_SECTION_UNSERVED] = {"unserved", {"request"}, 1, .measures = {"count"}},
    [ED_SECTION_UNSERVED_CAUSES] = {"unserved_causes", {"request", "why", "nearest"}, 1, .measures = {"count"}},
    [ED_SECTION_LADDERS] = {"ladders", {"reason", "rung"}, 1, .measures = {"started"}},
    [ED_SECTION_EFFECTS] = {"effects", {"kind", "effect", "source"}, 3, .measures = {"share", "minutes", "applied"}},
    [ED_SECTION_JOBS] = {"jobs",
                         {"reason"},
                         7,
                         .measures = {"posted", "done", "expired", "withdrawn", "waiting", "minutes", "longest"}},
    [ED_SECTION_GATHERINGS] = {"gatherings", {"interaction"}, 3, .measures = {"held", "members", "deserted"}},
    [ED_SECTION_SPOILED] = {"spoiled", {"item", "kind"}, 1, .measures = {"count"}},
    [ED_SECTION_ERRORS] = {"errors", {"text"}, 1, .measures = {"count"}},
    [ED_SECTION_PASSED_OVER] = {"passed_over", {"subject", "why"}, 1, .measures = {"count"}},
};

const EdSectionInfo *ed_section(EdSection section) {
    return &SECTIONS[section];
}

static gsize measures_of(EdSection section) {
    return SECTIONS[section].measure_count + SECTIONS[section].series_length;
}

static const char *or_empty(const char *key) {
    return key ? key : "";
}

static guint hash_row(const void *data) {
    const EdReportRow *row = data;
    guint keys = (g_str_hash(row->subject) * 31 + g_str_hash(or_empty(row->part))) * 31;
    return (keys + g_str_hash(or_empty(row->aspect)) + (guint)row->priority) * 31 + row->section;
}

static int compare_rows(const EdReportRow *a, const EdReportRow *b) {
    int order = (int)a->section - (int)b->section;
    order = order ? order : strcmp(a->subject, b->subject);
    order = order ? order : (a->priority < b->priority) - (a->priority > b->priority);
    order = order ? order : strcmp(or_empty(a->part), or_empty(b->part));
    return order ? order : strcmp(or_empty(a->aspect), or_empty(b->aspect));
}

static gboolean is_same_row(const void *a, const void *b) {
    return compare_rows(a, b) == 0;
}

const char *const ed_moment_names[ED_MOMENT_TEXTS] = {"agent", "text", "kind", "reason", "graph", "node", "field"};

void ed_moment_set(EdMoment *moment, const EdMoment *to) {
    moment->seed = to->seed;
    moment->tick = to->tick;
    for (int i = 0; i < ED_MOMENT_TEXTS; i++) {
        g_free(moment->texts[i]);
        moment->texts[i] = g_strdup(to->texts[i]);
    }
}

static void free_row(void *data) {
    EdReportRow *row = data;
    g_free(row->subject);
    g_free(row->part);
    g_free(row->aspect);
    g_free(row->title);
    g_free(row->group);
    ed_moment_set(&row->example, &(EdMoment){0});
    g_free(row->values);
    g_free(row);
}

EdReport *ed_report_new(const guint64 *seeds, guint seed_count) {
    EdReport *report = g_new0(EdReport, 1);
    report->seeds = g_memdup2(seeds, seed_count * sizeof *seeds);
    report->seed_count = seed_count;
    report->index = g_hash_table_new_full(hash_row, is_same_row, free_row, NULL);
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++)
        report->sections[section] = g_ptr_array_new();
    return report;
}

void ed_report_free(EdReport *report) {
    if (!report)
        return;
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++)
        g_ptr_array_unref(report->sections[section]);
    g_hash_table_unref(report->index);
    g_free(report->title);
    g_free(report->fingerprint);
    g_free(report->scene);
    g_free(report->scene_title);
    g_free(report->seeds);
    g_free(report);
}

const EdReportRow *ed_report_find(const EdReport *report, const EdReportRow *like) {
    return report ? g_hash_table_lookup(report->index, like) : NULL;
}

EdReportRow *ed_report_row(EdReport *report, const EdReportRow *like) {
    EdReportRow *row = g_hash_table_lookup(report->index, like);
    if (row)
        return row;
    gsize count = report->seed_count * measures_of(like->section);
    row = g_new(EdReportRow, 1);
    *row = (EdReportRow){like->section,
                         g_strdup(like->subject),
                         g_strdup(or_empty(like->part)),
                         g_strdup(or_empty(like->aspect)),
                         like->priority,
                         g_strdup(like->title),
                         g_strdup(like->group),
                         .min = like->min,
                         .max = like->max,
                         .values = g_new0(double, count)};
    for (gsize i = 0; SECTIONS[like->section].series && i < count; i++)
        row->values[i] = NAN;
    g_hash_table_add(report->index, row);
    g_ptr_array_add(report->sections[like->section], row);
    return row;
}

int ed_report_compare_seeds(const void *a, const void *b) {
    guint64 first = *(const guint64 *)a, second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

void ed_report_absorb(EdReport *report, const EdReport *part) {
    g_autofree guint *places = g_new(guint, part->seed_count);
    for (guint i = 0; i < part->seed_count; i++) {
        const guint64 *seed =
            bsearch(&part->seeds[i], report->seeds, report->seed_count, sizeof *seed, ed_report_compare_seeds);
        places[i] = (guint)(seed - report->seeds);
    }
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++) {
        for (guint r = 0; r < part->sections[section]->len; r++) {
            const EdReportRow *from = part->sections[section]->pdata[r];
            EdReportRow *row = ed_report_row(report, from);
            for (guint i = 0; i < part->seed_count; i++)
                memcpy(ed_report_value(row, places[i], 0), ed_report_value(from, i, 0),
                       measures_of(section) * sizeof(double));
            if (from->example.seed && (!row->example.seed || from->example.seed < row->example.seed))
                ed_moment_set(&row->example, &from->example);
        }
    }
}

static int compare_row_pointers(const void *a, const void *b) {
    return compare_rows(*(EdReportRow *const *)a, *(EdReportRow *const *)b);
}

void ed_report_sort(EdReport *report) {
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++)
        g_ptr_array_sort(report->sections[section], compare_row_pointers);
}

double *ed_report_value(const EdReportRow *row, guint seed, guint measure) {
    return &row->values[seed * measures_of(row->section) + measure];
}

EdSpread ed_report_spread(const EdReport *report, const EdReportRow *row, guint measure) {
    EdSpread spread = {0, NAN, NAN, NAN};
    guint count = 0;
    for (guint seed = 0; seed < report->seed_count; seed++) {
        double value = *ed_report_value(row, seed, measure);
        if (isnan(value))
            continue;
        spread.total += value;
        spread.mean = spread.total / ++count;
        spread.min = fmin(spread.min, value);
        spread.max = fmax(spread.max, value);
    }
    return spread;
}
