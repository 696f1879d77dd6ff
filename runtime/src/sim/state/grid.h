/* A grid of the objects of one definition, for finding those near a point. The order in which it yields them depends
 * on its history, so no result may. */
#pragma once

#include "sim/state/lattice.h"
#include "sim/state/state.h"

/* An entry's marks say what may be true of its object, so that a sweep need not visit the rest. One that is set in vain
 * does no harm. */
enum {
    BK_MARK_PRESENT = 1,
    BK_MARK_PLACE = 2, /* a slot has a free place */
    BK_MARK_ROOM = 4,  /* or a line */
    BK_MARK_ENABLED = 8,
    BK_MARK_UNOWNED = 16,
    BK_MARK_CLAIMED = 32,
    BK_MARK_LOOKOUT = 64,
    BK_MARK_UNLOCKED = 128,  /* for free will */
    BK_FIRST_LABEL_MARK = 8, /* of the labels that it has gained */
    BK_LABEL_MARKS = 4,
    BK_FIRST_ITEM_MARK = BK_FIRST_LABEL_MARK + BK_LABEL_MARKS,
    BK_FIRST_SIEVE_MARK = BK_FIRST_ITEM_MARK + BK_ITEM_BITS,
    BK_SIEVES = 32 - BK_FIRST_SIEVE_MARK
};
#define BK_SIEVE_MARKS (UINT32_MAX << BK_FIRST_SIEVE_MARK)

static inline uint32_t bk_label_mark(BkSymbol label) {
    return 1U << (BK_FIRST_LABEL_MARK + label % BK_LABEL_MARKS);
}

enum { BK_FEW_ENTRIES = 8 }; /* are not worth laying out */

typedef struct BkGridEntry {
    double x, y;
    BkObject *object;
    uint32_t next, marks;
} BkGridEntry;

/* Entries count from 1. */
typedef struct BkGrid {
    BkLattice lattice;
    double slack; /* no object is further from its entry */
    BK_LIST(uint32_t) cells;
    BK_LIST(BkGridEntry) entries;
    uint32_t count, spare;
    uint32_t unsorted, strays; /* added since it was laid out; those of them outside its bounds */
    /* From when it is laid out until an entry comes, goes or changes its cell, a row of cells is one run of entries. */
    BK_LIST(uint32_t) starts; /* of each cell, and of none after the last */
    uint32_t loose_sweeps;    /* since that last happened */
    bool is_packed;
    /* Once it is summed: all marks in each cell, then in each block of 2 by 2 cells, and so on up to the whole. */
    BK_LIST(uint32_t) sums;
    uint64_t far_cells, changes; /* read by sweeps that had to go far, and of marks: the gain and the cost of sums */
    uint32_t whole;              /* the index of the last */
    bool is_summed;
} BkGrid;

void bk_grid_reserve(BkGrid *grid, BkPool *pool); /* so that one bk_grid_add() cannot fail */
void bk_grid_add(BkGrid *grid, BkObject *object);
void bk_grid_remove(BkGrid *grid, BkObject *object);
void bk_grid_move(BkGrid *grid, const BkObject *object, BkVector position);
bool bk_grid_tidy(BkGrid *grid, BkPool *pool); /* lays it out again if that pays, and says so */

static inline bool bk_grid_has_settled(const BkGrid *grid) {
    return !grid->is_packed && grid->count > BK_FEW_ENTRIES && grid->loose_sweeps > grid->count / 2 + 64;
}

/* From now on it keeps sums. Also after marks were written past bk_grid_mark(). A sweep may be under way. */
void bk_grid_sum(BkGrid *grid, BkPool *pool);
void bk_grid_sum_cell(BkGrid *grid, const BkGridEntry *entry);

static inline uint32_t bk_grid_marks(const BkGrid *grid) {
    return grid->sums.items[grid->whole];
}

/* Replaces the marks that are among `which`. */
static inline void bk_grid_mark(BkGrid *grid, const BkObject *object, uint32_t which, uint32_t marks) {
    BkGridEntry *entry = &grid->entries.items[object->entry];
    uint32_t before = entry->marks;
    entry->marks = (before & ~which) | marks;
    grid->changes++;
    if (grid->is_summed && entry->marks != before)
        bk_grid_sum_cell(grid, entry);
}

/* The sums for one size of block. */
typedef struct BkTier {
    uint32_t *sums;
    int32_t columns, rows;
} BkTier;
enum { BK_MOST_TIERS = 32 };

static inline BkTier bk_lowest_tier(const BkGrid *grid) {
    return (BkTier){grid->sums.items, grid->lattice.columns, grid->lattice.rows};
}

static inline BkTier bk_next_tier(BkTier tier) {
    return (BkTier){tier.sums + (ptrdiff_t)tier.columns * tier.rows, (tier.columns + 1) / 2, (tier.rows + 1) / 2};
}
