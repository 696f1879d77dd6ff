/* A scene's maps, and whether what is placed on them can be stood on and walked to. */
#include "base/vector.h"
#include "check/checker.h"

#include <stdlib.h>
#include <string.h>

/* Placements times their definitions' parts could take hours. The world copes with what is not looked at. */
enum { MOST_WORK = 20000000 };

typedef struct Row {
    const char *tiles;
    size_t length;
} Row;

typedef struct Floor {
    double z;
    uint32_t order;
    BK_LIST(Row) rows;
} Floor;

/* One placement, on its scene's floors. */
typedef struct Site {
    BkChecker *checker;
    BK_LIST(Floor) floors;
    const BkNode *place;
    const BkEntry *type;
    BkVector at, facing;
    bool is_solid;
} Site;

typedef enum Ground { GROUND_FLOOR, GROUND_WALL, GROUND_NONE } Ground;

void bk_check_map(BkChecker *checker, const BkNode *map) {
    const char *cursor = map->text, *row;
    unsigned rows = 0;
    for (size_t length; bk_next_row(&cursor, &row, &length);) {
        if (++rows > BK_MAX_MAP_SIDE || length > BK_MAX_MAP_SIDE) {
            bk_report(checker, BK_CODE_LIMIT, bk_spot(map, NULL),
                      "the map is larger than the limit of %d by %d; make it smaller, or split it into floors",
                      BK_MAX_MAP_SIDE, BK_MAX_MAP_SIDE);
            return;
        }
        size_t tiles = 0;
        while (row[tiles] == '#' || row[tiles] == '.')
            tiles++;
        if (tiles < length) {
            bk_report(checker, BK_CODE_BAD_MAP, bk_spot(map, NULL),
                      "row %u of the map has something other than # (wall) or . (floor) in column %zu", rows,
                      tiles + 1);
            return;
        }
    }
    if (!rows)
        bk_report(checker, BK_CODE_BAD_MAP, bk_spot(map, NULL), "the map has no rows; draw some, or remove it");
}

static int by_height(const void *first, const void *second) {
    const Floor *a = first, *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->order > b->order) - (a->order < b->order);
}

/* False if there are none, or one is so wrong that nothing can be judged by it. */
static bool read_floors(Site *site, const BkEntry *scene) {
    BkArena *scratch = &site->checker->scratch;
    for (const BkPart *part = scene->parts.items; part < scene->parts.items + scene->parts.count; part++) {
        if (part->kind != BK_KIND_MAP)
            continue;
        if (site->floors.count == BK_MAX_FLOORS) {
            bk_report(site->checker, BK_CODE_LIMIT, bk_spot(part->node, NULL),
                      "the scene has more maps than the limit of %d", BK_MAX_FLOORS);
            return false;
        }
        Floor floor = {.order = site->floors.count};
        Row row;
        for (const char *cursor = part->node->text; bk_next_row(&cursor, &row.tiles, &row.length);)
            BK_APPEND(scratch, floor.rows, row);
        if (!floor.rows.count || !bk_parse_number(part->key, &floor.z) ||
            bk_parts_find(&scene->parts, part->group, part->key) != part)
            return false;
        BK_APPEND(scratch, site->floors, floor);
    }
    if (site->floors.count)
        qsort(site->floors.items, site->floors.count, sizeof *site->floors.items, by_height);
    return site->floors.count;
}

static const Floor *floor_at(const Site *site, BkVector point) {
    uint32_t i = site->floors.count - 1;
    while (i && site->floors.items[i].z > point.z)
        i--;
    return &site->floors.items[i];
}

static Ground ground_at(const Site *site, BkVector point) {
    const Floor *floor = floor_at(site, point);
    double x = bk_nearest(point.x), y = bk_nearest(point.y);
    if (!(x >= 0 && y >= 0 && y < floor->rows.count && x < (double)floor->rows.items[(size_t)y].length))
        return GROUND_NONE;
    return floor->rows.items[(size_t)y].tiles[(size_t)x] == '#' ? GROUND_WALL : GROUND_FLOOR;
}

static const char *ground_words(Ground ground) {
    return ground == GROUND_WALL ? "in a wall" : "off the map";
}

static const char *point_words(const Site *site, BkVector point) {
    char x[BK_NUMBER_TEXT_SIZE], y[BK_NUMBER_TEXT_SIZE], z[BK_NUMBER_TEXT_SIZE] = "";
    return bk_arena_printf(&site->checker->scratch, "%s %s%s%s", bk_format_number(x, bk_nearest(point.x)),
                           bk_format_number(y, bk_nearest(point.y)), point.z != 0 ? " " : "",
                           point.z != 0 ? bk_format_number(z, point.z) : "");
}

static bool read_vector(const BkNode *node, const char *attribute, BkVector *vector) {
    const char *text = bk_node_get(node, attribute);
    return bk_is_short(text) && bk_parse_vector(text, strlen(text), vector) && bk_in_range(*vector);
}

static BkVector point_of(const Site *site, BkVector offset) {
    return bk_plus(site->at, bk_turned(offset, site->facing));
}

static bool check_end(const Site *site, BkVector end) {
    Ground ground = ground_at(site, end);
    if (ground)
        bk_report(site->checker, BK_CODE_BAD_PASSAGE, bk_spot(site->place, "at"),
                  "a passage of this '%s' ends %s, at %s; move or turn it so that both ends are on floor",
                  site->type->definition.id, ground_words(ground), point_words(site, end));
    return !ground;
}

/* A step or a ramp stays on its floor. What climbs a whole unit was meant to reach another. */
static void check_passage(const Site *site, const BkNode *passage) {
    BkVector from, to;
    if (!read_vector(passage, "from", &from) || !read_vector(passage, "to", &to))
        return;
    from = point_of(site, from);
    to = point_of(site, to);
    const Floor *floor = floor_at(site, from);
    char z[BK_NUMBER_TEXT_SIZE];
    if (fabs(from.z - to.z) >= 1 && floor == floor_at(site, to))
        bk_report(site->checker, BK_CODE_BAD_PASSAGE, bk_spot(site->place, "at"),
                  "a passage of this '%s' ends on no floor; add a <map> with z=\"%s\", or place it at another height",
                  site->type->definition.id,
                  bk_format_number(z, fabs(from.z - floor->z) > fabs(to.z - floor->z) ? from.z : to.z));
    else if (check_end(site, from))
        check_end(site, to);
}

static bool is_floor_at(const Site *site, double x, double y) {
    site->checker->map_work++;
    return !ground_at(site, point_of(site, (BkVector){x, y, 0}));
}

static bool has_default_access(const Site *site) {
    BkVector size = {1, 1, 0};
    if (!site->is_solid)
        return is_floor_at(site, 0, 0);
    read_vector(site->type->definition.merged, "size", &size);
    int width = (int)bk_clamp(-floor(-size.x), 1, BK_MAX_MAP_SIDE),
        depth = (int)bk_clamp(-floor(-size.y), 1, BK_MAX_MAP_SIDE);
    for (int x = 0; x < width; x++)
        if (is_floor_at(site, x, depth) || is_floor_at(site, x, -1))
            return true;
    for (int y = 0; y < depth; y++)
        if (is_floor_at(site, -1, y) || is_floor_at(site, width, y))
            return true;
    return false;
}

/* `slot` is null for the one that an object without any has. */
static void check_slot(const Site *site, const BkNode *slot) {
    const char *text = bk_node_get(slot, "access");
    if (!text && has_default_access(site))
        return;
    while (text && *text) {
        size_t length = strcspn(text, ",");
        BkVector offset;
        site->checker->map_work += length;
        if (!bk_parse_vector(text, length, &offset) || !ground_at(site, point_of(site, offset)))
            return;
        text += length + (text[length] == ',');
    }
    const char *id = bk_node_get(slot, "id");
    bk_report(site->checker, BK_CODE_OFF_THE_FLOOR, bk_spot(site->place, "at"),
              "every place to stand at %s%.200s%sthis '%s' is in a wall or off the map, so nobody can use it; move or "
              "turn it",
              id ? "the slot '" : "", id ? id : "", id ? "' of " : "", site->type->definition.id);
}

static bool is_walked_to(const BkEntry *type) {
    for (const BkPart *part = type->parts.items; part < type->parts.items + type->parts.count; part++)
        if (part->kind == BK_KIND_INTERACTION && bk_flag_of(part->node, "walk", true) &&
            !bk_flag_of(part->node, "self", false))
            return true;
    return false;
}

static void check_object(const Site *site) {
    const BkParts *parts = &site->type->parts;
    bool needs_access = site->checker->flags & BK_CHECK_WARNINGS && bk_entry_has(site->type, BK_KIND_INTERACTION);
    if (!needs_access && !bk_entry_has(site->type, BK_KIND_PASSAGE))
        return;
    needs_access = needs_access && is_walked_to(site->type);
    site->checker->map_work += parts->count;
    for (const BkPart *part = parts->items; part < parts->items + parts->count; part++)
        if (part->kind == BK_KIND_PASSAGE)
            check_passage(site, part->node);
        else if (part->kind == BK_KIND_SLOT && needs_access)
            check_slot(site, part->node);
    if (needs_access && !bk_entry_has(site->type, BK_KIND_SLOT))
        check_slot(site, NULL);
}

static void check_place(Site *site, const BkNode *place) {
    const char *facing = bk_node_get(place, "facing");
    site->place = place;
    site->type = bk_entry_find(site->checker->index, BK_SPACE_OBJECT, bk_node_get(place, "object"));
    site->at = site->facing = (BkVector){0};
    if (!site->type || !bk_flag_of(site->type->definition.merged, "physical", true) ||
        (bk_node_get(place, "at") && !read_vector(place, "at", &site->at)) ||
        (facing && !bk_parse_facing(facing, &site->facing)))
        return;
    site->is_solid = bk_flag_of(site->type->definition.merged, "solid", false);
    site->facing = bk_direction(site->facing, BK_SOUTH);
    if (site->is_solid)
        site->facing = bk_compass(site->facing);
    Ground ground = ground_at(site, site->at);
    if (site->type->definition.kind != BK_KIND_AGENT)
        check_object(site);
    else if (ground)
        bk_report(site->checker, BK_CODE_OFF_THE_FLOOR, bk_spot(place, "at"),
                  "this '%s' stands %s, at %s; move it onto the floor", site->type->definition.id, ground_words(ground),
                  point_words(site, site->at));
}

void bk_check_placements(BkChecker *checker, const BkEntry *scene) {
    Site site = {.checker = checker};
    if (!bk_entry_has(scene, BK_KIND_MAP) || !read_floors(&site, scene))
        return;
    for (uint32_t i = 0; i < scene->parts.count && checker->map_work < MOST_WORK; i++)
        if (scene->parts.items[i].kind == BK_KIND_PLACE)
            check_place(&site, scene->parts.items[i].node);
}
