/* The sections of passages: those to whom they are shut for a while, and the walks that lead through them. */
#include "sim/body/journeys.h"
#include "save/frames.h"
#include "save/sections.h"

/* A passage goes by its id or, with none, by its number. */
static void put_passage(BkWriter *w, const BkObject *object, uint32_t index) {
    bk_put_id(w, object ? object->id : 0);
    if (!object)
        return;
    bk_put_symbol(w, object->type->passages.items[index].symbol);
    bk_put(w, index);
}

/* BK_NO_INDEX if it is gone. */
static uint32_t get_passage(BkReader *r, const BkObject *object) {
    BkSymbol symbol = bk_get_symbol(r);
    uint64_t number = bk_get_any(r);
    for (uint32_t i = 0; object && i < object->type->passages.count; i++) {
        const BkPassage *passage = &object->type->passages.items[i];
        if (symbol ? passage->symbol == symbol || bk_labels_have(passage->was, symbol) : i == number)
            return i;
    }
    return BK_NO_INDEX;
}

static void put_bars_of(BkWriter *w, const BkObject *object, uint32_t index) {
    const BkGate *gate = bk_gate(object, index);
    for (const BkBar *bar = gate->bars.items; gate->bars.count && bar < gate->bars.items + gate->bars.count; bar++)
        if (bar->until > w->sim->tick && bk_object(w->sim, bar->agent)) {
            put_passage(w, object, index);
            bk_put_id(w, bar->agent);
            bk_put(w, bar->until);
        }
}

static void put_bars(BkWriter *w) {
    for (uint32_t i = 0; w->sim->program->uses.passages && i < w->sim->by_age.count; i++) {
        const BkObject *object = w->sim->by_age.items[i];
        for (uint32_t k = 0; object && k < object->type->passages.count; k++)
            put_bars_of(w, object, k);
    }
    bk_put_end(w);
}

static void get_bars(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        const BkObject *object = bk_object(r->sim, id);
        BkGate *gate = bk_gate(object, get_passage(r, object));
        BkBar bar = {.agent = bk_get_any(r)};
        bar.until = bk_get_any(r);
        if (gate)
            BK_PUSH(&r->sim->pool, gate->bars, bar);
    }
}

const BkSection bk_bars_section = {put_bars, get_bars, NULL};

static void put_stay(BkWriter *w, const BkJourney *journey) {
    const BkGate *gate = bk_gate(bk_object(w->sim, journey->passage), journey->index);
    uint32_t place = 0;
    while (gate->users.items[place] != journey)
        place++;
    bk_put(w, place);
    bk_put_vector(w, journey->entrance);
    bk_put_vector(w, journey->exit);
    bk_put_number(w, journey->length);
    bk_put(w, journey->is_returning);
    bk_put(w, journey->is_crossing);
    bk_put(w, journey->has_crossed);
    bk_put(w, journey->is_cut);
    bk_put(w, journey->must_cut);
    bk_put_frames(w, journey->top);
    bk_put(w, 0);
}

static void put_journey(BkWriter *w, const BkJourney *journey) {
    const BkObject *object = bk_object(w->sim, journey->passage);
    bk_put_id(w, journey->agent->id);
    bk_put_token(w, journey->token);
    bk_put_id(w, journey->waiter);
    bk_put_id(w, journey->target);
    bk_put_vector(w, journey->goal);
    bk_put(w, journey->stage);
    bk_put(w, journey->setbacks);
    bk_put(w, journey->why == BK_WHY_UNREACHABLE ? 1 : journey->why == BK_WHY_GAVE_UP ? 2 : journey->why ? 3 : 0);
    bk_put_wait(w, &journey->wait);
    bk_put(w, journey->passage != 0);
    if (journey->passage) {
        put_passage(w, bk_gate(object, journey->index) ? object : NULL, journey->index);
        bk_put(w, journey->end);
    }
    if (bk_is_at_passage(journey->agent))
        put_stay(w, journey);
}

static void put_journeys(BkWriter *w) {
    for (uint32_t i = 0; w->sim->journeys && i < w->sim->by_age.count; i++) {
        const BkObject *object = w->sim->by_age.items[i];
        if (object && object->agent && object->agent->journey)
            put_journey(w, object->agent->journey);
    }
    bk_put_end(w);
}

/* If the passage is gone, or its graph has changed, the walker turns back and finds its way anew. */
static void get_stay(BkReader *r, BkJourney *journey) {
    BkSim *sim = r->sim;
    const BkObject *object = journey->agent ? bk_object(sim, journey->passage) : NULL;
    BkGate *gate = bk_gate(object, journey->index);
    journey->place = (uint32_t)bk_get_up_to(r, BK_MAX_OBJECTS);
    journey->entrance = bk_get_vector(r);
    journey->exit = bk_get_vector(r);
    journey->length = fabs(bk_get_number(r, BK_FAR));
    journey->is_returning = bk_get_flag(r);
    journey->is_crossing = bk_get_flag(r);
    journey->has_crossed = bk_get_flag(r);
    journey->is_cut = bk_get_flag(r);
    journey->must_cut = bk_get_flag(r);
    BkToken token = journey->token;
    journey->token = 0; /* it is in no line yet, so no frame that is dropped may stop it */
    bool has_changed =
        bk_get_frames(r, gate ? object->type->passages.items[journey->index].graph : NULL, &journey->top, 0);
    journey->token = token;
    bk_require(r, journey->stage == BK_JOURNEY_INSIDE || (!journey->top && !journey->is_crossing && journey->token));
    bk_require(r, !journey->top || (journey->top->state != BK_FRAME_CALLING && !journey->wait.kind) || has_changed);
    bk_require(r, has_changed || journey->top || (!journey->is_cut && !journey->must_cut && journey->token));
    if (gate) {
        uint32_t at = gate->users.count;
        while (at && gate->users.items[at - 1]->place > journey->place)
            at--;
        BK_INSERT(&sim->pool, gate->users, at, journey);
    } else {
        journey->stage = BK_JOURNEY_BETWEEN_LEGS;
    }
    if (!journey->agent || (gate && !has_changed))
        return;
    journey->is_cut = journey->must_cut = false;
    if (journey->token)
        bk_journey_turn_back(sim, journey);
    else
        bk_journey_stop(sim, journey);
}

static void get_journey(BkReader *r, BkObject *agent) {
    static const BkWhy WHYS[] = {BK_WHY_NONE, BK_WHY_UNREACHABLE, BK_WHY_GAVE_UP, BK_WHY_HOST};
    BkJourney nobodys = {0}, *journey = agent ? bk_journey_new(r->sim, agent) : &nobodys;
    journey->token = bk_get_up_to(r, r->sim->tokens);
    journey->waiter = bk_get_any(r);
    journey->target = bk_get_any(r);
    journey->goal = bk_get_vector(r);
    journey->stage = (BkJourneyStage)bk_get_up_to(r, BK_JOURNEY_OVER);
    journey->setbacks = (uint32_t)bk_get_up_to(r, INT32_MAX);
    journey->why = WHYS[bk_get_up_to(r, BK_COUNT(WHYS) - 1)];
    journey->wait = bk_get_wait(r);
    bk_require(r, !journey->token || journey->wait.token != journey->token);
    if (bk_get_flag(r)) {
        BkObjectId id = bk_get_any(r);
        journey->index = id ? get_passage(r, bk_object(r->sim, id)) : BK_NO_INDEX;
        journey->passage = id ? id : UINT64_MAX; /* no object's, but not the last leg either */
        journey->end = bk_get_flag(r);
    }
    if (journey->stage == BK_JOURNEY_IN_LINE || journey->stage == BK_JOURNEY_INSIDE)
        get_stay(r, journey);
    else
        bk_require(r, journey->token && (journey->stage == BK_JOURNEY_ON_A_LEG || !journey->wait.kind));
}

static void get_journeys(BkReader *r) {
    for (BkObjectId last = 0, id; (id = bk_get_any(r)); last = id) {
        BkObject *object = bk_object(r->sim, id);
        bk_require(r, id > last);
        get_journey(r, object && object->agent ? object : NULL);
    }
}

const BkSection bk_journeys_section = {put_journeys, get_journeys, NULL};
