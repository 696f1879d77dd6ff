/* The graph of corners. Each tile that a search starts, bends or ends at is a node, with an edge to every stop that it
 * reaches as across open ground and by way of no other. The graph holds a shortest way between any two nodes that are
 * not in plain view of each other. It is a cache: a node's edges are scanned when they are first needed, and again when
 * a block that the scan looked at has changed. */
#pragma once

#include "sim/nav/floor.h"
#include "sim/nav/leads.h"

/* Two words lie before a node's edges: one more than the index of its junction, and the blocks that were scanned. */
enum { BK_JUNCTION_WORD = 2, BK_BLOCKS_WORD = 1 };

typedef struct BkCorner {
    uint64_t cost;   /* from the origin, if `search` is the current one */
    uint32_t search; /* the last that reached it */
    uint32_t parent;
    uint16_t x, y;
    uint8_t floor;
    bool has_link : 1;
    bool is_major : 1; /* it has a link, or lies off a long wall and not off a piece of furniture */
    bool is_settled : 1, sees_goal : 1, is_by_link : 1, is_by_shortcut : 1;
    uint16_t edge_count;
    uint32_t edges;   /* their place */
    uint32_t checked; /* the graph's `now` when they last held; 0 for never */
} BkCorner;

typedef struct BkShortcut {
    uint64_t cost;
    uint32_t node;
} BkShortcut;

/* The shortcuts of a major corner. */
typedef struct BkJunction {
    BkPatch passed; /* round the minor corners that it is the last major one before */
    uint32_t blocks, checked;
    uint32_t first, count;
} BkJunction;

/* Zero it. */
typedef struct BkCornerGraph {
    BK_LIST(BkCorner) nodes;
    BK_LIST(uint32_t) edges;
    BK_LIST(BkJunction) junctions;
    BK_LIST(BkShortcut) shortcuts;
    BK_LIST(struct BkVisit) visits; /* with `slots` and `leads`, the memory in which shortcuts are found */
    uint16_t *slots;
    BkLeads leads;
    struct BkCornerKey *keys; /* a hash table, from tile to node */
    uint32_t key_bits;
    uint32_t first_room;  /* the nodes that there is room for from the start */
    uint64_t plan, since; /* the navigation's plan, and its version less `now` */
    uint32_t now;
} BkCornerGraph;

/* Before each query. True if it has dropped every node, as it does when `must`, or when it has outgrown its share. */
bool bk_corners_catch_up(BkCornerGraph *graph, const BkNav *nav, bool must);

/* Whether no block of a rectangle has changed since `checked`. A byte each: the westmost, northmost, eastmost,
 * southmost. */
bool bk_still_holds(const BkCornerGraph *graph, const BkFloor *floor, uint32_t blocks, uint32_t checked);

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
