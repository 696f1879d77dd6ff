/* Questions about single tiles and straight lines. */
#include "sim/nav/floor.h"

bool bk_nav_is_free(const BkNav *nav, BkVector point) {
    BkSpot spot;
    if (!bk_spot_at(nav, point, &spot))
        return !nav->tile_count;
    return bk_is_open(nav->floors.items[spot.floor], spot.x, spot.y);
}

static bool is_on(const BkFloor *floor, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < floor->width && y < floor->height;
}

static bool is_wall(const BkFloor *floor, int32_t x, int32_t y) {
    return is_on(floor, x, y) && floor->tiles[bk_tile_index(floor, x, y)] == BK_TILE_WALL;
}

/* A line is followed no further than this beyond a map's edge. */
static int32_t tile_along(double coordinate, int32_t length) {
    return (int32_t)bk_nearest(bk_clamp(coordinate, -length - 64, 2 * length + 64));
}

/* It runs from one tile's centre to the other's, and may graze the tip of one wall but not pass between two. */
bool bk_nav_has_wall_between(const BkNav *nav, BkVector from, BkVector to) {
    if (!nav->tile_count)
        return false;
    const BkFloor *floor = nav->floors.items[bk_nav_floor_at(nav, from.z)];
    int32_t x = tile_along(from.x, floor->width), y = tile_along(from.y, floor->height);
    int32_t last_x = tile_along(to.x, floor->width), last_y = tile_along(to.y, floor->height);
    int32_t dx = bk_sign(last_x - x), dy = bk_sign(last_y - y), across = (last_x - x) * dx, down = (last_y - y) * dy;
    for (int32_t lead = across - down; x != last_x || y != last_y;) {
        bool goes_across = lead >= 0, goes_down = lead <= 0;
        if (goes_across && goes_down && is_wall(floor, x + dx, y) && is_wall(floor, x, y + dy))
            return true;
        if (goes_across)
            x += dx, lead -= 2 * down;
        if (goes_down)
            y += dy, lead += 2 * across;
        if ((x != last_x || y != last_y) && is_wall(floor, x, y))
            return true;
    }
    return false;
}

static bool has_narrowed_near(const BkNav *nav, BkSpot a, BkSpot b) {
    BkPatch between = bk_patch_with(bk_patch_with(BK_NO_PATCH, a.x, a.y), b.x, b.y);
    for (const BkPatch *patch = nav->patches; patch < nav->patches + nav->patch_count; patch++)
        if (patch->floor == a.floor && bk_patches_overlap(patch, &between))
            return true;
    return !nav->patch_count;
}

bool bk_nav_is_built_over(const BkNav *nav, BkVector point) {
    BkSpot spot;
    return bk_spot_at(nav, point, &spot) && has_narrowed_near(nav, spot, spot) &&
           !bk_is_open(nav->floors.items[spot.floor], spot.x, spot.y);
}

bool bk_nav_is_built_across(const BkNav *nav, BkVector from, BkVector to) {
    BkSpot at, last;
    if (!bk_spot_at(nav, from, &at) || !bk_spot_at(nav, to, &last) || at.floor != last.floor)
        return true;
    if (!has_narrowed_near(nav, at, last))
        return false;
    const BkFloor *floor = nav->floors.items[at.floor];
    BkSpot first = at;
    int32_t across = last.x - at.x, down = last.y - at.y;
    int32_t steps = bk_most(bk_most(across, -across), bk_most(down, -down));
    for (int32_t step = 1; step <= steps; step++) {
        int32_t x = first.x + (int32_t)bk_nearest((double)(across * step) / steps);
        int32_t y = first.y + (int32_t)bk_nearest((double)(down * step) / steps);
        if (!bk_can_step(floor, at.x, at.y, x - at.x, y - at.y))
            return true;
        at.x = x, at.y = y;
    }
    return false;
}

/* A flood through solids, within a square round the point. */
typedef struct Escape {
    const BkFloor *floor;
    BkSpot centre;
    BkVector point, best;
    double distance;
    bool is_hemmed; /* by the square */
} Escape;

static void consider(Escape *escape, int32_t x, int32_t y) {
    BkVector tile = {x, y, escape->point.z};
    double distance = bk_distance(tile, escape->point);
    if (distance < escape->distance)
        escape->best = tile, escape->distance = distance;
}

/* Whoever has been built into a gate may leave it, but nobody enters one. */
static void flood(Escape *escape, BkPool *pool, int32_t radius) {
    static const int32_t STEPS[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    const BkFloor *floor = escape->floor;
    BkSpot centre = escape->centre;
    int32_t west = bk_most(centre.x - radius, 0), width = bk_least(centre.x + radius + 1, floor->width) - west;
    int32_t north = bk_most(centre.y - radius, 0), height = bk_least(centre.y + radius + 1, floor->height) - north;
    size_t size = (size_t)width * (size_t)height, count = 1;
    int32_t *queue = bk_pool_take(pool, size, sizeof *queue + 1);
    uint8_t *is_seen = (uint8_t *)(queue + size);
    queue[0] = (centre.y - north) * width + centre.x - west;
    is_seen[queue[0]] = true;
    escape->is_hemmed = false;
    for (size_t done = 0; done < count; done++)
        for (size_t i = 0; i < BK_COUNT(STEPS); i++) {
            int32_t from_x = west + queue[done] % width, from_y = north + queue[done] / width;
            int32_t x = from_x + STEPS[i][0], y = from_y + STEPS[i][1], cell = (y - north) * width + x - west;
            if (!is_on(floor, x, y) || is_wall(floor, x, y) ||
                (bk_has_gate(floor, x, y) && !bk_has_gate(floor, from_x, from_y)))
                continue;
            if (bk_is_open(floor, x, y)) {
                consider(escape, x, y);
            } else if (x < west || y < north || x >= west + width || y >= north + height) {
                escape->is_hemmed = true;
            } else if (!is_seen[cell]) {
                is_seen[cell] = true;
                queue[count++] = cell;
            }
        }
    bk_pool_give(pool, queue, size, sizeof *queue + 1);
}

bool bk_nav_step_out(const BkNav *nav, BkPool *pool, BkVector *point) {
    Escape escape = {.point = *point, .distance = INFINITY, .is_hemmed = true};
    if (bk_nav_is_free(nav, *point))
        return true;
    if (!bk_spot_at(nav, *point, &escape.centre))
        return false;
    escape.floor = nav->floors.items[escape.centre.floor];
    for (int32_t radius = 1; escape.is_hemmed && escape.distance > radius; radius *= 2)
        flood(&escape, pool, 2 * radius);
    if (escape.distance < INFINITY)
        *point = escape.best;
    return escape.distance < INFINITY;
}
