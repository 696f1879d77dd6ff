/* Compiling a model: every definition is declared, then filled in, the kinds that others read first. */
#include "base/vector.h"
#include "compile/compiler.h"

#include <string.h>

static const size_t SIZES[] = {
    [BK_KIND_PACKAGE] = sizeof(BkNamed),      [BK_KIND_NEED] = sizeof(BkNeed),     [BK_KIND_CURVE] = sizeof(BkCurve),
    [BK_KIND_ITEM] = sizeof(BkItem),          [BK_KIND_REASON] = sizeof(BkReason), [BK_KIND_OBJECT] = sizeof(BkType),
    [BK_KIND_SHARED_GRAPH] = sizeof(BkGraph), [BK_KIND_ACTION] = sizeof(BkAction), [BK_KIND_EFFECT] = sizeof(BkEffect),
    [BK_KIND_SIGNAL] = sizeof(BkSignal),      [BK_KIND_SCENE] = sizeof(BkScene)};

static BkKindId catalogue_of(const BkDefinition *definition) {
    return definition->kind == BK_KIND_AGENT ? BK_KIND_OBJECT : definition->kind;
}

static const BkNode *package_of(const BkSource *source) {
    return bk_source_document(source, "package.xml")->root;
}

static void note_origins(BkCompiler *compiler, const BkSource *source) {
    const char *language = bk_read_word(compiler, package_of(source), "language");
    size_t length = strlen(source->origin);
    const char *slash = length && source->origin[length - 1] != '/' ? "/" : "";
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkDocument *document = source->documents.items[i];
        char *file = bk_arena_array(compiler->arena, length + strlen(document->path) + 2, 1);
        bk_stpcpy(bk_stpcpy(bk_stpcpy(file, source->origin), slash), document->path);
        BkOrigin *origin = BK_NEW(&compiler->scratch, BkOrigin);
        *origin = (BkOrigin){file, language ? language : "en", source};
        bk_memo_set(compiler, document, origin);
    }
}

static BkNamed *declare(BkCompiler *compiler, const BkDefinition *definition, const char *package) {
    BkProgram *program = compiler->program;
    BkCatalogue *catalogue = &program->catalogues[catalogue_of(definition)];
    BkNamed *named = bk_arena_array(compiler->arena, 1, SIZES[catalogue_of(definition)]);
    named->symbol = bk_symbol(&program->symbols, compiler->arena, definition->id);
    named->id = bk_symbol_text(&program->symbols, named->symbol);
    named->name = bk_arena_copy(compiler->arena, bk_node_get(definition->merged, "name"));
    named->package = package;
    named->was = bk_read_labels(compiler, definition->merged, "was");
    named->index = catalogue->all.count;
    BK_APPEND(compiler->arena, catalogue->all, named);
    if (definition->kind == BK_KIND_AGENT)
        BK_APPEND(compiler->arena, program->catalogues[BK_KIND_AGENT].all, named);
    else if (definition->kind == BK_KIND_OBJECT)
        BK_APPEND(compiler->arena, program->plain_objects, named);
    bk_table_set(&catalogue->by_id, compiler->arena, named->id, named);
    for (uint32_t i = 0; named->was && i < named->was->count; i++)
        bk_table_set(&catalogue->by_former_id, compiler->arena, bk_symbol_text(&program->symbols, named->was->items[i]),
                     named);
    return named;
}

static void compile_points(BkCompiler *compiler, BkCurve *curve, const BkDefinition *definition) {
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *node = definition->children.items[i];
        BkPoint point = {bk_read_number(node, "at", 0), bk_read_number(node, "value", 0), 0};
        BkPoint *before = i ? &curve->points.items[i - 1] : NULL;
        if (before && point.at - before->at > 1e-100)
            before->slope = (point.value - before->value) / (point.at - before->at);
        BK_APPEND(compiler->arena, curve->points, point);
    }
}

static void compile_need(BkCompiler *compiler, BkNeed *need, const BkDefinition *definition) {
    need->min = bk_read_number(definition->merged, "min", 0);
    need->max = bk_read_number(definition->merged, "max", 100);
    need->start = bk_read_number(definition->merged, "start", need->max);
    need->per_hour = bk_read_number(definition->merged, "per_hour", 0);
    compile_points(compiler, &need->curve, definition);
}

static void compile_item(BkCompiler *compiler, BkItem *item, const BkNode *node) {
    item->tags = bk_read_labels(compiler, node, "tags");
    item->keeps = bk_read_number(node, "keeps", BK_FOR_EVER);
    item->becomes = bk_read_reference(compiler, node, "becomes", BK_KIND_ITEM);
    compiler->program->uses.ageing |= item->keeps >= 0;
}

static void compile_reason(BkCompiler *compiler, BkReason *reason, const BkDefinition *definition) {
    reason->within = bk_read_number(definition->merged, "within", compiler->program->within);
    reason->patience = bk_read_number(definition->merged, "patience", 0);
    reason->line_cost = bk_read_number(definition->merged, "line_cost", 10);
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *node = definition->children.items[i];
        BkTrigger trigger = {.wish = bk_compile_wish(compiler, node),
                             .below = bk_read_number(node, "below", 0),
                             .every = bk_read_number(node, "every", -1),
                             .urgency = (int32_t)bk_read_number(node, "urgency", 30),
                             .index = i};
        trigger.need = bk_read_reference(compiler, node, "need", BK_KIND_NEED);
        trigger.signal = bk_read_reference(compiler, node, "signal", BK_KIND_SIGNAL);
        trigger.roles = bk_read_labels(compiler, node, "for");
        trigger.wish.reason = reason;
        BK_APPEND(compiler->arena, reason->triggers, trigger);
    }
    for (uint32_t i = 0; i < reason->triggers.count; i++) {
        const BkTrigger *trigger = &reason->triggers.items[i];
        if (trigger->signal)
            BK_APPEND(compiler->arena, ((BkSignal *)trigger->signal)->triggers, trigger);
        else
            BK_APPEND(compiler->arena, compiler->program->triggers, trigger);
    }
}

static void compile_variables(BkCompiler *compiler, BkVariables *variables, const BkDefinition *definition) {
    for (uint32_t i = 0; i < definition->children.count; i++)
        if (bk_kind_of(definition->children.items[i]) != BK_KIND_REQUIRES)
            BK_APPEND(compiler->arena, *variables, bk_compile_variable(compiler, definition->children.items[i]));
}

/* What expressions, agents and calls read while they are compiled. */
static void fill_early(BkCompiler *compiler, void *made, const BkDefinition *definition) {
    switch (definition->kind) {
    case BK_KIND_PACKAGE:
        compile_variables(compiler, &compiler->program->attributes, definition);
        break;
    case BK_KIND_NEED:
        compile_need(compiler, made, definition);
        break;
    case BK_KIND_CURVE:
        compile_points(compiler, made, definition);
        break;
    case BK_KIND_ITEM:
        compile_item(compiler, made, definition->merged);
        break;
    case BK_KIND_EFFECT:
        bk_compile_effect_head(compiler, made, definition);
        break;
    case BK_KIND_SHARED_GRAPH:
        bk_compile_shared_locals(compiler, made, definition);
        break;
    case BK_KIND_ACTION:
        ((BkAction *)made)->minutes = bk_read_number(definition->merged, "for", 0);
        compile_variables(compiler, &((BkAction *)made)->params, definition);
        break;
    default:
        break;
    }
}

static void fill_late(BkCompiler *compiler, void *made, const BkDefinition *definition) {
    BkKindId kind = catalogue_of(definition);
    if (kind == BK_KIND_REASON)
        compile_reason(compiler, made, definition);
    else if (kind == BK_KIND_OBJECT)
        bk_compile_type(compiler, made, definition);
    else if (kind == BK_KIND_SHARED_GRAPH)
        bk_compile_shared_graph(compiler, made, definition);
    else if (kind == BK_KIND_EFFECT)
        bk_compile_effect_parts(compiler, made, definition);
    else if (kind == BK_KIND_SCENE)
        bk_compile_scene(compiler, made, definition);
}

/* An add-on takes over only by naming a scene. Else it is the first, by id, of the first package that has any. */
static const BkScene *starting_scene(BkCompiler *compiler, const char *const *packages) {
    const BkProgram *program = compiler->program;
    const BkScene *best = NULL;
    for (uint32_t i = compiler->model->sources.count; !best && i--;)
        best = bk_read_reference(compiler, package_of(compiler->model->sources.items[i]), "scene", BK_KIND_SCENE);
    for (uint32_t i = 0; !best && i < compiler->model->sources.count; i++)
        for (uint32_t k = 0; k < bk_program_count(program, BK_KIND_SCENE); k++) {
            const BkScene *scene = bk_program_at(program, BK_KIND_SCENE, k);
            if (scene->named.package == packages[i] && (!best || strcmp(scene->named.id, best->named.id) < 0))
                best = scene;
        }
    return best;
}

static void compile_settings(BkProgram *program, const BkNode *package) {
    program->ticks_per_minute = (uint32_t)bk_read_number(package, "ticks_per_minute", 30);
    program->rethink = bk_read_number(package, "rethink", 1);
    program->backoff = bk_read_number(package, "backoff", 10);
    program->within = bk_read_number(package, "within", 100);
}

static void compile_model(BkCompiler *compiler) {
    const BkModel *model = compiler->model;
    const char **packages = BK_NEW_ARRAY(&compiler->scratch, const char *, model->sources.count);
    BkNamed **made = BK_NEW_ARRAY(&compiler->scratch, BkNamed *, model->definitions.count);
    compile_settings(compiler->program, package_of(model->sources.items[0]));
    for (uint32_t i = 0; i < model->sources.count; i++) {
        packages[i] = bk_read_word(compiler, package_of(model->sources.items[i]), "id");
        note_origins(compiler, model->sources.items[i]);
    }
    for (uint32_t i = 0; i < model->definitions.count; i++)
        made[i] = declare(compiler, model->definitions.items[i], packages[model->definitions.items[i]->package]);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        fill_early(compiler, made[i], model->definitions.items[i]);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        fill_late(compiler, made[i], model->definitions.items[i]);
    compiler->program->scene = starting_scene(compiler, packages);
    compiler->program->looks_around = compiler->binder.looks_around;
}

static bool try_to_compile(BkCompiler *compiler) {
    jmp_buf escape;
    compiler->arena->escape = compiler->scratch.escape = &escape;
    bool done = false;
    if (!setjmp(escape)) {
        compile_model(compiler);
        done = true;
    }
    compiler->arena->escape = compiler->scratch.escape = NULL;
    return done;
}

BkProgram *bk_compile(const BkAllocator *allocator, const BkModel *model, bool keep_assets) {
    BkProgram *program = bk_allocate(allocator, 1, sizeof *program);
    if (!program)
        return NULL;
    if (allocator)
        program->arena.allocator = *allocator;
    program->symbols = bk_symbols_after(NULL);
    BkCompiler compiler = {.model = model,
                           .program = program,
                           .arena = &program->arena,
                           .scratch = {.allocator = program->arena.allocator},
                           .binder = {.arena = &program->arena, .symbols = &program->symbols, .program = program},
                           .keep_assets = keep_assets};
    bool done = try_to_compile(&compiler);
    bk_arena_clear(&compiler.scratch);
    if (done)
        return program;
    bk_program_free(program);
    return NULL;
}

void bk_program_free(BkProgram *program) {
    if (!program)
        return;
    BkAllocator allocator = program->arena.allocator;
    bk_arena_clear(&program->arena);
    bk_free(&allocator, program);
}
