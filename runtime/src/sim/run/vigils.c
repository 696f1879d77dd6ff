/* How long a condition is steady. Each function returns a tick no later than the first in which its expression may
 * change unannounced, and 0 if there is no telling. */
#include "sim/run/vigils.h"

#include "sim/world/awaiting.h"
#include "sim/world/lookouts.h"
#include "sim/world/needs.h"
#include "sim/world/pose.h"

static uint64_t steady_until(BkSim *sim, BkView *view, const BkExpression *expression);

static uint64_t tick_before(const BkSim *sim, double minutes_ahead) {
    return minutes_ahead < 0 ? BK_NEVER : sim->tick + bk_ticks(sim, minutes_ahead * 0.999999);
}

static uint64_t tick_before_hour(const BkSim *sim, double hour) {
    double now = bk_hour(sim);
    return tick_before(sim, 60 * ((hour >= now ? bk_min(hour, 24) : 24) - now));
}

static BkObject *named_by(BkView *view, const BkExpression *name) {
    return bk_object(view->sim, bk_evaluate(view, name).bits);
}

static uint64_t await_world(BkSim *sim, const BkView *view, uint32_t index) {
    if (!view->me) /* the scene's script has no rank */
        return 0;
    bk_bell_add(&sim->awaiting, &sim->pool, view->me->rank);
    sim->awaited |= UINT64_C(1) << index % 64;
    return BK_NEVER;
}

static uint64_t await(BkSim *sim, const BkView *view, BkObject *subject) {
    if (!view->me)
        return 0;
    if (subject == view->me)
        subject->is_awaited = true;
    else if (subject)
        bk_watch(sim, subject, view->me);
    return BK_NEVER;
}

/* Awaits whatever a name stands for, which is null if it is none. It may be destroyed, or the name be set anew. */
static uint64_t await_named(BkSim *sim, BkView *view, const BkExpression *name, BkObject **subject) {
    BkTermKind kind = name->kind;
    uint64_t steady = kind == BK_TERM_ME || kind == BK_TERM_TARGET || kind == BK_TERM_LOCAL ? BK_NEVER
                      : kind == BK_TERM_OBJECT      ? (view->object ? BK_NEVER : 0)
                      : kind == BK_TERM_FIELD       ? await_named(sim, view, name->operands[0], subject)
                      : kind == BK_TERM_WORLD_FIELD ? await_world(sim, view, name->index)
                                                    : 0;
    *subject = steady ? named_by(view, name) : NULL;
    return steady ? await(sim, view, *subject) : 0;
}

static const BkMember *need_of(const BkObject *subject, const BkExpression *expression) {
    const BkMember *member =
        subject && expression->kind == BK_TERM_FIELD ? bk_type_member(subject->type, expression->index) : NULL;
    return member && member->is_need ? member : NULL;
}

static bool drifts(BkView *view, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    return kind == BK_TERM_TIME || kind == BK_TERM_HOUR || kind == BK_TERM_DISTANCE ||
           (kind == BK_TERM_FIELD && need_of(named_by(view, expression->operands[0]), expression));
}

static uint64_t need_steady_until(BkSim *sim, BkView *view, const BkExpression *need, double now, double limit) {
    BkObject *agent;
    if (!await_named(sim, view, need->operands[0], &agent))
        return 0;
    uint32_t level = need_of(agent, need)->index;
    if (now == limit) /* where it may rest, at an end of its range */
        return bk_sooner(bk_crossing(sim, agent, level, BK_TERM_LESS, limit),
                         bk_crossing(sim, agent, level, BK_TERM_GREATER, limit));
    return bk_crossing(sim, agent, level, now < limit ? BK_TERM_AT_LEAST : BK_TERM_AT_MOST, limit);
}

/* Until one of them sets out anew, two objects close a gap no faster than they walk now. */
static uint64_t distance_steady_until(BkSim *sim, BkView *view, const BkExpression *distance, double gap) {
    double pace = 0;
    for (int i = 0; i < 2; i++) {
        BkObject *end;
        if (!await_named(sim, view, distance->operands[i], &end) || (end && end->is_held))
            return 0;
        pace += end && !bk_is_at_rest(end) ? bk_stride(end) : 0;
    }
    return pace > 0 ? sim->tick + (uint64_t)bk_clamp((gap - 1e-5) / pace * 0.999, 0, 1e9) : BK_NEVER;
}

/* Of `drifting` against a limit: from whichever side it comes, it must first reach it. */
static uint64_t comparison_steady_until(BkSim *sim, BkView *view, const BkExpression *drifting,
                                        const BkExpression *other) {
    uint64_t steady = steady_until(sim, view, other);
    if (!steady)
        return 0;
    double limit = bk_evaluate(view, other).number, now = bk_evaluate(view, drifting).number;
    switch (drifting->kind) {
    case BK_TERM_TIME:
        return bk_sooner(steady, tick_before(sim, limit - now));
    case BK_TERM_HOUR:
        return bk_sooner(steady, tick_before_hour(sim, limit));
    case BK_TERM_DISTANCE:
        return bk_sooner(steady, distance_steady_until(sim, view, drifting, fabs(now - limit)));
    default:
        return bk_sooner(steady, need_steady_until(sim, view, drifting, now, limit));
    }
}

static uint64_t operands_steady_until(BkSim *sim, BkView *view, const BkExpression *expression) {
    uint64_t steady = BK_NEVER;
    for (size_t i = 0; steady && i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
        steady = bk_sooner(steady, steady_until(sim, view, expression->operands[i]));
    return steady;
}

static uint64_t await_object(BkSim *sim, BkView *view, const BkExpression *expression) {
    BkObject *subject;
    if (!await_named(sim, view, expression->operands[0], &subject) || need_of(subject, expression))
        return 0;
    return expression->operands[1] ? steady_until(sim, view, expression->operands[1]) : BK_NEVER;
}

static uint64_t look_out(BkSim *sim, BkView *view, const BkExpression *expression) {
    bool is_near = expression->kind == BK_TERM_NEAR;
    const BkExpression *centre = expression->operands[!is_near], *label = expression->operands[is_near],
                       *radius = expression->operands[2];
    BkObject *subject =
        radius && (centre->kind == BK_TERM_ME || centre->kind == BK_TERM_OBJECT) ? named_by(view, centre) : NULL;
    bool is_posted = subject && (!subject->agent || subject == view->me) && label->kind == BK_TERM_TEXT &&
                     radius->kind == BK_TERM_NUMBER &&
                     bk_post_lookout(sim, subject, (BkSymbol)label->constant.bits, radius->constant.number);
    return is_posted ? BK_NEVER : 0;
}

static uint64_t steady_until(BkSim *sim, BkView *view, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    const BkExpression *left = expression->operands[0], *right = expression->operands[1];
    if (kind == BK_TERM_NEAR || kind == BK_TERM_HOW_MANY)
        return look_out(sim, view, expression);
    if (kind > BK_TERM_NONE && expression->type == BK_OBJECT)
        return await_named(sim, view, expression, &(BkObject *){NULL});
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
