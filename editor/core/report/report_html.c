/* Writes a balance report as one HTML page that needs nothing else: no script, font or picture. */
#include "core/report/report_page.h"

#include "core/wording/causes.h"
#include "core/wording/story.h"

#include <math.h>

enum { ROWS_UNFOLDED = 15, MOST_ROWS = 500 };

void ed_html_add(const EdHtml *page, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, values);
    va_end(values);
    g_string_append(page->html, markup);
}

const char *ed_html_round(char text[G_ASCII_DTOSTR_BUF_SIZE], double number) {
    if (isnan(number))
        return "–";
    double size = fabs(number);
    const char *format = size >= 1e15 ? "%.3g" : size >= 9.95 || number == floor(number) ? "%.0f" : "%.1f";
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, size > 0 && size < 0.095 ? "%.1g" : format, number);
}

GPtrArray *ed_html_rows(const EdHtml *page, EdSection section) {
    GPtrArray *rows = g_ptr_array_copy(page->versions[0]->sections[section], NULL, NULL);
    for (guint i = 0; page->versions[1] && i < page->versions[1]->sections[section]->len; i++) {
        EdReportRow *row = page->versions[1]->sections[section]->pdata[i];
        if (!ed_report_find(page->versions[0], row))
            g_ptr_array_add(rows, row);
    }
    return rows;
}

EdSpread ed_html_spread(const EdHtml *page, guint version, const EdReportRow *row, guint measure) {
    const EdReportRow *own = ed_report_find(page->versions[version], row);
    double nothing = row->section == ED_SECTION_NEEDS ? NAN : 0;
    return own ? ed_report_spread(page->versions[version], own, measure) : (EdSpread){0, nothing, nothing, nothing};
}

void ed_html_add_change(const EdHtml *page, const EdReportRow *row, guint measure, double scale) {
    EdSpread now = ed_html_spread(page, 0, row, measure), other = ed_html_spread(page, 1, row, measure);
    double change = (now.mean - other.mean) * scale;
    bool is_clear = page->versions[0]->seed_count > 1 && (now.min > other.max || now.max < other.min);
    if (fabs(change) >= 0.005)
        ed_html_add(page, "<span class=\"change%s\">%s%s</span>", is_clear ? " clear" : "", change > 0 ? "+" : "−",
                    ED_ROUNDED(fabs(change)));
}

/* ---- Tables with bars ---- */

/* A further column, worked out from one version's row. */
typedef struct Extra {
    const char *heading;
    char *(*text)(const EdReport *report, const EdReportRow *row);
} Extra;

typedef struct Chart {
    const EdHtml *page;
    EdSection section;
    guint measure;
    const char *subject, *heading, *unit;
    double scale;
    const char *when_empty;
    Extra extras[3];
    double longest; /* the value that fills a bar */
} Chart;

static char *mean_of(const EdReport *report, const EdReportRow *row, guint measure) {
    return g_strdup(ED_ROUNDED(ed_report_spread(report, row, measure).mean));
}

static char *failed_text(const EdReport *report, const EdReportRow *row) {
    return mean_of(report, row, ED_USE_FAILED);
}

static char *interrupted_text(const EdReport *report, const EdReportRow *row) {
    return mean_of(report, row, ED_USE_INTERRUPTED);
}

static char *left_text(const EdReport *report, const EdReportRow *row) {
    return mean_of(report, row, ED_LINE_LEFT);
}

static char *usual_wait_text(const EdReport *report, const EdReportRow *row) {
    double joined = ed_report_spread(report, row, ED_LINE_JOINED).total;
    return ed_story_span(ed_report_spread(report, row, ED_LINE_MINUTES).total / MAX(joined, 1));
}

static char *longest_wait_text(const EdReport *report, const EdReportRow *row) {
    return ed_story_span(ed_report_spread(report, row, ED_LINE_LONGEST).max);
}

static void add_bar(const Chart *chart, guint version, EdSpread spread) {
    double percent = chart->longest > 0 ? 100 / chart->longest : 0;
    ed_html_add(chart->page, "<div class=\"bar v%u\"><i style=\"width:%s%%\"></i>", version,
                ED_FIXED("%.1f", spread.mean * percent));
    if (spread.max > spread.min)
        ed_html_add(chart->page, "<u style=\"left:%s%%;width:%s%%\"></u>", ED_FIXED("%.1f", spread.min * percent),
                    ED_FIXED("%.1f", (spread.max - spread.min) * percent));
    ed_html_add(chart->page, "</div>");
}

static void add_range(const Chart *chart, EdSpread spread) {
    const char *least = ED_ROUNDED(spread.min * chart->scale), *most = ED_ROUNDED(spread.max * chart->scale);
    bool differ = !g_str_equal(least, most);
    ed_html_add(chart->page, "<div><small>%s%s%s</small></div>", least, differ ? "–" : "", differ ? most : "");
}

static void add_extra_cell(const Chart *chart, const Extra *extra, const EdReportRow *row) {
    const EdHtml *page = chart->page;
    ed_html_add(page, "<td>");
    for (guint version = 0; version < page->version_count; version++) {
        const EdReportRow *own = ed_report_find(page->versions[version], row);
        g_autofree char *text = own ? extra->text(page->versions[version], own) : g_strdup("–");
        ed_html_add(page, "<div%s>%s</div>", g_str_equal(text, "0") ? " class=zero" : "", text);
    }
    ed_html_add(page, "</td>");
}

static void add_chart_row(const Chart *chart, const EdReportRow *row) {
    const EdHtml *page = chart->page;
    EdSpread spreads[2] = {ed_html_spread(page, 0, row, chart->measure), ed_html_spread(page, 1, row, chart->measure)};
    guint count = page->versions[1] ? 2 : 1;
    ed_html_add(page, "<tr><th>");
    if (row->section == ED_SECTION_LADDERS)
        ed_html_add(page, "<small class=\"rank\">%d</small>", row->priority);
    ed_html_add(page, "%s</th><td class=\"bars\">", row->title);
    for (guint version = 0; version < count; version++)
        add_bar(chart, version, spreads[version]);
    ed_html_add(page, "</td><td>");
    for (guint version = 0; version < count; version++)
        ed_html_add(page, "<div>%s%s</div>", ED_ROUNDED(spreads[version].mean * chart->scale), chart->unit);
    ed_html_add(page, "</td><td>");
    for (guint version = 0; version < count; version++)
        add_range(chart, spreads[version]);
    ed_html_add(page, "</td>");
    if (count > 1) {
        ed_html_add(page, "<td>");
        ed_html_add_change(page, row, chart->measure, chart->scale);
        ed_html_add(page, "</td>");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(chart->extras) && chart->extras[i].text; i++)
        add_extra_cell(chart, &chart->extras[i], row);
    ed_html_add(page, "</tr>\n");
}

static void add_table(const Chart *chart, void *const *rows, guint count) {
    const EdHtml *page = chart->page;
    ed_html_add(page, "<table><thead><tr><th>%s</th><th></th><th>%s</th><th>Seeds</th>", chart->subject,
                chart->heading);
    if (page->versions[1])
        ed_html_add(page, "<th>Change</th>");
    for (size_t i = 0; i < G_N_ELEMENTS(chart->extras) && chart->extras[i].text; i++)
        ed_html_add(page, "<th>%s</th>", chart->extras[i].heading);
    ed_html_add(page, "</tr></thead><tbody>\n");
    for (guint i = 0; i < count; i++)
        add_chart_row(chart, rows[i]);
    ed_html_add(page, "</tbody></table>\n");
}

static void fit_bars(Chart *chart, void *const *rows, guint count) {
    chart->longest = 0;
    for (guint i = 0; i < count; i++)
        for (guint version = 0; version < chart->page->version_count; version++)
            chart->longest = fmax(chart->longest, ed_html_spread(chart->page, version, rows[i], chart->measure).max);
}

static double size_of(const Chart *chart, const EdReportRow *row) {
    return fmax(ed_html_spread(chart->page, 0, row, chart->measure).mean,
                ed_html_spread(chart->page, 1, row, chart->measure).mean);
}

static int largest_first(const void *a, const void *b, void *chart) {
    double first = size_of(chart, *(EdReportRow *const *)a), second = size_of(chart, *(EdReportRow *const *)b);
    return (first < second) - (first > second);
}

static void add_overflow(const EdHtml *page, guint count) {
    if (count > MOST_ROWS)
        ed_html_add(page, "<p>The report as JSON has the other %u.</p>", count - MOST_ROWS);
}

static void add_chart(Chart chart) {
    g_autoptr(GPtrArray) rows = ed_html_rows(chart.page, chart.section);
    if (!rows->len) {
        ed_html_add(chart.page, "<p class=\"none\">%s</p>\n", chart.when_empty);
        return;
    }
    g_ptr_array_sort_with_data(rows, largest_first, &chart);
    fit_bars(&chart, rows->pdata, rows->len);
    /* Folding away just a few would cost more room than it saves. */
    guint shown = rows->len > ROWS_UNFOLDED + 3 ? ROWS_UNFOLDED : rows->len;
    add_table(&chart, rows->pdata, shown);
    if (shown == rows->len)
        return;
    ed_html_add(chart.page, "<details><summary>%u more</summary>", rows->len - shown);
    add_table(&chart, rows->pdata + shown, MIN(rows->len, MOST_ROWS) - shown);
    add_overflow(chart.page, rows->len);
    ed_html_add(chart.page, "</details>\n");
}

/* ---- Sections ---- */

static void add_time(const EdHtml *page) {
    add_chart(
        (Chart){page, ED_SECTION_TIME, 0, "Activity", "Share", "%", 100, .when_empty = "The scene has no agent."});
}

static void add_uses(const EdHtml *page) {
    Chart chart = {page,
                   ED_SECTION_OBJECTS,
                   ED_USE_FINISHED,
                   "Object",
                   "Finished",
                   "",
                   1,
                   "Nothing can be used.",
                   .extras = {{"Interrupted", interrupted_text}, {"Failed", failed_text}}};
    ed_html_add(page, "<h3>By object</h3>");
    add_chart(chart);
    chart.section = ED_SECTION_INTERACTIONS;
    chart.subject = "Interaction";
    ed_html_add(page, "<h3>By interaction</h3>");
    add_chart(chart);
}

static void add_unused_table(const EdHtml *page, guint version, EdSection section) {
    const EdReport *report = page->versions[version];
    g_autoptr(GArray) unused = ed_report_unused(report, section);
    const char *noun = section == ED_SECTION_OBJECTS ? "object" : "interaction";
    if (!unused->len) {
        ed_html_add(page, "<p class=\"none\">Every %s was chosen.</p>\n", noun);
        return;
    }
    ed_html_add(page, "<table class=\"words\"><thead><tr><th>%c%s</th><th>Commonest cause</th></tr></thead><tbody>\n",
                g_ascii_toupper(*noun), noun + 1);
    for (guint i = 0; i < MIN(unused->len, MOST_ROWS); i++) {
        const EdUnused *entry = &g_array_index(unused, EdUnused, i);
        ed_html_add(page, "<tr><th>%s</th><td>%s <small>%s%s</small></td></tr>\n", entry->row->title,
                    ed_cause(entry->why).words, entry->example ? "· " : "", entry->example ? entry->example : "");
    }
    ed_html_add(page, "</tbody></table>\n");
    add_overflow(page, unused->len);
}

static void add_unused(const EdHtml *page) {
    for (guint version = 0; version < page->version_count; version++) {
        if (page->version_count > 1)
            ed_html_add(page, "<h3 class=\"key v%u\">%s</h3>", version, page->versions[version]->title);
        add_unused_table(page, version, ED_SECTION_OBJECTS);
        add_unused_table(page, version, ED_SECTION_INTERACTIONS);
    }
}

static void add_lines(const EdHtml *page) {
    add_chart(
        (Chart){page, ED_SECTION_LINES, ED_LINE_JOINED, "Object", "Joined", "", 1, "Nobody waited in a line.",
                .extras = {{"Left", left_text}, {"Usual wait", usual_wait_text}, {"Longest", longest_wait_text}}});
}

static void add_unserved(const EdHtml *page) {
    add_chart(
        (Chart){page, ED_SECTION_UNSERVED, 0, "Request", "Times", "", 1, .when_empty = "Every request was served."});
}

static int ladder_order(const void *a, const void *b) {
    const EdReportRow *first = *(EdReportRow *const *)a, *second = *(EdReportRow *const *)b;
    int order = strcmp(first->subject, second->subject);
    return order ? order : (first->priority < second->priority) - (first->priority > second->priority);
}

static void add_ladders(const EdHtml *page) {
    g_autoptr(GPtrArray) rows = ed_html_rows(page, ED_SECTION_LADDERS);
    g_ptr_array_sort(rows, ladder_order);
    Chart chart = {page, ED_SECTION_LADDERS, 0, "Priority and rung", "Started", "", .scale = 1};
    ed_html_add(page, rows->len ? "<div class=\"ladders\">" : "<div><p class=\"none\">Nothing serves a reason.</p>");
    for (guint first = 0, end = 0; first < rows->len; first = end) {
        const EdReportRow *top = rows->pdata[first];
        while (end < rows->len && g_str_equal(((EdReportRow *)rows->pdata[end])->subject, top->subject))
            end++;
        ed_html_add(page, "<div><h3>%s</h3>", top->group);
        fit_bars(&chart, rows->pdata + first, end - first);
        add_table(&chart, rows->pdata + first, MIN(end - first, MOST_ROWS));
        add_overflow(page, end - first);
        ed_html_add(page, "</div>");
    }
    ed_html_add(page, "</div>\n");
}

static void add_errors(const EdHtml *page) {
    add_chart((Chart){page, ED_SECTION_ERRORS, 0, "Error", "Times", "", 1, .when_empty = "There were none."});
}

static const struct {
    const char *id, *title, *about;
    void (*add)(const EdHtml *page);
} sections[] = {
    {"needs", "Needs through the day",
     "The average over all agents and days; high is content. The band spans the seeds, and the lowest third is tinted.",
     ed_html_add_need_plots},
    {"time", "Where the time goes", "Shares of all agents’ time. Waiting is in a line, or for a partner.", add_time},
    {"uses", "Uses", "Counts for one run of the scene, averaged over the seeds.", add_uses},
    {"unused", "Never chosen", "What nobody claimed on any seed, and why, from a sample of the searches.", add_unused},
    {"lines", "Lines", "How often agents had to wait, and how many left without their turn.", add_lines},
    {"unserved", "Unserved requests", "How often an agent wanted something, and nothing would do.", add_unserved},
    {"ladders", "Ladders", "How far down each reason’s ladder the agents had to go.", add_ladders},
    {"errors", "Errors", "Content that misbehaved, such as a graph that never waits.", add_errors},
};

static void add_heading(const EdHtml *page) {
    const EdReport *report = page->versions[0];
    g_autofree char *span = ed_story_span(report->minutes);
    ed_html_add(page, "<header><p class=\"kind\">Balance report</p><h1>%s</h1><p><b class=\"key v0\">%s</b>",
                report->scene_title, report->title);
    if (page->versions[1])
        ed_html_add(page, " against <b class=\"key v1\">%s</b>", page->versions[1]->title);
    ed_html_add(page, " · %s of game time · seed%s %" G_GUINT64_FORMAT, span, report->seed_count > 1 ? "s" : "",
                report->first_seed);
    if (report->seed_count > 1)
        ed_html_add(page, " to %" G_GUINT64_FORMAT, report->first_seed + report->seed_count - 1);
    if (page->versions[1])
        ed_html_add(page,
                    "<br>A change is <span class=\"change clear\">marked</span> where the seeds of the two do not "
                    "overlap; the others may be chance.");
    ed_html_add(page, "</p></header>\n<nav>");
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        ed_html_add(page, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].title);
    ed_html_add(page, "</nav>\n");
}

static void add_findings(const EdHtml *page) {
    g_auto(GStrv) findings = ed_report_findings(page->versions[0]);
    ed_html_add(page, "<section><h2>Worth a look</h2>");
    ed_html_add(page, findings[0] ? "<ul>" : "<p class=\"none\">Nothing stands out.</p>");
    for (char **finding = findings; *finding; finding++)
        ed_html_add(page, "<li>%s</li>", *finding);
    ed_html_add(page, findings[0] ? "</ul></section>\n" : "</section>\n");
}

char *ed_report_html(const EdReport *report, const EdReport *against) {
    EdHtml page = {g_string_new(NULL), {report, against}, against ? 2 : 1};
    ed_html_add(&page,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                "<title>%s: balance of %s</title>\n<style>\n",
                report->title, report->scene_title);
    g_string_append(page.html, ed_html_style);
    ed_html_add(&page, "</style></head><body><main>\n");
    add_heading(&page);
    add_findings(&page);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        ed_html_add(&page, "<section id=\"%s\"><h2>%s</h2><p>%s</p>\n", sections[i].id, sections[i].title,
                    sections[i].about);
        sections[i].add(&page);
        ed_html_add(&page, "</section>\n");
    }
    ed_html_add(&page, "</main></body></html>\n");
    return g_string_free(page.html, FALSE);
}
