/* The compiler's state, and the reading of attributes that the checker has passed. A failed allocation escapes. */
#pragma once

#include "check/values.h"
#include "compile/program.h"

/* What was made of a node or document of the sources. */
typedef struct BkMemo {
    struct BkMemoEntry *entries;
    uint32_t count, capacity;
} BkMemo;

typedef struct BkOrigin {
    const char *file, *language;
    const BkSource *source;
} BkOrigin;

typedef struct BkCompiler {
    const BkModel *model;
    BkProgram *program;
    BkArena *arena;  /* the program's */
    BkArena scratch; /* gone when the program is done */
    BkBinder binder;
    BkMemo memo;
    bool keep_assets;
} BkCompiler;

void *bk_memo_get(const BkCompiler *compiler, const void *key);
void bk_memo_set(BkCompiler *compiler, const void *key, const void *value);
const BkOrigin *bk_origin_of(const BkCompiler *compiler, const BkNode *node);
const BkSite *bk_site_new(BkCompiler *compiler, const BkNode *node, const char *text, bool is_graph);

/* Where the attribute is absent, these give `otherwise` or nothing. */
double bk_read_number(const BkNode *node, const char *attribute, double otherwise); /* or a duration */
uint32_t bk_read_capacity(const BkNode *node, uint32_t otherwise);
bool bk_read_flag(const BkNode *node, const char *attribute, bool otherwise);
bool bk_read_is(const BkNode *node, const char *attribute, const char *choice);
BkVector bk_read_vector(const BkNode *node, const char *attribute);
BkVector bk_read_facing(const BkNode *node); /* of length 1; south if absent */
BkSymbol bk_read_symbol(BkCompiler *compiler, const BkNode *node, const char *attribute);
const char *bk_read_word(BkCompiler *compiler, const BkNode *node, const char *attribute);
const BkLabels *bk_read_labels(BkCompiler *compiler, const BkNode *node, const char *attribute);
const void *bk_read_reference(BkCompiler *compiler, const BkNode *node, const char *attribute, BkKindId kind);
const BkExpression *bk_read_expression(BkCompiler *compiler, const BkNode *node, const char *attribute);

BkVariable bk_compile_variable(BkCompiler *compiler, const BkNode *node);
BkWish bk_compile_wish(BkCompiler *compiler, const BkNode *node);
BkPrefer bk_compile_prefer(BkCompiler *compiler, const BkNode *node);
BkSupply bk_compile_supply(BkCompiler *compiler, const BkNode *node);
BkAccept bk_compile_accept(BkCompiler *compiler, const BkNode *node);
BkWorks bk_compile_works(BkCompiler *compiler, const BkNode *node);
BkBear bk_compile_bear(BkCompiler *compiler, const BkNode *node);
BkHear bk_compile_hear(BkCompiler *compiler, const BkNode *node);
BkText bk_compile_text(BkCompiler *compiler, const BkNode *node);
BkTypeAsset bk_compile_asset(BkCompiler *compiler, const BkNode *node);

const BkGraph *bk_compile_graph(BkCompiler *compiler, const BkNode *node); /* once, however many inherit it */
void bk_compile_shared_locals(BkCompiler *compiler, BkGraph *graph, const BkDefinition *definition);
void bk_compile_shared_graph(BkCompiler *compiler, BkGraph *graph, const BkDefinition *definition);
const BkInteraction *bk_compile_interaction(BkCompiler *compiler, const BkNode *node);
void bk_compile_type(BkCompiler *compiler, BkType *type, const BkDefinition *definition);
void bk_compile_effect_head(BkCompiler *compiler, BkEffect *effect, const BkDefinition *definition);
void bk_compile_effect_parts(BkCompiler *compiler, BkEffect *effect, const BkDefinition *definition);
void bk_compile_scene(BkCompiler *compiler, BkScene *scene, const BkDefinition *definition);
uint64_t bk_shape_of(const BkCompiler *compiler, const BkNode *node); /* of its attributes and children */
