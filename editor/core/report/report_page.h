/* What the parts of the report's HTML page share. */
#pragma once

#include "core/report/report_findings.h"
#include "core/wording/figures.h"

typedef struct EdHtml {
    GString *html;
    const EdReport *versions[2]; /* this one, and the one that it is set against or null */
    guint version_count;
} EdHtml;

/* Appends markup. `%s` is escaped, so users' text stays text. Give it no `%f`, which follows the locale. */
void ed_html_add(const EdHtml *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A section's rows that either version has: this one's, then those of the other alone. */
GPtrArray *ed_html_rows(const EdHtml *page, EdSection section);

/* One version's spread for a row of either. A count that it lacks is 0. */
EdSpread ed_html_spread(const EdHtml *page, guint version, const EdReportRow *row, guint measure);

/* Appends the difference between the versions; it stands out where their seeds do not overlap. */
void ed_html_add_change(const EdHtml *page, const EdReportRow *row, guint measure, double scale);

/* A further column of a chart: a measure's mean, or text that is worked out from one version's row. */
typedef struct EdHtmlColumn {
    const char *heading;
    guint measure;
    char *(*text)(const EdReport *report, const EdReportRow *row);
} EdHtmlColumn;

/* A table of one section, with a bar for one measure. */
typedef struct EdHtmlChart {
    EdSection section;
    guint measure;
    const char *subject, *heading;
    const char *when_empty;
    bool is_share; /* shown in percent */
    EdHtmlColumn columns[6];
} EdHtmlChart;

void ed_html_add_chart(const EdHtml *page, const EdHtmlChart *of);  /* largest first */
void ed_html_add_groups(const EdHtml *page, const EdHtmlChart *of); /* a table for each subject, side by side */
void ed_html_add_overflow(const EdHtml *page, guint count);         /* says how many are beyond ED_HTML_MOST_ROWS */

enum { ED_HTML_MOST_ROWS = 500 };

void ed_html_add_plots(const EdHtml *page, EdSection section); /* of one that has a series */
extern const char ed_html_style[];
