/* The graph of corners. Each tile that a search starts, bends or ends at is a node, with an edge to every stop that it
 * reaches as across open ground and by way of no other. The graph holds a shortest way between any two nodes that are
 * not in plain view of each other. It is a cache: a node's edges are scanned when they are first needed, and again when
 * a block that the scan looked at has changed. */
#pragma once

#include "sim/nav/leads.h"
#include "sim/nav/store.h"

/* What was worked out from some blocks of tiles. */
typedef struct BkProof {
    uint32_t blocks;  /* a rectangle, a byte for each side: the westmost, northmost, eastmost, southmost */
    uint32_t checked; /* the graph's `now` when it last held */
} BkProof;

/* Among the store's words. */
typedef struct BkEdges {
    BkProof proof;
    uint32_t junction; /* its place, or 0 */
    uint32_t nodes[];
} BkEdges;

/* Zero it. */
typedef struct BkCornerGraph {
    BkCornerStore store;
    uint64_t plan, since; /* the navigation's plan, and its version less `now` */
    uint32_t now;
    BK_LIST(uint32_t) found;        /* the edges of a scan */
    BK_LIST(struct BkVisit) visits; /* with `slots` and `leads`, the memory in which shortcuts are found */
    uint16_t *slots;
    BkLeads leads;
} BkCornerGraph;

/* Before each query. True if it has dropped every node, as it does when `must`. */
bool bk_corners_catch_up(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, bool must);

bool bk_still_holds(const BkCornerGraph *graph, const BkFloor *floor, BkProof *proof); /* which it then renews */
BkEdges *bk_edges_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node);

/* They make the node's `edge_count`, `has_link` and `is_major` current too. */
static inline BkEdges *bk_edges(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    const BkCorner *corner = bk_corner(&graph->store, node);
    BkEdges *edges = bk_words(&graph->store, corner->edges);
    return corner->has_edges && edges->proof.checked == graph->now ? edges : bk_edges_mend(graph, pool, nav, node);
}

/* Whether the way that goes diagonally first and then straight is free. */
bool bk_is_in_plain_view(const BkFloor *floor, BkSpot from, BkSpot to);
