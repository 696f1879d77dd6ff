/* The Why panel: what lay behind a decision, what the agent would choose now, and how the selected object fares. */
#include "core/wording/story.h"
#include "core/world/places.h"
#include "ui/preview/panels/dossier-rows.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/panels/why-rows.h"

/* The first entries of the list of questions; the reasons follow. */
enum { ASK_DECISION, ASK_FREE_WILL, ASK_FIRST_REASON };

typedef struct WhyPanel {
    EdPanel panel;
    EdWhyList list;
    GtkWidget *question, *headline, *back, *scrolled;
    GPtrArray *reasons; /* the ids behind the questions */
    guint asked;
    bool listing; /* the questions are being written, not chosen */

    /* The decision on show. Unless it is pinned, it is the one behind what the agent is doing. */
    EdDeed deed;
    uint64_t tick;
    bool pinned;
    GCancellable *recalling;
    EdWhy *recalled;
} WhyPanel;

/* ---- Recalling a decision, on another thread ---- */

typedef struct Recall {
    BkRecording *recording;
    uint64_t tick;
    EdDeed deed;
} Recall;

static void free_recall(gpointer data) {
    Recall *recall = data;
    bk_recording_free(recall->recording);
    ed_deed_clear(&recall->deed);
    g_free(recall);
}

static void recall_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable) {
    Recall *recall = data;
    g_task_return_pointer(task, ed_why_recall(recall->recording, recall->tick, &recall->deed, cancellable),
                          (GDestroyNotify)ed_why_unref);
}

static void on_recalled(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* the panel may be gone */
    WhyPanel *self = data;
    g_clear_object(&self->recalling);
    self->recalled = g_task_propagate_pointer(G_TASK(result), NULL);
    ed_panel_queue_refresh(self);
}

static void forget_decision(WhyPanel *self) {
    g_cancellable_cancel(self->recalling);
    g_clear_object(&self->recalling);
    g_clear_pointer(&self->recalled, ed_why_unref);
    ed_deed_clear(&self->deed);
    self->deed = (EdDeed){0};
    self->pinned = false;
}

static void recall_decision(WhyPanel *self, uint64_t tick, const EdDeed *deed) {
    Recall *recall = g_new0(Recall, 1);
    recall->recording =
        bk_recording_excerpt(ed_session_get_recording(self->panel.session), MAX(tick, 1) - 1, MAX(tick, 1) - 1);
    recall->tick = tick;
    ed_deed_copy(&recall->deed, deed);
    forget_decision(self);
    ed_deed_copy(&self->deed, &recall->deed);
    self->tick = tick;
    self->recalling = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->recalling, on_recalled, self);
    g_task_set_task_data(task, recall, free_recall);
    g_task_run_in_thread(task, recall_in_thread);
}

static void follow_agent(WhyPanel *self, BkObjectId agent) {
    EdSession *session = self->panel.session;
    if (self->pinned && self->deed.agent == agent && self->tick <= ed_session_get_last_tick(session))
        return;
    /* When the world outruns the recall, one answer is finished before the next is begun. */
    if (self->recalling && self->deed.agent == agent && ed_session_is_busy(session))
        return;
    const EdSpan *span =
        ed_lane_span_at(ed_history_lane(ed_session_get_history(session), agent), ed_session_get_tick(session));
    if (!span || span->is_older)
        forget_decision(self);
    else if (self->deed.agent != agent || self->tick != span->decided || self->deed.object != span->deed.object ||
             self->deed.interaction != span->deed.interaction || self->pinned)
        recall_decision(self, span->decided, &span->deed);
}

/* ---- Showing ---- */

static const EdSpan *decided_span(WhyPanel *self) {
    return ed_lane_find(ed_history_lane(ed_session_get_history(self->panel.session), self->deed.agent), self->tick,
                        &self->deed);
}

static char *describe_decision(WhyPanel *self) {
    EdSession *session = self->panel.session;
    const EdDeed *deed = &self->deed;
    const EdWhy *why = self->recalled;
    g_autofree char *clock = ed_stage_clock(self->panel.stage, self->tick);
    g_autofree char *purpose = deed->reason ? ed_story_purpose(ed_session_get_library(session), deed->reason) : NULL;
    if (!deed->activity || (decided_span(self) && decided_span(self)->outcome == BK_EVENT_UNSERVED))
        return g_strdup_printf("%s: found no way to %s.", clock, purpose ? purpose : "go on");
    if (deed->is_job && purpose && decided_span(self) && decided_span(self)->depth == 0)
        return g_strdup_printf("%s: took a job, to %s.", clock, purpose);
    if (why && why->is_order)
        return g_strdup_printf("%s: was told to “%s”.", clock, deed->activity);
    if (purpose)
        return g_strdup_printf("%s: chose “%s”, to %s.", clock, deed->activity, purpose);
    if (why && why->candidate_count > 0 && !why->rows[0].chosen)
        return g_strdup_printf("%s: free will drew “%s” by lot among the best.", clock, deed->activity);
    return g_strdup_printf("%s: chose “%s”%s.", clock, deed->activity, why ? " by free will" : "");
}

static bool was_invited(WhyPanel *self) {
    const BkNode *interaction =
        self->deed.interaction
            ? ed_find_part(ed_project_get_model(self->panel.binding.project), ed_session_get_ids(self->panel.session),
                           BK_KIND_OBJECT, self->deed.definition, "interaction", self->deed.interaction)
            : NULL;
    return interaction && bk_node_first(interaction, "gather") &&
           self->tick > ed_session_get_first_tick(self->panel.session);
}

static EdWhy *show_decision(WhyPanel *self) {
    g_autofree char *headline = describe_decision(self);
    ed_label_update(self->headline, headline);
    if (self->recalled)
        ed_why_list_decider(&self->list, self->recalled);
    ed_why_list_ending(&self->list, decided_span(self));
    if (!self->recalled) {
        ed_rows_note(self->list.rows, self->recalling ? "Going back to that moment…"
                                      : was_invited(self)
                                          ? "The host of the gathering invited it, so it weighed nothing."
                                          : "What was weighed then is no longer on record.");
        return NULL;
    }
    g_ptr_array_add(self->list.whys, ed_why_ref(self->recalled));
    const EdAgentLane *lane = ed_history_lane(ed_session_get_history(self->panel.session), self->deed.agent);
    EdOrigin origin = ed_find_origin(ed_project_get_model(self->panel.binding.project), self->recalled, lane,
                                     self->tick, &self->deed);
    ed_why_list_origin(&self->list, &origin);
    g_free(origin.text);
    ed_why_list_ranking(&self->list, self->recalled);
    return self->recalled;
}

static EdWhy *show_present(WhyPanel *self, BkObjectId agent) {
    const char *reason = self->asked >= ASK_FIRST_REASON ? self->reasons->pdata[self->asked - ASK_FIRST_REASON] : NULL;
    EdWhy *why = ed_view_why(self->panel.session, agent, reason, 0);
    const char *unknown = ed_session_get_feed(self->panel.session) ? "No decision on record. Free will now:"
                                                                   : "Nothing yet. Free will now:";
    ed_label_update(self->headline, self->asked == ASK_DECISION ? unknown
                                    : reason                    ? "By priority, then nearest"
                                                                : "Gain in needs × weight ÷ distance");
    if (why) {
        g_ptr_array_add(self->list.whys, why);
        ed_why_list_decider(&self->list, why);
        ed_why_list_ranking(&self->list, why);
    }
    return why;
}

static EdWhy *show_object(WhyPanel *self, BkObjectId agent, BkObjectId object) {
    EdSession *session = self->panel.session;
    g_autofree char *who = ed_view_name(session, agent);
    g_autofree char *what = ed_view_name(session, object);
    g_autofree char *headline = g_strdup_printf("Would %s use %s now?", who, what);
    ed_label_update(self->headline, headline);
    ed_why_list_object(&self->list, agent, object);
    return self->list.whys->len > 0 ? self->list.whys->pdata[0] : NULL;
}

static void refresh(WhyPanel *self) {
    BkObjectId agent = ed_session_get_agent(self->panel.session), object = ed_session_get_object(self->panel.session);
    if (agent && !object && self->asked == ASK_DECISION)
        follow_agent(self, agent);
    /* A recall takes a moment; what is on show stays meanwhile, rather than blink. */
    if (agent && !object && self->asked == ASK_DECISION && self->recalling && !self->pinned &&
        self->list.whys->len > 0 && ((EdWhy *)self->list.whys->pdata[0])->agent == agent)
        return;
    g_ptr_array_set_size(self->list.links, 0);
    g_ptr_array_set_size(self->list.whys, 0);
    ed_rows_begin(self->list.rows);
    EdWhy *scored = NULL;
    if (!agent) {
        ed_label_update(self->headline, NULL);
        if (object)
            ed_dossier_rows_add(self->list.rows, self->panel.session, object, ED_NOTES_ALL);
    } else if (object)
        scored = show_object(self, agent, object);
    else if (self->asked == ASK_DECISION && self->deed.agent)
        scored = show_decision(self);
    else
        scored = show_present(self, agent);
    ed_rows_end(self->list.rows);
    ed_stage_set_why(self->panel.stage, scored);
    ed_set_class(self->headline, "heading", object != 0);
    gtk_widget_set_visible(self->back, agent && (object || (self->pinned && self->asked == ASK_DECISION)));
    gtk_widget_set_visible(self->question, agent && !object);
}

static void on_unmapped(WhyPanel *self) {
    ed_stage_set_why(self->panel.stage, NULL);
}

/* ---- Asking ---- */

static void list_questions(WhyPanel *self) {
    const EdVersion *version = ed_session_get_version(self->panel.session);
    g_autofree char *asked =
        self->asked >= ASK_FIRST_REASON ? g_strdup(self->reasons->pdata[self->asked - ASK_FIRST_REASON]) : NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "Decision", "Free will, now", NULL);
    g_ptr_array_set_size(self->reasons, 0);
    self->asked = asked ? ASK_DECISION : self->asked;
    BkDefinitionInfo info;
    for (uint32_t i = 0; version && bk_library_definition(version->library, "reason", i, &info, sizeof info); i++) {
        g_autofree char *name = ed_story_words(info.name, info.id);
        g_autofree char *question = g_strconcat(name, ", now", NULL);
        g_strv_builder_add(builder, question);
        g_ptr_array_add(self->reasons, g_strdup(info.id));
        if (g_strcmp0(info.id, asked) == 0)
            self->asked = ASK_FIRST_REASON + i;
    }
    g_auto(GStrv) questions = g_strv_builder_end(builder);
    self->listing = true;
    ed_drop_down_update(self->question, (const char *const *)questions, self->asked);
    self->listing = false;
}

static void scroll_to_top(WhyPanel *self) {
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scrolled)), 0);
    ed_panel_queue_refresh(self);
}

static void on_question(WhyPanel *self) {
    if (self->listing)
        return;
    self->asked = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->question));
    scroll_to_top(self);
}

static void on_asked(WhyPanel *self, guint64 tick, const EdDeed *deed) {
    if (deed || !ed_session_get_object(self->panel.session))
        gtk_drop_down_set_selected(GTK_DROP_DOWN(self->question), ASK_DECISION);
    const EdSpan *span =
        deed ? ed_lane_find(ed_history_lane(ed_session_get_history(self->panel.session), deed->agent), tick, deed)
             : NULL;
    if (span && span->is_older) {
        forget_decision(self);
        ed_stage_pick(self->panel.stage, deed->agent);
    } else if (deed) {
        recall_decision(self, tick, deed);
        self->pinned = true;
        ed_stage_pick(self->panel.stage, self->deed.agent);
    } else if (self->pinned) {
        forget_decision(self);
    }
    scroll_to_top(self);
}

static void go_back(WhyPanel *self) {
    if (!ed_session_get_object(self->panel.session))
        forget_decision(self);
    ed_stage_pick(self->panel.stage, 0);
}

static void activate(WhyPanel *self, const EdWhyLink *link) {
    const EdSpan *span = link->is_ending ? decided_span(self) : NULL;
    if (span && span->trouble)
        ed_stage_reveal_trouble(self->panel.stage, span->ended, &span->deed, span->trouble);
    else if (link->unfolds) {
        ed_why_list_toggle(&self->list, link->row);
        ed_panel_queue_refresh(self);
    } else if (link->row)
        ed_stage_reveal_row(self->panel.stage, link->why, link->row);
    else if (link->node && ed_project_contains(self->panel.binding.project, link->node))
        ed_context_reveal(self->panel.binding.context, link->node, NULL);
}

static void clear(gpointer data) {
    WhyPanel *self = data;
    forget_decision(self);
    g_hash_table_unref(self->list.unfolded);
    g_ptr_array_unref(self->list.links);
    g_ptr_array_unref(self->list.whys);
    g_ptr_array_unref(self->reasons);
}

GtkWidget *ed_why_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    WhyPanel *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->panel.reads_model = true;
    self->reasons = g_ptr_array_new_with_free_func(g_free);
    self->list = (EdWhyList){
        stage, ed_rows_new(self, G_CALLBACK(activate)), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func((GDestroyNotify)ed_why_unref)};

    GtkWidget *bar = ed_add(box, ed_hbox(6, "ed-preview-bar"));
    self->back = ed_add(
        bar, ed_icon_button("go-previous-symbolic", "Back to What the Agent Is Doing", self, G_CALLBACK(go_back)));
    self->headline = ed_add(bar, ed_named(ed_paragraph(NULL, "ed-preview-headline"), "why-headline"));
    gtk_widget_set_hexpand(self->headline, TRUE);
    self->question = ed_add(bar, ed_named(ed_drop_down_new("What to explain"), "why-question"));
    self->scrolled = ed_add(box, ed_scroller_new(ed_rows_widget(self->list.rows)));

    list_questions(self);
    ed_binding_connect(self, self->question, "notify::selected", G_CALLBACK(on_question));
    ed_binding_connect(self, stage->session, "reloaded", G_CALLBACK(list_questions));
    ed_binding_connect(self, stage->session, "begun", G_CALLBACK(forget_decision));
    ed_binding_connect(self, stage, "asked", G_CALLBACK(on_asked));
    ed_binding_connect(self, box, "unmap", G_CALLBACK(on_unmapped));
    return box;
}
