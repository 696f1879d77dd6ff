/* The nearest known name to one that is misspelled. */
#pragma once

#include "base/memory.h"

typedef struct BkSuggestion {
    const char *wrong;
    size_t length;
    const char *best; /* null until a name is near enough */
    size_t distance;  /* that a name must beat */
} BkSuggestion;

BkSuggestion bk_suggestion_for(const char *wrong, size_t length);
void bk_suggestion_offer(BkSuggestion *suggestion, const char *name);

/* "; did you mean 'bed'?", or nothing. The arena needs an escape. */
const char *bk_suggestion_text(const BkSuggestion *suggestion, BkArena *arena);
