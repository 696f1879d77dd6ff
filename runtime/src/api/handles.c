/* What the calls on a world share: their guards, their errors and their conversions. */
#include "api/handles.h"

#include "api/events.h"
#include "check/values.h"
#include "save/save.h"
#include "sim/world/texts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

BkResult bk_fail(BkWorld *world, BkResult result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->error, sizeof world->error, format, arguments);
    va_end(arguments);
    return result;
}

static void free_unused_texts(BkSim *sim) {
    bk_mark_saved_texts(sim);
    bk_mark_unread_texts(sim);
    bk_texts_sweep(sim);
}

BkResult bk_can_write(BkWorld *world) {
    if (!world)
        return BK_ERROR_ARGUMENT;
    if (world->is_stopped)
        return bk_fail(world, BK_ERROR_STATE, "The world ran out of memory and is stopped: load a save, or destroy it");
    if (bk_is_busy(world))
        return bk_fail(world, BK_ERROR_STATE, "A callback cannot change the world: do it after the step");
    if (world->is_recorded)
        bk_recorders_settle(&world->recorders);
    return BK_OK;
}

BkResult bk_begin_change(BkWorld *world, jmp_buf *escape, bool also_while_tracing) {
    if (world && world->is_tracing && also_while_tracing)
        return BK_OK; /* under the step's escape */
    BkResult result = bk_can_write(world);
    if (!result && world->is_mid_tick)
        result = bk_finish_tick(world);
    if (result)
        return result;
    world->sim->pool.arena.escape = escape;
    if (bk_texts_are_due(world->sim))
        free_unused_texts(world->sim);
    return BK_OK;
}

BkResult bk_out_of_memory(BkWorld *world) {
    world->is_stopped = world->is_at_risk;
    bk_recorders_abandon(&world->recorders, world->is_stopped);
    world->is_busy = world->is_tracing = world->is_at_risk = false;
    return bk_fail(world, BK_ERROR_MEMORY, "There is not enough memory%s",
                   world->is_stopped ? "; the world is stopped" : "");
}

void bk_begin_running(BkWorld *world, bool is_at_risk) {
    world->is_busy = true;
    world->is_at_risk = is_at_risk;
}

BkResult bk_end_running(BkWorld *world) {
    world->is_busy = world->is_at_risk = false;
    return BK_OK;
}

BkResult bk_can_read(const BkWorld *world) {
    return !world ? BK_ERROR_ARGUMENT : world->is_stopped ? BK_ERROR_STATE : BK_OK;
}

BkResult bk_read_object(const BkWorld *world, BkObjectId id, const BkObject **object) {
    BkResult result = bk_can_read(world);
    *object = result ? NULL : bk_object(world->sim, id);
    return result || *object ? result : BK_ERROR_STALE;
}

const BkObject *bk_read_agent(const BkWorld *world, BkObjectId id) {
    const BkObject *object;
    bk_read_object(world, id, &object);
    return object && object->agent ? object : NULL;
}

BkResult bk_find_object(BkWorld *world, BkObjectId id, BkObject **object) {
    *object = bk_object(world->sim, id);
    if (*object)
        return BK_OK;
    bk_fail(world, BK_ERROR_STALE, "No object has the id %" PRIu64 ": it is gone, or from another world", id);
    return BK_ERROR_STALE;
}

BkResult bk_find_agent(BkWorld *world, BkObjectId id, BkObject **agent) {
    BkResult result = bk_find_object(world, id, agent);
    if (result || (*agent)->agent)
        return result;
    return bk_fail(world, BK_ERROR_TYPE, "A %s is no agent", (*agent)->type->named.id);
}

BkResult bk_check_ids(BkWorld *world, const BkObjectId *ids, size_t count) {
    BkObject *object;
    for (size_t i = 0; i < count; i++)
        if (ids[i] && bk_find_object(world, ids[i], &object))
            return BK_ERROR_STALE;
    return BK_OK;
}

double bk_minutes_until(const BkSim *sim, uint64_t tick) {
    return tick == BK_NEVER ? -1 : tick > sim->tick ? (double)(tick - sim->tick) / sim->ticks_per_minute : 0;
}

BkResult bk_cell_of(BkWorld *world, const char *name, const BkValue *value, int32_t type, BkCell *cell) {
    BkObject *object;
    if (value->type != type)
        return bk_fail(world, BK_ERROR_TYPE, "'%s' takes a value of type %s, not %s", name, bk_type_name(type),
                       value->type >= BK_NUMBER && value->type <= BK_OBJECT ? bk_type_name(value->type)
                                                                            : "an unset type");
    if (type == BK_NUMBER && !isfinite(value->number))
        return bk_fail(world, BK_ERROR_ARGUMENT, "'%s' takes a finite number", name);
    if (type == BK_TEXT && !value->text)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The text for '%s' is null", name);
    if (type == BK_NUMBER || type == BK_FLAG)
        cell->number = type == BK_FLAG ? value->flag != 0 : value->number;
    else
        cell->bits = type == BK_TEXT ? bk_intern(world->sim, value->text) : value->object;
    return type == BK_OBJECT && value->object ? bk_find_object(world, value->object, &object) : BK_OK;
}

BkValue bk_value_of(const BkSim *sim, int32_t type, BkCell cell) {
    return (BkValue){.type = type,
                     .flag = type == BK_FLAG && cell.number != 0,
                     .number = type == BK_NUMBER ? cell.number : 0,
                     .object = type == BK_OBJECT ? bk_id_if_alive(sim, cell.bits) : 0,
                     .text = type != BK_TEXT ? NULL
                             : cell.bits     ? bk_lend(sim, (BkSymbol)cell.bits)
                                             : ""};
}

BkRequest bk_request_of(const BkSim *sim, const BkWant *want) {
    return (BkRequest){.size = sizeof(BkRequest),
                       .urgency = want->urgency,
                       .reason = want->reason ? want->reason->named.id : NULL,
                       .object = want->object,
                       .interaction = bk_lend(sim, want->interaction),
                       .items = want->items ? bk_lend(sim, want->items->text) : NULL,
                       .count = want->count,
                       .resume = want->resume,
                       .target = want->target,
                       .category = bk_lend(sim, want->category)};
}

static BkResult refuse(BkResult result, const char *why, const char **cause) {
    *cause = why;
    return result;
}

static bool is_label_of_an_item(const BkProgram *program, const char *word, size_t length) {
    BkSymbol label = bk_symbol_find_span(&program->symbols, word, length);
    for (uint32_t i = 0; label != BK_NO_SYMBOL && i < bk_program_count(program, BK_KIND_ITEM); i++)
        if (bk_item_is(bk_program_at(program, BK_KIND_ITEM, i), label))
            return true;
    return false;
}

bool bk_are_items(const BkProgram *program, const char *labels) {
    const char *word;
    size_t length;
    while (bk_next_word(&labels, &word, &length))
        if (!is_label_of_an_item(program, word, length))
            return false;
    return true;
}

BkResult bk_want_from(const BkSim *sim, const BkRequest *given, BkRequest *request, BkWant *want, const char **cause) {
    *request = (BkRequest){0};
    *want = (BkWant){.urgency = BK_URGENCY_FREE_WILL, .from = BK_FROM_FREE_WILL};
    if (!given)
        return BK_OK;
    if (!bk_copy_in(request, sizeof *request, given))
        return refuse(BK_ERROR_ARGUMENT, "The request was not filled by bk_request_init()", cause);
    if ((request->reason && request->object) || (request->interaction && !request->object))
        return refuse(BK_ERROR_ARGUMENT, "A request is either a reason, or an object with one of its interactions",
                      cause);
    if (request->urgency < 0 || request->urgency > BK_MAX_RANK || request->count > BK_MAX_STOCK)
        return refuse(BK_ERROR_ARGUMENT, "The request's urgency or count is out of range", cause);
    const BkObject *object = bk_object(sim, request->object);
    if ((request->object && !object) || (request->target && !bk_object(sim, request->target)))
        return refuse(BK_ERROR_STALE, "The request's object or target is gone", cause);
    want->reason = bk_program_find(sim->program, BK_KIND_REASON, request->reason);
    if (request->reason && !want->reason)
        return refuse(BK_ERROR_NAME, "No package defines the request's reason", cause);
    want->interaction = bk_symbol_find(&sim->symbols, request->interaction);
    if (object && request->interaction && !bk_type_offer(object->type, want->interaction))
        return refuse(BK_ERROR_NAME, "The object has no such interaction", cause);
    if (!bk_are_items(sim->program, request->items))
        return refuse(BK_ERROR_NAME, "No item has one of the request's labels as its id or tag", cause);
    want->object = request->object;
    want->target = request->target;
    want->count = request->count;
    want->resume = request->resume;
    if (want->reason || want->object) {
        want->urgency = request->urgency;
        want->from = BK_FROM_ORDER;
    }
    return BK_OK;
}
