/* The line above the panels: whom they are about, what that agent is doing, and a list of the others. */
#include "ui/preview/bars.h"
#include "ui/preview/stage/rows.h"

typedef struct AgentList {
    EdPanel panel;
    EdRows *rows;
} AgentList;

static void list_agents(AgentList *self) {
    EdSession *session = self->panel.session;
    const GPtrArray *lanes = ed_session_get_history(self->panel.session)->lanes;
    ed_rows_begin(self->rows);
    for (guint i = 0; i < lanes->len; i++) {
        const EdAgentLane *lane = lanes->pdata[i];
        const char *definition = ed_view_object(session, lane->agent).definition;
        if (!definition)
            continue;
        g_autofree char *status = ed_view_status(session, lane->agent);
        EdRowContent row = {
            .title = lane->name, .aside = status, .definition = definition, .is_agent = true, .object = lane->agent};
        row.style = lane->agent == ed_session_get_agent(self->panel.session) ? "chosen" : NULL;
        row.data = GUINT_TO_POINTER(i + 1);
        if (!ed_rows_add(self->rows, &row))
            break;
    }
    ed_rows_end(self->rows);
}

static void choose_agent(AgentList *self, gpointer data) {
    const GPtrArray *lanes = ed_session_get_history(self->panel.session)->lanes;
    gtk_popover_popdown(GTK_POPOVER(self->panel.binding.widget));
    if (GPOINTER_TO_UINT(data) <= lanes->len)
        ed_stage_seek_out(self->panel.stage, ((const EdAgentLane *)lanes->pdata[GPOINTER_TO_UINT(data) - 1])->agent);
}

static GtkWidget *agent_list_new(EdStage *stage) {
    GtkWidget *popover = gtk_popover_new();
    AgentList *self = ed_panel_bind(popover, stage, sizeof *self, G_CALLBACK(list_agents));
    self->rows = ed_rows_new(self, G_CALLBACK(choose_agent));
    ed_rows_fill_popover(self->rows, GTK_POPOVER(popover));
    return popover;
}

typedef struct AgentBar {
    EdPanel panel;
    GtkWidget *button, *dot, *name, *status, *follow;
    EdColor color;
} AgentBar;

static void draw_dot(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data) {
    ed_set_color(cr, ((AgentBar *)data)->color, 1);
    cairo_arc(cr, width / 2.0, height / 2.0, width / 2.0, 0, 2 * G_PI);
    cairo_fill(cr);
}

static void refresh(AgentBar *self) {
    EdSession *session = self->panel.session;
    BkObjectId agent = ed_session_get_agent(self->panel.session);
    g_autofree char *name = agent ? ed_view_name(session, agent) : NULL;
    g_autofree char *status = agent ? ed_view_status(session, agent) : NULL;
    EdColor color = ed_agent_color(ed_session_get_history(self->panel.session), agent);
    if (color != self->color)
        gtk_widget_queue_draw(self->dot);
    self->color = color;
    gtk_widget_set_visible(self->button, agent != 0);
    gtk_widget_set_visible(self->follow, agent != 0);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->follow), self->panel.stage->following);
    ed_label_update(self->name, name);
    ed_label_update(self->status, agent ? status : "Nobody is here yet. Place an agent in Build.");
}

static void toggle_following(AgentBar *self) {
    ed_stage_set_following(self->panel.stage, !self->panel.stage->following);
}

GtkWidget *ed_agent_bar_new(EdStage *stage) {
    GtkWidget *bar = ed_hbox(4, "ed-preview-bar");
    AgentBar *self = ed_panel_bind(bar, stage, sizeof *self, G_CALLBACK(refresh));
    GtkWidget *face = ed_hbox(6, NULL);
    self->dot = ed_add(face, g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 10, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->dot), draw_dot, self, NULL);
    self->name = ed_add(face, ed_label(NULL, NULL));
    gtk_label_set_max_width_chars(GTK_LABEL(self->name), 16);
    self->button = ed_add(bar, g_object_new(GTK_TYPE_MENU_BUTTON, "child", face, "always-show-arrow", TRUE, "popover",
                                            agent_list_new(stage), "name", "preview-agent", NULL));
    ed_described(ed_styled(self->button, "flat"), "Agent", "Choose an Agent");
    self->status = ed_add(bar, ed_named(ed_label(NULL, "dim-label"), "preview-status"));
    g_object_set(self->status, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 4, NULL);
    self->follow = ed_add(bar, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "find-location-symbolic", "name",
                                            "preview-follow", NULL));
    ed_described(ed_styled(self->follow, "flat"), "Follow", "Follow on the Map (F)");
    ed_binding_connect(self, self->follow, "clicked", G_CALLBACK(toggle_following));
    return bar;
}
