/* Compiling scenes. */
#include "base/vector.h"
#include "compile/compiler.h"

#include <stdlib.h>
#include <string.h>

static BkFloorPlan compile_map(BkCompiler *compiler, const BkNode *node) {
    BkFloorPlan plan = {.z = bk_read_number(node, "z", 0)};
    const char *content = node->text, *row;
    size_t length;
    for (const char *cursor = content; bk_next_row(&cursor, &row, &length); plan.height++)
        plan.width = length > plan.width ? (uint32_t)length : plan.width;
    size_t size = (size_t)plan.width * plan.height;
    uint8_t *tiles = memset(bk_arena_array(compiler->arena, size, 1), BK_TILE_WALL, size);
    plan.tiles = tiles;
    for (const char *cursor = content; bk_next_row(&cursor, &row, &length); tiles += plan.width)
        for (size_t x = 0; x < length; x++)
            tiles[x] = row[x] == '.' ? BK_TILE_FLOOR : BK_TILE_WALL;
    return plan;
}

static int by_height(const void *a, const void *b) {
    double x = ((const BkFloorPlan *)a)->z, y = ((const BkFloorPlan *)b)->z;
    return (x > y) - (x < y);
}

static BkAim compile_aim(BkCompiler *compiler, const BkNode *node) {
    BkAim aim = {.id = bk_read_word(compiler, node, "id"),
                 .from = bk_read_number(node, "from", -INFINITY),
                 .to = bk_read_number(node, "to", INFINITY)};
    aim.name = bk_arena_copy(compiler->arena, bk_node_get(node, "name"));
    aim.that = bk_read_expression(compiler, node, "that");
    return aim;
}

/* Gives each average() in the expression its place in the scene's list. */
static void list_averages(BkCompiler *compiler, BkScene *scene, const BkExpression *expression) {
    if (expression->kind != BK_TERM_AVERAGE) {
        for (size_t i = 0; i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
            list_averages(compiler, scene, expression->operands[i]);
        return;
    }
    BkAverage wanted = {(BkSymbol)expression->operands[0]->constant.bits,
                        (BkSymbol)expression->operands[1]->constant.bits};
    uint32_t index = 0;
    while (index < scene->averages.count && memcmp(&scene->averages.items[index], &wanted, sizeof wanted) != 0)
        index++;
    if (index == scene->averages.count)
        BK_APPEND(compiler->arena, scene->averages, wanted);
    ((BkExpression *)expression)->index = index;
}

static BkPlace compile_place(BkCompiler *compiler, const BkNode *node) {
    BkPlace place = {.at = bk_read_vector(node, "at"), .facing = bk_read_facing(node)};
    place.type = bk_read_reference(compiler, node, "object", BK_KIND_OBJECT);
    place.name = bk_read_symbol(compiler, node, "id");
    place.owner = bk_read_symbol(compiler, node, "owner");
    place.group = bk_read_symbol(compiler, node, "group");
    place.was = bk_read_labels(compiler, node, "was");
    place.tags = bk_read_labels(compiler, node, "tags");
    place.areas = bk_read_labels(compiler, node, "areas");
    BK_EACH_CHILD(child, node, NULL) {
        BkKindId kind = bk_kind_of(child);
        if (kind == BK_KIND_VALUE) {
            BkSetting setting = {.member = bk_read_symbol(compiler, child, "of")};
            setting.value = bk_read_expression(compiler, child, "is");
            BK_APPEND(compiler->arena, place.values, setting);
        } else if (kind == BK_KIND_STOCK) {
            BK_APPEND(compiler->arena, place.stock, bk_compile_supply(compiler, child));
        } else if (kind == BK_KIND_PREFER) {
            BK_APPEND(compiler->arena, place.prefers, bk_compile_prefer(compiler, child));
        } else if (kind == BK_KIND_WORKS) {
            BK_APPEND(compiler->arena, place.works, bk_compile_works(compiler, child));
        } else if (kind == BK_KIND_BEAR) {
            BK_APPEND(compiler->arena, place.bears, bk_compile_bear(compiler, child));
        }
    }
    return place;
}

static void index_place(BkCompiler *compiler, BkScene *scene, BkSymbol name, uint32_t index) {
    const char *text = bk_symbol_text(&compiler->program->symbols, name);
    if (name && !bk_table_get(&scene->places_by_name, text))
        bk_table_set(&scene->places_by_name, compiler->arena, text, (const void *)((uintptr_t)index + 1));
}

static void index_places(BkCompiler *compiler, BkScene *scene) {
    for (uint32_t i = 0; i < scene->places.count; i++)
        index_place(compiler, scene, scene->places.items[i].name, i);
    for (uint32_t i = 0; i < scene->places.count; i++) {
        const BkLabels *was = scene->places.items[i].was;
        for (uint32_t k = 0; was && k < was->count; k++)
            index_place(compiler, scene, was->items[k], i);
    }
}

static void compile_part(BkCompiler *compiler, BkScene *scene, const BkNode *node) {
    switch (bk_kind_of(node)) {
    case BK_KIND_MAP:
        BK_APPEND(compiler->arena, scene->floors, compile_map(compiler, node));
        break;
    case BK_KIND_AREA:
        BK_APPEND(compiler->arena, scene->areas,
                  (BkZone){bk_read_symbol(compiler, node, "id"), bk_read_vector(node, "from"),
                           bk_read_vector(node, "to"), bk_read_labels(compiler, node, "was")});
        break;
    case BK_KIND_PLACE:
        BK_APPEND(compiler->arena, scene->places, compile_place(compiler, node));
        break;
    case BK_KIND_EXPECT:
        BK_APPEND(compiler->arena, scene->expects,
                  (BkExpect){bk_read_expression(compiler, node, "that"), bk_read_number(node, "after", -1),
                             bk_read_flag(node, "always", false)});
        break;
    case BK_KIND_AIM:
        BK_APPEND(compiler->arena, scene->aims, compile_aim(compiler, node));
        break;
    case BK_KIND_MAIN:
        scene->main = bk_compile_graph(compiler, node);
        break;
    default:
        break;
    }
}

void bk_compile_scene(BkCompiler *compiler, BkScene *scene, const BkDefinition *definition) {
    const char *start = bk_node_get(definition->merged, "start");
    if (start)
        bk_parse_clock(start, &scene->start);
    scene->seed = (uint64_t)bk_read_number(definition->merged, "seed", 1);
    for (uint32_t i = 0; i < definition->children.count; i++)
        compile_part(compiler, scene, definition->children.items[i]);
    for (uint32_t i = 0; i < scene->expects.count; i++)
        list_averages(compiler, scene, scene->expects.items[i].that);
    for (uint32_t i = 0; i < scene->aims.count; i++)
        list_averages(compiler, scene, scene->aims.items[i].that);
    if (scene->floors.count > 1)
        qsort(scene->floors.items, scene->floors.count, sizeof *scene->floors.items, by_height);
    index_places(compiler, scene);
    double last = -1;
    for (uint32_t i = 0; i < scene->expects.count; i++)
        last = bk_max(last, scene->expects.items[i].after);
    scene->length = bk_read_number(definition->merged, "length", last < 0 ? 60 : last);
    for (uint32_t i = 0; i < scene->expects.count; i++)
        if (scene->expects.items[i].after < 0)
            scene->expects.items[i].after = scene->length;
}
