/* A panel: a widget that shows some part of a stage, and keeps up with it at a small cost. */
#include "ui/preview/stage/panel.h"

/* While the world runs, a panel rests this long between refreshes, or this many times as long as the last one took. */
enum { LEAST_REST_US = 200000, SLOW_REST_US = 1000000, REST_FACTOR = 20, TURN_US = 40000 };
enum { WHOLE_CHARACTERS = 14 }; /* a drop-down never shortens a text of so few */

static gboolean refresh_now(EdPanel *self) {
    self->due = false;
    if (gtk_widget_get_mapped(self->binding.widget) && !(self->reads_model && self->stage->unchecked)) {
        gint64 start = g_get_monotonic_time();
        self->refresh(self);
        gint64 end = g_get_monotonic_time();
        self->not_before = end + MAX(self->is_slow ? SLOW_REST_US : LEAST_REST_US, (end - start) * REST_FACTOR);
        if (self->is_slow)
            self->stage->next_slow_refresh = end + TURN_US;
    }
    return G_SOURCE_REMOVE;
}

static void refresh_after(EdPanel *self, gint64 microseconds, gboolean (*refresh)(EdPanel *self)) {
    if (!gtk_widget_get_mapped(self->binding.widget))
        return;
    if (self->due)
        g_source_remove(self->source);
    self->due = true;
    self->source = ed_binding_later(self, (guint)(MAX(microseconds, 0) / 1000), G_CALLBACK(refresh));
}

/* Two slow panels never share a frame. */
static gboolean refresh_in_turn(EdPanel *self) {
    gint64 wait = self->stage->next_slow_refresh - g_get_monotonic_time();
    if (!self->is_slow || wait <= 0)
        return refresh_now(self);
    self->due = false;
    refresh_after(self, wait + 1000, refresh_in_turn);
    return G_SOURCE_REMOVE;
}

void ed_panel_queue_refresh(gpointer self) {
    refresh_after(self, 0, refresh_now);
}

static void on_session_changed(EdPanel *self) {
    if (!ed_session_is_busy(self->session))
        refresh_after(self, 0, refresh_now);
    else if (!self->due)
        refresh_after(self, self->not_before - g_get_monotonic_time(), refresh_in_turn);
}

static void clear_panel(EdBinding *binding) {
    EdPanel *self = (EdPanel *)binding;
    if (self->clear)
        self->clear(self);
    g_object_unref(self->stage);
}

gpointer ed_panel_bind(GtkWidget *widget, EdStage *stage, gsize size, GCallback refresh) {
    EdPanel *self = ed_bind(widget, stage->context, NULL, size);
    self->binding.clear = clear_panel;
    self->stage = g_object_ref(stage);
    self->session = stage->session;
    self->refresh = (void (*)(gpointer))refresh;
    if (refresh) {
        ed_binding_connect(self, stage->session, "changed", G_CALLBACK(on_session_changed));
        ed_binding_connect(self, stage->session, "reloaded", G_CALLBACK(ed_panel_queue_refresh));
        ed_binding_connect(self, stage, "changed", G_CALLBACK(ed_panel_queue_refresh));
        ed_binding_connect(self, widget, "map", G_CALLBACK(ed_panel_queue_refresh));
    }
    return self;
}

void ed_label_update(GtkWidget *label, const char *text) {
    if (g_strcmp0(gtk_label_get_text(GTK_LABEL(label)), text ? text : "") != 0)
        gtk_label_set_text(GTK_LABEL(label), text ? text : "");
    gtk_widget_set_visible(label, text && *text);
}

static void set_up_item(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    GtkWidget *label = ed_label(NULL, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 18);
    gtk_list_item_set_child(item, label);
}

static void bind_item(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_object_set(gtk_list_item_get_child(item), "label", text, "ellipsize",
                 g_utf8_strlen(text, -1) > WHOLE_CHARACTERS ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "width-chars",
                 g_utf8_strlen(text, -1) > WHOLE_CHARACTERS ? WHOLE_CHARACTERS - 4 : -1, NULL);
}

GtkWidget *ed_drop_down_new(const char *tooltip) {
    GtkWidget *drop_down = gtk_drop_down_new_from_strings((const char *[]){NULL});
    /* The button shortens a long text; the list shows it whole. */
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_object_connect(factory, "signal::setup", set_up_item, NULL, "signal::bind", bind_item, NULL, NULL);
    g_object_set(drop_down, "list-factory", gtk_drop_down_get_factory(GTK_DROP_DOWN(drop_down)), "factory", factory,
                 "valign", GTK_ALIGN_CENTER, NULL);
    return ed_described(drop_down, tooltip, tooltip);
}

void ed_drop_down_update(GtkWidget *drop_down, const char *const *texts, guint selected) {
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(drop_down)));
    guint count = g_list_model_get_n_items(G_LIST_MODEL(list)), same = 0;
    while (texts[same] && g_strcmp0(texts[same], gtk_string_list_get_string(list, same)) == 0)
        same++;
    if (same < count || texts[same])
        gtk_string_list_splice(list, same, count - same, texts + same);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), selected);
}
