/* The parts of the Tuning page. */
#pragma once

#include "core/sheet/table.h"
#include "ui/context/context.h"

/* ---- The matrix: a tuning table, editable in place ----
 *
 *   "status" (const char *text, gboolean is_error)    What the current cell means, or why an entry was refused.
 *   "freed" (const char *path, gboolean is_free)      A cell was marked as free for tuning to move, or no longer is. */

#define ED_TYPE_MATRIX (ed_matrix_get_type())
G_DECLARE_FINAL_TYPE(EdMatrix, ed_matrix, ED, MATRIX, GtkWidget)

GtkWidget *ed_matrix_new(EdContext *context);
void ed_matrix_set_kind(EdMatrix *self, EdTableKind kind);
EdTableKind ed_matrix_get_kind(EdMatrix *self);

/* Keeps the rows whose names hold `text`, or that have a value in a column whose name does. */
void ed_matrix_set_filter(EdMatrix *self, const char *text);

/* Marks go by ed_cell_path(), and outlast the table that is shown. */
void ed_matrix_set_free(EdMatrix *self, const char *path, gboolean is_free);
void ed_matrix_toggle_free(EdMatrix *self); /* the current cell */
char *ed_matrix_get_number(EdMatrix *self); /* the current cell's path; null unless it holds a number */
gboolean ed_matrix_is_free(const EdMatrix *self, const char *path);

/* Where the cell with this ed_cell_name() is drawn, in the widget's coordinates. False if its row is not shown. */
gboolean ed_matrix_locate(EdMatrix *self, const char *name, graphene_rect_t *bounds);

/* ---- The sheet. `parent` is any widget of the window. ---- */

void ed_tuning_export(EdContext *context, GtkWidget *parent, EdTableKind csv_table); /* ED_TABLE_ANY: a workbook */
void ed_tuning_import(EdContext *context, GtkWidget *parent);
void ed_tuning_import_file(EdContext *context, GtkWidget *parent, GFile *file); /* lists the changes, and asks */

/* Asks where to save, and writes `bytes` there. */
void ed_tuning_save_as(EdContext *context, GtkWidget *parent, const char *title, const char *name, GBytes *bytes);

char *ed_tuning_package_id(EdContext *context);

/* ---- The panels: one tunes toward aims, the other runs the balance report ---- */

GtkWidget *ed_aims_new(EdContext *context, EdMatrix *matrix);
GtkWidget *ed_balance_new(EdContext *context, GtkWidget *tables); /* it can hide those, to fill the page */
