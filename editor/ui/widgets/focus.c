/* Keeps the keyboard from falling to a field that the designer did not choose. */
#include "ui/widgets/focus.h"

#include "ui/widgets/reveal.h"

static const char TAKES_KEYS[] = "ed-takes-keys";

/* All weak. */
typedef struct Keeper {
    GtkWidget *focus;
    GtkWidget *before_popover;
} Keeper;

static Keeper *keeper_of(gpointer window) {
    return g_object_get_data(window, "ed-focus-keeper");
}

void ed_rest_focus_on(GtkWidget *container) {
    GtkRoot *root = gtk_widget_get_root(container);
    if (root)
        gtk_root_set_focus(root, container);
}

/* The outermost of a widget and its ancestors that is leaving the screen or has left it; null if none. */
static GtkWidget *find_leaving(GtkWidget *widget) {
    GtkWidget *leaving = NULL;
    for (; widget; widget = gtk_widget_get_parent(widget))
        if (!gtk_widget_get_mapped(widget) || !gtk_widget_get_root(widget))
            leaving = widget;
    return leaving;
}

/* A stack that turns away from the page with the focus gives it to the first thing on the next. Returns that stack. */
static GtkWidget *find_turned_stack(GtkWidget *old_focus) {
    for (GtkWidget *parent; old_focus && (parent = gtk_widget_get_parent(old_focus)); old_focus = parent)
        if (GTK_IS_STACK(parent) && gtk_stack_get_visible_child(GTK_STACK(parent)) != old_focus)
            return parent;
    return NULL;
}

static void on_focus_unmapped(GtkWindow *window, GtkWidget *focus) {
    GtkWidget *leaving = find_leaving(focus), *earlier = keeper_of(window)->before_popover;
    if (!leaving)
        return;
    GtkWidget *holder = gtk_widget_get_parent(leaving);
    if (GTK_IS_POPOVER(leaving) && earlier && !find_leaving(earlier)) {
        gtk_window_set_focus(window, NULL);
        if (!find_leaving(earlier))
            gtk_root_set_focus(GTK_ROOT(window), earlier);
        return;
    }
    gtk_root_set_focus(GTK_ROOT(window), holder ? gtk_widget_get_ancestor(holder, GTK_TYPE_BOX) : NULL);
}

static void on_focus_moved(GtkWindow *window) {
    Keeper *keeper = keeper_of(window);
    GtkWidget *stack = find_turned_stack(keeper->focus);
    if (keeper->focus)
        g_signal_handlers_disconnect_by_func(keeper->focus, on_focus_unmapped, window);
    g_set_weak_pointer(&keeper->focus, gtk_window_get_focus(window));
    if (!keeper->focus)
        return;
    g_signal_connect_object(keeper->focus, "unmap", G_CALLBACK(on_focus_unmapped), window, G_CONNECT_SWAPPED);
    if (!gtk_widget_get_ancestor(keeper->focus, GTK_TYPE_POPOVER))
        g_set_weak_pointer(&keeper->before_popover, keeper->focus);
    if (stack && (GTK_IS_EDITABLE(keeper->focus) || GTK_IS_TEXT_VIEW(keeper->focus)) &&
        gtk_widget_is_ancestor(keeper->focus, stack))
        ed_rest_focus_on(stack);
}

static void free_keeper(gpointer data) {
    g_autofree Keeper *keeper = data;
    g_clear_weak_pointer(&keeper->focus);
    g_clear_weak_pointer(&keeper->before_popover);
}

/* It would float over other things, and off the screen GTK finds no monitor for it. */
static gboolean close_if_out_of_sight(gpointer popover) {
    if (gtk_widget_get_mapped(popover) && !ed_is_in_sight(gtk_widget_get_parent(popover)))
        gtk_widget_hide(popover);
    return G_SOURCE_REMOVE;
}

/* Opening one may itself scroll the page, and one that is closed while it opens keeps the keyboard for ever. */
static void on_scrolled(GtkWidget *popover) {
    if (gtk_widget_get_mapped(popover))
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, close_if_out_of_sight, g_object_ref(popover), g_object_unref);
}

static void follow_scrolling(GtkWidget *popover) {
    GtkWidget *viewport = gtk_widget_get_ancestor(popover, GTK_TYPE_VIEWPORT);
    if (!viewport)
        return;
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
    g_signal_handlers_disconnect_by_func(scroll, on_scrolled, popover);
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(on_scrolled), popover, G_CONNECT_SWAPPED);
}

/* Typing goes on in a field that was scrolled away, and shows it again. A button is only shown, and not pressed. */
static gboolean show_what_takes_the_key(GtkWindow *window, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    GtkWidget *focus = gtk_window_get_focus(window);
    gboolean is_typed = !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) && g_unichar_isprint(gdk_keyval_to_unicode(key));
    gboolean presses = key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (!focus || !(is_typed || presses || key == GDK_KEY_Menu) || ed_is_in_sight(focus))
        return FALSE;
    ed_scroll_to(focus);
    return key == GDK_KEY_Menu || (presses && GTK_IS_BUTTON(focus));
}

/* GTK cuts a popover loose from its window before it hides it, and then leaves the window's pointer grabbed by a widget
 * that is gone. The popover's child is cut loose a moment earlier, which is the last chance to close it properly. */
static gboolean on_any_mapped(GSignalInvocationHint *hint G_GNUC_UNUSED, guint count G_GNUC_UNUSED,
                              const GValue *values, gpointer data G_GNUC_UNUSED) {
    GtkWidget *popover = g_value_get_object(values);
    GtkWidget *child = GTK_IS_POPOVER(popover) ? gtk_widget_get_first_child(popover) : NULL;
    if (child) {
        g_signal_handlers_disconnect_by_func(child, gtk_widget_hide, popover);
        g_signal_connect_object(child, "notify::root", G_CALLBACK(gtk_widget_hide), popover, G_CONNECT_SWAPPED);
        follow_scrolling(popover);
    }
    return TRUE;
}

void ed_window_keep_focus(GtkWindow *window) {
    static gulong hook;
    if (!hook)
        hook = g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_mapped, NULL, NULL);
    g_object_set_data_full(G_OBJECT(window), "ed-focus-keeper", g_new0(Keeper, 1), free_keeper);
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(show_what_takes_the_key), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

void ed_set_takes_keys(GtkWidget *widget) {
    gtk_widget_add_css_class(widget, TAKES_KEYS);
}

static gboolean focus_marked(GtkWidget *widget) {
    if (!gtk_widget_get_mapped(widget))
        return FALSE;
    if (gtk_widget_has_css_class(widget, TAKES_KEYS))
        return gtk_widget_grab_focus(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        if (focus_marked(child))
            return TRUE;
    return FALSE;
}

void ed_focus_page(GtkWidget *page) {
    if (!focus_marked(page))
        ed_rest_focus_on(page);
}
