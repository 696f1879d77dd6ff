/* Facts: what is true of a world at this moment, written as a scene's expectations are. */
#pragma once

#include "core/session/session.h"

/* Those about an agent, an object (0 for none) and what is between them, the most telling first. Each holds. */
GStrv ed_facts_list(EdSession *session, BkObjectId agent, BkObjectId object);

/* Null if an expression is a flag that is true now; else what is wrong with it, which the caller frees. */
char *ed_fact_check(EdSession *session, const char *expression);
