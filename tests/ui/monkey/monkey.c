/* Sets the monkey on a package, with animations on. Nothing may crash, warn or leak; the window goes on taking clicks;
 * undoing everything gives back the first bytes; and what is saved opens equal.
 *
 * BECKON_MONKEY_SEED=N makes one longer run in place of the short ones, in which the preview plays on between moves. */
#include "ui/monkey/monkey.h"

#include "cli/spawn.h"
#include "core/project/disk.h"
#include "ui/preview/handle.h"

enum { SHORT_RUN = 80, LONG_RUN = 300, MOVES_IN_A_DIALOG = 4 };

/* ---- The cage ---- */

static gboolean refuse(void) {
    return TRUE;
}

static void keep_in_this_package(void) {
    static const char *const ways_out[] = {"open",    "open-folder",    "new-package",
                                           "save-as", "save-as-folder", "close-package"};
    for (gsize i = 0; i < G_N_ELEMENTS(ways_out); i++)
        g_object_set(g_action_map_lookup_action(G_ACTION_MAP(gui_window()), ways_out[i]), "enabled", FALSE, NULL);
    g_object_set(g_action_map_lookup_action(G_ACTION_MAP(g_application_get_default()), "about"), "enabled", FALSE,
                 NULL);
    g_signal_connect(gui_window(), "close-request", G_CALLBACK(refuse), NULL);
    g_object_set(gtk_settings_get_default(), "gtk-titlebar-right-click", "none", "gtk-titlebar-double-click", "none",
                 NULL);
}

/* A report that is asked for opens in a browser that does nothing. */
static void install_browser(void) {
    write_text(gui_temp_path("home/.local/share/applications/nothing.desktop"),
               "[Desktop Entry]\nType=Application\nName=Nothing\nExec=true %u\n");
    write_text(gui_temp_path("home/.config/mimeapps.list"),
               "[Default Applications]\ntext/html=nothing.desktop\ntext/plain=nothing.desktop\n");
}

/* A file chooser would let the monkey loose on the disk, so it takes no input, and is cancelled after the move. */
static void on_windows_changed(GListModel *windows, guint position, guint removed G_GNUC_UNUSED, guint added) {
    g_autoptr(GtkWidget) window = added ? g_list_model_get_item(windows, position) : NULL;
    if (window && GTK_IS_FILE_CHOOSER(window))
        gtk_widget_set_sensitive(window, FALSE);
}

/* The linker puts this before GTK's own, whose leaks begin before there is a window to notice. */
__typeof__(gtk_file_chooser_native_new) __real_gtk_file_chooser_native_new;

GtkFileChooserNative *__wrap_gtk_file_chooser_native_new(const char *title, GtkWindow *parent,
                                                         GtkFileChooserAction action, const char *accept,
                                                         const char *cancel) {
    gui_expect_chooser();
    return __real_gtk_file_chooser_native_new(title, parent, action, accept, cancel);
}

/* GTK 4.8's emoji chooser leaks as it searches, and if it is closed while it fills, so no text field offers it. */
static gboolean on_map(GSignalInvocationHint *hint G_GNUC_UNUSED, guint count G_GNUC_UNUSED, const GValue *arguments,
                       gpointer data G_GNUC_UNUSED) {
    GObject *widget = g_value_get_object(arguments);
    if (GTK_IS_TEXT(widget) || GTK_IS_TEXT_VIEW(widget)) {
        GtkInputHints hints;
        g_object_get(widget, "input-hints", &hints, NULL);
        g_object_set(widget, "input-hints", hints | GTK_INPUT_HINT_NO_EMOJI, NULL);
    }
    return TRUE;
}

static void close_dialog(void) {
    GtkWindow *dialog = gui_top_window();
    if (GTK_IS_FILE_CHOOSER(dialog))
        gui_cancel_chooser();
    else
        gtk_window_close(dialog);
    gui_settle();
}

static void come_to_rest(void) {
    monkey_wait_for_slides();
    ed_context_commit(gui_context());
    GUI_WAIT(!ed_project_is_saving(monkey_project()));
    GtkWidget *preview = gui_peek(GTK_WIDGET(gui_window()), "preview-pane");
    if (preview)
        ed_session_set_playing(ed_preview_get_stage(preview)->session, false);
    gui_settle();
}

/* ---- What must hold ---- */

static void assert_files_equal(EdFiles *actual, EdFiles *expected, const char *when) {
    g_autoptr(GPtrArray) keys = ed_files_compare(actual, expected);
    if (keys->len > 0)
        g_error("%s differs %s", (const char *)keys->pdata[0], when);
}

static void assert_package_is(EdFiles *expected, const char *when) {
    g_autoptr(EdFiles) actual = ed_project_copy_files(monkey_project());
    assert_files_equal(actual, expected, when);
}

static void assert_takes_clicks(void) {
    while (gui_top_window() != gui_window())
        close_dialog();
    for (int depth = 0; depth < 3 && monkey_find_popover(); depth++)
        gui_key("Escape");
    GtkToggleButton *button = GTK_TOGGLE_BUTTON(gui_find("Show Preview"));
    gboolean was_active = gtk_toggle_button_get_active(button);
    gui_click(GTK_WIDGET(button));
    GUI_WAIT(gtk_toggle_button_get_active(button) != was_active);
}

static void assert_saves_whole(void) {
    GActionGroup *actions = G_ACTION_GROUP(gui_window());
    g_action_group_activate_action(actions, "keep-mine", NULL);
    GUI_WAIT(monkey_disk_is_known());
    g_action_group_activate_action(actions, "save", NULL);
    GUI_WAIT(!ed_project_is_modified(monkey_project()));
    g_autoptr(EdFiles) disk = monkey_read_disk();
    assert_package_is(disk, "once it is saved and opened again");
}

static void assert_undoes_whole(const Monkey *self) {
    g_autoptr(EdFiles) last = ed_project_copy_files(monkey_project());
    guint steps = 0;
    while (ed_project_undo(monkey_project()))
        steps++;
    assert_package_is(self->first, "once everything is undone");
    while (steps-- > 0)
        g_assert_true(ed_project_redo(monkey_project()));
    assert_package_is(last, "once everything is redone");
    gui_settle();
}

/* ---- Runs ---- */

/* A seed that three divides edits a package file; any other a source folder. */
static void open_package(const char *package, guint seed) {
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_strdup_printf("monkey%u%s", seed, seed % 3 ? "" : ED_PACKAGE_SUFFIX);
    EdProject *project = ed_project_open(gui_source_path(package), NULL, &error);
    g_assert_no_error(error);
    ed_project_save_as(project, gui_temp_path(name), &error);
    g_assert_no_error(error);
    gui_open_project(project);
    keep_in_this_package();
}

static void run(const char *package, guint seed, guint moves, gboolean is_steady) {
    g_test_message("seed %u, on %s", seed, package);
    open_package(package, seed);
    g_autoptr(GRand) random = g_rand_new();
    g_autoptr(EdFiles) first = ed_project_copy_files(monkey_project());
    Monkey monkey = {random, is_steady, first};
    for (guint move = 0, in_dialog = 0; move < moves; move++) {
        if (is_steady)
            come_to_rest();
        g_rand_set_seed_array(random, (guint32[]){seed, move}, 2);
        monkey_move(&monkey);
        in_dialog = gui_top_window() != gui_window() ? in_dialog + 1 : 0;
        if (in_dialog > MOVES_IN_A_DIALOG || GTK_IS_FILE_CHOOSER(gui_top_window()))
            close_dialog();
    }
    come_to_rest();
    assert_takes_clicks();
    come_to_rest();
    assert_saves_whole();
    assert_undoes_whole(&monkey);
    gui_close();
}

static void test_short_runs(void) {
    run("tests/cases/reasons", 1, SHORT_RUN, TRUE);
    run("tests/cases/food", 3, SHORT_RUN, TRUE);
}

static void test_long_run(gconstpointer text) {
    static const char *const packages[] = {"samples/house",  "samples/tavern", "tests/cases/reasons",
                                           "samples/colony", "samples/guards", "tests/cases/food"};
    guint seed = (guint)g_ascii_strtoull(text, NULL, 10);
    const char *package = packages[seed % G_N_ELEMENTS(packages)];
    run(g_file_test(gui_source_path(package), G_FILE_TEST_IS_DIR) ? package : packages[0], seed, LONG_RUN, FALSE);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    gui_set_animations(TRUE);
    install_browser();
    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), "7"); /* GTK leaks if it is empty */
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed), NULL);
    g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
    const char *seed = g_getenv("BECKON_MONKEY_SEED");
    if (seed)
        g_test_add_data_func("/monkey/a-long-run-breaks-nothing", seed, test_long_run);
    else
        g_test_add_func("/monkey/short-runs-break-nothing", test_short_runs);
    return gui_run();
}
