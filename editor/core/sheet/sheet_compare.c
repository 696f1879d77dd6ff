/* Finds the tables in a sheet's grids, and compares their cells with the project's. */
#include "core/sheet/sheet.h"

enum { MOST_ROWS_ABOVE_HEADER = 100, MOST_HEADER_BYTES = 200 };

/* A column of the grid that stands for one of the table. */
typedef struct Match {
    guint index;
    const EdColumn *column;
} Match;

typedef struct Reading {
    EdSheetPlan *plan;
    const EdGrid *grid;
    EdTable *table;
    const EdGridRow *header;
    int keys[ED_TABLE_KEYS]; /* their columns in the grid; -1 if there is none */
    GArray *values;          /* of Match */
    unsigned notation;
    GHashTable *seen; /* EdRow -> where it was first found, in any grid */
} Reading;

static const EdGridRow *row_at(const EdGrid *grid, guint index) {
    return &g_array_index(grid->rows, EdGridRow, index);
}

static const EdGridCell *cell_at(const EdGridRow *row, guint index) {
    return &g_array_index(row->cells, EdGridCell, index);
}

static char *place_of(const Reading *reading, const EdGridRow *row, guint column) {
    g_autofree char *address = ed_grid_address(row->number, column);
    return reading->grid->name ? g_strconcat(reading->grid->name, "!", address, NULL) : g_steal_pointer(&address);
}

static void complain(const Reading *reading, bool is_error, const char *code, const EdGridRow *row, guint column,
                     const char *format, ...) G_GNUC_PRINTF(6, 7);
static void complain(const Reading *reading, bool is_error, const char *code, const EdGridRow *row, guint column,
                     const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *place = place_of(reading, row, column);
    ed_sheet_add_problem(reading->plan, is_error, code, row->number, "%s: %s", place, message);
}

/* ---- The header ---- */

static const EdColumn *column_named(const EdTable *table, const char *header) {
    g_autofree char *folded = strlen(header) <= MOST_HEADER_BYTES ? ed_table_fold(header) : NULL;
    for (guint i = 0; folded && i < table->columns->len; i++)
        if (ed_column_is_named(table->columns->pdata[i], folded))
            return table->columns->pdata[i];
    return NULL;
}

static bool is_header(const EdTable *table, const EdGridRow *row) {
    bool first = false, second = false;
    for (guint i = 0; i < row->cells->len; i++) {
        const EdColumn *column = column_named(table, cell_at(row, i)->text);
        first = first || column == table->columns->pdata[0];
        /* A table of needs may leave out its agents. */
        second = second || column == table->columns->pdata[1] ||
                 (table->kind == ED_TABLE_NEEDS && column && column->role == ED_COLUMN_FIELD);
    }
    return first && second;
}

static const EdGridRow *find_header(EdSheetPlan *plan, const EdGrid *grid, EdTableKind kind, EdTable **table) {
    for (guint r = 0; r < MIN(grid->rows->len, MOST_ROWS_ABOVE_HEADER); r++) {
        for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++) {
            *table = plan->tables[each];
            if ((kind == ED_TABLE_ANY || kind == each) && is_header(*table, row_at(grid, r)))
                return row_at(grid, r);
        }
    }
    return NULL;
}

bool ed_sheet_has_header(EdSheetPlan *plan, const EdGrid *grid, EdTableKind kind) {
    EdTable *table = NULL;
    return find_header(plan, grid, kind, &table) != NULL;
}

/* Whether one slip of the fingers turns one into the other. */
static bool is_one_slip_apart(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) == 1;
    bool swapped = a[0] == b[1] && a[1] == b[0] && g_str_equal(a + 2, b + 2);
    return swapped || g_str_equal(a + 1, b + 1) || g_str_equal(a + 1, b) || g_str_equal(a, b + 1);
}

/* An unknown column is someone's notes, unless it is all but the name of a column that is missing. */
static void judge_unknown_column(const Reading *reading, const EdGridCell *header, GHashTable *found) {
    g_autofree char *folded = ed_table_fold(header->text);
    for (guint i = ED_TABLE_KEYS; i < reading->table->columns->len; i++) {
        const EdColumn *column = reading->table->columns->pdata[i];
        if (!g_hash_table_contains(found, column) &&
            (g_str_equal(folded, column->id) || (strlen(column->id) > 3 && is_one_slip_apart(folded, column->id)))) {
            complain(reading, true, "sheet-column", reading->header, header->column,
                     "there is no column '%s'; did you mean '%s'? If it holds notes, give it another name",
                     header->text, column->header);
            return;
        }
    }
    complain(reading, false, "sheet-column", reading->header, header->column,
             "the column '%s' is not one of the %s table, and is ignored", header->text,
             ed_table_name(reading->table->kind));
}

static void match_columns(Reading *reading) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    for (guint i = 0; i < reading->header->cells->len; i++) {
        const EdGridCell *header = cell_at(reading->header, i);
        const EdColumn *column = column_named(reading->table, header->text);
        if (!column)
            column = ed_table_add_language(reading->table, header->text);
        if (!column)
            g_ptr_array_add(unknown, (void *)header);
        else if (!g_hash_table_add(found, (void *)column))
            complain(reading, true, "sheet-duplicate", reading->header, header->column,
                     "this is a second column '%s'; remove or rename one", column->header);
        else if (column->role == ED_COLUMN_KEY)
            reading->keys[column->index] = (int)header->column;
        else if (column->role != ED_COLUMN_INFO)
            g_array_append_vals(reading->values, &(Match){header->column, column}, 1);
    }
    for (guint i = 0; i < unknown->len; i++)
        judge_unknown_column(reading, unknown->pdata[i], found);
}

/* ---- Rows ---- */

static const char *key_of(const Reading *reading, const EdGridRow *row, int key) {
    const EdGridCell *cell = reading->keys[key] < 0 ? NULL : ed_grid_cell(row, (guint)reading->keys[key]);
    return cell ? cell->text : "";
}

static const EdRow *row_for(const Reading *reading, const EdGridRow *row) {
    return ed_table_find_row(reading->table, key_of(reading, row, 0), key_of(reading, row, 1));
}

static bool has_values(const Reading *reading, const EdGridRow *row) {
    for (guint i = 0; i < reading->values->len; i++)
        if (ed_grid_cell(row, g_array_index(reading->values, Match, i).index))
            return true;
    return false;
}

static void find_notation(Reading *reading, guint first_row) {
    for (guint r = first_row; r < reading->grid->rows->len; r++) {
        const EdGridRow *row = row_at(reading->grid, r);
        EdCell cell = {reading->table, row_for(reading, row), NULL};
        for (guint i = 0; cell.row && i < reading->values->len; i++) {
            const Match *match = &g_array_index(reading->values, Match, i);
            const EdGridCell *entered = ed_grid_cell(row, match->index);
            cell.column = match->column;
            if (entered && entered->type == ED_GRID_TEXT && ed_cell_type(&cell) != ED_CELL_TEXT)
                reading->notation |= ed_notation_of(entered->text);
        }
    }
}

static bool is_first_key(const EdTable *table, const char *text) {
    g_autofree char *folded = ed_table_fold(text);
    for (guint i = 0; i < table->rows->len; i++)
        if (g_str_equal(((const EdRow *)table->rows->pdata[i])->keys[0], folded))
            return true;
    return false;
}

static void refuse_unknown_row(const Reading *reading, const EdGridRow *row) {
    const char *first = key_of(reading, row, 0), *second = key_of(reading, row, 1);
    const EdColumn *const *columns = (const EdColumn *const *)reading->table->columns->pdata;
    guint at_first = (guint)reading->keys[0], at_second = (guint)MAX(reading->keys[1], 0);
    g_autofree char *id = ed_table_fold(first);
    BkKindId kind = reading->table->kind == ED_TABLE_NEEDS ? BK_KIND_NEED : BK_KIND_OBJECT;
    if (!*first)
        complain(reading, true, "sheet-row", row, at_first, "this row has values but no %s; fill it in",
                 columns[0]->id);
    else if (!ed_project_find(reading->plan->project, kind, id) && !is_first_key(reading->table, first))
        complain(reading, true, "sheet-row", row, at_first, "there is no %s '%s'; correct it, or remove the row",
                 columns[0]->id, first);
    else if (!*second && kind == BK_KIND_OBJECT)
        complain(reading, true, "sheet-row", row, at_second, "this row has values but no %s; fill it in",
                 columns[1]->id);
    else
        complain(reading, true, "sheet-row", row, *second ? at_second : at_first,
                 "this package has no row for the %s '%s' with the %s '%s'; what is inherited, or comes from another "
                 "package, is tuned where it is written",
                 columns[0]->id, first, columns[1]->id, second);
}

static void compare_cell(const Reading *reading, const EdGridRow *row, const EdCell *cell, guint index) {
    g_autoptr(GError) error = NULL;
    g_autofree char *before = ed_cell_get(cell);
    g_autofree char *value = ed_cell_parse(cell, ed_grid_cell(row, index), reading->notation, &error);
    if (value && g_str_equal(value, before))
        return;
    g_autofree char *name = ed_cell_name(cell);
    g_autofree char *place = place_of(reading, row, index);
    if (!value) {
        ed_sheet_add_problem(reading->plan, true, "sheet-value", row->number, "%s (%s): %s", place, name,
                             error->message);
    } else if (row->width && index >= row->width) {
        ed_sheet_add_problem(reading->plan, true, "sheet-row", row->number,
                             "%s (%s): the row ends before this cell; if it is meant to be empty, add the separators",
                             place, name);
    } else {
        EdSheetChange change = {.cell = *cell, .line = row->number};
        change.after = *value ? g_strdup(value) : ed_cell_default(cell);
        change.name = g_steal_pointer(&name);
        change.before = g_steal_pointer(&before);
        change.value = g_steal_pointer(&value);
        change.place = g_steal_pointer(&place);
        g_array_append_val(reading->plan->changes, change);
    }
}

/* In CSV, a decimal comma or a stray separator shifts every later cell of its row. */
static bool is_too_wide(const Reading *reading, const EdGridRow *row) {
    const EdGridCell *last = cell_at(row, row->cells->len - 1);
    if (!row->width || last->column < reading->header->width)
        return false;
    complain(reading, true, "sheet-row", row, last->column,
             "the row has more cells than the header; put quotes round a value that holds the separator, or give "
             "this column a name");
    return true;
}

/* Headings, footnotes, totals and the header over again say nothing about values. */
static bool is_decoration(const Reading *reading, const EdGridRow *row) {
    static const char *const summaries[] = {"total", "totals", "sum", "average", "mean", NULL};
    if (*key_of(reading, row, 0) && *key_of(reading, row, 1))
        return is_header(reading->table, row);
    g_autofree char *label = ed_table_fold(key_of(reading, row, *key_of(reading, row, 0) ? 0 : 1));
    return !has_values(reading, row) || g_strv_contains(summaries, label) || is_header(reading->table, row);
}

static void compare_row(const Reading *reading, const EdGridRow *row) {
    const EdRow *known = row_for(reading, row);
    if (!known) {
        if (reading->plan->error_count <= ED_SHEET_MOST_PROBLEMS && !is_decoration(reading, row))
            refuse_unknown_row(reading, row);
        return;
    }
    const char *earlier = g_hash_table_lookup(reading->seen, known);
    if (earlier) {
        complain(reading, true, "sheet-duplicate", row, (guint)reading->keys[0],
                 "'%s%s%s' already has a row, at %s; remove one", known->keys[0], *known->keys[1] ? " " : "",
                 known->keys[1], earlier);
        return;
    }
    g_hash_table_insert(reading->seen, (void *)known, place_of(reading, row, (guint)reading->keys[0]));
    if (is_too_wide(reading, row))
        return;
    for (guint i = 0; i < reading->values->len; i++) {
        const Match *match = &g_array_index(reading->values, Match, i);
        compare_cell(reading, row, &(EdCell){reading->table, known, match->column}, match->index);
    }
}

static void read_table(Reading *reading) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Match));
    reading->values = values;
    match_columns(reading);
    guint first_row = (guint)(reading->header - row_at(reading->grid, 0)) + 1;
    find_notation(reading, first_row);
    for (guint r = first_row; r < reading->grid->rows->len; r++)
        compare_row(reading, row_at(reading->grid, r));
}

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

void ed_sheet_read_grids(EdSheetPlan *plan, const GPtrArray *grids, EdTableKind kind) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    bool found = false;
    for (guint i = 0; i < grids->len; i++) {
        Reading reading = {.plan = plan, .grid = grids->pdata[i], .keys = {-1, -1}, .seen = seen};
        reading.header = find_header(plan, reading.grid, kind, &reading.table);
        found = found || reading.header;
        if (reading.header)
            read_table(&reading);
        else if (kind == ED_TABLE_ANY && reading.grid->rows->len)
            pass_over_worksheet(plan, reading.grid);
    }
    if (!found && !plan->error_count)
        refuse_headless(plan, plan->tables[kind % ED_TABLE_COUNT], "the sheet");
    g_array_sort(plan->changes, compare_changes);
}
