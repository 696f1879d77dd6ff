/* A world, and what all parts of the simulation need of it. Whatever allocates may jump to the pool's escape. */
#pragma once

#include "sim/nav/nav.h"
#include "sim/state/sweep.h"

enum { BK_MINUTES_A_DAY = 1440 };
enum { BK_CHUNK = 256 }; /* objects lie in chunks, and so never move */

/* A trigger, for one kind of agent. */
typedef struct BkWatch {
    const BkTrigger *trigger;
    uint32_t level;  /* BK_NO_INDEX without a need */
    uint32_t leader; /* the first watch of the same reason, whose pursuit holds out for them all */
} BkWatch;

/* An advertisement for a need that the agent has. */
typedef struct BkLure {
    const BkNeed *need;
    double amount;
    uint32_t level;
    bool is_scaled;
} BkLure;

/* An interaction that advertises, for one kind of agent. */
typedef struct BkPitch {
    const BkOffer *offer;
    const BkGrid *grid;
    BK_LIST(BkLure) lures;
    double weight, attenuation, reach;
    uint32_t kind; /* its definition's place among the live ones */
    bool is_agents;
} BkPitch;

/* What a world keeps for each definition. */
typedef struct BkHerd {
    BkGrid grid;
    bool is_ready, is_tracked; /* `is_tracked`: walkers keep their entries in the grid current */
    bool has_workers;          /* at some time */
    bool is_mobile;            /* one has been held */
    double holders_reach;      /* of those that have held one */
    bool is_fussy;             /* such an agent may come to refuse what it has chosen */
    bool advertises;
    bool has_owned, has_lockouts; /* at some time */
    bool is_charted;              /* the atlas has all its objects where they are */
    uint32_t kind;                /* its place among the live definitions */
    BK_LIST(struct BkSieve) sieves;
    uint32_t vain_visits, sieves_replaced;
    size_t agent_size;
    BK_LIST(BkWatch) watches;
    BK_LIST(BkPitch) pitches; /* of the live definitions, in their order */
    BK_LIST(struct BkClan) clans;
    uint32_t pitches_in_clans;
    uint32_t types_pitched; /* how many of the live definitions */
    uint32_t most_pitches;  /* of all definitions */
} BkHerd;

/* What serves a reason, of the live definitions. */
typedef struct BkServers {
    BkOffers offers; /* in no order */
    int32_t top_priority;
} BkServers;

/* What a world keeps for each symbol. */
typedef struct BkWord {
    BkObjectId named; /* a scene's placed id keeps it when the object is gone, for uses() */
    BkObject *group;
    const BkLabels *labels;
    struct BkBearers *bearers;
    uint32_t area;    /* one more than its index */
    uint32_t tags;    /* objects that have gained or lost it, as a tag or an effect */
    uint64_t gainers; /* a bit for each definition, shared by many, one of which has ever gained or lost it */
    uint64_t changes; /* of an attribute of this name, on what is no agent */
    uint64_t gains;   /* how often it has been gained or lost */
    int32_t gained;   /* how many more have gained than lost it */
} BkWord;

typedef struct BkRegion {
    BkZone zone;
    bool is_games; /* it outlasts a reload */
    struct {       /* the last area_sum() over what stands still */
        BkSymbol attribute;
        uint64_t scenery, changes, whole, fraction;
    } sums[2];
    BkWatchers watchers; /* of a sum */
} BkRegion;

typedef struct BkAreas {
    BK_LIST(BkRegion) all;
    bool is_indexed;
    double west, north, per_unit;
    uint32_t side;
    BK_LIST(uint32_t) starts, members, wide; /* each cell's areas; those that span many cells */
    uint64_t summed; /* a bit for each attribute, shared by many, whose sum has ever been awaited */
} BkAreas;

typedef enum BkTaskState { BK_TASK_OPEN, BK_TASK_DONE, BK_TASK_FAILED, BK_TASK_CANCELLED, BK_TASK_GONE } BkTaskState;

typedef struct BkTaskRecord {
    BkTask task;
    BkTaskState state;
    BkObjectId waiter;
    uint64_t forget_at; /* once it is cancelled */
    const BkAction *action;
    BkCell *arguments;
    int32_t result_type, expected_type;
    BkCell result;
} BkTaskRecord;

/* Events lie in pages, so that no number of them is ever copied in one step. A single page may be a short one. */
typedef struct BkEventPages {
    BK_LIST(BkEvent *) pages;
    uint32_t first, count, capacity; /* `first`: the place of the oldest */
    uint32_t surplus;                /* pages that it is giving back */
} BkEventPages;

/* An object that is gone, while events may name it. */
typedef struct BkGrave {
    BkObjectId id;
    const BkType *type;
    BkSymbol name;
} BkGrave;

/* An object that free will may pick, or an interaction that a reason may. */
typedef struct BkChoice BkChoice;

/* The working memory of searches. A reader brings its own. */
typedef struct BkScratch {
    BkPool *pool;
    BkNavScratch nav;
    BK_LIST(double) numbers;
    BK_LIST(struct BkProspect) prospects, dormant;
    BK_LIST(struct BkRank) ranks;
    BK_LIST(BkChoice) best, guesses, shares;
    BK_LIST(struct BkLookup) lookups;
    BK_LIST(struct BkNeighbour) neighbours;
    struct BkSoundings *soundings;
    bool has_seen_reserved; /* items that a more urgent request might take over */
} BkScratch;

typedef struct BkTally {
    uint64_t count, work;
} BkTally;

typedef struct BkHooks {
    void (*before_node)(BkWorld *world, const BkObject *owner, bool is_run);
    void (*before_search)(BkWorld *world, const BkObject *agent, const BkWant *want, const BkRun *run);
} BkHooks;

/* What the game has chosen. It outlasts a load. */
typedef struct BkSettings {
    uint32_t host_tasks, decisions_per_tick;
    BkDistanceFunction distance;
    void *user;
    BkHooks hooks;
    bool plain_scan;
    uint64_t unwanted_events;                       /* a bit for each kind */
    uint64_t serials_handed_out, tokens_handed_out; /* by the world that this one is loaded into */
} BkSettings;

/* Serial numbers above `after` are `total` ahead of the count of creations: a load has skipped some. */
typedef struct BkSkip {
    uint64_t after, total;
} BkSkip;

/* Of the 64 tokens from `first`, those whose tasks were cancelled. */
typedef struct BkCancelled {
    BkToken first;
    uint64_t bits;
} BkCancelled;

typedef struct BkOwnTexts {
    BK_LIST(BkSymbol) spare;
    uint32_t survivors, only_lent; /* of the last sweep; those of them that only the game held */
    unsigned loan;                 /* counts the times that the game has let go of all text */
} BkOwnTexts;

/* Where a turn has paused: in one of the two searches that precede a walk, or before it takes an order. */
typedef enum BkPause { BK_NOT_PAUSED, BK_CHOOSING_ACCESS, BK_PLANNING_WAY, BK_DECIDING } BkPause;

/* How far an unfinished tick has got, and how much the call that works on it may do. */
typedef struct BkPace {
    uint32_t stage, cursor; /* 0 between ticks, and at the start of each stage */
    uint32_t offers_left;   /* until new jobs wake everyone */
    BkPause paused_in;      /* the turn at `cursor` */
    uint32_t nodes_run;     /* by that turn's runs, so far */
    BkVector offset;        /* that its `go` has chosen */
    uint64_t limit;         /* of the scratch memory's `effort`; 0 for none */
} BkPace;

/* What can be awaited of the world as a whole. Each has many subjects, which share its bells. */
typedef enum BkTopic {
    BK_TOPIC_GROUND, /* floors, walls, areas, where opaque things stand, and which definitions live and move: only 0 */
    BK_TOPIC_VALUE,  /* one of the world's attributes, by index */
    BK_TOPIC_JOBS,   /* how many there are, by the reason's index */
    BK_TOPIC_LABEL,  /* how many have it, by symbol */
    BK_TOPICS
} BkTopic;
enum { BK_BELLS = 32 };

typedef struct BkSim {
    uint64_t tick;
    const BkProgram *program;
    const BkObject *turn; /* whose turn it is */
    BkWorld *handle;      /* for the hooks */
    BkPace pace;
    BkSettings settings;
    BkPool pool;
    BkSymbols symbols;
    BkOwnTexts texts;
    const BkScene *scene;
    uint64_t seed, rethink;
    uint32_t ticks_per_minute;
    double start; /* minutes */

    BK_LIST(BkObject *) chunks;
    uint32_t places, object_count;
    BK_LIST(uint32_t) free_places;
    BK_LIST(BkObject *) by_age; /* null where one was destroyed */
    BK_LIST(BkObject *) doomed;
    uint64_t creations, tokens, claims_made; /* `creations`: the last serial number */
    BK_LIST(BkSkip) skips;
    uint32_t created_alive, created_this_tick;
    BkObject script;
    uint64_t script_wake;
    BkCell *values;
    BkHerd *herds;
    BK_LIST(const BkType *) live_types;
    struct BkAtlas *atlas;
    BK_LIST(uint32_t) uncharted; /* those of them that offer something and are not `is_charted`; it has room for all */
    BkServers *servers;          /* for each reason */
    double seat_reach;           /* no seat is further from an access point of its slot */
    bool grids_changed;
    uint64_t layout;  /* counts the times that an object other than an agent has come or moved */
    uint64_t scenery; /* counts the times that one has been covered or uncovered: also when floors change, or it goes */
    uint32_t supply;  /* changes, and is never 0, when something may have come nearer that advertises and is no agent */
    BkBell dozers;    /* who have nothing to look for until it does */
    uint64_t rung_at; /* the last tick in which any of `awaiting` rang */
    BK_LIST(struct BkLookouts) lookouts;
    BK_LIST(BkWord) words;
    BkNav nav;
    uint32_t journeys;
    BkObject *crosser; /* whose passage's graph is running: no walk uses a passage meanwhile */
    BkAreas areas;
    struct BkTotal *totals; /* for each of the scene's averages; null until one is sampled */

    BK_LIST(BkObjectId) deferred; /* agents whose decision waits, oldest first */
    uint32_t decisions_left;

    BkEventPages events;
    BK_LIST(BkGrave) graves;
    uint32_t events_last_step;
    uint32_t events_read, events_stepped, graves_stepped; /* `stepped`: how many there were when the last step ended */
    BK_LIST(BkTaskRecord) tasks;                          /* by token */
    BK_LIST(BkCancelled) cancelled;                       /* since the last load, by token; not saved */
    BK_LIST(BkTask) announcements;
    uint32_t announcements_read, tasks_tidy_at;

    struct BkBoard *board; /* null until there is a job or a worker */
    struct BkMail *mail;   /* null until a signal is sent */

    BkScratch scratch;
    BkTally *tallies; /* for each site, then each type; null unless profiling */
    BkBell awaiting[BK_TOPICS][BK_BELLS];
    BkTimers timers;
} BkSim;

/* Zero the world first. Whether or not this escapes, bk_pool_clear() frees it. */
void bk_sim_init(BkSim *sim, const BkProgram *program, const BkScene *scene, uint32_t ticks_per_minute, uint64_t seed);
uint64_t bk_ticks(const BkSim *sim, double minutes); /* rounded up */
double bk_minutes(const BkSim *sim);                 /* since midnight of day 0 */
double bk_hour(const BkSim *sim);
BkSymbol bk_intern(BkSim *sim, const char *text);
const BkLabels *bk_intern_labels(BkSim *sim, const char *text);
BkWord *bk_word_for_writing(BkSim *sim, BkSymbol symbol); /* void after the next such call */
BkHerd *bk_herd_prepare(BkSim *sim, const BkType *type);
void bk_forget_sieves(BkSim *sim);                     /* after a change to the areas, or to what lies in them */
void bk_herd_catch_up(BkSim *sim, const BkType *type); /* its pitches, with the definitions that have come since */

static inline const char *bk_text(const BkSim *sim, BkSymbol symbol) {
    return bk_symbol_text(&sim->symbols, symbol);
}

static inline const char *bk_text_or_null(const BkSim *sim, BkSymbol symbol) {
    return symbol ? bk_text(sim, symbol) : NULL;
}

static inline BkWord bk_word(const BkSim *sim, BkSymbol symbol) {
    return symbol < sim->words.count ? sim->words.items[symbol] : (BkWord){0};
}

static inline uint64_t bk_type_bit(const BkType *type) {
    return UINT64_C(1) << type->named.index % 64;
}

/* Whether an object of this definition may differ from it in a label. */
static inline bool bk_may_differ(const BkWord *word, const BkType *type) {
    return word->tags && word->gainers & bk_type_bit(type);
}

static inline BkHerd *bk_herd(const BkSim *sim, const BkType *type) {
    return &sim->herds[type->named.index];
}

/* Whether its objects move only when they are put somewhere else: none walks, and none has been held. */
static inline bool bk_is_stationary(const BkSim *sim, const BkType *type) {
    return !type->is_agent && !bk_herd(sim, type)->is_mobile;
}

static inline BkObject *bk_object_at(const BkSim *sim, uint32_t place) {
    return &sim->chunks.items[place / BK_CHUNK][place % BK_CHUNK];
}

/* Null for none, and for one that is gone. */
static inline BkObject *bk_object(const BkSim *sim, BkObjectId id) {
    uint32_t place = bk_id_place(id);
    return id && place < sim->places && bk_object_at(sim, place)->id == id ? bk_object_at(sim, place) : NULL;
}

static inline BkObjectId bk_id_if_alive(const BkSim *sim, BkObjectId id) {
    return bk_object(sim, id) ? id : 0;
}

static inline BkNavQuery bk_nav_query(const BkSim *sim, BkScratch *scratch, const BkObject *agent) {
    return (BkNavQuery){&sim->nav, &scratch->nav, scratch->pool, agent->id, false};
}

/* Counts work against the budget of a step, in nominal nanoseconds. It only decides where a tick pauses. There is a
 * limit only inside the step, so readers write nothing. */
static inline void bk_spend(const BkSim *sim, uint64_t effort) {
    if (sim->pace.limit)
        ((BkSim *)sim)->scratch.nav.effort += effort;
}

static inline bool bk_must_pause(const BkSim *sim) {
    return sim->pace.limit && sim->scratch.nav.effort >= sim->pace.limit;
}

/* Gives an object its next turn: in this tick if that is still to come, else in the next. */
static inline void bk_poke(BkSim *sim, BkObject *object) {
    if (object == &sim->script)
        sim->script_wake = 0;
    else if (object)
        object->is_poked = true, bk_timers_set_due(&sim->timers, object->rank);
}

static inline void bk_renew_supply(BkSim *sim) {
    sim->supply = sim->supply % UINT32_MAX + 1;
    if (sim->dozers.is_set)
        bk_bell_ring(&sim->dozers, &sim->timers);
}

/* After one of the herd, which is no agent, has come or moved. */
static inline void bk_note_arrival(BkSim *sim, BkHerd *herd) {
    if (herd->is_charted)
        sim->uncharted.items[sim->uncharted.count++] = herd->kind;
    herd->is_charted = false;
    if (herd->advertises)
        bk_renew_supply(sim);
}

/* After a change that may bring free will something sooner. */
static inline void bk_disquiet(BkSim *sim, BkObject *agent) {
    if (agent->agent->quiet_until > sim->tick && agent != sim->turn)
        bk_poke(sim, agent);
    agent->agent->quiet_until = 0;
    agent->agent->is_tempted = false;
}

/* In a turn, the grid gets its sums, and is laid out again, once that would have paid. */
static inline void bk_sweep_herd(const BkSim *sim, const BkHerd *herd, BkSweep *sweep) {
    BkGrid *grid = (BkGrid *)&herd->grid;
    bk_grid_sweep(grid, sweep);
    bk_spend(sim, 250 + 20 * (uint64_t)sweep->far_cells);
    if (!grid->is_packed && sim->turn) {
        grid->loose_sweeps++;
        ((BkSim *)sim)->grids_changed |= bk_grid_has_settled(grid);
    }
    if (BK_UNLIKELY(sweep->far_cells) && !grid->is_summed && sim->turn &&
        (grid->far_cells += sweep->far_cells) > 2 * grid->changes)
        bk_grid_sum(grid, (BkPool *)&sim->pool);
}

/* After a change that those on their way to the object must notice. */
static inline void bk_poke_claimers(BkSim *sim, const BkObject *object) {
    for (const BkRun *run = object->claims; run; run = run->next_on_object)
        if (!run->started)
            bk_poke(sim, run->agent);
}

/* Only the scene's script has the id 0. */
static inline void bk_poke_id(BkSim *sim, BkObjectId id) {
    bk_poke(sim, id ? bk_object(sim, id) : &sim->script);
}

/* Which creation gave a living object, or the next one, its serial number. Unlike that, it is the same after any load.
 */
static inline uint64_t bk_birth_number(const BkSim *sim, uint64_t serial) {
    uint32_t low = 0, high = sim->skips.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sim->skips.items[middle].after < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? serial - sim->skips.items[low - 1].total : serial;
}

static inline bool bk_wants_event(const BkSim *sim, int32_t kind) {
    return !(sim->settings.unwanted_events >> kind & 1);
}

/* The next of every `period`th tick. Each object has its own beat, which staggers a crowd. */
static inline uint64_t bk_next_beat(const BkSim *sim, const BkObject *object, uint64_t period) {
    return sim->tick + period - (sim->tick + bk_birth_number(sim, bk_id_serial(object->id))) % period;
}

static inline bool bk_is_beat(const BkSim *sim, const BkObject *object) {
    return bk_next_beat(sim, object, sim->rethink) == sim->tick + sim->rethink;
}
