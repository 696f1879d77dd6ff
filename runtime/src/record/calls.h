/* Every call that changes a world, and its arguments as bytes. */
#pragma once

#include "record/wire.h"

#include <stdarg.h>

/* A name, the function, and a letter for each argument that counts:
 *   w uint64_t   u uint32_t   i int32_t   d double   t text   b bytes and their size_t   m moves and their uint32_t
 *   and pointers:   V BkValue   X BkVector   R BkRequest   P BkPlacement   J BkPosting   S BkSending
 * A new call gets a row here, BK_RECORD() in its body, a case in replay/calls.c and one in tests/replay/player.c. */
#define BK_CALLS(CALL)                                                                                                 \
    CALL(LOAD, bk_world_load, "bww")   /* with the last serial number and token that the world had handed out */       \
    CALL(RELOAD, bk_world_reload, "w") /* the id of the packages */                                                    \
    CALL(WANT_EVENTS, bk_world_want_events, "ii")                                                                      \
    CALL(WORLD_SET, bk_world_set, "tV")                                                                                \
    CALL(WORLD_SET_AREA, bk_world_set_area, "tXX")                                                                     \
    CALL(SET_FLOOR, bk_world_set_floor, "duub")                                                                        \
    CALL(REMOVE_FLOOR, bk_world_remove_floor, "d")                                                                     \
    CALL(SET_TILES, bk_world_set_tiles, "duuuub")                                                                      \
    CALL(SEND, bk_world_send, "S")                                                                                     \
    CALL(PLACE, bk_world_place, "t")                                                                                   \
    CALL(FINISH, bk_task_finish, "wiV")                                                                                \
    CALL(REACH_PASSAGE, bk_task_reach_passage, "wwu")                                                                  \
    CALL(CREATE, bk_object_create, "P")                                                                                \
    CALL(DESTROY, bk_object_destroy, "w")                                                                              \
    CALL(MOVE, bk_objects_move, "m")                                                                                   \
    CALL(SET_USER_KEY, bk_object_set_user_key, "ww")                                                                   \
    CALL(SET_ENABLED, bk_object_set_enabled, "wi")                                                                     \
    CALL(SET, bk_object_set, "wtV")                                                                                    \
    CALL(SET_RELATION, bk_object_set_relation, "wwtd")                                                                 \
    CALL(SET_TAG, bk_object_set_tag, "wti")                                                                            \
    CALL(SET_STOCK, bk_object_set_stock, "wtu")                                                                        \
    CALL(SET_OWNER, bk_object_set_owner, "ww")                                                                         \
    CALL(SET_GROUP, bk_object_set_group, "wt")                                                                         \
    CALL(APPLY, bk_object_apply, "wtd")                                                                                \
    CALL(LIFT, bk_object_lift, "wtu")                                                                                  \
    CALL(ORDER, bk_agent_order, "wR")                                                                                  \
    CALL(GIVE_ORDER, bk_agent_give_order, "wRi") /* and whether there is a place for the order */                      \
    CALL(CANCEL_ORDER, bk_agent_cancel_order, "ww")                                                                    \
    CALL(CANCEL, bk_agent_cancel, "wt")                                                                                \
    CALL(ABORT, bk_agent_abort, "w")                                                                                   \
    CALL(SET_AUTONOMOUS, bk_agent_set_autonomous, "wi")                                                                \
    CALL(AGENT_SET_AREA, bk_agent_set_area, "wti")                                                                     \
    CALL(PREFER, bk_agent_prefer, "wttwi")                                                                             \
    CALL(CLAIM, bk_agent_claim, "wwt")                                                                                 \
    CALL(RELEASE, bk_agent_release, "ww")                                                                              \
    CALL(SET_WORKS, bk_agent_set_works, "wtii")                                                                        \
    CALL(PICK_UP, bk_agent_pick_up, "ww")                                                                              \
    CALL(SET_DOWN, bk_agent_set_down, "www")                                                                           \
    CALL(POST, bk_job_post, "J")                                                                                       \
    CALL(WITHDRAW, bk_job_withdraw, "w")                                                                               \
    CALL(SET_LOCAL, bk_thread_set_local, "wiutV")

#define BK_CALL_KIND(name, function, letters) BK_CALL_##name,
typedef enum BkCallKind { BK_CALLS(BK_CALL_KIND) BK_CALL_COUNT } BkCallKind;

void bk_write_call_list(BkPen *pen, BkCallKind kind, va_list arguments);
void bk_write_call(BkPen *pen, int kind, ...);

typedef struct BkCallArgument {
    uint64_t w; /* also the size of bytes, and the count of moves */
    uint32_t u;
    int32_t i;
    double d;
    const void *pointer;
    union {
        BkValue value;
        BkVector vector;
        BkRequest request;
        BkPlacement placement;
        BkPosting posting;
        BkSending sending;
    } pointee;
} BkCallArgument;

enum { BK_MOST_ARGUMENTS = 6 };

/* It points into itself, into what it was read from and into `moves`. */
typedef struct BkCall {
    BkCallKind kind;
    BkCallArgument arguments[BK_MOST_ARGUMENTS];
} BkCall;

bool bk_take_call(BkLens *lens, BkBuffer *moves, BkCall *call); /* false if it is garbled, or `moves` has failed */
