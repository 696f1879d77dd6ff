/* A sweep reads the cells round its point, which is mostly enough. Then it descends through ever smaller blocks, the
 * nearest first, and passes over those that are too far or lack its marks. */
#include "sim/world/sweep.h"

enum { BATCH = 32, WORTH_A_VISIT = 8, MANY_CELLS = 40 };

typedef struct Box {
    int32_t west, east, north, south;
} Box;

typedef struct Sweeping {
    const BkGrid *grid;
    BkSweep *sweep;
    uint32_t all, any;
    uint32_t count, cells_read;
    double nearest; /* squared, as the batch's distances are */
    double squares[BATCH];
    const BkObject *objects[BATCH];
    Box done, bounds;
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

/* It has no branch that depends on an entry, as those cannot be predicted. */
static void gather(Sweeping *s, Box box) {
    const BkGridEntry *entries = s->grid->entries.items;
    const double reach = reach_of(s), limit = reach * reach, x = s->sweep->x, y = s->sweep->y;
    const uint32_t all = s->all, any = s->any, room = s->sweep->room;
    double nearest = s->nearest;
    uint32_t count = s->count, near = 0, with_room = 0;
    for (int32_t row = box.north; row <= box.south; row++) {
        const uint32_t *cells = s->grid->cells.items + (ptrdiff_t)row * s->grid->columns;
        for (int32_t column = box.west; column <= box.east; column++)
            for (uint32_t i = cells[column]; i; i = entries[i].next) {
                double dx = entries[i].x - x, dy = entries[i].y - y, square = dx * dx + dy * dy;
                uint32_t marks = entries[i].marks;
                uint32_t is_near = (square <= limit) & ((marks & all) == all) & ((marks & any) != 0);
                uint32_t has_room = is_near & ((marks & room) == room);
                s->squares[count] = square;
                s->objects[count] = entries[i].object;
                nearest = bk_min(nearest, square);
                near += is_near, with_room += has_room, count += has_room;
                if (BK_LIKELY(count < BATCH))
                    continue;
                s->count = count;
                count = 0;
                visit_batch(s);
                if (s->sweep->radius < 0) {
                    s->nearest = 0;
                    return;
                }
            }
    }
    s->count = count;
    s->nearest = nearest;
    s->sweep->has_skipped |= near != with_room;
}

static int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static Box clipped(Box box, Box to) {
    return (Box){greater(box.west, to.west), lesser(box.east, to.east), greater(box.north, to.north),
                 lesser(box.south, to.south)};
}

static bool is_inside(Box box, Box outer) {
    return box.west >= outer.west && box.east <= outer.east && box.north >= outer.north && box.south <= outer.south;
}

static Box box_round(const Sweeping *s, double cells) {
    double columns = s->grid->columns - 1, rows = s->grid->rows - 1;
    return (Box){(int32_t)bk_clamp(s->x - cells, 0, columns), (int32_t)bk_clamp(s->x + cells, 0, columns),
                 (int32_t)bk_clamp(s->y - cells, 0, rows), (int32_t)bk_clamp(s->y + cells, 0, rows)};
}

/* How far it is to the nearest cell outside the box. */
static double way_out(const Sweeping *s, Box box) {
    double across =
        bk_min(box.west ? s->x - box.west : INFINITY, box.east + 1 < s->grid->columns ? box.east + 1 - s->x : INFINITY);
    double down = bk_min(box.north ? s->y - box.north : INFINITY,
                         box.south + 1 < s->grid->rows ? box.south + 1 - s->y : INFINITY);
    return bk_min(across, down) * s->grid->side;
}

static double gap(double at, int32_t first, int32_t last, int32_t count) {
    return first && at < first ? first - at : last + 1 < count && at > last + 1 ? at - (last + 1) : 0;
}

static bool has_marks(const Sweeping *s, uint32_t marks) {
    return (marks & s->all) == s->all && marks & s->any;
}

static void descend(Sweeping *s, int tier, int32_t column, int32_t row) {
    const BkGrid *grid = s->grid;
    BkSweep *sweep = s->sweep;
    Box box =
        clipped((Box){column << tier, ((column + 1) << tier) - 1, row << tier, ((row + 1) << tier) - 1}, s->bounds);
    if (box.west > box.east || box.north > box.south)
        return;
    uint32_t marks = s->tiers[tier].sums ? s->tiers[tier].sums[row * s->tiers[tier].columns + column] : UINT32_MAX;
    if (!has_marks(s, marks) || sweep->radius < 0 || is_inside(box, s->done))
        return;
    double dx = gap(s->x, box.west, box.east, grid->columns), dy = gap(s->y, box.north, box.south, grid->rows);
    double reach = reach_of(s) * grid->per_unit + 1e-6;
    if (dx * dx + dy * dy > reach * reach)
        return;
    if ((marks & sweep->room) != sweep->room) {
        sweep->has_skipped = true;
    } else if (tier) {
        int32_t east = s->x >= (2 * column + 1) << (tier - 1), south = s->y >= (2 * row + 1) << (tier - 1);
        for (int32_t i = 0; i < 4; i++)
            descend(s, tier - 1, 2 * column + (east ^ (i & 1)), 2 * row + (south ^ (i >> 1)));
    } else {
        s->cells_read++;
        gather(s, box);
        if (s->count >= WORTH_A_VISIT)
            visit_batch(s);
    }
}

static BK_NOINLINE void go_further(Sweeping *s) {
    const BkGrid *grid = s->grid;
    const BkZone *zone = s->sweep->bounds;
    s->bounds = box_round(s, reach_of(s) * grid->per_unit);
    double margin = grid->slack + 1; /* on a map, an area holds whole tiles */
    if (zone)
        s->bounds = clipped(
            s->bounds, (Box){bk_grid_column(grid, zone->from.x - margin), bk_grid_column(grid, zone->to.x + margin),
                             bk_grid_row(grid, zone->from.y - margin), bk_grid_row(grid, zone->to.y + margin)});
    Box box = s->bounds;
    if (box.west > box.east || box.north > box.south)
        return;
    int tier = 0;
    for (s->tiers[0] = bk_lowest_tier(grid);
         box.west >> tier != box.east >> tier || box.north >> tier != box.south >> tier; tier++)
        s->tiers[tier + 1] = grid->is_summed ? bk_next_tier(s->tiers[tier]) : s->tiers[tier];
    s->cells_read = 0;
    descend(s, tier, box.west >> tier, box.north >> tier);
    visit_batch(s);
    s->sweep->went_far = s->cells_read > MANY_CELLS && !grid->is_summed;
}

void bk_grid_sweep(const BkGrid *grid, BkSweep *sweep) {
    sweep->clearance = 0;
    sweep->visits = 0;
    sweep->went_far = false;
    if (!grid->count || sweep->radius < 0)
        return;
    Sweeping s;
    s.grid = grid;
    s.sweep = sweep;
    s.all = sweep->all;
    s.any = sweep->any ? sweep->any : BK_MARK_PRESENT;
    s.count = 0;
    s.nearest = INFINITY;
    s.x = (sweep->x - grid->west) * grid->per_unit;
    s.y = (sweep->y - grid->north) * grid->per_unit;
    /* Half a cell at the least, which mostly holds the nearest: an agent that finds nothing then knows how long to
     * doze. */
    s.done = box_round(&s, bk_clamp(reach_of(&s) * grid->per_unit, 0.5, 1));
    gather(&s, s.done);
    double out = way_out(&s, s.done);
    sweep->clearance = bk_min(sqrt(s.nearest), out);
    if (s.count)
        visit_batch(&s);
    if (sweep->radius >= 0 && out < INFINITY && reach_of(&s) >= out)
        go_further(&s);
}
