/* Plots each need through the day, and each tracked attribute through the run, as SVG. */
#include "core/report/report_page.h"

#include "core/report/report_series.h"

#include <math.h>

enum { WIDTH = 260, HEIGHT = 132, LEFT = 34, RIGHT = 246, TOP = 8, BOTTOM = 112 };

typedef struct Plot {
    const EdHtml *page;
    const EdReportRow *row;
    EdSeriesAxes axes;
    EdSpread points[ED_SLICES];
} Plot;

static double x_of(double fraction) {
    return LEFT + (RIGHT - LEFT) * fraction;
}

static double y_of(const Plot *plot, double value) {
    return BOTTOM - (BOTTOM - TOP) * ed_series_height(&plot->axes, value);
}

/* A figure stands in the middle of its hour, or slice. */
static void add_point(const Plot *plot, bool is_first, int index, double value) {
    ed_html_add(plot->page, "%s%s %s", is_first ? "M" : "L", ED_FIXED("%.1f", x_of((index + 0.5) / plot->axes.length)),
                ED_FIXED("%.1f", y_of(plot, value)));
}

/* The points from `first` to `last` all have figures. */
static void add_stretch(const Plot *plot, guint version, int first, int last) {
    ed_html_add(plot->page, "<path class=\"band v%u\" d=\"", version);
    for (int i = first; i <= last; i++)
        add_point(plot, i == first, i, plot->points[i].max);
    for (int i = last; i >= first; i--)
        add_point(plot, false, i, plot->points[i].min);
    ed_html_add(plot->page, "Z\"/><path class=\"line v%u\" d=\"", version);
    for (int i = first; i <= last; i++)
        add_point(plot, i == first, i, plot->points[i].mean);
    ed_html_add(plot->page, "%s\"/>", first == last ? "m-3 0h6" : "");
}

static void add_curve(Plot *plot, guint version) {
    ed_series_points(plot->page->versions[version], plot->row, &plot->axes, plot->points);
    for (int first = 0, last = -1; ed_series_next_stretch(&plot->axes, plot->points, &first, &last);)
        add_stretch(plot, version, first, last);
}

static void add_axes(const Plot *plot) {
    const EdSeriesAxes *axes = &plot->axes;
    int third = (BOTTOM - TOP) / 3;
    if (plot->row->section != ED_SECTION_TRACKED)
        ed_html_add(plot->page, "<rect class=\"low\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", LEFT,
                    BOTTOM - third, RIGHT - LEFT, third);
    for (int step = 0; step <= 2; step++) {
        int y = BOTTOM - (BOTTOM - TOP) * step / 2;
        ed_html_add(plot->page,
                    "<path class=\"rule\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>", LEFT,
                    y, RIGHT, LEFT - 5, y + 3, ED_FIXED("%.5g", axes->min + (axes->max - axes->min) * step / 2));
    }
    for (int mark = 0; mark < ED_SERIES_MARKS; mark++)
        ed_html_add(plot->page, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>",
                    (int)x_of(mark / (ED_SERIES_MARKS - 1.0)), BOTTOM + 14, axes->marks[mark]);
}

static void add_caption(const EdHtml *page, const EdReportRow *row, const char *title) {
    bool is_need = row->section != ED_SECTION_TRACKED;
    guint measure = is_need ? ED_LEVEL_MEAN : ED_LEVEL_LAST;
    ed_html_add(page, "<figcaption><b>%s</b><span>", title);
    if (page->version_count == 1)
        ed_html_add(page, is_need ? "average " : "ends at ");
    for (guint version = 0; version < page->version_count; version++)
        ed_html_add(page, "%s<b class=\"v%u\">%s</b>", version ? " against " : "", version,
                    ED_ROUNDED(ed_html_spread(page, version, row, measure).mean));
    if (page->version_count > 1)
        ed_html_add_change(page, row, measure, 1);
    else if (is_need)
        ed_html_add(page, ", lowest %s", ED_ROUNDED(ed_html_spread(page, 0, row, ED_LEVEL_LOWEST).min));
    ed_html_add(page, "</span></figcaption>");
}

void ed_html_add_plots(const EdHtml *page, EdSection section) {
    g_autoptr(GPtrArray) rows = ed_html_rows(page, section);
    ed_html_add(page, rows->len ? "<div class=\"plots\">\n" : "<div><p class=\"none\">No agent has a need.</p>\n");
    for (guint i = 0; i < MIN(rows->len, ED_HTML_MOST_ROWS); i++) {
        Plot plot = {page, rows->pdata[i],
                     .axes = ed_series_axes(page->versions[0], page->versions[1], rows->pdata[i])};
        bool is_by_kind = section == ED_SECTION_NEEDS_BY_KIND;
        g_autofree char *title = is_by_kind ? g_strdup(plot.row->title) : ed_report_full_title(plot.row);
        if (is_by_kind && (!i || !g_str_equal(plot.row->subject, ((EdReportRow *)rows->pdata[i - 1])->subject)))
            ed_html_add(page, "<h3>%s</h3>", plot.row->group ? plot.row->group : plot.row->subject);
        ed_html_add(page, "<figure>");
        add_caption(page, plot.row, title);
        ed_html_add(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s over time\">", WIDTH, HEIGHT, title);
        add_axes(&plot);
        for (guint version = page->version_count; version--;)
            add_curve(&plot, version);
        ed_html_add(page, "</svg></figure>\n");
    }
    ed_html_add(page, "</div>\n");
    ed_html_add_overflow(page, rows->len);
}
