/* The real program, in a process of its own: its first start, and its death. */
#include "ui/harness/harness.h"

#include "cli/spawn.h"
#include "core/project/disk.h"
#include "ui/app/window.h"

#include <signal.h>

static GSubprocess *start_editor(const char *package) {
    g_autoptr(GError) error = NULL;
    GSubprocess *editor = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, g_getenv("BECKON_EDITOR"), package, NULL);
    g_assert_no_error(error);
    return editor;
}

/* Gives the keyboard to the visible window with this title, if there is one. */
static gboolean focus_window(const char *pattern) {
    g_autoptr(Outcome) outcome =
        spawn("xdotool", "search", "--onlyvisible", "--name", pattern, "windowfocus", "--sync");
    return outcome->status == 0;
}

static gboolean has_draft_of(const char *words) {
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "beckon", "drafts", NULL);
    g_autoptr(Outcome) outcome = spawn("grep", "-rqsF", "--include=*.draft", words, folder);
    return outcome->status == 0;
}

static void add_object(const char *window, const char *name) {
    GUI_WAIT(focus_window(window));
    gui_key("ctrl+n");
    GUI_WAIT(focus_window("^New Object$"));
    gui_type(name);
    gui_key("Return");
}

static void end_with(GSubprocess *editor, int signal) {
    g_subprocess_send_signal(editor, signal);
    g_assert_true(g_subprocess_wait(editor, NULL, NULL));
}

static void test_the_first_start_needs_nothing(void) {
    g_assert_false(g_file_test(g_get_user_state_dir(), G_FILE_TEST_EXISTS));
    g_autoptr(GSubprocess) editor = start_editor(NULL);
    GUI_WAIT(focus_window("^Beckon$"));
    gui_key("ctrl+q");
    g_assert_true(g_subprocess_wait_check(editor, NULL, NULL));
}

static void test_work_survives_a_kill(void) {
    const char *path = gui_temp_path("work");
    g_autoptr(EdProject) empty = ed_project_new("work");
    g_assert_true(ed_project_save_as(empty, path, NULL));
    g_autoptr(GSubprocess) editor = start_editor(path);
    add_object("^Work$", "Hat stand");
    GUI_WAIT(has_draft_of("Hat stand"));
    end_with(editor, SIGKILL);

    ed_window_open(ED_WINDOW(gui_open_welcome()), path, NULL);
    gui_find("Unsaved work was recovered");
    gui_find("library-object-hat_stand");
    gui_key("ctrl+s");
    GUI_WAIT(!has_draft_of("Hat stand"));
    g_assert_true(g_file_test(gui_temp_path("work/objects/hat_stand.xml"), G_FILE_TEST_EXISTS));
    gui_close();
}

static void test_work_that_was_never_saved_survives_a_logout(void) {
    g_autofree char *sample = g_build_filename(g_get_user_data_dir(), "beckon", "samples", "guards", NULL);
    g_autoptr(GSubprocess) editor = start_editor(sample);
    add_object("^Guards$", "Searchlight");
    GUI_WAIT(focus_window("^[^G].* Guards$"));
    end_with(editor, SIGTERM);

    gui_open_welcome();
    gui_picture("unsaved-work");
    gui_click_on("Recover");
    EdProject *project = ed_context_get_project(gui_context());
    g_assert_nonnull(ed_project_find(project, BK_KIND_OBJECT, "searchlight"));
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);
    g_assert_null(ed_project_get_path(project));
    gui_close();
}

static void test_no_display_is_explained(void) {
    assert_refusal(spawn("env", "-u", "DISPLAY", g_getenv("BECKON_EDITOR")), 2, "no display");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/process/the-first-start-needs-nothing", test_the_first_start_needs_nothing);
    g_test_add_func("/process/work-survives-a-kill", test_work_survives_a_kill);
    g_test_add_func("/process/work-that-was-never-saved-survives-a-logout",
                    test_work_that_was_never_saved_survives_a_logout);
    g_test_add_func("/process/no-display-is-explained", test_no_display_is_explained);
    return gui_run();
}
