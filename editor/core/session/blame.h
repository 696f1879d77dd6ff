/* Blame: from the cause of a rejection or a failure to the node or field that a designer would change. */
#pragma once

#include "core/world/ids.h"

/* Any of these may be null. */
typedef struct EdBlame {
    const char *why, *graph, *node, *field, *by;   /* as in BkEvent */
    const char *definition, *interaction, *reason; /* what was tried; the definition is the object's */
    const char *scene, *agent, *agent_definition;  /* who tried; `agent` is its placed id */
    const char *holder_definition, *effect;        /* whose passage, or whose `accept` or `prefer`, the field is */
} EdBlame;

/* The names are those of `ids`, or of now for null. `*attribute` is null or interned. Null if all of it is gone. */
const BkNode *ed_blame_find(const BkModel *model, const EdIds *ids, const EdBlame *blame, const char **attribute);
