/* The words for a cause. */
#include "core/wording/causes.h"

#include <glib.h>

static const EdCause CAUSES[] = {
    /* Why a search rules something out. */
    {"self", "Not meant for this agent", "self", NULL},
    {"disabled", "Switched off", NULL, "See what switches it off, and whether anything switches it on again"},
    {"carried", "Carried by someone else", NULL, "Have its holder set it down"},
    {"role", "Meant for others", "for", "Widen its `for`"},
    {"area", "Outside their area", "area", "Place one in their area"},
    {"owner", "Not theirs", "owned", "Give them one of their own"},
    {"condition", "Its condition is not met", "when", "Loosen its `when`"},
    {"refused", "Refuses it", NULL, "Loosen the `accept` or `prefer` that refuses"},
    {"stock", "Out of stock", "items", "Stock or produce more"},
    {"backoff", "Failed at it just now", NULL, "Mend the failure that came before"},
    {"too_far", "Too far away", NULL, "Place one nearer, or raise `within`"},
    {"lockout", "Used too recently", "lockout", "Shorten its `lockout`"},
    {"taken", "Taken", "slot", "Place more, or give the slot more room or a line"},
    {"unreachable", "No way to get there", NULL, "Clear a way to an access point"},
    {"prerequisite", "Needs something else first", NULL, "See that something serves its `first`"},
    {"too_few", "Too few would join", NULL, "Lower the gathering's `min`, or widen its `radius`"},
    {"low_score", "Not tempting enough", "weight", "Raise its amount or `weight`"},
    /* Why a run fails, besides. */
    {"gave_up", "Gave up waiting in line", "slot", "Place more, or make each use shorter"},
    {"gone", "Gone", NULL, "See what destroys it"},
    {"called_away", "The partner was called away", NULL, "Make it uninterruptible, or shorter"},
    {"deserted", "Too few came or stayed", NULL, "Lower the gathering's `min`, or lengthen its `wait`"},
    {"host", "The game failed a task", NULL, "See why the game could not do it"},
    {"error", "An error in the content", NULL, "Mend the error"},
    {"node", "Its graph failed", NULL, "Give that node an `else`, or rule the case out with a `when`"},
    /* Why it is interrupted. */
    {"urgent", "Something more urgent came up", NULL, NULL},
    {"cancelled", "Cancelled", NULL, NULL},
    {"aborted", "Aborted by the game", NULL, NULL},
    {"reloaded", "The package changed under it", NULL, NULL},
    /* Why a request is unserved, besides. */
    {"absent", "Nothing serves it", NULL, "Place an object that serves it"},
    /* Only a report has these. */
    {"moved", "Left the line for a free place", NULL, NULL},
    {"unasked", "No search asked for anything that it offers", NULL, "Have it advertise, or serve a reason in use"},
    {"outranked", "Something else ranked higher", NULL, "Raise its amount, `weight` or priority"},
};

EdCause ed_cause(const char *why) {
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++)
        if (g_strcmp0(CAUSES[i].why, why) == 0)
            return CAUSES[i];
    return (EdCause){why, why, NULL, NULL};
}

char *ed_cause_cure(const char *why) {
    const char *cure = ed_cause(why).cure;
    g_autofree char *sentence = g_strconcat(cure ? cure : "", cure ? "." : "", NULL);
    return ed_with_quotes(sentence);
}

char *ed_with_quotes(const char *text) {
    GString *plain = g_string_new(text);
    while (g_string_replace(plain, "`", "“", 1))
        g_string_replace(plain, "`", "”", 1);
    return g_string_free(plain, FALSE);
}
