/* Objects come into being, move and go. */
#include "sim/world/objects.h"

#include "sim/world/areas.h"
#include "sim/world/awaiting.h"
#include "sim/world/board.h"
#include "sim/world/effects.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"
#include "sim/world/holding.h"
#include "sim/world/lookouts.h"
#include "sim/world/needs.h"
#include "sim/world/occupancy.h"
#include "sim/world/passages.h"
#include "sim/world/pose.h"
#include "sim/world/stock.h"
#include "sim/world/traits.h"

BkExtra *bk_extra(BkSim *sim, BkObject *object) {
    if (!object->extra)
        object->extra = BK_TAKE(&sim->pool, BkExtra);
    return object->extra;
}

BkMind *bk_mind(BkSim *sim, BkObject *agent) {
    BK_ASSERT(agent->agent);
    if (!agent->agent->mind)
        agent->agent->mind = BK_TAKE(&sim->pool, BkMind);
    return agent->agent->mind;
}

static BkAgent *new_agent(BkSim *sim, const BkType *type) {
    const BkHerd *herd = bk_herd(sim, type);
    BkAgent *agent = bk_pool_take(&sim->pool, 1, herd->agent_size);
    agent->pursuits = (BkPursuit *)(agent->levels + type->needs.count);
    for (uint32_t i = 0; i < type->needs.count; i++)
        agent->levels[i] =
            (BkLevel){type->needs.items[i].start, bk_drift(sim, &type->needs.items[i]), sim->tick & BK_LAST_TICK, 0};
    return agent;
}

/* All the allocating that a new object needs. */
static BkObject prepare(BkSim *sim, const BkBirth *birth) {
    const BkType *type = birth->type;
    BkObject object = {.type = type, .position = birth->position, .facing_y = 1, .user_key = birth->user_key};
    bk_face(&object, birth->facing);
    bk_grid_reserve(&bk_herd_prepare(sim, type)->grid, &sim->pool);
    if (type->is_agent)
        object.agent = new_agent(sim, type);
    if (type->attributes.count)
        object.values = bk_pool_take(&sim->pool, type->attributes.count, sizeof(BkCell));
    for (uint32_t i = 0; i < type->attributes.count; i++)
        object.values[i] = type->attributes.items[i].start;
    if (type->init || type->main)
        bk_extra(sim, &object)->stage = type->init ? BK_STAGE_INIT : BK_STAGE_MAIN;
    if (type->passages.count)
        bk_extra(sim, &object)->gates = bk_pool_take(&sim->pool, type->passages.count, sizeof(BkGate));
    if (birth->name || birth->group) {
        bk_word_for_writing(sim, birth->name > birth->group ? birth->name : birth->group);
        bk_extra(sim, &object)->name = birth->name;
    }
    const BkPlace *place =
        birth->place || !type->is_agent ? birth->place : bk_scene_place(sim->scene, bk_text_or_null(sim, birth->name));
    if (type->is_agent && place && (place->prefers.count || place->works.count))
        bk_mind(sim, &object)->place = place;
    if (type->is_agent)
        bk_take_up_duties(sim, &object);
    BK_RESERVE(&sim->pool, sim->by_age, 1);
    bk_timers_reserve(&sim->timers, &sim->pool, sim->by_age.count + 1);
    return object;
}

void bk_cover(BkSim *sim, const BkObject *object, bool covers) {
    sim->scenery += !object->agent && !object->is_held;
    if (sim->areas.summed && !object->agent && !object->is_held)
        bk_wake_area_watchers(sim, object->position);
    if (object->type->is_solid && !object->is_held)
        bk_nav_cover(&sim->nav, bk_footprint(object), covers);
    if (object->type->opaque && !object->agent)
        bk_wake_world_awaiters(sim, BK_TOPIC_GROUND, 0);
    if (object->type->passages.count)
        bk_link_passages(sim, object, covers && !object->is_held);
}

/* An agent that is put on a blocked tile steps out as if built over, unless the game does the walking. */
static void mind_the_tile(BkSim *sim, const BkObject *object) {
    if (bk_nav_has_tiles(&sim->nav) && object->agent && !object->agent->mounted_on && !object->is_held &&
        !(sim->settings.host_tasks & BK_TASK_WALK))
        bk_nav_narrow_at(&sim->nav, object->position);
}

static void note_population(BkSim *sim, const BkType *type) {
    for (uint32_t i = 0; type->tags && i < type->tags->count; i++)
        bk_wake_world_awaiters(sim, BK_TOPIC_LABEL, type->tags->items[i]);
    for (; type; type = type->parent)
        bk_wake_world_awaiters(sim, BK_TOPIC_LABEL, type->named.symbol);
}

static BkObject *enter(BkSim *sim, const BkObject *prepared, BkSymbol group, BkObjectId id) {
    BK_ASSERT(!bk_object_at(sim, bk_id_place(id))->id);
    BK_ASSERT(sim->by_age.count < sim->by_age.capacity);
    BkObject *object = bk_object_at(sim, bk_id_place(id));
    *object = *prepared;
    object->id = id;
    object->rank = sim->by_age.count;
    sim->by_age.items[sim->by_age.count++] = object;
    sim->object_count++;
    sim->grids_changed = true;
    sim->layout += !object->agent;
    bk_grid_add(&bk_herd(sim, object->type)->grid, object);
    bk_note_change(sim, object);
    if (!object->agent)
        bk_note_arrival(sim, bk_herd(sim, object->type));
    bk_cover(sim, object, true);
    mind_the_tile(sim, object);
    note_population(sim, object->type);
    if (object->extra && object->extra->name)
        sim->words.items[object->extra->name].named = id;
    bk_set_group(sim, object, group);
    if (object->agent || (object->extra && (object->extra->stage || object->extra->status)))
        bk_poke(sim, object);
    return object;
}

static void reserve_places(BkSim *sim, uint32_t count) {
    while ((size_t)sim->chunks.count * BK_CHUNK < (size_t)sim->places + count) {
        BkObject *chunk = bk_pool_take(&sim->pool, BK_CHUNK, sizeof *chunk);
        BK_PUSH(&sim->pool, sim->chunks, chunk);
    }
}

void bk_add_places(BkSim *sim, uint32_t count) {
    reserve_places(sim, count);
    sim->places += count;
}

bool bk_has_room_for_object(const BkSim *sim) {
    return (sim->free_places.count || sim->places < BK_MAX_OBJECTS) && sim->creations + 1 < BK_LAST_SERIAL;
}

BkObject *bk_create(BkSim *sim, const BkBirth *birth) {
    BkObject prepared = prepare(sim, birth);
    for (uint32_t i = 0; i < birth->type->stock.count; i++)
        bk_stock_set(sim, &prepared, birth->type->stock.items[i].item->named.index, birth->type->stock.items[i].count);
    reserve_places(sim, !sim->free_places.count);
    bk_events_reserve(sim, 1);
    bk_prepare_bears(sim, &prepared, birth->place);

    uint32_t place = sim->free_places.count ? sim->free_places.items[--sim->free_places.count] : sim->places++;
    uint64_t stream = sim->seed;
    stream = bk_random_next(&stream) ^ bk_birth_number(sim, ++sim->creations);
    prepared.random = bk_random_next(&stream);
    BkObject *object = enter(sim, &prepared, birth->group, bk_id_of(sim->creations, place));
    BkEvent *event = bk_emit(sim, BK_EVENT_CREATED, NULL, object);
    if (event)
        event->text = object->type->named.id;
    bk_apply_bears(sim, object, birth->place);
    return object;
}

BkObject *bk_restore(BkSim *sim, const BkBirth *birth, BkObjectId id) {
    BkObject prepared = prepare(sim, birth);
    if (prepared.extra) /* its `init` is behind it, unless the save goes on to say otherwise */
        prepared.extra->stage = birth->type->main ? BK_STAGE_MAIN : BK_STAGE_DONE;
    prepared.facing_x = birth->facing.x; /* to the bit */
    prepared.facing_y = birth->facing.y;
    return enter(sim, &prepared, birth->group, id);
}

static void free_extra(BkSim *sim, BkObject *object) {
    BkExtra *extra = object->extra;
    for (const BkObject *owned = extra->owned; owned; owned = owned->extra->next_owned)
        if (owned->entry)
            bk_grid_mark(&bk_herd(sim, owned->type)->grid, owned, 0, BK_MARK_UNOWNED);
    bk_set_group(sim, object, 0);
    bk_set_sole_owner(sim, object, 0);
    if (extra->name && !object->type->is_auto && !bk_scene_place(sim->scene, bk_text(sim, extra->name)))
        sim->words.items[extra->name].named = 0;
    for (uint32_t i = 0; i < extra->tags.count; i++)
        bk_count_label(sim, object, extra->tags.items[i].symbol, extra->tags.items[i].present, -1);
    bk_status_free(sim, object);
    bk_crowd_free(sim, object);
    bk_wake_watchers(sim, object);
    BK_GIVE_LIST(&sim->pool, extra->watchers);
    BK_GIVE_LIST(&sim->pool, extra->tags);
    BK_GIVE_LIST(&sim->pool, extra->stock);
    BK_GIVE_LIST(&sim->pool, extra->lockouts);
    BK_GIVE_LIST(&sim->pool, extra->relations);
    BK_GIVE_LIST(&sim->pool, extra->memories);
    bk_free_passages(sim, object);
    BK_GIVE(&sim->pool, extra);
}

static void free_agent(BkSim *sim, BkObject *object) {
    BkMind *mind = object->agent->mind;
    if (mind) {
        for (uint32_t i = 0; i < mind->queue.count; i++)
            bk_want_clear(sim, &mind->queue.items[i].want);
        BK_GIVE_LIST(&sim->pool, mind->queue);
        BK_GIVE_LIST(&sim->pool, mind->backoffs);
        BK_GIVE_LIST(&sim->pool, mind->letdowns);
        BK_GIVE_LIST(&sim->pool, mind->preferences);
        BK_GIVE_LIST(&sim->pool, mind->areas);
        BK_GIVE_LIST(&sim->pool, mind->uses);
        BK_GIVE(&sim->pool, mind);
    }
    BK_GIVE_LIST(&sim->pool, object->agent->walk.corners);
    bk_pool_give(&sim->pool, object->agent, 1, bk_herd(sim, object->type)->agent_size);
}

void bk_erase(BkSim *sim, BkObject *object) {
    BK_ASSERT(object->doomed && !object->claims);
    BK_ASSERT(!object->agent || (!object->agent->run && !object->agent->pending && !object->agent->claims));
    BK_ASSERT(!object->extra || !object->extra->top);
    BkEvent *event = bk_emit(sim, BK_EVENT_DESTROYED, NULL, object);
    if (event) {
        event->text = object->type->named.id;
        BK_PUSH(&sim->pool, sim->graves, (BkGrave){object->id, object->type, object->extra ? object->extra->name : 0});
    }
    BK_PUSH(&sim->pool, sim->free_places, bk_id_place(object->id));
    bk_grid_remove(&bk_herd(sim, object->type)->grid, object);
    bk_cover(sim, object, false);
    note_population(sim, object->type);
    if (object->extra)
        free_extra(sim, object);
    if (object->agent)
        free_agent(sim, object);
    bk_pool_give(&sim->pool, object->values, object->type->attributes.count, sizeof(BkCell));
    sim->by_age.items[object->rank] = NULL;
    sim->object_count--;
    sim->created_alive -= object->is_created;
    *object = (BkObject){0};
}

/* Timers hold ranks, so everyone gets a turn in which to set theirs again. */
void bk_close_ranks(BkSim *sim) {
    BK_ASSERT(!sim->turn);
    if (sim->by_age.count <= 2 * sim->object_count + BK_CHUNK)
        return;
    bk_bell_ring(&sim->dozers, &sim->timers);
    bk_wake_all_world_awaiters(sim);
    bk_timers_clear(&sim->timers, &sim->pool);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        BkObject *object = sim->by_age.items[i];
        if (!object)
            continue;
        object->rank = kept;
        object->alarm = (BkAlarm){0};
        sim->by_age.items[kept++] = object;
        bk_poke(sim, object);
    }
    sim->by_age.count = kept;
}

static void note_move(BkSim *sim, BkObject *object) {
    BkHerd *herd = bk_herd(sim, object->type);
    if (object->agent) {
        bk_disquiet(sim, object);
        return;
    }
    if (!herd->is_mobile)
        bk_note_arrival(sim, herd);
    bk_note_value(sim, object); /* its area */
}

/* What is held keeps its holder's stored position, and has its entry where it really is. */
static void put_at(BkSim *sim, BkObject *object, BkVector position) {
    BkHerd *herd = bk_herd(sim, object->type);
    object->position = object->is_held
                           ? bk_holder(object)->position
                           : (BkVector){bk_clamp(position.x, -BK_FAR, BK_FAR), bk_clamp(position.y, -BK_FAR, BK_FAR),
                                        bk_clamp(position.z, -BK_FAR, BK_FAR)};
    bk_wake_awaiters(sim, object);
    if (!object->agent)
        bk_poke_claimers(sim, object);
    if (herd->is_tracked) {
        bk_track(sim, herd, object, object->is_held ? bk_position(sim, object) : object->position);
        sim->grids_changed = true;
    }
    for (uint32_t i = 0; i < bk_count_held(object); i++)
        bk_relocate(sim, object->extra->status->held.items[i], object->position, (BkVector){0});
}

void bk_relocate(BkSim *sim, BkObject *object, BkVector position, BkVector facing) {
    if (!bk_same_point(position, object->position) || object->is_held || (object->agent && object->agent->mounted_on))
        note_move(sim, object);
    bk_cover(sim, object, false);
    put_at(sim, object, position);
    bk_face(object, facing);
    bk_cover(sim, object, true);
    mind_the_tile(sim, object);
    sim->layout += !object->agent && !object->is_held;
}

void bk_doom(BkSim *sim, BkObject *object) {
    if (!object->doomed)
        BK_PUSH(&sim->pool, sim->doomed, object);
    object->doomed = true;
}

void bk_set_held(BkSim *sim, BkObject *object, bool is_held, BkVector position) {
    bk_cover(sim, object, false);
    object->is_held = is_held;
    note_move(sim, object);
    put_at(sim, object, position);
    bk_cover(sim, object, true);
}
