/* A strip that says something lasting, and offers what can be done about it. */
#include "ui/app/banner.h"

struct _EdBanner {
    AdwBin parent_instance;
    GtkWidget *label;
};

G_DEFINE_FINAL_TYPE(EdBanner, ed_banner, ADW_TYPE_BIN)

static void ed_banner_class_init(EdBannerClass *class) {
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_ALERT);
}

static void ed_banner_init(EdBanner *self) {
    gtk_widget_add_css_class(GTK_WIDGET(self), "ed-banner");
    ed_banner_hide(self);
}

void ed_banner_show(EdBanner *self, const char *text, ...) {
    gtk_widget_show(GTK_WIDGET(self));
    /* Its buttons must not be replaced under a pointer that is about to click. */
    if (self->label && g_str_equal(gtk_label_get_text(GTK_LABEL(self->label)), text))
        return;
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    self->label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                               0.0, "hexpand", TRUE, NULL);
    gtk_box_append(box, self->label);
    va_list buttons;
    va_start(buttons, text);
    for (const char *label = va_arg(buttons, const char *); label; label = va_arg(buttons, const char *)) {
        const char *action = va_arg(buttons, const char *);
        gtk_box_append(box, g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "action-name", action,
                                         "valign", GTK_ALIGN_CENTER, NULL));
    }
    va_end(buttons);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}

void ed_banner_hide(EdBanner *self) {
    gtk_widget_hide(GTK_WIDGET(self));
}
