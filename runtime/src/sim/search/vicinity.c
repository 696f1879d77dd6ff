/* The atlas holds the position and definition of all that stands still and offers something, sorted by cell. It is
 * never updated: what has gone only makes something seem nearer, and a definition of which one has come or moved counts
 * as being at no distance. It is drawn anew once enough looks have suffered from that. */
#include "sim/search/vicinity.h"

#include <float.h>
#include <string.h>

enum { SPAN = 4 /* cells each way that a look reads */, MOST_READ = 256, OBJECTS_A_LOOK = 16, FEW_KINDS = 32 };
#define PER_CELL 2.0

typedef struct Spot {
    float x, y; /* from the atlas's corner */
    uint32_t kind;
} Spot;

typedef struct BkAtlas {
    BkLattice lattice;
    double reach;
    BK_LIST(const BkGrid *) grids; /* for each definition */
    BK_LIST(uint32_t) starts;      /* of each cell's spots, and of none after the last */
    BK_LIST(Spot) spots;
    uint64_t looks;    /* that have found it out of date */
    uint32_t restless; /* the first so many of the uncharted can never be charted */
    BK_LIST(float) squares;
    BK_LIST(uint32_t) near;
    bool is_unlisted; /* the last look has set `squares` that `near` does not name */
} BkAtlas;

static bool can_chart(const BkSim *sim, const BkType *type) {
    return type->offers.count && type->is_physical && bk_is_stationary(sim, type);
}

/* A counting sort: first it counts each cell's spots, and then puts them in their places. */
static void sort_spots(BkAtlas *atlas, bool places) {
    for (uint32_t kind = 0; kind < atlas->grids.count; kind++) {
        const BkGrid *grid = atlas->grids.items[kind];
        for (uint32_t i = 1; i < grid->entries.count; i++) {
            const BkGridEntry *entry = &grid->entries.items[i];
            uint32_t *start = &atlas->starts.items[bk_cell_at(&atlas->lattice, entry->x, entry->y)];
            if (entry->object && places)
                atlas->spots.items[--*start] =
                    (Spot){(float)(entry->x - atlas->lattice.west), (float)(entry->y - atlas->lattice.north), kind};
            else if (entry->object)
                ++*start;
        }
    }
}

static void list_uncharted(BkSim *sim, BkAtlas *atlas) {
    sim->uncharted.count = 0;
    for (uint32_t kind = 0; kind < sim->live_types.count; kind++) {
        const BkType *type = sim->live_types.items[kind];
        BkHerd *herd = bk_herd(sim, type);
        herd->is_charted = can_chart(sim, type);
        if (herd->is_charted)
            atlas->reach = bk_max(atlas->reach, type->reach);
        else if (type->offers.count)
            sim->uncharted.items[sim->uncharted.count++] = kind;
    }
    atlas->restless = sim->uncharted.count;
}

static BK_NOINLINE void draw(BkSim *sim, BkAtlas *atlas) {
    static const BkGrid none;
    uint32_t count = atlas->grids.count = 0;
    for (uint32_t kind = 0; kind < sim->live_types.count; kind++) {
        const BkType *type = sim->live_types.items[kind];
        BK_PUSH(&sim->pool, atlas->grids, can_chart(sim, type) ? &bk_herd(sim, type)->grid : &none);
        count += atlas->grids.items[kind]->count;
    }
    BkLattice lattice = bk_lattice_over(atlas->grids.items, atlas->grids.count, PER_CELL);
    uint32_t cells = (uint32_t)(lattice.columns * lattice.rows);
    BK_RESERVE(&sim->pool, atlas->starts, cells + 1);
    BK_RESERVE(&sim->pool, atlas->spots, count + 12); /* the rest is for fetching ahead */
    atlas->lattice = lattice;
    memset(atlas->starts.items, 0, (cells + 1) * sizeof(uint32_t));
    sort_spots(atlas, false);
    for (uint32_t i = 0; i < cells; i++)
        atlas->starts.items[i + 1] += atlas->starts.items[i];
    sort_spots(atlas, true);
    list_uncharted(sim, atlas);
    atlas->looks = 0;
    bk_spend(sim, 30 * (uint64_t)count);
}

static BK_NOINLINE BkAtlas *make_room(BkSim *sim) {
    if (!sim->atlas)
        sim->atlas = BK_TAKE(&sim->pool, BkAtlas);
    BK_RESERVE(&sim->pool, sim->atlas->near, sim->live_types.count + 1);
    BK_RESERVE(&sim->pool, sim->atlas->squares, FEW_KINDS);
    while (sim->atlas->squares.count < sim->live_types.count)
        BK_PUSH(&sim->pool, sim->atlas->squares, INFINITY);
    return sim->atlas;
}

static BK_ALWAYS_INLINE uint32_t note(float *squares, uint32_t *near, uint32_t count, uint32_t kind, float square) {
    float before = squares[kind];
    squares[kind] = before < square ? before : square;
    if (near)
        near[count] = kind;
    return count + (near && before > FLT_MAX);
}

/* Returns the radius that it has covered. With no `near`, it keeps no such list. */
static BK_ALWAYS_INLINE double read_round(const BkSim *sim, BkAtlas *atlas, BkVector here, uint32_t *near) {
    const BkLattice *lattice = &atlas->lattice;
    double x = bk_across(lattice, here.x), y = bk_down(lattice, here.y);
    BkCells box = bk_cells_round(lattice, x, y, (SPAN - 1) / 2.0);
    float *squares = atlas->squares.items, at_x = (float)(here.x - lattice->west),
          at_y = (float)(here.y - lattice->north);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sim->uncharted.count; i++)
        count = note(squares, near, count, sim->uncharted.items[i], 0);
    int32_t row = box.north;
    for (; row <= box.south; row++) {
        const uint32_t *starts = atlas->starts.items + (ptrdiff_t)row * lattice->columns;
        const Spot *spot = atlas->spots.items + starts[box.west], *end = atlas->spots.items + starts[box.east + 1];
        if (starts[box.east + 1] - starts[box.west] > MOST_READ)
            break;
        for (; spot < end; spot++) {
            float dx = spot->x - at_x, dy = spot->y - at_y;
            count = note(squares, near, count, spot->kind, dx * dx + dy * dy);
        }
    }
    atlas->near.count = count;
    return row <= box.south ? 0 : bk_way_out(lattice, x, y, box);
}

void bk_read_vicinity(const BkSearch *search, bool lists_near, BkVicinity *vicinity) {
    BkSim *sim = (BkSim *)search->sim;
    BK_ASSERT(bk_may_write(search));
    BkAtlas *atlas = sim->atlas && sim->atlas->squares.count == sim->live_types.count ? sim->atlas : make_room(sim);
    lists_near |= atlas->squares.count > FEW_KINDS;
    for (uint32_t i = 0; i < atlas->near.count; i++)
        atlas->squares.items[atlas->near.items[i]] = INFINITY;
    if (atlas->is_unlisted)
        for (uint32_t i = 0; i < FEW_KINDS; i++)
            atlas->squares.items[i] = INFINITY;
    atlas->is_unlisted = !lists_near;
    if (!atlas->lattice.columns ||
        (sim->uncharted.count > atlas->restless && ++atlas->looks * OBJECTS_A_LOOK > sim->object_count))
        draw(sim, atlas);
    double radius = lists_near ? read_round(sim, atlas, search->here, atlas->near.items)
                               : read_round(sim, atlas, search->here, NULL);
    double extent = fabs(search->here.x - atlas->lattice.west) + fabs(search->here.y - atlas->lattice.north);
    *vicinity = (BkVicinity){
        radius,           search->slop + 1e-4 + extent * 1e-6, atlas->reach, atlas->squares.items, atlas->near.items,
        atlas->near.count};
}

void bk_fetch_vicinity(const BkSim *sim, BkVector here, bool has_starts) {
    const BkAtlas *atlas = sim->atlas;
    const BkLattice *lattice = &atlas->lattice;
    int32_t west = bk_column_of(lattice, here.x - lattice->side * (SPAN - 1) / 2);
    int32_t north = bk_row_of(lattice, here.y - lattice->side * (SPAN - 1) / 2);
    for (int32_t row = north; lattice->columns && row < north + SPAN && row < lattice->rows; row++) {
        const uint32_t *start = atlas->starts.items + (ptrdiff_t)row * lattice->columns + west;
        const char *first = has_starts ? (const char *)(atlas->spots.items + *start) : (const char *)start;
        BK_PREFETCH(first);
        if (has_starts)
            BK_PREFETCH(first + 64);
    }
}
