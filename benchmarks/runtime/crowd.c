/* The crowd of benchmarks/baselines, beside those baselines; and a crowd that sleeps. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

enum { TICKS = 7200 };

typedef struct Crowd {
    BkWorld *world;
    double object_bytes; /* each */
    size_t bytes_before_agents;
} Crowd;

static double uniform(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed / 4294967296.0;
}

static BkObjectId scatter(BkWorld *world, const char *definition, double side, uint32_t *seed) {
    double x = uniform(seed) * side;
    return place(world, definition, x, uniform(seed) * side);
}

static Crowd crowd_new(int agents) {
    g_autofree char *path = source_path("benchmarks/runtime/crowd");
    BkLibrary *library = open_library(path, NULL);
    Crowd crowd = {.world = open_world(library, NULL, 0)};
    bk_library_destroy(library);
    double side = sqrt(32.0 * agents);
    uint32_t seed = 1;
    size_t empty = bytes_in_use();
    for (int i = 0; i < 2 * agents; i++)
        scatter(crowd.world, (char[]){'t', 'y', 'p', 'e', (char)('0' + i % 8), 0}, side, &seed);
    crowd.bytes_before_agents = bytes_in_use();
    crowd.object_bytes = (double)(bytes_in_use() - empty) / (2.0 * agents);
    for (int i = 0; i < agents; i++) {
        BkObjectId agent = scatter(crowd.world, "person", side, &seed);
        for (int k = 0; k < 4; k++)
            set_need(crowd.world, agent, (char[]){'n', 'e', 'e', 'd', (char)('0' + k), 0}, 40 + 60 * uniform(&seed));
    }
    return crowd;
}

static double children_us(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e6 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* A baseline times itself by the wall clock. It gets the benefit of its processor time where that is less. */
static Timing run_baseline(const char *program, const char *script, int agents) {
    g_autofree char *count = g_strdup_printf("%d", agents), *output = NULL;
    const char *arguments[] = {program, script ? script : count, script ? count : NULL, NULL};
    double before = children_us();
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, NULL, NULL) ||
        !strstr(output, "mean_us="))
        return (Timing){0};
    double wall = g_ascii_strtod(strstr(output, "mean_us=") + strlen("mean_us="), NULL);
    return (Timing){.mean = fmin(wall, (children_us() - before) / TICKS),
                    .uses = g_ascii_strtoull(strstr(output, "uses=") + strlen("uses="), NULL, 10)};
}

static Timing run_crowd(int agents) {
    Crowd crowd = crowd_new(agents);
    Timing timing = run_ticks(crowd.world, TICKS);
    bk_world_destroy(crowd.world);
    return timing;
}

static void compare(int agents, int rounds, bool with_all) {
    Timing own = {.mean = INFINITY}, events = own;
    for (int round = 0; round < rounds; round++) {
        Timing a = run_crowd(agents), b = run_baseline(BASELINE_EVENTS, NULL, agents);
        own = a.mean < own.mean ? a : own;
        events = b.mean < events.mean ? b : events;
    }
    printf("The crowd, %d agents\n", agents);
    report("a tick", own.mean, "us", 0);
    report("time against events.c", own.mean / events.mean, "x", 0.5);
    report("completed uses differ from events.c's by", fabs((double)own.uses / (double)events.uses - 1) * 100, "%", 2);
    if (!with_all)
        return;
    report("grid.c's time against Beckon's", run_baseline(BASELINE_GRID, NULL, agents).mean / own.mean, "x", 0);
    g_autofree char *script = source_path("benchmarks/baselines/coroutines.lua");
    Timing lua = run_baseline("luajit", script, agents);
    if (lua.uses)
        report("LuaJIT's time against Beckon's", lua.mean / own.mean, "x", 0);
    else
        printf("  (install luajit to compare with coroutines.lua)\n");
}

void bench_crowd(void) {
    compare(10000, 5, true);
    compare(100000, 2, false);
}

void bench_million(void) {
    enum { AGENTS = 1000000 };
    Timing smaller = run_crowd(AGENTS / 10);
    Crowd crowd = crowd_new(AGENTS);
    Timing timing = run_ticks(crowd.world, TICKS);
    printf("The crowd, %d agents\n", AGENTS);
    report("a tick", timing.mean, "us", 0);
    report("cost per agent against 100,000 agents", timing.mean / 10 / smaller.mean, "x", 2);
    report("memory per agent, at the end, with its runs", (double)(bytes_in_use() - crowd.bytes_before_agents) / AGENTS,
           "bytes", 640);
    report("memory per object", crowd.object_bytes, "bytes", 256);
    bk_world_destroy(crowd.world);
}

/* Each is tired, beside a bed of its own, and is asleep after the first minute. */
static double tick_asleep(BkLibrary *library, int agents) {
    enum { STEPS = 20, STEP = 300 };
    BkWorld *world = open_world(library, NULL, 0);
    int side = (int)sqrt(agents) + 1;
    for (int i = 0; i < agents; i++) {
        int column = i % side, row = i / side;
        place(world, "bed", 4 * column, 4 * row);
        set_need(world, place(world, "sleeper", 4 * column, 4 * row + 1), "energy", 5 + 10.0 * i / agents);
    }
    run_ticks(world, 30);
    double start = now_us();
    for (int i = 0; i < STEPS * STEP; i++)
        must(bk_world_step(world, 1));
    double spent = now_us() - start;
    BkObjectId first[2];
    BkObjectInfo info;
    must(bk_world_objects(world, first, 2, &(uint32_t){0}));
    must(bk_object_info(world, first[1], &info, sizeof info));
    g_assert_true(info.mounted_on == first[0]);
    bk_world_destroy(world);
    return spent / (STEPS * STEP);
}

void bench_sleepers(void) {
    g_autofree char *path = source_path("benchmarks/runtime/dormitory");
    BkLibrary *library = open_library(path, NULL);
    double few = INFINITY, many = INFINITY;
    for (int round = 0; round < 5; round++) {
        many = fmin(many, tick_asleep(library, 100000));
        few = fmin(few, tick_asleep(library, 100));
    }
    printf("100,000 sleeping agents and their beds\n");
    report("a tick", many * 1000, "ns", 0);
    report("time against 100", many / few, "x", 0);
    bk_library_destroy(library);
}
