/* What the editor, the command line and the tests see of a world beyond the public API. Not installed.
 * Looking changes nothing. Text lasts as the public API's does. */
#pragma once

#include "check/check.h"

/* A linked library from a model without errors. It keeps nothing of the model or its sources, and so no asset bytes. */
BkResult bk_library_from_model(const BkAllocator *allocator, const BkModel *model, BkLibrary **library);

size_t bk_library_bytes(const BkLibrary *library); /* the memory that its program and its definitions take */
void bk_library_hold(BkLibrary *library);          /* one more bk_library_destroy() is then needed */

/* What a tool keeps with a library. It is released with the library, on the thread that gives that up last. */
void bk_library_attach(BkLibrary *library, void *data, void (*release)(void *data));
void *bk_library_attachment(const BkLibrary *library);

/* Of its documents' paths and text, wherever they were read from: equal for equal packages. */
uint64_t bk_library_fingerprint(const BkLibrary *library);

/* Its package at `index` as a new source, with empty assets and its folder's or file's bare name as the origin. Null
 * past the last, and without memory. */
BkSource *bk_library_source(const BkLibrary *library, uint32_t index);

/* A stream as bk_world_start_stream()'s and beside it, which takes no commands: for a tool that writes a file. */
BkResult bk_world_start_file(BkWorld *world, const BkRecorderDef *def);
BkResult bk_world_read_file(BkWorld *world, void *bytes, size_t capacity, size_t *size);

const BkLibrary *bk_world_library(const BkWorld *world);

/* Ticks for a duration in minutes, rounded up. */
uint64_t bk_world_ticks(const BkWorld *world, double minutes);

/* An object's placed id, or definition#n. It also knows the objects that unread events name. Returns `text`. */
enum { BK_LABEL_SIZE = 160 };
const char *bk_object_label(const BkWorld *world, BkObjectId object, char text[BK_LABEL_SIZE]);

/* ---- Scenes ---- */

typedef struct BkSceneInfo {
    const char *id;
    uint64_t seed;
    double length; /* minutes */
    uint32_t expectation_count, aim_count;
} BkSceneInfo;

typedef struct BkExpectation {
    const char *that, *file; /* `file` as diagnostics name it */
    uint32_t line;
    bool always;   /* it holds after every tick up to `tick`; else after that tick alone */
    uint64_t tick; /* its `after`, or the scene's end */
} BkExpectation;

bool bk_world_scene(const BkWorld *world, BkSceneInfo *scene); /* false for a world without one */
bool bk_world_expectation(const BkWorld *world, uint32_t index, BkExpectation *expectation);

/* Whether an expectation holds now. If not, `values` (may be null) gets "uses(ann, wc) is 0, ann.bladder is 18". */
bool bk_world_expectation_holds(const BkWorld *world, uint32_t index, char *values, size_t size);

typedef struct BkAimInfo {
    const char *id, *name, *that; /* `name` may be null */
    double from, to;              /* infinite where one is left out */
    double value;                 /* now */
} BkAimInfo;

bool bk_world_aim(const BkWorld *world, uint32_t index, BkAimInfo *aim);

/* Creates a placement that the world's scene gained through bk_world_reload(). A reload brings the scene's map, areas
 * and expectations along by itself, and leaves the objects as they are. */
BkResult bk_world_place(BkWorld *world, const char *placed_id, BkObjectId *object);

/* Puts an object in another group, or in none. */
BkResult bk_object_set_group(BkWorld *world, BkObjectId object, const char *group);
const char *bk_object_group(const BkWorld *world, BkObjectId object); /* null for none */

/* Evaluates an expression as an `expect` would. With a `thread` (below), it also sees the names of its top frame. */
typedef struct BkThreadId {
    BkObjectId object; /* 0: the scene's script */
    bool is_run;       /* an agent's runs, not its `init` and `main` */
} BkThreadId;
BkResult bk_world_evaluate(const BkWorld *world, const BkThreadId *thread, const char *expression, BkValue *value,
                           char *message, size_t size);

/* ---- Why ---- */

typedef struct BkGain {
    const char *need;
    double gain;
} BkGain;

/* An effect's share of a score. It is part of the verdict's `gain` already, and with a need of that need's too. */
typedef struct BkFactor {
    const char *effect, *need; /* `need` is null for the whole score */
    double times;
} BkFactor;

typedef struct BkVerdict {
    BkOption option;
    const char *definition; /* of the object */
    const char *detail;     /* "claimed by bob"; null for a candidate */
    double gain, weight, attenuation;
    const BkGain *gains;
    uint32_t gain_count;
    const BkFactor *factors;
    uint32_t factor_count;
    const char *cause_effect; /* whose `accept` or `prefer` the cause is, or null */
    /* The field behind a rejection: an element ("interaction", "serve", "accept", "prefer", "slot", "first", "choice",
     * "reason", "package") that is the `index`th of its name in its merged parent, and an attribute. "place" stands for
     * the `index`th prefer of the agent's placement. A "passage" is one of `option.passage`. May be null. */
    const char *cause_element, *cause_attribute;
    uint32_t cause_index;
    /* In a replica: the game never measured it. `option.distance` is the least that it can be: the straight line, or
     * the cutoff that the game found it to exceed. */
    bool is_distance_unknown;
} BkVerdict;

typedef struct BkExplanation {
    BK_LIST(BkVerdict) candidates; /* best first */
    BK_LIST(BkVerdict) rejected;   /* by age of object, then order of interaction */
    BkArena arena;
} BkExplanation;

/* As bk_agent_explain(); a request with an object and no interaction is that object's menu. */
BkResult bk_explain(const BkWorld *world, BkObjectId agent, const BkRequest *request, BkExplanation **explanation);
BkResult bk_explain_job(const BkWorld *world, BkObjectId agent, BkJobId job, BkExplanation **explanation);
void bk_explanation_free(BkExplanation *explanation);

/* ---- What an agent is doing. Each lists the entry at `index` and returns false past the last. ---- */

typedef enum BkRunPhase {
    BK_RUN_PREPARING, /* serving a `first` */
    BK_RUN_WALKING,
    BK_RUN_IN_LINE,
    BK_RUN_ACTING,
    BK_RUN_HELD /* kept by `hold`, or by the game's own claim */
} BkRunPhase;

typedef struct BkRunInfo {
    BkObjectId agent, object;
    const char *interaction, *reason, *slot;
    int32_t urgency;
    BkRunPhase phase;
} BkRunInfo;

bool bk_agent_run(const BkWorld *world, BkObjectId agent, uint32_t index, BkRunInfo *run);        /* outermost first */
bool bk_object_claim(const BkWorld *world, BkObjectId object, uint32_t index, BkRunInfo *run);    /* oldest first */
bool bk_agent_queued(const BkWorld *world, BkObjectId agent, uint32_t index, BkRequest *request); /* next first */
bool bk_agent_waypoint(const BkWorld *world, BkObjectId agent, uint32_t index, BkVector *point);  /* still ahead */

/* The passage that a walker is making for, or is at. Its waypoints end there. */
typedef struct BkJourneyInfo {
    BkObjectId object;
    uint32_t index;
    bool is_in_line, is_inside;
    BkVector goal; /* of the whole walk */
} BkJourneyInfo;

bool bk_agent_journey(const BkWorld *world, BkObjectId agent, BkJourneyInfo *info);

/* Where an object is `fraction` (0 to 1) of the way to the next tick, for smooth drawing. */
BkVector bk_object_position_at(const BkWorld *world, BkObjectId object, double fraction);

BkObjectId bk_agent_awaited(const BkWorld *world, BkObjectId agent); /* the taken object that it waits for, or 0 */

/* ---- Signals that were sent in the last tick or since, and arrive in the next: the first 1,024 ---- */

typedef struct BkSignalInfo {
    const char *signal;
    BkObjectId sender, to, target;
    BkVector centre;
    double radius; /* negative without one */
    bool needs_sight;
    uint32_t receivers; /* that may heed it, and did not have it already */
} BkSignalInfo;

bool bk_world_signal(const BkWorld *world, uint32_t index, BkSignalInfo *info);
BkObjectId bk_signal_receiver(const BkWorld *world, uint32_t signal, uint32_t index); /* 0 for the scene's script */

/* ---- Tracing ---- */

/* A graph's place in its package. */
typedef struct BkGraphName {
    BkKindId kind;           /* BK_KIND_GRAPH (an interaction's), _INIT, _MAIN or _SHARED_GRAPH */
    BkKindId owner_kind;     /* of the definition that it is written in: object, agent, scene or shared graph */
    const char *owner;       /* that definition's id */
    const char *interaction; /* for BK_KIND_GRAPH */
} BkGraphName;

typedef struct BkFrameInfo {
    BkGraphName graph;
    const char *node; /* the one that runs, waits or is about to run */
    BkObjectId me, object, target;
    uint32_t local_count;
    bool cleaning_up;
} BkFrameInfo;

uint32_t bk_thread_depth(const BkWorld *world, BkThreadId thread);
bool bk_thread_frame(const BkWorld *world, BkThreadId thread, uint32_t frame, BkFrameInfo *info); /* 0 is outermost */
bool bk_thread_local(const BkWorld *world, BkThreadId thread, uint32_t frame, uint32_t index, BkProperty *local);
BkResult bk_thread_set_local(BkWorld *world, BkThreadId thread, uint32_t frame, const char *name, const BkValue *value);

/* Called in the middle of a tick. A hook may take as long as it likes: that is how a debugger pauses. It may read the
 * world (but not save or hash it), and `before_node` may call bk_thread_set_local(), bk_object_set() and
 * bk_world_set(). Anything else is BK_ERROR_STATE. */
typedef struct BkTracer {
    void (*before_node)(void *user, BkWorld *world, BkThreadId thread);
    /* Before an agent searches for a request; bk_explain() then gives exactly what it sees. */
    void (*before_search)(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request);
    void *user;
} BkTracer;

void bk_world_set_tracer(BkWorld *world,
                         const BkTracer *tracer); /* copied; null for none; outlasts loads and reloads */

/* ---- Profiling: counts, not times, so that a profile is the same on every machine ---- */

typedef enum BkCostKind {
    BK_COST_OBJECT,   /* `count` interactions of a definition looked at in searches; `work` corners searched for them */
    BK_COST_GRAPH,    /* `count` times started; `work` nodes run */
    BK_COST_CONDITION /* `count` times evaluated; `work` terms evaluated and objects visited */
} BkCostKind;

typedef struct BkCost {
    BkCostKind kind;
    const char *name; /* the definition, the graph ("toilet.use") or the expression's text */
    const char *file;
    uint32_t line;
    uint64_t count, work;
} BkCost;

BkResult bk_world_start_profile(BkWorld *world);                        /* until the next load or reload */
bool bk_world_cost(const BkWorld *world, uint32_t index, BkCost *cost); /* unsorted; also those that cost nothing */

/* ---- For tests ---- */

void bk_world_use_plain_scan(BkWorld *world, bool plain); /* decide by the reference scan, not the pruned search */
const char *bk_world_verify(const BkWorld *world);        /* the first broken invariant, or null */
