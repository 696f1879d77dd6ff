/* A verdict in words, and the field of the package that lies behind it. */
#include "api/handles.h"
#include "check/values.h"
#include "sim/search/culls.h"
#include "sim/world/events.h"
#include "sim/world/needs.h"

typedef struct Wording {
    BkArena *arena;
    const BkSearch *search;
    const BkChoice *choice;
    BkVerdict *verdict;
} Wording;

#define SAY(w, ...) ((w)->verdict->detail = bk_arena_printf((w)->arena, __VA_ARGS__))

static void blame(const Wording *w, const char *element, uint32_t index, const char *attribute) {
    w->verdict->cause_element = element;
    w->verdict->cause_index = index;
    w->verdict->cause_attribute = attribute;
}

static void blame_interaction(const Wording *w, const char *attribute) {
    blame(w, "interaction", w->choice->offer->index, attribute);
}

static const char *label_of(const Wording *w, BkObjectId id) {
    char text[BK_LABEL_SIZE];
    return bk_arena_copy(w->arena, bk_label(w->search->sim, id, text, sizeof text));
}

static const char *rounded(const Wording *w, double number) {
    char text[BK_NUMBER_TEXT_SIZE];
    return bk_arena_copy(w->arena, bk_format_number(text, floor(number * 100 + 0.5) / 100));
}

static const char *written(const BkExpression *condition) {
    return condition && condition->site ? condition->site->text : "its condition";
}

static void word_condition(const Wording *w) {
    const BkInteraction *interaction = w->choice->offer->interaction;
    if (w->choice->rule == BK_RULE_SERVE) {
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
        SAY(w, "more than %s away", rounded(w, search->within));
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
        SAY(w, "no way leads to it");
        blame(w, "slot", choice->offer->slot_count ? choice->offer->slots[0] : 0, "access");
        break;
    case BK_WHY_PREREQUISITE:
        SAY(w, choice->is_held_up ? "all that serves %s first is taken" : "nothing serves %s first",
            interaction->firsts.items[choice->rule_index].reason->named.id);
        blame(w, "first", choice->rule_index, "reason");
        break;
    case BK_WHY_LOW_SCORE:
        SAY(w, "scores %s, not above %s", rounded(w, choice->score), rounded(w, search->agent->type->threshold));
        blame(w, "choice", 0, "threshold");
        break;
    default:
        word_rights(w);
    }
}

static void list_gains(BkArena *arena, BkSearch *search, const BkChoice *choice, BkVerdict *verdict) {
    const BkInteraction *interaction = choice->offer->interaction;
    BkGain *gains = BK_NEW_ARRAY(arena, BkGain, interaction->advertisements.count);
    verdict->gains = gains;
    search->view.object = choice->object;
    for (uint32_t i = 0; i < interaction->advertisements.count; i++) {
        const BkAdvertisement *advertisement = &interaction->advertisements.items[i];
        uint32_t level = bk_level_of(search->agent->type, advertisement->need);
        if (level != BK_NO_INDEX)
            gains[verdict->gain_count++] =
                (BkGain){advertisement->need->curve.named.id, bk_lure_gain(search, advertisement, level)};
    }
}

BkVerdict bk_verdict_of(BkArena *arena, BkSearch *search, const BkChoice *choice) {
    BkVerdict verdict = {.option = bk_option_of(search->sim, search->agent, choice),
                         .definition = choice->object->type->named.id,
                         .gain = choice->gain,
                         .weight = choice->offer->interaction->weight,
                         .attenuation = choice->offer->interaction->attenuation};
    if (choice->why)
        word_cause(&(Wording){arena, search, choice, &verdict});
    if (!search->want->reason && !search->is_direct && (!choice->why || choice->why == BK_WHY_LOW_SCORE))
        list_gains(arena, search, choice, &verdict);
    return verdict;
}
