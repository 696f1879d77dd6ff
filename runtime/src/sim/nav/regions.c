/* Whether there is any walk between two tiles: a flood from both over pieces of blocks, until they meet or the smaller
 * side has run out. */
#include "sim/nav/regions.h"

enum { WEST, NORTH, EAST, SOUTH, TILES = BK_BLOCK * BK_BLOCK };
enum { LABELS = TILES / 2 }; /* of two tiles side by side, those that are free belong to one piece */
enum { BLOCK_EFFORT = 3000, PIECE_EFFORT = 100 };

#define NONE UINT32_MAX
#define EXIT (UINT32_C(1) << 31) /* in a queue, it marks an exit among the pieces */

typedef struct BkPiece {
    uint32_t sides[4]; /* a bit for each of its tiles along an edge of the block */
    uint8_t floor, block_x, block_y;
    bool is_whole; /* of a region's root: it has all its pieces, and lists its exits */
    uint32_t era;  /* in which the rest was set */
    uint32_t parent, exits;
    uint32_t queued, reached; /* the last flood that has queued it; that has reached its region, with the side */
} BkPiece;

typedef struct BkExit {
    const BkLinkEnd *end;
    uint32_t next;
} BkExit;

typedef struct Pieces {
    uint64_t made; /* the block's stamp then; 0 for never */
    uint32_t first, count;
    uint32_t labels; /* one more than their place; a single piece needs none */
} Pieces;

typedef struct BkPieceTable {
    Pieces *blocks;
    size_t count;
} BkPieceTable;

typedef struct Flood {
    BkRegions *regions;
    const BkNavQuery *query;
    bool forces, has_met;
} Flood;

static void forget(BkRegions *regions, const BkNavQuery *query) {
    for (; regions->table_count; regions->table_count--) {
        BkPieceTable table = regions->tables[regions->table_count - 1];
        bk_pool_give(query->pool, table.blocks, table.count, sizeof *table.blocks);
    }
    if (!regions->tables)
        regions->tables = bk_pool_take(query->pool, BK_MAX_FLOORS, sizeof *regions->tables);
    regions->table_count = query->nav->floors.count;
    memset(regions->tables, 0, regions->table_count * sizeof *regions->tables);
    regions->pieces.count = regions->labels.count = regions->exits.count = 0;
    regions->flood = regions->waste = 0;
    regions->era = 1;
    regions->plan = query->nav->plan;
}

/* A run of free tiles in a row of a block. */
typedef struct Run {
    uint32_t bits;
    uint16_t y, parent;
} Run;

static uint16_t first_run(Run *runs, uint16_t run) {
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

/* No corner is cut, so tiles hang together exactly if they do by straight steps. A run's parent is an earlier one. */
static uint16_t join_runs(const BkFloor *floor, BkSpot corner, Run *runs) {
    uint16_t count = 0, above = 0;
    for (int32_t y = 0; y < bk_least(BK_BLOCK, floor->height - corner.y); y++) {
        uint32_t rest = (uint32_t)(bk_open_row(floor, corner.y + y)[1 + corner.x / 64] >> corner.x % 64);
        uint16_t row = count;
        for (uint32_t bits; rest; rest ^= bits, count++) {
            bits = rest & ~(rest + (rest & (0 - rest)));
            runs[count] = (Run){bits, (uint16_t)y, count};
            for (uint16_t other = above; other < row; other++)
                if (runs[other].bits & bits) {
                    uint16_t a = first_run(runs, other), b = first_run(runs, count);
                    runs[a > b ? a : b].parent = a > b ? b : a;
                }
        }
        above = row;
    }
    return count;
}

static uint16_t *label_of(const BkRegions *regions, const Pieces *block, uint32_t x, uint32_t y) {
    return &regions->labels.items[block->labels - 1 + (y % BK_BLOCK * BK_BLOCK + x % BK_BLOCK) / 2];
}

static void make_pieces(const Flood *flood, Pieces *block, BkSpot corner) {
    BkRegions *regions = flood->regions;
    BkPool *pool = flood->query->pool;
    Run runs[TILES / 2];
    flood->query->scratch->effort += BLOCK_EFFORT;
    uint16_t run_count = join_runs(flood->query->nav->floors.items[corner.floor], corner, runs), count = 0;
    for (uint16_t i = 0; i < run_count; i++) /* from here on, a run's parent is the number of its piece */
        runs[i].parent = runs[i].parent == i ? count++ : runs[runs[i].parent].parent;
    BK_RESERVE(pool, regions->pieces, count);
    if (count > 1 && !block->labels) {
        BK_RESERVE(pool, regions->labels, LABELS);
        block->labels = regions->labels.count + 1;
        regions->labels.count += LABELS;
    }
    if (count > block->count) {
        regions->waste += block->count;
        block->first = regions->pieces.count;
        regions->pieces.count += count;
    }
    block->count = count;
    for (uint16_t i = 0; i < count; i++)
        regions->pieces.items[block->first + i] = (BkPiece){.floor = (uint8_t)corner.floor,
                                                            .block_x = (uint8_t)(corner.x / BK_BLOCK),
                                                            .block_y = (uint8_t)(corner.y / BK_BLOCK)};
    for (const Run *run = runs; run < runs + run_count; run++) {
        uint32_t *sides = regions->pieces.items[block->first + run->parent].sides;
        sides[WEST] |= (run->bits & 1) << run->y;
        sides[EAST] |= run->bits >> (BK_BLOCK - 1) << run->y;
        sides[NORTH] |= run->y == 0 ? run->bits : 0;
        sides[SOUTH] |= run->y == BK_BLOCK - 1 ? run->bits : 0;
        for (uint32_t bits = count > 1 ? run->bits : 0; bits; bits &= bits - 1)
            *label_of(regions, block, bk_lowest_bit(bits), run->y) = run->parent;
    }
}

static const Pieces *pieces_round(const Flood *flood, BkSpot spot) {
    const BkFloor *floor = flood->query->nav->floors.items[spot.floor];
    BkPieceTable *table = &flood->regions->tables[spot.floor];
    if (!table->blocks) {
        size_t count = (size_t)floor->blocks_across * floor->blocks_down;
        *table = (BkPieceTable){bk_pool_take(flood->query->pool, count, sizeof *table->blocks), count};
    }
    uint32_t index = bk_block_index(floor, spot.x, spot.y);
    Pieces *block = &table->blocks[index];
    if (block->made != floor->blocks[index].changed) {
        make_pieces(flood, block, (BkSpot){spot.x - spot.x % BK_BLOCK, spot.y - spot.y % BK_BLOCK, spot.floor});
        block->made = floor->blocks[index].changed;
    }
    return block;
}

static uint32_t piece_at(const Flood *flood, BkSpot spot) {
    if (!bk_is_open(flood->query->nav->floors.items[spot.floor], spot.x, spot.y))
        return NONE;
    const Pieces *block = pieces_round(flood, spot);
    return block->first + (block->count > 1 ? *label_of(flood->regions, block, (uint32_t)spot.x, (uint32_t)spot.y) : 0);
}

static uint32_t region_of(BkRegions *regions, uint32_t index) {
    BkPiece *pieces = regions->pieces.items, *piece = &pieces[index];
    if (piece->era != regions->era) {
        piece->era = regions->era;
        piece->parent = index;
        piece->exits = NONE;
        piece->is_whole = false;
    }
    while (pieces[index].parent != index)
        index = pieces[index].parent = pieces[pieces[index].parent].parent;
    return index;
}

/* Side 0 floods from the origin, and side 1 against the links from the goal. */
static void reach(Flood *flood, uint32_t side, uint32_t index) {
    BkRegions *regions = flood->regions;
    BkPiece *piece = &regions->pieces.items[index], *root = &regions->pieces.items[region_of(regions, index)];
    uint32_t mark = 2 * regions->flood + side;
    flood->has_met |= root->reached == (mark ^ 1);
    if (root->is_whole && root->reached != mark && root->exits != NONE)
        BK_PUSH(flood->query->pool, regions->queues[side], EXIT | root->exits);
    if (!root->is_whole && piece->queued != regions->flood)
        BK_PUSH(flood->query->pool, regions->queues[side], index);
    root->reached = mark;
    piece->queued = regions->flood;
}

static void go_through(Flood *flood, uint32_t side, const BkLinkEnd *end) {
    const BkNavQuery *query = flood->query;
    if (!flood->forces && !end->link->both_ways && end != &end->link->ends[side])
        return;
    uint32_t beyond = piece_at(flood, bk_other_end(end)->spot);
    if (beyond == NONE)
        return;
    const BkPiece *root = &flood->regions->pieces.items[region_of(flood->regions, beyond)];
    if (root->reached != 2 * flood->regions->flood + side && (flood->forces || bk_admits(query, end->link)))
        reach(flood, side, beyond);
}

static BkSpot corner_of(const BkPiece *piece) {
    return (BkSpot){piece->block_x * BK_BLOCK, piece->block_y * BK_BLOCK, piece->floor};
}

static const BkLinkEnd *ends_round(const Flood *flood, uint32_t piece) {
    BkSpot corner = corner_of(&flood->regions->pieces.items[piece]);
    const BkFloor *floor = flood->query->nav->floors.items[corner.floor];
    return floor->blocks[bk_block_index(floor, corner.x, corner.y)].ends;
}

static void spread(Flood *flood, uint32_t side, uint32_t index) {
    static const int32_t STEPS[][2] = {{-BK_BLOCK, 0}, {0, -BK_BLOCK}, {BK_BLOCK, 0}, {0, BK_BLOCK}};
    BkRegions *regions = flood->regions;
    BkPiece piece = regions->pieces.items[index];
    flood->query->scratch->effort += PIECE_EFFORT;
    const BkFloor *floor = flood->query->nav->floors.items[piece.floor];
    for (uint32_t edge = WEST; edge <= SOUTH; edge++) {
        BkSpot next = corner_of(&piece);
        next.x += STEPS[edge][0], next.y += STEPS[edge][1];
        if (!piece.sides[edge] || next.x < 0 || next.y < 0 || next.x >= floor->width || next.y >= floor->height)
            continue;
        const Pieces *block = pieces_round(flood, next);
        for (uint32_t other = block->first; other < block->first + block->count; other++)
            if (regions->pieces.items[other].sides[edge ^ 2] & piece.sides[edge]) {
                reach(flood, side, other);
                uint32_t a = region_of(regions, index), b = region_of(regions, other);
                regions->pieces.items[a > b ? a : b].parent = a > b ? b : a;
            }
    }
    for (const BkLinkEnd *end = ends_round(flood, index); end; end = end->next)
        if (piece_at(flood, end->spot) == index)
            go_through(flood, side, end);
}

/* A side that has run out has met every piece of its regions, so later floods need only try their exits. */
static void note_whole(Flood *flood, uint32_t side) {
    BkRegions *regions = flood->regions;
    for (uint32_t i = 0; i < regions->queues[side].count; i++) {
        uint32_t index = regions->queues[side].items[i];
        if (index & EXIT)
            continue;
        BkPiece *root = &regions->pieces.items[region_of(regions, index)];
        root->is_whole = true;
        for (const BkLinkEnd *end = ends_round(flood, index); end; end = end->next)
            if (piece_at(flood, end->spot) == index) {
                BK_PUSH(flood->query->pool, regions->exits, (BkExit){end, root->exits});
                root->exits = regions->exits.count - 1;
            }
    }
}

static bool meet(Flood *flood, uint32_t from, uint32_t to) {
    BkRegions *regions = flood->regions;
    regions->flood++;
    regions->queues[0].count = regions->queues[1].count = 0;
    reach(flood, 0, from);
    reach(flood, 1, to);
    for (uint32_t turn = 0; !flood->has_met; turn++) {
        uint32_t side = turn % 2;
        if (turn / 2 == regions->queues[side].count) {
            note_whole(flood, side);
            return false;
        }
        uint32_t item = regions->queues[side].items[turn / 2];
        if (!(item & EXIT)) {
            spread(flood, side, item);
            continue;
        }
        BkExit exit = regions->exits.items[item ^ EXIT];
        go_through(flood, side, exit.end);
        if (exit.next != NONE)
            BK_PUSH(flood->query->pool, regions->queues[side], EXIT | exit.next);
    }
    return true;
}

static bool is_sealed(const BkPiece *root) {
    return root->is_whole && root->exits == NONE;
}

bool bk_regions_connect(BkRegions *regions, const BkNavQuery *query, BkSpot from, BkSpot to, bool forces) {
    bool is_worn = regions->flood >= INT32_MAX || regions->era == UINT32_MAX ||
                   regions->waste > 4096 + regions->pieces.count / 2 ||
                   regions->pieces.count > 4096 + query->nav->tile_count / sizeof(BkPiece); /* a byte a tile */
    bool is_spoilt = regions->is_busy || regions->plan != query->nav->plan;
    regions->is_busy = true;
    if (is_spoilt || is_worn)
        forget(regions, query);
    if (regions->version != query->nav->version) {
        regions->version = query->nav->version;
        regions->era++;
        regions->exits.count = 0;
    }
    Flood flood = {regions, query, forces, false};
    uint32_t a = piece_at(&flood, from), b = piece_at(&flood, to);
    const BkPiece *start = &regions->pieces.items[region_of(regions, a)],
                  *goal = &regions->pieces.items[region_of(regions, b)];
    bool connects = start == goal || (!is_sealed(start) && !is_sealed(goal) && meet(&flood, a, b));
    regions->is_busy = false;
    return connects;
}
