/* The sections of the world as a whole: its clock, attributes, areas, map and deferred decisions. */
#include "save/names.h"
#include "save/sections.h"
#include "sim/world/areas.h"
#include "sim/world/events.h"

static void put_clock(BkWriter *w) {
    const BkSim *sim = w->sim;
    bk_put_name(w, sim->scene);
    bk_put(w, sim->ticks_per_minute);
    bk_put(w, sim->seed);
    bk_put(w, sim->tick);
    bk_put_number(w, sim->start);
    bk_put(w, w->purpose == BK_FOR_HASH ? bk_birth_number(sim, sim->creations) : sim->creations);
    bk_put(w, w->purpose == BK_FOR_HASH ? 0 : sim->tokens);
    bk_put(w, sim->claims_made);
    bk_put_fixed(w, sim->script.random, 8);
}

static void get_clock(BkReader *r) {
    BkSim *sim = r->sim;
    const BkScene *scene = bk_get_definition(r, BK_KIND_SCENE, NULL);
    uint32_t ticks_per_minute = (uint32_t)bk_get_up_to(r, BK_MAX_TICKS_PER_MINUTE);
    bk_require(r, ticks_per_minute);
    bk_sim_init(sim, sim->program, scene, ticks_per_minute, bk_get_any(r));
    sim->tick = bk_get_up_to(r, BK_LAST_TICK / 2);
    for (uint32_t i = 0; i < sim->events.count; i++)
        bk_event_at(sim, i)->tick = sim->tick;
    sim->start = bk_get_number(r, 1e9);
    sim->creations = bk_get_up_to(r, BK_LAST_SERIAL >> 1);
    sim->tokens = bk_get_up_to(r, UINT64_MAX >> 1);
    sim->claims_made = bk_get_up_to(r, UINT64_MAX >> 1);
    sim->script.random = bk_get_fixed(r, 8);
}

const BkSection bk_clock_section = {put_clock, get_clock, NULL};

static void put_attributes(BkWriter *w) {
    if (w->sim->program->attributes.count)
        bk_put_variables(w, &w->sim->program->attributes, w->sim->values);
}

static void get_attributes(BkReader *r) {
    bk_get_variables(r, &r->sim->program->attributes, r->sim->values, "the world");
}

const BkSection bk_attributes_section = {put_attributes, get_attributes, NULL};

/* Only where they differ from the scene's: a name, then whether it is there. */
static void put_areas(BkWriter *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; sim->scene && i < sim->scene->areas.count; i++)
        if (!bk_word(sim, sim->scene->areas.items[i].name).area) {
            bk_put_symbol(w, sim->scene->areas.items[i].name);
            bk_put(w, false);
        }
    for (uint32_t i = 0; i < sim->areas.all.count; i++)
        if (sim->areas.all.items[i].is_games) {
            bk_put_symbol(w, sim->areas.all.items[i].zone.name);
            bk_put(w, true);
            bk_put_vector(w, sim->areas.all.items[i].zone.from);
            bk_put_vector(w, sim->areas.all.items[i].zone.to);
        }
    bk_put_end(w);
}

static void get_areas(BkReader *r) {
    for (BkSymbol name; (name = bk_get_symbol(r));) {
        BkZone zone = {.name = bk_area_once_called(r->sim, name)};
        bk_area_remove(r->sim, zone.name);
        if (!bk_get_flag(r))
            continue;
        zone.from = bk_get_vector(r);
        zone.to = bk_get_vector(r);
        bk_area_set(r->sim, zone, true);
    }
}

const BkSection bk_areas_section = {put_areas, get_areas, NULL};

static void put_if_gone(BkWriter *w, BkSymbol name) {
    BkObjectId id = bk_word(w->sim, name).named;
    if (!id || bk_object(w->sim, id))
        return;
    bk_put_symbol(w, name);
    bk_put_id(w, id);
}

/* The names of placements and `auto` objects that have been destroyed. */
static void put_gone(BkWriter *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; i < bk_program_count(sim->program, BK_KIND_OBJECT); i++) {
        const BkType *type = bk_program_at(sim->program, BK_KIND_OBJECT, i);
        if (type->is_auto)
            put_if_gone(w, type->named.symbol);
    }
    for (uint32_t i = 0; sim->scene && i < sim->scene->places.count; i++)
        put_if_gone(w, sim->scene->places.items[i].name);
    bk_put_end(w);
}

static void get_gone(BkReader *r) {
    for (BkSymbol name; (name = bk_get_symbol(r));) {
        const BkPlace *place = bk_scene_place(r->sim->scene, bk_text(r->sim, name));
        const BkType *type = bk_find_former(r, BK_KIND_OBJECT, name);
        BkObjectId id = bk_get_any(r);
        if (place || (type && type->is_auto))
            bk_word_for_writing(r->sim, place ? place->name : type->named.symbol)->named = id;
    }
}

const BkSection bk_gone_section = {put_gone, get_gone, NULL};

static void put_deferred(BkWriter *w) {
    if (w->sim->deferred.count)
        bk_put_ids(w, w->sim->deferred.items, w->sim->deferred.count);
}

static void get_deferred(BkReader *r) {
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkObjectId id = bk_get_any(r);
        BkObject *object = bk_object(r->sim, id);
        BK_PUSH(&r->sim->pool, r->sim->deferred, id);
        if (object && object->agent)
            object->agent->deferred = true;
    }
}

const BkSection bk_deferred_section = {put_deferred, get_deferred, NULL};
