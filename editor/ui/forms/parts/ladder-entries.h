/* What stands on a reason's ladder: everything that serves it, in general or as one agent sees it. */
#pragma once

#include "core/project/project.h"

typedef struct EdLadderEntry {
    const BkNode *serve;
    const BkNode *object; /* the definition that offers it */
    double priority;      /* 0: never */
    guint heirs;          /* further definitions that inherit it; an agent's view lists each by itself */
    char *remark;         /* its conditions, or why the agent sees it otherwise; may be empty */
} EdLadderEntry;

/* Of EdLadderEntry, best first. `agent` is a definition's id, or null for the ladder itself. */
GArray *ed_ladder_read(EdProject *project, const char *reason, const char *agent);

/* Its priorities, for ladder-order.h. */
double *ed_ladder_priorities(const GArray *entries);

/* A priority below all that serve the reason, as far as there is room. */
double ed_ladder_lowest_free(EdProject *project, const char *reason);

/* Moves an entry into a gap, as ed_ladder_move() does, in one step. What belongs to a required package is amended.
 * Returns the <serve> that now holds the entry. */
const BkNode *ed_ladder_reorder(EdProject *project, const GArray *entries, guint from, guint gap);
