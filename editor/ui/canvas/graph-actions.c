/* The graph editor's actions, with their keys and their menu. */
#include "ui/canvas/graph-editor-private.h"

#include "core/project/names.h"
#include "ui/canvas/condition.h"
#include "ui/canvas/popovers.h"
#include "ui/canvas/transfer.h"

static EdDiagram *diagram_of(EdGraphEditor *self) {
    return ed_diagram_view_get_diagram(self->view);
}

static const EdBox *current_box(EdGraphEditor *self) {
    int current = ed_diagram_view_get_current(self->view);
    return current == ED_NO_BOX ? NULL : ed_diagram_box(diagram_of(self), current);
}

static int selected_wire(EdGraphEditor *self) {
    for (int i = 0; i < ed_diagram_wire_count(diagram_of(self)); i++)
        if (ed_diagram_wire(diagram_of(self), i)->selected)
            return i;
    return -1;
}

static void pop_up_at_selection(EdGraphEditor *self, GtkPopover *popover) {
    const EdBox *box = current_box(self);
    ed_diagram_view_pop_up(self->view, popover,
                           box ? ed_box_port(box, ED_PORT_NEXT) : ed_diagram_view_get_spot(self->view));
}

/* ---- Adding and wiring ---- */

static void add_picked(gpointer owner, const EdChoice *choice) {
    EdGraphEditor *self = owner;
    if (self->placement.from && self->placement.from->parent != self->graph)
        self->placement.from = NULL; /* it went while the palette was open */
    ed_project_begin(self->project, "Add Node", NULL);
    const BkNode *node = ed_graph_add(self->project, self->graph, choice->kind, (const char *const *)choice->attributes,
                                      self->placement);
    for (char **argument = choice->arguments; argument && *argument; argument += 2)
        ed_project_add(self->project, node, NULL, "with", "id", argument[0], "value", *argument[1] ? argument[1] : NULL,
                       NULL);
    ed_project_end(self->project);
    ed_graph_editor_select(self, node);
}

void ed_graph_editor_show_palette(EdGraphEditor *self, EdPlacement placement, EdPoint point) {
    self->placement = placement;
    EdChooserSetup setup = {"Add a node, such as “wait 5m”", ed_palette_choices(ed_project_get_model(self->project)),
                            ed_palette_add_spelled, add_picked, self};
    ed_diagram_view_pop_up(self->view, ed_chooser_new(setup), point);
}

static void add_after(EdGraphEditor *self, const EdBox *box, EdPort port) {
    if (box && box->has_port[port])
        ed_graph_editor_show_palette(self, (EdPlacement){.from = box->node, .port = port}, ed_box_port(box, port));
    else
        ed_graph_editor_show_palette(self, (EdPlacement){0}, ed_diagram_view_get_spot(self->view));
}

static void add_node(EdGraphEditor *self) {
    int wire = selected_wire(self), end = ed_diagram_find(diagram_of(self), ed_graph_end_of_flow(self->graph));
    const EdBox *last = end == ED_NO_BOX ? NULL : ed_diagram_box(diagram_of(self), end);
    if (wire >= 0)
        ed_graph_editor_show_palette(self, ed_placement_in_wire(diagram_of(self), wire),
                                     ed_diagram_wire(diagram_of(self), wire)->points[0]);
    else
        add_after(self, current_box(self) ? current_box(self) : last, ED_PORT_NEXT);
}

static void add_node_here(EdGraphEditor *self) {
    ed_graph_editor_show_palette(self, ed_placement_at(self->menu_point), self->menu_point);
}

static void add_on_failure(EdGraphEditor *self) {
    add_after(self, current_box(self), ED_PORT_ELSE);
}

static void wire_picked(gpointer owner, const EdChoice *choice) {
    EdGraphEditor *self = owner;
    if (!choice->node || choice->node->parent == self->graph)
        ed_graph_connect(self->project, self->placement.from, self->placement.port, choice->node);
}

static void wire_from(EdGraphEditor *self, EdPort port) {
    self->placement = (EdPlacement){.from = current_box(self)->node, .port = port};
    GPtrArray *choices = ed_graph_choices(diagram_of(self));
    for (guint i = choices->len; i-- > 0;)
        if (((const EdChoice *)choices->pdata[i])->family == ED_FAMILY_NOTE)
            g_ptr_array_remove_index(choices, i);
    ed_choices_add(choices, BK_FAMILY_NONE, "Nothing", "Removes the wire");
    const char *prompt = port == ED_PORT_NEXT ? "On success, go to…" : "On failure, go to…";
    pop_up_at_selection(self, ed_chooser_new((EdChooserSetup){prompt, choices, NULL, wire_picked, self}));
}

static void wire_success(EdGraphEditor *self) {
    wire_from(self, ED_PORT_NEXT);
}

static void wire_failure(EdGraphEditor *self) {
    wire_from(self, ED_PORT_ELSE);
}

/* Swaps the selected node with the one that precedes or follows it on success. */
static void swap_in_flow(EdGraphEditor *self, bool later) {
    const EdDiagram *diagram = diagram_of(self);
    int current = ed_diagram_view_get_current(self->view);
    ED_EACH_WIRE (wire, diagram) {
        const EdBox *first = ed_diagram_box(diagram, wire->from), *second = ed_diagram_box(diagram, wire->to);
        if ((later ? wire->from : wire->to) == current && wire->port == ED_PORT_NEXT && first != second &&
            second->has_port[ED_PORT_NEXT]) {
            ed_graph_swap(self->project, first->node, second->node);
            return;
        }
    }
}

static void move_earlier(EdGraphEditor *self) {
    swap_in_flow(self, false);
}

static void move_later(EdGraphEditor *self) {
    swap_in_flow(self, true);
}

/* A stray letter is enough to do this, so it is announced. */
static void set_start(EdGraphEditor *self) {
    if (current_box(self)->has_mark[ED_MARK_START])
        return;
    ed_graph_set_mark(self->project, self->graph, ED_MARK_START, current_box(self)->node);
    ed_context_toast_undo(self->context, "The graph now starts at this node");
}

static void toggle_cleanup(EdGraphEditor *self) {
    const EdBox *box = current_box(self);
    ed_graph_set_mark(self->project, self->graph, ED_MARK_CLEANUP, box->has_mark[ED_MARK_CLEANUP] ? NULL : box->node);
}

/* The node that takes the selection after a delete, so that the keys can go on from there. */
static const BkNode *neighbour_that_stays(const EdDiagram *diagram) {
    const BkNode *follower = NULL;
    ED_EACH_WIRE (wire, diagram) {
        const EdBox *from = ed_diagram_box(diagram, wire->from), *to = ed_diagram_box(diagram, wire->to);
        if (to->selected && !from->selected)
            return from->node;
        follower = from->selected && !to->selected ? to->node : follower;
    }
    return follower;
}

static void delete_selection(EdGraphEditor *self) {
    const EdDiagram *diagram = diagram_of(self);
    g_autoptr(GPtrArray) nodes = ed_diagram_selection(diagram);
    const BkNode *neighbour = neighbour_that_stays(diagram);
    ed_project_begin(self->project, nodes->len > 1 ? "Delete Nodes" : nodes->len ? "Delete Node" : "Delete Wire", NULL);
    ED_EACH_WIRE (wire, diagram)
        if (wire->selected)
            ed_graph_connect(self->project, ed_diagram_box(diagram, wire->from)->node, wire->port, NULL);
    ed_graph_delete(self->project, self->graph, nodes);
    ed_project_end(self->project);
    ed_graph_editor_select(self, neighbour);
}

/* ---- Notes ---- */

static bool accept_new_note(gpointer owner, const char *text, GError **error G_GNUC_UNUSED) {
    EdGraphEditor *self = owner;
    if (self->placement.from && self->placement.from->parent != self->graph)
        self->placement.from = NULL;
    if (*text)
        ed_graph_editor_select(self, ed_graph_add_note(self->project, self->graph, text, self->placement));
    return true;
}

static bool accept_note(gpointer owner, const char *text, GError **error G_GNUC_UNUSED) {
    EdGraphEditor *self = owner;
    if (*text)
        ed_graph_set_note(self->project, self->placement.from, text);
    else
        ed_project_remove(self->project, self->placement.from);
    return true;
}

static GtkPopover *new_note_prompt(EdGraphEditor *self) {
    return ed_prompt_new(self->context, (EdPromptSetup){"Note", "For whoever reads this graph next", NULL, "Add",
                                                        accept_new_note, self});
}

static void add_note(EdGraphEditor *self) {
    self->placement = (EdPlacement){.from = current_box(self) ? current_box(self)->node : NULL};
    pop_up_at_selection(self, new_note_prompt(self));
}

static void add_note_here(EdGraphEditor *self) {
    self->placement = ed_placement_at(self->menu_point);
    ed_diagram_view_pop_up(self->view, new_note_prompt(self), self->menu_point);
}

/* ---- The clipboard ---- */

static char *selection_as_text(EdGraphEditor *self) {
    g_autoptr(GPtrArray) nodes = ed_diagram_selection(diagram_of(self));
    return ed_graph_copy(self->project, self->graph, nodes);
}

static void copy(EdGraphEditor *self) {
    g_autofree char *xml = selection_as_text(self);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), xml);
}

static void cut(EdGraphEditor *self) {
    copy(self);
    delete_selection(self);
}

static void paste_text(EdGraphEditor *self, const char *xml, const EdPoint *corner) {
    g_autoptr(GPtrArray) added = ed_graph_paste(self->project, self->graph, xml, corner);
    if (added->len == 0) {
        ed_context_toast(self->context, "The clipboard holds no nodes");
        return;
    }
    ed_graph_editor_select(self, added->pdata[0]);
    ed_graph_editor_select_all_of(self, added);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data) {
    g_autoptr(EdGraphEditor) self = data;
    g_autofree char *xml = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (gtk_widget_get_root(GTK_WIDGET(self)))
        paste_text(self, xml ? xml : "", self->placement.has_position ? &self->placement.position : NULL);
}

static void paste_at(EdGraphEditor *self, EdPlacement placement) {
    self->placement = placement;
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_clipboard_read,
                                  g_object_ref(self));
}

/* Under the pointer if there is room there; else below everything. */
static void paste(EdGraphEditor *self) {
    EdPoint spot = ed_diagram_view_get_spot(self->view);
    bool has_room = ed_diagram_box_at(diagram_of(self), spot, ED_BOX_HEIGHT) == ED_NO_BOX;
    paste_at(self, has_room ? ed_placement_at(spot) : (EdPlacement){0});
}

static void paste_here(EdGraphEditor *self) {
    paste_at(self, ed_placement_at(self->menu_point));
}

static void duplicate(EdGraphEditor *self) {
    EdRect bounds = current_box(self)->rect;
    ED_EACH_BOX (box, diagram_of(self))
        bounds = box->selected ? ed_rect_union(bounds, box->rect) : bounds;
    g_autofree char *xml = selection_as_text(self);
    paste_text(self, xml, &(EdPoint){bounds.x + bounds.width + ED_COLUMN_GAP, bounds.y});
}

static bool accept_extraction(gpointer owner, const char *name, GError **error) {
    EdGraphEditor *self = owner;
    g_autoptr(GPtrArray) nodes = ed_diagram_selection(diagram_of(self));
    g_autofree char *id = ed_id_from_name(name, "");
    const BkNode *call = ed_graph_extract(self->project, self->graph, nodes, id, error);
    if (call)
        ed_graph_editor_select(self, call);
    return call != NULL;
}

static void extract(EdGraphEditor *self) {
    pop_up_at_selection(self, ed_prompt_new(self->context, (EdPromptSetup){"Extract into a shared graph", "Its name",
                                                                           NULL, "Extract", accept_extraction, self}));
}

/* ---- Getting about ---- */

static void select_all(EdGraphEditor *self) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    ED_EACH_BOX (box, diagram_of(self))
        g_ptr_array_add(nodes, box->node);
    ed_graph_editor_select_all_of(self, nodes);
}

static void go_to_picked(gpointer owner, const EdChoice *choice) {
    ed_graph_editor_select(owner, choice->node);
}

static void list_nodes(EdGraphEditor *self) {
    EdChooserSetup setup = {"Find a node", ed_graph_choices(diagram_of(self)), NULL, go_to_picked, self};
    ed_diagram_view_pop_up(self->view, ed_chooser_new(setup), ed_diagram_view_from_widget(self->view, 130, 0));
}

static void tidy(EdGraphEditor *self) {
    if (!ed_graph_is_automatic(self->graph)) {
        ed_graph_tidy(self->project, self->graph);
        ed_context_toast_undo(self->context, "The graph now lays itself out");
    }
    ed_diagram_view_fit(self->view);
}

static const BkNode *called_graph(EdGraphEditor *self, const EdBox *box) {
    const char *id = box && bk_kind_of(box->node) == BK_KIND_CALL ? bk_node_get(box->node, "graph") : NULL;
    return id ? ed_project_find(self->project, BK_KIND_SHARED_GRAPH, id) : NULL;
}

static void enter_call(EdGraphEditor *self) {
    ed_context_reveal(self->context, called_graph(self, current_box(self)), NULL);
}

static void edit(EdGraphEditor *self) {
    const BkNode *node = current_box(self)->node;
    if (node->type == BK_NODE_ELEMENT) {
        ed_context_reveal(self->context, node, ed_main_field(bk_kind_of(node)));
        return;
    }
    g_autofree char *text = ed_note_text(node);
    self->placement = (EdPlacement){.from = node};
    pop_up_at_selection(self,
                        ed_prompt_new(self->context, (EdPromptSetup){"Note", NULL, text, "Change", accept_note, self}));
}

void ed_graph_editor_activate(gpointer owner, EdHit hit, EdPoint point) {
    g_autoptr(EdGraphEditor) self = g_object_ref(owner); /* entering a call takes the page down */
    const char *action = "add";
    self->menu_point = point;
    if (hit.part == ED_PART_NONE)
        action = "add-here";
    else if (hit.part == ED_PART_PORT && hit.detail == ED_PORT_ELSE)
        action = "add-on-failure";
    else if (hit.part != ED_PART_WIRE && hit.part != ED_PART_PORT)
        action = called_graph(self, current_box(self)) ? "enter" : "edit";
    g_action_group_activate_action(G_ACTION_GROUP(self->actions), action, NULL);
}

/* ---- Breakpoints ---- */

void ed_graph_editor_toggle_breakpoint(gpointer owner, int box) {
    EdGraphEditor *self = owner;
    const BkNode *node = ed_diagram_box(diagram_of(self), box)->node;
    ed_context_set_breakpoint(self->context, node, ed_context_get_breakpoint(self->context, node) ? NULL : "");
}

static void toggle_breakpoint(EdGraphEditor *self) {
    ed_graph_editor_toggle_breakpoint(self, ed_diagram_view_get_current(self->view));
}

static bool accept_condition(gpointer owner, const char *condition, GError **error) {
    EdGraphEditor *self = owner;
    if (*condition && !ed_graph_check_condition(self->project, self->placement.from, condition, error))
        return false;
    ed_context_set_breakpoint(self->context, self->placement.from, condition);
    return true;
}

static void set_condition(EdGraphEditor *self) {
    self->placement = (EdPlacement){.from = current_box(self)->node};
    const char *condition = ed_context_get_breakpoint(self->context, self->placement.from);
    pop_up_at_selection(self, ed_prompt_new(self->context, (EdPromptSetup){"Pause here only when",
                                                                           "is(me, 'child') and world.hour > 20",
                                                                           condition, "Set", accept_condition, self}));
}

/* ---- The table of actions ---- */

/* What must hold for an action to be enabled. */
typedef enum Needs {
    EDITABLE = 1 << 0,
    A_BOX = 1 << 1, /* a node or a note is selected */
    A_NODE = 1 << 2,
    A_SUCCESS_PORT = 1 << 3,
    A_FAILURE_PORT = 1 << 4,
    A_CALL = 1 << 5,
    A_SELECTION = 1 << 6, /* of boxes or wires */
    NO_SELECTION = 1 << 7
} Needs;

typedef struct Action {
    const char *name;
    void (*run)(EdGraphEditor *self);
    unsigned needs;
    const char *keys;  /* the first is shown in the menu */
    const char *label; /* null keeps it out of the menu */
    unsigned in_menu;  /* what else it needs to be listed there */
    bool new_section;
} Action;

static const Action ACTIONS[] = {
    {"enter", enter_call, A_CALL, NULL, "Enter Called Graph", 0, false},
    {"edit", edit, A_BOX, "e", "Edit", 0, false},
    {"add", add_node, EDITABLE, "a|Insert", "Insert Node…", A_SELECTION, false},
    {"add-on-failure", add_on_failure, EDITABLE | A_FAILURE_PORT, "<Shift>a", "Add Node on Failure…", 0, false},
    {"add-here", add_node_here, EDITABLE, NULL, "Add Node Here…", NO_SELECTION, false},
    {"note-here", add_note_here, EDITABLE, NULL, "Add Note Here…", NO_SELECTION, false},
    {"paste-here", paste_here, EDITABLE, NULL, "Paste Here", NO_SELECTION, false},
    {"note", add_note, EDITABLE, "n", NULL, 0, false},
    {"wire", wire_success, EDITABLE | A_SUCCESS_PORT, "w", "Wire Success To…", 0, false},
    {"wire-failure", wire_failure, EDITABLE | A_SUCCESS_PORT, "<Shift>w", "Wire Failure To…", 0, false},
    {"earlier", move_earlier, EDITABLE | A_SUCCESS_PORT, "<Alt>Up", NULL, 0, false},
    {"later", move_later, EDITABLE | A_SUCCESS_PORT, "<Alt>Down", NULL, 0, false},
    {"start", set_start, EDITABLE | A_NODE, "s", "Start Here", 0, true},
    {"cleanup", toggle_cleanup, EDITABLE | A_NODE, "c", "Toggle Cleanup", 0, false},
    {"breakpoint", toggle_breakpoint, A_NODE, "b", "Toggle Breakpoint", 0, false},
    {"condition", set_condition, A_NODE, "<Shift>b", "Breakpoint Condition…", 0, false},
    {"cut", cut, EDITABLE | A_BOX, "<Control>x", "Cut", 0, true},
    {"copy", copy, A_BOX, "<Control>c", "Copy", 0, false},
    {"paste", paste, EDITABLE, "<Control>v", NULL, 0, false},
    {"duplicate", duplicate, EDITABLE | A_BOX, "<Control>d", "Duplicate", 0, false},
    {"extract", extract, EDITABLE | A_NODE, "<Control>e", "Extract into Shared Graph…", 0, false},
    {"delete", delete_selection, EDITABLE | A_SELECTION, "Delete|BackSpace", "Delete", 0, false},
    {"select-all", select_all, 0, "<Control>a", "Select All", NO_SELECTION, true},
    {"list", list_nodes, 0, "l", "List Nodes…", NO_SELECTION, false},
    {"tidy", tidy, EDITABLE, "t", "Tidy Layout", NO_SELECTION, false},
};

static unsigned what_holds(EdGraphEditor *self) {
    const EdBox *box = current_box(self);
    unsigned holds = box || selected_wire(self) >= 0 ? A_SELECTION : NO_SELECTION;
    holds |= ed_project_can_edit(self->project, self->graph) ? EDITABLE : 0;
    if (!box)
        return holds;
    holds |= box->family != ED_FAMILY_NOTE ? A_BOX | A_NODE : A_BOX;
    holds |= box->has_port[ED_PORT_NEXT] ? A_SUCCESS_PORT : 0;
    holds |= box->has_port[ED_PORT_ELSE] ? A_FAILURE_PORT : 0;
    return holds | (called_graph(self, box) ? A_CALL : 0);
}

void ed_graph_editor_update_actions(EdGraphEditor *self) {
    unsigned holds = what_holds(self);
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), ACTIONS[i].name)),
            (ACTIONS[i].needs & ~holds) == 0);
}

static void add_menu_item(GMenu *section, const Action *action) {
    g_autofree char *name = g_strconcat("graph.", action->name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(action->label, name);
    g_autofree char *key = action->keys ? g_strndup(action->keys, strcspn(action->keys, "|")) : NULL;
    if (key)
        g_menu_item_set_attribute(item, "accel", "s", key);
    g_menu_append_item(section, item);
}

void ed_graph_editor_show_menu(gpointer owner, EdHit hit G_GNUC_UNUSED, EdPoint point) {
    EdGraphEditor *self = owner;
    unsigned holds = what_holds(self);
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) section = NULL;
    for (const Action *action = ACTIONS; action < ACTIONS + G_N_ELEMENTS(ACTIONS); action++) {
        if (!section || action->new_section) {
            g_clear_object(&section);
            section = g_menu_new();
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        }
        if (action->label && ((action->needs | action->in_menu) & ~holds) == 0)
            add_menu_item(section, action);
    }
    self->menu_point = point;
    ed_diagram_view_pop_up(self->view, ed_menu_popover_new(menu), point);
}

static void on_activate(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, gpointer owner) {
    g_autoptr(EdGraphEditor) self = g_object_ref(owner);
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        if (g_str_equal(ACTIONS[i].name, g_action_get_name(G_ACTION(action))))
            ACTIONS[i].run(self);
}

/* Enter leads from a node to its fields, and Escape, if the field has no use for it, leads back. */
static gboolean return_to_canvas(GtkWidget *view, GVariant *arguments G_GNUC_UNUSED, gpointer owner) {
    return current_box(owner) && gtk_widget_get_mapped(view) && gtk_widget_grab_focus(view);
}

void ed_graph_editor_add_actions(EdGraphEditor *self) {
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (const Action *action = ACTIONS; action < ACTIONS + G_N_ELEMENTS(ACTIONS); action++) {
        g_action_map_add_action_entries(G_ACTION_MAP(self->actions),
                                        &(GActionEntry){.name = action->name, .activate = on_activate}, 1, self);
        g_autofree char *name = g_strconcat("graph.", action->name, NULL);
        if (action->keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(action->keys), gtk_named_action_new(name)));
    }
    gtk_widget_insert_action_group(GTK_WIDGET(self), "graph", G_ACTION_GROUP(self->actions));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);

    GtkEventController *escape = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(escape), GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(escape),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_callback_action_new(return_to_canvas, self, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self->view), escape);
}
