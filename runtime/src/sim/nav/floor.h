/* A floor: its tiles, and bitmaps that find the next wall or corner along a row or a column in one step. */
#pragma once

#include "base/portable.h"
#include "sim/nav/nav.h"

/* Costs are integers, so that equal walks compare equal. */
#define BK_STRAIGHT (UINT64_C(1) << 32)
#define BK_DIAGONAL UINT64_C(6074000999)
#define BK_ENDLESS (UINT64_C(1) << 62)

enum { BK_BLOCK_BITS = 5, BK_BLOCK = 1 << BK_BLOCK_BITS };

/* A square of tiles. */
typedef struct BkBlock {
    uint64_t changed; /* the navigation's version then */
    BkLinkEnd *ends;
} BkBlock;

/* A bit for each tile at which a straight scan stops: one that is blocked, a link's end, or a *corner*, which lies
 * diagonally off the tip of an obstacle. Shortest ways bend only at those. A line starts with a summary: a bit for each
 * of its words that is not 0. */
typedef struct BkStops {
    uint64_t *lines;
    size_t stride;
} BkStops;

struct BkFloor {
    double z;
    int32_t width, height;
    uint32_t blocks_across, blocks_down;
    uint32_t first_block; /* among those of all floors */
    size_t stride, size;  /* of `open`, in words; of all of it, in bytes */
    uint64_t *open;       /* a bit for each free tile, with an empty row or word on every side */
    BkStops rows, columns;
    BkBlock *blocks;
    bool *has_counts; /* for each row. Until it has, its part of the next two is untouched memory, and all are 0. */
    uint16_t *solids; /* how many cover each tile */
    uint8_t *gates;   /* how many of those have a passage */
    uint8_t *tiles;
};

bool bk_spot_at(const BkNav *nav, BkVector point, BkSpot *spot); /* the nearest; false outside the map */

static inline bool bk_admits(const BkNavQuery *query, const BkLink *link) {
    return query->nav->is_open(query->nav->context, query->agent, link);
}

static inline bool bk_same_spot(BkSpot a, BkSpot b) {
    return a.x == b.x && a.y == b.y && a.floor == b.floor;
}

static inline size_t bk_tile_index(const BkFloor *floor, int32_t x, int32_t y) {
    return (size_t)y * (size_t)floor->width + (size_t)x;
}

static inline bool bk_has_gate(const BkFloor *floor, int32_t x, int32_t y) {
    return floor->has_counts[y] && floor->gates[bk_tile_index(floor, x, y)];
}

static inline uint64_t *bk_open_row(const BkFloor *floor, int32_t y) {
    return floor->open + (size_t)(y + 1) * floor->stride;
}

/* Also one tile beyond the edges. */
static inline bool bk_is_open(const BkFloor *floor, int32_t x, int32_t y) {
    return bk_open_row(floor, y)[(uint32_t)(x + 64) / 64] >> (uint32_t)x % 64 & 1;
}

/* No corner is cut. */
static inline bool bk_can_step(const BkFloor *floor, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    return bk_is_open(floor, x + dx, y + dy) &&
           (!dx || !dy || (bk_is_open(floor, x + dx, y) && bk_is_open(floor, x, y + dy)));
}

static inline uint64_t *bk_stops_line(BkStops stops, int32_t line) {
    return stops.lines + (size_t)line * stops.stride;
}

static inline bool bk_is_stop(const BkFloor *floor, int32_t x, int32_t y) {
    return bk_stops_line(floor->rows, y)[1 + (uint32_t)x / 64] >> (uint32_t)x % 64 & 1;
}

/* The steps from `at` to the next stop in the direction of `sign`, or to just beyond the edge. */
static inline int32_t bk_steps_to_stop(const uint64_t *line, int32_t length, int32_t at, int32_t sign) {
    uint32_t word = (uint32_t)at / 64, bit = (uint32_t)at % 64;
    if (sign > 0) {
        uint64_t bits = line[1 + word] >> bit >> 1, words = line[0] >> word >> 1;
        if (bits || !words)
            return bits ? (int32_t)bk_lowest_bit(bits) + 1 : length - at;
        word += bk_lowest_bit(words) + 1;
        return (int32_t)(word * 64 + bk_lowest_bit(line[1 + word])) - at;
    }
    uint64_t bits = line[1 + word] << (63 - bit) << 1, words = line[0] << (63 - word) << 1;
    if (bits || !words)
        return bits ? 64 - (int32_t)bk_highest_bit(bits) : at + 1;
    word -= 64 - bk_highest_bit(words);
    return at - (int32_t)(word * 64 + bk_highest_bit(line[1 + word]));
}

static inline int32_t bk_run_along_row(const BkFloor *floor, int32_t x, int32_t y, int32_t sign) {
    return bk_steps_to_stop(bk_stops_line(floor->rows, y), floor->width, x, sign);
}

static inline int32_t bk_run_along_column(const BkFloor *floor, int32_t x, int32_t y, int32_t sign) {
    return bk_steps_to_stop(bk_stops_line(floor->columns, x), floor->height, y, sign);
}

static inline uint32_t bk_block_index(const BkFloor *floor, int32_t x, int32_t y) {
    return (uint32_t)y / BK_BLOCK * floor->blocks_across + (uint32_t)x / BK_BLOCK;
}

static inline int32_t bk_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

static inline int32_t bk_least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t bk_most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#define BK_NO_PATCH ((BkPatch){INT32_MAX, INT32_MAX, -1, -1, 0})

static inline BkPatch bk_patch_with(BkPatch patch, int32_t x, int32_t y) {
    return (BkPatch){bk_least(patch.west, x), bk_least(patch.north, y), bk_most(patch.east, x), bk_most(patch.south, y),
                     patch.floor};
}

/* Whatever their floors. */
static inline bool bk_patches_overlap(const BkPatch *a, const BkPatch *b) {
    return a->west <= b->east && a->east >= b->west && a->north <= b->south && a->south >= b->north;
}

/* The cost of a walk across open ground. */
static inline uint64_t bk_octile(int32_t dx, int32_t dy) {
    dx = bk_most(dx, -dx), dy = bk_most(dy, -dy);
    return (uint64_t)(uint32_t)bk_most(dx, dy) * BK_STRAIGHT +
           (uint64_t)(uint32_t)bk_least(dx, dy) * (BK_DIAGONAL - BK_STRAIGHT);
}
