/* A scene's map: walls, solids and regions. */
#include "sim/nav/map.h"

#include <string.h>

BkMap *bk_map_new(BkPool *pool, uint32_t width, uint32_t height, const uint8_t *tiles) {
    size_t size = (size_t)width * height;
    BkMap *map = BK_TAKE(pool, BkMap);
    map->tiles = memcpy(bk_pool_take(pool, size, 1), tiles, size);
    map->solids = bk_pool_take(pool, size, sizeof *map->solids);
    map->regions = bk_pool_take(pool, size, sizeof *map->regions);
    map->width = width;
    map->height = height;
    map->version = 1;
    return map;
}

uint32_t bk_map_tile(const BkMap *map, BkVector position) {
    double x = position.x + 0.5, y = position.y + 0.5;
    return x >= 0 && y >= 0 && x < map->width && y < map->height ? (uint32_t)y * map->width + (uint32_t)x : BK_NO_TILE;
}

void bk_map_cover(BkMap *map, BkFootprint footprint, bool covers) {
    BkVector extent = {bk_max(0, -floor(-footprint.width) - 1), bk_max(0, -floor(-footprint.depth) - 1), 0};
    BkVector near = {bk_nearest(footprint.position.x), bk_nearest(footprint.position.y), 0};
    BkVector far = bk_plus(near, bk_turned(extent, bk_compass(footprint.facing)));
    size_t west = (size_t)bk_clamp(bk_min(near.x, far.x), 0, map->width);
    size_t east = (size_t)bk_clamp(bk_max(near.x, far.x) + 1, 0, map->width);
    size_t south = (size_t)bk_clamp(bk_max(near.y, far.y) + 1, 0, map->height);
    for (size_t y = (size_t)bk_clamp(bk_min(near.y, far.y), 0, map->height); y < south; y++)
        for (size_t tile = y * map->width + west; tile < y * map->width + east; tile++) {
            if (map->tiles[tile] == BK_TILE_WALL || map->solids[tile] == UINT16_MAX)
                continue;
            map->solids[tile] = (uint16_t)(map->solids[tile] + (covers ? 1 : -1));
            map->tiles[tile] = map->solids[tile] ? BK_TILE_SOLID : BK_TILE_FLOOR;
        }
    map->version++;
}

static uint32_t root_of(uint32_t *regions, uint32_t tile) {
    while (regions[tile] != tile)
        tile = regions[tile] = regions[regions[tile]];
    return tile;
}

static void join(uint32_t *regions, uint32_t a, uint32_t b) {
    a = root_of(regions, a), b = root_of(regions, b);
    regions[a > b ? a : b] = a > b ? b : a;
}

/* No corner is cut, so tiles are connected exactly if they are by straight steps. */
void bk_map_find_regions(BkMap *map) {
    if (map->regions_version == map->version)
        return;
    uint32_t tile = 0;
    for (uint32_t y = 0; y < map->height; y++)
        for (uint32_t x = 0; x < map->width; x++, tile++) {
            map->regions[tile] = tile;
            if (map->tiles[tile] != BK_TILE_FLOOR)
                continue;
            if (x && map->tiles[tile - 1] == BK_TILE_FLOOR)
                map->regions[tile] = map->regions[tile - 1];
            if (y && map->tiles[tile - map->width] == BK_TILE_FLOOR)
                join(map->regions, tile, tile - map->width);
        }
    for (uint32_t i = 0; i < tile; i++)
        map->regions[i] = map->regions[map->regions[i]];
    map->regions_version = map->version;
}

bool bk_map_is_clear(const BkMap *map, BkVector from, BkVector to) {
    uint32_t first = bk_map_tile(map, from);
    if (first == BK_NO_TILE || bk_map_tile(map, to) == BK_NO_TILE)
        return false;
    BkVector leg = bk_minus(to, from);
    double span = bk_max(fabs(leg.x), fabs(leg.y));
    for (uint32_t step = 0; step <= span; step++) {
        double back = span > 0 ? step / span : 0;
        uint32_t tile = bk_map_tile(map, (BkVector){to.x - leg.x * back, to.y - leg.y * back, 0});
        if (tile != first && (tile == BK_NO_TILE || map->tiles[tile] != BK_TILE_FLOOR))
            return false;
    }
    return true;
}
