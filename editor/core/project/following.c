/* Follows renames in required packages. What a stale name means is asked of the checker, on copies of those packages in
 * which the renames are taken back. */
#include "core/project/following.h"

#include "check/assist.h"
#include "check/values.h"
#include "core/project/files.h"
#include "core/project/names.h"
#include "xml/xml.h"

enum { MOST_ROUNDS = 8 }; /* each follows one former id of each element */

typedef struct Rename {
    BkReference declared;
    char *from, *to;
} Rename;

typedef struct Stale {
    EdUse use;
    char *from, *to;
} Stale;

static void clear_rename(void *data) {
    g_free(((Rename *)data)->from);
    g_free(((Rename *)data)->to);
}

static void clear_stale(void *data) {
    g_free(((Stale *)data)->from);
    g_free(((Stale *)data)->to);
}

/* ---- Words that may be stale ---- */

static void add_former_ids(GHashTable *ids, const BkSource *source) {
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkNode *root = source->documents.items[i]->root;
        for (const BkNode *node = root; node; node = bk_node_walk(node, root)) {
            g_auto(GStrv) former = bk_node_get(node, "was") ? ed_former_ids(node) : NULL;
            for (char **id = former; id && *id; id++)
                g_hash_table_add(ids, g_strdup(*id));
        }
    }
}

static void note_mentions(GHashTable *former, const BkNode *node, GHashTable *mentioned, GString *places) {
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        const BkAttribute *attribute = &node->attributes[i];
        for (const char *text = attribute->value; *text && !g_str_equal(attribute->name, "was");) {
            g_autofree char *word = g_strndup(text, MAX(bk_word_length(text), 1));
            text += strlen(word);
            if (!g_hash_table_contains(former, word))
                continue;
            g_string_append_printf(places, "%p %s %s\n", (const void *)node, attribute->name, attribute->value);
            g_hash_table_add(mentioned, g_steal_pointer(&word));
        }
    }
}

/* The former ids that stand anywhere in the package, whatever they mean there. `places` gets a text that changes when
 * they do. */
static GHashTable *find_mentioned(EdProject *project, GString *places) {
    g_autoptr(GHashTable) former = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTable *mentioned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    for (guint i = 0; i + 1 < count; i++) {
        add_former_ids(former, sources[i]);
        g_string_append_printf(places, "%p\n", (const void *)sources[i]);
    }
    const BkSource *own = ed_project_get_source(project);
    for (uint32_t i = 0; g_hash_table_size(former) && i < own->documents.count; i++) {
        const BkNode *root = own->documents.items[i]->root;
        for (const BkNode *node = root; node; node = bk_node_walk(node, root))
            note_mentions(former, node, mentioned, places);
    }
    return mentioned;
}

/* ---- The required packages as they were ---- */

static BkSource *copy_documents(const BkSource *source) {
    BkSource *copy = bk_source_new(NULL, source->origin);
    ED_ALLOCATED(copy);
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkDocument *document = source->documents.items[i];
        BkDocument *twin = bk_xml_read(NULL, document->path, document->bytes, document->size);
        ED_ALLOCATED(twin && bk_source_add(copy, twin));
    }
    return copy;
}

static BkModel *check(EdProject *project, const GPtrArray *copies) {
    g_autofree const BkSource **sources = g_new(const BkSource *, copies->len + 1);
    for (guint i = 0; i < copies->len; i++)
        sources[i] = copies->pdata[i];
    sources[copies->len] = ed_project_get_source(project);
    g_auto(BkProblems) problems = {0};
    BkModel *model = bk_check(NULL, sources, copies->len + 1, BK_CHECK_REFERENCES, &problems);
    ED_ALLOCATED(model);
    return model;
}

static GArray *list_renames(EdProject *project, const BkModel *model, GHashTable *mentioned) {
    GArray *renames = g_array_new(FALSE, FALSE, sizeof(Rename));
    g_array_set_clear_func(renames, clear_rename);
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        if (!g_str_equal(reference->attribute, "id") || !bk_node_get(reference->node, "was") ||
            ed_project_can_edit(project, reference->node))
            continue;
        g_auto(GStrv) former = ed_former_ids(reference->node);
        char **id = former;
        while (*id && !g_hash_table_contains(mentioned, *id))
            id++;
        if (*id)
            g_array_append_vals(renames, &(Rename){*reference, g_strdup(*id), g_strdup(reference->name)}, 1);
    }
    return renames;
}

static const Rename *find_rename(const GArray *renames, const BkReference *reference) {
    for (guint i = 0; i < renames->len; i++)
        if (bk_reference_same(reference, &g_array_index(renames, Rename, i).declared))
            return &g_array_index(renames, Rename, i);
    return NULL;
}

static EdUse use_of(const BkReference *reference) {
    return (EdUse){reference->node, g_intern_string(reference->attribute), reference->start, reference->length};
}

/* From the last to the first, so that the spans still to come stay where they are. */
static void take_back(EdProject *project, const BkModel *model, const GArray *renames) {
    for (uint32_t i = model->references.count; i-- > 0;) {
        const BkReference *reference = &model->references.items[i];
        const Rename *rename = find_rename(renames, reference);
        if (!rename || ed_project_can_edit(project, reference->node))
            continue;
        EdUse use = use_of(reference);
        g_autofree char *value = ed_use_respelled(&use, rename->from);
        ED_ALLOCATED(bk_node_set((BkNode *)use.node, use.attribute, value));
    }
    for (guint i = 0; i < renames->len; i++)
        ED_ALLOCATED(bk_node_set((BkNode *)g_array_index(renames, Rename, i).declared.node, "was", NULL));
}

/* A package that defines the former id for itself means its own. */
static void find_declarations(EdProject *project, const BkModel *model, GArray *renames) {
    for (guint i = renames->len; i-- > 0;) {
        Rename *rename = &g_array_index(renames, Rename, i);
        const BkNode *node = rename->declared.node;
        const BkReference *declared = bk_model_reference_at(model, node, "id", 0);
        const BkNode *own = node->parent ? NULL : ed_project_find(project, bk_kind_of(node), rename->from);
        if (declared && !(own && !bk_node_get(own, "amends")))
            rename->declared = *declared;
        else
            g_array_remove_index(renames, i);
    }
}

static GArray *find_stale(EdProject *project, GHashTable *mentioned) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Stale));
    g_array_set_clear_func(found, clear_stale);
    if (!g_hash_table_size(mentioned))
        return found;
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func((GDestroyNotify)bk_source_free);
    for (guint i = 0; i + 1 < count; i++)
        g_ptr_array_add(copies, copy_documents(sources[i]));
    BkModel *model = check(project, copies);
    g_autoptr(GArray) renames = list_renames(project, model, mentioned);
    take_back(project, model, renames);
    bk_model_free(model);

    model = check(project, copies);
    find_declarations(project, model, renames);
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        const Rename *rename = find_rename(renames, reference);
        if (rename && ed_project_can_edit(project, reference->node))
            g_array_append_vals(found, &(Stale){use_of(reference), g_strdup(rename->from), g_strdup(rename->to)}, 1);
    }
    bk_model_free(model);
    return found;
}

/* ---- Offering and following ---- */

static char *describe(const GArray *found) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < found->len; i++)
        g_hash_table_add(names, g_array_index(found, Stale, i).from);
    if (!found->len)
        return NULL;
    const Stale *first = &g_array_index(found, Stale, 0);
    guint others = g_hash_table_size(names) - 1;
    g_autofree char *more = others ? g_strdup_printf(", and %u more", others) : g_strdup("");
    return g_strdup_printf("A required package has renamed “%s” to “%s”%s.", first->from, first->to, more);
}

char *ed_following_describe(EdProject *project) {
    GObject *memory = G_OBJECT(project);
    g_autoptr(GString) places = g_string_new(NULL);
    g_autoptr(GHashTable) mentioned = find_mentioned(project, places);
    if (g_strcmp0(g_object_get_data(memory, "stale-places"), places->str) != 0) {
        g_autoptr(GArray) found = find_stale(project, mentioned);
        g_object_set_data_full(memory, "stale-places", g_strdup(places->str), g_free);
        g_object_set_data_full(memory, "stale-words", describe(found), g_free);
    }
    return g_strdup(g_object_get_data(memory, "stale-words"));
}

/* A part that replaces the required package's replaces its `was` too. */
static void follow(EdProject *project, const Stale *stale) {
    const BkNode *node = stale->use.node;
    g_autofree char *value = ed_use_respelled(&stale->use, stale->to);
    ed_project_set(project, node, stale->use.attribute, value);
    if (node->parent && g_str_equal(stale->use.attribute, "id") && bk_kind_field(bk_kind_of(node), "was")) {
        g_autofree char *was = g_strjoin(" ", stale->from, bk_node_get(node, "was"), NULL);
        ed_project_set(project, node, "was", was);
    }
}

void ed_following_apply(EdProject *project) {
    ed_project_begin(project, "Follow Renames", NULL);
    for (guint round = 0, count = 1; count && round < MOST_ROUNDS; round++) {
        g_autoptr(GString) places = g_string_new(NULL);
        g_autoptr(GHashTable) mentioned = find_mentioned(project, places);
        g_autoptr(GArray) found = find_stale(project, mentioned);
        count = found->len;
        for (guint i = count; i-- > 0;)
            follow(project, &g_array_index(found, Stale, i));
    }
    ed_project_end(project);
}
