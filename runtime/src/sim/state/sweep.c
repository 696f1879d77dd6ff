/* A sweep reads the cells round its point, which is mostly enough. Then it descends through ever smaller blocks, the
 * nearest first, and passes over those that are too far or lack its marks. A small block is read row by row. */
#include "sim/state/sweep.h"

#include <float.h>

enum { BATCH = 32, WORTH_A_VISIT = 8, SMALL_BLOCK = 48 /* cells */ };

typedef struct Sweeping {
    const BkGrid *grid;
    BkSweep *sweep;
    uint32_t all, any;
    uint32_t count;
    double squares[BATCH];
    const BkObject *objects[BATCH];
    BkCells done, bounds;
    double x, y; /* in cells */
    BkTier tiers[BK_MOST_TIERS];
} Sweeping;

/* The margin covers rounding. */
static double reach_of(const Sweeping *s) {
    return (s->sweep->radius + s->grid->slack) * (1 + 1e-9) + 1e-6;
}

static void visit_batch(Sweeping *s) {
    BkSweep *sweep = s->sweep;
    for (uint32_t count = s->count; count && sweep->radius >= 0;) {
        uint32_t nearest = 0;
        double least = s->squares[0], reach = reach_of(s);
        for (uint32_t i = 1; i < count; i++) {
            nearest = s->squares[i] < least ? i : nearest;
            least = bk_min(s->squares[i], least);
        }
        if (least > reach * reach)
            break;
        sweep->visits++;
        sweep->visit(sweep, s->objects[nearest]);
        s->objects[nearest] = s->objects[--count];
        s->squares[nearest] = s->squares[count];
    }
    s->count = 0;
}

/* Goes through the entries in a box of cells: cell by cell, or in a packed grid row by row. Where each run of them
 * ends cannot be predicted, so the fewer the better. */
typedef struct Cursor {
    int32_t row, column;
    uint32_t at, end;
} Cursor;

static BK_ALWAYS_INLINE Cursor cursor_before(BkCells box) {
    return (Cursor){box.west > box.east ? box.south + 1 : box.north, box.west, 0, 0};
}

/* Null after the last. */
static BK_ALWAYS_INLINE const BkGridEntry *next_entry(const BkGrid *grid, bool is_packed, BkCells box, Cursor *c) {
    while (c->at == c->end) {
        if (c->row > box.south)
            return NULL;
        ptrdiff_t row = (ptrdiff_t)c->row * grid->lattice.columns;
        c->at = (is_packed ? grid->starts.items : grid->cells.items)[row + c->column];
        c->end = is_packed ? grid->starts.items[row + box.east + 1] : 0;
        if (is_packed || c->column++ == box.east)
            c->row++, c->column = box.west;
    }
    const BkGridEntry *entry = &grid->entries.items[c->at];
    c->at = is_packed ? c->at + 1 : entry->next;
    return entry;
}

/* It has no branch that depends on an entry, as those cannot be predicted. */
static BK_ALWAYS_INLINE void gather_from(Sweeping *s, BkCells box, bool is_packed) {
    const BkGrid *grid = s->grid;
    const double reach = reach_of(s), limit = reach * reach, x = s->sweep->x, y = s->sweep->y;
    const uint32_t all = s->all, any = s->any, room = s->sweep->room;
    uint32_t count = s->count, near = 0, with_room = 0;
    Cursor cursor = cursor_before(box);
    for (const BkGridEntry *entry; (entry = next_entry(grid, is_packed, box, &cursor));) {
        double dx = entry->x - x, dy = entry->y - y, square = dx * dx + dy * dy;
        uint32_t marks = entry->marks;
        uint32_t is_near = (square <= limit) & ((marks & all) == all) & ((marks & any) != 0);
        uint32_t has_room = is_near & ((marks & room) == room);
        s->squares[count] = square;
        s->objects[count] = entry->object;
        near += is_near, with_room += has_room, count += has_room;
        if (BK_LIKELY(count < BATCH))
            continue;
        s->count = count;
        count = 0;
        visit_batch(s);
        if (s->sweep->radius < 0)
            return;
    }
    s->count = count;
    s->sweep->has_skipped |= near != with_room;
}

static void gather(Sweeping *s, BkCells box) {
    if (s->grid->is_packed)
        gather_from(s, box, true);
    else
        gather_from(s, box, false);
}

static int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static BkCells clipped(BkCells box, BkCells to) {
    return (BkCells){greater(box.west, to.west), lesser(box.east, to.east), greater(box.north, to.north),
                     lesser(box.south, to.south)};
}

static bool is_inside(BkCells box, BkCells outer) {
    return box.west >= outer.west && box.east <= outer.east && box.north >= outer.north && box.south <= outer.south;
}

static double gap(double at, int32_t first, int32_t last, int32_t count) {
    return first && at < first ? first - at : last + 1 < count && at > last + 1 ? at - (last + 1) : 0;
}

static bool has_marks(const Sweeping *s, uint32_t marks) {
    return (marks & s->all) == s->all && marks & s->any;
}

static bool is_in_reach(const Sweeping *s, BkCells box) {
    const BkLattice *lattice = &s->grid->lattice;
    double dx = gap(s->x, box.west, box.east, lattice->columns), dy = gap(s->y, box.north, box.south, lattice->rows);
    double reach = reach_of(s) * lattice->per_unit + 1e-6;
    return dx * dx + dy * dy <= reach * reach && s->sweep->radius >= 0;
}

static void read_block(Sweeping *s, BkCells box) {
    const BkGrid *grid = s->grid;
    uint32_t room = s->sweep->room;
    s->sweep->far_cells += (uint32_t)((box.east - box.west + 1) * (box.south - box.north + 1));
    for (int32_t row = box.north; row <= box.south; row++) {
        const uint32_t *sums = grid->is_summed ? grid->sums.items + (ptrdiff_t)row * grid->lattice.columns : NULL;
        for (int32_t column = box.west; column <= box.east; column++) {
            uint32_t marks = sums ? sums[column] : UINT32_MAX;
            BkCells cell = {column, column, row, row};
            if (!has_marks(s, marks))
                continue;
            if ((marks & room) != room)
                s->sweep->has_skipped = s->sweep->has_skipped || is_in_reach(s, cell);
            else if (!is_inside(cell, s->done) && is_in_reach(s, cell))
                gather(s, cell);
        }
    }
    if (s->count >= WORTH_A_VISIT)
        visit_batch(s);
}

static bool is_small(BkCells box) {
    return (int64_t)(box.east - box.west + 1) * (box.south - box.north + 1) <= SMALL_BLOCK;
}

static void descend(Sweeping *s, int tier, int32_t column, int32_t row);

static void descend_into_four(Sweeping *s, int tier, int32_t column, int32_t row) {
    int32_t east = s->x >= (column + 1) << tier, south = s->y >= (row + 1) << tier;
    const BkTier *blocks = &s->tiers[tier];
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = column + (east ^ (i & 1)), y = row + (south ^ (i >> 1));
        if (x << tier <= s->bounds.east && y << tier <= s->bounds.south &&
            (!blocks->sums || has_marks(s, blocks->sums[y * blocks->columns + x])))
            descend(s, tier, x, y);
    }
}

static void descend(Sweeping *s, int tier, int32_t column, int32_t row) {
    BkCells box =
        clipped((BkCells){column << tier, ((column + 1) << tier) - 1, row << tier, ((row + 1) << tier) - 1}, s->bounds);
    if (box.west > box.east || box.north > box.south)
        return;
    uint32_t marks = s->tiers[tier].sums ? s->tiers[tier].sums[row * s->tiers[tier].columns + column] : UINT32_MAX;
    if (!is_in_reach(s, box))
        return;
    if ((marks & s->sweep->room) != s->sweep->room) {
        s->sweep->has_skipped = true;
    } else if (tier > 2) {
        descend_into_four(s, tier - 1, 2 * column, 2 * row);
    } else {
        read_block(s, box);
    }
}

static BK_NOINLINE BkCells within_bounds(const Sweeping *s, BkCells box) {
    const BkLattice *lattice = &s->grid->lattice;
    const BkZone *zone = s->sweep->bounds;
    double margin = s->grid->slack + 1; /* on a map, an area holds whole tiles */
    return !zone ? box
                 : clipped(box, (BkCells){bk_column_of(lattice, zone->from.x - margin),
                                          bk_column_of(lattice, zone->to.x + margin),
                                          bk_row_of(lattice, zone->from.y - margin),
                                          bk_row_of(lattice, zone->to.y + margin)});
}

static BK_NOINLINE void go_further(Sweeping *s) {
    const BkGrid *grid = s->grid;
    s->bounds = within_bounds(s, bk_cells_round(&grid->lattice, s->x, s->y, reach_of(s) * grid->lattice.per_unit));
    BkCells box = s->bounds;
    if (box.west > box.east || box.north > box.south)
        return;
    if (is_small(box)) {
        read_block(s, box);
    } else {
        int tier = 0;
        for (s->tiers[0] = bk_lowest_tier(grid);
             (box.east >> tier) - (box.west >> tier) > 1 || (box.south >> tier) - (box.north >> tier) > 1; tier++)
            s->tiers[tier + 1] = grid->is_summed ? bk_next_tier(s->tiers[tier]) : s->tiers[tier];
        descend_into_four(s, tier, box.west >> tier, box.north >> tier);
    }
    visit_batch(s);
}

static bool is_worth_reading(const Sweeping *s, BkCells box) {
    uint32_t marks = 0;
    for (int32_t row = box.north; row <= box.south; row++)
        for (int32_t column = box.west; column <= box.east; column++)
            marks |= s->grid->sums.items[row * s->grid->lattice.columns + column];
    return has_marks(s, marks);
}

void bk_grid_sweep(const BkGrid *grid, BkSweep *sweep) {
    sweep->visits = 0;
    sweep->far_cells = 0;
    if (!grid->count || sweep->radius < 0)
        return;
    if (grid->is_summed && (bk_grid_marks(grid) & sweep->all) != sweep->all)
        return;
    Sweeping s;
    s.grid = grid;
    s.sweep = sweep;
    s.all = sweep->all;
    s.any = sweep->any ? sweep->any : BK_MARK_PRESENT;
    s.count = 0;
    if (grid->cells.count == 1) {
        gather(&s, (BkCells){0});
        visit_batch(&s);
        return;
    }
    s.x = bk_across(&grid->lattice, sweep->x);
    s.y = bk_down(&grid->lattice, sweep->y);
    double cells = reach_of(&s) * grid->lattice.per_unit;
    s.done = bk_cells_round(&grid->lattice, s.x, s.y, bk_min(cells, 1));
    if (!grid->is_summed || is_worth_reading(&s, s.done))
        gather(&s, sweep->bounds ? within_bounds(&s, s.done) : s.done);
    if (s.count)
        visit_batch(&s);
    if (cells > 1 && sweep->radius >= 0 &&
        reach_of(&s) >= bk_min(bk_way_out(&grid->lattice, s.x, s.y, s.done), DBL_MAX))
        go_further(&s);
}

double bk_grid_clearance(const BkGrid *grid, double x, double y, const BkObject *except) {
    const BkLattice *lattice = &grid->lattice;
    double across = bk_across(lattice, x), down = bk_down(lattice, y);
    BkCells box = bk_cells_round(lattice, across, down, 0.75);
    double nearest = INFINITY;
    Cursor cursor = cursor_before(box);
    for (const BkGridEntry *entry; (entry = next_entry(grid, grid->is_packed, box, &cursor));) {
        double dx = entry->x - x, dy = entry->y - y;
        nearest = entry->object == except ? nearest : bk_min(nearest, dx * dx + dy * dy);
    }
    return bk_min(sqrt(nearest), bk_way_out(lattice, across, down, box));
}
