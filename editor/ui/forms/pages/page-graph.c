/* The pages with a graph: an interaction, a hear or a shared graph under its form, and the others alone. */
#include "ui/forms/pages/page-private.h"

#include "ui/forms/fields/form.h"
#include "ui/forms/pages/inspector.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/tabs.h"
#include "ui/widgets/uses.h"
#include "ui/widgets/widgets.h"

enum { INSPECTOR_WIDTH = 232, LEAST_FORM_HEIGHT = 150 };

/* The form takes the height that it needs, up to this part of the page, until the designer moves the divider. */
static const double LARGEST_FORM_SHARE = 0.46;

static const EdTab offer = {"offer", "Offer", NULL, "advertise serve first then gather", FALSE};
static const EdTab conditions = {"conditions", "Conditions", "when for slot items count area owned claim", NULL, TRUE};
static const EdTab details = {"details", "Details", "id weight attenuation lockout interruptible walk self", NULL,
                              FALSE};
static const EdTab parameters = {"parameters", "Parameters", NULL, "param", FALSE};
static const EdTab graph_details = {"details", "Details", "id", NULL, FALSE};

static const char SHARED_GRAPH_FORM[] = "name id note was amends";

/* ---- The canvas and its inspector ---- */

typedef struct Workspace {
    EdBinding binding;
    const BkNode *graph; /* null while an interaction has none */
    GtkWidget *inspector_holder, *canvas_holder;
} Workspace;

static void add_graph(Workspace *self) {
    ed_part_add(self->binding.project, self->binding.node, BK_KIND_GRAPH, NULL);
}

static GtkWidget *no_graph_new(Workspace *self) {
    GtkWidget *button =
        ed_named(ed_text_button("Add a Graph", "pill suggested-action", self, G_CALLBACK(add_graph)), "add-graph");
    gtk_widget_set_halign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_sensitive(button, ed_project_can_edit(self->binding.project, self->binding.node));
    return button;
}

static void follow_graph(Workspace *self) {
    const BkNode *subject = self->binding.node;
    const BkNode *graph = bk_kind(bk_kind_of(subject))->holds_nodes ? subject : bk_node_first(subject, "graph");
    if (graph == self->graph && adw_bin_get_child(ADW_BIN(self->canvas_holder)))
        return;
    self->graph = graph;
    EdContext *context = self->binding.context;
    const char *elsewhere = bk_kind_of(subject) == BK_KIND_SHARED_GRAPH ? SHARED_GRAPH_FORM : NULL;
    adw_bin_set_child(ADW_BIN(self->canvas_holder), graph ? ed_graph_editor_new(context, graph) : no_graph_new(self));
    adw_bin_set_child(ADW_BIN(self->inspector_holder),
                      graph ? ed_inspector_new_for_graph(context, graph, elsewhere) : NULL);
}

static Workspace *workspace_new(EdContext *context, const BkNode *subject) {
    GtkWidget *paned = g_object_new(GTK_TYPE_PANED, "resize-end-child", FALSE, "shrink-start-child", FALSE,
                                    "shrink-end-child", FALSE, "vexpand", TRUE, NULL);
    Workspace *self = ed_bind(paned, context, subject, sizeof *self);
    self->canvas_holder = adw_bin_new();
    self->inspector_holder =
        ed_styled(g_object_new(ADW_TYPE_BIN, "width-request", INSPECTOR_WIDTH, NULL), "ed-closable");
    gtk_paned_set_start_child(GTK_PANED(paned), self->canvas_holder);
    gtk_paned_set_end_child(GTK_PANED(paned), self->inspector_holder);
    ed_paned_fit_divider(GTK_PANED(paned));
    ed_binding_watch(self, "changed", G_CALLBACK(follow_graph));
    return self;
}

/* ---- The form above them ---- */

typedef struct Split {
    EdBinding binding;
    GtkWidget *tabs, *stack;
    int fitted; /* where this put the divider last; anywhere else, the designer put it */
    guint pending;
} Split;

static gboolean fit_form(Split *self) {
    GtkPaned *paned = GTK_PANED(self->binding.widget);
    GtkWidget *scroller = gtk_stack_get_visible_child(GTK_STACK(self->stack));
    int width = gtk_widget_get_width(self->binding.widget);
    self->pending = 0;
    if (width == 0 || (self->fitted && gtk_paned_get_position(paned) != self->fitted))
        return G_SOURCE_REMOVE;
    int bar;
    int content = 0;
    gtk_widget_measure(ed_tabs_get_bar(self->tabs), GTK_ORIENTATION_VERTICAL, width, NULL, &bar, NULL, NULL);
    if (gtk_widget_get_visible(self->stack))
        gtk_widget_measure(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller)), GTK_ORIENTATION_VERTICAL,
                           width, NULL, &content, NULL, NULL);
    int most = MAX(LEAST_FORM_HEIGHT, (int)(gtk_widget_get_height(self->binding.widget) * LARGEST_FORM_SHARE));
    self->fitted = MIN(bar + content, most);
    gtk_paned_set_position(paned, self->fitted);
    return G_SOURCE_REMOVE;
}

static void fit_form_soon(Split *self) {
    if (!self->pending)
        self->pending = ed_binding_later(self, 0, G_CALLBACK(fit_form));
}

static void form_toggled(Split *self) {
    self->fitted = 0;
    fit_form_soon(self);
}

static GtkWidget *toggle_new(const char *icon, const char *tooltip, GtkWidget *panel) {
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "valign", GTK_ALIGN_CENTER, NULL);
    g_object_bind_property(panel, "visible", button, "active", G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    return ed_described(ed_styled(button, "flat ed-small ed-panel-toggle"), tooltip, tooltip);
}

static GtkWidget *split_new(EdContext *context, const BkNode *subject, GtkWidget *tabs) {
    Workspace *workspace = workspace_new(context, subject);
    GtkWidget *paned = g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child", tabs,
                                    "end-child", workspace->binding.widget, "resize-start-child", FALSE,
                                    "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
    ed_paned_fit_divider(GTK_PANED(paned));
    Split *self = ed_bind(paned, context, subject, sizeof *self);
    self->tabs = ed_styled(tabs, "ed-above-graph");
    self->stack = gtk_widget_get_last_child(tabs);
    ed_add(ed_tabs_get_bar(tabs), toggle_new("ed-form-panel-symbolic", "Show the Form", self->stack));
    ed_add(ed_tabs_get_bar(tabs),
           toggle_new("ed-inspector-panel-symbolic", "Show the Inspector", workspace->inspector_holder));

    for (GtkWidget *tab = gtk_widget_get_first_child(self->stack); tab; tab = gtk_widget_get_next_sibling(tab))
        ed_binding_connect(self, gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(tab)), "changed",
                           G_CALLBACK(fit_form_soon));
    ed_binding_connect(self, self->stack, "notify::visible-child", G_CALLBACK(fit_form_soon));
    ed_binding_connect(self, self->stack, "notify::visible", G_CALLBACK(form_toggled));
    ed_binding_listen(self, "checked", G_CALLBACK(fit_form_soon));
    return paned;
}

static GtkWidget *interaction_form_new(EdContext *context, const BkNode *interaction) {
    static const BkKindId kinds[] = {BK_KIND_ADVERTISE, BK_KIND_SERVE, BK_KIND_FIRST, BK_KIND_THEN, BK_KIND_GATHER};
    GtkWidget *tabs = ed_tabs_new(context, interaction);
    GtkWidget *lists = ed_add(ed_tabs_add(tabs, &offer), ed_vbox(0, NULL));
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        ed_add(lists, ed_parts_new(context, interaction, kinds[i], ED_PARTS_SIDE));
    ed_add(ed_tabs_add(tabs, &conditions),
           ed_form_new(context, interaction, "when for items count area owned claim slot", NULL));
    ed_add(ed_tabs_add(tabs, &details), ed_form_new(context, interaction, "name id *", conditions.fields));
    return tabs;
}

static GtkWidget *shared_graph_form_new(EdContext *context, const BkNode *graph) {
    GtkWidget *tabs = ed_tabs_new(context, graph);
    ed_add(ed_tabs_add(tabs, &parameters), ed_parts_new(context, graph, BK_KIND_PARAM, ED_PARTS_SIDE));
    GtkWidget *column = ed_tabs_add(tabs, &graph_details);
    ed_add(column, ed_form_new(context, graph, "name id | note was amends", NULL));
    ed_add(column, ed_uses_new(context, graph));
    return tabs;
}

static GtkWidget *hear_form_new(EdContext *context, const BkNode *hear) {
    static const EdTab heard = {"signal", "Signal", "signal when", NULL, FALSE};
    GtkWidget *tabs = ed_tabs_new(context, hear);
    ed_add(ed_tabs_add(tabs, &heard), ed_form_new(context, hear, "signal when | note", NULL));
    return tabs;
}

GtkWidget *ed_graph_page_new(EdContext *context, const BkNode *subject) {
    if (bk_kind_of(subject) == BK_KIND_INTERACTION)
        return split_new(context, subject, interaction_form_new(context, subject));
    if (bk_kind_of(subject) == BK_KIND_HEAR)
        return split_new(context, subject, hear_form_new(context, subject));
    if (bk_kind_of(subject) == BK_KIND_SHARED_GRAPH)
        return split_new(context, subject, shared_graph_form_new(context, subject));
    return workspace_new(context, subject)->binding.widget;
}
