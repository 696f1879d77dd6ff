/* Where the monkey points: at any widget that a designer could click. */
#include "ui/monkey/monkey.h"

#include "base/table.h"

/* A canvas, a map or a table is one widget with much to click on. */
enum { SURFACE_AREA = 40000, SURFACE_TICKETS = 12 };

typedef struct Draw {
    const Monkey *monkey;
    GtkWidget *winner;
    guint64 best;
} Draw;

static gboolean is_type_named(GtkWidget *widget, const char *name) {
    return g_str_equal(G_OBJECT_TYPE_NAME(widget), name);
}

static gboolean takes_clicks(GtkWidget *widget) {
    if (GTK_IS_SCROLLED_WINDOW(widget) || GTK_IS_PANED(widget) || GTK_IS_BOX(widget) || GTK_IS_LIST_VIEW(widget))
        return FALSE;
    return gtk_widget_get_focusable(widget) || GTK_IS_BUTTON(widget) || GTK_IS_DRAWING_AREA(widget);
}

/* How long a toast stays goes by the clock, so a steady monkey clicks through it. */
static gboolean is_passed_by(const Monkey *monkey, GtkWidget *widget) {
    if (monkey->is_steady && is_type_named(widget, "EdToaster"))
        gtk_widget_set_can_target(widget, FALSE);
    return !gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) || !gtk_widget_get_can_target(widget) ||
           GTK_IS_WINDOW_CONTROLS(widget);
}

static guint64 stir(guint64 hash, guint64 number) {
    hash = bk_hash_bytes(hash, &number, sizeof number);
    return (hash ^ hash >> 31) * 0x9e3779b97f4a7c15U;
}

/* Each widget draws lots by its own place in the tree, so that one that comes or goes seldom changes the winner. */
static void draw_lots(Draw *draw, GtkWidget *widget, guint64 place) {
    if (is_passed_by(draw->monkey, widget))
        return;
    gboolean is_surface = gtk_widget_get_width(widget) * gtk_widget_get_height(widget) > SURFACE_AREA;
    for (guint ticket = 0; takes_clicks(widget) && ticket < (is_surface ? SURFACE_TICKETS : 1U); ticket++) {
        guint64 lot = stir(stir(place, ticket), 0);
        if (lot > draw->best)
            *draw = (Draw){draw->monkey, widget, lot};
    }
    guint index = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        draw_lots(draw, child, stir(place, index++));
}

static GtkWidget *find_popover(GtkWidget *widget) {
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = find_popover(child);
        if (found)
            return found;
    }
    return GTK_IS_POPOVER(widget) && gtk_popover_get_autohide(GTK_POPOVER(widget)) ? widget : NULL;
}

GtkWidget *monkey_find_popover(void) {
    return find_popover(GTK_WIDGET(gui_top_window()));
}

static gboolean is_sliding(GtkWidget *widget) {
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_mapped(child) && is_sliding(child))
            return TRUE;
    if (GTK_IS_REVEALER(widget))
        return gtk_revealer_get_reveal_child(GTK_REVEALER(widget)) !=
               gtk_revealer_get_child_revealed(GTK_REVEALER(widget));
    return GTK_IS_STACK(widget) && gtk_stack_get_transition_running(GTK_STACK(widget));
}

void monkey_wait_for_slides(void) {
    GUI_WAIT(!is_sliding(GTK_WIDGET(gui_top_window())));
    gui_settle();
}

Target monkey_aim_within(Monkey *self, GtkWidget *widget) {
    return (Target){widget, gtk_widget_get_width(widget) * g_rand_double_range(self->random, 0.05, 0.95),
                    gtk_widget_get_height(widget) * g_rand_double_range(self->random, 0.05, 0.95)};
}

Target monkey_aim(Monkey *self) {
    GtkWidget *popover = monkey_roll(self, 5) > 0 ? monkey_find_popover() : NULL;
    Draw draw = {self, NULL, 0};
    draw_lots(&draw, popover ? popover : GTK_WIDGET(gui_top_window()), g_rand_int(self->random));
    if (!draw.winner)
        return (Target){0};
    g_autoptr(GtkWidget) widget = g_object_ref(draw.winner);
    gui_scroll_into_view(widget);
    return gtk_widget_get_mapped(widget) ? monkey_aim_within(self, widget) : (Target){0};
}
