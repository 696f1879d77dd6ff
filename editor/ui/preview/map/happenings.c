/* What the map shows of effects, signals, gatherings and goods. */
#include "core/session/dossier.h"
#include "core/wording/story.h"
#include "ui/preview/map/painter.h"

#include <math.h>

static const double SIGNAL_MINUTES = 3; /* for which one can be seen */
enum {
    MOST_SIGNALS = 8,
    MOST_NEWS = 10,
    LEAST_NEWS_SCALE = 8,
    MOST_PIPS = 3,
    LEAST_PIP = 10,
    LARGEST_PIP = 16,
    LABEL_PIXELS = 10,
    GAP = 4
};
static const EdColor GATHERING_COLOR = 0x7a4fd0, SIGNAL_COLOR = 0xd5407f, SPOILING_COLOR = 0xb35a00;

static void join(EdMapPainter *painter, BkVector from, BkObjectId to) {
    const EdFigure *figure = ed_layout_find(painter->layout, to);
    if (!figure)
        return;
    cairo_move_to(painter->cr, from.x, from.y);
    cairo_line_to(painter->cr, ed_bounds_centre(figure->box).x, ed_bounds_centre(figure->box).y);
}

static void stroke(cairo_t *cr, EdColor color, double alpha, bool dashed) {
    ed_set_color(cr, color, alpha);
    cairo_set_line_width(cr, 1.5);
    cairo_set_dash(cr, (double[]){4, 3}, dashed ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* Takes the text over. */
static bool label(EdMapPainter *painter, const EdFigure *figure, char *text, EdColor fill, EdColor ink) {
    if (!text)
        return false;
    EdBounds box = ed_measure_pill(painter, text, LABEL_PIXELS);
    if (ed_labels_place(&painter->labels, figure, GAP, false, &box) != ED_SIDE_NONE)
        ed_paint_pill(painter, painter->cr, box, fill, ink);
    g_free(text);
    return true;
}

/* ---- Signals ---- */

/* The `index`th latest that can still be seen, or null. */
static const EdSentSignal *recent_signal(const EdMapPainter *painter, guint index) {
    const GArray *signals = ed_session_get_history(painter->session)->signals;
    uint64_t now = ed_session_get_tick(painter->session);
    guint count = signals->len;
    while (count > 0 && g_array_index(signals, EdSentSignal, count - 1).tick > now)
        count--;
    const EdSentSignal *sent =
        index < MIN(count, MOST_SIGNALS) ? &g_array_index(signals, EdSentSignal, count - 1 - index) : NULL;
    return sent && now - sent->tick <= ed_session_ticks_in(painter->session, SIGNAL_MINUTES) ? sent : NULL;
}

/* Its radius, dashed if walls stop it, and a ray to each who got it. */
void ed_paint_signals(EdMapPainter *painter) {
    const EdCamera *camera = &painter->layout->camera;
    const EdSentSignal *sent = NULL;
    for (guint index = 0; (sent = recent_signal(painter, index)); index++) {
        const EdFigure *sender = ed_layout_find(painter->layout, sent->info.sender);
        bool has_radius = sent->info.radius >= 0;
        if (has_radius ? !ed_layout_shows_height(painter->layout, sent->info.centre.z) : !sender)
            continue;
        BkVector centre = has_radius ? ed_camera_to_pixel(camera, sent->info.centre) : ed_bounds_centre(sender->box);
        if (has_radius && sent->info.radius * camera->scale < G_MAXINT16) {
            cairo_arc(painter->cr, centre.x, centre.y, sent->info.radius * camera->scale, 0, 2 * G_PI);
            ed_set_color(painter->cr, SIGNAL_COLOR, 0.1);
            cairo_fill_preserve(painter->cr);
            stroke(painter->cr, SIGNAL_COLOR, 0.8, sent->info.needs_sight);
        }
        for (uint32_t i = 0; i < MIN(sent->info.receivers, ED_MAX_RECEIVERS); i++)
            join(painter, centre, sent->receivers[i]);
        stroke(painter->cr, SIGNAL_COLOR, 0.6, false);
    }
}

/* ---- Gatherings ---- */

/* A line from the object to each member, dashed while that one is on the way. */
void ed_paint_gatherings(EdMapPainter *painter) {
    BkProperty member;
    for (guint i = 0; i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        for (uint32_t n = 0;
             figure->info.claims && ed_view_property(painter->session, figure->id, BK_PROPERTY_MEMBER, n, &member);
             n++) {
            join(painter, ed_bounds_centre(figure->box), member.object);
            stroke(painter->cr, GATHERING_COLOR, 0.9, g_strcmp0(member.label, "coming") == 0);
        }
    }
}

/* ---- Effects ---- */

/* Up the left side of whatever bears them. */
void ed_paint_effects(EdMapPainter *painter) {
    BkProperty effect;
    for (guint i = 0; painter->has_effects && i < painter->layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        double side = CLAMP(round((figure->box.bottom - figure->box.top) * 0.5), LEAST_PIP, LARGEST_PIP);
        for (uint32_t n = 0;
             n < (side > LEAST_PIP + 2 ? MOST_PIPS : MOST_PIPS - 1) && !ed_token_is_dot(figure) &&
             !figure->is_covered && ed_view_property(painter->session, figure->id, BK_PROPERTY_EFFECT, n, &effect);
             n++) {
            double left = figure->box.left - round(side * 0.15),
                   top = figure->box.bottom - round(side * (n * 0.75 + 0.85));
            ed_paint_effect(painter, effect.name, (EdBounds){left, top, left + side, top + side});
        }
    }
}

/* ---- In words ---- */

void ed_paint_notes(EdMapPainter *painter, const EdFigure *figure) {
    label(painter, figure, ed_dossier_line(painter->session, figure->id, ED_NOTE_EFFECT), painter->theme->paper,
          painter->theme->ink);
}

void ed_paint_news(EdMapPainter *painter) {
    const EdSentSignal *sent = NULL;
    for (guint index = 0; (sent = recent_signal(painter, index)); index++) {
        const EdFigure *sender = ed_layout_find(painter->layout, sent->info.sender);
        g_autofree char *name = ed_story_name(ed_session_get_library(painter->session), "signal", sent->info.signal);
        if (sender)
            label(painter, sender, g_strdup_printf("%s → %u", name, sent->info.receivers), SIGNAL_COLOR, 0xffffff);
    }
    for (guint i = 0, told = 0;
         i < painter->layout->figures->len && told < MOST_NEWS && painter->layout->camera.scale >= LEAST_NEWS_SCALE;
         i++) {
        const EdFigure *figure = &g_array_index(painter->layout->figures, EdFigure, i);
        if (figure->info.claims)
            told += label(painter, figure, ed_gathering_line(painter->session, figure->id), GATHERING_COLOR, 0xffffff);
        told += label(painter, figure, ed_spoiling_line(painter->session, figure->id), SPOILING_COLOR, 0xffffff);
    }
}
