/* A spreadsheet as it was saved: cells of text, with no meaning yet. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

enum { ED_GRID_MOST_BYTES = 64 << 20, ED_GRID_MOST_CELLS = 2000000, ED_GRID_MOST_COLUMNS = 16384 };

typedef enum EdGridType {
    ED_GRID_TEXT,      /* as typed; all that CSV has */
    ED_GRID_NUMBER,    /* with a decimal point, whatever the spreadsheet's language */
    ED_GRID_DATE,      /* a number that shows as a date or a time */
    ED_GRID_ERROR,     /* a formula that failed */
    ED_GRID_NO_RESULT, /* a formula that was never calculated, or is due to be */
    ED_GRID_MERGED,    /* covered by a cell to its left */
    ED_GRID_UNDECODED  /* in CSV that is not UTF-8: each byte stands as the character with its number */
} EdGridType;

typedef struct EdGridCell {
    guint column; /* from 0 */
    EdGridType type;
    const char *text; /* valid UTF-8; trimmed; not empty */
} EdGridCell;

typedef struct EdGridRow {
    guint number;  /* from 1, as the spreadsheet shows it */
    guint width;   /* in CSV, how many fields it has, empty ones too; else 0 */
    GArray *cells; /* of EdGridCell, by column */
} EdGridRow;

typedef struct EdGrid {
    char *name;   /* of the worksheet; null for CSV */
    GArray *rows; /* of EdGridRow, by number; only those that hold something */
    guint cell_count;
    GStringChunk *texts;
} EdGrid;

EdGrid *ed_grid_new(const char *name);
void ed_grid_free(EdGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdGrid, ed_grid_free)

/* Cells come in reading order; blank ones are left out. Fails if one is out of order or beyond a limit. */
bool ed_grid_add(EdGrid *grid, guint row, guint column, EdGridType type, const char *text, GError **error);
const EdGridCell *ed_grid_cell(const EdGridRow *row, guint column); /* null if it is blank */

char *ed_grid_address(guint row, guint column); /* "C5" */
char *ed_grid_trim(const char *text);           /* without any kind of space round it, and with plain line breaks */

/* ---- Reading ---- */

/* Turns text in the named encoding into UTF-8. Without a name, only a byte-order mark names one, and anything else
 * comes back as it is. */
char *ed_grid_decode(const void *bytes, gsize size, const char *encoding, GError **error);
EdGrid *ed_grid_read_csv(const char *text, char delimiter, GError **error);

/* An EdGrid for each worksheet, in an array that frees them. */
GPtrArray *ed_grid_read_xlsx(const void *bytes, gsize size, GError **error);

/* Whether a spreadsheet would take this text in a CSV file for a formula, a number or a date. Such text is written
 * after an apostrophe, which reading takes off again. */
bool ed_grid_needs_apostrophe(const char *text);
