/* What a new version of a package has lost against the one that it replaces. */
#include "core/project/vanished.h"

#include "core/project/files.h"
#include "core/project/names.h"

static char *key_of(BkKindId kind, const char *id) {
    return g_strdup_printf("%d %s", (int)bk_kind_space(kind), id);
}

/* From each id, present or former, to its BkDefinition. */
static GHashTable *index_definitions(const BkModel *model) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        g_hash_table_insert(index, key_of(definition->kind, definition->id), (void *)definition);
        g_auto(GStrv) former = ed_former_ids(definition->merged);
        for (char **id = former; *id; id++)
            g_hash_table_insert(index, key_of(definition->kind, *id), (void *)definition);
    }
    return index;
}

static bool has_part(const BkDefinition *definition, const BkNode *old) {
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        if (g_strcmp0(child->name, old->name) != 0)
            continue;
        g_auto(GStrv) former = ed_former_ids(child);
        if (g_strcmp0(bk_node_get(child, "id"), bk_node_get(old, "id")) == 0 ||
            g_strv_contains((const char *const *)former, bk_node_get(old, "id")))
            return true;
    }
    return false;
}

static void add_phrase(GStrvBuilder *vanished, const BkNode *node, const char *owner) {
    g_autofree char *phrase =
        g_strdup_printf("the %s '%s%s%s'", node->name, owner, *owner ? "." : "", bk_node_get(node, "id"));
    g_strv_builder_add(vanished, phrase);
}

static bool compare_definition(GStrvBuilder *vanished, GHashTable *index, const BkNode *old) {
    const char *id = bk_node_get(old, "id");
    if (!id || bk_kind_of(old) == BK_KIND_NONE)
        return true;
    g_autofree char *key = key_of(bk_kind_of(old), id);
    const BkDefinition *definition = g_hash_table_lookup(index, key);
    if (!definition) {
        add_phrase(vanished, old, "");
        return false;
    }
    BK_EACH_CHILD(part, old, NULL) {
        BkKindId kind = bk_kind_of(part);
        bool is_saved =
            kind == BK_KIND_ATTRIBUTE || kind == BK_KIND_SLOT || kind == BK_KIND_INTERACTION || kind == BK_KIND_AREA;
        if (is_saved && bk_node_get(part, "id") && !has_part(definition, part))
            add_phrase(vanished, part, id);
    }
    return true;
}

GStrv ed_vanished_ids(const BkModel *model, const char *path) {
    g_autoptr(GStrvBuilder) vanished = g_strv_builder_new();
    g_autoptr(BkSource) old = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ed_source_read(path, NULL) : NULL;
    const BkDocument *package = old ? bk_source_document(old, "package.xml") : NULL;
    g_autoptr(GHashTable) index = package ? index_definitions(model) : NULL;
    /* Of quite another package, all is gone. */
    if (package && compare_definition(vanished, index, package->root))
        for (uint32_t i = 0; i < old->documents.count; i++)
            if (old->documents.items[i] != package)
                compare_definition(vanished, index, old->documents.items[i]->root);
    return g_strv_builder_end(vanished);
}
