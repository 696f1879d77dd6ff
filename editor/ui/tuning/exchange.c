/* Chooses the files that the Tuning page exports and imports. */
#include "ui/tuning/tuning.h"

#include "core/project/disk.h"
#include "core/sheet/sheet.h"

char *ed_tuning_package_id(EdContext *context) {
    const BkNode *package = ed_project_get_package(ed_context_get_project(context));
    const char *id = package ? bk_node_get(package, "id") : NULL;
    return g_strcanon(g_strdup(id && *id ? id : "package"), G_CSET_a_2_z G_CSET_DIGITS, '_');
}

static void forget_chooser(GObject *parent) {
    g_object_set_data(parent, "chooser", NULL);
}

/* The parent keeps it until it is answered, so that it goes if the window does. */
static GtkFileChooser *choose(EdContext *context, GtkWidget *parent, const char *title, GtkFileChooserAction action,
                              GCallback respond) {
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(parent)), action,
                                    action == GTK_FILE_CHOOSER_ACTION_SAVE ? "_Save" : "_Open", "_Cancel");
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_object_set_data_full(G_OBJECT(chooser), "context", g_object_ref(context), g_object_unref);
    g_object_set_data_full(G_OBJECT(parent), "chooser", chooser, g_object_unref);
    g_signal_connect_object(chooser, "response", respond, parent, 0);
    g_signal_connect_object(chooser, "response", G_CALLBACK(forget_chooser), parent,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return GTK_FILE_CHOOSER(chooser);
}

static GFile *chosen_file(GObject *chooser, int response) {
    return response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
}

static EdFileKind kind_of(const char *name) {
    if (g_str_has_suffix(name, ".xlsx"))
        return ED_FILE_WORKBOOK;
    return g_str_has_suffix(name, ".html")   ? ED_FILE_HTML
           : g_str_has_suffix(name, ".json") ? ED_FILE_JSON
                                             : ED_FILE_CSV;
}

static void on_destination_chosen(GObject *chooser, int response) {
    g_autoptr(GFile) file = chosen_file(chooser, response);
    if (!file)
        return;
    EdContext *context = g_object_get_data(chooser, "context");
    GBytes *bytes = g_object_get_data(chooser, "bytes");
    const char *path = g_file_peek_path(file);
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    g_autoptr(GError) error = NULL;
    if (!path)
        ed_context_toast(context, "Choose a place on this computer");
    else if (!ed_project_check_output(ed_context_get_project(context), path,
                                      GPOINTER_TO_UINT(g_object_get_data(chooser, "kind")), &error))
        ed_context_toast(context, "%s", error->message);
    else if (!ed_output_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error))
        ed_context_toast(context, "Cannot write “%s”: %s", name, error->message);
    else
        ed_context_toast(context, "Saved “%s”", name);
}

void ed_tuning_save_as(EdContext *context, GtkWidget *parent, const char *title, const char *name, GBytes *bytes) {
    GtkFileChooser *chooser =
        choose(context, parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK(on_destination_chosen));
    g_object_set_data_full(G_OBJECT(chooser), "bytes", g_bytes_ref(bytes), (GDestroyNotify)g_bytes_unref);
    g_object_set_data(G_OBJECT(chooser), "kind", GUINT_TO_POINTER(kind_of(name)));
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ed_tuning_export(EdContext *context, GtkWidget *parent, EdTableKind csv_table) {
    EdProject *project = ed_context_get_project(context);
    gboolean is_workbook = csv_table == ED_TABLE_ANY;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sheet =
        is_workbook ? ed_sheet_export_xlsx(project, ED_TABLE_ANY, &error) : ed_sheet_export_csv(project, csv_table);
    g_autofree char *id = ed_tuning_package_id(context);
    g_autofree char *name =
        is_workbook ? g_strconcat(id, ".xlsx", NULL) : g_strdup_printf("%s-%s.csv", id, ed_table_name(csv_table));
    if (error)
        ed_context_toast(context, "Cannot export: %s", error->message);
    else
        ed_tuning_save_as(context, parent, "Export the Sheet", name, sheet);
}

static void on_sheet_chosen(GObject *chooser, int response, GtkWidget *parent) {
    g_autoptr(GFile) file = chosen_file(chooser, response);
    if (file)
        ed_tuning_import_file(g_object_get_data(chooser, "context"), parent, file);
}

void ed_tuning_import(EdContext *context, GtkWidget *parent) {
    GtkFileChooser *chooser =
        choose(context, parent, "Import a Sheet", GTK_FILE_CHOOSER_ACTION_OPEN, G_CALLBACK(on_sheet_chosen));
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, "Sheets");
    static const char *const suffixes[] = {"xlsx", "csv", "tsv", "txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        gtk_file_filter_add_suffix(filter, suffixes[i]);
    gtk_file_chooser_add_filter(chooser, filter);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
