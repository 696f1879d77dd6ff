/* Finding the widget that edits an element or one of its attributes, and bringing it into view. */
#include "ui/widgets/reveal.h"

#include "ui/widgets/widgets.h"

enum { FLASH_MS = 1200, SCROLL_MARGIN = 24, FRAMES_TO_SETTLE = 2 };

static const char FRAMES_KEY[] = "ed-frames-waited";

static GtkWidget *find_exactly(GtkWidget *widget, const BkNode *node, const char *attribute) {
    EdBinding *binding = ed_binding_of(widget);
    if (binding && binding->uncover)
        binding->uncover(binding, node, attribute);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = find_exactly(child, node, attribute);
        if (found)
            return found;
    }
    gboolean is_it = binding && binding->is_home && binding->node == node && !g_strcmp0(binding->attribute, attribute);
    return is_it ? widget : NULL;
}

GtkWidget *ed_find_home(GtkWidget *root, const BkNode *node, const char *attribute) {
    GtkWidget *found = attribute ? find_exactly(root, node, attribute) : NULL;
    for (; node && !found; node = node->parent)
        found = find_exactly(root, node, NULL);
    return found;
}

static gboolean is_in_window(GtkWidget *widget, GtkWidget *frame, double top, double height) {
    graphene_rect_t bounds;
    return !gtk_widget_compute_bounds(widget, frame, &bounds) ||
           (bounds.origin.y + bounds.size.height >= top && bounds.origin.y <= top + height);
}

gboolean ed_is_in_sight(GtkWidget *widget) {
    GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    if (!viewport)
        return TRUE;
    double top = gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)));
    int height = gtk_widget_get_height(viewport);
    return is_in_window(widget, viewport, 0, height) &&
           is_in_window(widget, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), top, height);
}

void ed_scroll_to(GtkWidget *home) {
    GtkWidget *viewport = gtk_widget_get_ancestor(home, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;
    if (!viewport || !gtk_widget_compute_bounds(home, viewport, &bounds))
        return;
    GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
    double top = gtk_adjustment_get_value(adjustment) + bounds.origin.y;
    gtk_adjustment_clamp_page(adjustment, top - SCROLL_MARGIN, top + bounds.size.height + SCROLL_MARGIN);
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment)); /* ends a glide to somewhere else */
}

/* A new page or tab has no size until it has been laid out. */
static gboolean scroll_when_laid_out(GtkWidget *home, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
    int frames = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(home), FRAMES_KEY)) + 1;
    g_object_set_data(G_OBJECT(home), FRAMES_KEY, GINT_TO_POINTER(frames));
    if (frames < FRAMES_TO_SETTLE)
        return G_SOURCE_CONTINUE;
    ed_scroll_to(home);
    return G_SOURCE_REMOVE;
}

static gboolean end_flash(EdBinding *binding) {
    gtk_widget_remove_css_class(binding->widget, "ed-flash");
    return G_SOURCE_REMOVE;
}

void ed_bring_into_view(GtkWidget *home, gboolean insist) {
    for (GtkWidget *widget = home, *parent; (parent = gtk_widget_get_parent(widget)); widget = parent) {
        if (GTK_IS_STACK(parent) && gtk_widget_has_css_class(parent, "ed-tabs"))
            gtk_stack_set_visible_child(GTK_STACK(parent), widget);
        if (insist && gtk_widget_has_css_class(widget, "ed-closable"))
            gtk_widget_show(widget);
    }
    g_object_set_data(G_OBJECT(home), FRAMES_KEY, NULL);
    gtk_widget_add_tick_callback(home, scroll_when_laid_out, NULL, NULL);
    EdBinding *binding = ed_binding_of(home);
    if (!insist)
        return;
    if (binding->focus)
        gtk_widget_grab_focus(binding->focus);
    gtk_widget_add_css_class(home, "ed-flash");
    ed_binding_later(binding, FLASH_MS, G_CALLBACK(end_flash));
}

void ed_reveal(GtkWidget *root, const BkNode *node, const char *attribute) {
    GtkWidget *home = ed_find_home(root, node, attribute);
    if (home)
        ed_bring_into_view(home, TRUE);
}
