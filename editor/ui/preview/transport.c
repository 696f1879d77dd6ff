/* The transport: restart, play, one tick, the speed, the clock and a slider through all that has been seen. */
#include "ui/preview/bars.h"
#include "ui/preview/stage/panel.h"

static const struct {
    double speed;
    const char *label, *meaning;
} SPEEDS[] = {
    {ED_SPEED_AUTO, "Auto", "slows down for walks"},
    {1, "×1", "real time"},
    {10, "×10", "a minute in 6 seconds"},
    {60, "×60", "a minute a second"},
    {600, "×600", "an hour in 6 seconds"},
    {3600, "×3600", "an hour a second"},
    {ED_SPEED_TOP, "Top", "up to a day a second"},
};

typedef struct Transport {
    EdPanel panel;
    GtkWidget *restart, *play, *speed, *speeds, *clock, *slider, *live;
} Transport;

static void show_feed(Transport *self) {
    EdFeed *feed = ed_session_get_feed(self->panel.session);
    bool is_live = ed_session_is_live(self->panel.session);
    const char *restart = feed ? "Go to the Beginning" : "Restart the Scene";
    if (g_strcmp0(gtk_widget_get_tooltip_text(self->restart), restart) != 0)
        ed_described(self->restart, restart, restart);
    gtk_widget_set_visible(self->live, feed && ed_feed_is_running(feed));
    gtk_widget_set_sensitive(self->speeds, !is_live);
    ed_set_class(self->live, "chosen", is_live);
}

static void refresh(Transport *self) {
    EdSession *session = self->panel.session;
    bool runs = ed_session_is_busy(session) && ed_session_get_goal(session) == ed_session_get_tick(session);
    const char *icon = runs ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
    if (g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(self->play)), icon) != 0) {
        gtk_button_set_icon_name(GTK_BUTTON(self->play), icon);
        ed_described(self->play, runs ? "Pause" : "Play", runs ? "Pause (F5)" : "Play (F5)");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SPEEDS); i++)
        if (SPEEDS[i].speed == ed_session_get_speed(session))
            ed_label_update(self->speed, SPEEDS[i].label);
    show_feed(self);
    g_autofree char *clock = ed_stage_clock(self->panel.stage, ed_session_get_goal(session));
    ed_label_update(self->clock, clock);
    ed_set_class(self->clock, "accent",
                 !ed_session_is_live(session) && ed_session_get_goal(session) < ed_session_get_last_tick(session));

    double first = (double)ed_session_get_first_tick(session), last = (double)ed_session_get_last_tick(session);
    double step = (double)ed_session_ticks_in(session, 1);
    gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(self->slider)), (double)ed_session_get_goal(session),
                             first, MAX(last, first + 1e-3), step, step * 10, 0);
}

static gboolean on_slid(Transport *self, GtkScrollType scroll G_GNUC_UNUSED, double value) {
    EdSession *session = self->panel.session;
    ed_session_seek(session, (uint64_t)CLAMP(value + 0.5, 0, (double)ed_session_get_last_tick(session)));
    refresh(self);
    return TRUE;
}

static void restart(Transport *self) {
    ed_session_restart(self->panel.session);
}

static void go_live(Transport *self) {
    ed_session_go_live(self->panel.session);
    refresh(self);
}

static void toggle_play(Transport *self) {
    ed_session_set_playing(self->panel.session, !ed_session_is_busy(self->panel.session));
    refresh(self);
}

static void step_tick(Transport *self) {
    ed_session_step_tick(self->panel.session);
}

static void choose_speed(Transport *self, GtkWidget *button) {
    guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "speed"));
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
    ed_session_set_speed(self->panel.session, SPEEDS[index].speed);
    ed_session_set_playing(self->panel.session, true);
    refresh(self);
}

static GtkWidget *speed_button_new(Transport *self) {
    GtkWidget *list = ed_vbox(0, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(SPEEDS); i++) {
        GtkWidget *line = ed_hbox(12, NULL);
        gtk_label_set_width_chars(GTK_LABEL(ed_add(line, ed_label(SPEEDS[i].label, "ed-row-title numeric"))), 6);
        gtk_label_set_ellipsize(GTK_LABEL(ed_add(line, ed_label(SPEEDS[i].meaning, "dim-label"))),
                                PANGO_ELLIPSIZE_NONE);
        GtkWidget *button = ed_add(list, ed_text_button("", "flat ed-preview-row", self, G_CALLBACK(choose_speed)));
        gtk_button_set_child(GTK_BUTTON(button), line);
        g_object_set_data(G_OBJECT(button), "speed", GUINT_TO_POINTER(i));
    }
    self->speed = g_object_new(GTK_TYPE_LABEL, "width-chars", 5, NULL);
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->speed, "name", "preview-speed", "popover",
                                   g_object_new(GTK_TYPE_POPOVER, "child", list, NULL), NULL);
    return ed_described(ed_styled(menu, "flat"), "Speed", "Speed");
}

GtkWidget *ed_transport_new(EdStage *stage) {
    GtkWidget *bar = ed_hbox(2, "ed-preview-bar");
    Transport *self = ed_panel_bind(bar, stage, sizeof *self, G_CALLBACK(refresh));
    self->restart = ed_add(
        bar, ed_named(ed_icon_button("media-skip-backward-symbolic", "Restart the Scene", self, G_CALLBACK(restart)),
                      "preview-restart"));
    self->play =
        ed_add(bar, ed_icon_button("media-playback-start-symbolic", "Play (F5)", self, G_CALLBACK(toggle_play)));
    ed_named(self->play, "preview-play");
    ed_add(bar, ed_named(ed_icon_button("media-skip-forward-symbolic", "One Tick", self, G_CALLBACK(step_tick)),
                         "preview-tick"));
    self->speeds = ed_add(bar, speed_button_new(self));
    self->slider = ed_add(bar, g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, "name", "preview-time", NULL));
    ed_described(self->slider, "Time", "Drag back to any earlier moment");
    ed_binding_connect(self, self->slider, "change-value", G_CALLBACK(on_slid));
    self->clock = ed_add(bar, g_object_new(GTK_TYPE_LABEL, "name", "preview-clock", "width-chars", 5, NULL));
    ed_styled(self->clock, "numeric heading ed-preview-clock");
    self->live =
        ed_add(bar, ed_named(ed_text_button("Live", "ed-preview-live", self, G_CALLBACK(go_live)), "preview-live"));
    g_object_set(self->live, "visible", FALSE, "tooltip-text", "Keep to the game’s present", NULL);
    return bar;
}
