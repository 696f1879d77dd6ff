/* The debugger: stops a world in the middle of a tick, before a node, and lets it go on. */
#pragma once

#include "replay/commands.h"

#include <glib.h>

/* The world runs on a thread of the debugger's, which takes turns with the caller's: the two never run at once, so
 * while the world is stopped the caller reads it as the tracer's hook would. */
typedef struct EdDebugger EdDebugger;

typedef enum EdStepKind {
    ED_STEP_NONE,
    ED_STEP_INTO, /* to the thread's next node, wherever that is */
    ED_STEP_OVER, /* to its next node in this graph or one further out */
    ED_STEP_OUT   /* to its next node in a graph further out */
} EdStepKind;

typedef struct EdStop {
    BkThreadId thread;
    const char *problem; /* why the breakpoint's condition could not be worked out, or null */
} EdStop;

EdDebugger *ed_debugger_new(void);
void ed_debugger_free(EdDebugger *debugger); /* it is not stopped */

void ed_debugger_clear_breakpoints(EdDebugger *debugger);
void ed_debugger_add_breakpoint(EdDebugger *debugger, const BkGraphName *graph, const char *node,
                                const char *condition);              /* null or empty: always */
void ed_debugger_command(const EdDebugger *debugger, BkBuffer *out); /* that gives a game the same ones */

void ed_debugger_begin_step(EdDebugger *debugger, const BkWorld *world, BkThreadId thread, EdStepKind step);
bool ed_debugger_is_stepping(const EdDebugger *debugger);

/* Call it after each tick. True, once, if the step is over because its thread has nothing left to run. */
bool ed_debugger_step_ran_out(EdDebugger *debugger, const BkWorld *world);

/* Whether there is anything to stop for. If so, make ed_debugger_before_node() the world's hook, with the debugger as
 * its `user`, and step the world only inside ed_debugger_run(). */
bool ed_debugger_is_armed(const EdDebugger *debugger);
void ed_debugger_before_node(void *user, BkWorld *world, BkThreadId thread);

/* Each returns when `work` has, or when the world stops inside it. */
void ed_debugger_run(EdDebugger *debugger, void (*work)(void *data), void *data);
void ed_debugger_resume(EdDebugger *debugger);

const EdStop *ed_debugger_stop(const EdDebugger *debugger); /* null unless the world is stopped */
