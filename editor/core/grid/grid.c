/* A spreadsheet as it was saved. */
#include "core/grid/grid.h"

static void clear_row(void *row) {
    g_array_unref(((EdGridRow *)row)->cells);
}

EdGrid *ed_grid_new(const char *name) {
    EdGrid *grid = g_new0(EdGrid, 1);
    grid->name = g_strdup(name);
    grid->rows = g_array_new(FALSE, FALSE, sizeof(EdGridRow));
    g_array_set_clear_func(grid->rows, clear_row);
    grid->texts = g_string_chunk_new(4096);
    return grid;
}

void ed_grid_free(EdGrid *grid) {
    if (!grid)
        return;
    g_free(grid->name);
    g_array_unref(grid->rows);
    g_string_chunk_free(grid->texts);
    g_free(grid);
}

static bool is_blank(gunichar c) {
    return g_unichar_isspace(c) || c == 0x200B || c == 0xFEFF; /* zero-width spaces come with pasted text */
}

char *ed_grid_trim(const char *text) {
    while (*text && is_blank(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    const char *end = text + strlen(text);
    while (end > text && is_blank(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    GString *trimmed = g_string_sized_new((gsize)(end - text));
    for (; text < end; text++)
        if (text[0] != '\r' || text[1] != '\n')
            g_string_append_c(trimmed, *text == '\r' ? '\n' : *text);
    return g_string_free(trimmed, FALSE);
}

static bool refuse(GError **error, guint row, guint column, const char *cause) {
    g_autofree char *address = ed_grid_address(row, column);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "cell %s %s", address, cause);
    return false;
}

bool ed_grid_add(EdGrid *grid, guint row, guint column, EdGridType type, const char *text, GError **error) {
    if (!*text)
        return true;
    if (!g_utf8_validate(text, -1, NULL))
        return refuse(error, row, column, "holds broken text");
    g_autofree char *trimmed = ed_grid_trim(text);
    if (!*trimmed)
        return true;
    if (column >= ED_GRID_MOST_COLUMNS || grid->cell_count >= ED_GRID_MOST_CELLS)
        return refuse(error, row, column, "is beyond the limit of 16,384 columns or 2,000,000 filled cells");

    EdGridRow *last = grid->rows->len ? &g_array_index(grid->rows, EdGridRow, grid->rows->len - 1) : NULL;
    if (last && (row < last->number || (row == last->number &&
                                        column <= g_array_index(last->cells, EdGridCell, last->cells->len - 1).column)))
        return refuse(error, row, column, "is out of order; the file is damaged");
    if (!last || row > last->number) {
        EdGridRow fresh = {.number = row, .cells = g_array_new(FALSE, FALSE, sizeof(EdGridCell))};
        g_array_append_val(grid->rows, fresh);
        last = &g_array_index(grid->rows, EdGridRow, grid->rows->len - 1);
    }
    EdGridCell cell = {column, type, g_string_chunk_insert_const(grid->texts, trimmed)};
    g_array_append_val(last->cells, cell);
    grid->cell_count++;
    return true;
}

static int compare_columns(const void *a, const void *b) {
    return (int)((const EdGridCell *)a)->column - (int)((const EdGridCell *)b)->column;
}

const EdGridCell *ed_grid_cell(const EdGridRow *row, guint column) {
    EdGridCell wanted = {.column = column};
    return bsearch(&wanted, row->cells->data, row->cells->len, sizeof wanted, compare_columns);
}

char *ed_grid_address(guint row, guint column) {
    GString *address = g_string_new(NULL);
    for (guint64 left = (guint64)column + 1; left; left = (left - 1) / 26)
        g_string_prepend_c(address, (char)('A' + (left - 1) % 26));
    g_string_append_printf(address, "%u", row);
    return g_string_free(address, FALSE);
}

bool ed_grid_needs_apostrophe(const char *text) {
    text += strspn(text, "'");
    return *text && (g_ascii_isdigit(*text) || strchr("=+-@.,($#%", *text) || !g_ascii_strcasecmp(text, "true") ||
                     !g_ascii_strcasecmp(text, "false"));
}
