/* The editor of an expression: an entry that completes names as they are typed. */
#include "panels/field-private.h"

#include "check/assist.h"
#include "panels/widgets.h"

enum { MOST_COMPLETIONS = 8 };

typedef struct Completion {
    EdBinding binding;
    EdField *field;
    GtkWidget *popover, *list, *help;
    GPtrArray *words, *helps; /* one of each for every row */
    guint start;              /* the byte at which the word being completed starts */
    guint pending;
} Completion;

static GtkEditable *editable(const Completion *self) {
    return GTK_EDITABLE(self->field->input);
}

static gboolean is_open(const Completion *self) {
    return self->popover && gtk_widget_get_visible(self->popover);
}

static void close_list(Completion *self) {
    g_clear_handle_id(&self->pending, g_source_remove);
    if (is_open(self))
        gtk_popover_popdown(GTK_POPOVER(self->popover));
}

static guint cursor_byte(const Completion *self) {
    const char *text = gtk_editable_get_text(editable(self));
    return (guint)(g_utf8_offset_to_pointer(text, gtk_editable_get_position(editable(self))) - text);
}

static gboolean offer_unasked(Completion *self);

static void accept_row(Completion *self, GtkListBoxRow *row) {
    const char *word = self->words->pdata[gtk_list_box_row_get_index(row)];
    const char *text = gtk_editable_get_text(editable(self));
    const char *rest = text + cursor_byte(self);
    while (g_ascii_isalnum(*rest) || *rest == '_')
        rest++;
    gboolean opens_quote = self->start > 0 && text[self->start - 1] == '\'';
    if (*rest && (*rest == word[strlen(word) - 1] || (opens_quote && *rest == '\'')) && strchr("(.'", *rest))
        rest++;
    g_autofree char *head = g_strdup_printf("%.*s%s%s", (int)self->start, text, word, opens_quote ? "'" : "");
    g_autofree char *whole = g_strconcat(head, rest, NULL);
    gtk_editable_set_text(editable(self), whole);
    gtk_editable_set_position(editable(self), (int)g_utf8_strlen(head, -1));
    close_list(self);
    if (g_str_has_suffix(head, "."))
        offer_unasked(self);
}

static void row_selected(Completion *self, GtkListBoxRow *row) {
    ed_label_show(self->help, row ? self->helps->pdata[gtk_list_box_row_get_index(row)] : NULL);
}

static void build_popover(Completion *self) {
    GtkWidget *box = ed_vbox(4, NULL);
    gtk_widget_set_size_request(box, 260, -1);
    self->list = ed_add(box, ed_styled(gtk_list_box_new(), "ed-choices"));
    self->help = ed_add(box, ed_paragraph(NULL, "dim-label caption ed-picker-footer"));
    /* It never takes the keyboard: typing goes on in the entry. */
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
    if (!self->popover)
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

static void offer(Completion *self, gboolean was_asked) {
    const char *text = gtk_editable_get_text(editable(self));
    guint cursor = cursor_byte(self);
    BkArena arena = {0};
    uint32_t start = cursor;
    BkCandidates candidates = bk_model_complete(ed_project_get_model(self->binding.project), &arena, self->binding.node,
                                                text, cursor, &start);
    g_autofree char *word = g_strndup(text + start, cursor - start);
    gboolean is_begun = g_ascii_isalpha(*word) || (start > 0 && strchr(".'", text[start - 1]));
    gboolean is_in_number = start > 0 && g_ascii_isdigit(text[start - 1]);
    gboolean is_wanted = was_asked || (is_begun && !is_in_number);
    if (is_wanted)
        list_candidates(self, &candidates, word);
    bk_arena_clear(&arena);
    self->start = start;
    if (!is_wanted || self->words->len == 0 || (!was_asked && g_str_equal(self->words->pdata[0], word)))
        close_list(self);
    else if (gtk_widget_get_mapped(self->binding.widget))
        gtk_popover_popup(GTK_POPOVER(self->popover));
}

static gboolean offer_unasked(Completion *self) {
    self->pending = 0;
    if (ed_holds_focus(self->field->input))
        offer(self, FALSE);
    return G_SOURCE_REMOVE;
}

/* The cursor moves only after "changed". */
static void entry_changed(Completion *self) {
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

static void icon_pressed(Completion *self) {
    if (!ed_holds_focus(self->field->input)) {
        gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->field->input));
        gtk_editable_set_position(editable(self), -1);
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

    GtkWidget *entry = ed_add(box, ed_styled(ed_entry_editor.build(field), "ed-expression"));
    if (field->spec->value_type == BK_FLAG || !field->spec->value_type)
        g_object_set(entry, "secondary-icon-name", "ed-expression-symbolic", "secondary-icon-tooltip-text",
                     "Names and Functions (Ctrl+Space)", "max-width-chars", 16, NULL);
    ed_binding_connect(self, entry, "changed", G_CALLBACK(entry_changed));
    ed_binding_connect(self, entry, "icon-press", G_CALLBACK(icon_pressed));
    ed_binding_connect(self, entry, "unmap", G_CALLBACK(close_list));
    ed_on_focus_leave(entry, self, G_CALLBACK(close_list));
    ed_on_key(box, self, G_CALLBACK(key_pressed));
    return box;
}

static void expression_show(EdField *field, const char *value) {
    ed_entry_editor.show(field, value);
    ed_set_class(field->input, "ed-empty", !value);
}

const EdEditor ed_expression_editor = {expression_build, expression_show};
