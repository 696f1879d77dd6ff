/* Ten times as much of each kind of ordinary content, at the same density: how many times as long does it take? */
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { TICKS = 3600, ROUNDS = 3 };

typedef struct Kind {
    const char *what;
    const char *agent, *object; /* `object` may be null */
    const char *need;           /* which starts at random; may be null */
    int agents, objects;        /* of the smaller world */
} Kind;

static const Kind KINDS[] = {
    {"jobs at one object each", "worker", "plot", NULL, 300, 600},
    {"jobs that any object may serve", "worker", "depot", NULL, 300, 300},
    {"jobs that nobody can serve, up to 100,000", "worker", "ruin", NULL, 100, 10000},
    {"effects, timed and on a threshold", "drinker", "cask", "cheer", 300, 300},
    {"signals within a radius", "crier", NULL, NULL, 300, 0},
    {"signals from everyone to everyone", "gossip", NULL, NULL, 300, 0},
    {"items that age", "cook", NULL, NULL, 300, 0},
    {"gatherings", "guest", "cards", "fun", 300, 60},
};

static double time_of(BkLibrary *library, const Kind *kind, int times) {
    g_autoptr(GRand) rand = g_rand_new_with_seed((guint32)times);
    BkWorld *world = open_world(library, NULL, 0);
    double side = 10 * sqrt(kind->agents * times);
    for (int i = 0; i < (kind->objects + kind->agents) * times; i++) {
        bool is_agent = i >= kind->objects * times;
        double x = g_rand_double(rand) * side, y = g_rand_double(rand) * side;
        BkObjectId placed = place(world, is_agent ? kind->agent : kind->object, x, y);
        if (is_agent && kind->need)
            set_need(world, placed, kind->need, g_rand_double(rand) * 100);
    }
    double mean = time_ticks(world, TICKS);
    bk_world_destroy(world);
    return mean;
}

void bench_growth(void) {
    g_autofree char *path = source_path("benchmarks/runtime/growth");
    BkLibrary *library = open_library(path, NULL);
    puts("Ten times the agents and objects, for two hours");
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        double small = INFINITY, large = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            small = fmin(small, time_of(library, &KINDS[i], 1));
            large = fmin(large, time_of(library, &KINDS[i], 10));
        }
        report_growth(KINDS[i].what, small, large, 15);
    }
    bk_library_destroy(library);
}
