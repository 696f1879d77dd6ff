/* Compiling interactions. */
#include "compile/compiler.h"

static const BkGather *compile_gather(BkCompiler *compiler, const BkNode *node) {
    BkGather *gather = BK_NEW(compiler->arena, BkGather);
    *gather = (BkGather){(uint32_t)bk_read_number(node, "min", 2), (uint32_t)bk_read_number(node, "max", BK_UNLIMITED),
                         bk_read_number(node, "radius", 10), bk_read_number(node, "wait", 15)};
    compiler->program->uses.gatherings = true;
    return gather;
}

static void compile_part(BkCompiler *compiler, BkInteraction *interaction, const BkNode *node) {
    BkArena *arena = compiler->arena;
    switch (bk_kind_of(node)) {
    case BK_KIND_ADVERTISE:
        BK_APPEND(arena, interaction->advertisements,
                  (BkAdvertisement){bk_read_reference(compiler, node, "need", BK_KIND_NEED),
                                    bk_read_number(node, "amount", 0), bk_read_expression(compiler, node, "scale")});
        break;
    case BK_KIND_SERVE:
        BK_APPEND(arena, interaction->serves,
                  (BkServe){bk_read_reference(compiler, node, "reason", BK_KIND_REASON),
                            (int32_t)bk_read_number(node, "priority", 1), bk_read_expression(compiler, node, "when")});
        break;
    case BK_KIND_FIRST:
        BK_APPEND(arena, interaction->firsts, bk_compile_wish(compiler, node));
        break;
    case BK_KIND_THEN:
        BK_APPEND(arena, interaction->thens, bk_compile_wish(compiler, node));
        break;
    case BK_KIND_GATHER:
        interaction->gather = compile_gather(compiler, node);
        break;
    case BK_KIND_GRAPH:
        interaction->graph = bk_compile_graph(compiler, node);
        break;
    default:
        break;
    }
}

static uint16_t item_bits(const BkProgram *program, const BkLabels *labels) {
    enum { FEW = 64 }; /* past which most bits would be set anyway */
    uint32_t count = bk_program_count(program, BK_KIND_ITEM);
    uint16_t bits = count > FEW ? UINT16_MAX : 0;
    for (uint32_t i = 0; count <= FEW && i < count; i++)
        if (bk_item_is_any(bk_program_at(program, BK_KIND_ITEM, i), labels))
            bits |= bk_item_bit(i);
    return bits;
}

static bool is_for_all(const BkInteraction *interaction) {
    for (uint32_t i = 0; i < interaction->serves.count; i++)
        if (interaction->serves.items[i].when)
            return false;
    for (uint32_t i = 0; i < interaction->advertisements.count; i++)
        if (interaction->advertisements.items[i].scale)
            return false;
    return !interaction->when && !interaction->roles && !interaction->own_area && !interaction->is_self &&
           interaction->owned != BK_OWNED_MINE;
}

const BkInteraction *bk_compile_interaction(BkCompiler *compiler, const BkNode *node) {
    BkInteraction *interaction = BK_NEW(compiler->arena, BkInteraction);
    interaction->symbol = bk_read_symbol(compiler, node, "id");
    interaction->id = bk_symbol_text(&compiler->program->symbols, interaction->symbol);
    interaction->name = bk_arena_copy(compiler->arena, bk_node_get(node, "name"));
    interaction->was = bk_read_labels(compiler, node, "was");
    interaction->roles = bk_read_labels(compiler, node, "for");
    interaction->items = bk_read_labels(compiler, node, "items");
    interaction->slots = bk_read_labels(compiler, node, "slot");
    interaction->when = bk_read_expression(compiler, node, "when");
    interaction->count = (uint32_t)bk_read_number(node, "count", 1);
    if (interaction->items && interaction->count)
        interaction->item_bits = item_bits(compiler->program, interaction->items);
    if (bk_read_is(node, "owned", "mine"))
        interaction->owned = BK_OWNED_MINE;
    else if (bk_read_is(node, "owned", "ignore"))
        interaction->owned = BK_OWNED_IGNORE;
    interaction->claims_all = bk_read_is(node, "claim", "all");
    interaction->own_area = bk_read_is(node, "area", "own");
    interaction->interruptible = bk_read_flag(node, "interruptible", true);
    interaction->is_self = bk_read_flag(node, "self", false);
    interaction->walks = !interaction->is_self && bk_read_flag(node, "walk", true);
    interaction->weight = bk_read_number(node, "weight", 1);
    interaction->attenuation = bk_read_number(node, "attenuation", 0.1);
    interaction->lockout = bk_read_number(node, "lockout", 0);
    BK_EACH_CHILD(child, node, NULL) {
        compile_part(compiler, interaction, child);
    }
    interaction->is_for_all = is_for_all(interaction);
    return interaction;
}
