/* A grid of the objects of one definition. */
#include "sim/world/grid.h"

#include <string.h>

enum { PER_CELL = 2, FEW = 8, BATCH = 32 };

typedef struct Box {
    int32_t west, east, north, south;
} Box;

typedef struct Batch {
    uint32_t count;
    double nearest; /* squared */
    struct {
        double square;
        const BkObject *object;
    } items[BATCH];
} Batch;

static int32_t column_of(const BkGrid *grid, double x) {
    return (int32_t)bk_clamp((x - grid->west) * grid->per_unit, 0, grid->columns - 1);
}

static int32_t row_of(const BkGrid *grid, double y) {
    return (int32_t)bk_clamp((y - grid->north) * grid->per_unit, 0, grid->rows - 1);
}

static uint32_t cell_of(const BkGrid *grid, double x, double y) {
    return (uint32_t)(row_of(grid, y) * grid->columns + column_of(grid, x));
}

static void link_entry(BkGrid *grid, uint32_t index) {
    BkGridEntry *entry = &grid->entries.items[index];
    uint32_t *cell = &grid->cells.items[cell_of(grid, entry->x, entry->y)];
    entry->next = *cell;
    *cell = index;
}

static void unlink_entry(BkGrid *grid, uint32_t index) {
    BkGridEntry *entry = &grid->entries.items[index];
    uint32_t *link = &grid->cells.items[cell_of(grid, entry->x, entry->y)];
    while (*link != index)
        link = &grid->entries.items[*link].next;
    *link = entry->next;
}

static bool is_outside(const BkGrid *grid, double x, double y) {
    x = (x - grid->west) * grid->per_unit;
    y = (y - grid->north) * grid->per_unit;
    return x < -1 || y < -1 || x > grid->columns + 1 || y > grid->rows + 1;
}

static void choose_cells(BkGrid *grid) {
    double west = BK_FAR, east = -BK_FAR, north = BK_FAR, south = -BK_FAR;
    for (uint32_t i = 1; i < grid->entries.count; i++) {
        const BkGridEntry *entry = &grid->entries.items[i];
        west = bk_min(west, entry->x), east = bk_max(east, entry->x);
        north = bk_min(north, entry->y), south = bk_max(south, entry->y);
    }
    double width = grid->count > FEW ? east - west : 0, depth = grid->count > FEW ? south - north : 0;
    double share = (double)PER_CELL / (grid->count + 1);
    double side = bk_max(bk_max(sqrt(width * depth * share), bk_max(width, depth) * share), 1e-3);
    grid->west = west, grid->north = north, grid->per_unit = 1 / side;
    grid->columns = (int32_t)(width / side) + 1;
    grid->rows = (int32_t)(depth / side) + 1;
    grid->cells.count = (uint32_t)(grid->columns * grid->rows);
}

/* A counting sort in place, so that the entries of neighbouring cells are neighbours in memory. */
static void sort_entries(BkGrid *grid) {
    BkGridEntry *entries = grid->entries.items;
    uint32_t *cells = memset(grid->cells.items, 0, grid->cells.count * sizeof *cells);
    for (uint32_t i = 1; i <= grid->count; i++)
        cells[cell_of(grid, entries[i].x, entries[i].y)]++;
    for (uint32_t i = 1; i < grid->cells.count; i++)
        cells[i] += cells[i - 1];
    for (uint32_t i = 1; i <= grid->count; i++)
        entries[i].next = cells[cell_of(grid, entries[i].x, entries[i].y)]--;
    for (uint32_t i = 1; i <= grid->count; i++)
        while (entries[i].next != i) {
            BkGridEntry moved = entries[i];
            entries[i] = entries[moved.next];
            entries[moved.next] = moved;
        }
    memset(cells, 0, grid->cells.count * sizeof *cells);
    for (uint32_t i = grid->count; i; i--) {
        entries[i].object->entry = i;
        link_entry(grid, i);
    }
}

static void lay_out(BkGrid *grid, BkPool *pool) {
    size_t most_cells = (size_t)(grid->count + 1) * 3 / PER_CELL + 2;
    if (most_cells > grid->cells.capacity)
        BK_RESERVE(pool, grid->cells, most_cells - grid->cells.count);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < grid->entries.count; i++)
        if (grid->entries.items[i].object)
            grid->entries.items[kept++] = grid->entries.items[i];
    grid->entries.count = kept;
    grid->spare = grid->unsorted = grid->strays = 0;
    choose_cells(grid);
    sort_entries(grid);
}

void bk_grid_reserve(BkGrid *grid, BkPool *pool) {
    BK_RESERVE(pool, grid->entries, grid->spare ? 0 : grid->entries.count ? 1 : 2);
    if (!grid->cells.count || grid->unsorted > FEW + grid->count / 2)
        lay_out(grid, pool);
}

void bk_grid_tidy(BkGrid *grid, BkPool *pool) {
    if (grid->count > FEW && (grid->unsorted > FEW + grid->count / 8 || grid->strays > FEW + grid->count / 16))
        lay_out(grid, pool);
}

void bk_grid_add(BkGrid *grid, BkObject *object) {
    object->entry = grid->spare ? grid->spare : grid->entries.count++;
    if (grid->spare)
        grid->spare = grid->entries.items[grid->spare].next;
    grid->entries.items[object->entry] =
        (BkGridEntry){.x = object->position.x, .y = object->position.y, .object = object};
    link_entry(grid, object->entry);
    grid->count++;
    grid->unsorted++;
    grid->strays += is_outside(grid, object->position.x, object->position.y);
}

void bk_grid_remove(BkGrid *grid, const BkObject *object) {
    BK_ASSERT(grid->count && grid->entries.items[object->entry].object == object);
    unlink_entry(grid, object->entry);
    grid->entries.items[object->entry] = (BkGridEntry){.next = grid->spare};
    grid->spare = object->entry;
    grid->count--;
}

void bk_grid_move(BkGrid *grid, const BkObject *object, BkVector position) {
    BK_ASSERT(grid->entries.items[object->entry].object == object);
    BkGridEntry *entry = &grid->entries.items[object->entry];
    bool changes_cell = cell_of(grid, entry->x, entry->y) != cell_of(grid, position.x, position.y);
    grid->strays += is_outside(grid, position.x, position.y) && !is_outside(grid, entry->x, entry->y);
    if (changes_cell)
        unlink_entry(grid, object->entry);
    entry->x = position.x, entry->y = position.y;
    if (changes_cell)
        link_entry(grid, object->entry);
}

/* The margin covers rounding. */
static double reach_of(const BkGrid *grid, const BkSweep *sweep) {
    return (sweep->radius + grid->slack) * (1 + 1e-9) + 1e-6;
}

static void visit_batch(const BkGrid *grid, BkSweep *sweep, Batch *batch) {
    while (batch->count && sweep->radius >= 0) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < batch->count; i++)
            if (batch->items[i].square < batch->items[nearest].square)
                nearest = i;
        double reach = reach_of(grid, sweep);
        if (batch->items[nearest].square > reach * reach)
            break;
        sweep->visit(sweep, batch->items[nearest].object);
        batch->items[nearest] = batch->items[--batch->count];
    }
    batch->count = 0;
}

/* It has no branch that depends on an entry, as those cannot be predicted. */
static void gather(const BkGrid *grid, BkSweep *sweep, Batch *batch, Box box) {
    const BkGridEntry *entries = grid->entries.items;
    double reach = reach_of(grid, sweep), limit = reach * reach, x = sweep->x, y = sweep->y, nearest = batch->nearest;
    uint32_t skips = sweep->skips ? sweep->skips : UINT32_MAX, count = batch->count, skipped = 0,
             wanted = sweep->item_bits;
    for (int32_t row = box.north; row <= box.south; row++)
        for (int32_t column = box.west; column <= box.east; column++)
            for (uint32_t i = grid->cells.items[row * grid->columns + column]; i; i = entries[i].next) {
                double dx = entries[i].x - x, dy = entries[i].y - y, square = dx * dx + dy * dy;
                uint32_t is_near = (square <= limit) & (!wanted | ((entries[i].item_bits & wanted) != 0));
                uint32_t is_full = entries[i].fullness >= skips;
                batch->items[count].square = square;
                batch->items[count].object = entries[i].object;
                nearest = bk_min(nearest, square);
                count += is_near > is_full;
                skipped |= is_near & is_full;
                if (count < BATCH)
                    continue;
                batch->count = count;
                count = 0;
                visit_batch(grid, sweep, batch);
                if (sweep->radius < 0)
                    return;
            }
    batch->count = count;
    batch->nearest = nearest;
    sweep->has_skipped |= skipped;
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

static Box box_in_reach(const BkGrid *grid, const BkSweep *sweep) {
    double reach = reach_of(grid, sweep);
    return (Box){column_of(grid, sweep->x - reach), column_of(grid, sweep->x + reach), row_of(grid, sweep->y - reach),
                 row_of(grid, sweep->y + reach)};
}

/* How far it is to the nearest cell outside the box. */
static double way_out(const BkGrid *grid, const BkSweep *sweep, Box box) {
    double x = (sweep->x - grid->west) * grid->per_unit, y = (sweep->y - grid->north) * grid->per_unit;
    double across =
        bk_min(box.west ? x - box.west : INFINITY, box.east + 1 < grid->columns ? box.east + 1 - x : INFINITY);
    double down =
        bk_min(box.north ? y - box.north : INFINITY, box.south + 1 < grid->rows ? box.south + 1 - y : INFINITY);
    return bk_min(across, down) / grid->per_unit;
}

void bk_grid_sweep(const BkGrid *grid, BkSweep *sweep) {
    sweep->clearance = 0;
    if (!grid->count || sweep->radius < 0)
        return;
    Batch batch;
    batch.count = 0;
    batch.nearest = INFINITY;
    Box all = box_in_reach(grid, sweep);
    if (all.east - all.west <= 2 && all.south - all.north <= 2) {
        gather(grid, sweep, &batch, all);
        sweep->clearance = sweep->radius < 0 ? 0 : bk_min(sqrt(batch.nearest), way_out(grid, sweep, all));
        visit_batch(grid, sweep, &batch);
        return;
    }
    int32_t column = column_of(grid, sweep->x), row = row_of(grid, sweep->y);
    Box done = {column - 1, column + 1, row - 1, row + 1};
    gather(grid, sweep, &batch, clipped(done, all));
    for (;;) {
        visit_batch(grid, sweep, &batch);
        all = box_in_reach(grid, sweep);
        if (sweep->radius < 0 ||
            (all.west >= done.west && all.east <= done.east && all.north >= done.north && all.south <= done.south))
            return;
        Box ring = {done.west - 1, done.east + 1, done.north - 1, done.south + 1};
        Box sides[] = {{ring.west, ring.east, ring.north, ring.north},
                       {ring.west, ring.east, ring.south, ring.south},
                       {ring.west, ring.west, done.north, done.south},
                       {ring.east, ring.east, done.north, done.south}};
        for (size_t i = 0; i < BK_COUNT(sides) && sweep->radius >= 0; i++)
            gather(grid, sweep, &batch, clipped(sides[i], all));
        done = ring;
    }
}
