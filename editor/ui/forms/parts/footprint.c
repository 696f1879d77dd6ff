/* An object's footprint from above, with its slots' access points, seats, facings and lines, and its passages' ends, to
 * be dragged. */
#include "ui/forms/parts/footprint.h"

#include "check/values.h"
#include "ui/forms/parts/footprint-shape.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum { HEIGHT = 260, LARGEST_TILE = 64, SMALLEST_GRID = 8, DRAG_THRESHOLD = 3, ICON_PIXELS = 320 };

/* By kind of grip, in pixels. */
static const double RADII[] = {[ED_GRIP_ACCESS] = 14, [ED_GRIP_SEAT] = 8, [ED_GRIP_FACING] = 7,
                               [ED_GRIP_SIZE] = 7,    [ED_GRIP_LINE] = 8, [ED_GRIP_END] = 12};

typedef struct Footprint {
    EdBinding binding;
    EdFootprintBase base;
    EdFootprintShape shape;
    cairo_surface_t *icon; /* may be null */
    BkVector low, high;    /* the tiles in view; they hold still during a drag */
    EdGrip held;           /* the grip that the pointer or the keys move */
    gboolean is_holding, is_dragging, has_moved;
} Footprint;

const char *ed_slot_color(const BkNode *slot) {
    static const char *const colors[] = {"blue_3", "orange_4", "green_5", "purple_2", "red_2", "brown_2"};
    guint index = 0;
    for (const BkNode *other = slot ? slot->previous : NULL; other; other = other->previous)
        index += g_strcmp0(other->name, "slot") == 0;
    return colors[index % G_N_ELEMENTS(colors)];
}

static const EdGrip *grip_at(const Footprint *self, guint index) {
    return &g_array_index(self->shape.grips, EdGrip, index);
}

static double tile_size(const Footprint *self) {
    GtkWidget *widget = self->binding.widget;
    double across = gtk_widget_get_width(widget) / (self->high.x - self->low.x);
    double down = gtk_widget_get_height(widget) / (self->high.y - self->low.y);
    return MIN(MIN(across, down), LARGEST_TILE);
}

static graphene_point_t locate(const Footprint *self, double x, double y) {
    GtkWidget *widget = self->binding.widget;
    double tile = tile_size(self);
    return GRAPHENE_POINT_INIT(
        (float)(gtk_widget_get_width(widget) / 2.0 + (x - (self->low.x + self->high.x) / 2) * tile),
        (float)(gtk_widget_get_height(widget) / 2.0 + (y - (self->low.y + self->high.y) / 2) * tile));
}

graphene_point_t ed_footprint_locate(GtkWidget *footprint, double x, double y) {
    return locate((Footprint *)ed_binding_of(footprint), x, y);
}

static BkVector offset_at_pixel(const Footprint *self, double x, double y) {
    graphene_point_t origin = locate(self, 0, 0);
    return (BkVector){(x - origin.x) / tile_size(self), (y - origin.y) / tile_size(self), 0};
}

static gboolean is_held(const Footprint *self, const EdGrip *grip) {
    return self->is_holding && grip->kind == self->held.kind && grip->slot == self->held.slot &&
           grip->index == self->held.index;
}

/* The grip in hand as it stands now; null if there is none. */
static const EdGrip *held_grip(const Footprint *self) {
    for (guint i = 0; i < self->shape.grips->len; i++)
        if (is_held(self, grip_at(self, i)))
            return grip_at(self, i);
    return NULL;
}

/* Small grips win over the large ones that they lie in, and the selected slot's over another's on the same spot. */
static const EdGrip *grip_near(const Footprint *self, double x, double y) {
    const EdGrip *found = NULL;
    double best = INFINITY;
    for (guint i = 0; i < self->shape.grips->len; i++) {
        const EdGrip *grip = grip_at(self, i);
        graphene_point_t p = locate(self, grip->at.x, grip->at.y);
        double cost = RADII[grip->kind] - (grip->slot == ed_context_get_selected(self->binding.context)) * 0.5;
        if (hypot(p.x - x, p.y - y) <= RADII[grip->kind] + 3 && cost <= best) {
            best = cost;
            found = grip;
        }
    }
    return found;
}

/* ---- Reading ---- */

static void fit(Footprint *self) {
    self->low = (BkVector){-1, -1, 0};
    self->high = (BkVector){self->shape.width, self->shape.depth, 0};
    for (guint i = 0; i < self->shape.grips->len; i++) {
        BkVector at = grip_at(self, i)->at;
        self->low = (BkVector){MIN(self->low.x, at.x), MIN(self->low.y, at.y), 0};
        self->high = (BkVector){MAX(self->high.x, at.x), MAX(self->high.y, at.y), 0};
    }
    self->low = (BkVector){self->low.x - 1, self->low.y - 1, 0};
    self->high = (BkVector){self->high.x + 1, self->high.y + 1, 0};
}

static void refresh(Footprint *self) {
    ed_footprint_shape_read(&self->shape, &self->base, self->binding.node);
    if (!self->is_dragging)
        fit(self);
    gtk_widget_queue_draw(self->binding.widget);
}

static void project_checked(Footprint *self) {
    const char *id = bk_node_get(self->binding.node, "id");
    GdkTexture *texture = id ? ed_context_get_icon(self->binding.context, id, ICON_PIXELS) : NULL;
    g_clear_pointer(&self->icon, cairo_surface_destroy);
    if (texture) {
        self->icon = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, gdk_texture_get_width(texture),
                                                gdk_texture_get_height(texture));
        gdk_texture_download(texture, cairo_image_surface_get_data(self->icon),
                             (gsize)cairo_image_surface_get_stride(self->icon));
        cairo_surface_mark_dirty(self->icon);
    }
    ed_footprint_base_read(&self->base, self->binding.project, self->binding.node);
    refresh(self);
}

/* ---- Drawing ---- */

static void draw_grid(const Footprint *self, cairo_t *cr, int width, int height) {
    double tile = tile_size(self);
    graphene_point_t corner = locate(self, -0.5, -0.5);
    for (int i = 0; tile >= SMALLEST_GRID && i * tile < MAX(width, height); i++) {
        cairo_rectangle(cr, floor(fmod(corner.x, tile) + i * tile), 0, 1, height);
        cairo_rectangle(cr, 0, floor(fmod(corner.y, tile) + i * tile), width, 1);
    }
    ed_paint_color(cr, self->binding.widget, NULL, 0.09);
    cairo_fill(cr);
    ed_paint_color(cr, self->binding.widget, NULL, 0.6);
    ed_paint_text(cr, self->binding.widget, "↓ front", 10, height - 6, 0, 1);
}

static void draw_body(const Footprint *self, cairo_t *cr) {
    static const double dashes[] = {5, 4};
    double tile = tile_size(self);
    graphene_point_t corner = locate(self, -0.5, -0.5);
    double width = self->shape.width * tile;
    double depth = self->shape.depth * tile;
    ed_paint_rounded(cr, corner.x, corner.y, width, depth, MIN(6, MIN(width, depth) / 2));
    ed_paint_color(cr, self->binding.widget, NULL, self->shape.is_solid ? 0.14 : 0.05);
    cairo_fill_preserve(cr);
    cairo_set_dash(cr, dashes, self->shape.is_solid ? 0 : G_N_ELEMENTS(dashes), 0);
    ed_paint_color(cr, self->binding.widget, NULL, 0.55);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (!self->icon)
        return;
    double icon_width = cairo_image_surface_get_width(self->icon);
    double icon_height = cairo_image_surface_get_height(self->icon);
    double scale = 0.9 * MIN(width / icon_width, depth / icon_height);
    if (scale < 1e-3)
        return;
    cairo_save(cr);
    cairo_translate(cr, corner.x + width / 2, corner.y + depth / 2);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, self->icon, -icon_width / 2, -icon_height / 2);
    cairo_paint_with_alpha(cr, 0.75);
    cairo_restore(cr);
}

static const char *color_of(const Footprint *self, const EdGrip *grip) {
    if (grip->kind == ED_GRIP_SIZE)
        return NULL;
    if (grip->slot && grip->slot->parent != self->binding.node)
        return "light_5";
    return grip->kind == ED_GRIP_END ? "purple_2" : ed_slot_color(grip->slot);
}

/* A ring with a figure in it, joined to its seat by a dotted line. */
static void draw_access(const Footprint *self, cairo_t *cr, const EdGrip *grip, graphene_point_t p) {
    static const double dots[] = {0.1, 5};
    GtkWidget *widget = self->binding.widget;
    graphene_point_t seat = locate(self, grip->seat.x, grip->seat.y);
    double radius = MIN(RADII[ED_GRIP_ACCESS], tile_size(self) * 0.45);
    double strength = grip->is_implied ? 0.45 : 1;
    ed_paint_color(cr, widget, color_of(self, grip), strength);
    cairo_set_line_width(cr, 2);
    if (!grip->is_implied) {
        cairo_set_dash(cr, dots, G_N_ELEMENTS(dots), 0);
        cairo_move_to(cr, seat.x, seat.y);
        cairo_line_to(cr, p.x, p.y);
        cairo_stroke(cr);
        cairo_set_dash(cr, NULL, 0, 0);
    }
    cairo_arc(cr, p.x, p.y, radius, 0, 2 * G_PI);
    ed_paint_color(cr, widget, "view_bg_color", 0.85 * strength);
    cairo_fill_preserve(cr);
    ed_paint_color(cr, widget, color_of(self, grip), strength);
    cairo_stroke(cr);
    cairo_arc(cr, p.x, p.y - radius * 0.27, radius * 0.25, 0, 2 * G_PI);
    cairo_new_sub_path(cr);
    cairo_arc(cr, p.x, p.y + radius * 0.54, radius * 0.48, G_PI, 2 * G_PI);
    cairo_fill(cr);
}

static void draw_facing(const Footprint *self, cairo_t *cr, const EdGrip *grip, graphene_point_t p) {
    graphene_point_t seat = locate(self, grip->seat.x, grip->seat.y);
    double angle = atan2(grip->at.y - grip->seat.y, grip->at.x - grip->seat.x);
    ed_paint_color(cr, self->binding.widget, color_of(self, grip), 1);
    cairo_set_line_width(cr, 2.5);
    cairo_move_to(cr, seat.x, seat.y);
    cairo_line_to(cr, p.x, p.y);
    cairo_stroke(cr);
    for (int corner = 0; corner < 3; corner++) {
        double turn = angle + corner * 2 * G_PI / 3;
        cairo_line_to(cr, p.x + cos(turn) * RADII[ED_GRIP_FACING], p.y + sin(turn) * RADII[ED_GRIP_FACING]);
    }
    cairo_fill(cr);
}

/* Where the first in line stands, and fainter, the next few. */
static void draw_line(const Footprint *self, cairo_t *cr, const EdGrip *grip) {
    enum { MOST_SHOWN = 4 };
    double length = 1;
    bk_parse_number(bk_node_get(grip->slot, "line"), &length);
    int count = grip->is_implied ? 1 : (int)CLAMP(length, 1, MOST_SHOWN);
    cairo_set_line_width(cr, 2);
    for (int n = 1; n <= count; n++) {
        graphene_point_t p = locate(self, grip->seat.x + (grip->at.x - grip->seat.x) * n,
                                    grip->seat.y + (grip->at.y - grip->seat.y) * n);
        cairo_arc(cr, p.x, p.y, RADII[ED_GRIP_LINE] - 1, 0, 2 * G_PI);
        ed_paint_color(cr, self->binding.widget, "view_bg_color", 0.85);
        cairo_fill_preserve(cr);
        ed_paint_color(cr, self->binding.widget, color_of(self, grip), n == 1 && !grip->is_implied ? 1 : 0.45);
        cairo_stroke(cr);
    }
}

/* A diamond, with half of the line to the other end, and an arrow if walkers come out here. */
static void draw_end(const Footprint *self, cairo_t *cr, const EdGrip *grip, graphene_point_t p) {
    GtkWidget *widget = self->binding.widget;
    graphene_point_t other = locate(self, grip->seat.x, grip->seat.y);
    double angle = atan2(grip->seat.y - grip->at.y, grip->seat.x - grip->at.x);
    double radius = RADII[ED_GRIP_END];
    bool is_two_way = true;
    bk_parse_flag(bk_node_get(grip->slot, "both"), &is_two_way);
    ed_paint_color(cr, widget, color_of(self, grip), 1);
    cairo_set_line_width(cr, 2.5);
    cairo_move_to(cr, (p.x + other.x) / 2, (p.y + other.y) / 2);
    cairo_line_to(cr, p.x, p.y);
    for (int side = -1; side <= 1 && (is_two_way || grip->index); side += 2) {
        cairo_move_to(cr, p.x + cos(angle) * (radius + 3), p.y + sin(angle) * (radius + 3));
        cairo_rel_line_to(cr, cos(angle + side * 0.6) * 11, sin(angle + side * 0.6) * 11);
    }
    cairo_stroke(cr);
    for (int corner = 0; corner < 4; corner++)
        cairo_line_to(cr, p.x + cos(corner * G_PI_2) * radius, p.y + sin(corner * G_PI_2) * radius);
    cairo_fill(cr);
    if (grip->at.z == 0)
        return;
    char number[BK_NUMBER_TEXT_SIZE];
    g_autofree char *height =
        g_strconcat(bk_format_number(number, fabs(grip->at.z)), grip->at.z > 0 ? " up" : " down", NULL);
    ed_paint_text(cr, widget, height, p.x + radius + 6, p.y, 0, 0.5);
}

static void draw_grip(const Footprint *self, cairo_t *cr, const EdGrip *grip) {
    GtkWidget *widget = self->binding.widget;
    graphene_point_t p = locate(self, grip->at.x, grip->at.y);
    gboolean is_selected = grip->slot && grip->slot == ed_context_get_selected(self->binding.context);
    cairo_new_path(cr);
    if (gtk_widget_is_focus(widget) && self->is_holding ? is_held(self, grip)
                                                        : is_selected && grip->kind != ED_GRIP_FACING) {
        ed_paint_color(cr, widget, color_of(self, grip), 0.25);
        cairo_arc(cr, p.x, p.y, RADII[grip->kind] + 6, 0, 2 * G_PI);
        cairo_fill(cr);
    }
    if (grip->kind == ED_GRIP_ACCESS)
        draw_access(self, cr, grip, p);
    else if (grip->kind == ED_GRIP_FACING)
        draw_facing(self, cr, grip, p);
    else if (grip->kind == ED_GRIP_LINE)
        draw_line(self, cr, grip);
    else if (grip->kind == ED_GRIP_END)
        draw_end(self, cr, grip, p);
    else
        ed_paint_handle(cr, widget, color_of(self, grip), p.x, p.y, grip->kind == ED_GRIP_SEAT ? 7 : 4, FALSE);
}

static void draw(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data) {
    const Footprint *self = data;
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    draw_grid(self, cr, width, height);
    draw_body(self, cr);
    for (gboolean is_access = TRUE; is_access >= FALSE; is_access--)
        for (guint i = 0; i < self->shape.grips->len; i++)
            if ((grip_at(self, i)->kind == ED_GRIP_ACCESS) == is_access)
                draw_grip(self, cr, grip_at(self, i));
}

/* ---- Input ---- */

static gboolean is_editable(const Footprint *self) {
    return ed_project_can_edit(self->binding.project, self->binding.node);
}

static void hold(Footprint *self, const EdGrip *grip) {
    ed_project_seal(self->binding.project);
    self->is_holding = grip != NULL;
    if (grip)
        self->held = *grip;
    if (grip && grip->slot && grip->slot->parent == self->binding.node)
        ed_context_select(self->binding.context, grip->slot);
    gtk_widget_queue_draw(self->binding.widget);
}

static void move_held(Footprint *self, BkVector to, GdkModifierType state) {
    const EdGrip *current = held_grip(self);
    if (!current || !is_editable(self))
        return;
    EdGrip grip = *current;
    ed_project_begin(self->binding.project,
                     grip.kind == ED_GRIP_SIZE  ? "Change Size"
                     : grip.kind == ED_GRIP_END ? "Move Passage"
                                                : "Move Slot",
                     self);
    self->held.slot = ed_grip_move(self->binding.project, self->binding.node, &grip, to, (state & GDK_SHIFT_MASK) != 0);
    if (grip.is_implied) /* the one that is written replaces all that were implied */
        self->held.index = 0;
    ed_project_end(self->binding.project);
    if (self->held.slot)
        ed_context_select(self->binding.context, self->held.slot);
}

static void reset_held(Footprint *self) {
    const EdGrip *grip = held_grip(self);
    if (!grip || !is_editable(self))
        return;
    ed_project_begin(self->binding.project, "Reset Slot", NULL);
    ed_grip_reset(self->binding.project, self->binding.node, grip);
    ed_project_end(self->binding.project);
}

static void add_access(Footprint *self, BkVector at) {
    const BkNode *slot = grip_at(self, 0)->kind == ED_GRIP_ACCESS ? grip_at(self, 0)->slot : NULL;
    for (guint i = 0; i < self->shape.grips->len; i++)
        if (bk_kind_of(grip_at(self, i)->slot) == BK_KIND_SLOT &&
            grip_at(self, i)->slot == ed_context_get_selected(self->binding.context))
            slot = grip_at(self, i)->slot;
    if (!is_editable(self))
        return;
    ed_project_begin(self->binding.project, "Add Access Point", NULL);
    slot = ed_slot_add_access(self->binding.project, self->binding.node, slot, at);
    ed_project_end(self->binding.project);
    ed_context_select(self->binding.context, slot);
}

static void clicked(Footprint *self, int presses, double x, double y) {
    const EdGrip *grip = grip_near(self, x, y);
    if (presses == 2 && (!grip || (grip->kind == ED_GRIP_ACCESS && grip->is_implied)))
        add_access(self, offset_at_pixel(self, x, y));
}

static void drag_began(Footprint *self, double x, double y, GtkGestureSingle *gesture) {
    gtk_widget_grab_focus(self->binding.widget);
    hold(self, grip_near(self, x, y));
    self->has_moved = FALSE;
    self->is_dragging = self->is_holding && gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY;
    if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY)
        reset_held(self);
}

static void drag_moved(Footprint *self, double dx, double dy, GtkGestureDrag *gesture) {
    double x;
    double y;
    self->has_moved |= hypot(dx, dy) >= DRAG_THRESHOLD;
    if (self->is_dragging && self->has_moved && gtk_gesture_drag_get_start_point(gesture, &x, &y))
        move_held(self, offset_at_pixel(self, x + dx, y + dy),
                  gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)));
}

static void drag_ended(Footprint *self) {
    self->is_dragging = FALSE;
    ed_project_seal(self->binding.project);
    fit(self);
    gtk_widget_queue_draw(self->binding.widget);
}

static void nudge(Footprint *self, const EdGrip *grip, int right, int down, GdkModifierType state) {
    double step = state & GDK_SHIFT_MASK ? 0.05 : grip->kind == ED_GRIP_SEAT ? 0.5 : 1;
    BkVector from =
        grip->kind == ED_GRIP_FACING || (grip->kind == ED_GRIP_LINE && grip->is_implied) ? grip->seat : grip->at;
    move_held(self, (BkVector){from.x + right * step, from.y + down * step, 0}, state);
}

static gboolean key_pressed(Footprint *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    const EdGrip *grip = held_grip(self);
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    guint count = self->shape.grips->len;
    if (state & (GDK_ALT_MASK | GDK_CONTROL_MASK))
        return FALSE;
    if (key == GDK_KEY_space || key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up || (!grip && (right || down))) {
        guint step = key == GDK_KEY_Page_Up ? count - 1 : 1;
        hold(self, grip_at(self, grip ? ((guint)(grip - grip_at(self, 0)) + step) % count : 0));
    } else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace) {
        reset_held(self);
    } else if (right || down) {
        nudge(self, grip, right, down, state);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean query_tooltip(Footprint *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    static const char *const nouns[] = {"Where to stand",
                                        "The seat",
                                        "The way that a seated agent faces",
                                        "Size",
                                        "Where the first in line stands",
                                        "An end of the passage"};
    const EdGrip *grip = by_keyboard ? held_grip(self) : grip_near(self, x, y);
    if (!grip || self->is_dragging)
        return FALSE;
    const char *slot = grip->slot ? bk_node_get(grip->slot, "id") : NULL;
    g_autofree char *text = g_strconcat(nouns[grip->kind], slot ? ": " : NULL, slot, NULL);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void redraw(Footprint *self) {
    gtk_widget_queue_draw(self->binding.widget);
}

static void clear(EdBinding *binding) {
    Footprint *self = (Footprint *)binding;
    g_ptr_array_unref(self->base.slots);
    g_array_unref(self->shape.grips);
    g_clear_pointer(&self->icon, cairo_surface_destroy);
}

GtkWidget *ed_footprint_new(EdContext *context, const BkNode *object) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "focusable", TRUE, NULL);
    Footprint *self = ed_bind(ed_named(ed_styled(area, "ed-drawing"), "footprint"), context, object, sizeof *self);
    self->binding.clear = clear;
    self->base.slots = g_ptr_array_new();
    self->shape.grips = g_array_new(FALSE, FALSE, sizeof(EdGrip));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    ed_described(area, "Footprint. Space picks the next point, and the arrow keys move it.", NULL);
    gtk_widget_set_has_tooltip(area, TRUE);

    GtkGesture *click = gtk_gesture_click_new();
    ed_binding_connect(self, click, "released", G_CALLBACK(clicked));
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(click));
    ed_on_drag(area, self, G_CALLBACK(drag_began), G_CALLBACK(drag_moved), G_CALLBACK(drag_ended));
    ed_on_key(area, self, G_CALLBACK(key_pressed));
    ed_on_focus_leave(area, self, G_CALLBACK(redraw));
    ed_binding_connect(self, area, "query-tooltip", G_CALLBACK(query_tooltip));
    ed_binding_connect(self, context, "selected", G_CALLBACK(redraw));
    ed_binding_watch(self, "checked", G_CALLBACK(project_checked));
    ed_binding_listen(self, "changed", G_CALLBACK(refresh));
    return area;
}
