/* Who is at an object, and how far along an agent is. */
#include "api/handles.h"
#include "sim/body/tasks.h"
#include "sim/search/waiters.h"
#include "sim/world/passages.h"

static int32_t state_of(const BkRun *run) {
    return run->phase == BK_HELD      ? BK_CLAIM_HELD
           : run->started             ? BK_CLAIM_USING
           : run->phase == BK_IN_LINE ? BK_CLAIM_IN_LINE
                                      : BK_CLAIM_COMING;
}

static BkClaim claim_of(const BkSim *sim, const BkRun *run) {
    const BkType *type = run->offer->type;
    return (BkClaim){.agent = run->agent->id,
                     .agent_key = run->agent->user_key,
                     .interaction = run->offer->interaction->id,
                     .slot = run->slot == BK_NO_INDEX ? NULL : bk_text(sim, type->slots.items[run->slot].symbol),
                     .state = state_of(run),
                     .urgency = run->want->urgency};
}

/* One with no agent if there is none. */
static BkClaim claim_at(const BkSim *sim, const BkObject *object, uint32_t index) {
    for (const BkRun *run = object->claims; run; run = run->next_on_object)
        if (!index--)
            return claim_of(sim, run);
    const BkWaiter *waiter = bk_waiter_at(object, index);
    if (waiter)
        return (BkClaim){.agent = waiter->agent->id,
                         .agent_key = waiter->agent->user_key,
                         .state = BK_CLAIM_WAITING,
                         .urgency = waiter->urgency};
    return (BkClaim){0};
}

BkBool bk_object_claimant(const BkWorld *world, BkObjectId object, uint32_t index, BkClaim *claim, size_t size) {
    const BkObject *found;
    bk_read_object(world, object, &found);
    if (!found || !claim)
        return false;
    BkClaim own = claim_at(world->sim, found, index);
    if (own.agent)
        bk_copy_out(claim, size, &own, sizeof own);
    return own.agent != 0;
}

static void set_span(const BkSim *sim, BkStep *step, uint64_t began, uint64_t end) {
    step->elapsed = (double)(sim->tick - began) / sim->ticks_per_minute;
    if (end != BK_NEVER && end >= began)
        step->minutes = (double)(end - began) / sim->ticks_per_minute;
}

static void describe_node(const BkSim *sim, const BkFrame *frame, BkStep *step) {
    const BkOp *op = &frame->graph->ops[frame->node];
    step->node = bk_text(sim, op->id);
    step->name = op->kind == BK_KIND_ANIMATE ? bk_text(sim, op->word)
                 : op->kind == BK_KIND_ACT   ? op->action->named.id
                                             : NULL;
    if (frame->state != BK_FRAME_WAITING)
        return;
    set_span(sim, step, frame->began, frame->wait.kind == BK_WAIT_TIME ? frame->wait.deadline : BK_NEVER);
    const BkTaskRecord *record = frame->wait.kind == BK_WAIT_TASK ? bk_task(sim, frame->wait.token) : NULL;
    if (record && record->task.minutes > 0)
        step->minutes = record->task.minutes;
}

static BkStep step_of(const BkSim *sim, const BkAgent *agent) {
    const BkRun *run = agent->run;
    const BkFrame *frame = run ? run->top : NULL;
    BkStep step = {.minutes = -1, .fraction = -1};
    step.activity = agent->walk.token || (run && run->phase == BK_WALKING) ? BK_ACTIVITY_WALKING
                    : !run || !run->offer                                  ? BK_ACTIVITY_IDLE
                    : run->phase == BK_IN_LINE                             ? BK_ACTIVITY_IN_LINE
                    : run->started                                         ? BK_ACTIVITY_ACTING
                                                                           : BK_ACTIVITY_IDLE;
    if (agent->journey && !agent->walk.token)
        step.activity = agent->journey->stage == BK_JOURNEY_IN_LINE ? BK_ACTIVITY_IN_LINE
                        : agent->journey->top                       ? BK_ACTIVITY_ACTING
                                                                    : BK_ACTIVITY_WALKING;
    frame = agent->journey && agent->journey->top ? agent->journey->top : frame;
    if (frame && frame->node != BK_NO_NODE)
        describe_node(sim, frame, &step);
    if (agent->walk.arrival)
        set_span(sim, &step, agent->walk.start, agent->walk.arrival);
    if (step.minutes >= 0)
        step.fraction = step.minutes > 0 ? bk_min(step.elapsed / step.minutes, 1) : 1;
    return step;
}

BkResult bk_agent_progress(const BkWorld *world, BkObjectId agent, BkStep *step, size_t size) {
    const BkObject *found = NULL;
    BkResult result = step ? bk_read_object(world, agent, &found) : BK_ERROR_ARGUMENT;
    if (!found)
        return result;
    if (!found->agent)
        return BK_ERROR_TYPE;
    BkStep own = step_of(world->sim, found->agent);
    bk_copy_out(step, size, &own, sizeof own);
    return BK_OK;
}
