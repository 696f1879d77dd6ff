/* What a saved world names, and how that is found again under changed packages. */
#include "save/names.h"

#include "sim/world/events.h"

#include <stdio.h>

void bk_report_dropped(BkReader *r, const char *what, const char *name, const char *owner) {
    char text[400];
    snprintf(text, sizeof text, "%s '%.150s'%s%.150s is no longer defined", what, name, owner ? " of " : "",
             owner ? owner : "");
    if (bk_table_get(&r->reported, text))
        return;
    bk_table_set(&r->reported, &r->sim->pool.arena, bk_text(r->sim, bk_intern(r->sim, text)), r);
    bk_emit_text(r->sim, BK_EVENT_DROPPED, NULL, NULL, "%s", text);
}

void bk_put_name(BkWriter *w, const void *definition) {
    bk_put_text(w, definition ? ((const BkNamed *)definition)->id : NULL);
}

const void *bk_find_former(BkReader *r, BkKindId kind, BkSymbol id) {
    BkFound *found = &r->found[id % BK_COUNT(r->found)];
    if (id && (found->id != id || found->kind != kind))
        *found = (BkFound){id, kind, bk_program_find_former(r->sim->program, kind, bk_text(r->sim, id))};
    return id ? found->definition : NULL;
}

const void *bk_get_definition(BkReader *r, BkKindId kind, bool *is_gone) {
    BkSymbol id = bk_get_symbol(r);
    const void *definition = bk_find_former(r, kind, id);
    if (id && !definition)
        bk_report_dropped(r, bk_kind(kind)->name, bk_text(r->sim, id), NULL);
    if (is_gone)
        *is_gone = id && !definition;
    return definition;
}

const BkOffer *bk_offer_once_called(const BkType *type, BkSymbol interaction) {
    const BkOffer *offer = type ? bk_type_offer(type, interaction) : NULL;
    for (uint32_t i = 0; type && !offer && i < type->offers.count; i++)
        if (bk_labels_have(type->offers.items[i].interaction->was, interaction))
            offer = &type->offers.items[i];
    return offer;
}

void bk_put_offer(BkWriter *w, const BkOffer *offer) {
    bk_put_name(w, offer->type);
    bk_put_text(w, offer->interaction->id);
}

const BkOffer *bk_get_offer(BkReader *r) {
    const BkType *type = bk_find_former(r, BK_KIND_OBJECT, bk_get_symbol(r));
    return bk_offer_once_called(type, bk_get_symbol(r));
}

void bk_put_variables(BkWriter *w, const BkVariables *variables, const BkCell *values) {
    bk_put(w, variables->count);
    for (uint32_t i = 0; i < variables->count; i++) {
        bk_put_symbol(w, variables->items[i].symbol);
        bk_put_value(w, variables->items[i].type, values[i]);
    }
}

/* `hint` is where it stands if nothing has changed. */
static uint32_t find_variable(const BkVariables *variables, BkSymbol name, int32_t type, uint32_t hint) {
    if (hint < variables->count && variables->items[hint].symbol == name && variables->items[hint].type == type)
        return hint;
    uint32_t former = BK_NO_INDEX;
    for (uint32_t i = 0; i < variables->count; i++) {
        if (variables->items[i].type == type && variables->items[i].symbol == name)
            return i;
        if (variables->items[i].type == type && bk_labels_have(variables->items[i].was, name))
            former = i;
    }
    return former;
}

void bk_get_variables(BkReader *r, const BkVariables *variables, BkCell *values, const char *owner) {
    for (uint32_t i = 0, count = bk_get_count(r); i < count; i++) {
        BkSymbol name = bk_get_symbol(r);
        BkCell value;
        int32_t type = bk_get_value(r, &value);
        uint32_t index = variables ? find_variable(variables, name, type, i) : BK_NO_INDEX;
        if (index != BK_NO_INDEX)
            values[index] = value;
        else if (owner)
            bk_report_dropped(r, "attribute", bk_text(r->sim, name), owner);
    }
}
