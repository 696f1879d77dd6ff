/* What the files that read a sheet into a plan share. */
#pragma once

#include "core/sheet/sheet.h"

/* A column of the grid that stands for one of the table. */
typedef struct EdColumnMatch {
    guint index;
    const EdColumn *column;
} EdColumnMatch;

/* One grid, read as one table. */
typedef struct EdReading {
    EdSheetPlan *plan;
    const EdGrid *grid;
    EdTable *table;
    const EdGridRow *header;
    int keys[ED_TABLE_KEYS], baseline; /* their columns in the grid; -1 if there is none */
    GArray *values;                    /* of EdColumnMatch */
    GPtrArray *strays;                 /* the EdGridCells of the header that name no column */
    unsigned notation;
    GHashTable *seen;      /* what a row stands for -> where it was first found, in any grid */
    GHashTable *baselines; /* a row's joined keys -> its unpacked baseline */
    GHashTable *columns;   /* a name in a baseline -> its EdColumn, or null */
} EdReading;

/* A cell of the sheet beside the cell of the package that it stands for. */
typedef struct EdEntry {
    const EdGridRow *row;
    guint index; /* its column in the grid */
    EdCell cell;
    const char *exported; /* null without a baseline */
} EdEntry;

static inline const EdGridRow *ed_grid_row(const EdGrid *grid, guint index) {
    return &g_array_index(grid->rows, EdGridRow, index);
}

/* sheet_import.c */
void ed_sheet_add_problem(EdSheetPlan *plan, bool is_error, const char *code, guint line, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
char *ed_reading_place(const EdReading *reading, const EdGridRow *row, guint column); /* "needs!C5" */
void ed_reading_complain(const EdReading *reading, bool is_error, const char *code, const EdGridRow *row, guint column,
                         const char *format, ...) G_GNUC_PRINTF(6, 7);

/* sheet_header.c */
bool ed_sheet_is_header(const EdTable *table, const EdGridRow *row);
const EdGridRow *ed_sheet_find_header(EdSheetPlan *plan, const EdGrid *grid, EdTable **table);
const EdColumn *ed_sheet_find_column(const EdTable *table, const char *header); /* by a former id, too */
void ed_reading_match_columns(EdReading *reading);

/* sheet_rows.c */
void ed_sheet_read_grids(EdSheetPlan *plan, const GPtrArray *grids);

/* sheet_merge.c */
void ed_reading_merge(const EdReading *reading, const EdEntry *entry);
