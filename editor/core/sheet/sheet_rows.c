/* Finds the row of the package that each row of a sheet stands for, and its baseline. */
#include "core/sheet/baseline.h"
#include "core/sheet/reading.h"

enum { MOST_STRAYS = 100 };

static const EdGridCell *filled_cell(const EdGridRow *row, int column) {
    const EdGridCell *cell = column < 0 ? NULL : ed_grid_cell(row, (guint)column);
    return cell && cell->type != ED_GRID_MERGED ? cell : NULL;
}

static const char *key_of(const EdReading *reading, const EdGridRow *row, int key) {
    const EdGridCell *cell = filled_cell(row, reading->keys[key]);
    return cell ? cell->text : "";
}

/* Its `row` is null if there is none. In the table of numbers a path may name a cell of any table; elsewhere the
 * `column` is null. */
static EdCell target_of(const EdReading *reading, const char *first, const char *second) {
    EdCell cell;
    if (reading->table->kind == ED_TABLE_NUMBERS && ed_cell_find(reading->plan->tables, first, &cell))
        return cell;
    const EdRow *row = ed_table_find_row(reading->table, first, second);
    return (EdCell){reading->table, row ? row : ed_table_find_renamed_row(reading->table, first, second), NULL};
}

static EdCell cell_of(EdCell target, const EdColumnMatch *match) {
    target.column = target.column ? target.column : match->column;
    return target;
}

static bool has_values(const EdReading *reading, const EdGridRow *row) {
    for (guint i = 0; i < reading->values->len; i++)
        if (filled_cell(row, (int)g_array_index(reading->values, EdColumnMatch, i).index))
            return true;
    return false;
}

static void find_notation(EdReading *reading, guint first_row) {
    for (guint r = first_row; r < reading->grid->rows->len; r++) {
        const EdGridRow *row = ed_grid_row(reading->grid, r);
        EdCell target = target_of(reading, key_of(reading, row, 0), key_of(reading, row, 1));
        for (guint i = 0; target.row && i < reading->values->len; i++) {
            const EdColumnMatch *match = &g_array_index(reading->values, EdColumnMatch, i);
            const EdGridCell *entered = ed_grid_cell(row, match->index);
            EdCell cell = cell_of(target, match);
            if (entered && entered->type == ED_GRID_TEXT && ed_cell_type(&cell) != ED_CELL_TEXT)
                reading->notation |= ed_notation_of(entered->text);
        }
    }
}

/* ---- Baselines ---- */

static GStrv unpack_baseline(const EdReading *reading, const EdGridRow *row) {
    const EdGridCell *cell = filled_cell(row, reading->baseline);
    return cell ? ed_baseline_unpack(cell->text) : NULL;
}

static void collect_baselines(const EdReading *reading, guint first_row) {
    for (guint r = first_row; r < reading->grid->rows->len; r++) {
        GStrv fields = unpack_baseline(reading, ed_grid_row(reading->grid, r));
        if (fields)
            g_hash_table_insert(reading->baselines, ed_table_join_keys(fields[0], fields[1]), fields);
    }
}

/* The one that names this row, wherever it stands. Where a row's name was corrected by hand, the one beside it. */
static GStrv baseline_of(const EdReading *reading, const EdGridRow *row, const EdCell *target) {
    g_autofree char *keys = ed_table_join_keys(key_of(reading, row, 0), key_of(reading, row, 1));
    if (g_hash_table_contains(reading->baselines, keys))
        return g_strdupv(g_hash_table_lookup(reading->baselines, keys));
    g_auto(GStrv) beside = target->row ? unpack_baseline(reading, row) : NULL;
    const EdRow *named = beside ? target_of(reading, beside[0], beside[1]).row : NULL;
    return !named || named == target->row ? g_steal_pointer(&beside) : NULL;
}

static const char *exported_value(const EdReading *reading, char *const *baseline, const EdColumn *column) {
    for (char *const *pair = baseline + ED_TABLE_KEYS; *pair; pair += 2) {
        void *named = NULL;
        if (!g_hash_table_lookup_extended(reading->columns, pair[0], NULL, &named)) {
            named = (void *)ed_sheet_find_column(reading->table, pair[0]);
            g_hash_table_insert(reading->columns, g_strdup(pair[0]), named);
        }
        if (named == column)
            return pair[1];
    }
    return "";
}

static bool is_as_exported(const EdReading *reading, const EdGridRow *row, char *const *baseline) {
    for (guint i = 0; baseline && i < reading->values->len; i++) {
        const EdColumnMatch *match = &g_array_index(reading->values, EdColumnMatch, i);
        if (!ed_entry_means(ed_grid_cell(row, match->index), exported_value(reading, baseline, match->column),
                            match->column->role == ED_COLUMN_LANGUAGE, reading->notation))
            return false;
    }
    return baseline != NULL;
}

/* ---- Columns that have left the package ---- */

/* Null if the baseline has nothing under that header. */
static const char *exported_under(char *const *baseline, const char *header) {
    g_autofree char *folded = ed_table_fold(header);
    for (char *const *pair = baseline + ED_TABLE_KEYS; *pair; pair += 2) {
        const char *colon = strchr(pair[0], ':');
        if (colon && (g_str_equal(pair[0], folded) || g_str_equal(colon + 1, folded)))
            return pair[1];
    }
    return NULL;
}

static gboolean mentions(void *keys, void *baseline, void *header) {
    (void)keys;
    return exported_under(baseline, header) != NULL;
}

/* The others are somebody's notes. */
static void keep_exported_strays(const EdReading *reading) {
    for (guint i = reading->strays->len; i-- > 0;) {
        const EdGridCell *header = reading->strays->pdata[i];
        if (i >= MOST_STRAYS || !g_hash_table_find(reading->baselines, mentions, (void *)header->text))
            g_ptr_array_remove_index(reading->strays, i);
    }
}

static void refuse_edits_in_strays(const EdReading *reading, const EdGridRow *row, char *const *baseline) {
    for (guint i = 0; baseline && i < reading->strays->len; i++) {
        const EdGridCell *header = reading->strays->pdata[i], *entered = ed_grid_cell(row, header->column);
        const char *exported = exported_under(baseline, header->text);
        if (entered && !ed_entry_means(entered, exported ? exported : "", false, reading->notation))
            ed_reading_complain(reading, true, "sheet-column", row, header->column,
                                "this was edited, but '%s' has left the package since; list it in `was` if it was "
                                "renamed, or remove the column",
                                header->text);
    }
}

/* ---- Rows ---- */

static bool is_first_key(const EdTable *table, const char *text) {
    g_autofree char *folded = ed_table_fold(text);
    for (guint i = 0; i < table->rows->len; i++)
        if (g_str_equal(((const EdRow *)table->rows->pdata[i])->keys[0], folded))
            return true;
    return false;
}

static void refuse_unknown_row(const EdReading *reading, const EdGridRow *row) {
    const char *first = key_of(reading, row, 0), *second = key_of(reading, row, 1);
    const EdColumn *const *columns = (const EdColumn *const *)reading->table->columns->pdata;
    guint at_first = (guint)reading->keys[0], at_second = (guint)MAX(reading->keys[1], 0);
    g_autofree char *id = ed_table_fold(first);
    BkKindId kind = reading->table->kind == ED_TABLE_NEEDS ? BK_KIND_NEED : BK_KIND_OBJECT;
    if (!*first)
        ed_reading_complain(reading, true, "sheet-row", row, at_first, "this row has values but no %s; fill it in",
                            columns[0]->id);
    else if (reading->table->kind == ED_TABLE_NUMBERS)
        ed_reading_complain(reading, true, "sheet-row", row, at_first,
                            "this package has no number at '%s'; correct the path, or remove the row", first);
    else if (!ed_project_find(reading->plan->project, kind, id) && !is_first_key(reading->table, first))
        ed_reading_complain(reading, true, "sheet-row", row, at_first,
                            "there is no %s '%s'; correct it, or remove the row", columns[0]->id, first);
    else if (!*second && kind == BK_KIND_OBJECT)
        ed_reading_complain(reading, true, "sheet-row", row, at_second, "this row has values but no %s; fill it in",
                            columns[1]->id);
    else
        ed_reading_complain(
            reading, true, "sheet-row", row, *second ? at_second : at_first,
            "this package has no row for the %s '%s' with the %s '%s'; what is inherited, or comes from another "
            "package, is tuned where it is written",
            columns[0]->id, first, columns[1]->id, second);
}

/* In CSV, a decimal comma or a stray separator shifts every later cell of its row. */
static bool is_too_wide(const EdReading *reading, const EdGridRow *row) {
    const EdGridCell *last = &g_array_index(row->cells, EdGridCell, row->cells->len - 1);
    if (!row->width || last->column < reading->header->width)
        return false;
    ed_reading_complain(
        reading, true, "sheet-row", row, last->column,
        "the row has more cells than the header; put quotes round a value that holds the separator, or give "
        "this column a name");
    return true;
}

/* Headings, footnotes, totals and the header over again say nothing about values. */
static bool is_decoration(const EdReading *reading, const EdGridRow *row) {
    static const char *const summaries[] = {"total", "totals", "sum", "average", "mean", NULL};
    if (*key_of(reading, row, 0) && *key_of(reading, row, 1))
        return ed_sheet_is_header(reading->table, row);
    g_autofree char *label = ed_table_fold(key_of(reading, row, *key_of(reading, row, 0) ? 0 : 1));
    return !has_values(reading, row) || g_strv_contains(summaries, label) || ed_sheet_is_header(reading->table, row);
}

static bool is_repeated(const EdReading *reading, const EdGridRow *row, const EdCell *target) {
    g_autofree char *key = g_strdup_printf("%p %p", (const void *)target->row, (const void *)target->column);
    const char *earlier = g_hash_table_lookup(reading->seen, key), *second = key_of(reading, row, 1);
    if (earlier)
        ed_reading_complain(reading, true, "sheet-duplicate", row, (guint)reading->keys[0],
                            "'%s%s%s' already has a row, at %s; remove one", key_of(reading, row, 0),
                            *second ? " " : "", second, earlier);
    else
        g_hash_table_insert(reading->seen, g_steal_pointer(&key),
                            ed_reading_place(reading, row, (guint)reading->keys[0]));
    return earlier != NULL;
}

static bool has_damaged_baseline(const EdReading *reading, const EdGridRow *row) {
    g_auto(GStrv) fields = unpack_baseline(reading, row);
    if (fields || !filled_cell(row, reading->baseline))
        return false;
    ed_reading_complain(reading, true, "sheet-baseline", row, (guint)reading->baseline,
                        "this cell tells what the row held when it was exported, and has been changed; put it back, or "
                        "empty it to let the whole row replace the package's values");
    return true;
}

static void compare_row(const EdReading *reading, const EdGridRow *row) {
    EdCell target = target_of(reading, key_of(reading, row, 0), key_of(reading, row, 1));
    g_auto(GStrv) baseline = baseline_of(reading, row, &target);
    if (!target.row) {
        /* What has left the package since does no harm, unless somebody has tuned it. */
        if (reading->plan->error_count <= ED_SHEET_MOST_PROBLEMS && !is_decoration(reading, row) &&
            !is_as_exported(reading, row, baseline))
            refuse_unknown_row(reading, row);
        return;
    }
    if (is_repeated(reading, row, &target) || is_too_wide(reading, row) || has_damaged_baseline(reading, row))
        return;
    refuse_edits_in_strays(reading, row, baseline);
    for (guint i = 0; i < reading->values->len; i++) {
        const EdColumnMatch *match = &g_array_index(reading->values, EdColumnMatch, i);
        ed_reading_merge(reading, &(EdEntry){row, match->index, cell_of(target, match),
                                             baseline ? exported_value(reading, baseline, match->column) : NULL});
    }
}

static void read_table(EdReading *reading) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(EdColumnMatch));
    g_autoptr(GHashTable) baselines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) strays = g_ptr_array_new();
    reading->values = values;
    reading->strays = strays;
    reading->baselines = baselines;
    reading->columns = columns;
    ed_reading_match_columns(reading);
    guint first_row = (guint)(reading->header - ed_grid_row(reading->grid, 0)) + 1;
    collect_baselines(reading, first_row);
    find_notation(reading, first_row);
    keep_exported_strays(reading);
    for (guint r = first_row; r < reading->grid->rows->len; r++)
        compare_row(reading, ed_grid_row(reading->grid, r));
}

/* ---- Grids ---- */

static void refuse_headless(EdSheetPlan *plan, const EdTable *table, const char *what) {
    const EdColumn *const *columns = (const EdColumn *const *)table->columns->pdata;
    ed_sheet_add_problem(plan, true, "sheet-header", 0,
                         "%s has no header row with the columns '%s' and '%s'; start from an exported one", what,
                         columns[0]->id, columns[1]->id);
}

/* A worksheet without a header is someone's own, unless it is named after a table. */
static void pass_over_worksheet(EdSheetPlan *plan, const EdGrid *grid) {
    g_autofree char *what = g_strdup_printf("the worksheet '%s'", grid->name);
    for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++) {
        if (g_ascii_strcasecmp(grid->name, ed_table_name(each)) == 0) {
            refuse_headless(plan, plan->tables[each], what);
            return;
        }
    }
    ed_sheet_add_problem(plan, false, "sheet-header", 0, "%s has the header of no table, and is ignored", what);
}

/* As the tables have them, however the sheet was sorted. */
static int compare_changes(const void *a, const void *b) {
    const EdCell *first = &((const EdSheetChange *)a)->cell, *second = &((const EdSheetChange *)b)->cell;
    int order = (int)first->table->kind - (int)second->table->kind;
    order = order ? order : (int)first->row->index - (int)second->row->index;
    return order ? order : (int)first->column->index - (int)second->column->index;
}

/* A path in the table of numbers may name a cell that another worksheet has too. */
static void refuse_double_changes(EdSheetPlan *plan) {
    for (guint i = 1; i < plan->changes->len; i++) {
        const EdSheetChange *change = &g_array_index(plan->changes, EdSheetChange, i);
        if (compare_changes(change - 1, change) == 0)
            ed_sheet_add_problem(plan, true, "sheet-duplicate", change->line, "%s (%s): %s changes it too; remove one",
                                 change->place, change->name, change[-1].place);
    }
}

void ed_sheet_read_grids(EdSheetPlan *plan, const GPtrArray *grids) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    EdTableKind kind = plan->options.table;
    bool found = false;
    for (guint i = 0; i < grids->len; i++) {
        EdReading reading = {.plan = plan, .grid = grids->pdata[i], .keys = {-1, -1}, .baseline = -1, .seen = seen};
        reading.header = ed_sheet_find_header(plan, reading.grid, &reading.table);
        found = found || reading.header;
        if (reading.header)
            read_table(&reading);
        else if (kind == ED_TABLE_ANY && reading.grid->rows->len)
            pass_over_worksheet(plan, reading.grid);
    }
    if (!found && !plan->error_count)
        refuse_headless(plan, plan->tables[kind % ED_TABLE_COUNT], "the sheet");
    g_array_sort(plan->changes, compare_changes);
    g_array_sort(plan->kept, compare_changes);
    refuse_double_changes(plan);
}
