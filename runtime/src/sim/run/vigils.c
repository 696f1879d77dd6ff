/* How long a condition is steady. Each function returns a tick no later than the first in which its expression may
 * change unannounced, and 0 if there is no telling. */
#include "sim/run/vigils.h"

#include "sim/world/areas.h"
#include "sim/world/awaiting.h"
#include "sim/world/lookouts.h"
#include "sim/world/needs.h"
#include "sim/world/pose.h"
#include "sim/world/sight.h"

typedef struct Vigil {
    BkSim *sim;
    BkView view;
    const BkObject *waiter; /* the view's `me`, but for the `opaque` of another; null for the scene's script */
} Vigil;

static uint64_t steady_until(Vigil *v, const BkExpression *expression);

/* ---- What announces its changes. The scene's script has no rank, and so can await nothing. ---- */

static uint64_t await_world(const Vigil *v, uint32_t what) {
    if (v->waiter)
        bk_await_world(v->sim, v->waiter, what);
    return v->waiter ? BK_NEVER : 0;
}

/* Awaits whatever a name stands for, which is null if it is none. It may be destroyed, or the name be set anew. */
static bool await_named(Vigil *v, const BkExpression *name, BkObject **subject) {
    BkTermKind kind = name->kind;
    bool is_steady = kind == BK_TERM_FIELD         ? await_named(v, name->operands[0], subject)
                     : kind == BK_TERM_WORLD_FIELD ? await_world(v, name->index) != 0
                     : kind == BK_TERM_OBJECT      ? v->view.object != NULL
                                              : kind == BK_TERM_ME || kind == BK_TERM_TARGET || kind == BK_TERM_LOCAL;
    if (!is_steady || !v->waiter)
        return false;
    *subject = bk_object(v->sim, bk_evaluate(&v->view, name).bits);
    if (*subject == v->waiter)
        (*subject)->is_awaited = true;
    else if (*subject)
        bk_watch(v->sim, *subject, v->waiter);
    return true;
}

static const BkMember *need_of(const BkObject *subject, const BkExpression *expression) {
    const BkMember *member =
        subject && expression->kind == BK_TERM_FIELD ? bk_type_member(subject->type, expression->index) : NULL;
    return member && member->is_need ? member : NULL;
}

static uint64_t await_trait(Vigil *v, const BkExpression *expression) {
    BkObject *subject;
    if (!await_named(v, expression->operands[0], &subject) || need_of(subject, expression))
        return 0;
    return expression->operands[1] ? steady_until(v, expression->operands[1]) : BK_NEVER;
}

static uint64_t look_out(Vigil *v, const BkExpression *expression) {
    bool is_near = expression->kind == BK_TERM_NEAR;
    const BkExpression *centre = expression->operands[!is_near], *label = expression->operands[is_near],
                       *radius = expression->operands[2];
    BkObject *subject;
    bool is_posted = radius && label->kind == BK_TERM_TEXT && radius->kind == BK_TERM_NUMBER &&
                     await_named(v, centre, &subject) && subject &&
                     bk_post_lookout(v->sim, subject, (BkSymbol)label->constant.bits, radius->constant.number);
    return is_posted ? BK_NEVER : 0;
}

/* ---- Places ---- */

/* Awaits the one or two objects that a function is about. Returns how far they walk in a tick, together, until one of
 * them sets out anew; less than 0 if there is no telling. */
static double await_places(Vigil *v, const BkExpression *function, BkObject *ends[2]) {
    double pace = 0;
    for (int i = 0; i < 2 && function->operands[i]; i++) {
        if (!await_named(v, function->operands[i], &ends[i]) || (ends[i] && ends[i]->is_held))
            return -1;
        pace += ends[i] && !bk_is_at_rest(ends[i]) ? bk_max(bk_stride(ends[i]), 1e-9) : 0;
    }
    return pace;
}

static uint64_t tick_before_closing(const BkSim *sim, double gap, double pace) {
    if (pace <= 0)
        return pace < 0 ? 0 : BK_NEVER;
    return sim->tick + (uint64_t)bk_clamp((gap - 1e-5) / pace * 0.999, 0, 1e9);
}

/* Of whether something is in the area of that name; of any other question about its area, with 0. */
static uint64_t area_steady_until(Vigil *v, const BkExpression *area, BkSymbol name) {
    BkObject *ends[2] = {0};
    double pace = await_world(v, BK_GROUND) ? await_places(v, area, ends) : -1;
    uint32_t index = bk_word(v->sim, name).area;
    double gap =
        ends[0] && index ? bk_area_gap(&v->sim->areas.all.items[index - 1].zone, bk_position(v->sim, ends[0])) : 0;
    return tick_before_closing(v->sim, gap, pace);
}

typedef struct Blinds {
    const Vigil *vigil;
    uint64_t steady;
} Blinds;

static bool await_blind(BkView *view, void *user) {
    Blinds *blinds = user;
    Vigil inner = {blinds->vigil->sim, *view, blinds->vigil->waiter};
    blinds->steady = bk_sooner(blinds->steady, steady_until(&inner, view->me->type->opaque));
    return !blinds->steady;
}

static uint64_t sight_steady_until(Vigil *v, const BkExpression *sees) {
    const BkSim *sim = v->sim;
    for (uint32_t i = 0; sim->program->uses.opaque && i < sim->live_types.count; i++)
        if (sim->live_types.items[i]->opaque && sim->live_types.items[i]->is_agent)
            return 0;
    BkObject *ends[2] = {0};
    Blinds blinds = {v, await_places(v, sees, ends) == 0 ? await_world(v, BK_GROUND) : 0};
    if (blinds.steady && ends[0] && ends[1])
        bk_sees_past(&v->view, ends[0], ends[1], await_blind, &blinds);
    return blinds.steady;
}

/* ---- What drifts towards a limit ---- */

static uint64_t tick_before(const BkSim *sim, double minutes_ahead) {
    return minutes_ahead < 0 ? BK_NEVER : sim->tick + bk_ticks(sim, minutes_ahead * 0.999999);
}

static uint64_t tick_before_hour(const BkSim *sim, double hour) {
    double now = bk_hour(sim);
    return tick_before(sim, 60 * ((hour >= now ? bk_min(hour, 24) : 24) - now));
}

static uint64_t need_steady_until(Vigil *v, const BkExpression *need, double now, double limit) {
    BkObject *agent;
    const BkMember *member = await_named(v, need->operands[0], &agent) ? need_of(agent, need) : NULL;
    if (!member)
        return 0;
    if (now == limit) /* where it may rest, at an end of its range */
        return bk_sooner(bk_crossing(v->sim, agent, member->index, BK_TERM_LESS, limit),
                         bk_crossing(v->sim, agent, member->index, BK_TERM_GREATER, limit));
    return bk_crossing(v->sim, agent, member->index, now < limit ? BK_TERM_AT_LEAST : BK_TERM_AT_MOST, limit);
}

static bool drifts(Vigil *v, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    BkObject *subject;
    return kind == BK_TERM_TIME || kind == BK_TERM_HOUR || kind == BK_TERM_DISTANCE || kind == BK_TERM_AREA ||
           (kind == BK_TERM_FIELD && await_named(v, expression->operands[0], &subject) && need_of(subject, expression));
}

/* Of `drifting` against a steady limit: from whichever side it comes, it must first reach it. */
static uint64_t tick_before_limit(Vigil *v, const BkExpression *drifting, BkCell limit) {
    double now = bk_evaluate(&v->view, drifting).number;
    switch (drifting->kind) {
    case BK_TERM_TIME:
        return tick_before(v->sim, limit.number - now);
    case BK_TERM_HOUR:
        return tick_before_hour(v->sim, limit.number);
    case BK_TERM_DISTANCE:
        return tick_before_closing(v->sim, fabs(now - limit.number), await_places(v, drifting, (BkObject *[2]){0}));
    case BK_TERM_AREA:
        return area_steady_until(v, drifting, (BkSymbol)limit.bits);
    default:
        return need_steady_until(v, drifting, now, limit.number);
    }
}

/* ---- Any expression ---- */

static uint64_t operands_steady_until(Vigil *v, const BkExpression *expression) {
    uint64_t steady = BK_NEVER;
    for (size_t i = 0; steady && i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
        steady = bk_sooner(steady, steady_until(v, expression->operands[i]));
    return steady;
}

static uint64_t comparison_steady_until(Vigil *v, const BkExpression *comparison) {
    bool is_right = !drifts(v, comparison->operands[0]);
    const BkExpression *drifting = comparison->operands[is_right], *limit = comparison->operands[!is_right];
    if (is_right && !drifts(v, drifting))
        return operands_steady_until(v, comparison);
    uint64_t steady = steady_until(v, limit);
    return steady ? bk_sooner(steady, tick_before_limit(v, drifting, bk_evaluate(&v->view, limit))) : 0;
}

static uint64_t hours_steady_until(Vigil *v, const BkExpression *hours) {
    uint64_t steady = operands_steady_until(v, hours);
    for (int i = 0; steady && i < 2; i++)
        steady = bk_sooner(steady, tick_before_hour(v->sim, bk_evaluate(&v->view, hours->operands[i]).number));
    return steady;
}

static uint64_t steady_until(Vigil *v, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    if (kind == BK_TERM_NEAR || kind == BK_TERM_HOW_MANY)
        return look_out(v, expression);
    if (kind > BK_TERM_NONE && expression->type == BK_OBJECT)
        return await_named(v, expression, &(BkObject *){NULL}) ? BK_NEVER : 0;
    switch (kind) {
    case BK_TERM_FIELD:
    case BK_TERM_IS:
    case BK_TERM_COUNT:
    case BK_TERM_STACKS:
    case BK_TERM_USERS:
    case BK_TERM_CLAIMS:
        return await_trait(v, expression);
    case BK_TERM_WORLD_FIELD:
        return await_world(v, expression->index);
    case BK_TERM_DAY:
        return tick_before_hour(v->sim, 24);
    case BK_TERM_HOURS:
        return hours_steady_until(v, expression);
    case BK_TERM_DISTANCE:
        return tick_before_closing(v->sim, 0, await_places(v, expression, (BkObject *[2]){0}));
    case BK_TERM_AREA:
        return area_steady_until(v, expression, 0);
    case BK_TERM_SEES:
        return sight_steady_until(v, expression);
    default:
        if (kind >= BK_TERM_EQUAL && kind <= BK_TERM_AT_LEAST)
            return comparison_steady_until(v, expression);
        if (bk_is_arithmetic(kind))
            return operands_steady_until(v, expression);
        return kind <= BK_TERM_NONE || kind == BK_TERM_LOCAL ? BK_NEVER : 0;
    }
}

uint64_t bk_vigil_wake(BkSim *sim, BkView view, const BkExpression *until) {
    Vigil vigil = {sim, view, view.me};
    uint64_t steady = sim->settings.plain_scan ? 0 : steady_until(&vigil, until);
    return steady > sim->tick + 1 && !bk_holds(&view, until) ? steady : 0;
}
