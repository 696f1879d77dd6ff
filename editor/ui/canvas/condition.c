/* Checks a breakpoint's condition as it is typed, so that a slip does not show only as a run that never pauses. */
#include "ui/canvas/condition.h"

typedef struct Names {
    const BkModel *model;
    const BkNode *graph;
} Names;

static bool is_wanted(const Names *names, const BkReference *reference, BkNameKind kind) {
    switch (kind) {
    case BK_NAME_LOCAL:
        return reference->space == BK_SPACE_LOCAL && reference->node->parent == names->graph;
    case BK_NAME_PLACED:
        return reference->space == BK_SPACE_PLACED;
    case BK_NAME_FIELD:
        return reference->space == BK_SPACE_NEED || reference->space == BK_SPACE_ATTRIBUTE;
    case BK_NAME_WORLD_FIELD:
        return reference->space == BK_SPACE_WORLD;
    default:
        return reference->space == BK_SPACE_CURVE;
    }
}

static int32_t type_of(const void *user, BkNameKind kind, const char *name) {
    const Names *names = user;
    for (uint32_t i = 0; i < names->model->references.count; i++) {
        const BkReference *reference = &names->model->references.items[i];
        if (!reference->declares || !is_wanted(names, reference, kind) || !g_str_equal(reference->name, name))
            continue;
        int32_t declared = bk_type_named(bk_node_get(reference->node, "type"));
        return kind == BK_NAME_PLACED ? BK_OBJECT : declared ? declared : BK_NUMBER;
    }
    return 0;
}

static const char *fault_of(BkArena *arena, const char *condition, const Names *names) {
    jmp_buf escape;
    arena->escape = &escape;
    const char *message = "There is not enough memory";
    if (setjmp(escape) == 0) {
        const BkTerm *term = bk_term_parse(arena, condition, &(BkScope){.type_of = type_of, .user = names}, &message);
        if (term)
            message = term->type == BK_FLAG ? NULL : "A condition is true or false: compare it with something";
    }
    arena->escape = NULL;
    return message;
}

bool ed_graph_check_condition(EdProject *project, const BkNode *node, const char *condition, GError **error) {
    BkArena arena = {0};
    const char *fault = fault_of(&arena, condition, &(Names){ed_project_get_model(project), node->parent});
    if (fault)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, fault);
    bk_arena_clear(&arena);
    return fault == NULL;
}
