/* Finding and reading the packages that the open one requires. */
#include "core/base/output.h"
#include "core/project/disk.h"
#include "core/project/names.h"
#include "core/project/project-private.h"
#include "xml/xml.h"

static const BkNode *package_of(const BkSource *source) {
    const BkDocument *document = bk_source_document(source, "package.xml");
    return document ? document->root : NULL;
}

/* A former id finds it too, so that the add-on can follow the rename. */
static gboolean has_id(const BkNode *package, const char *id) {
    g_auto(GStrv) former = ed_former_ids(package);
    return package && id &&
           (g_strcmp0(bk_node_get(package, "id"), id) == 0 || g_strv_contains((const char *const *)former, id));
}

static BkSource *find_among(GPtrArray *sources, const char *id) {
    for (guint i = 0; i < sources->len; i++)
        if (has_id(package_of(sources->pdata[i]), id))
            return sources->pdata[i];
    return NULL;
}

BkDocument *ed_read_package_document(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "package.xml", NULL);
    g_autofree char *xml = NULL;
    gsize size;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &xml, &size, NULL))
        return NULL;
    return bk_xml_read(NULL, "package.xml", xml, size);
}

static BkSource *read_if_named(const char *path, const char *id) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(BkDocument) document = ed_read_package_document(path);
        if (!document || !has_id(document->root, id))
            return NULL;
    } else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return NULL;
    }
    g_autoptr(BkSource) source = ed_source_read(path, NULL);
    return source && has_id(package_of(source), id) ? g_steal_pointer(&source) : NULL;
}

/* What is named after the package comes first, and a source folder before a package file. */
static BkSource *search_folder(const char *folder, const char *id) {
    g_autofree char *file_name = g_strconcat(id, ED_PACKAGE_SUFFIX, NULL);
    g_autoptr(GList) names = NULL;
    g_autoptr(GStringChunk) chunk = g_string_chunk_new(256);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            names = g_list_prepend(names, g_string_chunk_insert(chunk, name));
    names = g_list_sort(names, (GCompareFunc)strcmp);
    names = g_list_prepend(g_list_prepend(names, file_name), (gpointer)id);

    BkSource *source = NULL;
    for (GList *link = names; link && !source; link = link->next) {
        g_autofree char *path = g_build_filename(folder, link->data, NULL);
        if (g_str_has_suffix(path, ED_PACKAGE_SUFFIX) || g_file_test(path, G_FILE_TEST_IS_DIR))
            source = read_if_named(path, id);
    }
    return source;
}

static BkSource *search(EdProject *self, const char *id) {
    BkSource *source = NULL;
    for (guint i = 0; !source && i < self->with->len; i++)
        source = read_if_named(self->with->pdata[i], id);
    if (!source && self->path) {
        g_autofree char *beside = g_path_get_dirname(self->path);
        source = search_folder(beside, id);
    }
    for (guint i = 0; !source && i < self->with->len; i++)
        source = search_folder(self->with->pdata[i], id);
    return source;
}

/* Depth first, so that each package comes after those that it requires. `seen` ends cycles. */
static void add_required(EdProject *self, const BkNode *package, GHashTable *seen) {
    BK_EACH_CHILD(requirement, package, "requires") {
        const char *id = bk_node_get(requirement, "package");
        if (!ed_id_is_valid(id) || !g_hash_table_add(seen, (gpointer)id))
            continue;
        BkSource *source = find_among(self->given, id);
        source = source ? source : find_among(self->loaded, id);
        if (!source && (source = search(self, id)))
            g_ptr_array_add(self->loaded, source);
        if (source) {
            add_required(self, package_of(source), seen);
            if (!g_ptr_array_find(self->sources, source, NULL))
                g_ptr_array_add(self->sources, source);
        }
    }
}

static char *list_required(const BkNode *package) {
    GString *ids = g_string_new(NULL);
    BK_EACH_CHILD(requirement, package, "requires") {
        const char *id = bk_node_get(requirement, "package");
        g_string_append_printf(ids, "%s ", id ? id : "");
    }
    return g_string_free(ids, FALSE);
}

void ed_requires_update(EdProject *self) {
    const BkNode *package = ed_project_get_package(self);
    /* While package.xml is half typed, what it required still stands. */
    if (!package && self->sources->len > 0)
        return;
    g_autofree char *required = package ? list_required(package) : NULL;
    if (self->sources->len > 0 && g_strcmp0(required, self->required) == 0)
        return;

    g_free(self->required);
    self->required = g_steal_pointer(&required);
    g_ptr_array_set_size(self->sources, 0);
    if (package) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        if (bk_node_get(package, "id"))
            g_hash_table_add(seen, (gpointer)bk_node_get(package, "id"));
        add_required(self, package, seen);
    }
    g_ptr_array_add(self->sources, self->source);
}

void ed_project_look_in(EdProject *self, const char *path) {
    char *whole = ed_absolute_path(path);
    guint index;
    if (g_ptr_array_find_with_equal_func(self->with, whole, g_str_equal, &index))
        g_ptr_array_remove_index(self->with, index);
    g_ptr_array_insert(self->with, 0, whole);
    g_clear_pointer(&self->required, g_free);
    ed_project_invalidate(self);
    ed_project_schedule_check(self);
}

/* ---- Reading them again ---- */

typedef struct Rereading {
    BkSource *old;
    BkSource *fresh; /* null if it is the same, or gone */
    gboolean is_gone;
} Rereading;

static void clear_rereading(void *rereading) {
    bk_source_free(((Rereading *)rereading)->fresh);
}

/* Nothing changes a required source, so this thread may read it too. */
static void reread_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancellable G_GNUC_UNUSED) {
    GArray *rereadings = data;
    for (guint i = 0; i < rereadings->len; i++) {
        Rereading *rereading = &g_array_index(rereadings, Rereading, i);
        g_autoptr(BkSource) fresh = ed_source_read(rereading->old->origin, NULL);
        rereading->is_gone = !fresh;
        if (!fresh)
            continue;
        g_autoptr(EdFiles) before = ed_files_from_source(rereading->old), after = ed_files_from_source(fresh);
        g_autoptr(GPtrArray) differences = ed_files_compare(before, after);
        rereading->fresh = differences->len ? g_steal_pointer(&fresh) : NULL;
    }
    g_task_return_boolean(task, TRUE);
}

static gboolean are_same_sources(const GPtrArray *a, const GPtrArray *b) {
    return a->len == b->len && memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0;
}

static void on_reread(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autoptr(EdProject) self = data;
    GArray *rereadings = g_task_get_task_data(G_TASK(result));
    gboolean is_overtaken = FALSE;
    for (guint i = 0; i < rereadings->len; i++) {
        Rereading *rereading = &g_array_index(rereadings, Rereading, i);
        guint index;
        if (!g_ptr_array_find(self->loaded, rereading->old, &index)) {
            is_overtaken = TRUE;
        } else if (rereading->fresh || rereading->is_gone) {
            g_ptr_array_add(self->retired, g_ptr_array_steal_index(self->loaded, index));
            if (rereading->fresh)
                g_ptr_array_add(self->loaded, g_steal_pointer(&rereading->fresh));
        }
    }
    g_autoptr(GPtrArray) before = g_ptr_array_copy(self->sources, NULL, NULL);
    g_clear_pointer(&self->required, g_free);
    ed_requires_update(self);
    if (!are_same_sources(before, self->sources)) {
        ed_project_invalidate(self);
        ed_project_schedule_check(self);
        g_signal_emit_by_name(self, "changed");
    }
    if (is_overtaken)
        ed_project_reread_required(self);
}

void ed_project_reread_required(EdProject *self) {
    if (!self->loaded->len && !ed_project_find_missing_package(self))
        return;
    GArray *rereadings = g_array_new(FALSE, FALSE, sizeof(Rereading));
    g_array_set_clear_func(rereadings, clear_rereading);
    for (guint i = 0; i < self->loaded->len; i++)
        g_array_append_vals(rereadings, &(Rereading){.old = self->loaded->pdata[i]}, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_reread, g_object_ref(self));
    g_task_set_task_data(task, rereadings, (GDestroyNotify)g_array_unref);
    g_task_run_in_thread(task, reread_in_thread);
}

const BkDocument *ed_requires_successor(EdProject *self, const BkDocument *retired) {
    for (guint i = 0; i < self->retired->len; i++) {
        const BkSource *old = self->retired->pdata[i];
        if (bk_source_document(old, retired->path) != retired)
            continue;
        const BkSource *current = find_among(self->sources, bk_node_get(package_of(old), "id"));
        return current ? bk_source_document(current, retired->path) : NULL;
    }
    return NULL;
}

/* ---- What is where ---- */

GStrv ed_project_list_places(EdProject *self) {
    g_autoptr(GStrvBuilder) places = g_strv_builder_new();
    for (guint i = 0; i < self->with->len; i++)
        g_strv_builder_add(places, self->with->pdata[i]);
    return g_strv_builder_end(places);
}

const char *ed_project_find_missing_package(EdProject *self) {
    guint count;
    const BkSource *const *sources = ed_project_get_sources(self, &count);
    for (guint i = 0; i < count; i++) {
        const BkNode *package = package_of(sources[i]);
        for (const BkNode *node = package ? bk_node_first(package, "requires") : NULL; node;
             node = bk_node_following(node, "requires")) {
            const char *id = bk_node_get(node, "package");
            if (ed_id_is_valid(id) && !find_among(self->sources, id))
                return id;
        }
    }
    return NULL;
}
