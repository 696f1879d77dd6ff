/* The tabs of a page. Each shows whether something behind it is wrong, and the last one used is remembered. */
#include "ui/widgets/tabs.h"

#include "ui/widgets/widgets.h"

enum { WIDEST_COLUMN = 820 };

static const char LAST_TABS_KEY[] = "ed-last-tabs";

typedef struct Tabs {
    EdBinding binding;
    GtkWidget *bar, *buttons, *stack;
    const char *remembered; /* may be null */
} Tabs;

typedef struct TabButton {
    EdBinding binding;
    const EdTab *tab;
    GtkStack *stack;
    GtkWidget *count, *dot;
} TabButton;

GtkWidget *ed_column_new(GtkWidget **outer) {
    GtkWidget *column = ed_vbox(18, "ed-column");
    *outer = ed_scroller_new(g_object_new(ADW_TYPE_CLAMP, "child", column, "maximum-size", WIDEST_COLUMN,
                                          "tightening-threshold", WIDEST_COLUMN, NULL));
    return column;
}

/* From a subject to the name of its tab. */
static GHashTable *last_tabs(EdContext *context) {
    if (!g_object_get_data(G_OBJECT(context), LAST_TABS_KEY))
        g_object_set_data_full(G_OBJECT(context), LAST_TABS_KEY, g_hash_table_new(NULL, NULL),
                               (GDestroyNotify)g_hash_table_unref);
    return g_object_get_data(G_OBJECT(context), LAST_TABS_KEY);
}

static const BkProblem *worse(const BkProblem *a, const BkProblem *b) {
    return a && (a->diagnostic.is_error || !b) ? a : b;
}

static void refresh_button(TabButton *self) {
    const BkNode *subject = self->binding.node;
    const BkProblem *worst = NULL;
    guint count = 0;
    for (guint i = 0; i < subject->attribute_count; i++) {
        const char *name = subject->attributes[i].name;
        if (!ed_words_contain(self->tab->fields, name))
            continue;
        count++;
        worst = worse(worst, ed_project_find_problem(self->binding.project, subject, name));
    }
    BK_EACH_CHILD(child, subject, NULL) {
        if (ed_words_contain(self->tab->elements, child->name))
            worst = worse(worst, ed_project_find_problem_within(self->binding.project, child));
    }
    g_autofree char *number = self->tab->counts && count ? g_strdup_printf("%u", count) : NULL;
    ed_label_show(self->count, number);
    gtk_widget_set_visible(self->dot, worst != NULL);
    ed_set_class(self->dot, "error", worst && worst->diagnostic.is_error);
    ed_set_help(self->binding.widget, worst ? worst->diagnostic.message : NULL);
}

static void follow_stack(TabButton *self) {
    gboolean is_shown = g_strcmp0(gtk_stack_get_visible_child_name(self->stack), self->tab->name) == 0;
    ed_set_class(self->binding.widget, "ed-current", is_shown);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->binding.widget), GTK_ACCESSIBLE_STATE_SELECTED, is_shown, -1);
    if (is_shown && gtk_widget_get_mapped(self->binding.widget))
        g_hash_table_insert(last_tabs(self->binding.context), (gpointer)self->binding.node, (gpointer)self->tab->name);
}

static void button_clicked(TabButton *self) {
    gtk_stack_set_visible_child_name(self->stack, self->tab->name);
    gtk_widget_show(GTK_WIDGET(self->stack));
}

static GtkWidget *button_new(Tabs *tabs, const EdTab *tab) {
    GtkWidget *face = ed_hbox(5, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", face, "accessible-role", GTK_ACCESSIBLE_ROLE_TAB, NULL);
    TabButton *self =
        ed_bind(ed_styled(button, "flat ed-tab"), tabs->binding.context, tabs->binding.node, sizeof *self);
    self->tab = tab;
    self->stack = GTK_STACK(tabs->stack);
    ed_add(face, ed_label(tab->title, NULL));
    self->count = ed_add(face, ed_styled(g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL), "ed-count"));
    self->dot = ed_add(face, ed_styled(g_object_new(ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, NULL), "ed-dot"));
    ed_binding_connect(self, button, "clicked", G_CALLBACK(button_clicked));
    ed_binding_connect(self, tabs->stack, "notify::visible-child", G_CALLBACK(follow_stack));
    ed_binding_watch(self, "checked", G_CALLBACK(refresh_button));
    return ed_named(ed_described(button, tab->title, gtk_widget_get_tooltip_text(button)), "tab:%s", tab->name);
}

GtkWidget *ed_tabs_add(GtkWidget *tabs, const EdTab *tab) {
    Tabs *self = (Tabs *)ed_binding_of(tabs);
    GtkWidget *outer;
    GtkWidget *column = ed_column_new(&outer);
    ed_add(self->buttons, button_new(self, tab));
    gtk_stack_add_named(GTK_STACK(self->stack), outer, tab->name);
    if (g_strcmp0(self->remembered, tab->name) == 0)
        gtk_stack_set_visible_child(GTK_STACK(self->stack), outer);
    return column;
}

GtkWidget *ed_tabs_get_bar(GtkWidget *tabs) {
    return ((Tabs *)ed_binding_of(tabs))->bar;
}

GtkWidget *ed_tabs_new(EdContext *context, const BkNode *subject) {
    Tabs *self = ed_bind(ed_vbox(0, NULL), context, subject, sizeof *self);
    self->remembered = g_hash_table_lookup(last_tabs(context), subject);
    self->bar = ed_add(self->binding.widget, ed_hbox(2, "ed-tab-bar"));
    self->buttons = ed_add(self->bar, g_object_new(GTK_TYPE_BOX, "spacing", 2, "hexpand", TRUE, "accessible-role",
                                                   GTK_ACCESSIBLE_ROLE_TAB_LIST, NULL));
    self->stack = ed_add(self->binding.widget, ed_styled(gtk_stack_new(), "ed-tabs ed-closable"));
    gtk_stack_set_vhomogeneous(GTK_STACK(self->stack), FALSE);
    return self->binding.widget;
}
