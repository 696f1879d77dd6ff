/* Finds a table's header in a grid, and matches its columns. */
#include "core/sheet/baseline.h"
#include "core/sheet/reading.h"

enum { MOST_ROWS_ABOVE_HEADER = 100, MOST_HEADER_BYTES = 200 };

const EdColumn *ed_sheet_find_column(const EdTable *table, const char *header) {
    if (strlen(header) > MOST_HEADER_BYTES)
        return NULL;
    const EdColumn *column = ed_table_find_column(table, header);
    return column ? column : ed_table_find_renamed_column(table, header);
}

bool ed_sheet_is_header(const EdTable *table, const EdGridRow *row) {
    bool first = false, second = false;
    for (guint i = 0; i < row->cells->len; i++) {
        const EdColumn *column = ed_sheet_find_column(table, g_array_index(row->cells, EdGridCell, i).text);
        first = first || column == table->columns->pdata[0];
        /* A table of needs may leave out its agents. */
        second = second || column == table->columns->pdata[1] ||
                 (table->kind == ED_TABLE_NEEDS && column && column->role == ED_COLUMN_FIELD);
    }
    return first && second;
}

const EdGridRow *ed_sheet_find_header(EdSheetPlan *plan, const EdGrid *grid, EdTable **table) {
    EdTableKind kind = plan->options.table;
    for (guint r = 0; r < MIN(grid->rows->len, MOST_ROWS_ABOVE_HEADER); r++) {
        for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++) {
            *table = plan->tables[each];
            if ((kind == ED_TABLE_ANY || kind == each) && ed_sheet_is_header(*table, ed_grid_row(grid, r)))
                return ed_grid_row(grid, r);
        }
    }
    return NULL;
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
static void judge_unknown_column(const EdReading *reading, const EdGridCell *header, GHashTable *found) {
    g_autofree char *folded = ed_table_fold(header->text);
    for (guint i = reading->table->key_count; i < reading->table->columns->len; i++) {
        const EdColumn *column = reading->table->columns->pdata[i];
        if (!g_hash_table_contains(found, column) &&
            (g_str_equal(folded, column->id) || (strlen(column->id) > 3 && is_one_slip_apart(folded, column->id)))) {
            ed_reading_complain(reading, true, "sheet-column", reading->header, header->column,
                                "there is no column '%s'; did you mean '%s'? If it holds notes, give it another name",
                                header->text, column->header);
            return;
        }
    }
    ed_reading_complain(reading, false, "sheet-column", reading->header, header->column,
                        "the column '%s' is not one of the %s table, and is ignored", header->text,
                        ed_table_name(reading->table->kind));
}

static bool take_baseline(EdReading *reading, const EdGridCell *header) {
    g_autofree char *folded = ed_table_fold(header->text + (*header->text == '\''));
    if (!g_str_equal(folded, ED_BASELINE_HEADER))
        return false;
    if (reading->baseline >= 0)
        ed_reading_complain(reading, true, "sheet-duplicate", reading->header, header->column,
                            "this is a second column '%s'; remove one", ED_BASELINE_HEADER);
    reading->baseline = (int)header->column;
    return true;
}

/* Its header may have been retyped or emptied; its cells still show what it is. */
static void find_baseline_by_content(EdReading *reading) {
    const EdGridRow *end = ed_grid_row(reading->grid, 0) + reading->grid->rows->len;
    for (const EdGridRow *row = reading->header + 1; row < end && row - reading->header < MOST_ROWS_ABOVE_HEADER;
         row++) {
        for (guint i = 0; reading->baseline < 0 && i < row->cells->len; i++) {
            const EdGridCell *cell = &g_array_index(row->cells, EdGridCell, i);
            g_auto(GStrv) fields = ed_baseline_unpack(cell->text);
            reading->baseline = fields ? (int)cell->column : -1;
        }
    }
}

void ed_reading_match_columns(EdReading *reading) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    GPtrArray *unknown = reading->strays;
    for (guint i = 0; i < reading->header->cells->len; i++) {
        const EdGridCell *header = &g_array_index(reading->header->cells, EdGridCell, i);
        if (header->type == ED_GRID_MERGED || take_baseline(reading, header))
            continue;
        const EdColumn *column = ed_sheet_find_column(reading->table, header->text);
        if (!column)
            column = ed_table_add_language(reading->table, header->text);
        if (!column)
            g_ptr_array_add(unknown, (void *)header);
        else if (!g_hash_table_add(found, (void *)column))
            ed_reading_complain(reading, true, "sheet-duplicate", reading->header, header->column,
                                "this is a second column '%s'; remove or rename one", column->header);
        else if (column->role == ED_COLUMN_KEY)
            reading->keys[column->index] = (int)header->column;
        else if (column->role != ED_COLUMN_INFO)
            g_array_append_vals(reading->values, &(EdColumnMatch){header->column, column}, 1);
    }
    find_baseline_by_content(reading);
    for (guint i = 0; i < unknown->len; i++)
        if ((int)((const EdGridCell *)unknown->pdata[i])->column != reading->baseline)
            judge_unknown_column(reading, unknown->pdata[i], found);
}
