/* Reading many objects in one call. */
#include "api/handles.h"
#include "sim/tick/step.h"
#include "sim/world/pose.h"
#include "sim/world/traits.h"

#include <string.h>

static bool is_a_number_somewhere(const BkProgram *program, BkSymbol symbol) {
    for (uint32_t i = 0; i < bk_program_count(program, BK_KIND_OBJECT); i++) {
        const BkMember *member = bk_type_member(bk_program_at(program, BK_KIND_OBJECT, i), symbol);
        if (member && (member->type == BK_NUMBER || member->type == BK_FLAG))
            return true;
    }
    return bk_program_find(program, BK_KIND_NEED, bk_symbol_text(&program->symbols, symbol)) != NULL;
}

static BkResult resolve(BkWorld *world, const char *name, BkNameId *resolved) {
    BkSymbol symbol = bk_symbol_find(&world->sim->program->symbols, name);
    for (uint32_t i = 0; i < world->names.count; i++)
        if (strcmp(world->names.items[i].text, name) == 0) {
            *resolved = i + 1;
            return BK_OK;
        }
    if (symbol == BK_NO_SYMBOL || !is_a_number_somewhere(world->sim->program, symbol))
        return bk_fail(world, BK_ERROR_NAME, "No package has a need, or a number or flag attribute, '%s'", name);
    BK_APPEND(&world->name_arena, world->names, (BkResolved){bk_arena_copy(&world->name_arena, name), symbol});
    *resolved = world->names.count;
    return BK_OK;
}

BkResult bk_world_resolve(BkWorld *world, const char *name, BkNameId *resolved) {
    BkResult refusal = bk_can_write(world);
    if (refusal)
        return refusal;
    if (!name || !resolved)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The name, or the place for the result, is null");
    jmp_buf escape;
    world->name_arena.escape = &escape;
    if (setjmp(escape))
        return bk_out_of_memory(world);
    return resolve(world, name, resolved);
}

BkResult bk_objects_get(const BkWorld *world, const BkObjectId *objects, uint32_t count, BkNameId name,
                        double *numbers) {
    BkResult result = !count || (objects && numbers) ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    if (!name || name > world->names.count)
        return BK_ERROR_ARGUMENT;
    const BkSim *sim = world->sim;
    const BkType *type = NULL;
    const BkMember *member = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const BkObject *object = bk_object(sim, objects[i]);
        if (!object) {
            result = BK_ERROR_STALE;
        } else if (object->type != type) {
            type = object->type;
            member = bk_type_member(type, world->names.items[name - 1].symbol);
            member = member && (member->type == BK_NUMBER || member->type == BK_FLAG) ? member : NULL;
        }
        numbers[i] = object && member ? bk_get(sim, object, member).number : (double)NAN;
    }
    return result;
}

BkResult bk_objects_positions(const BkWorld *world, const BkObjectId *objects, uint32_t count, double fraction,
                              BkVector *positions, BkVector *facings) {
    bool is_sound = (objects || !count) && fraction >= 0 && fraction <= 1;
    BkResult result = is_sound ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    if (world->owes_report) /* the game's fraction is still of the tick before */
        fraction = world->is_mid_tick && bk_whole_ticks(world->sim) == world->sim->tick;
    const BkSim *sim = world->sim;
    for (uint32_t i = 0; i < count; i++) {
        const BkObject *object = bk_object(sim, objects[i]);
        BkVector unwanted, *position = positions ? &positions[i] : &unwanted, *facing = facings ? &facings[i] : NULL;
        if (!object) {
            result = BK_ERROR_STALE;
            *position = *(facing ? facing : &unwanted) = (BkVector){NAN, NAN, NAN};
        } else if (bk_is_at_rest(object)) {
            *position = object->position;
            if (facing)
                *facing = bk_facing(object);
        } else {
            *position = bk_pose(sim, object, fraction, facing);
        }
    }
    return result;
}
