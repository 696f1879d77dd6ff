/* A grid of the objects of one definition, for finding those near a point. The order in which it yields them depends
 * on its history, so no result may. */
#pragma once

#include "sim/world/state.h"

typedef enum BkFullness { BK_HAS_PLACE, BK_HAS_LINE, BK_HAS_NO_ROOM } BkFullness;

typedef struct BkGridEntry {
    double x, y;
    BkObject *object;
    uint32_t next;
    uint16_t fullness;  /* a BkFullness */
    uint16_t item_bits; /* of those that it holds */
} BkGridEntry;

/* Entries count from 1. The outermost cells reach outward without end. */
typedef struct BkGrid {
    double west, north, per_unit;
    int32_t columns, rows;
    double slack; /* no object is further from its entry */
    BK_LIST(uint32_t) cells;
    BK_LIST(BkGridEntry) entries;
    uint32_t count, spare;
    uint32_t unsorted, strays; /* added since it was laid out; those of them outside its bounds */
} BkGrid;

void bk_grid_reserve(BkGrid *grid, BkPool *pool); /* so that one bk_grid_add() cannot fail */
void bk_grid_add(BkGrid *grid, BkObject *object);
void bk_grid_remove(BkGrid *grid, const BkObject *object);
void bk_grid_move(BkGrid *grid, const BkObject *object, BkVector position);
void bk_grid_tidy(BkGrid *grid, BkPool *pool); /* lays it out again if that pays */

typedef struct BkSweep {
    double x, y;
    double radius; /* `visit` may lower it; below 0 the sweep ends */
    void (*visit)(struct BkSweep *sweep, const BkObject *object);
    uint32_t skips;     /* the least fullness that it passes over; 0 for none */
    uint16_t item_bits; /* it passes over what holds none of these; 0 for no such test */
    bool has_skipped;   /* one within the radius */
    double clearance;   /* afterwards: no entry, however full, is nearer. 0 if it cannot tell. */
} BkSweep;

/* Visits at least every object within the radius, roughly the nearest first. */
void bk_grid_sweep(const BkGrid *grid, BkSweep *sweep);
