/* Finding widgets by what a designer sees. */
#include "ui/harness/harness-private.h"

typedef enum Clue { CLUE_NAME, CLUE_LABEL, CLUE_TOOLTIP, CLUE_PLACEHOLDER, CLUE_COUNT, CLUE_TYPE } Clue;

typedef struct Query {
    Clue clue;
    const char *name;
    GType type;
} Query;

static gboolean text_matches(const char *text, const char *name) {
    if (!text)
        return FALSE;
    return g_str_has_suffix(name, "*") ? strncmp(text, name, strlen(name) - 1) == 0 : g_str_equal(text, name);
}

static gboolean matches(GtkWidget *widget, const Query *query) {
    switch (query->clue) {
    case CLUE_NAME:
        return text_matches(gtk_widget_get_name(widget), query->name) ||
               text_matches(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), query->name);
    case CLUE_LABEL:
        return GTK_IS_LABEL(widget) && text_matches(gtk_label_get_text(GTK_LABEL(widget)), query->name);
    case CLUE_TOOLTIP:
        return text_matches(gtk_widget_get_tooltip_text(widget), query->name);
    case CLUE_PLACEHOLDER:
        return GTK_IS_TEXT(widget) && text_matches(gtk_text_get_placeholder_text(GTK_TEXT(widget)), query->name);
    default:
        return g_type_is_a(G_OBJECT_TYPE(widget), query->type);
    }
}

/* An entry's placeholder is a label of its own, which cannot be clicked. */
static GtkWidget *search(GtkWidget *widget, const Query *query) {
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (matches(widget, query))
        return widget;
    if (GTK_IS_TEXT(widget))
        return NULL;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, query);
    return found;
}

static GtkWidget *search_by_name(GtkWidget *parent, const char *name) {
    GtkWidget *found = NULL;
    for (int clue = 0; !found && clue < CLUE_COUNT; clue++)
        found = search(parent, &(Query){(Clue)clue, name, 0});
    return found;
}

GtkWidget *gui_peek(GtkWidget *parent, const char *name) {
    if (parent)
        return search_by_name(parent, name);
    GtkWidget *window = GTK_WIDGET(gui_top_window());
    if (!window)
        return NULL;
    GtkWidget *popover = search(window, &(Query){CLUE_TYPE, NULL, GTK_TYPE_POPOVER});
    GtkWidget *found = popover ? search_by_name(popover, name) : NULL;
    return found ? found : search_by_name(window, name);
}

static GtkWidget *peek_any(GtkWidget *parent, const char *name, GType type) {
    if (name)
        return gui_peek(parent, name);
    return search(parent ? parent : GTK_WIDGET(gui_top_window()), &(Query){CLUE_TYPE, NULL, type});
}

/* A widget that has only just come needs a frame to get its place, and may be replaced meanwhile. */
static GtkWidget *wait_for(GtkWidget *parent, const char *name, GType type) {
    GtkWidget *found = peek_any(parent, name, type);
    for (gint64 since = g_get_monotonic_time(); !found || gtk_widget_get_allocated_width(found) == 0;) {
        gui_wait_step(since, "gui_find", name ? name : g_type_name(type));
        if (peek_any(parent, name, type))
            gui_settle();
        found = peek_any(parent, name, type);
    }
    return found;
}

GtkWidget *gui_find_in(GtkWidget *parent, const char *name) {
    return wait_for(parent, name, G_TYPE_INVALID);
}

GtkWidget *gui_find(const char *name) {
    return gui_find_in(NULL, name);
}

GtkWidget *gui_find_type(GtkWidget *parent, GType type) {
    return wait_for(parent, NULL, type);
}
