/* Worlds: making, reading, saving and reloading them. */
#include "api/events.h"
#include "api/recording.h"
#include "save/save.h"
#include "sim/tick/step.h"
#include "sim/world/areas.h"
#include "sim/world/scene.h"
#include "sim/world/texts.h"
#include "sim/world/traits.h"

enum {
    ALL_TASKS = 2 * BK_TASK_ACT - 1,
    ONLY_ON_REQUEST = 1 << BK_EVENT_STOCKED | 1 << BK_EVENT_HELD | 1 << BK_EVENT_ATTRIBUTE_SET
};

void bk_world_def_init(BkWorldDef *def, size_t size) {
    if (def)
        bk_copy_out(def, size, &(BkWorldDef){.size = (uint32_t)size}, sizeof *def);
}

static BkSim *new_sim(BkWorld *world, const BkLibrary *library, BkSettings settings) {
    BkSim *sim = bk_allocate(&library->allocator, 1, sizeof *sim);
    if (sim) {
        sim->pool.arena.allocator = library->allocator;
        sim->handle = world;
        sim->settings = settings;
    }
    return sim;
}

static void free_sim(BkSim *sim) {
    if (!sim)
        return;
    BkAllocator allocator = sim->pool.arena.allocator;
    bk_pool_clear(&sim->pool);
    bk_free(&allocator, sim);
}

static BkResult populate(BkWorld *world, const BkWorldDef *def, const BkScene *scene) {
    BK_CHANGE(world);
    const BkProgram *program = world->library->program;
    bk_sim_init(world->sim, program, scene, def->ticks_per_minute ? def->ticks_per_minute : program->ticks_per_minute,
                def->seed ? def->seed
                : scene   ? scene->seed
                          : 1);
    bk_populate(world->sim);
    return BK_OK;
}

BkResult bk_world_create(BkLibrary *library, const BkWorldDef *def, BkWorld **world) {
    BkWorldDef own = {0};
    if (world)
        *world = NULL;
    if (!library || !world || (def && !bk_copy_in(&own, sizeof own, def)) ||
        own.ticks_per_minute > BK_MAX_TICKS_PER_MINUTE)
        return BK_ERROR_ARGUMENT;
    if (!library->program)
        return BK_ERROR_STATE;
    const BkScene *scene = own.scene && !*own.scene ? library->program->scene
                                                    : bk_program_find(library->program, BK_KIND_SCENE, own.scene);
    if (own.scene && !scene)
        return BK_ERROR_NAME;
    BkWorld *made = bk_allocate(&library->allocator, 1, sizeof *made);
    if (!made)
        return BK_ERROR_MEMORY;
    bk_library_hold(library);
    made->library = library;
    made->distance = own.distance;
    made->user = own.user;
    made->allocator = made->key_arena.allocator = made->name_arena.allocator = library->allocator;
    made->sim = new_sim(made, library,
                        (BkSettings){.host_tasks = own.host_tasks & ALL_TASKS,
                                     .decisions_per_tick = own.decisions_per_tick,
                                     .unwanted_events = ONLY_ON_REQUEST,
                                     .distance = own.distance,
                                     .user = own.user});
    BkResult result = made->sim ? populate(made, &own, scene) : BK_ERROR_MEMORY;
    if (result)
        bk_world_destroy(made);
    else
        *world = made;
    return result;
}

void bk_world_destroy(BkWorld *world) {
    if (!world || bk_is_busy(world))
        return;
    BkAllocator allocator = world->allocator;
    for (int kind = 0; kind < BK_RECORDER_KINDS; kind++)
        bk_stop_recorder(world, (BkRecorderKind)kind);
    free_sim(world->sim);
    bk_arena_clear(&world->key_arena);
    bk_arena_clear(&world->name_arena);
    bk_library_destroy(world->library);
    bk_free(&allocator, world);
}

const char *bk_world_error(const BkWorld *world) {
    return world ? world->error : "The world is null";
}

BkResult bk_world_release_text(BkWorld *world) {
    if (!world)
        return BK_ERROR_ARGUMENT;
    BkResult result = world->is_mid_tick ? bk_can_write(world) : bk_begin_change(world, NULL, false);
    if (!result)
        bk_texts_take_back(world->sim);
    return result;
}

BkResult bk_world_info(const BkWorld *world, BkWorldInfo *info, size_t size) {
    BkResult result = info ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    const BkSim *sim = world->sim;
    uint64_t tick = world->is_busy ? sim->tick : bk_whole_ticks(sim);
    BkWorldInfo own = {.tick = tick,
                       .minutes = sim->start + (double)tick / sim->ticks_per_minute,
                       .is_mid_tick = world->is_mid_tick,
                       .reloads = world->reloads,
                       .ticks_per_minute = sim->ticks_per_minute,
                       .object_count = sim->object_count};
    BkFloorView lowest = bk_nav_floor(&sim->nav, 0);
    own.map_width = lowest.width;
    own.map_height = lowest.height;
    own.tiles = lowest.tiles;
    bk_copy_out(info, size, &own, sizeof own);
    return BK_OK;
}

/* In the middle of a step there is no state that could be loaded again. */
static BkResult can_save(const BkWorld *world, const void *out) {
    BkResult result = out ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    return !result && (world->is_busy || world->is_mid_tick) ? BK_ERROR_STATE : result;
}

BkResult bk_world_open_library(const BkWorld *world, BkLibrary **library) {
    if (library)
        *library = world ? world->library : NULL;
    if (!world || !library)
        return BK_ERROR_ARGUMENT;
    bk_library_hold(*library);
    return BK_OK;
}

BkResult bk_world_hash(const BkWorld *world, uint64_t *hash) {
    BkResult result = can_save(world, hash);
    if (!result)
        *hash = bk_state_hash(world->sim);
    return result;
}

BkResult bk_world_save(const BkWorld *world, void *bytes, size_t capacity, size_t *size) {
    BkResult result = can_save(world, size);
    if (result)
        return result;
    *size = bk_save(world->sim, bytes, bytes ? capacity : 0);
    return bytes && *size > capacity ? BK_ERROR_LIMIT : BK_OK;
}

/* Without `bytes` it is a reload: the world is loaded from itself, and keeps its unread events. */
static BkResult replace(BkWorld *world, BkLibrary *library, const void *bytes, size_t size, uint64_t serials,
                        uint64_t tokens) {
    const char *cause = NULL;
    bool keeps_events = !bytes;
    BkSettings settings = world->sim->settings;
    settings.serials_handed_out = serials;
    settings.tokens_handed_out = tokens;
    BkSim *sim = new_sim(world, library, settings);
    BkResult result = BK_ERROR_MEMORY;
    if (sim)
        result = bytes ? bk_load(sim, library->program, bytes, size, &cause)
                       : bk_load_from(sim, library->program, world->sim, &cause);
    if (!result && keeps_events)
        result = bk_carry_unread(sim, world->sim);
    if (result) {
        free_sim(sim);
        bk_recorders_end_load(&world->recorders, NULL);
        return bk_fail(world, result, "The world is unchanged: %s", cause ? cause : "there is not enough memory");
    }
    free_sim(world->sim);
    bk_library_hold(library);
    bk_library_destroy(world->library);
    world->sim = sim;
    world->library = library;
    world->is_stopped = world->is_mid_tick = false;
    world->owes_report &= keeps_events;
    world->loaded_at = sim->tick;
    if (!keeps_events)
        bk_forget_new_keys(world);
    for (uint32_t i = 0; i < world->names.count; i++)
        world->names.items[i].symbol = bk_symbol_find(&library->program->symbols, world->names.items[i].text);
    bk_recorders_end_load(&world->recorders, &library->definitions);
    return BK_OK;
}

BkResult bk_world_load_after(BkWorld *world, const void *bytes, size_t size, uint64_t serials, uint64_t tokens) {
    bk_recorders_begin_load(&world->recorders, world->sim, bytes, size);
    return replace(world, world->library, bytes, size, serials, tokens);
}

BkResult bk_world_load(BkWorld *world, const void *bytes, size_t size) {
    if (!world)
        return BK_ERROR_ARGUMENT;
    if (bk_is_busy(world))
        return bk_begin_change(world, NULL, false);
    if (!bytes)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The saved world is null");
    return bk_world_load_after(world, bytes, size, world->sim->creations, world->sim->tokens);
}

BkResult bk_world_reload(BkWorld *world, BkLibrary *library) {
    BkResult result = bk_begin_change(world, NULL, false);
    if (result)
        return result;
    if (!library || !library->program)
        return bk_fail(world, library ? BK_ERROR_STATE : BK_ERROR_ARGUMENT,
                       "A world reloads only from a linked library");
    bk_recorders_begin_reload(&world->recorders, &library->definitions);
    result = replace(world, library, NULL, 0, world->sim->creations, world->sim->tokens);
    world->reloads += !result;
    return result;
}

BkResult bk_world_objects(const BkWorld *world, BkObjectId *objects, uint32_t capacity, uint32_t *count) {
    BkResult result = count && (objects || !capacity) ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    const BkSim *sim = world->sim;
    *count = sim->object_count;
    for (uint32_t i = 0, listed = 0; i < sim->by_age.count && listed < capacity; i++)
        if (sim->by_age.items[i])
            objects[listed++] = sim->by_age.items[i]->id;
    return BK_OK;
}

BkResult bk_world_find(const BkWorld *world, const char *name, BkObjectId *object) {
    BkResult result = name && object ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    const BkSim *sim = world->sim;
    *object = bk_id_if_alive(sim, bk_word(sim, bk_symbol_find(&sim->symbols, name)).named);
    return *object ? BK_OK : BK_ERROR_NAME;
}

static uint32_t attribute_index(const BkSim *sim, const char *name) {
    return bk_variable_index(&sim->program->attributes, bk_symbol_find(&sim->symbols, name));
}

BkResult bk_world_get(const BkWorld *world, const char *name, BkValue *value) {
    BkResult result = name && value ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    uint32_t index = attribute_index(world->sim, name);
    if (index == BK_NO_INDEX)
        return BK_ERROR_NAME;
    *value = bk_value_of(world->sim, world->sim->program->attributes.items[index].type, world->sim->values[index]);
    return BK_OK;
}

BkResult bk_world_set(BkWorld *world, const char *name, const BkValue *value) {
    BK_CHANGE_IF(world, true);
    BK_RECORD(world, WORLD_SET, name, value);
    if (!name || !value)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The name or the value is null");
    uint32_t index = attribute_index(world->sim, name);
    if (index == BK_NO_INDEX)
        return bk_fail(world, BK_ERROR_NAME, "No package has an attribute '%s'", name);
    BkCell cell;
    BkResult result = bk_cell_of(world, name, value, world->sim->program->attributes.items[index].type, &cell);
    if (!result)
        bk_set_world_value(world->sim, index, cell);
    return result;
}

BkBool bk_world_area(const BkWorld *world, uint32_t index, BkArea *area, size_t size) {
    if (bk_can_read(world) || !area || index >= world->sim->areas.all.count)
        return false;
    const BkZone *zone = &world->sim->areas.all.items[index].zone;
    bk_copy_out(area, size, &(BkArea){bk_lend(world->sim, zone->name), zone->from, zone->to}, sizeof *area);
    return true;
}

BkResult bk_world_set_area(BkWorld *world, const char *area, const BkVector *from, const BkVector *to) {
    BK_CHANGE(world);
    BK_RECORD(world, WORLD_SET_AREA, area, from, to);
    if (!area || !*area || !from != !to || (from && (!bk_in_range(*from) || !bk_in_range(*to))))
        return bk_fail(world, BK_ERROR_ARGUMENT, "An area takes a name, and two corners within 1e9 or none");
    if (from)
        bk_area_set(world->sim, (BkZone){.name = bk_intern(world->sim, area), .from = *from, .to = *to}, true);
    else
        bk_area_remove(world->sim, bk_symbol_find(&world->sim->symbols, area));
    return BK_OK;
}
