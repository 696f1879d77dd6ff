/* Puts a search to NLopt, which sees each knob's range as 0 to 1. */
#include "core/tune/methods.h"

#include <math.h>
#include <nlopt.h>

enum { CALLS_FOR_EACH_KNOB = 10 };
static const double BROKEN = 10; /* the miss of values that give an error */
static const double SETTLED = 0.01;

/* COBYLA may near a bound from outside and never pass it, so it makes for one that is further in. */
static const double INSET_OF_SCALE = 0.02, INSET_OF_RANGE = 0.1;

typedef struct Method {
    EdCandidates *candidates;
    nlopt_opt optimiser;
    double *point, *low, *high;
} Method;

static double share_of(const EdKnob *knob, double value) {
    return fmin(fmax((value - knob->low) / (knob->high - knob->low), 0), 1);
}

/* Null if it is broken, or was not tried. */
static const EdCandidate *candidate_at(const Method *method, const double *point) {
    const EdProblem *problem = method->candidates->problem;
    double values[ED_MOST_KNOBS];
    bool is_number = true;
    for (guint i = 0; i < problem->knob_count; i++) {
        const EdKnob *knob = &problem->knobs[i];
        is_number = is_number && isfinite(point[i]);
        values[i] = ed_knob_round(knob, knob->low + point[i] * (knob->high - knob->low));
    }
    const EdCandidate *candidate = is_number ? ed_candidates_try(method->candidates, values) : NULL;
    if (!candidate)
        nlopt_force_stop(method->optimiser);
    return candidate && candidate->readings ? candidate : NULL;
}

/* NOLINTBEGIN(readability-non-const-parameter): NLopt's callbacks may write a gradient. */

static double risk_at(unsigned count, const double *point, double *gradient, void *data) {
    (void)count, (void)gradient;
    const Method *method = data;
    return fmin(ed_candidates_merit(method->candidates, candidate_at(method, point)).risk, 1e9);
}

static double squares_of_moves(unsigned count, const double *point, double *gradient, void *data) {
    (void)gradient;
    const EdKnob *knobs = ((const Method *)data)->candidates->problem->knobs;
    double sum = 0;
    for (unsigned i = 0; i < count; i++) {
        double move = point[i] - share_of(&knobs[i], knobs[i].old);
        sum += move * move;
    }
    return sum;
}

static double sum_of_moves(unsigned count, const double *point, double *gradient, void *data) {
    (void)gradient;
    const EdKnob *knobs = ((const Method *)data)->candidates->problem->knobs;
    double sum = 0;
    for (unsigned i = 0; i < count; i++)
        sum += fabs(point[i] - share_of(&knobs[i], knobs[i].old));
    return sum;
}

/* For each bound of each aim, how far beyond it the mean is. */
static void excesses_at(unsigned bounds, double *excesses, unsigned count, const double *point, double *gradient,
                        void *data) {
    (void)bounds, (void)count, (void)gradient;
    const Method *method = data;
    const EdCandidates *candidates = method->candidates;
    const EdCandidate *candidate = candidate_at(method, point);
    for (guint i = 0; i < candidates->problem->aim_count; i++) {
        EdReading reading = candidate ? candidate->readings[i] : (EdReading){0};
        EdRange safe = ed_candidates_safe_range(candidates, i, reading);
        double scale = candidates->scales[i];
        double inset = fmin(INSET_OF_SCALE * scale, INSET_OF_RANGE * (safe.to - safe.from));
        if (isfinite(safe.from))
            *excesses++ = candidate ? fmin(fmax((safe.from + inset - reading.mean) / scale, -1e9), 1e9) : BROKEN;
        if (isfinite(safe.to))
            *excesses++ = candidate ? fmin(fmax((reading.mean - safe.to + inset) / scale, -1e9), 1e9) : BROKEN;
    }
}

/* NOLINTEND(readability-non-const-parameter) */

static Method begin(EdCandidates *candidates, nlopt_algorithm algorithm, const EdCandidate *from, double stride) {
    const EdProblem *problem = candidates->problem;
    guint count = problem->knob_count;
    Method method = {candidates, nlopt_create(algorithm, count), g_new(double, count), g_new0(double, count),
                     g_new(double, count)};
    for (guint i = 0; i < count; i++) {
        method.point[i] = share_of(&problem->knobs[i], from->values[i]);
        method.high[i] = 1;
    }
    nlopt_set_initial_step1(method.optimiser, stride);
    nlopt_set_xtol_abs1(method.optimiser, SETTLED);
    nlopt_set_maxeval(method.optimiser, (int)(count + 1) * CALLS_FOR_EACH_KNOB);
    return method;
}

/* However NLopt ends, what it has tried is among the candidates. */
static void run(Method *method) {
    double least = 0;
    nlopt_set_lower_bounds(method->optimiser, method->low);
    nlopt_set_upper_bounds(method->optimiser, method->high);
    nlopt_optimize(method->optimiser, method->point, &least);
    nlopt_destroy(method->optimiser);
    g_free(method->point);
    g_free(method->low);
    g_free(method->high);
}

static void run_within_aims(Method *method, nlopt_func objective) {
    const EdProblem *problem = method->candidates->problem;
    unsigned bounds = 0;
    for (guint i = 0; i < problem->aim_count; i++)
        bounds += (isfinite(problem->aims[i].from) ? 1U : 0U) + (isfinite(problem->aims[i].to) ? 1U : 0U);
    nlopt_set_min_objective(method->optimiser, objective, method);
    nlopt_add_inequality_mconstraint(method->optimiser, bounds, excesses_at, method, NULL);
    run(method);
}

static void run_until_safe(Method *method) {
    nlopt_set_min_objective(method->optimiser, risk_at, method);
    nlopt_set_stopval(method->optimiser, G_MINDOUBLE);
    run(method);
}

void ed_method_approach(EdCandidates *candidates, const EdCandidate *from, double stride) {
    Method method = begin(candidates, NLOPT_LN_COBYLA, from, stride);
    run_within_aims(&method, squares_of_moves);
}

void ed_method_economise(EdCandidates *candidates, const EdCandidate *from, double stride) {
    Method method = begin(candidates, NLOPT_LN_COBYLA, from, stride);
    for (guint i = 0; i < candidates->problem->knob_count; i++) {
        const EdKnob *knob = &candidates->problem->knobs[i];
        if (from->values[i] >= knob->old)
            method.low[i] = share_of(knob, knob->old);
        if (from->values[i] <= knob->old)
            method.high[i] = share_of(knob, knob->old);
    }
    run_within_aims(&method, sum_of_moves);
}

void ed_method_feel(EdCandidates *candidates, const EdCandidate *from, double stride) {
    Method method = begin(candidates, NLOPT_LN_SBPLX, from, stride);
    run_until_safe(&method);
}

void ed_method_survey(EdCandidates *candidates, guint count) {
    Method method = begin(candidates, NLOPT_GN_DIRECT_L, candidates->all->pdata[0], 1);
    nlopt_set_xtol_abs1(method.optimiser, 0);
    nlopt_set_maxeval(method.optimiser, (int)count);
    run_until_safe(&method);
}
