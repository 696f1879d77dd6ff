/* What the pointer and the keys do in a diagram view. */
#include "ui/canvas/routing.h"
#include "ui/canvas/view-private.h"

#include <math.h>

enum { CLICK_SLOP = 4, SCROLL_STEP = 48, EDGE_SPEED = 16 }; /* pixels */

static EdPoint pointer_in_diagram(EdDiagramView *self) {
    return ed_diagram_view_from_widget(self, self->pointer.x, self->pointer.y);
}

/* Far out, ports would be all that one could hit, so only whole boxes are. */
static EdHit hit_at_pointer(EdDiagramView *self) {
    EdPoint point = pointer_in_diagram(self);
    if (self->zoom < ED_DETAIL_ZOOM) {
        int box = ed_diagram_box_at(self->diagram, point, 0);
        return (EdHit){box == ED_NO_BOX ? ED_PART_NONE : ED_PART_BOX, box, 0};
    }
    return ed_diagram_hit(self->diagram, point, fmin(9, 8 / self->zoom));
}

static void selection_changed(EdDiagramView *self) {
    gtk_widget_queue_draw(GTK_WIDGET(self));
    self->actions->selection_changed(self->owner);
}

static bool extends_selection(GdkModifierType modifiers) {
    return (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

static void select_hit(EdDiagramView *self, EdHit hit, bool extend) {
    bool *selected = NULL;
    if (hit.part == ED_PART_WIRE) {
        selected = &ed_diagram_wire(self->diagram, hit.index)->selected;
    } else if (hit.part != ED_PART_NONE) {
        selected = &ed_diagram_box(self->diagram, hit.index)->selected;
        self->current = ed_diagram_box(self->diagram, hit.index)->node;
    }
    if (!extend)
        ed_diagram_select_none(self->diagram);
    if (selected)
        *selected = !*selected;
    selection_changed(self);
}

static bool is_selected(EdDiagramView *self, EdHit hit) {
    return hit.part != ED_PART_NONE && hit.part != ED_PART_WIRE && ed_diagram_box(self->diagram, hit.index)->selected;
}

/* ---- Drags ---- */

void ed_diagram_view_end_drag(EdDiagramView *self) {
    if (self->drag.scroll_tick)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->drag.scroll_tick);
    self->drag = (EdDrag){0};
    self->overlay = ED_OVERLAY_NONE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static EdDragKind drag_kind_for(EdDiagramView *self, guint button, EdHit hit) {
    if (button != GDK_BUTTON_PRIMARY || self->space_held)
        return ED_DRAG_PAN;
    if (hit.part == ED_PART_PORT && self->actions->connect)
        return ED_DRAG_WIRE;
    if (!self->actions->moved)
        return ED_DRAG_PAN;
    if (hit.part == ED_PART_NONE)
        return ED_DRAG_BAND;
    return hit.part == ED_PART_WIRE ? ED_DRAG_WIRE : hit.part == ED_PART_MARK ? ED_DRAG_MARK : ED_DRAG_MOVE;
}

static int selected_count(const EdDiagram *diagram) {
    int count = 0;
    ED_EACH_BOX (box, diagram)
        count += box->selected;
    return count;
}

static void move_grabbed_box_to(EdDiagramView *self, EdPoint to) {
    EdRect rect = ed_diagram_box(self->diagram, self->drag.hit.index)->rect;
    if (to.x != rect.x || to.y != rect.y)
        ed_route_move_selection(self->diagram, (EdPoint){to.x - rect.x, to.y - rect.y});
}

static void update_move(EdDiagramView *self, EdPoint point) {
    const EdDrag *drag = &self->drag;
    EdPoint to = {drag->box_from.x + point.x - drag->grabbed.x, drag->box_from.y + point.y - drag->grabbed.y};
    bool freely = drag->modifiers & GDK_ALT_MASK;
    move_grabbed_box_to(self,
                        freely ? (EdPoint){round(to.x), round(to.y)} : (EdPoint){ed_on_grid(to.x), ed_on_grid(to.y)});
    const EdBox *box = ed_diagram_box(self->diagram, drag->hit.index);
    bool can_splice = !freely && box->has_port[ED_PORT_NEXT] && selected_count(self->diagram) == 1;
    self->overlay.splice = can_splice ? ed_diagram_wire_under(self->diagram, box->rect, drag->hit.index) : -1;
}

static void follow_overview(EdDiagramView *self) {
    const EdOverview *overview = &self->drag.overview;
    EdRect map = overview->rect;
    EdPoint wanted = {overview->shown.x + CLAMP(self->pointer.x - map.x, 0, map.width) / overview->scale,
                      overview->shown.y + CLAMP(self->pointer.y - map.y, 0, map.height) / overview->scale};
    EdPoint centre = ed_rect_centre(ed_diagram_view_get_visible(self));
    ed_diagram_view_pan(self, (wanted.x - centre.x) * self->zoom, (wanted.y - centre.y) * self->zoom);
}

static void update_drag(EdDiagramView *self) {
    EdPoint point = pointer_in_diagram(self);
    if (self->drag.kind == ED_DRAG_PAN) {
        EdPoint grabbed = ed_diagram_view_to_widget(self, self->drag.grabbed);
        ed_diagram_view_pan(self, grabbed.x - self->pointer.x, grabbed.y - self->pointer.y);
    } else if (self->drag.kind == ED_DRAG_OVERVIEW) {
        follow_overview(self);
    } else if (self->drag.kind == ED_DRAG_MOVE) {
        update_move(self, point);
    } else if (self->drag.kind == ED_DRAG_BAND) {
        self->overlay.band = ed_rect_between(self->drag.grabbed, point);
    } else {
        self->overlay.loose_end = point;
        self->overlay.target = ed_diagram_box_at(self->diagram, point, 6);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double overshoot(double position, int size) {
    return CLAMP((position - CLAMP(position, 0, size)) / 2, -EDGE_SPEED, EDGE_SPEED);
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
    EdDiagramView *self = ED_DIAGRAM_VIEW(widget);
    double dx = overshoot(self->pointer.x, gtk_widget_get_width(widget));
    double dy = overshoot(self->pointer.y, gtk_widget_get_height(widget));
    if (dx != 0 || dy != 0) {
        ed_diagram_view_pan(self, dx, dy);
        update_drag(self);
    }
    return G_SOURCE_CONTINUE;
}

static void start_moving(EdDiagramView *self) {
    EdDrag *drag = &self->drag;
    drag->moving = true;
    self->overlay.hover.part = ED_PART_NONE;
    if (drag->kind == ED_DRAG_MOVE) {
        EdBox *box = ed_diagram_box(self->diagram, drag->hit.index);
        drag->box_from = (EdPoint){box->rect.x, box->rect.y};
        if (!box->selected)
            select_hit(self, drag->hit, extends_selection(drag->modifiers));
    } else if (drag->kind == ED_DRAG_MARK) {
        self->overlay.mark = (EdMark)drag->hit.detail;
    } else if (drag->kind == ED_DRAG_WIRE) {
        const EdWire *wire = drag->hit.part == ED_PART_WIRE ? ed_diagram_wire(self->diagram, drag->hit.index) : NULL;
        self->overlay.wire_from = wire ? wire->from : drag->hit.index;
        self->overlay.wire_port = wire ? wire->port : (EdPort)drag->hit.detail;
    }
    if (drag->kind != ED_DRAG_PAN && drag->kind != ED_DRAG_NONE)
        drag->scroll_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_at_edge, NULL, NULL);
}

static void abandon_drag(EdDiagramView *self) {
    if (self->drag.kind == ED_DRAG_MOVE && self->drag.moving) {
        move_grabbed_box_to(self, self->drag.box_from);
        ed_route_wires(self->diagram);
    }
    ed_diagram_view_end_drag(self);
}

static void select_band(EdDiagramView *self, EdRect band, bool extend) {
    if (!extend)
        ed_diagram_select_none(self->diagram);
    ED_EACH_BOX (box, self->diagram)
        box->selected |= ed_rect_overlaps(box->rect, band);
    selection_changed(self);
}

static void drop(EdDiagramView *self, const EdDrag *drag, const EdOverlay *overlay) {
    if (drag->kind == ED_DRAG_BAND) {
        select_band(self, overlay->band, extends_selection(drag->modifiers));
    } else if (drag->kind == ED_DRAG_MOVE) {
        ed_diagram_view_hold_still(self);
        self->actions->moved(self->owner, overlay->splice);
    } else if (drag->kind == ED_DRAG_WIRE) {
        self->actions->connect(self->owner, overlay->wire_from, overlay->wire_port, overlay->target,
                               overlay->loose_end);
        if (self->popover && gtk_widget_get_visible(self->popover))
            self->overlay = *overlay; /* the wire hangs there until the question is answered */
    } else if (drag->kind == ED_DRAG_MARK && overlay->target != ED_NO_BOX) {
        self->actions->set_mark(self->owner, overlay->mark, overlay->target);
    }
}

static void click(EdDiagramView *self, const EdDrag *drag) {
    if (drag->button == GDK_BUTTON_SECONDARY) {
        if (!is_selected(self, drag->hit))
            select_hit(self, drag->hit, false);
        self->actions->show_menu(self->owner, drag->hit, drag->grabbed);
    } else if (drag->button == GDK_BUTTON_PRIMARY && drag->hit.part == ED_PART_BREAKPOINT) {
        self->actions->toggle_breakpoint(self->owner, drag->hit.index);
    } else if (drag->button == GDK_BUTTON_PRIMARY) {
        select_hit(self, drag->hit, extends_selection(drag->modifiers));
    }
}

static void on_drag_begin(GtkGestureDrag *gesture, double x, double y, EdDiagramView *self) {
    abandon_drag(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointer = (EdPoint){x, y};
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    EdHit hit = hit_at_pointer(self);
    self->drag =
        (EdDrag){.kind = drag_kind_for(self, button, hit),
                 .button = button,
                 .modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)),
                 .hit = hit,
                 .pressed = self->pointer,
                 .grabbed = pointer_in_diagram(self),
                 .overview = ed_diagram_overview(self->diagram, ed_diagram_view_get_visible(self), self->zoom)};
    if (self->drag.overview.scale > 0 && ed_rect_contains(ed_rect_grown(self->drag.overview.rect, 4), self->pointer)) {
        self->drag.kind = ED_DRAG_OVERVIEW;
        self->drag.moving = true;
        update_drag(self);
    }
}

static void on_drag_update(GtkGestureDrag *gesture, double dx, double dy, EdDiagramView *self) {
    EdDrag *drag = &self->drag;
    if (drag->kind == ED_DRAG_NONE)
        return;
    self->pointer = (EdPoint){drag->pressed.x + dx, drag->pressed.y + dy};
    drag->modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    if (!drag->moving && hypot(dx, dy) > CLICK_SLOP)
        start_moving(self);
    if (drag->moving)
        update_drag(self);
}

static void on_drag_end(GtkGestureDrag *gesture, double dx, double dy, EdDiagramView *self) {
    on_drag_update(gesture, dx, dy, self);
    EdDrag drag = self->drag;
    EdOverlay overlay = self->overlay;
    ed_diagram_view_end_drag(self);
    if (drag.kind == ED_DRAG_NONE)
        return;
    if (drag.moving)
        drop(self, &drag, &overlay);
    else if (drag.second_click)
        self->actions->activate(self->owner, drag.hit, drag.grabbed);
    else
        click(self, &drag);
}

/* It acts on release, since a click that selects is often followed at once by a drag. */
static void on_pressed(GtkGestureClick *gesture G_GNUC_UNUSED, int presses, double x G_GNUC_UNUSED,
                       double y G_GNUC_UNUSED, EdDiagramView *self) {
    self->drag.second_click =
        presses == 2 && self->drag.hit.part != ED_PART_BREAKPOINT && !extends_selection(self->drag.modifiers);
}

/* ---- Hovering, scrolling and pinching ---- */

static void hover(EdDiagramView *self, EdHit hit) {
    static const char *const cursors[] = {
        [ED_PART_PORT] = "crosshair", [ED_PART_MARK] = "grab", [ED_PART_BREAKPOINT] = "pointer", [ED_PART_WIRE] = NULL};
    EdHit before = self->overlay.hover;
    if (hit.part == before.part &&
        (hit.part == ED_PART_NONE || (hit.index == before.index && hit.detail == before.detail)))
        return;
    self->overlay.hover = hit;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), cursors[hit.part]);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(GtkEventControllerMotion *motion G_GNUC_UNUSED, double x, double y, EdDiagramView *self) {
    self->has_pointer = true;
    if (self->drag.kind != ED_DRAG_NONE)
        return;
    self->pointer = (EdPoint){x, y};
    hover(self, hit_at_pointer(self));
}

static void on_leave(EdDiagramView *self) {
    self->has_pointer = false;
    hover(self, (EdHit){0});
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy, EdDiagramView *self) {
    GdkModifierType modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
    double step = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? SCROLL_STEP : 1;
    if (modifiers & GDK_CONTROL_MASK)
        ed_diagram_view_zoom_at(self, pow(ED_ZOOM_STEP, -dy * step / SCROLL_STEP), self->pointer);
    else if (modifiers & GDK_SHIFT_MASK)
        ed_diagram_view_pan(self, dy * step, dx * step);
    else
        ed_diagram_view_pan(self, dx * step, dy * step);
    return TRUE;
}

static void on_pinch_begin(EdDiagramView *self) {
    abandon_drag(self);
    self->pinch_scale = 1;
}

static void on_pinch(GtkGestureZoom *gesture, double scale, EdDiagramView *self) {
    EdPoint centre = self->pointer;
    gtk_gesture_get_bounding_box_center(GTK_GESTURE(gesture), &centre.x, &centre.y);
    ed_diagram_view_zoom_at(self, scale / self->pinch_scale, centre);
    self->pinch_scale = scale;
}

/* ---- Keys ---- */

static int home_box(const EdDiagram *diagram) {
    for (int i = 0; i < ed_diagram_box_count(diagram); i++)
        if (ed_diagram_box(diagram, i)->has_mark[ED_MARK_START])
            return i;
    return ed_diagram_box_count(diagram) > 0 ? 0 : ED_NO_BOX;
}

static void press_arrow(EdDiagramView *self, EdPoint direction, GdkModifierType modifiers) {
    int current = ed_diagram_view_get_current(self);
    if (current == ED_NO_BOX) {
        ed_diagram_view_select(self, home_box(self->diagram));
    } else if ((modifiers & GDK_CONTROL_MASK) && self->actions->moved) {
        double step = (modifiers & GDK_SHIFT_MASK) ? 7 * ED_GRID : ED_GRID;
        ed_route_move_selection(self->diagram, (EdPoint){direction.x * step, direction.y * step});
        ed_diagram_view_hold_still(self);
        ed_diagram_view_reveal(self, ed_diagram_box(self->diagram, current)->rect);
        self->actions->moved(self->owner, -1);
    } else {
        int next = ed_diagram_neighbour(self->diagram, current, direction);
        if (next == ED_NO_BOX)
            return;
        EdBox *box = ed_diagram_box(self->diagram, next);
        box->selected = false;
        ed_diagram_view_reveal(self, box->rect);
        select_hit(self, (EdHit){ED_PART_BOX, next, 0}, modifiers & GDK_SHIFT_MASK);
    }
}

static void act_on_current(EdDiagramView *self, void (*act)(gpointer owner, EdHit hit, EdPoint point)) {
    int box = ed_diagram_view_get_current(self);
    if (box == ED_NO_BOX)
        act(self->owner, (EdHit){ED_PART_NONE, -1, 0}, ed_diagram_view_get_spot(self));
    else
        act(self->owner, (EdHit){ED_PART_BOX, box, 0}, ed_rect_centre(ed_diagram_box(self->diagram, box)->rect));
}

static bool press_camera_key(EdDiagramView *self, guint key) {
    if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        ed_diagram_view_zoom_by(self, ED_ZOOM_STEP);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        ed_diagram_view_zoom_by(self, 1 / ED_ZOOM_STEP);
    else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
        ed_diagram_view_zoom_by(self, 1 / self->zoom);
    else
        return false;
    return true;
}

static bool press_plain_key(EdDiagramView *self, guint key, GdkModifierType modifiers) {
    if (key == GDK_KEY_f)
        ed_diagram_view_fit(self);
    else if (key == GDK_KEY_space)
        self->space_held = true;
    else if (key == GDK_KEY_Home)
        ed_diagram_view_select(self, home_box(self->diagram));
    else if (key == GDK_KEY_Escape && self->drag.kind != ED_DRAG_NONE)
        abandon_drag(self);
    else if (key == GDK_KEY_Escape)
        ed_diagram_view_select(self, ED_NO_BOX);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        act_on_current(self, self->actions->activate);
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
        act_on_current(self, self->actions->show_menu);
    else
        return false;
    return true;
}

static gboolean on_key_pressed(GtkEventControllerKey *keys G_GNUC_UNUSED, guint key, guint code G_GNUC_UNUSED,
                               GdkModifierType modifiers, EdDiagramView *self) {
    if (!gtk_widget_is_focus(GTK_WIDGET(self)) || (modifiers & GDK_ALT_MASK))
        return FALSE;
    if (self->drag.kind != ED_DRAG_NONE && key != GDK_KEY_Escape)
        return TRUE;
    EdPoint direction = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (direction.x != 0 || direction.y != 0) {
        press_arrow(self, direction, modifiers);
        return TRUE;
    }
    return press_camera_key(self, key) ||
           (!(modifiers & GDK_CONTROL_MASK) && press_plain_key(self, gdk_keyval_to_lower(key), modifiers));
}

static void release_space(EdDiagramView *self) {
    self->space_held = false;
}

static GtkEventController *add_controller(EdDiagramView *self, gpointer controller) {
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void ed_diagram_view_add_input(EdDiagramView *self) {
    /* The controller added last sees an event first: the drag has begun when the clicks are counted. */
    g_signal_connect(add_controller(self, gtk_gesture_click_new()), "pressed", G_CALLBACK(on_pressed), self);
    GtkEventController *drag = add_controller(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(abandon_drag), self);

    GtkEventController *motion = add_controller(self, gtk_event_controller_motion_new());
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect(add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
                     "scroll", G_CALLBACK(on_scroll), self);
    GtkEventController *pinch = add_controller(self, gtk_gesture_zoom_new());
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), self);

    GtkEventController *keys = add_controller(self, gtk_event_controller_key_new());
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(release_space), self);
    g_signal_connect_swapped(add_controller(self, gtk_event_controller_focus_new()), "leave", G_CALLBACK(release_space),
                             self);
}
