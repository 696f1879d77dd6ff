/* How far an interaction is: the walk to the best access point of a slot with room. */
#include "sim/search/distance.h"

#include "sim/search/soundings.h"
#include "sim/search/takeover.h"
#include "sim/search/waiters.h"
#include "sim/world/holding.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"

enum { BATCH = 16 };

static uint32_t wait_at(const BkSearch *search, BkChoice *choice, uint32_t index) {
    const BkSlot *slot = &choice->object->type->slots.items[index];
    if (slot->capacity == BK_UNLIMITED)
        return 0;
    BkLoad load = bk_slot_load(choice->object, index, search->agent, false);
    if (load.is_mine && search->needs_free_place) /* its own place in line is no free place */
        load.is_mine = bk_slot_load(choice->object, index, search->agent, true).is_mine;
    if (load.is_mine && !(search->is_moving && search->run->object == choice->object))
        return 0;
    BkObjectId heir = 0;
    uint32_t lost = choice->shortage ? bk_places_taken_over(search, choice, index) : 0;
    uint32_t others = load.others - lost + bk_places_kept(search, choice->object, index, &heir);
    if (others < slot->capacity)
        return 0;
    uint32_t ahead = others - slot->capacity + 1;
    if (search->want->urgency > BK_URGENCY_FREE_WILL && load.yielding > lost)
        ahead = ahead > load.yielding - lost ? ahead - (load.yielding - lost) : 1;
    if (!search->needs_free_place && !choice->offer->interaction->gather && ahead <= slot->line)
        return ahead;
    choice->holder = heir;
    choice->rule_index = index;
    return BK_NO_INDEX;
}

uint32_t bk_wait_ahead(const BkSearch *search, BkChoice *choice, uint32_t slot) {
    if (!choice->offer->interaction->claims_all)
        return wait_at(search, choice, slot);
    uint32_t longest = 0;
    for (uint32_t i = 0; i < choice->offer->slot_count; i++) {
        uint32_t ahead = wait_at(search, choice, choice->offer->slots[i]);
        longest = ahead > longest ? ahead : longest;
    }
    return longest;
}

typedef struct Measuring {
    const BkSim *sim;
    BkScratch *scratch;
    const BkObject *agent, *object;
    BkVector origin;
    double within, most;
    bool is_curt; /* the walk is on tiles, and too far is as good as unreachable */
    bool found, has_path;
    uint32_t slot, access;
    double distance;
    const uint64_t *full;
} Measuring;

bool bk_is_walled_off(const BkSim *sim, const BkObject *object, BkVector point) {
    return bk_nav_has_tiles(&sim->nav) &&
           bk_nav_has_wall_between(&sim->nav, bk_offset_point(sim, object, (BkVector){0}), point);
}

static void take_if_better(Measuring *m, uint32_t slot, uint32_t access, double distance, double extra) {
    m->has_path |= distance >= 0;
    double cost = distance + extra;
    if (distance < 0 || distance > m->within || cost > m->most || (m->found && cost == m->most))
        return;
    m->found = true;
    m->most = cost;
    m->slot = slot, m->access = access, m->distance = distance;
}

static void measure_slot(Measuring *m, uint32_t slot, double extra) {
    const BkSim *sim = m->sim;
    uint32_t count = bk_access_count(m->object, slot);
    if (!m->object->type->is_physical) {
        take_if_better(m, slot, 0, 0, extra);
        return;
    }
    if (bk_nav_is_straight(&sim->nav)) {
        for (uint32_t i = 0; i < count; i++)
            take_if_better(m, slot, i, bk_distance(m->origin, bk_access_point(sim, m->object, slot, i)), extra);
        return;
    }
    for (uint32_t first = 0, step = bk_nav_walks_tiles(&sim->nav) ? 1 : BATCH; first < count; first += step) {
        BkVector points[BATCH];
        double distances[BATCH], cutoff = bk_min(m->within, bk_max(m->most - extra, 0) * (1 + 1e-9) + 1e-9);
        bool must_beat = m->found && m->slot == slot && bk_nav_walks_tiles(&sim->nav);
        if (must_beat) /* a tie would lose, and is dear to prove; two walks that differ do so by more than this */
            cutoff = bk_min(cutoff, m->distance - 1e-5);
        uint32_t many = count - first < step ? count - first : step;
        for (uint32_t i = 0; i < many; i++)
            points[i] = bk_access_point(sim, m->object, slot, first + i);
        if (m->found && many == 1 && bk_level_distance(m->origin, points[0]) > cutoff + 1.5)
            continue;
        BkNavQuery query = bk_nav_query(sim, m->scratch, m->agent);
        query.is_curt = true;
        if (m->is_curt)
            bk_nav_distances(query, m->origin, points, many, cutoff, distances);
        else
            bk_sound(sim, m->scratch, m->agent, m->origin, points, many, cutoff, distances);
        for (uint32_t i = 0; i < many; i++)
            if (distances[i] >= 0 && !(m->is_curt && distances[i] > cutoff) &&
                bk_is_walled_off(sim, m->object, points[i]))
                distances[i] = BK_UNREACHABLE;
        for (uint32_t i = 0; i < many && !(must_beat && distances[i] > cutoff); i++)
            take_if_better(m, slot, first + i, distances[i], extra);
    }
}

/* A bit for each slot that is sure to have no room for the agent; may be null. */
static const uint64_t *hopeless_slots(const BkSearch *search, const BkChoice *choice) {
    const BkObject *object = choice->object;
    return search->is_wishful || object->type->has_lines || search->agent->agent->claims || choice->shortage
               ? NULL
               : bk_full_slots(object);
}

static void measure_slots(Measuring *m, const BkSearch *search, BkChoice *choice, uint32_t first, uint32_t end) {
    const BkOffer *offer = choice->offer;
    bool has_room = search->is_wishful || !bk_is_contested(choice->object);
    for (uint32_t i = first; i < end && i < offer->slot_count; i++) {
        uint32_t slot = offer->slots[i];
        if (m->full && m->full[slot / 64] >> slot % 64 & 1)
            continue;
        uint32_t ahead = has_room ? 0 : bk_wait_ahead(search, choice, slot);
        if (ahead != BK_NO_INDEX)
            measure_slot(m, slot, bk_line_cost(search->want) * ahead);
    }
}

typedef struct Rows {
    Measuring *m;
    const BkSearch *search;
    BkChoice *choice;
    BkVector origin; /* in the object's own frame */
    double slop;
    bool is_in_order, has_bar;
} Rows;

static double square_to_row(const Rows *rows, uint32_t index) {
    const BkSlotRow *row = &rows->choice->offer->rows[index];
    double dx = rows->origin.x - bk_clamp(rows->origin.x, row->west, row->east);
    double dy = rows->origin.y - bk_clamp(rows->origin.y, row->north, row->south);
    return dx * dx + dy * dy;
}

/* The row at `index` holds `count` slots from `first`. */
static void measure_row(Rows *rows, uint32_t index, uint32_t first, uint32_t count) {
    Measuring *m = rows->m;
    const BkOffer *offer = rows->choice->offer;
    if (first >= offer->slot_count ||
        (m->full && !offer->interaction->slots && count <= 64 && !(~m->full[first / 64] >> first % 64 << (64 - count))))
        return;
    if ((rows->has_bar || m->found) && square_to_row(rows, index) > (m->most + rows->slop) * (m->most + rows->slop))
        return;
    if (count == BK_SLOTS_IN_ROW) {
        measure_slots(m, rows->search, rows->choice, first, first + count);
        return;
    }
    uint32_t half = !rows->is_in_order && square_to_row(rows, 2 * index + 1) < square_to_row(rows, 2 * index);
    measure_row(rows, 2 * index + half, first + half * count / 2, count / 2);
    measure_row(rows, 2 * index + !half, first + !half * count / 2, count / 2);
}

/* The nearest rows set a bar. Then all that can reach it are measured in their order, which settles ties. */
static void measure_rows(Measuring *m, const BkSearch *search, BkChoice *choice) {
    BkVector centre = bk_offset_point(m->sim, m->object, (BkVector){0});
    BkVector south = bk_minus(bk_offset_point(m->sim, m->object, BK_SOUTH), centre);
    BkVector origin = bk_turned(bk_minus(m->origin, centre), (BkVector){-south.x, south.y, 0});
    double slop = (bk_nav_has_tiles(&m->sim->nav) ? 1.5 : 0) + 1e-6 * (1 + bk_length(origin));
    Rows rows = {m, search, choice, origin, slop, false, false};
    uint32_t count = bk_first_row(choice->offer) * BK_SLOTS_IN_ROW;
    m->full = hopeless_slots(search, choice);
    measure_row(&rows, 1, 0, count);
    if (!m->found)
        return;
    m->found = false;
    rows.is_in_order = rows.has_bar = true;
    measure_row(&rows, 1, 0, count);
}

/* The run whose object the agent walks on to after this prerequisite, or null. */
static const BkRun *heading_for(const BkSearch *search) {
    const BkRun *run = search->run && search->want->from == BK_FROM_FIRST ? search->run->parent : NULL;
    bool walks = run && run->object && run->offer->interaction->walks && run->object->type->is_physical;
    return walks && run->slot != BK_NO_INDEX ? run : NULL;
}

static double least_walk_on(const BkSim *sim, const BkObject *from, const BkObject *to) {
    if (!from->type->is_physical)
        return 0;
    double apart =
        bk_level_distance(bk_offset_point(sim, from, (BkVector){0}), bk_offset_point(sim, to, (BkVector){0}));
    return bk_max(apart - bk_base_of(from)->type->reach - bk_base_of(to)->type->reach - 1.6,
                  0); /* both ends are rounded to tiles */
}

/* A game measures all of these from the run's object, so that they make one batch. */
static double walk_on(const BkSearch *search, const BkChoice *choice, const BkRun *run, double cutoff) {
    const BkSim *sim = search->sim;
    bool walks = choice->slot != BK_NO_INDEX && choice->object->type->is_physical;
    BkVector from = walks ? bk_access_point(sim, choice->object, choice->slot, choice->access) : search->origin;
    BkVector to = bk_access_point(sim, run->object, run->slot, run->access);
    bool is_reversed = sim->settings.distance;
    double distance;
    bk_sound(sim, search->scratch, search->agent, is_reversed ? to : from, is_reversed ? &from : &to, 1, cutoff,
             &distance);
    return distance < 0 ? BK_FAR : distance;
}

BkWhy bk_measure(BkSearch *search, BkChoice *choice, double most) {
    const BkOffer *offer = choice->offer;
    const BkRun *onward = heading_for(search);
    double most_there = onward ? most - least_walk_on(search->sim, choice->object, onward->object) : most;
    if (most_there < 0)
        return BK_WHY_TOO_FAR;
    Measuring m = {.sim = search->sim,
                   .scratch = search->scratch,
                   .agent = search->agent,
                   .object = choice->object,
                   .origin = search->origin,
                   .within = search->within,
                   .most = offer->slot_count ? most_there : 0,
                   .is_curt = most < INFINITY && bk_nav_walks_tiles(&search->sim->nav),
                   .found = !offer->slot_count,
                   .slot = BK_NO_INDEX};
    uint64_t work = search->scratch->nav.work;
    if (offer->rows && !search->sim->settings.plain_scan && !m.object->is_held && m.object->type->is_physical)
        measure_rows(&m, search, choice);
    else
        measure_slots(&m, search, choice, 0, offer->slot_count);
    choice->holder = 0;
    if (m.found) {
        choice->slot = m.slot;
        choice->access = m.access;
        choice->distance = m.distance;
        choice->cost = m.most + (onward ? walk_on(search, choice, onward, bk_max(most - m.most, 0) + 1e-6) : 0);
    }
    if (search->view.tallies)
        search->view.tallies[search->sim->program->sites.count + offer->type->named.index].work +=
            search->scratch->nav.work - work;
    return m.found ? BK_WHY_NONE : m.has_path ? BK_WHY_TOO_FAR : BK_WHY_UNREACHABLE;
}

bool bk_nearest_access(const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkObject *object,
                       uint32_t *slot, uint32_t *access) {
    Measuring m = {.sim = sim,
                   .scratch = scratch,
                   .agent = agent,
                   .object = object,
                   .origin = bk_origin(sim, agent),
                   .within = INFINITY,
                   .most = INFINITY};
    for (uint32_t i = 0; i < object->type->slots.count; i++)
        if (*slot == BK_NO_INDEX || *slot == i)
            measure_slot(&m, i, 0);
    if (m.found)
        *slot = m.slot, *access = m.access;
    return m.found;
}
