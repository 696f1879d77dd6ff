/* What the pointer and the keys do on the map. */

#include "core/building/building.h"
#include "core/building/doors.h"
#include "ui/preview/map/map.h"
#include "ui/preview/map/orders.h"

#include <math.h>

static const double ZOOM_STEP = 1.25;
enum { DRAG_THRESHOLD = 5, PAN_STEP = 40 };

static BkVector place_at(EdMap *self, double x, double y) {
    BkVector place = ed_camera_to_world(&self->layout.camera, x, y);
    place.z = ed_map_get_layout(self)->floor.z;
    return place;
}

static BkVector pointed_place(EdMap *self) {
    return place_at(self, self->pointer.x, self->pointer.y);
}

static BkVector nearest_tile(BkVector point) {
    return (BkVector){round(point.x), round(point.y), point.z};
}

static const EdFigure *pointed_figure(EdMap *self) {
    return ed_layout_pick(ed_map_get_layout(self), self->pointer.x, self->pointer.y);
}

/* ---- Sketches ---- */

/* Whether a footprint lies on wall, or on something solid other than what is held. */
static bool is_blocked(EdMap *self, EdBounds box, EdBounds held) {
    BkFloorInfo map = ed_map_get_layout(self)->floor;
    if (!map.width)
        return false;
    if (box.left < -1 || box.top < -1 || box.right > map.width || box.bottom > map.height)
        return true;
    for (int y = (int)MAX(ceil(box.top), 0); y < box.bottom; y++) {
        for (int x = (int)MAX(ceil(box.left), 0); x < box.right; x++) {
            uint8_t tile = map.tiles[(size_t)y * map.width + (size_t)x];
            if (tile == BK_TILE_WALL || (tile == BK_TILE_SOLID && !ed_bounds_hold(held, x, y)))
                return true;
        }
    }
    return false;
}

/* A door is shown as it would turn to fit the wall, which is then not in its way. */
static void sketch_object(EdMap *self, EdTool tool, const char *definition, BkVector at, BkVector facing, BkVector size,
                          EdBounds held) {
    bool fits = ed_door_fits(ed_project_get_model(self->stage->project), ed_session_get_scene(self->stage->session),
                             definition, at, &facing);
    EdBounds box = ed_footprint(at, facing, size.x, size.y);
    self->sketch = (EdSketch){definition != NULL,          tool,   box,
                              g_intern_string(definition), facing, !fits && is_blocked(self, box, held)};
}

static void sketch_new_object(EdMap *self, const char *id) {
    const BkDefinition *definition = bk_model_find(ed_project_get_model(self->stage->project), BK_KIND_OBJECT, id);
    sketch_object(self, ED_TOOL_PLACE, id, nearest_tile(pointed_place(self)), (BkVector){0, 1, 0},
                  ed_node_vector(definition ? definition->merged : NULL, "size", (BkVector){1, 1, 0}), (EdBounds){0});
}

static BkVector held_destination(EdMap *self) {
    BkObjectInfo info = ed_view_object(self->stage->session, self->held);
    BkVector to = pointed_place(self);
    if (info.is_agent)
        return nearest_tile(to);
    return (BkVector){info.position.x + round(to.x - self->grabbed_at.x),
                      info.position.y + round(to.y - self->grabbed_at.y),
                      to.z == self->grabbed_at.z ? info.position.z : to.z};
}

static void sketch_held(EdMap *self) {
    BkObjectInfo info = ed_view_object(self->stage->session, self->held);
    BkVector facing = info.is_agent ? (BkVector){0, 1, 0} : info.facing;
    EdBounds held = info.is_solid ? ed_footprint(info.position, facing, info.width, info.depth) : (EdBounds){0};
    sketch_object(self, ED_TOOL_SELECT, info.definition, held_destination(self), facing,
                  (BkVector){info.width, info.depth, 0}, held);
}

static EdTiles tool_tiles(EdMap *self) {
    return ed_tiles_between(self->grip == ED_GRIP_TOOL ? self->grabbed_at : pointed_place(self), pointed_place(self));
}

static void update_sketch(EdMap *self) {
    EdStage *stage = self->stage;
    bool was_shown = self->sketch.shown;
    self->sketch.shown = false;
    if (self->grip == ED_GRIP_FIGURE && self->dragged) {
        sketch_held(self);
    } else if (stage->tool == ED_TOOL_PLACE) {
        sketch_new_object(self, stage->brush);
    } else if (stage->tool != ED_TOOL_SELECT) {
        EdTiles tiles = tool_tiles(self);
        self->sketch = (EdSketch){.shown = true,
                                  .tool = stage->tool,
                                  .box = {tiles.left - 0.5, tiles.top - 0.5, tiles.right + 0.5, tiles.bottom + 0.5}};
    }
    if (was_shown || self->sketch.shown)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void drop_sketch(EdMap *self) {
    self->sketch.shown = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(EdMap *self, double x, double y) {
    if (self->grip != ED_GRIP_NONE || !ed_session_has_world(self->stage->session))
        return;
    self->pointer = (BkVector){x, y, 0};
    bool selects = self->stage->tool == ED_TOOL_SELECT;
    const EdFigure *figure = selects ? pointed_figure(self) : NULL;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), !selects ? "crosshair" : figure ? "grab" : NULL);
    ed_stage_point_at(self->stage, figure ? figure->id : 0);
    update_sketch(self);
}

static void on_leave(EdMap *self) {
    if (self->grip == ED_GRIP_NONE && gtk_widget_get_mapped(GTK_WIDGET(self))) {
        ed_stage_point_at(self->stage, 0);
        drop_sketch(self);
    }
}

/* ---- Clicks ---- */

static const char *smallest_area_at(EdSession *session, BkVector point) {
    const char *name = NULL;
    double least = INFINITY;
    BkArea area;
    for (uint32_t i = 0; ed_view_area(session, i, &area); i++) {
        EdBounds box = {area.from.x - 0.5, area.from.y - 0.5, area.to.x + 0.5, area.to.y + 0.5};
        double size = (box.right - box.left) * (box.bottom - box.top);
        if (ed_bounds_hold(box, point.x, point.y) && size < least &&
            ed_view_floor_at(session, area.from.z) == ed_view_floor_at(session, point.z)) {
            least = size;
            name = area.name;
        }
    }
    return name;
}

static void choose(EdMap *self, BkObjectId object) {
    EdStage *stage = self->stage;
    const EdFlaw *flaw =
        self->grip == ED_GRIP_NONE ? NULL : ed_flaw_at(stage, &self->layout, self->pointer.x, self->pointer.y);
    if (flaw) {
        g_autofree char *attribute = g_strdup(flaw->attribute);
        ed_context_reveal(stage->context, flaw->node, attribute);
        return;
    }
    if (stage->building && !object) {
        ed_stage_pick_area(stage, smallest_area_at(self->stage->session, pointed_place(self)));
        return;
    }
    ed_stage_pick(stage, object);
    if (object && !stage->building)
        g_signal_emit_by_name(stage, "asked", (guint64)0, NULL);
}

static gboolean forget_popover(gpointer map) {
    EdMap *self = map;
    if (self->popover && !gtk_widget_get_visible(self->popover))
        g_clear_pointer(&self->popover, gtk_widget_unparent);
    return G_SOURCE_REMOVE;
}

/* It closes in the middle of the click on one of its rows, which must be let finish. */
static void on_popover_closed(EdMap *self) {
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, forget_popover, g_object_ref(self), g_object_unref);
}

static void show_orders(EdMap *self, const EdFigure *figure) {
    if (!figure)
        return;
    EdBounds box = figure->box;
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    self->popover = ed_orders_popover_new(self->stage, figure->id);
    gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    gtk_popover_set_pointing_to(
        GTK_POPOVER(self->popover),
        &(GdkRectangle){(int)box.left, (int)box.top, (int)(box.right - box.left), (int)(box.bottom - box.top)});
    g_signal_connect_object(self->popover, "closed", G_CALLBACK(on_popover_closed), self, G_CONNECT_SWAPPED);
    gtk_popover_popup(GTK_POPOVER(self->popover));
}

static bool is_on_popover(EdMap *self) {
    return self->popover && gtk_widget_get_visible(self->popover);
}

static void on_pressed(EdMap *self, int count, double x, double y, GtkGestureSingle *gesture) {
    if (is_on_popover(self) || !ed_session_has_world(self->stage->session))
        return;
    self->pointer = (BkVector){x, y, 0};
    const EdFigure *figure = pointed_figure(self);
    guint button = gtk_gesture_single_get_current_button(gesture);
    if (button == GDK_BUTTON_SECONDARY && self->stage->tool != ED_TOOL_SELECT) {
        ed_stage_set_tool(self->stage, ED_TOOL_SELECT, NULL);
        drop_sketch(self);
    } else if (button == GDK_BUTTON_SECONDARY) {
        show_orders(self, figure);
        gtk_event_controller_reset(GTK_EVENT_CONTROLLER(gesture));
    } else if (button == GDK_BUTTON_PRIMARY && count == 2 && figure && self->stage->tool == ED_TOOL_SELECT) {
        ed_stage_reveal_definition(self->stage, figure->id);
    }
}

/* ---- Drags ---- */

static void on_drag_begin(EdMap *self, double x, double y, GtkGestureSingle *gesture) {
    guint button = gtk_gesture_single_get_current_button(gesture);
    if (button == GDK_BUTTON_SECONDARY || is_on_popover(self) || !ed_session_has_world(self->stage->session)) {
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointer = (BkVector){x, y, 0};
    self->grabbed_at = pointed_place(self);
    self->dragged = button != GDK_BUTTON_PRIMARY;
    const EdFigure *figure = pointed_figure(self);
    self->held = figure ? figure->id : 0;
    if (button == GDK_BUTTON_PRIMARY && self->stage->tool != ED_TOOL_SELECT)
        self->grip = ED_GRIP_TOOL;
    else if (button == GDK_BUTTON_PRIMARY && figure && figure->layer < ED_LAYER_HELD)
        self->grip = ED_GRIP_FIGURE;
    else
        self->grip = ED_GRIP_GROUND;
}

static void pan(EdMap *self, double dx, double dy) {
    self->fitting = false;
    self->layout.camera.left += dx;
    self->layout.camera.top += dy;
    ed_map_redraw(self);
}

static void on_drag_update(EdMap *self, double dx, double dy, GtkGestureDrag *gesture) {
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    self->dragged |= hypot(dx, dy) >= DRAG_THRESHOLD;
    if (self->grip == ED_GRIP_NONE || !self->dragged)
        return;
    if (self->grip == ED_GRIP_GROUND) {
        ed_stage_set_following(self->stage, false);
        pan(self, x + dx - self->pointer.x, y + dy - self->pointer.y);
    }
    self->pointer = (BkVector){x + dx, y + dy, 0};
    update_sketch(self);
}

static void use_tool(EdMap *self, bool again) {
    EdStage *stage = self->stage;
    const char *scene = ed_session_get_scene(stage->session);
    if (stage->tool == ED_TOOL_WALL) {
        ed_build_walls(stage->project, scene, tool_tiles(self));
    } else if (stage->tool == ED_TOOL_FLOOR) {
        ed_build_floor(stage->project, scene, tool_tiles(self));
    } else if (stage->tool == ED_TOOL_AREA) {
        const BkNode *area = ed_build_area(stage->project, scene, tool_tiles(self));
        ed_stage_pick_area(stage, area ? bk_node_get(area, "id") : NULL);
    } else if (stage->tool == ED_TOOL_PLACE) {
        ed_stage_place(stage, stage->brush, nearest_tile(pointed_place(self)));
    }
    if (!again && (stage->tool == ED_TOOL_AREA || stage->tool == ED_TOOL_PLACE))
        ed_stage_set_tool(stage, ED_TOOL_SELECT, NULL);
}

static void on_drag_end(EdMap *self, double dx, double dy, GtkGestureDrag *gesture) {
    if (self->grip == ED_GRIP_NONE)
        return;
    on_drag_update(self, dx, dy, gesture);
    if (self->grip == ED_GRIP_TOOL)
        use_tool(self, gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK);
    else if (!self->dragged)
        choose(self, self->held);
    else if (self->grip == ED_GRIP_FIGURE && self->sketch.shown) {
        BkVector to = held_destination(self);
        if (self->stage->building)
            ed_stage_pick(self->stage, self->held);
        ed_stage_move(self->stage, self->held, to);
    }
    self->grip = ED_GRIP_NONE;
    drop_sketch(self);
}

static gboolean on_scroll(EdMap *self, double dx, double dy, GtkEventControllerScroll *scroll) {
    if (is_on_popover(self))
        return FALSE;
    bool is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    if (is_wheel || gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)) & GDK_CONTROL_MASK) {
        ed_camera_zoom(&self->layout.camera, pow(ZOOM_STEP, is_wheel ? -dy : -dy / PAN_STEP), self->pointer.x,
                       self->pointer.y);
        pan(self, 0, 0);
    } else {
        pan(self, -dx, -dy);
    }
    return TRUE;
}

/* ---- Drops from the library and the palette ---- */

static const char *dragged_definition(const GValue *value) {
    const EdLibraryDrag *drag = value ? g_value_get_boxed(value) : NULL;
    return drag && (drag->kind == BK_KIND_OBJECT || drag->kind == BK_KIND_AGENT) ? drag->id : NULL;
}

static bool has_scene(EdMap *self) {
    return ed_session_has_world(self->stage->session) && !ed_session_get_feed(self->stage->session);
}

static GdkDragAction on_drop_motion(EdMap *self, double x, double y, GtkDropTarget *target) {
    const GValue *value = gtk_drop_target_get_value(target);
    if (!value) /* it is still on its way */
        return GDK_ACTION_COPY;
    if (!dragged_definition(value) || !has_scene(self))
        return 0;
    self->pointer = (BkVector){x, y, 0};
    sketch_new_object(self, dragged_definition(value));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return GDK_ACTION_COPY;
}

static gboolean on_drop(EdMap *self, const GValue *value, double x, double y) {
    drop_sketch(self);
    if (!dragged_definition(value) || !has_scene(self))
        return FALSE;
    self->pointer = (BkVector){x, y, 0};
    ed_stage_place(self->stage, dragged_definition(value), nearest_tile(pointed_place(self)));
    gtk_widget_grab_focus(GTK_WIDGET(self));
    return TRUE;
}

/* ---- Keys ---- */

static void pick_next(EdMap *self, bool backwards) {
    const GArray *figures = ed_map_get_layout(self)->figures;
    const EdFigure *picked = ed_layout_find(&self->layout, self->stage->picked);
    if (figures->len == 0)
        return;
    guint index = picked ? (guint)(picked - &g_array_index(figures, EdFigure, 0)) : figures->len - !backwards;
    choose(self, g_array_index(figures, EdFigure, (index + (backwards ? figures->len - 1 : 1)) % figures->len).id);
}

/* In Build the arrows move what is picked; otherwise they move the view. */
static void nudge(EdMap *self, int dx, int dy) {
    BkObjectInfo info = ed_view_object(self->stage->session, self->stage->picked);
    if (self->stage->building && info.is_physical)
        ed_stage_move(self->stage, self->stage->picked,
                      (BkVector){info.position.x + dx, info.position.y + dy, info.position.z});
    else
        pan(self, -dx * PAN_STEP, -dy * PAN_STEP);
}

static bool on_view_key(EdMap *self, guint key) {
    if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        ed_map_zoom(self, ZOOM_STEP);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        ed_map_zoom(self, 1 / ZOOM_STEP);
    else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
        ed_stage_change_floor(self->stage, key == GDK_KEY_Page_Up ? 1 : -1);
    else if (key == GDK_KEY_0)
        ed_map_fit(self);
    else if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        nudge(self, (key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up));
    else
        return false;
    return true;
}

static gboolean on_key(EdMap *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType modifiers) {
    EdStage *stage = self->stage;
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || is_on_popover(self) ||
        !ed_session_has_world(self->stage->session))
        return FALSE;
    switch (gdk_keyval_to_lower(key)) {
    case GDK_KEY_space:
        ed_session_set_playing(stage->session, !ed_session_is_busy(stage->session));
        return TRUE;
    case GDK_KEY_period:
        ed_session_step_tick(stage->session);
        return TRUE;
    case GDK_KEY_n:
        pick_next(self, modifiers & GDK_SHIFT_MASK);
        return TRUE;
    case GDK_KEY_f:
        ed_stage_set_following(stage, !stage->following);
        return TRUE;
    case GDK_KEY_r:
        ed_stage_turn_picked(stage);
        return TRUE;
    case GDK_KEY_Delete:
    case GDK_KEY_BackSpace:
        ed_stage_remove_picked(stage);
        return TRUE;
    case GDK_KEY_Menu:
    case GDK_KEY_Return:
        if (stage->tool == ED_TOOL_PLACE) /* without a pointer: in the middle, from where the arrows take it */
            ed_stage_place(
                stage, stage->brush,
                nearest_tile(place_at(self, self->layout.camera.width / 2.0, self->layout.camera.height / 2.0)));
        else
            show_orders(self, ed_layout_find(ed_map_get_layout(self), stage->picked));
        return TRUE;
    case GDK_KEY_Escape:
        if (self->grip == ED_GRIP_NONE && stage->tool == ED_TOOL_SELECT)
            ed_stage_pick(stage, 0);
        self->grip = ED_GRIP_NONE;
        ed_stage_set_tool(stage, ED_TOOL_SELECT, NULL);
        drop_sketch(self);
        return TRUE;
    default:
        return on_view_key(self, key);
    }
}

static gpointer add(EdMap *self, gpointer controller) {
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void ed_map_add_controllers(EdMap *self) {
    g_object_connect(add(self, gtk_event_controller_motion_new()), "swapped-signal::motion", on_motion, self,
                     "swapped-signal::leave", on_leave, self, NULL);
    g_object_connect(add(self, g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, NULL)), "swapped-signal::pressed",
                     on_pressed, self, NULL);
    g_object_connect(add(self, g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL)), "swapped-signal::drag-begin",
                     on_drag_begin, self, "swapped-signal::drag-update", on_drag_update, self,
                     "swapped-signal::drag-end", on_drag_end, self, NULL);
    g_object_connect(add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
                     "swapped-signal::scroll", on_scroll, self, NULL);
    g_object_connect(add(self, gtk_event_controller_key_new()), "swapped-signal::key-pressed", on_key, self, NULL);
    GtkDropTarget *target = add(self, gtk_drop_target_new(ED_TYPE_LIBRARY_DRAG, GDK_ACTION_COPY));
    gtk_drop_target_set_preload(target, TRUE);
    g_object_connect(target, "swapped-signal::motion", on_drop_motion, self, "swapped-signal::leave", drop_sketch, self,
                     "swapped-signal::drop", on_drop, self, NULL);
}
