/* The editor of fields that may take several lines: a note, a map, and an expression, which wraps to be read whole. */
#include "ui/forms/fields/field-private.h"

#include "check/values.h"
#include "ui/widgets/widgets.h"

enum { MAP_ROW_HEIGHT = 18, FEWEST_MAP_ROWS = 5, MOST_MAP_ROWS = 20, LEAST_WIDTH = 56, SENTENCE_WIDTH = 130 };

char *ed_map_indented(const char *rows) {
    GString *text = g_string_new(NULL);
    const char *row;
    size_t length;
    while (bk_next_row(&rows, &row, &length))
        g_string_append_len(g_string_append(text, "\n    "), row, (gssize)length);
    return g_string_free(g_string_append(text, "\n  "), FALSE);
}

static gboolean is_map(const EdField *self) {
    return bk_kind_of(self->binding.node) == BK_KIND_MAP;
}

static gboolean is_expression(const EdField *self) {
    return self->spec->type == BK_FIELD_EXPRESSION;
}

GtkTextBuffer *ed_field_buffer(const EdField *self) {
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->input));
}

char *ed_field_lines(const EdField *self) {
    char *text;
    g_object_get(ed_field_buffer(self), "text", &text, NULL);
    return text;
}

/* A map without its indentation; anything else without the spaces round it. */
static char *tidy(const EdField *self, const char *text) {
    if (!is_map(self))
        return g_strstrip(g_strdelimit(g_strdup(text ? text : ""), is_expression(self) ? "\n\r\t" : "", ' '));
    GString *rows = g_string_new(NULL);
    const char *row;
    size_t length;
    while (bk_next_row(&text, &row, &length))
        g_string_append_len(g_string_append(rows, rows->len ? "\n" : ""), row, (gssize)length);
    return g_string_free(rows, FALSE);
}

static char *typed_value(const EdField *self) {
    g_autofree char *text = ed_field_lines(self);
    return tidy(self, text);
}

/* Typing over a selection deletes and then inserts, and only the end of that is a value. */
static void edited(EdField *self) {
    g_autofree char *text = typed_value(self);
    g_autofree char *value = !*text ? NULL : is_map(self) ? ed_map_indented(text) : g_strdup(text);
    if (!self->is_showing)
        ed_field_write_typed(self, value);
}

/* A text view learns its height only after it has been given a size. So a label lies under it, with the same text in
 * the same font, and asks for the room. While there is no text, that label shows the placeholder. */
static void show_underlay(EdField *self) {
    if (is_map(self)) {
        int rows = CLAMP(gtk_text_buffer_get_line_count(ed_field_buffer(self)) + 1, FEWEST_MAP_ROWS, MOST_MAP_ROWS);
        gtk_widget_set_size_request(gtk_widget_get_parent(self->label), SENTENCE_WIDTH, rows * MAP_ROW_HEIGHT);
        return;
    }
    g_autofree char *text = ed_field_lines(self);
    gtk_label_set_text(GTK_LABEL(self->label), *text ? text : ed_field_placeholder(self));
    ed_set_class(self->label, "ed-placeholder", !*text);
}

static gboolean key_pressed(EdField *self, guint key) {
    gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (key == GDK_KEY_space || is_enter)
        ed_project_seal(self->binding.project);
    return is_enter && is_expression(self);
}

/* What is underlined as wrong, else everything. */
static void select_text(EdField *self, gboolean any) {
    GtkTextBuffer *buffer = ed_field_buffer(self);
    GtkTextTag *wrong = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "error");
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    GtkTextIter fault = start;
    if (gtk_text_iter_has_tag(&fault, wrong) || gtk_text_iter_forward_to_tag_toggle(&fault, wrong)) {
        start = end = fault;
        gtk_text_iter_forward_to_tag_toggle(&end, wrong);
    }
    gtk_text_buffer_select_range(buffer, &end, any ? &start : &end);
}

/* As in an entry, arriving by keyboard selects, and a click then places the cursor. */
static void focus_moved(EdField *self, GParamSpec *property G_GNUC_UNUSED, GtkEventControllerFocus *focus) {
    gboolean is_in = gtk_event_controller_focus_is_focus(focus);
    if (is_expression(self))
        select_text(self, is_in);
    if (!is_in)
        ed_project_seal(self->binding.project);
}

void ed_field_underline_lines(EdField *self, guint start, guint end, gboolean is_error) {
    GtkTextBuffer *buffer = ed_field_buffer(self);
    g_autofree char *text = ed_field_lines(self);
    GtkTextIter from;
    GtkTextIter to;
    gtk_text_buffer_get_bounds(buffer, &from, &to);
    gtk_text_buffer_remove_all_tags(buffer, &from, &to);
    gtk_text_buffer_get_iter_at_offset(buffer, &from, (int)g_utf8_strlen(text, start));
    gtk_text_buffer_get_iter_at_offset(buffer, &to, (int)g_utf8_strlen(text, end));
    gtk_text_buffer_apply_tag_by_name(buffer, is_error ? "error" : "warning", &from, &to);
}

static GtkWidget *view_new(EdField *self) {
    self->input =
        g_object_new(GTK_TYPE_TEXT_VIEW, "accepts-tab", FALSE, "monospace", is_map(self) || is_expression(self),
                     "wrap-mode", is_map(self) ? GTK_WRAP_NONE : GTK_WRAP_WORD_CHAR, "left-margin", 7, "right-margin",
                     5, "top-margin", is_expression(self) ? 6 : 5, "bottom-margin", 4, NULL);
    GtkTextBuffer *buffer = ed_field_buffer(self);
    gtk_text_buffer_set_enable_undo(buffer, FALSE); /* undo belongs to the project */
    gtk_text_buffer_create_tag(buffer, "error", "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                               &(GdkRGBA){0.88F, 0.11F, 0.14F, 1}, NULL);
    gtk_text_buffer_create_tag(buffer, "warning", "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                               &(GdkRGBA){0.9F, 0.65F, 0.04F, 1}, NULL);
    ed_binding_connect(self, buffer, "changed", G_CALLBACK(show_underlay));
    ed_binding_connect(self, buffer, "end-user-action", G_CALLBACK(edited));
    GtkEventController *focus = gtk_event_controller_focus_new();
    ed_binding_connect(self, focus, "notify::is-focus", G_CALLBACK(focus_moved));
    gtk_widget_add_controller(self->input, focus);
    ed_on_key(self->input, self, G_CALLBACK(key_pressed));
    return self->input;
}

static GtkWidget *lines_build(EdField *self) {
    self->binding.focus = view_new(self);
    GtkPolicyType policy = is_map(self) ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL;
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->input, "hscrollbar-policy", policy,
                                       "vscrollbar-policy", policy, NULL);
    self->label = ed_paragraph(NULL, "ed-underlay");
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->label, "hexpand", TRUE, "width-request",
                                      self->caption ? LEAST_WIDTH : SENTENCE_WIDTH, NULL);
    gtk_widget_set_visible(self->label, !is_map(self));
    show_underlay(self);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), scroller);
    GtkWidget *frame = ed_hbox(0, is_map(self)          ? "ed-lines ed-map"
                                  : is_expression(self) ? "ed-lines ed-expression"
                                                        : "ed-lines");
    ed_add(frame, overlay);
    return frame;
}

static void lines_show(EdField *self, const char *value) {
    if (is_map(self) && g_strcmp0(value, self->shown) == 0) /* it may be megabytes */
        return;
    g_autofree char *typed = typed_value(self);
    g_autofree char *text = tidy(self, value);
    if (!g_str_equal(typed, text)) /* an echo of what is being typed must not move the cursor */
        gtk_text_buffer_set_text(ed_field_buffer(self), text, -1);
    show_underlay(self);
}

const EdEditor ed_lines_editor = {lines_build, lines_show};
