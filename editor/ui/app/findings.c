/* A list of places to go to: problems, uses of a name, or matches of a search. */
#include "ui/app/findings.h"

#include "core/project/names.h"
#include "ui/app/widgets.h"
#include "ui/widgets/widgets.h"

G_DEFINE_FINAL_TYPE(EdFinding, ed_finding, G_TYPE_OBJECT)

static void ed_finding_finalize(GObject *object) {
    g_free(ED_FINDING(object)->text);
    g_free(ED_FINDING(object)->where);
    G_OBJECT_CLASS(ed_finding_parent_class)->finalize(object);
}

static void ed_finding_class_init(EdFindingClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_finding_finalize;
}

static void ed_finding_init(EdFinding *self G_GNUC_UNUSED) {
}

EdFinding *ed_finding_new(const char *text, const char *where, const BkNode *node) {
    EdFinding *self = g_object_new(ED_TYPE_FINDING, NULL);
    self->text = g_utf8_make_valid(text, -1);
    self->where = g_utf8_make_valid(where, -1);
    self->node = node;
    return self;
}

EdFinding *ed_finding_for_problem(const BkProblem *problem) {
    const BkDiagnostic *diagnostic = &problem->diagnostic;
    g_autofree char *where = NULL;
    if (problem->node)
        where = ed_node_trail(problem->node);
    else if (problem->document)
        where = g_strdup_printf("%s, line %u", problem->document->path, MAX(diagnostic->line, 1));
    g_autofree char *message = g_strdup(diagnostic->message);
    message[0] = g_ascii_toupper(message[0]);
    EdFinding *self = ed_finding_new(message, where ? where : "", problem->node);
    self->icon = diagnostic->is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
    self->style = diagnostic->is_error ? "error" : "warning";
    self->attribute = g_intern_string(problem->attribute);
    self->document = problem->document;
    return self;
}

static char *describe_use(const EdUse *use) {
    BkKindId kind = bk_kind_of(use->node);
    const BkField *field = kind == BK_KIND_NONE ? NULL : bk_kind_field(kind, use->attribute);
    const char *value = bk_node_get(use->node, use->attribute);
    return g_strdup_printf("%s · %s: %s", field ? bk_kind(kind)->title : use->node->name,
                           field ? field->title : use->attribute, value ? value : "");
}

GListStore *ed_findings_for_uses(const GArray *uses) {
    GListStore *store = g_list_store_new(ED_TYPE_FINDING);
    for (guint i = 0; i < uses->len; i++) {
        const EdUse *use = &g_array_index(uses, EdUse, i);
        if (i > 0 && use[-1].node == use->node && use[-1].attribute == use->attribute)
            continue;
        g_autofree char *trail = ed_node_trail(use->node);
        g_autofree char *description = describe_use(use);
        g_autoptr(EdFinding) finding = ed_finding_new(trail, description, use->node);
        finding->attribute = use->attribute;
        g_list_store_append(store, finding);
    }
    return store;
}

void ed_finding_go(EdFinding *self, EdContext *context) {
    EdProject *project = ed_context_get_project(context);
    const BkDocument *document =
        self->document ? bk_source_document(ed_project_get_source(project), self->document->path) : NULL;
    if (self->node && ed_project_follow(project, self->node))
        ed_context_reveal(context, self->node, self->attribute);
    else if (self->node)
        ed_context_toast(context, "That has been deleted");
    else if (document)
        ed_context_show_document(context, document);
    else if (self->document)
        ed_context_toast(context, "%s is in a required package", self->document->path);
    else
        ed_context_set_view(context, self->view);
}

static gboolean are_alike(const EdFinding *a, const EdFinding *b) {
    return a->node == b->node && a->attribute == b->attribute && a->document == b->document &&
           g_str_equal(a->text, b->text) && g_str_equal(a->where, b->where);
}

void ed_findings_replace(GListStore *store, GPtrArray *findings) {
    guint count = g_list_model_get_n_items(G_LIST_MODEL(store)), same = 0;
    for (; same < MIN(count, findings->len); same++) {
        g_autoptr(EdFinding) old = g_list_model_get_item(G_LIST_MODEL(store), same);
        if (!are_alike(old, findings->pdata[same]))
            break;
    }
    if (same < count || same < findings->len)
        g_list_store_splice(store, same, count - same, same < findings->len ? findings->pdata + same : NULL,
                            findings->len - same);
}

/* ---- The view ---- */

static void on_setup(EdContext *context G_GNUC_UNUSED, GtkListItem *item) {
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    gtk_box_append(row, gtk_image_new());
    gtk_box_append(
        row, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    GtkWidget *where = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    gtk_widget_add_css_class(where, "dim-label");
    gtk_widget_add_css_class(where, "caption");
    gtk_box_append(row, where);
    gtk_list_item_set_child(item, GTK_WIDGET(row));
    ed_list_item_activate_on_click(item);
}

static void on_bind(EdContext *context, GtkListItem *item) {
    const EdFinding *finding = gtk_list_item_get_item(item);
    GtkWidget *row = gtk_list_item_get_child(item);
    GtkWidget *image = gtk_widget_get_first_child(row);
    gtk_widget_set_css_classes(image, (const char *[]){finding->style, NULL});
    ed_image_show_node(GTK_IMAGE(image), context, finding->icon || !finding->node ? NULL : ed_node_page(finding->node),
                       20);
    if (finding->icon)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), finding->icon);
    if (finding->style)
        ed_label_set_message(gtk_widget_get_next_sibling(image), finding->text);
    else
        gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(image)), finding->text);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), finding->where);
    ed_set_help(row, finding->style ? finding->text : NULL);
}

static void on_activate(GtkListView *view, guint position, EdContext *context) {
    g_autoptr(EdFinding) finding = g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(view)), position);
    if (finding)
        ed_finding_go(finding, context);
}

GtkListView *ed_findings_view_new(EdContext *context, GListModel *findings) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), context, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), context, G_CONNECT_SWAPPED);
    GtkWidget *view = gtk_list_view_new(GTK_SELECTION_MODEL(gtk_single_selection_new(g_object_ref(findings))), factory);
    gtk_widget_add_css_class(view, "navigation-sidebar");
    gtk_widget_add_css_class(view, "ed-findings");
    g_signal_connect_object(view, "activate", G_CALLBACK(on_activate), context, G_CONNECT_AFTER);
    return GTK_LIST_VIEW(view);
}
