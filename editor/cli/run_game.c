/* `beckon run --record` and `--listen`: the run as a game that records, or lets the editor in. */
#include "cli/run.h"

#include "record/wire.h"

#include <signal.h>

enum { FRAME = 5 * G_TIME_SPAN_MILLISECOND, GAME_MINUTE = G_TIME_SPAN_SECOND, MOUTHFUL = 1 << 16 };

static volatile sig_atomic_t is_interrupted;

static void on_interrupt(int signal) {
    (void)signal;
    is_interrupted = true;
}

static void pass_on_news(CliGame *game) {
    BkListenerInfo info;
    bk_listener_info(game->listener, &info, sizeof info);
    if (info.news_count != game->news_count)
        fprintf(stderr, "beckon: %s\n", info.news);
    game->news_count = info.news_count;
}

CliStatus cli_game_listen(CliGame *game, const char *package, uint32_t port) {
    g_autofree char *path = ed_absolute_path(package), *base = g_filename_display_basename(path);
    g_autofree char *name = g_strdup_printf("%s (beckon run)", base);
    BkListenerDef def = {.size = sizeof def, .port = port, .name = name};
    BkResult result = bk_listener_create(&def, &game->listener);
    if (result != BK_OK) {
        BkListenerInfo info = {.news = bk_result_text(result)};
        bk_listener_info(game->listener, &info, sizeof info);
        return cli_error(CLI_USAGE, "%c%s", g_ascii_tolower(*info.news), info.news + 1);
    }
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    pass_on_news(game);
    return CLI_OK;
}

CliStatus cli_game_record(CliGame *game, BkWorld *world) {
    BkRecorderDef def = {.size = sizeof def, .memory = BK_MAX_RECORDING_BYTES};
    if (bk_world_start_file(world, &def) != BK_OK)
        return cli_error(CLI_FAILED, "cannot record: %s", bk_world_error(world));
    game->recording = g_byte_array_new();
    return CLI_OK;
}

static bool collect(CliGame *game, BkWorld *world) {
    guint8 bytes[MOUTHFUL];
    for (size_t size = 1; size && !game->failure; g_byte_array_append(game->recording, bytes, (guint)size))
        if (bk_world_read_file(world, bytes, sizeof bytes, &size) != BK_OK)
            game->failure = g_strdup(bk_world_error(world));
        else if (game->recording->len + size > BK_MAX_RECORDING_BYTES)
            game->failure = g_strdup("It has reached the limit of 2 GiB; record a shorter time");
    return !game->failure;
}

/* A world that is slow, or was paused, does not hurry to catch up. */
static bool wait_for_tick(CliGame *game, BkWorld *world) {
    fflush(stdout);
    for (; !is_interrupted; g_usleep(FRAME)) {
        bk_listener_poll(game->listener, world);
        pass_on_news(game);
        gint64 now = g_get_monotonic_time();
        if (now >= game->next_tick && !bk_world_is_paused(world)) {
            game->next_tick =
                MAX(game->next_tick, now - 2 * (gint64)FRAME) + GAME_MINUTE / cli_world_info(world).ticks_per_minute;
            return true;
        }
    }
    return false;
}

bool cli_game_tend(BkWorld *world, void *user) {
    CliGame *game = user;
    return (!game->recording || collect(game, world)) && (!game->listener || wait_for_tick(game, world));
}

CliStatus cli_game_write_recording(CliGame *game, BkWorld *world, const char *path) {
    bool is_whole = collect(game, world);
    CliStatus status = cli_write_file(path, game->recording->data, game->recording->len);
    if (status != CLI_OK || is_whole)
        return status;
    return cli_error(CLI_FAILED, "the run and its recording end early. %s", game->failure);
}

void cli_game_close(CliGame *game, BkWorld *world) {
    bk_listener_destroy(game->listener, world);
    g_clear_pointer(&game->recording, g_byte_array_unref);
    g_free(game->failure);
}
