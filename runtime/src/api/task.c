/* Tasks, as the game sees them. */
#include "api/handles.h"
#include "sim/body/tasks.h"

#include <inttypes.h>

BkResult bk_task_parameter(const BkWorld *world, BkToken token, const char *name, BkValue *value) {
    BkResult result = name && value ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    const BkTaskRecord *record = bk_task(world->sim, token);
    if (!record || record->state != BK_TASK_OPEN)
        return BK_ERROR_STALE;
    const BkVariables *params = record->action ? &record->action->params : NULL;
    uint32_t index = bk_variable_index(params, bk_symbol_find(&world->sim->symbols, name));
    if (!params || index == BK_NO_INDEX)
        return BK_ERROR_NAME;
    *value = bk_value_of(world->sim, params->items[index].type, record->arguments[index]);
    return BK_OK;
}

static BkResult finish(BkWorld *world, BkToken token, int32_t outcome, const BkValue *value) {
    if (outcome != BK_SUCCEEDED && outcome != BK_FAILED)
        return bk_fail(world, BK_ERROR_ARGUMENT, "A task ends as BK_SUCCEEDED or BK_FAILED");
    BkTaskRecord *record = bk_task(world->sim, token);
    if (record ? record->state == BK_TASK_CANCELLED : bk_task_was_cancelled(world->sim, token))
        return BK_OK;
    if (!record || record->state != BK_TASK_OPEN)
        return bk_fail(world, BK_ERROR_STALE, "Task %" PRIu64 " is finished already, or never began", token);
    if (value && record->expected_type && outcome == BK_SUCCEEDED) {
        BkCell cell;
        BkResult result = bk_cell_of(world, record->task.name, value, record->expected_type, &cell);
        if (result)
            return result;
        record->result = cell;
        record->result_type = record->expected_type;
    }
    BK_RESERVE(&world->sim->pool, world->sim->announcements, 1);
    bk_task_settle(world->sim, record, outcome == BK_SUCCEEDED);
    return BK_OK;
}

BkResult bk_task_finish(BkWorld *world, BkToken token, int32_t outcome, const BkValue *value) {
    BK_CHANGE(world);
    BK_RECORD(world, FINISH, token, outcome, value);
    return finish(world, token, outcome, value);
}
