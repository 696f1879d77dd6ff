/* Exports the tuning sheet from the editor, and imports it after showing what would change. */
#include "ui/tuning/tuning.h"

#include "core/sheet/sheet.h"

enum { MOST_LINES_LISTED = 300 };

char *ed_tuning_package_id(EdContext *context) {
    const BkNode *package = ed_project_get_package(ed_context_get_project(context));
    const char *id = package ? bk_node_get(package, "id") : NULL;
    return g_strcanon(g_strdup(id && *id ? id : "package"), G_CSET_a_2_z G_CSET_DIGITS, '_');
}

/* ---- Choosing files ---- */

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

static char *name_of(GFile *file) {
    g_autofree char *name = g_file_get_basename(file);
    return g_filename_display_name(name);
}

static void on_destination_chosen(GObject *chooser, int response) {
    g_autoptr(GFile) file = chosen_file(chooser, response);
    if (!file)
        return;
    GBytes *bytes = g_object_get_data(chooser, "bytes");
    g_autoptr(GError) error = NULL;
    g_autofree char *name = name_of(file);
    if (g_file_replace_contents(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, FALSE,
                                G_FILE_CREATE_NONE, NULL, NULL, &error))
        ed_context_toast(g_object_get_data(chooser, "context"), "Saved “%s”", name);
    else
        ed_context_toast(g_object_get_data(chooser, "context"), "Cannot save “%s”: %s", name, error->message);
}

void ed_tuning_save_as(EdContext *context, GtkWidget *parent, const char *title, const char *name, GBytes *bytes) {
    GtkFileChooser *chooser =
        choose(context, parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK(on_destination_chosen));
    g_object_set_data_full(G_OBJECT(chooser), "bytes", g_bytes_ref(bytes), (GDestroyNotify)g_bytes_unref);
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

/* ---- The list of changes ---- */

static void add_label(GtkGrid *grid, int column, int row, int span, const char *text, const char *style) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "max-width-chars", span > 1 ? 56 : 32, "hexpand", column == 0, NULL);
    /* A scrolled window takes its height from the narrowest that its labels could wrap to. */
    gtk_label_set_width_chars(GTK_LABEL(label), (int)MIN(g_utf8_strlen(text, -1), span > 1 ? 48 : 20));
    if (style)
        gtk_widget_add_css_class(label, style);
    gtk_grid_attach(grid, label, column, row, span, 1);
}

static GtkWidget *list_plan(const EdSheetPlan *plan) {
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 10, "margin-start", 12,
                                 "margin-end", 12, "margin-top", 10, "margin-bottom", 10, NULL);
    int row = 0;
    for (guint i = 0; i < plan->problems->len; i++) {
        const EdSheetProblem *problem = &g_array_index(plan->problems, EdSheetProblem, i);
        add_label(grid, 0, row++, 4, problem->message, problem->is_error ? "error" : "warning");
    }
    guint count = plan->error_count ? 0 : plan->changes->len;
    for (guint i = 0; i < MIN(count, MOST_LINES_LISTED); i++, row++) {
        const EdSheetChange *change = &g_array_index(plan->changes, EdSheetChange, i);
        add_label(grid, 0, row, 1, change->name, NULL);
        add_label(grid, 1, row, 1, *change->before ? change->before : "none", "dim-label");
        add_label(grid, 2, row, 1, "→", "dim-label");
        add_label(grid, 3, row, 1, *change->after ? change->after : "none", "heading");
    }
    g_autofree char *rest =
        count > MOST_LINES_LISTED ? g_strdup_printf("and %u more", count - MOST_LINES_LISTED) : NULL;
    if (rest)
        add_label(grid, 0, row, 4, rest, "dim-label");
    GtkWidget *list =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 300, "width-request", 420, NULL);
    gtk_widget_add_css_class(list, "card");
    return list;
}

static GtkWidget *new_dialog(GtkWindow *window, const char *heading, const char *body, const EdSheetPlan *plan) {
    GtkWidget *dialog = adw_message_dialog_new(window, heading, body);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    if (plan->problems->len || plan->changes->len)
        adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), list_plan(plan));
    return dialog;
}

static void show_outcome(GtkWindow *window, const EdSheetPlan *plan) {
    GtkWidget *dialog =
        plan->error_count
            ? new_dialog(window, "The Sheet Has Errors", "Nothing was changed. Mend these, and import it again.", plan)
            : new_dialog(window, "Nothing to Import", "No value in the sheet differs from the package.", plan);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_confirmed(GtkWindow *dialog, const char *response, EdContext *context) {
    (void)response;
    EdSheetPlan *plan = g_object_get_data(G_OBJECT(dialog), "plan");
    if (ed_sheet_apply(plan))
        ed_context_toast_undo(context, "Imported %u change%s", plan->changes->len, plan->changes->len == 1 ? "" : "s");
    else
        show_outcome(g_object_get_data(G_OBJECT(dialog), "window"), plan);
}

static void confirm(EdContext *context, GtkWindow *window, const char *name, EdSheetPlan *plan) {
    guint count = plan->changes->len;
    g_autofree char *heading = g_strdup_printf("Import %u Change%s?", count, count == 1 ? "" : "s");
    g_autofree char *body = g_strdup_printf("From “%s”. One Undo takes the import back.", name);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(new_dialog(window, heading, body, plan));
    adw_message_dialog_add_responses(dialog, "close", "_Cancel", "import", "_Import", NULL);
    adw_message_dialog_set_response_appearance(dialog, "import", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "import");
    g_object_set_data_full(G_OBJECT(dialog), "plan", plan, (GDestroyNotify)ed_sheet_plan_free);
    g_object_set_data(G_OBJECT(dialog), "window", window);
    g_signal_connect_object(dialog, "response::import", G_CALLBACK(on_confirmed), context, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

/* One byte more than the limit, so that a larger file is seen to be so without being read. */
static GBytes *read_sheet(GFile *file, GError **error) {
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    g_autofree char *bytes = stream ? g_malloc(ED_GRID_MOST_BYTES + 1) : NULL;
    gsize size = 0;
    if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes, ED_GRID_MOST_BYTES + 1, &size, NULL, error))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), size);
}

void ed_tuning_import_file(EdContext *context, GtkWidget *parent, GFile *file) {
    g_autofree char *name = name_of(file);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sheet = read_sheet(file, &error);
    if (!sheet) {
        ed_context_toast(context, "Cannot read “%s”: %s", name, error->message);
        return;
    }
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(parent));
    g_autoptr(EdSheetPlan) plan =
        ed_sheet_plan(ed_context_get_project(context), g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet), NULL);
    if (plan->error_count || !plan->changes->len)
        show_outcome(window, plan);
    else
        confirm(context, window, name, g_steal_pointer(&plan));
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
