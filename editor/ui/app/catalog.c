/* What the library lists, in order: pages, then each kind's heading and its definitions. */
#include "ui/app/catalog.h"

#include "core/project/names.h"

static const struct {
    const char *heading;
    BkKindId kind;
    gboolean always; /* shown even while it is empty, as an invitation */
} groups[] = {
    {"Objects", BK_KIND_OBJECT, TRUE},
    {"Agents", BK_KIND_AGENT, TRUE},
    {"Needs", BK_KIND_NEED, TRUE},
    {"Reasons", BK_KIND_REASON, TRUE},
    {"Items", BK_KIND_ITEM, FALSE},
    {"Effects", BK_KIND_EFFECT, FALSE},
    {"Signals", BK_KIND_SIGNAL, FALSE},
    {"Curves", BK_KIND_CURVE, FALSE},
    {"Shared Graphs", BK_KIND_SHARED_GRAPH, FALSE},
    {"Actions", BK_KIND_ACTION, FALSE},
    {"Scenes", BK_KIND_SCENE, TRUE},
    {"Other Files", BK_KIND_NONE, FALSE},
};

G_DEFINE_FINAL_TYPE(EdEntry, ed_entry, G_TYPE_OBJECT)

static void ed_entry_class_init(EdEntryClass *class G_GNUC_UNUSED) {
}

static void ed_entry_init(EdEntry *self G_GNUC_UNUSED) {
}

void ed_catalog_init(EdCatalog *catalog) {
    *catalog = (EdCatalog){.entries = g_list_store_new(ED_TYPE_ENTRY),
                           .severities = g_hash_table_new(NULL, NULL),
                           .orders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    catalog->open[BK_KIND_OBJECT] = catalog->open[BK_KIND_NONE] = TRUE;
}

void ed_catalog_clear(EdCatalog *catalog) {
    g_clear_object(&catalog->entries);
    g_clear_pointer(&catalog->severities, g_hash_table_unref);
    g_clear_pointer(&catalog->orders, g_hash_table_unref);
}

const char *ed_catalog_heading(BkKindId kind) {
    gsize i = 0;
    while (groups[i].kind != kind && groups[i].kind != BK_KIND_NONE)
        i++;
    return groups[i].heading;
}

/* A file keeps its place in the list while its XML is half typed. */
static BkKindId kind_by_folder(const char *path) {
    for (gsize i = 0; groups[i].kind != BK_KIND_NONE; i++) {
        const char *folder = bk_kind(groups[i].kind)->folder;
        if (g_str_has_prefix(path, folder) && path[strlen(folder)] == '/')
            return groups[i].kind;
    }
    return BK_KIND_NONE;
}

BkKindId ed_catalog_kind(const BkDocument *document) {
    if (g_str_equal(document->path, "package.xml"))
        return BK_KIND_PACKAGE;
    BkKindId kind = document->root ? bk_kind_of(document->root) : kind_by_folder(document->path);
    return kind == BK_KIND_PACKAGE ? BK_KIND_NONE : kind;
}

EdSeverity ed_catalog_severity(const EdCatalog *catalog, const BkDocument *document) {
    return (EdSeverity)GPOINTER_TO_INT(g_hash_table_lookup(catalog->severities, document));
}

static void note_problems(EdCatalog *catalog, const BkProblems *problems) {
    g_hash_table_remove_all(catalog->severities);
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const BkProblem *problem = &problems->list.items[i];
        EdSeverity severity = problem->diagnostic.is_error ? ED_SEVERITY_ERROR : ED_SEVERITY_WARNING;
        if (problem->document && severity > ed_catalog_severity(catalog, problem->document))
            g_hash_table_insert(catalog->severities, (gpointer)problem->document, GINT_TO_POINTER(severity));
    }
}

static gboolean passes(const BkDocument *document, const char *filter) {
    if (!*filter)
        return TRUE;
    static const char *const searched[] = {"id", "name", "tags"};
    for (gsize i = 0; document->root && i < G_N_ELEMENTS(searched); i++) {
        const char *value = bk_node_get(document->root, searched[i]);
        if (value && ed_match_score(filter, value) >= ED_MATCH_INSIDE)
            return TRUE;
    }
    return !document->root && ed_match_score(filter, document->path) >= ED_MATCH_INSIDE;
}

typedef struct Listed {
    EdEntryKey key;
    const char *order;
} Listed;

static const char *sort_name(const BkDocument *document) {
    const char *name = document->root ? bk_node_get(document->root, "name") : NULL;
    const char *id = document->root ? bk_node_get(document->root, "id") : NULL;
    const char *slash = strrchr(document->path, '/');
    return name && *name ? name : id ? id : slash ? slash + 1 : document->path;
}

/* The keys are kept, since the list is sorted after every check. */
static const char *order_of(EdCatalog *catalog, const char *name) {
    char *order = g_hash_table_lookup(catalog->orders, name);
    if (!order) {
        order = ed_sort_key(name);
        g_hash_table_insert(catalog->orders, g_strdup(name), order);
    }
    return order;
}

static int compare_listed(gconstpointer a, gconstpointer b) {
    return strcmp(((const Listed *)a)->order, ((const Listed *)b)->order);
}

/* An amendment stands in for what it amends. The open package is the last source, so it is looked at first. */
static gboolean is_amended(GHashTable *amended, BkKindId kind, const BkNode *root, gboolean own) {
    const char *id = root ? bk_node_get(root, "id") : NULL;
    gboolean amends = id && bk_node_get(root, "amends");
    if (!id || (own && !amends))
        return FALSE;
    g_autofree char *key = g_strdup_printf("%d %s", kind, id);
    gboolean hidden = !own && g_hash_table_contains(amended, key);
    if (amends)
        g_hash_table_add(amended, g_steal_pointer(&key));
    return hidden;
}

static GArray *list_documents(EdCatalog *catalog, EdProject *project, const char *filter) {
    GArray *listed = g_array_new(FALSE, FALSE, sizeof(Listed));
    g_autoptr(GHashTable) amended = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    for (guint s = count; s-- > 0;) {
        for (uint32_t i = 0; i < sources[s]->documents.count; i++) {
            const BkDocument *document = sources[s]->documents.items[i];
            BkKindId kind = ed_catalog_kind(document);
            gboolean own = s == count - 1;
            if (kind == BK_KIND_PACKAGE || (kind == BK_KIND_NONE && !own) ||
                is_amended(amended, kind, document->root, own) || !passes(document, filter))
                continue;
            catalog->counts[kind]++;
            catalog->worst[kind] = MAX(catalog->worst[kind], ed_catalog_severity(catalog, document));
            Listed entry = {{ED_ENTRY_DOCUMENT, .kind = kind, .document = document, .source = sources[s]},
                            order_of(catalog, sort_name(document))};
            if (*filter || catalog->open[kind])
                g_array_append_val(listed, entry);
        }
    }
    g_array_sort(listed, compare_listed);
    return listed;
}

static GArray *list_keys(const EdCatalog *catalog, const GArray *listed, gboolean filtered) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(EdEntryKey));
    static const EdEntryKey pages[] = {
        {.view = ED_VIEW_FORM}, {.view = ED_VIEW_DEPENDENCIES}, {.view = ED_VIEW_TUNING}};
    if (!filtered)
        g_array_append_vals(keys, pages, G_N_ELEMENTS(pages));
    for (gsize g = 0; g < G_N_ELEMENTS(groups); g++) {
        EdEntryKey heading = {ED_ENTRY_HEADING, .kind = groups[g].kind};
        if (catalog->counts[heading.kind] > 0 || (groups[g].always && !filtered))
            g_array_append_val(keys, heading);
        for (guint i = 0; i < listed->len; i++)
            if (g_array_index(listed, Listed, i).key.kind == heading.kind)
                g_array_append_val(keys, g_array_index(listed, Listed, i).key);
    }
    return keys;
}

static gboolean holds(GListModel *model, guint position, const EdEntryKey *key) {
    g_autoptr(EdEntry) entry = g_list_model_get_item(model, position);
    return entry->key.type == key->type && entry->key.view == key->view && entry->key.kind == key->kind &&
           entry->key.document == key->document;
}

static void splice_difference(GListStore *store, const EdEntryKey *keys, guint count) {
    GListModel *model = G_LIST_MODEL(store);
    guint old_count = g_list_model_get_n_items(model), head = 0, tail = 0;
    while (head < MIN(count, old_count) && holds(model, head, &keys[head]))
        head++;
    while (head + tail < MIN(count, old_count) && holds(model, old_count - 1 - tail, &keys[count - 1 - tail]))
        tail++;
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = head; i < count - tail; i++) {
        EdEntry *entry = g_object_new(ED_TYPE_ENTRY, NULL);
        entry->key = keys[i];
        g_ptr_array_add(added, entry);
    }
    if (added->len > 0 || head + tail < old_count)
        g_list_store_splice(store, head, old_count - head - tail, added->pdata, added->len);
}

void ed_catalog_update(EdCatalog *catalog, EdProject *project, const char *filter) {
    memset(catalog->counts, 0, sizeof catalog->counts);
    memset(catalog->worst, 0, sizeof catalog->worst);
    note_problems(catalog, ed_project_get_problems(project));
    g_autoptr(GArray) listed = list_documents(catalog, project, filter);
    g_autoptr(GArray) keys = list_keys(catalog, listed, *filter != '\0');
    splice_difference(catalog->entries, (const EdEntryKey *)keys->data, keys->len);
}
