/* Maps for the benchmark of paths, each with the trips to time on it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Trip {
    int from_x, from_y, to_x, to_y;
    double length; /* -1 if there is no way; NaN if it is not known */
} Trip;

typedef struct Map {
    int width, height;
    bool *is_wall;
    GArray *trips;
    guint sample; /* a slow build need only make every so many trips */
} Map;

Map map_read(const char *path); /* in the Moving AI Lab's format, with its trips in PATH.scen */
Map map_of_rooms(int side, int room, guint trips);
Map map_of_trees(int side, double share, bool has_river, guint trips); /* the river has one bridge, at its end */
Map map_tiled(const uint8_t *tiles, int width, int height, int times); /* without trips */
Map map_turned(const Map *map);
Map map_mirrored(const Map *map);
Map map_furnished(const Map *map); /* with a piece of one or two tiles in every hundred */
Trip map_any_trip(const Map *map, GRand *rand);
char *map_rows(const Map *map); /* as in a scene */
void map_clear(Map *map);
