/* The context's life, its requests to the window, and the debugger's marks. */
#include "ui/context/context-private.h"

G_DEFINE_FINAL_TYPE(EdContext, ed_context, G_TYPE_OBJECT)

static void ed_context_finalize(GObject *object) {
    EdContext *self = ED_CONTEXT(object);
    g_array_unref(self->history);
    g_hash_table_unref(self->breakpoints);
    g_array_unref(self->trace);
    g_hash_table_unref(self->icons);
    g_hash_table_unref(self->textures);
    g_object_unref(self->project);
    G_OBJECT_CLASS(ed_context_parent_class)->finalize(object);
}

static void ed_context_class_init(EdContextClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_context_finalize;

    GType type = G_TYPE_FROM_CLASS(class);
    static const char *const plain[] = {"navigated", "selected", "breakpoints-changed", "trace-changed"};
    for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("reveal", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
    g_signal_new("replay", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 4, G_TYPE_STRING, G_TYPE_UINT64,
                 G_TYPE_UINT64, G_TYPE_STRING);
    g_signal_new("commit", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN,
                 0);
    g_signal_new("toast", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, ADW_TYPE_TOAST);
    g_signal_new("command", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_POINTER);
}

static void clear_mark(gpointer mark) {
    g_free((char *)((EdTraceMark *)mark)->who);
}

static void ed_context_init(EdContext *self) {
    self->breakpoints = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->trace = g_array_new(FALSE, FALSE, sizeof(EdTraceMark));
    g_array_set_clear_func(self->trace, clear_mark);
}

/* Breakpoints stay on their nodes when a document's text is replaced. One on a deleted node waits for undo. */
static void follow_breakpoints(EdContext *self) {
    if (g_hash_table_size(self->breakpoints) == 0)
        return;
    g_autoptr(GList) nodes = g_hash_table_get_keys(self->breakpoints);
    gboolean moved = FALSE;
    for (GList *link = nodes; link; link = link->next) {
        BkNode *successor = ed_project_follow(self->project, link->data);
        gpointer condition = NULL;
        if (successor && successor != link->data &&
            g_hash_table_steal_extended(self->breakpoints, link->data, NULL, &condition)) {
            g_hash_table_insert(self->breakpoints, successor, condition);
            moved = TRUE;
        }
    }
    if (moved)
        g_signal_emit_by_name(self, "breakpoints-changed");
}

EdContext *ed_context_new(EdProject *project) {
    EdContext *self = g_object_new(ED_TYPE_CONTEXT, NULL);
    self->project = g_object_ref(project);
    ed_context_init_navigation(self);
    ed_context_init_icons(self);
    g_signal_connect_object(project, "changed", G_CALLBACK(follow_breakpoints), self, G_CONNECT_SWAPPED);
    return self;
}

EdProject *ed_context_get_project(EdContext *self) {
    return self->project;
}

gboolean ed_context_commit(EdContext *self) {
    gboolean refused = FALSE;
    g_signal_emit_by_name(self, "commit", &refused);
    return !refused;
}

gboolean ed_context_is_typing(EdContext *self) {
    return self->is_typing;
}

void ed_context_set_typing(EdContext *self, gboolean typing) {
    self->is_typing = typing;
}

G_GNUC_PRINTF(3, 0) static void send_toast(EdContext *self, gboolean undo, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) plain = g_string_new(valid);
    g_string_replace(plain, "`", "", 0);
    g_autofree char *markup = g_markup_escape_text(plain->str, -1);
    g_autoptr(AdwToast) toast = adw_toast_new(markup);
    if (undo) {
        adw_toast_set_button_label(toast, "_Undo");
        adw_toast_set_action_name(toast, "win.undo");
    }
    g_signal_emit_by_name(self, "toast", toast);
}

void ed_context_toast(EdContext *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_toast(self, FALSE, format, arguments);
    va_end(arguments);
}

void ed_context_toast_undo(EdContext *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_toast(self, TRUE, format, arguments);
    va_end(arguments);
}

void ed_context_command(EdContext *self, EdCommand command, const BkNode *node) {
    g_signal_emit_by_name(self, "command", (int)command, node);
}

void ed_context_replay(EdContext *self, const char *scene, guint64 seed, guint64 tick, const char *agent) {
    g_signal_emit_by_name(self, "replay", scene, seed, tick, agent);
}

const char *ed_context_get_breakpoint(EdContext *self, const BkNode *node) {
    return g_hash_table_lookup(self->breakpoints, node);
}

void ed_context_set_breakpoint(EdContext *self, const BkNode *node, const char *condition) {
    if (g_strcmp0(condition, ed_context_get_breakpoint(self, node)) == 0)
        return;
    if (condition)
        g_hash_table_insert(self->breakpoints, (gpointer)node, g_strdup(condition));
    else
        g_hash_table_remove(self->breakpoints, node);
    g_signal_emit_by_name(self, "breakpoints-changed");
}

GPtrArray *ed_context_list_breakpoints(EdContext *self) {
    GPtrArray *nodes = g_ptr_array_new();
    GHashTableIter iter;
    gpointer node;
    g_hash_table_iter_init(&iter, self->breakpoints);
    while (g_hash_table_iter_next(&iter, &node, NULL))
        if (ed_project_contains(self->project, node))
            g_ptr_array_add(nodes, node);
    return nodes;
}

const EdTraceMark *ed_context_get_trace(EdContext *self, guint *count) {
    *count = self->trace->len;
    return (const EdTraceMark *)self->trace->data;
}

static gboolean trace_equals(EdContext *self, const EdTraceMark *marks, guint count) {
    if (count != self->trace->len)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        const EdTraceMark *old = &g_array_index(self->trace, EdTraceMark, i);
        if (old->node != marks[i].node || old->stopped != marks[i].stopped || g_strcmp0(old->who, marks[i].who) != 0)
            return FALSE;
    }
    return TRUE;
}

void ed_context_set_trace(EdContext *self, const EdTraceMark *marks, guint count) {
    if (trace_equals(self, marks, count))
        return;
    g_array_set_size(self->trace, 0);
    for (guint i = 0; i < count; i++) {
        EdTraceMark mark = {marks[i].node, g_strdup(marks[i].who), marks[i].stopped};
        g_array_append_val(self->trace, mark);
    }
    g_signal_emit_by_name(self, "trace-changed");
}

static EdLibraryDrag *copy_drag(const EdLibraryDrag *drag) {
    EdLibraryDrag *copy = g_new(EdLibraryDrag, 1);
    *copy = (EdLibraryDrag){drag->kind, g_strdup(drag->id)};
    return copy;
}

static void free_drag(EdLibraryDrag *drag) {
    g_free(drag->id);
    g_free(drag);
}

G_DEFINE_BOXED_TYPE(EdLibraryDrag, ed_library_drag, copy_drag, free_drag)
