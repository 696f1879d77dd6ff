/* The search, on made-up content whose answers are known. */
#include "core/tune/search.h"

#include <math.h>

enum { MOST = 8 };

typedef struct Made {
    void (*aims)(const double *values, double *means);
    double noise; /* the standard error on the search's seeds, as a share of a mean */
    guint32 luck;
    guint calls, stop_after;
    const EdProblem *problem;
} Made;

/* Any change of a value gives other luck, as in a crowded scene. */
static EdTrial measure(void *data, const double *values, guint batch, EdReading *readings) {
    Made *made = data;
    if (++made->calls > made->stop_after && made->stop_after)
        return ED_TRIAL_STOPPED;
    g_autoptr(GBytes) key = g_bytes_new(values, made->problem->knob_count * sizeof *values);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_bytes_hash(key) + batch * 7919 + made->luck);
    double means[MOST];
    made->aims(values, means);
    for (guint i = 0; i < made->problem->aim_count; i++) {
        double error = fabs(means[i]) * made->noise / (batch ? G_SQRT2 : 1), normal = -6;
        for (int k = 0; k < 12; k++)
            normal += g_rand_double(random);
        readings[i] = (EdReading){means[i] + error * normal, error};
    }
    return ED_TRIAL_DONE;
}

static EdAnswer solve(Made *made, const EdKnob *knobs, guint knob_count, const EdRange *aims, guint aim_count) {
    EdProblem problem = {knobs, aims, knob_count, aim_count, 300, measure, made};
    made->problem = &problem;
    EdAnswer answer;
    g_assert_cmpint(ed_search(&problem, &answer), ==, ED_TRIAL_DONE);
    g_assert_cmpuint(answer.tried, <=, 300);
    made->problem = NULL;
    return answer;
}

static void weighted_sum(const double *values, double *means) {
    means[0] = values[0] + 3 * values[1] + 2 * values[2];
}

static const EdKnob THREE[] = {{ED_KNOB_NUMBER, 1, 0, 10}, {ED_KNOB_NUMBER, 1, 0, 10}, {ED_KNOB_NUMBER, 1, 0, 10}};

static void test_only_the_strongest_lever_moves(void) {
    EdAnswer answer = solve(&(Made){.aims = weighted_sum}, THREE, 3, &(EdRange){18, INFINITY}, 1);
    g_assert_true(answer.values[0] == 1 && answer.values[2] == 1);
    g_assert_cmpfloat(answer.values[1], ==, 5);
    ed_answer_clear(&answer);
}

static void far_island(const double *values, double *means) {
    means[0] = values[0] > 7 && values[1] > 7 ? 1 : 0;
}

static void test_crosses_a_plain(void) {
    EdAnswer answer = solve(&(Made){.aims = far_island}, THREE, 3, &(EdRange){1, 1}, 1);
    g_assert_cmpfloat(answer.after[0].mean, ==, 1);
    g_assert_cmpfloat(answer.values[0] + answer.values[1], <=, 15);
    g_assert_cmpfloat(answer.values[2], ==, 1);
    ed_answer_clear(&answer);
}

static void inn(const double *values, double *means) {
    double price = values[0], seats = values[1], pour = values[2], thirst = values[3], meal = values[4];
    double served = fmin(thirst * 12 / (1 + price / 8), seats * 480 / (pour + 10));
    means[0] = served * price;
    means[1] = 100 * meal / (meal + 25) - pour;
    means[2] = served / seats;
}

static void test_noisy_aims_hold_on_other_seeds(void) {
    static const EdRange aims[] = {{300, 400}, {55, INFINITY}, {-INFINITY, 22}};
    guint met = 0;
    for (guint32 luck = 0; luck < 40; luck++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(luck);
        EdKnob knobs[] = {{ED_KNOB_NUMBER, 0, 1, 12},
                          {ED_KNOB_WHOLE, 0, 1, 12},
                          {ED_KNOB_DURATION, 0, 1, 30},
                          {ED_KNOB_NUMBER, 0, 2, 30},
                          {ED_KNOB_NUMBER, 0, 10, 100}};
        for (size_t i = 0; i < G_N_ELEMENTS(knobs); i++)
            knobs[i].old = round(g_rand_double_range(random, knobs[i].low, knobs[i].high));
        EdAnswer answer = solve(&(Made){inn, 0.02, .luck = luck}, knobs, 5, aims, 3);
        double truth[MOST], miss = 0;
        inn(answer.values, truth);
        for (size_t i = 0; i < G_N_ELEMENTS(aims); i++)
            miss += ed_range_miss(aims[i], answer.after[i].mean) + ed_range_miss(aims[i], truth[i]);
        met += miss == 0;
        g_test_message("luck %u: %u candidates, %u checks, miss %g", luck, answer.tried, answer.batch, miss);
        g_assert_cmpfloat(answer.values[1], ==, round(answer.values[1]));
        ed_answer_clear(&answer);
    }
    g_assert_cmpuint(met, >=, 36);
}

static void test_stop_gives_the_best_so_far(void) {
    for (guint calls = 1; calls < 40; calls++) {
        Made made = {.aims = weighted_sum, .stop_after = calls};
        EdAnswer answer = solve(&made, THREE, 3, &(EdRange){18, 19}, 1);
        double truth = 0;
        weighted_sum(answer.values, &truth);
        g_assert_cmpfloat(answer.after[0].mean, ==, truth);
        g_assert_cmpfloat(ed_range_miss((EdRange){18, 19}, truth), ==,
                          ed_range_miss((EdRange){18, 19}, answer.nearest[0]));
        g_assert_true(answer.stopped == !answer.batch);
        g_assert_cmpuint(made.calls, <=, calls + 1);
        ed_answer_clear(&answer);
    }
}

static void test_rounds_as_people_write(void) {
    g_assert_cmpfloat(ed_knob_round(&(EdKnob){ED_KNOB_NUMBER, 0.1, 0, 1}, 0.30004), ==, 0.3);
    g_assert_cmpfloat(ed_knob_round(&(EdKnob){ED_KNOB_NUMBER, 5, 0, 1e5}, 12345), ==, 12300);
    g_assert_cmpfloat(ed_knob_round(&(EdKnob){ED_KNOB_NUMBER, 1000, 1000, 1005}, 1002.26), ==, 1002.3);
    g_assert_cmpfloat(ed_knob_round(&(EdKnob){ED_KNOB_NUMBER, 1.234, 0, 5}, 1.2338), ==, 1.234);
    g_assert_cmpfloat(ed_knob_round(&(EdKnob){ED_KNOB_WHOLE, 1, 1, 4}, 2.6), ==, 3);
    g_assert_cmpfloat(ed_knob_round(&(EdKnob){ED_KNOB_DURATION, 60, 10, 600}, 130.4), ==, 130);
    g_assert_false(signbit(ed_knob_round(&(EdKnob){ED_KNOB_NUMBER, 1, -5, 5}, -0.0001)));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/search/only-the-strongest-lever-moves", test_only_the_strongest_lever_moves);
    g_test_add_func("/search/crosses-a-plain", test_crosses_a_plain);
    g_test_add_func("/search/noisy-aims-hold-on-other-seeds", test_noisy_aims_hold_on_other_seeds);
    g_test_add_func("/search/stop-gives-the-best-so-far", test_stop_gives_the_best_so_far);
    g_test_add_func("/search/rounds-as-people-write", test_rounds_as_people_write);
    return g_test_run();
}
