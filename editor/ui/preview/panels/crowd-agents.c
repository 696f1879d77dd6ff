/* The Crowd panel's list of all agents, and its count of what they are doing. */
#include "core/session/census.h"
#include "core/session/dossier.h"
#include "core/wording/story.h"
#include "ui/preview/panels/crowd.h"

#include <math.h>

static const struct {
    EdPlight plight;
    const char *label, *name, *tooltip;
} CHIPS[] = {
    {ED_PLIGHT_STUCK, "Stuck", "crowd-stuck", "Failed three times running, or has got nowhere for half an hour"},
    {ED_PLIGHT_IN_WANT, "In want", "crowd-in-want", "A need is in the lowest quarter of its range"},
    {ED_PLIGHT_WAITING, "Waiting", "crowd-waiting", "Stands in line, or waits for something to be free"},
    {ED_PLIGHT_IDLE, "Idle", "crowd-idle", "Does nothing"},
};

static const char *const ORDERS[] = {[ED_BY_PLIGHT] = "Worst off",     [ED_BY_NAME] = "Name",
                                     [ED_BY_ACTIVITY] = "Activity",    [ED_BY_NEED] = "Lowest need",
                                     [ED_BY_FAILURE] = "Last failure", NULL};

typedef struct Agents {
    EdCrowdView view;
    GtkWidget *chips[G_N_ELEMENTS(CHIPS)], *order;
} Agents;

/* ---- Agents ---- */

static char *describe_failure(EdStage *stage, const EdSpan *span) {
    g_autofree char *clock = ed_stage_clock(stage, span->ended);
    g_autofree char *purpose = span->deed.reason && span->outcome == BK_EVENT_UNSERVED
                                   ? ed_story_purpose(ed_session_get_library(stage->session), span->deed.reason)
                                   : NULL;
    if (purpose)
        return g_strdup_printf("%s, no way to %s: %s", clock, purpose, span->trouble->words);
    return g_strdup_printf("%s, failed at “%s”: %s", clock, span->deed.activity ? span->deed.activity : "",
                           span->trouble->words);
}

static char *describe_state(EdSession *session, const EdHead *head) {
    g_autofree char *status = ed_view_status(session, head->lane->agent);
    if (!(head->plights & (ED_PLIGHT_STUCK | ED_PLIGHT_WAITING | ED_PLIGHT_IDLE)))
        return g_steal_pointer(&status);
    double minutes = ed_session_minutes_at(session, ed_session_get_tick(session)) -
                     ed_session_minutes_at(session, head->progress.since);
    g_autofree char *span = minutes >= 1 ? ed_story_span(floor(minutes)) : NULL;
    if (!span && !head->progress.stuck)
        return g_steal_pointer(&status);
    return g_strdup_printf("%s%s · %s", head->progress.stuck ? "Stuck " : "", span ? span : "now", status);
}

static bool add_head(Agents *self, const EdHead *head) {
    EdSession *session = self->view.panel.session;
    BkObjectId agent = head->lane->agent;
    const EdSpan *failed = head->progress.last_failure;
    g_autofree char *state = describe_state(session, head);
    g_autofree char *need = head->need ? ed_story_name(ed_session_get_library(session), "need", head->need) : NULL;
    g_autofree char *lowest =
        need ? g_strdup_printf("%s %.*f", need, ABS(head->need_value) < 1 && head->need_value != 0 ? 1 : 0,
                               head->need_value)
             : NULL;
    g_autofree char *effects = ed_dossier_line(session, agent, ED_NOTE_EFFECT);
    g_autofree char *failure = failed ? describe_failure(self->view.panel.stage, failed) : NULL;
    g_autofree char *name = g_strconcat("agent:", head->lane->name, NULL);
    EdRowContent row = {.title = head->lane->name,
                        .aside = state,
                        .value = lowest,
                        .detail = effects,
                        .warning = failure,
                        .tooltip = state,
                        .name = name,
                        .definition = head->definition,
                        .is_agent = true,
                        .object = agent,
                        .data = ed_crowd_view_link(&self->view, agent, NULL, false)};
    row.style = agent == ed_session_get_agent(session) ? "chosen"
                : head->plights & ED_PLIGHT_IN_WANT    ? "alarm"
                                                       : "calm";
    if (failed) {
        row.button.text = "Cause";
        row.button.tooltip = "Open the node or field behind its last failure";
        row.button.data = ed_crowd_view_link(
            &self->view, agent, &(EdLogEntry){.tick = failed->ended, .deed = failed->deed, .trouble = failed->trouble},
            true);
    }
    return ed_rows_add(self->view.rows, &row);
}

static bool is_wanted(Agents *self, const EdHead *head) {
    if (ed_crowd_view_wants(&self->view, ""))
        return true;
    g_autofree char *kind = ed_story_name(ed_session_get_library(self->view.panel.session), "agent", head->definition);
    g_autofree char *effects = ed_dossier_line(self->view.panel.session, head->lane->agent, ED_NOTE_EFFECT);
    g_autofree char *text =
        g_strjoin(" ", head->lane->name, kind, head->activity ? head->activity : "Idle", effects, NULL);
    return ed_crowd_view_wants(&self->view, text);
}

/* Returns the plights that are asked for. */
static unsigned count_plights(Agents *self, const GArray *heads) {
    unsigned asked = 0;
    for (size_t chip = 0; chip < G_N_ELEMENTS(CHIPS); chip++) {
        guint count = 0;
        for (guint i = 0; i < heads->len; i++)
            count += (g_array_index(heads, EdHead, i).plights & CHIPS[chip].plight) != 0;
        g_autofree char *label = g_strdup_printf("%s %u", CHIPS[chip].label, count);
        ed_label_update(gtk_button_get_child(GTK_BUTTON(self->chips[chip])), label);
        asked |= gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->chips[chip])) ? CHIPS[chip].plight : 0;
    }
    return asked;
}

static void list_agents(Agents *self) {
    g_autoptr(GArray) heads = ed_census_take(self->view.panel.session);
    unsigned asked = count_plights(self, heads);
    ed_census_sort(heads, gtk_drop_down_get_selected(GTK_DROP_DOWN(self->order)));
    ed_crowd_view_begin(&self->view);
    for (guint i = 0; i < heads->len; i++) {
        const EdHead *head = &g_array_index(heads, EdHead, i);
        if ((!asked || head->plights & asked) && is_wanted(self, head) && !add_head(self, head))
            break;
    }
    ed_crowd_view_end(&self->view, asked ? "Nobody, just now." : "Nobody is here.");
}

static void open_agent(Agents *self, const EdCrowdLink *link) {
    EdStage *stage = self->view.panel.stage;
    if (link->is_button)
        ed_stage_reveal_trouble(stage, link->entry.tick, &link->entry.deed, link->entry.trouble);
    else
        ed_stage_seek_out(stage, link->object);
}

GtkWidget *ed_agents_view_new(EdStage *stage, GtkWidget *search) {
    GtkWidget *head = NULL;
    Agents *self =
        ed_crowd_view_new(stage, search, sizeof *self, G_CALLBACK(list_agents), G_CALLBACK(open_agent), &head);
    for (size_t i = 0; i < G_N_ELEMENTS(CHIPS); i++) {
        self->chips[i] = ed_add(head, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", ed_label(CHIPS[i].label, "numeric"),
                                                   "name", CHIPS[i].name, "tooltip-text", CHIPS[i].tooltip, NULL));
        ed_binding_connect(self, ed_styled(self->chips[i], "flat"), "toggled", G_CALLBACK(ed_panel_queue_refresh));
    }
    self->order = ed_add(head, ed_named(ed_drop_down_new("Sort by"), "crowd-order"));
    g_object_set(self->order, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    ed_drop_down_update(self->order, ORDERS, ED_BY_PLIGHT);
    ed_binding_connect(self, self->order, "notify::selected", G_CALLBACK(ed_panel_queue_refresh));
    return self->view.panel.binding.widget;
}

/* ---- Activities ---- */

static char *describe_phases(const EdActivityCount *count) {
    guint coming = count->all - count->acting - count->waiting;
    if (!count->activity)
        return count->waiting ? g_strdup_printf("%u waiting for something to be free", count->waiting) : NULL;
    if (count->acting == count->all)
        return NULL;
    if (coming && count->waiting)
        return g_strdup_printf("%u on the way, %u waiting", coming, count->waiting);
    return g_strdup_printf("%u %s", coming + count->waiting, coming ? "on the way" : "waiting");
}

static void list_activities(EdCrowdView *self) {
    g_autoptr(GArray) heads = ed_census_take(self->panel.session);
    g_autoptr(GArray) counts = ed_census_activities(heads);
    ed_crowd_view_begin(self);
    for (guint i = 0; i < counts->len; i++) {
        const EdActivityCount *count = &g_array_index(counts, EdActivityCount, i);
        const char *title = count->activity ? count->activity : "Idle";
        g_autofree char *phases = describe_phases(count);
        g_autofree char *all = g_strdup_printf("%u", count->all);
        g_autofree char *name = g_strconcat("activity:", title, NULL);
        EdBar bar = {
            1,
            {{(double)count->all / g_array_index(counts, EdActivityCount, 0).all, ed_activity_color(count->activity)}}};
        if (ed_crowd_view_wants(self, title) &&
            !ed_rows_add(self->rows,
                         &(EdRowContent){.title = title,
                                         .aside = phases,
                                         .value = all,
                                         .tooltip = "List them",
                                         .name = name,
                                         .definition = count->definition,
                                         .icon = "media-playback-pause-symbolic",
                                         .bar = bar,
                                         .data = ed_crowd_view_link(
                                             self, 0, &(EdLogEntry){.deed.activity = (char *)count->activity}, false)}))
            break;
    }
    ed_crowd_view_end(self, "Nobody is here.");
}

static void open_activity(EdCrowdView *self, const EdCrowdLink *link) {
    gtk_stack_set_visible_child_name(GTK_STACK(gtk_widget_get_parent(self->panel.binding.widget)), "agents");
    gtk_editable_set_text(GTK_EDITABLE(self->search), link->entry.deed.activity ? link->entry.deed.activity : "Idle");
}

GtkWidget *ed_activities_view_new(EdStage *stage, GtkWidget *search) {
    EdCrowdView *self =
        ed_crowd_view_new(stage, search, sizeof *self, G_CALLBACK(list_activities), G_CALLBACK(open_activity), NULL);
    return self->panel.binding.widget;
}
