/* Writes the tuning tables as CSV and as .xlsx. */
#include "core/sheet/sheet.h"

#include "check/values.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <xlsxwriter.h>

enum { NARROWEST_COLUMN = 8, WIDEST_COLUMN = 48 }; /* characters */

/* ---- CSV ---- */

static void append_field(GString *csv, const char *text, bool is_text, bool is_last) {
    g_autoptr(GString) field = g_string_new(is_text && ed_grid_needs_apostrophe(text) ? "'" : "");
    g_string_append(field, text);
    bool quoted = strpbrk(text, ",;\t\"\r\n") != NULL;
    if (quoted)
        g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(csv, quoted ? "\"%s\"%c" : "%s%c", field->str, is_last ? '\n' : ',');
}

/* A package with errors may hold anything where a number belongs. */
static bool is_text(const EdCell *cell, const char *value) {
    double number = 0;
    return ed_cell_type(cell) == ED_CELL_TEXT ||
           (!g_ascii_isalnum(*value) && *value != '(' && !bk_parse_number(value, &number));
}

GBytes *ed_sheet_export_csv(EdProject *project, EdTableKind kind) {
    g_autoptr(EdTable) table = ed_table_new(project, kind);
    GString *csv = g_string_new(NULL);
    guint width = table->columns->len;
    for (guint c = 0; c < width; c++) {
        const char *header = ((const EdColumn *)table->columns->pdata[c])->header;
        append_field(csv, header, !g_ascii_isalpha(*header), c + 1 == width);
    }
    for (guint r = 0; r < table->rows->len; r++) {
        for (guint c = 0; c < width; c++) {
            EdCell cell = {table, table->rows->pdata[r], table->columns->pdata[c]};
            g_autofree char *value = ed_cell_get(&cell);
            append_field(csv, value, is_text(&cell, value), c + 1 == width);
        }
    }
    /* Without the mark, Excel takes UTF-8 for its own code page. */
    if (!g_str_is_ascii(csv->str))
        g_string_prepend(csv, "\xEF\xBB\xBF");
    return g_string_free_to_bytes(csv);
}

/* ---- .xlsx ---- */

typedef struct Writer {
    lxw_workbook *book;
    lxw_format *headers[ED_COLUMN_LANGUAGE + 1], *text, *key, *value;
    lxw_error error;
} Writer;

static void note(Writer *writer, lxw_error error) {
    if (!writer->error)
        writer->error = error;
}

static void add_formats(Writer *writer) {
    static const lxw_color_t colours[] = {
        [ED_COLUMN_KEY] = 0xDEDDDA,    [ED_COLUMN_INFO] = 0xDEDDDA,  [ED_COLUMN_NEED] = 0xCDEFD9,
        [ED_COLUMN_REASON] = 0xD0E2F8, [ED_COLUMN_FIELD] = 0xFBEBC0, [ED_COLUMN_LANGUAGE] = 0xD0E2F8,
    };
    for (size_t role = 0; role < G_N_ELEMENTS(colours); role++) {
        lxw_format *header = writer->headers[role] = workbook_add_format(writer->book);
        format_set_bold(header);
        format_set_bg_color(header, colours[role]);
        format_set_bottom(header, LXW_BORDER_THIN);
        if (role == ED_COLUMN_NEED || role == ED_COLUMN_REASON || role == ED_COLUMN_FIELD)
            format_set_align(header, LXW_ALIGN_RIGHT);
    }
    /* Formatted as text, a cell stays text when it is typed over, too. */
    writer->text = workbook_add_format(writer->book);
    format_set_num_format(writer->text, "@");
    writer->key = workbook_add_format(writer->book);
    format_set_num_format(writer->key, "@");
    format_set_bg_color(writer->key, 0xF6F5F4);
    writer->value = workbook_add_format(writer->book);
    format_set_align(writer->value, LXW_ALIGN_RIGHT);
}

static void write_cell(Writer *writer, lxw_worksheet *sheet, guint row, guint column, const EdCell *cell,
                       const char *value) {
    EdCellType type = ed_cell_type(cell);
    double number = 0;
    if (type != ED_CELL_TEXT && type != ED_CELL_FIXED && bk_parse_number(value, &number)) {
        note(writer, worksheet_write_number(sheet, row, (lxw_col_t)column, number, writer->value));
        return;
    }
    lxw_format *format = type == ED_CELL_FIXED ? writer->key : type == ED_CELL_TEXT ? writer->text : writer->value;
    /* A workbook would read _x0041_ as "A". */
    g_autoptr(GString) text = g_string_new(value);
    if (strstr(value, "_x") && g_regex_match_simple("_x[0-9a-fA-F]{4}_", value, 0, 0))
        g_string_replace(text, "_x", "_x005F_x", 0);
    if (*value || format != writer->value)
        note(writer, worksheet_write_string(sheet, row, (lxw_col_t)column, text->str, format));
}

static void write_table(Writer *writer, const EdTable *table) {
    lxw_worksheet *sheet = workbook_add_worksheet(writer->book, ed_table_name(table->kind));
    if (!sheet || table->columns->len > ED_GRID_MOST_COLUMNS) {
        note(writer, LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);
        return;
    }
    for (guint c = 0; c < table->columns->len; c++) {
        const EdColumn *column = table->columns->pdata[c];
        note(writer, worksheet_write_string(sheet, 0, (lxw_col_t)c, column->header, writer->headers[column->role]));
        glong width = (glong)strlen(column->header);
        for (guint r = 0; r < table->rows->len; r++) {
            EdCell cell = {table, table->rows->pdata[r], column};
            g_autofree char *value = ed_cell_get(&cell);
            write_cell(writer, sheet, r + 1, c, &cell, value);
            width = MAX(width, g_utf8_strlen(value, -1));
        }
        width = CLAMP(width + 2, NARROWEST_COLUMN, WIDEST_COLUMN);
        note(writer, worksheet_set_column(sheet, (lxw_col_t)c, (lxw_col_t)c, (double)width, NULL));
    }
    worksheet_freeze_panes(sheet, 1, ED_TABLE_KEYS);
}

static lxw_error write_workbook(EdProject *project, EdTableKind kind, const char *path) {
    Writer writer = {.book = workbook_new(path)};
    if (!writer.book)
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    /* A fixed date, so that the same package gives the same bytes. */
    lxw_doc_properties properties = {.created = 946684800};
    note(&writer, workbook_set_properties(writer.book, &properties));
    add_formats(&writer);
    for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++) {
        g_autoptr(EdTable) table = kind == ED_TABLE_ANY || kind == each ? ed_table_new(project, each) : NULL;
        if (table)
            write_table(&writer, table);
    }
    note(&writer, workbook_close(writer.book));
    return writer.error;
}

GBytes *ed_sheet_export_xlsx(EdProject *project, EdTableKind kind, GError **error) {
    /* libxlsxwriter writes only to a file, and prints numbers in the thread's locale. */
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("beckon-XXXXXX.xlsx", &path, error);
    if (file < 0)
        return NULL;
    g_close(file, NULL);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    lxw_error failure = write_workbook(project, kind, path);
    uselocale(previous);
    freelocale(plain);

    char *bytes = NULL;
    gsize size = 0;
    if (failure)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot make the workbook: %s", lxw_strerror(failure));
    else
        g_file_get_contents(path, &bytes, &size, error);
    g_unlink(path);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}
