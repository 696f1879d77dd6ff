/* The section of objects. One whose definition is gone is read all the same, into nothing: `object` is null then. */
#include "sim/world/objects.h"
#include "save/agents.h"
#include "save/names.h"
#include "save/sections.h"
#include "sim/world/events.h"
#include "sim/world/stock.h"
#include "sim/world/traits.h"

#include <inttypes.h>

static const BkExtra NO_EXTRA;

static void put_notes(BkWriter *w, const BkNotes *notes) {
    bk_put(w, notes->count);
    for (uint32_t i = 0; i < notes->count; i++) {
        bk_put_id(w, notes->items[i].about);
        bk_put_symbol(w, notes->items[i].name);
        bk_put_value(w, notes->items[i].type, notes->items[i].value);
    }
}

static void get_notes(BkReader *r, BkObject *object, bool are_memories) {
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkNote note = {.about = bk_get_any(r)};
        note.name = bk_get_symbol(r);
        note.type = bk_get_value(r, &note.value);
        bk_require(r, are_memories || note.type == BK_NUMBER);
        if (!object)
            continue;
        BkExtra *extra = bk_extra(r->sim, object);
        BkNotes *notes = are_memories ? &extra->memories : &extra->relations;
        BK_PUSH(&r->sim->pool, *notes, note);
    }
}

static void put_extra(BkWriter *w, const BkExtra *extra) {
    bk_put_id(w, extra->owner);
    bk_put(w, extra->locked_until);
    bk_put(w, extra->tags.count);
    for (uint32_t i = 0; i < extra->tags.count; i++) {
        bk_put_symbol(w, extra->tags.items[i].symbol);
        bk_put(w, extra->tags.items[i].present);
    }
    for (uint32_t i = 0; i < extra->stock.count; i++)
        if (extra->stock.items[i].count) {
            bk_put(w, extra->stock.items[i].count);
            bk_put_name(w, bk_program_at(w->sim->program, BK_KIND_ITEM, extra->stock.items[i].item));
        }
    bk_put(w, 0);
    put_notes(w, &extra->relations);
    put_notes(w, &extra->memories);
}

static void get_extra(BkReader *r, BkObject *object) {
    BkSim *sim = r->sim;
    BkObjectId owner = bk_get_any(r);
    uint64_t locked_until = bk_get_any(r);
    if (object && (owner || locked_until)) {
        bk_extra(sim, object)->owner = owner;
        object->extra->locked_until = locked_until;
        bk_herd(sim, object->type)->has_lockouts |= locked_until != 0;
    }
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkSymbol tag = bk_get_symbol(r);
        bool present = bk_get_flag(r);
        if (object)
            bk_set_tag(sim, object, tag, present);
    }
    for (uint32_t count; (count = (uint32_t)bk_get_up_to(r, BK_MAX_STOCK));) {
        const BkItem *item = bk_get_definition(r, BK_KIND_ITEM, NULL);
        if (object && item)
            bk_stock_restore(sim, object, item->named.index, count);
    }
    for (uint32_t count = r->version == 1 ? bk_get_count(r) : 0; count; count--)
        bk_get_any(r); /* an agent that found it taken, and finds so again at its next look */
    get_notes(r, object, false);
    get_notes(r, object, true);
}

static void put_object(BkWriter *w, const BkObject *object) {
    const BkExtra *extra = object->extra ? object->extra : &NO_EXTRA;
    bk_put_id(w, object->id);
    if (w->purpose == BK_FOR_HASH)
        bk_put(w, bk_birth_number(w->sim, bk_id_serial(object->id)));
    bk_put_name(w, object->type);
    bk_put(w, object->agent != NULL);
    bk_put_symbol(w, extra->name);
    bk_put_symbol(w, extra->group);
    bk_put(w, object->user_key);
    bk_put_vector(w, object->position);
    bk_put_vector(w, bk_facing(object));
    bk_put_fixed(w, object->random, 8);
    bk_put(w, object->disabled);
    bk_put(w, object->is_created);
    bk_put_variables(w, &object->type->attributes, object->values);
    put_extra(w, extra);
    if (object->agent)
        bk_put_agent(w, object);
}

static void report_gone(BkReader *r, const BkBirth *birth, BkObjectId id, const char *definition) {
    BkSim *sim = r->sim;
    const BkObject ghost = {.id = id, .user_key = birth->user_key};
    if (birth->name)
        bk_emit_text(sim, BK_EVENT_DROPPED, NULL, &ghost, "%s is gone: '%s' is no longer defined",
                     bk_text(sim, birth->name), definition);
    else
        bk_emit_text(sim, BK_EVENT_DROPPED, NULL, &ghost, "%s#%" PRIu64 " is gone: '%s' is no longer defined",
                     definition, bk_id_serial(id), definition);
    BK_PUSH(&sim->pool, sim->graves, (BkGrave){id, NULL, birth->name});
    BK_PUSH(&sim->pool, sim->free_places, bk_id_place(id));
}

/* Returns the placement of that name, if any. Most objects come in the order of theirs, which spares two look-ups. */
static const BkPlace *get_name(BkReader *r, BkSymbol *name) {
    const BkScene *scene = r->sim->scene;
    const BkPlace *next = scene && r->next_place < scene->places.count ? &scene->places.items[r->next_place++] : NULL;
    *name = bk_get_likely_symbol(r, next ? next->name : 0);
    if (!scene || !*name)
        return NULL;
    const BkPlace *place = next && next->name == *name ? next : bk_scene_place(scene, bk_text(r->sim, *name));
    if (place)
        r->next_place = (uint32_t)(place - scene->places.items) + 1;
    return place;
}

static void get_object(BkReader *r, BkObjectId id) {
    BkSim *sim = r->sim;
    BkSymbol definition = bk_get_symbol(r);
    BkBirth birth = {.type = bk_find_former(r, BK_KIND_OBJECT, definition)};
    bool is_agent = bk_get_flag(r);
    const BkPlace *place = get_name(r, &birth.name);
    birth.group = bk_get_symbol(r);
    birth.user_key = bk_get_any(r);
    birth.position = bk_get_vector(r);
    birth.facing = bk_get_vector(r);
    bk_require(r, bk_in_range(birth.position) && fabs(bk_level_distance(birth.facing, (BkVector){0}) - 1) < 1e-6);
    if (place)
        birth.name = place->name;
    else if (birth.type && birth.type->is_auto && birth.name == definition)
        birth.name = birth.type->named.symbol;

    BkObject nothing, *object = birth.type && birth.type->is_agent == is_agent ? bk_restore(sim, &birth, id) : NULL;
    if (!object)
        report_gone(r, &birth, id, bk_text(sim, definition));
    (object ? object : &nothing)->random = bk_get_fixed(r, 8);
    (object ? object : &nothing)->disabled = bk_get_flag(r);
    (object ? object : &nothing)->is_created = bk_get_flag(r);
    sim->created_alive += object && object->is_created;
    bk_get_variables(r, object ? &birth.type->attributes : NULL, object ? object->values : NULL,
                     object ? birth.type->named.id : NULL);
    get_extra(r, object);
    if (is_agent)
        bk_get_agent(r, object);
}

static void put_objects(BkWriter *w) {
    const BkSim *sim = w->sim;
    if (!sim->places)
        return;
    bk_put(w, sim->object_count);
    bk_put(w, sim->free_places.count);
    for (uint32_t i = 0; i < sim->free_places.count; i++)
        bk_put(w, sim->free_places.items[i]);
    for (uint32_t i = 0; i < sim->by_age.count; i++)
        if (sim->by_age.items[i])
            put_object(w, sim->by_age.items[i]);
}

static void take_place(BkReader *r, bool *is_taken, uint64_t place) {
    bk_require(r, place < r->sim->places && !is_taken[place]);
    is_taken[place] = true;
}

static BkSymbol attribute_once_called(const BkType *type, BkSymbol name) {
    for (uint32_t i = 0; !bk_type_member(type, name) && i < type->attributes.count; i++)
        if (bk_labels_have(type->attributes.items[i].was, name))
            return type->attributes.items[i].symbol;
    return name;
}

/* What names other objects, now that all of them are there. */
static void settle(BkSim *sim, BkObject *object) {
    BkExtra *extra = object->extra;
    BkObject *owner = extra ? bk_object(sim, extra->owner) : NULL;
    if (extra || object->disabled)
        bk_note_change(sim, object);
    if (owner) {
        bk_extra(sim, owner);
        extra->owner = 0;
        bk_set_sole_owner(sim, object, owner->id);
    }
    for (uint32_t i = 0; extra && i < extra->memories.count; i++) {
        BkNote *note = &extra->memories.items[i];
        const BkObject *about = bk_object(sim, note->about);
        note->name = about ? attribute_once_called(about->type, note->name) : note->name;
    }
    BkMind *mind = object->agent ? object->agent->mind : NULL;
    for (uint32_t i = 0; mind && i < mind->uses.count; i++) {
        BkUse *use = &mind->uses.items[i];
        const BkObject *used = bk_object(sim, use->object);
        const BkOffer *offer = used ? bk_offer_once_called(used->type, use->interaction) : NULL;
        use->interaction = offer ? offer->interaction->symbol : use->interaction;
    }
}

static void get_objects(BkReader *r) {
    enum { SMALLEST_OBJECT = 24 }; /* bytes */
    BkSim *sim = r->sim;
    uint32_t count = bk_get_count(r), free_count = bk_get_count(r);
    bk_require(r, (size_t)count + free_count <= BK_MAX_OBJECTS && count <= (size_t)(r->end - r->at) / SMALLEST_OBJECT);
    bk_add_places(sim, count + free_count);
    bool *is_taken = bk_pool_take(&sim->pool, sim->places, sizeof *is_taken);
    while (free_count--) {
        uint64_t place = bk_get_any(r);
        take_place(r, is_taken, place);
        BK_PUSH(&sim->pool, sim->free_places, (uint32_t)place);
    }
    for (uint64_t last = 0; count--;) {
        BkObjectId id = bk_get_any(r);
        bk_require(r, bk_id_serial(id) > last && bk_id_serial(id) <= sim->creations);
        last = bk_id_serial(id);
        take_place(r, is_taken, bk_id_place(id));
        get_object(r, id);
    }
    for (uint32_t i = 0; i < sim->by_age.count; i++)
        settle(sim, sim->by_age.items[i]);
    bk_pool_give(&sim->pool, is_taken, sim->places, sizeof *is_taken);
}

const BkSection bk_objects_section = {put_objects, get_objects, NULL};
