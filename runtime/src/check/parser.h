/* The expression parser as the checker drives it: it hears of every fault and every name. */
#pragma once

#include "check/kinds.h"
#include "check/term.h"
#include "tree/problems.h"

typedef struct BkListener {
    void (*fault)(void *user, BkCode code, uint32_t start, uint32_t length, const char *message);
    /* A name that the scope lacks: a BK_NAME_LOCAL is any bare word. */
    void (*unknown)(void *user, BkNameKind kind, const char *name, uint32_t start);
    /* Each name, call and comparison, once its operands are in place. May be null. */
    void (*made)(void *user, const BkTerm *term);
    void *user;
} BkListener;

/* Returns null after a fault or an unknown name. It reads on past any but a syntax error. */
const BkTerm *bk_term_read(BkArena *arena, const char *text, const BkScope *scope, const BkListener *listener);

const BkFunction *bk_function_of(BkTermKind kind); /* null if it is no call */
BkSpace bk_parameter_space(char letter);           /* what such a parameter names; BK_SPACE_NONE if it takes a value */
