/* The Queue panel: what the agent is in the middle of, what waits, and what it has. */
#include "core/wording/story.h"
#include "ui/preview/panels/dossier-rows.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/rows.h"

typedef struct QueuePanel {
    EdPanel panel;
    EdRows *rows;
    GtkWidget *buttons;
} QueuePanel;

static const char *const PHASES[] = {
    [BK_RUN_PREPARING] = "preparing", [BK_RUN_WALKING] = "on the way", [BK_RUN_IN_LINE] = "waiting",
    [BK_RUN_ACTING] = "doing it",     [BK_RUN_HELD] = "keeping it",
};

static void list_runs(QueuePanel *self, EdSession *session, BkObjectId agent) {
    BkRunInfo run;
    for (uint32_t i = 0; ed_view_run(session, agent, i, &run); i++) {
        g_autofree char *activity = ed_view_activity(session, run.object, run.interaction);
        g_autofree char *object = ed_view_name(session, run.object);
        g_autofree char *purpose = run.reason ? ed_story_purpose(ed_session_get_library(session), run.reason) : NULL;
        g_autofree char *detail = purpose ? g_strdup_printf("To %s; urgency %d", purpose, run.urgency)
                                          : g_strdup_printf("Urgency %d", run.urgency);
        if (i < 2)
            ed_rows_heading(self->rows, i == 0 ? "Now" : "As part of that");
        ed_rows_add(self->rows, &(EdRowContent){.title = activity,
                                                .aside = object,
                                                .value = PHASES[run.phase],
                                                .detail = detail,
                                                .definition = ed_view_object(session, run.object).definition,
                                                .object = run.object});
    }
}

static void list_queue(QueuePanel *self, EdSession *session, BkObjectId agent) {
    BkRequest request;
    ed_rows_heading(self->rows, "Next");
    if (!ed_view_queued(session, agent, 0, &request))
        ed_rows_note(self->rows, "Nothing waits. Right-click an object on the map to give an order.");
    for (uint32_t i = 0; ed_view_queued(session, agent, i, &request); i++) {
        g_autofree char *title = request.reason
                                     ? ed_story_name(ed_session_get_library(session), "reason", request.reason)
                                     : ed_view_activity(session, request.object, request.interaction);
        g_autofree char *object = request.object ? ed_view_name(session, request.object) : NULL;
        g_autofree char *category = request.category ? ed_story_words(NULL, request.category) : NULL;
        g_autofree char *urgency = g_strdup_printf("urgency %d", request.urgency);
        ed_rows_add(self->rows, &(EdRowContent){.title = title,
                                                .aside = object,
                                                .value = urgency,
                                                .detail = category,
                                                .name = "queued",
                                                .definition = ed_view_object(session, request.object).definition,
                                                .icon = ed_kind_icon_name(BK_KIND_REASON),
                                                .object = request.object});
    }
}

static void list_relations(QueuePanel *self, EdSession *session, BkObjectId agent) {
    const char *heading = "Relations";
    BkProperty relation;
    for (uint32_t i = 0; ed_view_property(session, agent, BK_PROPERTY_RELATION, i, &relation); i++) {
        if (relation.value.number == 0)
            continue;
        if (heading)
            ed_rows_heading(self->rows, g_steal_pointer(&heading));
        g_autofree char *other = relation.object ? ed_view_name(session, relation.object) : NULL;
        g_autofree char *name = ed_story_words(NULL, relation.name);
        g_autofree char *value = ed_view_value_text(session, &relation.value);
        ed_rows_add(self->rows,
                    &(EdRowContent){.title = name, .aside = other, .value = value, .object = relation.object});
    }
}

static void refresh(QueuePanel *self) {
    EdSession *session = self->panel.session;
    BkObjectId agent = ed_session_get_agent(self->panel.session);
    gtk_widget_set_sensitive(self->buttons, agent != 0);
    ed_rows_begin(self->rows);
    if (agent) {
        list_runs(self, session, agent);
        ed_dossier_rows_add(self->rows, session, agent, ED_NOTE_GATHERING);
        list_queue(self, session, agent);
        ed_dossier_rows_add(self->rows, session, agent, ED_NOTE_LOAD | ED_NOTE_WORKS);
        list_relations(self, session, agent);
    }
    ed_rows_end(self->rows);
}

static void cancel_all(QueuePanel *self) {
    EdSession *session = self->panel.session;
    ed_stage_input(self->panel.stage, &(EdInput){.kind = ED_INPUT_CANCEL, .object = ed_session_get_agent(session)});
}

/* ---- Ordering a reason ---- */

typedef struct ReasonList {
    EdPanel panel;
    EdRows *rows;
} ReasonList;

static void list_reasons(ReasonList *self) {
    const BkLibrary *library = ed_session_get_library(self->panel.session);
    BkDefinitionInfo info;
    ed_rows_begin(self->rows);
    if (!bk_library_definition(library, "reason", 0, &info, sizeof info))
        ed_rows_note(self->rows, "The package has no reasons.");
    for (uint32_t i = 0; bk_library_definition(library, "reason", i, &info, sizeof info); i++) {
        g_autofree char *name = ed_story_words(info.name, info.id);
        if (!ed_rows_add(self->rows, &(EdRowContent){.title = name, .data = (gpointer)g_intern_string(info.id)}))
            break;
    }
    ed_rows_end(self->rows);
}

static void order_reason(ReasonList *self, const char *reason) {
    EdSession *session = self->panel.session;
    gtk_popover_popdown(GTK_POPOVER(self->panel.binding.widget));
    EdInput order = {.kind = ED_INPUT_ORDER, .object = ed_session_get_agent(session), .name = reason};
    ed_stage_input(self->panel.stage, &order);
}

static GtkWidget *order_button_new(EdStage *stage) {
    GtkWidget *popover = gtk_popover_new();
    ReasonList *self = ed_panel_bind(popover, stage, sizeof *self, G_CALLBACK(list_reasons));
    self->rows = ed_rows_new(self, G_CALLBACK(order_reason));
    ed_rows_fill_popover(self->rows, GTK_POPOVER(popover));
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", "Order a Reason", "popover", popover, NULL);
}

GtkWidget *ed_queue_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    QueuePanel *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(refresh));
    self->rows = ed_rows_new(self, NULL);
    self->buttons = ed_add(box, ed_hbox(6, "ed-preview-bar"));
    ed_add(self->buttons, order_button_new(stage));
    ed_add(self->buttons, ed_text_button("Stop Everything", NULL, self, G_CALLBACK(cancel_all)));
    ed_add(box, ed_scroller_new(ed_rows_widget(self->rows)));
    return box;
}
