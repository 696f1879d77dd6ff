/* The Trace panel: stepping, the call stack, its variables and the breakpoints. */
#include "core/project/names.h"

#include "ui/canvas/graph.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/panels/variables.h"
#include "ui/preview/stage/rows.h"

typedef struct TracePanel {
    EdPanel panel;
    GtkWidget *status, *breakpoints;
    EdRows *stack;
    EdVariables *variables;
    uint32_t outward;  /* the frame whose variables are shown, counted from the innermost */
    GPtrArray *listed; /* the breakpoints' nodes */
} TracePanel;

/* ---- The stack ---- */

static void list_frames(TracePanel *self, BkThreadId thread, uint32_t depth) {
    EdSession *session = self->panel.session;

    BkFrameInfo frame;
    for (uint32_t outward = 0; outward < depth && ed_view_frame(session, thread, depth - 1 - outward, &frame);
         outward++) {
        const BkNode *node = ed_stage_find_frame_node(self->panel.stage, &frame);
        g_autofree char *sentence = node ? ed_node_sentence(node) : NULL;
        g_autofree char *place = node ? ed_node_trail(node) : NULL;
        g_autofree char *name = g_strconcat("frame:", frame.node, NULL);
        ed_rows_add(self->stack, &(EdRowContent){.title = node ? sentence : frame.node,
                                                 .aside = node ? place : frame.graph.owner,
                                                 .value = frame.cleaning_up ? "cleaning up" : NULL,
                                                 .name = name,
                                                 .style = outward == self->outward ? "chosen" : NULL,
                                                 .icon = outward == 0 ? "go-next-symbolic" : "ed-graph-symbolic",
                                                 .data = GUINT_TO_POINTER(outward + 1)});
    }
}

static void choose_frame(TracePanel *self, gpointer data) {
    EdSession *session = self->panel.session;
    BkThreadId thread = ed_stage_get_thread(self->panel.stage);
    BkFrameInfo frame;
    self->outward = GPOINTER_TO_UINT(data) - 1;
    ed_panel_queue_refresh(self);
    if (!ed_view_frame(session, thread, ed_view_depth(session, thread) - 1 - self->outward, &frame))
        return;
    const BkNode *node = ed_stage_find_frame_node(self->panel.stage, &frame);
    if (node)
        ed_context_reveal(self->panel.binding.context, node, NULL);
}

/* ---- Breakpoints ---- */

static void set_condition(EdBinding *line, GtkEditable *entry) {
    ed_context_set_breakpoint(line->context, line->node, gtk_editable_get_text(entry));
}

static void show_condition(EdBinding *line) {
    const char *condition = ed_context_get_breakpoint(line->context, line->node);
    if (condition && strcmp(condition, gtk_editable_get_text(GTK_EDITABLE(line->focus))) != 0)
        gtk_editable_set_text(GTK_EDITABLE(line->focus), condition);
}

static void remove_breakpoint(EdBinding *line) {
    ed_context_set_breakpoint(line->context, line->node, NULL);
}

static GtkWidget *breakpoint_line_new(EdContext *context, const BkNode *node) {
    GtkWidget *box = ed_hbox(4, NULL);
    EdBinding *line = ed_bind(box, context, node, sizeof *line);
    g_autofree char *place = ed_node_trail(node);
    g_autofree char *text = g_strdup_printf("%s › %s", place, bk_node_value(node, "id"));
    GtkWidget *link = ed_add(box, ed_link_new(context, node, text));
    gtk_widget_set_hexpand(link, TRUE);
    line->focus = ed_add(box, g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "always", "width-chars", 14, NULL));
    ed_named(line->focus, "condition:%s", bk_node_value(node, "id"));
    ed_described(line->focus, "Condition", "Stop only when this holds, such as me.hunger < 30");
    show_condition(line);
    ed_binding_connect(line, line->focus, "changed", G_CALLBACK(set_condition));
    ed_binding_connect(line, context, "breakpoints-changed", G_CALLBACK(show_condition));
    ed_add(box, ed_icon_button("user-trash-symbolic", "Remove Breakpoint", line, G_CALLBACK(remove_breakpoint)));
    return box;
}

static void list_breakpoints(TracePanel *self) {
    g_autoptr(GPtrArray) nodes = ed_context_list_breakpoints(self->panel.binding.context);
    bool is_same = self->listed && self->listed->len == nodes->len;
    for (guint i = 0; is_same && i < nodes->len; i++)
        is_same = g_ptr_array_find(self->listed, nodes->pdata[i], NULL);
    if (is_same)
        return;
    ed_remove_children(self->breakpoints);
    ed_add(self->breakpoints, ed_label("Breakpoints", "caption-heading dim-label"));
    if (nodes->len == 0)
        ed_add(self->breakpoints, ed_paragraph("Select a node of any graph and press B to stop there.", "dim-label"));
    for (guint i = 0; i < nodes->len; i++)
        ed_add(self->breakpoints, breakpoint_line_new(self->panel.binding.context, nodes->pdata[i]));
    g_clear_pointer(&self->listed, g_ptr_array_unref);
    self->listed = g_steal_pointer(&nodes);
}

/* ---- The panel ---- */

static char *describe_state(TracePanel *self, BkThreadId thread, uint32_t depth) {
    const EdDebugger *debugger = ed_session_get_debugger(self->panel.session);
    g_autofree char *who = thread.object ? ed_view_name(self->panel.session, thread.object) : g_strdup("The scene");
    if (ed_debugger_stop(debugger))
        return g_strdup_printf("%s: stopped", who);
    if (ed_debugger_is_stepping(debugger))
        return g_strdup_printf("%s: running to the next node…", who);
    return g_strdup_printf("%s: %s", who, depth ? "waiting in a node" : "in no graph just now");
}

static void refresh(TracePanel *self) {
    EdSession *session = self->panel.session;
    const EdStop *stop = ed_debugger_stop(ed_session_get_debugger(self->panel.session));
    BkThreadId thread = ed_stage_get_thread(self->panel.stage);
    uint32_t depth = ed_view_depth(session, thread);
    self->outward = self->outward < depth ? self->outward : 0;
    g_autofree char *state = describe_state(self, thread, depth);
    ed_label_update(self->status, state);
    ed_set_class(self->status, "warning", stop != NULL);
    ed_rows_begin(self->stack);
    if (stop && stop->problem) {
        g_autofree char *problem = g_strconcat("The breakpoint's condition is wrong: ", stop->problem, NULL);
        ed_rows_note(self->stack, problem);
    }
    list_frames(self, thread, depth);
    ed_rows_end(self->stack);
    if (ed_session_has_world(session))
        ed_variables_show(self->variables, thread, depth - 1 - self->outward);
    list_breakpoints(self);
}

static void forget_breakpoints(TracePanel *self) {
    g_clear_pointer(&self->listed, g_ptr_array_unref); /* their names may have changed */
}

static void on_stopped(TracePanel *self) {
    self->outward = 0;
}

static void step(TracePanel *self, GtkWidget *button) {
    EdStepKind kind = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "step"));
    ed_session_step(self->panel.session, ed_stage_get_thread(self->panel.stage), kind);
}

static void add_step_button(TracePanel *self, GtkWidget *box, const char *label, const char *tooltip, EdStepKind kind) {
    GtkWidget *button = ed_add(box, ed_text_button(label, NULL, self, G_CALLBACK(step)));
    g_object_set_data(G_OBJECT(ed_described(button, tooltip, tooltip)), "step", GUINT_TO_POINTER(kind));
}

static void clear(gpointer self) {
    g_clear_pointer(&((TracePanel *)self)->listed, g_ptr_array_unref);
}

GtkWidget *ed_trace_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    TracePanel *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->panel.reads_model = true;
    GtkWidget *bar = ed_add(box, ed_hbox(6, "ed-preview-bar"));
    self->status = ed_add(bar, ed_named(ed_paragraph(NULL, "ed-preview-headline"), "trace-status"));
    gtk_widget_set_hexpand(self->status, TRUE);
    GtkWidget *steps = ed_add(bar, ed_hbox(0, "linked"));
    add_step_button(self, steps, "Over", "Step Over (F6)", ED_STEP_OVER);
    add_step_button(self, steps, "Into", "Step Into (F7)", ED_STEP_INTO);
    add_step_button(self, steps, "Out", "Step Out (F8)", ED_STEP_OUT);

    GtkWidget *content = ed_vbox(0, NULL);
    self->stack = ed_rows_new(self, G_CALLBACK(choose_frame));
    self->variables = ed_variables_new(stage);
    ed_add(content, ed_rows_widget(self->stack));
    ed_add(content, ed_variables_widget(self->variables));
    self->breakpoints = ed_add(content, ed_vbox(4, "ed-preview-page"));
    ed_add(box, ed_scroller_new(content));
    ed_binding_connect(self, stage->project, "checked", G_CALLBACK(forget_breakpoints));
    ed_binding_connect(self, stage->session, "stopped", G_CALLBACK(on_stopped));
    return box;
}
