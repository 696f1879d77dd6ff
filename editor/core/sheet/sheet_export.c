/* Writes the tuning tables as CSV and as .xlsx. */
#include "core/sheet/sheet.h"

#include "check/values.h"
#include "core/sheet/baseline.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <xlsxwriter.h>

enum { NARROWEST_COLUMN = 8, WIDEST_COLUMN = 48 }; /* characters */

/* ---- What is written ---- */

typedef struct Field {
    char *text;
    EdCellType type;
} Field;

/* A table as it goes into a file. */
typedef struct Page {
    const char *name;
    guint key_count;
    GArray *roles;  /* of EdColumnRole, for each column; the last is the baseline */
    GArray *fields; /* row by row, the header first */
} Page;

static void clear_field(void *field) {
    g_free(((Field *)field)->text);
}

static void free_page(Page *page) {
    g_array_unref(page->roles);
    g_array_unref(page->fields);
    g_free(page);
}

static void add_field(Page *page, char *text, EdCellType type) {
    Field field = {.type = type};
    field.text = text;
    g_array_append_val(page->fields, field);
}

static void add_header(Page *page, const char *header, EdColumnRole role) {
    g_array_append_val(page->roles, role);
    add_field(page, g_strdup(header), ED_CELL_FIXED);
}

static Page *new_page(EdTableKind kind, guint key_count) {
    Page *page = g_new(Page, 1);
    *page = (Page){ed_table_name(kind), key_count, g_array_new(FALSE, FALSE, sizeof(EdColumnRole)),
                   g_array_new(FALSE, FALSE, sizeof(Field))};
    g_array_set_clear_func(page->fields, clear_field);
    return page;
}

static void add_row(Page *page, const EdTable *table, const EdRow *row) {
    g_autoptr(GStrvBuilder) held = g_strv_builder_new();
    g_strv_builder_add_many(held, row->keys[0], row->keys[1], NULL);
    for (guint c = 0; c < table->columns->len; c++) {
        EdCell cell = {table, row, table->columns->pdata[c]};
        char *value = ed_cell_get(&cell);
        EdCellType type = ed_cell_type(&cell);
        g_autofree char *name = *value && type != ED_CELL_FIXED ? ed_column_full_name(cell.column) : NULL;
        if (name)
            g_strv_builder_add_many(held, name, value, NULL);
        add_field(page, value, type);
    }
    g_auto(GStrv) fields = g_strv_builder_end(held);
    add_field(page, ed_baseline_pack(fields), ED_CELL_FIXED);
}

static Page *page_of_table(EdProject *project, EdTableKind kind) {
    g_autoptr(EdTable) table = ed_table_new(project, kind);
    Page *page = new_page(kind, table->key_count);
    for (guint c = 0; c < table->columns->len; c++) {
        const EdColumn *column = table->columns->pdata[c];
        add_header(page, column->header, column->role);
    }
    add_header(page, ED_BASELINE_HEADER, ED_COLUMN_INFO);
    for (guint r = 0; r < table->rows->len; r++)
        add_row(page, table, table->rows->pdata[r]);
    return page;
}

static bool is_same_cell(const EdCell *a, const EdCell *b) {
    return a->row == b->row && a->column == b->column;
}

/* One row for a cell, however many of its values change. */
static void add_change(Page *page, const GArray *numbers, const double *values, guint index) {
    const EdCell *cell = &g_array_index(numbers, EdNumber, index).cell;
    g_autofree char *old = ed_cell_get(cell);
    g_auto(GStrv) parts = g_strsplit(*old ? old : " ", ED_CELL_SEPARATOR, -1);
    for (guint i = 0; i < numbers->len; i++) {
        const EdNumber *number = &g_array_index(numbers, EdNumber, i);
        if (!is_same_cell(&number->cell, cell) || number->part >= g_strv_length(parts))
            continue;
        if (i < index)
            return;
        g_free(parts[number->part]);
        parts[number->part] = ed_number_text(number, values[i]);
    }
    char *path = ed_cell_path(cell);
    add_field(page, path, ED_CELL_FIXED);
    add_field(page, g_strjoinv(ED_CELL_SEPARATOR, parts), ed_cell_type(cell));
    add_field(page, ed_baseline_pack((char *[]){path, "", "value", old, NULL}), ED_CELL_FIXED);
}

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
static bool is_text(const Field *field) {
    double number = 0;
    return field->type == ED_CELL_TEXT ||
           (!g_ascii_isalnum(*field->text) && *field->text != '(' && !bk_parse_number(field->text, &number));
}

static GBytes *csv_of(const Page *page) {
    GString *csv = g_string_new(NULL);
    for (guint i = 0; i < page->fields->len; i++) {
        const Field *field = &g_array_index(page->fields, Field, i);
        append_field(csv, field->text, is_text(field), (i + 1) % page->roles->len == 0);
    }
    /* Without the mark, Excel takes UTF-8 for its own code page. */
    if (!g_str_is_ascii(csv->str))
        g_string_prepend(csv, "\xEF\xBB\xBF");
    return g_string_free_to_bytes(csv);
}

GBytes *ed_sheet_export_csv(EdProject *project, EdTableKind kind) {
    Page *page = page_of_table(project, kind);
    GBytes *csv = csv_of(page);
    free_page(page);
    return csv;
}

/* ---- .xlsx ---- */

typedef struct Writer {
    lxw_workbook *book;
    lxw_format *headers[ED_COLUMN_LANGUAGE + 1], *text, *key, *value, *baseline;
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
    /* Pale, and kept within its cell. A hidden column would be left behind when filtered rows are copied. */
    writer->baseline = workbook_add_format(writer->book);
    format_set_num_format(writer->baseline, "@");
    format_set_font_color(writer->baseline, 0xC0BFBC);
    format_set_align(writer->baseline, LXW_ALIGN_FILL);
}

static void write_cell(Writer *writer, lxw_worksheet *sheet, guint row, guint column, const Field *field) {
    const char *value = field->text;
    EdCellType type = field->type;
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

static void write_page(Writer *writer, const Page *page) {
    lxw_worksheet *sheet = workbook_add_worksheet(writer->book, page->name);
    if (!sheet || page->roles->len > ED_GRID_MOST_COLUMNS) {
        note(writer, LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);
        return;
    }
    lxw_col_t last = (lxw_col_t)(page->roles->len - 1);
    guint height = page->fields->len / page->roles->len;
    for (lxw_col_t c = 0; c <= last; c++) {
        const char *header = g_array_index(page->fields, Field, c).text;
        note(writer,
             worksheet_write_string(sheet, 0, c, header, writer->headers[g_array_index(page->roles, EdColumnRole, c)]));
        glong width = (glong)strlen(header);
        for (guint r = 1; r < height; r++) {
            const Field *field = &g_array_index(page->fields, Field, r * page->roles->len + c);
            if (c == last) {
                note(writer, worksheet_write_string(sheet, r, c, field->text, writer->baseline));
            } else {
                write_cell(writer, sheet, r, c, field);
                width = MAX(width, g_utf8_strlen(field->text, -1));
            }
        }
        note(writer,
             worksheet_set_column(sheet, c, c, (double)CLAMP(width + 2, NARROWEST_COLUMN, WIDEST_COLUMN), NULL));
    }
    worksheet_freeze_panes(sheet, 1, (lxw_col_t)page->key_count);
}

static lxw_error write_workbook(Page *const *pages, guint count, const char *path) {
    Writer writer = {.book = workbook_new(path)};
    if (!writer.book)
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    /* A fixed date, so that the same package gives the same bytes. */
    lxw_doc_properties properties = {.created = 946684800};
    note(&writer, workbook_set_properties(writer.book, &properties));
    add_formats(&writer);
    for (guint i = 0; i < count; i++)
        write_page(&writer, pages[i]);
    note(&writer, workbook_close(writer.book));
    return writer.error;
}

static GBytes *workbook_of(Page *const *pages, guint count, GError **error) {
    /* libxlsxwriter writes only to a file, and prints numbers in the thread's locale. */
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("beckon-XXXXXX.xlsx", &path, error);
    if (file < 0)
        return NULL;
    g_close(file, NULL);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    lxw_error failure = write_workbook(pages, count, path);
    uselocale(previous);
    freelocale(plain);

    char *bytes = NULL;
    gsize size = 0;
    if (failure)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot make the workbook in %s: %s", g_get_tmp_dir(),
                    lxw_strerror(failure));
    else
        g_file_get_contents(path, &bytes, &size, error);
    g_unlink(path);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

GBytes *ed_sheet_export_xlsx(EdProject *project, EdTableKind kind, GError **error) {
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)free_page);
    for (EdTableKind each = 0; each < ED_TABLE_COUNT; each++)
        if (kind == ED_TABLE_ANY || kind == each)
            g_ptr_array_add(pages, page_of_table(project, each));
    return workbook_of((Page *const *)pages->pdata, pages->len, error);
}

GBytes *ed_sheet_export_changes(const GArray *numbers, const double *values, bool as_workbook, GError **error) {
    Page *page = new_page(ED_TABLE_NUMBERS, 1);
    add_header(page, "path", ED_COLUMN_KEY);
    add_header(page, "value", ED_COLUMN_FIELD);
    add_header(page, ED_BASELINE_HEADER, ED_COLUMN_INFO);
    for (guint i = 0; i < numbers->len; i++)
        add_change(page, numbers, values, i);
    GBytes *sheet = as_workbook ? workbook_of(&page, 1, error) : csv_of(page);
    free_page(page);
    return sheet;
}
