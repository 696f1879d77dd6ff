/* The table of element kinds. It drives the checker, the schema, the format reference, the palette and the inspector.
 */
#pragma once

#include "base/buffer.h"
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
    BK_KIND_EFFECT,
    BK_KIND_SIGNAL,
    BK_KIND_SCENE,
    /* Their parts */
    BK_KIND_REQUIRES,
    BK_KIND_POINT,
    BK_KIND_TRIGGER,
    BK_KIND_HAS,
    BK_KIND_CHOICE,
    BK_KIND_PREFER,
    BK_KIND_ACCEPT,
    BK_KIND_DRIFT,
    BK_KIND_FAVOUR,
    BK_KIND_BEAR,
    BK_KIND_WORKS,
    BK_KIND_HEAR,
    BK_KIND_ATTRIBUTE,
    BK_KIND_SLOT,
    BK_KIND_PASSAGE,
    BK_KIND_STOCK,
    BK_KIND_ASSET,
    BK_KIND_TEXT,
    BK_KIND_INTERACTION,
    BK_KIND_ADVERTISE,
    BK_KIND_SERVE,
    BK_KIND_FIRST,
    BK_KIND_THEN,
    BK_KIND_GATHER,
    BK_KIND_GRAPH, /* of an interaction, a hear or a passage */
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
    BK_KIND_AIM,
/* Nodes of a graph, from BK_KIND_GO to the end */
#define BK_NODE(KIND, ...) BK_KIND_##KIND,
#include "check/node_rows.h"
#undef BK_NODE
    BK_KIND_COUNT
} BkKindId;

/* What a name stands for. */
typedef enum BkSpace {
    BK_SPACE_NONE,
    /* Definitions */
    BK_SPACE_PACKAGE,
    BK_SPACE_NEED,
    BK_SPACE_CURVE,
    BK_SPACE_ITEM,
    BK_SPACE_REASON,
    BK_SPACE_OBJECT, /* and agent */
    BK_SPACE_GRAPH,
    BK_SPACE_ACTION,
    BK_SPACE_EFFECT,
    BK_SPACE_SIGNAL,
    BK_SPACE_SCENE,
    /* Parts */
    BK_SPACE_ATTRIBUTE, /* as a field's space: a need or an attribute */
    BK_SPACE_WORLD,     /* an attribute of a package */
    BK_SPACE_SLOT,
    BK_SPACE_INTERACTION,
    BK_SPACE_ASSET,
    BK_SPACE_TEXT,
    BK_SPACE_RULE, /* a trigger, prefer or accept that has an id */
    BK_SPACE_NODE,
    BK_SPACE_LOCAL, /* and param */
    BK_SPACE_PLACED,
    BK_SPACE_AREA,
    BK_SPACE_PASSAGE,
    BK_SPACE_AIM,
    /* Words that exist by being used */
    BK_SPACE_TAG,
    BK_SPACE_ITEM_TAG,
    BK_SPACE_GROUP,
    BK_SPACE_RELATION,
    BK_SPACE_CATEGORY,
    /* Only fields have these. What they name is an object, an effect or a tag; an item or an item's tag. */
    BK_SPACE_LABEL,
    BK_SPACE_ITEM_LABEL,
    BK_SPACE_COUNT
} BkSpace;

typedef enum BkFieldType {
    BK_FIELD_ID,         /* the element's own id, in `space` */
    BK_FIELD_FORMER_IDS, /* a list of ids that name nothing now */
    BK_FIELD_TEXT,       /* anything. With a `space`, it names one of those if there is one. */
    BK_FIELD_NUMBER,     /* from `min` to `max`, as are the next three */
    BK_FIELD_INTEGER,
    BK_FIELD_CAPACITY, /* an integer, or `unlimited` */
    BK_FIELD_DURATION,
    BK_FIELD_CLOCK,
    BK_FIELD_FLAG,
    BK_FIELD_CHOICE,     /* one of `choices` */
    BK_FIELD_REFERENCE,  /* one name in `space` */
    BK_FIELD_REFERENCES, /* a list of them */
    BK_FIELD_VECTOR,     /* x y [z] */
    BK_FIELD_VECTORS,    /* several, with commas between */
    BK_FIELD_SIZE,       /* width and depth */
    BK_FIELD_FACING,     /* one of `choices`, or dx dy */
    BK_FIELD_EXPRESSION, /* of `value_type`. A number may be kept from `min` to `max`. */
    BK_FIELD_VARIABLE,   /* a local, x.name or world.name */
    BK_FIELD_LITERAL,    /* a plain value, of the type that bk_model_value_type() gives; text has no quotes */
    BK_FIELD_VERSION,
    BK_FIELD_LANGUAGE,
    BK_FIELD_TEXT_KEY, /* `name`, `<interaction>.name` or an id */
    BK_FIELD_FILE      /* a path under assets/ */
} BkFieldType;

typedef enum BkFieldFlags {
    BK_FIELD_REQUIRED = 1,
    BK_FIELD_IS_TIME = 2,  /* an expression that gives minutes */
    BK_FIELD_IS_OPEN = 4,  /* a new word is as good as a known one: tags, groups, relations, categories */
    BK_FIELD_ADVANCED = 8, /* seldom needed: a form may fold it away */
    BK_FIELD_CANVAS = 16   /* edited on the canvas: a node's edges and position, a graph's start */
} BkFieldFlags;

/* An attribute of an element. */
typedef struct BkField {
    const char *name;
    const char *title;
    BkFieldType type;
    const char *help;
    unsigned flags;             /* BkFieldFlags */
    const char *fallback;       /* the default, as it would be written; null if there is no such value */
    const char *otherwise;      /* without a `fallback`, what absence means, in words; may be null */
    BkSpace space;              /* what it names */
    int32_t value_type;         /* of an expression: one of BkTypes; 0 where bk_model_value_type() has to say */
    const char *const *choices; /* ends in null */
    double min, max;
    uint8_t since; /* the format that added it to its kind; 0 if it came with the kind */
} BkField;

typedef enum BkOccurs { BK_OCCURS_ANY, BK_OCCURS_AT_MOST_ONCE, BK_OCCURS_ONCE } BkOccurs;

typedef struct BkChild {
    BkKindId kind;
    BkOccurs occurs;
} BkChild;

/* What makes two children of a definition the same one, when it is extended or amended. */
typedef enum BkMergeKey {
    BK_KEY_NONE,    /* they add up */
    BK_KEY_FIELD,   /* the attribute `key_field`; without it they add up. A <text> also goes by its language,
                       and a <map> by the number that its `z` stands for. */
    BK_KEY_ELEMENT, /* all of this kind replace all of this kind */
} BkMergeKey;

typedef enum BkFamily {
    BK_FAMILY_NONE, /* no node */
    BK_FAMILY_MOVE,
    BK_FAMILY_FLOW,
    BK_FAMILY_STATE,
    BK_FAMILY_ITEMS,
    BK_FAMILY_REQUESTS,
    BK_FAMILY_WORLD,
    BK_FAMILY_GAME,
    BK_FAMILY_COUNT
} BkFamily;

typedef enum BkPorts { BK_PORT_NEXT = 1, BK_PORT_ELSE = 2 } BkPorts;

/* What a node's `on` must be. Otherwise the node fails. */
typedef enum BkSubject { BK_SUBJECT_ANY, BK_SUBJECT_AN_OBJECT, BK_SUBJECT_AN_AGENT } BkSubject;

/* Which attribute of a node is compiled into which field of its BkOp. `on`, `until` and `every` go to their namesakes.
 */
typedef struct BkOperands {
    const char *other, *second, *target, *value, *minutes, *variable; /* expressions */
    const char *word, *text;                                          /* both into `word`; `text` as it is written */
    const char *labels, *keeps, *offset, *urgency;
    const char *choice;     /* its place among the field's choices, from 1 */
    const char *definition; /* a reference, with the `with`s for its params */
    const char *wish;       /* the first of the fields of a request */
} BkOperands;

typedef struct BkKind {
    const char *name; /* of the element */
    const char *title;
    const char *help;
    const BkField *fields;   /* all of them, in the order in which a form shows them */
    const BkChild *children; /* nodes aside */
    uint32_t field_count, child_count;
    bool holds_nodes; /* a graph of any kind. Its comments are the canvas's notes, and mean nothing to the runtime. */
    bool holds_text;
    bool waits;    /* a node that may take time */
    uint8_t since; /* the format that added it; 0 for the first */
    BkMergeKey key;
    const char *key_field;
    const char *folder; /* where a new definition's file goes, such as "objects" */
    BkFamily family;
    unsigned ports; /* BkPorts to draw. Any node with a `next` may have an `else`, but only these are apt to fail. */
    const char *sentence; /* `{field}` is its value or default; of `[a|b]` the first part whose fields are all given */
    BkSubject subject;
    BkOperands operands;
    const char *waits_if; /* a node that may take time only with this attribute, unless it is false or 0 */
} BkKind;

BkKindId bk_kind_of(const BkNode *node); /* by its name and its parent's; BK_KIND_NONE if unknown, or no element */
BkKindId bk_kind_named(const char *name, BkKindId parent); /* what may stand in `parent`; BK_KIND_NONE is the top */
const BkKind *bk_kind(BkKindId id);
const BkField *bk_kind_field(BkKindId id, const char *name); /* null if it has none */
BkSpace bk_kind_space(BkKindId id);                          /* of its id; BK_SPACE_NONE if it has none */
const char *bk_family_title(BkFamily family);
const char *bk_space_noun(BkSpace space); /* "need", "placed object" */
const char *bk_type_name(int32_t type);   /* "number", "flag", "text", "object" */
const char *bk_type_phrase(int32_t type); /* "a number", "true or false" */
int32_t bk_type_named(const char *name);  /* 0 for null or anything else */

static inline bool bk_kind_is_definition(BkKindId id) {
    return id >= BK_KIND_PACKAGE && id <= BK_KIND_SCENE;
}

static inline bool bk_kind_is_node(BkKindId id) {
    return id >= BK_KIND_GO && id < BK_KIND_COUNT;
}

/* A <graph> in a <hear> or a <passage> goes by that. */
static inline BkKindId bk_graph_role(const BkNode *graph, BkKindId kind) {
    BkKindId holder = kind == BK_KIND_GRAPH ? bk_kind_of(graph->parent) : BK_KIND_NONE;
    return holder == BK_KIND_HEAR || holder == BK_KIND_PASSAGE ? holder : kind;
}

/* Its expression may look back over the whole run, with uses() and average(). */
static inline bool bk_kind_judges_run(BkKindId id) {
    return id == BK_KIND_EXPECT || id == BK_KIND_AIM;
}

/* The attribute, else its field's `fallback`, else null. */
const char *bk_node_value(const BkNode *node, const char *attribute);

/* Adds the element as a plain-text sentence, by its kind's template: "Satisfy bladder by 80 over 2m". Returns a bit
 * for each of the kind's fields that it has said. */
uint64_t bk_node_sentence(const BkNode *node, BkBuffer *out);
