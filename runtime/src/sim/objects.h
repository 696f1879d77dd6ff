/* Objects: their lives, their traits, their needs and their stock. */
#pragma once

#include "sim/world.h"

#define BK_TRACKING_STRIDE 8.0 /* how far a walker gets between two updates of its grid */

/* ---- objects.c ---- */

typedef struct BkBirth {
    const BkType *type;
    BkVector position, facing;
    BkSymbol name, group;
    uint64_t user_key;
} BkBirth;

bool bk_has_room_for_object(const BkSim *sim);
BkObject *bk_create(BkSim *sim, const BkBirth *birth);                 /* if it escapes, the world is as it was */
BkObject *bk_restore(BkSim *sim, const BkBirth *birth, BkObjectId id); /* quietly, in a place that exists and is free */
void bk_add_places(BkSim *sim, uint32_t count);
void bk_erase(BkSim *sim, BkObject *object); /* once nothing runs in it or on it */
void bk_close_ranks(BkSim *sim);             /* between ticks */
BkExtra *bk_extra(BkSim *sim, BkObject *object);
BkMind *bk_mind(BkSim *sim, BkObject *agent);
void bk_relocate(BkSim *sim, BkObject *object, BkVector position, BkVector facing); /* a zero facing keeps it */

/* ---- traits.c ---- */

bool bk_is(const BkObject *object, BkSymbol label);
bool bk_is_any(const BkObject *object, const BkLabels *labels); /* true for null labels */
void bk_set_tag(BkSim *sim, BkObject *object, BkSymbol symbol, bool present);
BkCell bk_get(const BkSim *sim, const BkObject *object, const BkMember *member);
void bk_set(BkSim *sim, BkObject *object, const BkMember *member, BkCell value);
BkObjectId bk_owner(const BkSim *sim, const BkObject *object);
void bk_set_owner(BkSim *sim, BkObject *object, BkObjectId owner);   /* with its group */
void bk_set_sole_owner(BkSim *sim, BkObject *object, BkObjectId id); /* both have their extras */
void bk_set_group(BkSim *sim, BkObject *object, BkSymbol group);
const BkNote *bk_note_find(const BkNotes *notes, BkObjectId about, BkSymbol name);
BkNote *bk_note_for_writing(BkSim *sim, BkNotes *notes, BkObjectId about, BkSymbol name, int32_t type);
void bk_remember(BkSim *sim, BkObject *who, const BkObject *what);
bool bk_has_changed(const BkSim *sim, const BkObject *who, const BkObject *what);
void bk_set_responsible(BkSim *sim, BkObject *agent, BkSymbol area, bool responsible);

/* ---- needs.c ---- */

static inline double bk_level_now(const BkSim *sim, const BkLevel *level, const BkNeed *need) {
    return bk_clamp(level->value + level->rate * (double)(int64_t)(sim->tick - level->anchor), need->min, need->max);
}

static inline double bk_need(const BkSim *sim, const BkObject *agent, uint32_t level) {
    return bk_level_now(sim, &agent->agent->levels[level], agent->type->needs.items[level].need);
}

uint32_t bk_level_of(const BkType *type, const BkNeed *need); /* BK_NO_INDEX if it lacks the need */
double bk_drift(const BkSim *sim, const BkHas *has);          /* a tick */
void bk_need_set(BkSim *sim, BkObject *agent, uint32_t level, double value);
void bk_boost_begin(BkSim *sim, BkObject *agent, BkBoost boost);
void bk_boost_end(BkSim *sim, BkObject *agent, BkBoost boost, uint64_t began, bool is_complete);

/* A tick to come that is no later than the first in which `need comparison limit` holds; BK_NEVER if it never will. */
uint64_t bk_crossing(const BkSim *sim, const BkObject *agent, uint32_t index, BkTermKind comparison, double limit);

/* ---- stock.c ---- */

BkStock *bk_stock(const BkObject *object, uint32_t item); /* null if it has never held the item */
uint32_t bk_unreserved(const BkObject *object, const BkStock *stock, const BkObject *agent); /* by other agents */
double bk_stock_count(const BkSim *sim, const BkObject *object, BkSymbol label);
void bk_note_stock(BkSim *sim, const BkObject *object); /* in its grid */
void bk_stock_set(BkSim *sim, BkObject *object, uint32_t item, uint32_t count);
void bk_stock_add(BkSim *sim, BkObject *object, uint32_t item, uint32_t count);

/* The item to reserve: one of which `count` are unreserved, in the order of `wanted`. BK_NO_INDEX if there is none. */
uint32_t bk_stock_pick(const BkSim *sim, const BkObject *object, const BkObject *agent, const BkLabels *offered,
                       const BkLabels *wanted, uint32_t count);

typedef struct BkTransfer {
    BkObject *from, *to; /* a null `to` consumes them */
    const BkObject *agent;
    BkRun *run; /* whose reserved item goes first; may be null */
    const BkLabels *labels;
    uint32_t count;
} BkTransfer;

bool bk_transfer(BkSim *sim, const BkTransfer *transfer); /* all or nothing */
