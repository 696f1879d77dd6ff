/* How long a condition is steady. Each function returns a tick no later than the first in which its expression may
 * change unannounced, and 0 if there is no telling. */
#include "sim/run/vigils.h"

#include "sim/world/areas.h"
#include "sim/world/awaiting.h"
#include "sim/world/holding.h"
#include "sim/world/lookouts.h"
#include "sim/world/needs.h"
#include "sim/world/objects.h"
#include "sim/world/pose.h"
#include "sim/world/sight.h"
#include "sim/world/surroundings.h"

typedef struct Vigil {
    BkSim *sim;
    BkView view;
    const BkObject *waiter; /* the view's `me`, but for the `opaque` of another; null for the scene's script */
} Vigil;

static uint64_t steady_until(Vigil *v, const BkExpression *expression);
static uint64_t source_steady_until(Vigil *v, const BkExpression *expression); /* but for the end of its object */

/* ---- What announces its changes. The scene's script has no rank, and so can await nothing. ---- */

static uint64_t await_world(const Vigil *v, BkTopic topic, uint32_t subject) {
    if (v->waiter)
        bk_await_world(v->sim, v->waiter, topic, subject);
    return v->waiter ? BK_NEVER : 0;
}

static BkObject *object_of(Vigil *v, const BkExpression *expression) {
    return bk_object(v->sim, bk_evaluate(&v->view, expression).bits);
}

/* Awaits whatever an expression stands for, and returns that, or null. It may be destroyed, or the expression come to
 * stand for another, which lowers `steady`. */
static BkObject *await_named(Vigil *v, const BkExpression *name, uint64_t *steady) {
    *steady = *steady && v->waiter ? bk_sooner(*steady, source_steady_until(v, name)) : 0;
    BkObject *subject = *steady ? object_of(v, name) : NULL;
    if (subject)
        bk_watch(v->sim, subject, v->waiter);
    return subject;
}

static uint64_t operands_steady_until(Vigil *v, const BkExpression *expression, size_t first) {
    uint64_t steady = BK_NEVER;
    for (size_t i = first; steady && i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
        steady = bk_sooner(steady, steady_until(v, expression->operands[i]));
    return steady;
}

static const BkMember *need_of(const BkObject *subject, const BkExpression *expression) {
    const BkMember *member =
        subject && expression->kind == BK_TERM_FIELD ? bk_type_member(subject->type, expression->index) : NULL;
    return member && member->is_need ? member : NULL;
}

static uint64_t await_field(Vigil *v, const BkExpression *field) {
    uint64_t steady = BK_NEVER;
    return need_of(await_named(v, field->operands[0], &steady), field) ? 0 : steady;
}

static uint64_t await_held(Vigil *v, const BkExpression *held) {
    uint64_t steady = BK_NEVER;
    const BkObject *holder = await_named(v, held->operands[0], &steady);
    for (uint32_t i = 0; holder && i < bk_count_held(holder); i++)
        bk_watch(v->sim, holder->extra->status->held.items[i], v->waiter);
    return steady;
}

/* Of something that `me` keeps: its memories, or its gathering. */
static uint64_t await_own(Vigil *v, const BkExpression *expression) {
    if (!v->waiter)
        return 0;
    bk_watch(v->sim, (BkObject *)v->view.me, v->waiter);
    return operands_steady_until(v, expression, 0);
}

/* A memory of an object that is gone equals none. */
static uint64_t await_change(Vigil *v, const BkExpression *changed) {
    uint64_t steady = await_own(v, changed);
    const BkObject *subject = steady ? object_of(v, changed->operands[0]) : NULL;
    const BkExtra *extra = subject ? v->view.me->extra : NULL;
    for (uint32_t i = 0; extra && i < extra->memories.count; i++) {
        const BkNote *note = &extra->memories.items[i];
        const BkMember *member = note->about == subject->id ? bk_type_member(subject->type, note->name) : NULL;
        if (member && member->is_need)
            return 0;
        for (int k = 0; member && member->type == BK_OBJECT && k < 2; k++) {
            BkObject *named = bk_object(v->sim, k ? note->value.bits : subject->values[member->index].bits);
            if (named)
                bk_watch(v->sim, named, v->waiter);
        }
    }
    return steady;
}

static uint64_t await_jobs(Vigil *v, const BkExpression *jobs) {
    if (jobs->operands[1])
        return operands_steady_until(v, jobs, 1);
    return jobs->reason ? await_world(v, BK_TOPIC_JOBS, jobs->reason->named.index) : BK_NEVER;
}

/* ---- Places ---- */

/* One or two objects, and how far they walk in a tick, together, until one of them sets out anew. */
typedef struct Places {
    BkObject *ends[2];
    double pace;
    uint64_t steady;
} Places;

static Places await_places(Vigil *v, const BkExpression *first, const BkExpression *second) {
    Places places = {.steady = BK_NEVER};
    for (int i = 0; i < (second ? 2 : 1); i++) {
        BkObject *base = places.ends[i] = await_named(v, i ? second : first, &places.steady);
        while (base && base->is_held) {
            base = bk_holder(base);
            bk_watch(v->sim, base, v->waiter);
        }
        if (!base) /* a question about none has one answer, wherever the other is */
            return (Places){.steady = places.steady};
        places.pace += bk_is_at_rest(base) ? 0 : bk_max(bk_stride(base), 1e-9);
    }
    return places;
}

static uint64_t tick_before_closing(const BkSim *sim, Places places, double gap) {
    if (places.pace == 0)
        return places.steady;
    return bk_sooner(places.steady, sim->tick + (uint64_t)bk_clamp((gap - 1e-5) / places.pace * 0.999, 0, 1e9));
}

static uint64_t pair_steady_until(Vigil *v, const BkExpression *function, double gap) {
    return tick_before_closing(v->sim, await_places(v, function->operands[0], function->operands[1]), gap);
}

/* Of near(), or of how_many() against a limit. A walker looks as far ahead as it gets until it is next tracked. */
static uint64_t look_out(Vigil *v, const BkExpression *function, double limit) {
    bool is_near = function->kind == BK_TERM_NEAR;
    BkSymbol label = (BkSymbol)function->operands[is_near]->constant.bits;
    const BkExpression *radius = function->operands[2];
    if (!radius)
        return await_world(v, BK_TOPIC_LABEL, label);
    uint64_t steady = steady_until(v, radius);
    Places places = steady ? await_places(v, function->operands[!is_near], NULL) : (Places){0};
    double ahead = places.pace > 0 ? BK_TRACKING_STRIDE + places.pace : 0;
    BkLookout lookout = {places.ends[0], v->waiter, label, bk_evaluate(&v->view, radius).number, ahead, limit};
    if (lookout.centre && !bk_post_lookout(v->sim, &lookout))
        return 0;
    return bk_sooner(steady, tick_before_closing(v->sim, places, ahead));
}

typedef const void *(*Question)(const BkSim *sim, BkVector first, BkVector second);

/* Asks about the places that walkers will have in the next ticks, which costs far less than a turn in each. */
static uint64_t tick_of_new_answer(const BkSim *sim, Places places, Question question) {
    enum { FORESIGHT = 12 };
    if (places.pace == 0)
        return places.steady;
    const void *now = NULL;
    uint32_t ahead = 0;
    for (; ahead < FORESIGHT; ahead++) {
        BkVector first = bk_pose(sim, places.ends[0], ahead, NULL);
        const void *answer = question(sim, first, places.ends[1] ? bk_pose(sim, places.ends[1], ahead, NULL) : first);
        if (ahead && answer != now)
            break;
        now = answer;
    }
    bk_spend(sim, 30 * (uint64_t)ahead);
    return bk_sooner(places.steady, sim->tick + ahead);
}

static const void *area_at(const BkSim *sim, BkVector position, BkVector unused) {
    (void)unused;
    return bk_area_at(sim, position);
}

/* Of whether something is in the area of that name; of any other question about its area, with 0. */
static uint64_t area_steady_until(Vigil *v, const BkExpression *area, BkSymbol name) {
    Places places = await_places(v, area->operands[0], NULL);
    uint32_t index = places.ends[0] ? bk_word(v->sim, name).area : 0;
    double gap = index ? bk_area_gap(&v->sim->areas.all.items[index - 1].zone, bk_position(v->sim, places.ends[0])) : 0;
    uint64_t steady = gap > BK_TRACKING_STRIDE ? tick_before_closing(v->sim, places, gap)
                                               : tick_of_new_answer(v->sim, places, area_at);
    return bk_sooner(steady, await_world(v, BK_TOPIC_GROUND, 0));
}

static uint64_t sum_steady_until(Vigil *v, const BkExpression *sum) {
    BkSymbol attribute = (BkSymbol)sum->operands[1]->constant.bits;
    uint64_t steady = area_steady_until(v, sum, 0);
    if (steady <= v->sim->tick || bk_sums_what_moves(v->sim, attribute))
        return 0;
    const BkObject *subject = object_of(v, sum->operands[0]);
    const BkZone *zone = subject ? bk_area_at(v->sim, bk_position(v->sim, subject)) : NULL;
    if (zone)
        bk_watch_area(v->sim, zone, attribute, v->waiter);
    return steady;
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

static const void *wall_between(const BkSim *sim, BkVector from, BkVector to) {
    return bk_is_view_walled(sim, from, to) ? sim : NULL;
}

static bool has_opaque_agents(const BkSim *sim) {
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        if (sim->live_types.items[i]->opaque && sim->live_types.items[i]->is_agent)
            return true;
    return false;
}

static uint64_t sight_steady_until(Vigil *v, const BkExpression *sees) {
    const BkSim *sim = v->sim;
    Places places = await_places(v, sees->operands[0], sees->operands[1]);
    if (!places.ends[0])
        return places.steady;
    bool has_blinds = sim->program->uses.opaque &&
                      !bk_is_view_walled(sim, bk_position(sim, places.ends[0]), bk_position(sim, places.ends[1]));
    if (has_blinds && (places.pace > 0 || has_opaque_agents(sim)))
        return 0;
    Blinds blinds = {v, bk_sooner(tick_of_new_answer(sim, places, wall_between), await_world(v, BK_TOPIC_GROUND, 0))};
    if (has_blinds)
        bk_sees_past(&v->view, places.ends[0], places.ends[1], await_blind, &blinds);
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
    uint64_t steady = BK_NEVER;
    const BkObject *agent = await_named(v, need->operands[0], &steady);
    const BkMember *member = need_of(agent, need);
    if (!member)
        return 0;
    if (now == limit) /* where it may rest, at an end of its range */
        return bk_sooner(steady, bk_sooner(bk_crossing(v->sim, agent, member->index, BK_TERM_LESS, limit),
                                           bk_crossing(v->sim, agent, member->index, BK_TERM_GREATER, limit)));
    return bk_sooner(
        steady, bk_crossing(v->sim, agent, member->index, now < limit ? BK_TERM_AT_LEAST : BK_TERM_AT_MOST, limit));
}

static bool drifts(Vigil *v, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    return kind == BK_TERM_TIME || kind == BK_TERM_HOUR || kind == BK_TERM_DISTANCE || kind == BK_TERM_AREA ||
           kind == BK_TERM_HOW_MANY ||
           (kind == BK_TERM_FIELD && need_of(object_of(v, expression->operands[0]), expression));
}

/* Of `drifting` against a steady limit: from whichever side it comes, it must first reach it. */
static uint64_t tick_before_limit(Vigil *v, const BkExpression *drifting, BkCell limit) {
    if (drifting->kind == BK_TERM_HOW_MANY)
        return look_out(v, drifting, limit.number);
    double now = bk_evaluate(&v->view, drifting).number;
    switch (drifting->kind) {
    case BK_TERM_TIME:
        return tick_before(v->sim, limit.number - now);
    case BK_TERM_HOUR:
        return tick_before_hour(v->sim, limit.number);
    case BK_TERM_DISTANCE:
        return pair_steady_until(v, drifting, fabs(now - limit.number));
    case BK_TERM_AREA:
        return area_steady_until(v, drifting, (BkSymbol)limit.bits);
    default:
        return need_steady_until(v, drifting, now, limit.number);
    }
}

/* ---- Any expression ---- */

static bool draws(const BkExpression *expression) {
    for (size_t i = 0; i < BK_COUNT(expression->operands) && expression->operands[i]; i++)
        if (draws(expression->operands[i]))
            return true;
    return expression->kind == BK_TERM_RANDOM;
}

/* One side that decides an `and` or an `or` is enough, if no random number goes undrawn for it. */
static uint64_t junction_steady_until(Vigil *v, const BkExpression *junction) {
    uint64_t both = BK_NEVER;
    for (int i = 0; i < 2; i++) {
        uint64_t steady = steady_until(v, junction->operands[i]);
        if (steady > v->sim->tick + 1 && bk_holds(&v->view, junction->operands[i]) == (junction->kind == BK_TERM_OR) &&
            !(i && draws(junction->operands[0])))
            return steady;
        both = bk_sooner(both, steady);
    }
    return both;
}

static uint64_t comparison_steady_until(Vigil *v, const BkExpression *comparison) {
    bool is_right = !drifts(v, comparison->operands[0]);
    const BkExpression *drifting = comparison->operands[is_right], *limit = comparison->operands[!is_right];
    if (is_right && !drifts(v, drifting))
        return operands_steady_until(v, comparison, 0);
    uint64_t steady = steady_until(v, limit);
    return steady ? bk_sooner(steady, tick_before_limit(v, drifting, bk_evaluate(&v->view, limit))) : 0;
}

static uint64_t hours_steady_until(Vigil *v, const BkExpression *hours) {
    uint64_t steady = operands_steady_until(v, hours, 0);
    for (int i = 0; steady && i < 2; i++)
        steady = bk_sooner(steady, tick_before_hour(v->sim, bk_evaluate(&v->view, hours->operands[i]).number));
    return steady;
}

static uint64_t source_steady_until(Vigil *v, const BkExpression *expression) {
    BkTermKind kind = expression->kind;
    switch (kind) {
    case BK_TERM_ME:
    case BK_TERM_TARGET:
    case BK_TERM_LOCAL:
        return BK_NEVER;
    case BK_TERM_OBJECT:
        return v->view.object ? BK_NEVER : 0;
    case BK_TERM_WORLD_FIELD:
        return await_world(v, BK_TOPIC_VALUE, expression->index);
    case BK_TERM_FIELD:
        return await_field(v, expression);
    case BK_TERM_IS:
    case BK_TERM_COUNT:
    case BK_TERM_STACKS:
    case BK_TERM_USERS:
    case BK_TERM_CLAIMS:
    case BK_TERM_OWNER:
    case BK_TERM_HOLDER:
    case BK_TERM_RELATION:
        return operands_steady_until(v, expression, 0);
    case BK_TERM_HELD:
        return await_held(v, expression);
    case BK_TERM_REMEMBERED:
    case BK_TERM_MEMBERS:
    case BK_TERM_MEMBER:
        return await_own(v, expression);
    case BK_TERM_CHANGED:
        return await_change(v, expression);
    case BK_TERM_JOBS:
        return await_jobs(v, expression);
    case BK_TERM_NEAR:
    case BK_TERM_HOW_MANY:
        return look_out(v, expression, 0);
    case BK_TERM_DAY:
        return tick_before_hour(v->sim, 24);
    case BK_TERM_HOURS:
        return hours_steady_until(v, expression);
    case BK_TERM_DISTANCE:
    case BK_TERM_IN_FRONT:
        return pair_steady_until(v, expression, 0);
    case BK_TERM_AREA:
        return area_steady_until(v, expression, 0);
    case BK_TERM_AREA_SUM:
        return sum_steady_until(v, expression);
    case BK_TERM_SEES:
        return sight_steady_until(v, expression);
    case BK_TERM_AND:
    case BK_TERM_OR:
        return junction_steady_until(v, expression);
    default:
        if (kind >= BK_TERM_EQUAL && kind <= BK_TERM_AT_LEAST)
            return comparison_steady_until(v, expression);
        if (bk_is_arithmetic(kind))
            return operands_steady_until(v, expression, 0);
        return kind <= BK_TERM_NONE ? BK_NEVER : 0;
    }
}

static uint64_t steady_until(Vigil *v, const BkExpression *expression) {
    if (expression->kind <= BK_TERM_NONE || expression->type != BK_OBJECT)
        return source_steady_until(v, expression);
    uint64_t steady = BK_NEVER;
    await_named(v, expression, &steady);
    return steady;
}

uint64_t bk_vigil_wake(BkSim *sim, BkView view, const BkExpression *until) {
    Vigil vigil = {sim, view, view.me};
    uint64_t steady = sim->settings.plain_scan ? 0 : steady_until(&vigil, until);
    return steady > sim->tick + 1 && !bk_holds(&view, until) ? steady : 0;
}
