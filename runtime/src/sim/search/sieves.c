/* Sieves. */
#include "sim/search/sieves.h"

static bool only_scenery_has(const BkSim *sim, BkSymbol attribute) {
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        if (!bk_is_stationary(sim, sim->live_types.items[i]) && bk_type_member(sim->live_types.items[i], attribute))
            return false;
    return true;
}

uint64_t bk_stamp_of(const BkSim *sim, const BkExpression *expression) {
    if (expression->kind == BK_TERM_AREA_SUM)
        return sim->scenery + sim->layout + bk_word(sim, (BkSymbol)expression->operands[1]->constant.bits).changes;
    uint64_t stamp = 0;
    for (size_t i = 0; i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
        stamp += bk_stamp_of(sim, expression->operands[i]);
    return stamp;
}

bool bk_is_intrinsic(const BkSim *sim, const BkType *type, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    const BkExpression *const *operands = expression->operands;
    bool is_of_object = operands[0] && operands[0]->kind == BK_TERM_OBJECT;
    if (kind == BK_TERM_FIELD) {
        const BkMember *member = bk_type_member(type, expression->index);
        return is_of_object && expression->type != BK_OBJECT && !(member && member->is_need);
    }
    if (kind == BK_TERM_IS || kind == BK_TERM_COUNT || kind == BK_TERM_STACKS)
        return is_of_object && operands[1]->kind == BK_TERM_TEXT;
    if (kind == BK_TERM_AREA)
        return is_of_object && bk_is_stationary(sim, type);
    if (kind == BK_TERM_AREA_SUM)
        return is_of_object && bk_is_stationary(sim, type) && operands[1]->kind == BK_TERM_TEXT &&
               only_scenery_has(sim, (BkSymbol)operands[1]->constant.bits);
    if (kind > BK_TERM_NONE && !bk_is_arithmetic(kind))
        return false;
    for (size_t i = 0; i < BK_COUNT(expression->operands) && operands[i]; i++)
        if (!bk_is_intrinsic(sim, type, operands[i]))
            return false;
    return true;
}

static BkCell measure_of(const BkSim *sim, const BkSieve *sieve, const BkObject *object) {
    return bk_evaluate(&(BkView){.sim = sim, .object = object}, sieve->measure);
}

static bool are_equal(const BkSieve *sieve, BkCell a, BkCell b) {
    return sieve->measure->type == BK_TEXT ? a.bits == b.bits : a.number == b.number;
}

static bool passes(const BkSieve *sieve, BkCell value) {
    if (sieve->sign == 0)
        return are_equal(sieve, value, sieve->limit);
    double number = sieve->sign * value.number;
    return sieve->is_inclusive ? number >= sieve->limit.number : number > sieve->limit.number;
}

/* The one that lets least through, of those that let through all that meet `part`. BK_NO_INDEX if there is none. */
static uint32_t finest_for(const BkHerd *herd, const BkSieve *part) {
    uint32_t finest = BK_NO_INDEX;
    for (uint32_t i = 0; i < herd->sieves.count; i++) {
        const BkSieve *sieve = &herd->sieves.items[i];
        if (sieve->measure != part->measure || sieve->sign != part->sign || sieve->stamp != part->stamp)
            continue;
        bool covers = part->sign == 0 ? are_equal(part, sieve->limit, part->limit)
                                      : !passes(part, (BkCell){.number = part->sign * sieve->limit.number});
        if (covers && (finest == BK_NO_INDEX || sieve->limit.number > herd->sieves.items[finest].limit.number))
            finest = i;
    }
    return finest;
}

uint32_t bk_sieve_marks(const BkHerd *herd, const BkDemands *demands) {
    uint32_t marks = 0;
    for (uint32_t i = 0; i < demands->count; i++) {
        uint32_t index = finest_for(herd, &demands->parts[i]);
        marks |= index == BK_NO_INDEX ? 0 : 1U << (BK_FIRST_SIEVE_MARK + index);
    }
    return marks;
}

void bk_sift(BkSim *sim, BkObject *object) {
    BkHerd *herd = bk_herd(sim, object->type);
    uint32_t marks = BK_SIEVE_MARKS;
    for (uint32_t i = 0; i < herd->sieves.count; i++)
        if (!passes(&herd->sieves.items[i], measure_of(sim, &herd->sieves.items[i], object)))
            marks ^= 1U << (BK_FIRST_SIEVE_MARK + i);
    bk_grid_mark(&herd->grid, object, BK_SIEVE_MARKS, marks);
    object->is_unsifted = false;
}

/* Its limit is the greatest value that fails, so that it serves others who ask for somewhat less. False if none fails.
 */
static bool fit_to_objects(const BkSim *sim, const BkGrid *grid, const BkSieve *part, BkSieve *sieve) {
    double greatest = -INFINITY;
    for (uint32_t i = 1; i < grid->entries.count; i++) {
        const BkObject *object = grid->entries.items[i].object;
        BkCell value = object ? measure_of(sim, part, object) : part->limit;
        if (object && !passes(part, value))
            greatest = part->sign == 0 ? 0 : bk_max(greatest, part->sign * value.number);
    }
    *sieve = (BkSieve){part->measure, part->sign, part->sign == 0 ? part->limit : (BkCell){.number = greatest}, false,
                       part->stamp};
    return greatest > -INFINITY;
}

/* The place for a new one: that of one which is out of date, a free one, or else each in turn. */
static uint32_t place_for(BkHerd *herd, const BkSieve *part) {
    for (uint32_t i = 0; i < herd->sieves.count; i++)
        if (herd->sieves.items[i].measure == part->measure && herd->sieves.items[i].stamp != part->stamp)
            return i;
    return herd->sieves.count < BK_SIEVES ? herd->sieves.count : herd->sieves_replaced++ % BK_SIEVES;
}

static bool add_sieve(BkSim *sim, BkHerd *herd, const BkSieve *part, bool may_replace) {
    uint32_t finest = finest_for(herd, part), place = place_for(herd, part);
    bool replaces = place < herd->sieves.count;
    BkSieve sieve;
    if ((replaces && !may_replace) || (finest != BK_NO_INDEX && part->sign == 0) ||
        !fit_to_objects(sim, &herd->grid, part, &sieve) ||
        (finest != BK_NO_INDEX && herd->sieves.items[finest].limit.number >= sieve.limit.number))
        return false;
    if (replaces)
        herd->sieves.items[place] = sieve;
    else
        BK_PUSH(&sim->pool, herd->sieves, sieve);
    return true;
}

/* A pass over all objects costs about as much as the visits that have called for it. */
void bk_note_vain_visits(BkSim *sim, BkHerd *herd, const BkDemands *demands, uint32_t visits, bool may_replace) {
    herd->vain_visits += visits;
    if (herd->vain_visits <= herd->grid.count)
        return;
    herd->vain_visits = 0;
    bool is_new = false;
    for (uint32_t i = 0; i < demands->count; i++)
        is_new |= add_sieve(sim, herd, &demands->parts[i], may_replace);
    for (uint32_t i = 1; is_new && i < herd->grid.entries.count; i++)
        if (herd->grid.entries.items[i].object)
            bk_sift(sim, herd->grid.entries.items[i].object);
}
