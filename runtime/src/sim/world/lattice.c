/* Fitting a lattice to points. */
#include "sim/world/lattice.h"

BkLattice bk_lattice_over(const BkSpread *spread, double per_cell) {
    enum { FEW = 8 };
    double width = spread->count > FEW ? spread->east - spread->west : 0;
    double depth = spread->count > FEW ? spread->south - spread->north : 0;
    double share = per_cell / (spread->count + 1);
    double side = bk_max(bk_max(sqrt(width * depth * share), bk_max(width, depth) * share), 1e-3);
    return (BkLattice){
        spread->west, spread->north, 1 / side, side, (int32_t)(width / side) + 1, (int32_t)(depth / side) + 1};
}
