/* The checker's passes in their order, and the model that they leave. */
#include "check/checker.h"

enum { SCRATCH_KEPT = 1 << 16 };

static void run_passes(BkChecker *checker, const BkSource *const *sources, uint32_t count) {
    if (count > BK_MAX_PACKAGES) {
        bk_problems_add(checker->problems, BK_CODE_LIMIT, sources[BK_MAX_PACKAGES]->origin, 0,
                        "there are more packages than the limit of %d", BK_MAX_PACKAGES);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        BK_APPEND(checker->arena, checker->model->sources, sources[i]);
    bk_check_packages(checker);
    bk_collect_definitions(checker);
    bk_merge_definitions(checker);
    bk_index_names(checker);
    bk_find_graph_traits(checker);
    for (uint32_t i = 0; i < checker->index->layers.count; i++) {
        bk_check_layer(checker, checker->index->layers.items[i]);
        if (checker->scratch.total > SCRATCH_KEPT)
            bk_arena_clear(&checker->scratch);
    }
    bk_finish_references(checker);
    bk_finish_systems(checker);
    if (checker->flags & BK_CHECK_WARNINGS) {
        if (!checker->index->unreadable.count) /* else what seems missing may only be broken */
            bk_warn_of_dependencies(checker);
        bk_warn_of_translations(checker);
    }
}

static bool try_passes(BkChecker *checker, const BkSource *const *sources, uint32_t count) {
    if (setjmp(checker->escape))
        return false;
    run_passes(checker, sources, count);
    return !checker->problems->out_of_memory;
}

BkModel *bk_check(const BkAllocator *allocator, const BkSource *const *sources, uint32_t count, unsigned flags,
                  BkProblems *problems) {
    BkArena arena = {.allocator = allocator ? *allocator : (BkAllocator){0}};
    BkModel *model = BK_NEW(&arena, BkModel);
    BkIndex *index = model ? BK_NEW(&arena, BkIndex) : NULL;
    if (!index) {
        bk_arena_clear(&arena);
        return NULL;
    }
    model->index = index;
    index->arena = arena;
    BkChecker checker = {
        model, index, &index->arena, .scratch.allocator = arena.allocator, .problems = problems, .flags = flags};
    index->arena.escape = checker.scratch.escape = &checker.escape;
    uint32_t first = problems->list.count;
    bool done = try_passes(&checker, sources, count);
    index->arena.escape = NULL;
    bk_arena_clear(&checker.scratch);
    bk_sort_problems(problems, first);
    if (done)
        return model;
    bk_model_free(model);
    return NULL;
}

void bk_model_free(BkModel *model) {
    if (model)
        bk_arena_clear(&model->index->arena);
}

const BkDefinition *bk_model_find(const BkModel *model, BkKindId kind, const char *id) {
    const BkEntry *entry = bk_kind_is_definition(kind) ? bk_entry_find(model->index, bk_kind_space(kind), id) : NULL;
    return entry ? &entry->definition : NULL;
}

const BkDefinition *bk_model_definition_of(const BkModel *model, const BkNode *node) {
    const BkLayer *layer = node ? bk_pointer_get(&model->index->layers_by_document, node->document) : NULL;
    return layer ? &layer->entry->definition : NULL;
}

const BkTerm *bk_model_term(const BkModel *model, const BkNode *node, const char *attribute) {
    const char *text = bk_node_get(node, attribute);
    return text ? bk_pointer_get(&model->index->terms, text) : NULL;
}
