/* Commands for a running game, as the bytes that bk_world_obey() takes. Each function adds one to `out`. What comes of
 * it shows in the stream: as calls, and in BkRecordingInfo. */
#pragma once

#include "api/inspect.h"
#include "base/buffer.h"

typedef struct BkBreakpoint {
    BkGraphName graph;
    const char *node;
    const char *condition; /* null or empty: always. One that cannot be worked out holds. */
} BkBreakpoint;

void bk_command_nothing(BkBuffer *out); /* a sign of life */
void bk_command_pause(BkBuffer *out, bool paused);
void bk_command_step(BkBuffer *out, uint32_t ticks); /* and then pause */

/* Replaces all. A game never waits within a tick: it pauses at the end of the one in which a breakpoint is hit, and a
 * playhead with the same breakpoints then stops at the node. */
void bk_command_breakpoints(BkBuffer *out, const BkBreakpoint *breakpoints, uint32_t count);

void bk_command_order(BkBuffer *out, BkObjectId agent, const BkRequest *request);
void bk_command_cancel(BkBuffer *out, BkObjectId agent); /* all of its requests */
void bk_command_move(BkBuffer *out, const BkMove *move);
void bk_command_set(BkBuffer *out, BkObjectId object, const char *name, const BkValue *value); /* 0: the world */

/* Has the game reload with this library's definitions. Assets stay those that the game has. */
void bk_command_packages(BkBuffer *out, const BkLibrary *library);

/* The kinds of their records. */
enum {
    BK_COMMAND_NOTHING = '.',
    BK_COMMAND_PAUSE = 'p',
    BK_COMMAND_BREAKPOINTS = 'b',
    BK_COMMAND_CALL = 'c',
    BK_COMMAND_PACKAGES = 'l'
};

bool bk_breakpoint_is_at(const BkBreakpoint *breakpoint, const BkFrameInfo *frame);
