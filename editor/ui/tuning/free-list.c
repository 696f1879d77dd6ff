/* Lists the numbers that tuning may move. */
#include "ui/tuning/free-list.h"

#include "ui/context/settings.h"
#include "ui/widgets/widgets.h"

typedef struct FreeList {
    EdBinding binding;
    EdMatrix *matrix;
    GtkWidget *grid, *hint;
    int count; /* of rows, below the titles */
    gboolean is_recalled;
} FreeList;

enum { COLUMN_PATH, COLUMN_LOW, COLUMN_HIGH, COLUMN_VALUE, COLUMN_REMOVE };

static GtkWidget *cell_of(const FreeList *self, int column, int row) {
    return gtk_grid_get_child_at(GTK_GRID(self->grid), column, row);
}

static const char *path_of(const FreeList *self, int row) {
    return gtk_label_get_text(GTK_LABEL(cell_of(self, COLUMN_PATH, row)));
}

/* A cell with several priorities has a number for each. */
static void show_value(GtkWidget *label, const GArray *numbers, const EdTuning *tuning) {
    g_autoptr(GString) text = g_string_new(numbers->len ? "" : "gone");
    gboolean is_moved = FALSE;
    for (guint n = 0; n < numbers->len; n++) {
        const EdNumber *number = &g_array_index(numbers, EdNumber, n);
        g_autofree char *value = number->node ? ed_number_text(number, number->value) : g_strdup("empty");
        for (guint i = 0; tuning && i < tuning->numbers->len; i++) {
            const EdTunedNumber *tuned = &g_array_index(tuning->numbers, EdTunedNumber, i);
            if (tuned->value == tuned->old || !g_str_equal(tuned->path, number->path))
                continue;
            g_free(value);
            value = g_strconcat(tuned->old_text, " → ", tuned->text, NULL);
            is_moved = TRUE;
        }
        g_string_append_printf(text, "%s%s", n ? ED_CELL_SEPARATOR : "", value);
    }
    gtk_label_set_text(GTK_LABEL(label), text->str);
    gtk_widget_set_css_classes(label,
                               (const char *[]){is_moved ? "accent" : "dim-label", is_moved ? "heading" : NULL, NULL});
}

void ed_free_list_show(GtkWidget *list, const EdTuning *tuning) {
    const FreeList *self = (FreeList *)ed_binding_of(list);
    g_autoptr(EdNumbers) numbers = self->count ? ed_numbers_new(self->binding.project) : NULL;
    for (int row = 1; row <= self->count; row++) {
        g_autoptr(GArray) found = ed_numbers_match(numbers, path_of(self, row));
        show_value(cell_of(self, COLUMN_VALUE, row), found, tuning);
    }
}

GArray *ed_free_list_read(GtkWidget *list, const EdNumbers *numbers, GError **error) {
    const FreeList *self = (FreeList *)ed_binding_of(list);
    g_autoptr(GArray) freedoms = g_array_new(FALSE, FALSE, sizeof(EdFreedom));
    for (int row = 1; row <= self->count; row++) {
        GtkWidget *low = cell_of(self, COLUMN_LOW, row), *high = cell_of(self, COLUMN_HIGH, row);
        g_autofree char *text =
            g_strdup_printf("%s=%s..%s", path_of(self, row), gtk_editable_get_text(GTK_EDITABLE(low)),
                            gtk_editable_get_text(GTK_EDITABLE(high)));
        gboolean is_right = ed_freedoms_add(freedoms, numbers, text, error);
        ed_set_class(low, "error", !is_right);
        ed_set_class(high, "error", !is_right);
        if (!is_right)
            return NULL;
    }
    return g_steal_pointer(&freedoms);
}

/* ---- From one day to the next: the path and both bounds of each row, among the settings ---- */

static const char SETTING[] = "free-to-move";

static void remember(FreeList *self) {
    if (!self->is_recalled)
        return;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (int row = 1; row <= self->count; row++)
        g_strv_builder_add_many(builder, path_of(self, row),
                                gtk_editable_get_text(GTK_EDITABLE(cell_of(self, COLUMN_LOW, row))),
                                gtk_editable_get_text(GTK_EDITABLE(cell_of(self, COLUMN_HIGH, row))), NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    ed_settings_set_paths(ed_project_get_path(self->binding.project), SETTING, (const char *const *)words);
}

static void recall(FreeList *self) {
    if (self->is_recalled)
        return;
    g_auto(GStrv) words = ed_settings_get_paths(ed_project_get_path(self->binding.project), SETTING);
    for (char **word = words; word[0] && word[1] && word[2]; word += 3) {
        int count = self->count;
        ed_matrix_set_free(self->matrix, word[0], TRUE);
        if (self->count == count) { /* the number is gone */
            ed_matrix_set_free(self->matrix, word[0], FALSE);
            continue;
        }
        gtk_editable_set_text(GTK_EDITABLE(cell_of(self, COLUMN_LOW, self->count)), word[1]);
        gtk_editable_set_text(GTK_EDITABLE(cell_of(self, COLUMN_HIGH, self->count)), word[2]);
    }
    self->is_recalled = TRUE;
}

/* ---- Rows ---- */

static void on_remove(FreeList *self, GObject *button) {
    g_autofree char *path = g_strdup(g_object_get_data(button, "path"));
    ed_matrix_set_free(self->matrix, path, FALSE);
}

static void add_bound(FreeList *self, int column, const EdNumber *number, double value) {
    g_autofree char *text = ed_number_text(number, value);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 6, "max-width-chars", 6, NULL);
    ed_described(entry, column == COLUMN_LOW ? "Lowest" : "Highest",
                 column == COLUMN_LOW ? "The lowest that it may become" : "The highest that it may become");
    ed_named(entry, "%s:%s", column == COLUMN_LOW ? "low" : "high", path_of(self, self->count));
    gtk_grid_attach(GTK_GRID(self->grid), entry, column, self->count, 1, 1);
    ed_binding_connect(self, entry, "changed", G_CALLBACK(remember));
}

static void add_row(FreeList *self, const char *path) {
    g_autoptr(EdNumbers) numbers = ed_numbers_new(self->binding.project);
    g_autoptr(GArray) found = ed_numbers_match(numbers, path);
    if (!found->len)
        return;
    GtkGrid *grid = GTK_GRID(self->grid);
    int row = ++self->count;
    gtk_grid_attach(grid,
                    g_object_new(GTK_TYPE_LABEL, "label", path, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                 "hexpand", TRUE, "tooltip-text", path, NULL),
                    COLUMN_PATH, row, 1, 1);
    EdFreedom usual = ed_freedom_usual(&g_array_index(found, EdNumber, 0));
    add_bound(self, COLUMN_LOW, &usual.number, usual.low);
    add_bound(self, COLUMN_HIGH, &usual.number, usual.high);
    GtkWidget *value = ed_named(g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 5, NULL), "value:%s", path);
    gtk_grid_attach(grid, value, COLUMN_VALUE, row, 1, 1);
    show_value(value, found, NULL);
    GtkWidget *remove =
        ed_icon_button("window-close-symbolic", "Keep this number as it is", self, G_CALLBACK(on_remove));
    g_object_set_data_full(G_OBJECT(remove), "path", g_strdup(path), g_free);
    gtk_grid_attach(grid, remove, COLUMN_REMOVE, row, 1, 1);
}

static void on_freed(FreeList *self, const char *path, gboolean is_free) {
    for (int row = self->count; !is_free && row > 0; row--) {
        if (!g_str_equal(path_of(self, row), path))
            continue;
        gtk_grid_remove_row(GTK_GRID(self->grid), row);
        self->count--;
    }
    if (is_free)
        add_row(self, path);
    gtk_widget_set_visible(self->hint, !self->count);
    gtk_widget_set_visible(self->grid, self->count);
    remember(self);
}

GtkWidget *ed_free_list_new(EdContext *context, EdMatrix *matrix) {
    static const char *const titles[] = {"Number", "Lowest", "Highest"};
    GtkWidget *box = ed_vbox(0, NULL);
    FreeList *self = ed_bind(box, context, NULL, sizeof *self);
    self->matrix = matrix;
    ed_add(ed_add(box, ed_hbox(6, "tuning-heading")), ed_label("Free to Move", "heading"));
    self->hint =
        ed_add(box, ed_paragraph("None yet. Choose a number in a table above, and press Space or Free to Move.",
                                 "dim-label tuning-aside"));
    self->grid =
        ed_add(box, g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 4, "visible", FALSE, NULL));
    ed_styled(self->grid, "tuning-aside ed-field");
    for (int column = 0; column < (int)G_N_ELEMENTS(titles); column++)
        gtk_grid_attach(GTK_GRID(self->grid), ed_label(titles[column], "caption dim-label"), column, 0, 1, 1);
    ed_binding_connect(self, matrix, "freed", G_CALLBACK(on_freed));
    ed_binding_connect(self, matrix, "map", G_CALLBACK(recall));
    return box;
}
