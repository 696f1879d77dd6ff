/* The page of a need or a curve. */
#include "ui/forms/pages/page-private.h"

#include "ui/forms/parts/curve.h"
#include "ui/forms/parts/plot.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/tabs.h"
#include "ui/widgets/uses.h"
#include "ui/widgets/widgets.h"

typedef struct Shape {
    const char *id, *title, *effect_on_need; /* a shape without the last falls, as no need may */
    guint count;
    double pairs[10];
} Shape;

static const Shape shapes[] = {
    {"straight", "Straight", "always as keen", 2, {0, 0, 1, 1}},
    {"early", "Steep at first", "urgent when low", 4, {0, 0, 0.2, 0.55, 0.5, 0.85, 1, 1}},
    {"s", "S-shaped", "keenest halfway", 4, {0, 0, 0.3, 0.1, 0.7, 0.9, 1, 1}},
    {"late", "Steep at last", "wants the top", 4, {0, 0, 0.5, 0.15, 0.8, 0.45, 1, 1}},
    {"falling", "Falling", NULL, 2, {0, 1, 1, 0}},
    {"peak", "Peak", NULL, 3, {0, 0, 0.5, 1, 1, 0}},
};

static void list_shapes(EdBinding *self, EdPicker *picker) {
    gboolean is_need = bk_kind_of(self->node) == BK_KIND_NEED;
    for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++)
        if (!is_need || shape->effect_on_need)
            ed_picker_add(
                picker,
                &(EdPick){.value = shape->id, .title = shape->title, .detail = is_need ? shape->effect_on_need : NULL});
}

static void shape_picked(EdBinding *self, const EdPick *pick) {
    for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++)
        if (g_str_equal(shape->id, pick->value))
            ed_curve_set_shape(self->project, self->node, shape->pairs, shape->count);
}

static GtkWidget *shape_button_new(EdContext *context, const BkNode *curve) {
    EdBinding *self = ed_bind(ed_hbox(0, NULL), context, curve, sizeof *self);
    GtkWidget *label;
    GtkWidget *button = ed_add(self->widget, ed_picker_new_labelled(self, &label, list_shapes, shape_picked));
    gtk_label_set_text(GTK_LABEL(label), "Shape");
    gtk_widget_set_sensitive(button, ed_project_can_edit(self->project, curve));
    ed_named(ed_described(ed_styled(button, "flat"), "Shape", "Replace the points with a common shape"), "curve-shape");
    return self->widget;
}

GtkWidget *ed_curve_page_new(EdContext *context, const BkNode *curve) {
    gboolean is_need = bk_kind_of(curve) == BK_KIND_NEED;
    GtkWidget *page;
    GtkWidget *column = ed_column_new(&page);
    ed_page_add_form(column, context, curve, NULL, is_need ? "name per_hour start | id min max *" : "name id *", NULL);
    GtkWidget *card =
        ed_page_add_card(column, is_need ? "Contentment at Each Level" : "Curve", shape_button_new(context, curve));
    gtk_widget_set_hexpand(ed_add(card, ed_plot_new(context, curve)), TRUE);
    g_autofree char *hint = g_strconcat(is_need ? "Where it is steep, agents care most. " : "",
                                        "Drag a point; click to add one, right-click to remove it.", NULL);
    ed_add(gtk_widget_get_parent(card), ed_paragraph(hint, "dim-label caption ed-footnote"));
    ed_page_add_parts(column, context, curve, "point");
    ed_add(column, ed_uses_new(context, curve));
    return page;
}
