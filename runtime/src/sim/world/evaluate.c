/* Evaluating expressions. */
#include "sim/world/evaluate.h"

#include "sim/world/areas.h"
#include "sim/world/averages.h"
#include "sim/world/board.h"
#include "sim/world/effects.h"
#include "sim/world/holding.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"
#include "sim/world/sight.h"
#include "sim/world/stock.h"
#include "sim/world/surroundings.h"
#include "sim/world/traits.h"

static BkCell value_of(BkView *view, const BkExpression *expression);

static BkCell number(double value) {
    return (BkCell){.number = isfinite(value) ? value : 0};
}

static BkCell flag(bool value) {
    return (BkCell){.number = value};
}

static BkCell bits(uint64_t value) {
    return (BkCell){.bits = value};
}

static double number_at(BkView *view, const BkExpression *expression, int operand) {
    return value_of(view, expression->operands[operand]).number;
}

static BkSymbol symbol_at(BkView *view, const BkExpression *expression, int operand) {
    return (BkSymbol)value_of(view, expression->operands[operand]).bits;
}

static const BkObject *object_at(BkView *view, const BkExpression *expression, int operand) {
    const BkExpression *term = expression->operands[operand];
    if (term->kind == BK_TERM_ME || term->kind == BK_TERM_OBJECT)
        return term->kind == BK_TERM_ME ? view->me : view->object;
    return bk_object(view->sim, value_of(view, term).bits);
}

/* A reference to an object that is gone reads none. */
static BkCell stored(const BkView *view, int32_t type, BkCell value) {
    return type == BK_OBJECT ? bits(bk_id_if_alive(view->sim, value.bits)) : value;
}

static BkCell name(BkView *view, const BkExpression *expression) {
    const BkSim *sim = view->sim;
    uint32_t index = expression->index;
    switch (expression->kind) {
    case BK_TERM_ME:
        return bits(view->me ? view->me->id : 0);
    case BK_TERM_OBJECT:
        return bits(view->object ? view->object->id : 0);
    case BK_TERM_TARGET:
        return bits(bk_id_if_alive(sim, view->target));
    case BK_TERM_LOCAL:
        return view->locals && index != BK_NO_INDEX ? stored(view, expression->type, view->locals[index]) : bits(0);
    case BK_TERM_PLACED:
        return bits(bk_id_if_alive(sim, bk_word(sim, index).named));
    case BK_TERM_WORLD_FIELD:
        return index != BK_NO_INDEX ? stored(view, expression->type, sim->values[index]) : bits(0);
    case BK_TERM_TIME:
        return number((double)sim->tick / sim->ticks_per_minute);
    case BK_TERM_HOUR:
        return number(bk_hour(sim));
    case BK_TERM_DAY:
        return number(floor(bk_minutes(sim) / BK_MINUTES_A_DAY));
    default: {
        const BkObject *object = object_at(view, expression, 0);
        const BkMember *member = object ? bk_type_member(object->type, index) : NULL;
        return member && member->type == expression->type ? bk_get(sim, object, member) : bits(0);
    }
    }
}

static BkCell binary(BkView *view, const BkExpression *expression) {
    BkCell left = value_of(view, expression->operands[0]), right = value_of(view, expression->operands[1]);
    double a = left.number, b = right.number;
    switch (expression->kind) {
    case BK_TERM_ADD:
        return number(a + b);
    case BK_TERM_SUBTRACT:
        return number(a - b);
    case BK_TERM_MULTIPLY:
        return number(a * b);
    case BK_TERM_DIVIDE:
        return number(b != 0 ? a / b : 0);
    case BK_TERM_REMAINDER: /* it has the divisor's sign, so that hours and days wrap */
        return number(b != 0 ? a - floor(a / b) * b : 0);
    case BK_TERM_LESS:
        return flag(a < b);
    case BK_TERM_AT_MOST:
        return flag(a <= b);
    case BK_TERM_GREATER:
        return flag(a > b);
    case BK_TERM_AT_LEAST:
        return flag(a >= b);
    case BK_TERM_MIN:
        return number(bk_min(a, b));
    case BK_TERM_MAX:
        return number(bk_max(a, b));
    case BK_TERM_CLAMP:
        return number(bk_clamp(a, b, number_at(view, expression, 2)));
    case BK_TERM_RANDOM:
        return number(a + (b - a) * (view->random ? bk_random(view->random) : 0.5));
    default: {
        int32_t type = expression->operands[0]->type;
        bool equal = type == BK_NUMBER || type == BK_FLAG ? a == b : left.bits == right.bits;
        return flag(equal == (expression->kind == BK_TERM_EQUAL));
    }
    }
}

/* A placed id counts here also when its object is gone. */
static BkCell uses(BkView *view, const BkExpression *expression) {
    const BkObject *agent = object_at(view, expression, 0);
    const BkExpression *what = expression->operands[1];
    BkObjectId object =
        what->kind == BK_TERM_PLACED ? bk_word(view->sim, what->index).named : value_of(view, what).bits;
    BkSymbol interaction = expression->operands[2] ? symbol_at(view, expression, 2) : 0;
    const BkMind *mind = agent && agent->agent ? agent->agent->mind : NULL;
    double count = 0;
    for (uint32_t i = 0; mind && i < mind->uses.count; i++)
        if (mind->uses.items[i].object == object && (!interaction || mind->uses.items[i].interaction == interaction))
            count += (double)mind->uses.items[i].count;
    return number(count);
}

static BkCell noted(const BkView *view, const BkNotes *notes, const BkObject *about, BkSymbol name, int32_t type) {
    const BkNote *note = about ? bk_note_find(notes, about->id, name) : NULL;
    return note && note->type == type ? stored(view, type, note->value) : bits(0);
}

static BkCell about_two(BkView *view, const BkExpression *expression, const BkObject *x) {
    const BkObject *y = object_at(view, expression, 1);
    if (!y)
        return bits(0);
    if (expression->kind == BK_TERM_RELATION)
        return x->extra ? noted(view, &x->extra->relations, y, symbol_at(view, expression, 2), BK_NUMBER) : bits(0);
    if (expression->kind == BK_TERM_SEES)
        return flag(bk_sees(view, x, y));
    if (!x->type->is_physical || !y->type->is_physical)
        return bits(0);
    BkVector facing, apart = bk_minus(bk_position(view->sim, y), bk_pose(view->sim, x, 0, &facing));
    if (expression->kind == BK_TERM_DISTANCE)
        return number(bk_length(apart));
    return flag(apart.x * facing.x + apart.y * facing.y > 0);
}

static BkObjectId first_held(const BkObject *holder, BkSymbol label) {
    for (uint32_t i = 0; i < bk_count_held(holder); i++)
        if (bk_is(holder->extra->status->held.items[i], label))
            return holder->extra->status->held.items[i]->id;
    return 0;
}

static BkCell about_members(BkView *view, const BkExpression *expression) {
    const BkGathering *gathering = bk_agents_gathering(view->me);
    uint32_t count = gathering ? gathering->members.count : 0;
    if (expression->kind == BK_TERM_MEMBERS)
        return number(count);
    double index = number_at(view, expression, 0);
    return bits(gathering && index >= 0 && index < count ? gathering->members.items[(uint32_t)index]->agent->id : 0);
}

static BkCell about_world(BkView *view, const BkExpression *expression) {
    if (expression->kind == BK_TERM_HOURS) {
        double hour = bk_hour(view->sim), from = number_at(view, expression, 0), to = number_at(view, expression, 1);
        return flag(from <= to ? hour >= from && hour < to : hour >= from || hour < to);
    }
    if (expression->kind == BK_TERM_MEMBERS || expression->kind == BK_TERM_MEMBER)
        return about_members(view, expression);
    const BkObject *x = expression->operands[1] ? object_at(view, expression, 1) : NULL;
    if (expression->operands[1] && !x)
        return number(0);
    if (expression->kind == BK_TERM_JOBS)
        return number(bk_count_jobs(view->sim, expression->reason, x));
    BkSymbol label = symbol_at(view, expression, 0);
    return number(bk_how_many(view, label, x, expression->operands[2] ? number_at(view, expression, 2) : INFINITY));
}

static BkCell about_object(BkView *view, const BkExpression *expression) {
    const BkSim *sim = view->sim;
    const BkObject *x = object_at(view, expression, 0), *me = view->me;
    if (!x)
        return bits(0);
    switch (expression->kind) {
    case BK_TERM_IS:
        return flag(bk_is(x, symbol_at(view, expression, 1)));
    case BK_TERM_COUNT:
        return number(bk_stock_count(sim, x, symbol_at(view, expression, 1)));
    case BK_TERM_OWNER:
        return bits(bk_owner(sim, x));
    case BK_TERM_USERS:
    case BK_TERM_CLAIMS:
        return number(bk_count_claimers(x, me, expression->kind == BK_TERM_USERS));
    case BK_TERM_AREA: {
        const BkZone *zone = x->type->is_physical ? bk_area_at(sim, bk_position(sim, x)) : NULL;
        return bits(zone ? zone->name : 0);
    }
    case BK_TERM_AREA_SUM:
        return number(bk_area_sum(view, x, symbol_at(view, expression, 1)));
    case BK_TERM_NEAR: {
        BkSymbol label = symbol_at(view, expression, 1);
        return bits(bk_near(view, x, label, number_at(view, expression, 2)));
    }
    case BK_TERM_REMEMBERED:
        return me && me->extra ? noted(view, &me->extra->memories, x, symbol_at(view, expression, 1), expression->type)
                               : bits(0);
    case BK_TERM_STACKS:
        return number(bk_stacks(x, expression->effect));
    case BK_TERM_HOLDER:
        return bits(x->is_held ? bk_holder(x)->id : 0);
    case BK_TERM_HELD:
        return bits(first_held(x, symbol_at(view, expression, 1)));
    case BK_TERM_CHANGED:
        return flag(me && bk_has_changed(sim, me, x));
    default:
        return about_two(view, expression, x);
    }
}

static BkCell value_of(BkView *view, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    view->work++;
    switch (kind) {
    case BK_TERM_NEGATE:
        return number(0 - number_at(view, expression, 0));
    case BK_TERM_NOT:
        return flag(number_at(view, expression, 0) == 0);
    case BK_TERM_AND:
        return flag(number_at(view, expression, 0) != 0 && number_at(view, expression, 1) != 0);
    case BK_TERM_OR:
        return flag(number_at(view, expression, 0) != 0 || number_at(view, expression, 1) != 0);
    case BK_TERM_ABS:
        return number(fabs(number_at(view, expression, 0)));
    case BK_TERM_FLOOR:
        return number(floor(number_at(view, expression, 0)));
    case BK_TERM_IF:
        return value_of(view, expression->operands[number_at(view, expression, 0) != 0 ? 1 : 2]);
    case BK_TERM_CURVE:
        return expression->curve ? number(bk_curve_at(expression->curve, number_at(view, expression, 1))) : bits(0);
    case BK_TERM_USES:
        return uses(view, expression);
    case BK_TERM_JOBS:
    case BK_TERM_HOURS:
    case BK_TERM_HOW_MANY:
    case BK_TERM_MEMBERS:
    case BK_TERM_MEMBER:
        return about_world(view, expression);
    case BK_TERM_AVERAGE: {
        BkAverage average = {symbol_at(view, expression, 0), symbol_at(view, expression, 1)};
        return number(bk_average(view->sim, average, expression->index));
    }
    default:
        if (kind <= BK_TERM_NONE)
            return expression->constant;
        if (kind <= BK_TERM_DAY)
            return name(view, expression);
        return kind <= BK_TERM_RANDOM ? binary(view, expression) : about_object(view, expression);
    }
}

BkCell bk_evaluate(BkView *view, const BkExpression *expression) {
    view->work = 0;
    BkCell value = value_of(view, expression);
    bk_spend(view->sim, 10 * (uint64_t)view->work);
    if (view->tallies && expression->site) {
        view->tallies[expression->site->index].count++;
        view->tallies[expression->site->index].work += view->work;
    }
    return value;
}

BkWant bk_want_of(BkView *view, const BkWish *wish, BkFrom from, int32_t urgency) {
    BkWant want = {.reason = wish->reason,
                   .items = wish->items,
                   .interaction = wish->interaction,
                   .urgency = urgency,
                   .from = from};
    want.object = wish->what ? bk_evaluate(view, wish->what).bits : 0;
    want.count = bk_count(view, wish->count, 0);
    want.target = wish->target ? bk_evaluate(view, wish->target).bits : view->target;
    return want;
}
