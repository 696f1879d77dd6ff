/* The small parts of a saved world. */
#include "save/reader.h"

#include "tree/utf8.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

void bk_get_damaged(BkReader *r) {
    r->is_damaged = true;
    longjmp(*r->sim->pool.arena.escape, 1);
}

uint64_t bk_get_fixed(BkReader *r, size_t size) {
    bk_require(r, (size_t)(r->end - r->at) >= size);
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)*r->at++ << 8 * i;
    return value;
}

uint64_t bk_get_any(BkReader *r) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        bk_require(r, r->at < r->end && shift < 64);
        value |= (uint64_t)(*r->at & 0x7f) << shift;
        if (*r->at++ < 0x80)
            return value;
    }
}

uint64_t bk_get_up_to(BkReader *r, uint64_t most) {
    uint64_t value = bk_get_any(r);
    bk_require(r, value <= most);
    return value;
}

uint32_t bk_get_count(BkReader *r) {
    uint64_t count = bk_get_up_to(r, INT32_MAX);
    bk_require(r, count <= (size_t)(r->end - r->at));
    return (uint32_t)count;
}

bool bk_get_flag(BkReader *r) {
    return bk_get_up_to(r, 1);
}

double bk_get_number(BkReader *r, double largest) {
    double number = (BkCell){.bits = bk_get_fixed(r, 8)}.number;
    bk_require(r, fabs(number) <= largest);
    return number;
}

int32_t bk_get_integer(BkReader *r) {
    return (int32_t)bk_get_number(r, INT32_MAX - 1);
}

/* An offset can carry a point a little beyond where objects may stand. */
BkVector bk_get_vector(BkReader *r) {
    BkVector vector;
    vector.x = bk_get_number(r, 4 * BK_FAR);
    vector.y = bk_get_number(r, 4 * BK_FAR);
    vector.z = bk_get_number(r, 4 * BK_FAR);
    return vector;
}

/* Games are promised UTF-8. Refusing the save instead would lose a player's work over one name. */
static const char *mended(BkReader *r, const char *text, uint32_t length) {
    uint32_t at = 0;
    while (at < length && !(text[at] & 0x80))
        at++;
    if (at == length)
        return text;
    char *copy = bk_arena_text(&r->sim->pool.arena, text, length);
    while ((at += (uint32_t)bk_utf8_valid_size(copy + at, length - at)) < length)
        copy[at] = '?';
    return copy;
}

BkSymbol bk_get_symbol(BkReader *r) {
    uint32_t length = bk_get_count(r);
    const char *text = (const char *)r->at;
    bk_require(r, !memchr(text, 0, length));
    r->at += length;
    return bk_symbol_span(&r->sim->symbols, &r->sim->pool.arena, mended(r, text, length), length);
}

const char *bk_get_text(BkReader *r) {
    return bk_text(r->sim, bk_get_symbol(r));
}

int32_t bk_get_value(BkReader *r, BkCell *value) {
    int32_t type = (int32_t)bk_get_up_to(r, BK_OBJECT);
    if (type == BK_NUMBER || type == BK_FLAG)
        value->number = type == BK_FLAG ? bk_get_flag(r) : bk_get_number(r, DBL_MAX);
    else
        value->bits = type == BK_TEXT ? bk_get_symbol(r) : type ? bk_get_any(r) : 0;
    return type;
}

BkPursuit bk_get_pursuit(BkReader *r) {
    BkPursuit pursuit;
    pursuit.look_at = bk_get_any(r);
    pursuit.since = bk_get_up_to(r, r->sim->tick);
    pursuit.blocked = bk_get_flag(r);
    pursuit.said = bk_get_flag(r);
    return pursuit;
}

void bk_report_dropped(BkReader *r, const char *what, const char *name, const char *owner) {
    char text[400];
    snprintf(text, sizeof text, "%s '%.150s'%s%.150s is no longer defined", what, name, owner ? " of " : "",
             owner ? owner : "");
    if (bk_table_get(&r->reported, text))
        return;
    bk_table_set(&r->reported, &r->sim->pool.arena, bk_text(r->sim, bk_intern(r->sim, text)), r);
    bk_emit_text(r->sim, BK_EVENT_DROPPED, NULL, NULL, "%s", text);
}

const void *bk_get_definition(BkReader *r, BkKindId kind, bool *is_gone) {
    const char *id = bk_get_text(r);
    const void *definition = bk_program_find_former(r->sim->program, kind, id);
    if (*id && !definition)
        bk_report_dropped(r, bk_kind(kind)->name, id, NULL);
    if (is_gone)
        *is_gone = *id && !definition;
    return definition;
}

const BkOffer *bk_offer_once_called(const BkType *type, BkSymbol interaction) {
    const BkOffer *offer = type ? bk_type_offer(type, interaction) : NULL;
    for (uint32_t i = 0; type && !offer && i < type->offers.count; i++)
        if (bk_labels_have(type->offers.items[i].interaction->was, interaction))
            offer = &type->offers.items[i];
    return offer;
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

void bk_get_misses(BkReader *r, BkMisses *misses) {
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkMiss miss = {.object = bk_get_any(r)};
        const BkType *type = bk_program_find_former(r->sim->program, BK_KIND_OBJECT, bk_get_text(r));
        miss.offer = bk_offer_once_called(type, bk_get_symbol(r));
        miss.until = bk_get_any(r);
        if (miss.offer)
            BK_PUSH(&r->sim->pool, *misses, miss);
    }
}
