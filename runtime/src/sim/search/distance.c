/* How far an interaction is: the walk to the best access point of a slot with room. */
#include "sim/search/distance.h"

#include "sim/world/occupancy.h"
#include "sim/world/pose.h"

enum { BATCH = 16, ORDER_LINE_COST = 10 };

static uint32_t wait_at(const BkSearch *search, BkChoice *choice, uint32_t index) {
    const BkSlot *slot = &choice->object->type->slots.items[index];
    if (!choice->object->claims || slot->capacity == BK_UNLIMITED)
        return 0;
    BkLoad load = bk_slot_load(choice->object, index, search->agent, false);
    if (load.is_mine || load.others < slot->capacity)
        return 0;
    uint32_t ahead = load.others - slot->capacity + 1;
    if (!search->needs_free_place && ahead <= slot->line)
        return ahead;
    choice->holder = load.holder;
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
    bool found, has_path;
    uint32_t slot, access;
    double distance;
} Measuring;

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
    uint32_t count = m->object->type->slots.items[slot].access.count;
    if (!m->object->type->is_physical) {
        take_if_better(m, slot, 0, 0, extra);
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
        bk_nav_distances(bk_nav_query(sim, m->scratch, m->agent), m->origin, points, many, cutoff, distances);
        for (uint32_t i = 0; i < many && !(must_beat && distances[i] > cutoff); i++)
            take_if_better(m, slot, first + i, distances[i], extra);
    }
}

BkWhy bk_measure(BkSearch *search, BkChoice *choice, double most, bool ignores_room) {
    const BkOffer *offer = choice->offer;
    Measuring m = {.sim = search->sim,
                   .scratch = search->scratch,
                   .agent = search->agent,
                   .object = choice->object,
                   .origin = search->origin,
                   .within = search->within,
                   .most = offer->slot_count ? most : 0,
                   .found = !offer->slot_count,
                   .slot = BK_NO_INDEX};
    double line_cost = search->want->reason ? search->want->reason->line_cost : ORDER_LINE_COST;
    uint64_t flooded = search->scratch->nav.work;
    for (uint32_t i = 0; i < offer->slot_count; i++) {
        uint32_t ahead = ignores_room || !choice->object->claims ? 0 : bk_wait_ahead(search, choice, offer->slots[i]);
        if (ahead != BK_NO_INDEX)
            measure_slot(&m, offer->slots[i], line_cost * ahead);
    }
    if (search->view.tallies)
        search->view.tallies[search->sim->program->sites.count + offer->type->named.index].work +=
            search->scratch->nav.work - flooded;
    choice->holder = 0;
    if (!m.found)
        return m.has_path ? BK_WHY_TOO_FAR : BK_WHY_UNREACHABLE;
    choice->slot = m.slot;
    choice->access = m.access;
    choice->distance = m.distance;
    choice->cost = m.most;
    return BK_WHY_NONE;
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
