/* A game's frame in C, for the bindings to be measured against: a tick of 2,000 agents, its events, their positions.
 * Takes the crowd's package, and writes the save from which every binding starts. Prints microseconds a frame. */
#include <beckon/beckon.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { AGENTS = 2000, WARM_TICKS = 3000, ROUNDS = 150, FRAMES = 50 };

static void must(BkResult result) {
    if (result != BK_OK) {
        fprintf(stderr, "frame: %s\n", bk_result_text(result));
        exit(1);
    }
}

static double uniform(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed / 4294967296.0;
}

static BkObjectId scatter(BkWorld *world, const char *definition, uint32_t *seed) {
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = definition;
    placement.position.x = uniform(seed) * sqrt(32.0 * AGENTS);
    placement.position.y = uniform(seed) * sqrt(32.0 * AGENTS);
    BkObjectId object;
    must(bk_object_create(world, &placement, &object));
    return object;
}

static void populate(BkWorld *world, BkObjectId *agents) {
    uint32_t seed = 1;
    for (int i = 0; i < 2 * AGENTS; i++)
        scatter(world, (char[]){'t', 'y', 'p', 'e', (char)('0' + i % 8), 0}, &seed);
    for (int i = 0; i < AGENTS; i++) {
        agents[i] = scatter(world, "person", &seed);
        for (int k = 0; k < 4; k++)
            must(bk_object_set(world, agents[i], (char[]){'n', 'e', 'e', 'd', (char)('0' + k), 0},
                               &(BkValue){.type = BK_NUMBER, .number = 40 + 60 * uniform(&seed)}));
    }
    must(bk_world_step(world, WARM_TICKS));
}

static double now_us(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double time_frames(BkWorld *world, const BkObjectId *agents) {
    static BkVector positions[AGENTS];
    double start = now_us();
    for (int frame = 0; frame < FRAMES; frame++) {
        must(bk_world_step(world, 1));
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
            continue;
        must(bk_objects_positions(world, agents, AGENTS, 0, positions, NULL));
    }
    return (now_us() - start) / FRAMES;
}

int main(int argc, char **argv) {
    static BkObjectId agents[AGENTS];
    static char save[1 << 24];
    BkLibrary *library = bk_library_create(NULL);
    BkWorld *world;
    size_t size;
    must(argc == 3 ? bk_library_add_file(library, argv[1]) : BK_ERROR_ARGUMENT);
    must(bk_library_link(library));
    must(bk_world_create(library, NULL, &world));
    populate(world, agents);
    must(bk_world_save(world, save, sizeof save, &size));
    FILE *file = fopen(argv[2], "wb");
    must(file && fwrite(save, 1, size, file) == size && fclose(file) == 0 ? BK_OK : BK_ERROR_FILE);

    must(bk_world_load(world, save, size));
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        best = fmin(best, time_frames(world, agents));
    printf("%.1f\n", best);
    bk_world_destroy(world);
    bk_library_destroy(library);
    return 0;
}
