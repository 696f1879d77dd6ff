/* What the parts of the report's HTML page share. */
#pragma once

#include "core/report/report_figures.h"

typedef struct EdHtml {
    GString *html;
    const EdReport *versions[2]; /* this one, and the one that it is set against or null */
    guint version_count;
} EdHtml;

/* Appends markup. `%s` is escaped, so users' text stays text. Give it no `%f`, which follows the locale. */
void ed_html_add(const EdHtml *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A number with a decimal point, in a buffer that lasts as long as the enclosing block. */
#define ED_FIXED(format, number)                                                                                       \
    g_ascii_formatd((char[G_ASCII_DTOSTR_BUF_SIZE]){0}, G_ASCII_DTOSTR_BUF_SIZE, format, number)

/* As many decimals as a reader wants: 1234, 56, 7.8, 0.09. */
#define ED_ROUNDED(number) ed_html_round((char[G_ASCII_DTOSTR_BUF_SIZE]){0}, number)
const char *ed_html_round(char text[G_ASCII_DTOSTR_BUF_SIZE], double number);

/* A section's rows that either version has: this one's, then those of the other alone. */
GPtrArray *ed_html_rows(const EdHtml *page, EdSection section);

/* One version's spread for a row of either. A count that it lacks is 0. */
EdSpread ed_html_spread(const EdHtml *page, guint version, const EdReportRow *row, guint measure);

/* Appends the difference between the versions; it stands out where their seeds do not overlap. */
void ed_html_add_change(const EdHtml *page, const EdReportRow *row, guint measure, double scale);

void ed_html_add_need_plots(const EdHtml *page);
extern const char ed_html_style[];
