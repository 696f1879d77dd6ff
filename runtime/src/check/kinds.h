/* The table of element kinds. It drives the checker, the schema, the format reference, the palette and the inspector.
 */
#pragma once

#include "tree/tree.h"

typedef enum BkKindId {
    BK_KIND_NONE,
    /* Definitions */
    BK_KIND_PACKAGE,
    BK_KIND_NEED,
    BK_KIND_CURVE,
    BK_KIND_ITEM,
    BK_KIND_REASON,
    BK_KIND_OBJECT,
    BK_KIND_AGENT,
    BK_KIND_SHARED_GRAPH,
    BK_KIND_ACTION,
    BK_KIND_SCENE,
    /* Their parts */
    BK_KIND_REQUIRES,
    BK_KIND_POINT,
    BK_KIND_TRIGGER,
    BK_KIND_HAS,
    BK_KIND_CHOICE,
    BK_KIND_PREFER,
    BK_KIND_ACCEPT,
    BK_KIND_ATTRIBUTE,
    BK_KIND_SLOT,
    BK_KIND_STOCK,
    BK_KIND_ASSET,
    BK_KIND_TEXT,
    BK_KIND_INTERACTION,
    BK_KIND_ADVERTISE,
    BK_KIND_SERVE,
    BK_KIND_FIRST,
    BK_KIND_THEN,
    BK_KIND_GRAPH,
    BK_KIND_INIT,
    BK_KIND_MAIN,
    BK_KIND_PARAM,
    BK_KIND_LOCAL,
    BK_KIND_WITH,
    BK_KIND_MAP,
    BK_KIND_AREA,
    BK_KIND_PLACE,
    BK_KIND_VALUE,
    BK_KIND_EXPECT,
    /* Nodes of a graph, from BK_KIND_GO to the end */
    BK_KIND_GO,
    BK_KIND_TURN,
    BK_KIND_MOUNT,
    BK_KIND_DISMOUNT,
    BK_KIND_WAIT,
    BK_KIND_SATISFY,
    BK_KIND_SET,
    BK_KIND_TEST,
    BK_KIND_TAKE,
    BK_KIND_DROP,
    BK_KIND_PRODUCE,
    BK_KIND_CONSUME,
    BK_KIND_USE,
    BK_KIND_FIND_BEST,
    BK_KIND_PUSH,
    BK_KIND_CANCEL,
    BK_KIND_CALL,
    BK_KIND_CREATE,
    BK_KIND_DESTROY,
    BK_KIND_TAG,
    BK_KIND_UNTAG,
    BK_KIND_OWN,
    BK_KIND_DISOWN,
    BK_KIND_REMEMBER,
    BK_KIND_RELATE,
    BK_KIND_ANIMATE,
    BK_KIND_ACT,
    BK_KIND_SAY,
    BK_KIND_SUCCEED,
    BK_KIND_FAIL,
    BK_KIND_COUNT
} BkKindId;

typedef struct BkKind BkKind;

BkKindId bk_kind_of(const BkNode *node); /* by its name and its parent's; BK_KIND_NONE if unknown, or no element */
const BkKind *bk_kind(BkKindId id);
