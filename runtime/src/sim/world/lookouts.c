/* Lookouts. */
#include "sim/world/lookouts.h"

#include "sim/world/awaiting.h"
#include "sim/world/pose.h"
#include "sim/world/surroundings.h"
#include "sim/world/traits.h"

enum { MOST_WATCHED = 16 };

/* Some of a definition look out for a label. */
typedef struct BkLookouts {
    const BkType *type;
    BkSymbol label;
    double radius; /* the greatest */
} BkLookouts;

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

typedef struct Survey {
    BkSweep sweep;
    const BkLookout *lookout;
    const BkObject **found; /* the first MOST_WATCHED */
    uint32_t count;
    bool is_vague; /* watching those would not tell of every change */
} Survey;

static void count_in(BkSweep *sweep, const BkObject *object) {
    Survey *survey = (Survey *)sweep;
    const BkLookout *lookout = survey->lookout;
    if (object == lookout->centre || !bk_is(object, lookout->label) ||
        !may_come_within(object, (BkVector){sweep->x, sweep->y, 0}, lookout->radius + lookout->ahead))
        return;
    survey->is_vague |= survey->count == MOST_WATCHED || lookout->ahead > 0 || !bk_is_at_rest(object);
    if (!survey->is_vague)
        survey->found[survey->count] = object;
    if (++survey->count >= lookout->limit && survey->is_vague)
        sweep->radius = -1;
}

bool bk_post_lookout(BkSim *sim, const BkLookout *lookout) {
    BkObject *centre = lookout->centre;
    if (!centre->type->is_physical)
        return false;
    BkVector here = bk_position(sim, centre);
    double radius = lookout->radius + lookout->ahead;
    const BkObject *found[MOST_WATCHED];
    Survey survey = {{.x = here.x, .y = here.y, .radius = radius, .visit = count_in}, lookout, found, 0, false};
    bk_sweep_label(sim, lookout->label, &survey.sweep);
    uint32_t watched = survey.count >= lookout->limit ? survey.count : 0;
    if (watched && survey.is_vague)
        return false;
    for (uint32_t i = 0; i < watched; i++)
        bk_watch(sim, (BkObject *)found[i], lookout->waiter);
    if (watched) /* whether they are on one floor */
        bk_await_world(sim, lookout->waiter, BK_TOPIC_GROUND, 0);
    uint32_t at = 0;
    while (at < sim->lookouts.count &&
           (sim->lookouts.items[at].type != centre->type || sim->lookouts.items[at].label != lookout->label))
        at++;
    if (at == sim->lookouts.count)
        BK_PUSH(&sim->pool, sim->lookouts, (BkLookouts){centre->type, lookout->label, radius});
    sim->lookouts.items[at].radius = bk_max(sim->lookouts.items[at].radius, radius);
    bk_grid_mark(&bk_herd(sim, centre->type)->grid, centre, 0, BK_MARK_LOOKOUT);
    return true;
}

typedef struct Alarm {
    BkSweep sweep;
    BkSim *sim;
    const BkObject *comer;
    double radius;
} Alarm;

static void alert(BkSweep *sweep, const BkObject *centre) {
    const Alarm *alarm = (Alarm *)sweep;
    BkSim *sim = alarm->sim;
    if (centre == alarm->comer || !may_come_within(alarm->comer, bk_position(sim, centre), alarm->radius))
        return;
    bk_grid_mark(&bk_herd(sim, centre->type)->grid, centre, BK_MARK_LOOKOUT, 0);
    bk_wake_awaiters(sim, (BkObject *)centre);
}

void bk_alert_lookouts(BkSim *sim, const BkObject *object) {
    const BkGrid *own = &bk_herd(sim, object->type)->grid;
    const BkGridEntry *entry = &own->entries.items[object->entry];
    double slack = bk_is_at_rest(object) && object->type->is_physical
                       ? bk_level_distance(object->position, (BkVector){entry->x, entry->y, 0})
                       : own->slack;
    for (const BkLookouts *some = sim->lookouts.items; some < sim->lookouts.items + sim->lookouts.count; some++) {
        Alarm alarm = {
            {.x = entry->x, .y = entry->y, .radius = some->radius + slack, .visit = alert, .all = BK_MARK_LOOKOUT},
            sim,
            object,
            some->radius};
        if (bk_is(object, some->label))
            bk_grid_sweep(&bk_herd(sim, some->type)->grid, &alarm.sweep);
    }
}
