/* The Tuning page: the matrix, with the tools round it. */
#include "ui/context/parts.h"
#include "ui/tuning/tuning.h"
#include "ui/widgets/widgets.h"

#define ED_TYPE_TUNING_PAGE (ed_tuning_page_get_type())
G_DECLARE_FINAL_TYPE(EdTuningPage, ed_tuning_page, ED, TUNING_PAGE, GtkBox)

struct _EdTuningPage {
    GtkBox parent_instance;
    EdContext *context;
    EdMatrix *matrix;
    GtkWidget *status, *free, *paned, *panels;
    GtkWidget *toggles[2]; /* of the panels, which have their labels as names */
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

static void show_freedom(EdTuningPage *self) {
    g_autofree char *path = ed_matrix_get_number(self->matrix);
    gtk_widget_set_sensitive(self->free, path != NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->free), path && ed_matrix_is_free(self->matrix, path));
}

static void on_status(EdTuningPage *self, const char *text, gboolean is_error) {
    gtk_label_set_text(GTK_LABEL(self->status), text);
    gtk_widget_set_tooltip_text(self->status, text);
    gtk_widget_set_css_classes(self->status, (const char *[]){"tuning-status", is_error ? "error" : "dim-label", NULL});
    show_freedom(self);
}

static void on_freed(EdTuningPage *self, const char *path, gboolean is_free) {
    (void)path;
    show_freedom(self);
    if (is_free && gtk_widget_get_height(self->paned) > 0) /* not for those that are recalled as the page opens */
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->toggles[0]), TRUE);
}

/* At most one panel is open. It first takes half of the page, and then stays as it is dragged. */
static void on_panel_toggled(EdTuningPage *self, GtkToggleButton *toggle) {
    GtkToggleButton *other = GTK_TOGGLE_BUTTON(self->toggles[GTK_WIDGET(toggle) == self->toggles[0]]);
    if (gtk_toggle_button_get_active(toggle)) {
        gtk_toggle_button_set_active(other, FALSE);
        gtk_stack_set_visible_child_name(GTK_STACK(self->panels), gtk_button_get_label(GTK_BUTTON(toggle)));
    }
    gtk_widget_set_visible(self->panels, gtk_toggle_button_get_active(toggle) || gtk_toggle_button_get_active(other));
    gtk_widget_set_visible(gtk_paned_get_start_child(GTK_PANED(self->paned)), TRUE);
    gboolean is_placed = FALSE;
    g_object_get(self->paned, "position-set", &is_placed, NULL);
    if (!is_placed)
        gtk_paned_set_position(GTK_PANED(self->paned), gtk_widget_get_height(self->paned) / 2);
}

static GtkWidget *add_panel(EdTuningPage *self, const char *label, const char *tooltip, GtkWidget *panel) {
    gtk_stack_add_named(GTK_STACK(self->panels), panel, label);
    GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);
    g_signal_connect_object(toggle, "toggled", G_CALLBACK(on_panel_toggled), self, G_CONNECT_SWAPPED);
    return toggle;
}

static GtkWidget *new_sheet_button(void) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Export All as a _Workbook…", "tuning.export");
    g_menu_append(menu, "Export This Table as _CSV…", "tuning.export-csv");
    g_menu_append(menu, "_Import a Sheet…", "tuning.import");
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", "Sheet", "menu-model", menu, "tooltip-text",
                        "Tune in a spreadsheet", NULL);
}

static GtkWidget *new_toolbar(EdTuningPage *self) {
    GtkWidget *tables = gtk_drop_down_new_from_strings(
        (const char *[]){"Interactions", "Needs", "Attributes", "Translations", "Other Numbers", NULL});
    gtk_widget_set_tooltip_text(tables, "The table to tune");
    g_signal_connect_object(tables, "notify::selected", G_CALLBACK(on_table_chosen), self->matrix, 0);

    GtkWidget *filter = g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "tuning-filter", "placeholder-text",
                                     "Object, need or reason", "hexpand", TRUE, NULL);
    g_signal_connect_object(filter, "changed", G_CALLBACK(on_filter_changed), self->matrix, 0);
    g_signal_connect_object(filter, "activate", G_CALLBACK(gtk_widget_grab_focus), self->matrix, G_CONNECT_SWAPPED);

    GtkBox *bar = g_object_new(GTK_TYPE_BOX, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(bar), "toolbar");
    gtk_box_append(bar, tables);
    gtk_box_append(bar, filter);
    gtk_box_append(bar, new_sheet_button());
    gtk_box_append(bar, self->toggles[0]);
    gtk_box_append(bar, self->toggles[1]);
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

static GtkWidget *new_table(EdTuningPage *self) {
    GtkWidget *box = ed_vbox(0, NULL);
    ed_add(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->matrix, "vexpand", TRUE, "min-content-height",
                             140, NULL));
    ed_add(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *line = ed_add(box, ed_hbox(0, NULL));
    self->status = ed_add(line, g_object_new(GTK_TYPE_LABEL, "name", "tuning-status", "xalign", 0.0, "ellipsize",
                                             PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL));
    self->free = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", "tuning-free", "label", "Free to Move", "focus-on-click",
                              FALSE, "tooltip-text", "Let Tune change this number (Space)", NULL);
    ed_add(line, ed_styled(self->free, "tuning-free"));
    g_signal_connect_object(self->free, "clicked", G_CALLBACK(ed_matrix_toggle_free), self->matrix,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->matrix, "status", G_CALLBACK(on_status), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->matrix, "freed", G_CALLBACK(on_freed), self, G_CONNECT_SWAPPED);
    return box;
}

GtkWidget *ed_tuning_page_new(EdContext *context) {
    EdTuningPage *self = g_object_new(ED_TYPE_TUNING_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->context = g_object_ref(context);
    self->matrix = ED_MATRIX(ed_matrix_new(context));
    GtkWidget *table = new_table(self);
    self->panels = g_object_new(GTK_TYPE_STACK, "visible", FALSE, NULL);
    self->toggles[0] = add_panel(self, "Aims", "Say what a balanced scene looks like, and search for it",
                                 ed_aims_new(context, self->matrix));
    self->toggles[1] =
        add_panel(self, "Report", "See what the numbers do over many runs", ed_balance_new(context, table));
    self->paned =
        g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE, "start-child", table,
                     "end-child", self->panels, "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
    ed_paned_fit_divider(GTK_PANED(self->paned));

    GtkBox *box = GTK_BOX(self);
    gtk_box_append(box, new_toolbar(self));
    gtk_box_append(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(box, self->paned);
    return GTK_WIDGET(self);
}
