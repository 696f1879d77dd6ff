/* The Needs panel: a bar for each of the agent's needs, which can be dragged, and a plot of how it has gone; its
 * effects; and plots of the tracked attributes of the agent, the selected object and the world. */
#include "core/wording/figures.h"
#include "core/wording/story.h"
#include "core/world/places.h"
#include "ui/preview/panels/dossier-rows.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/colors.h"
#include "ui/preview/stage/panel.h"
#include "ui/widgets/paint.h"

static const double PLOT_MINUTES = 24 * 60, LEAST_PLOT_MINUTES = 30;
static const double LOW = 0.25, MIDDLING = 0.5; /* of the range */

typedef struct NeedsPanel NeedsPanel;

typedef struct NeedLine {
    NeedsPanel *panel;
    BkObjectId object; /* 0 is the world */
    char *need;        /* or attribute, which has no bar */
    EdColor color;
    double min, max, value;
    GtkWidget *name, *bar, *number, *plot;
} NeedLine;

struct NeedsPanel {
    EdPanel panel;
    GtkWidget *grid, *tracked_grid, *tracked_heading, *note;
    GPtrArray *lines, *tracked_lines;
    guint tracked_count;
    EdRows *effects;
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
    const GArray *series = ed_plots_samples(ed_session_get_history(session)->plots, line->object, line->need);
    ed_paint_rounded(cr, 0, 1, width, height - 2, 3);
    cairo_clip(cr);
    ed_paint_color(cr, GTK_WIDGET(area), NULL, 0.05);
    cairo_paint(cr);
    if (!series || line->max <= line->min)
        return;
    double from = 0, to = 0, now = (double)ed_session_get_tick(session);
    plot_window(session, &from, &to);
    double across = width / (to - from), up = (height - 5) / (line->max - line->min), first = -1;
    for (guint i = 0; i <= series->len; i++) {
        const EdSample *samples = (const EdSample *)(void *)series->data;
        bool is_last = i == series->len || samples[i].tick >= now;
        EdSample sample = is_last ? (EdSample){(float)now, (float)line->value} : samples[i];
        double x = MAX((sample.tick - from) * across, -width);
        first = i == 0 ? x : first;
        cairo_line_to(cr, x, height - 2.5 - (sample.value - line->min) * up);
        if (is_last)
            break;
    }
    EdColor color = line->color;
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
    if (ed_session_why_fixed(session)) {
        ed_context_toast(line->panel->panel.binding.context, "%s", ed_session_why_fixed(session));
        return TRUE;
    }
    line->value = CLAMP(ed_snap(value, ed_round_step((line->max - line->min) / 100)), line->min, line->max);
    ed_session_input(session, &(EdInput){.kind = ED_INPUT_SET,
                                         .object = ed_session_get_agent(session),
                                         .name = line->need,
                                         .value = {.type = BK_NUMBER, .number = line->value}});
    show_value(line);
    return TRUE;
}

static NeedLine *line_new(NeedsPanel *self, GtkWidget *grid, int row) {
    NeedLine *line = g_new0(NeedLine, 1);
    line->panel = self;
    line->name = ed_label(NULL, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(line->name), grid == self->grid ? 14 : 22);
    line->bar = ed_styled(g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, NULL), "ed-need-bar");
    ed_ignore_the_wheel(line->bar);
    g_signal_connect_swapped(line->bar, "change-value", G_CALLBACK(on_dragged), line);
    line->number = ed_styled(g_object_new(GTK_TYPE_LABEL, "width-chars", 3, "xalign", 1.0, NULL), "numeric caption");
    line->plot = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "content-height", grid == self->grid ? 22 : 30,
                              "tooltip-text", "The last day, or as much as there has been of it", NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(line->plot), draw_plot, line, NULL);
    GtkWidget *cells[] = {line->name, line->bar, line->number, line->plot};
    for (int column = 0; column < (int)G_N_ELEMENTS(cells); column++)
        gtk_grid_attach(GTK_GRID(grid), cells[column], column, row, 1, 1);
    gtk_widget_set_visible(line->bar, grid == self->grid);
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
    line->object = ed_session_get_agent(session);
    line->color = ed_need_color(ed_session_get_library(session), need->name);
    line->min = need->min;
    line->max = need->max;
    line->value = need->value.number;
    show_value(line);
}

/* An attribute has no range, so its plot spans what it has been. */
static void find_range(NeedLine *line) {
    EdSession *session = line->panel->panel.session;
    const GArray *samples = ed_plots_samples(ed_session_get_history(session)->plots, line->object, line->need);
    double from = 0, to = 0;
    plot_window(session, &from, &to);
    line->min = MIN(line->value, 0);
    line->max = line->value;
    for (guint i = 0; samples && i < samples->len; i++) {
        EdSample sample = g_array_index(samples, EdSample, i);
        if (sample.tick < from || sample.tick > (double)ed_session_get_tick(session))
            continue;
        line->min = MIN(line->min, sample.value);
        line->max = MAX(line->max, sample.value);
    }
    g_autofree char *range =
        g_strdup_printf("From %s to %s in the last day", ED_ROUNDED(line->min), ED_ROUNDED(line->max));
    if (g_strcmp0(range, gtk_widget_get_tooltip_text(line->plot)) != 0)
        gtk_widget_set_tooltip_text(line->plot, range);
    line->max = line->max > line->min ? line->max : line->min + 1;
}

static char *attribute_title(NeedsPanel *self, BkObjectId object, const char *id) {
    EdSession *session = self->panel.session;
    const BkNode *package = ed_project_get_package(self->panel.binding.project);
    const BkNode *node =
        object    ? ed_find_part(ed_project_get_model(self->panel.binding.project), ed_session_get_ids(session),
                                 BK_KIND_OBJECT, ed_view_object(session, object).definition, "attribute", id)
        : package ? bk_node_find(package, "attribute", id)
                  : NULL;
    g_autofree char *name = ed_story_words(node ? bk_node_get(node, "name") : NULL, id);
    g_autofree char *owner = object ? ed_view_name(session, object) : NULL;
    return owner ? g_strdup_printf("%s: %s", owner, name) : g_steal_pointer(&name);
}

static void show_tracked(NeedsPanel *self, BkObjectId object) {
    EdSession *session = self->panel.session;
    const char *owner = object ? ed_view_object(session, object).definition : "";
    const GPtrArray *ids = owner ? g_hash_table_lookup(ed_session_get_version(session)->tracked, owner) : NULL;
    BkValue value;
    for (guint i = 0; ids && i < ids->len && ed_view_attribute(session, object, ids->pdata[i], &value); i++) {
        if (self->tracked_count == self->tracked_lines->len)
            g_ptr_array_add(self->tracked_lines, line_new(self, self->tracked_grid, (int)self->tracked_count));
        NeedLine *line = self->tracked_lines->pdata[self->tracked_count++];
        g_free(line->need);
        line->need = g_strdup(ids->pdata[i]);
        line->object = object;
        line->value = ed_value_height(&value);
        line->color = ed_word_color(line->need);
        find_range(line);
        g_autofree char *title = attribute_title(self, object, line->need);
        ed_label_update(line->name, title);
        ed_label_update(ed_named(line->number, "tracked:%s", line->need),
                        value.type == BK_FLAG ? (value.flag ? "true" : "false") : ED_ROUNDED(line->value));
        gtk_widget_queue_draw(line->plot);
    }
}

static void keep_lines(GtkWidget *grid, GPtrArray *lines, guint count) {
    while (lines->len > count) {
        gtk_grid_remove_row(GTK_GRID(grid), (int)lines->len - 1);
        g_ptr_array_remove_index(lines, lines->len - 1);
    }
}

static void refresh(NeedsPanel *self) {
    EdSession *session = self->panel.session;
    BkObjectId agent = ed_session_get_agent(self->panel.session);
    BkProperty need;
    guint count = 0;
    for (; ed_view_property(session, agent, BK_PROPERTY_NEED, count, &need); count++) {
        if (count == self->lines->len)
            g_ptr_array_add(self->lines, line_new(self, self->grid, (int)count));
        show_need(self->lines->pdata[count], session, &need);
    }
    keep_lines(self->grid, self->lines, count);
    ed_rows_begin(self->effects);
    ed_dossier_rows_add(self->effects, session, agent, ED_NOTE_EFFECT);
    ed_rows_end(self->effects);
    self->tracked_count = 0;
    if (ed_session_get_object(session))
        show_tracked(self, ed_session_get_object(session));
    if (agent)
        show_tracked(self, agent);
    if (ed_session_has_world(session))
        show_tracked(self, 0);
    keep_lines(self->tracked_grid, self->tracked_lines, self->tracked_count);
    gtk_widget_set_visible(self->tracked_heading, self->tracked_count > 0);
    gtk_widget_set_visible(self->note, agent && count == 0);
}

static void clear(gpointer self) {
    g_ptr_array_unref(((NeedsPanel *)self)->lines);
    g_ptr_array_unref(((NeedsPanel *)self)->tracked_lines);
}

GtkWidget *ed_needs_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, "ed-preview-page");
    GtkWidget *scrolled = ed_scroller_new(box);
    NeedsPanel *self = ed_panel_bind(scrolled, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->lines = g_ptr_array_new_with_free_func(free_line);
    self->grid = ed_add(box, g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL));
    self->note = ed_add(box, ed_paragraph("This agent has no needs. Give it some on its page.", "dim-label"));
    self->panel.reads_model = true;
    self->effects = ed_rows_new(self, NULL);
    ed_add(box, ed_styled(ed_rows_widget(self->effects), "flush"));
    self->tracked_lines = g_ptr_array_new_with_free_func(free_line);
    self->tracked_heading = ed_add(box, ed_label("Tracked", "caption-heading dim-label"));
    self->tracked_grid = ed_add(box, g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL));
    return scrolled;
}
