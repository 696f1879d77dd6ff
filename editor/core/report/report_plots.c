/* Plots each need through the day, as SVG. */
#include "core/report/report_page.h"

#include <math.h>

enum { WIDTH = 260, HEIGHT = 132, LEFT = 30, RIGHT = 250, TOP = 8, BOTTOM = 112, HOURS = 24 };

typedef struct Plot {
    const EdHtml *page;
    double min, max;
    EdSpread hours[HOURS];
} Plot;

static double x_of(double hour) {
    return LEFT + (RIGHT - LEFT) * hour / HOURS;
}

static double y_of(const Plot *plot, double value) {
    double fraction = plot->max > plot->min ? (value - plot->min) / (plot->max - plot->min) : 0;
    return BOTTOM - (BOTTOM - TOP) * CLAMP(fraction, 0, 1);
}

/* An hour's figure stands in the middle of that hour. */
static void add_point(const Plot *plot, bool is_first, int hour, double value) {
    ed_html_add(plot->page, "%s%s %s", is_first ? "M" : "L", ED_FIXED("%.1f", x_of(hour + 0.5)),
                ED_FIXED("%.1f", y_of(plot, value)));
}

/* The hours from `first` to `last` all have figures. */
static void add_stretch(const Plot *plot, guint version, int first, int last) {
    ed_html_add(plot->page, "<path class=\"band v%u\" d=\"", version);
    for (int hour = first; hour <= last; hour++)
        add_point(plot, hour == first, hour, plot->hours[hour].max);
    for (int hour = last; hour >= first; hour--)
        add_point(plot, false, hour, plot->hours[hour].min);
    ed_html_add(plot->page, "Z\"/><path class=\"line v%u\" d=\"", version);
    for (int hour = first; hour <= last; hour++)
        add_point(plot, hour == first, hour, plot->hours[hour].mean);
    ed_html_add(plot->page, "%s\"/>", first == last ? "m-3 0h6" : "");
}

static void add_curve(Plot *plot, guint version, const EdReportRow *need) {
    for (guint hour = 0; hour < HOURS; hour++)
        plot->hours[hour] = ed_html_spread(plot->page, version, need, ED_NEED_BY_HOUR + hour);
    for (int first = 0, hour = 0; hour <= HOURS; hour++) {
        if (hour < HOURS && !isnan(plot->hours[hour].mean))
            continue;
        if (hour > first)
            add_stretch(plot, version, first, hour - 1);
        first = hour + 1;
    }
}

static void add_axes(const Plot *plot) {
    int third = (BOTTOM - TOP) / 3;
    ed_html_add(plot->page, "<rect class=\"low\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", LEFT, BOTTOM - third,
                RIGHT - LEFT, third);
    for (int step = 0; step <= 2; step++) {
        int y = BOTTOM - (BOTTOM - TOP) * step / 2;
        ed_html_add(plot->page,
                    "<path class=\"rule\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>", LEFT,
                    y, RIGHT, LEFT - 5, y + 3, ED_FIXED("%.4g", plot->min + (plot->max - plot->min) * step / 2));
    }
    for (int hour = 0; hour <= HOURS; hour += 6)
        ed_html_add(plot->page, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%dh</text>", (int)x_of(hour),
                    BOTTOM + 14, hour);
}

static void add_caption(const EdHtml *page, const EdReportRow *need) {
    ed_html_add(page, "<figcaption><b>%s</b><span>", need->title);
    for (guint version = 0; version < page->version_count; version++)
        ed_html_add(page, "%s<b class=\"v%u\">%s</b>",
                    version                   ? " against "
                    : page->version_count > 1 ? ""
                                              : "average ",
                    version, ED_ROUNDED(ed_html_spread(page, version, need, ED_NEED_MEAN).mean));
    if (page->version_count > 1)
        ed_html_add_change(page, need, ED_NEED_MEAN, 1);
    else
        ed_html_add(page, ", lowest %s", ED_ROUNDED(ed_html_spread(page, 0, need, ED_NEED_LOWEST).min));
    ed_html_add(page, "</span></figcaption>");
}

void ed_html_add_need_plots(const EdHtml *page) {
    g_autoptr(GPtrArray) needs = ed_html_rows(page, ED_SECTION_NEEDS);
    ed_html_add(page, needs->len ? "<div class=\"plots\">\n" : "<div><p class=\"none\">No agent has a need.</p>\n");
    for (guint i = 0; i < needs->len; i++) {
        const EdReportRow *need = needs->pdata[i], *other = ed_report_find(page->versions[1], need);
        Plot plot = {.page = page,
                     .min = other ? MIN(need->min, other->min) : need->min,
                     .max = other ? MAX(need->max, other->max) : need->max};
        ed_html_add(page, "<figure>");
        add_caption(page, need);
        ed_html_add(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s by hour of the day\">", WIDTH,
                    HEIGHT, need->title);
        add_axes(&plot);
        for (guint version = page->version_count; version--;)
            add_curve(&plot, version, need);
        ed_html_add(page, "</svg></figure>\n");
    }
    ed_html_add(page, "</div>\n");
}
