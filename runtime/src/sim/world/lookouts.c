/* Lookouts. */
#include "sim/world/lookouts.h"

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
    const BkObject *lookout;
    BkSymbol label;
} Sighting;

static void sight(BkSweep *sweep, const BkObject *object) {
    const Sighting *sighting = (Sighting *)sweep;
    if (object != sighting->lookout && bk_is(object, sighting->label))
        sweep->radius = -1;
}

bool bk_post_lookout(BkSim *sim, BkObject *object, BkSymbol label, double radius) {
    BkHerd *herd = bk_herd(sim, object->type);
    if (object->agent || !object->type->is_physical || herd->is_mobile)
        return false;
    Sighting sighting = {
        {.x = object->position.x, .y = object->position.y, .radius = radius, .visit = sight}, sim, object, label};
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
    BkSim *sim = ((Sighting *)sweep)->sim;
    bk_grid_mark(&bk_herd(sim, lookout->type)->grid, lookout, BK_MARK_LOOKOUT, 0);
    bk_wake_awaiters(sim, (BkObject *)lookout);
}

void bk_alert_lookouts(BkSim *sim, const BkObject *object) {
    const BkGrid *own = &bk_herd(sim, object->type)->grid;
    const BkGridEntry *entry = &own->entries.items[object->entry];
    for (const BkLookouts *some = sim->lookouts.items; some < sim->lookouts.items + sim->lookouts.count; some++) {
        Sighting sighting = {
            {.x = entry->x, .y = entry->y, .radius = some->radius + own->slack, .visit = alert, .all = BK_MARK_LOOKOUT},
            sim,
            NULL,
            0};
        if (bk_is(object, some->label))
            bk_grid_sweep(&bk_herd(sim, some->type)->grid, &sighting.sweep);
    }
}
