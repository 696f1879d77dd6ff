/* The program: checked packages in the form that worlds run. It never changes, and keeps nothing of its sources.
 * Durations are in minutes, since each world has its own clock. An absent expression or list of labels is null. */
#pragma once

#include "base/portable.h"
#include "check/check.h"
#include "compile/symbols.h"

typedef struct BkEffect BkEffect;
typedef struct BkGraph BkGraph;
typedef struct BkReason BkReason;
typedef struct BkSignal BkSignal;
typedef struct BkType BkType;

#define BK_UNLIMITED UINT32_MAX
#define BK_FOR_EVER (-1.0) /* as a duration. Any other lasts at least a tick, 0 too. */

/* A value whose type is known from elsewhere. All zero is every type's default. */
typedef union BkCell {
    double number; /* a flag is 0 or 1 */
    uint64_t bits; /* an object's id, or a text's symbol */
} BkCell;

/* How every definition starts. */
typedef struct BkNamed {
    const char *id, *name, *package;
    const BkLabels *was;
    BkSymbol symbol;
    uint32_t index; /* in its catalogue */
} BkNamed;

/* Where a graph or an expression is written. */
typedef struct BkSite {
    const char *text, *file;
    uint32_t line, index;
    bool is_graph;
} BkSite;

typedef struct BkPoint {
    double at, value;
    double slope; /* towards the next point */
} BkPoint;

typedef struct BkCurve {
    BkNamed named;
    BK_LIST(BkPoint) points;
} BkCurve;

typedef struct BkNeed {
    BkCurve curve;
    double min, max, start, per_hour;
    BK_LIST(const BkEffect *) thresholds; /* the effects that it brings while it is low, in order of loading */
} BkNeed;

typedef struct BkItem {
    BkNamed named;
    const BkLabels *tags;
    double keeps;                 /* or BK_FOR_EVER */
    const struct BkItem *becomes; /* null if it vanishes */
} BkItem;

/* A rough set of items, in which many share a bit. */
enum { BK_ITEM_BITS = 11 };

static inline uint16_t bk_item_bit(uint32_t index) {
    return (uint16_t)(1U << index % BK_ITEM_BITS);
}

typedef struct BkExpression {
    BkTermKind kind;
    int32_t type;
    bool reads_object; /* somewhere in it, `object` is named */
    uint32_t start, length;
    BkCell constant;
    uint32_t index; /* of a local, a world's attribute or a scene's average; the symbol of a field or a placed id */
    union {
        const BkCurve *curve;
        const BkEffect *effect; /* of stacks(). Either of these may be null in a term that stands in no document. */
        const BkReason *reason; /* of jobs() */
    };
    const BkSite *site; /* of a whole expression */
    const struct BkExpression *operands[3];
} BkExpression;

/* An operator or a function whose value follows from its operands'. */
static inline bool bk_is_arithmetic(BkTermKind kind) {
    return kind >= BK_TERM_NEGATE && kind <= BK_TERM_CURVE;
}

/* An attribute, a param or a local. */
typedef struct BkVariable {
    BkSymbol symbol;
    int32_t type;
    bool watched, tracked;
    BkCell start;
    const BkLabels *was;
} BkVariable;
typedef BK_LIST(BkVariable) BkVariables;

/* A request as it is written: in a trigger, a `first`, a `then`, a `use`, a `push` or a `post`. */
typedef struct BkWish {
    const BkReason *reason;
    const BkExpression *what;
    BkSymbol interaction;
    const BkLabels *items;
    const BkExpression *count, *target;
    const BkExpression *condition; /* `when`; for a `first`, `unless` */
} BkWish;

typedef struct BkAction {
    BkNamed named;
    BkVariables params;
    double minutes;
} BkAction;

typedef struct BkArgument {
    uint32_t param;
    const BkExpression *value;
} BkArgument;

#define BK_NO_NODE UINT32_MAX

/* A node of a graph. Each kind uses the fields that its row names: see BkOperands. */
typedef struct BkOp {
    BkKindId kind;
    BkSymbol id;
    uint32_t line, next, otherwise;
    BkSymbol word; /* a slot, need, tag, relation, category, animation or text */
    const BkExpression *on, *other, *second, *target, *value, *minutes, *until, *variable;
    const BkLabels *labels;
    const BkWish *wish;
    union {
        const void *definition;
        const BkGraph *graph;
        const BkAction *action;
        const BkType *type;
        const BkEffect *effect;
        const BkSignal *signal; /* null in a `wait` without one */
    };
    const BkVector *offset;
    BK_LIST(BkArgument) arguments;
    double every;
    int32_t urgency;
    uint32_t choice;
    BkSubject subject;
    bool keeps; /* `hold`, `resume`, `await` or `sight` */
} BkOp;

struct BkGraph {
    BkNamed named; /* of a shared graph */
    /* BK_KIND_GRAPH (an interaction's), _HEAR, _PASSAGE, _INIT, _MAIN or _SHARED_GRAPH; and its definition's kind */
    BkKindId kind, owner_kind;
    const char *owner;
    /* Which of the owner's: the interaction's id; the signal's for a hear; a passage's id or, without one, its place
     * among the passages of its document, as "1". Null for the other kinds. */
    const char *interaction;
    const BkSite *site;
    BkOp *ops;
    uint32_t op_count, start, cleanup;
    BkVariables locals; /* and params */
    uint64_t shape;     /* equal for graphs that differ only in layout, notes and numbers */
};

typedef struct BkAdvertisement {
    const BkNeed *need;
    double amount;
    const BkExpression *scale;
} BkAdvertisement;

typedef struct BkServe {
    const BkReason *reason;
    int32_t priority;
    const BkExpression *when;
} BkServe;

typedef enum BkOwned { BK_OWNED_RESPECT, BK_OWNED_MINE, BK_OWNED_IGNORE } BkOwned;

typedef struct BkGather {
    uint32_t min, max; /* `max` is BK_UNLIMITED for all the room */
    double radius, wait;
} BkGather;

/* Shared by every type that inherits it. */
typedef struct BkInteraction {
    const char *id, *name;
    BkSymbol symbol;
    const BkLabels *was, *roles, *items, *slots;
    const BkExpression *when;
    uint32_t count;
    uint16_t item_bits; /* of every item that `items` matches */
    BkOwned owned;
    bool is_for_all; /* it has no condition, scale or the like, by which a search could pass over objects */
    bool claims_all, own_area, interruptible, walks, is_self;
    double weight, attenuation, lockout;
    BK_LIST(BkAdvertisement) advertisements;
    BK_LIST(BkServe) serves;
    BK_LIST(BkWish) firsts, thens;
    const BkGather *gather; /* null unless it is a gathering */
    const BkGraph *graph;
} BkInteraction;

typedef struct BkSlot {
    BkSymbol symbol;
    const BkLabels *was;
    BK_LIST(BkVector) access;
    BkVector seat, facing; /* for an object that faces south */
    uint32_t capacity, line;
    double wait;
    const BkVector *line_step; /* null if the line does not stand in a row */
} BkSlot;

/* Its ends are offsets for an object that faces south. In `when` and the graph, `me` is the walker. */
typedef struct BkPassage {
    BkSymbol symbol; /* 0 without an id */
    const BkLabels *was, *roles;
    BkVector from, to;
    double cost, length; /* `length` is the level line between its ends plus `cost` */
    uint32_t capacity;   /* or BK_UNLIMITED */
    bool is_two_way;
    const BkExpression *when;
    const BkGraph *graph; /* may be null */
} BkPassage;

/* A rectangle round the access points of BK_SLOTS_IN_ROW slots that follow one another in an offer. An offer has a
 * binary tree of them: row 1 is round all, and row i round 2i and 2i + 1. */
enum { BK_SLOTS_IN_ROW = 8 };
typedef struct BkSlotRow {
    double west, east, north, south;
} BkSlotRow;

/* An interaction of one type. */
typedef struct BkOffer {
    const BkType *type;
    const BkInteraction *interaction;
    uint32_t index;        /* among the type's */
    const uint32_t *slots; /* those that it may use; none for `self` */
    uint32_t slot_count;
    const BkSlotRow *rows; /* null if it has few slots */
} BkOffer;

/* The first leaf of its tree. */
static inline uint32_t bk_first_row(const BkOffer *offer) {
    uint32_t first = 1;
    while (first * BK_SLOTS_IN_ROW < offer->slot_count)
        first *= 2;
    return first;
}
typedef BK_LIST(const BkOffer *) BkOffers;

typedef struct BkTrigger {
    BkWish wish;
    const BkNeed *need;
    const BkSignal *signal; /* with one, it is in that signal's list and not in the program's: it is never polled */
    double below, every;    /* `every` is negative for the package's `rethink` */
    const BkLabels *roles;
    int32_t urgency;
    uint32_t index; /* among its reason's */
} BkTrigger;

struct BkReason {
    BkNamed named;
    double within, patience, line_cost;
    BK_LIST(BkTrigger) triggers;
    BkOffers offers;
    bool is_job; /* some `works` or `post` names it. The game may post any reason. */
};

typedef struct BkPrefer {
    const BkReason *reason;
    const BkLabels *labels;
    const BkExpression *what, *when;
    int32_t priority;
} BkPrefer;
typedef BK_LIST(BkPrefer) BkPrefers;

typedef struct BkAccept {
    const BkReason *reason;
    const BkExpression *when;
} BkAccept;
typedef BK_LIST(BkAccept) BkAccepts;

typedef struct BkWorks {
    const BkReason *reason;
    int32_t priority, urgency; /* priority 0 is never */
    const BkExpression *when;
} BkWorks;
typedef BK_LIST(BkWorks) BkWorksList; /* each reason at most once */

typedef struct BkBear {
    const BkEffect *effect;
    uint32_t stacks; /* no more than the effect's most */
} BkBear;
typedef BK_LIST(BkBear) BkBears;

/* The checker has made sure that no node of its graph, or of one that it calls, waits. */
typedef struct BkHear {
    const BkSignal *signal;
    const BkExpression *when;
    const BkGraph *graph;
} BkHear;
typedef BK_LIST(BkHear) BkHears; /* each signal at most once */

/* With all that can receive it, so that sending need look at nobody else. */
struct BkSignal {
    BkNamed named;
    BK_LIST(const BkTrigger *) triggers;
    BK_LIST(const BkType *) types;     /* that hear it, heirs too */
    BK_LIST(const BkEffect *) effects; /* whose bearers hear it */
    bool is_awaited;                   /* by some `wait` */
};

typedef struct BkHas {
    const BkNeed *need;
    double start, per_hour;
} BkHas;

/* What `x.name` finds in a type. */
typedef struct BkMember {
    BkSymbol symbol;
    int32_t type;
    bool is_need;
    uint32_t index;
} BkMember;

typedef struct BkSupply {
    const BkItem *item;
    uint32_t count;
} BkSupply;
typedef BK_LIST(BkSupply) BkSupplies;

typedef struct BkText {
    const char *key, *language, *text;
    bool is_default; /* in its package's language */
} BkText;
typedef BK_LIST(BkText) BkTexts;

typedef struct BkTypeAsset {
    const char *id;
    BkAsset asset;       /* without its bytes */
    struct BkBlob *blob; /* its source's; null for a `uri` */
} BkTypeAsset;
typedef BK_LIST(BkTypeAsset) BkTypeAssets;

typedef struct BkDrift {
    const BkNeed *need;
    double times, plus; /* of one stack; `plus` is for an hour */
} BkDrift;

/* With a need it multiplies that need's gain; else the score of what matches both `labels` and `interaction`. */
typedef struct BkFavour {
    const BkNeed *need;
    const BkLabels *labels; /* null for any */
    BkSymbol interaction;   /* 0 for any */
    double times;           /* of one stack */
} BkFavour;

/* Its symbol is a label of its bearer, and is no tag's or type's. */
struct BkEffect {
    BkNamed named;
    double minutes;       /* or BK_FOR_EVER */
    double speed;         /* a factor, for each stack */
    uint32_t stacks;      /* the most */
    const BkEffect *then; /* may be null */
    const BkNeed *need;   /* if set, it lasts from under `below` until `above`, and nothing else begins or ends it */
    double below, above;
    BK_LIST(BkDrift) drifts; /* each need at most once */
    BK_LIST(BkFavour) favours;
    BkPrefers prefers;
    BkAccepts accepts;
    BkHears hears;
    BkTexts texts;
    BkTypeAssets assets;
};

/* An object's or an agent's definition. */
struct BkType {
    BkNamed named;
    const BkType *parent;
    const BkLabels *tags;
    const char *file;
    uint32_t line;
    bool has_lines, has_rows; /* one of its slots has a `line`; a `line_step` */
    bool is_agent, is_solid, is_physical, is_auto, has_free_will;
    double width, depth;
    double reach;              /* no access point is further from the object's position */
    BK_LIST(BkMember) members; /* by symbol */
    BkVariables attributes;
    BK_LIST(BkSlot) slots;
    BkSupplies stock;
    BK_LIST(BkOffer) offers;
    BkTexts texts;
    BkTypeAssets assets;
    const BkGraph *init, *main;
    BkHears hears;
    BK_LIST(BkPassage) passages; /* an agent has none */
    const BkExpression *opaque;  /* with it as `me` and `object`; null if it never is */

    double speed, threshold, within;
    uint32_t top;
    BK_LIST(BkHas) needs;
    BkPrefers prefers;
    BkAccepts accepts;
    BkWorksList works;
    BkBears bears;
    bool has_thresholds; /* one of its needs has some */
};

typedef struct BkSetting {
    BkSymbol member;
    const BkExpression *value;
} BkSetting;

typedef struct BkPlace {
    BkSymbol name, owner, group;
    const BkType *type;
    const BkLabels *was, *tags, *areas;
    BkVector at, facing;
    BK_LIST(BkSetting) values;
    BkSupplies stock;
    BkPrefers prefers;
    BkWorksList works; /* its own: each replaces the type's for that reason */
    BkBears bears;     /* likewise, by effect */
} BkPlace;

typedef struct BkZone {
    BkSymbol name;
    BkVector from, to;
    const BkLabels *was;
} BkZone;

typedef struct BkExpect {
    const BkExpression *that;
    double after;
    bool always;
} BkExpect;

typedef struct BkAim {
    const char *id, *name; /* `name` may be null */
    const BkExpression *that;
    double from, to; /* infinite where one is left out */
} BkAim;

/* What some average() asks for, and so has to be added up as the scene runs. */
typedef struct BkAverage {
    BkSymbol label, member;
} BkAverage;
typedef BK_LIST(BkAverage) BkAverages;

/* One <map>. */
typedef struct BkFloorPlan {
    double z;
    uint32_t width, height;
    const uint8_t *tiles;
} BkFloorPlan;

typedef struct BkScene {
    BkNamed named;
    double start, length;
    uint64_t seed;
    BK_LIST(BkFloorPlan) floors; /* from the lowest up, no two at one `z` */
    BK_LIST(BkZone) areas;
    BK_LIST(BkPlace) places;
    BkTable places_by_name; /* to one more than the index; former names too */
    BK_LIST(BkExpect) expects;
    BK_LIST(BkAim) aims;
    BkAverages averages; /* of its expectations and aims, each once */
    const BkGraph *main;
} BkScene;

/* The definitions of one kind. Agents are among the objects, and listed again by themselves. */
typedef struct BkCatalogue {
    BK_LIST(BkNamed *) all;
    BkTable by_id, by_former_id;
} BkCatalogue;

/* What the content uses, so that a world need keep nothing for the rest. Effects and signals have their catalogues. A
 * game can post jobs and have things carried whatever these say. */
typedef struct BkFeatures {
    bool thresholds;   /* an effect follows a need */
    bool jobs;         /* a `works` or a `post` */
    bool signal_radii; /* a `send` with a radius */
    bool gatherings;
    bool ageing;   /* an item with `keeps` */
    bool carrying; /* a `pick_up` */
    bool passages, line_steps, opaque;
} BkFeatures;

typedef struct BkProgram {
    BkArena arena;
    BkSymbols symbols;
    BkCatalogue catalogues[BK_KIND_SCENE + 1];
    BK_LIST(BkNamed *) plain_objects; /* those that are no agents */
    uint32_t ticks_per_minute;
    double rethink, backoff, within;
    const BkScene *scene; /* the one to start with */
    BkVariables attributes;
    BkOffers advertisers;
    BK_LIST(const BkTrigger *) triggers; /* those without a signal */
    BK_LIST(const BkSite *) sites;
    bool looks_around; /* some expression calls near(), area_sum() or how_many() with a radius */
    BkFeatures uses;
} BkProgram;

/* The model must have no errors. Null without memory. With `keep_assets`, assets point into the sources. */
BkProgram *bk_compile(const BkAllocator *allocator, const BkModel *model, bool keep_assets);
void bk_program_free(BkProgram *program);

/* These give the definition, which starts with its BkNamed, or null. */
const void *bk_program_find(const BkProgram *program, BkKindId kind, const char *id);
const void *bk_program_find_former(const BkProgram *program, BkKindId kind, const char *id); /* by `was` too */

static inline const void *bk_program_at(const BkProgram *program, BkKindId kind, uint32_t index) {
    return program->catalogues[kind].all.items[index];
}

static inline uint32_t bk_program_count(const BkProgram *program, BkKindId kind) {
    return program->catalogues[kind].all.count;
}

const BkMember *bk_type_member(const BkType *type, BkSymbol name);
const BkOffer *bk_type_offer(const BkType *type, BkSymbol interaction);
bool bk_type_is(const BkType *type, BkSymbol label);
bool bk_item_is(const BkItem *item, BkSymbol label);
bool bk_item_is_any(const BkItem *item, const BkLabels *labels);              /* true for null */
const BkHear *bk_hear_of(const BkHears *hears, const BkSignal *signal);       /* null if there is none */
const BkWorks *bk_works_at(const BkWorksList *works, const BkReason *reason); /* likewise */
const BkPlace *bk_scene_place(const BkScene *scene, const char *name);

#define BK_NO_INDEX UINT32_MAX
uint32_t bk_variable_index(const BkVariables *variables, BkSymbol name);

/* Linear between the points, flat beyond the ends; with no points, x itself. */
static inline double bk_curve_at(const BkCurve *curve, double x) {
    if (!curve->points.count)
        return x;
    const BkPoint *points = curve->points.items;
    size_t passed = 0;
    x = bk_max(x, points->at);
    for (uint32_t i = 1; i < curve->points.count; i++)
        passed += x >= points[i].at;
    const BkPoint *point = points + passed;
    return point->value + (x - point->at) * point->slope;
}

/* What gives the names in a term their meaning. */
typedef struct BkBinder {
    BkArena *arena;
    BkSymbols *symbols;
    const BkProgram *program;
    const BkVariables *locals; /* may be null */
    bool looks_around;         /* set as the program's is */
} BkBinder;

/* An average() gets BK_NO_INDEX: only a scene's own are added up. */
BkExpression *bk_bind(BkBinder *binder, const BkTerm *term);
