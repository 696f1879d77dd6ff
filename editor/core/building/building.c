/* Building: the edits that the map makes to a scene. */
#include "core/building/building.h"

#include "check/values.h"
#include "core/building/doors.h"
#include "core/building/footprint.h"
#include "core/project/names.h"
#include "core/world/places.h"

#include <math.h>
#include <string.h>

enum { MAP_LIMIT = 4096, ROOM_WIDTH = 14, ROOM_DEPTH = 10 };

static int nearest_tile(double coordinate) {
    return (int)CLAMP(floor(coordinate + 0.5), 0, MAP_LIMIT - 1);
}

EdTiles ed_tiles_between(BkVector from, BkVector to) {
    return (EdTiles){nearest_tile(MIN(from.x, to.x)), nearest_tile(MIN(from.y, to.y)), nearest_tile(MAX(from.x, to.x)),
                     nearest_tile(MAX(from.y, to.y)), from.z};
}

char *ed_point_text(double x, double y, double z) {
    char first[BK_NUMBER_TEXT_SIZE], second[BK_NUMBER_TEXT_SIZE], third[BK_NUMBER_TEXT_SIZE];
    return g_strjoin(" ", bk_format_number(first, x + 0.0), bk_format_number(second, y + 0.0),
                     z != 0 ? bk_format_number(third, z) : NULL, NULL);
}

/* ---- What can be edited ---- */

static BkNode *editable_scene(EdProject *project, const char *scene) {
    BkNode *node = ed_project_find(project, BK_KIND_SCENE, scene);
    return !node || ed_project_can_edit(project, node) ? node : ed_project_amend(project, node);
}

/* An amendment's child replaces the original whole, so it starts as a copy. A placement without an id has no key by
 * which to replace it, and stays as it is. */
static const BkNode *editable_part(EdProject *project, const char *scene, const BkNode *part) {
    if (ed_project_can_edit(project, part) || (bk_kind_of(part) == BK_KIND_PLACE && !bk_node_get(part, "id")))
        return part;
    return ed_project_add_copy(project, editable_scene(project, scene), NULL, part);
}

/* Keeps a scene in the order map, areas, placements, script, expectations. */
static const BkNode *first_child_after(const BkNode *scene, BkKindId kind) {
    BK_EACH_CHILD(child, scene, NULL) {
        if (bk_kind_of(child) > kind || bk_kind_of(child) == BK_KIND_MAIN)
            return child;
    }
    return NULL;
}

bool ed_id_is_reserved(const BkModel *model, const char *id) {
    const BkDefinition *namesake = bk_model_find(model, BK_KIND_OBJECT, id);
    static const char *const words[] = {"me", "object", "target", "world", "none", "true", "false", NULL};
    return (namesake && bk_node_get(namesake->merged, "auto")) || g_strv_contains(words, id);
}

static char *unique_id(EdProject *project, const char *scene, const char *element, const char *wanted) {
    const BkModel *model = ed_project_get_model(project);
    bool taken = ed_id_is_reserved(model, wanted);
    char *id = g_strdup(wanted);
    for (guint n = 2; taken || ed_find_part(model, NULL, BK_KIND_SCENE, scene, element, id); n++, taken = false) {
        g_free(id);
        id = g_strdup_printf("%s_%u", wanted, n);
    }
    return id;
}

/* ---- The map ---- */

static void free_row(gpointer row) {
    g_string_free(row, TRUE);
}

/* Rows of one length; a short row ends in wall, as everything outside a map is. */
static GPtrArray *read_rows(const BkNode *map, int *width) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
    const char *cursor = map ? map->text : NULL, *row = NULL;
    size_t length = 0;
    *width = 0;
    while (bk_next_row(&cursor, &row, &length)) {
        g_ptr_array_add(rows, g_string_new_len(row, (gssize)length));
        *width = MAX(*width, (int)length);
    }
    for (guint y = 0; y < rows->len; y++)
        while ((int)((GString *)rows->pdata[y])->len < *width)
            g_string_append_c(rows->pdata[y], '#');
    return rows;
}

static void grow(GPtrArray *rows, int width, int depth, char tile) {
    while ((int)rows->len < depth)
        g_ptr_array_add(rows, g_string_new(NULL));
    for (guint y = 0; y < rows->len; y++)
        while ((int)((GString *)rows->pdata[y])->len < width)
            g_string_append_c(rows->pdata[y], tile);
}

/* A scene's first map has floor under everything that is already placed. */
static int cover_placements(GPtrArray *rows, const BkNode *scene) {
    int width = ROOM_WIDTH, depth = ROOM_DEPTH;
    BK_EACH_CHILD(place, scene, "place") {
        BkVector at = ed_node_vector(place, "at", (BkVector){0});
        width = MAX(width, nearest_tile(at.x + 2) + 1);
        depth = MAX(depth, nearest_tile(at.y + 2) + 1);
    }
    grow(rows, width, depth, '.');
    return width;
}

static char *rows_text(const GPtrArray *rows) {
    GString *text = g_string_new(NULL);
    for (guint y = 0; y < rows->len; y++)
        g_string_append_printf(text, "\n    %s", ((GString *)rows->pdata[y])->str);
    return g_string_free(g_string_append(text, "\n  "), FALSE);
}

static void paint(EdProject *project, const char *scene, EdTiles tiles, char tile) {
    const BkNode *map = ed_find_map(ed_project_get_model(project), scene, tiles.z);
    ed_project_begin(project, tile == '#' ? "Build Walls" : "Lay Floor", NULL);
    const BkNode *node = editable_scene(project, scene);
    int width = 0;
    g_autoptr(GPtrArray) rows = read_rows(map, &width);
    if (node && !map)
        width = cover_placements(rows, node);
    /* New ground is the opposite of what is painted, so that floor comes with walls round it and walls stand free. */
    grow(rows, MAX(width, tiles.right + 1), tiles.bottom + 1, tile == '#' ? '.' : '#');
    for (int y = tiles.top; y <= tiles.bottom; y++)
        for (int x = tiles.left; x <= tiles.right; x++)
            if (tile == '.' || x == tiles.left || x == tiles.right || y == tiles.top || y == tiles.bottom)
                ((GString *)rows->pdata[y])->str[x] = tile;
    g_autofree char *text = rows_text(rows);
    if (node) {
        map = map ? editable_part(project, scene, map)
                  : ed_project_add(project, node, bk_node_first(node, NULL), "map", NULL);
        ed_project_set_text(project, map, text);
    }
    ed_project_end(project);
}

void ed_build_walls(EdProject *project, const char *scene, EdTiles tiles) {
    paint(project, scene, tiles, '#');
}

void ed_build_floor(EdProject *project, const char *scene, EdTiles tiles) {
    paint(project, scene, tiles, '.');
}

void ed_build_storey(EdProject *project, const char *scene, double z) {
    int width = 0;
    const BkNode *nearest = ed_find_map(ed_project_get_model(project), scene, z);
    if (!nearest || ed_map_height(nearest) == z)
        return;
    g_autoptr(GPtrArray) rows = read_rows(nearest, &width);
    for (guint y = 0; y < rows->len; y++)
        for (int x = 0; x < width; x++)
            ((GString *)rows->pdata[y])->str[x] = x == 0 || y == 0 || x == width - 1 || y == rows->len - 1 ? '#' : '.';
    g_autofree char *text = rows_text(rows);
    char height[BK_NUMBER_TEXT_SIZE];
    ed_project_begin(project, "Add Floor", NULL);
    const BkNode *node = editable_scene(project, scene);
    const BkNode *map = node ? ed_project_add(project, node, first_child_after(node, BK_KIND_MAP), "map", "z",
                                              bk_format_number(height, z), NULL)
                             : NULL;
    if (map)
        ed_project_set_text(project, map, text);
    ed_project_end(project);
}

BkNode *ed_build_scene(EdProject *project) {
    g_autofree char *id = ed_unique_definition_id(project, BK_KIND_SCENE, "sandbox");
    ed_project_begin(project, "Add Scene", NULL);
    BkNode *scene = ed_project_add_definition(project, "scene", id);
    ed_project_set(project, scene, "start", "08:00");
    ed_build_walls(project, id, (EdTiles){0, 0, ROOM_WIDTH - 1, ROOM_DEPTH - 1, 0});
    ed_project_end(project);
    return scene;
}

BkNode *ed_build_area(EdProject *project, const char *scene, EdTiles tiles) {
    g_autofree char *id = unique_id(project, scene, "area", "room");
    g_autofree char *from = ed_point_text(tiles.left, tiles.top, tiles.z);
    g_autofree char *to = ed_point_text(tiles.right, tiles.bottom, tiles.z);
    ed_project_begin(project, "Add Area", NULL);
    const BkNode *node = editable_scene(project, scene);
    BkNode *area = node ? ed_project_add(project, node, first_child_after(node, BK_KIND_AREA), "area", "id", id, "from",
                                         from, "to", to, NULL)
                        : NULL;
    ed_project_end(project);
    return area;
}

/* ---- Placements ---- */

const char *ed_compass_word(BkVector facing) {
    if (fabs(facing.x) > fabs(facing.y))
        return facing.x > 0 ? "east" : "west";
    return facing.y < 0 ? "north" : "south";
}

static void set_facing(EdProject *project, const BkNode *place, const char *word) {
    ed_project_set(project, place, "facing", strcmp(word, "south") == 0 ? NULL : word);
}

/* The tiles of a wall that a door takes up, and the way that it then faces. False if it is no door, or in no wall. */
static bool find_doorway(EdProject *project, const char *scene, const BkNode *place, EdTiles *tiles, BkVector *facing) {
    const BkModel *model = ed_project_get_model(project);
    const char *object = bk_node_get(place, "object");
    BkVector at = ed_node_vector(place, "at", (BkVector){0});
    *facing = (BkVector){0, 1, 0};
    bk_parse_facing(bk_node_value(place, "facing"), facing);
    if (!ed_project_can_edit(project, place) || !ed_door_fits(model, scene, object, at, facing))
        return false;
    BkVector size = ed_node_vector(bk_model_find(model, BK_KIND_OBJECT, object)->merged, "size", (BkVector){1, 1, 0});
    EdBounds box = ed_footprint(at, *facing, size.x, size.y);
    *tiles = ed_tiles_between((BkVector){box.left + 0.25, box.top + 0.25, at.z},
                              (BkVector){box.right - 0.25, box.bottom - 0.25, at.z});
    return true;
}

static void fit_into_wall(EdProject *project, const char *scene, const BkNode *place) {
    EdTiles tiles;
    BkVector facing;
    if (!find_doorway(project, scene, place, &tiles, &facing))
        return;
    set_facing(project, place, ed_compass_word(facing));
    ed_build_floor(project, scene, tiles);
}

static void take_out_of_wall(EdProject *project, const char *scene, const BkNode *place) {
    EdTiles tiles;
    BkVector facing;
    if (find_doorway(project, scene, place, &tiles, &facing))
        ed_build_walls(project, scene, tiles);
}

BkNode *ed_build_place(EdProject *project, const char *scene, const char *definition, BkVector at) {
    g_autofree char *id = unique_id(project, scene, "place", definition);
    g_autofree char *point = ed_point_text(at.x, at.y, at.z);
    ed_project_begin(project, "Place Object", NULL);
    const BkNode *node = editable_scene(project, scene);
    BkNode *place = node ? ed_project_add(project, node, first_child_after(node, BK_KIND_PLACE), "place", "id", id,
                                          "object", definition, "at", point, NULL)
                         : NULL;
    if (place)
        fit_into_wall(project, scene, place);
    ed_project_end(project);
    return place;
}

void ed_build_move(EdProject *project, const char *scene, const BkNode *place, BkVector at) {
    g_autofree char *point = ed_point_text(at.x, at.y, at.z);
    ed_project_begin(project, "Move Object", NULL);
    place = editable_part(project, scene, place);
    take_out_of_wall(project, scene, place);
    ed_project_set(project, place, "at", point);
    fit_into_wall(project, scene, place);
    ed_project_end(project);
}

void ed_build_turn(EdProject *project, const char *scene, const BkNode *place) {
    const char *object = bk_node_get(place, "object");
    if (!object)
        return;
    const BkDefinition *definition = bk_model_find(ed_project_get_model(project), BK_KIND_OBJECT, object);
    BkVector size = ed_node_vector(definition ? definition->merged : NULL, "size", (BkVector){1, 1, 0});
    BkVector at = ed_node_vector(place, "at", (BkVector){0}), facing = {0, 1, 0};
    bk_parse_facing(bk_node_value(place, "facing"), &facing);
    EdBounds before = ed_footprint(at, facing, size.x, size.y);
    const char *word = ed_compass_word((BkVector){-facing.y, facing.x, 0});
    bk_parse_facing(word, &facing);
    EdBounds after = ed_footprint(at, facing, size.x, size.y);
    BkVector shift = {round(before.left - after.left), round(before.top - after.top), 0};

    ed_project_begin(project, "Turn Object", NULL);
    place = editable_part(project, scene, place);
    set_facing(project, place, word);
    if (shift.x != 0 || shift.y != 0) {
        g_autofree char *point = ed_point_text(at.x + shift.x, at.y + shift.y, at.z);
        ed_project_set(project, place, "at", point);
    }
    ed_project_end(project);
}

BkNode *ed_build_expectation(EdProject *project, const char *scene, double minutes, const char *that, guint64 seed) {
    char after[BK_NUMBER_TEXT_SIZE];
    bk_format_duration(after, minutes);
    ed_project_begin(project, "Add Expectation", NULL);
    const BkNode *node = editable_scene(project, scene);
    BkNode *expect = node ? ed_project_add(project, node, NULL, "expect", "after", after, "that", that, NULL) : NULL;
    double length = 0;
    if (expect && bk_node_get(node, "length") && bk_parse_duration(bk_node_get(node, "length"), &length) &&
        length < minutes)
        ed_project_set(project, node, "length", after);
    if (expect && g_ascii_strtoull(bk_node_value(node, "seed"), NULL, 10) != seed)
        ed_project_set_number(project, node, "seed", (double)seed);
    ed_project_end(project);
    return expect;
}
