/* A game's worst frames in the town: steps with a budget, building, saving and loading. */
#include "bench.h"

#include <stdio.h>

enum { COLUMNS = 20, ROWS = 25, BUDGET = 1000, HOUR = 60 * 30, ROUNDS = 5, LARGE_FLOOR = 1024, LONGEST_SIDE = 4096 };

static double goal = 2; /* milliseconds: 2.5 times the mean tick of 1.0.0, which is measured if that is given */

typedef struct Calls {
    guint count;
    double worst, all; /* milliseconds */
} Calls;

/* Reading the events is the game's work, which it can spread as it likes. */
static Calls step_by_parts(BkWorld *world, int ticks) {
    Calls calls = {0};
    for (BkBool is_whole; ticks; ticks -= is_whole, calls.count++) {
        double start = now_us();
        must(bk_world_step_part(world, BUDGET, &is_whole));
        double time = (now_us() - start) / 1e3;
        calls.worst = MAX(calls.worst, time);
        calls.all += time;
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
            if (event.kind == BK_EVENT_ERROR)
                g_error("%s", event.text);
    }
    return calls;
}

/* Down the middle, through the corridors that are walked most. Returns the milliseconds of the call. */
static double build_wall(BkWorld *world, uint8_t tile, uint32_t gap) {
    BkFloorInfo floor;
    bk_world_floor(world, 0, &floor, sizeof floor);
    uint8_t tiles[LONGEST_SIDE];
    memset(tiles, tile, floor.height);
    double start = now_us();
    must(bk_world_set_tiles(world, floor.z, floor.width / 2 + 16, gap, 1, floor.height - gap, tiles,
                            floor.height - gap));
    return (now_us() - start) / 1e3;
}

static void report_worst(const char *what, double building, Calls calls) {
    report(what, MAX(building, calls.worst), "ms", goal);
}

/* Every 50th colonist, to a toilet at the other end of the town. */
static void send_far(BkWorld *world) {
    uint32_t count, colonists = 0;
    must(bk_world_objects(world, NULL, 0, &count));
    g_autofree BkObjectId *objects = g_new(BkObjectId, count);
    must(bk_world_objects(world, objects, count, &(uint32_t){0}));
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.interaction = "use";
    for (uint32_t i = 0; i < count; i++) {
        BkObjectInfo first, last;
        must(bk_object_info(world, objects[i], &first, sizeof first));
        must(bk_object_info(world, objects[count - 1 - i], &last, sizeof last));
        if (g_str_equal(last.definition, "toilet"))
            request.object = objects[count - 1 - i];
        if (first.is_agent && request.object && colonists++ % 50 == 0)
            must(bk_agent_order(world, objects[i], &request));
    }
}

static void bench_saving(BkWorld *world, BkLibrary *library) {
    double measuring = G_MAXDOUBLE, saving = G_MAXDOUBLE, loading = G_MAXDOUBLE, reloading = G_MAXDOUBLE;
    size_t size;
    for (int round = 0; round < ROUNDS; round++) {
        double times[5] = {now_us()};
        must(bk_world_save(world, NULL, 0, &size));
        times[1] = now_us();
        g_autofree void *bytes = g_malloc(size);
        must(bk_world_save(world, bytes, size, &size));
        times[2] = now_us();
        must(bk_world_load(world, bytes, size));
        times[3] = now_us();
        must(bk_world_reload(world, library));
        times[4] = now_us();
        measuring = MIN(measuring, times[1] - times[0]);
        saving = MIN(saving, times[2] - times[1]);
        loading = MIN(loading, times[3] - times[2]);
        reloading = MIN(reloading, times[4] - times[3]);
    }
    report("a save: its size", (double)size / 1e6, "MB", 0);
    report("measuring it", measuring / 1e3, "ms", 0);
    report("saving", saving / 1e3, "ms", 0);
    report("loading", loading / 1e3, "ms", 0);
    report("reloading", reloading / 1e3, "ms", 0);
}

static double add_floor(BkWorld *world, double z, uint32_t side) {
    g_autofree uint8_t *tiles = g_malloc((gsize)side * side);
    for (uint32_t i = 0; i < side * side; i++)
        tiles[i] = (i % side % 16 == 0 && i / side % 16 != 8) || (i / side % 16 == 0 && i % side % 16 != 8);
    double start = now_us();
    must(bk_world_set_floor(world, z, side, side, tiles, side * side));
    return (now_us() - start) / 1e3;
}

void bench_frames(void) {
    if (other_library)
        goal = 2.5 * tick_with_other_library() / 1e3;
    BkLibrary *library = town_library(PLAIN, COLUMNS, ROWS);
    BkWorld *world = town_new(PLAIN, COLUMNS, ROWS, 1);
    printf("The town, stepped with a budget of %d: the longest call\n", BUDGET);
    Calls first = step_by_parts(world, 1);
    report_worst("in the first tick", 0, first);
    report("which takes so many calls", first.count, "", 0);
    report("of a mean length of", first.all / first.count, "ms", 0);
    report_worst("in the next two hours", 0, step_by_parts(world, 2 * HOUR));
    double building = build_wall(world, BK_TILE_WALL, 12);
    report_worst("after a wall is built across it but for one end", building, step_by_parts(world, HOUR / 6));
    building = build_wall(world, BK_TILE_WALL, 0);
    report_worst("after the wall is closed", building, step_by_parts(world, HOUR / 6));
    report("adding a floor of 1,024 by 1,024", add_floor(world, 3, LARGE_FLOOR), "ms", goal);
    report_worst("in the ticks after that", 0, step_by_parts(world, HOUR / 60));
    must(bk_world_remove_floor(world, 3));
    bench_saving(world, library);
    report_worst("in the ticks after a load", 0, step_by_parts(world, HOUR / 6));
    build_wall(world, BK_TILE_FLOOR, 0);
    building = build_wall(world, BK_TILE_WALL, 12);
    send_far(world);
    report_worst("after 200 are ordered round a new wall", building, step_by_parts(world, HOUR / 6));
    bk_world_destroy(world);
    bk_library_destroy(library);
}
