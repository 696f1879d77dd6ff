/* Inputs: what a designer does to a running world, as a call on the preview's own or as a command to a game. */
#pragma once

#include "replay/commands.h"

#include <glib.h>

typedef enum EdInputKind {
    ED_INPUT_ORDER,    /* `object` is to use interaction `name` of `other`; without `other`, to serve reason `name` */
    ED_INPUT_CANCEL,   /* `object` drops everything */
    ED_INPUT_MOVE,     /* `object` to `position` */
    ED_INPUT_SET,      /* need or attribute `name` of `object`, or of the world for 0, to `value` */
    ED_INPUT_SET_LOCAL /* local `name` in `frame` of `thread` to `value` */
} EdInputKind;

typedef struct EdInput {
    EdInputKind kind;
    BkObjectId object, other;
    const char *name;
    BkValue value;
    BkVector position;
    BkThreadId thread;
    uint32_t frame;
} EdInput;

GArray *ed_inputs_new(void);                                 /* of EdInput */
void ed_inputs_append(GArray *inputs, const EdInput *input); /* copies its text */

BkResult ed_input_apply(const EdInput *input, BkWorld *world);
bool ed_input_command(const EdInput *input, BkBuffer *out); /* false if there is no such command */
