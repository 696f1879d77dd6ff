/* Reading attributes that the checker has passed. */
#include "compile/compiler.h"

#include "base/vector.h"

#include <string.h>

typedef struct BkMemoEntry {
    const void *key, *value;
} BkMemoEntry;

static BkMemoEntry *memo_place(const BkMemo *memo, const void *key) {
    for (uint64_t i = (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32;; i++) {
        BkMemoEntry *entry = &memo->entries[i & (memo->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void *bk_memo_get(const BkCompiler *compiler, const void *key) {
    return compiler->memo.count ? (void *)memo_place(&compiler->memo, key)->value : NULL;
}

void bk_memo_set(BkCompiler *compiler, const void *key, const void *value) {
    BkMemo *memo = &compiler->memo;
    if (memo->count >= memo->capacity / 2) {
        BkMemo larger = {.count = memo->count, .capacity = memo->capacity ? memo->capacity * 4 : 256};
        larger.entries = BK_NEW_ARRAY(&compiler->scratch, BkMemoEntry, larger.capacity);
        for (uint32_t i = 0; i < memo->capacity; i++)
            if (memo->entries[i].key)
                *memo_place(&larger, memo->entries[i].key) = memo->entries[i];
        *memo = larger;
    }
    *memo_place(memo, key) = (BkMemoEntry){key, value};
    memo->count++;
}

const BkOrigin *bk_origin_of(const BkCompiler *compiler, const BkNode *node) {
    return bk_memo_get(compiler, node->document);
}

const BkSite *bk_site_new(BkCompiler *compiler, const BkNode *node, const char *text, bool is_graph) {
    BkSite *site = BK_NEW(compiler->arena, BkSite);
    *site = (BkSite){text, bk_origin_of(compiler, node)->file, node->line, compiler->program->sites.count, is_graph};
    BK_APPEND(compiler->arena, compiler->program->sites, site);
    return site;
}

double bk_read_number(const BkNode *node, const char *attribute, double otherwise) {
    const char *text = bk_node_get(node, attribute);
    double number;
    return text && (bk_parse_number(text, &number) || bk_parse_duration(text, &number)) ? number : otherwise;
}

bool bk_read_flag(const BkNode *node, const char *attribute, bool otherwise) {
    const char *text = bk_node_get(node, attribute);
    bool flag;
    return text && bk_parse_flag(text, &flag) ? flag : otherwise;
}

static size_t first_word(const BkNode *node, const char *attribute, const char **word) {
    const char *cursor = bk_node_get(node, attribute);
    size_t length;
    return bk_next_word(&cursor, word, &length) ? length : 0;
}

bool bk_read_is(const BkNode *node, const char *attribute, const char *choice) {
    const char *word;
    size_t length = first_word(node, attribute, &word);
    return length && length == strlen(choice) && memcmp(word, choice, length) == 0;
}

uint32_t bk_read_capacity(const BkNode *node, uint32_t otherwise) {
    return bk_read_is(node, "capacity", "unlimited") ? BK_UNLIMITED
                                                     : (uint32_t)bk_read_number(node, "capacity", otherwise);
}

BkVector bk_read_vector(const BkNode *node, const char *attribute) {
    const char *text = bk_node_get(node, attribute);
    BkVector vector = {0};
    if (text)
        bk_parse_vector(text, strlen(text), &vector);
    return vector;
}

BkVector bk_read_facing(const BkNode *node) {
    const char *text = bk_node_get(node, "facing");
    BkVector facing = {0};
    if (text)
        bk_parse_facing(text, &facing);
    return bk_direction(facing, BK_SOUTH);
}

BkSymbol bk_read_symbol(BkCompiler *compiler, const BkNode *node, const char *attribute) {
    const char *word;
    size_t length = first_word(node, attribute, &word);
    return length ? bk_symbol_span(&compiler->program->symbols, compiler->arena, word, length) : 0;
}

const char *bk_read_word(BkCompiler *compiler, const BkNode *node, const char *attribute) {
    BkSymbol symbol = bk_read_symbol(compiler, node, attribute);
    return symbol ? bk_symbol_text(&compiler->program->symbols, symbol) : NULL;
}

const BkLabels *bk_read_labels(BkCompiler *compiler, const BkNode *node, const char *attribute) {
    const char *text = bk_node_get(node, attribute);
    return text ? bk_labels(&compiler->program->symbols, compiler->arena, text) : NULL;
}

const void *bk_read_reference(BkCompiler *compiler, const BkNode *node, const char *attribute, BkKindId kind) {
    const char *word;
    size_t length = first_word(node, attribute, &word);
    return length ? bk_table_get_span(&compiler->program->catalogues[kind].by_id, word, length) : NULL;
}

const BkExpression *bk_read_expression(BkCompiler *compiler, const BkNode *node, const char *attribute) {
    const char *text = bk_node_get(node, attribute);
    if (!text)
        return NULL;
    const BkTerm *term = bk_model_term(compiler->model, node, attribute);
    /* A `count` is an expression in a node, and a plain number elsewhere. */
    BkTerm number = {.kind = BK_TERM_NUMBER, .type = BK_NUMBER};
    if (!term && !bk_parse_number(text, &number.number))
        return NULL;
    BkExpression *expression = bk_bind(&compiler->binder, term ? term : &number);
    if (expression->operands[0] || bk_kind_judges_run(bk_kind_of(node)))
        expression->site = bk_site_new(compiler, node, bk_arena_copy(compiler->arena, text), false);
    return expression;
}

BkVariable bk_compile_variable(BkCompiler *compiler, const BkNode *node) {
    const BkExpression *value = bk_read_expression(compiler, node, "value");
    int32_t type = bk_type_named(bk_read_word(compiler, node, "type"));
    return (BkVariable){.symbol = bk_read_symbol(compiler, node, "id"),
                        .type = type ? type : BK_NUMBER,
                        .watched = bk_read_flag(node, "watched", false),
                        .tracked = bk_read_flag(node, "tracked", false),
                        .start = value ? value->constant : (BkCell){0},
                        .was = bk_read_labels(compiler, node, "was")};
}

BkWish bk_compile_wish(BkCompiler *compiler, const BkNode *node) {
    BkWish wish = {.reason = bk_read_reference(compiler, node, "reason", BK_KIND_REASON)};
    wish.what = bk_read_expression(compiler, node, "what");
    wish.interaction = bk_read_symbol(compiler, node, "interaction");
    wish.items = bk_read_labels(compiler, node, "items");
    wish.count = bk_read_expression(compiler, node, "count");
    wish.target = bk_read_expression(compiler, node, "target");
    wish.condition = bk_read_expression(compiler, node, bk_node_get(node, "unless") ? "unless" : "when");
    return wish;
}

BkPrefer bk_compile_prefer(BkCompiler *compiler, const BkNode *node) {
    BkPrefer prefer = {.reason = bk_read_reference(compiler, node, "reason", BK_KIND_REASON)};
    prefer.labels = bk_read_labels(compiler, node, "object");
    prefer.what = bk_read_expression(compiler, node, "what");
    prefer.when = bk_read_expression(compiler, node, "when");
    prefer.priority = (int32_t)bk_read_number(node, "priority", 0);
    return prefer;
}

BkSupply bk_compile_supply(BkCompiler *compiler, const BkNode *node) {
    return (BkSupply){bk_read_reference(compiler, node, "item", BK_KIND_ITEM),
                      (uint32_t)bk_read_number(node, "count", 1)};
}

BkAccept bk_compile_accept(BkCompiler *compiler, const BkNode *node) {
    return (BkAccept){bk_read_reference(compiler, node, "reason", BK_KIND_REASON),
                      bk_read_expression(compiler, node, "when")};
}

BkWorks bk_compile_works(BkCompiler *compiler, const BkNode *node) {
    BkReason *reason = (BkReason *)bk_read_reference(compiler, node, "reason", BK_KIND_REASON);
    reason->is_job = compiler->program->uses.jobs = true;
    return (BkWorks){reason, (int32_t)bk_read_number(node, "priority", 1), (int32_t)bk_read_number(node, "urgency", 20),
                     bk_read_expression(compiler, node, "when")};
}

BkBear bk_compile_bear(BkCompiler *compiler, const BkNode *node) {
    const BkEffect *effect = bk_read_reference(compiler, node, "effect", BK_KIND_EFFECT);
    return (BkBear){effect, (uint32_t)bk_min(bk_read_number(node, "stacks", 1), effect->stacks)};
}

BkHear bk_compile_hear(BkCompiler *compiler, const BkNode *node) {
    BkHear hear = {.signal = bk_read_reference(compiler, node, "signal", BK_KIND_SIGNAL)};
    hear.when = bk_read_expression(compiler, node, "when");
    hear.graph = bk_compile_graph(compiler, bk_node_first(node, "graph"));
    return hear;
}
