/* What definitions consist of, listed without a world. */
#include "api/handles.h"

static BkValue number(double value) {
    return (BkValue){.type = BK_NUMBER, .number = value};
}

static BkPartInfo variable_at(const BkProgram *program, const BkVariables *variables, uint32_t index) {
    if (index >= variables->count)
        return (BkPartInfo){0};
    const BkVariable *variable = &variables->items[index];
    BkValue value = {.type = variable->type,
                     .flag = variable->type == BK_FLAG && variable->start.number != 0,
                     .number = variable->type == BK_NUMBER ? variable->start.number : 0};
    if (variable->type == BK_TEXT)
        value.text = bk_symbol_text(&program->symbols, (BkSymbol)variable->start.bits);
    return (BkPartInfo){.id = bk_symbol_text(&program->symbols, variable->symbol), .value = value};
}

static BkPartInfo advertisement_at(const BkType *type, uint32_t index) {
    for (uint32_t i = 0; i < type->offers.count; i++) {
        const BkInteraction *interaction = type->offers.items[i].interaction;
        if (index < interaction->advertisements.count) {
            const BkAdvertisement *advertisement = &interaction->advertisements.items[index];
            return (BkPartInfo){.id = advertisement->need->curve.named.id,
                                .name = advertisement->need->curve.named.name,
                                .label = interaction->id,
                                .value = number(advertisement->amount)};
        }
        index -= interaction->advertisements.count;
    }
    return (BkPartInfo){0};
}

static BkPartInfo access_at(const BkProgram *program, const BkType *type, uint32_t index) {
    for (uint32_t i = 0; i < type->slots.count; i++) {
        const BkSlot *slot = &type->slots.items[i];
        if (index < slot->access.count)
            return (BkPartInfo){.id = bk_symbol_text(&program->symbols, slot->symbol),
                                .point = slot->access.items[index]};
        index -= slot->access.count;
    }
    return (BkPartInfo){0};
}

/* A tag that is also inherited stands twice in the list. */
static BkPartInfo tag_at(const BkProgram *program, const BkLabels *tags, uint32_t index) {
    for (uint32_t i = 0; tags && i < tags->count; i++)
        if (!bk_labels_have(&(BkLabels){.items = tags->items, .count = i}, tags->items[i]) && !index--)
            return (BkPartInfo){.id = bk_symbol_text(&program->symbols, tags->items[i])};
    return (BkPartInfo){0};
}

static BkPartInfo slot_part(const BkProgram *program, const BkSlot *slot) {
    return (BkPartInfo){.id = bk_symbol_text(&program->symbols, slot->symbol),
                        .point = slot->seat,
                        .capacity = slot->capacity,
                        .line = slot->line};
}

static BkPartInfo need_part(const BkHas *has) {
    const BkNeed *need = has->need;
    return (BkPartInfo){.id = need->curve.named.id,
                        .name = need->curve.named.name,
                        .value = number(has->start),
                        .min = need->min,
                        .max = need->max};
}

/* One with no id if there is none. */
static BkPartInfo part_at(const BkProgram *program, const BkType *type, int32_t kind, uint32_t index) {
    if (kind == BK_PART_INTERACTION && index < type->offers.count) {
        const BkInteraction *interaction = type->offers.items[index].interaction;
        return (BkPartInfo){.id = interaction->id, .name = interaction->name};
    }
    if (kind == BK_PART_NEED && index < type->needs.count)
        return need_part(&type->needs.items[index]);
    if (kind == BK_PART_SLOT && index < type->slots.count)
        return slot_part(program, &type->slots.items[index]);
    if (kind == BK_PART_TEXT && index < type->texts.count) {
        const BkText *text = &type->texts.items[index];
        return (BkPartInfo){.id = text->key, .label = text->language, .value = {.type = BK_TEXT, .text = text->text}};
    }
    if (kind == BK_PART_ASSET && index < type->assets.count)
        return (BkPartInfo){.id = type->assets.items[index].id, .label = type->assets.items[index].asset.kind};
    if (kind == BK_PART_STOCK && index < type->stock.count) {
        const BkSupply *supply = &type->stock.items[index];
        return (BkPartInfo){
            .id = supply->item->named.id, .name = supply->item->named.name, .value = number(supply->count)};
    }
    return kind == BK_PART_ATTRIBUTE       ? variable_at(program, &type->attributes, index)
           : kind == BK_PART_TAG           ? tag_at(program, type->tags, index)
           : kind == BK_PART_ADVERTISEMENT ? advertisement_at(type, index)
           : kind == BK_PART_ACCESS        ? access_at(program, type, index)
                                           : (BkPartInfo){0};
}

BkBool bk_library_part(const BkLibrary *library, const char *definition, int32_t kind, uint32_t index, BkPartInfo *part,
                       size_t size) {
    const BkProgram *program = library ? library->program : NULL;
    const void *found =
        program ? bk_program_find(program, kind == BK_PART_PARAMETER ? BK_KIND_ACTION : BK_KIND_OBJECT, definition)
                : NULL;
    if (!found || !part)
        return false;
    BkPartInfo own = kind == BK_PART_PARAMETER ? variable_at(program, &((const BkAction *)found)->params, index)
                                               : part_at(program, found, kind, index);
    own.name = own.name ? own.name : own.id;
    if (own.id)
        bk_copy_out(part, size, &own, sizeof own);
    return own.id != NULL;
}
