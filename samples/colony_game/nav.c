/* The game's own pathfinding: one flood outward from the walker answers both "how far?" and "which way?". */
#include "nav.h"

#include <SDL.h>
#include <math.h>

enum { NO_TILE = -1, NEIGHBOURS = 8 };

struct NavTile {
    double distance; /* from the flood's origin; final once `is_reached` */
    int previous;
    bool is_blocked, is_reached;
};

struct NavEntry {
    double distance;
    int tile;
};

double vector_distance(BkVector a, BkVector b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

bool nav_set_map(Nav *nav, const BkWorldInfo *info, double ceiling) {
    size_t count = (size_t)info->map_width * info->map_height;
    nav_free(nav);
    nav->tiles = SDL_calloc(count, sizeof *nav->tiles);
    nav->open = SDL_calloc(count * NEIGHBOURS + 1, sizeof *nav->open); /* each neighbour offers a tile once */
    if (!nav->tiles || !nav->open)
        return false;
    nav->ceiling = ceiling;
    nav->width = (int)info->map_width;
    nav->height = (int)info->map_height;
    for (size_t i = 0; i < count; i++)
        nav->tiles[i].is_blocked = info->tiles[i] != BK_TILE_FLOOR;
    return true;
}

void nav_free(Nav *nav) {
    SDL_free(nav->tiles);
    SDL_free(nav->open);
    *nav = (Nav){0};
}

static int tile_at(const Nav *nav, BkVector point) {
    double x = floor(point.x + 0.5), y = floor(point.y + 0.5);
    return x >= 0 && y >= 0 && x < nav->width && y < nav->height ? (int)y * nav->width + (int)x : NO_TILE;
}

static BkVector centre_of(const Nav *nav, int tile) {
    int row = tile / nav->width;
    return (BkVector){tile % nav->width, row, 0};
}

bool nav_is_blocked(const Nav *nav, BkVector point) {
    int tile = tile_at(nav, point);
    return tile == NO_TILE || nav->tiles[tile].is_blocked;
}

static void offer(Nav *nav, int tile, int previous, double distance) {
    if (distance >= nav->tiles[tile].distance)
        return;
    nav->tiles[tile].distance = distance;
    nav->tiles[tile].previous = previous;
    int at = nav->open_count++;
    for (; at > 0 && nav->open[(at - 1) / 2].distance > distance; at = (at - 1) / 2)
        nav->open[at] = nav->open[(at - 1) / 2];
    nav->open[at] = (NavEntry){distance, tile};
}

static int take_nearest(Nav *nav) {
    int nearest = nav->open[0].tile, at = 0;
    NavEntry last = nav->open[--nav->open_count];
    for (int child = 1; child < nav->open_count; at = child, child = 2 * at + 1) {
        if (child + 1 < nav->open_count && nav->open[child + 1].distance < nav->open[child].distance)
            child++;
        if (last.distance <= nav->open[child].distance)
            break;
        nav->open[at] = nav->open[child];
    }
    nav->open[at] = last;
    return nearest;
}

static void offer_neighbours(Nav *nav, int tile) {
    static const BkVector steps[NEIGHBOURS] = {{1, 0, 0}, {0, 1, 0},  {-1, 0, 0},  {0, -1, 0},
                                               {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}};
    BkVector here = centre_of(nav, tile);
    for (int i = 0; i < NEIGHBOURS; i++) {
        BkVector there = {here.x + steps[i].x, here.y + steps[i].y, 0};
        bool cuts_corner = i >= 4 && (nav_is_blocked(nav, (BkVector){there.x, here.y, 0}) ||
                                      nav_is_blocked(nav, (BkVector){here.x, there.y, 0}));
        if (!cuts_corner && !nav_is_blocked(nav, there))
            offer(nav, tile_at(nav, there), tile, nav->tiles[tile].distance + vector_distance(here, there));
    }
}

/* The origin itself may be blocked: someone who lies on a bed can still get off it. */
static void flood_begin(Nav *nav, BkVector origin) {
    for (int i = 0; i < nav->width * nav->height; i++) {
        nav->tiles[i].distance = HUGE_VAL;
        nav->tiles[i].is_reached = false;
    }
    nav->open_count = 0;
    int tile = tile_at(nav, origin);
    if (tile != NO_TILE)
        offer(nav, tile, NO_TILE, 0);
}

/* Reaches one more tile, the nearest. NO_TILE when none is left within `cutoff`. */
static int flood_next(Nav *nav, double cutoff) {
    while (nav->open_count > 0 && nav->open[0].distance <= cutoff) {
        int tile = take_nearest(nav);
        if (nav->tiles[tile].is_reached)
            continue;
        nav->tiles[tile].is_reached = true;
        offer_neighbours(nav, tile);
        return tile;
    }
    return NO_TILE;
}

static double flood_to(Nav *nav, int tile, double cutoff) {
    if (tile == NO_TILE)
        return -1;
    while (!nav->tiles[tile].is_reached)
        if (flood_next(nav, cutoff) == NO_TILE)
            return nav->open_count > 0 ? cutoff + 1 : -1;
    return nav->tiles[tile].distance;
}

void nav_distances(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                   double cutoff, double *distances) {
    (void)agent; /* here everyone may go everywhere */
    Nav *nav = user;
    flood_begin(nav, *origin);
    for (uint32_t i = 0; i < count; i++)
        distances[i] = points[i].z >= nav->ceiling ? -1 : flood_to(nav, tile_at(nav, points[i]), cutoff);
}

bool nav_route(Nav *nav, BkVector from, BkVector to, double radius, Route *route) {
    int goal = tile_at(nav, to), end;
    flood_begin(nav, from);
    do
        end = flood_next(nav, HUGE_VAL);
    while (end != NO_TILE && end != goal && vector_distance(centre_of(nav, end), to) > radius);
    if (end == NO_TILE)
        return false;

    int count = 1;
    for (int tile = nav->tiles[end].previous; tile != NO_TILE && nav->tiles[tile].previous != NO_TILE; count++)
        tile = nav->tiles[tile].previous;
    BkVector *points = SDL_realloc(route->points, (size_t)count * sizeof *points);
    if (!points)
        return false;
    for (int i = count - 1, tile = end; i >= 0; i--, tile = nav->tiles[tile].previous)
        points[i] = centre_of(nav, tile);
    if (end == goal)
        points[count - 1] = to;
    *route = (Route){.points = points, .count = count};
    return true;
}
