/* The checker: gives sources their types, merges `extends` and `amends`, and reports everything that is wrong. */
#pragma once

#include "check/kinds.h"
#include "check/term.h"
#include "tree/problems.h"
#include "tree/source.h"

/* A definition with all that it extends and all that amends it merged in. */
typedef struct BkDefinition {
    BkKindId kind;
    const char *id;
    uint32_t package;                  /* the index of the source that first defines it */
    const BkNode *node;                /* that first definition */
    const BkNode *merged;              /* only its attributes count; `tags` are all added up, `was` is not inherited */
    const struct BkDefinition *parent; /* what it extends */
    BK_LIST(const BkNode *) children;  /* a replacement stands where the child that it replaces stood */
} BkDefinition;

/* A name where it is written: declared or used. Two mean the same thing if bk_reference_same() says so, and a rename
 * replaces the bytes of all that do. Where an expression may mean the slot, interaction or area of several
 * definitions, all of that name count as one. */
typedef struct BkReference {
    const BkNode *node;
    const char *attribute;
    uint32_t start, length; /* the name's bytes in the attribute's value */
    BkSpace space;
    bool declares; /* the id of what it names, an override's too; or a word that exists by being used */
    const char *name;
    const BkNode *scope;  /* the graph, scene or topmost extended definition that the name belongs to; null for all */
    const BkNode *target; /* the element to go to; null if the name is unknown */
} BkReference;

/* What the checker found. It points into the sources, and is void once they change. */
typedef struct BkModel {
    BK_LIST(const BkSource *) sources;
    BK_LIST(const BkDefinition *) definitions; /* in order of loading, packages too */
    BK_LIST(BkReference) references; /* with BK_CHECK_REFERENCES; those of one attribute in order, side by side */
    struct BkIndex *index;           /* the checker's own */
} BkModel;

typedef enum BkCheckFlags {
    BK_CHECK_WARNINGS = 1,  /* also look for what is legal and probably unmeant */
    BK_CHECK_REFERENCES = 2 /* also record where every name is used */
} BkCheckFlags;

/* Checks sources that load together, in this order. Returns a model whatever is wrong; null only without memory. */
BkModel *bk_check(const BkAllocator *allocator, const BkSource *const *sources, uint32_t count, unsigned flags,
                  BkProblems *problems);
void bk_model_free(BkModel *model);

/* BK_KIND_OBJECT and BK_KIND_AGENT each find both. */
const BkDefinition *bk_model_find(const BkModel *model, BkKindId kind, const char *id);

/* The definition that an element is part of; null if its document holds none. */
const BkDefinition *bk_model_definition_of(const BkModel *model, const BkNode *node);

/* The typed expression, variable or literal (an attribute's, param's or local's `value`; a value's `is`) in an
 * attribute; null if the attribute is absent or wrong. */
const BkTerm *bk_model_term(const BkModel *model, const BkNode *node, const char *attribute);
