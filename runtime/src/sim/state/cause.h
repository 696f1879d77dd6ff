/* Why something is ruled out, and why a run or a request has ended badly. */
#pragma once

#include "compile/symbols.h"

/* Saves hold the words, not the numbers. */
typedef enum BkWhy {
    BK_WHY_NONE,
    /* The culls, in the order in which they are tried */
    BK_WHY_SELF,
    BK_WHY_DISABLED,
    BK_WHY_CARRIED,
    BK_WHY_ROLE,
    BK_WHY_AREA,
    BK_WHY_OWNER,
    BK_WHY_CONDITION,
    BK_WHY_REFUSED,
    BK_WHY_STOCK,
    BK_WHY_BACKOFF,
    BK_WHY_TOO_FAR,
    BK_WHY_LOCKOUT,
    BK_WHY_TAKEN,
    BK_WHY_UNREACHABLE,
    BK_WHY_PREREQUISITE,
    BK_WHY_TOO_FEW,
    BK_WHY_LOW_SCORE,
    /* Failures */
    BK_WHY_GAVE_UP,
    BK_WHY_GONE,
    BK_WHY_CALLED_AWAY,
    BK_WHY_DESERTED,
    BK_WHY_HOST,
    BK_WHY_ERROR,
    BK_WHY_NODE,
    /* Interruptions */
    BK_WHY_URGENT,
    BK_WHY_CANCELLED,
    BK_WHY_ABORTED,
    BK_WHY_RELOADED,
    /* Nothing serves a request */
    BK_WHY_ABSENT,
    BK_WHY_COUNT
} BkWhy;

/* What an event tells of it. `text` names no object, so that a long game does not pile up sentences. */
typedef struct BkCause {
    BkWhy why;
    BkSymbol text, graph, node, field, by;
    BkObjectId holder;
} BkCause;

const char *bk_why_word(BkWhy why);     /* null for none */
const char *bk_why_sentence(BkWhy why); /* for a cause without a `text` */
BkWhy bk_why_called(const char *word);
