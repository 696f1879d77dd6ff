/* The graph editor: keeps a diagram view in step with one graph, its problems and the debugger. */
#include "ui/canvas/graph-editor-private.h"

#include "ui/canvas/choices.h"
#include "ui/canvas/frame.h"
#include "ui/canvas/transfer.h"
#include "ui/context/parts.h"
#include "ui/widgets/widgets.h"

G_DEFINE_FINAL_TYPE(EdGraphEditor, ed_graph_editor, ADW_TYPE_BIN)

static EdDiagram *diagram_of(EdGraphEditor *self) {
    return ed_diagram_view_get_diagram(self->view);
}

static BkNode *node_of(EdGraphEditor *self, int box) {
    return box == ED_NO_BOX ? NULL : ed_diagram_box(diagram_of(self), box)->node;
}

/* ---- From the context to the diagram ---- */

static void show_breakpoints(EdGraphEditor *self) {
    ED_EACH_BOX (box, diagram_of(self)) {
        const char *condition = ed_context_get_breakpoint(self->context, box->node);
        box->breakpoint = !condition ? ED_BREAK_NONE : *condition ? ED_BREAK_CONDITIONAL : ED_BREAK_ALWAYS;
    }
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
}

/* Returns the box at which the debugger has newly stopped, if any. */
static const EdBox *show_trace(EdGraphEditor *self) {
    EdDiagram *diagram = diagram_of(self);
    const EdBox *paused_before = NULL, *paused = NULL;
    bool was_lit = false;
    ED_EACH_BOX (box, diagram) {
        was_lit |= box->agent_count > 0;
        paused_before = box->paused ? box : paused_before;
        ed_box_clear_agents(box);
    }
    guint count;
    const EdTraceMark *marks = ed_context_get_trace(self->context, &count);
    for (guint i = 0; i < count; i++) {
        int index = marks[i].node->parent == self->graph ? ed_diagram_find(diagram, marks[i].node) : ED_NO_BOX;
        if (index == ED_NO_BOX)
            continue;
        ed_box_add_agent(ed_diagram_box(diagram, index), marks[i].who, marks[i].stopped);
        paused = marks[i].stopped ? ed_diagram_box(diagram, index) : paused;
        was_lit = true;
    }
    if (was_lit)
        gtk_widget_queue_draw(GTK_WIDGET(self->view));
    return paused == paused_before ? NULL : paused;
}

static void follow_trace(EdGraphEditor *self) {
    const EdBox *paused = show_trace(self);
    if (paused)
        ed_diagram_view_reveal(self->view, paused->rect);
}

static void show_problems(EdGraphEditor *self) {
    ed_diagram_show_problems(diagram_of(self), ed_project_get_problems(self->project));
    const BkProblem *problem = ed_project_find_problem(self->project, self->graph, NULL);
    gtk_widget_set_visible(self->banner, problem != NULL);
    if (problem) {
        const char *style = problem->diagnostic.is_error ? "error" : "warning";
        ed_label_set_message(self->banner, problem->diagnostic.message);
        gtk_widget_set_css_classes(self->banner, (const char *[]){"caption", style, NULL});
    }
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
}

/* Problems stay as they were until the next check, so that they do not flicker while one types. */
static void carry_over(const EdDiagram *old, EdDiagram *new) {
    g_autoptr(GHashTable) by_node = ed_diagram_index(old);
    ED_EACH_BOX (box, new) {
        const EdBox *before = g_hash_table_lookup(by_node, box->node);
        box->selected = before && before->selected;
        if (before && before->problem)
            ed_box_add_problem(box, before->fault, before->problem);
    }
}

static void rebuild(EdGraphEditor *self) {
    bool exists = ed_project_contains(self->project, self->graph);
    EdDiagram *diagram = exists ? ed_graph_draw(self->graph, diagram_of(self)) : ed_diagram_new();
    self->shown_changes = self->graph->document->changes;
    carry_over(diagram_of(self), diagram);
    ed_diagram_view_show(self->view, diagram);
    gtk_widget_set_visible(self->hint,
                           ed_diagram_box_count(diagram) == 0 && ed_project_can_edit(self->project, self->graph));
    show_breakpoints(self);
    show_trace(self);
    ed_graph_editor_update_actions(self);
}

static void on_changed(EdGraphEditor *self) {
    const BkNode *graph = ed_project_follow(self->project, self->graph);
    bool shows_nothing = ed_diagram_box_count(diagram_of(self)) == 0;
    if (graph == self->graph && graph->document->changes == self->shown_changes && !shows_nothing)
        return;
    self->graph = graph ? graph : self->graph;
    rebuild(self);
}

/* ---- The selection ---- */

static void describe_selection(EdGraphEditor *self) {
    int current = ed_diagram_view_get_current(self->view);
    g_autofree char *sentence = current != ED_NO_BOX ? ed_box_text(node_of(self, current)) : NULL;
    g_autofree char *detail = current != ED_NO_BOX ? ed_box_describe(diagram_of(self), current) : NULL;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   sentence ? sentence : "Graph", GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   detail ? detail : "The arrow keys select nodes, L lists them, and A adds one.", -1);
    ed_graph_editor_update_actions(self);
}

static void publish_selection(gpointer owner) {
    EdGraphEditor *self = owner;
    const BkNode *node = node_of(self, ed_diagram_view_get_current(self->view));
    ed_project_seal(self->project);
    self->publishing = true;
    ed_context_select(self->context, node && node->type == BK_NODE_ELEMENT ? node : NULL);
    self->publishing = false;
    describe_selection(self);
}

static void follow_selection(EdGraphEditor *self) {
    if (self->publishing)
        return;
    EdDiagram *diagram = diagram_of(self);
    int box = ed_diagram_find(diagram, ed_graph_child_holding(self->graph, ed_context_get_selected(self->context)));
    ed_diagram_select_none(diagram);
    if (box != ED_NO_BOX) {
        ed_diagram_box(diagram, box)->selected = true;
        ed_diagram_view_reveal(self->view, ed_diagram_box(diagram, box)->rect);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
    describe_selection(self);
}

static void on_reveal(EdGraphEditor *self, const BkNode *node, const char *attribute) {
    int box = ed_diagram_find(diagram_of(self), ed_graph_child_holding(self->graph, node));
    gboolean is_new = !bk_node_first(self->graph, NULL) && (node == self->graph || node == self->graph->parent);
    if (box != ED_NO_BOX)
        ed_diagram_view_reveal(self->view, ed_diagram_box(diagram_of(self), box)->rect);
    if (!attribute && (box != ED_NO_BOX || is_new)) /* an empty canvas says to press A */
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

void ed_graph_editor_select(EdGraphEditor *self, const BkNode *node) {
    ed_diagram_view_select(self->view, ed_diagram_find(diagram_of(self), node));
}

void ed_graph_editor_select_all_of(EdGraphEditor *self, const GPtrArray *nodes) {
    ed_diagram_select_nodes(diagram_of(self), nodes);
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
    publish_selection(self);
}

/* ---- From the pointer to the graph ---- */

EdPlacement ed_placement_at(EdPoint point) {
    return (EdPlacement){.has_position = true,
                         .position = {ed_on_grid(point.x - ED_BOX_WIDTH / 2.0), ed_on_grid(point.y)}};
}

EdPlacement ed_placement_in_wire(const EdDiagram *diagram, int wire) {
    const EdWire *into = ed_diagram_wire(diagram, wire);
    return (EdPlacement){.from = ed_diagram_box(diagram, into->from)->node, .port = into->port};
}

static void on_connect(gpointer owner, int from, EdPort port, int to, EdPoint point) {
    EdGraphEditor *self = owner;
    if (to == ED_NO_BOX) {
        EdPlacement placement = ed_placement_at(point);
        if (port == ED_PORT_ELSE)
            placement.position = (EdPoint){ed_on_grid(point.x), ed_on_grid(point.y - ED_BOX_HEIGHT / 2.0)};
        placement.from = node_of(self, from);
        placement.port = port;
        ed_graph_editor_show_palette(self, placement, point);
    } else if (to != from && ed_graph_is_node(node_of(self, to))) { /* back on its own node, the drag is called off */
        ed_graph_connect(self->project, node_of(self, from), port, node_of(self, to));
    }
}

static void on_moved(gpointer owner, int wire) {
    EdGraphEditor *self = owner;
    EdDiagram *diagram = diagram_of(self);
    guint64 changes = self->shown_changes;
    if (wire >= 0) {
        const EdBox *box = ed_diagram_box(diagram, ed_diagram_view_get_current(self->view));
        EdPlacement into = ed_placement_in_wire(diagram, wire);
        into.has_position = true;
        into.position = (EdPoint){box->rect.x, box->rect.y};
        ed_graph_splice(self->project, box->node, into);
    } else {
        ed_graph_store_positions(self->project, diagram);
    }
    if (self->shown_changes == changes) /* nothing came of it, but the boxes have been dragged about */
        rebuild(self);
}

static void on_set_mark(gpointer owner, EdMark mark, int box) {
    EdGraphEditor *self = owner;
    if (ed_graph_is_node(node_of(self, box)))
        ed_graph_set_mark(self->project, self->graph, mark, node_of(self, box));
}

static gboolean on_library_drop(EdGraphEditor *self, const GValue *value, double x, double y) {
    const EdLibraryDrag *drag = g_value_get_boxed(value);
    const char *attributes[] = {NULL, drag->id, NULL};
    BkKindId kind = ed_palette_node_for(drag->kind, &attributes[0]);
    if (kind == BK_KIND_NONE)
        return FALSE;
    EdPoint point = ed_diagram_view_from_widget(self->view, x, y);
    EdHit hit = ed_diagram_hit(diagram_of(self), point, ED_ROW_GAP / 2.0);
    EdPlacement placement = ed_placement_at(point);
    if (hit.part == ED_PART_WIRE)
        placement = ed_placement_in_wire(diagram_of(self), hit.index);
    else if (hit.part == ED_PART_PORT)
        placement = (EdPlacement){.from = node_of(self, hit.index), .port = (EdPort)hit.detail};
    ed_graph_editor_select(self, ed_graph_add(self->project, self->graph, kind, attributes, placement));
    return TRUE;
}

/* ---- The widget ---- */

static GtkWidget *new_tool_bar(EdGraphEditor *self) {
    GtkWidget *tools[] = {
        ed_add_button_new("Node", "Add a node (A)", "graph.add"),
        ed_tool_button_new("document-edit-symbolic", "Add note", "Add a note (N)", "graph.note"),
        ed_tool_button_new("view-grid-symbolic", "Tidy", "Tidy the layout (T)", "graph.tidy"),
        ed_tool_button_new("view-list-symbolic", "List nodes", "List and find nodes (L)", "graph.list"), NULL};
    return ed_canvas_tool_bar_new(self->view, tools);
}

static void build(EdGraphEditor *self) {
    static const EdDiagramActions editing = {
        publish_selection, on_connect,  ed_graph_editor_activate,         ed_graph_editor_show_menu,
        on_moved,          on_set_mark, ed_graph_editor_toggle_breakpoint};
    static const EdDiagramActions looking = {.selection_changed = publish_selection,
                                             .activate = ed_graph_editor_activate,
                                             .show_menu = ed_graph_editor_show_menu,
                                             .toggle_breakpoint = ed_graph_editor_toggle_breakpoint};
    self->view =
        ed_diagram_view_new("Graph", ed_project_can_edit(self->project, self->graph) ? &editing : &looking, self);
    gtk_widget_set_name(GTK_WIDGET(self->view), "graph-canvas");
    GtkDropTarget *drop = gtk_drop_target_new(ED_TYPE_LIBRARY_DRAG, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_library_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->view), GTK_EVENT_CONTROLLER(drop));

    self->hint = ed_hint_new("Nothing happens yet.\nDouble-click, or press A, to add a node.");
    self->banner = ed_footer_new();
    adw_bin_set_child(ADW_BIN(self),
                      ed_canvas_frame_new(new_tool_bar(self), GTK_WIDGET(self->view), self->hint, self->banner));
}

static void dispose(GObject *object) {
    EdGraphEditor *self = ED_GRAPH_EDITOR(object);
    g_signal_handlers_disconnect_by_data(self->context, self);
    g_signal_handlers_disconnect_by_data(self->project, self);
    G_OBJECT_CLASS(ed_graph_editor_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    EdGraphEditor *self = ED_GRAPH_EDITOR(object);
    g_object_unref(self->actions);
    g_object_unref(self->context);
    G_OBJECT_CLASS(ed_graph_editor_parent_class)->finalize(object);
}

static void ed_graph_editor_class_init(EdGraphEditorClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void ed_graph_editor_init(EdGraphEditor *self) {
    self->actions = g_simple_action_group_new();
}

GtkWidget *ed_graph_editor_new(EdContext *context, const BkNode *graph) {
    EdGraphEditor *self = g_object_new(ED_TYPE_GRAPH_EDITOR, NULL);
    self->context = g_object_ref(context);
    self->project = ed_context_get_project(context);
    self->graph = graph;
    build(self);
    ed_graph_editor_add_actions(self);
    rebuild(self);
    show_problems(self);
    EdRect home = {0};
    ED_EACH_BOX (box, diagram_of(self))
        if (box->has_mark[ED_MARK_START] || box->paused)
            home = box->paused || home.width == 0 ? box->rect : home;
    ed_diagram_view_open(self->view, (EdPoint){home.x, home.y});
    follow_selection(self);

    g_signal_connect_swapped(self->project, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->project, "checked", G_CALLBACK(show_problems), self);
    g_signal_connect_swapped(context, "selected", G_CALLBACK(follow_selection), self);
    g_signal_connect_swapped(context, "reveal", G_CALLBACK(on_reveal), self);
    g_signal_connect_swapped(context, "breakpoints-changed", G_CALLBACK(show_breakpoints), self);
    g_signal_connect_swapped(context, "trace-changed", G_CALLBACK(follow_trace), self);
    return GTK_WIDGET(self);
}
