/* The preview: the map and the panels in one pane, and the clock that drives its world. */
#include "ui/preview/preview.h"
#include "ui/context/parts.h"
#include "ui/preview/bars.h"
#include "ui/preview/map/map.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/panel.h"

/* How much of a frame may go on the world: while it is watched, and while it hurries to a goal or at top speed. A
 * longer frame than LONGEST_FRAME is a stall, not time passed. */
enum { WORLD_BUDGET_US = 6000, HURRIED_BUDGET_US = 20000, LONGEST_FRAME_US = 250000 };
enum { WIDE = 820, WIDE_LANES = 6, SIDE_WIDTH = 430, LEAST_PANELS_HEIGHT = 200 };
static const double MAP_SHARE = 0.5; /* of a narrow pane's height, with the transport */

typedef struct Preview {
    EdPanel panel;
    GtkWidget *states, *empty, *add_scene, *paned, *map, *wide_lanes, *modes, *pages;
    guint ticker;
    gint64 last_frame;
    int width, height; /* for which the pane was last divided */
    bool dividing;
} Preview;

/* ---- The clock ---- */

/* A session that is live keeps up with its game by itself. */
static bool needs_frames(Preview *self) {
    EdSession *session = self->panel.session;
    return ed_session_is_busy(session) && !ed_session_is_live(session) &&
           gtk_widget_get_mapped(self->panel.binding.widget);
}

static gboolean on_frame(GtkWidget *widget G_GNUC_UNUSED, GdkFrameClock *clock, gpointer data) {
    Preview *self = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    gint64 passed = self->last_frame ? MIN(now - self->last_frame, LONGEST_FRAME_US) : 0;
    self->last_frame = now;
    bool is_watched =
        ed_session_is_playing(self->panel.session) && ed_session_get_speed(self->panel.session) != ED_SPEED_TOP;
    ed_session_advance(self->panel.session, (double)passed / G_USEC_PER_SEC,
                       is_watched ? WORLD_BUDGET_US : HURRIED_BUDGET_US);
    if (needs_frames(self))
        return G_SOURCE_CONTINUE;
    self->ticker = 0;
    return G_SOURCE_REMOVE;
}

static void keep_ticking(Preview *self) {
    GtkWidget *widget = self->panel.binding.widget;
    if (self->ticker || !needs_frames(self))
        return;
    self->last_frame = 0;
    self->ticker = gtk_widget_add_tick_callback(widget, on_frame, self, NULL);
}

/* ---- What is on show ---- */

static void show_state(Preview *self) {
    EdSession *session = self->panel.session;
    bool runs = ed_session_has_world(session), is_good = !ed_session_is_stale(session);
    keep_ticking(self);
    gtk_stack_set_visible_child_name(GTK_STACK(self->states), runs ? "running" : "empty");
    gtk_stack_set_visible_child_name(GTK_STACK(self->modes), self->panel.stage->building ? "build" : "play");
    if (runs)
        return;
    const char *failure = ed_session_get_failure(session);
    g_autofree char *why = failure ? g_markup_escape_text(failure, -1) : NULL;
    g_object_set(self->empty, "title", is_good && !why ? "No Scene Yet" : "Nothing to Run", "description",
                 why       ? why
                 : is_good ? "A scene is a place to try your objects out, with agents to use them."
                           : "The preview starts as soon as the package has no errors.",
                 NULL);
    gtk_widget_set_visible(self->add_scene, is_good && !why);
}

static void on_mapped(Preview *self) {
    ed_stage_set_visible(self->panel.stage, true);
    show_state(self);
}

static void on_unmapped(Preview *self) {
    ed_stage_set_visible(self->panel.stage, false);
}

static void show_page(Preview *self, const char *page) {
    gtk_stack_set_visible_child_name(GTK_STACK(self->pages), page);
}

static bool has_plots(EdSession *session) {
    return g_hash_table_contains(ed_session_get_version(session)->tracked,
                                 ed_view_object(session, ed_session_get_object(session)).definition);
}

/* A click on the map asks why, unless the page in front already has something to say about what was clicked. */
static void on_asked(Preview *self) {
    const char *page = gtk_stack_get_visible_child_name(GTK_STACK(self->pages));
    bool is_about_agents = g_str_equal(page, "needs") || g_str_equal(page, "queue");
    if (!g_str_equal(page, "trace") && !g_str_equal(page, "tests") &&
        (ed_session_get_object(self->panel.session) ? !(g_str_equal(page, "needs") && has_plots(self->panel.session))
                                                    : !is_about_agents))
        show_page(self, "why");
}

/* Side by side when the pane is wide, with lanes under the map; else one above the other. */
static gboolean divide(Preview *self) {
    int width = gtk_widget_get_width(self->paned), height = gtk_widget_get_height(self->paned);
    bool wide = width >= WIDE, was_wide = self->width >= WIDE;
    self->dividing = false;
    if (wide != was_wide || (wide ? width != self->width : height != self->height)) {
        gtk_orientable_set_orientation(GTK_ORIENTABLE(self->paned),
                                       wide ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
        gtk_paned_set_position(GTK_PANED(self->paned), wide ? width - SIDE_WIDTH : (int)(height * MAP_SHARE));
        gtk_widget_set_visible(self->wide_lanes, wide);
    }
    self->width = width;
    self->height = height;
    return G_SOURCE_REMOVE;
}

static void on_resized(Preview *self) {
    if (!self->dividing)
        ed_binding_later(self, 0, G_CALLBACK(divide));
    self->dividing = true;
}

/* ---- Commands ---- */

static void zoom_in(Preview *self) {
    ed_map_zoom(ED_MAP(self->map), 1.4);
}

static void zoom_out(Preview *self) {
    ed_map_zoom(ED_MAP(self->map), 1 / 1.4);
}

static void zoom_to_fit(Preview *self) {
    ed_map_fit(ED_MAP(self->map));
}

static void add_scene(Preview *self) {
    ed_stage_add_scene(self->panel.stage);
}

static gboolean on_shortcut(GtkWidget *widget, GVariant *step, gpointer data G_GNUC_UNUSED) {
    EdStage *stage = ed_preview_get_stage(widget);
    if (g_variant_get_uint32(step) == ED_STEP_NONE)
        ed_session_set_playing(stage->session, !ed_session_is_busy(stage->session));
    else
        ed_session_step(stage->session, ed_stage_get_thread(stage), g_variant_get_uint32(step));
    return TRUE;
}

static void add_shortcuts(GtkWidget *widget) {
    static const guint KEYS[] = {[ED_STEP_NONE] = GDK_KEY_F5,
                                 [ED_STEP_OVER] = GDK_KEY_F6,
                                 [ED_STEP_INTO] = GDK_KEY_F7,
                                 [ED_STEP_OUT] = GDK_KEY_F8};
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(controller), GTK_SHORTCUT_SCOPE_GLOBAL);
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE); /* panes take F6 and F8 otherwise */
    for (guint step = 0; step < G_N_ELEMENTS(KEYS); step++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(controller),
            gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(KEYS[step], 0),
                                            gtk_callback_action_new(on_shortcut, NULL, NULL), "u", step));
    gtk_widget_add_controller(widget, controller);
}

/* ---- The widgets ---- */

static GtkWidget *zoom_buttons_new(Preview *self) {
    GtkWidget *box = ed_hbox(0, "ed-preview-zoom");
    g_object_set(box, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    ed_add(box, ed_icon_button("list-remove-symbolic", "Zoom Out of the Map", self, G_CALLBACK(zoom_out)));
    ed_add(box, ed_icon_button("view-fullscreen-symbolic", "Show the Whole Map", self, G_CALLBACK(zoom_to_fit)));
    ed_add(box, ed_icon_button("list-add-symbolic", "Zoom Into the Map", self, G_CALLBACK(zoom_in)));
    return box;
}

static GtkWidget *map_side_new(Preview *self, GtkWidget *banner) {
    EdStage *stage = self->panel.stage;
    GtkWidget *box = ed_vbox(0, NULL);
    self->map = ed_map_new(stage);
    GtkWidget *overlay = ed_add(box, g_object_new(GTK_TYPE_OVERLAY, "child", self->map, NULL));
    gtk_widget_add_css_class(overlay, "ed-preview-map");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), zoom_buttons_new(self));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), ed_floor_bar_new(stage));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), banner);
    ed_add(box, ed_transport_new(stage));
    self->wide_lanes = ed_add(box, ed_lanes_new(stage, WIDE_LANES));
    gtk_widget_set_visible(self->wide_lanes, FALSE);
    return box;
}

static GtkWidget *play_side_new(Preview *self) {
    static const struct {
        const char *name, *title;
        GtkWidget *(*make)(EdStage *stage);
    } PAGES[] = {
        {"why", "Why", ed_why_panel_new},       {"needs", "Needs", ed_needs_panel_new},
        {"queue", "Queue", ed_queue_panel_new}, {"trace", "Trace", ed_trace_panel_new},
        {"crowd", "Crowd", ed_crowd_panel_new}, {"timeline", "Timeline", ed_timeline_panel_new},
        {"tests", "Tests", ed_tests_panel_new},
    };
    GtkWidget *box = ed_vbox(0, NULL);
    self->pages =
        g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, "name", "preview-pages", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES); i++)
        gtk_stack_add_titled(GTK_STACK(self->pages), PAGES[i].make(self->panel.stage), PAGES[i].name, PAGES[i].title);
    ed_add(box, ed_agent_bar_new(self->panel.stage));
    GtkWidget *tabs = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", self->pages, "name", "preview-tabs", NULL);
    gtk_widget_remove_css_class(tabs, "linked");
    ed_add(box, ed_styled(tabs, "ed-preview-tabs"));
    ed_add(box, self->pages);
    return box;
}

static GtkWidget *running_new(Preview *self) {
    GtkWidget *box = ed_vbox(0, NULL), *banner = NULL;
    ed_add(box, ed_scene_bar_new(self->panel.stage, &banner));
    ed_add(box, ed_feed_notice_new(self->panel.stage));
    self->modes = g_object_new(GTK_TYPE_STACK, "vhomogeneous", FALSE, "height-request", LEAST_PANELS_HEIGHT, NULL);
    gtk_stack_add_named(GTK_STACK(self->modes), play_side_new(self), "play");
    gtk_stack_add_named(GTK_STACK(self->modes), ed_build_panel_new(self->panel.stage), "build");
    self->paned = g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                               map_side_new(self, banner), "end-child", self->modes, "resize-start-child", FALSE,
                               "shrink-start-child", FALSE, "shrink-end-child", FALSE, "vexpand", TRUE, NULL);
    ed_paned_fit_divider(GTK_PANED(self->paned));
    /* Only a drawing area says when its size changes, so an empty one lies over the pane. */
    GtkWidget *gauge = g_object_new(GTK_TYPE_DRAWING_AREA, "can-target", FALSE, NULL);
    GtkWidget *overlay = ed_add(box, g_object_new(GTK_TYPE_OVERLAY, "child", self->paned, NULL));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), gauge);
    ed_binding_connect(self, gauge, "resize", G_CALLBACK(on_resized));
    return box;
}

static GtkWidget *empty_new(Preview *self) {
    self->add_scene = ed_text_button("Make a Scene", "pill suggested-action", self, G_CALLBACK(add_scene));
    GtkWidget *buttons = ed_vbox(12, NULL), *attach = ed_attach_menu_new(self->panel.stage);
    gtk_widget_set_halign(buttons, GTK_ALIGN_CENTER);
    gtk_menu_button_set_label(GTK_MENU_BUTTON(attach), "Attach to a Game");
    ed_add(buttons, self->add_scene);
    ed_add(buttons, attach);
    self->empty =
        g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", ed_kind_icon_name(BK_KIND_SCENE), "child", buttons, NULL);
    return ed_styled(self->empty, "compact");
}

EdStage *ed_preview_get_stage(GtkWidget *preview) {
    return ((EdPanel *)ed_binding_of(preview))->stage;
}

GtkWidget *ed_preview_new(EdContext *context) {
    g_autoptr(EdStage) stage = ed_stage_new(context);
    GtkWidget *states = g_object_new(GTK_TYPE_STACK, "name", "preview-pane", "hexpand", FALSE, NULL);
    Preview *self = ed_panel_bind(ed_styled(states, "ed-preview"), stage, sizeof *self, NULL);
    self->states = states;
    gtk_stack_add_named(GTK_STACK(states), running_new(self), "running");
    gtk_stack_add_named(GTK_STACK(states), empty_new(self), "empty");
    add_shortcuts(states);
    ed_binding_connect(self, stage->session, "changed", G_CALLBACK(show_state));
    ed_binding_connect(self, stage, "changed", G_CALLBACK(show_state));
    ed_binding_connect(self, stage, "show", G_CALLBACK(show_page));
    ed_binding_connect(self, stage, "asked", G_CALLBACK(on_asked));
    ed_binding_connect(self, states, "map", G_CALLBACK(on_mapped));
    ed_binding_connect(self, states, "unmap", G_CALLBACK(on_unmapped));
    return states;
}
