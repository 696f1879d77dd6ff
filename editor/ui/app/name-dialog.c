/* A dialog that asks for a name, says what will come of it, and may offer things to start from. */
#include "ui/app/name-dialog.h"

#include "ui/app/widgets.h"
#include "ui/context/style.h"
#include "ui/widgets/widgets.h"

struct _EdNameDialog {
    AdwWindow parent_instance;
    const EdNameHandler *handler;
    gpointer data;
    const char *choice;
    GtkCheckButton *first_choice;
    GtkWidget *name_entry, *accept_button, *outlook, *choices_box;
    GtkListBox *choices;
};

G_DEFINE_FINAL_TYPE(EdNameDialog, ed_name_dialog, ADW_TYPE_WINDOW)

static char *get_name(EdNameDialog *self) {
    return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name_entry))));
}

static void show_outlook(EdNameDialog *self, const char *text, gboolean is_error) {
    gtk_label_set_text(GTK_LABEL(self->outlook), text);
    ed_set_class(self->outlook, "error", is_error);
    ed_set_class(self->outlook, "dim-label", !is_error);
}

static void on_name_changed(EdNameDialog *self) {
    g_autofree char *name = get_name(self);
    g_autoptr(GError) error = NULL;
    g_autofree char *outlook = *name ? self->handler->foresee(name, self->data, &error) : NULL;
    show_outlook(self, error ? error->message : outlook ? outlook : "", error != NULL);
    gtk_widget_set_sensitive(self->accept_button, outlook != NULL);
}

static void on_accept(EdNameDialog *self) {
    g_autofree char *name = get_name(self);
    g_autoptr(GError) error = NULL;
    if (self->handler->accept(name, self->choice, self->data, &error))
        gtk_window_destroy(GTK_WINDOW(self));
    else
        show_outlook(self, error->message, TRUE);
}

static void on_enter(EdNameDialog *self) {
    if (gtk_widget_get_sensitive(self->accept_button))
        on_accept(self);
}

static void on_chosen(GtkCheckButton *button, EdNameDialog *self) {
    if (gtk_check_button_get_active(button))
        self->choice = g_object_get_data(G_OBJECT(button), "choice");
}

/* After a click on a choice, typing and Enter still go to the name. */
static void on_choice_clicked(EdNameDialog *self) {
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->name_entry));
}

void ed_name_dialog_offer(EdNameDialog *self, const char *choice, const char *title, const char *description,
                          GIcon *icon) {
    GtkCheckButton *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "group", self->first_choice, "valign",
                                          GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
    g_object_set_data(G_OBJECT(button), "choice", (gpointer)choice);
    g_signal_connect(button, "toggled", G_CALLBACK(on_chosen), self);
    if (!self->first_choice) {
        self->first_choice = button;
        gtk_check_button_set_active(button, TRUE);
    }
    AdwActionRow *row = ed_plain_row_new(title, description);
    adw_action_row_add_prefix(row, g_object_new(GTK_TYPE_IMAGE, "gicon", icon, "pixel-size",
                                                G_IS_THEMED_ICON(icon) ? 24 : 32, "width-request", 32, NULL));
    adw_action_row_add_suffix(row, GTK_WIDGET(button));
    adw_action_row_set_activatable_widget(row, GTK_WIDGET(button));
    g_signal_connect_data(row, "activated", G_CALLBACK(on_choice_clicked), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_list_box_append(self->choices, GTK_WIDGET(row));
    gtk_widget_show(self->choices_box);
}

void ed_name_dialog_present(EdNameDialog *self, const char *name) {
    gtk_editable_set_text(GTK_EDITABLE(self->name_entry), name);
    on_name_changed(self);
    gtk_widget_grab_focus(self->name_entry);
    gtk_window_present(GTK_WINDOW(self));
}

static void ed_name_dialog_finalize(GObject *object) {
    EdNameDialog *self = ED_NAME_DIALOG(object);
    if (self->handler->free_data)
        self->handler->free_data(self->data);
    G_OBJECT_CLASS(ed_name_dialog_parent_class)->finalize(object);
}

static void ed_name_dialog_class_init(EdNameDialogClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_name_dialog_finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/name-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, EdNameDialog, name_entry);
    gtk_widget_class_bind_template_child(widget_class, EdNameDialog, accept_button);
    gtk_widget_class_bind_template_child(widget_class, EdNameDialog, outlook);
    gtk_widget_class_bind_template_child(widget_class, EdNameDialog, choices_box);
    gtk_widget_class_bind_template_child(widget_class, EdNameDialog, choices);
    gtk_widget_class_bind_template_callback(widget_class, on_name_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
    gtk_widget_class_bind_template_callback(widget_class, on_enter);
}

static void ed_name_dialog_init(EdNameDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

EdNameDialog *ed_name_dialog_new(GtkWindow *parent, const char *title, const char *verb, const EdNameHandler *handler,
                                 gpointer data) {
    EdNameDialog *self = g_object_new(ED_TYPE_NAME_DIALOG, "transient-for", parent, "title", title, NULL);
    self->handler = handler;
    self->data = data;
    gtk_button_set_label(GTK_BUTTON(self->accept_button), verb);
    return self;
}
