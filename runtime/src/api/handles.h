/* What lies behind the public handles, and what the calls on them share. */
#pragma once

#include "api/inspect.h"
#include "base/structs.h"
#include "record/recorder.h"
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
    BkDefinitions definitions; /* for recordings, which may begin at any time */
    void *attachment;
    void (*release)(void *attachment);
};

/* What a BkNameId stands for. */
typedef struct BkResolved {
    const char *text;
    BkSymbol symbol; /* of the program; BK_NO_SYMBOL if a reload has taken it away */
} BkResolved;

/* What an editor's commands have set up. It lasts as long as the stream. */
typedef struct BkControl {
    BkGameStatus status;
    bool has_news;       /* the stream has yet to tell the status */
    bool has_hit;        /* a breakpoint, in the tick under way */
    bool is_garbled;     /* so no more is obeyed */
    uint32_t ticks_left; /* that it may step although it is paused */
    BkBuffer unread;     /* the start of a command */
    BkBuffer breakpoints, breakpoint_texts;
    char refusal[400];
} BkControl;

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
    uint32_t reloads;
    uint32_t first_event;  /* of the last bk_world_step() */
    uint32_t nodes_traced; /* in the tick or call that is being recorded */
    bool is_recorded;
    BkRecorders recorders;
    BkControl *control;
    BkDistanceFunction distance; /* the game's: a recorded world asks it through another */
    void *user;
    bool (*knows_distance)(void *user, BkObjectId agent, BkVector origin, BkVector point); /* a replica's */
    char error[320];
};

static inline bool bk_is_busy(const BkWorld *world) {
    return world->is_busy || atomic_load_explicit(&world->inquiries, memory_order_relaxed);
}

/* Fills and links a new library from definitions, with the assets of `lender`; that and `linked` may be null. Fails
 * with BK_ERROR_ARGUMENT if they are garbled, or as bk_library_link(). */
typedef void (*BkLinked)(void *user, BkLibrary *library, const BkModel *model);
BkResult bk_library_take(BkLibrary *library, BkLens *lens, const BkLibrary *lender, BkLinked linked, void *user);
void bk_library_say_error(const BkLibrary *library, char *text, size_t size); /* its first, if it has one */

/* As bk_world_load() in a world that has handed out these serial numbers and tokens. */
BkResult bk_world_load_after(BkWorld *world, const void *bytes, size_t size, uint64_t serials, uint64_t tokens);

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

/* Follows BK_CHANGE() in every call that a replay must repeat: its row of BK_CALLS, and the arguments. */
#define BK_RECORD(world, name, ...) ((world)->is_recorded ? bk_record(world, BK_CALL_##name, __VA_ARGS__) : (void)0)
void bk_record(BkWorld *world, int kind, ...);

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
