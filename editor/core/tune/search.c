/* The course of a search: reach the aims, take back all the change that they can spare, and check on other seeds. */
#include "core/tune/search.h"

#include "core/tune/methods.h"

#include <math.h>

enum { MOST_CHECKS = 4, MOST_SURVEYS = 4, SURVEY_FOR_EACH_KNOB = 6 };
static const double REACHING_SHARE = 0.75; /* of the candidates that are left; the rest are for taking back */
static const double MINOR_SHARE = 0.05;    /* of its range: a move that is better folded into another */

/* ---- Reaching ---- */

static bool is_safe(const EdCandidates *candidates) {
    return ed_candidates_merit(candidates, ed_candidates_best(candidates)).risk == 0;
}

/* From the cheapest method, which mostly does, to the most thorough. */
static void reach(EdCandidates *candidates) {
    const EdProblem *problem = candidates->problem;
    guint left = problem->budget - candidates->all->len;
    candidates->limit = candidates->all->len + (guint)ceil(left * REACHING_SHARE);
    if (!is_safe(candidates))
        ed_method_approach(candidates, ed_candidates_best(candidates), 0.25);
    for (guint round = 1; round <= MOST_SURVEYS; round++) {
        if (!is_safe(candidates))
            ed_method_approach(candidates, ed_candidates_best(candidates), 0.2 / round);
        if (!is_safe(candidates))
            ed_method_survey(candidates, round * SURVEY_FOR_EACH_KNOB * (problem->knob_count + 1));
        if (!is_safe(candidates))
            ed_method_feel(candidates, ed_candidates_best(candidates), 0.3 / round);
    }
    candidates->limit = problem->budget;
}

/* ---- Taking back ---- */

typedef struct Tidying {
    EdCandidates *candidates;
    const EdCandidate *current;
    EdMerit standard; /* that of the best, which a smaller change must match but for luck */
} Tidying;

/* Takes the current values with two of them changed, if they will do. The two may be one. */
static bool move_both_to(Tidying *tidying, guint knob, double value, guint other, double others_value) {
    EdCandidates *candidates = tidying->candidates;
    g_autofree double *values = g_memdup2(tidying->current->values, candidates->problem->knob_count * sizeof *values);
    values[knob] = value;
    values[other] = others_value;
    const EdCandidate *candidate = ed_candidates_try(candidates, values);
    EdMerit merit = ed_candidates_merit(candidates, candidate), standard = tidying->standard;
    if (merit.risk > standard.risk + standard.noise || (merit.miss > 0 && standard.miss == 0))
        return false;
    tidying->current = candidate;
    return true;
}

static bool move_to(Tidying *tidying, guint knob, double value) {
    return move_both_to(tidying, knob, value, knob, value);
}

static double share_moved(const Tidying *tidying, guint index) {
    const EdKnob *knob = &tidying->candidates->problem->knobs[index];
    return fabs(tidying->current->values[index] - knob->old) / (knob->high - knob->low);
}

static int least_moved_first(const void *a, const void *b, void *tidying) {
    double first = share_moved(tidying, *(const guint *)a), second = share_moved(tidying, *(const guint *)b);
    return (first > second) - (first < second);
}

static GArray *moved_knobs(Tidying *tidying) {
    GArray *moved = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < tidying->candidates->problem->knob_count; i++)
        if (share_moved(tidying, i) > 0)
            g_array_append_val(moved, i);
    g_array_sort_with_data(moved, least_moved_first, tidying);
    return moved;
}

/* Moves a knob to the multiple of `step` nearest its old value that will do. False if none beside it does. */
static bool settle_on_steps(Tidying *tidying, guint index, double step) {
    const EdKnob *knob = &tidying->candidates->problem->knobs[index];
    double signed_step = copysign(step, tidying->current->values[index] - knob->old);
    double sign = signed_step / step;
    /* In steps away from the old value. */
    double good = ceil(tidying->current->values[index] / signed_step - 1e-6);
    double bad = floor(knob->old / signed_step + 1e-6);
    if (!move_to(tidying, index, ed_knob_multiple(knob, sign * good, step)) &&
        (--good <= bad || !move_to(tidying, index, ed_knob_multiple(knob, sign * good, step))))
        return false;
    /* It is mostly at the edge already, so the first try is the next step. */
    for (double next = good - 1; good - bad > 1; next = floor((good + bad) / 2))
        *(move_to(tidying, index, ed_knob_multiple(knob, sign * next, step)) ? &good : &bad) = next;
    return true;
}

static void settle(Tidying *tidying, guint index) {
    const EdKnob *knob = &tidying->candidates->problem->knobs[index];
    double value = tidying->current->values[index];
    double finest = ed_knob_finest_step(knob, value);
    /* A rounder number is worth a tenth of the move, or a hundredth of the range. */
    double slack = fmax(fabs(value - knob->old) / 10, (knob->high - knob->low) / 100);
    double step = fmax(ed_knob_step(knob, fmin(slack, fabs(value) / 10)), finest);
    while (!settle_on_steps(tidying, index, step) && step > finest)
        step = fmax(ed_knob_step(knob, step / 3), finest);
    /* Luck must not hide that a lever is at its bound, short of an aim. */
    double bound = value > knob->old ? knob->high : knob->low, settled = tidying->current->values[index];
    if (tidying->standard.miss > 0 && tidying->standard.noise > 0 &&
        fabs(bound - settled) < fabs(bound - knob->old) / 5)
        move_to(tidying, index, bound);
}

/* Puts a knob back, and if need be lets the one that has moved most make up for it. */
static void put_back(Tidying *tidying, guint index, guint most_moved) {
    const EdKnob *knobs = tidying->candidates->problem->knobs, *lever = &knobs[most_moved];
    double share = share_moved(tidying, index), value = tidying->current->values[most_moved];
    if (move_to(tidying, index, knobs[index].old) || index == most_moved || tidying->standard.miss > 0)
        return;
    double further = copysign(share * (lever->high - lever->low), value - lever->old);
    for (int times = 1; times <= 2 && share < MINOR_SHARE; times++)
        if (move_both_to(tidying, index, knobs[index].old, most_moved, ed_knob_round(lever, value + times * further)))
            return;
}

static const EdCandidate *take_back(EdCandidates *candidates) {
    Tidying tidying = {.candidates = candidates, .current = ed_candidates_best(candidates)};
    g_autoptr(GArray) levers = moved_knobs(&tidying);
    if (levers->len > 1 && is_safe(candidates)) {
        candidates->limit = candidates->all->len + (candidates->problem->budget - candidates->all->len) / 2;
        ed_method_economise(candidates, tidying.current, 0.1);
        candidates->limit = candidates->problem->budget;
    }
    tidying.current = ed_candidates_best(candidates);
    tidying.standard = ed_candidates_merit(candidates, tidying.current);

    g_autoptr(GArray) moved = moved_knobs(&tidying);
    for (guint i = 0; i < moved->len; i++)
        put_back(&tidying, g_array_index(moved, guint, i), g_array_index(moved, guint, moved->len - 1));
    g_autoptr(GArray) needed = moved_knobs(&tidying);
    for (guint i = 0; i < needed->len; i++) {
        guint knob = g_array_index(needed, guint, i);
        /* Rounding the others outwards may have made it spare. */
        if (!move_to(&tidying, knob, candidates->problem->knobs[knob].old))
            settle(&tidying, knob);
    }
    return tidying.current;
}

/* ---- Checking ---- */

/* Returns whether it is met. Each aim that is missed gets more room from then on. */
static bool learn_from_check(EdCandidates *candidates, const EdReading *readings) {
    bool is_met = true;
    for (guint i = 0; i < candidates->problem->aim_count; i++) {
        double miss = ed_range_miss(candidates->problem->aims[i], readings[i].mean);
        candidates->cautions[i] += miss > 0 ? miss + readings[i].error : 0;
        is_met = is_met && miss == 0;
    }
    return is_met;
}

static void find_nearest(const EdCandidates *candidates, double *nearest) {
    const EdProblem *problem = candidates->problem;
    for (guint c = 0; c < candidates->all->len; c++) {
        const EdReading *readings = ((const EdCandidate *)candidates->all->pdata[c])->readings;
        for (guint i = 0; readings && i < problem->aim_count; i++)
            if (!c || ed_range_miss(problem->aims[i], readings[i].mean) < ed_range_miss(problem->aims[i], nearest[i]))
                nearest[i] = readings[i].mean;
    }
}

/* Leaves in `answer` the readings of the last check, and its batch. */
static const EdCandidate *search_and_check(EdCandidates *candidates, EdAnswer *answer) {
    const EdProblem *problem = candidates->problem;
    EdCandidate *chosen = NULL;
    g_autoptr(GPtrArray) checked = g_ptr_array_new();
    while (checked->len < MOST_CHECKS) {
        const EdCandidate *next = candidates->all->pdata[0];
        if (chosen || ed_candidates_merit(candidates, next).miss > 0) {
            reach(candidates);
            next = take_back(candidates);
        }
        /* To check the same values until they pass would be to fish for luck. */
        if (g_ptr_array_find(checked, next, NULL))
            break;
        chosen = (EdCandidate *)next;
        g_ptr_array_add(checked, chosen);
        EdTrial trial = candidates->stopped
                            ? ED_TRIAL_STOPPED
                            : problem->measure(problem->user, chosen->values, checked->len, answer->after);
        candidates->stopped = trial == ED_TRIAL_STOPPED;
        answer->batch = trial == ED_TRIAL_DONE ? checked->len : 0;
        if (trial == ED_TRIAL_BROKEN && chosen != candidates->all->pdata[0]) {
            g_clear_pointer(&chosen->readings, g_free);
            continue;
        }
        if (trial != ED_TRIAL_DONE)
            break;
        if (learn_from_check(candidates, answer->after) || ed_candidates_merit(candidates, chosen).miss > 0)
            break;
    }
    return chosen && chosen->readings ? chosen : candidates->all->pdata[0];
}

static void give_answer(EdCandidates *candidates, EdAnswer *answer) {
    const EdProblem *problem = candidates->problem;
    gsize size = problem->aim_count * sizeof(EdReading);
    answer->before = g_malloc0(size);
    answer->after = g_malloc0(size);
    const EdCandidate *old = candidates->all->pdata[0], *chosen = search_and_check(candidates, answer);
    if (!answer->batch)
        memcpy(answer->after, chosen->readings, size);
    if (chosen == old)
        memcpy(answer->before, answer->after, size);
    else if (!answer->batch ||
             problem->measure(problem->user, old->values, answer->batch, answer->before) != ED_TRIAL_DONE)
        memcpy(answer->before, old->readings, size);
    answer->searched = g_memdup2(chosen->readings, size);
    answer->values = g_memdup2(chosen->values, problem->knob_count * sizeof(double));
    answer->nearest = g_new0(double, problem->aim_count);
    find_nearest(candidates, answer->nearest);
    answer->tried = candidates->all->len;
    answer->stopped = candidates->stopped;
}

EdTrial ed_search(const EdProblem *problem, EdAnswer *answer) {
    *answer = (EdAnswer){0};
    EdCandidates candidates;
    EdTrial trial = ed_candidates_init(&candidates, problem);
    if (trial == ED_TRIAL_DONE)
        give_answer(&candidates, answer);
    ed_candidates_clear(&candidates);
    return trial;
}

void ed_answer_clear(EdAnswer *answer) {
    g_free(answer->values);
    g_free(answer->before);
    g_free(answer->after);
    g_free(answer->searched);
    g_free(answer->nearest);
}
