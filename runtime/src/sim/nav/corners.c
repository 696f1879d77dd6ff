/* The graph of corners: a subgoal graph (Uras, Koenig and Hernández, 2013), made and mended node by node. */
#include "sim/nav/corners.h"

enum { BYTES_A_TILE = 7, LEAST_BYTES = 16 << 20, MOST_BYTES = 1 << 30, FIRST_KEY_BITS = 6 };
enum { MOST_FIRST_NODES = 2048, USUAL_EDGE_WORDS = 12 };
enum { LONG_WALL = 4 };

typedef struct BkCornerKey {
    uint32_t tile, node; /* `node` counts from 1 */
} BkCornerKey;

bool bk_corners_catch_up(BkCornerGraph *graph, const BkNav *nav, bool must) {
    uint64_t bytes = (uint64_t)graph->nodes.count * (sizeof(BkCorner) + 2 * sizeof(BkCornerKey)) +
                     (uint64_t)graph->edges.count * sizeof(uint32_t) +
                     (uint64_t)graph->junctions.count * sizeof(BkJunction) +
                     (uint64_t)graph->shortcuts.count * sizeof(BkShortcut);
    must |= graph->plan != nav->plan || nav->version - graph->since > INT32_MAX ||
            (bytes > LEAST_BYTES && (bytes > nav->tile_count * BYTES_A_TILE || bytes > MOST_BYTES));
    if (must) {
        if (graph->keys)
            memset(graph->keys, 0, sizeof *graph->keys << graph->key_bits);
        graph->nodes.count = graph->edges.count = graph->junctions.count = graph->shortcuts.count = 0;
        graph->plan = nav->plan;
        graph->first_room = nav->tile_count < MOST_FIRST_NODES ? (uint32_t)nav->tile_count : MOST_FIRST_NODES;
        graph->since = nav->version - 1;
    }
    graph->now = (uint32_t)(nav->version - graph->since);
    return must;
}

/* The tiles of a small square hash to places near each other, since a search looks them up together. */
static BkCornerKey *find_key(const BkCornerGraph *graph, uint32_t tile) {
    uint32_t mask = (UINT32_C(1) << graph->key_bits) - 1;
    uint32_t square = (uint32_t)((tile & ~UINT32_C(0x3003)) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (uint32_t at = square + (tile & 3) + (tile >> 10 & 12);; at++) {
        BkCornerKey *key = &graph->keys[at & mask];
        if (!key->node || key->tile == tile)
            return key;
    }
}

static void grow_keys(BkCornerGraph *graph, BkPool *pool) {
    BkCornerKey *old = graph->keys;
    size_t old_count = old ? (size_t)1 << graph->key_bits : 0;
    uint32_t bits = old ? graph->key_bits + 1 : FIRST_KEY_BITS;
    while (graph->first_room >> (bits - 1))
        bits++;
    graph->keys = bk_pool_take(pool, (size_t)1 << bits, sizeof *old);
    graph->key_bits = bits;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].node)
            *find_key(graph, old[i].tile) = old[i];
    bk_pool_give(pool, old, old_count, sizeof *old);
}

/* Any tile that someone stands on may become a node, so a small map would go on allocating for days. */
static void make_first_room(BkCornerGraph *graph, BkPool *pool) {
    BK_RESERVE(pool, graph->nodes, graph->first_room);
    BK_RESERVE(pool, graph->edges, (size_t)graph->first_room * USUAL_EDGE_WORDS);
}

uint32_t bk_corner_at(BkCornerGraph *graph, BkPool *pool, BkSpot spot) {
    if (!graph->keys)
        make_first_room(graph, pool);
    if (!graph->keys || graph->nodes.count >> (graph->key_bits - 1))
        grow_keys(graph, pool);
    uint32_t tile = spot.floor << 24 | (uint32_t)spot.y << 12 | (uint32_t)spot.x;
    BkCornerKey *key = find_key(graph, tile);
    if (!key->node) {
        BK_PUSH(pool, graph->nodes,
                (BkCorner){.x = (uint16_t)spot.x, .y = (uint16_t)spot.y, .floor = (uint8_t)spot.floor});
        *key = (BkCornerKey){tile, graph->nodes.count};
    }
    return key->node - 1;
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
    uint32_t node = bk_corner_at(scan->graph, scan->pool, (BkSpot){x, y, scan->from.floor});
    BK_PUSH(scan->pool, scan->graph->edges, node);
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

bool bk_still_holds(const BkCornerGraph *graph, const BkFloor *floor, uint32_t blocks, uint32_t checked) {
    for (uint32_t y = blocks >> 8 & 255; checked && y <= blocks >> 24; y++)
        for (uint32_t x = blocks & 255; x <= (blocks >> 16 & 255); x++)
            if (floor->blocks[y * floor->blocks_across + x].changed > graph->since + checked)
                return false;
    return checked;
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

/* Any choice gives the same lengths. Of two twins one will do, and of the bends of a corridor every other one. */
static bool is_major(const BkFloor *floor, int32_t x, int32_t y) {
    if (!is_off_long_wall(floor, x, y) || has_twin(floor, x, y, -1, 0) || has_twin(floor, x, y, 0, -1))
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

void bk_corner_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    BkCorner *corner = &graph->nodes.items[node];
    Scan scan = {graph, pool, nav->floors.items[corner->floor], bk_corner_spot(corner)};
    if (corner->checked &&
        bk_still_holds(graph, scan.floor, graph->edges.items[corner->edges - BK_BLOCKS_WORD], corner->checked)) {
        corner->checked = graph->now;
        return;
    }
    BK_RESERVE(pool, graph->edges, BK_JUNCTION_WORD);
    uint32_t first = graph->edges.count += BK_JUNCTION_WORD;
    uint32_t blocks = scan_edges(&scan), count = graph->edges.count - first, *edges = graph->edges.items;
    corner = &graph->nodes.items[node];
    uint32_t junction = corner->checked ? edges[corner->edges - BK_JUNCTION_WORD] : 0;
    if (corner->checked && count <= corner->edge_count) { /* they fit where the old ones were */
        memcpy(edges + corner->edges, edges + first, count * sizeof *edges);
        graph->edges.count = first - BK_JUNCTION_WORD;
    } else {
        corner->edges = first;
    }
    edges[corner->edges - BK_JUNCTION_WORD] = junction;
    edges[corner->edges - BK_BLOCKS_WORD] = blocks;
    corner->edge_count = (uint16_t)count;
    corner->has_link = has_link(scan.floor, scan.from);
    corner->is_major = corner->has_link || is_major(scan.floor, corner->x, corner->y);
    corner->checked = graph->now;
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
