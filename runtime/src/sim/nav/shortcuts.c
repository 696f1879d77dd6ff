/* Shortcuts between major corners, as in highway-node routing (Schultes and Sanders, 2007). A search spreads from one
 * until every way that it still follows has passed another; those that it came to first are the next ones. */
#include "sim/nav/shortcuts.h"

enum { MOST_SETTLED = 300, SLOT_BITS = 11, SLOTS = 1 << SLOT_BITS, SETTLING_EFFORT = 80 };

typedef struct BkVisit {
    uint64_t cost;
    uint32_t node;
    uint16_t slot;
    bool is_settled;
    bool is_behind; /* a shortest way to it passes a major corner */
} BkVisit;

typedef struct Spread {
    BkCornerGraph *graph;
    BkPool *pool;
    const BkNav *nav;
    BkPatch passed;
    uint32_t blocks, count;
    uint32_t ahead; /* visits that are neither settled nor behind */
    BkShortcut *shortcuts;
} Spread;

void bk_shortcuts_make_room(BkCornerGraph *graph, BkPool *pool) {
    if (graph->slots)
        return;
    BK_RESERVE(pool, graph->visits, MOST_SETTLED / 2);
    BK_RESERVE(pool, graph->leads, MOST_SETTLED / 2);
    graph->slots = bk_pool_take(pool, SLOTS, sizeof *graph->slots);
}

static void offer(Spread *spread, uint32_t node, uint64_t cost, bool is_behind) {
    BkCornerGraph *graph = spread->graph;
    uint32_t slot = node * UINT32_C(0x9e3779b9) >> (32 - SLOT_BITS);
    while (graph->slots[slot] && graph->visits.items[graph->slots[slot] - 1].node != node)
        slot = (slot + 1) % SLOTS;
    if (!graph->slots[slot]) {
        graph->visits.items[graph->visits.count++] = (BkVisit){UINT64_MAX, node, (uint16_t)slot, false, true};
        graph->slots[slot] = (uint16_t)graph->visits.count;
    }
    BkVisit *visit = &graph->visits.items[graph->slots[slot] - 1];
    if (cost > visit->cost || (cost == visit->cost && !is_behind))
        return;
    if (cost < visit->cost)
        bk_leads_add(&graph->leads, (BkLead){cost, 0, graph->slots[slot] - 1U});
    spread->ahead += (uint32_t)visit->is_behind - is_behind;
    visit->cost = cost;
    visit->is_behind = is_behind;
}

static uint32_t joined_blocks(uint32_t a, uint32_t b) {
    uint32_t joined = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t x = a >> shift & 255, y = b >> shift & 255;
        joined |= ((x < y) == (shift < 16) ? x : y) << shift;
    }
    return joined;
}

/* False if there is no room for its neighbours. */
static bool settle(Spread *spread, BkVisit visit) {
    BkCornerGraph *graph = spread->graph;
    const BkEdges *edges = bk_edges(graph, spread->pool, spread->nav, visit.node);
    const BkCorner *corner = bk_corner(&graph->store, visit.node);
    graph->store.effort += SETTLING_EFFORT;
    spread->blocks = joined_blocks(spread->blocks, edges->proof.blocks);
    if (visit.cost && !visit.is_behind && corner->is_major)
        spread->shortcuts[spread->count++] =
            (BkShortcut){visit.node, (uint32_t)visit.cost, (uint32_t)(visit.cost >> 32)};
    else if (visit.cost && !visit.is_behind)
        spread->passed = bk_patch_with(spread->passed, corner->x, corner->y);
    if (graph->visits.count + corner->edge_count > SLOTS / 2)
        return false;
    BK_RESERVE(spread->pool, graph->visits, corner->edge_count);
    BK_RESERVE(spread->pool, graph->leads, corner->edge_count);
    bool is_behind = visit.is_behind || (visit.cost && corner->is_major);
    for (uint32_t i = 0; i < corner->edge_count; i++) {
        const BkCorner *next = bk_corner(&graph->store, edges->nodes[i]);
        offer(spread, edges->nodes[i], visit.cost + bk_octile(next->x - corner->x, next->y - corner->y), is_behind);
    }
    return true;
}

static bool spread_from(Spread *spread, uint32_t node) {
    BkCornerGraph *graph = spread->graph;
    while (graph->visits.count)
        graph->slots[graph->visits.items[--graph->visits.count].slot] = 0;
    graph->leads.count = 0;
    offer(spread, node, 0, false);
    for (uint32_t settled = 0; spread->ahead;) {
        BkVisit *visit = &graph->visits.items[bk_leads_take(&graph->leads).node];
        if (visit->is_settled)
            continue;
        visit->is_settled = true;
        spread->ahead -= !visit->is_behind;
        if (++settled > MOST_SETTLED || !settle(spread, *visit))
            return false;
    }
    return true;
}

/* Whether all of its neighbours are major, and so its next ones. */
static bool has_no_minor(Spread *spread, const BkEdges *edges, uint32_t count) {
    BkCornerGraph *graph = spread->graph;
    for (uint32_t i = 0; i < count; i++) {
        const BkEdges *next = bk_edges(graph, spread->pool, spread->nav, edges->nodes[i]);
        spread->blocks = joined_blocks(spread->blocks, next->proof.blocks);
        if (!bk_corner(&graph->store, edges->nodes[i])->is_major)
            return false;
    }
    return true;
}

const BkJunction *bk_junction_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    const BkCorner *corner = bk_corner(&graph->store, node);
    BkEdges *edges = bk_words(&graph->store, corner->edges);
    BkJunction *junction = edges->junction ? bk_words(&graph->store, edges->junction) : NULL;
    if (junction && bk_still_holds(graph, nav->floors.items[corner->floor], &junction->proof))
        return junction;
    BkShortcut shortcuts[MOST_SETTLED];
    Spread spread = {graph, pool, nav, {UINT16_MAX, UINT16_MAX, 0, 0, 0}, edges->proof.blocks, .shortcuts = shortcuts};
    if (has_no_minor(&spread, edges, corner->edge_count) || !spread_from(&spread, node))
        spread.count = 0;
    if (!junction || spread.count > junction->room) {
        size_t bytes = sizeof *junction + spread.count * sizeof *shortcuts;
        edges->junction = bk_store_words(&graph->store, pool, (uint32_t)(bytes / sizeof(uint32_t)));
        junction = bk_words(&graph->store, edges->junction);
        junction->room = (uint16_t)spread.count;
    }
    junction->proof = (BkProof){spread.blocks, graph->now};
    junction->west = (uint16_t)spread.passed.west, junction->north = (uint16_t)spread.passed.north;
    junction->east = (uint16_t)spread.passed.east, junction->south = (uint16_t)spread.passed.south;
    junction->count = (uint16_t)spread.count;
    memcpy(junction->shortcuts, shortcuts, spread.count * sizeof *shortcuts);
    return junction;
}
