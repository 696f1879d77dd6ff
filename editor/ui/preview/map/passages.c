/* Passages on the map: green where the selected agent may go through, and red where it may not. */
#include "ui/preview/map/painter.h"

#include <math.h>

static const EdColor OPEN_COLOR = 0x26a269;
enum { LEAST_SIGN = 11, LARGEST_SIGN = 20 };

static void add_arrowhead(cairo_t *cr, BkVector tail, BkVector tip, double size) {
    BkVector way = {tip.x - tail.x, tip.y - tail.y, 0};
    BkVector left = ed_turn_offset(way, -size * 0.6, -size), right = ed_turn_offset(way, size * 0.6, -size);
    cairo_move_to(cr, tip.x, tip.y);
    cairo_line_to(cr, tip.x + left.x, tip.y + left.y);
    cairo_line_to(cr, tip.x + right.x, tip.y + right.y);
    cairo_fill(cr);
}

static void paint_sign(EdMapPainter *painter, BkVector at, EdColor color, const char *glyph) {
    double side = CLAMP(round(painter->layout->camera.scale * 0.7), LEAST_SIGN, LARGEST_SIGN);
    double left = round(at.x - side / 2), top = round(at.y - side / 2);
    ed_paint_disc(painter, (EdBounds){left, top, left + side, top + side}, color, false, glyph);
}

static void paint_passage(EdMapPainter *painter, const BkPassageInfo *passage) {
    const EdCamera *camera = &painter->layout->camera;
    cairo_t *cr = painter->cr;
    BkVector from = ed_camera_to_pixel(camera, passage->from), to = ed_camera_to_pixel(camera, passage->to);
    bool starts_here = ed_layout_shows_height(painter->layout, passage->from.z),
         ends_here = ed_layout_shows_height(painter->layout, passage->to.z);
    EdColor color = passage->is_open ? OPEN_COLOR : ED_STUCK_COLOR;
    if (!starts_here || !ends_here) {
        bool leads_up = starts_here == (passage->to.z > passage->from.z);
        paint_sign(painter, starts_here ? from : to, starts_here || passage->is_two_way ? color : ED_IDLE_COLOR,
                   leads_up ? "↑" : "↓");
        return;
    }
    double head = CLAMP(camera->scale * 0.36, 4, 10);
    ed_set_color(cr, color, 0.9);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_set_line_width(cr, CLAMP(camera->scale * 0.07, 1, 2.5));
    cairo_stroke(cr);
    add_arrowhead(cr, from, to, head);
    if (passage->is_two_way)
        add_arrowhead(cr, to, from, head);
    if (!passage->is_open)
        paint_sign(painter, (BkVector){(from.x + to.x) / 2, (from.y + to.y) / 2, 0}, color, "–");
}

void ed_paint_passages(EdMapPainter *painter) {
    for (guint i = 0; i < painter->layout->links->len; i++)
        paint_passage(painter, &g_array_index(painter->layout->links, EdLink, i).passage);
}
