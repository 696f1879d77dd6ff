/* Builds the packages with other numbers. */
#include "core/tune/workbench.h"

#include "api/inspect.h"

typedef struct Setting {
    BkNode *node;    /* in the copy */
    EdNumber number; /* of which it uses the attribute, the type and the value */
    const char *own; /* the attribute as it is written, or null */
} Setting;

struct EdWorkbench {
    GPtrArray *sources;
    GArray *settings; /* of Setting */
};

static void find_settings(const EdWorkbench *workbench, const BkNode *root, BkNode *copied_root) {
    for (guint i = 0; i < workbench->settings->len; i++) {
        Setting *setting = &g_array_index(workbench->settings, Setting, i);
        if (setting->number.node->document != root->document)
            continue;
        setting->node = copied_root;
        for (const BkNode *node = root; node != setting->number.node; node = bk_node_walk(node, root))
            setting->node = bk_node_walk(setting->node, copied_root);
        setting->own = bk_node_get(setting->node, setting->number.attribute);
    }
}

/* The checker asks only whether an asset is there. */
static BkSource *copy_source(const EdWorkbench *workbench, const BkSource *source) {
    BkSource *copy = bk_source_new(NULL, source->origin);
    copy->is_folder = source->is_folder;
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkDocument *document = source->documents.items[i];
        BkDocument *own = bk_document_new(NULL, document->path, NULL);
        own->root = bk_node_copy(own, document->root);
        find_settings(workbench, document->root, own->root);
        bk_source_add(copy, own);
    }
    for (uint32_t i = 0; i < source->assets.count; i++)
        bk_source_set_asset(copy, source->assets.items[i].path, "", 0);
    return copy;
}

EdWorkbench *ed_workbench_new(EdProject *project, const GArray *freedoms) {
    EdWorkbench *workbench = g_new(EdWorkbench, 1);
    *workbench = (EdWorkbench){g_ptr_array_new_with_free_func((GDestroyNotify)bk_source_free),
                               g_array_new(FALSE, FALSE, sizeof(Setting))};
    for (guint i = 0; i < freedoms->len; i++)
        g_array_append_vals(workbench->settings, &(Setting){.number = g_array_index(freedoms, EdFreedom, i).number}, 1);
    guint count = 0;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(workbench->sources, copy_source(workbench, sources[i]));
    return workbench;
}

void ed_workbench_free(EdWorkbench *workbench) {
    if (!workbench)
        return;
    g_ptr_array_unref(workbench->sources);
    g_array_unref(workbench->settings);
    g_free(workbench);
}

static const char *first_error(const BkProblems *problems) {
    for (uint32_t i = 0; i < problems->list.count; i++)
        if (problems->list.items[i].diagnostic.is_error)
            return problems->list.items[i].diagnostic.message;
    return bk_result_text(BK_ERROR_MEMORY);
}

BkLibrary *ed_workbench_build(EdWorkbench *workbench, const double *values, GError **error) {
    for (guint i = 0; i < workbench->settings->len; i++) {
        const Setting *setting = &g_array_index(workbench->settings, Setting, i);
        bool is_moved = values && values[i] != setting->number.value;
        g_autofree char *text = is_moved ? ed_number_text(&setting->number, values[i]) : g_strdup(setting->own);
        bk_node_set(setting->node, setting->number.attribute, text);
    }
    BkProblems problems = {0};
    BkModel *model =
        bk_check(NULL, (const BkSource *const *)workbench->sources->pdata, workbench->sources->len, 0, &problems);
    BkLibrary *library = NULL;
    if (!model || problems.errors || bk_library_from_model(NULL, model, &library) != BK_OK)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, first_error(&problems));
    bk_model_free(model);
    bk_problems_clear(&problems);
    return library;
}
