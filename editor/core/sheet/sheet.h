/* The tuning sheet: a project's tables as CSV or .xlsx, and back. */
#pragma once

#include "core/sheet/table.h"

/* ---- Export ---- */

GBytes *ed_sheet_export_csv(EdProject *project, EdTableKind kind);
GBytes *ed_sheet_export_xlsx(EdProject *project, EdTableKind kind, GError **error); /* ED_TABLE_ANY: all of them */

/* ---- Import ---- */

enum { ED_SHEET_MOST_PROBLEMS = 200 }; /* that a plan lists */

typedef struct EdSheetChange {
    EdCell cell;
    char *name;           /* "toilet.use bladder" */
    char *before, *after; /* as the cell reads; "" for nothing */
    char *value;          /* for ed_cell_set() */
    char *place;          /* "C5", or "needs!C5" in a workbook */
    guint line;
} EdSheetChange;

typedef struct EdSheetProblem {
    bool is_error;
    const char *code; /* a stable word */
    guint line;       /* the row; 0 if it is about the whole file */
    char *message;    /* starts with the cell, if there is one */
} EdSheetProblem;

/* What importing a sheet would do. */
typedef struct EdSheetPlan {
    EdProject *project;
    GArray *changes;  /* of EdSheetChange */
    GArray *problems; /* of EdSheetProblem */
    guint error_count;
    EdTable *tables[ED_TABLE_COUNT];
} EdSheetPlan;

/* Reads a sheet of either format from memory, and changes nothing. Any bytes will do: what is wrong comes back as
 * problems. `kind` is the table to look for, or ED_TABLE_ANY to go by the headers. */
EdSheetPlan *ed_sheet_plan(EdProject *project, const void *bytes, gsize size, EdTableKind kind);

/* Makes all the changes as one undo step. If the plan has errors, or the checker would find new ones, it changes
 * nothing and returns false; what the checker newly finds joins the plan's problems. */
bool ed_sheet_apply(EdSheetPlan *plan);

void ed_sheet_plan_free(EdSheetPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdSheetPlan, ed_sheet_plan_free)

/* For the files that make plans. */
void ed_sheet_add_problem(EdSheetPlan *plan, bool is_error, const char *code, guint line, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
void ed_sheet_read_grids(EdSheetPlan *plan, const GPtrArray *grids, EdTableKind kind);
bool ed_sheet_has_header(EdSheetPlan *plan, const EdGrid *grid, EdTableKind kind);
