/* Loading one object. One whose definition is gone is read all the same, into nothing: `object` is null then. */
#include "save/reader.h"

#include <inttypes.h>

#define LARGEST_RATE 1e30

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

static void get_extra(BkReader *r, BkObject *object) {
    BkSim *sim = r->sim;
    BkObjectId owner = bk_get_any(r);
    uint64_t locked_until = bk_get_any(r);
    if (object && (owner || locked_until)) {
        bk_extra(sim, object)->owner = owner;
        object->extra->locked_until = locked_until;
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
            bk_stock_add(sim, object, item->named.index, count);
    }
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkObjectId waiter = bk_get_any(r);
        BkExtra *extra = object ? bk_extra(sim, object) : NULL;
        if (extra)
            BK_PUSH(&sim->pool, extra->waiters, waiter);
    }
    get_notes(r, object, false);
    get_notes(r, object, true);
}

static void get_body(BkReader *r, BkAgent *agent) {
    BkWalk *walk = &agent->walk;
    agent->mounted_on = bk_get_any(r);
    agent->stand = bk_get_vector(r);
    walk->token = bk_get_up_to(r, r->sim->tokens);
    if (!walk->token)
        return;
    walk->start = bk_get_up_to(r, r->sim->tick);
    walk->arrival = bk_get_any(r);
    bk_require(r, !walk->arrival || walk->arrival > walk->start);
    walk->waiter = bk_get_any(r);
    walk->goal = bk_get_vector(r);
    for (uint32_t count = bk_get_count(r); count; count--)
        BK_PUSH(&r->sim->pool, walk->corners, bk_get_vector(r));
}

static void get_level(BkReader *r, BkObject *object) {
    BkSim *sim = r->sim;
    const BkNeed *need = bk_get_definition(r, BK_KIND_NEED, NULL);
    BkLevel level = {.value = bk_get_number(r, LARGEST_RATE)};
    level.rate = bk_get_number(r, LARGEST_RATE);
    level.anchor = bk_get_up_to(r, sim->tick) & BK_LAST_TICK;
    level.boosts = bk_get_up_to(r, BK_MOST_BOOSTS) & BK_MOST_BOOSTS;
    if (!object || !need)
        return;
    uint32_t index = bk_level_of(object->type, need);
    if (index == BK_NO_INDEX) {
        bk_report_dropped(r, "need", need->curve.named.id, object->type->named.id);
        return;
    }
    double drift = bk_drift(sim, &object->type->needs.items[index]);
    bool is_tuned = !level.boosts && level.rate != drift;
    object->agent->levels[index] =
        is_tuned ? (BkLevel){bk_level_now(sim, &level, need), drift, sim->tick & BK_LAST_TICK, 0} : level;
}

static void get_watch(BkReader *r, BkObject *object, uint32_t hint) {
    const BkReason *reason = bk_program_find_former(r->sim->program, BK_KIND_REASON, bk_get_text(r));
    uint64_t index = bk_get_any(r);
    BkPursuit pursuit = bk_get_pursuit(r);
    const BkHerd *herd = object ? bk_herd(r->sim, object->type) : NULL;
    for (uint32_t tried = 0; herd && tried < herd->watches.count; tried++) {
        uint32_t i = (hint + tried) % herd->watches.count;
        if (herd->watches.items[i].trigger->wish.reason == reason && herd->watches.items[i].trigger->index == index) {
            object->agent->pursuits[i] = pursuit;
            return;
        }
    }
}

static void get_mind(BkReader *r, BkObject *object) {
    BkPool *pool = &r->sim->pool;
    BkMind mind = {.place = object && object->agent->mind ? object->agent->mind->place : NULL};
    const BkScene *scene = r->sim->scene;
    uint64_t number = bk_get_any(r);
    const BkPlace *place = scene && number && number <= scene->places.count ? &scene->places.items[number - 1] : NULL;
    if (place && !place->name && object && place->type == object->type)
        mind.place = place;
    bk_get_misses(r, &mind.backoffs);
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkPreference preference = {.reason = bk_get_definition(r, BK_KIND_REASON, NULL)};
        preference.label = bk_get_symbol(r);
        preference.object = bk_get_any(r);
        preference.priority = bk_get_integer(r);
        const BkType *type = bk_program_find_former(r->sim->program, BK_KIND_OBJECT, bk_text(r->sim, preference.label));
        preference.label = type ? type->named.symbol : preference.label;
        if (preference.reason)
            BK_PUSH(pool, mind.preferences, preference);
    }
    for (uint32_t count = bk_get_count(r); count; count--)
        BK_PUSH(pool, mind.areas, bk_area_once_called(r->sim, bk_get_symbol(r)));
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkUse use = {.object = bk_get_any(r)};
        use.interaction = bk_get_symbol(r);
        use.is_placed = bk_get_flag(r);
        use.count = bk_get_any(r);
        BK_PUSH(pool, mind.uses, use);
    }
    if (object && (mind.place || mind.backoffs.count || mind.preferences.count || mind.areas.count || mind.uses.count))
        *bk_mind(r->sim, object) = mind;
}

static void get_agent(BkReader *r, BkObject *object) {
    BkAgent nobody = {0}, *agent = object ? object->agent : &nobody;
    agent->look_at = bk_get_any(r);
    agent->free_at = bk_get_any(r);
    agent->run_count = bk_get_any(r);
    agent->is_manual = bk_get_flag(r);
    get_body(r, agent);
    for (uint32_t count = bk_get_count(r); count; count--)
        get_level(r, object);
    for (uint32_t i = 0, count = bk_get_count(r); i < count; i++)
        get_watch(r, object, i);
    get_mind(r, object);
    if (object && agent->walk.arrival)
        bk_track_walker(r->sim, object);
}

static void report_gone(BkReader *r, const BkBirth *birth, BkObjectId id, const char *definition) {
    BkSim *sim = r->sim;
    const BkObject ghost = {.id = id, .user_key = birth->user_key};
    if (birth->name)
        bk_emit_text(sim, BK_EVENT_DROPPED, NULL, &ghost, "%s is gone: '%s' is no longer defined",
                     bk_text(sim, birth->name), definition);
    else
        bk_emit_text(sim, BK_EVENT_DROPPED, NULL, &ghost, "%s#%" PRIu64 " is gone: '%s' is no longer defined",
                     definition, id >> BK_INDEX_BITS, definition);
    BK_PUSH(&sim->pool, sim->graves, (BkGrave){id, NULL, birth->name});
    BK_PUSH(&sim->pool, sim->free_places, id & ((1 << BK_INDEX_BITS) - 1));
}

void bk_load_object(BkReader *r, BkObjectId id) {
    BkSim *sim = r->sim;
    BkSymbol definition = bk_get_symbol(r);
    BkBirth birth = {.type = bk_program_find_former(sim->program, BK_KIND_OBJECT, bk_text(sim, definition))};
    bool is_agent = bk_get_flag(r);
    birth.name = bk_get_symbol(r);
    birth.group = bk_get_symbol(r);
    birth.user_key = bk_get_any(r);
    birth.position = bk_get_vector(r);
    birth.facing = bk_get_vector(r);
    bk_require(r, bk_in_range(birth.position) && fabs(bk_length(birth.facing) - 1) < 1e-6);
    const BkPlace *place = bk_scene_place(sim->scene, bk_text_or_null(sim, birth.name));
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
        get_agent(r, object);
}
