/* Lookouts. */
#include "sim/world/lookouts.h"

#include "sim/world/awaiting.h"
#include "sim/world/pose.h"
#include "sim/world/surroundings.h"
#include "sim/world/traits.h"

/* Some of a definition look out for a label. */
typedef struct BkLookouts {
    const BkType *type;
    BkSymbol label;
    double radius; /* the greatest */
} BkLookouts;

typedef struct Sighting {
    BkSweep sweep;
    BkSim *sim;
    const BkObject *other; /* the lookout for those that have the label, or the other way round */
    BkSymbol label;
    double radius;
} Sighting;

static bool passes_within(BkVector from, BkVector to, BkVector point, double radius) {
    BkVector way = bk_minus(to, from), off = bk_minus(point, from);
    double along = bk_clamp((off.x * way.x + off.y * way.y) / (way.x * way.x + way.y * way.y + 1e-300), 0, 1);
    return bk_level_distance((BkVector){way.x * along, way.y * along, 0}, off) <= radius * (1 + 1e-9) + 1e-5;
}

/* Before it is next put somewhere, or sets out again. */
static bool may_come_within(const BkObject *object, BkVector point, double radius) {
    if (object->is_held || !object->type->is_physical)
        return true;
    if (bk_is_at_rest(object))
        return passes_within(object->position, object->position, point, radius);
    const BkWalk *walk = &object->agent->walk;
    for (uint32_t leg = 0; leg <= walk->corners.count; leg++)
        if (passes_within(leg ? walk->corners.items[leg - 1] : object->position, bk_leg_end(walk, leg), point, radius))
            return true;
    return false;
}

static void sight(BkSweep *sweep, const BkObject *object) {
    const Sighting *sighting = (Sighting *)sweep;
    if (object != sighting->other && bk_is(object, sighting->label) &&
        may_come_within(object, sighting->other->position, sighting->radius))
        sweep->radius = -1;
}

bool bk_post_lookout(BkSim *sim, BkObject *object, BkSymbol label, double radius) {
    BkHerd *herd = bk_herd(sim, object->type);
    if (!object->type->is_physical || !(object->agent ? bk_is_at_rest(object) : bk_is_stationary(sim, object->type)))
        return false;
    Sighting sighting = {{.x = object->position.x, .y = object->position.y, .radius = radius, .visit = sight},
                         sim,
                         object,
                         label,
                         radius};
    bk_sweep_label(sim, label, &sighting.sweep);
    if (sighting.sweep.radius < 0)
        return false;
    uint32_t at = 0;
    while (at < sim->lookouts.count &&
           (sim->lookouts.items[at].type != object->type || sim->lookouts.items[at].label != label))
        at++;
    if (at == sim->lookouts.count)
        BK_PUSH(&sim->pool, sim->lookouts, (BkLookouts){object->type, label, radius});
    sim->lookouts.items[at].radius = bk_max(sim->lookouts.items[at].radius, radius);
    bk_grid_mark(&herd->grid, object, 0, BK_MARK_LOOKOUT);
    object->is_awaited = true;
    return true;
}

static void alert(BkSweep *sweep, const BkObject *lookout) {
    const Sighting *sighting = (Sighting *)sweep;
    BkSim *sim = sighting->sim;
    if (!may_come_within(sighting->other, lookout->position, sighting->radius))
        return;
    bk_grid_mark(&bk_herd(sim, lookout->type)->grid, lookout, BK_MARK_LOOKOUT, 0);
    bk_wake_awaiters(sim, (BkObject *)lookout);
}

void bk_alert_lookouts(BkSim *sim, const BkObject *object) {
    const BkGrid *own = &bk_herd(sim, object->type)->grid;
    const BkGridEntry *entry = &own->entries.items[object->entry];
    double slack = bk_is_at_rest(object) && object->type->is_physical
                       ? bk_level_distance(object->position, (BkVector){entry->x, entry->y, 0})
                       : own->slack;
    for (const BkLookouts *some = sim->lookouts.items; some < sim->lookouts.items + sim->lookouts.count; some++) {
        Sighting sighting = {
            {.x = entry->x, .y = entry->y, .radius = some->radius + slack, .visit = alert, .all = BK_MARK_LOOKOUT},
            sim,
            object,
            0,
            some->radius};
        if (bk_is(object, some->label))
            bk_grid_sweep(&bk_herd(sim, some->type)->grid, &sighting.sweep);
    }
}
