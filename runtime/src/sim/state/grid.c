/* A grid of the objects of one definition: keeping it. */
#include "sim/state/grid.h"

#include <string.h>

enum { PER_CELL = 2, FEW = BK_FEW_ENTRIES };

static void loosen(BkGrid *grid) {
    grid->is_packed = false;
    grid->loose_sweeps = 0;
}

static void link_entry(BkGrid *grid, uint32_t index) {
    BkGridEntry *entry = &grid->entries.items[index];
    uint32_t *cell = &grid->cells.items[bk_cell_at(&grid->lattice, entry->x, entry->y)];
    entry->next = *cell;
    *cell = index;
    loosen(grid);
}

static void unlink_entry(BkGrid *grid, uint32_t index) {
    BkGridEntry *entry = &grid->entries.items[index];
    uint32_t *link = &grid->cells.items[bk_cell_at(&grid->lattice, entry->x, entry->y)];
    while (*link != index)
        link = &grid->entries.items[*link].next;
    *link = entry->next;
    loosen(grid);
}

/* A counting sort in place, so that the entries of neighbouring cells are neighbours in memory. */
static void sort_entries(BkGrid *grid) {
    BkGridEntry *entries = grid->entries.items;
    uint32_t *cells = memset(grid->cells.items, 0, grid->cells.count * sizeof *cells);
    for (uint32_t i = 1; i <= grid->count; i++)
        cells[bk_cell_at(&grid->lattice, entries[i].x, entries[i].y)]++;
    for (uint32_t i = 1; i < grid->cells.count; i++)
        cells[i] += cells[i - 1];
    for (uint32_t i = 1; i <= grid->count; i++)
        entries[i].next = cells[bk_cell_at(&grid->lattice, entries[i].x, entries[i].y)]--;
    for (uint32_t i = 1; i <= grid->count; i++)
        while (entries[i].next != i) {
            BkGridEntry moved = entries[i];
            entries[i] = entries[moved.next];
            entries[moved.next] = moved;
        }
    for (uint32_t i = 0; i <= grid->cells.count; i++)
        grid->starts.items[i] = (i < grid->cells.count ? cells[i] : grid->count) + 1;
    memset(cells, 0, grid->cells.count * sizeof *cells);
    for (uint32_t i = grid->count; i; i--) {
        entries[i].object->entry = i;
        link_entry(grid, i);
    }
}

static uint32_t marks_in_cell(const BkGrid *grid, uint32_t cell) {
    uint32_t marks = 0;
    for (uint32_t i = grid->cells.items[cell]; i; i = grid->entries.items[i].next)
        marks |= grid->entries.items[i].marks;
    return marks;
}

/* `column` and `row` are those of a block in the next tier. */
static uint32_t marks_in_block(BkTier below, int32_t column, int32_t row) {
    const uint32_t *first = below.sums + (ptrdiff_t)2 * row * below.columns + (ptrdiff_t)2 * column;
    ptrdiff_t east = 2 * column + 1 < below.columns, south = 2 * row + 1 < below.rows ? below.columns : 0;
    return first[0] | first[east] | first[south] | first[south + east];
}

static void sum_cell(BkGrid *grid, double x, double y) {
    int32_t column = bk_column_of(&grid->lattice, x), row = bk_row_of(&grid->lattice, y);
    uint32_t marks = marks_in_cell(grid, (uint32_t)(row * grid->lattice.columns + column));
    for (BkTier tier = bk_lowest_tier(grid); tier.sums[row * tier.columns + column] != marks;
         tier = bk_next_tier(tier)) {
        tier.sums[row * tier.columns + column] = marks;
        if (tier.columns == 1 && tier.rows == 1)
            return;
        marks = marks_in_block(tier, column /= 2, row /= 2);
    }
}

void bk_grid_sum_cell(BkGrid *grid, const BkGridEntry *entry) {
    sum_cell(grid, entry->x, entry->y);
}

static void reserve_sums(BkGrid *grid, BkPool *pool) {
    BK_RESERVE(pool, grid->sums, 2 * (size_t)grid->cells.capacity + BK_MOST_TIERS);
}

static void sum_all(BkGrid *grid) {
    BkTier tier = bk_lowest_tier(grid);
    for (uint32_t i = 0; i < grid->cells.count; i++)
        tier.sums[i] = marks_in_cell(grid, i);
    for (BkTier next; tier.columns > 1 || tier.rows > 1; tier = next) {
        next = bk_next_tier(tier);
        for (int32_t row = 0; row < next.rows; row++)
            for (int32_t column = 0; column < next.columns; column++)
                next.sums[row * next.columns + column] = marks_in_block(tier, column, row);
    }
    grid->whole = (uint32_t)(tier.sums - grid->sums.items);
}

void bk_grid_sum(BkGrid *grid, BkPool *pool) {
    reserve_sums(grid, pool);
    sum_all(grid);
    grid->is_summed = true;
}

static void lay_out(BkGrid *grid, BkPool *pool) {
    size_t most_cells = (size_t)(grid->count + 1) * 3 / PER_CELL + 2;
    if (most_cells > grid->cells.capacity)
        BK_RESERVE(pool, grid->cells, most_cells - grid->cells.count);
    BK_RESERVE(pool, grid->starts, most_cells + 1);
    if (grid->is_summed)
        reserve_sums(grid, pool);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < grid->entries.count; i++)
        if (grid->entries.items[i].object)
            grid->entries.items[kept++] = grid->entries.items[i];
    grid->entries.count = kept;
    grid->spare = grid->unsorted = grid->strays = 0;
    grid->lattice = bk_lattice_over(&(const BkGrid *){grid}, 1, PER_CELL);
    grid->cells.count = (uint32_t)(grid->lattice.columns * grid->lattice.rows);
    sort_entries(grid);
    grid->is_packed = true;
    if (grid->is_summed)
        sum_all(grid);
}

void bk_grid_reserve(BkGrid *grid, BkPool *pool) {
    BK_RESERVE(pool, grid->entries, grid->spare ? 0 : grid->entries.count ? 1 : 2);
    if (!grid->cells.count || grid->unsorted > FEW + grid->count / 2)
        lay_out(grid, pool);
}

bool bk_grid_tidy(BkGrid *grid, BkPool *pool) {
    bool is_untidy = grid->unsorted > FEW + grid->count / 8 || grid->strays > FEW + grid->count / 16;
    bool pays = (grid->count > FEW && is_untidy) || bk_grid_has_settled(grid);
    if (pays)
        lay_out(grid, pool);
    return pays;
}

void bk_grid_add(BkGrid *grid, BkObject *object) {
    object->entry = grid->spare ? grid->spare : grid->entries.count++;
    if (grid->spare)
        grid->spare = grid->entries.items[grid->spare].next;
    grid->entries.items[object->entry] =
        (BkGridEntry){.x = object->position.x, .y = object->position.y, .object = object, .marks = UINT32_MAX};
    link_entry(grid, object->entry);
    if (grid->is_summed)
        sum_cell(grid, object->position.x, object->position.y);
    grid->count++;
    grid->unsorted++;
    grid->strays += bk_is_off_lattice(&grid->lattice, object->position.x, object->position.y);
}

void bk_grid_remove(BkGrid *grid, BkObject *object) {
    BK_ASSERT(grid->count && grid->entries.items[object->entry].object == object);
    unlink_entry(grid, object->entry);
    if (grid->is_summed)
        bk_grid_sum_cell(grid, &grid->entries.items[object->entry]);
    grid->entries.items[object->entry] = (BkGridEntry){.next = grid->spare};
    grid->spare = object->entry;
    object->entry = 0;
    grid->count--;
}

void bk_grid_move(BkGrid *grid, const BkObject *object, BkVector position) {
    BK_ASSERT(grid->entries.items[object->entry].object == object);
    BkGridEntry *entry = &grid->entries.items[object->entry];
    bool changes_cell =
        bk_cell_at(&grid->lattice, entry->x, entry->y) != bk_cell_at(&grid->lattice, position.x, position.y);
    grid->strays += bk_is_off_lattice(&grid->lattice, position.x, position.y) &&
                    !bk_is_off_lattice(&grid->lattice, entry->x, entry->y);
    if (changes_cell)
        unlink_entry(grid, object->entry);
    if (changes_cell && grid->is_summed)
        bk_grid_sum_cell(grid, entry);
    entry->x = position.x, entry->y = position.y;
    if (changes_cell)
        link_entry(grid, object->entry);
    if (changes_cell && grid->is_summed)
        bk_grid_sum_cell(grid, entry);
}
