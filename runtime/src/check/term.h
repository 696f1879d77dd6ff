/* Expressions, parsed and typed. */
#pragma once

#include "base/memory.h"

/* Saved graph shapes hash these numbers: only append. */
typedef enum BkTermKind {
    /* Literals: `number` (0 or 1 for a flag) or `text` */
    BK_TERM_NUMBER,
    BK_TERM_FLAG,
    BK_TERM_TEXT,
    BK_TERM_NONE,
    /* Names. `text` is the local, placed id or field; a BK_TERM_FIELD's one operand is the object. */
    BK_TERM_ME,
    BK_TERM_OBJECT,
    BK_TERM_TARGET,
    BK_TERM_LOCAL,
    BK_TERM_PLACED,
    BK_TERM_FIELD,
    BK_TERM_WORLD_FIELD,
    BK_TERM_TIME,
    BK_TERM_HOUR,
    BK_TERM_DAY,
    /* Operators */
    BK_TERM_NEGATE,
    BK_TERM_NOT,
    BK_TERM_ADD,
    BK_TERM_SUBTRACT,
    BK_TERM_MULTIPLY,
    BK_TERM_DIVIDE,
    BK_TERM_REMAINDER,
    BK_TERM_EQUAL,
    BK_TERM_UNEQUAL,
    BK_TERM_LESS,
    BK_TERM_AT_MOST,
    BK_TERM_GREATER,
    BK_TERM_AT_LEAST,
    BK_TERM_AND,
    BK_TERM_OR,
    /* Functions. Operands are in written order. A label, curve, attribute, relation or interaction is a BK_TERM_TEXT.
     */
    BK_TERM_MIN,
    BK_TERM_MAX,
    BK_TERM_CLAMP,
    BK_TERM_ABS,
    BK_TERM_FLOOR,
    BK_TERM_IF,
    BK_TERM_CURVE,
    BK_TERM_RANDOM,
    BK_TERM_IS,
    BK_TERM_COUNT,
    BK_TERM_OWNER,
    BK_TERM_USERS,
    BK_TERM_CLAIMS,
    BK_TERM_AREA,
    BK_TERM_AREA_SUM,
    BK_TERM_DISTANCE,
    BK_TERM_IN_FRONT,
    BK_TERM_NEAR,
    BK_TERM_RELATION,
    BK_TERM_REMEMBERED,
    BK_TERM_CHANGED,
    BK_TERM_USES,
    BK_TERM_STACKS,
    BK_TERM_JOBS,
    BK_TERM_HOURS,
    BK_TERM_HOW_MANY,
    BK_TERM_SEES,
    BK_TERM_MEMBERS,
    BK_TERM_MEMBER,
    BK_TERM_HOLDER,
    BK_TERM_HELD,
    BK_TERM_AVERAGE
} BkTermKind;

typedef struct BkTerm {
    BkTermKind kind;
    int32_t type;           /* one of BkTypes */
    uint32_t start, length; /* its bytes in the expression */
    uint32_t operand_count;
    double number;
    const char *text;
    const struct BkTerm *operands[3];
} BkTerm;

/* What a name may stand for. */
typedef enum BkNameKind { BK_NAME_LOCAL, BK_NAME_PLACED, BK_NAME_FIELD, BK_NAME_WORLD_FIELD, BK_NAME_CURVE } BkNameKind;

typedef struct BkScope {
    int32_t (*type_of)(const void *user, BkNameKind kind, const char *name); /* one of BkTypes; 0 if there is none */
    const void *user;
    bool allows_random, allows_uses; /* `allows_uses` goes for average() too */
} BkScope;

/* Parses an expression that stands in no document, such as a breakpoint's condition. The arena needs an escape.
 * Returns null, and a message in the arena, if the text is wrong. */
const BkTerm *bk_term_parse(BkArena *arena, const char *text, const BkScope *scope, const char **message);

/* A function of the expression language. Its parameters are n: a number, f: a flag, o: an object, *: anything, =: as
 * the one before; and these names in quotes: C: a curve, L: a label, I: an item's label, A: an attribute, N: one that
 * is a number, R: a relation, X: an interaction, E: an effect, J: a reason. */
typedef struct BkFunction {
    const char *name;
    BkTermKind kind;
    int32_t type;           /* of its result; 0 if its second operand decides */
    const char *parameters; /* a letter each */
    uint32_t least;         /* how many of them must be given */
    uint8_t since;          /* the format that added it */
    const char *signature;  /* "near(x, 'label', radius)" */
    const char *help;
} BkFunction;

const BkFunction *bk_function(uint32_t index); /* null past the last */
