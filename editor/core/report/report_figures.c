/* Keeps the figures of a balance report, and draws conclusions from them. */
#include "core/report/report_figures.h"

#include <math.h>

static guint hash_row(const void *data) {
    const EdReportRow *row = data;
    return (g_str_hash(row->subject) * 31 + g_str_hash(row->part)) * 31 + (guint)row->priority * 16 + row->section;
}

static int compare_rows(const EdReportRow *a, const EdReportRow *b) {
    int order = (int)a->section - (int)b->section;
    order = order ? order : strcmp(a->subject, b->subject);
    order = order ? order : (a->priority < b->priority) - (a->priority > b->priority);
    return order ? order : strcmp(a->part, b->part);
}

static gboolean is_same_row(const void *a, const void *b) {
    return compare_rows(a, b) == 0;
}

static void free_row(void *data) {
    EdReportRow *row = data;
    g_free(row->subject);
    g_free(row->part);
    g_free(row->title);
    g_free(row->group);
    g_free(row->example);
    g_free(row->values);
    g_free(row);
}

EdReport *ed_report_new(guint seed_count) {
    EdReport *report = g_new0(EdReport, 1);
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
    g_free(report->scene);
    g_free(report->scene_title);
    g_free(report);
}

guint ed_report_measures(EdSection section) {
    if (section == ED_SECTION_OBJECTS || section == ED_SECTION_INTERACTIONS)
        return ED_USE_MEASURES;
    if (section == ED_SECTION_NEEDS)
        return ED_NEED_MEASURES;
    return section == ED_SECTION_LINES ? ED_LINE_MEASURES : 1;
}

const EdReportRow *ed_report_find(const EdReport *report, const EdReportRow *like) {
    return report ? g_hash_table_lookup(report->index, like) : NULL;
}

EdReportRow *ed_report_row(EdReport *report, EdSection section, const char *subject, const char *part, int priority) {
    EdReportRow like = {.section = section, .subject = (char *)subject, .part = (char *)part, .priority = priority};
    EdReportRow *row = g_hash_table_lookup(report->index, &like);
    if (row)
        return row;
    row = g_memdup2(&like, sizeof like);
    row->subject = g_strdup(subject);
    row->part = g_strdup(part);
    guint count = report->seed_count * ed_report_measures(section);
    row->values = g_new0(double, count);
    for (guint i = 0; section == ED_SECTION_NEEDS && i < count; i++)
        row->values[i] = NAN;
    g_hash_table_add(report->index, row);
    g_ptr_array_add(report->sections[section], row);
    return row;
}

void ed_report_merge(EdReport *report, guint seed, const EdReport *one_seed) {
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++) {
        gsize measures = ed_report_measures(section);
        for (guint i = 0; i < one_seed->sections[section]->len; i++) {
            const EdReportRow *from = one_seed->sections[section]->pdata[i];
            EdReportRow *row = ed_report_row(report, section, from->subject, from->part, from->priority);
            memcpy(row->values + seed * measures, from->values, measures * sizeof(double));
            row->min = from->min;
            row->max = from->max;
            if (!row->example)
                row->example = g_strdup(from->example);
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

double ed_report_value(const EdReportRow *row, guint seed, guint measure) {
    return row->values[seed * ed_report_measures(row->section) + measure];
}

EdSpread ed_report_spread(const EdReport *report, const EdReportRow *row, guint measure) {
    EdSpread spread = {0, NAN, NAN, NAN};
    guint count = 0;
    for (guint seed = 0; seed < report->seed_count; seed++) {
        double value = ed_report_value(row, seed, measure);
        if (isnan(value))
            continue;
        spread.total += value;
        spread.mean = spread.total / ++count;
        spread.min = fmin(spread.min, value);
        spread.max = fmax(spread.max, value);
    }
    return spread;
}

/* ---- Conclusions ---- */

/* Subject -> its row of the commonest cause. */
static GHashTable *commonest_causes(const EdReport *report) {
    GHashTable *causes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < report->sections[ED_SECTION_CAUSES]->len; i++) {
        EdReportRow *row = report->sections[ED_SECTION_CAUSES]->pdata[i];
        const EdReportRow *best = g_hash_table_lookup(causes, row->subject);
        if (!best || ed_report_spread(report, row, 0).total > ed_report_spread(report, best, 0).total)
            g_hash_table_insert(causes, row->subject, row);
    }
    return causes;
}

GArray *ed_report_unused(const EdReport *report, EdSection section) {
    g_autoptr(GHashTable) causes = commonest_causes(report);
    GArray *unused = g_array_new(FALSE, FALSE, sizeof(EdUnused));
    for (guint i = 0; i < report->sections[section]->len; i++) {
        const EdReportRow *row = report->sections[section]->pdata[i];
        if (ed_report_spread(report, row, ED_USE_CLAIMED).total > 0)
            continue;
        g_autofree char *subject =
            section == ED_SECTION_OBJECTS ? g_strdup(row->subject) : g_strconcat(row->subject, ".", row->part, NULL);
        const EdReportRow *cause = g_hash_table_lookup(causes, subject);
        EdUnused entry = {row, cause ? cause->part : "unasked", cause ? cause->example : NULL};
        g_array_append_val(unused, entry);
    }
    return unused;
}

guint64 ed_report_error_count(const EdReport *report) {
    double count = 0;
    for (guint i = 0; i < report->sections[ED_SECTION_ERRORS]->len; i++)
        count += ed_report_spread(report, report->sections[ED_SECTION_ERRORS]->pdata[i], 0).total;
    return (guint64)count;
}

/* "Before: a, b, c and 4 more." */
static void add_finding(GPtrArray *findings, const char *before, GPtrArray *names) {
    enum { MOST_NAMED = 5 };
    if (!names->len)
        return;
    GString *text = g_string_new(before);
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : ": ", (const char *)names->pdata[i]);
    if (names->len > MOST_NAMED)
        g_string_append_printf(text, " and %u more", names->len - MOST_NAMED);
    g_ptr_array_add(findings, g_string_free(text, FALSE));
    g_ptr_array_set_size(names, 0);
}

static bool is_worrying(const EdReport *report, const EdReportRow *row) {
    if (row->section == ED_SECTION_NEEDS)
        return ed_report_spread(report, row, ED_NEED_MEAN).mean < row->min + (row->max - row->min) / 3;
    if (row->section == ED_SECTION_OBJECTS || row->section == ED_SECTION_INTERACTIONS) {
        double claimed = ed_report_spread(report, row, ED_USE_CLAIMED).total;
        return row->section == ED_SECTION_OBJECTS ? claimed == 0
                                                  : ed_report_spread(report, row, ED_USE_FAILED).total > claimed / 4;
    }
    if (row->section == ED_SECTION_LINES)
        return ed_report_spread(report, row, ED_LINE_LEFT).total >
               ed_report_spread(report, row, ED_LINE_JOINED).total / 4;
    return true;
}

GStrv ed_report_findings(const EdReport *report) {
    static const struct {
        EdSection section;
        const char *text;
    } kinds[] = {
        {ED_SECTION_ERRORS, "Errors in the content"},
        {ED_SECTION_NEEDS, "Needs that average below a third of their range"},
        {ED_SECTION_OBJECTS, "Objects that nobody chose"},
        {ED_SECTION_INTERACTIONS, "Interactions that fail more than a quarter of the time"},
        {ED_SECTION_LINES, "Lines that more than a quarter leave unserved"},
        {ED_SECTION_UNSERVED, "Requests that sometimes find nothing"},
    };
    GPtrArray *findings = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        const GPtrArray *rows = report->sections[kinds[k].section];
        for (guint i = 0; i < rows->len; i++)
            if (is_worrying(report, rows->pdata[i]))
                g_ptr_array_add(names, ((EdReportRow *)rows->pdata[i])->title);
        add_finding(findings, kinds[k].text, names);
    }
    g_ptr_array_add(findings, NULL);
    return (GStrv)g_ptr_array_free(findings, FALSE);
}
