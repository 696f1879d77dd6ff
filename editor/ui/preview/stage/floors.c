/* Which floor of a building is on show. */
#include "core/building/building.h"
#include "ui/preview/stage/stage.h"

static const double STOREY = 3; /* the height of a new floor over its neighbour */

uint32_t ed_stage_get_floor(EdStage *self, BkFloorInfo *floor) {
    uint32_t index = ed_view_floor_at(self->session, self->height);
    ed_view_floor(self->session, index, floor);
    return index;
}

void ed_stage_show_height(EdStage *self, double z) {
    bool changes = ed_view_floor_at(self->session, z) != ed_view_floor_at(self->session, self->height);
    self->height = z;
    if (changes)
        ed_stage_changed(self);
}

void ed_stage_change_floor(EdStage *self, int step) {
    BkFloorInfo floor;
    gint64 index = (gint64)ed_stage_get_floor(self, &floor) + step;
    if (step == 0 || index < 0 || !ed_view_floor(self->session, (uint32_t)index, &floor))
        return;
    ed_stage_set_following(self, false);
    ed_stage_show_height(self, floor.z);
}

void ed_stage_add_floor(EdStage *self, int direction) {
    BkFloorInfo floor;
    ed_view_floor(self->session, ed_view_floor_at(self->session, direction * (double)G_MAXINT), &floor);
    ed_stage_set_following(self, false);
    self->height = floor.z + direction * STOREY;
    ed_build_storey(self->project, ed_session_get_scene(self->session), self->height);
}
