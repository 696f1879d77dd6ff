/* Ties a widget to an element of the project, and its callbacks to the widget's life. */
#include "ui/widgets/binding.h"

#include "check/values.h"

static const char BINDING_KEY[] = "ed-binding";

static void binding_free(gpointer data) {
    EdBinding *self = data;
    if (self->clear)
        self->clear(self);
    g_object_unref(self->context);
    g_free(self);
}

gpointer ed_bind(GtkWidget *widget, EdContext *context, const BkNode *node, gsize size) {
    EdBinding *self = g_malloc0(size);
    self->widget = widget;
    self->context = g_object_ref(context);
    self->project = ed_context_get_project(context);
    self->node = node;
    g_object_set_data_full(G_OBJECT(widget), BINDING_KEY, self, binding_free);
    return self;
}

EdBinding *ed_binding_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), BINDING_KEY);
}

static GClosure *watched(EdBinding *self, GClosure *closure) {
    g_object_watch_closure(G_OBJECT(self->widget), closure);
    return closure;
}

void ed_binding_connect(gpointer self, gpointer instance, const char *signal, GCallback callback) {
    g_signal_connect_closure(instance, signal, watched(self, g_cclosure_new_swap(callback, self, NULL)), FALSE);
}

typedef struct Watch {
    EdBinding *binding;
    void (*refresh)(gpointer self);
} Watch;

static void watch_fire(Watch *watch) {
    if (!watch->binding->node || ed_project_contains(watch->binding->project, watch->binding->node))
        watch->refresh(watch->binding);
}

static void watch_free(gpointer watch, GClosure *closure G_GNUC_UNUSED) {
    g_free(watch);
}

void ed_binding_listen(gpointer self, const char *signal, GCallback refresh) {
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){self, (void (*)(gpointer))refresh};
    GClosure *closure = watched(self, g_cclosure_new_swap(G_CALLBACK(watch_fire), watch, watch_free));
    g_signal_connect_closure(watch->binding->project, signal, closure, FALSE);
}

void ed_binding_watch(gpointer self, const char *signal, GCallback refresh) {
    ed_binding_listen(self, signal, refresh);
    ((void (*)(gpointer))refresh)(self);
}

guint ed_binding_later(gpointer self, guint milliseconds, GCallback callback) {
    g_autoptr(GSource) source = g_timeout_source_new(milliseconds);
    g_source_set_closure(source, watched(self, g_cclosure_new(callback, self, NULL)));
    return g_source_attach(source, NULL);
}

double ed_node_number(const BkNode *node, const char *attribute, double otherwise) {
    const char *text = node ? bk_node_value(node, attribute) : NULL;
    double number;
    return text && bk_parse_number(text, &number) ? number : otherwise;
}

gboolean ed_words_contain(const char *words, const char *wanted) {
    const char *word;
    size_t length;
    while (wanted && bk_next_word(&words, &word, &length))
        if (strlen(wanted) == length && memcmp(word, wanted, length) == 0)
            return TRUE;
    return FALSE;
}
