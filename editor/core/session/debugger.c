/* The debugger: stops a world in the middle of a tick, before a node, and lets it go on. */
#include "core/session/debugger.h"

typedef struct Breakpoint {
    BkKindId kind, owner_kind;
    char *owner, *interaction, *node, *condition;
} Breakpoint;

struct EdDebugger {
    GArray *breakpoints;
    EdStepKind step;
    BkThreadId step_thread;
    uint32_t step_depth;

    bool stopped;
    EdStop stop;
    char problem[256];

    GThread *worker;
    GMutex mutex;
    GCond turn_changed;
    bool workers_turn;
    void (*work)(void *data); /* null tells the worker to end */
    void *data;
};

/* ---- Taking turns ---- */

static void give_turn(EdDebugger *debugger, bool to_worker) {
    g_mutex_lock(&debugger->mutex);
    debugger->workers_turn = to_worker;
    g_cond_broadcast(&debugger->turn_changed);
    g_mutex_unlock(&debugger->mutex);
}

static void await_turn(EdDebugger *debugger, bool as_worker) {
    g_mutex_lock(&debugger->mutex);
    while (debugger->workers_turn != as_worker)
        g_cond_wait(&debugger->turn_changed, &debugger->mutex);
    g_mutex_unlock(&debugger->mutex);
}

static gpointer serve(gpointer data) {
    EdDebugger *debugger = data;
    for (await_turn(debugger, true); debugger->work; await_turn(debugger, true)) {
        debugger->work(debugger->data);
        give_turn(debugger, false);
    }
    return NULL;
}

void ed_debugger_resume(EdDebugger *debugger) {
    give_turn(debugger, true);
    await_turn(debugger, false);
}

void ed_debugger_run(EdDebugger *debugger, void (*work)(void *data), void *data) {
    if (!debugger->worker)
        debugger->worker = g_thread_new("debugger", serve, debugger);
    debugger->work = work;
    debugger->data = data;
    ed_debugger_resume(debugger);
}

static void clear_breakpoint(gpointer data) {
    Breakpoint *breakpoint = data;
    g_free(breakpoint->owner);
    g_free(breakpoint->interaction);
    g_free(breakpoint->node);
    g_free(breakpoint->condition);
}

EdDebugger *ed_debugger_new(void) {
    EdDebugger *debugger = g_new0(EdDebugger, 1);
    debugger->breakpoints = g_array_new(FALSE, FALSE, sizeof(Breakpoint));
    g_array_set_clear_func(debugger->breakpoints, clear_breakpoint);
    g_mutex_init(&debugger->mutex);
    g_cond_init(&debugger->turn_changed);
    return debugger;
}

void ed_debugger_free(EdDebugger *debugger) {
    if (debugger->worker) {
        debugger->work = NULL;
        give_turn(debugger, true);
        g_thread_join(debugger->worker);
    }
    g_cond_clear(&debugger->turn_changed);
    g_mutex_clear(&debugger->mutex);
    g_array_unref(debugger->breakpoints);
    g_free(debugger);
}

/* ---- When to stop ---- */

void ed_debugger_clear_breakpoints(EdDebugger *debugger) {
    g_array_set_size(debugger->breakpoints, 0);
}

void ed_debugger_add_breakpoint(EdDebugger *debugger, const BkGraphName *graph, const char *node,
                                const char *condition) {
    Breakpoint breakpoint = {.kind = graph->kind,
                             .owner_kind = graph->owner_kind,
                             .owner = g_strdup(graph->owner),
                             .interaction = g_strdup(graph->interaction),
                             .node = g_strdup(node),
                             .condition = condition && *condition ? g_strdup(condition) : NULL};
    g_array_append_val(debugger->breakpoints, breakpoint);
}

void ed_debugger_command(const EdDebugger *debugger, BkBuffer *out) {
    BkBreakpoint *all = g_new(BkBreakpoint, debugger->breakpoints->len + 1);
    for (guint i = 0; i < debugger->breakpoints->len; i++) {
        const Breakpoint *own = &g_array_index(debugger->breakpoints, Breakpoint, i);
        all[i] = (BkBreakpoint){{own->kind, own->owner_kind, own->owner, own->interaction}, own->node, own->condition};
    }
    bk_command_breakpoints(out, all, debugger->breakpoints->len);
    g_free(all);
}

void ed_debugger_begin_step(EdDebugger *debugger, const BkWorld *world, BkThreadId thread, EdStepKind step) {
    debugger->step = step;
    debugger->step_thread = thread;
    debugger->step_depth = step == ED_STEP_NONE ? 0 : bk_thread_depth(world, thread);
}

bool ed_debugger_is_stepping(const EdDebugger *debugger) {
    return debugger->step != ED_STEP_NONE;
}

bool ed_debugger_step_ran_out(EdDebugger *debugger, const BkWorld *world) {
    if (debugger->step == ED_STEP_NONE || debugger->step_depth == 0 ||
        bk_thread_depth(world, debugger->step_thread) > 0)
        return false;
    debugger->step = ED_STEP_NONE;
    return true;
}

bool ed_debugger_is_armed(const EdDebugger *debugger) {
    return debugger->step != ED_STEP_NONE || debugger->breakpoints->len > 0;
}

static bool ends_step(const EdDebugger *debugger, BkThreadId thread, uint32_t depth) {
    if (debugger->step == ED_STEP_NONE || thread.object != debugger->step_thread.object ||
        thread.is_run != debugger->step_thread.is_run)
        return false;
    /* From a thread that runs nothing yet, every kind of step leads to its first node. */
    return debugger->step == ED_STEP_INTO || debugger->step_depth == 0 || depth < debugger->step_depth ||
           (debugger->step == ED_STEP_OVER && depth == debugger->step_depth);
}

/* A scene and an object may share an id, and both have a `main`. */
static bool is_at(const Breakpoint *breakpoint, const BkFrameInfo *frame) {
    return g_strcmp0(breakpoint->node, frame->node) == 0 && breakpoint->kind == frame->graph.kind &&
           (breakpoint->owner_kind == BK_KIND_SCENE) == (frame->graph.owner_kind == BK_KIND_SCENE) &&
           g_strcmp0(breakpoint->owner, frame->graph.owner) == 0 &&
           g_strcmp0(breakpoint->interaction, frame->graph.interaction) == 0;
}

/* A condition that cannot be worked out stops the world too: passing over it in silence would look like a node that
 * never runs. */
static bool condition_holds(EdDebugger *debugger, const BkWorld *world, BkThreadId thread, const char *condition) {
    BkValue value = {0};
    if (bk_world_evaluate(world, &thread, condition, &value, debugger->problem, sizeof debugger->problem) == BK_OK) {
        if (value.type == BK_FLAG)
            return value.flag;
        g_strlcpy(debugger->problem, "it must be true or false, as in me.hunger < 30", sizeof debugger->problem);
    }
    debugger->stop.problem = debugger->problem;
    return true;
}

static bool hits_breakpoint(EdDebugger *debugger, const BkWorld *world, BkThreadId thread, uint32_t depth) {
    BkFrameInfo frame;
    if (depth == 0 || !bk_thread_frame(world, thread, depth - 1, &frame))
        return false;
    for (guint i = 0; i < debugger->breakpoints->len; i++) {
        const Breakpoint *breakpoint = &g_array_index(debugger->breakpoints, Breakpoint, i);
        if (is_at(breakpoint, &frame) &&
            (!breakpoint->condition || condition_holds(debugger, world, thread, breakpoint->condition)))
            return true;
    }
    return false;
}

void ed_debugger_before_node(void *user, BkWorld *world, BkThreadId thread) {
    EdDebugger *debugger = user;
    uint32_t depth = bk_thread_depth(world, thread);
    debugger->stop = (EdStop){.thread = thread};
    if (!ends_step(debugger, thread, depth) && !hits_breakpoint(debugger, world, thread, depth))
        return;
    debugger->step = ED_STEP_NONE;
    debugger->stopped = true;
    give_turn(debugger, false);
    await_turn(debugger, true);
    debugger->stopped = false;
}

const EdStop *ed_debugger_stop(const EdDebugger *debugger) {
    return debugger->stopped ? &debugger->stop : NULL;
}
