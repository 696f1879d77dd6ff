/* `beckon run`: simulates a scene. */
#include "cli/run.h"

#include "cli/recording.h"

static const gsize largest_save = (gsize)2047 << 20;

typedef struct Options {
    char *scene, *duration, *seed, *save, *load, *record, *port;
    gboolean all_events;
} Options;

static void clear_options(Options *options) {
    g_free(options->scene);
    g_free(options->duration);
    g_free(options->seed);
    g_free(options->save);
    g_free(options->load);
    g_free(options->record);
    g_free(options->port);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static CliStatus load_world(BkLibrary *library, const Options *options, BkWorld **world) {
    g_autoptr(GBytes) save = NULL;
    CliStatus status = cli_read_file(options->load, largest_save, &save);
    if (status != CLI_OK)
        return status;
    BkResult result = bk_world_create(library, NULL, world);
    if (result != BK_OK)
        return cli_error(CLI_FAILED, "%s", bk_result_text(result));
    if (bk_world_load(*world, g_bytes_get_data(save, NULL), g_bytes_get_size(save)) != BK_OK)
        return cli_error(CLI_FAILED, "cannot load %s: %s", options->load, bk_world_error(*world));

    BkSceneInfo scene;
    if (options->scene && bk_world_scene(*world, &scene) && !g_str_equal(scene.id, options->scene))
        return cli_error(CLI_USAGE, "%s was saved in the scene '%s', not '%s'; leave out --scene", options->load,
                         scene.id, options->scene);
    if (options->seed)
        fputs("beckon: warning: --seed has no effect, as a save brings its own\n", stderr);
    return CLI_OK;
}

static CliStatus save_world(const BkWorld *world, const char *path) {
    size_t size = 0;
    BkResult result = bk_world_save(world, NULL, 0, &size);
    g_autofree void *bytes = g_malloc(size);
    if (bytes)
        result = bk_world_save(world, bytes, size, &size);
    if (result != BK_OK)
        return cli_error(CLI_FAILED, "cannot save the world: %s", bk_result_text(result));
    return cli_write_file(path, bytes, size);
}

static CliStatus play(BkWorld *world, double minutes, CliGame *game, CliAudience *audience) {
    if (audience->wants_profile && bk_world_start_profile(world) != BK_OK)
        return cli_error(CLI_FAILED, "%s", bk_world_error(world));
    cli_audience_start(audience, world, minutes);
    CliStatus status;
    if (game->listener || game->recording)
        status = cli_advance_tended(world, minutes, (CliTender){cli_game_tend, game, game->listener != NULL},
                                    cli_audience_hear, audience);
    else if (audience->wants_state || audience->wants_profile)
        status = cli_advance_briskly(world, minutes, cli_audience_hear, audience);
    else
        status = cli_advance(world, minutes, cli_audience_hear, audience);
    cli_audience_finish(audience, world, status == CLI_OK);
    return status;
}

/* GLib would take a package that follows --listen for its port. */
static GStrv with_port(char **arguments) {
    GStrv all = g_strdupv(arguments);
    for (GStrv each = all; *each && !g_str_equal(*each, "--"); each++)
        if (g_str_equal(*each, "--listen") && !(each[1] && *each[1] && !each[1][strspn(each[1], "0123456789")])) {
            g_free(*each);
            *each = g_strdup("--listen=0");
        }
    return all;
}

static CliStatus check_paths(const CliCommand *command, const Options *options, char **paths) {
    if (cli_is_recording(paths[0]))
        return cli_usage_error(command, "%s is a recording: play it with `beckon replay`", paths[0]);
    char *more[] = {options->load, NULL};
    if ((options->save && cli_check_output(options->save, ED_FILE_SAVE, paths, more) != CLI_OK) ||
        (options->record && cli_check_output(options->record, ED_FILE_RECORDING, paths, more) != CLI_OK))
        return CLI_USAGE;
    if (!options->save || !options->record)
        return CLI_OK;
    g_autofree char *save = ed_output_destination(options->save), *record = ed_output_destination(options->record);
    return g_str_equal(save, record) ? cli_usage_error(command, "--save and --record name the same file") : CLI_OK;
}

static CliStatus run(const CliCommand *command, char **arguments) {
    g_auto(Options) options = {0};
    CliAudience audience = {0};
    const GOptionEntry entries[] = {
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &options.scene, "The scene [the package's own]", "ID"},
        {"for", 0, 0, G_OPTION_ARG_FILENAME, &options.duration, "Game time to run, as 90m or 2d [the scene's length]",
         "DURATION"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &options.seed, "The random seed [the scene's]", "N"},
        {"save", 0, 0, G_OPTION_ARG_FILENAME, &options.save, "Save the world at the end", "FILE"},
        {"load", 0, 0, G_OPTION_ARG_FILENAME, &options.load, "Go on from a saved world", "FILE"},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &options.record, "Also write a recording, as NAME.beckon-run", "FILE"},
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &options.port,
         "Run a game minute a second, for the editor to attach; the port may be left out", "PORT"},
        CLI_TELLING_OPTIONS(&audience, &options.all_events),
        {"profile", 0, 0, G_OPTION_ARG_NONE, &audience.wants_profile,
         "Print which objects, graphs and conditions cost most", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) line = with_port(arguments);
    g_auto(GStrv) paths = cli_parse(command, line, entries, 1, CLI_ANY_NUMBER);
    double minutes = 60;
    guint64 seed = 0, port = 0;
    if (!paths || !cli_read_duration(command, "--for", options.duration, &minutes) ||
        !cli_read_number(command, "--seed", options.seed, G_MAXUINT64, &seed) ||
        (g_strcmp0(options.port, "0") != 0 && !cli_read_number(command, "--listen", options.port, G_MAXUINT16, &port)))
        return CLI_USAGE;
    if (audience.wants_events && (audience.wants_state || audience.wants_profile))
        return cli_usage_error(command, "--events cannot go with %s", audience.wants_state ? "--json" : "--profile");
    if (check_paths(command, &options, paths) != CLI_OK)
        return CLI_USAGE;

    g_autoptr(BkLibrary) library = NULL;
    g_autoptr(BkWorld) world = NULL;
    CliStatus status = cli_link(paths, &library);
    if (status == CLI_OK)
        status = options.load ? load_world(library, &options, &world)
                              : cli_start_world(library, options.scene, seed, &world);
    if (status != CLI_OK)
        return status;

    if (options.all_events)
        bk_world_want_events(world, 0, true);
    BkSceneInfo scene;
    if (!options.duration)
        minutes = options.port ? -1 : bk_world_scene(world, &scene) ? scene.length : minutes;
    CliGame game = {0};
    if (options.record)
        status = cli_game_record(&game, world);
    if (status == CLI_OK && options.port)
        status = cli_game_listen(&game, paths[g_strv_length(paths) - 1], (uint32_t)port);
    if (status == CLI_OK)
        status = play(world, minutes, &game, &audience);
    /* Failed output ends the run early, and files from then would be of the wrong tick. */
    if (status == CLI_OK && options.record && !ferror(stdout))
        status = cli_game_write_recording(&game, world, options.record);
    if (status == CLI_OK && options.save && !ferror(stdout))
        status = save_world(world, options.save);
    cli_game_close(&game, world);
    return cli_audience_verdict(&audience, status);
}

const CliCommand cli_run_command = {
    .name = "run",
    .usage = "PKG...",
    .summary = "Simulate a scene and tell what happens",
    .run = run,
};
