/* What an editor asks of a model: where names are used, what may be written in a field, and whether it is right.
 *
 * The model may be older than the last edit, as long as no document of it has been freed. */
#pragma once

#include "check/check.h"

bool bk_reference_same(const BkReference *a, const BkReference *b);

/* The name at a byte of an attribute's value, or null. With "id" and 0: the element's own. */
const BkReference *bk_model_reference_at(const BkModel *model, const BkNode *node, const char *attribute,
                                         uint32_t offset);

typedef struct BkCandidate {
    const char *name;
    BkSpace space;              /* BK_SPACE_NONE for a built-in word or a function */
    int32_t type;               /* one of BkTypes, or 0 */
    const BkNode *node;         /* where it is declared; may be null */
    const BkFunction *function; /* null unless it is one */
    const char *help;           /* may be null */
} BkCandidate;

/* Sorted by name, each name once. They live in the arena that was passed; without memory there are none. */
typedef BK_LIST(BkCandidate) BkCandidates;

/* What a field of this element may name: for references, choices, files, text keys and variables ("object.dirt"). */
BkCandidates bk_model_candidates(const BkModel *model, BkArena *arena, const BkNode *node, const char *attribute);

/* What may complete the word before byte `cursor` of an expression in this element. That word starts at `*start`. */
BkCandidates bk_model_complete(const BkModel *model, BkArena *arena, const BkNode *node, const char *text,
                               uint32_t cursor, uint32_t *start);

/* Whether `text` would be right as the attribute's value. Adds what is wrong to `problems`, with spans in `text`. */
bool bk_model_check_value(const BkModel *model, const BkNode *node, const char *attribute, const char *text,
                          BkProblems *problems);

/* The one of BkTypes that an expression or literal must have here; 0 if it is unknown. */
int32_t bk_model_value_type(const BkModel *model, const BkNode *node, const char *attribute);

/* The one that the attribute's expression has, whatever it must have; 0 if it is absent or wrong. */
int32_t bk_model_expression_type(const BkModel *model, const BkNode *node, const char *attribute);
