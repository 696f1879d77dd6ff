/* Loading a saved world, under the same packages or changed ones. */
#include "save/reader.h"

#include <string.h>

enum { MOST_TICKS_PER_MINUTE = 1000000 };

static void get_clock(BkReader *r, const BkProgram *program) {
    BkSim *sim = r->sim;
    sim->program = program;
    sim->symbols = bk_symbols_after(&program->symbols);
    const BkScene *scene = bk_get_definition(r, BK_KIND_SCENE, NULL);
    uint32_t ticks_per_minute = (uint32_t)bk_get_up_to(r, MOST_TICKS_PER_MINUTE);
    bk_require(r, ticks_per_minute);
    bk_sim_init(sim, program, scene, ticks_per_minute, bk_get_any(r));
    sim->tick = bk_get_up_to(r, BK_LAST_TICK / 2);
    for (uint32_t i = 0; i < sim->events.count; i++)
        sim->events.items[i].tick = sim->tick;
    sim->start = bk_get_number(r, 1e9);
    sim->creations = bk_get_up_to(r, UINT64_MAX >> BK_INDEX_BITS >> 1);
    sim->tokens = bk_get_up_to(r, UINT64_MAX >> 1);
    sim->claims_made = bk_get_up_to(r, UINT64_MAX >> 1);
    sim->script.random = bk_get_fixed(r, 8);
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

static void get_gone(BkReader *r) {
    for (BkSymbol name; (name = bk_get_symbol(r));) {
        const BkPlace *place = bk_scene_place(r->sim->scene, bk_text(r->sim, name));
        const BkType *type = bk_program_find_former(r->sim->program, BK_KIND_OBJECT, bk_text(r->sim, name));
        BkObjectId id = bk_get_any(r);
        if (place || (type && type->is_auto))
            bk_word_for_writing(r->sim, place ? place->name : type->named.symbol)->named = id;
    }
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
    enum { SMALLEST_OBJECT = 64 }; /* bytes */
    BkSim *sim = r->sim;
    uint32_t count = bk_get_count(r), free_count = bk_get_count(r);
    bk_require(r,
               (size_t)count + free_count <= 1 << BK_INDEX_BITS && count <= (size_t)(r->end - r->at) / SMALLEST_OBJECT);
    bk_add_places(sim, count + free_count);
    bool *is_taken = bk_pool_take(&sim->pool, sim->places, sizeof *is_taken);
    while (free_count--) {
        uint64_t place = bk_get_any(r);
        take_place(r, is_taken, place);
        BK_PUSH(&sim->pool, sim->free_places, (uint32_t)place);
    }
    for (uint64_t last = 0; count--;) {
        BkObjectId id = bk_get_any(r);
        bk_require(r, id >> BK_INDEX_BITS > last && id >> BK_INDEX_BITS <= sim->creations);
        last = id >> BK_INDEX_BITS;
        take_place(r, is_taken, id & ((1 << BK_INDEX_BITS) - 1));
        bk_load_object(r, id);
    }
    for (uint32_t i = 0; i < sim->by_age.count; i++)
        settle(sim, sim->by_age.items[i]);
    bk_pool_give(&sim->pool, is_taken, sim->places, sizeof *is_taken);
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

static void get_task(BkReader *r, BkTaskRecord *record) {
    BkTask *task = &record->task;
    record->state = (BkTaskState)bk_get_up_to(r, BK_TASK_CANCELLED);
    record->forget_at = bk_get_any(r);
    record->waiter = bk_get_any(r);
    task->kind = (int32_t)bk_get_up_to(r, BK_TASK_ACT);
    bk_require(r, task->kind && !(task->kind & (task->kind - 1)));
    task->agent = bk_get_any(r);
    task->target = bk_get_any(r);
    task->point = bk_get_vector(r);
    task->facing = bk_get_vector(r);
    task->radius = bk_get_number(r, BK_FAR);
    task->minutes = bk_get_number(r, HUGE_VAL);
    task->name = bk_text_or_null(r->sim, bk_get_symbol(r));
    record->expected_type = (int32_t)bk_get_up_to(r, BK_OBJECT);
    record->result_type = bk_get_value(r, &record->result);
    bool has_action = task->kind == BK_TASK_ACT && record->state == BK_TASK_OPEN;
    const BkAction *action = has_action ? bk_program_find_former(r->sim->program, BK_KIND_ACTION, task->name) : NULL;
    if (action) {
        task->name = action->named.id;
        record->action = action;
        record->arguments = bk_pool_take(&r->sim->pool, action->params.count, sizeof(BkCell));
        for (uint32_t i = 0; i < action->params.count; i++)
            record->arguments[i] = action->params.items[i].start;
    }
    bk_get_variables(r, action ? &action->params : NULL, record->arguments, NULL);
}

static void get_tasks(BkReader *r) {
    BkSim *sim = r->sim;
    for (BkToken last = 0, token; (token = bk_get_up_to(r, sim->tokens)); last = token) {
        bk_require(r, token > last);
        BkTaskRecord record = {.task.token = token};
        get_task(r, &record);
        BK_PUSH(&sim->pool, sim->tasks, record);
    }
}

/* A task that this world's game did not ask for is done at once. */
static void resume_tasks(BkSim *sim) {
    for (uint32_t i = 0; i < sim->tasks.count; i++) {
        BkTaskRecord *record = &sim->tasks.items[i];
        if (record->state != BK_TASK_OPEN)
            continue;
        if (sim->settings.host_tasks & (uint32_t)record->task.kind)
            bk_task_announce(sim, record, BK_PHASE_RESUMED);
        else
            bk_task_settle(sim, record, true);
    }
}

static bool has_claim_on_mount(const BkSim *sim, const BkObject *agent) {
    const BkObject *mount = bk_object(sim, agent->agent->mounted_on);
    for (const BkRun *claim = agent->agent->claims; mount && claim; claim = claim->next_own)
        if (claim->object == mount)
            return true;
    for (const BkRun *claim = mount ? mount->claims : NULL; claim; claim = claim->next_on_object)
        if (claim->rider == agent->id)
            return true;
    return false;
}

static void get_world(BkReader *r, const BkProgram *program) {
    BkSim *sim = r->sim;
    get_clock(r, program);
    bk_get_variables(r, &program->attributes, sim->values, "the world");
    get_areas(r);
    get_gone(r);
    get_objects(r);
    bool map_has_changed = bk_get_fixed(r, 8) != bk_map_hash(&sim->map);
    sim->map.gained_solids = (bk_get_flag(r) || map_has_changed) && sim->map.width;
    get_deferred(r);
    get_tasks(r);
    resume_tasks(sim);
    while (bk_load_threads(r))
        continue;
    bk_require(r, r->at == r->end);
    bk_link_loaded_claims(r);
    for (uint32_t i = 0; i < sim->by_age.count; i++)
        if (sim->by_age.items[i]->agent && !has_claim_on_mount(sim, sim->by_age.items[i]))
            bk_dismount(sim, NULL, NULL, sim->by_age.items[i]);
    bk_create_autos(sim);
    BK_GIVE_LIST(&sim->pool, r->claims);
    BK_GIVE_LIST(&sim->pool, r->changed);
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    return bk_get_fixed(&(BkReader){.at = bytes, .end = bytes + size}, size);
}

static const char *check_envelope(const uint8_t *bytes, size_t size) {
    if (size < BK_SAVE_HEADER + BK_SAVE_CHECKSUM || memcmp(bytes, BK_SAVE_MAGIC, 4) != 0)
        return "this is not a saved world";
    if (little_endian(bytes + size - BK_SAVE_CHECKSUM, 8) !=
        bk_hash_bytes(BK_HASH_START, bytes, size - BK_SAVE_CHECKSUM))
        return "the saved world is damaged or cut short: its checksum does not match";
    if (little_endian(bytes + 4, 4) != BK_SAVE_VERSION)
        return "the saved world comes from a newer version of Beckon";
    return NULL;
}

static bool try_to_load(BkReader *r, const BkProgram *program) {
    jmp_buf escape;
    r->sim->pool.arena.escape = &escape;
    bool done = false;
    if (!setjmp(escape)) {
        get_world(r, program);
        done = true;
    }
    r->sim->pool.arena.escape = NULL;
    return done;
}

BkResult bk_load(BkSim *sim, const BkProgram *program, const void *bytes, size_t size, const char **cause) {
    *cause = check_envelope(bytes, size);
    if (*cause)
        return BK_ERROR_SAVE;
    const uint8_t *start = bytes;
    BkReader r = {.sim = sim, .at = start + BK_SAVE_HEADER, .end = start + size - BK_SAVE_CHECKSUM};
    if (try_to_load(&r, program))
        return BK_OK;
    *cause = r.is_damaged ? "the saved world is damaged: its checksum matches, but its content makes no sense"
                          : "there is not enough memory to load the world";
    return r.is_damaged ? BK_ERROR_SAVE : BK_ERROR_MEMORY;
}
