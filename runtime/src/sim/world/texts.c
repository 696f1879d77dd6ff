/* A world's own symbols, which are freed once neither the world nor the game can name them. */
#include "sim/world/texts.h"

#include "check/values.h"

#include <stdatomic.h>
#include <string.h>

/* Lies before each text. */
typedef struct Header {
    atomic_uint lent_in; /* one more than the loan in which the game last got it */
    bool is_marked;
} Header;

/* Null for a symbol of the program, and for none. */
static Header *header_of(const BkSim *sim, BkSymbol symbol) {
    if (symbol < sim->symbols.first || symbol == BK_NO_SYMBOL)
        return NULL;
    const char *text = sim->symbols.texts.items[symbol - sim->symbols.first];
    return text ? (Header *)(void *)text - 1 : NULL;
}

static BkSymbol own_symbol(const BkSim *sim, const char *text) {
    return text ? (BkSymbol)(uintptr_t)bk_table_get(&sim->symbols.by_text, text) : 0;
}

BkSymbol bk_intern_span(BkSim *sim, const char *text, size_t length) {
    BkSymbols *symbols = &sim->symbols;
    BkSymbol symbol = bk_symbol_find_span(symbols, text, length);
    if (symbol != BK_NO_SYMBOL)
        return symbol;
    if (!sim->texts.spare.count) {
        BK_RESERVE(&sim->pool, sim->texts.spare, symbols->texts.count + 1); /* a sweep may free them all */
        BK_PUSH(&sim->pool, symbols->texts, NULL);
        BK_PUSH(&sim->pool, sim->texts.spare, symbols->first + symbols->texts.count - 1);
    }
    Header *header = bk_pool_take(&sim->pool, 1, sizeof *header + length + 1);
    const char *copy = memcpy(header + 1, text, length);
    symbol = sim->texts.spare.items[sim->texts.spare.count - 1];
    bk_table_set(&symbols->by_text, &sim->pool.arena, copy, (const void *)(uintptr_t)symbol);
    symbols->texts.items[symbol - symbols->first] = copy;
    sim->texts.spare.count--;
    return symbol;
}

BkSymbol bk_intern(BkSim *sim, const char *text) {
    return text ? bk_intern_span(sim, text, strlen(text)) : 0;
}

static size_t size_of_labels(uint32_t count) {
    return sizeof(BkLabels) + count * sizeof(BkSymbol);
}

const BkLabels *bk_intern_labels(BkSim *sim, const char *text) {
    BkSymbol whole = bk_intern(sim, text);
    if (bk_word(sim, whole).labels)
        return bk_word(sim, whole).labels;
    const char *word;
    size_t length;
    uint32_t count = bk_count_words(text);
    if (!count)
        return NULL;
    BkLabels *labels = bk_pool_take(&sim->pool, 1, size_of_labels(count));
    BkSymbol *items = (BkSymbol *)(labels + 1);
    *labels = (BkLabels){.items = items, .text = whole};
    for (const char *cursor = text; bk_next_word(&cursor, &word, &length);)
        items[labels->count++] = bk_intern_span(sim, word, length);
    return bk_word_for_writing(sim, whole)->labels = labels;
}

static void note_loan(const BkSim *sim, BkSymbol symbol) {
    Header *header = header_of(sim, symbol);
    if (header)
        atomic_store_explicit(&header->lent_in, sim->texts.loan + 1, memory_order_relaxed);
}

const char *bk_lend(const BkSim *sim, BkSymbol symbol) {
    note_loan(sim, symbol);
    return bk_text_or_null(sim, symbol);
}

const char *bk_lend_text(const BkSim *sim, const char *text) {
    note_loan(sim, own_symbol(sim, text));
    return text;
}

/* Texts that only the game held no longer put the next sweep off. */
void bk_texts_take_back(BkSim *sim) {
    sim->texts.loan++;
    sim->texts.survivors -= sim->texts.only_lent;
    sim->texts.only_lent = 0;
}

static void mark(const BkSim *sim, BkSymbol symbol) {
    Header *header = header_of(sim, symbol);
    if (header)
        header->is_marked = true;
}

void bk_text_mark(const BkSim *sim, const char *text) {
    mark(sim, own_symbol(sim, text));
}

static bool is_kept(const BkSim *sim, Header *header) {
    return header->is_marked || atomic_load_explicit(&header->lent_in, memory_order_relaxed) == sim->texts.loan + 1;
}

static void sweep_labels(BkSim *sim) {
    for (BkSymbol symbol = 0; symbol < sim->words.count; symbol++) {
        const BkLabels *labels = sim->words.items[symbol].labels;
        Header *header = labels ? header_of(sim, symbol) : NULL;
        if (header && !header->is_marked) {
            bk_pool_give(&sim->pool, (void *)labels, 1, size_of_labels(labels->count));
            sim->words.items[symbol].labels = NULL;
            continue;
        }
        for (uint32_t i = 0; labels && i < labels->count; i++)
            mark(sim, labels->items[i]);
    }
}

void bk_texts_sweep(BkSim *sim) {
    BkSymbols *symbols = &sim->symbols;
    sweep_labels(sim);
    sim->texts.only_lent = 0;
    for (uint32_t i = symbols->texts.count; i--;) {
        BkSymbol symbol = symbols->first + i;
        Header *header = header_of(sim, symbol);
        if (!header)
            continue;
        if (is_kept(sim, header)) {
            sim->texts.only_lent += !header->is_marked;
            header->is_marked = false;
            continue;
        }
        const char *text = symbols->texts.items[i];
        bk_table_remove(&symbols->by_text, text);
        bk_pool_give(&sim->pool, header, 1, sizeof *header + strlen(text) + 1);
        symbols->texts.items[i] = NULL;
        if (symbol < sim->words.count)
            sim->words.items[symbol] = (BkWord){0};
        sim->texts.spare.items[sim->texts.spare.count++] = symbol;
    }
    sim->texts.survivors = symbols->by_text.count;
}
