/* Events: what a world tells the game. */
#pragma once

#include "sim/world/world.h"

#include <stdarg.h>

enum { BK_EVENT_PAGE = 512 };

static inline BkEvent *bk_event_at(const BkSim *sim, uint32_t index) {
    uint32_t place = sim->events.first + index;
    return sim->events.pages.items[place / BK_EVENT_PAGE] + place % BK_EVENT_PAGE;
}

void bk_events_grow(BkSim *sim);

static inline void bk_events_reserve(BkSim *sim, uint32_t more) {
    while ((uint64_t)sim->events.first + sim->events.count + more > sim->events.capacity)
        bk_events_grow(sim);
}

void bk_events_drop(BkSim *sim, uint32_t count); /* the oldest */

BkEvent *bk_emit(BkSim *sim, int32_t kind, const BkObject *agent, const BkObject *object);
void bk_event_set_request(BkEvent *event, const BkWant *want, const BkRun *run); /* `run` may be null */
void bk_event_set_cause(const BkSim *sim, BkEvent *event, BkCause cause);
BkSymbol bk_sentence(BkSim *sim, const char *format, ...) BK_PRINTF(2, 3);
BkSymbol bk_sentence_of(BkSim *sim, const char *format, va_list arguments) BK_PRINTF(2, 0);
void bk_emit_run(BkSim *sim, int32_t kind, const BkRun *run);
void bk_emit_text(BkSim *sim, int32_t kind, const BkObject *agent, const BkObject *object, const char *format, ...)
    BK_PRINTF(5, 6);
void bk_events_drop_stale(BkSim *sim);
const char *bk_label(const BkSim *sim, BkObjectId id, char *text, size_t size);
