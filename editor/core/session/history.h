/* History: a bounded memory of what happened in a world, for the log, the lanes and the plots of needs. */
#pragma once

#include "core/session/series.h"

#include <glib.h>

/* Every `tick` here is the first at which the world shows the thing: the number of ticks done by then. All text is
 * the history's, and lasts until it next changes. */

/* Who did what with which object. Parts that do not apply are 0 or null. */
typedef struct EdDeed {
    BkObjectId agent, object;
    char *definition, *interaction, *reason;
    char *activity, *object_name; /* for people to read */
    bool is_job;
} EdDeed;

/* Why something went wrong. It is shared, and never changes. */
typedef struct EdTrouble {
    char *why, *graph, *node, *field, *by;              /* as in BkEvent */
    char *agent, *agent_definition, *holder_definition; /* for EdBlame */
    char *words;                                        /* the cause alone, for people to read */
} EdTrouble;

typedef struct EdLogEntry {
    uint64_t tick;
    int32_t kind; /* one of BkEventKinds */
    EdDeed deed;
    char *sentence;
    char *said;         /* for BK_EVENT_SAID */
    EdTrouble *trouble; /* null unless something went wrong */
} EdLogEntry;

#define ED_NEVER UINT64_MAX

/* One run of an agent; or a request that nothing served, which ends as it is decided. */
typedef struct EdSpan {
    uint64_t decided, lined_up, started, ended; /* ED_NEVER for what has not happened */
    int32_t outcome;                            /* the kind of event that ended it */
    uint32_t depth;                             /* how many runs it lies inside */
    EdDeed deed;
    EdTrouble *trouble; /* null unless it ended badly */
    bool is_older;      /* it was under way already at `decided`, where the history picked the world up */
} EdSpan;

typedef struct EdAgentLane {
    BkObjectId agent;
    char *name, *sort_key; /* by which "Guest 2" comes before "Guest 10" */
    guint number;          /* counts the agents as they appear; gives each its colour */
    uint64_t appeared, vanished;
    GArray *spans;       /* EdSpan, in order of decision */
    GArray *misses;      /* EdSpan: the unserved requests, likewise */
    uint64_t whole_from; /* the runs before this have been dropped */
} EdAgentLane;

enum { ED_EVENT_SENT = 1000, ED_MAX_RECEIVERS = 24 }; /* the first is the log's own kind of entry, for a signal */

typedef struct EdSentSignal {
    uint64_t tick;
    BkSignalInfo info;                      /* its `signal` is interned */
    BkObjectId receivers[ED_MAX_RECEIVERS]; /* the first of them */
} EdSentSignal;

typedef struct EdHistory {
    GArray *log;      /* EdLogEntry, oldest first; trouble is the last to be forgotten */
    GPtrArray *lanes; /* EdAgentLane, oldest first */
    GHashTable *lane_of_agent;
    guint lanes_made;
    EdPlots *plots;
    GArray *signals;      /* EdSentSignal: the latest, oldest first */
    uint64_t from, until; /* the ticks that it covers; ED_NEVER and 0 at first */
    uint64_t signals_tick;
    guint revision; /* changes whenever the log or a span does */
} EdHistory;

enum {
    ED_MAX_LOG_ENTRIES = 20000,
    ED_MAX_SPANS = 24000, /* shared among the lanes */
    ED_MAX_SIGNALS = 2048,
    ED_MAX_GONE_LANES = 32,
};

EdHistory *ed_history_new(void);
void ed_history_free(EdHistory *history);

/* For a world that the history has not followed up to here: ends its open runs, and notes those under way. */
void ed_history_pick_up(EdHistory *history, const BkWorld *world, uint64_t tick);

/* Takes the world's unread events, and samples its needs and tracked attributes if that is due. */
void ed_history_record(EdHistory *history, BkWorld *world, const EdVersion *version, uint64_t tick);
void ed_history_cut(EdHistory *history, uint64_t tick); /* forgets all that came after */

const EdAgentLane *ed_history_lane(const EdHistory *history, BkObjectId agent); /* or null */

/* The outermost run that was under way at `tick`; failing that, the last before it; or null. */
const EdSpan *ed_lane_span_at(const EdAgentLane *lane, uint64_t tick);

/* The run, or the unserved request, that was decided at `tick`; or null. */
const EdSpan *ed_lane_find(const EdAgentLane *lane, uint64_t tick, const EdDeed *deed);

const char *ed_outcome_words(int32_t kind); /* "Failed", "Interrupted" */

guint ed_history_count_until(const EdHistory *history, uint64_t tick); /* the log's entries up to and at `tick` */

void ed_deed_copy(EdDeed *to, const EdDeed *from);
void ed_deed_clear(EdDeed *deed);
void ed_log_entry_copy(EdLogEntry *to, const EdLogEntry *from);
void ed_log_entry_clear(EdLogEntry *entry);
