/* The Crowd panel's views of the last hour: which objects held agents up, and what failed. */
#include "core/session/last-hour.h"
#include "core/wording/causes.h"
#include "core/wording/story.h"
#include "ui/preview/panels/crowd.h"

#include <math.h>

/* ---- Objects ---- */

/* Seconds would only flicker. */
static char *describe_span(double minutes) {
    return ed_story_span(minutes < 2 ? minutes : round(minutes));
}

static char *describe_pressure(const EdPressure *pressure) {
    g_autofree char *used = describe_span(pressure->used);
    GString *text = g_string_new(NULL);
    if (pressure->in_line)
        g_string_append_printf(text, "%u waiting now · ", pressure->in_line);
    if (pressure->turned_away)
        g_string_append_printf(text, "%u turned away · ", pressure->turned_away);
    g_string_append_printf(text, "%u use%s, %s in all", pressure->uses, pressure->uses == 1 ? "" : "s", used);
    return g_string_free(text, FALSE);
}

static bool add_pressure(EdCrowdView *self, const EdPressure *pressure, double worst) {
    const char *definition = ed_view_object(self->panel.session, pressure->object).definition;
    g_autofree char *title = definition ? ed_view_full_name(self->panel.session, pressure->object) : NULL;
    if (!title || !ed_crowd_view_wants(self, title))
        return true;
    g_autofree char *span = describe_span(pressure->waited);
    g_autofree char *waited = pressure->waited > 0 ? g_strconcat(span, " waited", NULL) : NULL;
    g_autofree char *detail = describe_pressure(pressure);
    double delay = ed_pressure_delay(pressure);
    return ed_rows_add(self->rows,
                       &(EdRowContent){.title = title,
                                       .value = waited,
                                       .detail = detail,
                                       .tooltip = "Find it on the map",
                                       .name = "busy-object",
                                       .definition = definition,
                                       .bar = {delay > 0, {{delay > 0 ? delay / worst : 0, ED_WAITING_COLOR}}},
                                       .object = pressure->object,
                                       .data = ed_crowd_view_link(self, pressure->object, NULL, false),
                                       .button = {"Log", "Show what happened there",
                                                  ed_crowd_view_link(self, pressure->object, NULL, true)}});
}

static void list_objects(EdCrowdView *self) {
    g_autoptr(GArray) pressures = ed_last_hour_pressures(self->panel.session);
    double worst = pressures->len ? ed_pressure_delay(&g_array_index(pressures, EdPressure, 0)) : 0;
    ed_crowd_view_begin(self);
    if (pressures->len)
        ed_rows_heading(self->rows,
                        worst > 0 ? "The last hour, the worst bottleneck first" : "The last hour. Nobody had to wait.");
    for (guint i = 0; i < pressures->len; i++)
        if (!add_pressure(self, &g_array_index(pressures, EdPressure, i), worst))
            break;
    ed_crowd_view_end(self, "Nothing was used in the last hour.");
}

static void open_object(EdCrowdView *self, const EdCrowdLink *link) {
    if (link->is_button)
        ed_stage_show_log(self->panel.stage, (EdFilter){.object = link->object});
    else
        ed_stage_seek_out(self->panel.stage, link->object);
}

GtkWidget *ed_objects_view_new(EdStage *stage, GtkWidget *search) {
    EdCrowdView *self =
        ed_crowd_view_new(stage, search, sizeof *self, G_CALLBACK(list_objects), G_CALLBACK(open_object), NULL);
    return self->panel.binding.widget;
}

/* ---- Failures ---- */

static char *describe_attempt(EdSession *session, const EdLogEntry *entry) {
    if (entry->kind == BK_EVENT_FAILED || !entry->deed.reason)
        return entry->deed.activity ? g_strdup(entry->deed.activity) : ed_story_words(NULL, bk_event_name(entry->kind));
    return ed_story_name(ed_session_get_library(session), "reason", entry->deed.reason);
}

static bool add_failure(EdCrowdView *self, const EdFailureCount *failure) {
    const EdLogEntry *entry = failure->latest;
    g_autofree char *title = describe_attempt(self->panel.session, entry);
    g_autofree char *text = g_strjoin(" ", title, entry->sentence, ed_cause(entry->trouble->why).words, NULL);
    if (!ed_crowd_view_wants(self, text))
        return true;
    g_autofree char *clock = ed_stage_clock(self->panel.stage, entry->tick);
    g_autofree char *latest = g_strdup_printf("%s: %s", clock, entry->sentence);
    g_autofree char *count = failure->agents > 1 ? g_strdup_printf("%u× by %u", failure->count, failure->agents)
                                                 : g_strdup_printf("%u×", failure->count);
    return ed_rows_add(self->rows, &(EdRowContent){.title = title,
                                                   .aside = ed_cause(entry->trouble->why).words,
                                                   .value = count,
                                                   .detail = latest,
                                                   .tooltip = "Open the node or field behind this",
                                                   .name = "failure",
                                                   .style = "alarm",
                                                   .definition = entry->deed.definition,
                                                   .icon = ed_kind_icon_name(BK_KIND_REASON),
                                                   .object = entry->deed.object,
                                                   .data = ed_crowd_view_link(self, 0, entry, false),
                                                   .button = {"Log", "Show all with this cause",
                                                              ed_crowd_view_link(self, 0, entry, true)}});
}

static void list_failures(EdCrowdView *self) {
    g_autoptr(GArray) failures = ed_last_hour_failures(self->panel.session);
    ed_crowd_view_begin(self);
    if (failures->len)
        ed_rows_heading(self->rows, "The last hour, the commonest first");
    for (guint i = 0; i < failures->len; i++)
        if (!add_failure(self, &g_array_index(failures, EdFailureCount, i)))
            break;
    ed_crowd_view_end(self, "Nothing failed in the last hour.");
}

static void open_failure(EdCrowdView *self, const EdCrowdLink *link) {
    const EdLogEntry *entry = &link->entry;
    if (link->is_button)
        ed_stage_show_log(self->panel.stage,
                          (EdFilter){.kind = entry->kind, .why = g_intern_string(entry->trouble->why)});
    else
        ed_stage_reveal_trouble(self->panel.stage, entry->tick, &entry->deed, entry->trouble);
}

GtkWidget *ed_failures_view_new(EdStage *stage, GtkWidget *search) {
    EdCrowdView *self =
        ed_crowd_view_new(stage, search, sizeof *self, G_CALLBACK(list_failures), G_CALLBACK(open_failure), NULL);
    return self->panel.binding.widget;
}
