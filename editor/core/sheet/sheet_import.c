/* Imports a sheet: tells its format, and applies its changes all or not at all. */
#include "core/sheet/reading.h"

enum { LONGEST_MESSAGE = 1000 };

void ed_sheet_add_problem(EdSheetPlan *plan, bool is_error, const char *code, guint line, const char *format, ...) {
    plan->error_count += is_error;
    if (is_error ? plan->error_count > ED_SHEET_MOST_PROBLEMS : plan->problems->len >= ED_SHEET_MOST_PROBLEMS)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    /* It quotes a stranger's text, and is printed as one line. */
    char *line_of_text = g_utf8_make_valid(message, (gssize)MIN(strlen(message), LONGEST_MESSAGE));
    for (char *c = line_of_text; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    EdSheetProblem problem = {is_error, code, line, line_of_text};
    g_array_append_val(plan->problems, problem);
}

char *ed_reading_place(const EdReading *reading, const EdGridRow *row, guint column) {
    g_autofree char *address = ed_grid_address(row->number, column);
    return reading->grid->name ? g_strconcat(reading->grid->name, "!", address, NULL) : g_steal_pointer(&address);
}

void ed_reading_complain(const EdReading *reading, bool is_error, const char *code, const EdGridRow *row, guint column,
                         const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *place = ed_reading_place(reading, row, column);
    ed_sheet_add_problem(reading->plan, is_error, code, row->number, "%s: %s", place, message);
}

static void clear_change(void *data) {
    EdSheetChange *change = data;
    g_free(change->name);
    g_free(change->exported);
    g_free(change->before);
    g_free(change->after);
    g_free(change->value);
    g_free(change->place);
}

static GArray *new_changes(void) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(EdSheetChange));
    g_array_set_clear_func(changes, clear_change);
    return changes;
}

static void clear_problem(void *problem) {
    g_free(((EdSheetProblem *)problem)->message);
}

/* The delimiter is the one under which the file has a header. Null with no error if there is none such. */
static EdGrid *read_csv(EdSheetPlan *plan, const void *bytes, gsize size, GError **error) {
    g_autofree char *text = ed_grid_decode(bytes, size, plan->options.encoding, error);
    plan->needs_encoding = !text;
    EdTable *table = NULL;
    g_autoptr(GError) first_error = NULL;
    for (const char *delimiter = ",;\t|"; text && *delimiter; delimiter++) {
        g_autoptr(EdGrid) grid =
            strchr(text, *delimiter) ? ed_grid_read_csv(text, *delimiter, first_error ? NULL : &first_error) : NULL;
        if (grid && ed_sheet_find_header(plan, grid, &table))
            return g_steal_pointer(&grid);
    }
    if (first_error)
        g_propagate_error(error, g_steal_pointer(&first_error));
    return NULL;
}

static GPtrArray *read_grids(EdSheetPlan *plan, const void *bytes, gsize size, GError **error) {
    if (size > ED_GRID_MOST_BYTES) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "the sheet is larger than the limit of 64 MiB");
        return NULL;
    }
    if (size >= 4 && memcmp(bytes, "\xD0\xCF\x11\xE0", 4) == 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "this is an old .xls workbook, or one with a password; save it as a plain .xlsx or as CSV");
        return NULL;
    }
    if (size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0)
        return ed_grid_read_xlsx(bytes, size, error);
    GPtrArray *grids = g_ptr_array_new_with_free_func((GDestroyNotify)ed_grid_free);
    EdGrid *grid = read_csv(plan, bytes, size, error);
    if (grid)
        g_ptr_array_add(grids, grid);
    return grids;
}

EdSheetPlan *ed_sheet_plan(EdProject *project, const void *bytes, gsize size, const EdSheetOptions *options) {
    EdSheetPlan *plan = g_new0(EdSheetPlan, 1);
    plan->project = g_object_ref(project);
    plan->options = options ? *options : (EdSheetOptions){.table = ED_TABLE_ANY};
    plan->options.encoding = g_intern_string(plan->options.encoding);
    plan->changes = new_changes();
    plan->kept = new_changes();
    plan->conflicts = new_changes();
    plan->problems = g_array_new(FALSE, FALSE, sizeof(EdSheetProblem));
    g_array_set_clear_func(plan->problems, clear_problem);
    for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++)
        plan->tables[each] = ed_table_new(project, each);

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) grids = read_grids(plan, bytes, size, &error);
    if (error)
        ed_sheet_add_problem(plan, true, plan->needs_encoding ? "sheet-encoding" : "sheet-format", 0, "%s",
                             error->message);
    else
        ed_sheet_read_grids(plan, grids);
    return plan;
}

void ed_sheet_plan_free(EdSheetPlan *plan) {
    if (!plan)
        return;
    g_array_unref(plan->changes);
    g_array_unref(plan->kept);
    g_array_unref(plan->conflicts);
    g_array_unref(plan->problems);
    for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++)
        ed_table_free(plan->tables[each]);
    g_object_unref(plan->project);
    g_free(plan);
}

/* The same for one problem before and after an edit, which may move lines. */
static char *identify(const BkProblem *problem) {
    return g_strdup_printf("%p %s %s", (const void *)problem->node, problem->attribute ? problem->attribute : "",
                           problem->diagnostic.code);
}

static void blame(EdSheetPlan *plan, GHashTable *change_by_node, const BkProblem *problem) {
    const BkDiagnostic *found = &problem->diagnostic;
    const EdSheetChange *change = NULL;
    for (const BkNode *node = problem->node; node && !change; node = node->parent)
        change = g_hash_table_lookup(change_by_node, node);
    if (change)
        ed_sheet_add_problem(plan, found->is_error, found->code, change->line, "%s (%s): %s", change->place,
                             change->name, found->message);
    else
        ed_sheet_add_problem(plan, found->is_error, found->code, 0, "with these values, %s:%u: %s", found->file,
                             found->line, found->message);
}

bool ed_sheet_apply(EdSheetPlan *plan) {
    if (plan->error_count || !plan->changes->len)
        return !plan->error_count;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const BkProblems *problems = ed_project_get_problems(plan->project);
    for (uint32_t i = 0; i < problems->list.count; i++)
        g_hash_table_add(known, identify(&problems->list.items[i]));

    g_autoptr(GHashTable) change_by_node = g_hash_table_new(NULL, NULL);
    ed_project_begin(plan->project, "Import Sheet", NULL);
    for (guint i = 0; i < plan->changes->len; i++) {
        EdSheetChange *change = &g_array_index(plan->changes, EdSheetChange, i);
        ed_cell_set(&change->cell, change->value);
        g_hash_table_insert(change_by_node, (void *)change->cell.row->node, change);
        g_hash_table_insert(change_by_node, (void *)ed_cell_node(&change->cell), change);
    }
    problems = ed_project_get_problems(plan->project);
    for (uint32_t i = 0; i < problems->list.count; i++)
        if (g_hash_table_add(known, identify(&problems->list.items[i])))
            blame(plan, change_by_node, &problems->list.items[i]);

    if (plan->error_count)
        ed_project_abort(plan->project);
    else
        ed_project_end(plan->project);
    return !plan->error_count;
}
