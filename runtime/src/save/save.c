/* Writing a saved world. Everything goes by name, and equal states give equal bytes whatever their history in memory.
 * The numbers of the enums that are written here are part of the format. */
#include "save/save.h"

#include "sim/runs.h"

#include <string.h>

typedef struct Writer {
    const BkSim *sim;
    uint8_t *bytes;
    size_t capacity, size;
    uint64_t hash;
} Writer;

static const BkExtra NO_EXTRA;
static const BkMind NO_MIND;

static void put_bytes(Writer *w, const void *bytes, size_t size) {
    if (size && w->size + size <= w->capacity)
        memcpy(w->bytes + w->size, bytes, size);
    w->hash = bk_hash_bytes(w->hash, bytes, size);
    w->size += size;
}

static void put_fixed(Writer *w, uint64_t value, size_t size) {
    uint8_t bytes[8];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    put_bytes(w, bytes, size);
}

/* Seven bits a byte, the lowest first. */
static void put(Writer *w, uint64_t value) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; value > 0x7f; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    put_bytes(w, bytes, size);
}

/* Adding 0 turns -0 into 0. */
static void put_number(Writer *w, double number) {
    put_fixed(w, (BkCell){.number = number + 0.0}.bits, 8);
}

static void put_vector(Writer *w, BkVector vector) {
    put_number(w, vector.x);
    put_number(w, vector.y);
    put_number(w, vector.z);
}

static void put_text(Writer *w, const char *text) {
    size_t length = text ? strlen(text) : 0;
    put(w, length);
    put_bytes(w, text, length);
}

static void put_symbol(Writer *w, BkSymbol symbol) {
    put_text(w, bk_text(w->sim, symbol));
}

static void put_name(Writer *w, const void *definition) {
    put_text(w, definition ? ((const BkNamed *)definition)->id : NULL);
}

static void put_value(Writer *w, int32_t type, BkCell value) {
    put(w, (uint64_t)type);
    if (type == BK_NUMBER)
        put_number(w, value.number);
    else if (type == BK_TEXT)
        put_symbol(w, (BkSymbol)value.bits);
    else if (type)
        put(w, type == BK_FLAG ? value.number != 0 : value.bits);
}

static void put_variables(Writer *w, const BkVariables *variables, const BkCell *values) {
    put(w, variables->count);
    for (uint32_t i = 0; i < variables->count; i++) {
        put_symbol(w, variables->items[i].symbol);
        put_value(w, variables->items[i].type, values[i]);
    }
}

static void put_ids(Writer *w, const BkObjectId *ids, uint32_t count) {
    put(w, count);
    for (uint32_t i = 0; i < count; i++)
        put(w, ids[i]);
}

static void put_notes(Writer *w, const BkNotes *notes) {
    put(w, notes->count);
    for (uint32_t i = 0; i < notes->count; i++) {
        put(w, notes->items[i].about);
        put_symbol(w, notes->items[i].name);
        put_value(w, notes->items[i].type, notes->items[i].value);
    }
}

static void put_extra(Writer *w, const BkExtra *extra) {
    put(w, extra->owner);
    put(w, extra->locked_until);
    put(w, extra->tags.count);
    for (uint32_t i = 0; i < extra->tags.count; i++) {
        put_symbol(w, extra->tags.items[i].symbol);
        put(w, extra->tags.items[i].present);
    }
    for (uint32_t i = 0; i < extra->stock.count; i++)
        if (extra->stock.items[i].count) {
            put(w, extra->stock.items[i].count);
            put_name(w, bk_program_at(w->sim->program, BK_KIND_ITEM, extra->stock.items[i].item));
        }
    put(w, 0);
    put_ids(w, extra->waiters.items, extra->waiters.count);
    put_notes(w, &extra->relations);
    put_notes(w, &extra->memories);
}

static void put_pursuit(Writer *w, const BkPursuit *pursuit) {
    put(w, pursuit->look_at);
    put(w, pursuit->since);
    put(w, pursuit->blocked);
    put(w, pursuit->said);
}

static void put_want(Writer *w, const BkWant *want) {
    put_name(w, want->reason);
    put(w, want->object);
    put_symbol(w, want->interaction);
    put(w, want->target);
    put_symbol(w, want->items ? want->items->text : 0);
    put_symbol(w, want->labels ? want->labels->text : 0);
    put_symbol(w, want->category);
    put(w, want->count);
    put_number(w, want->urgency);
    put(w, want->from);
    put(w, want->resume);
    put(w, want->thens.count);
    for (uint32_t i = 0; i < want->thens.count; i++)
        put_name(w, want->thens.items[i]);
}

static void put_offer(Writer *w, const BkOffer *offer) {
    put_name(w, offer->type);
    put_text(w, offer->interaction->id);
}

static void put_misses(Writer *w, const BkMisses *misses) {
    put(w, misses->count);
    for (uint32_t i = 0; i < misses->count; i++) {
        put(w, misses->items[i].object);
        put_offer(w, misses->items[i].offer);
        put(w, misses->items[i].until);
    }
}

static void put_mind(Writer *w, const BkMind *mind) {
    /* A placement without an id goes by its number. */
    put(w, mind->place && !mind->place->name ? (uint64_t)(mind->place - w->sim->scene->places.items) + 1 : 0);
    put_misses(w, &mind->backoffs);
    put(w, mind->preferences.count);
    for (uint32_t i = 0; i < mind->preferences.count; i++) {
        put_name(w, mind->preferences.items[i].reason);
        put_symbol(w, mind->preferences.items[i].label);
        put(w, mind->preferences.items[i].object);
        put_number(w, mind->preferences.items[i].priority);
    }
    put(w, mind->areas.count);
    for (uint32_t i = 0; i < mind->areas.count; i++)
        put_symbol(w, mind->areas.items[i]);
    put(w, mind->uses.count);
    for (uint32_t i = 0; i < mind->uses.count; i++) {
        put(w, mind->uses.items[i].object);
        put_symbol(w, mind->uses.items[i].interaction);
        put(w, mind->uses.items[i].is_placed);
        put(w, mind->uses.items[i].count);
    }
}

static void put_body(Writer *w, const BkAgent *agent) {
    put(w, agent->mounted_on);
    put_vector(w, agent->stand);
    put(w, agent->walk.token);
    if (!agent->walk.token)
        return;
    put(w, agent->walk.start);
    put(w, agent->walk.arrival);
    put(w, agent->walk.waiter);
    put_vector(w, agent->walk.goal);
    put(w, agent->walk.corners.count);
    for (uint32_t i = 0; i < agent->walk.corners.count; i++)
        put_vector(w, agent->walk.corners.items[i]);
}

static void put_agent(Writer *w, const BkObject *object) {
    const BkAgent *agent = object->agent;
    const BkHerd *herd = bk_herd(w->sim, object->type);
    put(w, agent->look_at);
    put(w, agent->free_at);
    put(w, agent->run_count);
    put(w, agent->is_manual);
    put_body(w, agent);
    put(w, object->type->needs.count);
    for (uint32_t i = 0; i < object->type->needs.count; i++) {
        put_name(w, object->type->needs.items[i].need);
        put_number(w, agent->levels[i].value);
        put_number(w, agent->levels[i].rate);
        put(w, agent->levels[i].anchor);
        put(w, agent->levels[i].boosts);
    }
    put(w, herd->watches.count);
    for (uint32_t i = 0; i < herd->watches.count; i++) {
        put_name(w, herd->watches.items[i].trigger->wish.reason);
        put(w, herd->watches.items[i].trigger->index);
        put_pursuit(w, &agent->pursuits[i]);
    }
    put_mind(w, agent->mind ? agent->mind : &NO_MIND);
}

static void put_object(Writer *w, const BkObject *object) {
    const BkExtra *extra = object->extra ? object->extra : &NO_EXTRA;
    put(w, object->id);
    put_name(w, object->type);
    put(w, object->agent != NULL);
    put_symbol(w, extra->name);
    put_symbol(w, extra->group);
    put(w, object->user_key);
    put_vector(w, object->position);
    put_vector(w, bk_facing(object));
    put_fixed(w, object->random, 8);
    put(w, object->disabled);
    put(w, object->is_created);
    put_variables(w, &object->type->attributes, object->values);
    put_extra(w, extra);
    if (object->agent)
        put_agent(w, object);
}

static void put_wait(Writer *w, const BkWait *wait) {
    put(w, wait->kind);
    if (!wait->kind)
        return;
    put(w, wait->deadline);
    put(w, wait->token);
    put(w, wait->subject);
}

/* The outermost first, each behind a 1. */
static void put_frames(Writer *w, const BkFrame *frame) {
    if (!frame)
        return;
    put_frames(w, frame->caller);
    put(w, 1);
    put_fixed(w, frame->graph->shape, 8);
    put_symbol(w, frame->node == BK_NO_NODE ? 0 : frame->graph->ops[frame->node].id);
    put(w, frame->state);
    put(w, frame->cut);
    put(w, frame->cleanup_deadline);
    put(w, frame->began);
    put(w, frame->poll_at);
    put(w, frame->used);
    put_wait(w, &frame->wait);
    const BkObject *subject = bk_object(w->sim, frame->wait.subject);
    put(w, subject ? frame->boosts.count : 0);
    for (uint32_t i = 0; subject && i < frame->boosts.count; i++) {
        put_name(w, subject->type->needs.items[frame->boosts.items[i].level].need);
        put_number(w, frame->boosts.items[i].amount);
        put_number(w, frame->boosts.items[i].rate);
    }
    put_variables(w, &frame->graph->locals, frame->locals);
}

static void put_claim(Writer *w, const BkRun *run) {
    put(w, run->object_id);
    put(w, run->object != NULL);
    put(w, run->object ? run->object->user_key : run->object_key);
    put_symbol(w, run->object_name);
    put_offer(w, run->offer);
    put_symbol(w, run->slot == BK_NO_INDEX ? 0 : run->offer->type->slots.items[run->slot].symbol);
    put(w, run->access);
    put(w, run->reserved);
    put_name(w, run->reserved ? bk_program_at(w->sim->program, BK_KIND_ITEM, run->item) : NULL);
    put_number(w, run->priority);
    put(w, run->order);
    put(w, run->first);
    put(w, run->rider);
    put(w, run->admitted);
    put(w, run->started);
    put(w, run->gave_up);
    put_vector(w, run->point);
    put_wait(w, &run->wait);
}

static void put_run(Writer *w, const BkRun *run, unsigned standing) {
    put(w, standing);
    put(w, run->phase);
    put(w, run->ending);
    put(w, run->holds);
    put(w, run->final);
    put(w, run->raised);
    put_want(w, &run->want);
    put_pursuit(w, &run->pursuit);
    put_misses(w, &run->tried);
    if (run->offer)
        put_claim(w, run);
    put_frames(w, run->top);
    put(w, 0);
}

static void put_held(Writer *w, const BkObject *agent, const BkRun *holder) {
    for (const BkRun *claim = agent->agent->claims; claim; claim = claim->next_own)
        if (claim->phase == BK_HELD && claim->parent == holder)
            put_run(w, claim, BK_SAVED_HELD);
}

/* The outermost first, each followed by the claims that it holds. */
static void put_stack(Writer *w, const BkRun *run) {
    if (!run)
        return;
    put_stack(w, run->parent);
    put_run(w, run, BK_SAVED_RUNNING);
    put_held(w, run->agent, run);
}

static void put_threads(Writer *w, const BkObject *object) {
    const BkExtra *extra = object->extra ? object->extra : &NO_EXTRA;
    put(w, object->id);
    put(w, extra->stage);
    put(w, extra->stage ? extra->start_at : 0);
    put_frames(w, extra->top);
    put(w, 0);
    const BkMind *mind = object->agent && object->agent->mind ? object->agent->mind : &NO_MIND;
    put(w, mind->queue.count);
    for (uint32_t i = 0; i < mind->queue.count; i++) {
        put_want(w, &mind->queue.items[i].want);
        put_pursuit(w, &mind->queue.items[i].pursuit);
        put(w, mind->queue.items[i].pusher);
        put(w, mind->queue.items[i].pusher_run);
    }
    if (object->agent) {
        put_held(w, object, NULL);
        put_stack(w, object->agent->run);
        if (object->agent->pending)
            put_run(w, object->agent->pending, BK_SAVED_PENDING);
    }
    put(w, BK_SAVED_END);
}

static void put_task(Writer *w, const BkTaskRecord *record) {
    const BkTask *task = &record->task;
    put(w, task->token);
    put(w, record->state);
    put(w, record->forget_at);
    put(w, record->waiter);
    put(w, (uint64_t)task->kind);
    put(w, task->agent);
    put(w, task->target);
    put_vector(w, task->point);
    put_vector(w, task->facing);
    put_number(w, task->radius);
    put_number(w, task->minutes);
    put_text(w, task->name);
    put(w, (uint64_t)record->expected_type);
    put_value(w, record->result_type, record->result);
    put_variables(w, record->action ? &record->action->params : &(BkVariables){0}, record->arguments);
}

static void put_tasks(Writer *w) {
    for (uint32_t i = 0; i < w->sim->tasks.count; i++)
        if (bk_task(w->sim, w->sim->tasks.items[i].task.token))
            put_task(w, &w->sim->tasks.items[i]);
    put(w, 0);
}

/* Only where they differ from the scene's: a name, then whether it is there. */
static void put_areas(Writer *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; sim->scene && i < sim->scene->areas.count; i++)
        if (!bk_word(sim, sim->scene->areas.items[i].name).area) {
            put_symbol(w, sim->scene->areas.items[i].name);
            put(w, false);
        }
    for (uint32_t i = 0; i < sim->areas.all.count; i++)
        if (sim->areas.all.items[i].is_games) {
            put_symbol(w, sim->areas.all.items[i].zone.name);
            put(w, true);
            put_vector(w, sim->areas.all.items[i].zone.from);
            put_vector(w, sim->areas.all.items[i].zone.to);
        }
    put_text(w, NULL);
}

static void put_if_gone(Writer *w, BkSymbol name) {
    BkObjectId id = bk_word(w->sim, name).named;
    if (!id || bk_object(w->sim, id))
        return;
    put_symbol(w, name);
    put(w, id);
}

static void put_gone(Writer *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; i < bk_program_count(sim->program, BK_KIND_OBJECT); i++) {
        const BkType *type = bk_program_at(sim->program, BK_KIND_OBJECT, i);
        if (type->is_auto)
            put_if_gone(w, type->named.symbol);
    }
    for (uint32_t i = 0; sim->scene && i < sim->scene->places.count; i++)
        put_if_gone(w, sim->scene->places.items[i].name);
    put_text(w, NULL);
}

uint64_t bk_map_hash(const BkMap *map) {
    return bk_hash_bytes(BK_HASH_START + map->width, map->tiles, (size_t)map->width * map->height);
}

static void put_world(Writer *w) {
    const BkSim *sim = w->sim;
    put_name(w, sim->scene);
    put(w, sim->ticks_per_minute);
    put(w, sim->seed);
    put(w, sim->tick);
    put_number(w, sim->start);
    put(w, sim->creations);
    put(w, sim->tokens);
    put(w, sim->claims_made);
    put_fixed(w, sim->script.random, 8);
    put_variables(w, &sim->program->attributes, sim->values);
    put_areas(w);
    put_gone(w);
    put(w, sim->object_count);
    put(w, sim->free_places.count);
    for (uint32_t i = 0; i < sim->free_places.count; i++)
        put(w, sim->free_places.items[i]);
    for (uint32_t i = 0; i < sim->by_age.count; i++)
        if (sim->by_age.items[i])
            put_object(w, sim->by_age.items[i]);
    put_fixed(w, bk_map_hash(&sim->map), 8);
    put(w, sim->map.gained_solids);
    put_ids(w, sim->deferred.items, sim->deferred.count);
    put_tasks(w);
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *object = sim->by_age.items[i];
        if (object && (object->agent || (object->extra && object->extra->stage)))
            put_threads(w, object);
    }
    put_threads(w, &sim->script); /* its id of 0 ends the list */
}

size_t bk_save(const BkSim *sim, void *bytes, size_t capacity, uint64_t *checksum) {
    Writer w = {sim, bytes, capacity, 0, BK_HASH_START};
    put_bytes(&w, BK_SAVE_MAGIC, 4);
    put_fixed(&w, BK_SAVE_VERSION, 4);
    put_world(&w);
    *checksum = w.hash;
    put_fixed(&w, w.hash, BK_SAVE_CHECKSUM);
    return w.size;
}
