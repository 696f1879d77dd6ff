/* The map's small marks: what each agent is doing, how many stand on one spot, and where the checker has found a flaw.
 */
#include "core/session/census.h"
#include "ui/preview/map/painter.h"

#include <math.h>

enum { LEAST_MARK = 9, LARGEST_MARK = 16, FLAW_SIZE = 16 };
enum { LEAST_LARGE_TOKEN = 28, LEAST_PILE_FROM_AFAR = 5, PILE_COLOR = 0x241f31 };

/* The activity's colour and initial: hollow on the way, and full once it has begun. In a line, the place. */
void ed_paint_activity(EdMapPainter *painter, const EdFigure *figure) {
    if (figure->is_covered)
        return;
    const EdAgentLane *lane = ed_history_lane(ed_session_get_history(painter->session), figure->id);
    EdProgressNote note = lane ? ed_lane_progress(painter->session, lane) : (EdProgressNote){0};
    const EdSpan *run = note.run || !figure->info.claims ? note.run : ed_partners_run(painter->session, figure->id);
    const char *activity = run ? run->deed.activity : NULL;
    EdColor color = note.stuck ? ED_STUCK_COLOR : note.in_line ? ED_WAITING_COLOR : ed_activity_color(activity);
    char glyph[8] = "–";
    if (note.stuck)
        g_strlcpy(glyph, "!", sizeof glyph);
    else if (note.in_line && figure->place_in_line)
        g_snprintf(glyph, sizeof glyph, "%u", MIN(figure->place_in_line, 99));
    else if (activity)
        g_utf8_strncpy(glyph, activity, 1);
    EdBounds box = figure->box;
    if (!ed_token_is_dot(figure)) {
        double side = CLAMP(round((box.right - box.left) * 0.5), LEAST_MARK, LARGEST_MARK);
        double right = box.right + round(side * 0.3), top = box.top - round(side * 0.2);
        box = (EdBounds){right - side, top, right, top + side};
    }
    ed_paint_disc(painter, box, color, note.run && !note.acting && !note.in_line && !note.stuck, glyph);
}

void ed_paint_piles(EdMapPainter *painter) {
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        bool is_small = figure->box.right - figure->box.left < LEAST_LARGE_TOKEN;
        if (figure->pile < (is_small ? LEAST_PILE_FROM_AFAR : 2) || ed_token_is_dot(figure))
            continue;
        char count[16];
        g_snprintf(count, sizeof count, "%u", figure->pile);
        double side = CLAMP(round((figure->box.right - figure->box.left) * 0.35), LEAST_MARK, LARGEST_MARK) +
                      3 * (double)strlen(count);
        double right = figure->box.right + round(side * 0.25), bottom = figure->box.bottom + round(side * 0.2);
        ed_paint_disc(painter, (EdBounds){right - side, bottom - side, right, bottom}, PILE_COLOR, false, count);
    }
}

/* One that is out of view stands at the edge, on the way to it. */
static EdBounds flaw_box(const EdLayout *layout, const EdFlaw *flaw) {
    const EdCamera *camera = &layout->camera;
    BkVector at = ed_camera_to_pixel(camera, (BkVector){flaw->at.x - 0.4, flaw->at.y - 0.4, 0});
    double left = round(MAX(MIN(at.x - FLAW_SIZE / 2.0, camera->width - FLAW_SIZE), 0));
    double top = round(MAX(MIN(at.y - FLAW_SIZE / 2.0, camera->height - FLAW_SIZE), 0));
    return (EdBounds){left, top, left + FLAW_SIZE, top + FLAW_SIZE};
}

void ed_paint_flaws(EdMapPainter *painter) {
    const GArray *flaws = painter->stage->flaws;
    for (guint i = 0; i < flaws->len; i++) {
        const EdFlaw *flaw = &g_array_index(flaws, EdFlaw, i);
        if (!ed_layout_shows_height(painter->layout, flaw->at.z))
            continue;
        EdBounds box = flaw_box(painter->layout, flaw);
        EdColor color = flaw->is_error ? ED_STUCK_COLOR : ED_WAITING_COLOR;
        EdBounds tile = ed_camera_box(&painter->layout->camera, (EdBounds){flaw->at.x - 0.5, flaw->at.y - 0.5,
                                                                           flaw->at.x + 0.5, flaw->at.y + 0.5});
        if (ed_bounds_overlap(tile, box) > 0) {
            cairo_rectangle(painter->cr, tile.left, tile.top, tile.right - tile.left, tile.bottom - tile.top);
            ed_set_color(painter->cr, color, 1);
            cairo_set_line_width(painter->cr, 2);
            cairo_stroke(painter->cr);
        }
        ed_labels_reserve(&painter->labels, box);
        ed_paint_disc(painter, box, color, false, "!");
    }
}

const EdFlaw *ed_flaw_at(const EdStage *stage, const EdLayout *layout, double x, double y) {
    for (guint i = stage->flaws->len; i-- > 0;)
        if (ed_layout_shows_height(layout, g_array_index(stage->flaws, EdFlaw, i).at.z) &&
            ed_bounds_hold(flaw_box(layout, &g_array_index(stage->flaws, EdFlaw, i)), x, y))
            return &g_array_index(stage->flaws, EdFlaw, i);
    return NULL;
}
