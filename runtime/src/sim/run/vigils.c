/* How long a condition is steady. Each function returns a tick no later than the first in which its expression may
 * change unannounced, and 0 if there is no telling. */
#include "sim/run/vigils.h"

#include "sim/world/lookouts.h"
#include "sim/world/needs.h"

static uint64_t steady_until(BkSim *sim, BkView *view, const BkExpression *expression);

static uint64_t tick_before(const BkSim *sim, double minutes_ahead) {
    return minutes_ahead < 0 ? BK_NEVER : sim->tick + bk_ticks(sim, minutes_ahead * 0.999999);
}

static uint64_t tick_before_hour(const BkSim *sim, double hour) {
    double now = bk_hour(sim);
    return tick_before(sim, 60 * ((hour >= now ? bk_min(hour, 24) : 24) - now));
}

static const BkObject *named_by(const BkView *view, const BkExpression *name) {
    return name->kind == BK_TERM_ME ? view->me : name->kind == BK_TERM_OBJECT ? view->object : NULL;
}

static const BkObject *subject_of(const BkView *view, const BkExpression *expression) {
    return named_by(view, expression->operands[0]);
}

static const BkMember *need_in(const BkView *view, const BkExpression *expression) {
    const BkObject *subject = expression->kind == BK_TERM_FIELD ? subject_of(view, expression) : NULL;
    const BkMember *member = subject ? bk_type_member(subject->type, expression->index) : NULL;
    return member && member->is_need ? member : NULL;
}

static bool drifts(const BkView *view, const BkExpression *expression) {
    return expression->kind == BK_TERM_TIME || expression->kind == BK_TERM_HOUR || need_in(view, expression);
}

/* Of `drifting` against a limit: from whichever side it comes, it must first reach it. */
static uint64_t comparison_steady_until(BkSim *sim, BkView *view, const BkExpression *drifting,
                                        const BkExpression *other) {
    uint64_t steady = steady_until(sim, view, other);
    if (!steady)
        return 0;
    double limit = bk_evaluate(view, other).number, now = bk_evaluate(view, drifting).number;
    if (drifting->kind == BK_TERM_TIME)
        return bk_sooner(steady, tick_before(sim, limit - now));
    if (drifting->kind == BK_TERM_HOUR)
        return bk_sooner(steady, tick_before_hour(sim, limit));
    uint32_t level = need_in(view, drifting)->index;
    if (subject_of(view, drifting) != view->me)
        return 0;
    if (now == limit) /* where it may rest, at an end of its range */
        return bk_sooner(steady, bk_sooner(bk_crossing(sim, view->me, level, BK_TERM_LESS, limit),
                                           bk_crossing(sim, view->me, level, BK_TERM_GREATER, limit)));
    return bk_sooner(steady,
                     bk_crossing(sim, view->me, level, now < limit ? BK_TERM_AT_LEAST : BK_TERM_AT_MOST, limit));
}

static uint64_t operands_steady_until(BkSim *sim, BkView *view, const BkExpression *expression) {
    uint64_t steady = BK_NEVER;
    for (size_t i = 0; steady && i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
        steady = bk_sooner(steady, steady_until(sim, view, expression->operands[i]));
    return steady;
}

static uint64_t await_object(BkSim *sim, BkView *view, const BkExpression *expression) {
    BkObject *subject = (BkObject *)subject_of(view, expression);
    if (!subject || need_in(view, expression))
        return 0;
    subject->is_awaited = true;
    return expression->operands[1] ? steady_until(sim, view, expression->operands[1]) : BK_NEVER;
}

static uint64_t look_out(BkSim *sim, const BkView *view, const BkExpression *expression) {
    bool is_near = expression->kind == BK_TERM_NEAR;
    const BkExpression *centre = expression->operands[!is_near], *label = expression->operands[is_near],
                       *radius = expression->operands[2];
    BkObject *subject = radius ? (BkObject *)named_by(view, centre) : NULL;
    bool is_posted = subject && (!subject->agent || subject == view->me) && label->kind == BK_TERM_TEXT &&
                     radius->kind == BK_TERM_NUMBER &&
                     bk_post_lookout(sim, subject, (BkSymbol)label->constant.bits, radius->constant.number);
    return is_posted ? BK_NEVER : 0;
}

static uint64_t await_world(BkSim *sim, const BkView *view, uint32_t index) {
    if (!view->me) /* the scene's script has no rank */
        return 0;
    bk_bell_add(&sim->awaiting, &sim->pool, view->me->rank);
    sim->awaited |= UINT64_C(1) << index % 64;
    return BK_NEVER;
}

static uint64_t steady_until(BkSim *sim, BkView *view, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    const BkExpression *left = expression->operands[0], *right = expression->operands[1];
    if (kind == BK_TERM_NEAR || kind == BK_TERM_HOW_MANY)
        return look_out(sim, view, expression);
    if (kind > BK_TERM_NONE && expression->type == BK_OBJECT) /* which may be destroyed */
        return 0;
    switch (kind) {
    case BK_TERM_FIELD:
    case BK_TERM_IS:
    case BK_TERM_COUNT:
    case BK_TERM_STACKS:
    case BK_TERM_USERS:
    case BK_TERM_CLAIMS:
        return await_object(sim, view, expression);
    case BK_TERM_WORLD_FIELD:
        return await_world(sim, view, expression->index);
    case BK_TERM_DAY:
        return tick_before_hour(sim, 24);
    case BK_TERM_HOURS: {
        uint64_t steady = operands_steady_until(sim, view, expression);
        return steady ? bk_sooner(steady, bk_sooner(tick_before_hour(sim, bk_evaluate(view, left).number),
                                                    tick_before_hour(sim, bk_evaluate(view, right).number)))
                      : 0;
    }
    default:
        if (kind >= BK_TERM_EQUAL && kind <= BK_TERM_AT_LEAST && (drifts(view, left) || drifts(view, right)))
            return drifts(view, left) ? comparison_steady_until(sim, view, left, right)
                                      : comparison_steady_until(sim, view, right, left);
        if (bk_is_arithmetic(kind))
            return operands_steady_until(sim, view, expression);
        return kind <= BK_TERM_NONE || kind == BK_TERM_LOCAL ? BK_NEVER : 0;
    }
}

uint64_t bk_vigil_wake(BkSim *sim, BkView view, const BkExpression *until) {
    uint64_t steady = sim->settings.plain_scan ? 0 : steady_until(sim, &view, until);
    return steady > sim->tick + 1 && !bk_holds(&view, until) ? steady : 0;
}
