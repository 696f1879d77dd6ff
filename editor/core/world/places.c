/* From the runtime's names for things to their elements in the package, and back. */
#include "core/world/places.h"

#include "check/values.h"

#include <glib.h>

const BkDefinition *ed_find_definition(const BkModel *model, const EdIds *ids, BkKindId kind, const char *id) {
    return id ? bk_model_find(model, kind, ed_id_now(ids, kind, id)) : NULL;
}

const BkNode *ed_find_part(const BkModel *model, const EdIds *ids, BkKindId kind, const char *definition,
                           const char *element, const char *id) {
    const BkDefinition *found = ed_find_definition(model, ids, kind, definition);
    for (uint32_t i = 0; found && i < found->children.count; i++) {
        const BkNode *child = found->children.items[i];
        if (child->type == BK_NODE_ELEMENT && (!element || g_str_equal(child->name, element)) &&
            (!id || g_strcmp0(ed_id_then(ids, child), id) == 0))
            return child;
    }
    return NULL;
}

bool ed_placement_made(const EdIds *ids, const BkNode *place, const BkObjectInfo *object) {
    const char *id = ed_id_then(ids, place), *text = bk_node_value(place, "at");
    BkVector at;
    if (id || object->name)
        return g_strcmp0(id, object->name) == 0;
    return g_strcmp0(bk_node_get(place, "object"), ed_id_now(ids, BK_KIND_OBJECT, object->definition)) == 0 &&
           bk_parse_vector(text, strlen(text), &at) && at.x == object->position.x && at.y == object->position.y &&
           at.z == object->position.z;
}

const BkNode *ed_find_placement(const BkModel *model, const EdIds *ids, const char *scene, const BkObjectInfo *object) {
    const BkDefinition *found = object->definition ? ed_find_definition(model, ids, BK_KIND_SCENE, scene) : NULL;
    for (uint32_t i = 0; found && i < found->children.count; i++)
        if (bk_kind_of(found->children.items[i]) == BK_KIND_PLACE &&
            ed_placement_made(ids, found->children.items[i], object))
            return found->children.items[i];
    return NULL;
}

/* What a graph of an interaction, a `hear` or a passage goes by. A passage without an id has its place, from 1. */
static const char *key_of_holder(const EdIds *ids, const BkNode *holder) {
    if (bk_kind_of(holder) == BK_KIND_HEAR)
        return bk_node_get(holder, "signal");
    if (ed_id_then(ids, holder))
        return ed_id_then(ids, holder);
    char place[16];
    guint count = 1;
    for (const BkNode *other = bk_node_first(holder->parent, holder->name); other != holder;
         other = bk_node_following(other, holder->name))
        count++;
    g_snprintf(place, sizeof place, "%u", count);
    return g_intern_string(place);
}

static const BkNode *find_held_graph(const BkModel *model, const EdIds *ids, const BkGraphName *name) {
    const BkDefinition *owner = ed_find_definition(model, ids, name->owner_kind, name->owner);
    BkKindId kind = name->kind == BK_KIND_GRAPH ? BK_KIND_INTERACTION : name->kind;
    for (uint32_t i = 0; owner && i < owner->children.count; i++) {
        const BkNode *holder = owner->children.items[i];
        if (bk_kind_of(holder) == kind && g_strcmp0(key_of_holder(ids, holder), name->interaction) == 0)
            return bk_node_first(holder, "graph");
    }
    return NULL;
}

const BkNode *ed_find_graph_node(const BkModel *model, const EdIds *ids, const BkGraphName *name, const char *id) {
    const BkNode *graph = NULL;
    if (name->kind == BK_KIND_SHARED_GRAPH) {
        const BkNode *part = ed_find_part(model, ids, BK_KIND_SHARED_GRAPH, name->owner, NULL, id);
        if (!part || bk_kind_is_node(bk_kind_of(part)))
            return part;
        graph = part->parent; /* a parameter or a local has the same id */
    } else if (name->interaction) {
        graph = find_held_graph(model, ids, name);
    } else {
        graph = ed_find_part(model, ids, name->owner_kind, name->owner, bk_kind(name->kind)->name, NULL);
    }
    if (!graph)
        return NULL;
    BK_EACH_CHILD(node, graph, NULL) {
        if (g_strcmp0(ed_id_then(ids, node), id) == 0 && bk_kind_is_node(bk_kind_of(node)))
            return node;
    }
    return NULL;
}

bool ed_graph_name_of(const EdIds *ids, const BkNode *node, BkGraphName *name) {
    const BkNode *graph = node->parent, *definition = graph;
    if (!graph || !bk_kind_is_node(bk_kind_of(node)))
        return false;
    while (definition->parent)
        definition = definition->parent;
    *name = (BkGraphName){bk_graph_role(graph, bk_kind_of(graph)), bk_kind_of(definition), ed_id_then(ids, definition),
                          NULL};
    if (bk_kind_of(graph) == BK_KIND_GRAPH && graph->parent)
        name->interaction = key_of_holder(ids, graph->parent);
    return true;
}
