/* The state that the files of the matrix share. */
#pragma once

#include "ui/tuning/tuning.h"

enum { ED_MATRIX_ROW_HEIGHT = 28, ED_MATRIX_PADDING = 8 };

/* A column as it is shown. The first holds the rows' names and does not scroll. */
typedef struct EdLane {
    const EdColumn *column;
    char *title;
    double x, width; /* before scrolling */
} EdLane;

struct _EdMatrix {
    GtkWidget parent_instance;
    EdContext *context;
    EdTableKind kind;
    char *filter; /* folded */
    EdTable *table;
    gboolean is_stale; /* the project changed while the page was hidden */
    GPtrArray *rows;   /* the EdRows that pass the filter */
    GArray *lanes;     /* of EdLane */
    double header_height, width;
    int height;       /* as it was last allocated */
    guint row, lane;  /* the cursor */
    GHashTable *free; /* the set of paths that tuning may move */
    GtkWidget *entry;
    gboolean is_editing;
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */
};

static inline const EdLane *ed_matrix_lane(const EdMatrix *self, guint lane) {
    return &g_array_index(self->lanes, EdLane, lane);
}

static inline EdCell ed_matrix_cell(const EdMatrix *self, guint row, guint lane) {
    return (EdCell){self->table, self->rows->pdata[row], ed_matrix_lane(self, lane)->column};
}

/* Many narrow columns fit only under slanted titles. */
static inline gboolean ed_matrix_is_slanted(const EdMatrix *self) {
    return self->kind == ED_TABLE_INTERACTIONS;
}

double ed_matrix_scroll(const EdMatrix *self, GtkOrientation orientation);
graphene_rect_t ed_matrix_bounds(const EdMatrix *self, guint row, guint lane);
gboolean ed_matrix_pick(const EdMatrix *self, double x, double y, guint *row, guint *lane);
void ed_matrix_row_names(const EdMatrix *self, const EdRow *row, char **first, char **second);
void ed_matrix_move_to(EdMatrix *self, guint row, guint lane);
void ed_matrix_say(EdMatrix *self, const char *text, gboolean is_error);
char *ed_matrix_describe(const EdMatrix *self, guint row, guint lane);

void ed_matrix_paint(GtkWidget *widget, GtkSnapshot *snapshot);
void ed_matrix_init_input(EdMatrix *self);
void ed_matrix_stop_editing(EdMatrix *self);
gboolean ed_matrix_refuses_commit(EdMatrix *self); /* for the context's "commit" */
