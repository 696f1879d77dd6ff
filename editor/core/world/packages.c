/* The packages in a game's library, and the open ones beside them. */
#include "core/world/packages.h"

#include "core/project/files.h"

static const char *package_at(const BkLibrary *library, int index) {
    BkDefinitionInfo info;
    return bk_library_definition(library, "package", (uint32_t)index, &info, sizeof info) ? info.id : NULL;
}

int ed_packages_find(const BkLibrary *library, const char *id) {
    for (int i = 0; package_at(library, i); i++)
        if (g_strcmp0(package_at(library, i), id) == 0)
            return i;
    return -1;
}

static void add_source(GPtrArray *sources, const BkLibrary *library, int index) {
    BkSource *source = bk_library_source(library, (uint32_t)index);
    ED_ALLOCATED(source);
    g_ptr_array_add(sources, source);
}

/* Those before `end` that the game lacks, as a later one may require them. */
static void add_newcomers(GPtrArray *sources, const BkLibrary *game, const BkLibrary *open, int *next, int end) {
    for (; *next < end && package_at(open, *next); ++*next)
        if (ed_packages_find(game, package_at(open, *next)) < 0)
            add_source(sources, open, *next);
}

static BkLibrary *link_sources(const GPtrArray *sources, char **problem) {
    g_auto(BkProblems) problems = {0};
    BkLibrary *library = NULL;
    BkModel *model = bk_check(NULL, (const BkSource *const *)sources->pdata, sources->len, 0, &problems);
    ED_ALLOCATED(model && (problems.errors || bk_library_from_model(NULL, model, &library) == BK_OK));
    for (uint32_t i = 0; i < problems.list.count && !library && !*problem; i++) {
        const BkDiagnostic *error = &problems.list.items[i].diagnostic;
        if (error->is_error)
            *problem = g_strdup_printf("%s:%u: %s", error->file, error->line, error->message);
    }
    bk_model_free(model);
    return library;
}

BkLibrary *ed_packages_merge(const BkLibrary *game, BkLibrary *open, char **problem) {
    int shared = 0, in_place = 0, count = 0;
    for (; package_at(game, count); count++) {
        shared += ed_packages_find(open, package_at(game, count)) >= 0;
        in_place += ed_packages_find(open, package_at(game, count)) == count;
    }
    if (shared == 0)
        return NULL;
    if (in_place == count) {
        bk_library_hold(open);
        return open;
    }
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)bk_source_free);
    int next = 0;
    for (int i = 0; i < count; i++) {
        int own = ed_packages_find(open, package_at(game, i));
        add_newcomers(sources, game, open, &next, own);
        add_source(sources, own < 0 ? game : open, own < 0 ? i : own);
    }
    add_newcomers(sources, game, open, &next, G_MAXINT);
    return link_sources(sources, problem);
}

EdProject *ed_packages_copy(const BkLibrary *library) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (int i = 0; package_at(library, i); i++)
        add_source(sources, library, i);
    return ed_project_new_from_sources((BkSource **)sources->pdata, sources->len);
}
