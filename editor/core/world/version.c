/* A version: the package as it was compiled at one moment of editing, and how a live world moves to another one. */
#include "core/world/version.h"

#include "check/values.h"
#include "core/world/objects.h"
#include "core/world/places.h"

#include <string.h>

/* It has no parent, as its parts would have no kinds, and so no defaults, under one that the format does not know. */
static void copy_scene(EdVersion *version, const BkDefinition *definition) {
    BkNode *scene = bk_node_new(version->copies, "scene");
    g_hash_table_insert(version->scenes, g_strdup(definition->id), scene);
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        if (bk_kind_of(child) == BK_KIND_PLACE || bk_kind_of(child) == BK_KIND_AREA)
            bk_node_insert(scene, bk_node_copy(version->copies, child), NULL);
    }
}

/* The scene to start with is that of the package being edited, which is the last, before any of those it requires. */
static char *first_scene(const BkModel *model) {
    const BkDefinition *best = NULL;
    const char *named = NULL;
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if (definition->kind == BK_KIND_PACKAGE)
            named = bk_node_get(definition->merged, "scene");
        if (definition->kind != BK_KIND_SCENE)
            continue;
        if (!best || definition->package > best->package ||
            (definition->package == best->package && strcmp(definition->id, best->id) < 0))
            best = definition;
    }
    if (named)
        return g_strdup(named);
    return best ? g_strdup(best->id) : NULL;
}

static void note_parts(EdVersion *version, const BkDefinition *definition) {
    const char *owner = definition->kind == BK_KIND_PACKAGE ? "" : definition->id;
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *part = definition->children.items[i];
        version->has_passages |= bk_kind_of(part) == BK_KIND_PASSAGE;
        if (bk_kind_of(part) == BK_KIND_SLOT && bk_node_get(part, "line_step"))
            g_hash_table_add(version->rows, g_strconcat(owner, ".", bk_node_get(part, "id"), NULL));
        if (bk_kind_of(part) != BK_KIND_ATTRIBUTE || g_strcmp0(bk_node_get(part, "tracked"), "true") != 0)
            continue;
        if (!g_hash_table_contains(version->tracked, owner))
            g_hash_table_insert(version->tracked, g_strdup(owner), g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(version->tracked, owner), g_strdup(bk_node_get(part, "id")));
    }
}

static void free_version(gpointer data) {
    EdVersion *version = data;
    bk_document_free(version->copies);
    g_hash_table_unref(version->scenes);
    g_clear_pointer(&version->ids, ed_ids_free);
    g_hash_table_unref(version->tracked);
    g_hash_table_unref(version->rows);
    g_free(version->first_scene);
    g_free(version);
}

EdVersion *ed_version_attach(BkLibrary *library, const BkModel *model) {
    EdVersion *version = g_new0(EdVersion, 1);
    version->library = library;
    version->copies = bk_document_new(NULL, "scenes", "scenes");
    version->scenes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    version->first_scene = first_scene(model);
    version->tracked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    version->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        if (model->definitions.items[i]->kind == BK_KIND_SCENE)
            copy_scene(version, model->definitions.items[i]);
        else
            note_parts(version, model->definitions.items[i]);
    bk_library_attach(library, version, free_version);
    return version;
}

EdVersion *ed_version_new(const BkModel *model) {
    BkLibrary *library = NULL;
    if (bk_library_from_model(NULL, model, &library) != BK_OK)
        return NULL;
    EdVersion *version = ed_version_attach(library, model);
    version->ids = ed_ids_new(model);
    return version;
}

EdVersion *ed_version_of(const BkLibrary *library) {
    return bk_library_attachment(library);
}

EdVersion *ed_version_ref(EdVersion *version) {
    bk_library_hold(version->library);
    return version;
}

void ed_version_unref(EdVersion *version) {
    bk_library_destroy(version->library);
}

const BkNode *ed_version_scene(const EdVersion *version, const char *id) {
    return id ? g_hash_table_lookup(version->scenes, id) : NULL;
}

bool ed_version_has_scene(const EdVersion *version, const char *scene) {
    return ed_version_scene(version, scene) != NULL;
}

static BkObjectId find_object(const BkWorld *world, const char *name) {
    BkObjectId object = 0;
    return name && bk_world_find(world, name, &object) == BK_OK ? object : 0;
}

bool ed_value_parse(const BkWorld *world, const char *text, BkValue *value) {
    bool flag = false;
    switch (value->type) {
    case BK_NUMBER:
        return bk_parse_number(text, &value->number) || bk_parse_duration(text, &value->number);
    case BK_FLAG:
        if (!bk_parse_flag(text, &flag))
            return false;
        value->flag = flag;
        return true;
    case BK_OBJECT:
        value->object = find_object(world, text);
        return value->object || strcmp(text, "none") == 0;
    default:
        value->text = text;
        return true;
    }
}

/* One placement before and after an edit, and the object that it made. */
typedef struct Change {
    BkWorld *world;
    BkObjectId object;
    const BkNode *before, *after;
} Change;

static bool differs(const Change *change, const char *attribute) {
    return g_strcmp0(bk_node_get(change->before, attribute), bk_node_get(change->after, attribute)) != 0;
}

static void change_position(const Change *change) {
    BkObjectInfo info;
    bool moved = differs(change, "at"), turned = differs(change, "facing");
    if ((!moved && !turned) || bk_object_info(change->world, change->object, &info, sizeof info) != BK_OK)
        return;
    const char *at = bk_node_get(change->after, "at"), *facing = bk_node_get(change->after, "facing");
    BkMove move = {.object = change->object, .position = moved ? (BkVector){0} : info.position};
    if (moved && at)
        bk_parse_vector(at, strlen(at), &move.position);
    if (turned)
        bk_parse_facing(facing ? facing : "south", &move.facing);
    bk_objects_move(change->world, &move, 1);
}

typedef BkResult (*SetWord)(BkWorld *world, BkObjectId object, const char *word, BkBool present);

static void set_words(const Change *change, const char *list, SetWord set, bool present) {
    const char *word = NULL;
    size_t length = 0;
    while (bk_next_word(&list, &word, &length)) {
        g_autofree char *copy = g_strndup(word, length);
        set(change->world, change->object, copy, present);
    }
}

static void change_words(const Change *change, const char *attribute, SetWord set) {
    if (!differs(change, attribute))
        return;
    set_words(change, bk_node_get(change->before, attribute), set, false);
    set_words(change, bk_node_get(change->after, attribute), set, true);
}

/* The `attribute` of the child of `placement` that is like `child`: the same element, with the same `key`. */
static const char *counterpart(const BkNode *placement, const BkNode *child, const char *key, const char *attribute) {
    BK_EACH_CHILD(other, placement, child->name) {
        if (g_strcmp0(bk_node_get(other, key), bk_node_get(child, key)) == 0)
            return bk_node_get(other, attribute) ? bk_node_get(other, attribute) : "";
    }
    return NULL;
}

static void change_values(const Change *change) {
    BK_EACH_CHILD(child, change->after, "value") {
        const char *name = bk_node_get(child, "of"), *text = bk_node_get(child, "is");
        BkValue value;
        if (text && g_strcmp0(text, counterpart(change->before, child, "of", "is")) != 0 &&
            bk_object_get(change->world, change->object, name, &value) == BK_OK &&
            ed_value_parse(change->world, text, &value))
            bk_object_set(change->world, change->object, name, &value);
    }
}

static void change_stock(const Change *change) {
    BK_EACH_CHILD(child, change->before, "stock") {
        if (!counterpart(change->after, child, "item", "count"))
            bk_object_set_stock(change->world, change->object, bk_node_get(child, "item"), 0);
    }
    BK_EACH_CHILD(child, change->after, "stock") {
        const char *text = counterpart(change->after, child, "item", "count");
        double count = 1;
        if (g_strcmp0(text, counterpart(change->before, child, "item", "count")) == 0)
            continue;
        if (!*text || bk_parse_number(text, &count))
            bk_object_set_stock(change->world, change->object, bk_node_get(child, "item"), (uint32_t)count);
    }
}

static void change_placement(const Change *change) {
    change_position(change);
    change_words(change, "tags", bk_object_set_tag);
    change_words(change, "areas", bk_agent_set_area);
    if (differs(change, "group"))
        bk_object_set_group(change->world, change->object, bk_node_get(change->after, "group"));
    if (differs(change, "owner"))
        bk_object_set_owner(change->world, change->object,
                            find_object(change->world, bk_node_get(change->after, "owner")));
    change_values(change);
    change_stock(change);
}

/* A placement without an id is known by what it places, and where. */
static char *key_of(const BkNode *place) {
    const char *id = bk_node_get(place, "id");
    return id ? g_strdup(id) : g_strconcat(bk_node_get(place, "object"), " ", bk_node_value(place, "at"), NULL);
}

static GHashTable *index_placements(const BkNode *scene) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    BK_EACH_CHILD(place, scene, "place") {
        g_hash_table_insert(table, key_of(place), place);
    }
    return table;
}

static const BkNode *same_placement(GHashTable *table, const BkNode *place) {
    g_autofree char *key = key_of(place);
    return g_hash_table_lookup(table, key);
}

static BkObjectId object_of(const BkWorld *world, const BkNode *place) {
    if (bk_node_get(place, "id"))
        return find_object(world, bk_node_get(place, "id"));
    g_autoptr(GArray) objects = ed_world_objects(world);
    for (guint i = 0; i < objects->len; i++) {
        BkObjectInfo info = ed_object_info(world, g_array_index(objects, BkObjectId, i));
        if (ed_placement_made(NULL, place, &info))
            return g_array_index(objects, BkObjectId, i);
    }
    return 0;
}

static bool same_element(const BkNode *a, const BkNode *b) {
    if (!a || !b || a->attribute_count != b->attribute_count)
        return !a && !b;
    for (uint32_t i = 0; i < a->attribute_count; i++)
        if (g_strcmp0(a->attributes[i].value, bk_node_get(b, a->attributes[i].name)) != 0)
            return false;
    return true;
}

static bool is_unchanged(const BkNode *before, const BkNode *after) {
    if (!same_element(before, after))
        return false;
    for (before = bk_node_first(before, NULL), after = bk_node_first(after, NULL);
         before && same_element(before, after); before = bk_node_following(before, NULL))
        after = bk_node_following(after, NULL);
    return !before && !after;
}

static void remove_if_gone(BkWorld *world, const BkNode *before, const BkNode *after) {
    if (after && g_strcmp0(bk_node_get(before, "object"), bk_node_get(after, "object")) == 0)
        return;
    /* A definition that was renamed says so in `was`, and the reload has then kept its objects. */
    BkObjectId object = object_of(world, before);
    if (!after || g_strcmp0(ed_object_info(world, object).definition, bk_node_get(after, "object")) != 0)
        bk_object_destroy(world, object);
}

/* What a graph has destroyed stays away. */
static void create_if_new(BkWorld *world, const BkNode *before, const BkNode *after) {
    if ((before && g_strcmp0(bk_node_get(before, "object"), bk_node_get(after, "object")) == 0) ||
        object_of(world, after))
        return;
    Change change = {world, 0, &(BkNode){0}, after};
    if (bk_node_get(after, "id")) {
        bk_world_place(world, bk_node_get(after, "id"), &change.object);
        return;
    }
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = bk_node_get(after, "object");
    if (bk_object_create(world, &placement, &change.object) == BK_OK)
        change_placement(&change);
}

/* All newcomers exist before anything is changed, as a change may name one of them as its owner. */
static void change_scene(BkWorld *world, const BkNode *old_scene, const BkNode *new_scene) {
    g_autoptr(GHashTable) before = index_placements(old_scene);
    g_autoptr(GHashTable) after = index_placements(new_scene);
    BK_EACH_CHILD(place, old_scene, "place") {
        remove_if_gone(world, place, same_placement(after, place));
    }
    BK_EACH_CHILD(place, new_scene, "place") {
        create_if_new(world, same_placement(before, place), place);
    }
    BK_EACH_CHILD(place, new_scene, "place") {
        const BkNode *old = same_placement(before, place);
        if (old && !is_unchanged(old, place))
            change_placement(&(Change){world, object_of(world, place), old, place});
    }
}

BkResult ed_version_move_world(BkWorld *world, const EdVersion *from, const EdVersion *to) {
    BkResult result = bk_world_reload(world, to->library);
    BkSceneInfo scene;
    if (result != BK_OK || !bk_world_scene(world, &scene))
        return result;
    const BkNode *old_scene = ed_version_scene(from, scene.id);
    const BkNode *new_scene = ed_version_scene(to, scene.id);
    if (old_scene && new_scene)
        change_scene(world, old_scene, new_scene);
    return BK_OK;
}
