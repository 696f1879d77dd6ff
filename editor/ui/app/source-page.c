/* The XML of the context's document, in step with the forms. */
#include "ui/app/source-page.h"

#include "core/project/files.h"
#include "ui/context/style.h"
#include "ui/widgets/focus.h"
#include "ui/widgets/scrollbar.h"
#include "ui/widgets/widgets.h"

#include <gtksourceview/gtksource.h>

enum { PAUSE_MS = 250 };

struct _EdSourcePage {
    GtkBox parent_instance;
    EdContext *context;
    const BkDocument *document; /* whose text the buffer holds */
    guint64 changes;            /* the document's, when it was put there */
    gboolean loading;
    guint timer; /* while the buffer is ahead of the project */
    guint cursor_idle, left_idle;
    GtkTextView *view;
    GtkScrollbar *scrollbar;
    GtkTextBuffer *buffer;
    GtkLabel *path, *message;
};

G_DEFINE_FINAL_TYPE(EdSourcePage, ed_source_page, GTK_TYPE_BOX)

static char *buffer_text(EdSourcePage *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    return gtk_text_buffer_get_text(self->buffer, &start, &end, TRUE);
}

/* ---- From the buffer to the project ---- */

void ed_source_page_commit(EdSourcePage *self) {
    if (!self->timer)
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    EdProject *project = ed_context_get_project(self->context);
    g_autofree char *text = buffer_text(self);
    g_autofree char *old = ed_document_text(self->document);
    if (g_str_equal(text, old))
        return;
    ed_project_begin(project, "Edit Source", self);
    self->document = ed_project_set_document(project, self->document->path, text, strlen(text));
    self->changes = self->document->changes;
    ed_project_end(project);
}

static gboolean on_commit(EdSourcePage *self) {
    ed_source_page_commit(self);
    return FALSE;
}

static gboolean on_pause(gpointer self) {
    ed_source_page_commit(self);
    return G_SOURCE_REMOVE;
}

static void on_buffer_changed(EdSourcePage *self) {
    if (self->loading || !self->document)
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(PAUSE_MS, on_pause, self);
}

static void end_word(EdSourcePage *self) {
    if (!self->context)
        return;
    ed_source_page_commit(self);
    ed_project_seal(ed_context_get_project(self->context));
}

static void end_word_late(gpointer data) {
    EdSourcePage *self = data;
    self->left_idle = 0;
    end_word(self);
}

/* An edit may replace the very widget that the focus is on its way to. */
static void on_left(EdSourcePage *self) {
    if (!self->context || self->left_idle)
        return;
    self->left_idle = g_idle_add_once(end_word_late, self);
    g_source_set_priority(g_main_context_find_source_by_id(NULL, self->left_idle), G_PRIORITY_HIGH);
}

/* Each word is an undo step. */
static gboolean on_key(EdSourcePage *self, guint key) {
    if (key == GDK_KEY_space || key == GDK_KEY_Return)
        end_word(self);
    return FALSE;
}

/* ---- From the project to the buffer ---- */

static gboolean splits_character(const char *text, gsize offset) {
    return ((guchar)text[offset] & 0xc0) == 0x80 || (offset > 0 && text[offset] == '\n' && text[offset - 1] == '\r');
}

/* Replaces only what differs, so that the view stays where it is. */
static void replace_text(EdSourcePage *self, const char *text) {
    g_autofree char *old = buffer_text(self);
    gsize old_length = strlen(old), length = strlen(text), head = 0, tail = 0;
    while (old[head] && old[head] == text[head])
        head++;
    while (head > 0 && (splits_character(old, head) || splits_character(text, head)))
        head--;
    while (head + tail < MIN(old_length, length) && old[old_length - 1 - tail] == text[length - 1 - tail])
        tail++;
    while (tail > 0 && (splits_character(old, old_length - tail) || splits_character(text, length - tail)))
        tail--;
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_offset(self->buffer, &start, (int)g_utf8_strlen(old, (gssize)head));
    gtk_text_buffer_get_iter_at_offset(self->buffer, &end, (int)g_utf8_strlen(old, (gssize)(old_length - tail)));
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, text + head, (int)(length - head - tail));
}

/* A view that has no size yet would scroll its text out of sight. */
static gboolean scroll_to_cursor(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
    GtkTextView *view = GTK_TEXT_VIEW(widget);
    if (gtk_widget_get_height(widget) == 0)
        return gtk_widget_get_mapped(widget);
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)), 0.2, FALSE, 0, 0);
    return G_SOURCE_REMOVE;
}

static void go_to_line(EdSourcePage *self, const GtkTextIter *iter) {
    gtk_text_buffer_place_cursor(self->buffer, iter);
    gtk_widget_add_tick_callback(GTK_WIDGET(self->view), scroll_to_cursor, NULL, NULL);
}

/* The text of an attribute, if it is on the element's first line; else all that is on that line. */
static void find_span(EdSourcePage *self, guint line, const char *attribute, GtkTextIter *start, GtkTextIter *end) {
    gtk_text_buffer_get_iter_at_line(self->buffer, start, (int)MAX(line, 1) - 1);
    while (gtk_text_iter_get_char(start) == ' ' || gtk_text_iter_get_char(start) == '\t')
        gtk_text_iter_forward_char(start);
    *end = *start;
    if (!gtk_text_iter_ends_line(end))
        gtk_text_iter_forward_to_line_end(end);
    g_autofree char *opening = attribute ? g_strdup_printf(" %s=\"", attribute) : NULL;
    GtkTextIter name, value, after;
    if (opening && gtk_text_iter_forward_search(start, opening, 0, &name, &value, end) &&
        gtk_text_iter_forward_search(&value, "\"", 0, NULL, &after, end)) {
        gtk_text_iter_forward_char(&name);
        *start = name;
        *end = after;
    }
}

static int cursor_line(EdSourcePage *self) {
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
    return gtk_text_iter_get_line(&cursor) + 1;
}

/* Underlines every problem, and spells out the one nearest to the cursor. */
static void show_problems(EdSourcePage *self) {
    if (self->timer || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, "error", &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, "warning", &start, &end);
    const BkProblems *problems = ed_project_get_problems(ed_context_get_project(self->context));
    const BkDiagnostic *nearest = NULL;
    int line = cursor_line(self);
    for (uint32_t i = 0; self->document && i < problems->list.count; i++) {
        const BkProblem *problem = &problems->list.items[i];
        if (problem->document != self->document)
            continue;
        find_span(self, problem->diagnostic.line, problem->attribute, &start, &end);
        gtk_text_buffer_apply_tag_by_name(self->buffer, problem->diagnostic.is_error ? "error" : "warning", &start,
                                          &end);
        if (!nearest || ABS((int)problem->diagnostic.line - line) < ABS((int)nearest->line - line))
            nearest = &problem->diagnostic;
    }
    g_autofree char *text =
        nearest ? g_strdup_printf("Line %u: %s", MAX(nearest->line, 1), nearest->message) : g_strdup("");
    ed_label_set_message(GTK_WIDGET(self->message), text);
    gtk_widget_set_css_classes(GTK_WIDGET(self->message),
                               (const char *[]){"caption", nearest && nearest->is_error ? "error" : "warning", NULL});
}

static void load(EdSourcePage *self) {
    const BkDocument *document = ed_context_get_document(self->context);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        (document == self->document && (!document || document->changes == self->changes)))
        return;
    gboolean same_file = document && self->document && g_str_equal(document->path, self->document->path);
    g_autofree char *text = document ? ed_document_text(document) : g_strdup("");
    g_autofree char *path = g_filename_display_name(document ? document->path : "");
    const BkSource *own = ed_project_get_source(ed_context_get_project(self->context));
    gboolean was_deleted = self->document && !same_file && !bk_source_document(own, self->document->path);
    if (was_deleted && ed_holds_focus(GTK_WIDGET(self)))
        ed_rest_focus_on(GTK_WIDGET(self));
    g_clear_handle_id(&self->timer, g_source_remove);
    self->document = document;
    self->changes = document ? document->changes : 0;
    self->loading = TRUE;
    replace_text(self, text);
    if (!same_file) {
        GtkTextIter start, end;
        find_span(self, document && !document->root ? document->fault.line : 1, NULL, &start, &end);
        go_to_line(self, &start);
    }
    self->loading = FALSE;
    gtk_text_view_set_editable(self->view, document && bk_source_document(own, document->path) == document);
    gtk_label_set_text(self->path, path);
}

static void on_navigated(EdSourcePage *self) {
    if (ed_context_get_document(self->context) != self->document)
        end_word(self);
    load(self);
    show_problems(self);
}

static void go_to_node(EdSourcePage *self, const BkNode *node, const char *attribute) {
    /* Checking brings the lines up to date. */
    ed_project_get_model(ed_context_get_project(self->context));
    GtkTextIter start, end;
    find_span(self, node->line, attribute, &start, &end);
    go_to_line(self, &start);
}

static void on_reveal(EdSourcePage *self, const BkNode *node, const char *attribute) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || node->document != self->document)
        return;
    go_to_node(self, node, attribute);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

/* Coming from the form, the text opens at what was being edited there. */
static void on_map(EdSourcePage *self) {
    const BkNode *selected = ed_context_get_selected(self->context);
    const BkNode *node = selected ? selected : ed_context_get_subject(self->context);
    on_navigated(self);
    if (node && node->parent)
        go_to_node(self, node, NULL);
}

static void on_cursor_rested(gpointer data) {
    EdSourcePage *self = data;
    self->cursor_idle = 0;
    show_problems(self);
}

/* Tags cannot be applied in the middle of the buffer's own change. */
static void on_cursor_moved(EdSourcePage *self) {
    if (self->context && !self->loading && !self->timer && !self->cursor_idle)
        self->cursor_idle = g_idle_add_once(on_cursor_rested, self);
}

static void follow_style(EdSourcePage *self) {
    const char *name = adw_style_manager_get_dark(adw_style_manager_get_default()) ? "Adwaita-dark" : "Adwaita";
    GtkSourceStyleScheme *scheme =
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(), name);
    gtk_source_buffer_set_style_scheme(GTK_SOURCE_BUFFER(self->buffer), scheme);
}

static void ed_source_page_dispose(GObject *object) {
    EdSourcePage *self = ED_SOURCE_PAGE(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_handle_id(&self->cursor_idle, g_source_remove);
    g_clear_handle_id(&self->left_idle, g_source_remove);
    g_clear_object(&self->context);
    G_OBJECT_CLASS(ed_source_page_parent_class)->dispose(object);
}

static void ed_source_page_class_init(EdSourcePageClass *class) {
    G_OBJECT_CLASS(class)->dispose = ed_source_page_dispose;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    g_type_ensure(GTK_SOURCE_TYPE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/source-page.ui");
    gtk_widget_class_bind_template_child_full(widget_class, "source_view", FALSE, G_STRUCT_OFFSET(EdSourcePage, view));
    gtk_widget_class_bind_template_child(widget_class, EdSourcePage, scrollbar);
    gtk_widget_class_bind_template_child(widget_class, EdSourcePage, path);
    gtk_widget_class_bind_template_child(widget_class, EdSourcePage, message);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_left);
}

static void ed_source_page_init(EdSourcePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    ed_scrollbar_follow(self->scrollbar, gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)));
    ed_set_takes_keys(GTK_WIDGET(self->view));
    self->buffer = gtk_text_view_get_buffer(self->view);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_source_buffer_set_language(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), "xml"));
    gtk_text_buffer_create_tag(self->buffer, "warning", "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                               &(GdkRGBA){0.9F, 0.65F, 0.04F, 1}, NULL);
    gtk_text_buffer_create_tag(self->buffer, "error", "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                               &(GdkRGBA){0.93F, 0.2F, 0.23F, 1}, NULL);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_buffer_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->buffer, "notify::cursor-position", G_CALLBACK(on_cursor_moved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_style), self,
                            G_CONNECT_SWAPPED);
    follow_style(self);
}

EdSourcePage *ed_source_page_new(EdContext *context) {
    EdSourcePage *self = g_object_new(ED_TYPE_SOURCE_PAGE, NULL);
    EdProject *project = ed_context_get_project(context);
    self->context = g_object_ref(context);
    g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
    g_signal_connect_object(context, "navigated", G_CALLBACK(on_navigated), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "reveal", G_CALLBACK(on_reveal), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "commit", G_CALLBACK(on_commit), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(project, "changed", G_CALLBACK(load), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(project, "checked", G_CALLBACK(show_problems), self, G_CONNECT_SWAPPED);
    return self;
}
