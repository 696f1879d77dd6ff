/* The functions of expressions that look at many objects. Neither result depends on the order of looking. */
#include "sim/world/surroundings.h"

#include "sim/world/areas.h"
#include "sim/world/pose.h"
#include "sim/world/traits.h"

/* The live definitions of which one may have a label, as it was with so many `kinds` and these `gainers`. */
typedef struct BkBearers {
    BK_LIST(const BkType *) types;
    uint32_t kinds;
    uint64_t gainers;
    BK_LIST(const BkObject *) few; /* all that have gained it, after so many `gains` and losses */
    uint64_t gains;
} BkBearers;

static BK_NOINLINE void list_bearers(BkSim *sim, BkSymbol label) {
    BkWord *word = bk_word_for_writing(sim, label);
    if (!word->bearers)
        word->bearers = BK_TAKE(&sim->pool, BkBearers);
    word->bearers->kinds = word->bearers->types.count = 0;
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        if (bk_type_is(sim->live_types.items[i], label) || word->gainers & bk_type_bit(sim->live_types.items[i]))
            BK_PUSH(&sim->pool, word->bearers->types, sim->live_types.items[i]);
    word->bearers->kinds = sim->live_types.count;
    word->bearers->gainers = word->gainers;
}

BkTypeRange bk_bearers(const BkSim *sim, BkSymbol label) {
    const BkBearers *bearers = label < sim->words.count ? sim->words.items[label].bearers : NULL;
    if (!bearers || bearers->kinds != sim->live_types.count || bearers->gainers != sim->words.items[label].gainers) {
        if (!sim->turn || label >= sim->symbols.first)
            return (BkTypeRange){sim->live_types.items, sim->live_types.count};
        list_bearers((BkSim *)sim, label);
        bearers = sim->words.items[label].bearers;
    }
    return (BkTypeRange){bearers->types.items, bearers->types.count};
}

typedef struct Roll {
    BkSweep sweep;
    BkSim *sim;
    BkSymbol label;
} Roll;

static void enrol(BkSweep *sweep, const BkObject *object) {
    const Roll *roll = (Roll *)sweep;
    if (bk_is(object, roll->label))
        BK_PUSH(&roll->sim->pool, roll->sim->words.items[roll->label].bearers->few, object);
}

static void sweep_gainers(const BkSim *sim, BkSymbol label, BkTypeRange types, BkSweep *sweep) {
    sweep->all = bk_label_mark(label);
    for (uint32_t i = 0; i < types.count; i++)
        if (bk_may_differ(&sim->words.items[label], types.items[i]) && !bk_type_is(types.items[i], label))
            bk_sweep_herd(sim, bk_herd(sim, types.items[i]), sweep);
}

static void visit_few_gainers(BkSim *sim, BkSymbol label, BkTypeRange types, BkSweep *sweep) {
    BkBearers *bearers = sim->words.items[label].bearers;
    if (bearers->gains != sim->words.items[label].gains) {
        bearers->few.count = 0;
        sweep_gainers(sim, label, types, &(Roll){{.radius = INFINITY, .visit = enrol}, sim, label}.sweep);
        bearers->gains = sim->words.items[label].gains;
    }
    for (uint32_t i = 0; i < bearers->few.count && sweep->radius >= 0; i++) {
        const BkObject *object = bearers->few.items[i];
        if (!object->type->is_physical ||
            bk_level_distance((BkVector){sweep->x, sweep->y, 0}, bk_position(sim, object)) <=
                sweep->radius * (1 + 1e-9) + 1e-6 + bk_herd(sim, object->type)->grid.slack)
            sweep->visit(sweep, object);
    }
}

void bk_sweep_label(const BkSim *sim, BkSymbol label, BkSweep *sweep) {
    enum { FEW = 8 };
    BkTypeRange types = bk_bearers(sim, label);
    sweep->all = 0;
    for (uint32_t i = 0; i < types.count; i++)
        if (bk_type_is(types.items[i], label))
            bk_sweep_herd(sim, bk_herd(sim, types.items[i]), sweep);
    const BkWord *word = label < sim->words.count ? &sim->words.items[label] : NULL;
    if (word && word->tags && word->tags <= FEW && word->bearers && sim->turn && !sim->settings.plain_scan)
        visit_few_gainers((BkSim *)sim, label, types, sweep);
    else if (word && word->tags)
        sweep_gainers(sim, label, types, sweep);
}

typedef struct Nearest {
    BkSweep sweep;
    BkView *view;
    const BkObject *centre;
    BkVector at;
    BkSymbol label;
    BkObjectId found;
} Nearest;

static void consider(BkSweep *sweep, const BkObject *object) {
    Nearest *nearest = (Nearest *)sweep;
    nearest->view->work++;
    if (object == nearest->centre || !bk_is(object, nearest->label))
        return;
    if (object->type->is_physical &&
        !bk_nav_same_floor(&nearest->view->sim->nav, nearest->at, bk_position(nearest->view->sim, object)))
        return;
    double distance = object->type->is_physical ? bk_distance(nearest->at, bk_position(nearest->view->sim, object)) : 0;
    if (distance < sweep->radius || (distance == sweep->radius && (!nearest->found || object->id < nearest->found))) {
        sweep->radius = distance;
        nearest->found = object->id;
    }
}

BkObjectId bk_near(BkView *view, const BkObject *object, BkSymbol label, double radius) {
    const BkSim *sim = view->sim;
    const BkObject *here = object->type->is_physical || !view->me ? object : view->me;
    BkVector at = bk_position(sim, here);
    Nearest nearest = {{.x = at.x, .y = at.y, .radius = radius, .visit = consider}, view, object, at, label, 0};
    bk_sweep_label(sim, label, &nearest.sweep);
    return nearest.found;
}

/* Floating-point sums depend on their order, so this one is kept in fixed point: 64 bits either side. */
typedef struct Sum {
    BkSweep sweep;
    BkView *view;
    const BkZone *zone;
    const BkMember *member;
    uint64_t whole, fraction;
} Sum;

static void add(BkSweep *sweep, const BkObject *object) {
    Sum *sum = (Sum *)sweep;
    const BkSim *sim = sum->view->sim;
    sum->view->work++;
    if (!bk_area_holds(sim, sum->zone, bk_position(sim, object)))
        return;
    double value = bk_get(sim, object, sum->member).number, size = bk_min(fabs(value), 1e12);
    uint64_t whole = (uint64_t)size, fraction = (uint64_t)((size - (double)whole) * 0x1p64);
    if (value < 0) {
        whole = ~whole + !fraction;
        fraction = 0 - fraction;
    }
    sum->fraction += fraction;
    sum->whole += whole + (sum->fraction < fraction);
}

static const BkMember *addend_of(const BkSim *sim, const BkType *type, BkSymbol attribute, bool that_move) {
    const BkMember *member =
        type->is_physical && bk_is_stationary(sim, type) != that_move ? bk_type_member(type, attribute) : NULL;
    return member && (member->type == BK_NUMBER || member->type == BK_FLAG) ? member : NULL;
}

bool bk_sums_what_moves(const BkSim *sim, BkSymbol attribute) {
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        if (addend_of(sim, sim->live_types.items[i], attribute, true))
            return true;
    return false;
}

static void add_kinds(Sum *sum, BkSymbol attribute, bool that_move) {
    const BkSim *sim = sum->view->sim;
    for (uint32_t i = 0; i < sim->live_types.count; i++) {
        sum->member = addend_of(sim, sim->live_types.items[i], attribute, that_move);
        if (sum->member)
            bk_grid_sweep(&bk_herd(sim, sim->live_types.items[i])->grid, &sum->sweep);
    }
}

/* Only a turn may write to the world: outside one, there may be many readers. */
static void add_still(Sum *sum, BkSymbol attribute) {
    const BkSim *sim = sum->view->sim;
    BkRegion *region = &sim->areas.all.items[bk_word(sim, sum->zone->name).area - 1];
    uint64_t changes = bk_word(sim, attribute).changes, scenery = sim->scenery + sim->layout;
    size_t index = region->sums[0].attribute && region->sums[0].attribute != attribute;
    bool may_keep = sim->turn && attribute < sim->words.count && !sim->settings.plain_scan;
    if (may_keep && region->sums[index].attribute == attribute && region->sums[index].scenery == scenery &&
        region->sums[index].changes == changes) {
        sum->whole = region->sums[index].whole;
        sum->fraction = region->sums[index].fraction;
        return;
    }
    add_kinds(sum, attribute, false);
    if (!may_keep)
        return;
    region->sums[index].attribute = attribute;
    region->sums[index].scenery = scenery;
    region->sums[index].changes = changes;
    region->sums[index].whole = sum->whole;
    region->sums[index].fraction = sum->fraction;
}

double bk_area_sum(BkView *view, const BkObject *object, BkSymbol attribute) {
    const BkSim *sim = view->sim;
    const BkZone *zone = object->type->is_physical ? bk_area_at(sim, bk_position(sim, object)) : NULL;
    if (!zone)
        return 0;
    BkVector half = {(zone->to.x - zone->from.x) / 2, (zone->to.y - zone->from.y) / 2, 0};
    Sum sum = {{.x = zone->from.x + half.x, .y = zone->from.y + half.y, .radius = bk_length(half) + 1, .visit = add},
               view,
               zone,
               NULL,
               0,
               0};
    add_still(&sum, attribute);
    add_kinds(&sum, attribute, true);
    if (sum.whole >> 63)
        return -((double)(~sum.whole + !sum.fraction) + (double)(0 - sum.fraction) * 0x1p-64);
    return (double)sum.whole + (double)sum.fraction * 0x1p-64;
}

static void visit_if_within(BkSweep *sweep, const BkObject *object) {
    BkAround *around = (BkAround *)sweep;
    BkVector position = bk_position(around->sim, object);
    double distance = bk_distance(around->centre, position);
    if (object->type->is_physical && distance <= around->radius &&
        bk_nav_same_floor(&around->sim->nav, around->centre, position))
        around->visit(around, object, distance);
    sweep->radius = around->radius;
}

static BkSweep *sweep_for(BkAround *around) {
    around->sweep =
        (BkSweep){.x = around->centre.x, .y = around->centre.y, .radius = around->radius, .visit = visit_if_within};
    return &around->sweep;
}

void bk_look_around(BkAround *around, const BkType *type) {
    if (type->is_physical)
        bk_sweep_herd(around->sim, bk_herd(around->sim, type), sweep_for(around));
}

typedef struct Census {
    BkAround around;
    BkView *view;
    const BkObject *centre;
    BkSymbol label;
    double count;
} Census;

static void count_in(BkAround *around, const BkObject *object, double distance) {
    Census *census = (Census *)around;
    (void)distance;
    census->view->work++;
    census->count += object != census->centre && bk_is(object, census->label);
}

double bk_how_many(BkView *view, BkSymbol label, const BkObject *centre, double radius) {
    const BkSim *sim = view->sim;
    if (centre) {
        BkVector at = bk_position(sim, centre->type->is_physical || !view->me ? centre : view->me);
        Census census = {{.sim = sim, .centre = at, .radius = radius, .visit = count_in}, view, centre, label, 0};
        bk_sweep_label(sim, label, sweep_for(&census.around));
        return census.count;
    }
    double count = bk_word(sim, label).gained;
    BkTypeRange types = bk_bearers(sim, label);
    for (uint32_t i = 0; i < types.count; i++)
        count += bk_type_is(types.items[i], label) ? bk_herd(sim, types.items[i])->grid.count : 0;
    return count;
}
