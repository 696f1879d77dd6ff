/* Tracing: the hooks, and the frames and locals of a thread. */
#include "api/handles.h"
#include "sim/world/passages.h"

static void before_node(BkWorld *world, const BkObject *owner, bool is_run) {
    world->is_tracing = true;
    world->nodes_traced++;
    world->tracer.before_node(world->tracer.user, world,
                              (BkThreadId){owner->id, is_run || world->sim->crosser == owner});
    world->is_tracing = false;
}

static void before_search(BkWorld *world, const BkObject *agent, const BkWant *want, const BkRun *run) {
    BkRequest request = bk_request_of(world->sim, want);
    world->searching.agent = agent;
    world->searching.want = want;
    world->searching.run = run;
    world->tracer.before_search(world->tracer.user, world, agent->id, &request);
    world->searching.agent = NULL;
}

void bk_world_set_tracer(BkWorld *world, const BkTracer *tracer) {
    world->tracer = tracer ? *tracer : (BkTracer){0};
    world->sim->settings.hooks =
        (BkHooks){world->tracer.before_node ? before_node : NULL, world->tracer.before_search ? before_search : NULL};
    bk_renew_supply(world->sim); /* which wakes those who doze */
}

typedef struct Stack {
    const BkObject *owner;
    uint32_t count;
    struct {
        BkFrame *frame;
        const BkRun *run;
    } levels[BK_MAX_NESTING]; /* the innermost first */
} Stack;

static void add_frames(Stack *stack, BkFrame *frame, const BkRun *run) {
    for (; frame && stack->count < BK_MAX_NESTING; frame = frame->caller) {
        stack->levels[stack->count].frame = frame;
        stack->levels[stack->count++].run = run;
    }
}

static Stack stack_of(const BkWorld *world, BkThreadId thread) {
    Stack stack = {0};
    if (!bk_can_read(world))
        stack.owner = thread.object ? bk_object(world->sim, thread.object) : &world->sim->script;
    if (stack.owner && !thread.is_run && stack.owner->extra)
        add_frames(&stack, stack.owner->extra->top, NULL);
    if (stack.owner && thread.is_run && stack.owner->agent && stack.owner->agent->journey)
        add_frames(&stack, stack.owner->agent->journey->top, NULL); /* a passage's graph shows above the runs */
    if (stack.owner && thread.is_run && stack.owner->agent)
        for (const BkRun *run = stack.owner->agent->run; run; run = run->parent)
            add_frames(&stack, run->top, run);
    return stack;
}

uint32_t bk_thread_depth(const BkWorld *world, BkThreadId thread) {
    return stack_of(world, thread).count;
}

BkFrame *bk_traced_frame(const BkWorld *world, BkThreadId thread, uint32_t index, BkView *view) {
    Stack stack = stack_of(world, thread);
    if (stack.owner && stack.owner->id)
        view->me = stack.owner;
    if (!stack.owner || index >= stack.count)
        return NULL;
    const BkRun *run = stack.levels[stack.count - 1 - index].run;
    BkFrame *frame = stack.levels[stack.count - 1 - index].frame;
    view->object = run             ? run->object
                   : thread.is_run ? bk_object(world->sim, stack.owner->agent->journey->passage)
                                   : view->me;
    view->target = run ? bk_id_if_alive(world->sim, run->want->target) : 0;
    view->locals = frame->locals;
    return frame;
}

bool bk_thread_frame(const BkWorld *world, BkThreadId thread, uint32_t frame, BkFrameInfo *info) {
    BkView view = {0};
    const BkFrame *found = bk_traced_frame(world, thread, frame, &view);
    if (!found)
        return false;
    const BkGraph *graph = found->graph;
    *info = (BkFrameInfo){.graph = {graph->kind, graph->owner_kind, graph->owner, graph->interaction},
                          .node = found->node == BK_NO_NODE ? "" : bk_text(world->sim, graph->ops[found->node].id),
                          .me = view.me ? view.me->id : 0,
                          .object = view.object ? view.object->id : 0,
                          .target = view.target,
                          .local_count = graph->locals.count,
                          .cleaning_up = found->cleanup_deadline};
    return true;
}

bool bk_thread_local(const BkWorld *world, BkThreadId thread, uint32_t frame, uint32_t index, BkProperty *local) {
    const BkFrame *found = bk_traced_frame(world, thread, frame, &(BkView){0});
    if (!found || index >= found->graph->locals.count)
        return false;
    const BkVariable *variable = &found->graph->locals.items[index];
    *local = (BkProperty){.name = bk_text(world->sim, variable->symbol),
                          .value = bk_value_of(world->sim, variable->type, found->locals[index])};
    return true;
}

static BkResult set_local(BkWorld *world, BkThreadId thread, uint32_t frame, const char *name, const BkValue *value) {
    BkFrame *found = bk_traced_frame(world, thread, frame, &(BkView){0});
    if (!found || !name || !value)
        return bk_fail(world, found ? BK_ERROR_ARGUMENT : BK_ERROR_STALE, "There is no such frame, name or value");
    uint32_t index = bk_variable_index(&found->graph->locals, bk_symbol_find(&world->sim->symbols, name));
    if (index == BK_NO_INDEX)
        return bk_fail(world, BK_ERROR_NAME, "The graph has no local '%s'", name);
    BkCell cell;
    BkResult result = bk_cell_of(world, name, value, found->graph->locals.items[index].type, &cell);
    if (!result)
        found->locals[index] = cell;
    bk_poke_id(world->sim, thread.object); /* an `until` may compare with it */
    return result;
}

BkResult bk_thread_set_local(BkWorld *world, BkThreadId thread, uint32_t frame, const char *name,
                             const BkValue *value) {
    BK_CHANGE_IF(world, true);
    BK_RECORD(world, SET_LOCAL, thread.object, thread.is_run, frame, name, value);
    return set_local(world, thread, frame, name, value);
}
