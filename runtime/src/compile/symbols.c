/* Symbols: texts as small numbers. */
#include "compile/symbols.h"

#include "check/values.h"

#include <string.h>

BkSymbols bk_symbols_after(const BkSymbols *parent) {
    return (BkSymbols){.parent = parent, .first = parent ? parent->first + parent->texts.count : 1};
}

BkSymbol bk_symbol_find_span(const BkSymbols *symbols, const char *text, size_t length) {
    if (!length)
        return 0;
    for (; symbols; symbols = symbols->parent) {
        uintptr_t found = (uintptr_t)bk_table_get_span(&symbols->by_text, text, length);
        if (found)
            return (BkSymbol)found;
    }
    return BK_NO_SYMBOL;
}

BkSymbol bk_symbol_find(const BkSymbols *symbols, const char *text) {
    return text ? bk_symbol_find_span(symbols, text, strlen(text)) : 0;
}

const char *bk_symbol_text(const BkSymbols *symbols, BkSymbol symbol) {
    for (; symbols; symbols = symbols->parent)
        if (symbol >= symbols->first)
            return symbols->texts.items[symbol - symbols->first];
    return "";
}

BkSymbol bk_symbol_span(BkSymbols *symbols, BkArena *arena, const char *text, size_t length) {
    BkSymbol symbol = bk_symbol_find_span(symbols, text, length);
    if (symbol != BK_NO_SYMBOL)
        return symbol;
    symbol = symbols->first + symbols->texts.count;
    const char *copy = bk_arena_text(arena, text, length);
    BK_APPEND(arena, symbols->texts, copy);
    bk_table_set(&symbols->by_text, arena, copy, (const void *)(uintptr_t)symbol);
    return symbol;
}

BkSymbol bk_symbol(BkSymbols *symbols, BkArena *arena, const char *text) {
    return text ? bk_symbol_span(symbols, arena, text, strlen(text)) : 0;
}

const BkLabels *bk_labels(BkSymbols *symbols, BkArena *arena, const char *text) {
    const char *word;
    size_t length;
    uint32_t count = bk_count_words(text);
    if (!count)
        return NULL;
    BkSymbol *items = BK_NEW_ARRAY(arena, BkSymbol, count);
    BkLabels *labels = BK_NEW(arena, BkLabels);
    labels->items = items;
    labels->text = bk_symbol(symbols, arena, text);
    for (const char *cursor = text; bk_next_word(&cursor, &word, &length);)
        items[labels->count++] = bk_symbol_span(symbols, arena, word, length);
    return labels;
}

bool bk_labels_have(const BkLabels *labels, BkSymbol symbol) {
    for (uint32_t i = 0; labels && i < labels->count; i++)
        if (labels->items[i] == symbol)
            return true;
    return false;
}
