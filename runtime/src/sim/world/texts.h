/* The texts that a world has beyond its program's: names, values, categories, messages. */
#pragma once

#include "sim/world/world.h"

BkSymbol bk_intern_span(BkSim *sim, const char *text, size_t length);

/* Text for the game, which is kept until the game lets go of all that it was lent. Readers on any thread may call
 * these. Null for none; bk_lend_text() takes any text, and returns it. */
const char *bk_lend(const BkSim *sim, BkSymbol symbol);
const char *bk_lend_text(const BkSim *sim, const char *text);
void bk_texts_take_back(BkSim *sim);

/* Between calls, every text that is still needed is marked, and then the rest are swept. That takes about as long as a
 * save, so it is due only once as many texts have been made as there are objects and texts to go through. */
static inline bool bk_texts_are_due(const BkSim *sim) {
    enum { FEWEST = 1024 };
    return sim->symbols.by_text.count > 2 * (size_t)sim->texts.survivors + sim->object_count + FEWEST;
}

void bk_text_mark(const BkSim *sim, const char *text); /* accepts null */
void bk_texts_sweep(BkSim *sim);                       /* allocates nothing */
