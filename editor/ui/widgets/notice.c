/* What is wrong with an element and belongs to none of its fields, with the cure where it is plain. */
#include "ui/widgets/notice.h"

#include "ui/widgets/widgets.h"

enum { MOST_NOTICES = 3 };

typedef struct Notice {
    EdBinding binding;
    char *shown; /* the messages, so that an unchanged notice keeps its widgets */
} Notice;

static gboolean is_unknown_attribute(const BkProblem *problem) {
    return problem->attribute && !bk_kind_field(bk_kind_of(problem->node), problem->attribute);
}

/* Nothing else in a form shows an element or an attribute that the format does not know. */
static gboolean belongs_here(const Notice *self, const BkProblem *problem) {
    if (problem->node == self->binding.node)
        return !problem->attribute || is_unknown_attribute(problem);
    return problem->node && problem->node->parent == self->binding.node && !bk_kind_of(problem->node);
}

static void remove_unknown(EdBinding *line) {
    if (bk_kind_of(line->node))
        ed_project_set(line->project, line->node, line->attribute, NULL);
    else
        ed_project_remove(line->project, line->node);
}

static GtkWidget *line_new(const Notice *self, const BkProblem *problem) {
    gboolean is_error = problem->diagnostic.is_error;
    GtkWidget *box = ed_hbox(8, is_error ? "ed-notice error" : "ed-notice warning");
    GtkWidget *icon = gtk_image_new_from_icon_name(is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
    gtk_widget_set_valign(ed_add(box, icon), GTK_ALIGN_CENTER);
    g_autofree char *sentence = ed_as_sentence(problem->diagnostic.message);
    GtkWidget *words = ed_add(box, ed_paragraph(NULL, NULL));
    ed_label_set_message(words, sentence);
    gtk_widget_set_hexpand(words, TRUE);
    gboolean is_unknown = !bk_kind_of(problem->node) || is_unknown_attribute(problem);
    if (is_unknown && ed_project_can_edit(self->binding.project, problem->node)) {
        EdBinding *line = ed_bind(box, self->binding.context, problem->node, sizeof *line);
        line->attribute = g_intern_string(problem->attribute);
        line->is_home = TRUE;
        line->focus = ed_add(box, ed_text_button("Remove", NULL, line, G_CALLBACK(remove_unknown)));
    }
    return box;
}

static void refresh(Notice *self) {
    const BkProblems *problems = ed_project_get_problems(self->binding.project);
    const BkProblem *found[MOST_NOTICES];
    guint count = 0;
    g_autoptr(GString) messages = g_string_new(NULL);
    for (guint i = 0; i < problems->list.count && count < MOST_NOTICES; i++) {
        const BkProblem *problem = &problems->list.items[i];
        if (belongs_here(self, problem)) {
            found[count++] = problem;
            g_string_append_printf(messages, "%p %s\n", (const void *)problem->node, problem->diagnostic.message);
        }
    }
    if (g_strcmp0(messages->str, self->shown) == 0)
        return;
    g_free(self->shown);
    self->shown = g_strdup(messages->str);
    ed_remove_children(self->binding.widget);
    for (guint i = 0; i < count; i++)
        ed_add(self->binding.widget, line_new(self, found[i]));
    gtk_widget_set_visible(self->binding.widget, count > 0);
}

static void clear(EdBinding *binding) {
    g_free(((Notice *)binding)->shown);
}

GtkWidget *ed_notice_new(EdContext *context, const BkNode *node) {
    Notice *self = ed_bind(ed_vbox(4, NULL), context, node, sizeof *self);
    self->binding.clear = clear;
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}
