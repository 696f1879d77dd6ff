/* What the map says about its figures: where agents are going, what they do and say, and how objects score. */
#include "core/wording/story.h"
#include "ui/preview/map/painter.h"
#include "ui/widgets/paint.h"

#include <math.h>

static const double SPEECH_MINUTES = 4;
enum { TEXT_PIXELS = 10, BUBBLE_WIDTH = 150, TAIL = 4, MOST_SCORES = 12, MOST_WAYPOINTS = 512, LOG_LOOKBACK = 64 };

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
    while (count < MOST_WAYPOINTS && ed_view_waypoint(painter->session, figure->id, count, &points[count]))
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

/* ---- Pills ---- */

static double text_pixels(const EdMapPainter *painter) {
    return CLAMP(round(painter->layout->camera.scale * 0.3), TEXT_PIXELS, 13);
}

/* Measures a pill for a text, with the middle of its lower edge at x, y; it is kept inside the map. */
static EdBounds measure_pill(EdMapPainter *painter, const char *text, double pixels, double x, double y) {
    int width = 0, height = 0;
    ed_map_painter_set_text(painter, text, pixels, BUBBLE_WIDTH, &width, &height);
    double full = MAX(width + pixels * 0.9, height + 2);
    double left = round(MAX(MIN(x - full / 2, painter->layout->camera.width - full - 2), 2));
    double top = round(MAX(y - height - 2, 1));
    return (EdBounds){left, top, left + full, top + height + 2};
}

static void paint_pill(EdMapPainter *painter, EdBounds box, EdColor fill, EdColor ink) {
    cairo_t *cr = painter->cr;
    int width = 0, height = 0;
    pango_layout_get_pixel_size(painter->text, &width, &height);
    ed_paint_rounded(cr, box.left, box.top, box.right - box.left, box.bottom - box.top, (box.bottom - box.top) / 2);
    ed_set_color(cr, 0, 0.18);
    cairo_set_line_width(cr, 2);
    cairo_stroke_preserve(cr);
    ed_set_color(cr, fill, 1);
    cairo_fill(cr);
    ed_set_color(cr, ink, 1);
    cairo_move_to(cr, round(ed_bounds_centre(box).x - width / 2.0), box.top + 1);
    pango_cairo_show_layout(cr, painter->text);
    cairo_new_path(cr);
}

static double overlap(EdBounds a, EdBounds b) {
    return MAX(MIN(a.right, b.right) - MAX(a.left, b.left), 0) * MAX(MIN(a.bottom, b.bottom) - MAX(a.top, b.top), 0);
}

static double overlap_all(EdBounds box, const GArray *others) {
    double area = 0;
    for (guint i = 0; i < others->len; i++)
        area += overlap(box, g_array_index(others, EdBounds, i));
    return area;
}

/* ---- Scores ---- */

static bool is_first_for_object(const EdWhy *why, guint index) {
    for (guint i = 0; i < index; i++)
        if (why->rows[i].verdict.option.object == why->rows[index].verdict.option.object)
            return false;
    return true;
}

static void paint_scores(EdMapPainter *painter, const EdWhy *why) {
    const EdMapTheme *theme = painter->theme;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(EdBounds));
    for (guint i = 0; i < MIN(why->candidate_count, MOST_SCORES); i++) {
        const BkOption *option = &why->rows[i].verdict.option;
        const EdFigure *figure = ed_layout_find(painter->layout, option->object);
        if (!figure || !is_first_for_object(why, i))
            continue;
        g_autofree char *text = why->reason ? g_strdup_printf("%d", option->priority)
                                            : g_strdup_printf("%.*f", option->score < 9.95, option->score);
        double pixels = text_pixels(painter) - 1;
        EdBounds box = measure_pill(painter, text, pixels, figure->box.right - 2, figure->box.bottom + pixels * 0.6);
        if (overlap_all(box, taken) > 0)
            continue;
        g_array_append_val(taken, box);
        paint_pill(painter, box, i == 0 ? theme->ink : theme->paper, i == 0 ? theme->paper : theme->ink);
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

/* How much a bubble there would hide of other bubbles, other agents, and the object that its own agent stands at. */
static double cost_of(const EdMapPainter *painter, const EdFigure *figure, EdBounds box, const GArray *taken) {
    const GArray *figures = painter->layout->figures;
    double cost = overlap_all(box, taken) * 4;
    for (guint i = 0; i < figures->len && !figure->walking; i++) { /* a walker's would flutter */
        const EdFigure *other = &g_array_index(figures, EdFigure, i);
        if (other->layer == ED_LAYER_AGENT || (other->id == figure->info.engaged_with && !figure->info.mounted_on))
            cost += overlap(box, other->box) * (other->layer == ED_LAYER_AGENT ? 3 : 1);
    }
    return box.bottom > painter->layout->camera.height ? INFINITY : cost;
}

static void paint_bubble(EdMapPainter *painter, const EdFigure *figure, GArray *taken) {
    const char *words = last_words(painter, figure->id);
    g_autofree char *text = words ? g_strdup_printf("“%s”", words) : thought_of(painter, figure->id);
    bool is_selected = figure->id == selected_agent(painter);
    if (!text || (figure->place_in_line && !words && !is_selected))
        return;
    double x = ed_bounds_centre(figure->box).x;
    EdBounds box = measure_pill(painter, text, text_pixels(painter), x, figure->box.top - TAIL);
    EdBounds under = {box.left, figure->box.bottom + TAIL, box.right, figure->box.bottom + TAIL + box.bottom - box.top};
    bool below =
        box.bottom > figure->box.top || cost_of(painter, figure, under, taken) < cost_of(painter, figure, box, taken);
    box = below ? under : box;
    if (overlap_all(box, taken) > 0)
        return;
    g_array_append_val(taken, box);

    EdColor fill = words ? painter->theme->paper : color_of(painter, figure->id);
    paint_pill(painter, box, fill, words ? painter->theme->ink : 0xffffff);
    double base = below ? box.top + 0.5 : box.bottom - 0.5;
    cairo_move_to(painter->cr, x - TAIL, base);
    cairo_line_to(painter->cr, x, below ? base - TAIL : base + TAIL);
    cairo_line_to(painter->cr, x + TAIL, base);
    ed_set_color(painter->cr, fill, 1);
    cairo_fill(painter->cr);
}

void ed_paint_captions(EdMapPainter *painter) {
    const EdStage *stage = painter->stage;
    if (stage->why && !stage->why->is_order && !stage->building)
        paint_scores(painter, stage->why);
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(EdBounds));
    const EdFigure *selected = ed_layout_find(painter->layout, selected_agent(painter));
    if (selected) /* first, as a bubble for which there is no room is left out */
        paint_bubble(painter, selected, taken);
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        if (figure->place_in_line && painter->layout->camera.scale >= TEXT_PIXELS) {
            g_autofree char *place = g_strdup_printf("%u", figure->place_in_line);
            EdBounds box = measure_pill(painter, place, TEXT_PIXELS - 2, figure->box.left + 2, figure->box.bottom + 2);
            paint_pill(painter, box, painter->theme->paper, painter->theme->ink);
        }
        if (figure != selected && is_captioned(painter, figure))
            paint_bubble(painter, figure, taken);
    }
}
