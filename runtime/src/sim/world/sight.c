/* Who sees whom. */
#include "sim/world/sight.h"

#include "sim/world/pose.h"

#define HALF 0.499 /* of a tile: a line along an edge passes */

typedef struct Sight {
    BkSweep sweep;
    BkView *view;
    const BkObject *x, *y;
    BkVector from, to;
    BkBlindFunction is_opaque;
    void *user;
    bool is_blocked;
} Sight;

/* Narrows the part of the line that lies between two bounds of one axis. */
static void clip(double from, double to, double low, double high, double *enters, double *leaves) {
    if (from == to) {
        *leaves = from < low || from > high ? -1 : *leaves;
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    *enters = bk_max(*enters, bk_min(a, b));
    *leaves = bk_min(*leaves, bk_max(a, b));
}

/* One who stands in a doorway sees out of it. */
static bool is_between(const Sight *sight, const BkObject *object) {
    const BkSim *sim = sight->view->sim;
    BkVector near = bk_position(sim, object);
    if (!bk_nav_same_floor(&sim->nav, near, sight->from))
        return false;
    if (bk_nav_has_tiles(&sim->nav))
        near = (BkVector){bk_nearest(near.x), bk_nearest(near.y), 0};
    BkVector extent = {bk_max(object->type->width - 1, 0), bk_max(object->type->depth - 1, 0), 0};
    BkVector far = bk_plus(near, bk_turned(extent, bk_compass(bk_facing(object))));
    double enters = 0, leaves = 1;
    clip(sight->from.x, sight->to.x, bk_min(near.x, far.x) - HALF, bk_max(near.x, far.x) + HALF, &enters, &leaves);
    clip(sight->from.y, sight->to.y, bk_min(near.y, far.y) - HALF, bk_max(near.y, far.y) + HALF, &enters, &leaves);
    return enters > 0 && enters <= leaves && leaves < 1;
}

static void look_at(BkSweep *sweep, const BkObject *object) {
    Sight *sight = (Sight *)sweep;
    sight->view->work++;
    if (object == sight->x || object == sight->y || object->is_held || !is_between(sight, object))
        return;
    BkView view = {.sim = sight->view->sim, .me = object, .object = object, .asks_opaque = true};
    sight->is_blocked = sight->is_opaque(&view, sight->user);
    sweep->radius = sight->is_blocked ? -1 : sweep->radius;
}

bool bk_is_view_walled(const BkSim *sim, BkVector from, BkVector to) {
    return !bk_nav_same_floor(&sim->nav, from, to) || bk_nav_has_wall_between(&sim->nav, from, to);
}

bool bk_sees_past(BkView *view, const BkObject *x, const BkObject *y, BkBlindFunction is_opaque, void *user) {
    const BkSim *sim = view->sim;
    Sight sight = {.view = view,
                   .x = x,
                   .y = y,
                   .from = bk_position(sim, x),
                   .to = bk_position(sim, y),
                   .is_opaque = is_opaque,
                   .user = user};
    if (!x->type->is_physical || !y->type->is_physical)
        return true;
    if (bk_is_view_walled(sim, sight.from, sight.to))
        return false;
    for (uint32_t i = 0;
         sim->program->uses.opaque && !view->asks_opaque && !sight.is_blocked && i < sim->live_types.count; i++) {
        const BkType *type = sim->live_types.items[i];
        sight.sweep = (BkSweep){.x = (sight.from.x + sight.to.x) / 2,
                                .y = (sight.from.y + sight.to.y) / 2,
                                .radius = bk_level_distance(sight.from, sight.to) / 2 + type->width + type->depth + 2,
                                .visit = look_at};
        if (type->opaque && type->is_physical)
            bk_grid_sweep(&bk_herd(sim, type)->grid, &sight.sweep);
    }
    return !sight.is_blocked;
}

static bool is_opaque_now(BkView *view, void *user) {
    (void)user;
    return bk_holds(view, view->me->type->opaque);
}

bool bk_sees(BkView *view, const BkObject *x, const BkObject *y) {
    return bk_sees_past(view, x, y, is_opaque_now, NULL);
}
