/* A lattice: square cells over a set of points. The outermost cells reach outward without end, and wide empty bands are
 * left out, so that villages far apart have cells as fine as one town's. No two points lie further apart on it than in
 * the world. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

enum { BK_MOST_BANDS = 6 };

typedef struct BkBands {
    uint32_t count;
    struct {
        double from, width; /* with those before it left out */
    } items[BK_MOST_BANDS];
} BkBands;

typedef struct BkLattice {
    double west, north, per_unit, side;
    int32_t columns, rows;
    bool has_bands;
    BkBands in_x, in_y;
} BkLattice;

typedef struct BkCells {
    int32_t west, east, north, south;
} BkCells;

struct BkGrid;

/* Over the entries of some grids. It has no more than 3 / `per_cell` cells for each entry and one more, and two
 * besides. */
BkLattice bk_lattice_over(const struct BkGrid *const *grids, uint32_t count, double per_cell);
bool bk_is_off_lattice(const BkLattice *lattice, double x, double y); /* well outside it, or in a band */

static inline double bk_without_bands(const BkBands *bands, double at) {
    for (uint32_t i = 0; i < bands->count; i++)
        at -= bk_clamp(at - bands->items[i].from, 0, bands->items[i].width);
    return at;
}

/* In cells from the corner. */
static inline double bk_across(const BkLattice *lattice, double x) {
    return ((lattice->has_bands ? bk_without_bands(&lattice->in_x, x) : x) - lattice->west) * lattice->per_unit;
}

static inline double bk_down(const BkLattice *lattice, double y) {
    return ((lattice->has_bands ? bk_without_bands(&lattice->in_y, y) : y) - lattice->north) * lattice->per_unit;
}

static inline int32_t bk_column_of(const BkLattice *lattice, double x) {
    return (int32_t)bk_clamp(bk_across(lattice, x), 0, lattice->columns - 1);
}

static inline int32_t bk_row_of(const BkLattice *lattice, double y) {
    return (int32_t)bk_clamp(bk_down(lattice, y), 0, lattice->rows - 1);
}

static inline uint32_t bk_cell_at(const BkLattice *lattice, double x, double y) {
    return (uint32_t)(bk_row_of(lattice, y) * lattice->columns + bk_column_of(lattice, x));
}

/* Here and below, `x` and `y` are in cells from the corner. */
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
