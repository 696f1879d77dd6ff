/* The menu of the map's overlays. It also keeps the figures of the one that is chosen up to date. */
#include "core/session/last-hour.h"
#include "ui/preview/bars.h"
#include "ui/preview/stage/panel.h"

enum { RECOUNT_REST_US = 1500000 };

static const struct {
    const char *label, *meaning;
} OVERLAYS[] = {
    [ED_OVERLAY_NONE] = {"No Overlay", NULL},
    [ED_OVERLAY_USE] = {"Use", "How long each object was in use"},
    [ED_OVERLAY_WAITING] = {"Waiting", "Where agents stood in line, or were turned away"},
    [ED_OVERLAY_TRAFFIC] = {"Traffic", "Where they walked"},
};

typedef struct OverlayMenu {
    EdPanel panel;
    GtkWidget *choices[G_N_ELEMENTS(OVERLAYS)];
    GArray *heat;
    GCancellable *counting;
    uint64_t counted_at;
    guint counted_revision;
    gint64 next_count;
} OverlayMenu;

static void set_heat(OverlayMenu *self, GArray *heat) {
    g_clear_pointer(&self->heat, g_array_unref);
    self->panel.stage->heat = self->heat = heat;
    self->panel.stage->heat_revision++;
    g_signal_emit_by_name(self->panel.stage, "marked");
}

/* ---- Traffic is counted on another thread ---- */

typedef struct Count {
    BkRecording *recording;
    uint64_t from, until;
} Count;

static void free_count(gpointer count) {
    bk_recording_free(((Count *)count)->recording);
    g_free(count);
}

static void count_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable) {
    const Count *count = data;
    g_task_return_pointer(task, ed_count_footfall(count->recording, count->from, count->until, cancellable),
                          (GDestroyNotify)g_array_unref);
}

static void on_counted(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* the menu may be gone */
    OverlayMenu *self = data;
    g_clear_object(&self->counting);
    self->next_count = g_get_monotonic_time() + RECOUNT_REST_US;
    set_heat(self, g_task_propagate_pointer(G_TASK(result), NULL));
    ed_panel_queue_refresh(self);
}

static void count_traffic(OverlayMenu *self) {
    EdSession *session = self->panel.session;
    uint64_t now = ed_session_get_tick(session), from = ed_last_hour_start(session);
    guint revision = ed_session_get_history(session)->revision;
    if (self->counting || (self->heat && now == self->counted_at && revision == self->counted_revision) ||
        (self->heat && ed_session_is_busy(session) && g_get_monotonic_time() < self->next_count))
        return;
    Count *count = g_new(Count, 1);
    *count = (Count){bk_recording_excerpt(ed_session_get_recording(session), from, now), from, now};
    self->counted_at = now;
    self->counted_revision = revision;
    self->counting = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->counting, on_counted, self);
    g_task_set_task_data(task, count, free_count);
    g_task_run_in_thread(task, count_in_thread);
}

/* ---- The menu ---- */

static void refresh(OverlayMenu *self) {
    EdOverlay overlay = self->panel.stage->overlay;
    ed_set_class(self->panel.binding.widget, "accent", overlay != ED_OVERLAY_NONE);
    if (overlay == ED_OVERLAY_NONE || !ed_session_has_world(self->panel.session))
        return;
    if (overlay == ED_OVERLAY_TRAFFIC)
        count_traffic(self);
    else
        set_heat(self, ed_last_hour_pressures(self->panel.session));
}

static void clear(gpointer data) {
    OverlayMenu *self = data;
    g_cancellable_cancel(self->counting);
    g_clear_object(&self->counting);
    g_clear_pointer(&self->heat, g_array_unref);
    self->panel.stage->heat = NULL;
    self->panel.stage->heat_revision++;
}

static void choose(OverlayMenu *self, GtkWidget *button) {
    if (!gtk_check_button_get_active(GTK_CHECK_BUTTON(button)))
        return;
    clear(self);
    for (EdOverlay overlay = 0; overlay < G_N_ELEMENTS(OVERLAYS); overlay++)
        if (self->choices[overlay] == button)
            self->panel.stage->overlay = overlay;
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->panel.binding.widget));
    ed_stage_changed(self->panel.stage);
}

GtkWidget *ed_overlay_menu_new(EdStage *stage) {
    GtkWidget *list = ed_vbox(0, NULL);
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-reveal-symbolic", "name", "preview-overlay",
                                   "popover", g_object_new(GTK_TYPE_POPOVER, "child", list, NULL), NULL);
    OverlayMenu *self = ed_panel_bind(menu, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->panel.is_slow = true;
    for (size_t i = 0; i < G_N_ELEMENTS(OVERLAYS); i++) {
        self->choices[i] = ed_add(list, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", OVERLAYS[i].label, "tooltip-text",
                                                     OVERLAYS[i].meaning, "group", i ? self->choices[0] : NULL,
                                                     "active", i == 0, NULL));
        ed_binding_connect(self, self->choices[i], "toggled", G_CALLBACK(choose));
    }
    ed_binding_connect(self, stage->session, "begun", G_CALLBACK(clear));
    return ed_described(ed_styled(menu, "flat"), "Overlay", "Overlay: Use, Waiting or Traffic in the Last Hour");
}
