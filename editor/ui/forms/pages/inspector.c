/* The fields and parts of whatever is selected. */
#include "ui/forms/pages/inspector.h"

#include "core/project/names.h"
#include "ui/forms/fields/form.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/widgets.h"

typedef struct Inspector {
    EdBinding binding;
    const BkNode *graph; /* may be null */
    const char *elsewhere;
    const BkNode *shown;
    GtkWidget *content;
} Inspector;

static const BkNode *node_to_show(const Inspector *self) {
    const BkNode *node = ed_context_get_selected(self->binding.context);
    if (node && (!ed_project_contains(self->binding.project, node) || !bk_kind_of(node)))
        node = NULL;
    if (!self->graph)
        return node;
    while (node && node->parent != self->graph)
        node = node->parent;
    return node && bk_kind_is_node(bk_kind_of(node)) ? node : self->graph;
}

static void show_id(EdBinding *label) {
    gtk_label_set_text(GTK_LABEL(label->widget), bk_node_get(label->node, "id"));
}

static void remove_graph(Inspector *self) {
    g_autoptr(EdContext) context = g_object_ref(self->binding.context);
    ed_project_remove(self->binding.project, self->graph);
    ed_context_toast_undo(context, "Graph removed");
}

static GtkWidget *heading_new(Inspector *self, const BkNode *node) {
    GtkWidget *line = ed_hbox(8, NULL);
    const char *title = node == self->graph ? "Graph" : bk_kind(bk_kind_of(node))->title;
    ed_add(line, ed_named(ed_label(title, "heading"), "inspector-title"));
    GtkWidget *id = ed_add(line, ed_label(NULL, "dim-label caption"));
    gtk_widget_set_hexpand(id, TRUE);
    gtk_label_set_xalign(GTK_LABEL(id), 1);
    ed_binding_watch(ed_bind(id, self->binding.context, node, sizeof(EdBinding)), "changed", G_CALLBACK(show_id));
    if (node == self->graph && node->parent && ed_project_can_edit(self->binding.project, node)) {
        GtkWidget *button =
            ed_icon_button("user-trash-symbolic", "Remove the Whole Graph", self, G_CALLBACK(remove_graph));
        ed_add(line, ed_named(ed_styled(button, "ed-quiet"), "remove-%s", node->name));
    }
    return line;
}

static void fill(Inspector *self, const BkNode *node) {
    EdContext *context = self->binding.context;
    ed_add(self->content, heading_new(self, node));
    ed_add(self->content, ed_notice_new(context, node));
    if (node == self->graph) {
        ed_add(self->content, ed_form_new(context, node, "start cleanup *", self->elsewhere));
        ed_add(self->content, ed_parts_new(context, node, BK_KIND_LOCAL, ED_PARTS_BRIEF));
        ed_add(self->content, ed_paragraph("Select a node to edit it here.", "dim-label caption"));
        return;
    }
    ed_add(self->content, ed_form_new(context, node, "*", NULL));
    ed_parts_add_all(self->content, context, node);
    ed_add(self->content, ed_help_paragraph(bk_kind(bk_kind_of(node))->help));
}

static void refresh(Inspector *self) {
    const BkNode *node = node_to_show(self);
    if (node == self->shown && gtk_widget_get_first_child(self->content))
        return;
    self->shown = node;
    ed_remove_children(self->content);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->binding.widget)), 0);
    if (node)
        fill(self, node);
    else
        ed_add(self->content, ed_paragraph("Select something to edit it here.", "dim-label"));
}

static void revealed(Inspector *self, const BkNode *node, const char *attribute) {
    refresh(self);
    if (self->shown && ed_node_is_within(node, self->shown))
        ed_reveal(self->content, node, attribute);
}

GtkWidget *ed_inspector_new_for_graph(EdContext *context, const BkNode *graph, const char *elsewhere) {
    GtkWidget *content = ed_vbox(10, "ed-inspector-content");
    GtkWidget *scroller = ed_styled(ed_scroller_new(content), "ed-forms ed-inspector");
    Inspector *self = ed_bind(ed_named(scroller, "inspector"), context, graph, sizeof *self);
    self->graph = graph;
    self->elsewhere = elsewhere;
    self->content = content;
    ed_binding_connect(self, context, "selected", G_CALLBACK(refresh));
    ed_binding_connect(self, context, "reveal", G_CALLBACK(revealed));
    ed_binding_watch(self, "changed", G_CALLBACK(refresh));
    return scroller;
}

GtkWidget *ed_inspector_new(EdContext *context) {
    return ed_inspector_new_for_graph(context, NULL, NULL);
}
