/* The graph of corners. Each tile that a search starts, bends or ends at is a node, with an edge to every stop that it
 * reaches as across open ground and by way of no other. The graph holds a shortest way between any two nodes that are
 * not in plain view of each other. It is a cache: a node's edges are scanned when they are first needed, and again when
 * a block that the scan looked at has changed. */
#pragma once

#include "sim/nav/floor.h"

typedef struct BkCorner {
    uint64_t cost;   /* from the origin, if `search` is the current one */
    uint32_t search; /* the last that reached it */
    uint32_t parent;
    uint16_t x, y;
    uint8_t floor;
    bool has_link : 1, is_settled : 1, is_by_link : 1, sees_goal : 1;
    uint16_t edge_count;
    uint32_t edges;   /* their place; the blocks that were scanned come just before */
    uint32_t checked; /* the graph's `now` when they last held; 0 for never */
} BkCorner;

/* Zero it. */
typedef struct BkCornerGraph {
    BK_LIST(BkCorner) nodes;
    BK_LIST(uint32_t) edges;
    struct BkCornerKey *keys; /* a hash table, from tile to node */
    uint32_t key_bits;
    uint64_t plan, since; /* the navigation's plan, and its version less `now` */
    uint32_t now;
} BkCornerGraph;

/* Before each query. True if it has dropped every node, as it does when `must`, or when it has outgrown its share. */
bool bk_corners_catch_up(BkCornerGraph *graph, const BkNav *nav, bool must);

/* Both may move the nodes and the edges. */
uint32_t bk_corner_at(BkCornerGraph *graph, BkPool *pool, BkSpot spot);
void bk_corner_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node);

static inline BkCorner *bk_corner_with_edges(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    if (graph->nodes.items[node].checked != graph->now)
        bk_corner_mend(graph, pool, nav, node);
    return &graph->nodes.items[node];
}

static inline BkSpot bk_corner_spot(const BkCorner *corner) {
    return (BkSpot){corner->x, corner->y, corner->floor};
}

/* Whether the way that goes diagonally first and then straight is free. */
bool bk_is_in_plain_view(const BkFloor *floor, BkSpot from, BkSpot to);
