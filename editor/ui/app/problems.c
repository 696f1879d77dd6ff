/* The bar at the foot of the window, and the list that opens from it: problems, or the uses of a name. */
#include "ui/app/problems.h"

#include "core/project/names.h"
#include "ui/app/findings.h"
#include "ui/context/style.h"
#include "ui/widgets/widgets.h"

/* Nobody reads further than this, and each row costs time after every edit. */
enum { MOST_LISTED = 500 };
enum { PROP_OPEN = 1 };

struct _EdProblems {
    GtkBox parent_instance;
    EdContext *context;
    GListStore *findings;
    const BkNode *used; /* whose uses are listed; null for the problems */
    GtkWidget *panel, *empty, *summary_icon;
    GtkScrolledWindow *scroller;
    GtkLabel *heading, *summary, *worst;
};

G_DEFINE_FINAL_TYPE(EdProblems, ed_problems, GTK_TYPE_BOX)

char *ed_count_text(guint count, const char *noun) {
    return g_strdup_printf("%u %s%s", count, noun, count == 1 ? "" : "s");
}

/* Errors come before warnings. */
static GPtrArray *list_problems(const BkProblems *problems, guint most) {
    GPtrArray *findings = g_ptr_array_new_with_free_func(g_object_unref);
    for (int errors = 1; errors >= 0; errors--)
        for (uint32_t i = 0; i < problems->list.count && findings->len < most; i++)
            if (problems->list.items[i].diagnostic.is_error == errors)
                g_ptr_array_add(findings, ed_finding_for_problem(&problems->list.items[i]));
    return findings;
}

static void update_bar(EdProblems *self, const BkProblems *problems) {
    g_autofree char *errors = ed_count_text(problems->errors, "error");
    g_autofree char *warnings = ed_count_text(problems->warnings, "warning");
    g_autofree char *both = g_strconcat(errors, ", ", warnings, NULL);
    g_autoptr(GPtrArray) first = list_problems(problems, 1);
    const EdFinding *worst = first->len > 0 ? first->pdata[0] : NULL;
    gtk_label_set_text(self->summary, worst ? both : "No problems");
    gtk_image_set_from_icon_name(GTK_IMAGE(self->summary_icon), worst ? worst->icon : "object-select-symbolic");
    gtk_widget_set_css_classes(self->summary_icon, (const char *[]){worst ? worst->style : "success", NULL});
    g_autofree char *text = worst && !gtk_widget_get_visible(self->panel)
                                ? g_strconcat(worst->where, *worst->where ? ": " : "", worst->text, NULL)
                                : NULL;
    ed_label_set_message(GTK_WIDGET(self->worst), text);
}

static void show_problems(EdProblems *self, const BkProblems *problems) {
    g_autoptr(GPtrArray) findings = list_problems(problems, MOST_LISTED);
    guint all = problems->errors + problems->warnings;
    g_autofree char *some = g_strdup_printf("The First %u of %u Problems", findings->len, all);
    gtk_label_set_text(self->heading, findings->len < all ? some : "Problems");
    gtk_label_set_text(GTK_LABEL(self->empty), "Nothing is wrong");
    ed_findings_replace(self->findings, findings);
}

static void show_uses(EdProblems *self, EdProject *project) {
    g_autoptr(GArray) uses = ed_find_uses(project, self->used);
    g_autoptr(GListStore) store = ed_findings_for_uses(uses);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(store)); i++)
        g_ptr_array_add(findings, g_list_model_get_item(G_LIST_MODEL(store), i));
    g_autofree char *title = ed_node_title(self->used);
    g_autofree char *count = ed_count_text(findings->len, "Use");
    g_autofree char *heading = g_strdup_printf("%s of “%s”", count, title);
    gtk_label_set_text(self->heading, heading);
    gtk_label_set_text(GTK_LABEL(self->empty), "Nothing refers to it");
    ed_findings_replace(self->findings, findings);
}

static void update(EdProblems *self) {
    EdProject *project = ed_context_get_project(self->context);
    update_bar(self, ed_project_get_problems(project));
    if (!gtk_widget_get_visible(self->panel))
        return;
    self->used = self->used ? ed_project_follow(project, self->used) : NULL;
    if (self->used)
        show_uses(self, project);
    else
        show_problems(self, ed_project_get_problems(project));
    gtk_widget_set_visible(self->empty, g_list_model_get_n_items(G_LIST_MODEL(self->findings)) == 0);
}

static void show_list(EdProblems *self, gboolean open, const BkNode *used) {
    self->used = used;
    gtk_widget_set_visible(self->panel, open);
    update(self);
    g_object_notify(G_OBJECT(self), "open");
}

void ed_problems_show_uses(EdProblems *self, const BkNode *declaration) {
    show_list(self, TRUE, declaration);
}

static void on_bar_clicked(EdProblems *self) {
    show_list(self, self->used || !gtk_widget_get_visible(self->panel), NULL);
}

static void on_close_clicked(EdProblems *self) {
    show_list(self, FALSE, NULL);
}

static void ed_problems_get_property(GObject *object, guint id G_GNUC_UNUSED, GValue *value,
                                     GParamSpec *spec G_GNUC_UNUSED) {
    EdProblems *self = ED_PROBLEMS(object);
    g_value_set_boolean(value, gtk_widget_get_visible(self->panel) && !self->used);
}

static void ed_problems_set_property(GObject *object, guint id G_GNUC_UNUSED, const GValue *value,
                                     GParamSpec *spec G_GNUC_UNUSED) {
    show_list(ED_PROBLEMS(object), g_value_get_boolean(value), NULL);
}

static void ed_problems_dispose(GObject *object) {
    g_clear_object(&ED_PROBLEMS(object)->context);
    g_clear_object(&ED_PROBLEMS(object)->findings);
    G_OBJECT_CLASS(ed_problems_parent_class)->dispose(object);
}

static void ed_problems_class_init(EdProblemsClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = ed_problems_dispose;
    object_class->get_property = ed_problems_get_property;
    object_class->set_property = ed_problems_set_property;
    g_object_class_install_property(object_class, PROP_OPEN,
                                    g_param_spec_boolean("open", NULL, NULL, FALSE, G_PARAM_READWRITE));

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/problems.ui");
    gtk_widget_class_bind_template_child(widget_class, EdProblems, panel);
    gtk_widget_class_bind_template_child(widget_class, EdProblems, empty);
    gtk_widget_class_bind_template_child(widget_class, EdProblems, scroller);
    gtk_widget_class_bind_template_child(widget_class, EdProblems, heading);
    gtk_widget_class_bind_template_child(widget_class, EdProblems, summary);
    gtk_widget_class_bind_template_child(widget_class, EdProblems, summary_icon);
    gtk_widget_class_bind_template_child(widget_class, EdProblems, worst);
    gtk_widget_class_bind_template_callback(widget_class, on_bar_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_close_clicked);
}

static void ed_problems_init(EdProblems *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->findings = g_list_store_new(ED_TYPE_FINDING);
}

EdProblems *ed_problems_new(EdContext *context) {
    EdProblems *self = g_object_new(ED_TYPE_PROBLEMS, NULL);
    self->context = g_object_ref(context);
    gtk_scrolled_window_set_child(self->scroller,
                                  GTK_WIDGET(ed_findings_view_new(context, G_LIST_MODEL(self->findings))));
    g_signal_connect_object(ed_context_get_project(context), "checked", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
    return self;
}
