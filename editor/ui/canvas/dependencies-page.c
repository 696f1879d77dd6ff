/* The Dependencies page: the package's links as a diagram, where they are also added and removed. */
#include "core/project/names.h"
#include "ui/canvas/clusters.h"
#include "ui/canvas/dependencies.h"
#include "ui/canvas/frame.h"
#include "ui/canvas/graph.h"
#include "ui/canvas/popovers.h"
#include "ui/canvas/view.h"
#include "ui/context/parts.h"

#define ED_TYPE_DEPENDENCIES_PAGE (ed_dependencies_page_get_type())
G_DECLARE_FINAL_TYPE(EdDependenciesPage, ed_dependencies_page, ED, DEPENDENCIES_PAGE, AdwBin)

struct _EdDependenciesPage {
    AdwBin parent_instance;
    EdContext *context;
    EdProject *project;
    EdDiagramView *view;
    GtkWidget *everything, *faults, *status, *hint;
    bool stale;
    const BkNode *linking; /* the interaction that the open chooser links from */
};

G_DEFINE_FINAL_TYPE(EdDependenciesPage, ed_dependencies_page, ADW_TYPE_BIN)

static EdDiagram *diagram_of(EdDependenciesPage *self) {
    return ed_diagram_view_get_diagram(self->view);
}

static const EdBox *current_box(EdDependenciesPage *self) {
    int current = ed_diagram_view_get_current(self->view);
    return current == ED_NO_BOX ? NULL : ed_diagram_box(diagram_of(self), current);
}

static const EdWire *selected_wire(EdDependenciesPage *self) {
    ED_EACH_WIRE (wire, diagram_of(self))
        if (wire->selected)
            return wire;
    return NULL;
}

static char *box_title(const EdBox *box) {
    char *text = NULL;
    pango_parse_markup(box->markup, -1, 0, NULL, &text, NULL, NULL);
    return text;
}

/* ---- In words ---- */

static const char *link_word(BkKindId kind) {
    return kind == BK_KIND_FIRST                            ? "First"
           : kind == BK_KIND_THEN || kind == BK_KIND_EFFECT ? "Then"
                                                            : bk_kind(kind)->title;
}

static char *describe_link(const EdDiagram *diagram, const EdWire *wire) {
    g_autofree char *reason = box_title(ed_diagram_box(diagram, wire->to));
    const char *condition = bk_node_get(wire->node, "unless");
    const char *word = condition ? ", unless " : ", when ";
    condition = condition ? condition : bk_node_get(wire->node, "when");
    return g_strconcat(link_word(bk_kind_of(wire->node)), " ", reason, condition ? word : NULL, condition, NULL);
}

static char *describe_box(const EdDiagram *diagram, const EdBox *box) {
    GString *text = g_string_new(box->family == ED_FAMILY_REASON && !box->problem ? "A reason" : box->problem);
    ED_EACH_WIRE (wire, diagram) {
        if (ed_diagram_box(diagram, wire->from) != box)
            continue;
        g_autofree char *link = describe_link(diagram, wire);
        g_string_append_printf(text, "%s%s", text->len > 0 ? ". " : "", link);
    }
    return g_string_free(text->len > 0 ? text : g_string_append(text, "No links"), FALSE);
}

static void show_selection(gpointer owner) {
    EdDependenciesPage *self = owner;
    const EdDiagram *diagram = diagram_of(self);
    const EdWire *wire = selected_wire(self);
    const EdBox *box = wire ? ed_diagram_box(diagram, wire->from) : current_box(self);
    g_autofree char *text =
        g_strdup("Under a reason is what serves it, and under a signal what hears it. Drag from a dot to add a link.");
    if (box) {
        g_autofree char *title = box_title(box);
        g_autofree char *detail = wire ? describe_link(diagram, wire) : describe_box(diagram, box);
        g_free(text);
        text = g_strdup_printf("%s. %s.", title, detail);
    }
    g_object_set(self->status, "label", text, "tooltip-text", text, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "links.remove", box && box->is_wired[ED_PORT_LINK]);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "links.open", box != NULL);
}

static void show_counts(EdDependenciesPage *self, EdDependencyCounts counts) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (counts.gaps > 0)
        g_string_append_printf(text, counts.gaps == 1 ? "%d gap" : "%d gaps", counts.gaps);
    if (counts.cycles > 0)
        g_string_append_printf(text, counts.cycles == 1 ? "%s%d link in a cycle" : "%s%d links in cycles",
                               text->len > 0 ? ", " : "", counts.cycles);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->faults))), text->str);
    gtk_widget_set_visible(self->faults, text->len > 0);
}

/* ---- Keeping current ---- */

static void rebuild(EdDependenciesPage *self) {
    self->stale = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->stale)
        return;
    const BkModel *model = ed_project_get_model(self->project);
    bool everything = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->everything));
    EdDependencyCounts counts;
    EdDiagram *diagram = ed_dependencies_draw(model, everything, &counts);
    if (counts.links == 0 && !everything) { /* there has to be something to drag the first link from */
        ed_diagram_free(diagram);
        diagram = ed_dependencies_draw(model, true, &counts);
    }
    int selected = ed_diagram_find(diagram, current_box(self) ? current_box(self)->node : NULL);
    if (selected != ED_NO_BOX)
        ed_diagram_box(diagram, selected)->selected = true;
    ed_diagram_view_show(self->view, diagram);
    gtk_widget_set_visible(self->hint, ed_diagram_box_count(diagram) == 0);
    show_counts(self, counts);
    show_selection(self);
}

static void catch_up(EdDependenciesPage *self) {
    if (self->stale)
        rebuild(self);
}

static void toggle_everything(EdDependenciesPage *self) {
    rebuild(self);
    ed_diagram_view_open(self->view, (EdPoint){0});
}

/* ---- Adding and removing ---- */

static void pop_up(EdDependenciesPage *self, EdChooserSetup setup) {
    const EdBox *box = current_box(self);
    ed_diagram_view_pop_up(self->view, ed_chooser_new(setup),
                           box ? ed_box_port(box, ED_PORT_NEXT) : ed_diagram_view_from_widget(self->view, 40, 0));
}

static bool can_edit(EdDependenciesPage *self, const BkNode *node) {
    if (!ed_project_can_edit(self->project, node))
        ed_context_toast(self->context, "That belongs to another package: open it to amend it");
    return ed_project_can_edit(self->project, node);
}

static void link_picked(gpointer owner, const EdChoice *choice) {
    EdDependenciesPage *self = owner;
    if (!can_edit(self, self->linking))
        return;
    ed_dependencies_link(self->project, self->linking, choice->kind, bk_node_get(choice->node, "id"));
    rebuild(self);
    ed_diagram_view_select(self->view, ed_diagram_find(diagram_of(self), self->linking));
}

static void offer_links(GPtrArray *choices, const BkNode *target) {
    static const struct {
        BkKindId kind, to;
        const char *detail;
    } links[] = {{BK_KIND_FIRST, BK_KIND_REASON, "Needs it done beforehand"},
                 {BK_KIND_THEN, BK_KIND_REASON, "Suggests it for afterwards"},
                 {BK_KIND_USE, BK_KIND_REASON, "Does it as a step of its graph"},
                 {BK_KIND_POST, BK_KIND_REASON, "Leaves it as a job for whoever works at it"},
                 {BK_KIND_SEND, BK_KIND_SIGNAL, "Sends it as a step of its graph"},
                 {BK_KIND_APPLY, BK_KIND_EFFECT, "Gives it to whoever does this"}};
    g_autofree char *name = ed_node_title(target);
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        if (links[i].to != bk_kind_of(target))
            continue;
        g_autofree char *title = g_strjoin(" ", link_word(links[i].kind), name, NULL);
        EdChoice *choice = ed_choices_add(choices, ed_dependencies_family(links[i].to), title, links[i].detail);
        choice->kind = links[i].kind;
        choice->node = (BkNode *)target;
    }
}

/* For a null `reason`, links to any. */
static EdChooserSetup link_chooser(EdDependenciesPage *self, const BkNode *interaction, const BkNode *reason) {
    const BkModel *model = ed_project_get_model(self->project);
    GPtrArray *choices = ed_choices_new();
    self->linking = interaction;
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if (ed_dependencies_family(definition->kind) && (!reason || definition->node == reason))
            offer_links(choices, definition->node);
    }
    return (EdChooserSetup){reason ? "Which kind of link?" : "Link to a reason, signal or effect", choices, NULL,
                            link_picked, self};
}

/* A drop on what serves a reason means that reason. */
static const BkNode *reason_above(const EdDiagram *diagram, int index) {
    double x = index == ED_NO_BOX ? 0 : ed_diagram_box(diagram, index)->rect.x;
    for (; index >= 0; index--) {
        const EdBox *box = ed_diagram_box(diagram, index);
        if (box->family == ED_FAMILY_REASON || ed_dependencies_family(bk_kind_of(box->node)))
            return box->rect.x == x || box->rect.x + ED_CLUSTER_INDENT == x ? box->node : NULL;
    }
    return NULL;
}

static void on_connect(gpointer owner, int from, EdPort port G_GNUC_UNUSED, int to, EdPoint point) {
    EdDependenciesPage *self = owner;
    const EdDiagram *diagram = diagram_of(self);
    if (to == from)
        return;
    const BkNode *interaction = ed_diagram_box(diagram, from)->node;
    ed_diagram_view_pop_up(self->view, ed_chooser_new(link_chooser(self, interaction, reason_above(diagram, to))),
                           point);
}

static void interaction_picked(gpointer owner, const EdChoice *choice) {
    pop_up(owner, link_chooser(owner, choice->node, NULL));
}

static void add_link(EdDependenciesPage *self) {
    const EdBox *box = current_box(self);
    if (box && box->has_port[ED_PORT_LINK]) {
        pop_up(self, link_chooser(self, box->node, NULL));
        return;
    }
    g_autoptr(GPtrArray) interactions = ed_dependencies_interactions(ed_project_get_model(self->project));
    GPtrArray *choices = ed_choices_new();
    for (guint i = 0; i < interactions->len; i++) {
        const BkNode *interaction = interactions->pdata[i];
        g_autofree char *title = ed_dependencies_title(interaction);
        if (ed_project_can_edit(self->project, interaction))
            ed_choices_add(choices, ED_FAMILY_INTERACTION, title, interaction->document->path)->node =
                (BkNode *)interaction;
    }
    pop_up(self, (EdChooserSetup){"Link from an interaction", choices, NULL, interaction_picked, self});
}

static void unlink_node(EdDependenciesPage *self, const BkNode *link) {
    if (!can_edit(self, link))
        return;
    g_autofree char *owner = ed_node_title(ed_node_definition(link));
    bool is_shared = bk_kind_of(link->parent) == BK_KIND_SHARED_GRAPH;
    ed_dependencies_unlink(self->project, link);
    rebuild(self);
    ed_context_toast_undo(self->context, is_shared ? "Link removed from the shared graph %s" : "Link removed from %s",
                          owner);
}

static void unlink_picked(gpointer owner, const EdChoice *choice) {
    unlink_node(owner, choice->node);
}

static void remove_link(EdDependenciesPage *self) {
    const EdDiagram *diagram = diagram_of(self);
    if (selected_wire(self)) {
        unlink_node(self, selected_wire(self)->node);
        return;
    }
    GPtrArray *choices = ed_choices_new();
    ED_EACH_WIRE (wire, diagram) {
        if (wire->from != ed_diagram_view_get_current(self->view))
            continue;
        g_autofree char *title = describe_link(diagram, wire);
        ed_choices_add(choices, ED_FAMILY_REASON, title, wire->node->document->path)->node = wire->node;
    }
    pop_up(self, (EdChooserSetup){"Remove a link", choices, NULL, unlink_picked, self});
}

/* ---- Getting about ---- */

static void open_selection(EdDependenciesPage *self) {
    const EdWire *wire = selected_wire(self);
    const EdBox *box = current_box(self);
    const BkNode *node = wire ? wire->node : box->node;
    g_autofree char *missing = node ? NULL : box_title(box);
    if (missing && ed_id_is_valid(missing))
        node = ed_project_add_definition(self->project, "reason", missing);
    else if (missing)
        ed_context_toast(self->context, "“%s” cannot be the id of a reason", missing);
    ed_context_reveal(self->context, node, NULL);
}

static void on_activate(gpointer owner, EdHit hit, EdPoint point G_GNUC_UNUSED) {
    gtk_widget_activate_action(owner, hit.part == ED_PART_NONE || hit.part == ED_PART_PORT ? "links.add" : "links.open",
                               NULL);
}

static void show_menu(gpointer owner, EdHit hit G_GNUC_UNUSED, EdPoint point) {
    EdDependenciesPage *self = owner;
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Open", "links.open");
    g_menu_append(menu, "Add Link…", "links.add");
    g_menu_append(menu, selected_wire(self) ? "Remove Link" : "Remove Link…", "links.remove");
    ed_diagram_view_pop_up(self->view, ed_menu_popover_new(menu), point);
}

static void go_to_next_fault(EdDependenciesPage *self) {
    int count = ed_diagram_box_count(diagram_of(self)), current = ed_diagram_view_get_current(self->view);
    for (int step = 1; step <= count; step++)
        if (ed_diagram_box(diagram_of(self), (current + step) % count)->fault != ED_FAULT_NONE) {
            ed_diagram_view_select(self->view, (current + step) % count);
            return;
        }
}

static void go_to_picked(gpointer owner, const EdChoice *choice) {
    EdDependenciesPage *self = owner;
    ed_diagram_view_select(self->view, ed_diagram_find(diagram_of(self), choice->node));
}

static void list_boxes(EdDependenciesPage *self) {
    GPtrArray *choices = ed_choices_new();
    ED_EACH_BOX (box, diagram_of(self)) {
        g_autofree char *title = box_title(box);
        g_autofree char *detail = describe_box(diagram_of(self), box);
        ed_choices_add(choices, box->family, title, detail)->node = box->node;
    }
    pop_up(self, (EdChooserSetup){"Find a reason or an interaction", choices, NULL, go_to_picked, self});
}

/* ---- The widget ---- */

static const struct {
    const char *name;
    void (*run)(EdDependenciesPage *self);
    guint key;
} ACTIONS[] = {{"links.add", add_link, GDK_KEY_a},
               {"links.remove", remove_link, GDK_KEY_Delete},
               {"links.open", open_selection, GDK_KEY_e},
               {"links.list", list_boxes, GDK_KEY_l},
               {"links.next-fault", go_to_next_fault, GDK_KEY_n}};

static void run_action(GtkWidget *widget, const char *name, GVariant *parameter G_GNUC_UNUSED) {
    gtk_widget_grab_focus(GTK_WIDGET(ED_DEPENDENCIES_PAGE(widget)->view));
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        if (g_str_equal(ACTIONS[i].name, name))
            ACTIONS[i].run(ED_DEPENDENCIES_PAGE(widget));
}

static GtkWidget *new_tool_bar(EdDependenciesPage *self) {
    self->everything = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", "All", "has-frame", FALSE, "tooltip-text",
                                    "Also show reasons and interactions that have no links", NULL);
    g_signal_connect_swapped(self->everything, "toggled", G_CALLBACK(toggle_everything), self);
    self->faults = ed_tool_button_new(NULL, "Next gap or cycle", "Go to the next gap or cycle (N)", "links.next-fault");
    GtkWidget *count = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(count, "error");
    gtk_button_set_child(GTK_BUTTON(self->faults), count);
    GtkWidget *tools[] = {
        ed_add_button_new("Link", "Add a link (A)", "links.add"),
        ed_tool_button_new("user-trash-symbolic", "Remove link", "Remove a link (Delete)", "links.remove"),
        ed_tool_button_new("view-list-symbolic", "List", "List and find (L)", "links.list"),
        self->everything,
        self->faults,
        NULL};
    return ed_canvas_tool_bar_new(self->view, tools);
}

static void dispose(GObject *object) {
    EdDependenciesPage *self = ED_DEPENDENCIES_PAGE(object);
    g_signal_handlers_disconnect_by_data(self->project, self);
    G_OBJECT_CLASS(ed_dependencies_page_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    g_object_unref(ED_DEPENDENCIES_PAGE(object)->context);
    G_OBJECT_CLASS(ed_dependencies_page_parent_class)->finalize(object);
}

static void ed_dependencies_page_class_init(EdDependenciesPageClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), ACTIONS[i].name, NULL, run_action);
        gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), ACTIONS[i].key, 0, ACTIONS[i].name, NULL);
    }
}

static void ed_dependencies_page_init(EdDependenciesPage *self) {
    static const EdDiagramActions actions = {
        .selection_changed = show_selection, .connect = on_connect, .activate = on_activate, .show_menu = show_menu};
    self->stale = true;
    self->view = ed_diagram_view_new("Dependencies", &actions, self);
    gtk_widget_set_name(GTK_WIDGET(self->view), "dependencies-canvas");
    ed_diagram_view_open(self->view, (EdPoint){0});
    self->hint = ed_hint_new("There are no reasons or interactions to link yet.");
    self->status = ed_footer_new();
    g_object_set(self->status, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    adw_bin_set_child(ADW_BIN(self),
                      ed_canvas_frame_new(new_tool_bar(self), GTK_WIDGET(self->view), self->hint, self->status));
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);
}

GtkWidget *ed_dependencies_page_new(EdContext *context) {
    EdDependenciesPage *self = g_object_new(ED_TYPE_DEPENDENCIES_PAGE, NULL);
    self->context = g_object_ref(context);
    self->project = ed_context_get_project(context);
    g_signal_connect_swapped(self->project, "checked", G_CALLBACK(rebuild), self);
    return GTK_WIDGET(self);
}
