/* The part of a saved object that only an agent has. For one whose definition is gone, `object` is null. */
#include "save/agents.h"

#include "save/names.h"
#include "save/requests.h"
#include "sim/body/walks.h"
#include "sim/world/areas.h"
#include "sim/world/needs.h"
#include "sim/world/objects.h"
#include "sim/world/pursuits.h"

#define LARGEST_RATE 1e30

static const BkMind NO_MIND;

static void put_body(BkWriter *w, const BkAgent *agent) {
    bk_put_id(w, agent->mounted_on);
    bk_put_vector(w, agent->stand);
    bk_put_token(w, agent->walk.token);
    if (!agent->walk.token)
        return;
    bk_put(w, agent->walk.start);
    bk_put(w, agent->walk.arrival);
    bk_put_id(w, agent->walk.waiter);
    bk_put_vector(w, agent->walk.goal);
    bk_put(w, agent->walk.corners.count);
    for (uint32_t i = 0; i < agent->walk.corners.count; i++)
        bk_put_vector(w, agent->walk.corners.items[i]);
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

static void put_mind(BkWriter *w, const BkMind *mind) {
    /* A placement without an id goes by its number. */
    bk_put(w, mind->place && !mind->place->name ? (uint64_t)(mind->place - w->sim->scene->places.items) + 1 : 0);
    bk_put_misses(w, &mind->backoffs);
    bk_put(w, mind->preferences.count);
    for (uint32_t i = 0; i < mind->preferences.count; i++) {
        bk_put_name(w, mind->preferences.items[i].reason);
        bk_put_symbol(w, mind->preferences.items[i].label);
        bk_put_id(w, mind->preferences.items[i].object);
        bk_put_number(w, mind->preferences.items[i].priority);
    }
    bk_put(w, mind->areas.count);
    for (uint32_t i = 0; i < mind->areas.count; i++)
        bk_put_symbol(w, mind->areas.items[i]);
    bk_put(w, mind->uses.count);
    for (uint32_t i = 0; i < mind->uses.count; i++) {
        bk_put_id(w, mind->uses.items[i].object);
        bk_put_symbol(w, mind->uses.items[i].interaction);
        bk_put(w, mind->uses.items[i].is_placed);
        bk_put(w, mind->uses.items[i].count);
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
        const BkType *type = bk_find_former(r, BK_KIND_OBJECT, preference.label);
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

void bk_put_agent(BkWriter *w, const BkObject *object) {
    const BkAgent *agent = object->agent;
    const BkHerd *herd = bk_herd(w->sim, object->type);
    bk_put(w, agent->look_at);
    bk_put(w, agent->free_at);
    bk_put(w, agent->run_count);
    bk_put(w, agent->is_manual);
    put_body(w, agent);
    bk_put(w, object->type->needs.count);
    for (uint32_t i = 0; i < object->type->needs.count; i++) {
        bk_put_name(w, object->type->needs.items[i].need);
        bk_put_number(w, agent->levels[i].value);
        bk_put_number(w, agent->levels[i].rate);
        bk_put(w, agent->levels[i].anchor);
        bk_put(w, agent->levels[i].boosts);
    }
    bk_put(w, herd->watches.count);
    for (uint32_t i = 0; i < herd->watches.count; i++) {
        bk_put_name(w, herd->watches.items[i].trigger->wish.reason);
        bk_put(w, herd->watches.items[i].trigger->index);
        BkPursuit pursuit = bk_pursuit_before(w->sim, object, i, w->sim->tick + 1);
        bk_put_pursuit(w, &pursuit);
    }
    put_mind(w, agent->mind ? agent->mind : &NO_MIND);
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
    object->agent->levels[index] = level;
}

static void get_watch(BkReader *r, BkObject *object, uint32_t hint) {
    const BkReason *reason = bk_find_former(r, BK_KIND_REASON, bk_get_symbol(r));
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

void bk_get_agent(BkReader *r, BkObject *object) {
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
