/* Finding the objects of a grid that are near a point. */
#pragma once

#include "sim/state/grid.h"

typedef struct BkSweep {
    double x, y;
    double radius; /* `visit` may lower it; below 0 the sweep ends */
    void (*visit)(struct BkSweep *sweep, const BkObject *object);
    const BkZone *bounds; /* it may pass over what is outside; may be null */
    uint32_t all, any;    /* it passes over what lacks one of `all`, or all of `any` unless that is 0 */
    uint32_t room;        /* and then over what lacks this mark */
    bool has_skipped;     /* for want of `room`, one that may be within the radius */
    uint32_t visits;
    uint32_t far_cells; /* afterwards: how many it has gone through beyond the nearest */
} BkSweep;

/* Visits at least every object within the radius, roughly the nearest first. */
void bk_grid_sweep(const BkGrid *grid, BkSweep *sweep);

/* No entry is nearer, whatever its marks, but that of `except`, which may be null. The grid is not empty. */
double bk_grid_clearance(const BkGrid *grid, double x, double y, const BkObject *except);
