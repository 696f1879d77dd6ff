/* Keeps and ranks the candidates of a search. */
#include "core/tune/candidates.h"

#include <math.h>

static const double SAFE_ERRORS = 2.5;  /* how many standard errors a mean keeps from a bound */
static const double MOST_MARGIN = 0.35; /* of a range, at either end */

static void free_candidate(void *data) {
    EdCandidate *candidate = data;
    g_free(candidate->values);
    g_free(candidate->readings);
    g_free(candidate);
}

const EdCandidate *ed_candidates_try(EdCandidates *self, const double *values) {
    const EdProblem *problem = self->problem;
    gsize size = problem->knob_count * sizeof *values;
    g_autoptr(GBytes) key = g_bytes_new(values, size);
    EdCandidate *candidate = g_hash_table_lookup(self->by_values, key);
    if (candidate || self->stopped || self->all->len >= self->limit)
        return candidate;
    g_autofree EdReading *readings = g_new0(EdReading, problem->aim_count);
    EdTrial trial = problem->measure(problem->user, values, 0, readings);
    self->stopped = trial == ED_TRIAL_STOPPED;
    if (self->stopped)
        return NULL;
    candidate = g_new(EdCandidate, 1);
    *candidate = (EdCandidate){g_memdup2(values, size), trial == ED_TRIAL_DONE ? g_steal_pointer(&readings) : NULL};
    g_ptr_array_add(self->all, candidate);
    g_hash_table_insert(self->by_values, g_steal_pointer(&key), candidate);
    return candidate;
}

static double size_of(double bound) {
    return isfinite(bound) ? fabs(bound) : 0;
}

EdTrial ed_candidates_init(EdCandidates *self, const EdProblem *problem) {
    *self = (EdCandidates){
        .problem = problem,
        .all = g_ptr_array_new_with_free_func(free_candidate),
        .by_values = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .limit = MAX(problem->budget, 1),
        .scales = g_new0(double, problem->aim_count),
        .cautions = g_new0(double, problem->aim_count),
    };
    double old[ED_MOST_KNOBS];
    for (guint i = 0; i < problem->knob_count; i++)
        old[i] = problem->knobs[i].old;
    const EdCandidate *first = ed_candidates_try(self, old);
    if (!first || !first->readings)
        return first ? ED_TRIAL_BROKEN : ED_TRIAL_STOPPED;
    for (guint i = 0; i < problem->aim_count; i++) {
        double bound = fmax(size_of(problem->aims[i].from), size_of(problem->aims[i].to));
        self->scales[i] = bound > 0 ? bound : fmax(fabs(first->readings[i].mean), 1);
    }
    return ED_TRIAL_DONE;
}

void ed_candidates_clear(EdCandidates *self) {
    g_hash_table_unref(self->by_values);
    g_ptr_array_unref(self->all);
    g_free(self->scales);
    g_free(self->cautions);
}

EdRange ed_candidates_safe_range(const EdCandidates *self, guint aim, EdReading reading) {
    EdRange range = self->problem->aims[aim];
    double margin = fmin(SAFE_ERRORS * reading.error + self->cautions[aim], MOST_MARGIN * (range.to - range.from));
    return (EdRange){range.from + margin, range.to - margin};
}

EdMerit ed_candidates_merit(const EdCandidates *self, const EdCandidate *candidate) {
    const EdProblem *problem = self->problem;
    if (!candidate || !candidate->readings)
        return (EdMerit){INFINITY, INFINITY, 0, INFINITY};
    EdMerit merit = {0};
    for (guint i = 0; i < problem->aim_count; i++) {
        EdReading reading = candidate->readings[i];
        double risk = ed_range_miss(ed_candidates_safe_range(self, i, reading), reading.mean);
        merit.miss += ed_range_miss(problem->aims[i], reading.mean) / self->scales[i];
        merit.risk += risk / self->scales[i];
        merit.noise += risk > 0 ? 2 * reading.error / self->scales[i] : 0;
    }
    for (guint i = 0; i < problem->knob_count; i++) {
        const EdKnob *knob = &problem->knobs[i];
        merit.change += fabs(candidate->values[i] - knob->old) / (knob->high - knob->low);
    }
    return merit;
}

static bool is_better(EdMerit one, EdMerit other) {
    if ((one.miss == 0) != (other.miss == 0))
        return one.miss == 0;
    return one.risk != other.risk ? one.risk < other.risk : one.change < other.change;
}

const EdCandidate *ed_candidates_best(const EdCandidates *self) {
    const EdCandidate *best = self->all->pdata[0];
    for (guint i = 1; i < self->all->len; i++)
        if (is_better(ed_candidates_merit(self, self->all->pdata[i]), ed_candidates_merit(self, best)))
            best = self->all->pdata[i];
    return best;
}
