/* Finding things in a program. */
#include "compile/program.h"

const void *bk_program_find(const BkProgram *program, BkKindId kind, const char *id) {
    return id ? bk_table_get(&program->catalogues[kind].by_id, id) : NULL;
}

const void *bk_program_find_former(const BkProgram *program, BkKindId kind, const char *id) {
    const void *found = bk_program_find(program, kind, id);
    return found || !id ? found : bk_table_get(&program->catalogues[kind].by_former_id, id);
}

const BkMember *bk_type_member(const BkType *type, BkSymbol name) {
    const BkMember *member = type->members.items;
    for (uint32_t count = type->members.count; count > 1; count -= count / 2)
        member += member[count / 2].symbol <= name ? count / 2 : 0;
    return type->members.count && member->symbol == name ? member : NULL;
}

const BkOffer *bk_type_offer(const BkType *type, BkSymbol interaction) {
    for (uint32_t i = 0; i < type->offers.count; i++)
        if (type->offers.items[i].interaction->symbol == interaction)
            return &type->offers.items[i];
    return NULL;
}

bool bk_type_is(const BkType *type, BkSymbol label) {
    for (const BkType *ancestor = type; ancestor; ancestor = ancestor->parent)
        if (ancestor->named.symbol == label)
            return true;
    return type && bk_labels_have(type->tags, label);
}

bool bk_item_is(const BkItem *item, BkSymbol label) {
    return item->named.symbol == label || bk_labels_have(item->tags, label);
}

bool bk_item_is_any(const BkItem *item, const BkLabels *labels) {
    for (uint32_t i = 0; labels && i < labels->count; i++)
        if (bk_item_is(item, labels->items[i]))
            return true;
    return !labels;
}

const BkHear *bk_hear_of(const BkHears *hears, const BkSignal *signal) {
    for (uint32_t i = 0; i < hears->count; i++)
        if (hears->items[i].signal == signal)
            return &hears->items[i];
    return NULL;
}

const BkWorks *bk_works_at(const BkWorksList *works, const BkReason *reason) {
    for (uint32_t i = 0; i < works->count; i++)
        if (works->items[i].reason == reason)
            return &works->items[i];
    return NULL;
}

const BkPlace *bk_scene_place(const BkScene *scene, const char *name) {
    uintptr_t found = scene && name ? (uintptr_t)bk_table_get(&scene->places_by_name, name) : 0;
    return found ? &scene->places.items[found - 1] : NULL;
}

uint32_t bk_variable_index(const BkVariables *variables, BkSymbol name) {
    for (uint32_t i = 0; variables && i < variables->count; i++)
        if (variables->items[i].symbol == name)
            return i;
    return BK_NO_INDEX;
}
