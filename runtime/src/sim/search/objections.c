/* Why a choice is ruled out, in words. */
#include "sim/search/objections.h"

#include "check/values.h"
#include "sim/search/culls.h"
#include "sim/search/obstacles.h"
#include "sim/search/search.h"
#include "sim/world/events.h"
#include "sim/world/passages.h"
#include "sim/world/pose.h"
#include "sim/world/status.h"
#include "tree/utf8.h"

#include <stdio.h>
#include <string.h>

typedef struct Wording {
    const BkSearch *search;
    const BkChoice *choice;
    bool names_others;
    BkObjection *objection;
    char (*parts)[160]; /* two */
} Wording;

#define SAY(w, ...) snprintf((w)->objection->text, sizeof(w)->objection->text, __VA_ARGS__)

static void blame(const Wording *w, const char *element, uint32_t index, const char *attribute) {
    w->objection->element = element;
    w->objection->index = index;
    w->objection->attribute = attribute;
}

static void blame_interaction(const Wording *w, const char *attribute) {
    blame(w, "interaction", w->choice->offer->index, attribute);
}

static const char *label_of(const Wording *w, BkObjectId id) {
    return w->names_others ? bk_label(w->search->sim, id, w->parts[0], sizeof w->parts[0]) : "another";
}

static const char *rounded(const Wording *w, int part, double number) {
    return bk_format_number(w->parts[part], floor(number * 100 + 0.5) / 100);
}

static const char *written(const BkExpression *condition) {
    return condition && condition->site ? condition->site->text : "its condition";
}

static void word_condition(const Wording *w) {
    const BkInteraction *interaction = w->choice->offer->interaction;
    if (w->choice->rule == BK_RULE_SERVE && w->choice->rule_index == BK_NO_INDEX) {
        SAY(w, "no longer serves it");
    } else if (w->choice->rule == BK_RULE_SERVE) {
        SAY(w, "serves it only when %s", written(interaction->serves.items[w->choice->rule_index].when));
        blame(w, "serve", w->choice->rule_index, "when");
    } else {
        SAY(w, "only when %s", written(interaction->when));
        blame_interaction(w, "when");
    }
}

static void word_refusal(const Wording *w) {
    uint32_t index = w->choice->rule_index;
    BkRule rule = w->choice->rule;
    if (rule == BK_RULE_ACCEPT) {
        SAY(w, "accepts it only when %s", written(w->search->agent->type->accepts.items[index].when));
        blame(w, "accept", index, "when");
    } else if (rule == BK_RULE_EFFECTS_ACCEPT) {
        SAY(w, "while %s, accepts it only when %s", w->choice->effect->named.id,
            written(w->choice->effect->accepts.items[index].when));
    } else if (rule == BK_RULE_EFFECTS_PREFER) {
        SAY(w, "while %s, gives it priority 0", w->choice->effect->named.id);
    } else if (rule == BK_RULE_HOLDING_OUT) {
        SAY(w, "holding out for something better to %s",
            w->choice->offer->interaction->serves.items[index].reason->named.id);
        blame(w, "serve", index, "priority");
    } else if (rule == BK_RULE_GAMES_PREFER) {
        SAY(w, "the game has set its priority to 0");
    } else {
        SAY(w, "a preference gives it priority 0");
        blame(w, rule == BK_RULE_PREFER ? "prefer" : "place", index, "priority");
    }
}

static void word_taken(const Wording *w) {
    const BkChoice *choice = w->choice;
    if (choice->rule == BK_RULE_INSIDE) {
        SAY(w, "already doing it");
    } else if (choice->rule == BK_RULE_GATHERING) {
        const BkGathering *gathering = bk_gathering_at(choice->object);
        SAY(w, "its gathering for %s %s", gathering->offer->interaction->id,
            gathering->starts_at                ? "has started"
            : gathering->offer == choice->offer ? "is full"
                                                : "comes first");
        blame(w, "gather", 0, "max");
    } else if (choice->rule == BK_RULE_BUSY) {
        SAY(w, "busy with %s", choice->holder ? label_of(w, choice->holder) : "something more pressing");
    } else {
        SAY(w, "claimed by %s", label_of(w, choice->holder));
        blame(w, "slot", choice->rule_index, "capacity");
    }
}

static void word_rights(const Wording *w) {
    const BkInteraction *interaction = w->choice->offer->interaction;
    const char *attribute = NULL;
    switch (w->choice->why) {
    case BK_WHY_SELF:
        SAY(w, interaction->is_self ? "only for the agent that has it" : "needs another agent");
        attribute = "self";
        break;
    case BK_WHY_ROLE:
        SAY(w, "only for %s", bk_text(w->search->sim, interaction->roles->text));
        attribute = "for";
        break;
    case BK_WHY_AREA:
        SAY(w, "outside the agent's own areas");
        attribute = "area";
        break;
    case BK_WHY_OWNER:
        SAY(w, "owned by %s", w->choice->holder ? label_of(w, w->choice->holder) : "nobody, and only for its owner");
        attribute = "owned";
        break;
    default:
        SAY(w, "switched off");
        return;
    }
    blame_interaction(w, attribute);
}

static void word_obstacle(const Wording *w) {
    const BkSim *sim = w->search->sim;
    const BkLink *link = bk_obstacle(w->search, w->choice);
    if (!link) {
        SAY(w, "no way leads to it");
        blame(w, "slot", w->choice->offer->slot_count ? w->choice->offer->slots[0] : 0, "access");
        return;
    }
    const BkObject *door = bk_object(sim, link->owner);
    const BkPassage *passage = &door->type->passages.items[link->index];
    const char *name = w->names_others ? label_of(w, door->id) : door->type->named.id, *attribute = "both";
    w->objection->passage = door->id;
    switch (bk_passage_shut(sim, w->search->agent, door, link->index)) {
    case BK_SHUT_BY_FOR:
        SAY(w, "%s is in the way, and is only for %s", name, bk_text(sim, passage->roles->text));
        attribute = "for";
        break;
    case BK_SHUT_BY_WHEN:
        SAY(w, "%s is in the way, and opens only when %s", name, written(passage->when));
        attribute = "when";
        break;
    case BK_SHUT_BY_BACKOFF:
        SAY(w, "%s is in the way, and did not let it through a moment ago", name);
        blame(w, "package", 0, "backoff");
        return;
    default:
        SAY(w, "%s is in the way, and leads only the other way", name);
    }
    blame(w, "passage", link->index, attribute);
}

static void word_cause(const Wording *w) {
    const BkSearch *search = w->search;
    const BkChoice *choice = w->choice;
    const BkInteraction *interaction = choice->offer->interaction;
    switch (choice->why) {
    case BK_WHY_CONDITION:
        word_condition(w);
        break;
    case BK_WHY_REFUSED:
        word_refusal(w);
        break;
    case BK_WHY_STOCK:
        SAY(w, "holds too few unreserved: %s",
            bk_text(search->sim, (search->want->items ? search->want->items : interaction->items)->text));
        blame_interaction(w, "items");
        break;
    case BK_WHY_BACKOFF:
        SAY(w, "failed at it a moment ago");
        blame(w, "package", 0, "backoff");
        break;
    case BK_WHY_TOO_FAR:
        SAY(w, "more than %s away", rounded(w, 0, search->within));
        blame(w, search->want->reason ? "reason" : "choice", 0, "within");
        break;
    case BK_WHY_LOCKOUT:
        SAY(w, "used too recently");
        blame_interaction(w, "lockout");
        break;
    case BK_WHY_TAKEN:
        word_taken(w);
        break;
    case BK_WHY_UNREACHABLE:
        word_obstacle(w);
        break;
    case BK_WHY_PREREQUISITE:
        SAY(w, choice->is_held_up ? "all that serves %s first is taken" : "nothing serves %s first",
            interaction->firsts.items[choice->rule_index].reason->named.id);
        blame(w, "first", choice->rule_index, "reason");
        break;
    case BK_WHY_CARRIED:
        SAY(w, choice->holder ? "carried by %s" : "%sthe agent is being carried",
            choice->holder ? label_of(w, choice->holder) : "");
        break;
    case BK_WHY_TOO_FEW:
        SAY(w, "it takes %u, and too few within %s are free to join", interaction->gather->min,
            rounded(w, 0, interaction->gather->radius));
        blame(w, "gather", 0, "min");
        break;
    case BK_WHY_LOW_SCORE:
        SAY(w, "scores %s, not above %s", rounded(w, 0, choice->score), rounded(w, 1, search->agent->type->threshold));
        blame(w, "choice", 0, "threshold");
        break;
    default:
        word_rights(w);
    }
}

BkObjection bk_objection(const BkSearch *search, const BkChoice *choice, bool names_others) {
    BkObjection objection = {0};
    char parts[2][160];
    word_cause(&(Wording){search, choice, names_others, &objection, parts});
    objection.text[bk_utf8_valid_size(objection.text, strlen(objection.text))] = '\0';
    return objection;
}

BkCause bk_cause_of(BkSim *sim, const BkSearch *search, const BkChoice *choice) {
    BkObjection objection = bk_objection(search, choice, false);
    BkCause cause = {.why = choice->why, .text = bk_intern(sim, objection.text), .holder = choice->holder};
    if (objection.passage)
        cause.holder = objection.passage;
    if (objection.element)
        cause.field = bk_sentence(sim, "%s/%u/%s", objection.element, objection.index, objection.attribute);
    return cause;
}

typedef struct Nearest {
    BkSweep sweep;
    BkSearch search;
    const BkOffer *offer;
    BkChoice choice;
    unsigned reached; /* how far it got */
} Nearest;

static void consider(BkSweep *sweep, const BkObject *object) {
    Nearest *nearest = (Nearest *)sweep;
    BkSearch *search = &nearest->search;
    BkChoice choice = {.object = object, .offer = nearest->offer};
    const BkChoice *best = &nearest->choice;
    if (object->type->is_physical &&
        bk_beeline(search->sim, search->here, bk_position(search->sim, object)) > search->within)
        return;
    bk_judge(search, &choice);
    unsigned reached = choice.why == BK_WHY_TOO_FAR ? BK_WHY_UNREACHABLE : choice.why; /* by the walk */
    bool is_older = best->object && (object->id != best->object->id ? object->id < best->object->id
                                                                    : choice.offer->index < best->offer->index);
    if (reached > nearest->reached || (reached == nearest->reached && is_older)) {
        nearest->choice = choice;
        nearest->reached = reached;
    }
}

/* Returns whether anything in the world serves it. */
static bool find_nearest(Nearest *nearest) {
    const BkSearch *search = &nearest->search;
    const BkObject *object = bk_object(search->sim, search->want->object);
    for (uint32_t i = 0; object && i < object->type->offers.count; i++)
        if (bk_is_looked_at(search, object, nearest->offer = &object->type->offers.items[i]))
            consider(&nearest->sweep, object);
    bool exists = false;
    for (uint32_t i = 0; !search->want->object && i < search->want->reason->offers.count; i++) {
        const BkOffer *offer = nearest->offer = search->want->reason->offers.items[i];
        const BkGrid *grid = &bk_herd(search->sim, offer->type)->grid;
        nearest->sweep =
            (BkSweep){.x = search->here.x, .y = search->here.y, .radius = search->within, .visit = consider};
        if (!offer->interaction->is_self)
            bk_grid_sweep(grid, &nearest->sweep);
        else if (offer->type == search->agent->type)
            consider(&nearest->sweep, search->agent);
        exists |= grid->count && !offer->interaction->is_self;
    }
    return exists;
}

BkCause bk_emit_unserved(BkSim *sim, const BkObject *agent, const BkWant *want, const BkRun *run) {
    if (want->from == BK_FROM_THEN || want->from == BK_FROM_JOB || bk_is_free_will(want))
        return (BkCause){.why = BK_WHY_ABSENT};
    Nearest nearest = {0};
    bk_search_init(&nearest.search, sim, &sim->scratch, agent, want);
    nearest.search.run = run;
    nearest.search.view.tallies = NULL;
    sim->scratch.lookups.count = 0;
    bool exists = find_nearest(&nearest);
    const BkChoice *choice = &nearest.choice;
    BkCause cause = {.why = exists ? BK_WHY_TOO_FAR : BK_WHY_ABSENT};
    if (choice->object)
        cause = bk_cause_of(sim, &nearest.search, choice);
    else if (exists)
        cause.field = bk_intern(sim, "reason/0/within");
    BkEvent *event =
        bk_emit(sim, BK_EVENT_UNSERVED, agent, choice->object ? choice->object : bk_object(sim, want->object));
    if (event) {
        event->interaction = choice->object ? choice->offer->interaction->id : bk_text_or_null(sim, want->interaction);
        bk_event_set_request(event, want, run);
        bk_event_set_cause(sim, event, cause);
    }
    return cause;
}
