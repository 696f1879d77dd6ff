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

/* What the checker found. It points into the sources, and is void once they change. */
typedef struct BkModel {
    BK_LIST(const BkSource *) sources;
    BK_LIST(const BkDefinition *) definitions; /* in order of loading, packages too */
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

/* The typed expression or variable in an attribute; null if the attribute is absent or wrong. */
const BkTerm *bk_model_term(const BkModel *model, const BkNode *node, const char *attribute);
