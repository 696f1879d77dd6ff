/* Finding the uses of a name, and changing it in all of them. */
#include "core/project/names.h"

#include "check/assist.h"
#include "check/values.h"
#include "core/project/project-private.h"
#include "xml/xml.h"

static const BkReference *find_declaration(const BkModel *model, const BkNode *node) {
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        if (reference->node == node && g_str_equal(reference->attribute, "id"))
            return reference;
    }
    return NULL;
}

static void add_use(GArray *uses, const BkReference *reference) {
    EdUse use = {reference->node, g_intern_string(reference->attribute), reference->start, reference->length};
    g_array_append_val(uses, use);
}

/* Everywhere else that the name is written, in the order of the model. */
static GArray *find_mentions(const BkModel *model, const BkNode *declaration) {
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(EdUse));
    const BkReference *declared = find_declaration(model, declaration);
    for (uint32_t i = 0; declared && i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        if (reference != declared && bk_reference_same(reference, declared))
            add_use(uses, reference);
    }
    return uses;
}

GArray *ed_find_uses(EdProject *project, const BkNode *declaration) {
    return find_mentions(ed_project_get_model(project), declaration);
}

/* The declarations inside a node, as a GPtrArray for each name. */
static GHashTable *index_declarations(const BkModel *model, const BkNode *node) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < model->references.count; i++) {
        BkReference *reference = &model->references.items[i];
        if (!reference->declares || !ed_node_is_within(reference->node, node))
            continue;
        if (!g_hash_table_contains(index, reference->name))
            g_hash_table_insert(index, (gpointer)reference->name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, reference->name), reference);
    }
    return index;
}

static const BkReference *find_same(GHashTable *index, const BkReference *reference) {
    GPtrArray *namesakes = g_hash_table_lookup(index, reference->name);
    for (guint i = 0; namesakes && i < namesakes->len; i++)
        if (bk_reference_same(reference, namesakes->pdata[i]))
            return namesakes->pdata[i];
    return NULL;
}

/* A name that is declared elsewhere too, as attributes and tags often are, survives. An amendment keeps nothing alive.
 */
GArray *ed_find_dependents(EdProject *project, const BkNode *node) {
    const BkModel *model = ed_project_get_model(project);
    g_autoptr(GHashTable) inside = index_declarations(model, node);
    g_autoptr(GHashTable) surviving = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *other = &model->references.items[i];
        const BkReference *same = other->declares ? find_same(inside, other) : NULL;
        if (same && !ed_node_is_within(other->node, node) && !bk_node_get(other->node, "amends"))
            g_hash_table_add(surviving, (gpointer)same);
    }

    GArray *uses = g_array_new(FALSE, FALSE, sizeof(EdUse));
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        const BkReference *same = reference->declares ? NULL : find_same(inside, reference);
        if (!same || ed_node_is_within(reference->node, node))
            continue;
        gboolean is_neighbour = same->node == node && reference->node->document == node->document;
        if (is_neighbour || !g_hash_table_contains(surviving, same))
            add_use(uses, reference);
    }
    return uses;
}

/* ---- What stands in the way ---- */

G_GNUC_PRINTF(2, 3) static gboolean refuse(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, format, arguments));
    va_end(arguments);
    return FALSE;
}

/* Labels mix ids with tags, so taking a tag's name would quietly change what they match. */
static gboolean is_tag_beside(BkSpace space, BkSpace other) {
    return (space == BK_SPACE_OBJECT && other == BK_SPACE_TAG) ||
           (space == BK_SPACE_ITEM && other == BK_SPACE_ITEM_TAG);
}

static gboolean is_free(const BkModel *model, const BkNode *declaration, const char *id, GError **error) {
    const BkReference *declared = find_declaration(model, declaration);
    if (!declared)
        return TRUE;
    BkReference renamed = *declared;
    renamed.name = id;
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *other = &model->references.items[i];
        if (other->declares && g_str_equal(other->name, id) &&
            (bk_reference_same(other, &renamed) || is_tag_beside(declared->space, other->space)))
            return refuse(error, "The %s “%s” exists already", bk_space_noun(other->space), id);
    }
    return TRUE;
}

gboolean ed_can_rename(EdProject *project, const BkNode *declaration, const char *id, GError **error) {
    if (!ed_project_can_edit(project, declaration))
        return refuse(error, "It belongs to a required package");
    if (g_strcmp0(bk_node_get(declaration, "id"), id) == 0)
        return TRUE;
    if (!ed_id_is_valid(id))
        return refuse(error, "An id starts with a small letter, followed by small letters, digits or “_”");
    g_autoptr(GArray) uses = ed_find_uses(project, declaration);
    for (guint i = 0; i < uses->len; i++)
        if (!ed_project_can_edit(project, g_array_index(uses, EdUse, i).node))
            return refuse(error, "A required package has this id too, and cannot be changed from here");
    return is_free(ed_project_get_model(project), declaration, id, error);
}

/* ---- Changing ---- */

GStrv ed_former_ids(const BkNode *node) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    const char *cursor = bk_node_get(node, "was"), *word;
    for (size_t length; bk_next_word(&cursor, &word, &length);) {
        g_autofree char *id = g_strndup(word, length);
        g_strv_builder_add(ids, id);
    }
    return g_strv_builder_end(ids);
}

static gboolean has_element(const BkNode *root, const char *element, const char *id) {
    for (const BkNode *node = root; node; node = bk_node_walk(node, root))
        if (g_str_equal(node->name, element) && g_strcmp0(bk_node_get(node, "id"), id) == 0)
            return TRUE;
    return FALSE;
}

/* Only an id that has reached the disk can be in a player's saved game. */
static gboolean was_saved(EdProject *project, const BkNode *node) {
    g_autoptr(GBytes) bytes = ed_files_load(project->baseline, node->document->path);
    /* The document has moved since, so its old self cannot be asked. */
    if (!bytes)
        return node->parent && node->spelling.home && project->path;
    g_autoptr(BkDocument) saved = bk_xml_read(NULL, "", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return saved && has_element(saved->root, node->name, bk_node_get(node, "id"));
}

static void remember_former_id(EdProject *project, const BkNode *node, const char *id) {
    BkKindId kind = bk_kind_of(node);
    const char *old = bk_node_get(node, "id");
    if (!ed_id_is_valid(old) || kind == BK_KIND_NONE || bk_kind_is_node(kind) || !bk_kind_field(kind, "was"))
        return;
    g_autoptr(GString) was = g_string_new(NULL);
    g_auto(GStrv) ids = ed_former_ids(node);
    for (char **former = ids; *former; former++)
        if (!g_str_equal(*former, id) && !g_str_equal(*former, old))
            g_string_append_printf(was, " %s", *former);
    if (was_saved(project, node))
        g_string_append_printf(was, " %s", old);
    ed_project_set(project, node, "was", was->len > 0 ? was->str + 1 : NULL);
}

char *ed_use_respelled(const EdUse *use, const char *id) {
    const char *old = bk_node_get(use->node, use->attribute);
    return g_strdup_printf("%.*s%s%s", (int)use->start, old, id, old + use->start + use->length);
}

/* From the last to the first, so that the spans still to come stay where they are. */
static void replace_uses(EdProject *project, const GArray *uses, const char *id) {
    for (guint i = uses->len; i-- > 0;) {
        const EdUse *use = &g_array_index(uses, EdUse, i);
        if (g_str_equal(use->attribute, "id") && bk_kind_field(bk_kind_of(use->node), "was"))
            remember_former_id(project, use->node, id);
        g_autofree char *value = ed_use_respelled(use, id);
        ed_project_set(project, use->node, use->attribute, value);
    }
}

/* A file that is named after its definition stays so. */
static void rename_file(EdProject *project, const BkNode *definition, const char *old, const char *id) {
    const char *path = definition->document->path;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    g_autofree char *expected = g_strconcat(old, ".xml", NULL);
    g_autofree char *moved = g_strdup_printf("%.*s%s.xml", (int)(name - path), path, id);
    if (g_str_equal(name, expected) && bk_kind_of(definition) != BK_KIND_PACKAGE)
        ed_project_move_document(project, definition->document, moved);
}

/* Why a rename made things worse: a clash that no table of names shows, such as with a word of the language. */
static const char *find_new_error(EdProject *project, uint32_t errors_before, const char *id) {
    const BkProblems *problems = ed_project_get_problems(project);
    const char *message = NULL;
    for (uint32_t i = 0; problems->errors > errors_before && i < problems->list.count; i++) {
        const BkDiagnostic *diagnostic = &problems->list.items[i].diagnostic;
        if (diagnostic->is_error && (!message || strstr(diagnostic->message, id)))
            message = diagnostic->message;
    }
    return message;
}

gboolean ed_rename(EdProject *project, const BkNode *declaration, const char *id, GError **error) {
    if (!ed_can_rename(project, declaration, id, error))
        return FALSE;
    g_autofree char *old = g_strdup(bk_node_get(declaration, "id"));
    if (g_strcmp0(old, id) == 0)
        return TRUE;
    uint32_t errors = ed_project_get_problems(project)->errors;
    g_autoptr(GArray) uses = ed_find_uses(project, declaration);

    ed_project_begin(project, "Rename", NULL);
    replace_uses(project, uses, id);
    remember_former_id(project, declaration, id);
    ed_project_set(project, declaration, "id", id);
    if (old && !declaration->parent)
        rename_file(project, declaration, old, id);

    const char *harm = find_new_error(project, errors, id);
    if (harm) {
        refuse(error, "“%s” cannot be used here: %s", id, harm);
        ed_project_abort(project);
        return FALSE;
    }
    ed_project_end(project);
    return TRUE;
}
