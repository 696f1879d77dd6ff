/* The tuning sheet: a project's tables as CSV or .xlsx, and back. */
#pragma once

#include "core/sheet/numbers.h"

/* ---- Export ---- */

/* Each row ends in its baseline. */
GBytes *ed_sheet_export_csv(EdProject *project, EdTableKind kind);
GBytes *ed_sheet_export_xlsx(EdProject *project, EdTableKind kind, GError **error); /* ED_TABLE_ANY: all of them */

/* A sheet of paths that gives each EdNumber a new value when it is imported. The project keeps its own. */
GBytes *ed_sheet_export_changes(const GArray *numbers, const double *values, bool as_workbook, GError **error);

/* ---- Import ---- */

enum { ED_SHEET_MOST_PROBLEMS = 200 }; /* that a plan lists */

/* Who wins where a cell has changed both in the sheet and in the package since it was exported. */
typedef enum EdSheetPreference {
    ED_SHEET_PREFER_NEITHER,
    ED_SHEET_PREFER_SHEET,
    ED_SHEET_PREFER_PACKAGE
} EdSheetPreference;

typedef struct EdSheetOptions {
    EdTableKind table;    /* the one to look for, or ED_TABLE_ANY to go by the headers */
    const char *encoding; /* of CSV, as iconv names it; null for UTF-8 or what a byte-order mark says */
    EdSheetPreference prefer;
} EdSheetOptions;

typedef struct EdSheetChange {
    EdCell cell;
    char *name;           /* "toilet.use bladder" */
    char *exported;       /* null without a baseline */
    char *before, *after; /* in the package, and in the sheet; "" for nothing */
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
    EdSheetOptions options;
    GArray *changes;   /* of EdSheetChange, as are the next two */
    GArray *kept;      /* what stays as the package has it, which is newer than the sheet */
    GArray *conflicts; /* each is an error, too */
    GArray *problems;  /* of EdSheetProblem */
    guint error_count;
    bool needs_encoding; /* naming one may mend some of the errors */
    EdTable *tables[ED_TABLE_COUNT];
} EdSheetPlan;

/* Reads a sheet of either format from memory, and changes nothing. Any bytes will do: what is wrong comes back as
 * problems. `options` may be null. */
EdSheetPlan *ed_sheet_plan(EdProject *project, const void *bytes, gsize size, const EdSheetOptions *options);

/* Makes all the changes as one undo step. If the plan has errors, or the checker would find new ones, it changes
 * nothing and returns false; what the checker newly finds joins the plan's problems. */
bool ed_sheet_apply(EdSheetPlan *plan);

void ed_sheet_plan_free(EdSheetPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdSheetPlan, ed_sheet_plan_free)
