/* The Tuning page: the matrix, with the tools round it. */
#include "ui/context/parts.h"
#include "ui/tuning/tuning.h"

#define ED_TYPE_TUNING_PAGE (ed_tuning_page_get_type())
G_DECLARE_FINAL_TYPE(EdTuningPage, ed_tuning_page, ED, TUNING_PAGE, GtkBox)

struct _EdTuningPage {
    GtkBox parent_instance;
    EdContext *context;
    EdMatrix *matrix;
};

G_DEFINE_FINAL_TYPE(EdTuningPage, ed_tuning_page, GTK_TYPE_BOX)

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter) {
    (void)parameter;
    EdTuningPage *self = ED_TUNING_PAGE(widget);
    if (g_str_equal(action, "tuning.import"))
        ed_tuning_import(self->context, widget);
    else
        ed_tuning_export(self->context, widget,
                         g_str_equal(action, "tuning.export-csv") ? ed_matrix_get_kind(self->matrix) : ED_TABLE_ANY);
}

static gboolean on_drop(EdTuningPage *self, const GValue *value) {
    ed_tuning_import_file(self->context, GTK_WIDGET(self), g_value_get_object(value));
    return TRUE;
}

static void on_table_chosen(GtkDropDown *tables, GParamSpec *spec, EdMatrix *matrix) {
    (void)spec;
    ed_matrix_set_kind(matrix, (EdTableKind)gtk_drop_down_get_selected(tables));
}

static void on_filter_changed(GtkEditable *filter, EdMatrix *matrix) {
    ed_matrix_set_filter(matrix, gtk_editable_get_text(filter));
}

static void on_status(GtkWidget *label, const char *text, gboolean is_error) {
    gtk_label_set_text(GTK_LABEL(label), text);
    gtk_widget_set_tooltip_text(label, text);
    gtk_widget_set_css_classes(label, (const char *[]){"tuning-status", is_error ? "error" : "dim-label", NULL});
}

static GtkWidget *new_sheet_button(void) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Export All as a _Workbook…", "tuning.export");
    g_menu_append(menu, "Export This Table as _CSV…", "tuning.export-csv");
    g_menu_append(menu, "_Import a Sheet…", "tuning.import");
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", "Sheet", "menu-model", menu, "tooltip-text",
                        "Tune in a spreadsheet", NULL);
}

static GtkWidget *new_toolbar(EdTuningPage *self, GtkWidget *balance) {
    GtkWidget *tables =
        gtk_drop_down_new_from_strings((const char *[]){"Interactions", "Needs", "Attributes", "Translations", NULL});
    gtk_widget_set_tooltip_text(tables, "The table to tune");
    g_signal_connect_object(tables, "notify::selected", G_CALLBACK(on_table_chosen), self->matrix, 0);

    GtkWidget *filter = g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "tuning-filter", "placeholder-text",
                                     "Object, need or reason", "hexpand", TRUE, NULL);
    g_signal_connect_object(filter, "changed", G_CALLBACK(on_filter_changed), self->matrix, 0);
    g_signal_connect_object(filter, "activate", G_CALLBACK(gtk_widget_grab_focus), self->matrix, G_CONNECT_SWAPPED);

    GtkWidget *report = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", "Report", "tooltip-text",
                                     "See what the numbers do over many days", NULL);
    g_object_bind_property(report, "active", balance, "visible", G_BINDING_SYNC_CREATE);

    GtkBox *bar = g_object_new(GTK_TYPE_BOX, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(bar), "toolbar");
    gtk_box_append(bar, tables);
    gtk_box_append(bar, filter);
    gtk_box_append(bar, new_sheet_button());
    gtk_box_append(bar, report);
    return GTK_WIDGET(bar);
}

static void finalize(GObject *object) {
    g_object_unref(ED_TUNING_PAGE(object)->context);
    G_OBJECT_CLASS(ed_tuning_page_parent_class)->finalize(object);
}

static void ed_tuning_page_class_init(EdTuningPageClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "tuning.export", NULL, on_action);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "tuning.export-csv", NULL, on_action);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "tuning.import", NULL, on_action);
}

static void ed_tuning_page_init(EdTuningPage *self) {
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

GtkWidget *ed_tuning_page_new(EdContext *context) {
    EdTuningPage *self = g_object_new(ED_TYPE_TUNING_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->context = g_object_ref(context);
    self->matrix = ED_MATRIX(ed_matrix_new(context));
    GtkWidget *status =
        g_object_new(GTK_TYPE_LABEL, "name", "tuning-status", "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    g_signal_connect_object(self->matrix, "status", G_CALLBACK(on_status), status, G_CONNECT_SWAPPED);
    GtkWidget *balance = ed_balance_new(context);

    GtkBox *box = GTK_BOX(self);
    gtk_box_append(box, new_toolbar(self, balance));
    gtk_box_append(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->matrix, "vexpand", TRUE, NULL));
    gtk_box_append(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(box, status);
    gtk_box_append(box, balance);
    return GTK_WIDGET(self);
}
