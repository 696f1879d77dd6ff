/* Objects, as the game changes them. */
#include "api/events.h"
#include "sim/body/postures.h"
#include "sim/tick/step.h"
#include "sim/world/objects.h"
#include "sim/world/stock.h"
#include "sim/world/traits.h"

void bk_placement_init(BkPlacement *placement, size_t size) {
    if (placement)
        bk_copy_out(placement, size, &(BkPlacement){.size = (uint32_t)size, .facing = BK_SOUTH}, sizeof *placement);
}

static BkResult create(BkWorld *world, const BkPlacement *given, BkObjectId *object) {
    BkSim *sim = world->sim;
    BkPlacement placement;
    if (!given || !bk_copy_in(&placement, sizeof placement, given))
        return bk_fail(world, BK_ERROR_ARGUMENT, "The placement was not filled by bk_placement_init()");
    if (!placement.definition || !bk_in_range(placement.position) || !bk_in_range(placement.facing))
        return bk_fail(world, BK_ERROR_ARGUMENT, "A placement takes a definition, and a position within 1e9");
    BkBirth birth = {.type = bk_program_find(sim->program, BK_KIND_OBJECT, placement.definition),
                     .position = placement.position,
                     .facing = placement.facing,
                     .user_key = placement.user_key};
    if (!birth.type)
        return bk_fail(world, BK_ERROR_NAME, "No package defines an object or agent '%s'", placement.definition);
    birth.name = bk_intern(sim, placement.name);
    birth.group = bk_intern(sim, placement.group);
    if (birth.name && bk_object(sim, bk_word(sim, birth.name).named))
        return bk_fail(world, BK_ERROR_ARGUMENT, "Another object has the name '%s'", placement.name);
    if (!bk_has_room_for_object(sim))
        return bk_fail(world, BK_ERROR_LIMIT, "A world holds at most 16,777,216 objects");
    BkObjectId id = bk_create(sim, &birth)->id;
    if (object)
        *object = id;
    return BK_OK;
}

BkResult bk_object_create(BkWorld *world, const BkPlacement *placement, BkObjectId *object) {
    if (object)
        *object = 0;
    BK_CHANGE(world);
    BK_RECORD(world, CREATE, placement);
    return create(world, placement, object);
}

BkResult bk_object_destroy(BkWorld *world, BkObjectId object) {
    BK_CHANGE(world);
    BK_RECORD(world, DESTROY, object);
    BkObject *found;
    BkResult result = bk_find_object(world, object, &found);
    if (result)
        return result;
    bk_begin_running(world, true);
    bk_doom(world->sim, found);
    bk_destroy_doomed(world->sim);
    return bk_end_running(world);
}

static BkResult move_all(BkWorld *world, const BkMove *moves, uint32_t count) {
    BkObject *object;
    if (!moves && count)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The moves are null");
    for (uint32_t i = 0; i < count; i++) {
        if (bk_find_object(world, moves[i].object, &object))
            return BK_ERROR_STALE;
        if (!bk_in_range(moves[i].position) || !bk_in_range(moves[i].facing))
            return bk_fail(world, BK_ERROR_ARGUMENT, "Move %u is not to a position within 1e9", i);
    }
    bk_begin_running(world, true);
    /* Seats first, so that one who is reported along with what it sits on stays on it. */
    for (int agents = 0; agents <= 1; agents++)
        for (uint32_t i = 0; i < count; i++) {
            object = bk_object(world->sim, moves[i].object);
            if ((object->agent != NULL) == agents && !object->is_held)
                bk_move(world->sim, object, moves[i].position, moves[i].facing);
        }
    return bk_end_running(world);
}

BkResult bk_objects_move(BkWorld *world, const BkMove *moves, uint32_t count) {
    BK_CHANGE(world);
    BK_RECORD(world, MOVE, moves, count);
    return move_all(world, moves, count);
}

BkResult bk_object_set_user_key(BkWorld *world, BkObjectId object, uint64_t user_key) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_USER_KEY, object, user_key);
    BkObject *found;
    BkResult result = bk_find_object(world, object, &found);
    if (result)
        return result;
    if (!bk_note_new_key(world, object, user_key))
        return bk_out_of_memory(world);
    found->user_key = user_key;
    return BK_OK;
}

BkResult bk_object_set_enabled(BkWorld *world, BkObjectId object, BkBool enabled) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_ENABLED, object, enabled);
    BkObject *found;
    BkResult result = bk_find_object(world, object, &found);
    if (result)
        return result;
    found->disabled = !enabled;
    bk_note_change(world->sim, found);
    bk_poke_claimers(world->sim, found);
    return BK_OK;
}

static BkResult find_with_name(BkWorld *world, BkObjectId id, const char *name, BkObject **object) {
    BkResult result = bk_find_object(world, id, object);
    return result || (name && *name) ? result : bk_fail(world, BK_ERROR_ARGUMENT, "The name is null or empty");
}

static BkResult set(BkWorld *world, BkObject *object, const char *name, const BkValue *value) {
    if (!value)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The value is null");
    const BkMember *member = bk_type_member(object->type, bk_symbol_find(&world->sim->symbols, name));
    if (!member)
        return bk_fail(world, BK_ERROR_NAME, "A %s has no need or attribute '%s'", object->type->named.id, name);
    BkCell cell;
    BkResult result = bk_cell_of(world, name, value, member->type, &cell);
    if (!result)
        bk_set(world->sim, object, member, cell);
    return result;
}

BkResult bk_object_set(BkWorld *world, BkObjectId object, const char *name, const BkValue *value) {
    BK_CHANGE_IF(world, true);
    BK_RECORD(world, SET, object, name, value);
    BkObject *found;
    BkResult result = find_with_name(world, object, name, &found);
    return result ? result : set(world, found, name, value);
}

BkResult bk_object_set_tag(BkWorld *world, BkObjectId object, const char *tag, BkBool present) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_TAG, object, tag, present);
    BkObject *found;
    BkResult result = find_with_name(world, object, tag, &found);
    if (!result)
        bk_set_tag(world->sim, found, bk_intern(world->sim, tag), present);
    return result;
}

static BkResult relate(BkWorld *world, BkObject *object, BkObjectId other, const char *name, double value) {
    BkSim *sim = world->sim;
    if (bk_find_object(world, other, &(BkObject *){NULL}))
        return BK_ERROR_STALE;
    if (!isfinite(value))
        return bk_fail(world, BK_ERROR_ARGUMENT, "A relation takes a finite number");
    *bk_relation_for_writing(sim, object, other, bk_intern(sim, name)) = value;
    return BK_OK;
}

BkResult bk_object_set_relation(BkWorld *world, BkObjectId object, BkObjectId other, const char *name, double value) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_RELATION, object, other, name, value);
    BkObject *found;
    BkResult result = find_with_name(world, object, name, &found);
    return result ? result : relate(world, found, other, name, value);
}

BkResult bk_object_set_stock(BkWorld *world, BkObjectId object, const char *item, uint32_t count) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_STOCK, object, item, count);
    BkObject *found;
    BkResult result = find_with_name(world, object, item, &found);
    if (result)
        return result;
    const BkItem *kind = bk_program_find(world->sim->program, BK_KIND_ITEM, item);
    if (!kind)
        return bk_fail(world, BK_ERROR_NAME, "No package defines an item '%s'", item);
    if (count > BK_MAX_STOCK)
        return bk_fail(world, BK_ERROR_LIMIT, "An object holds at most 1,000,000,000 of an item");
    bk_stock_set(world->sim, found, kind->named.index, count);
    return BK_OK;
}

BkResult bk_object_set_owner(BkWorld *world, BkObjectId object, BkObjectId owner) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_OWNER, object, owner);
    BkObject *found, *owning;
    if (bk_find_object(world, object, &found) || (owner && bk_find_object(world, owner, &owning)))
        return BK_ERROR_STALE;
    bk_set_owner(world->sim, found, owner);
    return BK_OK;
}

BkResult bk_object_set_group(BkWorld *world, BkObjectId object, const char *group) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_GROUP, object, group);
    BkObject *found;
    BkResult result = bk_find_object(world, object, &found);
    if (!result)
        bk_set_group(world->sim, found, bk_intern(world->sim, group));
    return result;
}
