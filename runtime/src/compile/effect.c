/* Compiling effects. */
#include "compile/compiler.h"

void bk_compile_effect_head(BkCompiler *compiler, BkEffect *effect, const BkDefinition *definition) {
    const BkNode *node = definition->merged;
    BkNeed *need = (BkNeed *)bk_read_reference(compiler, node, "need", BK_KIND_NEED);
    effect->minutes = bk_read_number(node, "for", BK_FOR_EVER);
    effect->speed = bk_read_number(node, "speed", 1);
    effect->stacks = (uint32_t)bk_read_number(node, "stacks", 1);
    effect->then = bk_read_reference(compiler, node, "then", BK_KIND_EFFECT);
    effect->need = need;
    effect->below = bk_read_number(node, "below", 0);
    effect->above = bk_read_number(node, "above", effect->below);
    if (need) {
        BK_APPEND(compiler->arena, need->thresholds, effect);
        compiler->program->uses.thresholds = true;
    }
}

static BkFavour compile_favour(BkCompiler *compiler, const BkNode *node) {
    BkFavour favour = {.need = bk_read_reference(compiler, node, "need", BK_KIND_NEED),
                       .times = bk_read_number(node, "times", 1)};
    favour.labels = bk_read_labels(compiler, node, "object");
    favour.interaction = bk_read_symbol(compiler, node, "interaction");
    return favour;
}

static void compile_part(BkCompiler *compiler, BkEffect *effect, const BkNode *node) {
    BkArena *arena = compiler->arena;
    switch (bk_kind_of(node)) {
    case BK_KIND_DRIFT:
        BK_APPEND(arena, effect->drifts,
                  (BkDrift){bk_read_reference(compiler, node, "need", BK_KIND_NEED), bk_read_number(node, "times", 1),
                            bk_read_number(node, "plus", 0)});
        break;
    case BK_KIND_FAVOUR:
        BK_APPEND(arena, effect->favours, compile_favour(compiler, node));
        break;
    case BK_KIND_PREFER:
        BK_APPEND(arena, effect->prefers, bk_compile_prefer(compiler, node));
        break;
    case BK_KIND_ACCEPT:
        BK_APPEND(arena, effect->accepts, bk_compile_accept(compiler, node));
        break;
    case BK_KIND_HEAR:
        BK_APPEND(arena, effect->hears, bk_compile_hear(compiler, node));
        break;
    case BK_KIND_ASSET:
        BK_APPEND(arena, effect->assets, bk_compile_asset(compiler, node));
        break;
    case BK_KIND_TEXT:
        BK_APPEND(arena, effect->texts, bk_compile_text(compiler, node));
        break;
    default:
        break;
    }
}

void bk_compile_effect_parts(BkCompiler *compiler, BkEffect *effect, const BkDefinition *definition) {
    for (uint32_t i = 0; i < definition->children.count; i++)
        compile_part(compiler, effect, definition->children.items[i]);
    for (uint32_t i = 0; i < effect->hears.count; i++)
        BK_APPEND(compiler->arena, ((BkSignal *)effect->hears.items[i].signal)->effects, effect);
}
