/* A button that opens a list to pick from, with a search that can also name something new. */
#include "ui/widgets/picker.h"

#include "core/project/names.h"
#include "ui/widgets/widgets.h"

/* Rows are widgets, so a long list is cut off and left to the search. */
enum { MOST_ROWS = 60, MOST_WITHOUT_SEARCH = 8 };

struct EdPicker {
    EdBinding binding;
    EdBinding *owner;
    EdPickerFill fill;
    EdPickerPicked picked;
    GtkWidget *search, *list, *scroller, *footer;
    GArray *picks; /* of EdPick */
    GArray *rows;  /* of EdPick: what the list shows now */
    GStringChunk *texts;
    const char *new_verb;
};

static const char *keep(EdPicker *self, const char *text) {
    return text ? g_string_chunk_insert(self->texts, text) : NULL;
}

void ed_picker_add(EdPicker *self, const EdPick *pick) {
    EdPick copy = *pick;
    copy.value = keep(self, pick->value);
    copy.title = keep(self, pick->title);
    copy.detail = keep(self, pick->detail);
    g_array_append_val(self->picks, copy);
}

void ed_picker_offer_new(EdPicker *self, const char *verb, const char *placeholder) {
    self->new_verb = keep(self, verb);
    g_object_set(self->search, "placeholder-text", placeholder, NULL);
}

/* Scattered letters do not count: Enter would then pick some old name in place of the new one that was typed. */
static EdMatch match_pick(const EdPick *pick, const char *typed) {
    if (pick->kind != ED_PICK_VALUE)
        return ED_MATCH_NONE;
    if (!*typed)
        return ED_MATCH_INSIDE;
    EdMatch by_title = ed_match_score(typed, pick->title);
    EdMatch by_value = ed_match_score(typed, pick->value);
    return MAX(by_title, by_value);
}

static void add_row(EdPicker *self, const EdPick *pick) {
    static const char *const names[] = {NULL, "new", "nothing", "visit", "import", "other"};
    static const char *const icons[] = {"object-select-symbolic", "list-add-symbolic",      "edit-clear-symbolic",
                                        "go-next-symbolic",       "document-open-symbolic", "list-add-symbolic"};
    GtkWidget *line = ed_hbox(8, NULL);
    GtkWidget *icon = ed_add(line, gtk_image_new_from_icon_name(icons[pick->kind]));
    gtk_widget_set_opacity(icon, pick->kind != ED_PICK_VALUE || pick->is_current);
    GtkWidget *title = ed_add(line, ed_label(pick->title, NULL));
    gtk_label_set_max_width_chars(GTK_LABEL(title), 32);
    gtk_widget_set_hexpand(title, TRUE);
    if (pick->detail)
        gtk_label_set_max_width_chars(GTK_LABEL(ed_add(line, ed_label(pick->detail, "dim-label caption"))), 24);

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
    if (pick->kind == ED_PICK_VALUE)
        ed_named(row, "pick:%s", pick->value);
    else
        ed_named(row, "pick-%s", names[pick->kind]);
    gtk_list_box_append(GTK_LIST_BOX(self->list), row);
    g_array_append_val(self->rows, *pick);
    if (self->rows->len == 1 || (pick->is_current && !*gtk_editable_get_text(GTK_EDITABLE(self->search))))
        gtk_list_box_select_row(GTK_LIST_BOX(self->list), GTK_LIST_BOX_ROW(row));
}

/* Lists the values that match, best first. Returns how many there are. */
static guint add_matches(EdPicker *self, const char *typed, gboolean *exact) {
    g_autofree EdMatch *matches = g_new(EdMatch, self->picks->len);
    for (guint i = 0; i < self->picks->len; i++)
        matches[i] = match_pick(&g_array_index(self->picks, EdPick, i), typed);
    guint count = 0;
    for (EdMatch match = ED_MATCH_WHOLE; match >= ED_MATCH_INSIDE; match--)
        for (guint i = 0; i < self->picks->len; i++) {
            if (matches[i] != match)
                continue;
            *exact |= match == ED_MATCH_WHOLE;
            if (count++ < MOST_ROWS)
                add_row(self, &g_array_index(self->picks, EdPick, i));
        }
    return count;
}

static void list_rows(EdPicker *self) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), 0));)
        gtk_list_box_remove(GTK_LIST_BOX(self->list), GTK_WIDGET(row));
    g_array_set_size(self->rows, 0);

    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->search))));
    gboolean exact = FALSE;
    guint count = add_matches(self, typed, &exact);
    if (*typed && !exact && self->new_verb) {
        g_autofree char *title = g_strdup_printf("%s “%s”", self->new_verb, typed);
        add_row(self, &(EdPick){.kind = ED_PICK_NEW, .value = keep(self, typed), .title = keep(self, title)});
    }
    for (guint i = 0; !*typed && i < self->picks->len; i++)
        if (g_array_index(self->picks, EdPick, i).kind != ED_PICK_VALUE)
            add_row(self, &g_array_index(self->picks, EdPick, i));

    g_autofree char *more = count > MOST_ROWS ? g_strdup_printf("Type to find %u more", count - MOST_ROWS) : NULL;
    gboolean is_bare = self->rows->len == 0;
    ed_label_show(self->footer, is_bare && !self->new_verb ? "Nothing to pick" : more);
    gtk_widget_set_visible(self->scroller, !is_bare);
}

static void activate_row(EdPicker *self, GtkListBoxRow *row) {
    EdPick pick = g_array_index(self->rows, EdPick, gtk_list_box_row_get_index(row));
    g_autoptr(GtkWidget) owner G_GNUC_UNUSED = g_object_ref(self->owner->widget); /* the pick may remove it */
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->binding.widget));
    gtk_widget_grab_focus(self->binding.widget);
    self->picked(self->owner, &pick);
}

static void move_selection(EdPicker *self, int by) {
    GtkListBox *list = GTK_LIST_BOX(self->list);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(list);
    int count = (int)self->rows->len;
    if (!row)
        return;
    row = gtk_list_box_get_row_at_index(list, (gtk_list_box_row_get_index(row) + by + count) % count);
    gtk_list_box_select_row(list, row);
    if (!gtk_widget_get_visible(self->search))
        gtk_widget_grab_focus(GTK_WIDGET(row));
    GtkAllocation box;
    gtk_widget_get_allocation(GTK_WIDGET(row), &box);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)), box.y,
                              box.y + box.height);
}

/* A short list has no search until a letter is typed. */
static gboolean begin_search(EdPicker *self, guint key, GdkModifierType state) {
    gunichar letter = gdk_keyval_to_unicode(key);
    if (gtk_widget_get_visible(self->search) || !g_unichar_isgraph(letter) ||
        (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return FALSE;
    char text[8] = "";
    g_unichar_to_utf8(letter, text);
    gtk_widget_show(self->search);
    gtk_widget_grab_focus(self->search);
    gtk_editable_set_text(GTK_EDITABLE(self->search), text);
    gtk_editable_set_position(GTK_EDITABLE(self->search), -1);
    return TRUE;
}

static gboolean key_pressed(EdPicker *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    GtkListBoxRow *selected = gtk_list_box_get_selected_row(GTK_LIST_BOX(self->list));
    if (key == GDK_KEY_Up || key == GDK_KEY_Down)
        move_selection(self, key == GDK_KEY_Up ? -1 : 1);
    else if (key == GDK_KEY_Escape)
        gtk_menu_button_popdown(GTK_MENU_BUTTON(self->binding.widget));
    else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && selected)
        activate_row(self, selected);
    else
        return begin_search(self, key, state);
    return TRUE;
}

static void popover_shown(EdPicker *self) {
    GtkListBoxRow *selected = gtk_list_box_get_selected_row(GTK_LIST_BOX(self->list));
    if (gtk_widget_get_visible(self->search))
        gtk_widget_grab_focus(self->search);
    else if (selected)
        gtk_widget_grab_focus(GTK_WIDGET(selected));
}

static GtkWidget *build_popover(EdPicker *self) {
    GtkWidget *box = ed_vbox(6, NULL);
    self->search = ed_add(box, ed_named(gtk_search_entry_new(), "picker-search"));
    self->list = ed_styled(gtk_list_box_new(), "ed-choices");
    self->scroller =
        ed_add(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "vscrollbar-policy", GTK_POLICY_EXTERNAL, "propagate-natural-height", TRUE,
                                 "propagate-natural-width", TRUE, "max-content-height", 280, NULL));
    self->footer = ed_add(box, ed_label(NULL, "dim-label caption ed-picker-footer"));
    GtkWidget *popover = ed_styled(g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL), "ed-picker");
    ed_binding_connect(self, self->search, "changed", G_CALLBACK(list_rows));
    ed_binding_connect(self, self->list, "row-activated", G_CALLBACK(activate_row));
    g_signal_connect_data(popover, "show", G_CALLBACK(popover_shown), self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    ed_on_key(popover, self, G_CALLBACK(key_pressed));
    return popover;
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer keys) {
    return strcmp(g_hash_table_lookup(keys, ((const EdPick *)a)->value),
                  g_hash_table_lookup(keys, ((const EdPick *)b)->value));
}

/* Where the values come in the order of their letters, "thing_2" goes before "thing_10". Any other order is meant. */
static void sort_numbers(EdPicker *self) {
    EdPick *picks = (EdPick *)(void *)self->picks->data;
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    guint count = 0;
    for (; count < self->picks->len && picks[count].kind == ED_PICK_VALUE; count++) {
        if (count > 0 && strcmp(picks[count - 1].value, picks[count].value) > 0)
            return;
        g_hash_table_insert(keys, (gpointer)picks[count].value, ed_sort_key(picks[count].value));
    }
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(EdPick));
    g_array_sort_with_data(g_array_append_vals(values, picks, count), compare_values, keys);
    for (guint i = 0; i < count; i++)
        picks[i] = g_array_index(values, EdPick, i);
}

static void open_picker(GtkMenuButton *button, gpointer data) {
    EdPicker *self = data;
    if (!self->list) {
        self->picks = g_array_new(FALSE, FALSE, sizeof(EdPick));
        self->rows = g_array_new(FALSE, FALSE, sizeof(EdPick));
        self->texts = g_string_chunk_new(1024);
        gtk_menu_button_set_popover(button, build_popover(self));
    }
    g_array_set_size(self->picks, 0);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    g_string_chunk_clear(self->texts);
    ed_picker_offer_new(self, NULL, "Search");
    self->fill(self->owner, self);
    sort_numbers(self);
    gtk_widget_set_visible(self->search, self->new_verb || self->picks->len > MOST_WITHOUT_SEARCH);
    gtk_widget_set_size_request(self->search, 260, -1);
    list_rows(self);
}

static void clear(EdBinding *binding) {
    EdPicker *self = (EdPicker *)binding;
    g_clear_pointer(&self->picks, g_array_unref);
    g_clear_pointer(&self->rows, g_array_unref);
    g_clear_pointer(&self->texts, g_string_chunk_free);
}

GtkWidget *ed_picker_new(gpointer owner, EdPickerFill fill, EdPickerPicked picked) {
    GtkWidget *button = gtk_menu_button_new();
    EdPicker *self = ed_bind(button, ((EdBinding *)owner)->context, NULL, sizeof *self);
    self->binding.clear = clear;
    self->owner = owner;
    self->fill = fill;
    self->picked = picked;
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), open_picker, self, NULL);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    return button;
}

GtkWidget *ed_picker_new_plus(gpointer owner, const char *tooltip, EdPickerFill fill, EdPickerPicked picked) {
    GtkWidget *button = ed_styled(ed_picker_new(owner, fill, picked), "flat ed-small");
    gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(button), "list-add-symbolic");
    return ed_described(button, tooltip, tooltip);
}

GtkWidget *ed_picker_new_labelled(gpointer owner, GtkWidget **label, EdPickerFill fill, EdPickerPicked picked) {
    GtkWidget *button = ed_styled(ed_picker_new(owner, fill, picked), "ed-drop-down");
    GtkWidget *face = ed_hbox(4, NULL);
    *label = ed_add(face, ed_label(NULL, NULL));
    gtk_label_set_max_width_chars(GTK_LABEL(*label), 18);
    gtk_widget_set_hexpand(*label, TRUE);
    ed_add(face, gtk_image_new_from_icon_name("pan-down-symbolic"));

    gtk_menu_button_set_child(GTK_MENU_BUTTON(button), face);
    g_object_set(gtk_widget_get_parent(face), "halign", GTK_ALIGN_FILL, "hexpand", FALSE, NULL);
    return button;
}
