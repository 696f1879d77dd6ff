/* The ids that a package's elements had at one moment. */
#include "core/world/ids.h"

#include <glib.h>

struct EdIds {
    GStringChunk *texts;
    GHashTable *of_node;
    GHashTable *definitions[BK_KIND_COUNT]; /* from id to node; null for a kind that has none */
};

static BkKindId space_of(BkKindId kind) {
    return kind == BK_KIND_AGENT ? BK_KIND_OBJECT : kind;
}

static void note(EdIds *ids, const BkNode *node) {
    const char *id = node->type == BK_NODE_ELEMENT ? bk_node_get(node, "id") : NULL;
    if (id && !g_hash_table_insert(ids->of_node, (gpointer)node, g_string_chunk_insert_const(ids->texts, id)))
        return; /* an inherited part */
    BK_EACH_CHILD(child, node, NULL) {
        note(ids, child);
    }
}

EdIds *ed_ids_new(const BkModel *model) {
    EdIds *ids = g_new0(EdIds, 1);
    ids->texts = g_string_chunk_new(1024);
    ids->of_node = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        GHashTable **table = &ids->definitions[space_of(definition->kind)];
        if (!definition->id)
            continue;
        if (!*table)
            *table = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(*table, g_string_chunk_insert_const(ids->texts, definition->id),
                            (gpointer)definition->node);
        note(ids, definition->node);
        for (uint32_t c = 0; c < definition->children.count; c++)
            if (definition->children.items[c]->parent != definition->node)
                note(ids, definition->children.items[c]);
    }
    return ids;
}

void ed_ids_free(EdIds *ids) {
    for (size_t i = 0; i < G_N_ELEMENTS(ids->definitions); i++)
        g_clear_pointer(&ids->definitions[i], g_hash_table_unref);
    g_hash_table_unref(ids->of_node);
    g_string_chunk_free(ids->texts);
    g_free(ids);
}

const char *ed_id_then(const EdIds *ids, const BkNode *node) {
    const char *id = ids ? g_hash_table_lookup(ids->of_node, node) : NULL;
    return id ? id : bk_node_get(node, "id");
}

const char *ed_id_now(const EdIds *ids, BkKindId kind, const char *then) {
    GHashTable *table = ids && then ? ids->definitions[space_of(kind)] : NULL;
    const BkNode *node = table ? g_hash_table_lookup(table, then) : NULL;
    return node && bk_node_get(node, "id") ? bk_node_get(node, "id") : then;
}
