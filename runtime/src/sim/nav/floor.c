/* Floors, and the walls, solids and links on them. */
#include "sim/nav/floor.h"

#include "base/assert.h"
#include "base/table.h"

#define LONGEST_LINK 1e6

static size_t words_for(int32_t bits) {
    return ((size_t)bits + 63) / 64;
}

static void flip_stops(BkStops stops, int32_t line, uint32_t word, uint64_t flips) {
    uint64_t *words = bk_stops_line(stops, line), bits = words[1 + word] ^= flips;
    words[0] = (words[0] & ~(UINT64_C(1) << word)) | (uint64_t)(bits != 0) << word;
}

/* Each tile's neighbour to the west, and to the east. */
static uint64_t west_of(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

static uint64_t east_of(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

static uint64_t stops_in(const BkFloor *floor, int32_t y, uint32_t word) {
    const uint64_t *here = bk_open_row(floor, y) + 1 + word, *above = here - floor->stride,
                   *below = here + floor->stride;
    uint64_t corners = (west_of(here) & ((*above & ~west_of(above)) | (*below & ~west_of(below)))) |
                       (east_of(here) & ((*above & ~east_of(above)) | (*below & ~east_of(below))));
    uint64_t stops = ~*here | corners;
    int32_t west = (int32_t)word * 64, left = floor->width - west;
    for (int32_t x = west; x < west + bk_least(left, 64); x += BK_BLOCK)
        for (const BkLinkEnd *end = floor->blocks[bk_block_index(floor, x, y)].ends; end; end = end->next)
            stops |= (uint64_t)(end->spot.y == y) << (uint32_t)end->spot.x % 64;
    return left < 64 ? stops & ((UINT64_C(1) << left) - 1) : stops;
}

/* Brings the stops in and round a patch up to date, and stamps their blocks. */
static void mend(BkNav *nav, BkFloor *floor, BkPatch patch) {
    int32_t west = bk_most(patch.west - 1, 0), east = bk_least(patch.east + 1, floor->width - 1);
    int32_t north = bk_most(patch.north - 1, 0), south = bk_least(patch.south + 1, floor->height - 1);
    for (int32_t y = north; y <= south; y++)
        for (uint32_t word = (uint32_t)west / 64; word <= (uint32_t)east / 64; word++) {
            uint64_t flips = stops_in(floor, y, word) ^ bk_stops_line(floor->rows, y)[1 + word];
            flip_stops(floor->rows, y, word, flips);
            for (; flips; flips &= flips - 1)
                flip_stops(floor->columns, (int32_t)(word * 64 + bk_lowest_bit(flips)), (uint32_t)y / 64,
                           UINT64_C(1) << (uint32_t)y % 64);
        }
    nav->version++;
    for (int32_t y = north / BK_BLOCK; y <= south / BK_BLOCK; y++)
        for (int32_t x = west / BK_BLOCK; x <= east / BK_BLOCK; x++)
            floor->blocks[bk_block_index(floor, x * BK_BLOCK, y * BK_BLOCK)].changed = nav->version;
}

static void narrow(BkNav *nav, BkPatch patch) {
    if (nav->has_narrowed && !nav->patch_count)
        return;
    nav->has_narrowed = true;
    if (nav->patch_count < BK_MOST_PATCHES) {
        nav->patches[nav->patch_count++] = patch;
        return;
    }
    for (uint32_t i = BK_MOST_PATCHES; i--;)
        if (nav->patches[i].floor == patch.floor) {
            nav->patches[i] =
                bk_patch_with(bk_patch_with(nav->patches[i], patch.west, patch.north), patch.east, patch.south);
            return;
        }
    bk_nav_narrow_everywhere(nav);
}

void bk_nav_narrow_at(BkNav *nav, BkVector point) {
    BkSpot at;
    if (bk_spot_at(nav, point, &at) && !bk_is_open(nav->floors.items[at.floor], at.x, at.y))
        narrow(nav, (BkPatch){at.x, at.y, at.x, at.y, at.floor});
}

/* The tiles that a change has blocked or freed. */
typedef struct Change {
    BkFloor *floor;
    BkPatch patch;
    bool has_blocked;
} Change;

static Change begin_change(const BkNav *nav, uint32_t floor) {
    return (Change){nav->floors.items[floor], {INT32_MAX, INT32_MAX, -1, -1, floor}, false};
}

static void set_tile(Change *change, int32_t x, int32_t y, bool is_wall) {
    BkFloor *floor = change->floor;
    size_t index = bk_tile_index(floor, x, y);
    bool was_open = floor->tiles[index] == BK_TILE_FLOOR;
    bool is_covered = floor->has_counts[y] && floor->solids[index];
    floor->tiles[index] = is_wall ? BK_TILE_WALL : is_covered ? BK_TILE_SOLID : BK_TILE_FLOOR;
    if (was_open == (floor->tiles[index] == BK_TILE_FLOOR))
        return;
    bk_open_row(floor, y)[1 + x / 64] ^= UINT64_C(1) << (uint32_t)x % 64;
    change->patch = bk_patch_with(change->patch, x, y);
    change->has_blocked |= was_open;
}

static void end_change(BkNav *nav, const Change *change) {
    if (change->patch.east >= 0)
        mend(nav, change->floor, change->patch);
    if (change->has_blocked)
        narrow(nav, change->patch);
}

/* A bit for each of up to 64 tiles. `copy`, if any, gets the walls, and floor for the rest. */
static inline uint64_t walls_in(const uint8_t *tiles, uint32_t count, uint8_t *copy) {
    const uint64_t ones = UINT64_C(0x0101010101010101), low = 0x7f * ones;
    uint64_t walls = 0;
    uint32_t i = 0;
    for (; i + 8 <= count; i += 8) {
        uint64_t others = bk_load_word(tiles + i) ^ BK_TILE_WALL * ones;
        uint64_t bytes = ~(((others & low) + low) | others) >> 7 & ones;
        walls |= bytes * UINT64_C(0x0102040810204080) >> 56 << i;
        if (copy)
            bk_store_word(copy + i, bytes * BK_TILE_WALL);
    }
    for (; i < count; i++) {
        walls |= (uint64_t)(tiles[i] == BK_TILE_WALL) << i;
        if (copy)
            copy[i] = tiles[i] == BK_TILE_WALL ? BK_TILE_WALL : BK_TILE_FLOOR;
    }
    return walls;
}

void bk_nav_set_walls(BkNav *nav, BkPatch patch, const uint8_t *tiles) {
    Change change = begin_change(nav, patch.floor);
    BK_ASSERT(patch.west >= 0 && patch.north >= 0);
    BK_ASSERT(patch.east < change.floor->width && patch.south < change.floor->height);
    for (int32_t y = patch.north; y <= patch.south; y++)
        for (int32_t x = patch.west; x <= patch.east; x += 64) {
            uint32_t count = (uint32_t)bk_least(patch.east + 1 - x, 64);
            uint64_t walls = tiles ? walls_in(tiles, count, NULL) : 0;
            uint64_t flips = walls ^ walls_in(change.floor->tiles + bk_tile_index(change.floor, x, y), count, NULL);
            for (; flips; flips &= flips - 1)
                set_tile(&change, x + (int32_t)bk_lowest_bit(flips), y, walls >> bk_lowest_bit(flips) & 1);
            tiles = tiles ? tiles + count : NULL;
        }
    end_change(nav, &change);
}

static void start_counting(BkFloor *floor, int32_t y) {
    memset(floor->solids + bk_tile_index(floor, 0, y), 0, (size_t)floor->width * sizeof *floor->solids);
    memset(floor->gates + bk_tile_index(floor, 0, y), 0, (size_t)floor->width * sizeof *floor->gates);
    floor->has_counts[y] = true;
}

/* A count that has reached its greatest value stays there. */
void bk_nav_cover(BkNav *nav, BkFootprint footprint, bool covers) {
    nav->solids += covers ? 1 : UINT32_MAX;
    if (!nav->tile_count)
        return;
    Change change = begin_change(nav, bk_nav_floor_at(nav, footprint.position.z));
    BkFloor *ground = change.floor;
    BkVector extent = {bk_max(0, -floor(-footprint.width) - 1), bk_max(0, -floor(-footprint.depth) - 1), 0};
    BkVector first = {bk_nearest(footprint.position.x), bk_nearest(footprint.position.y), 0};
    BkVector last = bk_plus(first, bk_turned(extent, bk_compass(footprint.facing)));
    int32_t west = (int32_t)bk_clamp(bk_min(first.x, last.x), 0, ground->width);
    int32_t east = (int32_t)bk_clamp(bk_max(first.x, last.x) + 1, 0, ground->width);
    int32_t south = (int32_t)bk_clamp(bk_max(first.y, last.y) + 1, 0, ground->height);
    for (int32_t y = (int32_t)bk_clamp(bk_min(first.y, last.y), 0, ground->height); y < south; y++)
        for (int32_t x = west; x < east; x++) {
            size_t index = bk_tile_index(ground, x, y);
            if (!ground->has_counts[y])
                start_counting(ground, y);
            if (ground->solids[index] != UINT16_MAX)
                ground->solids[index] = (uint16_t)(ground->solids[index] + (covers ? 1 : -1));
            if (footprint.is_gate && ground->gates[index] != UINT8_MAX)
                ground->gates[index] = (uint8_t)(ground->gates[index] + (covers ? 1 : -1));
            set_tile(&change, x, y, ground->tiles[index] == BK_TILE_WALL);
        }
    end_change(nav, &change);
}

static bool goes_before(const BkLinkEnd *a, const BkLinkEnd *b) {
    if (a->link == b->link)
        return a < b;
    return a->link->owner != b->link->owner ? a->link->owner < b->link->owner : a->link->index < b->link->index;
}

static void set_linked(BkNav *nav, BkLink *link, bool is_linked) {
    BkSpot from = link->ends[0].spot, to = link->ends[1].spot;
    uint32_t more = is_linked ? 1 : UINT32_MAX;
    link->is_on_tiles = is_linked;
    nav->links += more;
    nav->short_links += link->cost < bk_octile(to.x - from.x, to.y - from.y) ? more : 0;
    for (BkLinkEnd *end = link->ends; end < link->ends + 2; end++) {
        BkSpot spot = end->spot;
        BkFloor *floor = nav->floors.items[spot.floor];
        BkLinkEnd **place = &floor->blocks[bk_block_index(floor, spot.x, spot.y)].ends;
        while (*place && goes_before(*place, end))
            place = &(*place)->next;
        if (is_linked)
            end->next = *place;
        *place = is_linked ? end : end->next;
        mend(nav, floor, (BkPatch){spot.x, spot.y, spot.x, spot.y, spot.floor});
    }
}

void bk_nav_link(BkNav *nav, BkLink *link, BkVector from, BkVector to, double cost) {
    BK_ASSERT(!link->is_on_tiles);
    bool is_on_tiles = true;
    for (int i = 0; i < 2; i++) {
        BkLinkEnd *end = &link->ends[i];
        *end = (BkLinkEnd){.point = i ? to : from, .link = link};
        if (bk_spot_at(nav, end->point, &end->spot))
            end->point = (BkVector){end->spot.x, end->spot.y, end->point.z};
        else
            is_on_tiles = false;
    }
    BkVector line = bk_minus(link->ends[1].point, link->ends[0].point);
    link->length = bk_min(bk_length((BkVector){line.x, line.y, 0}) + cost, LONGEST_LINK);
    /* Never 0, so that each link on a way brings its goal nearer. */
    link->cost = (uint64_t)bk_max(-floor(-link->length * (double)BK_STRAIGHT), 1);
    if (is_on_tiles)
        set_linked(nav, link, true);
}

void bk_nav_unlink(BkNav *nav, BkLink *link) {
    if (link->is_on_tiles)
        set_linked(nav, link, false);
}

static void *carve(char **rest, size_t bytes) {
    *rest += bytes;
    return *rest - bytes;
}

static void lay_tiles(BkFloor *floor, const uint8_t *tiles) {
    if (!tiles)
        memset(floor->tiles, BK_TILE_FLOOR, bk_tile_index(floor, 0, floor->height));
    for (int32_t y = 0; y < floor->height; y++)
        for (int32_t west = 0; west < floor->width; west += 64) {
            size_t index = bk_tile_index(floor, west, y);
            uint32_t count = (uint32_t)bk_least(floor->width - west, 64);
            uint64_t walls = tiles ? walls_in(tiles + index, count, floor->tiles + index) : 0;
            bk_open_row(floor, y)[1 + west / 64] = ~walls & UINT64_MAX >> (64 - count);
        }
}

/* Turns a square of bits about its diagonal, by swapping ever smaller squares across it. */
static void transpose(uint64_t bits[64]) {
    uint64_t mask = UINT32_MAX;
    for (uint32_t side = 32; side; side /= 2, mask ^= mask << side)
        for (uint32_t i = 0; i < 64; i = (i + side + 1) & ~side) {
            uint64_t swap = (bits[i] >> side ^ bits[i + side]) & mask;
            bits[i] ^= swap << side;
            bits[i + side] ^= swap;
        }
}

static void lay_stops(BkFloor *floor) {
    for (int32_t north = 0; north < floor->height; north += 64)
        for (int32_t west = 0; west < floor->width; west += 64) {
            uint64_t bits[64] = {0};
            for (int32_t i = 0; i < bk_least(floor->height - north, 64); i++) {
                bits[i] = stops_in(floor, north + i, (uint32_t)west / 64);
                flip_stops(floor->rows, north + i, (uint32_t)west / 64, bits[i]);
            }
            transpose(bits);
            for (int32_t i = 0; i < bk_least(floor->width - west, 64); i++)
                flip_stops(floor->columns, west + i, (uint32_t)north / 64, bits[i]);
        }
}

BkFloor *bk_nav_make_floor(BkNav *nav, BkPool *pool, BkFloorView view) {
    BK_ASSERT(view.width <= 64 * 64 && view.height <= 64 * 64 && !view.width == !view.height);
    BkFloor plan = {.z = view.z, .width = (int32_t)view.width, .height = (int32_t)view.height};
    plan.blocks_across = (view.width + BK_BLOCK - 1) / BK_BLOCK;
    plan.blocks_down = (view.height + BK_BLOCK - 1) / BK_BLOCK;
    plan.stride = words_for(plan.width) + 2;
    plan.rows.stride = words_for(plan.width) + 1;
    plan.columns.stride = words_for(plan.height) + 1;
    size_t tiles = (size_t)view.width * view.height, open = plan.stride * (view.height + 2) * sizeof(uint64_t);
    size_t rows = plan.rows.stride * view.height * sizeof(uint64_t);
    size_t columns = plan.columns.stride * view.width * sizeof(uint64_t);
    size_t blocks = (size_t)plan.blocks_across * plan.blocks_down * sizeof(BkBlock);
    size_t flags = (view.height + view.height % 2) * sizeof(bool); /* even, for what follows */
    size_t cleared = sizeof plan + open + rows + columns + blocks + flags;
    plan.size = cleared + tiles * (sizeof(uint16_t) + 2);
    BK_RESERVE(pool, nav->floors, 1);
    char *rest = memset(bk_pool_take_untouched(pool, plan.size), 0, cleared);
    BkFloor *floor = carve(&rest, sizeof plan);
    *floor = plan;
    floor->open = carve(&rest, open);
    floor->rows.lines = carve(&rest, rows);
    floor->columns.lines = carve(&rest, columns);
    floor->blocks = carve(&rest, blocks);
    floor->has_counts = carve(&rest, flags);
    floor->solids = carve(&rest, tiles * sizeof(uint16_t));
    floor->gates = carve(&rest, tiles);
    floor->tiles = carve(&rest, tiles);
    lay_tiles(floor, view.tiles);
    lay_stops(floor);
    nav->version++;
    for (size_t i = 0; i < blocks / sizeof(BkBlock); i++)
        floor->blocks[i].changed = nav->version;
    return floor;
}

static void change_plan(BkNav *nav) {
    BK_ASSERT(!nav->links);
    nav->tile_count = nav->block_count = 0;
    for (uint32_t i = 0; i < nav->floors.count; i++) {
        BkFloor *floor = nav->floors.items[i];
        floor->first_block = nav->block_count;
        nav->block_count += floor->blocks_across * floor->blocks_down;
        nav->tile_count += bk_tile_index(floor, 0, floor->height);
    }
    nav->plan++;
    nav->version++;
    bk_nav_narrow_everywhere(nav);
}

void bk_nav_remove_floor(BkNav *nav, BkPool *pool, uint32_t index) {
    bk_pool_give(pool, nav->floors.items[index], nav->floors.items[index]->size, 1);
    BK_REMOVE(nav->floors, index, 1);
    change_plan(nav);
}

void bk_nav_put_floor(BkNav *nav, BkPool *pool, BkFloor *floor) {
    uint32_t index = 0;
    while (index < nav->floors.count && nav->floors.items[index]->z < floor->z)
        index++;
    if (index < nav->floors.count && nav->floors.items[index]->z == floor->z)
        bk_nav_remove_floor(nav, pool, index);
    BK_ASSERT(nav->floors.count < BK_MAX_FLOORS);
    BK_INSERT(pool, nav->floors, index, floor);
    change_plan(nav);
}

BkFloorView bk_nav_floor(const BkNav *nav, uint32_t index) {
    if (index >= nav->floors.count)
        return (BkFloorView){0};
    const BkFloor *floor = nav->floors.items[index];
    return (BkFloorView){floor->z, (uint32_t)floor->width, (uint32_t)floor->height, floor->width ? floor->tiles : NULL};
}

uint32_t bk_nav_floor_at(const BkNav *nav, double z) {
    uint32_t low = 0;
    for (uint32_t count = nav->floors.count; count > 1; count -= count / 2)
        low += nav->floors.items[low + count / 2]->z <= z ? count / 2 : 0;
    return low;
}

BkStorey bk_nav_storey(const BkNav *nav, double z) {
    BkStorey storey = {nav->floors.count && nav->floors.items[0]->z < z ? z : -INFINITY, INFINITY};
    for (uint32_t i = nav->floors.count; i-- && nav->floors.items[i]->z > z;)
        storey.high = nav->floors.items[i]->z;
    return storey;
}

bool bk_spot_at(const BkNav *nav, BkVector point, BkSpot *spot) {
    if (!nav->tile_count)
        return false;
    uint32_t index = bk_nav_floor_at(nav, point.z);
    const BkFloor *floor = nav->floors.items[index];
    double x = point.x + 0.5, y = point.y + 0.5;
    if (!(x >= 0 && y >= 0 && x < floor->width && y < floor->height))
        return false;
    *spot = (BkSpot){(int32_t)x, (int32_t)y, index};
    return true;
}

uint64_t bk_nav_hash(const BkNav *nav) {
    uint64_t hash = BK_HASH_START;
    for (uint32_t i = 0; i < nav->floors.count; i++) {
        BkFloorView floor = bk_nav_floor(nav, i);
        hash = bk_hash_bytes(hash + floor.width, floor.tiles, (size_t)floor.width * floor.height);
    }
    return hash;
}
