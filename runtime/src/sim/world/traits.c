/* What an object is and has: labels, attributes, an owner, a group, relations and memories. */
#include "sim/world/traits.h"

#include "sim/world/areas.h"
#include "sim/world/awaiting.h"
#include "sim/world/effects.h"
#include "sim/world/events.h"
#include "sim/world/lookouts.h"
#include "sim/world/needs.h"
#include "sim/world/objects.h"

static BkTag *find_tag(const BkObject *object, BkSymbol symbol) {
    for (uint32_t i = 0; object->extra && i < object->extra->tags.count; i++)
        if (object->extra->tags.items[i].symbol == symbol)
            return &object->extra->tags.items[i];
    return NULL;
}

bool bk_is(const BkObject *object, BkSymbol label) {
    const BkBorneList *effects = bk_effects_of(object);
    for (uint32_t i = 0; effects && i < effects->count; i++)
        if (effects->items[i].effect->named.symbol == label)
            return true;
    const BkTag *tag = find_tag(object, label);
    return tag ? tag->present : bk_type_is(object->type, label);
}

BkMatch bk_match_label(const BkSim *sim, const BkType *type, BkSymbol label) {
    if (label < sim->words.count && bk_may_differ(&sim->words.items[label], type))
        return BK_MAY_MATCH;
    return bk_type_is(type, label) ? BK_ALWAYS_MATCHES : BK_NEVER_MATCHES;
}

BkMatch bk_match_labels(const BkSim *sim, const BkType *type, const BkLabels *labels) {
    BkMatch match = labels ? BK_NEVER_MATCHES : BK_ALWAYS_MATCHES;
    for (uint32_t i = 0; labels && i < labels->count; i++) {
        BkMatch one = bk_match_label(sim, type, labels->items[i]);
        match = one > match ? one : match;
    }
    return match;
}

void bk_count_label(BkSim *sim, const BkObject *object, BkSymbol label, bool is_gained, int by) {
    if (by > 0 && !bk_may_differ(&sim->words.items[label], object->type) &&
        bk_program_count(sim->program, BK_KIND_EFFECT))
        bk_renew_supply(sim); /* an effect may favour the label */
    sim->words.items[label].gainers |= bk_type_bit(object->type);
    sim->words.items[label].gains++;
    sim->words.items[label].tags += (uint32_t)by;
    sim->words.items[label].gained += is_gained ? by : -by;
    bk_wake_world_awaiters(sim, BK_TOPIC_LABEL, label);
}

void bk_note_value(BkSim *sim, BkObject *object) {
    BkHerd *herd = bk_herd(sim, object->type);
    if (herd->sieves.count) {
        bk_grid_mark(&herd->grid, object, 0, BK_SIEVE_MARKS);
        object->is_unsifted = true;
    }
    bk_wake_awaiters(sim, object);
}

void bk_note_change(BkSim *sim, BkObject *object) {
    const BkExtra *extra = object->extra;
    const BkBorneList *effects = bk_effects_of(object);
    if (!object->entry) /* it is still being prepared, or going */
        return;
    uint32_t marks = (object->disabled ? 0 : BK_MARK_ENABLED) | (bk_owner(sim, object) ? 0 : BK_MARK_UNOWNED) |
                     (object->claims ? BK_MARK_CLAIMED : 0);
    for (uint32_t i = 0; extra && i < extra->tags.count; i++)
        marks |= bk_label_mark(extra->tags.items[i].symbol);
    for (uint32_t i = 0; effects && i < effects->count; i++)
        marks |= bk_label_mark(effects->items[i].effect->named.symbol);
    for (uint32_t i = 0; extra && i < extra->stock.count; i++)
        if (extra->stock.items[i].count)
            marks |= (uint32_t)bk_item_bit(extra->stock.items[i].item) << BK_FIRST_ITEM_MARK;
    bk_grid_mark(&bk_herd(sim, object->type)->grid, object,
                 ~(BK_MARK_PRESENT | BK_MARK_UNLOCKED | BK_MARK_PLACE | BK_MARK_ROOM | BK_SIEVE_MARKS), marks);
    bk_note_value(sim, object);
    if (sim->lookouts.count)
        bk_alert_lookouts(sim, object);
}

void bk_set_world_value(BkSim *sim, uint32_t index, BkCell value) {
    if (sim->values[index].bits != value.bits)
        bk_wake_world_awaiters(sim, BK_TOPIC_VALUE, index);
    sim->values[index] = value;
}

bool bk_is_any(const BkObject *object, const BkLabels *labels) {
    for (uint32_t i = 0; labels && i < labels->count; i++)
        if (bk_is(object, labels->items[i]))
            return true;
    return !labels;
}

/* The list holds only what differs from the definition. A definition's id is no tag, and cannot be taken away. */
void bk_set_tag(BkSim *sim, BkObject *object, BkSymbol symbol, bool present) {
    BkTag *tag = find_tag(object, symbol);
    if (bk_is(object, symbol) == present || (!tag && !present && !bk_labels_have(object->type->tags, symbol)))
        return;
    BkExtra *extra = bk_extra(sim, object);
    bk_word_for_writing(sim, symbol);
    if (tag) {
        bk_count_label(sim, object, symbol, tag->present, -1);
        BK_REMOVE(extra->tags, (uint32_t)(tag - extra->tags.items), 1);
    } else {
        BK_PUSH(&sim->pool, extra->tags, (BkTag){symbol, present});
        bk_count_label(sim, object, symbol, present, 1);
    }
    bk_note_change(sim, object);
    bk_poke(sim, object); /* a trigger may be for it now */
}

BkCell bk_get(const BkSim *sim, const BkObject *object, const BkMember *member) {
    if (member->is_need)
        return (BkCell){.number = bk_need(sim, object, member->index)};
    BkCell value = object->values[member->index];
    return member->type == BK_OBJECT ? (BkCell){.bits = bk_id_if_alive(sim, value.bits)} : value;
}

void bk_set(BkSim *sim, BkObject *object, const BkMember *member, BkCell value) {
    if (member->is_need) {
        bk_need_set(sim, object, member->index, value.number);
        return;
    }
    bool is_news =
        object->type->attributes.items[member->index].watched && object->values[member->index].bits != value.bits;
    BkEvent *event = is_news ? bk_emit(sim, BK_EVENT_ATTRIBUTE_SET, NULL, object) : NULL;
    if (event)
        event->attribute = bk_text(sim, member->symbol);
    if (!object->agent && member->symbol < sim->words.count)
        sim->words.items[member->symbol].changes++;
    if (object->values[member->index].bits == value.bits)
        return;
    bk_note_value(sim, object);
    if (sim->areas.summed >> member->symbol % 64 & 1)
        bk_wake_area_watchers(sim, object->position);
    object->values[member->index] = value;
}

BkObjectId bk_owner(const BkSim *sim, const BkObject *object) {
    return object->extra ? bk_id_if_alive(sim, object->extra->owner) : 0;
}

static void disown(BkSim *sim, BkObject *object) {
    BkObject *owner = bk_object(sim, object->extra->owner);
    BkObject **link = owner ? &owner->extra->owned : NULL;
    while (link && *link != object)
        link = &(*link)->extra->next_owned;
    if (link)
        *link = object->extra->next_owned;
    object->extra->owner = 0;
}

void bk_set_sole_owner(BkSim *sim, BkObject *object, BkObjectId id) {
    BkObject *owner = bk_object(sim, id);
    disown(sim, object);
    object->extra->owner = id;
    bk_poke_claimers(sim, object);
    bk_note_change(sim, object);
    if (!owner)
        return;
    bk_herd(sim, object->type)->has_owned = true;
    object->extra->next_owned = owner->extra->owned;
    owner->extra->owned = object;
}

void bk_set_owner(BkSim *sim, BkObject *object, BkObjectId owner) {
    if (bk_object(sim, owner))
        bk_extra(sim, bk_object(sim, owner));
    BkSymbol group = bk_extra(sim, object)->group;
    bk_set_sole_owner(sim, object, owner);
    for (BkObject *member = bk_word(sim, group).group; member; member = member->extra->next_in_group)
        bk_set_sole_owner(sim, member, owner);
}

void bk_set_group(BkSim *sim, BkObject *object, BkSymbol group) {
    if (group == (object->extra ? object->extra->group : 0))
        return;
    BkExtra *extra = bk_extra(sim, object);
    BkWord *word = bk_word_for_writing(sim, group);
    if (extra->group) {
        BkObject **link = &sim->words.items[extra->group].group;
        while (*link != object)
            link = &(*link)->extra->next_in_group;
        *link = extra->next_in_group;
    }
    extra->group = group;
    extra->next_in_group = word->group;
    if (group)
        word->group = object;
}

const BkNote *bk_note_find(const BkNotes *notes, BkObjectId about, BkSymbol name) {
    for (uint32_t i = 0; i < notes->count; i++)
        if (notes->items[i].about == about && notes->items[i].name == name)
            return &notes->items[i];
    return NULL;
}

/* Notes about those who are gone make room for a new one. */
static BkNote *note_for_writing(BkSim *sim, BkNotes *notes, BkObjectId about, BkSymbol name, int32_t type) {
    BkNote *note = (BkNote *)bk_note_find(notes, about, name);
    if (note)
        return note;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < notes->count; i++)
        if (bk_object(sim, notes->items[i].about))
            notes->items[kept++] = notes->items[i];
    notes->count = kept;
    BK_PUSH(&sim->pool, *notes, (BkNote){.about = about, .name = name, .type = type});
    return &notes->items[kept];
}

double *bk_relation_for_writing(BkSim *sim, BkObject *who, BkObjectId other, BkSymbol name) {
    bk_wake_awaiters(sim, who);
    return &note_for_writing(sim, &bk_extra(sim, who)->relations, other, name, BK_NUMBER)->value.number;
}

void bk_remember(BkSim *sim, BkObject *who, const BkObject *what) {
    bk_wake_awaiters(sim, who);
    for (uint32_t i = 0; i < what->type->attributes.count; i++) {
        const BkVariable *attribute = &what->type->attributes.items[i];
        if (!attribute->watched)
            continue;
        BkNote *note =
            note_for_writing(sim, &bk_extra(sim, who)->memories, what->id, attribute->symbol, attribute->type);
        note->type = attribute->type;
        note->value = what->values[i];
    }
}

bool bk_has_changed(const BkSim *sim, const BkObject *who, const BkObject *what) {
    for (uint32_t i = 0; who->extra && i < who->extra->memories.count; i++) {
        const BkNote *note = &who->extra->memories.items[i];
        const BkMember *member = note->about == what->id ? bk_type_member(what->type, note->name) : NULL;
        if (!member || member->type != note->type)
            continue;
        BkCell now = bk_get(sim, what, member);
        if (note->type == BK_OBJECT ? now.bits != bk_id_if_alive(sim, note->value.bits)
            : note->type == BK_TEXT ? now.bits != note->value.bits
                                    : now.number != note->value.number)
            return true;
    }
    return false;
}

void bk_set_responsible(BkSim *sim, BkObject *agent, BkSymbol area, bool responsible) {
    BkMind *mind = bk_mind(sim, agent);
    uint32_t index = 0;
    while (index < mind->areas.count && mind->areas.items[index] != area)
        index++;
    if (responsible && index == mind->areas.count)
        BK_PUSH(&sim->pool, mind->areas, area);
    else if (!responsible && index < mind->areas.count)
        BK_REMOVE(mind->areas, index, 1);
}
