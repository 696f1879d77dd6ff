/* Symbols: texts as small numbers, so that comparing two is comparing two integers. */
#pragma once

#include "base/table.h"

typedef uint32_t BkSymbol; /* 0 is the empty text */

#define BK_NO_SYMBOL UINT32_MAX

/* A world's symbols go on where its program's end. A parent gains no symbols while it has a child. */
typedef struct BkSymbols {
    const struct BkSymbols *parent;
    BkSymbol first;
    BkTable by_text;
    BK_LIST(const char *) texts;
} BkSymbols;

/* A list of words. */
typedef struct BkLabels {
    const BkSymbol *items;
    uint32_t count;
    BkSymbol text; /* the list as it was written */
} BkLabels;

BkSymbols bk_symbols_after(const BkSymbols *parent);
BkSymbol bk_symbol_find(const BkSymbols *symbols, const char *text); /* 0 for null; else BK_NO_SYMBOL if unknown */
BkSymbol bk_symbol_find_span(const BkSymbols *symbols, const char *text, size_t length);
const char *bk_symbol_text(const BkSymbols *symbols, BkSymbol symbol);

/* These need an arena with an escape. */
BkSymbol bk_symbol(BkSymbols *symbols, BkArena *arena, const char *text); /* 0 for null */
BkSymbol bk_symbol_span(BkSymbols *symbols, BkArena *arena, const char *text, size_t length);
const BkLabels *bk_labels(BkSymbols *symbols, BkArena *arena, const char *text); /* null if there is no word */

bool bk_labels_have(const BkLabels *labels, BkSymbol symbol); /* false for null */
