/* What a report needs to know of the content, beyond what a world tells. */
#pragma once

#include "core/report/report.h"

#define ED_WORLD_KIND "(world)" /* holds the packages' own attributes */

/* An interaction of a definition, or one reason that it serves. */
typedef struct EdOffer {
    char *interaction, *reason; /* `reason` is null for the interaction itself */
    int priority;
    bool gathers;
} EdOffer;

/* An object's or agent's definition. */
typedef struct EdKindInfo {
    bool is_agent;
    GArray *offers;     /* of EdOffer */
    GPtrArray *tracked; /* the ids of those attributes */
} EdKindInfo;

struct EdReportContent {
    char *title;
    char *fingerprint; /* of what the documents say, however they are laid out or stored, and of Beckon's version */
    BkLibrary *library;
    GHashTable *kinds;        /* definition or ED_WORLD_KIND -> EdKindInfo */
    GHashTable *need_effects; /* the set of effects that a low need brings on */
};
