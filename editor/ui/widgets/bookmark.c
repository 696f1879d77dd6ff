/* Carries the designer's place over from one page to its successor. */
#include "ui/widgets/bookmark.h"

#include "ui/widgets/focus.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/widgets.h"

struct EdBookmark {
    char *tab;
    double scroll;
    gboolean has_focus;
    const BkNode *node; /* of the field with the focus; null if that is no field */
    const char *attribute;
    char *typed; /* null unless it differs from the attribute */
    int cursor;
};

static gboolean is_tabs(GtkWidget *widget) {
    return GTK_IS_STACK(widget) && gtk_widget_has_css_class(widget, "ed-tabs");
}

static gboolean is_viewport(GtkWidget *widget) {
    return GTK_IS_VIEWPORT(widget);
}

static GtkWidget *find_shown(GtkWidget *widget, gboolean (*is_it)(GtkWidget *widget)) {
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = is_it(widget) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_shown(child, is_it);
    return found;
}

static GtkAdjustment *find_scrolling(GtkWidget *page) {
    GtkWidget *viewport = find_shown(page, is_viewport);
    return viewport ? gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)) : NULL;
}

static void note_field(EdBookmark *self, GtkWidget *focus) {
    const EdBinding *field = NULL;
    for (GtkWidget *widget = focus; widget && !(field && field->is_home); widget = gtk_widget_get_parent(widget))
        field = ed_binding_of(widget);
    if (!field || !field->is_home || !field->attribute)
        return;
    self->node = field->node;
    self->attribute = field->attribute;
    if (GTK_IS_TEXT_VIEW(focus))
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(focus)), "cursor-position", &self->cursor, NULL);
    if (!GTK_IS_EDITABLE(focus))
        return;
    const char *text = gtk_editable_get_text(GTK_EDITABLE(focus));
    self->cursor = gtk_editable_get_position(GTK_EDITABLE(focus));
    if (g_str_equal(field->attribute, "id") && g_strcmp0(text, bk_node_get(field->node, "id")) != 0)
        self->typed = g_strdup(text);
}

EdBookmark *ed_bookmark_new(GtkWidget *page) {
    EdBookmark *self = g_new0(EdBookmark, 1);
    GtkWidget *tabs = find_shown(page, is_tabs);
    GtkAdjustment *scrolling = find_scrolling(page);
    self->tab = tabs ? g_strdup(gtk_stack_get_visible_child_name(GTK_STACK(tabs))) : NULL;
    self->scroll = scrolling ? gtk_adjustment_get_value(scrolling) : 0;
    self->has_focus = ed_holds_focus(page);
    if (self->has_focus)
        note_field(self, gtk_root_get_focus(gtk_widget_get_root(page)));
    return self;
}

static void restore_cursor(const EdBookmark *self, GtkWidget *input) {
    if (GTK_IS_EDITABLE(input)) {
        if (self->typed)
            gtk_editable_set_text(GTK_EDITABLE(input), self->typed);
        gtk_editable_set_position(GTK_EDITABLE(input), self->cursor);
    } else if (GTK_IS_TEXT_VIEW(input)) {
        GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(input));
        GtkTextIter cursor;
        gtk_text_buffer_get_iter_at_offset(buffer, &cursor, self->cursor);
        gtk_text_buffer_place_cursor(buffer, &cursor);
    }
}

void ed_bookmark_restore(const EdBookmark *self, EdProject *project, GtkWidget *page) {
    GtkWidget *tabs = self->tab ? find_shown(page, is_tabs) : NULL;
    if (tabs && gtk_stack_get_child_by_name(GTK_STACK(tabs), self->tab))
        gtk_stack_set_visible_child_name(GTK_STACK(tabs), self->tab);

    const BkNode *node = self->node ? ed_project_follow(project, self->node) : NULL;
    GtkWidget *home = node ? ed_find_home(page, node, self->attribute) : NULL;
    const EdBinding *field = home ? ed_binding_of(home) : NULL;
    if (field && field->node == node && g_strcmp0(field->attribute, self->attribute) == 0 && field->focus) {
        gtk_widget_grab_focus(field->focus);
        restore_cursor(self, field->focus);
    } else if (self->has_focus) {
        ed_rest_focus_on(page);
    }

    /* The page has no size yet. It keeps this value when it gets one, if it is long enough. */
    GtkAdjustment *scrolling = find_scrolling(page);
    if (scrolling)
        gtk_adjustment_configure(scrolling, self->scroll, 0, self->scroll, 0, 0, 0);
}

void ed_bookmark_free(EdBookmark *self) {
    g_free(self->tab);
    g_free(self->typed);
    g_free(self);
}
