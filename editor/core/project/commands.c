/* The edits that everything else is made of. */
#include "check/values.h"
#include "core/project/names.h"
#include "core/project/project-private.h"
#include "store/store.h"
#include "xml/xml.h"

/* `verb` and `noun` name the step if this patch is all of it. */
static void run(EdProject *self, const char *verb, const char *noun, EdPatch patch) {
    g_autofree char *words = self->open ? NULL : ed_words_from_id(noun ? noun : "note");
    g_autofree char *label = words ? g_strjoin(" ", verb, words, NULL) : NULL;
    ed_project_begin(self, label, NULL);
    ed_steps_apply(self, patch);
    if (patch.kind == ED_PATCH_ATTRIBUTE || (patch.kind == ED_PATCH_LINK && patch.parent))
        ed_project_raise_format(self, patch.node, patch.kind == ED_PATCH_LINK);
    ed_project_end(self);
}

void ed_project_set(EdProject *self, const BkNode *node, const char *attribute, const char *value) {
    if (!ed_project_can_edit(self, node) || g_strcmp0(bk_node_get(node, attribute), value) == 0)
        return;
    EdPatch patch = {ED_PATCH_ATTRIBUTE, (BkNode *)node, .name = g_intern_string(attribute), .text = g_strdup(value)};
    run(self, "Change", attribute, patch);
}

void ed_project_set_number(EdProject *self, const BkNode *node, const char *attribute, double value) {
    char text[BK_NUMBER_TEXT_SIZE];
    ed_project_set(self, node, attribute, bk_format_number(text, value));
}

void ed_project_set_text(EdProject *self, const BkNode *node, const char *text) {
    if (ed_project_can_edit(self, node) && g_strcmp0(node->text, text) != 0)
        run(self, "Change", node->name, (EdPatch){ED_PATCH_TEXT, (BkNode *)node, .text = g_strdup(text)});
}

static gboolean can_insert(EdProject *self, const BkNode *parent, const BkNode *before) {
    return ed_project_can_edit(self, parent) && (!before || before->parent == parent);
}

static BkNode *insert(EdProject *self, const BkNode *parent, const BkNode *before, BkNode *node) {
    ED_ALLOCATED(node);
    run(self, "Add", node->name,
        (EdPatch){ED_PATCH_LINK, node, .parent = (BkNode *)parent, .before = (BkNode *)before});
    return node;
}

BkNode *ed_project_add(EdProject *self, const BkNode *parent, const BkNode *before, const char *element, ...) {
    if (!can_insert(self, parent, before))
        return NULL;
    BkNode *node = bk_node_new(parent->document, element);
    ED_ALLOCATED(node);
    va_list pairs;
    va_start(pairs, element);
    for (const char *attribute = va_arg(pairs, const char *); attribute; attribute = va_arg(pairs, const char *)) {
        const char *value = va_arg(pairs, const char *);
        if (value)
            ED_ALLOCATED(bk_node_set(node, attribute, value));
    }
    va_end(pairs);
    return insert(self, parent, before, node);
}

BkNode *ed_project_add_copy(EdProject *self, const BkNode *parent, const BkNode *before, const BkNode *original) {
    if (!can_insert(self, parent, before))
        return NULL;
    return insert(self, parent, before, bk_node_copy(parent->document, original));
}

void ed_project_move(EdProject *self, const BkNode *node, const BkNode *before) {
    if (!ed_project_can_edit(self, node) || !can_insert(self, node->parent, before) || before == node ||
        before == node->next)
        return;
    const BkNode *parent = node->parent;
    ed_project_begin(self, "Reorder", NULL);
    ed_project_remove(self, node);
    insert(self, parent, before, (BkNode *)node);
    ed_project_end(self);
}

void ed_project_remove(EdProject *self, const BkNode *node) {
    if (!ed_project_can_edit(self, node))
        return;
    if (node->parent)
        run(self, "Delete", node->name, (EdPatch){ED_PATCH_LINK, .node = (BkNode *)node});
    else
        run(self, "Delete", node->name, (EdPatch){ED_PATCH_DOCUMENT, .document = node->document});
}

BkNode *ed_project_add_definition(EdProject *self, const char *element, const char *id) {
    g_autofree char *path = ed_definition_path(self, element, id);
    BkDocument *document = bk_document_new(NULL, path, element);
    ED_ALLOCATED(document && bk_node_set(document->root, "id", id));
    g_autofree char *words = ed_words_from_id(element);
    g_autofree char *label = g_strconcat("Add ", words, NULL);
    ed_project_begin(self, label, NULL);
    ed_steps_apply(self, (EdPatch){ED_PATCH_DOCUMENT, .document = document});
    ed_project_raise_format(self, document->root, FALSE);
    ed_project_end(self);
    return document->root;
}

static void fill_blank(EdProject *project, const BkNode *node) {
    static const char room[] = "############\n#..........#\n#..........#\n#..........#\n#..........#\n"
                               "#..........#\n#..........#\n############";
    switch (bk_kind_of(node)) {
    case BK_KIND_NEED:
        ed_project_set(project, node, "per_hour", "-10");
        break;
    case BK_KIND_CURVE:
        ed_project_add(project, node, NULL, "point", "at", "0", "value", "0", NULL);
        ed_project_add(project, node, NULL, "point", "at", "100", "value", "1", NULL);
        break;
    case BK_KIND_EFFECT:
        ed_project_set(project, node, "for", "1h");
        break;
    case BK_KIND_SCENE:
        ed_project_set_text(project, ed_project_add(project, node, NULL, "map", NULL), room);
        break;
    default:
        break;
    }
}

BkNode *ed_project_add_blank(EdProject *self, BkKindId kind, const char *id, const char *name) {
    g_autofree char *label = g_strconcat("Add ", bk_kind(kind)->title, NULL);
    ed_project_begin(self, label, NULL);
    BkNode *node = ed_project_add_definition(self, bk_kind(kind)->name, id);
    ed_project_set(self, node, "name", name);
    fill_blank(self, node);
    ed_project_end(self);
    return node;
}

BkNode *ed_project_amend(EdProject *self, const BkNode *definition) {
    const char *id = bk_node_get(definition, "id");
    BkKindId kind = bk_kind_of(definition);
    if (!id || !bk_kind_field(kind, "amends"))
        return NULL;
    BkNode *own = ed_project_find(self, kind, id);
    if (ed_project_can_edit(self, own))
        return own;
    ed_project_begin(self, "Amend", NULL);
    own = ed_project_add_definition(self, definition->name, id);
    ed_project_set(self, own, "amends", "true");
    ed_project_end(self);
    return own;
}

void ed_project_remove_document(EdProject *self, const char *path) {
    BkDocument *document = bk_source_document(self->source, path);
    if (document)
        run(self, "Delete", "file", (EdPatch){ED_PATCH_DOCUMENT, .document = document});
}

static BkDocument *replace_document(EdProject *self, const char *path, const char *xml, gsize size) {
    BkDocument *document = bk_xml_read(NULL, path, xml ? xml : "", size);
    ED_ALLOCATED(document);
    ed_project_begin(self, "Edit Source", NULL);
    ed_project_remove_document(self, document->path);
    ed_steps_apply(self, (EdPatch){ED_PATCH_DOCUMENT, .document = document});
    ed_project_end(self);
    return document;
}

BkDocument *ed_project_set_document(EdProject *self, const char *path, const char *xml, gsize size) {
    ed_project_begin(self, "Edit Source", NULL);
    BkDocument *document = replace_document(self, path, xml, size);
    ed_project_raise_format(self, document->root, TRUE);
    ed_project_end(self);
    return document;
}

void ed_project_move_document(EdProject *self, const BkDocument *document, const char *path) {
    if (bk_source_document(self->source, document->path) == document && !bk_source_document(self->source, path))
        run(self, "Move", "file", (EdPatch){ED_PATCH_PATH, .document = (BkDocument *)document, .text = g_strdup(path)});
}

static void set_blob(EdProject *self, const char *path, BkBlob *blob) {
    g_autofree char *key = g_strconcat(ED_ASSETS, path, NULL);
    if (!bk_store_is_same(ed_files_blob(self->files, key), blob))
        run(self, blob ? "Import" : "Delete", "asset",
            (EdPatch){ED_PATCH_ASSET, .name = g_intern_string(path), .blob = bk_blob_hold(blob)});
}

void ed_project_set_asset(EdProject *self, const char *path, GBytes *bytes) {
    g_autoptr(BkBlob) blob = ed_blob_new(bytes);
    set_blob(self, path, blob);
}

void ed_project_set_file(EdProject *self, const char *key, BkBlob *blob) {
    gboolean is_asset = g_str_has_prefix(key, ED_ASSETS);
    g_autoptr(GBytes) bytes = is_asset ? NULL : ed_blob_load(blob);
    if (is_asset)
        set_blob(self, key + strlen(ED_ASSETS), blob);
    else if (bytes)
        replace_document(self, key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    else
        ed_project_remove_document(self, key);
}
