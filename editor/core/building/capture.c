/* Capturing: a world as it now stands becomes a scene of the package. */
#include "core/building/capture.h"

#include "check/values.h"
#include "core/base/ids.h"
#include "core/building/building.h"
#include "core/project/files.h"
#include "core/project/names.h"
#include "core/session/session-world.h"
#include "core/wording/story.h"
#include "core/world/objects.h"
#include "core/world/places.h"

#include <math.h>

/* The scene is put together apart from the project, which would be checked again at each question to its model. */
typedef struct Capture {
    const BkModel *model;
    const BkWorld *world;
    const EdIds *ids;
    BkNode *scene;
    GHashTable *taken;     /* from an id to the last number that was put after it */
    GHashTable *id_of;     /* from a BkObjectId that is captured */
    GHashTable *originals; /* from an id to its placement in the scene that the world started from */
} Capture;

/* One object, and its placement. */
typedef struct Placing {
    BkObjectId object;
    BkObjectInfo info;
    const BkDefinition *definition;
    BkNode *place;
} Placing;

static BkNode *add(BkNode *parent, const char *element, const char *key, const char *value) {
    BkNode *node = bk_node_new(parent->document, element);
    ED_ALLOCATED(node && bk_node_set(node, key, value));
    bk_node_insert(parent, node, NULL);
    return node;
}

static void set_and_free(BkNode *node, const char *attribute, char *value) {
    ED_ALLOCATED(bk_node_set(node, attribute, value && *value ? value : NULL));
    g_free(value);
}

static double rounded(double number) {
    return fabs(number) < 1e9 ? round(number * 1e3) / 1e3 + 0.0 : number;
}

static void set_number(BkNode *node, const char *attribute, double number) {
    char text[BK_NUMBER_TEXT_SIZE];
    set_and_free(node, attribute, g_strdup(bk_format_number(text, number)));
}

static void set_point(BkNode *node, const char *attribute, BkVector point) {
    set_and_free(node, attribute, ed_point_text(rounded(point.x), rounded(point.y), point.z));
}

/* A game may give any text as a name. */
static char *as_id(const char *text, const char *fallback) {
    return ed_id_is_valid(text) ? g_strdup(text) : ed_id_from_name(text, fallback);
}

/* ---- Floors and areas ---- */

static void capture_floors(Capture *capture) {
    BkFloorInfo floor;
    for (uint32_t i = 0; bk_world_floor(capture->world, i, &floor, sizeof floor); i++) {
        if (!floor.tiles || floor.width == 0)
            continue;
        g_autoptr(GString) rows = g_string_new(NULL);
        for (size_t tile = 0; tile < (size_t)floor.width * floor.height; tile++) {
            if (tile % floor.width == 0)
                g_string_append(rows, "\n    ");
            g_string_append_c(rows, floor.tiles[tile] == BK_TILE_WALL ? '#' : '.');
        }
        BkNode *map = add(capture->scene, "map", "z", NULL);
        if (floor.z != 0)
            set_number(map, "z", floor.z);
        ED_ALLOCATED(bk_node_set_text(map, g_string_append(rows, "\n  ")->str));
    }
}

static void capture_areas(Capture *capture) {
    BkArea area;
    for (uint32_t i = 0; bk_world_area(capture->world, i, &area, sizeof area); i++) {
        g_autofree char *wanted = as_id(area.name, "area");
        g_autofree char *id = ed_unique_child_id(capture->scene, "area", wanted);
        BkNode *node = add(capture->scene, "area", "id", id);
        set_point(node, "from", area.from);
        set_point(node, "to", area.to);
    }
}

/* ---- Ids ---- */

static const BkDefinition *definition_of(const Capture *capture, const BkObjectInfo *info) {
    return ed_find_definition(capture->model, capture->ids, BK_KIND_OBJECT, info->definition);
}

static char *take_id(Capture *capture, const char *wanted) {
    char *id = g_strdup(wanted);
    guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(capture->taken, wanted)), 1);
    while (g_hash_table_contains(capture->taken, id) || ed_id_is_reserved(capture->model, id)) {
        g_free(id);
        id = g_strdup_printf("%s_%u", wanted, ++number);
    }
    g_hash_table_insert(capture->taken, g_strdup(id), NULL);
    g_hash_table_insert(capture->taken, g_strdup(wanted), GUINT_TO_POINTER(number));
    return id;
}

/* Those with a name come first, so that they keep it. Returns how many the project does not define. */
static guint give_ids(Capture *capture, GArray *objects, bool named) {
    guint undefined = 0;
    for (guint i = 0; i < objects->len; i++) {
        BkObjectId *object = &g_array_index(objects, BkObjectId, i);
        BkObjectInfo info = ed_object_info(capture->world, *object);
        const BkDefinition *definition = definition_of(capture, &info);
        if ((info.name != NULL) != named)
            continue;
        undefined += !definition;
        if (!definition)
            continue;
        g_autofree char *wanted = as_id(named ? info.name : definition->id, definition->id);
        bool is_in_every_world =
            named && ed_id_is_reserved(capture->model, info.name) && g_str_equal(info.name, definition->id);
        g_hash_table_insert(capture->id_of, object, is_in_every_world ? NULL : take_id(capture, wanted));
    }
    return undefined;
}

static const char *id_of(const Capture *capture, BkObjectId object) {
    return g_hash_table_lookup(capture->id_of, &object);
}

/* ---- What sets an object apart from its definition ---- */

static bool property(const Capture *capture, const Placing *placing, int32_t kind, uint32_t index, BkProperty *found) {
    return bk_object_property(capture->world, placing->object, kind, index, found, sizeof *found);
}

/* As the world's definition has it. */
static bool find_part(const Capture *capture, const Placing *placing, int32_t kind, const char *id, BkPartInfo *part) {
    const BkLibrary *library = bk_world_library(capture->world);
    for (uint32_t i = 0; bk_library_part(library, placing->info.definition, kind, i, part, sizeof *part); i++)
        if (g_str_equal(part->id, id))
            return true;
    return false;
}

/* As the project's has it. */
static const BkNode *find_child(const Placing *placing, const char *element, const char *key, const char *value) {
    for (uint32_t i = 0; i < placing->definition->children.count; i++) {
        const BkNode *child = placing->definition->children.items[i];
        if (g_strcmp0(child->name, element) == 0 && g_strcmp0(bk_node_get(child, key), value) == 0)
            return child;
    }
    return NULL;
}

static char *list_words(const Capture *capture, const Placing *placing, int32_t kind) {
    GString *words = g_string_new(NULL);
    BkProperty word;
    BkPartInfo part;
    for (uint32_t i = 0; property(capture, placing, kind, i, &word); i++) {
        g_autofree char *id = as_id(word.name, kind == BK_PROPERTY_TAG ? "tag" : "area");
        if (kind == BK_PROPERTY_TAG ? !find_part(capture, placing, BK_PART_TAG, word.name, &part)
                                    : bk_node_find(capture->scene, "area", id) != NULL)
            g_string_append_printf(words, "%s%s", words->len ? " " : "", id);
    }
    return g_string_free(words, FALSE);
}

static char *value_text(const Capture *capture, const BkValue *value) {
    if (value->type == BK_OBJECT)
        return g_strdup(id_of(capture, value->object) ? id_of(capture, value->object) : "none");
    return ed_value_text(capture->world, value);
}

static void capture_values(const Capture *capture, const Placing *placing, int32_t kind, int32_t part_kind) {
    BkProperty value;
    BkPartInfo part;
    for (uint32_t i = 0; property(capture, placing, kind, i, &value); i++) {
        g_autofree char *now = value_text(capture, &value.value);
        g_autofree char *first =
            find_part(capture, placing, part_kind, value.name, &part) ? value_text(capture, &part.value) : NULL;
        const char *name = kind == BK_PROPERTY_NEED ? ed_id_now(capture->ids, BK_KIND_NEED, value.name) : value.name;
        bool is_defined = kind == BK_PROPERTY_NEED ? bk_model_find(capture->model, BK_KIND_NEED, name) != NULL
                                                   : find_child(placing, "attribute", "id", name) != NULL;
        if (is_defined && g_strcmp0(now, first) != 0)
            ED_ALLOCATED(bk_node_set(add(placing->place, "value", "of", name), "is", now));
    }
}

static void add_stock(const Capture *capture, const Placing *placing, const char *item, double count) {
    const BkDefinition *definition = ed_find_definition(capture->model, capture->ids, BK_KIND_ITEM, item);
    if (definition)
        set_number(add(placing->place, "stock", "item", definition->id), "count", count);
}

static void capture_stock(const Capture *capture, const Placing *placing) {
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    const BkLibrary *library = bk_world_library(capture->world);
    BkProperty stock;
    BkPartInfo part;
    for (uint32_t i = 0; property(capture, placing, BK_PROPERTY_STOCK, i, &stock); i++) {
        g_hash_table_add(held, (gpointer)stock.name);
        if (!find_part(capture, placing, BK_PART_STOCK, stock.name, &part) || part.value.number != stock.value.number)
            add_stock(capture, placing, stock.name, stock.value.number);
    }
    for (uint32_t i = 0; bk_library_part(library, placing->info.definition, BK_PART_STOCK, i, &part, sizeof part); i++)
        if (part.value.number > 0 && !g_hash_table_contains(held, part.id))
            add_stock(capture, placing, part.id, 0);
}

static const BkNode *original_of(const Capture *capture, const Placing *placing) {
    return placing->info.name ? g_hash_table_lookup(capture->originals, placing->info.name) : NULL;
}

/* A preference for one object is an expression, which may name what is no longer there. */
static void capture_preferences(const Capture *capture, const Placing *placing) {
    const BkNode *original = original_of(capture, placing);
    for (const BkNode *prefer = original ? bk_node_first(original, "prefer") : NULL; prefer;
         prefer = bk_node_following(prefer, "prefer"))
        if (!bk_node_get(prefer, "what") || !ed_id_is_valid(bk_node_get(prefer, "what")) ||
            g_hash_table_contains(capture->taken, bk_node_get(prefer, "what")))
            bk_node_insert(placing->place, bk_node_copy(placing->place->document, prefer), NULL);
    BkProperty set;
    for (uint32_t i = 0; property(capture, placing, BK_PROPERTY_PREFERENCE, i, &set); i++) {
        const BkDefinition *reason = ed_find_definition(capture->model, capture->ids, BK_KIND_REASON, set.name);
        if (!reason || (set.object && !id_of(capture, set.object)))
            continue;
        BkNode *prefer = add(placing->place, "prefer", "reason", reason->id);
        set_and_free(prefer, "object", g_strdup(set.label));
        set_and_free(prefer, "what", g_strdup(id_of(capture, set.object)));
        set_number(prefer, "priority", set.value.number);
    }
}

static double number_of(const BkNode *node, const char *attribute) {
    double number = -1;
    bk_parse_number(node ? bk_node_value(node, attribute) : NULL, &number);
    return number;
}

static const BkNode *placed_works(const BkNode *original, const char *reason) {
    for (const BkNode *works = original ? bk_node_first(original, "works") : NULL; works;
         works = bk_node_following(works, "works"))
        if (g_strcmp0(bk_node_get(works, "reason"), reason) == 0)
            return works;
    return NULL;
}

static void capture_works(const Capture *capture, const Placing *placing) {
    BkProperty duty;
    for (uint32_t i = 0; property(capture, placing, BK_PROPERTY_WORKS, i, &duty); i++) {
        const BkDefinition *reason = ed_find_definition(capture->model, capture->ids, BK_KIND_REASON, duty.name);
        if (!reason)
            continue;
        const BkNode *placed = placed_works(original_of(capture, placing), reason->id);
        const BkNode *usual = placed ? placed : find_child(placing, "works", "reason", reason->id);
        if (!placed && number_of(usual, "priority") == duty.value.number && number_of(usual, "urgency") == duty.max)
            continue;
        BkNode *works = add(placing->place, "works", "reason", reason->id);
        set_number(works, "priority", duty.value.number);
        set_number(works, "urgency", duty.max);
        set_and_free(works, "when", g_strdup(usual ? bk_node_get(usual, "when") : NULL));
    }
}

/* One that follows a need comes back by itself. */
static void capture_effects(const Capture *capture, const Placing *placing) {
    BkProperty borne;
    for (uint32_t i = 0; property(capture, placing, BK_PROPERTY_EFFECT, i, &borne); i++) {
        const BkDefinition *effect = ed_find_definition(capture->model, capture->ids, BK_KIND_EFFECT, borne.name);
        if (!effect || bk_node_get(effect->merged, "need") ||
            number_of(find_child(placing, "bear", "effect", effect->id), "stacks") == borne.value.number)
            continue;
        BkNode *bear = add(placing->place, "bear", "effect", effect->id);
        if (borne.value.number != 1)
            set_number(bear, "stacks", borne.value.number);
    }
}

static char *facing_text(BkVector facing) {
    if (rounded(facing.x) != 0 && rounded(facing.y) != 0)
        return ed_point_text(rounded(facing.x), rounded(facing.y), 0);
    return g_str_equal(ed_compass_word(facing), "south") ? NULL : g_strdup(ed_compass_word(facing));
}

static void capture_object(const Capture *capture, BkObjectId object) {
    Placing placing = {.object = object, .info = ed_object_info(capture->world, object)};
    placing.definition = definition_of(capture, &placing.info);
    BkNode *place = placing.place = add(capture->scene, "place", "id", id_of(capture, object));
    const BkNode *original = original_of(capture, &placing);
    const char *group = bk_object_group(capture->world, object);
    set_and_free(place, "name", g_strdup(original ? bk_node_get(original, "name") : NULL));
    set_and_free(place, "object", g_strdup(placing.definition->id));
    set_point(place, "at", placing.info.position);
    set_and_free(place, "facing", facing_text(placing.info.facing));
    set_and_free(place, "tags", list_words(capture, &placing, BK_PROPERTY_TAG));
    set_and_free(place, "owner", g_strdup(id_of(capture, placing.info.owner)));
    set_and_free(place, "group", group ? as_id(group, "group") : NULL);
    set_and_free(place, "areas", list_words(capture, &placing, BK_PROPERTY_AREA));
    capture_values(capture, &placing, BK_PROPERTY_NEED, BK_PART_NEED);
    capture_values(capture, &placing, BK_PROPERTY_ATTRIBUTE, BK_PART_ATTRIBUTE);
    capture_stock(capture, &placing);
    capture_preferences(capture, &placing);
    capture_works(capture, &placing);
    capture_effects(capture, &placing);
}

/* ---- The scene ---- */

static GHashTable *index_originals(const BkModel *model, EdSession *session) {
    GHashTable *originals = g_hash_table_new(g_str_hash, g_str_equal);
    const EdIds *ids = ed_session_get_ids(session);
    const BkDefinition *scene = ed_find_definition(model, ids, BK_KIND_SCENE, ed_session_get_scene(session));
    for (uint32_t i = 0; scene && i < scene->children.count; i++) {
        const BkNode *child = scene->children.items[i];
        if (bk_kind_of(child) == BK_KIND_PLACE && ed_id_then(ids, child))
            g_hash_table_insert(originals, (gpointer)ed_id_then(ids, child), (gpointer)child);
    }
    return originals;
}

static BkNode *add_scene(EdProject *project, const BkNode *captured, double minutes) {
    g_autofree char *id = ed_unique_definition_id(project, BK_KIND_SCENE, "captured");
    g_autofree char *clock = ed_story_clock(minutes);
    ed_project_begin(project, "Capture Scene", NULL);
    BkNode *scene = ed_project_add_definition(project, "scene", id);
    ed_project_set(project, scene, "start", clock);
    BK_EACH_CHILD(child, captured, NULL) {
        ed_project_add_copy(project, scene, NULL, child);
    }
    ed_project_end(project);
    return scene;
}

BkNode *ed_capture_scene(EdProject *project, EdSession *session, guint *left_out) {
    const BkModel *model = ed_project_get_model(project);
    const BkWorld *world = ed_session_get_world(session);
    g_autoptr(BkDocument) document = bk_document_new(NULL, "scene", "scene");
    g_autoptr(GArray) objects = ed_world_objects(world);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(ed_id_hash, g_int64_equal, NULL, g_free);
    g_autoptr(GHashTable) originals = index_originals(model, session);
    ED_ALLOCATED(document);
    Capture capture = {model, world, ed_session_get_ids(session), document->root, taken, ids, originals};
    capture_floors(&capture);
    capture_areas(&capture);
    *left_out = give_ids(&capture, objects, true);
    *left_out += give_ids(&capture, objects, false);
    for (guint i = 0; i < objects->len; i++)
        if (id_of(&capture, g_array_index(objects, BkObjectId, i)))
            capture_object(&capture, g_array_index(objects, BkObjectId, i));
    return add_scene(project, document->root, ed_session_minutes_at(session, ed_session_get_tick(session)));
}
