/* New packages and definitions: blank, from a template, or as a copy. */
#include "ui/app/create.h"

#include "core/project/names.h"
#include "core/project/project-private.h"
#include "core/project/starter.h"
#include "ui/context/style.h"

#define TEMPLATE_FILE "template.xml"

static const char *const template_ids[] = {"seat",   "dispenser",  "container", "controller", "door",
                                           "stairs", "game_table", "workplace", "alarm",      "social",
                                           "worker", "mood",       "want",      "perishable"};

static void read_resources(EdFiles *files, const char *root, const char *folder) {
    g_autofree char *path = g_strconcat(root, folder, NULL);
    g_auto(GStrv) names = g_resources_enumerate_children(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *key = g_strconcat(folder, *name, NULL);
        g_autofree char *resource = g_strconcat(root, key, NULL);
        if (g_str_has_suffix(key, "/"))
            read_resources(files, root, key);
        else
            ed_files_set(files, key, g_resources_lookup_data(resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL));
    }
}

static BkSource *load_template(const char *name) {
    g_autofree char *root = g_strdup_printf(ED_RESOURCES "/templates/%s/", name);
    g_autoptr(EdFiles) files = ed_files_new();
    read_resources(files, root, "");
    return ed_files_to_source(files, name);
}

static GBytes *asset_bytes(const BkSource *source, const char *file) {
    const BkSourceAsset *asset = file ? bk_source_asset(source, file) : NULL;
    return asset ? ed_blob_load(asset->blob) : NULL;
}

static void clear_template(gpointer data) {
    EdTemplate *template = data;
    g_free(template->title);
    g_free(template->description);
    g_clear_pointer(&template->icon, g_bytes_unref);
}

GArray *ed_templates_list(void) {
    GArray *templates = g_array_new(FALSE, FALSE, sizeof(EdTemplate));
    g_array_set_clear_func(templates, clear_template);
    for (gsize i = 0; i < G_N_ELEMENTS(template_ids); i++) {
        g_autoptr(BkSource) source = load_template(template_ids[i]);
        const BkNode *root = bk_source_document(source, TEMPLATE_FILE)->root;
        EdTemplate template = {template_ids[i], bk_kind_of(root), ed_node_title(root),
                               g_strdup(bk_node_get(root, "note")), asset_bytes(source, "icon.svg")};
        g_array_append_val(templates, template);
    }
    return templates;
}

char *ed_id_for_new(EdProject *project, BkKindId kind, const BkNode *sibling, const char *name, GError **error) {
    g_autofree char *stripped = g_strstrip(g_strdup(name));
    if (!*stripped) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "Give it a name");
        return NULL;
    }
    /* A name in another script leaves nothing to make an id of. A hash of it will not clash on another branch. */
    g_autofree char *id = ed_id_from_name(stripped, bk_kind(kind)->name);
    if (g_str_equal(id, bk_kind(kind)->name) && g_ascii_strcasecmp(stripped, id) != 0) {
        g_free(id);
        id = g_strdup_printf("%s_%06x", bk_kind(kind)->name, g_str_hash(stripped) & 0xffffff);
    }
    const BkNode *taken =
        sibling ? bk_node_find(sibling->parent, sibling->name, id) : ed_project_find(project, kind, id);
    if (taken) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS, "The %s “%s” exists already", taken->name, id);
        return NULL;
    }
    return g_steal_pointer(&id);
}

static BkNode *add_document(EdProject *project, const BkDocument *document) {
    g_autofree char *path = ed_definition_path(project, document->root->name, bk_node_get(document->root, "id"));
    g_autoptr(GBytes) xml = ed_document_bytes(document);
    return ed_project_set_document(project, path, g_bytes_get_data(xml, NULL), g_bytes_get_size(xml))->root;
}

/* ---- From a template ---- */

static char *unused_asset_path(EdProject *project, const char *id, const char *extension) {
    char *path = g_strconcat(id, extension, NULL);
    for (guint number = 2; bk_source_asset(ed_project_get_source(project), path); number++) {
        g_free(path);
        path = g_strdup_printf("%s_%u%s", id, number, extension);
    }
    return path;
}

static void bring_assets(EdProject *project, const BkSource *template, BkNode *root) {
    BK_EACH_CHILD(asset, root, "asset") {
        g_autoptr(GBytes) bytes = asset_bytes(template, bk_node_get(asset, "file"));
        if (!bytes)
            continue;
        g_autofree char *path =
            unused_asset_path(project, bk_node_get(root, "id"), strrchr(bk_node_get(asset, "file"), '.'));
        ed_project_set_asset(project, path, bytes);
        ED_ALLOCATED(bk_node_set(asset, "file", path));
    }
}

static gboolean has_part(const BkNode *agent, const BkKind *kind, const char *key) {
    BK_EACH_CHILD(part, agent, kind->name) {
        if (g_strcmp0(bk_node_get(part, kind->key_field), key) == 0)
            return TRUE;
    }
    return FALSE;
}

/* An advertisement draws nobody until someone has its need, nor a job until someone works at it. */
static void give_to_agents(EdProject *project, const BkNode *newcomer, const BkKind *kind, const char *key) {
    g_autoptr(GPtrArray) takers = g_ptr_array_new();
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    for (guint i = 0; i < count; i++) {
        for (uint32_t j = 0; j < sources[i]->documents.count; j++) {
            BkNode *agent = sources[i]->documents.items[j]->root;
            if (!agent || agent == newcomer || bk_kind_of(agent) != BK_KIND_AGENT)
                continue;
            if (has_part(agent, kind, key))
                return;
            if (!bk_node_get(agent, "extends") && !bk_node_get(agent, "amends"))
                g_ptr_array_add(takers, agent);
        }
    }
    for (guint i = 0; i < takers->len; i++) {
        const BkNode *own = ed_project_amend(project, takers->pdata[i]);
        if (own)
            ed_project_add(project, own, bk_node_first(own, NULL), kind->name, kind->key_field, key, NULL);
    }
}

static BkNode *instantiate(EdProject *project, const BkSource *template, const char *id, const char *name) {
    const BkDocument *main = bk_source_document(template, TEMPLATE_FILE);
    ED_ALLOCATED(bk_node_set(main->root, "id", id) && bk_node_set(main->root, "name", name) &&
                 bk_node_set(main->root, "note", NULL));
    bring_assets(project, template, main->root);
    for (uint32_t i = 0; i < template->documents.count; i++) {
        const BkDocument *used = template->documents.items[i];
        if (used != main && !ed_project_find(project, bk_kind_of(used->root), bk_node_get(used->root, "id")))
            add_document(project, used);
    }
    BkNode *root = add_document(project, main);
    for (const BkNode *node = root; node; node = bk_node_walk(node, root))
        if (bk_kind_of(node) == BK_KIND_POST)
            give_to_agents(project, root, bk_kind(BK_KIND_WORKS), bk_node_get(node, "reason"));
        else if (bk_node_get(node, "need") && bk_kind_of(node) != BK_KIND_HAS)
            give_to_agents(project, root, bk_kind(BK_KIND_HAS), bk_node_get(node, "need"));
    return root;
}

BkNode *ed_create_definition(EdProject *project, BkKindId kind, const char *template_id, const char *id,
                             const char *name) {
    g_autofree char *label = g_strdup_printf("Add “%s”", name);
    BkNode *node;
    ed_project_begin(project, label, NULL);
    if (template_id) {
        g_autoptr(BkSource) template = load_template(template_id);
        node = instantiate(project, template, id, name);
    } else {
        node = ed_project_add_blank(project, kind, id, name);
    }
    ed_project_end(project);
    return node;
}

/* ---- Copies ---- */

/* A copy of a required package's definition needs its own files. */
static void copy_foreign_assets(EdProject *project, const BkNode *copy) {
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    BK_EACH_CHILD(asset, copy, "asset") {
        const char *file = bk_node_get(asset, "file");
        for (guint i = count - 1; file && i-- > 0 && !bk_source_asset(sources[count - 1], file);) {
            g_autoptr(GBytes) bytes = asset_bytes(sources[i], file);
            if (bytes)
                ed_project_set_asset(project, file, bytes);
        }
    }
}

BkNode *ed_create_copy(EdProject *project, const BkNode *original, const char *id, const char *name) {
    BkNode *copy;
    ed_project_begin(project, "Duplicate", NULL);
    if (original->parent) {
        copy = ed_project_add_copy(project, original->parent, original->next, original);
    } else {
        /* An amendment is only half of a definition. */
        const BkDefinition *definition = bk_model_definition_of(ed_project_get_model(project), original);
        const BkDocument *document = (definition ? definition->node : original)->document;
        g_autofree char *path = ed_definition_path(project, original->name, id);
        g_autoptr(GBytes) xml = ed_document_bytes(document);
        copy = ed_project_set_document(project, path, g_bytes_get_data(xml, NULL), g_bytes_get_size(xml))->root;
        copy_foreign_assets(project, copy);
    }
    ed_project_set(project, copy, "id", id);
    ed_project_set(project, copy, "name", name);
    ed_project_set(project, copy, "was", NULL);
    ed_project_end(project);
    return copy;
}

/* ---- Packages ---- */

EdProject *ed_create_package(const char *name, gboolean furnished) {
    g_autofree char *id = ed_id_from_name(name, "package");
    BkSource *source = ed_starter_new(id);
    for (uint32_t i = source->documents.count; !furnished && i-- > 0;) {
        BkDocument *document = source->documents.items[i];
        if (bk_kind_of(document->root) != BK_KIND_PACKAGE) {
            bk_source_remove(source, document);
            bk_document_free(document);
        }
    }
    ED_ALLOCATED(bk_node_set(bk_source_document(source, "package.xml")->root, "name", name));
    return ed_project_new_for_source(source);
}
