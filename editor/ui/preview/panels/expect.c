/* Expect This: turns the present moment into an expectation of the scene. */
#include "core/building/building.h"
#include "core/session/facts.h"
#include "core/wording/story.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/rows.h"

typedef struct Expect {
    EdPanel panel;
    GtkWidget *heading, *meddled, *entry, *problem;
    EdRows *rows;
    GStrv facts;
} Expect;

static double minutes_so_far(EdSession *session) {
    BkWorldInfo info = ed_view_world(session);
    return (double)ed_session_get_tick(session) / info.ticks_per_minute;
}

static void refresh(Expect *self) {
    EdSession *session = self->panel.session;
    g_autofree char *span = ed_story_span(minutes_so_far(session));
    g_autofree char *heading = g_strdup_printf("After %s, expect that", span);
    ed_label_update(self->heading, heading);
    gtk_widget_set_visible(self->meddled, ed_session_is_meddled(session));
    g_strfreev(self->facts);
    self->facts = ed_facts_list(session, ed_session_get_agent(session), ed_session_get_object(session));
    ed_rows_begin(self->rows);
    for (char **fact = self->facts; *fact; fact++)
        if (!ed_rows_add(self->rows,
                         &(EdRowContent){.title = *fact, .style = "quiet", .icon = "list-add-symbolic", .data = *fact}))
            break;
    ed_rows_end(self->rows);
}

static void expect_that(Expect *self, const char *that) {
    EdSession *session = self->panel.session;
    gtk_popover_popdown(GTK_POPOVER(self->panel.binding.widget));
    if (ed_build_expectation(self->panel.binding.project, ed_session_get_scene(session), minutes_so_far(session), that,
                             ed_session_get_seed(session)))
        ed_context_toast_undo(self->panel.binding.context, "The scene now expects %s", that);
}

static void expect_typed(Expect *self) {
    g_autofree char *that = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
    g_autofree char *problem = ed_fact_check(self->panel.session, that);
    ed_label_update(self->problem, problem);
    if (problem)
        return;
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
    expect_that(self, that);
}

static void replay(Expect *self) {
    uint64_t tick = ed_session_get_goal(self->panel.session);
    ed_session_restart(self->panel.session);
    ed_session_seek(self->panel.session, tick);
}

/* The moment must hold still, and be one between ticks. */
static void hold_still(Expect *self) {
    ed_session_seek(self->panel.session, ed_session_get_goal(self->panel.session) +
                                             (ed_debugger_stop(ed_session_get_debugger(self->panel.session)) != NULL));
}

static void clear(gpointer self) {
    g_strfreev(((Expect *)self)->facts);
}

static GtkWidget *meddled_new(Expect *self) {
    GtkWidget *box = ed_hbox(8, "ed-preview-banner rounded");
    GtkWidget *text = ed_paragraph("This run was changed on the way. A test plays the scene untouched.", "caption");
    gtk_widget_set_hexpand(ed_add(box, text), TRUE);
    GtkWidget *button = ed_add(box, ed_text_button("Replay", NULL, self, G_CALLBACK(replay)));
    gtk_widget_set_tooltip_text(button, "Play the scene untouched, up to this moment");
    return box;
}

GtkWidget *ed_expect_button_new(EdStage *stage) {
    GtkWidget *popover = gtk_popover_new();
    Expect *self = ed_panel_bind(popover, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    gtk_widget_set_halign(popover, GTK_ALIGN_END);
    self->rows = ed_rows_new(self, G_CALLBACK(expect_that));
    ed_binding_connect(self, popover, "map", G_CALLBACK(hold_still));
    ed_rows_fill_popover(self->rows, GTK_POPOVER(popover));

    g_autoptr(GtkWidget) list = g_object_ref(gtk_popover_get_child(GTK_POPOVER(popover)));
    GtkWidget *box = ed_vbox(6, NULL);
    gtk_popover_set_child(GTK_POPOVER(popover), box);
    gtk_scrolled_window_set_max_content_height(GTK_SCROLLED_WINDOW(list), 200);
    self->heading = ed_add(box, ed_label(NULL, "heading ed-preview-headline"));
    self->meddled = ed_add(box, meddled_new(self));
    ed_add(box, list);
    self->entry = ed_add(box, g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "Or type a condition", NULL));
    ed_binding_connect(self, self->entry, "activate", G_CALLBACK(expect_typed));
    self->problem = ed_add(box, ed_paragraph(NULL, "error caption"));
    gtk_widget_set_visible(self->problem, FALSE);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", "Expect This", "popover", popover, "direction", GTK_ARROW_UP,
                        "tooltip-text", "Make something that is true now a test of this scene", NULL);
}
