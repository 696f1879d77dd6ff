/* The two commonest causes of an advertisement that draws nobody, each with its cure. */
#include "ui/forms/parts/advertisement.h"

#include "ui/canvas/edits.h"
#include "ui/forms/fields/offers.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"

typedef struct Cures {
    EdBinding binding;
    GtkWidget *unfelt, *deliver;
} Cures;

static gboolean has_need(const BkDefinition *agent, const char *need) {
    for (guint i = 0; i < agent->children.count; i++)
        if (g_str_equal(agent->children.items[i]->name, "has") &&
            g_strcmp0(bk_node_get(agent->children.items[i], "need"), need) == 0)
            return TRUE;
    return FALSE;
}

/* There are agents, and none of them has the need. */
static gboolean is_unfelt(const Cures *self) {
    const BkModel *model = ed_project_get_model(self->binding.project);
    const char *need = bk_node_get(self->binding.node, "need");
    gboolean any_agent = FALSE;
    for (guint i = 0; i < model->definitions.count; i++) {
        if (model->definitions.items[i]->kind != BK_KIND_AGENT)
            continue;
        if (has_need(model->definitions.items[i], need))
            return FALSE;
        any_agent = TRUE;
    }
    return any_agent && need && bk_model_find(model, BK_KIND_NEED, need);
}

static const BkNode *empty_graph(const Cures *self) {
    const BkNode *graph = bk_node_first(self->binding.node->parent, "graph");
    return graph && !bk_node_first(graph, NULL) ? graph : NULL;
}

static void refresh(Cures *self) {
    gboolean is_editable = ed_project_can_edit(self->binding.project, self->binding.node);
    gboolean is_first = bk_node_first(self->binding.node->parent, "advertise") == self->binding.node;
    gtk_widget_set_visible(self->unfelt, is_editable && is_unfelt(self));
    gtk_widget_set_visible(self->deliver, is_editable && is_first && empty_graph(self));
}

static void give_need(EdBinding *self, const EdPick *pick) {
    ed_project_begin(self->project, "Give Need", NULL);
    const BkNode *agent = ed_project_amend(self->project, pick->node);
    if (agent)
        ed_part_add(self->project, agent, BK_KIND_HAS, bk_node_get(self->node, "need"));
    ed_project_end(self->project);
}

static void deliver(Cures *self) {
    static const char *const attributes[] = {"over", "10m", NULL};
    const BkNode *graph = empty_graph(self);
    const BkNode *node =
        graph ? ed_graph_add(self->binding.project, graph, BK_KIND_SATISFY, attributes, (EdPlacement){0}) : NULL;
    if (node)
        ed_context_reveal(self->binding.context, node, "over");
}

GtkWidget *ed_advertisement_cures_new(EdContext *context, const BkNode *advertise) {
    Cures *self = ed_bind(ed_vbox(0, NULL), context, advertise, sizeof *self);
    self->deliver = ed_add(self->binding.widget, ed_text_button("Add a Node That Delivers It", "flat ed-link ed-cure",
                                                                self, G_CALLBACK(deliver)));
    gtk_widget_set_halign(ed_named(self->deliver, "deliver"), GTK_ALIGN_START);
    self->unfelt = ed_add(self->binding.widget, ed_hbox(4, NULL));
    ed_add(self->unfelt, ed_label("No agent has this need.", "ed-message warning"));
    GtkWidget *give =
        ed_add(self->unfelt, ed_styled(ed_picker_new(self, ed_offers_list_agents, give_need), "flat ed-cure"));
    gtk_menu_button_set_child(GTK_MENU_BUTTON(ed_named(give, "give-need")), gtk_label_new("Give It To…"));
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}
