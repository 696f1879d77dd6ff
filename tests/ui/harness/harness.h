/* Drives the real editor as a designer would: a private X server, pointer and keys from xdotool, and the editor's own
 * window in this process, so that a test can also ask the project what happened.
 *
 *     int main(int argc, char **argv) {
 *         gui_init(&argc, &argv);
 *         g_test_add_func("/library/adds-a-need", test_adds_a_need);
 *         return gui_run();
 *     }
 *
 * Every input call returns once the editor has handled the input and drawn a frame. Whatever fails leaves a picture of
 * the screen in the build folder. BECKON_TEST_SCREEN=1920x1080, BECKON_TEST_DARK=1 and BECKON_TEST_ANIMATED=1 change
 * how a run starts, and BECKON_TEST_PATIENCE=5 gives up waiting after five seconds. */
#pragma once

#include "ui/context/context.h"

void gui_init(int *argc, char ***argv); /* also g_test_init(); the home folder is new, and holds only the samples */
int gui_run(void);

/* ---- Windows. There is one at a time: each of these closes the one before. The window owns the context. ---- */

/* A copy of a package, given by its path from the top of the source tree ("samples/house"), in the real window. */
EdContext *gui_open(const char *package);
EdContext *gui_open_project(EdProject *project); /* such as ed_project_new("test"); takes the reference over */
GtkWindow *gui_open_welcome(void);
void gui_show(GtkWidget *widget); /* any widget alone, in a bare window */
void gui_close(void);             /* asks nothing, and leaves no draft */

GtkWindow *gui_window(void);
GtkWindow *gui_top_window(void);        /* the one that takes input: the newest dialog, else that one */
EdContext *gui_context(void);           /* null on the welcome page */
void gui_resize(int width, int height); /* 1280 × 720 at first; 1920 × 1080 at most */
void gui_set_dark(gboolean dark);
void gui_set_animations(gboolean animated);

/* A path in a folder that goes when the test program ends. The harness owns the text. */
const char *gui_temp_path(const char *name);
const char *gui_source_path(const char *path); /* from the top of the source tree; owned likewise */

void gui_end_with_parent(gpointer data); /* a child set-up, for a process that must not outlast a failed test */

/* ---- Waiting ---- */

/* Runs the main loop until the condition holds; fails the test after two minutes. */
#define GUI_WAIT(condition)                                                                                            \
    for (gint64 gui_since = g_get_monotonic_time(); !(condition);)                                                     \
    gui_wait_step(gui_since, G_STRLOC, #condition)

void gui_wait_step(gint64 since, const char *where, const char *what);
void gui_settle(void); /* until input is handled, the project is checked and a frame is drawn */

/* ---- Finding widgets ----
 *
 * A name is, in this order: a gtk_widget_set_name() or an id in a .ui file; a label's whole text; a tooltip; an entry's
 * placeholder. One that ends in * matches by its start. Only mapped widgets count. An open popover is searched first,
 * and a modal dialog alone. `parent` may be null. */

GtkWidget *gui_find(const char *name); /* waits for it */
GtkWidget *gui_find_in(GtkWidget *parent, const char *name);
GtkWidget *gui_find_type(GtkWidget *parent, GType type);
GtkWidget *gui_peek(GtkWidget *parent, const char *name); /* does not wait; null if it is not there */

/* ---- Input. Points are in the widget's own coordinates. A click first scrolls its widget into view. ---- */

void gui_click(GtkWidget *widget);
void gui_click_on(const char *name);
void gui_click_at(GtkWidget *widget, double x, double y);
void gui_double_click_at(GtkWidget *widget, double x, double y);
void gui_right_click(GtkWidget *widget);
void gui_right_click_at(GtkWidget *widget, double x, double y);
void gui_scroll_into_view(GtkWidget *widget);

void gui_move(GtkWidget *widget, double x, double y);  /* jumps */
void gui_glide(GtkWidget *widget, double x, double y); /* in several motions, as a drag needs */
void gui_press(int button);                            /* 1 left, 2 middle, 3 right; 4 and 5 turn the wheel */
void gui_release(int button);
void gui_drag(GtkWidget *from, double from_x, double from_y, GtkWidget *to, double to_x, double to_y);

void gui_key(const char *keys); /* "ctrl+z", "Return", or several: "Tab Tab space" */
void gui_key_down(const char *key);
void gui_key_up(const char *key);
void gui_type(const char *text);                   /* a line break is the Return key */
void gui_fill(GtkWidget *entry, const char *text); /* clicks it, selects all, and types */

/* Call the first before whatever opens a file chooser, and one of the others to answer it. */
void gui_expect_chooser(void);
void gui_choose_file(const char *path);
void gui_cancel_chooser(void);

/* ---- Pictures ---- */

void gui_screenshot(const char *path); /* the window as a PNG, with its popovers and dialogs */

/* The same, as NAME.png in the folder that BECKON_TEST_PICTURES names. Without that it does nothing. */
void gui_picture(const char *name);
