/* Compiling objects and agents. */
#include "base/vector.h"
#include "compile/compiler.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WAIT = 30 };

/* An inherited interaction is compiled once. */
static const BkInteraction *compile_once(BkCompiler *compiler, const BkNode *node) {
    const BkInteraction *made = bk_memo_get(compiler, node);
    if (!made) {
        made = bk_compile_interaction(compiler, node);
        bk_memo_set(compiler, node, made);
    }
    return made;
}

static void add_default_access(BkCompiler *compiler, const BkType *type, BkSlot *slot) {
    BkArena *arena = compiler->arena;
    if (!type->is_solid && !type->is_agent) {
        BK_APPEND(arena, slot->access, (BkVector){0});
        return;
    }
    int width = (int)bk_max(1, -floor(-type->width)), depth = (int)bk_max(1, -floor(-type->depth));
    for (int x = 0; x < width; x++)
        BK_APPEND(arena, slot->access, (BkVector){x, depth, 0});
    for (int y = 0; y < depth; y++) {
        BK_APPEND(arena, slot->access, (BkVector){-1, y, 0});
        BK_APPEND(arena, slot->access, (BkVector){width, y, 0});
    }
    for (int x = 0; x < width; x++)
        BK_APPEND(arena, slot->access, (BkVector){x, -1, 0});
}

static void add_slot(BkCompiler *compiler, BkType *type, BkSlot slot) {
    if (!slot.access.count)
        add_default_access(compiler, type, &slot);
    for (uint32_t i = 0; i < slot.access.count; i++)
        type->reach = bk_max(type->reach, bk_length(slot.access.items[i]));
    BK_APPEND(compiler->arena, type->slots, slot);
}

static BkSlot compile_slot(BkCompiler *compiler, const BkNode *node) {
    BkSlot slot = {.symbol = bk_read_symbol(compiler, node, "id"),
                   .seat = bk_read_vector(node, "seat"),
                   .facing = bk_read_facing(node),
                   .capacity = bk_read_capacity(node, 1),
                   .line = (uint32_t)bk_read_number(node, "line", 0),
                   .wait = bk_read_number(node, "wait", DEFAULT_WAIT)};
    slot.was = bk_read_labels(compiler, node, "was");
    BkVector step = bk_read_vector(node, "line_step");
    if (step.x != 0 || step.y != 0) {
        BkVector *kept = BK_NEW(compiler->arena, BkVector);
        *kept = step;
        slot.line_step = kept;
        compiler->program->uses.line_steps = true;
    }
    for (const char *text = bk_node_get(node, "access"); text && *text;) {
        size_t length = strcspn(text, ",");
        BkVector point;
        if (bk_parse_vector(text, length, &point))
            BK_APPEND(compiler->arena, slot.access, point);
        text += length + (text[length] == ',');
    }
    return slot;
}

static BkPassage compile_passage(BkCompiler *compiler, const BkNode *node) {
    const BkNode *graph = bk_node_first(node, "graph");
    BkPassage passage = {.symbol = bk_read_symbol(compiler, node, "id"),
                         .from = bk_read_vector(node, "from"),
                         .to = bk_read_vector(node, "to"),
                         .cost = bk_read_number(node, "cost", 0),
                         .capacity = bk_read_capacity(node, BK_UNLIMITED),
                         .is_two_way = bk_read_flag(node, "both", true)};
    passage.length =
        bk_length((BkVector){passage.to.x - passage.from.x, passage.to.y - passage.from.y, 0}) + passage.cost;
    passage.was = bk_read_labels(compiler, node, "was");
    passage.roles = bk_read_labels(compiler, node, "for");
    passage.when = bk_read_expression(compiler, node, "when");
    passage.graph = graph ? bk_compile_graph(compiler, graph) : NULL;
    compiler->program->uses.passages = true;
    return passage;
}

static const BkExpression *compile_opaque(BkCompiler *compiler, const BkNode *node) {
    const BkExpression *opaque = bk_read_expression(compiler, node, "opaque");
    if (!opaque || (opaque->kind == BK_TERM_FLAG && opaque->constant.number == 0))
        return NULL;
    compiler->program->uses.opaque = true;
    return opaque;
}

BkText bk_compile_text(BkCompiler *compiler, const BkNode *node) {
    const char *own = bk_origin_of(compiler, node)->language, *language = bk_read_word(compiler, node, "language");
    return (BkText){bk_read_word(compiler, node, "key"), language ? language : own,
                    bk_arena_copy(compiler->arena, node->text ? node->text : ""),
                    !language || strcmp(language, own) == 0};
}

BkTypeAsset bk_compile_asset(BkCompiler *compiler, const BkNode *node) {
    BkTypeAsset asset = {.id = bk_read_word(compiler, node, "id")};
    asset.asset.kind = bk_read_word(compiler, node, "kind");
    asset.asset.file = bk_arena_copy(compiler->arena, bk_node_get(node, "file"));
    asset.asset.uri = bk_arena_copy(compiler->arena, bk_node_get(node, "uri"));
    if (!asset.asset.file || !compiler->keep_assets)
        return asset;
    const BkSourceAsset *found = bk_source_asset(bk_origin_of(compiler, node)->source, asset.asset.file);
    for (uint32_t i = 0; !found && i < compiler->model->sources.count; i++)
        found = bk_source_asset(compiler->model->sources.items[i], asset.asset.file);
    asset.blob = found ? found->blob : NULL;
    return asset;
}

static void compile_agent_part(BkCompiler *compiler, BkType *type, const BkNode *node, BkKindId kind) {
    BkArena *arena = compiler->arena;
    if (kind == BK_KIND_HAS) {
        const BkNeed *need = bk_read_reference(compiler, node, "need", BK_KIND_NEED);
        BK_APPEND(arena, type->members, (BkMember){need->curve.named.symbol, BK_NUMBER, true, type->needs.count});
        BK_APPEND(arena, type->needs,
                  (BkHas){need, bk_clamp(bk_read_number(node, "start", need->start), need->min, need->max),
                          bk_read_number(node, "per_hour", need->per_hour)});
        type->has_thresholds |= need->thresholds.count > 0;
    } else if (kind == BK_KIND_CHOICE) {
        type->top = (uint32_t)bk_read_number(node, "top", 1);
        type->threshold = bk_read_number(node, "threshold", 0);
        type->within = bk_read_number(node, "within", type->within);
        type->has_free_will = bk_read_flag(node, "enabled", true);
    } else if (kind == BK_KIND_PREFER) {
        BK_APPEND(arena, type->prefers, bk_compile_prefer(compiler, node));
    } else if (kind == BK_KIND_ACCEPT) {
        BK_APPEND(arena, type->accepts, bk_compile_accept(compiler, node));
    } else if (kind == BK_KIND_WORKS) {
        BK_APPEND(arena, type->works, bk_compile_works(compiler, node));
    } else if (kind == BK_KIND_BEAR) {
        BK_APPEND(arena, type->bears, bk_compile_bear(compiler, node));
    }
}

static void compile_part(BkCompiler *compiler, BkType *type, const BkNode *node) {
    BkArena *arena = compiler->arena;
    BkKindId kind = bk_kind_of(node);
    switch (kind) {
    case BK_KIND_ATTRIBUTE: {
        BkVariable attribute = bk_compile_variable(compiler, node);
        BK_APPEND(arena, type->members, (BkMember){attribute.symbol, attribute.type, false, type->attributes.count});
        BK_APPEND(arena, type->attributes, attribute);
        break;
    }
    case BK_KIND_SLOT:
        add_slot(compiler, type, compile_slot(compiler, node));
        break;
    case BK_KIND_STOCK:
        BK_APPEND(arena, type->stock, bk_compile_supply(compiler, node));
        break;
    case BK_KIND_ASSET:
        BK_APPEND(arena, type->assets, bk_compile_asset(compiler, node));
        break;
    case BK_KIND_TEXT:
        BK_APPEND(arena, type->texts, bk_compile_text(compiler, node));
        break;
    case BK_KIND_INTERACTION:
        BK_APPEND(arena, type->offers,
                  (BkOffer){.type = type, .interaction = compile_once(compiler, node), .index = type->offers.count});
        break;
    case BK_KIND_HEAR: {
        BkHear hear = bk_compile_hear(compiler, node);
        BK_APPEND(arena, type->hears, hear);
        BK_APPEND(arena, ((BkSignal *)hear.signal)->types, type);
        break;
    }
    case BK_KIND_PASSAGE:
        BK_APPEND(arena, type->passages, compile_passage(compiler, node));
        break;
    case BK_KIND_INIT:
        type->init = bk_compile_graph(compiler, node);
        break;
    case BK_KIND_MAIN:
        type->main = bk_compile_graph(compiler, node);
        break;
    default:
        compile_agent_part(compiler, type, node, kind);
        break;
    }
}

static int by_number(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

/* In the order of the type's slots, each once. */
static void give_named_slots(BkCompiler *compiler, BkOffer *offer, const BkTable *by_id) {
    const BkLabels *named = offer->interaction->slots;
    uint32_t *slots = BK_NEW_ARRAY(compiler->arena, uint32_t, named->count), count = 0;
    for (uint32_t i = 0; i < named->count; i++) {
        const uint32_t *index = bk_table_get(by_id, bk_symbol_text(&compiler->program->symbols, named->items[i]));
        if (index)
            slots[count++] = *index;
    }
    qsort(slots, count, sizeof *slots, by_number);
    for (uint32_t i = 0; i < count; i++)
        if (!i || slots[i] != slots[offer->slot_count - 1])
            slots[offer->slot_count++] = slots[i];
    offer->slots = slots;
}

static BkSlotRow joined(BkSlotRow a, BkSlotRow b) {
    return (BkSlotRow){bk_min(a.west, b.west), bk_max(a.east, b.east), bk_min(a.north, b.north),
                       bk_max(a.south, b.south)};
}

static const BkSlotRow *rows_of(BkCompiler *compiler, const BkOffer *offer) {
    if (offer->slot_count <= 2 * BK_SLOTS_IN_ROW)
        return NULL;
    uint32_t first = bk_first_row(offer), end = first + (offer->slot_count - 1) / BK_SLOTS_IN_ROW + 1;
    BkSlotRow *rows = BK_NEW_ARRAY(compiler->arena, BkSlotRow, 2 * (size_t)first);
    for (uint32_t i = 0; i < 2 * first; i++)
        rows[i] = (BkSlotRow){INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (uint32_t i = 0; i < offer->slot_count; i++) {
        const BkSlot *slot = &offer->type->slots.items[offer->slots[i]];
        BkSlotRow *row = &rows[first + i / BK_SLOTS_IN_ROW];
        for (const BkVector *at = slot->access.items; at < slot->access.items + slot->access.count; at++)
            *row = joined(*row, (BkSlotRow){at->x, at->x, at->y, at->y});
    }
    for (uint32_t i = end - 1; i > 1; i--)
        rows[i / 2] = joined(rows[i / 2], rows[i]);
    return rows;
}

static void give_slots(BkCompiler *compiler, BkType *type) {
    uint32_t *all = BK_NEW_ARRAY(compiler->arena, uint32_t, type->slots.count);
    const BkSlotRow *all_rows = NULL;
    BkTable by_id = {0};
    for (uint32_t i = 0; i < type->slots.count; i++) {
        all[i] = i;
        type->has_lines |= type->slots.items[i].line > 0;
        type->has_rows |= type->slots.items[i].line_step != NULL;
    }
    for (uint32_t k = 0; k < type->offers.count; k++) {
        BkOffer *offer = &type->offers.items[k];
        if (offer->interaction->is_self)
            continue;
        if (!offer->interaction->slots) {
            offer->slots = all;
            offer->slot_count = type->slots.count;
            offer->rows = all_rows = all_rows ? all_rows : rows_of(compiler, offer);
            continue;
        }
        for (uint32_t i = by_id.count; i < type->slots.count; i++)
            bk_table_set(&by_id, &compiler->scratch,
                         bk_symbol_text(&compiler->program->symbols, type->slots.items[i].symbol), &all[i]);
        give_named_slots(compiler, offer, &by_id);
        offer->rows = rows_of(compiler, offer);
    }
}

static void publish_offer(BkCompiler *compiler, const BkOffer *offer) {
    const BkInteraction *interaction = offer->interaction;
    if (interaction->advertisements.count)
        BK_APPEND(compiler->arena, compiler->program->advertisers, offer);
    for (uint32_t i = 0; i < interaction->serves.count; i++) {
        BkOffers *offers = &((BkReason *)interaction->serves.items[i].reason)->offers;
        if (!offers->count || offers->items[offers->count - 1] != offer)
            BK_APPEND(compiler->arena, *offers, offer);
    }
}

static int by_symbol(const void *a, const void *b) {
    BkSymbol x = ((const BkMember *)a)->symbol, y = ((const BkMember *)b)->symbol;
    return (x > y) - (x < y);
}

void bk_compile_type(BkCompiler *compiler, BkType *type, const BkDefinition *definition) {
    const BkNode *node = definition->merged;
    BkVector size = bk_node_get(node, "size") ? bk_read_vector(node, "size") : (BkVector){1, 1, 0};
    type->parent =
        definition->parent ? bk_program_find(compiler->program, BK_KIND_OBJECT, definition->parent->id) : NULL;
    type->tags = bk_read_labels(compiler, node, "tags");
    type->file = bk_origin_of(compiler, definition->node)->file;
    type->line = definition->node->line;
    type->is_agent = definition->kind == BK_KIND_AGENT;
    type->is_physical = bk_read_flag(node, "physical", true);
    type->is_solid = type->is_physical && !type->is_agent && bk_read_flag(node, "solid", false);
    type->is_auto = bk_read_flag(node, "auto", false);
    type->opaque = compile_opaque(compiler, node);
    type->width = size.x;
    type->depth = size.y;
    type->speed = type->is_agent ? bk_read_number(node, "speed", 20) : 0;
    type->has_free_will = type->is_agent;
    type->top = 1;
    type->within = compiler->program->within;
    for (uint32_t i = 0; i < definition->children.count; i++)
        compile_part(compiler, type, definition->children.items[i]);
    if (!type->slots.count)
        add_slot(compiler, type,
                 (BkSlot){.symbol = bk_symbol(&compiler->program->symbols, compiler->arena, "main"),
                          .facing = BK_SOUTH,
                          .capacity = type->is_physical ? 1 : BK_UNLIMITED,
                          .wait = DEFAULT_WAIT});
    if (type->members.count > 1)
        qsort(type->members.items, type->members.count, sizeof *type->members.items, by_symbol);
    give_slots(compiler, type);
    for (uint32_t i = 0; i < type->offers.count; i++)
        publish_offer(compiler, &type->offers.items[i]);
}
