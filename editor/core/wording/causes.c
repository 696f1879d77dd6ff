/* The words for a cause. */
#include "core/wording/causes.h"

#include <glib.h>

static const EdCause CAUSES[] = {
    {"self", "Not meant for this agent", "self"},
    {"disabled", "Switched off", NULL},
    {"role", "Meant for others", "for"},
    {"area", "Outside their area", "area"},
    {"owner", "Not theirs", "owned"},
    {"condition", "Its condition is not met", "when"},
    {"refused", "Refuses it", NULL},
    {"stock", "Out of stock", "items"},
    {"backoff", "Failed at it just now", NULL},
    {"too_far", "Too far away", NULL},
    {"lockout", "Used too recently", "lockout"},
    {"taken", "Taken", "slot"},
    {"unreachable", "No way to get there", NULL},
    {"prerequisite", "Needs something else first", NULL},
    {"low_score", "Not tempting enough", "weight"},
    /* Only a report has these. */
    {"unasked", "No search asked for anything that it offers", NULL},
    {"outranked", "Something else ranked higher", NULL},
};

EdCause ed_cause(const char *why) {
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++)
        if (g_strcmp0(CAUSES[i].why, why) == 0)
            return CAUSES[i];
    return (EdCause){why, why, NULL};
}
