/* Compiling graphs. */
#include "compile/compiler.h"

#include <string.h>

typedef BK_LIST(const BkNode *) Children;

static const BkExpression *expression(BkCompiler *compiler, const BkNode *node, const char *attribute) {
    return attribute ? bk_read_expression(compiler, node, attribute) : NULL;
}

static void compile_arguments(BkCompiler *compiler, BkOp *op, const BkNode *node, const BkVariables *params) {
    BK_EACH_CHILD(with, node, "with") {
        BkArgument argument = {bk_variable_index(params, bk_read_symbol(compiler, with, "id")),
                               bk_read_expression(compiler, with, "value")};
        if (argument.param != BK_NO_INDEX && argument.value)
            BK_APPEND(compiler->arena, op->arguments, argument);
    }
}

static uint32_t read_choice(const BkNode *node, const BkField *field) {
    for (uint32_t i = 0; field->choices[i]; i++)
        if (bk_read_is(node, field->name, field->choices[i]))
            return i + 1;
    return 0;
}

static void compile_reference(BkCompiler *compiler, BkOp *op, const BkNode *node, const BkField *field) {
    BkKindId kind = BK_KIND_PACKAGE;
    while (bk_kind_space(kind) != field->space)
        kind++;
    op->definition = bk_read_reference(compiler, node, field->name, kind);
    if (kind == BK_KIND_SHARED_GRAPH || kind == BK_KIND_ACTION)
        compile_arguments(compiler, op, node, kind == BK_KIND_ACTION ? &op->action->params : &op->graph->locals);
}

static void compile_particulars(BkCompiler *compiler, BkOp *op, const BkNode *node, const BkOperands *layout) {
    if (layout->offset && bk_node_get(node, layout->offset)) {
        BkVector *offset = BK_NEW(compiler->arena, BkVector);
        *offset = bk_read_vector(node, layout->offset);
        op->offset = offset;
    }
    if (layout->wish) {
        BkWish *wish = BK_NEW(compiler->arena, BkWish);
        *wish = bk_compile_wish(compiler, node);
        op->wish = wish;
    }
    if (layout->urgency)
        op->urgency = (int32_t)bk_read_number(node, layout->urgency, 50);
    if (layout->choice)
        op->choice = read_choice(node, bk_kind_field(op->kind, layout->choice));
    if (layout->text)
        op->word = bk_symbol(&compiler->program->symbols, compiler->arena, bk_node_get(node, layout->text));
    if (layout->definition)
        compile_reference(compiler, op, node, bk_kind_field(op->kind, layout->definition));
}

static void note_features(BkFeatures *uses, const BkOp *op) {
    if (op->kind == BK_KIND_POST)
        ((BkReason *)op->wish->reason)->is_job = uses->jobs = true;
    if (op->kind == BK_KIND_WAIT && op->signal)
        ((BkSignal *)op->signal)->is_awaited = true;
    uses->signal_radii |= op->kind == BK_KIND_SEND && op->value;
    uses->carrying |= op->kind == BK_KIND_PICK_UP;
}

static void compile_op(BkCompiler *compiler, BkOp *op, const BkNode *node) {
    const BkOperands *layout = &bk_kind(op->kind)->operands;
    op->subject = bk_kind(op->kind)->subject;
    op->line = node->line;
    op->on = expression(compiler, node, "on");
    op->other = expression(compiler, node, layout->other);
    op->second = expression(compiler, node, layout->second);
    op->target = expression(compiler, node, layout->target);
    op->value = expression(compiler, node, layout->value);
    op->minutes = expression(compiler, node, layout->minutes);
    op->variable = expression(compiler, node, layout->variable);
    op->until = expression(compiler, node, "until");
    op->every = op->until ? bk_read_number(node, "every", 0) : 0;
    op->word = layout->word ? bk_read_symbol(compiler, node, layout->word) : 0;
    op->labels = layout->labels ? bk_read_labels(compiler, node, layout->labels) : NULL;
    op->keeps = layout->keeps && bk_read_flag(node, layout->keeps, false);
    compile_particulars(compiler, op, node, layout);
    note_features(&compiler->program->uses, op);
}

static uint32_t read_edge(const BkGraph *graph, const BkTable *ops, const BkNode *node, const char *attribute) {
    const char *cursor = bk_node_get(node, attribute), *word;
    size_t length;
    const BkOp *op = bk_next_word(&cursor, &word, &length) ? bk_table_get_span(ops, word, length) : NULL;
    return op ? (uint32_t)(op - graph->ops) : BK_NO_NODE;
}

static void compile_locals(BkCompiler *compiler, BkGraph *graph, const BkNode *const *children, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        BkKindId kind = bk_kind_of(children[i]);
        if (kind == BK_KIND_PARAM || kind == BK_KIND_LOCAL)
            BK_APPEND(compiler->arena, graph->locals, bk_compile_variable(compiler, children[i]));
    }
}

static void compile_ops(BkCompiler *compiler, BkGraph *graph, const BkNode *head, const BkNode *const *children,
                        uint32_t count) {
    const BkSymbols *symbols = &compiler->program->symbols;
    const BkNode **nodes = BK_NEW_ARRAY(&compiler->scratch, const BkNode *, count);
    BkTable by_id = {0};
    graph->ops = BK_NEW_ARRAY(compiler->arena, BkOp, count - graph->locals.count);
    for (uint32_t i = 0; i < count; i++) {
        BkKindId kind = bk_kind_of(children[i]);
        graph->shape += bk_shape_of(compiler, children[i]);
        if (!bk_kind_is_node(kind))
            continue;
        BkOp *op = &graph->ops[graph->op_count];
        nodes[graph->op_count++] = children[i];
        op->kind = kind;
        op->id = bk_read_symbol(compiler, children[i], "id");
        bk_table_set(&by_id, &compiler->scratch, bk_symbol_text(symbols, op->id), op);
    }
    compiler->binder.locals = &graph->locals;
    for (uint32_t i = 0; i < graph->op_count; i++) {
        compile_op(compiler, &graph->ops[i], nodes[i]);
        graph->ops[i].next = read_edge(graph, &by_id, nodes[i], "next");
        graph->ops[i].otherwise = read_edge(graph, &by_id, nodes[i], "else");
    }
    compiler->binder.locals = NULL;
    graph->start = read_edge(graph, &by_id, head, "start");
    if (graph->start == BK_NO_NODE && graph->op_count)
        graph->start = 0;
    graph->cleanup = read_edge(graph, &by_id, head, "cleanup");
    uint32_t entries[] = {graph->start, graph->cleanup};
    for (size_t i = 0; i < BK_COUNT(entries); i++) {
        const char *id = entries[i] == BK_NO_NODE ? "" : bk_symbol_text(symbols, graph->ops[entries[i]].id);
        graph->shape = bk_hash_bytes(graph->shape, id, strlen(id) + 1);
    }
}

static const char *dotted(BkArena *arena, const char *owner, const char *part) {
    char *text = bk_arena_array(arena, strlen(owner) + strlen(part) + 2, 1);
    bk_stpcpy(bk_stpcpy(bk_stpcpy(text, owner), "."), part);
    return text;
}

static const char *key_of_holder(BkCompiler *compiler, const BkNode *holder) {
    const char *key = bk_read_word(compiler, holder, bk_kind(bk_kind_of(holder))->key_field);
    if (key)
        return key;
    if (!bk_memo_get(compiler, holder)) { /* all of a document's passages are numbered at once */
        uint32_t place = 0;
        BK_EACH_CHILD(passage, holder->parent, holder->name) {
            bk_memo_set(compiler, passage, bk_arena_printf(compiler->arena, "%u", ++place));
        }
    }
    return bk_memo_get(compiler, holder);
}

const BkGraph *bk_compile_graph(BkCompiler *compiler, const BkNode *node) {
    BkGraph *graph = bk_memo_get(compiler, node);
    if (graph)
        return graph;
    graph = BK_NEW(compiler->arena, BkGraph);
    bk_memo_set(compiler, node, graph);
    graph->kind = bk_graph_role(node, bk_kind_of(node));
    graph->owner_kind = bk_kind_of(node->document->root);
    graph->owner = bk_read_word(compiler, node->document->root, "id");
    graph->interaction = bk_kind_of(node) == BK_KIND_GRAPH ? key_of_holder(compiler, node->parent) : NULL;
    const char *name = graph->owner;
    if (graph->kind != BK_KIND_GRAPH)
        name = dotted(compiler->arena, name, bk_kind(graph->kind)->name);
    if (graph->interaction)
        name = dotted(compiler->arena, name, graph->interaction);
    graph->site = bk_site_new(compiler, node, name, true);
    Children children = {0};
    BK_EACH_CHILD(child, node, NULL) {
        BK_APPEND(&compiler->scratch, children, child);
    }
    compile_locals(compiler, graph, children.items, children.count);
    compile_ops(compiler, graph, node, children.items, children.count);
    return graph;
}

void bk_compile_shared_locals(BkCompiler *compiler, BkGraph *graph, const BkDefinition *definition) {
    compile_locals(compiler, graph, definition->children.items, definition->children.count);
}

void bk_compile_shared_graph(BkCompiler *compiler, BkGraph *graph, const BkDefinition *definition) {
    graph->kind = graph->owner_kind = BK_KIND_SHARED_GRAPH;
    graph->owner = graph->named.id;
    graph->site = bk_site_new(compiler, definition->node, graph->owner, true);
    compile_ops(compiler, graph, definition->merged, definition->children.items, definition->children.count);
}
