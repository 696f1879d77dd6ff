/* Shortcuts between major corners, as in highway-node routing (Schultes and Sanders, 2007). A search spreads from one
 * until every way that it still follows has passed another; those that it came to first are the next ones. */
#include "sim/nav/shortcuts.h"

enum { MOST_SETTLED = 300, SLOT_BITS = 11, SLOTS = 1 << SLOT_BITS };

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
    BkJunction junction;
    uint32_t ahead; /* visits that are neither settled nor behind */
} Spread;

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
    BkJunction *junction = &spread->junction;
    const BkCorner *corner = bk_corner_with_edges(graph, spread->pool, spread->nav, visit.node);
    const uint32_t *edges = graph->edges.items + corner->edges;
    junction->blocks = joined_blocks(junction->blocks, *(edges - BK_BLOCKS_WORD));
    if (visit.cost && !visit.is_behind && corner->is_major)
        BK_PUSH(spread->pool, graph->shortcuts, (BkShortcut){visit.cost, visit.node});
    else if (visit.cost && !visit.is_behind)
        junction->passed = bk_patch_with(junction->passed, corner->x, corner->y);
    if (graph->visits.count + corner->edge_count > SLOTS / 2)
        return false;
    BK_RESERVE(spread->pool, graph->visits, corner->edge_count);
    BK_RESERVE(spread->pool, graph->leads, corner->edge_count);
    bool is_behind = visit.is_behind || (visit.cost && corner->is_major);
    for (uint32_t i = 0; i < corner->edge_count; i++) {
        const BkCorner *next = &graph->nodes.items[edges[i]];
        offer(spread, edges[i], visit.cost + bk_octile(next->x - corner->x, next->y - corner->y), is_behind);
    }
    return true;
}

static bool spread_from(Spread *spread, uint32_t node) {
    BkCornerGraph *graph = spread->graph;
    if (!graph->slots)
        graph->slots = bk_pool_take(spread->pool, SLOTS, sizeof *graph->slots);
    while (graph->visits.count)
        graph->slots[graph->visits.items[--graph->visits.count].slot] = 0;
    graph->leads.count = 0;
    BK_RESERVE(spread->pool, graph->visits, 1);
    BK_RESERVE(spread->pool, graph->leads, 1);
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
static bool has_no_minor(Spread *spread, uint32_t node) {
    BkCornerGraph *graph = spread->graph;
    for (uint32_t i = 0; i < graph->nodes.items[node].edge_count; i++) {
        uint32_t next = graph->edges.items[graph->nodes.items[node].edges + i];
        const BkCorner *corner = bk_corner_with_edges(graph, spread->pool, spread->nav, next);
        uint32_t blocks = graph->edges.items[corner->edges - BK_BLOCKS_WORD];
        spread->junction.blocks = joined_blocks(spread->junction.blocks, blocks);
        if (!corner->is_major)
            return false;
    }
    return true;
}

const BkJunction *bk_junction_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    BkCorner corner = graph->nodes.items[node];
    uint32_t index = graph->edges.items[corner.edges - BK_JUNCTION_WORD];
    if (!index) {
        BK_PUSH(pool, graph->junctions, (BkJunction){0});
        index = graph->edges.items[corner.edges - BK_JUNCTION_WORD] = graph->junctions.count;
    }
    BkJunction *junction = &graph->junctions.items[index - 1];
    if (!bk_still_holds(graph, nav->floors.items[corner.floor], junction->blocks, junction->checked)) {
        Spread spread = {
            graph, pool, nav, {BK_NO_PATCH, graph->edges.items[corner.edges - BK_BLOCKS_WORD], 0, 0, 0}, 0};
        uint32_t first = graph->shortcuts.count;
        if (has_no_minor(&spread, node) || !spread_from(&spread, node))
            graph->shortcuts.count = first;
        spread.junction.first = first;
        spread.junction.count = graph->shortcuts.count - first;
        *junction = spread.junction;
    }
    junction->checked = graph->now;
    return junction->count ? junction : NULL;
}
