/* The words for causes. */
#include "sim/state/cause.h"

#include <string.h>

static const struct {
    const char *word, *sentence;
} WHYS[BK_WHY_COUNT] = {
    [BK_WHY_SELF] = {"self", "not for this agent"},
    [BK_WHY_DISABLED] = {"disabled", "switched off"},
    [BK_WHY_CARRIED] = {"carried", "someone else is carrying it"},
    [BK_WHY_ROLE] = {"role", "not for this kind of agent"},
    [BK_WHY_AREA] = {"area", "outside the agent's own areas"},
    [BK_WHY_OWNER] = {"owner", "owned by another"},
    [BK_WHY_CONDITION] = {"condition", "its condition is false"},
    [BK_WHY_REFUSED] = {"refused", "the agent refuses it"},
    [BK_WHY_STOCK] = {"stock", "too few items are left"},
    [BK_WHY_BACKOFF] = {"backoff", "failed at it a moment ago"},
    [BK_WHY_TOO_FAR] = {"too_far", "too far away"},
    [BK_WHY_LOCKOUT] = {"lockout", "used too recently"},
    [BK_WHY_TAKEN] = {"taken", "claimed by another"},
    [BK_WHY_UNREACHABLE] = {"unreachable", "no way leads to it"},
    [BK_WHY_PREREQUISITE] = {"prerequisite", "what comes first cannot be done"},
    [BK_WHY_TOO_FEW] = {"too_few", "too few others could join"},
    [BK_WHY_LOW_SCORE] = {"low_score", "not worth it"},
    [BK_WHY_GAVE_UP] = {"gave_up", "waited in line for too long"},
    [BK_WHY_GONE] = {"gone", "it was destroyed"},
    [BK_WHY_CALLED_AWAY] = {"called_away", "its partner had something more urgent to do"},
    [BK_WHY_DESERTED] = {"deserted", "too few were left"},
    [BK_WHY_HOST] = {"host", "the game failed its task"},
    [BK_WHY_ERROR] = {"error", "its graph ran away"},
    [BK_WHY_NODE] = {"node", "its graph failed"},
    [BK_WHY_URGENT] = {"urgent", "something more urgent came up"},
    [BK_WHY_CANCELLED] = {"cancelled", "it was cancelled"},
    [BK_WHY_ABORTED] = {"aborted", "it was aborted"},
    [BK_WHY_RELOADED] = {"reloaded", "its definition has changed"},
    [BK_WHY_ABSENT] = {"absent", "nothing in the world serves it"},
};

const char *bk_why_word(BkWhy why) {
    return WHYS[why].word;
}

const char *bk_why_sentence(BkWhy why) {
    return WHYS[why].sentence;
}

BkWhy bk_why_called(const char *word) {
    for (BkWhy why = BK_WHY_SELF; why < BK_WHY_COUNT; why++)
        if (strcmp(WHYS[why].word, word) == 0)
            return why;
    return BK_WHY_NONE;
}
