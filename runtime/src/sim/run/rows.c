/* Lines that stand in a row. A run's `point` is its place as if nothing were in the way, so that it moves only when the
 * line does. */
#include "sim/run/rows.h"

#include "sim/body/walks.h"
#include "sim/run/lines.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"

#define AT_THE_FRONT 0.3

static const BkSlot *slot_of(const BkRun *run) {
    return &run->object->type->slots.items[run->slot];
}

bool bk_stands_in_row(const BkRun *run) {
    return run->slot != BK_NO_INDEX && slot_of(run)->line_step && run->offer->interaction->walks &&
           run->object->type->is_physical && !run->object->is_held;
}

static BkVector point_in_row(const BkSim *sim, const BkRun *run, uint32_t steps) {
    BkVector step = *slot_of(run)->line_step;
    BkVector end = bk_offset_point(sim, run->object, (BkVector){step.x * steps, step.y * steps, step.z * steps});
    return bk_plus(bk_access_point(sim, run->object, run->slot, run->access),
                   bk_minus(end, bk_offset_point(sim, run->object, (BkVector){0})));
}

/* The last free floor on the way there from the access point, with no wall before it. */
static BkVector standing_room(const BkSim *sim, const BkRun *run, BkVector point) {
    BkVector access = point_in_row(sim, run, 0), way = bk_minus(point, access), room = access, before = access;
    if (!bk_nav_has_tiles(&sim->nav))
        return bk_in_range(point) ? point : access;
    double tiles = bk_nearest(bk_max(bk_max(fabs(way.x), fabs(way.y)), 1));
    for (uint32_t i = 1; i <= bk_min(tiles, BK_MAX_MAP_SIDE); i++) {
        BkVector at = {access.x + way.x * i / tiles, access.y + way.y * i / tiles, access.z};
        if (!bk_nav_is_free(&sim->nav, at))
            continue;
        if (bk_nav_has_wall_between(&sim->nav, before, at))
            break;
        room = before = at;
    }
    return room;
}

BkVector bk_end_of_row(const BkSim *sim, const BkRun *run) {
    uint32_t there = 0, capacity = slot_of(run)->capacity;
    for (const BkRun *other = run->object->claims; other; other = other->next_on_object)
        there += other->agent != run->agent && (other->admitted || other->phase == BK_IN_LINE) &&
                 bk_claim_covers(other, run->slot);
    return standing_room(sim, run, point_in_row(sim, run, there < capacity ? 0 : there - capacity + 1));
}

bool bk_is_down_the_row(const BkSim *sim, const BkRun *run) {
    return bk_distance(run->point, point_in_row(sim, run, 0)) > AT_THE_FRONT;
}

static BkVector own_point(const BkSim *sim, const BkRun *run) {
    return point_in_row(sim, run, run->admitted ? 0 : bk_place_in_line(run) + 1);
}

bool bk_must_move_up(const BkSim *sim, const BkRun *run) {
    return bk_stands_in_row(run) && !bk_same_point(run->point, own_point(sim, run));
}

/* It ends one walk before it begins the next. Between walks its wait is the line's own. */
BkProgress bk_move_up(BkSim *sim, BkRun *run) {
    if (run->wait.kind == BK_WAIT_TIME && !bk_must_move_up(sim, run))
        return BK_DONE;
    BkProgress progress = run->wait.kind == BK_WAIT_TIME ? BK_DONE : bk_wait_poll(sim, &run->wait);
    if (progress != BK_WAITS && bk_stands_in_row(run) && (progress == BK_AGAIN || bk_must_move_up(sim, run))) {
        run->point = own_point(sim, run);
        run->wait = (BkWait){0};
        progress =
            bk_walk(sim, &run->wait, run->agent, run->agent, standing_room(sim, run, run->point), run->object_id);
    }
    if (progress != BK_WAITS)
        run->wait = (BkWait){.kind = BK_WAIT_TIME, .deadline = run->pursuit.since + bk_ticks(sim, slot_of(run)->wait)};
    return progress == BK_WAITS || (progress == BK_FAILS && run->admitted) ? progress : BK_DONE;
}

void bk_stir_rows(BkSim *sim, const BkObject *object) {
    for (const BkRun *run = object->type->has_rows ? object->claims : NULL; run; run = run->next_on_object)
        if (run->phase == BK_IN_LINE && bk_stands_in_row(run))
            bk_poke(sim, run->agent);
}
