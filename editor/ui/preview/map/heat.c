/* The map's overlays: use, waiting and traffic in the last hour. */
#include "core/base/ids.h"
#include "core/session/last-hour.h"
#include "core/wording/story.h"
#include "ui/preview/map/painter.h"

#include <math.h>

enum { SHADES = 6, MOST_FIGURES_LABELLED = 5, LABEL_PIXELS = 10, EDGE = 4 };

static const struct {
    EdColor color;
    const char *legend;
} OVERLAYS[] = {
    [ED_OVERLAY_USE] = {0x1c71d8, "Use in the last hour"},
    [ED_OVERLAY_WAITING] = {0xe01b24, "Waiting in the last hour"},
    [ED_OVERLAY_TRAFFIC] = {0xe66100, "Traffic in the last hour"},
};

static bool shows_pressure(const EdStage *stage) {
    return stage->heat && (stage->overlay == ED_OVERLAY_USE || stage->overlay == ED_OVERLAY_WAITING);
}

static double heat_of(const EdStage *stage, guint index) {
    if (stage->overlay == ED_OVERLAY_TRAFFIC)
        return g_array_index(stage->heat, EdFootfall, index).steps;
    const EdPressure *pressure = &g_array_index(stage->heat, EdPressure, index);
    return stage->overlay == ED_OVERLAY_USE ? pressure->used : ed_pressure_delay(pressure);
}

static double most_heat(const EdStage *stage) {
    double most = 0;
    for (guint i = 0; stage->heat && i < stage->heat->len; i++)
        most = MAX(most, heat_of(stage, i));
    return most;
}

/* From 1; 0 for no heat at all. */
static int shade_of(double heat, double most) {
    return heat > 0 ? (int)ceil(sqrt(heat / most) * SHADES) : 0;
}

static void fill_shade(EdMapPainter *painter, int shade) {
    ed_set_color(painter->cr, OVERLAYS[painter->stage->overlay].color, 0.72 * pow((double)shade / SHADES, 1.4));
    cairo_fill(painter->cr);
}

void ed_paint_traffic(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    const EdCamera *camera = &painter->layout->camera;
    if (stage->overlay != ED_OVERLAY_TRAFFIC || !stage->heat)
        return;
    double most = most_heat(stage);
    for (int shade = 1; shade <= SHADES; shade++) {
        for (guint i = 0; i < stage->heat->len; i++) {
            const EdFootfall *tile = &g_array_index(stage->heat, EdFootfall, i);
            if (shade_of(tile->steps, most) != shade || !ed_layout_shows_height(painter->layout, tile->z))
                continue;
            BkVector from = ed_camera_to_pixel(camera, (BkVector){tile->x - 0.5, tile->y - 0.5, 0});
            if (from.x > -camera->scale && from.y > -camera->scale && from.x < camera->width && from.y < camera->height)
                cairo_rectangle(painter->cr, round(from.x), round(from.y),
                                round(from.x + camera->scale) - round(from.x),
                                round(from.y + camera->scale) - round(from.y));
        }
        fill_shade(painter, shade);
    }
}

void ed_paint_pressure(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    if (!shows_pressure(stage))
        return;
    double most = most_heat(stage), spread = MAX(round(painter->layout->camera.scale * 0.2), 2);
    g_autoptr(GHashTable) shades = g_hash_table_new(ed_id_hash, g_int64_equal);
    for (guint i = 0; i < stage->heat->len; i++)
        g_hash_table_insert(shades, &g_array_index(stage->heat, EdPressure, i).object,
                            GINT_TO_POINTER(shade_of(heat_of(stage, i), most)));
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        int shade = GPOINTER_TO_INT(g_hash_table_lookup(shades, &figure->id));
        if (shade) {
            cairo_rectangle(painter->cr, figure->box.left - spread, figure->box.top - spread,
                            figure->box.right - figure->box.left + 2 * spread,
                            figure->box.bottom - figure->box.top + 2 * spread);
            fill_shade(painter, shade);
        }
    }
}

static void label_pressure(EdMapPainter *painter, const EdPressure *pressure) {
    const EdFigure *figure = ed_layout_find(painter->layout, pressure->object);
    bool is_use = painter->stage->overlay == ED_OVERLAY_USE;
    if (!figure)
        return;
    g_autofree char *text = is_use || pressure->waited > 0
                                ? ed_story_span(ceil(is_use ? pressure->used : pressure->waited))
                                : g_strdup_printf("%u turned away", pressure->turned_away);
    EdBounds box = ed_measure_pill(painter, text, LABEL_PIXELS);
    if (ed_labels_place(&painter->labels, figure, 2, false, &box) != ED_SIDE_NONE)
        ed_paint_pill(painter, painter->cr, box, OVERLAYS[painter->stage->overlay].color, 0xffffff);
}

/* The hottest few have their figures beside them. */
void ed_paint_pressure_labels(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    double below = INFINITY;
    for (int labelled = 0; shows_pressure(stage) && labelled < MOST_FIGURES_LABELLED;) {
        double hottest = 0;
        for (guint i = 0; i < stage->heat->len; i++)
            hottest = heat_of(stage, i) < below ? MAX(hottest, heat_of(stage, i)) : hottest;
        if (hottest <= 0)
            return;
        for (guint i = 0; i < stage->heat->len && labelled < MOST_FIGURES_LABELLED; i++) {
            if (heat_of(stage, i) != hottest)
                continue;
            label_pressure(painter, &g_array_index(stage->heat, EdPressure, i));
            labelled++;
        }
        below = hottest;
    }
}

void ed_paint_legend(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    if (stage->overlay == ED_OVERLAY_NONE)
        return;
    double most = most_heat(stage);
    g_autofree char *steps = g_strdup_printf(": up to %.0f steps", most);
    g_autofree char *text = g_strconcat(OVERLAYS[stage->overlay].legend,
                                        !stage->heat                           ? "…"
                                        : most <= 0                            ? ": none"
                                        : stage->overlay == ED_OVERLAY_TRAFFIC ? steps
                                                                               : "",
                                        NULL);
    EdBounds size = ed_measure_pill(painter, text, LABEL_PIXELS);
    double left = round((painter->layout->camera.width - size.right) / 2),
           top = painter->layout->camera.height - size.bottom - EDGE;
    EdBounds box = {left, top, left + size.right, top + size.bottom};
    ed_labels_reserve(&painter->labels, box);
    ed_paint_pill(painter, painter->cr, box, OVERLAYS[stage->overlay].color, 0xffffff);
}
