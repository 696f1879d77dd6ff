/* Reads CSV. */
#include "core/grid/grid.h"

#include <csv.h>

char *ed_grid_decode(const void *bytes, gsize size, const char *encoding, GError **error) {
    if (!encoding && size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        encoding = "UTF-16";
    gsize length = size;
    g_autofree char *text = encoding && size ? g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, &length, NULL)
                                             : g_strndup(size ? bytes : "", size);
    if (!text || strlen(text) != length) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "this is not text in %s; save it as CSV UTF-8 or .xlsx, or name its encoding",
                    encoding ? encoding : "UTF-8");
        return NULL;
    }
    if (length && text[length - 1] == '\x1A') /* the end-of-file mark of DOS */
        text[length - 1] = '\0';
    return g_strdup(g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text);
}

typedef struct Reader {
    EdGrid *grid;
    guint row, column;
    int last_end;
    bool is_utf8; /* the whole file, as a few letters of any code page can pass for it */
    GError *error;
} Reader;

static void read_field(void *field, size_t size, void *user) {
    Reader *reader = user;
    const char *text = size ? field : "";
    g_autofree char *raw =
        reader->is_utf8 || g_str_is_ascii(text) ? NULL : g_convert(text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    if (!reader->error)
        ed_grid_add(reader->grid, reader->row, reader->column, raw ? ED_GRID_UNDECODED : ED_GRID_TEXT, raw ? raw : text,
                    &reader->error);
    reader->column++;
}

static void end_row(int end, void *user) {
    Reader *reader = user;
    GArray *rows = reader->grid->rows;
    if (rows->len && g_array_index(rows, EdGridRow, rows->len - 1).number == reader->row)
        g_array_index(rows, EdGridRow, rows->len - 1).width = reader->column;
    if (reader->column || end != '\n' || reader->last_end != '\r')
        reader->row++;
    reader->column = 0;
    reader->last_end = end;
}

EdGrid *ed_grid_read_csv(const char *text, char delimiter, GError **error) {
    g_autoptr(EdGrid) grid = ed_grid_new(NULL);
    Reader reader = {.grid = grid, .row = 1, .is_utf8 = g_utf8_validate(text, -1, NULL)};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, 1 << 20);
    size_t size = strlen(text);
    bool parsed = csv_parse(&parser, text, size, read_field, end_row, &reader) == size;
    /* A stray quote inside a cell is harmless; one that is never closed swallows the rest of the file. */
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    parsed = parsed && csv_fini(&parser, read_field, end_row, &reader) == 0;
    csv_free(&parser);

    if (reader.error) {
        g_propagate_error(error, reader.error);
        return NULL;
    }
    if (!parsed) {
        g_autofree char *address = ed_grid_address(reader.row, reader.column);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "the quote that opens cell %s is never closed",
                    address);
        return NULL;
    }
    return g_steal_pointer(&grid);
}
