/* Why: what an agent weighed for a request, now or when it made a past decision, in words that outlast the world. */
#pragma once

#include "core/session/history.h"
#include "replay/recording.h"

#include <gio/gio.h>

/* One interaction of one object. */
typedef struct EdWhyRow {
    BkVerdict verdict;               /* its text is the EdWhy's */
    const char *label;               /* the object's placed id */
    const char *object_name;         /* "Toilet" */
    const char *activity;            /* "Use toilet" */
    const char *cause;               /* "Claimed by Bob"; null for a candidate */
    const char *const *gain_names;   /* of the needs in `verdict.gains` */
    const char *const *factor_names; /* of the effects in `verdict.factors` */
    const char *holder_definition;
    bool chosen; /* in the decision that was recalled */
} EdWhyRow;

typedef struct EdWhyNeed {
    const char *id, *name;
    double value;
} EdWhyNeed;

typedef struct EdWhy {
    EdVersion *version; /* whose names these are */
    BkObjectId agent;
    const char *agent_label, *agent_definition, *scene;
    const char *reason, *reason_name; /* null for free will and for an order */
    bool is_order;
    int32_t urgency;
    EdWhyNeed *needs; /* the agent's, at the time */
    guint need_count;
    EdWhyRow *rows; /* the candidates, best first, and then the rejected */
    guint row_count, candidate_count;
    BkArena arena;
} EdWhy;

/* What the agent would choose if it were free: for a reason, among one object's interactions as orders, or with
 * neither by free will. Null for a stale agent or an unknown reason. */
EdWhy *ed_why_now(const BkWorld *world, EdVersion *version, BkObjectId agent, const char *reason, BkObjectId object);

EdWhy *ed_why_of_job(const BkWorld *world, EdVersion *version, BkObjectId agent, BkJobId job); /* likewise */

/* What the agent saw when it decided on a deed, in the last tick before `tick`. Plays the recording to that tick in a
 * world of its own, so it may take a while. Null if it was cancelled, or if no search led to the deed. */
EdWhy *ed_why_recall(BkRecording *recording, uint64_t tick, const EdDeed *deed, GCancellable *cancellable);

EdWhy *ed_why_ref(EdWhy *why); /* both accept null */
void ed_why_unref(EdWhy *why);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdWhy, ed_why_unref)

/* The element, and perhaps the attribute, that a designer would change to change this row. Null if it is gone. */
const BkNode *ed_why_find_field(const BkModel *model, const EdWhy *why, const EdWhyRow *row, const char **attribute);
