/* What recording and the link cost the town, and how soon a moment in a long recording is reached. */
#include "bench.h"
#include "link/protocol.h"
#include "link/socket.h"

#include <beckon/link.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

enum { HOUR = 60 * 30, BLOCK = 30, HOUR_OF_PLAY = 60 * 60 * 60, SNAPSHOT_TICKS = 3600 };

typedef enum Way { UNWATCHED, ALSO_UNWATCHED, RECORDED, ATTACHED, WAYS } Way;

typedef struct Walker {
    BkToken token;
    BkVector goal;
} Walker;

typedef struct Game {
    BkWorld *world;
    BkListener *listener;
    BkSocket editor;
    GArray *walkers, *moves; /* in step with each other, where the game does the walking */
    double time, bytes;
} Game;

static void measure_blocks(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                           double cutoff, double *distances) {
    (void)user, (void)agent, (void)cutoff;
    for (uint32_t i = 0; i < count; i++)
        distances[i] = fabs(points[i].x - origin->x) + fabs(points[i].y - origin->y);
}

/* As cheap as a game's walking can be, so that recording it weighs the most. */
static void walk(Game *game) {
    for (BkTask task; bk_world_next_task(game->world, &task, sizeof task);) {
        BkObjectInfo info;
        if (task.phase != BK_PHASE_CANCELLED && bk_object_info(game->world, task.agent, &info, sizeof info) == BK_OK) {
            g_array_append_vals(game->walkers, &(Walker){task.token, task.point}, 1);
            g_array_append_vals(game->moves, &(BkMove){task.agent, info.position, {0, 0, 0}}, 1);
        }
    }
    for (guint i = game->moves->len; i--;) {
        const Walker *walker = &g_array_index(game->walkers, Walker, i);
        BkMove *move = &g_array_index(game->moves, BkMove, i);
        move->facing = (BkVector){walker->goal.x - move->position.x, walker->goal.y - move->position.y, 0};
        double left = hypot(move->facing.x, move->facing.y), share = left > 0.6 ? 0.6 / left : 1;
        move->position.x += share * move->facing.x;
        move->position.y += share * move->facing.y;
        if (left < 1e-9) {
            bk_task_finish(game->world, walker->token, BK_SUCCEEDED, NULL);
            g_array_remove_index_fast(game->walkers, i);
            g_array_remove_index_fast(game->moves, i);
        }
    }
    must(bk_objects_move(game->world, (BkMove *)game->moves->data, game->moves->len));
}

static void drain(Game *game) {
    static char bytes[1 << 16];
    for (ptrdiff_t size; game->listener && (size = bk_socket_receive(game->editor, bytes, sizeof bytes)) > 0;)
        game->bytes += (double)size;
}

static void attach(Game *game) {
    BkListenerDef def = {.size = sizeof def, .name = "Benchmark", .snapshot_ticks = UINT32_MAX, .patience = 1e6};
    must(bk_listener_create(&def, &game->listener));
    BkListenerInfo info;
    must(bk_listener_info(game->listener, &info, sizeof info));
    g_autofree char *greeting = g_strconcat(BK_GREETING, info.token, NULL);
    g_assert_null(bk_socket_connect("127.0.0.1", info.port, &game->editor));
    while (!bk_socket_send(game->editor, greeting, BK_GREETING_SIZE))
        continue;
    for (double before = -1; game->bytes == 0 || game->bytes > before; drain(game)) {
        before = game->bytes;
        bk_listener_poll(game->listener, game->world);
        g_usleep(1000);
    }
    game->bytes = 0;
}

/* The editor's reading is not the game's cost. */
static void play_block(Game *game) {
    for (int tick = 0; tick < BLOCK; tick++, drain(game)) {
        double start = now_us();
        bk_listener_poll(game->listener, game->world);
        must(bk_world_step(game->world, 1));
        for (BkEvent event; bk_world_next_event(game->world, &event, sizeof event);)
            continue;
        if (game->moves)
            walk(game);
        game->time += now_us() - start;
    }
}

static GBytes *save_town(int columns, int rows) {
    BkWorld *town = town_new(PLAIN, columns, rows, 1);
    size_t size;
    must(bk_world_save(town, NULL, 0, &size));
    void *bytes = g_malloc(size);
    must(bk_world_save(town, bytes, size, &size));
    bk_world_destroy(town);
    return g_bytes_new_take(bytes, size);
}

static Game open_game(BkLibrary *library, GBytes *save, bool walks) {
    Game game = {.editor = BK_NO_SOCKET};
    BkWorldDef def = {
        .size = sizeof def, .host_tasks = walks ? BK_TASK_WALK : 0, .distance = walks ? measure_blocks : NULL};
    must(bk_world_create(library, &def, &game.world));
    must(bk_world_load(game.world, g_bytes_get_data(save, NULL), g_bytes_get_size(save)));
    if (walks) {
        game.walkers = g_array_new(false, false, sizeof(Walker));
        game.moves = g_array_new(false, false, sizeof(BkMove));
    }
    return game;
}

static void close_game(Game *game) {
    bk_listener_destroy(game->listener, game->world);
    bk_socket_close(&game->editor);
    bk_world_destroy(game->world);
    g_clear_pointer(&game->walkers, g_array_unref);
    g_clear_pointer(&game->moves, g_array_unref);
}

/* The worlds take turns, so that whatever else the machine does weighs on all alike. */
static void compare(int columns, int rows, bool walks, int ticks) {
    BkLibrary *library = town_library(PLAIN, columns, rows);
    g_autoptr(GBytes) save = save_town(columns, rows);
    Game games[WAYS];
    for (Way way = 0; way < WAYS; way++) {
        games[way] = open_game(library, save, walks);
        play_block(&games[way]); /* in which everyone decides */
        games[way].time = 0;
    }
    BkWorld *recorded = games[RECORDED].world;
    must(bk_world_start_recorder(recorded, &(BkRecorderDef){sizeof(BkRecorderDef), UINT32_MAX, 1 << 30, 0, 0}));
    attach(&games[ATTACHED]);
    for (int block = 0; block < ticks / BLOCK * WAYS; block++)
        play_block(&games[(block + block / WAYS) % WAYS]);
    double plain = (games[UNWATCHED].time + games[ALSO_UNWATCHED].time) / 2, snapshot = G_MAXDOUBLE;
    for (int round = 0; round < 5; round++) {
        double start = now_us();
        must(bk_world_snapshot(recorded));
        snapshot = MIN(snapshot, now_us() - start);
    }
    printf("A town of %d colonists%s\n", columns * rows * 20,
           walks ? ", with the game's own walking and distances" : "");
    report("a tick, unwatched", plain / ticks, "us", 0);
    report("one unwatched world against another", games[ALSO_UNWATCHED].time / games[UNWATCHED].time, "x", 0);
    report("with the flight recorder", games[RECORDED].time / plain, "x", 1.1);
    report("with an editor attached, and a poll in every tick", games[ATTACHED].time / plain, "x", 1.1);
    report("which adds", (games[ATTACHED].time - plain) / ticks, "us", 0);
    report("the stream, a tick", games[ATTACHED].bytes / ticks, "bytes", 0);
    report("a snapshot", snapshot / 1e3, "ms", 0);
    for (Way way = 0; way < WAYS; way++)
        close_game(&games[way]);
    bk_library_destroy(library);
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* To the last tick before a snapshot, which is the furthest from any. The real command reads the whole file first. */
static double seek(const char *path, int tick) {
    g_autofree char *after = g_strdup_printf("%dm", tick / 30);
    const char *line[] = {BECKON_COMMAND, "explain", path, "--agent", "ada_0", "--after", after, NULL};
    double start = children_seconds();
    int status;
    g_assert_true(
        g_spawn_sync(NULL, (char **)line, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL) &&
        !status);
    return children_seconds() - start;
}

static void record_an_hour(bool walks) {
    BkLibrary *library = town_library(PLAIN, 5, 2);
    g_autoptr(GBytes) save = save_town(5, 2);
    Game game = open_game(library, save, walks);
    size_t before = bytes_in_use(), size;
    must(bk_world_start_recorder(game.world, NULL));
    size_t taken = bytes_in_use() - before;
    must(bk_world_start_stream(game.world, NULL));
    g_autofree char *folder = g_dir_make_tmp("beckon-run-XXXXXX", NULL), *path = g_build_filename(folder, "hour", NULL);
    FILE *file = fopen(path, "wb");
    for (int tick = 0; tick < HOUR_OF_PLAY; tick += BLOCK) {
        play_block(&game);
        for (char bytes[1 << 16]; bk_world_read_stream(game.world, bytes, sizeof bytes, &size) == BK_OK && size;)
            fwrite(bytes, 1, size, file);
    }
    double all = (double)ftell(file), worst = 0;
    fclose(file);
    must(bk_world_save_recording(game.world, NULL, 0, &size));
    for (int tick = SNAPSHOT_TICKS; tick <= HOUR_OF_PLAY; tick += 19 * SNAPSHOT_TICKS) {
        double seconds = seek(path, tick);
        worst = MAX(worst, seconds);
    }
    printf("An hour at 60 ticks a second, of 200 colonists%s\n",
           walks ? ", with the game's own walking and distances" : "");
    report("the recording", all / 1e6, "MB", 0);
    report("reading it, going to a tick and explaining: the longest", worst, "s", 1);
    report("the flight recorder takes, with malloc's rounding", (double)taken / (1 << 20), "MiB", 0);
    report("and holds about", MIN(60, 60 * (double)size / all), "min", 0);
    remove_folder(folder);
    close_game(&game);
    bk_library_destroy(library);
}

void bench_recording(void) {
    for (int walks = 0; walks < 2; walks++) {
        compare(20, 25, walks, HOUR);
        compare(5, 2, walks, 12 * HOUR);
        record_an_hour(walks);
    }
}
