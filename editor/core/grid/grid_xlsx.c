/* Reads the worksheets of an .xlsx file: a zip of XML parts. */
#include "core/grid/grid.h"

#include <libxml/xmlreader.h>
#include <zip.h>

enum {
    MOST_UNPACKED_BYTES = 256 << 20,
    MOST_WORKSHEETS = 256,
    MOST_MERGED_CELLS = 50000,
    MOST_ROWS = 1 << 20,
    LONGEST_TEXT = 128 << 10
};

typedef struct Range {
    guint top, left, bottom, right;
} Range;

typedef struct Book {
    zip_t *zip;
    gsize unpacked;
    GError *error;
    const char *folder;  /* of the workbook's part */
    GHashTable *targets; /* a relationship's id, and the last word of its type -> the part's path */
    GPtrArray *sheets;   /* name, path, name, path, ... */
    GPtrArray *strings;
    GHashTable *formats; /* the id of a custom number format -> whether it shows a date */
    GByteArray *styles;  /* for each cell style, likewise */
    guint cell_count, merged_count;
    bool is_uncalculated; /* what its formulas have stored is only a placeholder, or out of date */
    /* The worksheet that is being read: */
    EdGrid *grid;
    guint row, column, last_column;
    GArray *merged; /* of Range */
} Book;

static void refuse(Book *book, const char *message) {
    if (!book->error)
        g_set_error_literal(&book->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
}

static void refuse_damaged(Book *book) {
    refuse(book, "the workbook is damaged; open it in a spreadsheet and save it again");
}

/* ---- Parts ---- */

static bool is(const xmlNode *node, const char *name) {
    return node && node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

/* By its local name, so that strict and transitional workbooks read alike. */
static const char *attribute_of(const xmlNode *node, const char *name) {
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        if (g_str_equal(attribute->name, name) && attribute->children && attribute->children->content)
            return (const char *)attribute->children->content;
    return "";
}

static bool is_set(const xmlNode *node, const char *name, bool flag) {
    const char *value = attribute_of(node, name);
    return g_str_equal(value, flag ? "1" : "0") || g_str_equal(value, flag ? "true" : "false");
}

static const xmlNode *child_of(const xmlNode *node, const char *name) {
    const xmlNode *child = node->children;
    while (child && !is(child, name))
        child = child->next;
    return child;
}

static guint number_of(const char *text) {
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    return (guint)MIN(number, G_MAXINT);
}

#if LIBXML_VERSION >= 21200
typedef const xmlError XmlError;
#else
typedef xmlError XmlError;
#endif

static void ignore_error(void *user, XmlError *error) {
    (void)user;
    (void)error;
}

typedef void (*Visitor)(Book *book, const xmlNode *element);

static void visit_elements(Book *book, xmlTextReader *reader, Visitor visit) {
    int status = 0;
    while (!book->error && (status = xmlTextReaderRead(reader)) == 1) {
        if (xmlTextReaderNodeType(reader) == XML_READER_TYPE_DOCUMENT_TYPE)
            refuse(book, "the workbook has a DOCTYPE, which no spreadsheet writes");
        if (xmlTextReaderNodeType(reader) != XML_READER_TYPE_ELEMENT)
            continue;
        /* Only cells and strings are held whole; the rest streams by. */
        const xmlNode *element = xmlTextReaderCurrentNode(reader);
        if (is(element, "c") || is(element, "si"))
            element = xmlTextReaderExpand(reader);
        if (element)
            visit(book, element);
    }
    if (status < 0)
        refuse_damaged(book);
}

/* Reading to the very end is what makes libzip compare the checksum. Null if the part is damaged or too large. */
static GBytes *unpack(Book *book, zip_uint64_t index) {
    zip_stat_t status;
    if (zip_stat_index(book->zip, index, 0, &status) != 0)
        return NULL;
    if (status.size > MOST_UNPACKED_BYTES - book->unpacked) {
        refuse(book, "the workbook unpacks to more than the limit of 256 MiB");
        return NULL;
    }
    zip_file_t *file = zip_fopen_index(book->zip, index, 0);
    if (!file)
        return NULL;
    g_autofree char *bytes = g_malloc(status.size + 1);
    bool is_whole =
        zip_fread(file, bytes, status.size) == (zip_int64_t)status.size && zip_fread(file, bytes + status.size, 1) == 0;
    zip_fclose(file);
    return is_whole ? g_bytes_new_take(g_steal_pointer(&bytes), status.size) : NULL;
}

/* `path` starts with a slash. Returns false if there is no such part. */
static bool read_part(Book *book, const char *path, Visitor visit) {
    if (!path || book->error)
        return false;
    g_autofree char *windows_path = g_strdelimit(g_strdup(path), "/", '\\'); /* as PowerShell zips */
    zip_int64_t index = zip_name_locate(book->zip, path + 1, ZIP_FL_NOCASE);
    index = index < 0 ? zip_name_locate(book->zip, windows_path + 1, ZIP_FL_NOCASE) : index;
    if (index < 0)
        return false;
    g_autoptr(GBytes) part = unpack(book, (zip_uint64_t)index);
    gsize size = 0;
    const char *xml = part ? g_bytes_get_data(part, &size) : NULL;
    book->unpacked += size;
    xmlTextReader *reader = xml ? xmlReaderForMemory(xml, (int)size, NULL, NULL, XML_PARSE_NONET) : NULL;
    if (!reader) {
        refuse_damaged(book);
        return true;
    }
    xmlTextReaderSetStructuredErrorHandler(reader, ignore_error, NULL);
    visit_elements(book, reader, visit);
    xmlFreeTextReader(reader);
    return true;
}

/* A workbook need not have such a part; but if it names one, it must be there. */
static void read_related_part(Book *book, const char *type, Visitor visit) {
    const char *path = g_hash_table_lookup(book->targets, type);
    if (path && !read_part(book, path, visit))
        refuse_damaged(book);
}

static void visit_relationship(Book *book, const xmlNode *element) {
    if (!is(element, "Relationship"))
        return;
    g_autofree char *path = g_canonicalize_filename(attribute_of(element, "Target"), book->folder);
    const char *type = strrchr(attribute_of(element, "Type"), '/');
    g_hash_table_insert(book->targets, g_strdup(attribute_of(element, "Id")), g_strdup(path));
    if (type)
        g_hash_table_insert(book->targets, g_strdup(type), g_strdup(path));
}

static void visit_workbook(Book *book, const xmlNode *element) {
    if (is(element, "calcPr"))
        book->is_uncalculated =
            is_set(element, "fullCalcOnLoad", true) ||
            (g_str_equal(attribute_of(element, "calcMode"), "manual") && is_set(element, "calcOnSave", false));
    /* A module of macros is listed as a sheet without a part. */
    if (!is(element, "sheet") || !*attribute_of(element, "id"))
        return;
    if (book->sheets->len / 2 >= MOST_WORKSHEETS)
        refuse(book, "the workbook has more than the limit of 256 worksheets");
    g_ptr_array_add(book->sheets, g_strdup(attribute_of(element, "name")));
    g_ptr_array_add(book->sheets, g_strdup(g_hash_table_lookup(book->targets, attribute_of(element, "id"))));
}

/* ---- Text ---- */

/* A workbook writes characters that XML cannot hold as _x000D_. */
static void append_unescaped(GString *out, const char *text) {
    for (; *text; text++) {
        gunichar c = 0;
        if (text[0] == '_' && text[1] == 'x' && strspn(text + 2, "0123456789abcdefABCDEF") == 4 && text[6] == '_')
            c = (gunichar)g_ascii_strtoull(text + 2, NULL, 16);
        if (c && g_unichar_validate(c)) {
            g_string_append_unichar(out, c);
            text += 6;
        } else {
            g_string_append_c(out, *text);
        }
    }
}

static void append_content(GString *out, const xmlNode *element) {
    for (const xmlNode *text = element ? element->children : NULL; text; text = text->next)
        if ((text->type == XML_TEXT_NODE || text->type == XML_CDATA_SECTION_NODE) && text->content)
            append_unescaped(out, (const char *)text->content);
}

/* Plain, or in runs of different fonts. Phonetic guides are left out. */
static void append_rich_text(GString *out, const xmlNode *element) {
    for (const xmlNode *child = element ? element->children : NULL; child; child = child->next)
        if (is(child, "t") || is(child, "r"))
            append_content(out, is(child, "t") ? child : child_of(child, "t"));
}

static void visit_string(Book *book, const xmlNode *element) {
    if (!is(element, "si"))
        return;
    GString *text = g_string_new(NULL);
    append_rich_text(text, element);
    if (text->len > LONGEST_TEXT || book->strings->len >= ED_GRID_MOST_CELLS)
        refuse(book, "the workbook has a text beyond the limit of 128 KiB, or more than 2,000,000 texts");
    g_ptr_array_add(book->strings, g_strdup(text->str));
    g_string_free(text, TRUE);
}

/* ---- Number formats ---- */

static bool is_date_code(const char *code) {
    for (; *code; code++) {
        const char *end = NULL;
        if (*code == '[' && code[1] && strchr("hHmMsS", code[1]) && (code[2] == ']' || code[2] == code[1]))
            return true;
        if (*code == '"' || *code == '[')
            end = strchr(code + 1, *code == '"' ? '"' : ']');
        else if (strchr("\\_*", *code) && code[1])
            end = code + 1;
        else if (strchr("dDmMyYhHsS", *code))
            return true;
        code = end ? end : code;
    }
    return false;
}

static bool is_date_format(const Book *book, guint id) {
    void *is_date = NULL;
    if (g_hash_table_lookup_extended(book->formats, GUINT_TO_POINTER(id), NULL, &is_date))
        return is_date != NULL;
    /* The built-in ones, the East Asian among them. */
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

static void visit_style(Book *book, const xmlNode *element) {
    guint format = number_of(attribute_of(element, "numFmtId"));
    if (is(element, "numFmt") && is(element->parent, "numFmts")) {
        g_hash_table_insert(book->formats, GUINT_TO_POINTER(format),
                            GINT_TO_POINTER(is_date_code(attribute_of(element, "formatCode"))));
    } else if (is(element, "xf") && is(element->parent, "cellXfs")) {
        guint8 is_date = is_date_format(book, format);
        g_byte_array_append(book->styles, &is_date, 1);
    }
}

/* ---- Cells ---- */

/* Returns what follows "C5", or null. */
static const char *read_address(const char *text, guint *row, guint *column) {
    guint letters = 0;
    for (; g_ascii_isalpha(*text) && letters <= ED_GRID_MOST_COLUMNS; text++)
        letters = letters * 26 + (guint)(g_ascii_toupper(*text) - 'A' + 1);
    guint number = g_ascii_isdigit(*text) ? number_of(text) : 0;
    if (!letters || letters > ED_GRID_MOST_COLUMNS || !number || number > MOST_ROWS)
        return NULL;
    *row = number;
    *column = letters - 1;
    return text + strspn(text, "0123456789");
}

static EdGridType read_value(Book *book, const xmlNode *cell, GString *text) {
    const char *type = attribute_of(cell, "t");
    if (g_str_equal(type, "inlineStr") && child_of(cell, "is")) {
        append_rich_text(text, child_of(cell, "is"));
        return ED_GRID_TEXT;
    }
    append_content(text, child_of(cell, "v"));
    bool is_text = g_str_equal(type, "str") || g_str_equal(type, "inlineStr");
    if (child_of(cell, "f") && (book->is_uncalculated || (is_text ? !child_of(cell, "v") : !text->len))) {
        g_string_assign(text, "=");
        append_content(text, child_of(cell, "f"));
        return ED_GRID_NO_RESULT;
    }
    if (is_text || !text->len)
        return ED_GRID_TEXT;
    if (g_str_equal(type, "s")) {
        guint index = number_of(text->str);
        if (index < book->strings->len)
            g_string_assign(text, book->strings->pdata[index]);
        else
            refuse_damaged(book);
        return ED_GRID_TEXT;
    }
    if (g_str_equal(type, "b")) {
        g_string_assign(text, g_str_equal(text->str, "0") || g_str_equal(text->str, "false") ? "false" : "true");
        return ED_GRID_TEXT;
    }
    if (g_str_equal(type, "e"))
        return ED_GRID_ERROR;
    guint style = number_of(attribute_of(cell, "s"));
    return g_str_equal(type, "d") || (style < book->styles->len && book->styles->data[style]) ? ED_GRID_DATE
                                                                                              : ED_GRID_NUMBER;
}

/* One long shared text in every cell must not cost more than a file that spells it out. */
static void add_cell(Book *book, EdGrid *grid, guint row, guint column, EdGridType type, const char *text) {
    book->unpacked += strlen(text);
    if (*text && (++book->cell_count > ED_GRID_MOST_CELLS || book->unpacked > MOST_UNPACKED_BYTES))
        refuse(book, "the workbook is beyond the limit of 2,000,000 filled cells or 256 MiB");
    if (*text)
        book->last_column = MAX(book->last_column, column);
    if (!book->error)
        ed_grid_add(grid, row, column, type, text, &book->error);
}

static void visit_worksheet(Book *book, const xmlNode *element) {
    const char *address = attribute_of(element, "r");
    if (is(element, "row")) {
        book->row = *address ? number_of(address) : book->row + 1;
        book->column = 0;
    } else if (is(element, "c") && is(element->parent, "row")) {
        if (*address && !read_address(address, &book->row, &book->column))
            refuse_damaged(book);
        g_autoptr(GString) text = g_string_new(NULL);
        EdGridType type = read_value(book, element, text);
        add_cell(book, book->grid, book->row, book->column++, type, text->str);
    } else if (is(element, "mergeCell")) {
        Range range;
        const char *rest = read_address(attribute_of(element, "ref"), &range.top, &range.left);
        if (rest && *rest == ':' && read_address(rest + 1, &range.bottom, &range.right))
            g_array_append_val(book->merged, range);
    }
}

/* The index of the first row that is not above this one. */
static guint find_row(const GArray *rows, guint number) {
    guint low = 0;
    for (guint high = rows->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(rows, EdGridRow, middle).number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void put_merged(Book *book, EdGridRow *row, const EdGridCell *cell) {
    if (++book->merged_count > MOST_MERGED_CELLS)
        refuse(book, "the workbook has more than the limit of 50,000 merged cells");
    guint place = 0;
    while (place < row->cells->len && g_array_index(row->cells, EdGridCell, place).column < cell->column)
        place++;
    if (ed_grid_cell(row, cell->column))
        g_array_remove_index(row->cells, place);
    g_array_insert_vals(row->cells, place, cell, 1);
}

/* A cell that is merged downwards counts in each of its rows: one object's name beside all its interactions. What it
 * covers sideways is marked, up to the last column in use. */
static void fill_merged(Book *book, const Range *range) {
    GArray *rows = book->grid->rows;
    EdGridCell first = {0};
    for (guint i = find_row(rows, range->top); i < rows->len && !book->error; i++) {
        EdGridRow *row = &g_array_index(rows, EdGridRow, i);
        if (row->number > range->bottom)
            break;
        if (row->number == range->top && ed_grid_cell(row, range->left))
            first = *ed_grid_cell(row, range->left);
        else if (first.text)
            put_merged(book, row, &first);
        for (guint column = range->left + 1; column <= MIN(range->right, book->last_column) && !book->error; column++)
            put_merged(book, row, &(EdGridCell){column, ED_GRID_MERGED, "(merged)"});
    }
}

static EdGrid *read_worksheet(Book *book, const char *name, const char *path) {
    book->grid = ed_grid_new(name);
    book->row = book->column = book->last_column = 0;
    g_array_set_size(book->merged, 0);
    if (!read_part(book, path, visit_worksheet))
        refuse_damaged(book);
    for (guint i = 0; i < book->merged->len; i++)
        fill_merged(book, &g_array_index(book->merged, Range, i));
    return g_steal_pointer(&book->grid);
}

static void read_book(Book *book, GPtrArray *grids) {
    book->folder = "/";
    read_part(book, "/_rels/.rels", visit_relationship);
    g_autofree char *path = g_strdup(g_hash_table_lookup(book->targets, "/officeDocument"));
    g_autofree char *folder = g_path_get_dirname(path ? path : "/");
    g_autofree char *name = g_path_get_basename(path ? path : "/");
    g_autofree char *relationships = g_strdup_printf("%s/_rels/%s.rels", folder[1] ? folder : "", name);
    book->folder = folder;
    if (path && read_part(book, relationships, visit_relationship))
        read_part(book, path, visit_workbook);
    book->folder = NULL;
    if (!book->sheets->len)
        refuse(book, "this is no .xlsx workbook; save it as .xlsx or CSV");

    read_related_part(book, "/sharedStrings", visit_string);
    read_related_part(book, "/styles", visit_style);
    for (guint i = 0; i < book->sheets->len && !book->error; i += 2)
        g_ptr_array_add(grids, read_worksheet(book, book->sheets->pdata[i], book->sheets->pdata[i + 1]));
}

GPtrArray *ed_grid_read_xlsx(const void *bytes, gsize size, GError **error) {
    g_autoptr(GPtrArray) grids = g_ptr_array_new_with_free_func((GDestroyNotify)ed_grid_free);
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, NULL);
    Book book = {
        .zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL,
        .targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .sheets = g_ptr_array_new_with_free_func(g_free),
        .strings = g_ptr_array_new_with_free_func(g_free),
        .formats = g_hash_table_new(NULL, NULL),
        .styles = g_byte_array_new(),
        .merged = g_array_new(FALSE, FALSE, sizeof(Range)),
    };
    if (book.zip) {
        read_book(&book, grids);
        zip_discard(book.zip);
    } else {
        refuse_damaged(&book);
        zip_source_free(source);
    }
    g_hash_table_unref(book.targets);
    g_ptr_array_unref(book.sheets);
    g_ptr_array_unref(book.strings);
    g_hash_table_unref(book.formats);
    g_byte_array_unref(book.styles);
    g_array_unref(book.merged);
    if (!book.error)
        return g_steal_pointer(&grids);
    g_propagate_error(error, book.error);
    return NULL;
}
