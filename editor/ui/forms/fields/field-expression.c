/* The editor of an expression: lines that complete names as they are typed. */
#include "ui/forms/fields/field-private.h"

#include "check/assist.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/widgets.h"

enum { MOST_COMPLETIONS = 8 };

typedef struct Completion {
    EdBinding binding;
    EdField *field;
    GtkWidget *popover, *list, *help;
    GPtrArray *words, *helps; /* one of each for every row */
    guint start;              /* the byte at which the word being completed starts */
    guint pending;
} Completion;

static gboolean is_open(const Completion *self) {
    return self->popover && gtk_widget_get_visible(self->popover);
}

static void close_list(Completion *self) {
    g_clear_handle_id(&self->pending, g_source_remove);
    if (is_open(self))
        gtk_popover_popdown(GTK_POPOVER(self->popover));
}

static guint cursor_byte(const Completion *self, const char *text) {
    int position;
    g_object_get(ed_field_buffer(self->field), "cursor-position", &position, NULL);
    return (guint)(g_utf8_offset_to_pointer(text, position) - text);
}

static void replace_text(Completion *self, const char *head, const char *rest) {
    GtkTextBuffer *buffer = ed_field_buffer(self->field);
    GtkTextIter cursor;
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_set_text(buffer, rest, -1);
    gtk_text_buffer_get_start_iter(buffer, &cursor);
    gtk_text_buffer_insert(buffer, &cursor, head, -1);
    gtk_text_buffer_place_cursor(buffer, &cursor);
    gtk_text_buffer_end_user_action(buffer);
}

static gboolean follows_opening_quote(const char *text, guint position) {
    guint quotes = 0;
    for (guint i = 0; i < position; i++)
        quotes += text[i] == '\'';
    return quotes % 2 && text[position - 1] == '\'';
}

static gboolean offer_unasked(Completion *self);

static void accept_row(Completion *self, GtkListBoxRow *row) {
    const char *word = self->words->pdata[gtk_list_box_row_get_index(row)];
    g_autofree char *text = ed_field_lines(self->field);
    const char *rest = text + cursor_byte(self, text);
    while (g_ascii_isalnum(*rest) || *rest == '_')
        rest++;
    gboolean opens_quote = follows_opening_quote(text, self->start);
    if (*rest && (*rest == word[strlen(word) - 1] || (opens_quote && *rest == '\'')) && strchr("(.'", *rest))
        rest++;
    g_autofree char *head = g_strdup_printf("%.*s%s%s", (int)self->start, text, word, opens_quote ? "'" : "");
    replace_text(self, head, rest);
    close_list(self);
    if (g_str_has_suffix(head, "."))
        offer_unasked(self);
}

static void row_selected(Completion *self, GtkListBoxRow *row) {
    const char *help = row ? self->helps->pdata[gtk_list_box_row_get_index(row)] : NULL;
    g_autofree char *markup = ed_help_markup(help ? help : "");
    gtk_label_set_markup(GTK_LABEL(self->help), markup);
    gtk_widget_set_visible(self->help, help != NULL);
}

/* A new one for each opening: under X11, one that is hidden and shown within a frame keeps its old size. */
static void build_popover(Completion *self) {
    if (self->popover) {
        gtk_list_box_select_row(GTK_LIST_BOX(self->list), NULL);
        gtk_box_remove(GTK_BOX(self->binding.widget), self->popover);
    }
    GtkWidget *box = ed_vbox(4, NULL);
    gtk_widget_set_size_request(box, 260, -1);
    self->list = ed_add(box, ed_styled(gtk_list_box_new(), "ed-choices"));
    self->help = ed_add(box, ed_paragraph(NULL, "dim-label caption ed-picker-footer"));
    /* It never takes the keyboard: typing goes on in the field. */
    self->popover = g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, "autohide", FALSE, "can-focus",
                                 FALSE, "halign", GTK_ALIGN_START, NULL);
    ed_add(self->binding.widget, ed_named(ed_styled(self->popover, "ed-picker"), "completions"));
    ed_binding_connect(self, self->list, "row-activated", G_CALLBACK(accept_row));
    ed_binding_connect(self, self->list, "row-selected", G_CALLBACK(row_selected));
}

static void add_row(Completion *self, const BkCandidate *candidate) {
    const char *ending = candidate->function ? "(" : "";
    if (!candidate->space && g_str_equal(candidate->name, "world"))
        ending = ".";
    const char *note = candidate->node ? bk_node_get(candidate->node, "note") : NULL;
    g_ptr_array_add(self->words, g_strconcat(candidate->name, ending, NULL));
    g_ptr_array_add(self->helps, g_strdup(candidate->function ? candidate->function->help
                                          : note              ? note
                                                              : candidate->help));

    GtkWidget *line = ed_hbox(12, NULL);
    const char *title = candidate->function ? candidate->function->signature : candidate->name;
    gtk_widget_set_hexpand(ed_add(line, ed_label(title, "monospace")), TRUE);
    const char *detail = candidate->type ? bk_type_name(candidate->type) : NULL;
    ed_add(line, ed_label(detail || !candidate->space ? detail : bk_space_noun(candidate->space), "dim-label caption"));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "focusable", FALSE, NULL);
    gtk_list_box_append(GTK_LIST_BOX(self->list), ed_named(row, "complete:%s", candidate->name));
}

static void list_candidates(Completion *self, const BkCandidates *candidates, const char *word) {
    if (!is_open(self))
        build_popover(self);
    GtkListBox *list = GTK_LIST_BOX(self->list);
    gtk_list_box_select_row(list, NULL);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
    g_ptr_array_set_size(self->words, 0);
    g_ptr_array_set_size(self->helps, 0);
    for (int functions = 0; functions <= 1; functions++) /* names first: they are what is wanted most */
        for (guint i = 0; i < candidates->count && self->words->len < MOST_COMPLETIONS; i++)
            if ((candidates->items[i].function != NULL) == functions &&
                g_str_has_prefix(candidates->items[i].name, word))
                add_row(self, &candidates->items[i]);
    gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, 0));
}

/* The field may be about to grow by a line. */
static void open_list(Completion *self) {
    GdkRectangle field = {0, 0, gtk_widget_get_width(self->binding.widget), 0};
    gtk_widget_measure(self->binding.widget, GTK_ORIENTATION_VERTICAL, field.width ? field.width : -1, NULL,
                       &field.height, NULL, NULL);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover), &field);
    gtk_popover_popup(GTK_POPOVER(self->popover));
    gtk_popover_present(GTK_POPOVER(self->popover)); /* so that it also shrinks */
}

static void offer(Completion *self, gboolean was_asked) {
    g_autofree char *text = ed_field_lines(self->field);
    guint cursor = cursor_byte(self, text);
    BkArena arena = {0};
    uint32_t start = cursor;
    BkCandidates candidates = bk_model_complete(ed_project_peek_model(self->binding.project), &arena,
                                                self->binding.node, text, cursor, &start);
    g_autofree char *word = g_strndup(text + start, cursor - start);
    gboolean is_begun =
        g_ascii_isalpha(*word) || (start > 0 && text[start - 1] == '.') || follows_opening_quote(text, start);
    gboolean is_in_number = start > 0 && g_ascii_isdigit(text[start - 1]);
    gboolean is_wanted = was_asked || (is_begun && !is_in_number);
    if (is_wanted)
        list_candidates(self, &candidates, word);
    bk_arena_clear(&arena);
    self->start = start;
    if (!is_wanted || self->words->len == 0 || (!was_asked && g_str_equal(self->words->pdata[0], word)))
        close_list(self);
    else if (gtk_widget_get_mapped(self->binding.widget) && ed_is_in_sight(self->binding.widget))
        open_list(self);
}

static gboolean offer_unasked(Completion *self) {
    self->pending = 0;
    if (ed_holds_focus(self->field->input))
        offer(self, FALSE);
    return G_SOURCE_REMOVE;
}

/* The cursor moves only after "changed". */
static void text_changed(Completion *self) {
    if (self->field->is_showing)
        close_list(self);
    else if (!self->pending)
        self->pending = ed_binding_later(self, 0, G_CALLBACK(offer_unasked));
}

static gboolean key_pressed(Completion *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    if (self->pending) { /* keys can come faster than the main loop turns */
        g_source_remove(self->pending);
        offer_unasked(self);
    }
    if (key == GDK_KEY_space && (state & GDK_CONTROL_MASK)) {
        offer(self, TRUE);
        return TRUE;
    }
    if (!is_open(self))
        return FALSE;
    GtkListBox *list = GTK_LIST_BOX(self->list);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(list);
    int count = (int)self->words->len;
    if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        int index = gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? count - 1 : 1);
        gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, index % count));
    } else if (key == GDK_KEY_Tab || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
        accept_row(self, row);
    } else {
        if (key == GDK_KEY_Escape || key == GDK_KEY_Left || key == GDK_KEY_Right || key == GDK_KEY_Home ||
            key == GDK_KEY_End)
            close_list(self);
        return key == GDK_KEY_Escape;
    }
    return TRUE;
}

static void button_clicked(Completion *self) {
    if (!ed_holds_focus(self->field->input)) {
        GtkTextIter end;
        gtk_widget_grab_focus(self->field->input);
        gtk_text_buffer_get_end_iter(ed_field_buffer(self->field), &end);
        gtk_text_buffer_place_cursor(ed_field_buffer(self->field), &end);
    }
    if (is_open(self))
        close_list(self);
    else
        offer(self, TRUE);
}

static void clear(EdBinding *binding) {
    Completion *self = (Completion *)binding;
    g_ptr_array_unref(self->words);
    g_ptr_array_unref(self->helps);
}

static GtkWidget *expression_build(EdField *field) {
    GtkWidget *box = ed_vbox(0, NULL);
    Completion *self = ed_bind(box, field->binding.context, field->binding.node, sizeof *self);
    self->binding.clear = clear;
    self->field = field;
    self->words = g_ptr_array_new_with_free_func(g_free);
    self->helps = g_ptr_array_new_with_free_func(g_free);

    GtkWidget *frame = ed_add(box, ed_lines_editor.build(field));
    if (field->spec->value_type == BK_FLAG || !field->spec->value_type) {
        GtkWidget *button = ed_icon_button("ed-expression-symbolic", "Names and Functions (Ctrl+Space)", self,
                                           G_CALLBACK(button_clicked));
        g_object_set(ed_styled(button, "ed-quiet"), "focusable", FALSE, "focus-on-click", FALSE, "valign",
                     GTK_ALIGN_START, NULL);
        ed_add(frame, button);
    }
    ed_binding_connect(self, ed_field_buffer(field), "changed", G_CALLBACK(text_changed));
    ed_binding_connect(self, frame, "unmap", G_CALLBACK(close_list));
    ed_on_focus_leave(field->input, self, G_CALLBACK(close_list));
    ed_on_key(box, self, G_CALLBACK(key_pressed));
    return box;
}

static void expression_show(EdField *field, const char *value) {
    ed_lines_editor.show(field, value);
}

const EdEditor ed_expression_editor = {expression_build, expression_show};
