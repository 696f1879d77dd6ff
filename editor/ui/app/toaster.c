/* One toast whose words change. The AdwToastOverlay of libadwaita 1.2 crashes when toasts replace one another faster
 * than it animates them, as they do under a held key. */
#include "ui/app/toaster.h"

struct _EdToaster {
    AdwBin parent_instance;
    GtkWidget *revealer, *label, *button;
    guint timer;
};

G_DEFINE_FINAL_TYPE(EdToaster, ed_toaster, ADW_TYPE_BIN)

void ed_toaster_hide(EdToaster *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
    gtk_revealer_set_reveal_child(GTK_REVEALER(self->revealer), FALSE);
}

static gboolean on_time_up(gpointer data) {
    EdToaster *self = data;
    if (gtk_widget_get_state_flags(GTK_WIDGET(self)) & GTK_STATE_FLAG_PRELIGHT)
        return G_SOURCE_CONTINUE;
    ed_toaster_hide(self);
    return G_SOURCE_REMOVE;
}

void ed_toaster_show(EdToaster *self, AdwToast *toast) {
    const char *action = adw_toast_get_action_name(toast);
    gtk_label_set_markup(GTK_LABEL(self->label), adw_toast_get_title(toast));
    gtk_widget_set_visible(self->button, action != NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->button), action);
    if (action)
        gtk_button_set_label(GTK_BUTTON(self->button), adw_toast_get_button_label(toast));
    gtk_widget_set_can_target(GTK_WIDGET(self), TRUE);
    gtk_revealer_set_reveal_child(GTK_REVEALER(self->revealer), TRUE);
    g_clear_handle_id(&self->timer, g_source_remove);
    if (adw_toast_get_timeout(toast) > 0)
        self->timer = g_timeout_add_seconds(adw_toast_get_timeout(toast), on_time_up, self);
}

gboolean ed_toaster_has_button(EdToaster *self) {
    return gtk_widget_get_visible(self->button);
}

static void ed_toaster_dispose(GObject *object) {
    g_clear_handle_id(&ED_TOASTER(object)->timer, g_source_remove);
    G_OBJECT_CLASS(ed_toaster_parent_class)->dispose(object);
}

static void ed_toaster_class_init(EdToasterClass *class) {
    G_OBJECT_CLASS(class)->dispose = ed_toaster_dispose;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_ALERT);
}

static void ed_toaster_init(EdToaster *self) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "css-name", "toast", NULL);
    self->label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 90,
                               "margin-start", 6, "margin-end", 6, NULL);
    gtk_widget_add_css_class(self->label, "heading");
    self->button =
        g_object_new(GTK_TYPE_BUTTON, "use-underline", TRUE, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *close = g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text", "Dismiss",
                                    "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, "css-classes",
                                    (const char *[]){"flat", "circular", NULL}, NULL);
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(ed_toaster_hide), self);
    gtk_box_append(box, self->label);
    gtk_box_append(box, self->button);
    gtk_box_append(box, close);
    self->revealer =
        g_object_new(GTK_TYPE_REVEALER, "child", box, "transition-type", GTK_REVEALER_TRANSITION_TYPE_CROSSFADE, NULL);
    g_object_set(self, "child", self->revealer, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "can-target",
                 FALSE, NULL);
}
