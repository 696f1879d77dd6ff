/* The project's life, and finding things in it. */
#include "core/project/project-private.h"

G_DEFINE_FINAL_TYPE(EdProject, ed_project, G_TYPE_OBJECT)

static void ed_project_finalize(GObject *object) {
    EdProject *self = ED_PROJECT(object);
    ed_checks_clear(self);
    ed_steps_clear(self);
    GHashTableIter iter;
    gpointer document;
    g_hash_table_iter_init(&iter, self->outside);
    while (g_hash_table_iter_next(&iter, &document, NULL))
        bk_document_free(document);
    bk_source_free(self->source);

    GHashTable *tables[] = {self->outside, self->files, self->unwritten, self->baseline};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(self->sources);
    g_ptr_array_unref(self->loaded);
    g_ptr_array_unref(self->given);
    g_ptr_array_unref(self->retired);
    g_ptr_array_unref(self->with);
    g_free(self->required);
    g_free(self->path);
    G_OBJECT_CLASS(ed_project_parent_class)->finalize(object);
}

static void ed_project_class_init(EdProjectClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_project_finalize;

    GType type = G_TYPE_FROM_CLASS(class);
    static const char *const plain[] = {"changed", "checked", "saved"};
    for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("node-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER,
                 G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE);
}

static void ed_project_init(EdProject *self) {
    self->outside = g_hash_table_new(NULL, NULL);
    self->sources = g_ptr_array_new();
    self->loaded = g_ptr_array_new_with_free_func((GDestroyNotify)bk_source_free);
    self->given = g_ptr_array_new_with_free_func((GDestroyNotify)bk_source_free);
    self->retired = g_ptr_array_new_with_free_func((GDestroyNotify)bk_source_free);
    self->with = g_ptr_array_new_with_free_func(g_free);
    ed_checks_init(self);
    self->unwritten = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->baseline = ed_files_new();
    ed_steps_init(self);
}

EdProject *ed_project_new_for_source(BkSource *source) {
    EdProject *self = g_object_new(ED_TYPE_PROJECT, NULL);
    self->source = source;
    self->files = ed_files_from_source(source);
    return self;
}

EdProject *ed_project_new_from_sources(BkSource **sources, guint count) {
    EdProject *self = ed_project_new_for_source(sources[count - 1]);
    for (guint i = 0; i + 1 < count; i++)
        g_ptr_array_add(self->given, sources[i]);
    return self;
}

EdProject *ed_project_new(const char *id) {
    g_autofree char *xml = g_markup_printf_escaped("<package id=\"%s\" format=\"2\" version=\"1.0.0\"/>\n", id);
    g_autoptr(EdFiles) files = ed_files_new();
    ed_files_set(files, "package.xml", g_bytes_new(xml, strlen(xml)));
    return ed_project_new_for_source(ed_files_to_source(files, id));
}

void ed_project_touch(EdProject *self, const char *key) {
    if (!g_hash_table_contains(self->unwritten, key))
        g_hash_table_add(self->unwritten, g_strdup(key));
    ed_project_invalidate(self);
}

/* ---- Finding ---- */

const BkSource *ed_project_get_source(EdProject *self) {
    return self->source;
}

const BkSource *const *ed_project_get_sources(EdProject *self, guint *count) {
    ed_requires_update(self);
    *count = self->sources->len;
    return (const BkSource *const *)self->sources->pdata;
}

BkNode *ed_project_get_package(EdProject *self) {
    const BkDocument *document = bk_source_document(self->source, "package.xml");
    return document && document->root && bk_kind_of(document->root) == BK_KIND_PACKAGE ? document->root : NULL;
}

BkNode *ed_project_find(EdProject *self, BkKindId kind, const char *id) {
    guint count;
    const BkSource *const *sources = ed_project_get_sources(self, &count);
    while (id && count-- > 0) {
        for (uint32_t i = 0; i < sources[count]->documents.count; i++) {
            BkNode *root = sources[count]->documents.items[i]->root;
            if (root && g_strcmp0(bk_node_get(root, "id"), id) == 0 &&
                bk_kind_space(bk_kind_of(root)) == bk_kind_space(kind))
                return root;
        }
    }
    return NULL;
}

static gboolean is_attached(const BkNode *node) {
    return node && bk_node_root(node) == node->document->root;
}

static gboolean is_in_source(const BkSource *source, const BkNode *node) {
    return bk_source_document(source, node->document->path) == node->document;
}

gboolean ed_project_can_edit(EdProject *self, const BkNode *node) {
    return is_attached(node) && is_in_source(self->source, node);
}

gboolean ed_project_contains(EdProject *self, const BkNode *node) {
    if (!is_attached(node))
        return FALSE;
    if (is_in_source(self->source, node))
        return TRUE;
    guint count;
    const BkSource *const *sources = ed_project_get_sources(self, &count);
    for (guint i = 0; i < count; i++)
        if (is_in_source(sources[i], node))
            return TRUE;
    return FALSE;
}

/* The child of `parent` that stands where `node` stood: by its id, else by its turn among its like. One with another
 * id counts only if that id is new, since it is then the same part renamed. */
static BkNode *counterpart(const BkNode *parent, const BkNode *node) {
    const char *id = bk_node_get(node, "id");
    BkNode *match = id ? bk_node_find(parent, node->name, id) : NULL;
    if (match)
        return match;
    match = bk_node_first(parent, node->name);
    for (const BkNode *like = bk_node_first(node->parent, node->name); match && like != node;
         like = bk_node_following(like, node->name))
        match = bk_node_following(match, node->name);
    const char *new_id = bk_node_get(match, "id");
    return id && new_id && bk_node_find(node->parent, node->name, new_id) ? NULL : match;
}

static BkNode *follow_into(const BkDocument *document, const BkNode *node) {
    if (!node->parent)
        return document->root;
    const BkNode *parent = follow_into(document, node->parent);
    return parent ? counterpart(parent, node) : NULL;
}

BkNode *ed_project_follow(EdProject *self, const BkNode *node) {
    if (ed_project_contains(self, node))
        return (BkNode *)node;
    if (!is_attached(node) || node->type != BK_NODE_ELEMENT)
        return NULL;
    if (!g_hash_table_contains(self->outside, node->document)) {
        const BkDocument *successor = ed_requires_successor(self, node->document);
        return successor ? follow_into(successor, node) : NULL;
    }
    const BkDocument *document = bk_source_document(self->source, node->document->path);
    const BkNode *old = node->document->root;
    const BkNode *moved = document ? NULL : ed_project_find(self, bk_kind_of(old), bk_node_get(old, "id"));
    if (ed_project_can_edit(self, moved))
        document = moved->document;
    return document ? follow_into(document, node) : NULL;
}
