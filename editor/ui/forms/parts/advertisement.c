/* An advertisement's amount as a slider, and what it gains on its need's curve. */
#include "ui/forms/parts/advertisement.h"

#include "check/values.h"
#include "ui/forms/parts/curve.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum { PLOT_WIDTH = 52, TEXT_WIDTH = 40, PLOT_HEIGHT = 32, INSET = 3, SEGMENTS = 26 };

/* Agents mostly act on a need that has sunk to about this part of its range. */
static const double USUAL_LEVEL = 0.3;

static EdCurve *read_need(const EdBinding *self, const char *widget_name) {
    const char *id = bk_node_get(self->node, "need");
    const BkNode *need = id ? ed_project_find(self->project, BK_KIND_NEED, id) : NULL;
    ed_named(self->widget, "%s:%s", widget_name, id ? id : "");
    return need ? ed_curve_read(self->project, need) : NULL;
}

/* ---- The slider ---- */

typedef struct Slider {
    EdBinding binding;
    double range;
    gboolean is_negative, is_showing, is_held;
} Slider;

static void slider_refresh(Slider *self) {
    g_autoptr(EdCurve) need = read_need(&self->binding, "slider");
    double amount = ed_node_number(self->binding.node, "amount", 0);
    if (!self->is_held) {
        self->range = MAX(need ? need->max - need->min : 100, fabs(amount));
        self->is_negative = amount < 0 || (amount == 0 && self->is_negative);
    }
    double step = ed_round_step(self->range / 100);
    self->is_showing = TRUE;
    gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(self->binding.widget)), fabs(amount), 0, self->range,
                             step, 10 * step, 0);
    self->is_showing = FALSE;
    ed_set_class(self->binding.widget, "ed-negative", self->is_negative);
}

static void slider_moved(Slider *self) {
    if (self->is_showing)
        return;
    double size = gtk_range_get_value(GTK_RANGE(self->binding.widget));
    ed_project_begin(self->binding.project, "Change Amount", self);
    ed_project_set_number(self->binding.project, self->binding.node, "amount",
                          ed_snap(self->is_negative ? -size : size, ed_round_step(self->range / 100)));
    ed_project_end(self->binding.project);
}

/* The scale keeps its gestures to itself, so the ends of a drag are read from the events. */
static gboolean slider_event(Slider *self, GdkEvent *event) {
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END) {
        self->is_held = type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;
        ed_project_seal(self->binding.project);
    }
    return GDK_EVENT_PROPAGATE;
}

GtkWidget *ed_advertisement_slider_new(EdContext *context, const BkNode *advertise) {
    GtkWidget *scale = g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, "width-request", 70, "round-digits", -1, NULL);
    Slider *self = ed_bind(scale, context, advertise, sizeof *self);
    ed_described(scale, "Amount", bk_kind_field(BK_KIND_ADVERTISE, "amount")->help);
    gtk_widget_set_sensitive(scale, ed_project_can_edit(self->binding.project, advertise));
    ed_ignore_the_wheel(scale);
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    ed_binding_connect(self, events, "event", G_CALLBACK(slider_event));
    gtk_widget_add_controller(scale, events);
    ed_binding_connect(self, scale, "value-changed", G_CALLBACK(slider_moved));
    ed_binding_watch(self, "changed", G_CALLBACK(slider_refresh));
    return scale;
}

/* ---- The gain ---- */

typedef struct Gain {
    EdBinding binding;
    EdCurve *need; /* null while the name is unknown */
    double level;  /* where the need stands, as a part of its range */
    char gain_text[BK_NUMBER_TEXT_SIZE + 4], level_text[BK_NUMBER_TEXT_SIZE + 4];
} Gain;

static double gain_value(const Gain *self) {
    double range = self->need->max - self->need->min;
    return ed_snap(self->need->min + self->level * range, ed_round_step(range / 20));
}

static void gain_refresh(Gain *self) {
    g_clear_pointer(&self->need, ed_curve_free);
    self->need = read_need(&self->binding, "gain");
    gtk_widget_queue_draw(self->binding.widget);
    if (!self->need)
        return;
    double gain = ed_curve_gain(self->need, gain_value(self), ed_node_number(self->binding.node, "amount", 0));
    char number[BK_NUMBER_TEXT_SIZE];
    bk_format_number(number, ed_snap(gain, fabs(gain) >= 10 ? 1 : ed_round_step(fabs(gain) / 10)));
    g_snprintf(self->gain_text, sizeof self->gain_text, "%s%s", gain > 0 ? "+" : "", number);
    g_snprintf(self->level_text, sizeof self->level_text, "at %s", bk_format_number(number, gain_value(self)));
    g_autofree char *tooltip = g_strdup_printf("With the need %s, free will gains %s on its curve. "
                                               "Point along the curve for other levels.",
                                               self->level_text, self->gain_text);
    ed_described(self->binding.widget, tooltip, tooltip);
}

/* Adds the curve between two values to the path, and returns where that stretch ends across the plot. */
static double trace(const Gain *self, cairo_t *cr, double from, double to) {
    const EdCurve *need = self->need;
    double low = ed_curve_at(need, need->min);
    double rise = MAX(ed_curve_at(need, need->max) - low, 1e-9);
    double x = 0;
    for (int i = 0; i <= SEGMENTS; i++) {
        double at = from + (to - from) * i / SEGMENTS;
        x = INSET + (at - need->min) / (need->max - need->min) * (PLOT_WIDTH - 2 * INSET);
        cairo_line_to(cr, x, PLOT_HEIGHT - INSET - (ed_curve_at(need, at) - low) / rise * (PLOT_HEIGHT - 2 * INSET));
    }
    return x;
}

static void gain_draw(GtkDrawingArea *area, cairo_t *cr, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                      gpointer data) {
    const Gain *self = data;
    GtkWidget *widget = GTK_WIDGET(area);
    if (!self->need)
        return;
    ed_paint_rounded(cr, 0, 0, PLOT_WIDTH, PLOT_HEIGHT, 5);
    ed_paint_color(cr, widget, NULL, 0.06);
    cairo_fill(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, 1.2);
    ed_paint_color(cr, widget, NULL, 0.45);
    trace(self, cr, self->need->min, self->need->max);
    cairo_stroke(cr);

    double amount = ed_node_number(self->binding.node, "amount", 0);
    const char *color = amount < 0 ? "error_color" : "accent_color";
    double from = gain_value(self);
    double from_x = trace(self, cr, from, from);
    double to_x = trace(self, cr, from, CLAMP(from + amount, self->need->min, self->need->max));
    cairo_set_line_width(cr, 2.2);
    ed_paint_color(cr, widget, color, 1);
    cairo_stroke_preserve(cr);
    cairo_line_to(cr, to_x, PLOT_HEIGHT - INSET);
    cairo_line_to(cr, from_x, PLOT_HEIGHT - INSET);
    ed_paint_color(cr, widget, color, 0.22);
    cairo_fill(cr);

    ed_paint_color(cr, widget, color, 1);
    ed_paint_text(cr, widget, self->gain_text, PLOT_WIDTH + 6, PLOT_HEIGHT / 2.0 + 1, 0, 1);
    ed_paint_color(cr, widget, NULL, 0.65);
    ed_paint_text(cr, widget, self->level_text, PLOT_WIDTH + 6, PLOT_HEIGHT / 2.0 - 1, 0, 0);
}

static void gain_hovered(Gain *self, double x) {
    self->level = x > PLOT_WIDTH ? USUAL_LEVEL : CLAMP((x - INSET) / (PLOT_WIDTH - 2 * INSET), 0, 1);
    gain_refresh(self);
}

static void gain_left(Gain *self) {
    self->level = USUAL_LEVEL;
    gain_refresh(self);
}

static void gain_clear(EdBinding *binding) {
    g_clear_pointer(&((Gain *)binding)->need, ed_curve_free);
}

GtkWidget *ed_advertisement_gain_new(EdContext *context, const BkNode *advertise) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PLOT_WIDTH + TEXT_WIDTH, "content-height",
                                   PLOT_HEIGHT, "valign", GTK_ALIGN_CENTER, NULL);
    Gain *self = ed_bind(area, context, advertise, sizeof *self);
    self->binding.clear = gain_clear;
    self->level = USUAL_LEVEL;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), gain_draw, self, NULL);
    ed_on_hover(area, self, G_CALLBACK(gain_hovered), G_CALLBACK(gain_left));
    ed_binding_watch(self, "changed", G_CALLBACK(gain_refresh));
    return area;
}
