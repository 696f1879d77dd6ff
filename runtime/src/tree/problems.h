/* Diagnostics, as every layer from the XML reader up reports them. */
#pragma once

#include "tree/tree.h"

typedef struct BkProblem {
    BkDiagnostic diagnostic;    /* file, line, code and message; its text lives in the list's arena */
    const BkDocument *document; /* these three may be null */
    const BkNode *node;
    const char *attribute;
    uint32_t start, length; /* the bytes of the attribute's value that are at fault */
} BkProblem;

/* Zero it, then set the arena's allocator. */
typedef struct BkProblems {
    BkArena arena;
    BK_LIST(BkProblem) list;
    uint32_t errors, warnings;
    bool out_of_memory;
} BkProblems;

void bk_problems_clear(BkProblems *problems);
