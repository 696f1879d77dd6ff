/* The section of the game's tasks. */
#include "sim/body/tasks.h"
#include "save/names.h"
#include "save/sections.h"

static void put_task(BkWriter *w, const BkTaskRecord *record) {
    const BkTask *task = &record->task;
    bk_put_token(w, task->token);
    bk_put(w, record->state);
    bk_put(w, record->forget_at);
    bk_put_id(w, record->waiter);
    bk_put(w, (uint64_t)task->kind);
    bk_put_id(w, task->agent);
    bk_put_id(w, task->target);
    bk_put_vector(w, task->point);
    bk_put_vector(w, task->facing);
    bk_put_number(w, task->radius);
    bk_put_number(w, task->minutes);
    bk_put_text(w, task->name);
    bk_put(w, (uint64_t)record->expected_type);
    bk_put_value(w, record->result_type, record->result);
    bk_put_variables(w, record->action ? &record->action->params : &(BkVariables){0}, record->arguments);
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

static void put_tasks(BkWriter *w) {
    for (uint32_t i = 0; i < w->sim->tasks.count; i++)
        if (bk_task(w->sim, w->sim->tasks.items[i].task.token))
            put_task(w, &w->sim->tasks.items[i]);
    bk_put_end(w);
}

static void get_tasks(BkReader *r) {
    BkSim *sim = r->sim;
    for (BkToken last = 0, token; (token = bk_get_up_to(r, sim->tokens)); last = token) {
        bk_require(r, token > last);
        BkTaskRecord record = {.task.token = token};
        get_task(r, &record);
        BK_PUSH(&sim->pool, sim->tasks, record);
    }
    resume_tasks(sim);
}

const BkSection bk_tasks_section = {put_tasks, get_tasks, NULL};
