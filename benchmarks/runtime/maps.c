/* Maps for the benchmark of paths. */
#include "maps.h"

#include <math.h>

static Map map_new(int width, int height) {
    return (Map){width, height, g_malloc0_n((gsize)width, (gsize)height), g_array_new(false, false, sizeof(Trip)), 1};
}

void map_clear(Map *map) {
    g_free(map->is_wall);
    g_array_unref(map->trips);
}

static GStrv read_lines(const char *path) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        g_error("%s", error->message);
    return g_strsplit(g_strchomp(text), "\n", -1);
}

Map map_read(const char *path) {
    enum { HEADER = 4, FIELDS = 9 };
    g_autofree char *trips_path = g_strconcat(path, ".scen", NULL);
    g_auto(GStrv) rows = read_lines(path), trips = read_lines(trips_path);
    if (g_strv_length(rows) <= HEADER || g_strv_length(trips) < 2)
        g_error("%s has no rows, or no trips", path);
    Map map = map_new((int)strlen(g_strchomp(rows[HEADER])), (int)g_strv_length(rows) - HEADER);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width && rows[HEADER + y][x]; x++)
            map.is_wall[y * map.width + x] = rows[HEADER + y][x] != '.';
    for (guint i = 1; trips[i]; i++) {
        g_auto(GStrv) fields = g_strsplit(trips[i], "\t", -1);
        if (g_strv_length(fields) != FIELDS)
            g_error("%s:%u: a trip has nine fields, with tabs between", trips_path, i + 1);
        double n[FIELDS];
        for (int k = 0; k < FIELDS; k++)
            n[k] = g_ascii_strtod(fields[k], NULL);
        Trip trip = {(int)n[4], (int)n[5], (int)n[6], (int)n[7], n[8]};
        g_array_append_val(map.trips, trip);
    }
    map.sample = 1 + map.trips->len / 400;
    return map;
}

static int any_floor(const Map *map, GRand *rand) {
    for (;;) {
        int tile = g_rand_int_range(rand, 0, map->width * map->height);
        if (!map->is_wall[tile])
            return tile;
    }
}

Trip map_any_trip(const Map *map, GRand *rand) {
    int from = any_floor(map, rand), to = any_floor(map, rand);
    return (Trip){from % map->width, from / map->width, to % map->width, to / map->width, NAN};
}

static Map with_trips(Map map, GRand *rand, guint count) {
    while (map.trips->len < count) {
        Trip trip = map_any_trip(&map, rand);
        g_array_append_val(map.trips, trip);
    }
    return map;
}

Map map_of_rooms(int side, int room, guint trips) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Map map = map_new(side, side);
    for (int tile = 0; tile < side * side; tile++)
        map.is_wall[tile] = tile % side % room == 0 || tile / side % room == 0;
    for (int y = 0; y + room <= side; y += room)
        for (int x = 0; x + room <= side; x += room) {
            map.is_wall[y * side + x + g_rand_int_range(rand, 1, room)] = false;
            map.is_wall[(y + g_rand_int_range(rand, 1, room)) * side + x] = false;
        }
    return with_trips(map, rand, trips);
}

Map map_of_trees(int side, double share, bool has_river, guint trips) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Map map = map_new(side, side);
    for (int tile = 0; tile < side * side; tile++)
        map.is_wall[tile] = g_rand_double(rand) < share || (has_river && tile % side == side / 2 && tile / side > 1);
    return with_trips(map, rand, trips);
}

Map map_tiled(const uint8_t *tiles, int width, int height, int times) {
    Map map = map_new(width * times, height * times);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            map.is_wall[y * map.width + x] = tiles[y % height * width + x % width];
    return map;
}

static void move_point(const Map *map, bool turns, int *x, int *y) {
    int old_x = *x;
    *x = turns ? map->height - 1 - *y : map->width - 1 - old_x;
    *y = turns ? old_x : *y;
}

static Map moved(const Map *map, bool turns) {
    Map copy = turns ? map_new(map->height, map->width) : map_new(map->width, map->height);
    copy.sample = map->sample;
    for (int tile = 0; tile < map->width * map->height; tile++) {
        int x = tile % map->width, y = tile / map->width;
        move_point(map, turns, &x, &y);
        copy.is_wall[y * copy.width + x] = map->is_wall[tile];
    }
    for (guint i = 0; i < map->trips->len; i++) {
        Trip trip = g_array_index(map->trips, Trip, i);
        move_point(map, turns, &trip.from_x, &trip.from_y);
        move_point(map, turns, &trip.to_x, &trip.to_y);
        g_array_append_val(copy.trips, trip);
    }
    return copy;
}

Map map_turned(const Map *map) {
    return moved(map, true);
}

Map map_mirrored(const Map *map) {
    return moved(map, false);
}

Map map_furnished(const Map *map) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    Map copy = map_new(map->width, map->height);
    copy.sample = map->sample;
    int tiles = map->width * map->height;
    memcpy(copy.is_wall, map->is_wall, (size_t)tiles);
    for (int i = 0; i < tiles / 100; i++) {
        int tile = any_floor(map, rand), other = tile + (int[]){0, 1, map->width}[g_rand_int_range(rand, 0, 3)];
        copy.is_wall[tile] = copy.is_wall[MIN(other, tiles - 1)] = true;
    }
    for (guint i = 0; i < map->trips->len; i++) {
        Trip trip = g_array_index(map->trips, Trip, i);
        trip.length = NAN;
        if (!copy.is_wall[trip.from_y * map->width + trip.from_x] && !copy.is_wall[trip.to_y * map->width + trip.to_x])
            g_array_append_val(copy.trips, trip);
    }
    return copy;
}

char *map_rows(const Map *map) {
    GString *rows = g_string_new(NULL);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++)
            g_string_append_c(rows, map->is_wall[y * map->width + x] ? '#' : '.');
        g_string_append_c(rows, '\n');
    }
    return g_string_free(rows, false);
}
