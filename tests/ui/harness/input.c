/* Pointer and keys, sent through the X server by xdotool. */
#include "ui/harness/harness-private.h"

#include <math.h>

enum { GLIDE_STEPS = 5, AIMS = 5 };

static graphene_point_t pointer;

/* The main loop stands still meanwhile, so the editor sees all of one command's events together. */
static void run_xdotool(const char *const *argv) {
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                      NULL, &status, &error) ||
        !g_spawn_check_wait_status(status, &error))
        gui_fail("xdotool %s: %s", argv[1], error->message);
    gui_settle();
}

G_GNUC_PRINTF(1, 2) static void xdotool(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("xdotool ", words, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    run_xdotool((const char *const *)argv);
}

/* GDK holds the last motion back until a frame begins, and the one that was awaited may have begun already. */
static void move_to(graphene_point_t point) {
    pointer = point;
    xdotool("mousemove %d %d", MAX(0, (int)floorf(point.x)), MAX(0, (int)floorf(point.y)));
    gui_settle();
}

static void glide_to(graphene_point_t target) {
    graphene_point_t start = pointer;
    for (int step = 1; step <= GLIDE_STEPS; step++) {
        graphene_point_t point;
        graphene_point_interpolate(&start, &target, step / (double)GLIDE_STEPS, &point);
        move_to(point);
    }
}

void gui_move(GtkWidget *widget, double x, double y) {
    move_to(gui_screen_point(widget, x, y));
}

void gui_glide(GtkWidget *widget, double x, double y) {
    glide_to(gui_screen_point(widget, x, y));
}

void gui_press(int button) {
    xdotool("mousedown %d", button);
}

void gui_release(int button) {
    xdotool("mouseup %d", button);
}

/* GTK starts to drag a thing only once the button has been down for 100 ms by the clock. */
static void hold_button(void) {
    gui_press(1);
    gint64 until = g_get_monotonic_time() + 110 * G_TIME_SPAN_MILLISECOND;
    GUI_WAIT(g_get_monotonic_time() > until);
}

void gui_drag(GtkWidget *from, double from_x, double from_y, GtkWidget *to, double to_x, double to_y) {
    graphene_point_t target = gui_screen_point(to, to_x, to_y);
    gui_move(from, from_x, from_y);
    hold_button();
    glide_to(target);
    gui_release(1);
}

static gboolean bring_between(GtkAdjustment *adjustment, double start, double size, double room) {
    double middle = start + size / 2;
    if (size > room ? middle > 0 && middle < room : start >= 0 && start + size <= room)
        return FALSE;
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + middle - room / 2);
    return TRUE;
}

void gui_scroll_into_view(GtkWidget *widget) {
    g_autoptr(GtkWidget) kept = g_object_ref(widget); /* it may be taken away meanwhile */
    for (GtkWidget *outer = gtk_widget_get_parent(kept); outer && !GTK_IS_NATIVE(outer);
         outer = gtk_widget_get_mapped(kept) ? gtk_widget_get_parent(outer) : NULL) {
        graphene_rect_t box;
        if (!GTK_IS_SCROLLED_WINDOW(outer) || !gtk_widget_compute_bounds(widget, outer, &box))
            continue;
        GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(outer);
        gboolean across = bring_between(gtk_scrolled_window_get_hadjustment(scroller), box.origin.x, box.size.width,
                                        gtk_widget_get_width(outer));
        gboolean down = bring_between(gtk_scrolled_window_get_vadjustment(scroller), box.origin.y, box.size.height,
                                      gtk_widget_get_height(outer));
        if (across || down)
            gui_settle();
    }
}

static void click_at(GtkWidget *widget, double x, double y, int button) {
    gui_move(widget, x, y);
    xdotool("mousedown %d mouseup %d", button, button);
}

static graphene_point_t middle_of(GtkWidget *widget) {
    return gui_screen_point(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
}

/* A widget that has just appeared is not laid out yet, and may move again while the pointer is on its way. */
static void click_middle(GtkWidget *widget, int button) {
    gui_scroll_into_view(widget);
    if (!gtk_widget_is_sensitive(widget))
        gui_fail("The %s to be clicked is switched off", G_OBJECT_TYPE_NAME(widget));
    GtkWidget *aimed = widget; /* a list may be rebuilt meanwhile, with its like in the same place */
    g_object_add_weak_pointer(G_OBJECT(widget), (gpointer *)&aimed);
    graphene_point_t middle = middle_of(widget);
    for (int tries = 0; tries < AIMS && (!tries || !graphene_point_near(&middle, &pointer, 1)); tries++) {
        move_to(middle);
        if (aimed && gtk_widget_get_mapped(aimed))
            middle = middle_of(aimed);
    }
    g_clear_weak_pointer(&aimed);
    xdotool("mousedown %d mouseup %d", button, button);
}

void gui_click(GtkWidget *widget) {
    click_middle(widget, 1);
}

void gui_click_on(const char *name) {
    GUI_WAIT(gtk_widget_is_sensitive(gui_find(name)));
    gui_settle();
    gui_click(gui_find(name));
}

void gui_click_at(GtkWidget *widget, double x, double y) {
    click_at(widget, x, y, 1);
}

void gui_right_click(GtkWidget *widget) {
    click_middle(widget, 3);
}

void gui_right_click_at(GtkWidget *widget, double x, double y) {
    click_at(widget, x, y, 3);
}

void gui_double_click_at(GtkWidget *widget, double x, double y) {
    gui_move(widget, x, y);
    /* Each press starts the timer afresh, so with no time left the second one ends the series. */
    g_object_set(gtk_settings_get_default(), "gtk-double-click-time", 60000, NULL);
    xdotool("mousedown 1 mouseup 1");
    g_object_set(gtk_settings_get_default(), "gtk-double-click-time", 0, NULL);
    xdotool("mousedown 1 mouseup 1");
}

void gui_key(const char *keys) {
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);
    for (char **key = each; *key; key++)
        xdotool("key --delay 0 %s", *key);
}

void gui_key_down(const char *key) {
    xdotool("keydown %s", key);
}

void gui_key_up(const char *key) {
    xdotool("keyup %s", key);
}

void gui_type(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (line != lines)
            gui_key("Return");
        if (**line)
            run_xdotool((const char *const[]){"xdotool", "type", "--delay", "1", "--", *line, NULL});
    }
}

void gui_fill(GtkWidget *entry, const char *text) {
    gui_click(entry);
    gui_key(*text ? "ctrl+a" : "ctrl+a BackSpace");
    if (*text)
        gui_type(text);
}

void gui_choose_file(const char *path) {
    GUI_WAIT(GTK_IS_FILE_CHOOSER(gui_top_window()));
    gui_settle();
    gboolean saving = gtk_file_chooser_get_action(GTK_FILE_CHOOSER(gui_top_window())) == GTK_FILE_CHOOSER_ACTION_SAVE;
    gui_key(saving ? "ctrl+a" : "ctrl+l");
    /* In one piece, since the chooser completes what is typed as soon as it has read the folder. */
    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), path);
    gui_key("ctrl+v");
    GUI_WAIT(g_str_equal(gtk_editable_get_text(GTK_EDITABLE(gtk_window_get_focus(gui_top_window()))), path));
    GUI_WAIT(gtk_widget_is_sensitive(gui_find(saving ? "Save" : "Open")));
    gui_key("Return");
    GUI_WAIT(!GTK_IS_FILE_CHOOSER(gui_top_window()));
    gui_settle();
    gui_overlook_leaks(FALSE);
}

void gui_cancel_chooser(void) {
    GUI_WAIT(GTK_IS_FILE_CHOOSER(gui_top_window()));
    gtk_dialog_response(GTK_DIALOG(gui_top_window()), GTK_RESPONSE_CANCEL);
    GUI_WAIT(!GTK_IS_FILE_CHOOSER(gui_top_window()));
    gui_settle();
    gui_overlook_leaks(FALSE);
}
