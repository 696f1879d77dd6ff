/* The tables of the report's page, with their bars. */
#include "core/report/report_page.h"

#include "core/wording/causes.h"

#include <math.h>

enum { ROWS_UNFOLDED = 15 };

typedef struct Chart {
    const EdHtml *page;
    const EdHtmlChart *of;
    double longest; /* the value that fills a bar */
    bool is_grouped;
} Chart;

static double scale_of(const Chart *chart) {
    return chart->of->is_share ? 100 : 1;
}

static char *text_of(const EdHtmlColumn *column, const EdReport *report, const EdReportRow *row) {
    if (row && column->text)
        return column->text(report, row);
    return g_strdup(ED_ROUNDED(row ? ed_report_spread(report, row, column->measure).mean : NAN));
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
    const char *least = ED_ROUNDED(spread.min * scale_of(chart)), *most = ED_ROUNDED(spread.max * scale_of(chart));
    bool differ = !g_str_equal(least, most);
    ed_html_add(chart->page, "<div><small>%s%s%s</small></div>", least, differ ? "–" : "", differ ? most : "");
}

static void add_extra_cell(const Chart *chart, const EdHtmlColumn *extra, const EdReportRow *row) {
    const EdHtml *page = chart->page;
    ed_html_add(page, "<td>");
    for (guint version = 0; version < page->version_count; version++) {
        const EdReportRow *own = ed_report_find(page->versions[version], row);
        g_autofree char *text = text_of(extra, page->versions[version], own);
        ed_html_add(page, "<div%s>%s</div>", g_str_equal(text, "0") ? " class=zero" : "", text);
    }
    ed_html_add(page, "</td>");
}

static void add_cause(const EdHtml *page, const EdReportRow *row) {
    const char *key = ed_section(row->section)->keys[1];
    if (g_strcmp0(key, "why") != 0)
        return;
    g_autofree char *words = ed_report_cause_words(row), *cure = ed_cause_cure(row->part);
    g_autofree char *example = ed_with_quotes(row->example.text);
    ed_html_add(page, ": <b>%s</b><br><small>%s (seed %" G_GUINT64_FORMAT ", tick %" G_GUINT64_FORMAT "). %s</small>",
                words, example, row->example.seed, row->example.tick, cure);
}

static void add_chart_row(const Chart *chart, const EdReportRow *row) {
    const EdHtml *page = chart->page;
    EdSpread spreads[2] = {ed_html_spread(page, 0, row, chart->of->measure),
                           ed_html_spread(page, 1, row, chart->of->measure)};
    guint count = page->versions[1] ? 2 : 1;
    ed_html_add(page, "<tr><th>");
    if (row->section == ED_SECTION_LADDERS)
        ed_html_add(page, "<small class=\"rank\">%d</small>", row->priority);
    g_autofree char *title = chart->is_grouped ? g_strdup(row->title) : ed_report_full_title(row);
    ed_html_add(page, "%s", title);
    add_cause(page, row);
    ed_html_add(page, "</th><td class=\"bars\">");
    for (guint version = 0; version < count; version++)
        add_bar(chart, version, spreads[version]);
    ed_html_add(page, "</td><td>");
    for (guint version = 0; version < count; version++)
        ed_html_add(page, "<div>%s%s</div>", ED_ROUNDED(spreads[version].mean * scale_of(chart)),
                    chart->of->is_share ? "%" : "");
    ed_html_add(page, "</td><td>");
    for (guint version = 0; version < count; version++)
        add_range(chart, spreads[version]);
    ed_html_add(page, "</td>");
    if (count > 1) {
        ed_html_add(page, "<td>");
        ed_html_add_change(page, row, chart->of->measure, scale_of(chart));
        ed_html_add(page, "</td>");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(chart->of->columns) && chart->of->columns[i].heading; i++)
        add_extra_cell(chart, &chart->of->columns[i], row);
    ed_html_add(page, "</tr>\n");
}

static void add_table(const Chart *chart, void *const *rows, guint count) {
    const EdHtml *page = chart->page;
    bool has_causes = g_strcmp0(ed_section(chart->of->section)->keys[1], "why") == 0;
    ed_html_add(page, has_causes ? "<table class=\"causes\">" : "<table>");
    ed_html_add(page, "<thead><tr><th>%s</th><th></th><th>%s</th><th>Seeds</th>", chart->of->subject,
                chart->of->heading);
    if (page->versions[1])
        ed_html_add(page, "<th>Change</th>");
    for (size_t i = 0; i < G_N_ELEMENTS(chart->of->columns) && chart->of->columns[i].heading; i++)
        ed_html_add(page, "<th>%s</th>", chart->of->columns[i].heading);
    ed_html_add(page, "</tr></thead><tbody>\n");
    for (guint i = 0; i < count; i++)
        add_chart_row(chart, rows[i]);
    ed_html_add(page, "</tbody></table>\n");
}

static void fit_bars(Chart *chart, void *const *rows, guint count) {
    chart->longest = 0;
    for (guint i = 0; i < count; i++)
        for (guint version = 0; version < chart->page->version_count; version++)
            chart->longest =
                fmax(chart->longest, ed_html_spread(chart->page, version, rows[i], chart->of->measure).max);
}

static double size_of(const Chart *chart, const EdReportRow *row) {
    return fmax(ed_html_spread(chart->page, 0, row, chart->of->measure).mean,
                ed_html_spread(chart->page, 1, row, chart->of->measure).mean);
}

static int largest_first(const void *a, const void *b, void *chart) {
    double first = size_of(chart, *(EdReportRow *const *)a), second = size_of(chart, *(EdReportRow *const *)b);
    return (first < second) - (first > second);
}

void ed_html_add_overflow(const EdHtml *page, guint count) {
    if (count > ED_HTML_MOST_ROWS)
        ed_html_add(page, "<p>The report as JSON has the other %u.</p>", count - ED_HTML_MOST_ROWS);
}

void ed_html_add_chart(const EdHtml *page, const EdHtmlChart *of) {
    Chart chart = {.page = page, .of = of};
    g_autoptr(GPtrArray) rows = ed_html_rows(page, of->section);
    if (!rows->len) {
        ed_html_add(page, "<p class=\"none\">%s</p>\n", of->when_empty);
        return;
    }
    g_ptr_array_sort_with_data(rows, largest_first, &chart);
    fit_bars(&chart, rows->pdata, rows->len);
    /* Folding away just a few would cost more room than it saves. */
    guint shown = rows->len > ROWS_UNFOLDED + 3 ? ROWS_UNFOLDED : rows->len;
    add_table(&chart, rows->pdata, shown);
    if (shown == rows->len)
        return;
    ed_html_add(page, "<details><summary>%u more</summary>", rows->len - shown);
    add_table(&chart, rows->pdata + shown, MIN(rows->len, ED_HTML_MOST_ROWS) - shown);
    ed_html_add_overflow(page, rows->len);
    ed_html_add(page, "</details>\n");
}

static int group_order(const void *a, const void *b, void *chart) {
    const EdReportRow *first = *(EdReportRow *const *)a, *second = *(EdReportRow *const *)b;
    int order = strcmp(first->subject, second->subject);
    if (order || first->section == ED_SECTION_LADDERS)
        return order ? order : (first->priority < second->priority) - (first->priority > second->priority);
    return largest_first(a, b, chart);
}

void ed_html_add_groups(const EdHtml *page, const EdHtmlChart *of) {
    Chart chart = {page, of, .is_grouped = true};
    g_autoptr(GPtrArray) rows = ed_html_rows(page, of->section);
    g_ptr_array_sort_with_data(rows, group_order, &chart);
    if (!rows->len) {
        ed_html_add(page, "<p class=\"none\">%s</p>\n", of->when_empty);
        return;
    }
    ed_html_add(page, "<div class=\"groups\">");
    for (guint first = 0, end = 0; first < rows->len; first = end) {
        const EdReportRow *top = rows->pdata[first];
        while (end < rows->len && g_str_equal(((EdReportRow *)rows->pdata[end])->subject, top->subject))
            end++;
        ed_html_add(page, "<div><h3>%s</h3>", top->group ? top->group : top->subject);
        fit_bars(&chart, rows->pdata + first, end - first);
        add_table(&chart, rows->pdata + first, MIN(end - first, ED_HTML_MOST_ROWS));
        ed_html_add_overflow(page, end - first);
        ed_html_add(page, "</div>");
    }
    ed_html_add(page, "</div>\n");
}
