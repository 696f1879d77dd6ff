/* Paints the part of the matrix that is in view. */
#include "ui/tuning/matrix-private.h"

#include "check/values.h"

#include <math.h>

enum { SLANT_DEGREES = 60 };

typedef struct Painter {
    const EdMatrix *matrix;
    GtkSnapshot *snapshot;
    PangoLayout *layout;
    GdkRGBA ink, need, reason, loss, accent, free;
    float width, height, header;
    guint first_row, end_row;
} Painter;

static GdkRGBA faded(GdkRGBA colour, double alpha) {
    colour.alpha *= (float)alpha;
    return colour;
}

static void fill(const Painter *painter, GdkRGBA colour, float x, float y, float width, float height) {
    gtk_snapshot_append_color(painter->snapshot, &colour, &GRAPHENE_RECT_INIT(x, y, width, height));
}

/* Within `box`, cut short with an ellipsis. Returns the width that it took. */
static float write_text(const Painter *painter, const char *text, GdkRGBA colour, graphene_rect_t box,
                        PangoAlignment alignment) {
    pango_layout_set_text(painter->layout, text, -1);
    pango_layout_set_width(painter->layout, (int)MAX(box.size.width, 1) * PANGO_SCALE);
    pango_layout_set_alignment(painter->layout, alignment);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(painter->layout, &width, &height);
    gtk_snapshot_save(painter->snapshot);
    gtk_snapshot_translate(
        painter->snapshot,
        &GRAPHENE_POINT_INIT(box.origin.x, box.origin.y + floorf((box.size.height - (float)height) / 2)));
    gtk_snapshot_append_layout(painter->snapshot, painter->layout, &colour);
    gtk_snapshot_restore(painter->snapshot);
    return (float)width;
}

static graphene_rect_t inset(graphene_rect_t box, float x, float y) {
    graphene_rect_inset(&box, x, y);
    return box;
}

static GdkRGBA colour_of(const Painter *painter, const EdColumn *column) {
    if (column->role == ED_COLUMN_NEED)
        return painter->need;
    return column->role == ED_COLUMN_REASON ? painter->reason : painter->ink;
}

/* The larger the amount, against its need's range, or the priority, the deeper the tint. */
static void paint_tint(const Painter *painter, const EdCell *cell, const char *value, graphene_rect_t box) {
    double number = g_ascii_strtod(value, NULL), min = 0, max = 100;
    if (cell->column->role == ED_COLUMN_NEED) {
        bk_parse_number(bk_node_value(cell->column->definition, "min"), &min);
        bk_parse_number(bk_node_value(cell->column->definition, "max"), &max);
    }
    double strength = max > min ? fmin(fabs(number) / (max - min), 1) : 1;
    GskRoundedRect shape;
    box = inset(box, 2, 2);
    gtk_snapshot_push_rounded_clip(painter->snapshot, gsk_rounded_rect_init_from_rect(&shape, &box, 5));
    GdkRGBA tint = faded(number < 0 ? painter->loss : colour_of(painter, cell->column), 0.14 + 0.32 * strength);
    gtk_snapshot_append_color(painter->snapshot, &tint, &box);
    gtk_snapshot_pop(painter->snapshot);
}

static void paint_outline(const Painter *painter, graphene_rect_t box, GdkRGBA colour) {
    GskRoundedRect shape;
    gtk_snapshot_append_border(painter->snapshot, gsk_rounded_rect_init_from_rect(&shape, &box, 6),
                               (float[]){2, 2, 2, 2}, (GdkRGBA[]){colour, colour, colour, colour});
}

static void paint_cell(const Painter *painter, guint row, guint lane) {
    EdCell cell = ed_matrix_cell(painter->matrix, row, lane);
    g_autofree char *value = ed_cell_get(&cell);
    if (!*value)
        return;
    graphene_rect_t box = ed_matrix_bounds(painter->matrix, row, lane);
    if (cell.column->definition)
        paint_tint(painter, &cell, value, box);
    g_autofree char *path =
        g_hash_table_size(painter->matrix->free) && ed_cell_type(&cell) != ED_CELL_FIXED ? ed_cell_path(&cell) : NULL;
    if (path && ed_matrix_is_free(painter->matrix, path))
        paint_outline(painter, inset(box, 2, 2), painter->free);
    g_autofree char *fallback = ed_cell_default(&cell);
    bool is_quiet = g_str_equal(value, fallback) || ed_cell_type(&cell) == ED_CELL_FIXED;
    bool is_centred = ed_matrix_is_slanted(painter->matrix);
    write_text(painter, value, faded(painter->ink, is_quiet ? 0.5 : 1),
               inset(box, is_centred ? 2 : ED_MATRIX_PADDING, 0), is_centred ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
}

static bool starts_group(const EdMatrix *self, guint row) {
    if (!row)
        return true;
    const EdRow *own = self->rows->pdata[row], *above = self->rows->pdata[row - 1];
    return self->kind == ED_TABLE_NUMBERS ? own->node->document != above->node->document
                                          : !g_str_equal(own->keys[0], above->keys[0]);
}

static void paint_names(const Painter *painter, guint row) {
    g_autofree char *first = NULL, *second = NULL;
    ed_matrix_row_names(painter->matrix, painter->matrix->rows->pdata[row], &first, &second);
    graphene_rect_t box = inset(ed_matrix_bounds(painter->matrix, row, 0), ED_MATRIX_PADDING, 0), part = box;
    part.size.width *= *second ? 0.55F : 1;
    float taken = write_text(painter, first, faded(painter->ink, *second ? 0.65 : 1), part, PANGO_ALIGN_LEFT) + 6;
    box.origin.x += taken;
    box.size.width -= taken;
    write_text(painter, second, painter->ink, box, PANGO_ALIGN_LEFT);
}

static void paint_title(const Painter *painter, guint lane, graphene_rect_t box) {
    const EdLane *shown = ed_matrix_lane(painter->matrix, lane);
    GdkRGBA colour = colour_of(painter, shown->column);
    box.origin.y = 0;
    box.size.height = painter->header;
    if (lane == painter->matrix->lane || shown->column->definition)
        fill(painter, faded(colour, lane == painter->matrix->lane ? 1 : 0.35), box.origin.x + 1, painter->header - 3,
             box.size.width - 1, 3);
    if (!ed_matrix_is_slanted(painter->matrix)) {
        write_text(painter, shown->title, faded(colour, 0.7), inset(box, ED_MATRIX_PADDING, 0), PANGO_ALIGN_LEFT);
        return;
    }
    gtk_snapshot_save(painter->snapshot);
    gtk_snapshot_translate(painter->snapshot,
                           &GRAPHENE_POINT_INIT(box.origin.x + box.size.width / 2 - 2, painter->header - 10));
    gtk_snapshot_rotate(painter->snapshot, -SLANT_DEGREES);
    write_text(painter, shown->title, colour, GRAPHENE_RECT_INIT(0, -10, (painter->header - 16) / 0.87F, 20),
               PANGO_ALIGN_LEFT);
    gtk_snapshot_restore(painter->snapshot);
}

static void paint_legend(const Painter *painter) {
    graphene_rect_t box = GRAPHENE_RECT_INIT(ED_MATRIX_PADDING, painter->header - 46, 180, 20);
    write_text(painter, "Needs advertised", painter->need, box, PANGO_ALIGN_LEFT);
    box.origin.y += 20;
    write_text(painter, "Reasons served", painter->reason, box, PANGO_ALIGN_LEFT);
}

static void paint_cursor(const Painter *painter) {
    const EdMatrix *self = painter->matrix;
    GdkRGBA colour = gtk_widget_is_focus(GTK_WIDGET(self)) ? painter->accent : faded(painter->ink, 0.3);
    paint_outline(painter, ed_matrix_bounds(self, self->row, self->lane), colour);
}

static void clip(const Painter *painter, float left, float top) {
    gtk_snapshot_push_clip(painter->snapshot, &GRAPHENE_RECT_INIT(left, top, MAX(painter->width - left, 0),
                                                                  MAX(painter->height - top, 0)));
}

static void paint_lane(const Painter *painter, guint lane, float left) {
    const EdMatrix *self = painter->matrix;
    graphene_rect_t box = ed_matrix_bounds(self, 0, lane);
    if (box.origin.x > painter->width || box.origin.x + box.size.width <= left)
        return;
    clip(painter, left, 0);
    paint_title(painter, lane, box);
    gtk_snapshot_pop(painter->snapshot);

    clip(painter, left, painter->header);
    bool is_new_role = ed_matrix_lane(self, lane - 1)->column->role != ed_matrix_lane(self, lane)->column->role;
    float bottom = MIN(ed_matrix_bounds(self, self->rows->len, 0).origin.y, painter->height);
    fill(painter, faded(painter->ink, is_new_role ? 0.16 : 0.05), box.origin.x, 0, 1, bottom);
    for (guint row = painter->first_row; row < painter->end_row; row++)
        paint_cell(painter, row, lane);
    if (lane == self->lane)
        paint_cursor(painter);
    gtk_snapshot_pop(painter->snapshot);
}

static void paint_rows(const Painter *painter) {
    const EdMatrix *self = painter->matrix;
    clip(painter, 0, painter->header);
    for (guint row = painter->first_row; row < painter->end_row; row++) {
        float y = ed_matrix_bounds(self, row, 0).origin.y;
        if (row == self->row)
            fill(painter, faded(painter->ink, 0.05), 0, y, painter->width, ED_MATRIX_ROW_HEIGHT);
        bool ends_group = row + 1 == self->rows->len || starts_group(self, row + 1);
        fill(painter, faded(painter->ink, ends_group ? 0.12 : 0.04), 0, y + ED_MATRIX_ROW_HEIGHT - 1, painter->width,
             1);
        paint_names(painter, row);
    }
    if (!self->lane)
        paint_cursor(painter);
    gtk_snapshot_pop(painter->snapshot);
    fill(painter, faded(painter->ink, 0.16), 0, painter->header - 1, painter->width, 1);
}

static void paint_table(Painter *painter) {
    const EdMatrix *self = painter->matrix;
    double scroll = ed_matrix_scroll(self, GTK_ORIENTATION_VERTICAL);
    painter->first_row = (guint)MAX(scroll / ED_MATRIX_ROW_HEIGHT, 0);
    painter->end_row =
        MIN((guint)MAX((scroll + painter->height - painter->header) / ED_MATRIX_ROW_HEIGHT + 1, 0), self->rows->len);
    paint_rows(painter);
    float left = (float)ed_matrix_lane(self, 0)->width;
    for (guint lane = 1; lane < self->lanes->len; lane++)
        paint_lane(painter, lane, left);
    if (ed_matrix_scroll(self, GTK_ORIENTATION_HORIZONTAL) > 0)
        fill(painter, faded(painter->ink, 0.16), left, 0, 1, painter->height);
    if (ed_matrix_is_slanted(self))
        paint_legend(painter);
}

void ed_matrix_paint(GtkWidget *widget, GtkSnapshot *snapshot) {
    EdMatrix *self = ED_MATRIX(widget);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE); /* or a right-to-left name would stand at the far end of its room */
    Painter painter = {
        .matrix = self,
        .snapshot = snapshot,
        .layout = layout,
        .width = (float)gtk_widget_get_width(widget),
        .height = (float)gtk_widget_get_height(widget),
        .header = floorf((float)self->header_height),
    };
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    gtk_style_context_get_color(style, &painter.ink);
    gtk_style_context_lookup_color(style, "success_color", &painter.need);
    gtk_style_context_lookup_color(style, "error_color", &painter.loss);
    gtk_style_context_lookup_color(style, "accent_color", &painter.accent);
    gtk_style_context_lookup_color(style, "warning_bg_color", &painter.free);
    painter.reason = painter.accent;

    if (self->rows->len) {
        paint_table(&painter);
    } else {
        g_autofree char *text = *self->filter
                                    ? g_strdup("Nothing matches the filter")
                                    : g_strdup_printf("This package has no %s yet", ed_table_name(self->kind));
        write_text(&painter, text, faded(painter.ink, 0.55), GRAPHENE_RECT_INIT(0, 0, painter.width, painter.height),
                   PANGO_ALIGN_CENTER);
    }
    if (self->is_editing)
        gtk_widget_snapshot_child(widget, self->entry, snapshot);
}
