/* Draws conclusions from the figures of a balance report. */
#include "core/report/report_findings.h"

#include "core/wording/causes.h"
#include "core/wording/figures.h"
#include "core/wording/story.h"

static double mean_of(const EdReport *report, const EdReportRow *row, guint measure) {
    return ed_report_spread(report, row, measure).mean;
}

/* ---- Causes ---- */

bool ed_report_is_mishap(const EdReportRow *cause) {
    return !g_str_equal(cause->part, "moved");
}

/* Of the section's rows with that subject, the one that counts most. */
static const EdReportRow *commonest(const EdReport *report, EdSection section, const char *subject) {
    const GPtrArray *rows = report->sections[section];
    guint first = 0;
    for (guint end = rows->len; first < end;) {
        guint middle = first + (end - first) / 2;
        if (strcmp(((const EdReportRow *)rows->pdata[middle])->subject, subject) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    const EdReportRow *best = NULL;
    for (guint i = first; i < rows->len && g_str_equal(((const EdReportRow *)rows->pdata[i])->subject, subject); i++)
        if (ed_report_is_mishap(rows->pdata[i]) &&
            (!best || mean_of(report, rows->pdata[i], 0) > mean_of(report, best, 0)))
            best = rows->pdata[i];
    return best;
}

bool ed_report_is_unused(const EdReport *report, const EdReportRow *row) {
    return (row->section == ED_SECTION_OBJECTS || row->section == ED_SECTION_INTERACTIONS) &&
           mean_of(report, row, ED_USE_CLAIMED) == 0;
}

const EdReportRow *ed_report_cause_of(const EdReport *report, const EdReportRow *row) {
    if (row->section == ED_SECTION_UNSERVED)
        return commonest(report, ED_SECTION_UNSERVED_CAUSES, row->subject);
    bool is_unused = ed_report_is_unused(report, row);
    if (row->section != ED_SECTION_INTERACTIONS)
        return is_unused ? commonest(report, ED_SECTION_PASSED_OVER, row->subject) : NULL;
    g_autofree char *use = g_strconcat(row->subject, ".", row->part, NULL);
    return commonest(report, is_unused ? ED_SECTION_PASSED_OVER : ED_SECTION_FAILURES, use);
}

char *ed_report_cause_words(const EdReportRow *cause) {
    const char *words = ed_cause(cause->part).words;
    if (!*cause->aspect)
        return g_strdup(words);
    const char *format = cause->section == ED_SECTION_FAILURES ? "%s at “%s”" : "%s: %s";
    return g_strdup_printf(format, words, cause->aspect);
}

/* ---- What stands out ---- */

bool ed_report_is_met(const EdReport *report, const EdReportRow *aim) {
    return ed_range_miss((EdRange){aim->min, aim->max}, mean_of(report, aim, 0)) == 0;
}

static bool is_missed(const EdReport *report, const EdReportRow *row) {
    return !ed_report_is_met(report, row);
}

static bool is_low(const EdReport *report, const EdReportRow *row) {
    return mean_of(report, row, ED_LEVEL_MEAN) < row->min + (row->max - row->min) / 3;
}

static bool is_low_alone(const EdReport *report, const EdReportRow *row) {
    const EdReportRow *whole = ed_report_find(report, &(EdReportRow){ED_SECTION_NEEDS, .subject = row->part});
    return is_low(report, row) && whole && !is_low(report, whole);
}

/* An agent is not there in order to be used. */
static bool is_unused_thing(const EdReport *report, const EdReportRow *row) {
    return ed_report_is_unused(report, row) && !commonest(report, ED_SECTION_TIME_BY_KIND, row->part);
}

static bool often_fails(const EdReport *report, const EdReportRow *row) {
    g_autofree char *use = g_strconcat(row->subject, ".", row->part, NULL);
    const EdReportRow *moved = ed_report_find(report, &(EdReportRow){ED_SECTION_FAILURES, use, .part = "moved"});
    return mean_of(report, row, ED_USE_FAILED) - (moved ? mean_of(report, moved, 0) : 0) >
           mean_of(report, row, ED_USE_CLAIMED) / 4;
}

static bool is_often_left(const EdReport *report, const EdReportRow *row) {
    double left = mean_of(report, row, ED_LINE_LEFT);
    return left >= 1 && left > mean_of(report, row, ED_LINE_JOINED) / 4;
}

static bool is_much_waiting(const EdReport *report, const EdReportRow *row) {
    return g_str_equal(row->part, "waiting") && mean_of(report, row, 0) > 0.25;
}

static bool is_lasting_want(const EdReport *report, const EdReportRow *row) {
    return *row->aspect && mean_of(report, row, ED_EFFECT_SHARE) > 0.25;
}

/* One job that is still open is only the latest. */
static bool is_often_undone(const EdReport *report, const EdReportRow *row) {
    return mean_of(report, row, ED_JOB_EXPIRED) + mean_of(report, row, ED_JOB_WAITING) >
           mean_of(report, row, ED_JOB_POSTED) / 4 + (mean_of(report, row, ED_JOB_DONE) > 0);
}

static bool is_often_deserted(const EdReport *report, const EdReportRow *row) {
    return mean_of(report, row, ED_GATHERING_DESERTED) > mean_of(report, row, ED_GATHERING_HELD) / 3 ||
           mean_of(report, row, ED_GATHERING_HELD) == 0;
}

static void clear_finding(void *finding) {
    g_ptr_array_unref(((EdFinding *)finding)->rows);
}

GArray *ed_report_list_findings(const EdReport *report) {
    static const struct {
        EdSection section;
        bool (*holds)(const EdReport *report, const EdReportRow *row); /* null: always */
        const char *heading;
    } kinds[] = {
        {ED_SECTION_ERRORS, NULL, "Errors in the content"},
        {ED_SECTION_AIMS, is_missed, "Aims that are missed"},
        {ED_SECTION_NEEDS, is_low, "Needs that average below a third of their range"},
        {ED_SECTION_NEEDS_BY_KIND, is_low_alone, "Needs that are that low for one kind of agent"},
        {ED_SECTION_EFFECTS, is_lasting_want, "Effects of a low need that last more than a quarter of the time"},
        {ED_SECTION_OBJECTS, is_unused_thing, "Objects that nobody chose"},
        {ED_SECTION_INTERACTIONS, often_fails, "Interactions that fail more than a quarter of the time"},
        {ED_SECTION_LINES, is_often_left, "Lines that more than a quarter leave unserved"},
        {ED_SECTION_TIME_BY_KIND, is_much_waiting, "Agents who wait more than a quarter of the time"},
        {ED_SECTION_JOBS, is_often_undone, "Jobs of which more than a quarter expire or pile up"},
        {ED_SECTION_GATHERINGS, is_often_deserted, "Gatherings that are never held, or often deserted"},
        {ED_SECTION_UNSERVED, NULL, "Requests that sometimes find nothing"},
        {ED_SECTION_SPOILED, NULL, "Items that spoil"},
    };
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(EdFinding));
    g_array_set_clear_func(findings, clear_finding);
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        const GPtrArray *all = report->sections[kinds[k].section];
        g_autoptr(GPtrArray) rows = g_ptr_array_new();
        for (guint i = 0; i < all->len; i++)
            if (!kinds[k].holds || kinds[k].holds(report, all->pdata[i]))
                g_ptr_array_add(rows, all->pdata[i]);
        if (rows->len)
            g_array_append_vals(findings, &(EdFinding){kinds[k].heading, g_steal_pointer(&rows)}, 1);
    }
    return findings;
}

/* ---- In words ---- */

char *ed_report_full_title(const EdReportRow *row) {
    if (!row->group)
        return g_strdup(row->title);
    return g_strdup_printf(row->section == ED_SECTION_SPOILED ? "%s in %s" : "%s ▸ %s", row->group, row->title);
}

static char *remark_on_cause(const EdReport *report, const EdReportRow *row) {
    const EdReportRow *cause = ed_report_cause_of(report, row);
    if (!cause)
        return g_strdup(ed_report_is_unused(report, row) ? ed_cause("unasked").words : "");
    return ed_report_cause_words(cause);
}

char *ed_report_remark(const EdReport *report, const EdReportRow *row) {
    double first = mean_of(report, row, 0);
    switch (row->section) {
    case ED_SECTION_AIMS: {
        g_autofree char *range = ed_range_words((EdRange){row->min, row->max});
        return g_strdup_printf("%s, to be %s", ED_AIM_FIGURE(first, ((EdRange){row->min, row->max})), range);
    }
    case ED_SECTION_NEEDS:
    case ED_SECTION_NEEDS_BY_KIND:
        return g_strdup_printf("%s on average", ED_ROUNDED(first));
    case ED_SECTION_TIME_BY_KIND:
    case ED_SECTION_EFFECTS:
        return g_strdup_printf("%s%% of the time", ED_ROUNDED(first * 100));
    case ED_SECTION_LINES:
        return g_strdup_printf("%s of %s leave", ED_ROUNDED(mean_of(report, row, ED_LINE_LEFT)), ED_ROUNDED(first));
    case ED_SECTION_JOBS:
        return g_strdup_printf("%s posted, %s done, %s expired, %s waiting", ED_ROUNDED(first),
                               ED_ROUNDED(mean_of(report, row, ED_JOB_DONE)),
                               ED_ROUNDED(mean_of(report, row, ED_JOB_EXPIRED)),
                               ED_ROUNDED(mean_of(report, row, ED_JOB_WAITING)));
    case ED_SECTION_GATHERINGS:
        return g_strdup_printf("%s held, %s deserted", ED_ROUNDED(first),
                               ED_ROUNDED(mean_of(report, row, ED_GATHERING_DESERTED)));
    case ED_SECTION_SPOILED:
    case ED_SECTION_ERRORS:
        return g_strdup_printf("%s a run", ED_ROUNDED(first));
    case ED_SECTION_FAILURES:
    case ED_SECTION_INTERRUPTIONS:
    case ED_SECTION_UNSERVED_CAUSES:
        return ed_report_cause_words(row);
    default:
        return remark_on_cause(report, row);
    }
}

/* "Heading: a (remark), b, c (remark of both) and 4 more" */
static char *tell(const EdReport *report, const EdFinding *finding) {
    enum { MOST_NAMED = 5 };
    GString *text = g_string_new(finding->heading);
    for (guint i = 0; i < MIN(finding->rows->len, MOST_NAMED); i++) {
        g_autofree char *title = ed_report_full_title(finding->rows->pdata[i]);
        g_autofree char *remark = ed_report_remark(report, finding->rows->pdata[i]);
        bool is_last = i + 1 == MIN(finding->rows->len, MOST_NAMED);
        g_autofree char *next = is_last ? NULL : ed_report_remark(report, finding->rows->pdata[i + 1]);
        if (g_strcmp0(remark, next) == 0)
            remark[0] = '\0';
        remark[0] = g_ascii_tolower(remark[0]);
        g_string_append_printf(text, *remark ? "%s%s (%s)" : "%s%s%s", i ? ", " : ": ", title, remark);
    }
    if (finding->rows->len > MOST_NAMED)
        g_string_append_printf(text, " and %u more", finding->rows->len - MOST_NAMED);
    return g_string_free(text, FALSE);
}

GStrv ed_report_findings(const EdReport *report) {
    g_autoptr(GArray) findings = ed_report_list_findings(report);
    GStrv sentences = g_new0(char *, findings->len + 1);
    for (guint i = 0; i < findings->len; i++)
        sentences[i] = tell(report, &g_array_index(findings, EdFinding, i));
    return sentences;
}

guint64 ed_report_error_count(const EdReport *report) {
    double count = 0;
    for (guint i = 0; i < report->sections[ED_SECTION_ERRORS]->len; i++)
        count += ed_report_spread(report, report->sections[ED_SECTION_ERRORS]->pdata[i], 0).total;
    return (guint64)CLAMP(count, 0, 1e18);
}
