/* The tuning tables: views of a project's values as rows and columns, for the sheet and the Tuning page.
 *
 * Rows are what the edited package itself writes; an inherited interaction is tuned where it is written. Cells are read
 * from the tree when asked for, so a table stays true through edits of values. */
#pragma once

#include "core/grid/grid.h"
#include "core/project/project.h"

typedef enum EdTableKind {
    ED_TABLE_INTERACTIONS,
    ED_TABLE_NEEDS,
    ED_TABLE_ATTRIBUTES,
    ED_TABLE_TRANSLATIONS,
    ED_TABLE_NUMBERS, /* every plain number or duration that the others do not hold */
    ED_TABLE_COUNT,
    ED_TABLE_ANY = ED_TABLE_COUNT
} EdTableKind;

enum { ED_TABLE_KEYS = 2 }; /* the most columns that name a row */

typedef enum EdColumnRole {
    ED_COLUMN_KEY,
    ED_COLUMN_INFO, /* an attribute that is shown, and never imported */
    ED_COLUMN_NEED,
    ED_COLUMN_REASON,
    ED_COLUMN_FIELD, /* an attribute of the row's element */
    ED_COLUMN_LANGUAGE
} EdColumnRole;

typedef struct EdColumn {
    guint index;
    EdColumnRole role;
    char *id;
    char *header;             /* the id; after "need:" or the like where another column has the same */
    const BkNode *definition; /* of a need or reason */
} EdColumn;

typedef enum EdCellType {
    ED_CELL_FIXED, /* nothing can be entered */
    ED_CELL_NUMBER,
    ED_CELL_INTEGER,
    ED_CELL_DURATION,
    ED_CELL_FLAG,
    ED_CELL_TEXT
} EdCellType;

typedef struct EdRow {
    guint index;
    char *keys[ED_TABLE_KEYS]; /* the second may be "" */
    const BkNode *node;        /* the interaction, need, `has` or attribute; for a translation, the object */
    const BkField *field;      /* in the table of numbers: the attribute of `node`, and how it is written */
    EdCellType type;
} EdRow;

typedef struct EdTable {
    EdTableKind kind;
    EdProject *project;
    GPtrArray *columns, *rows;
    guint key_count; /* the first columns, which name the row */
    GHashTable *row_by_keys, *row_by_former_keys;
} EdTable;

EdTable *ed_table_new(EdProject *project, EdTableKind kind);
void ed_table_free(EdTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdTable, ed_table_free)

const char *ed_table_name(EdTableKind kind); /* "interactions" */

/* Keys and headers as people retype them: in any letter case, and with spaces for underscores. */
char *ed_table_fold(const char *text);
const EdRow *ed_table_find_row(const EdTable *table, const char *first, const char *second);
const EdColumn *ed_table_find_column(const EdTable *table, const char *header);
bool ed_column_is_named(const EdColumn *column, const char *folded_header);
char *ed_column_full_name(const EdColumn *column);               /* "need:fun", whatever the other columns are called */
char *ed_table_join_keys(const char *first, const char *second); /* the same for all spellings of one row's keys */

/* Likewise, by ids that `was` lists. */
const EdRow *ed_table_find_renamed_row(EdTable *table, const char *first, const char *second);
const EdColumn *ed_table_find_renamed_column(const EdTable *table, const char *header);

/* The column for a header such as "fr" or "language:pt-br", added to a table of translations. Null if it is none. */
const EdColumn *ed_table_add_language(EdTable *table, const char *header);

/* ---- Cells ---- */

typedef struct EdCell {
    const EdTable *table;
    const EdRow *row;
    const EdColumn *column;
} EdCell;

/* Between the values of one cell, where an interaction serves one reason several times. */
#define ED_CELL_SEPARATOR " | "

EdCellType ed_cell_type(const EdCell *cell);
const BkField *ed_cell_field(const EdCell *cell);                 /* the attribute behind it; null for a translation */
char *ed_cell_get(const EdCell *cell);                            /* the value, else its default, else "" */
char *ed_cell_default(const EdCell *cell);                        /* what it holds once it is emptied */
void ed_cell_set(const EdCell *cell, const char *value);          /* one step. "" empties it. */
const BkNode *ed_cell_node(const EdCell *cell);                   /* the element that holds its value, else the row's */
const BkNode *ed_cell_holder(const EdCell *cell, guint part);     /* of one of its numbers; null if there is none */
char *ed_cell_name(const EdCell *cell);                           /* "toilet.use bladder" */
char *ed_cell_path(const EdCell *cell);                           /* "toilet/use/bladder" */
void ed_cell_range(const EdCell *cell, double *min, double *max); /* of a number; may be infinite */

/* The cell with this path. `tables` are by EdTableKind; any may be null. */
bool ed_cell_find(EdTable *const *tables, const char *path, EdCell *cell);

/* The decimal marks that a sheet is seen to use; they settle what "1,250" is. */
typedef enum EdNotation { ED_NOTATION_POINT = 1, ED_NOTATION_COMMA = 2 } EdNotation;
unsigned ed_notation_of(const char *text);

/* What someone entered (null: nothing) as a value for ed_cell_set(). If it means what the cell holds, the result equals
 * ed_cell_get(). Fails with a sentence that gives the cause and the cure; in G_CONVERT_ERROR if that is to name the
 * encoding. */
char *ed_cell_parse(const EdCell *cell, const EdGridCell *entered, unsigned notation, GError **error);

/* The same, as if the cell held `current`. */
char *ed_cell_parse_over(const EdCell *cell, const char *current, const EdGridCell *entered, unsigned notation,
                         GError **error);

/* Whether an entry is `value` as a spreadsheet may hand it back. It needs no cell, which may be gone. */
bool ed_entry_means(const EdGridCell *entered, const char *value, bool is_text, unsigned notation);
