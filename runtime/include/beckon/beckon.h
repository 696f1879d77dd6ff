/**
 * @file beckon.h
 * Beckon: smart objects for games.
 *
 * A BkLibrary holds linked packages and never changes. A BkWorld holds the objects and agents that live by them. The
 * game steps the world, then reads its events and tasks; Beckon never calls back to change anything.
 *
 * - **Failure.** A call that can fail returns a BkResult and, unless it says otherwise, changes nothing when it does.
 *   A null pointer, a stale id or a wrong type is an error, never a crash.
 * - **Text** is UTF-8. Text that you pass is copied. Text that you get belongs to Beckon: from a library it lasts as
 *   long as the library; from a world, until that world is loaded, reloaded or destroyed, or until
 *   bk_world_release_text().
 * - **Structs grow.** One that you fill starts with its `_init` function; one that Beckon fills is passed with its
 * size.
 * - **Threads.** A linked library serves any number of threads. A world has one writer or many readers: the readers
 *   are the calls that take it as `const`.
 * - **Units.** Time is in game minutes or ticks. x runs east, y south and z up, in the game's own unit.
 */
#ifndef BECKON_BECKON_H
#define BECKON_BECKON_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BK_BUILDING)
#define BK_API __declspec(dllexport)
#elif defined(__GNUC__)
#define BK_API __attribute__((visibility("default")))
#else
#define BK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** @name Basics
 *  @{ */

typedef struct BkLibrary BkLibrary; /**< Linked packages. */
typedef struct BkWorld BkWorld;     /**< Objects and agents, and their clock. */
typedef uint64_t BkObjectId;        /**< An object or agent. 0 is none. Never reused; survives saves and reloads. */
typedef uint64_t BkToken;           /**< A task. Never reused; survives saves and reloads. */
typedef uint64_t BkOrderId;         /**< An order of the game's. 0 is none. Never reused; survives saves and reloads. */
typedef uint64_t BkJobId;           /**< A job. 0 is none. Never reused; survives saves and reloads. */
typedef uint32_t BkNameId;          /**< A name that one world has resolved. Survives loads and reloads. */
typedef int32_t BkBool;             /**< 0 or 1. */
typedef int32_t BkResult;           /**< One of BkResults. */

/** How a call ended. */
enum BkResults {
    BK_OK = 0,
    BK_ERROR_ARGUMENT = 1, /**< A null pointer, a struct that was not initialised or a number out of range. */
    BK_ERROR_STALE = 2,    /**< The object was destroyed, or the task is already finished. */
    BK_ERROR_NAME = 3,     /**< Nothing has that name. */
    BK_ERROR_TYPE = 4,     /**< The value has another type, or the object is no agent. */
    BK_ERROR_CONTENT = 5,  /**< A package has errors: see bk_library_diagnostic(). */
    BK_ERROR_FILE = 6,     /**< The path cannot be read. */
    BK_ERROR_SAVE = 7,     /**< The bytes are no saved world, are damaged or come from a newer Beckon. */
    BK_ERROR_STATE = 8,    /**< Not now: the library is or is not linked, or the world is stopped or in a step. */
    BK_ERROR_MEMORY = 9,   /**< An allocation failed. */
    BK_ERROR_LIMIT = 10,   /**< A documented cap was met, or the caller's buffer is too small. */
    BK_ERROR_REFUSED = 11  /**< Nothing suitable was found, or the claim was ruled out. */
};

/** The game's memory hook. It must be thread-safe if several threads use the library. */
typedef struct BkAllocator {
    /** As `realloc`; a size of 0 frees the block. Returns null when it cannot allocate. */
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user; /**< Passed to `reallocate`. */
} BkAllocator;

/** A position, or a direction. */
typedef struct BkVector {
    double x, y, z;
} BkVector;

/** The type of a value. */
enum BkTypes { BK_NUMBER = 1, BK_FLAG = 2, BK_TEXT = 3, BK_OBJECT = 4 };

/** A need, attribute or parameter. Only the field that `type` names counts. */
typedef struct BkValue {
    int32_t type; /**< One of BkTypes. */
    BkBool flag;
    double number;
    BkObjectId object;
    const char *text;
} BkValue;

/** The runtime's version, such as "1.0.0". State hashes compare within one version. */
BK_API const char *bk_version(void);

/** A sentence that says what a result means. Never null. */
BK_API const char *bk_result_text(BkResult result);

/** @} */
/** @name Libraries
 *  @{ */

/** An error or a warning about a package. */
typedef struct BkDiagnostic {
    const char *file;
    const char *code; /**< A stable word, such as "unknown-reference". */
    const char *message;
    uint32_t line; /**< From 1; 0 if it is about the whole file. */
    BkBool is_error;
} BkDiagnostic;

/** A definition, as listed. */
typedef struct BkDefinitionInfo {
    const char *id;
    const char *name; /**< In the package's language; the id if it has none. */
    const char *package;
    const char *extends; /**< The object or agent that it inherits from, or null. */
    double width, depth; /**< An object's size when it faces south. */
    double speed;        /**< An agent's, in units a minute. */
    double minutes;      /**< How long an action's stand-in takes; a scene's length. */
    BkBool is_physical, is_solid;
} BkDefinitionInfo;

/** What bk_library_part() can list. All but the parameters belong to an object or agent. */
enum BkPartKinds {
    BK_PART_INTERACTION = 1,   /**< `id`, `name`. */
    BK_PART_ADVERTISEMENT = 2, /**< `id` and `name` of the need; `label` is the interaction and `value` the amount. */
    BK_PART_NEED = 3,          /**< `id`, `name`, `min`, `max`; the `value` that it starts at. */
    BK_PART_ATTRIBUTE = 4,     /**< `id`; the `value` that it starts with. */
    BK_PART_SLOT = 5,          /**< `id`, `capacity`, `line`; `point` is the seat. */
    BK_PART_ACCESS = 6,        /**< `id` of a slot, and a `point` from which it is used. */
    BK_PART_TAG = 7,           /**< `id`. */
    BK_PART_STOCK = 8,         /**< `id` and `name` of the item; `value` is the count that it starts with. */
    BK_PART_TEXT = 9,          /**< `id` is the key, `label` the language and `value` the text. */
    BK_PART_ASSET = 10,        /**< `id`, for bk_library_asset(); `label` is its kind. */
    BK_PART_PARAMETER = 11     /**< Of an action: `id`; `value` is its default. */
};

/** One part of a definition, inherited or its own. */
typedef struct BkPartInfo {
    const char *id;
    const char *name; /**< In the package's language; the id if it has none. */
    const char *label;
    BkValue value;
    double min, max;
    BkVector point;          /**< An offset, for an object that faces south. */
    uint32_t capacity, line; /**< How many may use it, and wait for it. UINT32_MAX is unlimited. */
} BkPartInfo;

/** An asset of an object. */
typedef struct BkAsset {
    const char *kind;  /**< "image", "model", "animation", "sound" or "data". */
    const char *file;  /**< Its path under `assets/`, or null. */
    const char *uri;   /**< The game's own reference, or null. */
    const void *bytes; /**< The file's content, owned by the library; null for a `uri`. */
    uint64_t size;
} BkAsset;

/** Makes an empty library. `allocator` (null: `realloc`) also serves its worlds. Returns null without memory. */
BK_API BkLibrary *bk_library_create(const BkAllocator *allocator);

/** Gives the library up. It is freed once no world uses it. Accepts null. */
BK_API void bk_library_destroy(BkLibrary *library);

/** Reads a package or a source folder. Add packages after those that they require. Fails with BK_ERROR_FILE or
 *  BK_ERROR_CONTENT and a diagnostic, or with BK_ERROR_STATE once linked. */
BK_API BkResult bk_library_add_file(BkLibrary *library, const char *path);

/** As bk_library_add_file(), for a package in memory. The bytes are copied; `name` is for diagnostics. */
BK_API BkResult bk_library_add_memory(BkLibrary *library, const char *name, const void *bytes, size_t size);

/** Checks and compiles what was added. Fails with BK_ERROR_CONTENT if there is any error, also one that an add
 *  met: it is enough to check here. */
BK_API BkResult bk_library_link(BkLibrary *library);

/** Reads the diagnostic at `index`, from 0. Returns 0 past the last. */
BK_API BkBool bk_library_diagnostic(const BkLibrary *library, uint32_t index, BkDiagnostic *diagnostic, size_t size);

/** Reads the definition of a `kind` at `index`, from 0. Returns 0 past the last. The kinds are "package", "object",
 *  "agent", "need", "reason", "item", "action", "effect", "signal" and "scene". */
BK_API BkBool bk_library_definition(const BkLibrary *library, const char *kind, uint32_t index, BkDefinitionInfo *info,
                                    size_t size);

/** Reads a definition's part at `index`, from 0, of one of BkPartKinds. Returns 0 past the last, and if there is no
 * such definition. */
BK_API BkBool bk_library_part(const BkLibrary *library, const char *definition, int32_t kind, uint32_t index,
                              BkPartInfo *part, size_t size);

/** The name of a definition of one of those kinds: its id if it has none, null if there is no such definition. */
BK_API const char *bk_library_name(const BkLibrary *library, const char *kind, const char *id);

/** An object's or agent's text: `key` is "name", "<interaction>.name" or the id of one of its texts. Falls back from
 *  "pt-BR" to "pt" to the package's language (also for a null `language`). Returns null if there is none. */
BK_API const char *bk_library_text(const BkLibrary *library, const char *definition, const char *key,
                                   const char *language);

/** Reads an object's or agent's asset. Fails with BK_ERROR_NAME if it has none by that id. The bytes stay on disk until
 *  they are first asked for, and then last as long as the library. An asset that was replaced before then may read as
 *  its successor; one that can no longer be read fails with BK_ERROR_FILE. */
BK_API BkResult bk_library_asset(const BkLibrary *library, const char *definition, const char *id, BkAsset *asset,
                                 size_t size);

/** @} */
/** @name Worlds
 *  @{ */

/** The kinds of task, as bits. */
enum BkTaskKinds {
    BK_TASK_WALK = 1,
    BK_TASK_TURN = 2,
    BK_TASK_MOUNT = 4,
    BK_TASK_DISMOUNT = 8,
    BK_TASK_ANIMATE = 16,
    BK_TASK_ACT = 32
};

/** The game's own walking distances. Writes `agent`'s walk from `origin` to each of `count` points into `distances`: a
 *  negative number where there is no path. It may stop measuring at `cutoff`, and answer anything greater. An answer
 *  below the straight line is raised to it. It may read the world, and cannot change it. bk_agent_menu() and
 *  bk_agent_explain() call it too, on the thread that calls them. */
typedef void (*BkDistanceFunction)(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points,
                                   uint32_t count, double cutoff, double *distances);

/** How to make a world. */
typedef struct BkWorldDef {
    uint32_t size;
    uint32_t host_tasks; /**< The BkTaskKinds that the game does; the rest use the built-in stand-ins. */
    /** The scene to start from; null for an empty world; "" for the package's own. An add-on replaces that only by
     *  naming one in its `package`. */
    const char *scene;
    uint64_t seed;               /**< 0: the scene's, else 1. */
    uint32_t ticks_per_minute;   /**< 0: the first package's. */
    uint32_t decisions_per_tick; /**< Further decisions wait for later ticks, first come first served. 0: no limit. */
    BkDistanceFunction distance; /**< Null: the scene's map, else the straight line. */
    void *user;                  /**< Passed to `distance`. */
} BkWorldDef;

/** What a tile of a scene's map holds. */
enum BkTiles { BK_TILE_FLOOR = 0, BK_TILE_WALL = 1, BK_TILE_SOLID = 2 };

/** A world's clock and map. */
typedef struct BkWorldInfo {
    uint64_t tick;  /**< Ticks stepped so far. */
    double minutes; /**< Since midnight of day 0. */
    uint32_t ticks_per_minute;
    uint32_t object_count;
    uint32_t map_width, map_height; /**< Of the lowest floor; 0 without a map. */
    const uint8_t *tiles;           /**< Of the lowest floor, as in BkFloorInfo. */
    BkBool is_mid_tick;             /**< bk_world_step_part() has left a tick unfinished. */
    uint32_t reloads;               /**< How often it has been reloaded, by the game or by an editor. */
} BkWorldInfo;

/** The kinds of event. Skip those that you do not know: later versions may add more. */
enum BkEventKinds {
    BK_EVENT_CLAIMED = 1,
    BK_EVENT_LINED_UP = 2,
    BK_EVENT_STARTED = 3,
    BK_EVENT_FINISHED = 4,
    BK_EVENT_FAILED = 5,
    BK_EVENT_INTERRUPTED = 6,
    BK_EVENT_RELEASED = 7, /**< Exactly one for each BK_EVENT_CLAIMED. */
    BK_EVENT_UNSERVED = 8,
    BK_EVENT_CREATED = 9,
    BK_EVENT_DESTROYED = 10,
    BK_EVENT_SAID = 11,
    BK_EVENT_ERROR = 12,        /**< Content misbehaved; the world goes on. */
    BK_EVENT_DROPPED = 13,      /**< A load or reload left out something that is no longer defined. */
    BK_EVENT_APPLIED = 14,      /**< `object` bears `count` stacks of `effect`. */
    BK_EVENT_LIFTED = 15,       /**< `object` has lost stacks of `effect`, and has `count` left. */
    BK_EVENT_POSTED = 16,       /**< `agent`, which may be any object or none, has posted `job` for `reason`. */
    BK_EVENT_EXPIRED = 17,      /**< Nobody did `job` in time. */
    BK_EVENT_WITHDRAWN = 18,    /**< `job` is no longer wanted. */
    BK_EVENT_STOCKED = 19,      /**< Only on request: `object` now has `count` of `item`. `why` is "spoiled" for age. */
    BK_EVENT_HELD = 20,         /**< Only on request: `object` is now held by `holder`, or by none. */
    BK_EVENT_ATTRIBUTE_SET = 21 /**< Only on request: the watched `attribute` of `object` has a new value. */
};

/** Something that happened. Fields that do not apply are 0 or null. */
typedef struct BkEvent {
    uint64_t tick;
    int32_t kind;     /**< One of BkEventKinds. */
    int32_t priority; /**< With which the interaction serves `reason`. */
    BkObjectId agent, object;
    uint64_t agent_key, object_key; /**< Their user keys as they are when it is read, or were last. */
    const char *interaction;
    const char *reason;
    /** What was said, went wrong or was dropped; the definition of one created or destroyed; `why` as a sentence. */
    const char *text;
    /** The cause. For BK_EVENT_FAILED: a word of BkOption's `why`; "gave_up" on a line; "gone", its object;
     *  "called_away", its partner; "deserted" by a gathering; "host", the game failed a task; "error"; or "node".
     *  For BK_EVENT_INTERRUPTED: "urgent", "cancelled", "aborted", "reloaded", or "gone", the agent.
     *  For BK_EVENT_UNSERVED: the word that ruled out `object`, which came nearest to serving; "too_far"; "absent". */
    const char *why;
    const char *node;  /**< The id of the node at which a graph failed. */
    const char *graph; /**< Its graph: "fridge.eat" as the definition that it is written in, or a shared graph's id. */
    const char *field; /**< The field that ruled it out, as element/index/attribute: "serve/0/when". */
    const char *by;    /**< The reason or interaction that took over. */
    BkObjectId holder; /**< Who has claimed, owns or holds `object`, where that is the cause or the news. */
    BkOrderId order;   /**< The game's order that the run, or the request, serves. */
    BkJobId job;       /**< Likewise the job. */
    const char *effect, *item, *attribute;
    uint32_t count;
    uint32_t reserved;
} BkEvent;

/** A rectangle with a name, such as a room. */
typedef struct BkArea {
    const char *name;
    BkVector from, to; /**< Its north-west and south-east corners, both inside it. */
} BkArea;

/** The word for one of BkEventKinds: "claimed", "lined_up", ... Never null. */
BK_API const char *bk_event_name(int32_t kind);

/** Fills `def` with the defaults. Pass `sizeof *def`. */
BK_API void bk_world_def_init(BkWorldDef *def, size_t size);

/** Makes a world from a linked library; a null `def` gives the defaults. The caller owns `*world`, which is null on
 *  failure. Fails with BK_ERROR_NAME for an unknown scene. */
BK_API BkResult bk_world_create(BkLibrary *library, const BkWorldDef *def, BkWorld **world);

/** Frees a world, also a stopped one. Accepts null. */
BK_API void bk_world_destroy(BkWorld *world);

/** Says in detail why the last call that would have changed the world failed. Never null. */
BK_API const char *bk_world_error(const BkWorld *world);

/** Advances the world. If an allocation fails it returns BK_ERROR_MEMORY and the world is *stopped*: it answers
 *  BK_ERROR_STATE until it is destroyed, or a save is loaded into it. */
BK_API BkResult bk_world_step(BkWorld *world, uint32_t ticks);

/** Works on one tick until it is whole or `budget` is spent; the next call goes on where this one stopped. A unit is
 *  about a microsecond of a desktop processor, but is counted and not timed; 0 is no limit. One object's turn is
 *  divided only while it seeks the way to an object. Events and state come out exactly as from
 *  bk_world_step(), and it fails as that does. `*is_whole` is 1 once for each tick.
 *
 *  An unfinished tick may be read, and shows some objects after their turn and some before. The clock stands at the
 *  last whole tick, and positions at the new one whatever the `fraction`. Its events and tasks wait until it is whole.
 *  bk_world_save() and bk_world_hash() fail with BK_ERROR_STATE.
 *
 *  **A call that may change the world first finishes the tick,** whatever that costs; the next call of this one then
 *  only reports it. So give input when `*is_whole` is 1. bk_world_step() for 0 ticks does nothing but finish it.
 *  bk_world_resolve() and bk_world_release_text() leave it unfinished, and bk_world_load() drops it. */
BK_API BkResult bk_world_step_part(BkWorld *world, uint32_t budget, BkBool *is_whole);

/** Takes the oldest unread event. Returns 0 if there is none. Once this has been called, events wait until they are
 *  read, up to a million; until then, a step drops what an earlier step left. */
BK_API BkBool bk_world_next_event(BkWorld *world, BkEvent *event, size_t size);

/** Chooses whether the game gets the events of a `kind`, one of BkEventKinds; 0 stands for all kinds. It starts with
 * all but those that come only on request. The choice outlasts loads, and changes nothing that agents do. */
BK_API BkResult bk_world_want_events(BkWorld *world, int32_t kind, BkBool wanted);

/** Says that the game no longer holds any text that it got from this world, which may then free what it does not need
 *  itself. A game that reads ever new names or values calls it now and then, or once a frame: it costs nothing. */
BK_API BkResult bk_world_release_text(BkWorld *world);

/** Reads the clock and the map. */
BK_API BkResult bk_world_info(const BkWorld *world, BkWorldInfo *info, size_t size);

/** Hashes the whole state: equal on every compiler and machine for equal packages, seed and inputs. */
BK_API BkResult bk_world_hash(const BkWorld *world, uint64_t *hash);

/** Lists up to `capacity` objects and agents, oldest first. `*count` is how many there are in all. */
BK_API BkResult bk_world_objects(const BkWorld *world, BkObjectId *objects, uint32_t capacity, uint32_t *count);

/** Finds an object by the name that its placement gave it. Fails with BK_ERROR_NAME. */
BK_API BkResult bk_world_find(const BkWorld *world, const char *name, BkObjectId *object);

/** Reads an attribute of the package: `world.name` in expressions. */
BK_API BkResult bk_world_get(const BkWorld *world, const char *name, BkValue *value);

/** Sets an attribute of the package. */
BK_API BkResult bk_world_set(BkWorld *world, const char *name, const BkValue *value);

/** Reads the area at `index`, from 0. Returns 0 past the last. */
BK_API BkBool bk_world_area(const BkWorld *world, uint32_t index, BkArea *area, size_t size);

/** Adds or moves the rectangular area between two corners. With both null, removes it. */
BK_API BkResult bk_world_set_area(BkWorld *world, const char *area, const BkVector *from, const BkVector *to);

/** Saves the world, between two ticks, into `bytes`. `*size` is the save's length; if that exceeds `capacity` the
 *  result is BK_ERROR_LIMIT. With null `bytes` it only measures. */
BK_API BkResult bk_world_save(const BkWorld *world, void *bytes, size_t capacity, size_t *size);

/** Replaces the world's state with a save, all or nothing. The save brings its scene, seed and clock; the world keeps
 *  its library and the rest of its BkWorldDef. Unread events and announcements are dropped, and no BK_EVENT_CREATED
 *  comes: forget your tasks and list the objects. Open tasks are announced again, as resumed. What the library no
 *  longer defines is reported as BK_EVENT_DROPPED, and a run whose graphs or slot changed shape ends as interrupted.
 *  Ids and tokens that this world handed out after the save stay stale: new ones skip their numbers. */
BK_API BkResult bk_world_load(BkWorld *world, const void *bytes, size_t size);

/** Moves a live world to another linked library, all or nothing, by the rules of bk_world_load(). Unread events
 *  are kept. The scene's map and areas follow the new library; its placements are not made again. */
BK_API BkResult bk_world_reload(BkWorld *world, BkLibrary *library);

/** The library that the world runs on now, which an attached editor may have changed. Destroy it like any other. */
BK_API BkResult bk_world_open_library(const BkWorld *world, BkLibrary **library);

/** @} */
/** @name Tasks: what the game does for an agent
 *  @{ */

/** Why a task is announced. */
enum BkPhases { BK_PHASE_BEGUN = 1, BK_PHASE_RESUMED = 2, BK_PHASE_CANCELLED = 3 };

/** How a task ended. */
enum BkOutcomes { BK_SUCCEEDED = 1, BK_FAILED = 2 };

/** Work for the game. */
typedef struct BkTask {
    BkToken token;
    int32_t kind;                   /**< One of BkTaskKinds. */
    int32_t phase;                  /**< One of BkPhases. */
    BkObjectId agent;               /**< Who does it. */
    BkObjectId target;              /**< The object concerned, or 0. */
    uint64_t agent_key, target_key; /**< Their user keys. */
    BkVector point;                 /**< Walk, mount and dismount: where the agent ends up. */
    BkVector facing;                /**< Turn and mount: the way that it then faces. */
    double radius;                  /**< Walk: how near to `point` is near enough. */
    double minutes;                 /**< Animate, act and a crossing: how long the stand-in would take. */
    const char *name;               /**< The animation or action. "cross" for a walk through `target`'s passage. */
} BkTask;

/** Takes the oldest unread announcement. Returns 0 if there is none. Unlike events, they wait until they are read. */
BK_API BkBool bk_world_next_task(BkWorld *world, BkTask *task, size_t size);

/** Reads a parameter of an open BK_TASK_ACT. */
BK_API BkResult bk_task_parameter(const BkWorld *world, BkToken token, const char *name, BkValue *value);

/** Ends a task, any number of ticks after it began, with one of BkOutcomes. `value` is an action's result, or null.
 *  Finishing a cancelled task does nothing; finishing one twice is BK_ERROR_STALE. A task that succeeds sets the
 *  position and facing that it names; a walk does so only if the agent is not within `radius` already. */
BK_API BkResult bk_task_finish(BkWorld *world, BkToken token, int32_t outcome, const BkValue *value);

/** @} */
/** @name Objects
 *  An agent is an object too.
 *  @{ */

/** What to create, and where. */
typedef struct BkPlacement {
    uint32_t size;
    uint32_t reserved;
    const char *definition;
    const char *name;  /**< For bk_world_find(); unique, or null. */
    const char *group; /**< Objects of one group are owned together. May be null. */
    uint64_t user_key; /**< The game's own handle; comes back in events, and survives saves. */
    BkVector position;
    BkVector facing; /**< South by default. */
} BkPlacement;

/** A new position. */
typedef struct BkMove {
    BkObjectId object;
    BkVector position;
    BkVector facing; /**< All zero: as it was. */
} BkMove;

/** The state of an object. */
typedef struct BkObjectInfo {
    const char *definition;
    const char *name; /**< Null if its placement gave none. */
    uint64_t user_key;
    BkVector position, facing;
    double width, depth; /**< Its size when it faces south. */
    double speed;        /**< An agent's, in units a minute, with its effects. */
    BkObjectId owner;
    BkObjectId mounted_on;   /**< What an agent sits or lies on, or 0. */
    BkObjectId engaged_with; /**< The object of an agent's innermost run, or 0. */
    const char *interaction; /**< Of that run, or null. */
    const char *reason;      /**< That it serves, or null. */
    uint32_t claims, users;  /**< On it: all claims, and those whose graph has started. */
    BkBool is_agent, is_physical, is_solid, is_enabled, is_autonomous;
    uint32_t queued;   /**< Requests that wait in an agent's queue. */
    BkObjectId holder; /**< Who carries it or what it lies on, or 0. */
} BkObjectInfo;

/** What bk_object_property() can list. */
enum BkPropertyKinds {
    BK_PROPERTY_NEED = 1,      /**< `name`, `value`, `min`, `max`. */
    BK_PROPERTY_ATTRIBUTE = 2, /**< `name`, `value`. */
    BK_PROPERTY_TAG = 3,       /**< `name`. */
    BK_PROPERTY_STOCK = 4,     /**< `name` of the item; `value` is the count; `minutes` until the oldest spoils. */
    BK_PROPERTY_AREA = 5,      /**< `name` of an area that the agent is responsible for. */
    BK_PROPERTY_PREFERENCE =
        6,                    /**< Set by the game: `name` of the reason, `label` or `object`; `value` the priority. */
    BK_PROPERTY_RELATION = 7, /**< `name`, the other `object`, `value`. */
    BK_PROPERTY_QUEUED = 8,   /**< Next first: `name` of the reason, or of the interaction of `object`; `label` is the
                                category and `value` the urgency. */
    BK_PROPERTY_EFFECT = 9,   /**< Oldest first: `name`; `value` is its stacks, of `max`; the `minutes` left. */
    BK_PROPERTY_HELD = 10,    /**< An `object` that it carries, or that lies on it; `name` is its definition. */
    BK_PROPERTY_WORKS = 11,   /**< `name` of a reason that the agent works at; `value` is the priority and `max` the
                                 urgency. `label` is "off_shift" while its `when` is false. */
    BK_PROPERTY_MEMBER = 12   /**< Of the gathering at the object, the host first: the agent as `object`, `name` of the
                                 interaction, its `min` and `max`, and the `minutes` until the wait is over. `label` is
                                 "coming", "present", "playing" or "meeting". */
};

/** One entry of an object's state. */
typedef struct BkProperty {
    const char *name;
    const char *label;
    BkObjectId object;
    BkValue value;
    double min, max;
    double minutes; /**< -1 for never, and where it does not apply. */
} BkProperty;

/** How an agent stands to an object. */
enum BkClaimStates {
    BK_CLAIM_COMING = 1, /**< It has a claim, and is on its way or fetches what it needs first. */
    BK_CLAIM_IN_LINE = 2,
    BK_CLAIM_USING = 3,  /**< Its graph has started. */
    BK_CLAIM_HELD = 4,   /**< By `hold`, or by bk_agent_claim(). */
    BK_CLAIM_WAITING = 5 /**< It found the object taken, has no claim, and looks again when a place comes free. */
};

/** An agent that has claimed, uses or waits for an object. */
typedef struct BkClaim {
    BkObjectId agent;
    uint64_t agent_key;
    const char *interaction, *slot; /**< Null without a claim. */
    int32_t state;                  /**< One of BkClaimStates. */
    int32_t urgency;
} BkClaim;

/** Fills `placement` with the defaults. Pass `sizeof *placement`. */
BK_API void bk_placement_init(BkPlacement *placement, size_t size);

/** Creates an object or agent. Its `init` runs in the next tick, so values set before then come first. `object` may be
 *  null. */
BK_API BkResult bk_object_create(BkWorld *world, const BkPlacement *placement, BkObjectId *object);

/** Destroys an object. Runs that involve it clean up at once; if memory fails in them, the world stops. */
BK_API BkResult bk_object_destroy(BkWorld *world, BkObjectId object);

/** Reads an object's state. */
BK_API BkResult bk_object_info(const BkWorld *world, BkObjectId object, BkObjectInfo *info, size_t size);

/** Reports positions in a batch. If one move is invalid, none is made. An agent moves with what it sits on, and
 *  is off it once moved more than 0.25 from its seat. A built-in walker finds its way anew; if memory fails in that,
 * the world stops. */
BK_API BkResult bk_objects_move(BkWorld *world, const BkMove *moves, uint32_t count);

/** Reads where `count` objects are, `fraction` (0 to 1) of the way to the next tick. `positions` and `facings` may be
 *  null. If one is gone it gets NaN, the others are read all the same, and the result is BK_ERROR_STALE. */
BK_API BkResult bk_objects_positions(const BkWorld *world, const BkObjectId *objects, uint32_t count, double fraction,
                                     BkVector *positions, BkVector *facings);

/** Looks up a need, or an attribute that is a number or a flag, once for bk_objects_get(). Fails with BK_ERROR_NAME. */
BK_API BkResult bk_world_resolve(BkWorld *world, const char *name, BkNameId *resolved);

/** Reads a need, a number or a flag (as 0 or 1) of `count` objects. One that lacks it gets NaN. So does one that is
 *  gone: the others are read all the same, and the result is BK_ERROR_STALE. */
BK_API BkResult bk_objects_get(const BkWorld *world, const BkObjectId *objects, uint32_t count, BkNameId name,
                               double *numbers);

/** Sets the game's own handle, as for an object that a scene placed or a graph created. */
BK_API BkResult bk_object_set_user_key(BkWorld *world, BkObjectId object, uint64_t user_key);

/** Switches an object on or off. One that is off gets no new claims, and only graphs that have started go on. */
BK_API BkResult bk_object_set_enabled(BkWorld *world, BkObjectId object, BkBool enabled);

/** Reads a need or an attribute. Fails with BK_ERROR_NAME if the object has none of that name. */
BK_API BkResult bk_object_get(const BkWorld *world, BkObjectId object, const char *name, BkValue *value);

/** Sets a need, within its range, or an attribute. Fails with BK_ERROR_TYPE if the value has another type. */
BK_API BkResult bk_object_set(BkWorld *world, BkObjectId object, const char *name, const BkValue *value);

/** Reads the entry at `index`, from 0, of one of BkPropertyKinds. Returns 0 past the last, and for a stale id. */
BK_API BkBool bk_object_property(const BkWorld *world, BkObjectId object, int32_t kind, uint32_t index,
                                 BkProperty *property, size_t size);

/** Reads who is at `index`, from 0, of those who have a claim on the object, oldest first, and then of those who wait
 *  for it. Returns 0 past the last, and for a stale id. */
BK_API BkBool bk_object_claimant(const BkWorld *world, BkObjectId object, uint32_t index, BkClaim *claim, size_t size);

/** Sets what `relation(object, other, name)` gives. */
BK_API BkResult bk_object_set_relation(BkWorld *world, BkObjectId object, BkObjectId other, const char *name,
                                       double value);

/** Adds or removes a tag. */
BK_API BkResult bk_object_set_tag(BkWorld *world, BkObjectId object, const char *tag, BkBool present);

/** Sets how many of an item the object holds. Reservations that no longer fit shrink, the newest first. */
BK_API BkResult bk_object_set_stock(BkWorld *world, BkObjectId object, const char *item, uint32_t count);

/** Gives the object, with all of its group, to `owner`; 0 for nobody. */
BK_API BkResult bk_object_set_owner(BkWorld *world, BkObjectId object, BkObjectId owner);

/** @} */
/** @name Buildings: floors, tiles and passages
 *  A position is on the highest floor that is not above it, else on the lowest. What the game changes is saved with the
 *  world, and outlasts a reload.
 *  @{ */

/** A floor. */
typedef struct BkFloorInfo {
    double z;
    uint32_t width, height; /**< 0 for a floor without tiles. */
    /** BkTiles, row by row, or null. They stay current, and last until the floor is removed or set to another size, or
     *  the world is loaded, reloaded or destroyed. */
    const uint8_t *tiles;
    uint64_t changes; /**< Rises whenever a tile of any floor changes. It starts anew with a load or a reload. */
} BkFloorInfo;

/** A passage of an object. */
typedef struct BkPassageInfo {
    const char *id;    /**< Null if it has none. */
    BkVector from, to; /**< Its ends in the world; on a map, the centres of their tiles. */
    double length;     /**< With its `cost`. */
    uint32_t capacity; /**< 0: unlimited. */
    uint32_t crossing; /**< Walkers that are in its graph, or crossing it. */
    uint32_t waiting;  /**< Walkers that are in line for it. */
    BkBool is_two_way;
    BkBool is_open; /**< To the agent that was named; 1 with none. */
    uint32_t reserved;
} BkPassageInfo;

/** Reads the floor at `index`, from 0 for the lowest. Returns 0 past the last. */
BK_API BkBool bk_world_floor(const BkWorld *world, uint32_t index, BkFloorInfo *floor, size_t size);

/** Finds the index of the floor that a height is on; 0 in a world without floors. */
BK_API BkResult bk_world_floor_at(const BkWorld *world, double z, uint32_t *index);

/** Adds a floor, or replaces the one at `z`. `tiles` are `count` BkTiles, row by row, of which all but BK_TILE_WALL are
 *  floor; null and 0 give bare floor. A game that finds its own ways gives a size of 0 by 0. Fails with BK_ERROR_LIMIT
 *  beyond 256 floors, 4,096 tiles a side, or four such floors' tiles in all. */
BK_API BkResult bk_world_set_floor(BkWorld *world, double z, uint32_t width, uint32_t height, const uint8_t *tiles,
                                   uint32_t count);

/** Removes the floor at `z`, and leaves the objects where they are. Fails with BK_ERROR_NAME if there is none. */
BK_API BkResult bk_world_remove_floor(BkWorld *world, double z);

/** Sets a rectangle of the floor at `z`, with `tiles` as in bk_world_set_floor(). In the next step those who are built
 *  over step out, and walkers find new ways. Fails with BK_ERROR_NAME if no floor has that `z`. */
BK_API BkResult bk_world_set_tiles(BkWorld *world, double z, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                                   const uint8_t *tiles, uint32_t count);

/** Reads an object's passage at `index`, from 0, as `agent` (may be 0) finds it. Returns 0 past the last, and for a
 *  stale id. */
BK_API BkBool bk_object_passage(const BkWorld *world, BkObjectId object, uint32_t index, BkObjectId agent,
                                BkPassageInfo *passage, size_t size);

/** For a game with its own distances: ends a BK_TASK_WALK at the nearer end of a passage. Beckon lines the agent up,
 * runs the graph, and announces the rest of the walk as a new task. Fails with BK_ERROR_REFUSED, and leaves the task
 * open, if the passage is shut to the agent. A cancelled task is left alone. */
BK_API BkResult bk_task_reach_passage(BkWorld *world, BkToken token, BkObjectId object, uint32_t index);

/** @} */
/** @name Agents
 *  @{ */

/** A reason, or one interaction of one object. With neither, it stands for free will in a search. */
typedef struct BkRequest {
    uint32_t size;
    int32_t urgency; /**< 50 by default; triggers have 30, free will 10. */
    const char *reason;
    BkObjectId object;
    const char *interaction;
    const char *items;    /**< Labels with spaces between, in order of preference; or null. */
    uint32_t count;       /**< Of items. 0: the interaction's. */
    BkBool resume;        /**< Queue it again if it is interrupted. */
    BkObjectId target;    /**< `target` in the run's expressions. */
    const char *category; /**< It replaces a waiting request of the same one. May be null. */
} BkRequest;

/** An interaction of an object, as one agent sees it. */
typedef struct BkOption {
    BkObjectId object;
    const char *interaction;
    const char *why;   /**< Null for a candidate; else the cause that rules it out: "taken", "role", ... */
    BkObjectId holder; /**< Who has claimed or owns it, where that is the cause. */
    BkVector point;    /**< Where to stand. */
    double distance;
    double score;     /**< For free will. */
    int32_t priority; /**< For a reason. */
    uint32_t reserved;
    BkObjectId passage; /**< For "unreachable": the object whose passage is all that is in the way, or 0. */
} BkOption;

/** What an agent is doing. */
enum BkActivities { BK_ACTIVITY_IDLE = 0, BK_ACTIVITY_WALKING = 1, BK_ACTIVITY_IN_LINE = 2, BK_ACTIVITY_ACTING = 3 };

/** An agent's current step: a walk, or a node of its innermost run. */
typedef struct BkStep {
    const char *node; /**< Its id, or null outside a graph. */
    const char *name; /**< The animation or action that it plays, or null. */
    double elapsed;   /**< Minutes since it began. */
    double minutes;   /**< How long it takes, at the most; -1 if that is not known, as for a walk that the game does. */
    double fraction;  /**< From 0 to 1, for a progress bar; -1 if that is not known. */
    int32_t activity; /**< One of BkActivities. */
    uint32_t reserved;
} BkStep;

/** Fills `request` with the defaults. Pass `sizeof *request`. */
BK_API void bk_request_init(BkRequest *request, size_t size);

/** Queues a request. Fails with BK_ERROR_LIMIT if the agent's queue is full, and with BK_ERROR_NAME if one of its
 *  `items` is no item's label. */
BK_API BkResult bk_agent_order(BkWorld *world, BkObjectId agent, const BkRequest *request);

/** Queues a request, and gives a handle that the events of its runs carry. Fails as bk_agent_order() does. */
BK_API BkResult bk_agent_give_order(BkWorld *world, BkObjectId agent, const BkRequest *request, BkOrderId *order);

/** Ends one order, whether it waits or runs, as bk_agent_cancel() would. Fails with BK_ERROR_STALE if it is over. */
BK_API BkResult bk_agent_cancel_order(BkWorld *world, BkObjectId agent, BkOrderId order);

/** Ends the agent's queued and running requests of a category; all of them for null. A run ends in the next
 *  step, where a started graph cleans up. */
BK_API BkResult bk_agent_cancel(BkWorld *world, BkObjectId agent, const char *category);

/** Reads how far along the agent's current step is. */
BK_API BkResult bk_agent_progress(const BkWorld *world, BkObjectId agent, BkStep *step, size_t size);

/** Ends the agent's run at once, skipping `cleanup`. Its claims are released; its queue stays. If memory
 *  fails, the world stops. */
BK_API BkResult bk_agent_abort(BkWorld *world, BkObjectId agent);

/** With 0, the agent ignores its triggers and free will: it follows orders, or the game's own AI. */
BK_API BkResult bk_agent_set_autonomous(BkWorld *world, BkObjectId agent, BkBool autonomous);

/** Makes the agent responsible for an area, or no longer. */
BK_API BkResult bk_agent_set_area(BkWorld *world, BkObjectId agent, const char *area, BkBool responsible);

/** Replaces the priority with which objects of a `label`, or one `object`, serve a reason for this agent. 0 is never;
 *  a negative priority removes the preference. With neither label nor object it applies to all. */
BK_API BkResult bk_agent_prefer(BkWorld *world, BkObjectId agent, const char *reason, const char *label,
                                BkObjectId object, int32_t priority);

/** Lists an object's interactions as direct orders to the agent, each with the cause if it is ruled out. Writes up to
 *  `capacity` options of `size` bytes each; `*count` is how many there are in all. */
BK_API BkResult bk_agent_menu(const BkWorld *world, BkObjectId agent, BkObjectId object, BkOption *options, size_t size,
                              uint32_t capacity, uint32_t *count);

/** Lists what the agent would choose for a request (null: free will) if it were free, best first, and then what it
 *  would rule out. Fills `options` as bk_agent_menu() does. Looks at every object: for tools, not for every frame. */
BK_API BkResult bk_agent_explain(const BkWorld *world, BkObjectId agent, const BkRequest *request, BkOption *options,
                                 size_t size, uint32_t capacity, uint32_t *count);

/** For a game with its own AI: the best free option for a request (null: free will). Fails with BK_ERROR_REFUSED if
 *  there is none. Changes nothing but the world's scratch memory. */
BK_API BkResult bk_agent_find(BkWorld *world, BkObjectId agent, const BkRequest *request, BkOption *option,
                              size_t size);

/** For a game with its own AI: claims a free slot and reserves the items, with no walk and no graph. The claim lasts
 *  until bk_agent_release(), or until either party is destroyed. Fails with BK_ERROR_REFUSED. */
BK_API BkResult bk_agent_claim(BkWorld *world, BkObjectId agent, BkObjectId object, const char *interaction);

/** Ends a claim of bk_agent_claim(). Fails with BK_ERROR_STALE if the agent has none on that object. */
BK_API BkResult bk_agent_release(BkWorld *world, BkObjectId agent, BkObjectId object);

/** @} */
/** @name Effects, jobs, signals and carrying
 *  bk_object_property() lists effects, works, members and what is held. If memory fails in a call that changes one of
 *  these, the world stops.
 *  @{ */

/** A job to post. */
typedef struct BkPosting {
    uint32_t size;
    uint32_t count; /**< Of items. 0: the interaction's. */
    const char *reason;
    BkObjectId what;      /**< The only object that may serve it, or 0. */
    BkObjectId target;    /**< `target` in the run's expressions, or 0. */
    BkObjectId poster;    /**< Any object, or 0. The job is withdrawn when one of these three is destroyed. */
    const char *items;    /**< Labels with spaces between, in order of preference; or null. */
    const char *category; /**< It replaces the poster's untaken job of the same one. May be null. */
    double expires;       /**< In so many minutes; 0 for never. */
} BkPosting;

/** A job that is not done yet. */
typedef struct BkJobInfo {
    const char *reason;
    const char *items, *category; /**< Null if it has none. */
    BkObjectId what, target, poster;
    BkObjectId worker; /**< 0 while nobody has taken it. */
    double age;        /**< Minutes since it was posted. */
    double expires;    /**< Minutes until it does, if nobody has it then; -1 for never. */
    double rests;      /**< Minutes until it is offered again after a failure; else 0. */
    uint32_t count;
    BkBool is_awaited; /**< A graph waits until it is done. */
} BkJobInfo;

/** A signal to send. */
typedef struct BkSending {
    uint32_t size;
    uint32_t reserved;
    const char *signal;
    BkObjectId to;     /**< The one receiver, or 0. */
    BkObjectId sender; /**< It does not receive it, unless it is `to`. May be 0. */
    BkObjectId target; /**< What it is about, or 0. */
    BkObjectId sight;  /**< Only those whom this object sees receive it; 0 for no such test. */
    BkVector position;
    double radius; /**< Round `position`, on its floor; 0 for everyone everywhere. */
} BkSending;

/** Adds a stack of an effect, up to its most, and starts its time anew: `minutes`, or with 0 the effect's own. Fails
 *  with BK_ERROR_REFUSED for one that follows a need. */
BK_API BkResult bk_object_apply(BkWorld *world, BkObjectId object, const char *effect, double minutes);

/** Takes `stacks` of an effect away; all for 0. With none left it ends, without its `then`. Fails as bk_object_apply().
 */
BK_API BkResult bk_object_lift(BkWorld *world, BkObjectId object, const char *effect, uint32_t stacks);

/** Fills `posting` with the defaults. Pass `sizeof *posting`. */
BK_API void bk_posting_init(BkPosting *posting, size_t size);

/** Posts a job, which is offered in the next tick. `job` may be null. Fails with BK_ERROR_LIMIT at 100,000 jobs. */
BK_API BkResult bk_job_post(BkWorld *world, const BkPosting *posting, BkJobId *job);

/** Withdraws a job, and interrupts whoever does it. Fails with BK_ERROR_STALE if it is done or gone. */
BK_API BkResult bk_job_withdraw(BkWorld *world, BkJobId job);

/** Reads a job. Fails with BK_ERROR_STALE if it is done or gone. */
BK_API BkResult bk_job_info(const BkWorld *world, BkJobId job, BkJobInfo *info, size_t size);

/** Lists up to `capacity` jobs that are not done, in order of posting. `*count` is how many there are in all. */
BK_API BkResult bk_world_jobs(const BkWorld *world, BkJobId *jobs, uint32_t capacity, uint32_t *count);

/** Sets the priority with which an agent works at a reason, as in a player's table: 0 is never. A negative `priority`
 * or `urgency` leaves that to its `works`; without one they are 0 and 20. Its shift stays, and so does a job under way.
 */
BK_API BkResult bk_agent_set_works(BkWorld *world, BkObjectId agent, const char *reason, int32_t priority,
                                   int32_t urgency);

/** Fills `sending` with the defaults. Pass `sizeof *sending`. */
BK_API void bk_sending_init(BkSending *sending, size_t size);

/** Sends a signal to those who are in range now. They get it at the start of the next tick. */
BK_API BkResult bk_world_send(BkWorld *world, const BkSending *sending);

/** Has an agent hold an object, with no walk. What is held goes where its holder goes, and bk_objects_move() leaves it
 *  there. Fails with BK_ERROR_REFUSED if another agent holds or has claimed it, or if something would hold itself. */
BK_API BkResult bk_agent_pick_up(BkWorld *world, BkObjectId agent, BkObjectId object);

/** Has an agent leave `object` (0: the last that it picked up) `onto` another object, with another agent, or for 0 at
 * its feet. Fails with BK_ERROR_REFUSED if it does not hold it, or if something would hold itself. */
BK_API BkResult bk_agent_set_down(BkWorld *world, BkObjectId agent, BkObjectId object, BkObjectId onto);

/** @} */
/** @name Recording
 *  A recording holds the packages' definitions, snapshots and every change, so the editor and `beckon replay` can play
 *  it and ask why. The runtime opens no socket or file for it; beckon/link.h carries a stream over TCP.
 *  @{ */

/** How to record. */
typedef struct BkRecorderDef {
    uint32_t size;
    uint32_t snapshot_ticks; /**< Between snapshots, each of which costs a save and a hash. 0: 3,600. */
    uint64_t memory;         /**< The most bytes that it takes. 0: 32 MiB for the flight recorder, 256 for a stream. */
    BkBool takes_commands;   /**< For a stream: the game passes commands to bk_world_obey(). */
    uint32_t reserved;
} BkRecorderDef;

/** Fills `def` with the defaults. Pass `sizeof *def`. */
BK_API void bk_recorder_def_init(BkRecorderDef *def, size_t size);

/** Starts the flight recorder anew, which keeps as much of the latest play as fits. A null `def` gives the defaults.
 *  Fails with BK_ERROR_LIMIT if a snapshot takes more than a third of the memory. */
BK_API BkResult bk_world_start_recorder(BkWorld *world, const BkRecorderDef *def);

/** Stops the flight recorder, if it runs, and frees what it holds. */
BK_API BkResult bk_world_stop_recorder(BkWorld *world);

/** Writes what the flight recorder holds, as bk_world_save() does: the content of a `.beckon-run` file. It works on a
 *  stopped world too. Fails with BK_ERROR_STATE if the recorder is off, or the world has outgrown its memory. */
BK_API BkResult bk_world_save_recording(BkWorld *world, void *bytes, size_t capacity, size_t *size);

/** Starts a stream anew: all that bk_world_read_stream() then gives, in order, is a recording. It begins with what the
 *  flight recorder holds, if that fits into half its memory. A null `def` gives the defaults. Fails with BK_ERROR_LIMIT
 *  if the packages and a snapshot do not fit into the memory. */
BK_API BkResult bk_world_start_stream(BkWorld *world, const BkRecorderDef *def);

/** Ends the stream, if there is one, with what is unread. A pause and breakpoints end with it. */
BK_API BkResult bk_world_stop_stream(BkWorld *world);

/** Takes up to `capacity` bytes from the stream; `*size` is how many, and 0 if none wait. Fails with BK_ERROR_STATE if
 *  there is none, and with BK_ERROR_LIMIT or BK_ERROR_MEMORY, at its end, if more waited than it had memory for. */
BK_API BkResult bk_world_read_stream(BkWorld *world, void *bytes, size_t capacity, size_t *size);

/** Takes the snapshots of the flight recorder and the stream now, at a moment that suits the game. The next are due
 *  `snapshot_ticks` later. */
BK_API BkResult bk_world_snapshot(BkWorld *world);

/** Carries out an editor's commands, in pieces of any size: pause, step, breakpoints, orders, values and changed
 *  packages. The last reload the world. Answers go into the stream. Fails with BK_ERROR_STATE without a stream that
 *  takes commands, and from then on with BK_ERROR_ARGUMENT once the bytes are garbled. */
BK_API BkResult bk_world_obey(BkWorld *world, const void *bytes, size_t size);

/** Whether an editor has paused the world. A step, or a part of one, then does nothing and succeeds. */
BK_API BkBool bk_world_is_paused(const BkWorld *world);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
