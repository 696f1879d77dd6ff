/* Handles the preview in the real window: finds its parts, and points at its objects and tiles. */
#include "ui/preview/handle.h"

EdStage *preview_stage(void) {
    return ed_preview_get_stage(gui_find("preview-pane"));
}

EdSession *preview_session(void) {
    return preview_stage()->session;
}

GtkWidget *preview_map(void) {
    return gui_find("preview-map");
}

BkVector preview_tile(double x, double y) {
    return ed_camera_to_pixel(&ed_map_get_layout(ED_MAP(preview_map()))->camera, (BkVector){x, y, 0});
}

BkVector preview_object(const char *name) {
    BkObjectId object = 0;
    GUI_WAIT(bk_world_find(ed_session_get_world(preview_session()), name, &object) == BK_OK);
    const EdFigure *figure = ed_layout_find(ed_map_get_layout(ED_MAP(preview_map())), object);
    g_assert_nonnull(figure);
    return ed_bounds_centre(figure->box);
}

void preview_click(BkVector pixel) {
    gui_click_at(preview_map(), pixel.x, pixel.y);
}

void preview_drag(BkVector from, BkVector to) {
    gui_drag(preview_map(), from.x, from.y, preview_map(), to.x, to.y);
}

void preview_show_page(const char *title) {
    gui_click(gui_find_in(gui_find("preview-tabs"), title));
}

void preview_pause(void) {
    if (ed_session_is_playing(preview_session()))
        gui_click_on("preview-play");
    GUI_WAIT(!ed_session_is_busy(preview_session()));
}

void preview_play(const char *speed) {
    gui_click_on("preview-speed");
    gui_click_on(speed);
    gui_find_in(gui_find("preview-speed"), speed);
}

EdProject *preview_open_paused(const char *package, uint64_t tick) {
    EdProject *project = ed_context_get_project(gui_open(package));
    EdSession *session = preview_session();
    GUI_WAIT(ed_session_get_tick(session) > 0);
    preview_pause();
    gui_click_on("preview-restart");
    ed_session_seek(session, tick);
    while (ed_session_is_busy(session))
        ed_session_advance(session, 0, G_MAXINT32);
    gui_settle();
    return project;
}
