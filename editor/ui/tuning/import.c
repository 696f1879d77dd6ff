/* Imports a sheet: shows what would change, and asks about conflicts and encodings. */
#include "ui/tuning/tuning.h"

#include "core/sheet/sheet.h"

enum { MOST_LINES_LISTED = 300, COLUMNS = 4 };

static const struct {
    const char *name, *title;
} ENCODINGS[] = {
    {"WINDOWS-1252", "Western European (Windows-1252)"},
    {"WINDOWS-1250", "Central European (Windows-1250)"},
    {"WINDOWS-1251", "Cyrillic (Windows-1251)"},
    {"WINDOWS-1253", "Greek (Windows-1253)"},
    {"WINDOWS-1254", "Turkish (Windows-1254)"},
    {"WINDOWS-1255", "Hebrew (Windows-1255)"},
    {"WINDOWS-1256", "Arabic (Windows-1256)"},
    {"WINDOWS-1257", "Baltic (Windows-1257)"},
    {"WINDOWS-1258", "Vietnamese (Windows-1258)"},
    {"CP874", "Thai (Windows-874)"},
    {"CP932", "Japanese (Shift JIS)"},
    {"GB18030", "Simplified Chinese (GB 18030)"},
    {"CP950", "Traditional Chinese (Big5)"},
    {"CP949", "Korean (Windows-949)"},
    {"MACINTOSH", "Western European (Mac)"},
    {"UTF-16LE", "Unicode (UTF-16)"},
};

/* Each dialog holds it, and hands it on to the next. */
typedef struct Import {
    EdContext *context;
    GtkWindow *window; /* whose dialogs go with it */
    char *name;
    GBytes *sheet;
    EdSheetOptions options;
} Import;

static void clear_import(void *data) {
    Import *import = data;
    g_object_unref(import->context);
    g_free(import->name);
    g_bytes_unref(import->sheet);
}

static void release_import(void *import) {
    g_rc_box_release_full(import, clear_import);
}

static EdSheetPlan *plan_import(const Import *import) {
    return ed_sheet_plan(ed_context_get_project(import->context), g_bytes_get_data(import->sheet, NULL),
                         g_bytes_get_size(import->sheet), &import->options);
}

/* ---- The list ---- */

typedef struct List {
    GtkGrid *grid;
    int row;
} List;

static void add_label(const List *list, int column, int span, const char *text, const char *style) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "max-width-chars", span > 1 ? 56 : 32, "hexpand", column == 0, NULL);
    /* A scrolled window takes its height from the narrowest that its labels could wrap to. */
    gtk_label_set_width_chars(GTK_LABEL(label), (int)MIN(g_utf8_strlen(text, -1), span > 1 ? 48 : 20));
    if (style)
        gtk_widget_add_css_class(label, style);
    gtk_grid_attach(list->grid, label, column, list->row, span, 1);
}

static void add_line(List *list, const char *text, const char *style) {
    add_label(list, 0, COLUMNS, text, style);
    list->row++;
}

static void add_cells(List *list, const char *const texts[COLUMNS], const char *const styles[COLUMNS]) {
    for (int i = 0; i < COLUMNS; i++)
        if (texts[i])
            add_label(list, i, 1, *texts[i] ? texts[i] : "none", styles[i]);
    list->row++;
}

static void add_changes(List *list, const EdSheetPlan *plan, const GArray *changes) {
    for (guint i = 0; i < MIN(changes->len, MOST_LINES_LISTED); i++) {
        const EdSheetChange *change = &g_array_index(changes, EdSheetChange, i);
        if (changes == plan->conflicts)
            add_cells(list, (const char *[]){change->name, change->exported, change->after, change->before},
                      (const char *[]){NULL, "dim-label", "heading", "heading"});
        else if (changes == plan->kept)
            add_cells(list, (const char *[]){change->name, NULL, NULL, change->before},
                      (const char *[]){NULL, NULL, NULL, NULL});
        else
            add_cells(list, (const char *[]){change->name, change->before, "→", change->after},
                      (const char *[]){NULL, "dim-label", "dim-label", "heading"});
    }
    g_autofree char *rest =
        changes->len > MOST_LINES_LISTED ? g_strdup_printf("and %u more", changes->len - MOST_LINES_LISTED) : NULL;
    if (rest)
        add_line(list, rest, "dim-label");
}

static bool has_only_conflicts(const EdSheetPlan *plan) {
    return plan->error_count && plan->error_count == plan->conflicts->len;
}

static void fill_list(List *list, const EdSheetPlan *plan) {
    if (has_only_conflicts(plan)) {
        const char *style = "caption-heading";
        add_cells(list, (const char *[]){"Value", "Exported", "Sheet", "Package"},
                  (const char *[]){style, style, style, style});
        add_changes(list, plan, plan->conflicts);
        return;
    }
    for (guint i = 0; i < plan->problems->len; i++) {
        const EdSheetProblem *problem = &g_array_index(plan->problems, EdSheetProblem, i);
        add_line(list, problem->message, problem->is_error ? "error" : "warning");
    }
    if (plan->error_count)
        return;
    add_changes(list, plan, plan->changes);
    if (plan->kept->len)
        add_line(list, "Newer in the package, and kept", "caption-heading");
    add_changes(list, plan, plan->kept);
}

static GtkWidget *new_card(GtkWidget *child) {
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "propagate-natural-height", TRUE, "max-content-height", 300, "width-request", 420, "overflow",
                        GTK_OVERFLOW_HIDDEN, "css-classes", (const char *[]){"card", NULL}, NULL);
}

static GtkWidget *list_plan(const EdSheetPlan *plan) {
    List list = {.grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 14, "margin-start", 12,
                                      "margin-end", 12, "margin-top", 10, "margin-bottom", 10, NULL)};
    fill_list(&list, plan);
    GtkWidget *card = new_card(GTK_WIDGET(list.grid));
    gtk_widget_set_visible(card, list.row > 0);
    return card;
}

/* ---- The dialogs ---- */

static void show_plan(Import *import, const EdSheetPlan *plan);

/* The package may have changed on disk while the dialog stood open, so every answer plans anew. */
static void on_response(GObject *dialog, const char *response, Import *import) {
    if (g_str_equal(response, "close"))
        return;
    if (g_str_equal(response, "encoding"))
        import->options.encoding = g_object_get_data(
            G_OBJECT(gtk_list_box_get_selected_row(g_object_get_data(dialog, "encodings"))), "encoding");
    else if (!g_str_equal(response, "import"))
        import->options.prefer = g_str_equal(response, "sheet") ? ED_SHEET_PREFER_SHEET : ED_SHEET_PREFER_PACKAGE;
    g_autoptr(EdSheetPlan) plan = plan_import(import);
    guint count = plan->changes->len;
    if (g_str_equal(response, "import") && count && ed_sheet_apply(plan))
        ed_context_toast_undo(import->context, "Imported %u change%s", count, count == 1 ? "" : "s");
    else
        show_plan(import, plan);
}

static AdwMessageDialog *new_dialog(Import *import, GtkWidget *list, const char *heading, const char *body,
                                    const char *leave) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(import->window, heading, body));
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    adw_message_dialog_set_extra_child(dialog, list);
    adw_message_dialog_add_response(dialog, "close", leave);
    g_object_set_data_full(G_OBJECT(dialog), "import", g_rc_box_acquire(import), release_import);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), import);
    return dialog;
}

static void suggest(AdwMessageDialog *dialog, const char *response, const char *label) {
    adw_message_dialog_add_response(dialog, response, label);
    adw_message_dialog_set_response_appearance(dialog, response, ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, response);
}

/* The first cell that is not ASCII, as it reads in an encoding; null if the sheet cannot be in that. */
static char *sample_in(GBytes *sheet, const char *encoding) {
    gsize size = 0;
    const void *bytes = g_bytes_get_data(sheet, &size);
    g_autofree char *text = ed_grid_decode(bytes, size, encoding, NULL);
    if (!text || !strpbrk(text, "\r\n"))
        return NULL;
    static const char separators[] = ",;\t\"\r\n";
    const char *start = text;
    for (const char *c = text; *c && (guchar)*c < 0x80; c++)
        start = strchr(separators, *c) ? c + 1 : start;
    return g_strndup(start, strcspn(start, separators));
}

static void on_row_state(GtkListBoxRow *row, GtkStateFlags before, GtkWidget *mark) {
    (void)before;
    gtk_widget_set_opacity(mark, (gtk_widget_get_state_flags(GTK_WIDGET(row)) & GTK_STATE_FLAG_SELECTED) != 0);
}

static void add_encoding(GtkListBox *list, guint index, const char *sample) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 10, "margin-start", 10, "margin-end", 10, "margin-top", 6,
                               "margin-bottom", 4, NULL);
    GtkWidget *mark = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "opacity", 0.0, NULL);
    gtk_box_append(box, mark);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", sample, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", ENCODINGS[index].title, "css-classes",
                                     (const char *[]){"dim-label", NULL}, NULL));
    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_object_set_data(G_OBJECT(row), "encoding", (void *)ENCODINGS[index].name);
    g_signal_connect_object(row, "state-flags-changed", G_CALLBACK(on_row_state), mark, 0);
    gtk_list_box_append(list, GTK_WIDGET(row));
    if (!gtk_list_box_get_selected_row(list))
        gtk_list_box_select_row(list, row);
}

/* Null if it reads in none. */
static AdwMessageDialog *ask_for_encoding(Import *import) {
    g_autoptr(GtkListBox) list =
        g_object_ref_sink(g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, NULL));
    for (guint i = 0; i < G_N_ELEMENTS(ENCODINGS); i++) {
        g_autofree char *sample = sample_in(import->sheet, ENCODINGS[i].name);
        if (sample)
            add_encoding(list, i, sample);
    }
    if (!gtk_list_box_get_selected_row(list))
        return NULL;
    AdwMessageDialog *dialog = new_dialog(import, new_card(GTK_WIDGET(list)), "Which Encoding?",
                                          "The sheet is not UTF-8. Choose the line that reads right.", "_Cancel");
    g_object_set_data(G_OBJECT(dialog), "encodings", list);
    suggest(dialog, "encoding", "C_ontinue");
    return dialog;
}

static AdwMessageDialog *ask_who_wins(Import *import, const EdSheetPlan *plan) {
    AdwMessageDialog *dialog = new_dialog(
        import, list_plan(plan), "Changed on Both Sides",
        "Since the export, these have changed both in the sheet and in the package. Whose values should count?",
        "_Cancel");
    adw_message_dialog_add_responses(dialog, "sheet", "The _Sheet’s", "package", "The _Package’s", NULL);
    return dialog;
}

static AdwMessageDialog *ask_to_import(Import *import, const EdSheetPlan *plan) {
    guint count = plan->changes->len;
    g_autofree char *heading = g_strdup_printf("Import %u Change%s?", count, count == 1 ? "" : "s");
    g_autofree char *body = g_strdup_printf("From “%s”. One Undo takes the import back.", import->name);
    AdwMessageDialog *dialog = new_dialog(import, list_plan(plan), heading, body, "_Cancel");
    suggest(dialog, "import", "_Import");
    return dialog;
}

static AdwMessageDialog *dialog_for(Import *import, const EdSheetPlan *plan) {
    AdwMessageDialog *encodings = plan->needs_encoding ? ask_for_encoding(import) : NULL;
    if (encodings)
        return encodings;
    if (has_only_conflicts(plan))
        return ask_who_wins(import, plan);
    if (plan->error_count)
        return new_dialog(import, list_plan(plan), "The Sheet Has Errors",
                          "Nothing was changed. Mend these, and import it again.", "_Close");
    if (plan->changes->len)
        return ask_to_import(import, plan);
    return new_dialog(import, list_plan(plan), "Nothing to Import", "The sheet has no edit that the package lacks.",
                      "_Close");
}

static void show_plan(Import *import, const EdSheetPlan *plan) {
    gtk_window_present(GTK_WINDOW(dialog_for(import, plan)));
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
    g_autofree char *base = g_file_get_basename(file), *name = g_filename_display_name(base);
    g_autoptr(GError) error = NULL;
    GBytes *sheet = read_sheet(file, &error);
    if (!sheet) {
        ed_context_toast(context, "Cannot read “%s”: %s", name, error->message);
        return;
    }
    Import *import = g_rc_box_new(Import);
    *import = (Import){g_object_ref(context),
                       GTK_WINDOW(gtk_widget_get_root(parent)),
                       g_steal_pointer(&name),
                       sheet,
                       {.table = ED_TABLE_ANY}};
    g_autoptr(EdSheetPlan) plan = plan_import(import);
    show_plan(import, plan);
    release_import(import);
}
