/* The game's own pathfinding, over a grid of tiles. It stands where a real game has its navigation mesh. */
#pragma once

#include <beckon/beckon.h>
#include <stdbool.h>

typedef struct NavTile NavTile;
typedef struct NavEntry NavEntry;

typedef struct Nav {
    int width, height;
    double ceiling; /* the height of the next floor: this game has only the lowest */
    NavTile *tiles;
    NavEntry *open; /* a binary heap, nearest first */
    int open_count;
} Nav;

/* The points to walk through, in order. The owner frees `points` with SDL_free(). */
typedef struct Route {
    BkVector *points;
    int count, next;
} Route;

/* Takes the walls and solid objects as they now are. False without memory. */
bool nav_set_map(Nav *nav, const BkWorldInfo *info, double ceiling);
void nav_free(Nav *nav);

bool nav_is_blocked(const Nav *nav, BkVector point);

/* Replaces `route` with the shortest walk that ends within `radius` of `to`. False if there is none. */
bool nav_route(Nav *nav, BkVector from, BkVector to, double radius, Route *route);

/* A BkDistanceFunction whose `user` is a Nav. */
void nav_distances(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                   double cutoff, double *distances);

double vector_distance(BkVector a, BkVector b);
