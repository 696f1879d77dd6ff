/* `beckon run`: simulates a scene. */
#include "cli/run.h"

#include "core/wording/story.h"

static const gsize largest_save = (gsize)2047 << 20;

typedef struct Options {
    char *scene, *duration, *seed, *save, *load;
    gboolean events, all_events, json, profile;
} Options;

static void clear_options(Options *options) {
    g_free(options->scene);
    g_free(options->duration);
    g_free(options->seed);
    g_free(options->save);
    g_free(options->load);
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

/* Counts the `error` events on their way to whoever tells them. */
typedef struct Audience {
    CliListener listen; /* may be null */
    void *user;
    guint64 errors;
    char *first_error;
} Audience;

static void hear(const BkWorld *world, const BkEvent *event, void *user) {
    Audience *audience = user;
    if (event->kind == BK_EVENT_ERROR && !audience->errors++)
        audience->first_error = ed_story_error(world, event);
    if (audience->listen)
        audience->listen(world, event, audience->user);
    else if (event->kind == BK_EVENT_DROPPED)
        fprintf(stderr, "beckon: warning: dropped from the save: %s\n", event->text);
}

static CliStatus play(BkWorld *world, const Options *options, double minutes, Audience *audience) {
    if (options->events) {
        audience->listen = cli_print_event;
        return cli_advance(world, minutes, hear, audience);
    }
    if (!options->json && !options->profile) {
        CliNarrator *narrator = cli_narrator_start(world, minutes);
        *audience = (Audience){.listen = cli_narrator_listen, .user = narrator};
        CliStatus status = cli_advance(world, minutes, hear, audience);
        cli_narrator_finish(narrator, world);
        return status;
    }

    if (options->profile && bk_world_start_profile(world) != BK_OK)
        return cli_error(CLI_FAILED, "%s", bk_world_error(world));
    CliStatus status = cli_advance_briskly(world, minutes, hear, audience);
    if (status == CLI_OK && options->json)
        cli_print_state(world, options->profile);
    else if (status == CLI_OK)
        cli_print_profile(world);
    return status;
}

static CliStatus run(const CliCommand *command, char **arguments) {
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &options.scene, "The scene [the package's own]", "ID"},
        {"for", 0, 0, G_OPTION_ARG_FILENAME, &options.duration, "Game time to run, as 90m or 2d [the scene's length]",
         "DURATION"},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &options.seed, "The random seed [the scene's]", "N"},
        {"save", 0, 0, G_OPTION_ARG_FILENAME, &options.save, "Save the world at the end", "FILE"},
        {"load", 0, 0, G_OPTION_ARG_FILENAME, &options.load, "Go on from a saved world", "FILE"},
        {"events", 0, 0, G_OPTION_ARG_NONE, &options.events, "Print each event as a line of JSON", NULL},
        {"all-events", 0, 0, G_OPTION_ARG_NONE, &options.all_events,
         "Also tell changes of stock, of who holds what, and of watched attributes", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print the final state as JSON", NULL},
        {"profile", 0, 0, G_OPTION_ARG_NONE, &options.profile, "Print which objects, graphs and conditions cost most",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, CLI_ANY_NUMBER);
    double minutes = 60;
    guint64 seed = 0;
    if (!paths || !cli_read_duration(command, "--for", options.duration, &minutes) ||
        !cli_read_number(command, "--seed", options.seed, G_MAXUINT64, &seed))
        return CLI_USAGE;
    if (options.events && (options.json || options.profile))
        return cli_usage_error(command, "--events cannot go with %s", options.json ? "--json" : "--profile");
    if (options.save && cli_check_output(options.save, ED_FILE_SAVE, paths, (char *[]){options.load, NULL}) != CLI_OK)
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
    if (!options.duration && bk_world_scene(world, &scene))
        minutes = scene.length;
    Audience audience = {0};
    status = play(world, &options, minutes, &audience);
    /* Failed output ends the run early, and a save from then would be of the wrong tick. */
    if (status == CLI_OK && options.save && !ferror(stdout))
        status = save_world(world, options.save);
    if (status == CLI_OK && audience.errors)
        status = cli_error(CLI_FAILED, "the content gave %" G_GUINT64_FORMAT " error event%s: %s", audience.errors,
                           audience.errors == 1 ? "" : "s, first", audience.first_error);
    g_free(audience.first_error);
    return status;
}

const CliCommand cli_run_command = {
    .name = "run",
    .usage = "PKG...",
    .summary = "Simulate a scene and tell what happens",
    .run = run,
};
