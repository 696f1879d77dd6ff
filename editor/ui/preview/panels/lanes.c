/* The lanes: what each agent did, along a line of time that can be dragged. */
#include "core/wording/story.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/colors.h"
#include "ui/preview/stage/panel.h"
#include "ui/widgets/paint.h"

#include <math.h>

static const double FIRST_MINUTES = 15, USUAL_MINUTES = 4 * 60, LEAST_MINUTES = 2, MOST_MINUTES = 60 * 24 * 60;
enum {
    NAME_WIDTH = 84,
    RIGHT_MARGIN = 10,
    LABEL_REACH = 18,
    AXIS_HEIGHT = 18,
    LANE_HEIGHT = 20,
    MARK_REACH = 4,
    DRAG_THRESHOLD = 4
};

typedef struct Lanes {
    EdPanel panel;
    GtkWidget *area;
    double minutes; /* how much time is in view */
    double from;    /* the tick at its left edge */
    bool dragging, zoomed;
    GArray *agents;         /* BkObjectId: those whose lanes pass the filter */
    guint first, most_rows; /* which of them are in view */
    BkObjectId selected;
} Lanes;

static double ticks_in_view(const Lanes *self) {
    return MAX((double)ed_session_ticks_in(self->panel.session, self->minutes), 1);
}

static double pixels_per_tick(const Lanes *self) {
    return MAX(gtk_widget_get_width(self->area) - NAME_WIDTH - RIGHT_MARGIN, 1) / ticks_in_view(self);
}

static double x_of(const Lanes *self, double tick) {
    return CLAMP(NAME_WIDTH + (tick - self->from) * pixels_per_tick(self), -G_MAXINT16, G_MAXINT16);
}

static double tick_at(const Lanes *self, double x) {
    return self->from + (x - NAME_WIDTH) / pixels_per_tick(self);
}

/* Null past the last row. */
static const EdAgentLane *lane_in_row(const Lanes *self, guint row) {
    if (row >= self->most_rows || self->first + row >= self->agents->len)
        return NULL;
    return ed_history_lane(ed_session_get_history(self->panel.session),
                           g_array_index(self->agents, BkObjectId, self->first + row));
}

static guint last_first(const Lanes *self) {
    return self->agents->len - MIN(self->agents->len, self->most_rows);
}

/* An agent that has just been selected comes into view. */
static void list_lanes(Lanes *self) {
    const GPtrArray *lanes = ed_session_get_history(self->panel.session)->lanes;
    BkObjectId selected = ed_session_get_agent(self->panel.session);
    g_array_set_size(self->agents, 0);
    for (guint i = 0; i < lanes->len; i++) {
        const EdAgentLane *lane = lanes->pdata[i];
        if (!ed_filter_passes_lane(&self->panel.stage->filter, lane))
            continue;
        if (lane->agent == selected && selected != self->selected && self->agents->len - self->first >= self->most_rows)
            self->first = self->agents->len;
        g_array_append_val(self->agents, lane->agent);
    }
    self->selected = selected;
    self->first = MIN(self->first, last_first(self));
}

static bool is_shown(const Lanes *self, const EdSpan *span) {
    return ed_filter_passes_span(&self->panel.stage->filter, span);
}

static double end_of(const Lanes *self, const EdSpan *span) {
    return (double)MIN(span->ended, ed_session_get_history(self->panel.session)->until);
}

/* ---- Drawing ---- */

static void draw_axis(Lanes *self, cairo_t *cr, int width, int height) {
    static const double STEPS[] = {1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 7200, 14400, 43200};
    EdSession *session = self->panel.session;
    double ticks_per_minute = ticks_in_view(self) / self->minutes;
    uint64_t now = ed_session_get_tick(session); /* a game that loads a save has several clocks; this moment's counts */
    double start = ed_session_minutes_at(session, now) - (double)now / ticks_per_minute;
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(STEPS) && STEPS[i] * ticks_per_minute * pixels_per_tick(self) < 48)
        i++;
    for (gint64 n = (gint64)ceil(MAX(start + self->from / ticks_per_minute, 0) / STEPS[i] - 1e-9);; n++) {
        double minutes = (double)n * STEPS[i], x = round(x_of(self, (minutes - start) * ticks_per_minute));
        if (x > width)
            break;
        ed_paint_color(cr, self->area, NULL, 0.1);
        cairo_rectangle(cr, x, AXIS_HEIGHT - 3, 1, height);
        cairo_fill(cr);
        g_autofree char *label = n > 0 && fmod(minutes, 1440) == 0 ? g_strdup_printf("Day %.0f", minutes / 1440 + 1)
                                                                   : ed_story_clock(minutes);
        ed_paint_color(cr, self->area, NULL, 0.6);
        if (x + LABEL_REACH <= width)
            ed_paint_text(cr, self->area, label, x, 1, 0.5, 0);
    }
}

/* Pale on the way there, and full once the graph has started. A run inside another is a stripe along its foot. */
static void draw_span(Lanes *self, cairo_t *cr, const EdSpan *span, double top) {
    double left = x_of(self, (double)span->decided), right = MAX(x_of(self, end_of(self, span)) - 0.5, left + 0.5);
    double started = span->started == ED_NEVER ? right : MIN(x_of(self, (double)span->started), right);
    double y = top + (span->depth ? LANE_HEIGHT - 6 : 2), height = span->depth ? 4 : LANE_HEIGHT - 4;
    if (right < NAME_WIDTH || left > gtk_widget_get_width(self->area))
        return;
    if (!is_shown(self, span)) {
        ed_paint_color(cr, self->area, NULL, 0.08);
        cairo_rectangle(cr, left, y, right - left, height);
        cairo_fill(cr);
        return;
    }
    EdColor color = ed_word_color(span->deed.activity);
    ed_set_color(cr, color, 0.4);
    cairo_rectangle(cr, left, y, right - left, height);
    cairo_fill(cr);
    ed_set_color(cr, color, 1);
    cairo_rectangle(cr, started, y, right - started, height);
    cairo_fill(cr);

    started = MAX(started, NAME_WIDTH);
    if (span->depth || right - started < 22)
        return;
    cairo_save(cr);
    cairo_rectangle(cr, started, y, right - started - 2, height);
    cairo_clip(cr);
    ed_set_color(cr, 0xffffff, 1);
    cairo_translate(cr, started + 3, 0);
    ed_paint_text(cr, self->area, span->deed.activity, 0, y + height / 2, 0, 0.5);
    cairo_restore(cr);
}

/* A notch where a run ended badly, or a request went unserved. */
static void draw_troubles(Lanes *self, cairo_t *cr, const GArray *spans, double top, int width) {
    for (guint i = 0; i < spans->len; i++) {
        const EdSpan *span = &g_array_index(spans, EdSpan, i);
        double x = span->trouble ? round(x_of(self, (double)span->ended)) : -1;
        if (x < NAME_WIDTH || x > width || !is_shown(self, span))
            continue;
        ed_paint_color(cr, self->area, span->outcome == BK_EVENT_INTERRUPTED ? "warning_color" : "error_color", 1);
        cairo_move_to(cr, x - MARK_REACH, top);
        cairo_line_to(cr, x + MARK_REACH, top);
        cairo_line_to(cr, x, top + 7);
        cairo_rectangle(cr, x - 1, top, 2, LANE_HEIGHT - 1);
        cairo_fill(cr);
    }
}

static void draw_scroll_mark(Lanes *self, cairo_t *cr, int width, int height) {
    if (last_first(self) == 0)
        return;
    double track = height - AXIS_HEIGHT, length = MAX(track * self->most_rows / self->agents->len, 12);
    ed_paint_rounded(cr, width - 6, AXIS_HEIGHT + (track - length) * self->first / last_first(self), 3, length, 1.5);
    ed_paint_color(cr, self->area, NULL, 0.4);
    cairo_fill(cr);
}

static void draw_lane(Lanes *self, cairo_t *cr, const EdAgentLane *lane, double top, int width) {
    if (lane->agent == ed_session_get_agent(self->panel.session)) {
        ed_paint_color(cr, self->area, "accent_color", 0.12);
        cairo_rectangle(cr, 0, top, width, LANE_HEIGHT);
        cairo_fill(cr);
    }
    cairo_save(cr);
    cairo_rectangle(cr, 0, top, NAME_WIDTH - 3, LANE_HEIGHT);
    cairo_clip(cr);
    ed_paint_color(cr, self->area, NULL, 1);
    ed_paint_text(cr, self->area, lane->name, 8, top + LANE_HEIGHT / 2.0, 0, 0.5);
    cairo_restore(cr);
    cairo_save(cr);
    cairo_rectangle(cr, NAME_WIDTH, top, width, LANE_HEIGHT);
    cairo_clip(cr);
    for (guint i = 0; i < lane->spans->len; i++)
        draw_span(self, cr, &g_array_index(lane->spans, EdSpan, i), top);
    draw_troubles(self, cr, lane->spans, top, width);
    draw_troubles(self, cr, lane->misses, top, width);
    cairo_restore(cr);
}

/* The present, and a veil over what has been seen but is now the future. */
static void draw_playhead(Lanes *self, cairo_t *cr, int width, int height) {
    double x = round(MAX(x_of(self, (double)ed_session_get_goal(self->panel.session)), NAME_WIDTH));
    ed_paint_color(cr, self->area, "window_bg_color", 0.55);
    cairo_rectangle(cr, x, AXIS_HEIGHT, width, height);
    cairo_fill(cr);
    ed_paint_color(cr, self->area, NULL, 1);
    cairo_rectangle(cr, x - 1, AXIS_HEIGHT - 2, 2, height);
    cairo_fill(cr);
    ed_paint_handle(cr, self->area, NULL, x, AXIS_HEIGHT - 1, 3.5, self->dragging);
}

static void draw(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data) {
    Lanes *self = data;
    if (!ed_session_has_world(self->panel.session))
        return;
    draw_axis(self, cr, width, height);
    const EdAgentLane *lane = NULL;
    for (guint row = 0; (lane = lane_in_row(self, row)); row++)
        draw_lane(self, cr, lane, AXIS_HEIGHT + row * LANE_HEIGHT, width);
    draw_playhead(self, cr, width, height);
    draw_scroll_mark(self, cr, width, height);
}

static void refresh(Lanes *self) {
    EdSession *session = self->panel.session;
    double now = (double)ed_session_get_goal(session), last = (double)ed_session_get_last_tick(session);
    if (!self->zoomed && !self->dragging) { /* the view widens as the run grows */
        self->minutes = FIRST_MINUTES;
        while (self->minutes < USUAL_MINUTES && ticks_in_view(self) < last - (double)ed_session_get_first_tick(session))
            self->minutes *= 2;
    }
    double view = ticks_in_view(self);
    if (!self->dragging) {
        if (now < self->from + view / 20)
            self->from = now - view / 3;
        self->from = MAX(MIN(MAX(self->from, now - view), last - view), (double)ed_session_get_first_tick(session));
    }
    list_lanes(self);
    int rows = 0;
    while (lane_in_row(self, (guint)rows))
        rows++;
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->area), AXIS_HEIGHT + rows * LANE_HEIGHT + 2);
    gtk_widget_queue_draw(self->area);
}

/* ---- Handling ---- */

static const EdAgentLane *lane_at(const Lanes *self, double y) {
    return y < AXIS_HEIGHT ? NULL : lane_in_row(self, (guint)(y - AXIS_HEIGHT) / LANE_HEIGHT);
}

static const EdSpan *trouble_among(const Lanes *self, const GArray *spans, double x) {
    for (guint i = spans->len; i-- > 0;) {
        const EdSpan *span = &g_array_index(spans, EdSpan, i);
        if (span->trouble && fabs(x - x_of(self, (double)span->ended)) <= MARK_REACH && is_shown(self, span))
            return span;
    }
    return NULL;
}

static const EdSpan *trouble_at(const Lanes *self, double x, double y) {
    const EdAgentLane *lane = x >= NAME_WIDTH - MARK_REACH ? lane_at(self, y) : NULL;
    const EdSpan *run = lane ? trouble_among(self, lane->spans, x) : NULL;
    return run || !lane ? run : trouble_among(self, lane->misses, x);
}

static const EdSpan *span_at(const Lanes *self, double x, double y) {
    const EdAgentLane *lane = x >= NAME_WIDTH ? lane_at(self, y) : NULL;
    bool at_foot = fmod(y - AXIS_HEIGHT, LANE_HEIGHT) >= LANE_HEIGHT - 6;
    for (guint i = lane ? lane->spans->len : 0; i-- > 0;) {
        const EdSpan *span = &g_array_index(lane->spans, EdSpan, i);
        if ((at_foot || !span->depth) && x >= x_of(self, (double)span->decided) - 1 &&
            x <= x_of(self, end_of(self, span)) + 1)
            return span;
    }
    return NULL;
}

static void seek_to(Lanes *self, double x) {
    EdSession *session = self->panel.session;
    ed_session_seek(session, (uint64_t)CLAMP(round(tick_at(self, x)), 0, (double)ed_session_get_last_tick(session)));
    gtk_widget_queue_draw(self->area);
}

static void on_drag_begin(Lanes *self) {
    self->dragging = false;
}

static void on_drag_update(Lanes *self, double dx, double dy G_GNUC_UNUSED, GtkGestureDrag *gesture) {
    double x = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, NULL);
    self->dragging |= fabs(dx) >= DRAG_THRESHOLD;
    if (self->dragging)
        seek_to(self, x + dx);
}

static void on_drag_end(Lanes *self, double dx G_GNUC_UNUSED, double dy G_GNUC_UNUSED, GtkGestureDrag *gesture) {
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    const EdSpan *span = span_at(self, x, y), *mark = trouble_at(self, x, y);
    const EdAgentLane *lane = lane_at(self, y);
    if (self->dragging)
        ed_panel_queue_refresh(self);
    else if (mark)
        ed_stage_reveal_trouble(self->panel.stage, mark->ended, &mark->deed, mark->trouble);
    else if (span)
        ed_stage_ask(self->panel.stage, span->decided, &span->deed);
    else if (x >= NAME_WIDTH)
        seek_to(self, x);
    else if (lane)
        ed_stage_pick(self->panel.stage, lane->agent);
    self->dragging = false;
}

static void zoom(Lanes *self, double factor) {
    double now = (double)ed_session_get_goal(self->panel.session);
    double minutes = CLAMP(round(self->minutes * factor), LEAST_MINUTES, MOST_MINUTES);
    self->from = now - (now - self->from) * minutes / self->minutes;
    self->minutes = minutes;
    self->zoomed = true;
    refresh(self);
}

static gboolean on_scroll(Lanes *self, double dx G_GNUC_UNUSED, double dy, GtkEventController *scroll) {
    if (gtk_event_controller_get_current_event_state(scroll) & GDK_CONTROL_MASK) {
        zoom(self, pow(1.5, CLAMP(dy, -1, 1)));
        return TRUE;
    }
    guint first = (guint)CLAMP(self->first + copysign(1, dy), 0, last_first(self));
    bool moves = first != self->first;
    self->first = first;
    gtk_widget_queue_draw(self->area);
    return moves;
}

static gboolean on_tooltip(Lanes *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip) {
    const EdSpan *mark = keyboard || self->dragging ? NULL : trouble_at(self, x, y);
    if (mark) {
        g_autofree char *purpose =
            mark->deed.reason ? ed_story_name(ed_session_get_library(self->panel.session), "reason", mark->deed.reason)
                              : NULL;
        g_autofree char *text = g_strdup_printf("%s\n%s: %s\nClick to open the node or field behind it",
                                                purpose && mark->outcome == BK_EVENT_UNSERVED ? purpose
                                                : mark->deed.activity                         ? mark->deed.activity
                                                                                              : "",
                                                ed_outcome_words(mark->outcome), mark->trouble->words);
        gtk_tooltip_set_text(tooltip, text);
        return TRUE;
    }
    const EdSpan *span = keyboard || self->dragging ? NULL : span_at(self, x, y);
    if (!span) {
        gtk_tooltip_set_text(tooltip, "Drag to go back in time. Ctrl+scroll zooms.");
        return !self->dragging;
    }
    g_autofree char *from = ed_stage_clock(self->panel.stage, span->decided);
    g_autofree char *length = ed_story_span(ed_session_minutes_at(self->panel.session, (uint64_t)end_of(self, span)) -
                                            ed_session_minutes_at(self->panel.session, span->decided));
    g_autofree char *text =
        g_strdup_printf("%s · %s\n%s, for %s. %s\nClick to see why", span->deed.activity, span->deed.object_name, from,
                        length, span->ended == ED_NEVER ? "Under way" : ed_outcome_words(span->outcome));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void clear(gpointer self) {
    g_array_unref(((Lanes *)self)->agents);
}

GtkWidget *ed_lanes_new(EdStage *stage, guint most_rows) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "has-tooltip", TRUE, "name", "preview-lanes", NULL);
    Lanes *self = ed_panel_bind(area, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->area = area;
    self->agents = g_array_new(FALSE, FALSE, sizeof(BkObjectId));
    self->most_rows = most_rows;
    self->minutes = FIRST_MINUTES;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    ed_on_drag(area, self, G_CALLBACK(on_drag_begin), G_CALLBACK(on_drag_update), G_CALLBACK(on_drag_end));
    GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    ed_binding_connect(self, scroll, "scroll", G_CALLBACK(on_scroll));
    gtk_widget_add_controller(area, scroll);
    ed_binding_connect(self, area, "query-tooltip", G_CALLBACK(on_tooltip));
    return area;
}
