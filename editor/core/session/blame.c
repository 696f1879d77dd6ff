/* Blame: from a cause to the node or field that a designer would change. */
#include "core/session/blame.h"

#include "core/wording/causes.h"
#include "core/world/places.h"

#include <glib.h>

typedef struct Search {
    const BkModel *model;
    const EdIds *ids;
    const EdBlame *blame;
    const BkNode *interaction; /* may be null */
} Search;

static const BkDefinition *definition_of(const Search *search, BkKindId kind, const char *id) {
    return ed_find_definition(search->model, search->ids, kind, id);
}

static const BkNode *reason_node(const Search *search, const char *id) {
    const BkDefinition *reason = definition_of(search, BK_KIND_REASON, id);
    return reason ? reason->node : NULL;
}

static const BkNode *nth_child(const BkNode *parent, const char *element, guint64 index) {
    const BkNode *child = parent ? bk_node_first(parent, element) : NULL;
    for (; child && index > 0; index--)
        child = bk_node_following(child, element);
    return child;
}

static const BkNode *nth_merged_child(const BkDefinition *definition, const char *element, guint64 index) {
    for (uint32_t i = 0; definition && i < definition->children.count; i++)
        if (g_strcmp0(definition->children.items[i]->name, element) == 0 && index-- == 0)
            return definition->children.items[i];
    return NULL;
}

/* Null where the element was left to its defaults, or has gone since. */
static const BkNode *find_element(const Search *search, const char *element, guint64 index) {
    const EdBlame *blame = search->blame;
    if (g_str_equal(element, "reason"))
        return reason_node(search, blame->reason);
    if (g_str_equal(element, "package"))
        return search->model->sources.count > 0
                   ? bk_source_document(search->model->sources.items[0], "package.xml")->root
                   : NULL;
    if (g_str_equal(element, "interaction"))
        return search->interaction;
    if (g_str_equal(element, "slot"))
        return nth_merged_child(definition_of(search, BK_KIND_OBJECT, blame->definition), element, index);
    if (g_str_equal(element, "passage"))
        return nth_merged_child(definition_of(search, BK_KIND_OBJECT, blame->holder_definition), element, index);
    if (blame->effect)
        return nth_merged_child(definition_of(search, BK_KIND_EFFECT, blame->effect), element, index);
    if (g_str_equal(element, "place"))
        return blame->agent ? nth_child(ed_find_part(search->model, search->ids, BK_KIND_SCENE, blame->scene, "place",
                                                     blame->agent),
                                        "prefer", index)
                            : NULL;
    if (bk_kind_named(element, BK_KIND_INTERACTION) != BK_KIND_NONE)
        return nth_child(search->interaction, element, index);
    return nth_merged_child(definition_of(search, BK_KIND_AGENT, blame->agent_definition), element, index);
}

static const BkNode *find_field(const Search *search, const char **attribute) {
    g_auto(GStrv) parts = g_strsplit(search->blame->field, "/", 3);
    const BkNode *node =
        parts[0] && parts[1] ? find_element(search, parts[0], g_ascii_strtoull(parts[1], NULL, 10)) : NULL;
    *attribute = node && parts[2] && *parts[2] ? g_intern_string(parts[2]) : NULL;
    return node;
}

/* A graph is called "pay", "stove.cook", "stove.main" or "stove.hear.fire"; the name does not say what "stove" is. */
static const BkNode *find_graph_node(const Search *search) {
    static const BkKindId OWNERS[] = {BK_KIND_OBJECT, BK_KIND_SCENE, BK_KIND_EFFECT};
    g_auto(GStrv) words = g_strsplit(search->blame->graph, ".", 3);
    guint count = g_strv_length(words);
    const char *id = search->blame->node;
    if (count < 2)
        return ed_find_graph_node(search->model, search->ids,
                                  &(BkGraphName){BK_KIND_SHARED_GRAPH, BK_KIND_SHARED_GRAPH, words[0], NULL}, id);
    const BkNode *node = count == 2
                             ? ed_find_graph_node(search->model, search->ids,
                                                  &(BkGraphName){BK_KIND_GRAPH, BK_KIND_OBJECT, words[0], words[1]}, id)
                             : NULL;
    BkKindId kind = bk_kind_named(words[1], BK_KIND_OBJECT);
    for (size_t i = 0; !node && kind && i < G_N_ELEMENTS(OWNERS); i++)
        node = ed_find_graph_node(search->model, search->ids, &(BkGraphName){kind, OWNERS[i], words[0], words[2]}, id);
    return node;
}

/* Where the runtime names neither a node nor a field. */
static const BkNode *find_by_word(const Search *search, const char **attribute) {
    const EdBlame *blame = search->blame;
    if (g_strcmp0(blame->why, "gave_up") == 0 && search->interaction) {
        *attribute = "wait";
        return ed_find_part(search->model, search->ids, BK_KIND_OBJECT, blame->definition, "slot",
                            bk_node_get(search->interaction, "slot"));
    }
    if (g_strcmp0(blame->why, "deserted") == 0 || g_strcmp0(blame->why, "too_few") == 0) {
        *attribute = "min";
        return nth_child(search->interaction, "gather", 0);
    }
    return reason_node(search, blame->by);
}

const BkNode *ed_blame_find(const BkModel *model, const EdIds *ids, const EdBlame *blame, const char **attribute) {
    Search search = {model, ids, blame, NULL};
    if (blame->interaction)
        search.interaction =
            ed_find_part(model, ids, BK_KIND_OBJECT, blame->definition, "interaction", blame->interaction);
    *attribute = NULL;
    const BkNode *node = blame->graph && blame->node ? find_graph_node(&search) : NULL;
    if (!node && blame->field)
        node = find_field(&search, attribute);
    if (!node)
        node = find_by_word(&search, attribute);
    if (node)
        return node;
    *attribute = search.interaction && blame->why ? ed_cause(blame->why).attribute : NULL;
    return search.interaction || blame->interaction ? search.interaction : reason_node(&search, blame->reason);
}
