/* What a part's row shows besides words and fields: pictures, sliders, ranks. */
#include "ui/forms/parts/part-private.h"

#include "ui/forms/parts/advertisement.h"
#include "ui/forms/parts/footprint.h"
#include "ui/forms/parts/ladder-entries.h"
#include "ui/forms/parts/ladder-order.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/widgets.h"

enum { SWATCH_SIZE = 14, PICTURE_SIZE = 24 };

static const char *ordinal_ending(guint number) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    return number % 10 > 3 || number % 100 / 10 == 1 ? "th" : endings[number % 10];
}

static void show_rank(EdBinding *self) {
    const char *reason = bk_node_get(self->node, "reason");
    g_autoptr(GArray) entries = ed_ladder_read(self->project, reason, NULL);
    g_autofree double *priorities = ed_ladder_priorities(entries);
    g_autofree char *text = NULL;
    for (guint i = 0; i < entries->len && !text; i++)
        if (g_array_index(entries, EdLadderEntry, i).serve == self->node) {
            guint rank = ed_ladder_rank(priorities, i);
            text =
                g_strdup_printf("%u%s of %u", rank, ordinal_ending(rank), ed_ladder_rank(priorities, entries->len - 1));
        }
    gtk_button_set_label(GTK_BUTTON(self->widget), text ? text : "");
    gtk_widget_set_visible(self->widget, text && ed_project_find(self->project, BK_KIND_REASON, reason));
}

static void open_ladder(EdBinding *self) {
    const char *id = bk_node_get(self->node, "reason");
    const BkNode *reason = id ? ed_project_find(self->project, BK_KIND_REASON, id) : NULL;
    if (reason)
        ed_context_reveal(self->context, reason, NULL);
}

static GtkWidget *rank_new(EdContext *context, const BkNode *serve) {
    GtkWidget *button = ed_styled(g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL), "flat ed-link");
    EdBinding *self = ed_bind(ed_named(button, "serve-rank"), context, serve, sizeof *self);
    gtk_widget_set_tooltip_text(button, "Go to the Reason’s Ladder");
    ed_binding_connect(self, button, "clicked", G_CALLBACK(open_ladder));
    ed_binding_watch(self, "checked", G_CALLBACK(show_rank));
    return button;
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer slot) {
    ed_paint_handle(cr, GTK_WIDGET(area), ed_slot_color(slot), width / 2.0, height / 2.0, SWATCH_SIZE / 2.0 - 1.5,
                    FALSE);
}

static void redraw(EdBinding *self) {
    gtk_widget_queue_draw(self->widget);
}

static GtkWidget *swatch_new(EdContext *context, const BkNode *slot) {
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height", SWATCH_SIZE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, (gpointer)slot, NULL);
    ed_binding_listen(ed_bind(area, context, slot, sizeof(EdBinding)), "checked", G_CALLBACK(redraw));
    return area;
}

static void show_graph_link(EdBinding *self) {
    gboolean has_graph = bk_node_first(self->node, "graph") != NULL;
    gtk_button_set_label(GTK_BUTTON(self->widget), has_graph ? "Open Graph" : "Add Graph");
    gtk_widget_set_visible(self->widget, has_graph || ed_project_can_edit(self->project, self->node));
}

static void open_graph(EdBinding *self) {
    g_autoptr(EdContext) context = g_object_ref(self->context);
    const BkNode *graph = bk_node_first(self->node, "graph");
    ed_context_reveal(context, graph ? graph : ed_part_add(self->project, self->node, BK_KIND_GRAPH, NULL), NULL);
}

static GtkWidget *graph_link_new(EdContext *context, const BkNode *passage) {
    GtkWidget *button = ed_styled(g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL), "flat ed-link");
    EdBinding *self = ed_bind(ed_named(button, "passage-graph"), context, passage, sizeof *self);
    gtk_widget_set_tooltip_text(button, "What a walker does on the way through, such as opening a door");
    ed_binding_connect(self, button, "clicked", G_CALLBACK(open_graph));
    ed_binding_watch(self, "changed", G_CALLBACK(show_graph_link));
    return button;
}

GtkWidget *ed_part_extra_new(EdContext *context, const BkNode *node, const char *name) {
    if (g_str_equal(name, "slider"))
        return ed_advertisement_slider_new(context, node);
    if (g_str_equal(name, "gain"))
        return ed_advertisement_gain_new(context, node);
    if (g_str_equal(name, "rank"))
        return rank_new(context, node);
    if (g_str_equal(name, "graph"))
        return graph_link_new(context, node);
    if (g_str_equal(name, "swatch"))
        return swatch_new(context, node);
    return ed_picture_new(context, node, PICTURE_SIZE);
}
