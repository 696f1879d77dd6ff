/* Origins: how a reason came up, which is the first half of why an agent did something. */
#pragma once

#include "core/session/why.h"

typedef struct EdOrigin {
    char *text;         /* "Bladder was 28, below 30"; the caller frees it. Null for free will. */
    const BkNode *node; /* the trigger, `first`, `then` or interaction that raised the reason; may be null */
} EdOrigin;

/* For a decision that was recalled: the one of `lane` at `tick` that led to `deed`. */
EdOrigin ed_find_origin(const BkModel *model, const EdWhy *why, const EdAgentLane *lane, uint64_t tick,
                        const EdDeed *deed);
