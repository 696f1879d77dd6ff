/* Pictures of the editor at work on the house, for the README and the manual. */
#include "core/project/project.h"
#include "ui/preview/handle.h"

enum { MORNING_TICKS = 30 * 20 };

static void take_pictures(void) {
    gui_resize(1600, 900);
    g_autoptr(EdProject) house = ed_project_open(gui_source_path("samples/house"), NULL, NULL);
    g_assert_true(ed_project_save_as(house, gui_temp_path("home/house"), NULL));
    gui_open_project(g_object_ref(house));
    preview_pause();
    ed_session_restart(preview_session());
    ed_session_seek(preview_session(), MORNING_TICKS);
    GUI_WAIT(!ed_session_is_busy(preview_session()));
    const BkNode *eat = bk_node_first(ed_project_find(house, BK_KIND_OBJECT, "dining_table"), "interaction");
    ed_context_reveal(gui_context(), bk_node_first(bk_node_first(eat, "graph"), "satisfy"), NULL);
    gui_click_on("why-question");
    gui_click_on("Free will, now");
    gui_move(GTK_WIDGET(gui_window()), 1700, 0);
    gui_picture("editor");
    gui_set_dark(TRUE);
    gui_picture("editor-dark");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/portrait", take_pictures);
    return gui_run();
}
