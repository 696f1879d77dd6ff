/* The test program's life, its window, and waiting. */
#include "ui/harness/harness-private.h"

#include "core/project/disk.h"
#include "ui/app/application.h"
#include "ui/app/window.h"

#include <glib/gstdio.h>
#include <stdlib.h>

enum { PATIENCE_SECONDS = 120 };

static struct {
    GtkApplication *application;
    GtkWindow *window;
    char *folder;
    GStringChunk *paths;
    int width, height;
    guint copies;
} gui = {.width = 1280, .height = 720};

static const char *keep_path(const char *folder, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_string_chunk_insert_const(gui.paths, path);
}

const char *gui_temp_path(const char *name) {
    return keep_path(gui.folder, name);
}

const char *gui_source_path(const char *path) {
    return keep_path(BECKON_SOURCE_ROOT, path);
}

/* Nothing of the developer's desktop may reach a test, and nothing of a test may reach the desktop. */
static void isolate(void) {
    static const char *const settings[][2] = {{"GDK_BACKEND", "x11"},
                                              {"GSK_RENDERER", "cairo"},
                                              {"GDK_DEBUG", "gl-disable"},
                                              {"GDK_SCALE", "1"},
                                              {"GTK_A11Y", "none"},
                                              {"GSETTINGS_BACKEND", "memory"},
                                              {"GIO_USE_VFS", "local"},
                                              {"GTK_USE_PORTAL", "0"},
                                              {"ADW_DISABLE_PORTAL", "1"},
                                              {"GTK_IM_MODULE", "simple"},
                                              {"LC_ALL", "C.UTF-8"},
                                              {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                                              {"GIO_USE_VOLUME_MONITOR", "unix"}};
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    static const char *const unset[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",  "XDG_CACHE_HOME",
                                        "BECKON_GAMES",    "GTK_THEME",     "WAYLAND_DISPLAY", "LANGUAGE"};
    for (gsize i = 0; i < G_N_ELEMENTS(unset); i++)
        g_unsetenv(unset[i]);
    g_assert_no_errno(g_mkdir(gui_temp_path("home"), 0700));
    g_setenv("HOME", gui_temp_path("home"), TRUE);
    g_setenv("XDG_RUNTIME_DIR", gui.folder, TRUE);
    g_assert_no_errno(g_mkdir_with_parents(gui_temp_path("home/.local/share/beckon"), 0700));
    g_assert_no_errno(symlink(gui_source_path("samples"), gui_temp_path("home/.local/share/beckon/samples")));
}

void gui_init(int *argc, char ***argv) {
    gui_grow_quarks();
    gui.folder = g_dir_make_tmp("beckon-gui-XXXXXX", NULL);
    g_assert_nonnull(gui.folder);
    gui.paths = g_string_chunk_new(1024);
    isolate();
    g_test_init(argc, argv, NULL);
    gui_display_start();

    gui.application = ed_application_new();
    g_assert_true(g_application_register(G_APPLICATION(gui.application), NULL, NULL));
    gui_overlook_motion_events();
    /* No two clicks make a double click, and no press a long one, however slow or fast the machine is. */
    g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", FALSE, "gtk-double-click-time", 0,
                 "gtk-long-press-time", 600000, "gtk-font-name", "Cantarell 11", "gtk-decoration-layout", ":close",
                 "gtk-xft-antialias", 1, "gtk-xft-hinting", 1, "gtk-xft-hintstyle", "hintslight", "gtk-xft-rgba",
                 "none", NULL);

    /* Without a compositor GTK draws a thick frame in place of a window's shadow. */
    g_autoptr(GtkCssProvider) frames = gtk_css_provider_new();
    gtk_css_provider_load_from_data(frames,
                                    "window.solid-csd { padding: 0; box-shadow: none; outline: 1px solid "
                                    "alpha(@window_fg_color, 0.3); outline-offset: -1px; }",
                                    -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(frames),
                                               GTK_STYLE_PROVIDER_PRIORITY_USER);

    char *rest = (char *)g_getenv("BECKON_TEST_SCREEN");
    if (rest && strchr(rest, 'x')) {
        gui.width = (int)g_ascii_strtoll(rest, &rest, 10);
        gui.height = (int)g_ascii_strtoll(rest + 1, NULL, 10);
    }
    if (g_getenv("BECKON_TEST_DARK"))
        gui_set_dark(TRUE);
    gui_set_animations(g_getenv("BECKON_TEST_ANIMATED") != NULL);
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) dir = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

int gui_run(void) {
    int status = g_test_run();
    gui_close();
    remove_tree(gui.folder);
    return status;
}

void gui_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *name = g_path_get_basename(g_get_prgname());
    g_autofree char *path = g_strdup_printf("%s/%s-failure.png", BECKON_BUILD_ROOT, name);
    g_autoptr(GdkTexture) screen = gui_capture(G_MAXINT, G_MAXINT);
    gdk_texture_save_to_png(screen, path);
    g_error("%s (the screen is in %s)", message, path);
}

/* ---- Waiting ---- */

static gboolean keep_waking(gpointer data G_GNUC_UNUSED) {
    return G_SOURCE_CONTINUE;
}

static int patience(void) {
    const char *seconds = g_getenv("BECKON_TEST_PATIENCE");
    return seconds ? (int)g_ascii_strtoll(seconds, NULL, 10) : PATIENCE_SECONDS;
}

void gui_wait_step(gint64 since, const char *where, const char *what) {
    if (g_get_monotonic_time() - since > (gint64)patience() * G_USEC_PER_SEC)
        gui_fail("%s: waited in vain for %s", where, what);
    guint alarm = g_timeout_add(10, keep_waking, NULL);
    g_main_context_iteration(NULL, TRUE);
    g_source_remove(alarm);
}

GtkWindow *gui_top_window(void) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(GTK_WIDGET(window)) && (window == gui.window || gtk_window_get_transient_for(window)))
            return window;
    }
    return gui.window;
}

static void wait_for_frame(GtkWindow *window) {
    g_object_ref(window);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    if (clock) {
        g_object_ref(clock);
        gint64 frame = gdk_frame_clock_get_frame_counter(clock);
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
        GUI_WAIT(gdk_frame_clock_get_frame_counter(clock) > frame || !gtk_widget_get_mapped(GTK_WIDGET(window)));
        g_object_unref(clock);
    }
    g_object_unref(window);
}

/* A running preview always has more to do, so there is a limit. */
static void drain(void) {
    gdk_display_sync(gdk_display_get_default());
    gint64 until = g_get_monotonic_time() + 50 * G_TIME_SPAN_MILLISECOND;
    while (g_main_context_iteration(NULL, FALSE) && g_get_monotonic_time() < until)
        continue;
}

static void set_flag(gpointer flag) {
    *(gboolean *)flag = TRUE;
}

/* Events outrank idle work, so once that runs they have all been handled. */
static void wait_for_events(void) {
    gdk_display_sync(gdk_display_get_default());
    gboolean idle = FALSE;
    GSource *source = g_main_context_find_source_by_id(NULL, g_idle_add_once(set_flag, &idle));
    g_source_set_priority(source, G_PRIORITY_HIGH_IDLE);
    GUI_WAIT(idle);
}

/* As a window manager would: a dialog goes to the middle of the window, and gets the keyboard. */
static void manage_windows(void) {
    GtkWindow *top = gui_top_window();
    if (!top || !gtk_widget_get_mapped(GTK_WIDGET(top)))
        return;
    if (top != gui.window)
        gui_place_window(top, MAX(0, (gui.width - gtk_widget_get_width(GTK_WIDGET(top))) / 2),
                         MAX(0, (gui.height - gtk_widget_get_height(GTK_WIDGET(top))) / 2));
    gui_focus_window(top);
}

void gui_settle(void) {
    wait_for_events();
    drain();
    GUI_WAIT(!gui_context() || !ed_project_is_checking(ed_context_get_project(gui_context())));
    if (gui_top_window())
        wait_for_frame(gui_top_window());
    manage_windows();
    wait_for_events();
}

/* ---- Windows ---- */

GtkWindow *gui_window(void) {
    return gui.window;
}

EdContext *gui_context(void) {
    return gui.window && ED_IS_WINDOW(gui.window) ? ed_window_get_context(ED_WINDOW(gui.window)) : NULL;
}

void gui_close(void) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint count; (count = g_list_model_get_n_items(windows)) > 0;) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, count - 1);
        gtk_window_destroy(window);
    }
    g_clear_weak_pointer(&gui.window);
    drain();
}

static void forget_window(void) {
    g_clear_weak_pointer(&gui.window);
}

static void present(GtkWindow *window) {
    g_set_weak_pointer(&gui.window, window);
    g_signal_connect(window, "unrealize", G_CALLBACK(forget_window), NULL);
    gtk_window_set_default_size(window, gui.width, gui.height);
    gtk_window_present(window);
    GUI_WAIT(gtk_widget_get_mapped(GTK_WIDGET(window)) && gtk_widget_get_width(GTK_WIDGET(window)) > 0);
    gui_settle();
}

GtkWindow *gui_open_welcome(void) {
    gui_close();
    present(GTK_WINDOW(ed_window_new(gui.application)));
    return gui.window;
}

EdContext *gui_open_project(EdProject *project) {
    gui_close();
    EdWindow *window = ed_window_new(gui.application);
    gtk_window_set_default_size(GTK_WINDOW(window), gui.width, gui.height);
    ed_window_set_project(window, project);
    g_object_unref(project);
    present(GTK_WINDOW(window));
    return gui_context();
}

EdContext *gui_open(const char *package) {
    g_autoptr(GError) error = NULL;
    EdProject *project = ed_project_open(gui_source_path(package), NULL, &error);
    g_assert_no_error(error);
    g_autofree char *name = g_path_get_basename(package);
    g_autofree char *folder = g_strdup_printf("%s/copy%u", gui.folder, ++gui.copies);
    g_assert_no_errno(g_mkdir(folder, 0700));
    ed_project_save_as(project, keep_path(folder, name), &error);
    g_assert_no_error(error);
    return gui_open_project(project);
}

void gui_show(GtkWidget *widget) {
    gui_close();
    GtkWidget *window = adw_window_new();
    adw_window_set_content(ADW_WINDOW(window), widget);
    present(GTK_WINDOW(window));
}

void gui_resize(int width, int height) {
    gui.width = width;
    gui.height = height;
    if (!gui.window)
        return;
    int least_width, least_height;
    gtk_widget_measure(GTK_WIDGET(gui.window), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
    gtk_widget_measure(GTK_WIDGET(gui.window), GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
    if (least_width > width || least_height > height)
        gui_fail("The window needs %d × %d", least_width, least_height);
    gtk_window_set_default_size(gui.window, width, height);
    GUI_WAIT(gtk_widget_get_allocated_width(GTK_WIDGET(gui.window)) == width &&
             gtk_widget_get_allocated_height(GTK_WIDGET(gui.window)) == height);
    gui_settle();
}

void gui_set_dark(gboolean dark) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       dark ? ADW_COLOR_SCHEME_FORCE_DARK : ADW_COLOR_SCHEME_FORCE_LIGHT);
    gui_settle();
}

void gui_set_animations(gboolean animated) {
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", animated, NULL);
}

/* ---- Pictures ---- */

void gui_screenshot(const char *path) {
    gui_settle();
    gui_settle();
    wait_for_frame(gui.window);
    g_autoptr(GdkTexture) texture = gui_capture(gtk_widget_get_allocated_width(GTK_WIDGET(gui.window)),
                                                gtk_widget_get_allocated_height(GTK_WIDGET(gui.window)));
    g_assert_true(gdk_texture_save_to_png(texture, path));
}

void gui_picture(const char *name) {
    const char *folder = g_getenv("BECKON_TEST_PICTURES");
    if (!folder)
        return;
    g_assert_no_errno(g_mkdir_with_parents(folder, 0755));
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    gui_screenshot(path);
}
