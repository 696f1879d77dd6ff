/* What lies behind the public handles, and what the calls on them share. */
#pragma once

#include "api/inspect.h"
#include "sim/search/choice.h"

#include <stdatomic.h>

struct BkLibrary {
    BkAllocator allocator;
    atomic_uint holders; /* the game, and each world */
    BkProgram *program;  /* null until it is linked */
    BkResult failure;    /* of an add or of linking; it stays */
    BkArena arena;
    BK_LIST(BkSource *) sources;
    BkProblems problems;
};

/* What a BkNameId stands for. */
typedef struct BkResolved {
    const char *text;
    BkSymbol symbol; /* of the program; BK_NO_SYMBOL if a reload has taken it away */
} BkResolved;

struct BkWorld {
    BkAllocator allocator;
    BkSim *sim;
    BkLibrary *library;
    bool is_stopped;
    atomic_uint inquiries;            /* menus and explanations under way, which may call the game back */
    bool is_busy;                     /* in a step or a callback */
    bool is_tracing;                  /* in the tracer's before_node */
    bool is_at_risk;                  /* a failed allocation would leave it half changed */
    bool is_mid_tick;                 /* bk_world_step_part() has left one unfinished */
    bool owes_report;                 /* it has begun one, and not yet said that it is whole */
    bool reads_events;                /* so they wait for it */
    uint64_t loaded_at;               /* the tick of the last load or reload */
    uint32_t events_free, tasks_free; /* in mid-tick: the unread ones that are older than the tick */
    BkArena key_arena, name_arena;
    BkTable new_keys; /* by id: user keys that are newer than what is unread */
    BK_LIST(BkResolved) names;
    BkTracer tracer;
    struct {
        const BkObject *agent;
        const BkWant *want;
        const BkRun *run;
    } searching; /* in the tracer's before_search */
    char error[320];
};

static inline bool bk_is_busy(const BkWorld *world) {
    return world->is_busy || atomic_load_explicit(&world->inquiries, memory_order_relaxed);
}

void bk_library_hold(BkLibrary *library);

/* Fills the caller's version of a struct: what it has no room for is left out, and what we lack is zero. */
void bk_copy_out(void *to, size_t size, const void *from, size_t own_size);

/* Reads the caller's version of a struct that starts with its size, over the defaults. False if it was not initialised.
 */
bool bk_copy_in(void *to, size_t own_size, const void *from);

BkResult bk_fail(BkWorld *world, BkResult result, const char *format, ...) BK_PRINTF(3, 4);
BkResult bk_can_write(BkWorld *world);   /* says why not */
BkResult bk_finish_tick(BkWorld *world); /* which is unfinished */
BkResult bk_begin_change(BkWorld *world, jmp_buf *escape, bool also_while_tracing);
BkResult bk_out_of_memory(BkWorld *world);

/* Opens a call that changes the world: it finishes an unfinished tick, and returns if the world cannot be changed now,
 * or if memory fails later. */
#define BK_CHANGE_IF(world, also_while_tracing)                                                                        \
    jmp_buf escape;                                                                                                    \
    BkResult refusal = bk_begin_change(world, &escape, also_while_tracing);                                            \
    if (refusal)                                                                                                       \
        return refusal;                                                                                                \
    if (setjmp(escape))                                                                                                \
    return bk_out_of_memory(world)
#define BK_CHANGE(world) BK_CHANGE_IF(world, false)

/* Brackets what runs content, or may call the game back. */
void bk_begin_running(BkWorld *world, bool is_at_risk);
BkResult bk_end_running(BkWorld *world);

BkResult bk_can_read(const BkWorld *world);
BkResult bk_read_object(const BkWorld *world, BkObjectId id, const BkObject **object);
const BkObject *bk_read_agent(const BkWorld *world, BkObjectId id); /* null if it is none */

/* These say why they fail. */
BkResult bk_find_object(BkWorld *world, BkObjectId id, BkObject **object);
BkResult bk_find_agent(BkWorld *world, BkObjectId id, BkObject **agent);
BkResult bk_check_ids(BkWorld *world, const BkObjectId *ids, size_t count); /* each is 0 or alive */
BkResult bk_cell_of(BkWorld *world, const char *name, const BkValue *value, int32_t type, BkCell *cell);

double bk_minutes_until(const BkSim *sim, uint64_t tick); /* -1 for BK_NEVER, 0 for the past */
BkValue bk_value_of(const BkSim *sim, int32_t type, BkCell cell);
BkRequest bk_request_of(const BkSim *sim, const BkWant *want);

bool bk_are_items(const BkProgram *program, const char *labels); /* each is an item's id or tag; true for null */

/* Reads a request (null: free will) but for its items and category, which need symbols. `cause` says why it fails. */
BkResult bk_want_from(const BkSim *sim, const BkRequest *given, BkRequest *request, BkWant *want, const char **cause);
BkOption bk_option_of(const BkSim *sim, const BkObject *agent, const BkChoice *choice);
BkVerdict bk_verdict_of(BkArena *arena, BkSearch *search, const BkChoice *choice);

/* The `index`th frame from the outermost, or null. Sets in `view` the names that it sees. */
BkFrame *bk_traced_frame(const BkWorld *world, BkThreadId thread, uint32_t index, BkView *view);
