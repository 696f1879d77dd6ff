/* Runs the runtime's benchmarks: those named, or all. docs/performance.md has the method. */
#include "bench.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <time.h>

const char *other_library;

double now_us(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

void must(BkResult result) {
    if (result != BK_OK)
        g_error("%s", bk_result_text(result));
}

char *source_path(const char *relative) {
    return g_build_filename(SOURCE_ROOT, relative, NULL);
}

BkLibrary *open_library(const char *first, const char *second) {
    BkLibrary *library = bk_library_create(&(BkAllocator){count_bytes, NULL});
    bk_library_add_file(library, first);
    if (second)
        bk_library_add_file(library, second);
    BkDiagnostic problem;
    if (bk_library_link(library) != BK_OK && bk_library_diagnostic(library, 0, &problem, sizeof problem))
        g_error("%s:%u: %s", problem.file, problem.line, problem.message);
    return library;
}

BkWorld *open_world(BkLibrary *library, const char *scene, uint32_t decisions_per_tick) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene;
    def.decisions_per_tick = decisions_per_tick;
    BkWorld *world;
    must(bk_world_create(library, &def, &world));
    return world;
}

static guint64 read_events(BkWorld *world) {
    guint64 uses = 0;
    BkEvent event;
    while (bk_world_next_event(world, &event, sizeof event)) {
        uses += event.kind == BK_EVENT_FINISHED;
        if (event.kind == BK_EVENT_ERROR)
            g_error("%s", event.text);
    }
    return uses;
}

BkObjectId place(BkWorld *world, const char *definition, double x, double y) {
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = definition;
    placement.position = (BkVector){x, y, 0};
    BkObjectId object;
    must(bk_object_create(world, &placement, &object));
    read_events(world);
    return object;
}

void set_need(BkWorld *world, BkObjectId agent, const char *need, double value) {
    must(bk_object_set(world, agent, need, &(BkValue){.type = BK_NUMBER, .number = value}));
}

Timing run_ticks(BkWorld *world, uint32_t ticks) {
    Timing timing = {0};
    double start = now_us(), before = start;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        must(bk_world_step(world, 1));
        timing.uses += read_events(world);
        double after = now_us();
        if (!tick)
            timing.first = after - before;
        else
            timing.worst = MAX(timing.worst, after - before);
        before = after;
    }
    timing.mean = (before - start) / ticks;
    return timing;
}

double time_ticks(BkWorld *world, uint32_t ticks) {
    read_events(world);
    double start = now_us();
    for (uint32_t tick = 0; tick < ticks; tick++) {
        must(bk_world_step(world, 1));
        read_events(world);
    }
    return (now_us() - start) / ticks;
}

void remove_folder(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_folder(inner);
    }
    g_remove(path);
}

void report(const char *what, double figure, const char *unit, double goal) {
    printf("  %-66s %8.2f %-6s", what, figure, unit);
    if (goal > 0)
        printf(" goal %-6g %s", goal, figure <= goal ? "met" : "MISSED");
    printf("\n");
    fflush(stdout);
}

void report_growth(const char *what, double small, double large, double goal) {
    g_autofree char *label = g_strdup_printf("%s: %.1f us a tick", what, small);
    report(label, large / small, "times", goal);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } all[] = {{"crowd", bench_crowd},       {"million", bench_million},       {"sleepers", bench_sleepers},
               {"town", bench_town},         {"frames", bench_frames},         {"growth", bench_growth},
               {"crowding", bench_crowding}, {"conditions", bench_conditions}, {"catalogue", bench_catalogue},
               {"loading", bench_loading},   {"recording", bench_recording}};
    if (argc == 2 && g_str_equal(argv[1], TOWN_TICK))
        return print_town_tick();
    if (argc > 2 && g_str_equal(argv[1], "--against")) {
        other_library = argv[2];
        argc -= 2, argv += 2;
    }
    int known = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (argc == 1 || g_strv_contains((const char *const *)argv + 1, all[i].name)) {
            all[i].run();
            known++;
        }
    if (known >= argc - 1)
        return 0;
    fputs("usage: bench-runtime [--against OTHER/libbeckon.so]", stderr);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        fprintf(stderr, " [%s]", all[i].name);
    fputs("\n", stderr);
    return 2;
}
