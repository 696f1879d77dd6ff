/* The Needs panel: a bar for each of the agent's needs, which can be dragged, and a plot of how it has gone. */
#include "core/wording/story.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/colors.h"
#include "ui/preview/stage/panel.h"
#include "ui/widgets/paint.h"

static const double PLOT_MINUTES = 24 * 60, LEAST_PLOT_MINUTES = 30;
static const double LOW = 0.25, MIDDLING = 0.5; /* of the range */

typedef struct NeedsPanel NeedsPanel;

typedef struct NeedLine {
    NeedsPanel *panel;
    char *need;
    double min, max, value;
    GtkWidget *name, *bar, *number, *plot;
} NeedLine;

struct NeedsPanel {
    EdPanel panel;
    GtkWidget *grid, *note;
    GPtrArray *lines;
};

/* The plots show the last day up to the present, or all that there is of it. */
static void plot_window(EdSession *session, double *from, double *to) {
    double now = (double)ed_session_get_tick(session);
    *from = MAX(now - (double)ed_session_ticks_in(session, PLOT_MINUTES), 0);
    *to = MAX(now, (double)ed_session_ticks_in(session, LEAST_PLOT_MINUTES));
}

static void draw_plot(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    const NeedLine *line = data;
    EdSession *session = line->panel->panel.session;
    const EdSeries *series =
        ed_lane_series(ed_history_lane(ed_session_get_history(session), ed_session_get_agent(session)), line->need);
    ed_paint_rounded(cr, 0, 1, width, height - 2, 3);
    cairo_clip(cr);
    ed_paint_color(cr, GTK_WIDGET(area), NULL, 0.05);
    cairo_paint(cr);
    if (!series || line->max <= line->min)
        return;
    double from = 0, to = 0, now = (double)ed_session_get_tick(session);
    plot_window(session, &from, &to);
    double across = width / (to - from), up = (height - 5) / (line->max - line->min), first = -1;
    for (guint i = 0; i <= series->samples->len; i++) {
        const EdSample *samples = (const EdSample *)(void *)series->samples->data;
        bool is_last = i == series->samples->len || samples[i].tick >= now;
        EdSample sample = is_last ? (EdSample){(float)now, (float)line->value} : samples[i];
        double x = MAX((sample.tick - from) * across, -width);
        first = i == 0 ? x : first;
        cairo_line_to(cr, x, height - 2.5 - (sample.value - line->min) * up);
        if (is_last)
            break;
    }
    EdColor color = ed_need_color(ed_session_get_library(session), line->need);
    ed_set_color(cr, color, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
    cairo_line_to(cr, (now - from) * across, height);
    cairo_line_to(cr, first, height);
    ed_set_color(cr, color, 0.18);
    cairo_fill(cr);
}

static void show_value(NeedLine *line) {
    double range = line->max - line->min, share = range > 0 ? (line->value - line->min) / range : 1;
    gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(line->bar)), line->value, line->min, line->max,
                             range / 20, range / 5, 0);
    ed_set_class(line->bar, "low", share < LOW);
    ed_set_class(line->bar, "middling", share >= LOW && share < MIDDLING);
    g_autofree char *number = g_strdup_printf("%.*f", range > 10 ? 0 : 2, line->value);
    ed_label_update(line->number, number);
    gtk_widget_queue_draw(line->plot);
}

static gboolean on_dragged(NeedLine *line, GtkScrollType scroll G_GNUC_UNUSED, double value) {
    EdSession *session = line->panel->panel.session;
    line->value = CLAMP(ed_snap(value, ed_round_step((line->max - line->min) / 100)), line->min, line->max);
    ed_session_input(session, &(EdInput){.kind = ED_INPUT_SET,
                                         .object = ed_session_get_agent(session),
                                         .name = line->need,
                                         .value = {.type = BK_NUMBER, .number = line->value}});
    show_value(line);
    return TRUE;
}

static NeedLine *line_new(NeedsPanel *self, int row) {
    NeedLine *line = g_new0(NeedLine, 1);
    line->panel = self;
    line->name = ed_label(NULL, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(line->name), 14);
    line->bar = ed_styled(g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, NULL), "ed-need-bar");
    ed_ignore_the_wheel(line->bar);
    g_signal_connect_swapped(line->bar, "change-value", G_CALLBACK(on_dragged), line);
    line->number = ed_styled(g_object_new(GTK_TYPE_LABEL, "width-chars", 3, "xalign", 1.0, NULL), "numeric caption");
    line->plot = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "content-height", 22, "tooltip-text",
                              "The last day, or as much as there has been of it", NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(line->plot), draw_plot, line, NULL);
    GtkWidget *cells[] = {line->name, line->bar, line->number, line->plot};
    for (int column = 0; column < (int)G_N_ELEMENTS(cells); column++)
        gtk_grid_attach(GTK_GRID(self->grid), cells[column], column, row, 1, 1);
    return line;
}

static void free_line(gpointer line) {
    g_free(((NeedLine *)line)->need);
    g_free(line);
}

static void show_need(NeedLine *line, EdSession *session, const BkProperty *need) {
    g_autofree char *name = ed_story_name(ed_session_get_library(session), "need", need->name);
    ed_label_update(line->name, name);
    if (g_strcmp0(line->need, need->name) != 0) {
        g_free(line->need);
        line->need = g_strdup(need->name);
        ed_described(ed_named(line->bar, "need-bar:%s", need->name), name, "Drag to change it in the running world");
    }
    line->min = need->min;
    line->max = need->max;
    line->value = need->value.number;
    show_value(line);
}

static void refresh(NeedsPanel *self) {
    EdSession *session = self->panel.session;
    BkObjectId agent = ed_session_get_agent(self->panel.session);
    BkProperty need;
    guint count = 0;
    for (; ed_view_property(session, agent, BK_PROPERTY_NEED, count, &need); count++) {
        if (count == self->lines->len)
            g_ptr_array_add(self->lines, line_new(self, (int)count));
        show_need(self->lines->pdata[count], session, &need);
    }
    while (self->lines->len > count) {
        gtk_grid_remove_row(GTK_GRID(self->grid), (int)self->lines->len - 1);
        g_ptr_array_remove_index(self->lines, self->lines->len - 1);
    }
    gtk_widget_set_visible(self->note, agent && count == 0);
}

static void clear(gpointer self) {
    g_ptr_array_unref(((NeedsPanel *)self)->lines);
}

GtkWidget *ed_needs_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, "ed-preview-page");
    GtkWidget *scrolled = ed_scroller_new(box);
    NeedsPanel *self = ed_panel_bind(scrolled, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->lines = g_ptr_array_new_with_free_func(free_line);
    self->grid = ed_add(box, g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL));
    self->note = ed_add(box, ed_paragraph("This agent has no needs. Give it some on its page.", "dim-label"));
    return scrolled;
}
