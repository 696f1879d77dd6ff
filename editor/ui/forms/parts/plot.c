/* A need's or a curve's points on a plot, to be dragged. */
#include "ui/forms/parts/plot.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/forms/parts/curve.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum { LEFT = 44, RIGHT = 20, TOP = 26, BOTTOM = 30, HEIGHT = 250, REACH = 12, DRAG_THRESHOLD = 3, NO_POINT = -1 };

typedef struct Range {
    double low, high;
} Range;

/* A level of the need at which a reason's trigger holds. */
typedef struct Mark {
    double at;
    char *title;
} Mark;

typedef struct Plot {
    EdBinding binding;
    EdCurve *curve;
    GArray *marks;
    Range across, up; /* they hold still during a drag */
    int hovered, dragged;
    gboolean has_moved;
} Plot;

static double span(Range range) {
    return range.high - range.low;
}

static double fine_step(Range range) {
    return ed_round_step(span(range) / 100);
}

static graphene_point_t locate(const Plot *self, double at, double value) {
    double width = gtk_widget_get_width(self->binding.widget) - LEFT - RIGHT;
    double height = gtk_widget_get_height(self->binding.widget) - TOP - BOTTOM;
    return GRAPHENE_POINT_INIT((float)(LEFT + (at - self->across.low) / span(self->across) * width),
                               (float)(TOP + (self->up.high - value) / span(self->up) * height));
}

graphene_point_t ed_plot_locate(GtkWidget *plot, double at, double value) {
    return locate((Plot *)ed_binding_of(plot), at, value);
}

static EdCurvePoint point_at_pixel(const Plot *self, double x, double y) {
    graphene_point_t low = locate(self, self->across.low, self->up.low);
    graphene_point_t high = locate(self, self->across.high, self->up.high);
    double right = CLAMP((x - low.x) / (high.x - low.x), 0, 1);
    double up = CLAMP((y - low.y) / (high.y - low.y), 0, 1);
    return (EdCurvePoint){ed_snap(self->across.low + right * span(self->across), fine_step(self->across)),
                          ed_snap(self->up.low + up * span(self->up), fine_step(self->up)), NULL};
}

static int index_of(const Plot *self, const BkNode *node) {
    for (guint i = 0; node && i < self->curve->points->len; i++)
        if (ed_curve_point(self->curve, i)->node == node)
            return (int)i;
    return NO_POINT;
}

static int selected_index(const Plot *self) {
    return index_of(self, ed_context_get_selected(self->binding.context));
}

static int index_near(const Plot *self, double x, double y) {
    int nearest = NO_POINT;
    double best = REACH;
    for (guint i = 0; i < self->curve->points->len; i++) {
        graphene_point_t p = locate(self, ed_curve_point(self->curve, i)->at, ed_curve_point(self->curve, i)->value);
        if (hypot(p.x - x, p.y - y) < best) {
            best = hypot(p.x - x, p.y - y);
            nearest = (int)i;
        }
    }
    return nearest;
}

/* ---- Reading ---- */

/* Out to round numbers; with `room`, so far that the outermost point can be dragged further. */
static Range widen(Range range, gboolean room) {
    if (span(range) <= 0)
        range.high = range.low + 1;
    double step = ed_round_step(span(range) / 4);
    double margin = room ? step / 2 : 0;
    return (Range){floor((range.low - (range.low < 0 ? margin : 0)) / step + 1e-9) * step,
                   ceil((range.high + margin) / step - 1e-9) * step};
}

static void fit(Plot *self) {
    const EdCurve *curve = self->curve;
    Range across = {curve->is_need ? curve->min : MIN(curve->min, 0), curve->max};
    Range up = {0, 0};
    for (guint i = 0; i < curve->points->len; i++) {
        const EdCurvePoint *point = ed_curve_point(curve, i);
        across = (Range){MIN(across.low, point->at), MAX(across.high, point->at)};
        up = (Range){MIN(up.low, point->value), MAX(up.high, point->value)};
    }
    if (curve->is_need && up.high > curve->max / 4) /* mostly the two axes have one scale */
        up.high = MAX(up.high, curve->max);
    self->across = curve->is_need ? across : widen(across, TRUE);
    self->up = widen(up, !curve->is_need);
}

static void refresh(Plot *self) {
    g_clear_pointer(&self->curve, ed_curve_free);
    self->curve = ed_curve_read(self->binding.project, self->binding.node);
    if (self->dragged == NO_POINT)
        fit(self);
    gtk_widget_queue_draw(self->binding.widget);
}

static void clear_mark(gpointer mark) {
    g_free(((Mark *)mark)->title);
}

static void find_marks(Plot *self) {
    const BkModel *model = ed_project_get_model(self->binding.project);
    g_array_set_size(self->marks, 0);
    for (guint i = 0; self->curve->is_need && i < model->definitions.count; i++) {
        const BkDefinition *reason = model->definitions.items[i];
        for (guint j = 0; reason->kind == BK_KIND_REASON && j < reason->children.count; j++) {
            const BkNode *trigger = reason->children.items[j];
            if (g_strcmp0(bk_node_get(trigger, "need"), bk_node_get(self->binding.node, "id")) != 0)
                continue;
            Mark mark = {ed_node_number(trigger, "below", NAN), ed_node_title(reason->node)};
            g_array_append_val(self->marks, mark);
        }
    }
    gtk_widget_queue_draw(self->binding.widget);
}

/* ---- Drawing ---- */

static void draw_line(cairo_t *cr, graphene_point_t from, graphene_point_t to) {
    cairo_move_to(cr, floorf(from.x) + 0.5, floorf(from.y) + 0.5);
    cairo_line_to(cr, floorf(to.x) + 0.5, floorf(to.y) + 0.5);
    cairo_stroke(cr);
}

static void draw_axis(const Plot *self, cairo_t *cr, gboolean is_across) {
    GtkWidget *widget = self->binding.widget;
    Range range = is_across ? self->across : self->up;
    double step = ed_round_step(span(range) / (is_across ? 6 : 4));
    double first = ceil(range.low / step - 1e-9);
    for (int i = 0; i < 20 && (first + i) * step <= range.high + step * 1e-6; i++) {
        double tick = ed_snap((first + i) * step, step);
        graphene_point_t from = is_across ? locate(self, tick, self->up.low) : locate(self, self->across.low, tick);
        graphene_point_t to = is_across ? locate(self, tick, self->up.high) : locate(self, self->across.high, tick);
        ed_paint_color(cr, widget, NULL, tick == 0 ? 0.3 : 0.09);
        draw_line(cr, from, to);
        char text[BK_NUMBER_TEXT_SIZE];
        ed_paint_color(cr, widget, NULL, 0.65);
        if (is_across)
            ed_paint_text(cr, widget, bk_format_number(text, tick), from.x, from.y + 8, 0.5, 0);
        else
            ed_paint_text(cr, widget, bk_format_number(text, tick), from.x - 10, from.y, 1, 0.5);
    }
}

static void draw_marks(const Plot *self, cairo_t *cr) {
    static const double dashes[] = {3, 3};
    ed_paint_color(cr, self->binding.widget, "warning_color", 1);
    cairo_set_dash(cr, dashes, G_N_ELEMENTS(dashes), 0);
    for (guint i = 0; i < self->marks->len; i++) {
        const Mark *mark = &g_array_index(self->marks, Mark, i);
        if (!(mark->at >= self->across.low && mark->at <= self->across.high))
            continue;
        graphene_point_t foot = locate(self, mark->at, self->up.low);
        draw_line(cr, foot, locate(self, mark->at, self->up.high));
        ed_paint_text(cr, self->binding.widget, mark->title, foot.x + 5, foot.y - 4 - 15.0 * (i % 4), 0, 1);
    }
    cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_curve(const Plot *self, cairo_t *cr) {
    const EdCurve *curve = self->curve;
    graphene_point_t first = locate(self, self->across.low, ed_curve_point(curve, 0)->value);
    graphene_point_t last = locate(self, self->across.high, ed_curve_point(curve, curve->points->len - 1)->value);
    cairo_move_to(cr, first.x, first.y);
    for (guint i = 0; i < curve->points->len; i++) {
        graphene_point_t p = locate(self, ed_curve_point(curve, i)->at, ed_curve_point(curve, i)->value);
        cairo_line_to(cr, p.x, p.y);
    }
    cairo_line_to(cr, last.x, last.y);
    ed_paint_color(cr, self->binding.widget, "accent_color", ed_curve_point(curve, 0)->node ? 1 : 0.5);
    cairo_set_line_width(cr, 2.5);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
    double zero = locate(self, 0, 0).y;
    cairo_line_to(cr, last.x, zero);
    cairo_line_to(cr, first.x, zero);
    ed_paint_color(cr, self->binding.widget, "accent_color", 0.1);
    cairo_fill(cr);
}

static void draw_points(const Plot *self, cairo_t *cr) {
    GtkWidget *widget = self->binding.widget;
    int selected = selected_index(self);
    for (guint i = 0; i < self->curve->points->len; i++) {
        const EdCurvePoint *point = ed_curve_point(self->curve, i);
        graphene_point_t p = locate(self, point->at, point->value);
        gboolean is_lit = (int)i == selected || (int)i == self->hovered;
        ed_paint_handle(cr, widget, "accent_color", p.x, p.y, 5, is_lit);
        if (!is_lit)
            continue;
        char at[BK_NUMBER_TEXT_SIZE];
        char value[BK_NUMBER_TEXT_SIZE];
        g_autofree char *text =
            g_strdup_printf("%s → %s", bk_format_number(at, point->at), bk_format_number(value, point->value));
        ed_paint_color(cr, widget, NULL, 1);
        ed_paint_text(cr, widget, text, p.x, p.y - 11, 0.5, 1);
    }
}

static void draw(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                 gpointer data) {
    const Plot *self = data;
    cairo_set_line_width(cr, 1);
    draw_axis(self, cr, TRUE);
    draw_axis(self, cr, FALSE);
    draw_marks(self, cr);
    draw_curve(self, cr);
    draw_points(self, cr);
}

/* ---- Input ---- */

static void move_point(Plot *self, int index, EdCurvePoint to) {
    EdProject *project = self->binding.project;
    ed_project_begin(project, "Move Point", self);
    const BkNode *point = ed_curve_move_point(project, self->binding.node, (guint)index, to, fine_step(self->across));
    ed_project_end(project);
    ed_context_select(self->binding.context, point);
}

static void drag_began(Plot *self, double x, double y, GtkGesture *gesture) {
    gtk_widget_grab_focus(self->binding.widget);
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    ed_project_seal(self->binding.project);
    int index = index_near(self, x, y);
    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY) {
        if (index != NO_POINT)
            ed_curve_remove_point(self->binding.project, self->binding.node, (guint)index);
        return;
    }
    const BkNode *point = index == NO_POINT ? NULL : ed_curve_point(self->curve, (guint)index)->node;
    self->dragged = 0; /* holds the axes still while the point is added */
    if (index == NO_POINT) {
        ed_project_begin(self->binding.project, "Add Point", self);
        point = ed_curve_insert_point(self->binding.project, self->binding.node, point_at_pixel(self, x, y));
        ed_project_end(self->binding.project);
        index = index_of(self, point);
    }
    self->dragged = index;
    self->has_moved = FALSE;
    ed_context_select(self->binding.context, point);
}

static void drag_moved(Plot *self, double dx, double dy, GtkGestureDrag *gesture) {
    double x;
    double y;
    self->has_moved |= hypot(dx, dy) >= DRAG_THRESHOLD;
    if (self->dragged != NO_POINT && self->has_moved && gtk_gesture_drag_get_start_point(gesture, &x, &y))
        move_point(self, self->dragged, point_at_pixel(self, x + dx, y + dy));
}

static void drag_ended(Plot *self) {
    self->dragged = NO_POINT;
    ed_project_seal(self->binding.project);
    fit(self);
    gtk_widget_queue_draw(self->binding.widget);
}

static void pointer_moved(Plot *self, double x, double y) {
    int hovered = self->dragged == NO_POINT ? index_near(self, x, y) : NO_POINT;
    if (hovered != self->hovered)
        gtk_widget_queue_draw(self->binding.widget);
    self->hovered = hovered;
}

static void pointer_left(Plot *self) {
    pointer_moved(self, -REACH, -REACH);
}

static void select_next(Plot *self, int index, int by) {
    int count = (int)self->curve->points->len;
    index = index == NO_POINT ? 0 : (index + by + count) % count;
    ed_project_seal(self->binding.project);
    ed_context_select(self->binding.context, ed_curve_point(self->curve, (guint)index)->node);
}

static gboolean key_pressed(Plot *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    int index = selected_index(self);
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (state & (GDK_ALT_MASK | GDK_CONTROL_MASK))
        return FALSE;
    if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down || key == GDK_KEY_space || (index < 0 && (right || up))) {
        select_next(self, index, key == GDK_KEY_Page_Up ? -1 : 1);
    } else if (key == GDK_KEY_Insert || key == GDK_KEY_plus) {
        ed_context_select(self->binding.context, ed_curve_add_point(self->binding.project, self->binding.node));
    } else if (index >= 0 && (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)) {
        ed_curve_remove_point(self->binding.project, self->binding.node, (guint)index);
    } else if (right || up) {
        EdCurvePoint to = *ed_curve_point(self->curve, (guint)index);
        double steps = state & GDK_SHIFT_MASK ? 10 : 1;
        to.at = CLAMP(to.at + right * steps * fine_step(self->across), self->across.low, self->across.high);
        to.value += up * steps * fine_step(self->up);
        move_point(self, index, to);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void redraw(Plot *self) {
    gtk_widget_queue_draw(self->binding.widget);
}

static void clear(EdBinding *binding) {
    Plot *self = (Plot *)binding;
    ed_curve_free(self->curve);
    g_array_unref(self->marks);
}

GtkWidget *ed_plot_new(EdContext *context, const BkNode *node) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "focusable", TRUE, NULL);
    Plot *self = ed_bind(ed_named(ed_styled(area, "ed-drawing"), "plot"), context, node, sizeof *self);
    self->binding.clear = clear;
    self->hovered = self->dragged = NO_POINT;
    self->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(self->marks, clear_mark);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    ed_described(area, "Curve. Space picks the next point, and the arrow keys move it.", NULL);

    ed_on_drag(area, self, G_CALLBACK(drag_began), G_CALLBACK(drag_moved), G_CALLBACK(drag_ended));
    ed_on_hover(area, self, G_CALLBACK(pointer_moved), G_CALLBACK(pointer_left));
    ed_on_key(area, self, G_CALLBACK(key_pressed));
    ed_binding_connect(self, context, "selected", G_CALLBACK(redraw));
    ed_binding_watch(self, "changed", G_CALLBACK(refresh));
    ed_binding_watch(self, "checked", G_CALLBACK(find_marks));
    return area;
}
