/* A scene's maps as they are written, and how a door fits into them. */
#include "core/building/doors.h"

#include "check/values.h"
#include "core/building/footprint.h"

#include <glib.h>
#include <math.h>

BkVector ed_node_vector(const BkNode *node, const char *attribute, BkVector fallback) {
    const char *text = node ? bk_node_get(node, attribute) : NULL;
    BkVector vector;
    return text && bk_parse_vector(text, strlen(text), &vector) ? vector : fallback;
}

double ed_map_height(const BkNode *map) {
    double z = 0;
    return bk_node_get(map, "z") && bk_parse_number(bk_node_get(map, "z"), &z) ? z : 0;
}

const BkNode *ed_find_map(const BkModel *model, const char *scene, double z) {
    const BkDefinition *definition = scene ? bk_model_find(model, BK_KIND_SCENE, scene) : NULL;
    const BkNode *under = NULL, *lowest = NULL;
    for (uint32_t i = 0; definition && i < definition->children.count; i++) {
        const BkNode *map = definition->children.items[i];
        if (bk_kind_of(map) != BK_KIND_MAP)
            continue;
        if (ed_map_height(map) <= z && (!under || ed_map_height(map) > ed_map_height(under)))
            under = map;
        if (!lowest || ed_map_height(map) < ed_map_height(lowest))
            lowest = map;
    }
    return under ? under : lowest;
}

/* '#' or '.'; 0 off the map. */
static int tile_at(const BkNode *map, BkVector at, BkVector offset) {
    const char *cursor = map->text, *row = NULL;
    size_t length = 0;
    double x = round(at.x + offset.x), y = round(at.y + offset.y);
    for (int line = 0; line <= y && bk_next_row(&cursor, &row, &length); line++)
        if (line == y)
            return x < 0 || x >= (double)length ? '\0' : row[(size_t)x] == '#' ? '#' : '.';
    return 0;
}

static bool fits_facing(const BkNode *map, const BkDefinition *door, BkVector at, BkVector facing) {
    BkVector size = ed_node_vector(door->merged, "size", (BkVector){1, 1, 0}), way = {0};
    for (uint32_t i = 0; i < door->children.count; i++) {
        const BkNode *passage = door->children.items[i];
        if (bk_kind_of(passage) != BK_KIND_PASSAGE)
            continue;
        BkVector from = ed_node_vector(passage, "from", (BkVector){0}),
                 to = ed_node_vector(passage, "to", (BkVector){0});
        if (from.z != to.z || tile_at(map, at, ed_turn_offset(facing, from.x, from.y)) != '.' ||
            tile_at(map, at, ed_turn_offset(facing, to.x, to.y)) != '.')
            return false;
        way = (BkVector){to.x - from.x, to.y - from.y, 0};
    }
    if (way.x == 0 && way.y == 0)
        return false;
    bool runs_down = fabs(way.y) >= fabs(way.x); /* so the wall runs across */
    return tile_at(map, at, (BkVector){0}) == '#' ||
           (tile_at(map, at, ed_turn_offset(facing, runs_down ? -1 : 0, runs_down ? 0 : -1)) == '#' &&
            tile_at(map, at, ed_turn_offset(facing, runs_down ? size.x : 0, runs_down ? 0 : size.y)) == '#');
}

bool ed_door_fits(const BkModel *model, const char *scene, const char *definition, BkVector at, BkVector *facing) {
    const BkDefinition *door = definition ? bk_model_find(model, BK_KIND_OBJECT, definition) : NULL;
    const BkNode *map = door ? ed_find_map(model, scene, at.z) : NULL;
    const BkVector ways[] = {*facing, {0, 1, 0}, {1, 0, 0}, {0, -1, 0}, {-1, 0, 0}};
    for (size_t i = 0; map && i < G_N_ELEMENTS(ways); i++) {
        if (fits_facing(map, door, at, ways[i])) {
            *facing = ways[i];
            return true;
        }
    }
    return false;
}
