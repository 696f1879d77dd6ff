/* A lattice: square cells over a set of points. The outermost cells reach outward without end. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

typedef struct BkLattice {
    double west, north, per_unit, side;
    int32_t columns, rows;
} BkLattice;

/* What a lattice is fitted to. Zero it first. */
typedef struct BkSpread {
    double west, east, north, south;
    uint32_t count;
} BkSpread;

typedef struct BkCells {
    int32_t west, east, north, south;
} BkCells;

/* It has no more than 3 / `per_cell` cells for each point and one more, and two besides. */
BkLattice bk_lattice_over(const BkSpread *spread, double per_cell);

static inline int32_t bk_column_of(const BkLattice *lattice, double x) {
    return (int32_t)bk_clamp((x - lattice->west) * lattice->per_unit, 0, lattice->columns - 1);
}

static inline int32_t bk_row_of(const BkLattice *lattice, double y) {
    return (int32_t)bk_clamp((y - lattice->north) * lattice->per_unit, 0, lattice->rows - 1);
}

static inline uint32_t bk_cell_at(const BkLattice *lattice, double x, double y) {
    return (uint32_t)(bk_row_of(lattice, y) * lattice->columns + bk_column_of(lattice, x));
}

/* Here and below, `x` and `y` count cells from the corner. */
static inline BkCells bk_cells_round(const BkLattice *lattice, double x, double y, double cells) {
    double columns = lattice->columns - 1, rows = lattice->rows - 1;
    return (BkCells){(int32_t)bk_clamp(x - cells, 0, columns), (int32_t)bk_clamp(x + cells, 0, columns),
                     (int32_t)bk_clamp(y - cells, 0, rows), (int32_t)bk_clamp(y + cells, 0, rows)};
}

/* How far it is to the nearest cell outside the box. */
static inline double bk_way_out(const BkLattice *lattice, double x, double y, BkCells box) {
    double across =
        bk_min(box.west ? x - box.west : INFINITY, box.east + 1 < lattice->columns ? box.east + 1 - x : INFINITY);
    double down =
        bk_min(box.north ? y - box.north : INFINITY, box.south + 1 < lattice->rows ? box.south + 1 - y : INFINITY);
    return bk_min(across, down) * lattice->side;
}
