/* Events: what a world tells the game. */
#include "sim/world/events.h"

#include "sim/world/errands.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { EVENTS_PER_OBJECT = 8, BURST = 65536, SHORTEST_PAGE = 16, GIVEN_A_STEP = 8 };

static void give_page(BkSim *sim) {
    BkEventPages *events = &sim->events;
    uint32_t size = events->capacity < BK_EVENT_PAGE ? events->capacity : BK_EVENT_PAGE;
    bk_pool_give(&sim->pool, events->pages.items[--events->pages.count], size, sizeof(BkEvent));
    events->capacity -= size;
}

void bk_events_grow(BkSim *sim) {
    BkEventPages *events = &sim->events;
    bool is_short = events->capacity < BK_EVENT_PAGE;
    uint32_t size = !is_short ? BK_EVENT_PAGE : events->capacity ? 2 * events->capacity : SHORTEST_PAGE;
    BK_RESERVE(&sim->pool, events->pages, 1);
    BkEvent *page = bk_pool_take_untouched(&sim->pool, size * sizeof *page);
    if (is_short && events->capacity) {
        memcpy(page, events->pages.items[0], events->capacity * sizeof *page);
        give_page(sim);
    }
    events->pages.items[events->pages.count++] = page;
    events->capacity += size;
}

void bk_events_drop(BkSim *sim, uint32_t count) {
    BkEventPages *events = &sim->events;
    events->count -= count;
    events->first = events->count ? events->first + count : 0;
    uint32_t emptied = events->first / BK_EVENT_PAGE;
    for (uint32_t i = emptied; emptied && i < events->pages.count; i++) {
        BkEvent *page = events->pages.items[i];
        events->pages.items[i] = events->pages.items[i - emptied];
        events->pages.items[i - emptied] = page;
    }
    events->first %= BK_EVENT_PAGE;
}

/* Past the cap, all further events share one place, which then says so. Null there. */
BkEvent *bk_emit(BkSim *sim, int32_t kind, const BkObject *agent, const BkObject *object) {
    if (!bk_wants_event(sim, kind))
        return NULL;
    if (sim->events.count >= BK_MAX_EVENTS + (size_t)EVENTS_PER_OBJECT * sim->places) {
        *bk_event_at(sim, sim->events.count - 1) = (BkEvent){
            .tick = sim->tick, .kind = BK_EVENT_ERROR, .text = "Too many unread events: the later ones are lost"};
        return NULL;
    }
    bk_events_reserve(sim, 1);
    BkEvent *event = bk_event_at(sim, sim->events.count++);
    bk_clear(event, sizeof *event);
    event->tick = sim->tick;
    event->kind = kind;
    event->agent = agent ? agent->id : 0;
    event->object = object ? object->id : 0;
    event->agent_key = agent ? agent->user_key : 0;
    event->object_key = object ? object->user_key : 0;
    return event;
}

void bk_event_set_request(BkEvent *event, const BkWant *want, const BkRun *run) {
    const BkErrand *errand = run ? bk_outermost(run)->want->errand : want->errand;
    event->reason = want->reason ? want->reason->named.id : NULL;
    event->order = errand ? errand->order : 0;
    event->job = want->errand ? want->errand->job : 0;
}

void bk_event_set_cause(const BkSim *sim, BkEvent *event, BkCause cause) {
    BK_ASSERT(cause.why);
    event->why = bk_why_word(cause.why);
    event->text = cause.text ? bk_text(sim, cause.text) : bk_why_sentence(cause.why);
    event->graph = bk_text_or_null(sim, cause.graph);
    event->node = bk_text_or_null(sim, cause.node);
    event->field = bk_text_or_null(sim, cause.field);
    event->by = bk_text_or_null(sim, cause.by);
    event->holder = cause.holder;
}

void bk_emit_run(BkSim *sim, int32_t kind, const BkRun *run) {
    BkEvent *event = bk_emit(sim, kind, run->agent, run->object);
    if (!event)
        return;
    event->interaction = run->offer->interaction->id;
    event->priority = run->priority;
    bk_event_set_request(event, run->want, run);
    if (kind == BK_EVENT_FAILED || kind == BK_EVENT_INTERRUPTED)
        bk_event_set_cause(sim, event, run->aside->cause);
    if (run->object)
        return;
    event->object = run->object_id;
    event->object_key = run->aside->object_key;
    BK_PUSH(&sim->pool, sim->graves, (BkGrave){run->object_id, run->offer->type, run->aside->object_name});
}

BkSymbol bk_sentence_of(BkSim *sim, const char *format, va_list arguments) {
    char text[512];
    if (vsnprintf(text, sizeof text, format, arguments) >= (int)sizeof text) { /* end on a whole character */
        size_t end = sizeof text - 2;
        while (end && (text[end] & 0xc0) == 0x80)
            end--;
        text[end] = '\0';
    }
    return bk_intern(sim, text);
}

BkSymbol bk_sentence(BkSim *sim, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    BkSymbol sentence = bk_sentence_of(sim, format, arguments);
    va_end(arguments);
    return sentence;
}

void bk_emit_text(BkSim *sim, int32_t kind, const BkObject *agent, const BkObject *object, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *kept = bk_text(sim, bk_sentence_of(sim, format, arguments));
    va_end(arguments);
    BkEvent *event = bk_emit(sim, kind, agent, object);
    if (event)
        event->text = kept;
}

/* Room that one burst needed, as a crowd's first tick does, is given back over some steps. */
static void give_back(BkSim *sim) {
    BkEventPages *events = &sim->events;
    if (!events->surplus && sim->events_last_step < events->capacity / 8)
        events->surplus = events->pages.count - 1;
    for (uint32_t left = GIVEN_A_STEP + events->surplus / 16; left && events->surplus; left--, events->surplus--)
        give_page(sim);
}

void bk_events_drop_stale(BkSim *sim) {
    uint32_t stale = sim->events_read > sim->events_stepped ? sim->events_read : sim->events_stepped;
    bk_events_drop(sim, stale);
    if (!sim->events.count && (sim->events.surplus || sim->events.capacity > BURST))
        give_back(sim);
    BK_REMOVE(sim->graves, 0, sim->graves_stepped);
    sim->events_read = sim->events_stepped = sim->graves_stepped = 0;
}

const char *bk_label(const BkSim *sim, BkObjectId id, char *text, size_t size) {
    const BkObject *object = bk_object(sim, id);
    BkGrave found = {0};
    if (object)
        found = (BkGrave){id, object->type, object->extra ? object->extra->name : 0};
    for (uint32_t i = sim->graves.count; !found.id && i--;)
        if (sim->graves.items[i].id == id)
            found = sim->graves.items[i];
    if (!id || found.name)
        snprintf(text, size, "%s", id ? bk_text(sim, found.name) : "none");
    else
        snprintf(text, size, "%s#%" PRIu64, found.type ? found.type->named.id : "object", bk_id_serial(id));
    return text;
}
