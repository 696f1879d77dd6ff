/* The diagram view: its camera, its painting and its popovers. */
#include "ui/canvas/view-private.h"

#include "ui/widgets/focus.h"
#include "ui/widgets/widgets.h"

#include <adwaita.h>
#include <math.h>

static const double MIN_ZOOM = 0.03, MAX_ZOOM = 3, READABLE_ZOOM = 0.7, MAX_FIT_ZOOM = 1.15;
enum { MARGIN = 12, GLIDE_MICROSECONDS = 180000 };

G_DEFINE_FINAL_TYPE(EdDiagramView, ed_diagram_view, GTK_TYPE_WIDGET)

static EdPoint size_of(EdDiagramView *self) {
    return (EdPoint){gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self))};
}

EdPoint ed_diagram_view_to_widget(EdDiagramView *self, EdPoint point) {
    return (EdPoint){(point.x - self->corner.x) * self->zoom, (point.y - self->corner.y) * self->zoom};
}

EdPoint ed_diagram_view_from_widget(EdDiagramView *self, double x, double y) {
    return (EdPoint){self->corner.x + x / self->zoom, self->corner.y + y / self->zoom};
}

EdRect ed_diagram_view_get_visible(EdDiagramView *self) {
    EdPoint size = size_of(self);
    return ed_rect_between(self->corner, ed_diagram_view_from_widget(self, size.x, size.y));
}

/* The least scrolling, along one axis, that brings a stretch into sight. */
static double scrolled_to(double corner, double room, double from, double length) {
    return fmin(fmax(corner, from + length - room), from);
}

static void scroll_to(EdDiagramView *self, EdRect rect) {
    EdRect visible = ed_diagram_view_get_visible(self);
    rect = ed_rect_grown(rect, MARGIN / self->zoom);
    self->corner.x = scrolled_to(visible.x, visible.width, rect.x, rect.width);
    self->corner.y = scrolled_to(visible.y, visible.height, rect.y, rect.height);
    EdOverview overview = ed_diagram_overview(self->diagram, ed_diagram_view_get_visible(self), self->zoom);
    EdPoint covered = ed_diagram_view_from_widget(self, overview.rect.x, overview.rect.y);
    if (overview.scale > 0 && rect.x + rect.width > covered.x)
        self->corner.y = scrolled_to(self->corner.y, covered.y - self->corner.y, rect.y, rect.height);
}

static void refit(EdDiagramView *self) {
    EdPoint size = size_of(self);
    if (!self->fitting || size.x <= 2 * MARGIN || size.y <= 2 * MARGIN)
        return;
    EdRect bounds = ed_diagram_bounds(self->diagram);
    double zoom = fmin((size.x - 2 * MARGIN) / fmax(bounds.width, 1), (size.y - 2 * MARGIN) / fmax(bounds.height, 1));
    self->zoom = CLAMP(zoom, self->least_fit_zoom, MAX_FIT_ZOOM);
    double margin = MARGIN / self->zoom;
    self->corner.x = bounds.x - fmax(margin, (size.x / self->zoom - bounds.width) / 2);
    self->corner.y = bounds.y - fmax(margin, (size.y / self->zoom - bounds.height) / 2);
    if (zoom < self->zoom)
        scroll_to(self, self->home);
}

static void start_fitting(EdDiagramView *self, double least_zoom) {
    self->fitting = true;
    self->least_fit_zoom = least_zoom;
    refit(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ed_diagram_view_fit(EdDiagramView *self) {
    start_fitting(self, MIN_ZOOM);
}

void ed_diagram_view_open(EdDiagramView *self, EdPoint home) {
    self->home = (EdRect){home.x, home.y, ED_BOX_WIDTH, ED_BOX_HEIGHT};
    start_fitting(self, READABLE_ZOOM);
}

void ed_diagram_view_hold_still(EdDiagramView *self) {
    self->fitting = false;
}

void ed_diagram_view_reveal(EdDiagramView *self, EdRect rect) {
    self->home = rect;
    if (size_of(self).x > 0)
        scroll_to(self, rect);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ed_diagram_view_pan(EdDiagramView *self, double dx, double dy) {
    self->fitting = false;
    self->corner.x += dx / self->zoom;
    self->corner.y += dy / self->zoom;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ed_diagram_view_zoom_at(EdDiagramView *self, double factor, EdPoint fixed) {
    self->corner = ed_diagram_view_from_widget(self, fixed.x, fixed.y);
    self->zoom = CLAMP(self->zoom * factor, MIN_ZOOM, MAX_ZOOM);
    ed_diagram_view_pan(self, -fixed.x, -fixed.y);
}

void ed_diagram_view_zoom_by(EdDiagramView *self, double factor) {
    EdRect visible = ed_diagram_view_get_visible(self);
    int current = ed_diagram_view_get_current(self);
    EdPoint fixed = ed_rect_centre(current != ED_NO_BOX ? ed_diagram_box(self->diagram, current)->rect : visible);
    if (!ed_rect_contains(visible, fixed))
        fixed = ed_rect_centre(visible);
    ed_diagram_view_zoom_at(self, factor, ed_diagram_view_to_widget(self, fixed));
}

EdPoint ed_diagram_view_get_spot(EdDiagramView *self) {
    if (self->has_pointer)
        return ed_diagram_view_from_widget(self, self->pointer.x, self->pointer.y);
    return ed_rect_centre(ed_diagram_view_get_visible(self));
}

static gboolean glide(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(widget);
    double left = 1 - (double)(g_get_monotonic_time() - self->glide_start) / GLIDE_MICROSECONDS;
    self->overlay.unsettled = left > 0 && self->drag.kind == ED_DRAG_NONE ? left * left : 0;
    self->glide_tick = left > 0 ? self->glide_tick : 0;
    gtk_widget_queue_draw(widget);
    return left > 0;
}

/* When an edit rearranges boxes, they glide from where they were on the screen, so that the eye can follow. */
static void start_glide(EdDiagramView *self, const EdDiagram *earlier, EdPoint corner, double zoom) {
    g_autoptr(GHashTable) by_node = ed_diagram_index(earlier);
    bool any = false;
    ED_EACH_BOX (box, self->diagram) {
        const EdBox *before = g_hash_table_lookup(by_node, box->node);
        if (!before)
            continue;
        EdPoint was =
            ed_diagram_view_from_widget(self, (before->rect.x - corner.x) * zoom, (before->rect.y - corner.y) * zoom);
        box->came_from = (EdPoint){was.x - box->rect.x, was.y - box->rect.y};
        any |= hypot(box->came_from.x, box->came_from.y) > ED_GRID;
    }
    if (!any)
        return;
    self->glide_start = g_get_monotonic_time();
    self->overlay.unsettled = 1;
    if (!self->glide_tick)
        self->glide_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), glide, NULL, NULL);
}

void ed_diagram_view_show(EdDiagramView *self, EdDiagram *diagram) {
    GtkWidget *widget = GTK_WIDGET(self);
    g_autoptr(EdDiagram) earlier = self->diagram;
    EdPoint corner = self->corner;
    double zoom = self->zoom;
    ed_diagram_view_end_drag(self);
    self->diagram = diagram;
    refit(self);
    if (self->actions->moved && gtk_widget_get_mapped(widget) && adw_get_enable_animations(widget))
        start_glide(self, earlier, corner, zoom);
}

EdDiagram *ed_diagram_view_get_diagram(EdDiagramView *self) {
    return self->diagram;
}

int ed_diagram_view_get_current(EdDiagramView *self) {
    int found = ED_NO_BOX;
    for (int i = 0; i < ed_diagram_box_count(self->diagram); i++) {
        const EdBox *box = ed_diagram_box(self->diagram, i);
        if (box->selected && (found == ED_NO_BOX || box->node == self->current))
            found = i;
    }
    return found;
}

void ed_diagram_view_select(EdDiagramView *self, int box) {
    ed_diagram_select_none(self->diagram);
    if (box != ED_NO_BOX) {
        ed_diagram_box(self->diagram, box)->selected = true;
        ed_diagram_view_reveal(self, ed_diagram_box(self->diagram, box)->rect);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
    self->actions->selection_changed(self->owner);
}

static void drop_popover(EdDiagramView *self) {
    GtkWidget *popover = g_steal_pointer(&self->popover);
    if (popover) {
        g_signal_handlers_disconnect_by_data(popover, self);
        gtk_widget_unparent(popover);
    }
}

/* A closed popover stays until the next one, since a menu runs its action only after it has closed. */
static void on_popover_closed(EdDiagramView *self) {
    ed_diagram_view_end_drag(self);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
}

void ed_diagram_view_pop_up(EdDiagramView *self, GtkPopover *popover, EdPoint point) {
    drop_popover(self);
    self->popover = GTK_WIDGET(popover);
    gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    EdPoint at = ed_diagram_view_to_widget(self, point), size = size_of(self);
    gtk_popover_set_pointing_to(
        popover, &(GdkRectangle){(int)CLAMP(at.x, 0, size.x - 1), (int)CLAMP(at.y, 0, size.y - 1), 1, 1});
    g_signal_connect_swapped(popover, "closed", G_CALLBACK(on_popover_closed), self);
    gtk_popover_popup(popover);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *into) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(widget);
    EdPoint size = size_of(self);
    cairo_t *cr = gtk_snapshot_append_cairo(into, &GRAPHENE_RECT_INIT(0, 0, (float)size.x, (float)size.y));
    self->overlay.dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    self->overlay.scale = gtk_widget_get_scale_factor(widget);
    self->overlay.focused = gtk_widget_has_visible_focus(widget);
    ed_painter_paint(self->painter, cr, self->diagram, &self->overlay, ed_diagram_view_get_visible(self), self->zoom);
    cairo_destroy(cr);
}

static void size_allocate(GtkWidget *widget, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                          int baseline G_GNUC_UNUSED) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(widget);
    refit(self);
    if (self->popover)
        gtk_popover_present(GTK_POPOVER(self->popover));
}

static char *tooltip_for(EdDiagramView *self, EdHit hit) {
    static const char *const ports[] = {"On success. Drag to a node, or to empty space for a new one",
                                        "On failure. Drag to a node, or to empty space for a new one",
                                        "Drag to a reason to link to it"};
    static const char *const marks[] = {"The graph starts here. Drag to another node",
                                        "A failed or interrupted graph goes on here. Drag to another node"};
    if (hit.part == ED_PART_PORT)
        return g_strdup(ports[hit.detail]);
    if (hit.part == ED_PART_MARK)
        return g_strdup(marks[hit.detail]);
    if (hit.part == ED_PART_BREAKPOINT)
        return g_strdup("Breakpoint: the preview pauses before this node");
    if (hit.part != ED_PART_BOX)
        return NULL;
    const EdBox *box = ed_diagram_box(self->diagram, hit.index);
    GString *markup = g_string_new(box->markup);
    const char *more[] = {box->note, box->problem, box->agents};
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++) {
        g_autofree char *line = ed_help_markup(more[i]);
        g_string_append_printf(markup, "%s%s", more[i] ? "\n" : "", line);
    }
    return g_string_free(markup, FALSE);
}

static gboolean query_tooltip(GtkWidget *widget, int x G_GNUC_UNUSED, int y G_GNUC_UNUSED, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(widget);
    if (by_keyboard || self->drag.kind != ED_DRAG_NONE)
        return FALSE;
    g_autofree char *markup = tooltip_for(self, self->overlay.hover);
    gtk_tooltip_set_markup(tooltip, markup);
    return markup != NULL;
}

static void state_flags_changed(GtkWidget *widget, GtkStateFlags before) {
    GTK_WIDGET_CLASS(ed_diagram_view_parent_class)->state_flags_changed(widget, before);
    if ((before ^ gtk_widget_get_state_flags(widget)) & (GTK_STATE_FLAG_FOCUSED | GTK_STATE_FLAG_FOCUS_VISIBLE))
        gtk_widget_queue_draw(widget);
}

static void dispose(GObject *object) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(object);
    ed_diagram_view_end_drag(self);
    drop_popover(self);
    G_OBJECT_CLASS(ed_diagram_view_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(object);
    ed_diagram_free(self->diagram);
    ed_painter_free(self->painter);
    G_OBJECT_CLASS(ed_diagram_view_parent_class)->finalize(object);
}

static void ed_diagram_view_class_init(EdDiagramViewClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->query_tooltip = query_tooltip;
    widget_class->state_flags_changed = state_flags_changed;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ed_diagram_view_init(EdDiagramView *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    self->diagram = ed_diagram_new();
    self->painter = ed_painter_new(pango_context_get_font_description(gtk_widget_get_pango_context(widget)));
    self->zoom = 1;
    ed_diagram_view_end_drag(self);
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow",
                 GTK_OVERFLOW_HIDDEN, "width-request", 120, "height-request", 100, NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    ed_set_takes_keys(widget);
    ed_diagram_view_add_input(self);
}

EdDiagramView *ed_diagram_view_new(const char *accessible_name, const EdDiagramActions *actions, gpointer owner) {
    EdDiagramView *self = g_object_new(ED_TYPE_DIAGRAM_VIEW, NULL);
    self->actions = actions;
    self->owner = owner;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
    return self;
}
