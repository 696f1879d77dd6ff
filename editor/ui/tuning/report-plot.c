/* Draws one of the report's plots. */
#include "ui/tuning/report-plot.h"

#include "core/report/report_findings.h"
#include "core/report/report_series.h"
#include "core/wording/figures.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/widgets.h"

enum { WIDTH = 170, HEIGHT = 96, LEFT = 32, RIGHT = 12, TOP = 7, BOTTOM = 17 };

typedef struct Plot {
    EdSeriesAxes axes;
    EdSpread points[2][ED_SLICES]; /* of this report, and of the one before */
    gboolean is_need;
    double width, height; /* inside the axes */
} Plot;

static double y_of(const Plot *plot, double value) {
    return TOP + plot->height * (1 - ed_series_height(&plot->axes, value));
}

static void line_to(const Plot *plot, cairo_t *cr, int index, double value) {
    cairo_line_to(cr, LEFT + plot->width * (index + 0.5) / plot->axes.length, y_of(plot, value));
}

static void draw_curve(const Plot *plot, cairo_t *cr, GtkWidget *widget, const EdSpread *points, const char *colour) {
    for (int first = 0, last = -1; ed_series_next_stretch(&plot->axes, points, &first, &last);) {
        for (int i = first; i <= last; i++)
            line_to(plot, cr, i, points[i].max);
        for (int i = last; i >= first; i--)
            line_to(plot, cr, i, points[i].min);
        ed_paint_color(cr, widget, colour, 0.18);
        cairo_fill(cr);
        line_to(plot, cr, first, points[first].mean); /* so that a lone point is a dot */
        for (int i = first; i <= last; i++)
            line_to(plot, cr, i, points[i].mean);
        ed_paint_color(cr, widget, colour, 1);
        cairo_stroke(cr);
    }
}

static void draw_axes(const Plot *plot, cairo_t *cr, GtkWidget *widget) {
    if (plot->is_need) {
        ed_paint_color(cr, widget, "error_color", 0.07);
        cairo_rectangle(cr, LEFT, TOP + plot->height * 2 / 3, plot->width, plot->height / 3);
        cairo_fill(cr);
    }
    for (int step = 0; step <= 2; step++) {
        double value = plot->axes.min + (plot->axes.max - plot->axes.min) * step / 2;
        ed_paint_color(cr, widget, NULL, 0.12);
        cairo_rectangle(cr, LEFT, (int)y_of(plot, value), plot->width, 1);
        cairo_fill(cr);
        ed_paint_color(cr, widget, NULL, 0.6);
        gboolean is_large = ABS(value) >= 1e4;
        g_autofree char *text =
            g_strconcat(ED_FIXED("%.4g", is_large ? value / 1e3 : value), is_large ? "k" : "", NULL);
        ed_paint_text(cr, widget, text, LEFT - 4, y_of(plot, value), 1, 0.5);
    }
    for (int mark = 0; mark < ED_SERIES_MARKS; mark += plot->is_need ? 1 : 2)
        ed_paint_text(cr, widget, plot->axes.marks[mark], LEFT + plot->width * mark / (ED_SERIES_MARKS - 1),
                      TOP + plot->height + 3, 0.5, 0);
    cairo_new_path(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    Plot *plot = data;
    plot->width = width - LEFT - RIGHT;
    plot->height = height - TOP - BOTTOM;
    draw_axes(plot, cr, GTK_WIDGET(area));
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(cr, (double[]){3, 5}, 2, 0);
    draw_curve(plot, cr, GTK_WIDGET(area), plot->points[1], "warning_color");
    cairo_set_dash(cr, NULL, 0, 0);
    draw_curve(plot, cr, GTK_WIDGET(area), plot->points[0], "accent_color");
}

GtkWidget *ed_report_plot_new(const EdReport *report, const EdReport *against, const EdReportRow *row) {
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){.axes = ed_series_axes(report, against, row), .is_need = row->section != ED_SECTION_TRACKED};
    ed_series_points(report, row, &plot->axes, plot->points[0]);
    ed_series_points(against, row, &plot->axes, plot->points[1]);

    guint measure = plot->is_need ? ED_LEVEL_MEAN : ED_LEVEL_LAST;
    const EdReportRow *before = ed_report_find(against, row);
    g_autofree char *title = plot->is_need ? g_strdup(row->title) : ed_report_full_title(row);
    g_autofree char *figure = g_strconcat(before ? ED_ROUNDED(ed_report_spread(against, before, measure).mean) : "",
                                          before          ? " → "
                                          : plot->is_need ? "average "
                                                          : "ends at ",
                                          ED_ROUNDED(ed_report_spread(report, row, measure).mean), NULL);
    GtkWidget *box = ed_named(ed_vbox(0, "tuning-plot"), "plot:%s", title), *caption = ed_add(box, ed_hbox(6, NULL));
    GtkWidget *name = ed_add(caption, ed_label(title, "caption-heading"));
    g_object_set(name, "hexpand", TRUE, "max-width-chars", 1, NULL);
    ed_add(caption, ed_styled(gtk_label_new(figure), "caption dim-label"));
    GtkWidget *area =
        ed_add(box, g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", WIDTH, "content-height", HEIGHT, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, plot, g_free);
    g_autofree char *about = g_strdup_printf("%s %s. The band spans the seeds%s.", title,
                                             plot->is_need ? "by the hour of the day" : "through the run",
                                             before ? ", and the run before is dashed" : "");
    return ed_described(box, title, about);
}
