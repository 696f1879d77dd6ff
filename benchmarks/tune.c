/* How often, and at what cost, tuning meets the tavern's aims again after five of its numbers are put wrong. */
#include "core/tune/tune.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { DISTURBANCES = 10, WRONG_NUMBERS = 5, SEEDS = 10 };

/* The numbers that bear on the aims, with the ranges that a designer might allow. */
static const char *const LEVERS[] = {
    "(world)/ale_price=1..8",   "(world)/stew_price=1..12",
    "(world)/room_price=4..30", "road/pace=6..40",
    "guest/purse=10..60",       "thirst/per_hour=-50..-10",
    "hunger/per_hour=-25..-3",  "table/drink/thirst=20..80",
    "table/dine/hunger=20..90", "have_an_ale/drink/over=4m..30m",
};

typedef struct Totals {
    guint met, most_candidates;
    double processor, wall; /* seconds */
} Totals;

static void require(const void *result, const GError *error) {
    if (!result) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

/* Picks five levers, and gives each a value from anywhere in its range. */
static GArray *disturb(EdProject *project, GRand *random) {
    g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
    g_autoptr(GError) error = NULL;
    GArray *freedoms = g_array_new(FALSE, FALSE, sizeof(EdFreedom));
    while (freedoms->len < WRONG_NUMBERS) {
        const char *lever = LEVERS[g_rand_int_range(random, 0, G_N_ELEMENTS(LEVERS))];
        require(ed_freedoms_add(freedoms, numbers, lever, &error) ? freedoms : NULL, error);
    }
    for (guint i = 0; i < freedoms->len; i++) {
        EdFreedom *freedom = &g_array_index(freedoms, EdFreedom, i);
        ed_number_set(&freedom->number, round(g_rand_double_range(random, freedom->low, freedom->high)));
        freedom->number.value = ed_number_get(&freedom->number);
    }
    return freedoms;
}

/* False if the disturbance did no harm, and so does not count. */
static bool tune_once(const char *package, GRand *random, Totals *totals) {
    g_autoptr(GError) error = NULL;
    g_autoptr(EdProject) project = ed_project_open(package, NULL, &error);
    require(project, error);
    g_autoptr(GArray) freedoms = disturb(project, random);
    EdTuneOptions options = {.first_seed = 1, .seed_count = SEEDS};
    g_autoptr(EdTuner) tuner = ed_tuner_new(project, freedoms, &options, &error);
    require(tuner, error);

    clock_t processor = clock();
    gint64 wall = g_get_monotonic_time();
    g_autoptr(EdTuning) tuning = ed_tuner_run(tuner, NULL, &error);
    require(tuning, error);
    if (tuning->is_met && !tuning->change_count)
        return false;
    double seconds = (double)(clock() - processor) / CLOCKS_PER_SEC;
    totals->processor += seconds;
    totals->wall += (double)(g_get_monotonic_time() - wall) / G_USEC_PER_SEC;
    totals->met += tuning->is_met;
    totals->most_candidates = MAX(totals->most_candidates, tuning->tried);
    guint missed = 0;
    for (guint i = 0; i < tuning->aims->len; i++)
        missed += ed_range_miss(g_array_index(tuning->aims, EdTunedAim, i).range,
                                g_array_index(tuning->aims, EdTunedAim, i).before) > 0;
    printf("%-7s %11u %11u %8u %12.1f\n", tuning->is_met ? "met" : "MISSED", missed, tuning->tried,
           tuning->change_count, seconds);
    fflush(stdout);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("Usage: bench-tune TAVERN [SEED]\n", stderr);
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(argc > 2 ? (guint32)g_ascii_strtoull(argv[2], NULL, 10) : 1);
    Totals totals = {0};
    puts("result  aims missed  candidates  changes  processor s");
    for (guint done = 0; done < DISTURBANCES;)
        done += tune_once(argv[1], random, &totals);
    printf("%u of %d met, in at most %u candidates; %.2f of %u cores busy\n", totals.met, DISTURBANCES,
           totals.most_candidates, totals.processor / totals.wall, g_get_num_processors());
    return 0;
}
