/* What the map says about its figures: where agents are going, what they do and say, and how objects score. */
#include "core/wording/story.h"
#include "ui/preview/map/painter.h"
#include "ui/widgets/paint.h"

#include <math.h>

static const double SPEECH_MINUTES = 4;
enum { TEXT_PIXELS = 10, TAIL = 4, MOST_SCORES = 6, SCORES_TRIED = 60, MOST_WAYPOINTS = 512, LOG_LOOKBACK = 64 };

static BkObjectId selected_agent(const EdMapPainter *painter) {
    return ed_session_get_agent(painter->session);
}

static EdColor color_of(const EdMapPainter *painter, BkObjectId agent) {
    return ed_agent_color(ed_session_get_history(painter->session), agent);
}

static bool is_captioned(const EdMapPainter *painter, const EdFigure *figure) {
    return figure->layer == ED_LAYER_AGENT &&
           (painter->layout->agent_count <= ED_FEW_FIGURES || figure->id == selected_agent(painter) ||
            figure->id == painter->stage->pointed);
}

/* ---- Errands ---- */

static void paint_path(EdMapPainter *painter, const EdFigure *figure) {
    cairo_t *cr = painter->cr;
    double width = CLAMP(painter->layout->camera.scale * 0.13, 2, 5);
    BkVector points[MOST_WAYPOINTS];
    uint32_t count = 0;
    while (count < MOST_WAYPOINTS && ed_view_waypoint(painter->session, figure->id, count, &points[count]) &&
           ed_layout_shows_height(painter->layout, points[count].z))
        count++;
    if (count == 0)
        return;
    /* From the far end, so that the dots lie still on the floor. */
    for (uint32_t i = count; i-- > 0;) {
        BkVector point = ed_camera_to_pixel(&painter->layout->camera, points[i]);
        cairo_line_to(cr, point.x, point.y);
    }
    BkVector centre = ed_bounds_centre(figure->box);
    cairo_line_to(cr, centre.x, centre.y);
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, width);
    cairo_set_dash(cr, (double[]){0, width * 2.2}, 2, 0);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void paint_claims(EdMapPainter *painter, const EdFigure *figure) {
    BkRunInfo run;
    for (uint32_t i = 0; ed_view_run(painter->session, figure->id, i, &run); i++) {
        const EdFigure *object = ed_layout_find(painter->layout, run.object);
        if (!object || object == figure || object->layer == ED_LAYER_TRAY)
            continue;
        EdBounds box = object->box;
        double side = MIN(box.right - box.left, box.bottom - box.top);
        ed_paint_rounded(painter->cr, box.left - 1, box.top - 1, box.right - box.left + 2, box.bottom - box.top + 2,
                         object->layer == ED_LAYER_AGENT ? side / 2 + 1 : side * 0.2);
        cairo_save(painter->cr);
        cairo_set_line_width(painter->cr, 2);
        cairo_set_dash(painter->cr, (double[]){3, 3}, run.phase == BK_RUN_ACTING || run.phase == BK_RUN_HELD ? 0 : 2,
                       0);
        cairo_stroke(painter->cr);
        cairo_restore(painter->cr);
    }
}

void ed_paint_errands(EdMapPainter *painter) {
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        if (!is_captioned(painter, figure))
            continue;
        ed_set_color(painter->cr, color_of(painter, figure->id), figure->id == selected_agent(painter) ? 0.95 : 0.7);
        paint_path(painter, figure);
        paint_claims(painter, figure);
    }
}

static double text_pixels(const EdMapPainter *painter) {
    return CLAMP(round(painter->layout->camera.scale * 0.3), TEXT_PIXELS, 13);
}

/* ---- Scores ---- */

/* One score stands for an object, and for all of its kind but the one that was chosen. */
static bool stands_out(const EdWhy *why, guint index) {
    for (guint i = 0; i < index && !why->rows[index].chosen; i++)
        if (g_str_equal(why->rows[i].verdict.definition, why->rows[index].verdict.definition))
            return false;
    return true;
}

static void paint_scores(EdMapPainter *painter, const EdWhy *why) {
    const EdMapTheme *theme = painter->theme;
    for (guint i = 0, shown = 0; i < MIN(why->candidate_count, SCORES_TRIED) && shown < MOST_SCORES; i++) {
        const BkOption *option = &why->rows[i].verdict.option;
        const EdFigure *figure = stands_out(why, i) ? ed_layout_find(painter->layout, option->object) : NULL;
        if (!figure)
            continue;
        g_autofree char *text = why->reason ? g_strdup_printf("%d", option->priority)
                                            : g_strdup_printf("%.*f", option->score < 9.95, option->score);
        double pixels = text_pixels(painter) - 1;
        EdBounds box = ed_measure_pill(painter, text, pixels);
        shown++;
        /* It straddles the object's corner; clear of the object, it would seem to be a neighbour's. */
        EdFigure corner = {
            .box = {figure->box.right - 3, figure->box.bottom - 3, figure->box.right - 3, figure->box.bottom - 3}};
        if (ed_labels_place(&painter->labels, &corner, -pixels / 2, false, &box) != ED_SIDE_NONE)
            ed_paint_pill(painter, painter->cr, box, i == 0 ? theme->ink : theme->paper,
                          i == 0 ? theme->paper : theme->ink);
    }
}

/* ---- Bubbles ---- */

static const char *last_words(const EdMapPainter *painter, BkObjectId speaker) {
    EdSession *session = painter->session;
    const EdHistory *history = ed_session_get_history(session);
    uint64_t now = ed_session_get_tick(session), heard_for = ed_session_ticks_in(painter->session, SPEECH_MINUTES);
    guint count = ed_history_count_until(history, now);
    for (guint i = count; i-- > 0 && count - i < LOG_LOOKBACK;) {
        const EdLogEntry *entry = &g_array_index(history->log, EdLogEntry, i);
        if (now - entry->tick > heard_for)
            break;
        if (entry->said && (entry->deed.agent ? entry->deed.agent : entry->deed.object) == speaker)
            return entry->said;
    }
    return NULL;
}

/* On the way, what the agent is after; once there, what it does. */
static char *thought_of(const EdMapPainter *painter, BkObjectId agent) {
    BkRunInfo run;
    if (!ed_view_current_run(painter->session, agent, &run))
        return NULL;
    if (run.reason && run.phase != BK_RUN_ACTING)
        return ed_story_name(ed_session_get_library(painter->session), "reason", run.reason);
    return ed_view_activity(painter->session, run.object, run.interaction);
}

static void paint_tail(cairo_t *cr, const EdFigure *figure, EdBounds box, EdSide side) {
    BkVector token = ed_bounds_centre(figure->box), middle = ed_bounds_centre(box);
    bool is_upright = side == ED_SIDE_ABOVE || side == ED_SIDE_BELOW;
    double reach = side == ED_SIDE_ABOVE || side == ED_SIDE_LEFT ? TAIL + 1 : -TAIL - 1;
    double x = is_upright ? token.x : side == ED_SIDE_LEFT ? box.right - 1 : box.left + 1;
    double y = !is_upright ? middle.y : side == ED_SIDE_ABOVE ? box.bottom - 1 : box.top + 1;
    cairo_move_to(cr, is_upright ? x - TAIL : x, is_upright ? y : y - TAIL);
    cairo_line_to(cr, is_upright ? x : x + reach, is_upright ? y + reach : y);
    cairo_line_to(cr, is_upright ? x + TAIL : x, is_upright ? y : y + TAIL);
    cairo_fill(cr);
}

static void paint_bubble(EdMapPainter *painter, const EdFigure *figure) {
    const char *words = last_words(painter, figure->id);
    g_autofree char *text = words ? g_strdup_printf("“%s”", words) : thought_of(painter, figure->id);
    bool is_wanted = figure->id == selected_agent(painter) || figure->id == painter->stage->pointed;
    if (!text || (figure->place_in_line && !words && !is_wanted))
        return;
    EdBounds box = ed_measure_pill(painter, text, text_pixels(painter));
    EdSide side = ed_labels_place(&painter->labels, figure, TAIL, is_wanted, &box);
    if (side == ED_SIDE_NONE)
        return;
    EdColor fill = words ? painter->theme->paper : color_of(painter, figure->id);
    ed_paint_pill(painter, painter->cr, box, fill, words ? painter->theme->ink : 0xffffff);
    ed_set_color(painter->cr, fill, 1);
    paint_tail(painter->cr, figure, box, side);
}

/* In order of importance, as a label for which there is no room is left out. */
void ed_paint_captions(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    const EdFigure *selected = ed_layout_find(painter->layout, selected_agent(painter));
    if (selected) {
        paint_bubble(painter, selected);
        ed_paint_notes(painter, selected);
    }
    const EdFigure *pointed =
        ed_layout_find(painter->layout, stage->pointed ? stage->pointed : ed_session_get_object(painter->session));
    if (pointed && pointed != selected)
        ed_paint_notes(painter, pointed);
    ed_paint_news(painter);
    ed_paint_pressure_labels(painter);
    if (stage->why && !stage->why->is_order && !stage->building && stage->overlay == ED_OVERLAY_NONE)
        paint_scores(painter, stage->why);
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        if (figure != selected && is_captioned(painter, figure))
            paint_bubble(painter, figure);
    }
}
