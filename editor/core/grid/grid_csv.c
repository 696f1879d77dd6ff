/* Reads CSV in the encodings that spreadsheets save it in. */
#include "core/grid/grid.h"

#include <csv.h>

static const char *encoding_of(const char *bytes, gsize size) {
    static const struct {
        const char *mark;
        gsize size;
        const char *encoding;
    } marks[] = {{"\xFF\xFE\0\0", 4, "UTF-32LE"},
                 {"\0\0\xFE\xFF", 4, "UTF-32BE"},
                 {"\xFF\xFE", 2, "UTF-16LE"},
                 {"\xFE\xFF", 2, "UTF-16BE"},
                 {"\xEF\xBB\xBF", 3, "UTF-8"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (size >= marks[i].size && memcmp(bytes, marks[i].mark, marks[i].size) == 0)
            return marks[i].encoding;
    /* Without a mark, UTF-16 shows in the zero halves of its ASCII. */
    gsize zeros[2] = {0, 0};
    for (gsize i = 0; i < size; i++)
        zeros[i % 2] += bytes[i] == '\0';
    if (zeros[0] + zeros[1] > size / 8)
        return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    return g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "WINDOWS-1252";
}

/* Read as Windows-1252, the parts of a file that are UTF-8 would turn into nonsense. */
static bool holds_utf8(const char *bytes, gsize size) {
    for (gsize i = 0; i < size; i++)
        if ((guchar)bytes[i] == 0xC3 && g_utf8_get_char_validated(bytes + i, (gssize)(size - i)) < 0x100)
            return true;
    return false;
}

char *ed_grid_decode(const void *bytes, gsize size, GError **error) {
    if (!size)
        return g_strdup("");
    const char *encoding = encoding_of(bytes, size);
    gsize length = 0;
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, &length, NULL);
    bool mixed = g_str_equal(encoding, "WINDOWS-1252") && holds_utf8(bytes, size);
    if (!text || mixed || !g_utf8_validate_len(text, length, NULL)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "this is not text in one encoding (UTF-8, UTF-16 or Windows-1252); save it as CSV UTF-8 or .xlsx");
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
    GError *error;
} Reader;

static void read_field(void *field, size_t size, void *user) {
    Reader *reader = user;
    const char *text = size ? field : "";
    if (!reader->error)
        ed_grid_add(reader->grid, reader->row, reader->column, ED_GRID_TEXT, text, &reader->error);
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
    Reader reader = {.grid = grid, .row = 1};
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
