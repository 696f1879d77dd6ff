/* Fitting a lattice to the entries of grids. */
#include "sim/state/lattice.h"

#include "sim/state/grid.h"

enum { FEW = 8, ENOUGH_FOR_BANDS = 32, BINS = 64, WIDE = 8 /* a band takes up one part in so many, at the least */ };

typedef struct Span {
    double low, high;
} Span;

typedef struct Axis {
    const BkGrid *const *grids;
    uint32_t count;
    bool is_y;
    BkBands *bands;
} Axis;

/* Gives each of so many equal parts of `whole` the span of the entries in it. */
static void fill_bins(Axis axis, Span whole, Span *bins, int count) {
    double per_unit = count > 1 ? count / (whole.high - whole.low) : 0;
    for (int i = 0; i < count; i++)
        bins[i] = (Span){INFINITY, -INFINITY};
    for (uint32_t k = 0; k < axis.count; k++)
        for (uint32_t i = 1; i < axis.grids[k]->entries.count; i++) {
            const BkGridEntry *entry = &axis.grids[k]->entries.items[i];
            double at = bk_without_bands(axis.bands, axis.is_y ? entry->y : entry->x);
            Span *bin = &bins[(int)bk_clamp((at - whole.low) * per_unit, 0, count - 1)];
            if (entry->object)
                *bin = (Span){bk_min(bin->low, at), bk_max(bin->high, at)};
        }
}

static Span widest_gap(Axis axis, Span whole) {
    Span bins[BINS], widest = {0};
    fill_bins(axis, whole, bins, BINS);
    double last = whole.low;
    for (int i = 0; i < BINS; i++) {
        if (bins[i].low < INFINITY && bins[i].low - last > widest.high - widest.low)
            widest = (Span){last, bins[i].low};
        last = bk_max(last, bins[i].high);
    }
    return widest;
}

static Span fit_axis(Axis axis, uint32_t entries) {
    Span whole = {0};
    if (entries > FEW)
        fill_bins(axis, whole, &whole, 1);
    while (entries >= ENOUGH_FOR_BANDS && axis.bands->count < BK_MOST_BANDS && whole.high - whole.low > 1) {
        Span gap = widest_gap(axis, whole);
        double width = gap.high - gap.low;
        if (width * WIDE < whole.high - whole.low)
            break;
        axis.bands->items[axis.bands->count].from = gap.low;
        axis.bands->items[axis.bands->count++].width = width;
        whole.high = bk_max(whole.high - width, whole.low);
    }
    return whole;
}

BkLattice bk_lattice_over(const BkGrid *const *grids, uint32_t count, double per_cell) {
    BkLattice lattice = {0};
    uint32_t entries = 0;
    for (uint32_t i = 0; i < count; i++)
        entries += grids[i]->count;
    Span x = fit_axis((Axis){grids, count, false, &lattice.in_x}, entries);
    Span y = fit_axis((Axis){grids, count, true, &lattice.in_y}, entries);
    double width = x.high - x.low, depth = y.high - y.low, share = per_cell / (entries + 1);
    lattice.has_bands = lattice.in_x.count || lattice.in_y.count;
    lattice.west = x.low, lattice.north = y.low;
    lattice.side = bk_max(bk_max(sqrt(width * depth * share), bk_max(width, depth) * share), 1e-3);
    lattice.per_unit = 1 / lattice.side;
    lattice.columns = (int32_t)(width / lattice.side) + 1;
    lattice.rows = (int32_t)(depth / lattice.side) + 1;
    return lattice;
}

static bool is_in_band(const BkBands *bands, double at, double side) {
    return bk_without_bands(bands, at + side) - bk_without_bands(bands, at - side) < side / 2;
}

bool bk_is_off_lattice(const BkLattice *lattice, double x, double y) {
    double across = bk_across(lattice, x), down = bk_down(lattice, y);
    return across < -1 || down < -1 || across > lattice->columns + 1 || down > lattice->rows + 1 ||
           (lattice->has_bands &&
            (is_in_band(&lattice->in_x, x, lattice->side) || is_in_band(&lattice->in_y, y, lattice->side)));
}
