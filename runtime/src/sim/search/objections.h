/* Why a choice is ruled out, in words, and the field of the package that lies behind it. */
#pragma once

#include "sim/search/choice.h"

typedef struct BkObjection {
    char text[512];
    const char *element, *attribute; /* may be null */
    uint32_t index;                  /* among the elements of that name */
    BkObjectId passage;              /* the object that is in the way; a "passage" is an element of that one */
} BkObjection;

BkObjection bk_objection(const BkSearch *search, const BkChoice *choice, bool names_others);
BkCause bk_cause_of(BkSim *sim, const BkSearch *search, const BkChoice *choice);

/* Tells the game that nothing serves a request, and what came nearest. `run` is the one that seeks, or null. */
BkCause bk_emit_unserved(BkSim *sim, const BkObject *agent, const BkWant *want, const BkRun *run);
