/* The graph of corners: a subgoal graph (Uras, Koenig and Hernández, 2013), made and mended node by node. */
#include "sim/nav/corners.h"

enum { LONG_WALL = 4, THICKET = 16, SCAN_EFFORT = 400 };

bool bk_corners_catch_up(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, bool must) {
    must |= graph->plan != nav->plan || nav->version - graph->since > INT32_MAX;
    if (must) {
        bk_store_empty(&graph->store, pool, nav);
        graph->plan = nav->plan;
        graph->since = nav->version - 1;
    }
    graph->now = (uint32_t)(nav->version - graph->since);
    return must;
}

typedef struct Scan {
    BkCornerGraph *graph;
    BkPool *pool;
    const BkFloor *floor;
    BkSpot from;
} Scan;

/* A scan has stopped there. */
static inline void add_edge(const Scan *scan, int32_t x, int32_t y) {
    if (!bk_is_open(scan->floor, x, y))
        return;
    uint32_t node = bk_store_node(&scan->graph->store, scan->pool, scan->floor, (BkSpot){x, y, scan->from.floor});
    BK_PUSH(scan->pool, scan->graph->found, node);
}

/* Goes diagonally, and looks along the row and the column at each step: never as far as an earlier look met a stop,
 * for the way to what lies beyond leads past that. `*across` and `*down` come in as the steps to the first two stops,
 * and go out as how far it has looked. */
static BK_ALWAYS_INLINE void scan_quarter(const Scan *scan, int32_t dx, int32_t dy, int32_t *across, int32_t *down) {
    const BkFloor *floor = scan->floor;
    int32_t x = scan->from.x, y = scan->from.y, row = *across, column = *down;
    for (int32_t steps = 1;; steps++) {
        *across = bk_most(*across, steps + row - 1);
        *down = bk_most(*down, steps + column - 1);
        if (!bk_can_step(floor, x, y, dx, dy))
            return;
        x += dx, y += dy;
        if (bk_is_stop(floor, x, y)) {
            add_edge(scan, x, y);
            return;
        }
        int32_t run = bk_run_along_row(floor, x, y, dx);
        if (run < row)
            add_edge(scan, x + dx * (row = run), y);
        run = bk_run_along_column(floor, x, y, dy);
        if (run < column)
            add_edge(scan, x, y + dy * (column = run));
    }
}

static uint32_t block_along(int32_t tile, int32_t length) {
    return (uint32_t)bk_most(bk_least(tile, length - 1), 0) / BK_BLOCK;
}

/* Returns the blocks that it has looked at, or that is_major() will. */
static uint32_t scan_edges(const Scan *scan) {
    const BkFloor *floor = scan->floor;
    int32_t x = scan->from.x, y = scan->from.y;
    int32_t west = bk_run_along_row(floor, x, y, -1), north = bk_run_along_column(floor, x, y, -1);
    int32_t east = bk_run_along_row(floor, x, y, 1), south = bk_run_along_column(floor, x, y, 1);
    add_edge(scan, x - west, y);
    add_edge(scan, x + east, y);
    add_edge(scan, x, y - north);
    add_edge(scan, x, y + south);
    int32_t across[] = {west, west, east, east}, down[] = {north, south, north, south};
    scan_quarter(scan, -1, -1, &across[0], &down[0]);
    scan_quarter(scan, -1, 1, &across[1], &down[1]);
    scan_quarter(scan, 1, -1, &across[2], &down[2]);
    scan_quarter(scan, 1, 1, &across[3], &down[3]);
    return block_along(x - bk_most(bk_most(across[0], across[1]), LONG_WALL + 2), floor->width) |
           block_along(y - bk_most(bk_most(down[0], down[2]), LONG_WALL + 2), floor->height) << 8 |
           block_along(x + bk_most(bk_most(across[2], across[3]), LONG_WALL + 2), floor->width) << 16 |
           block_along(y + bk_most(bk_most(down[1], down[3]), LONG_WALL + 2), floor->height) << 24;
}

bool bk_still_holds(const BkCornerGraph *graph, const BkFloor *floor, BkProof *proof) {
    uint32_t blocks = proof->blocks;
    for (uint32_t y = blocks >> 8 & 255; y <= blocks >> 24; y++)
        for (uint32_t x = blocks & 255; x <= (blocks >> 16 & 255); x++)
            if (floor->blocks[y * floor->blocks_across + x].changed > graph->since + proof->checked)
                return false;
    proof->checked = graph->now;
    return true;
}

static bool is_long_wall(const BkFloor *floor, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    for (int32_t i = 0; i < LONG_WALL && x >= 0 && y >= 0 && x < floor->width && y < floor->height;
         i++, x += dx, y += dy)
        if (bk_is_open(floor, x, y))
            return false;
    return true;
}

static bool is_off_long_wall(const BkFloor *floor, int32_t x, int32_t y) {
    for (int32_t dy = -1; dy <= 1; dy += 2)
        for (int32_t dx = -1; dx <= 1; dx += 2)
            if (!bk_is_open(floor, x + dx, y + dy) && bk_is_open(floor, x + dx, y) && bk_is_open(floor, x, y + dy) &&
                (is_long_wall(floor, x + dx, y + dy, dx, 0) || is_long_wall(floor, x + dx, y + dy, 0, dy)))
                return true;
    return false;
}

/* Another such corner lies two steps on: across a doorway, or round the end of a wall. */
static bool has_twin(const BkFloor *floor, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    return bk_is_open(floor, x + dx, y + dy) && bk_is_open(floor, x + 2 * dx, y + 2 * dy) &&
           is_off_long_wall(floor, x + 2 * dx, y + 2 * dy);
}

/* Among so many corners, what looks like a long wall is chance, and no way has to pass it. */
static bool is_in_thicket(const BkFloor *floor, int32_t x, int32_t y) {
    uint32_t corners = 0;
    for (int32_t row = bk_most(y - LONG_WALL, 0); row <= bk_least(y + LONG_WALL, floor->height - 1); row++)
        for (int32_t column = bk_most(x - LONG_WALL, 0); column <= bk_least(x + LONG_WALL, floor->width - 1); column++)
            corners += bk_is_stop(floor, column, row) && bk_is_open(floor, column, row);
    return corners >= THICKET;
}

/* Any choice gives the same lengths. Of two twins one will do, and of the bends of a corridor every other one. */
static bool is_major(const BkFloor *floor, int32_t x, int32_t y) {
    if (!is_off_long_wall(floor, x, y) || has_twin(floor, x, y, -1, 0) || has_twin(floor, x, y, 0, -1) ||
        is_in_thicket(floor, x, y))
        return false;
    return has_twin(floor, x, y, 1, 0) || has_twin(floor, x, y, 0, 1) ||
           ((uint32_t)y << 12 | (uint32_t)x) * UINT32_C(0x9e3779b9) >> 31;
}

static bool has_link(const BkFloor *floor, BkSpot spot) {
    const BkLinkEnd *end = floor->blocks[bk_block_index(floor, spot.x, spot.y)].ends;
    while (end && !bk_same_spot(end->spot, spot))
        end = end->next;
    return end;
}

BkEdges *bk_edges_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    BkCornerStore *store = &graph->store;
    BkCorner *corner = bk_corner(store, node);
    Scan scan = {graph, pool, nav->floors.items[corner->floor], bk_corner_spot(corner)};
    BkEdges *edges = bk_words(store, corner->edges);
    if (corner->has_edges && bk_still_holds(graph, scan.floor, &edges->proof))
        return edges;
    graph->found.count = 0;
    uint32_t blocks = scan_edges(&scan), count = graph->found.count, words = sizeof *edges / sizeof(uint32_t) + count;
    uint32_t junction = corner->has_edges ? edges->junction : 0;
    if (node < BK_PASSING_NODES)
        corner->edges = bk_store_passing_words(store, pool, node, words);
    else if (!corner->has_edges || count > corner->edge_count)
        corner->edges = bk_store_words(store, pool, words);
    edges = bk_words(store, corner->edges);
    edges->proof = (BkProof){blocks, graph->now};
    edges->junction = junction;
    for (uint32_t i = 0; i < count; i++)
        edges->nodes[i] = graph->found.items[i];
    corner->has_edges = true;
    corner->edge_count = (uint16_t)count;
    corner->has_link = node >= BK_PASSING_NODES && has_link(scan.floor, scan.from);
    corner->is_major = corner->has_link || (node >= BK_PASSING_NODES && is_major(scan.floor, corner->x, corner->y));
    store->effort += SCAN_EFFORT + 20 * (uint64_t)count;
    return edges;
}

bool bk_is_in_plain_view(const BkFloor *floor, BkSpot from, BkSpot to) {
    int32_t x = from.x, y = from.y, dx = bk_sign(to.x - x), dy = bk_sign(to.y - y);
    for (; x != to.x && y != to.y; x += dx, y += dy)
        if (!bk_can_step(floor, x, y, dx, dy))
            return false;
    while (x != to.x && bk_is_open(floor, x, y))
        x += dx * bk_least(bk_run_along_row(floor, x, y, dx), (to.x - x) * dx);
    while (y != to.y && bk_is_open(floor, x, y))
        y += dy * bk_least(bk_run_along_column(floor, x, y, dy), (to.y - y) * dy);
    return x == to.x && y == to.y;
}
