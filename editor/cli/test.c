/* `beckon test`: runs the scenes that have expectations. */
#include "cli/world.h"

#include "check/values.h"
#include "core/testing/scene_test.h"

/* "after 5m (tick 150)", in a form that `explain --after` takes. */
static char *describe_moment(const EdSceneResult *result, guint64 tick) {
    char duration[BK_NUMBER_TEXT_SIZE];
    return g_strdup_printf("after %s (tick %" G_GUINT64_FORMAT ")",
                           bk_format_duration(duration, (double)tick / result->ticks_per_minute), tick);
}

static void print_mishaps(const EdSceneResult *result) {
    if (result->mishaps->len)
        puts("      what went wrong before that:");
    for (guint i = 0; i < result->mishaps->len; i++) {
        const EdMishap *mishap = result->mishaps->pdata[i];
        g_autofree char *moment = describe_moment(result, mishap->tick);
        printf("        %s: %s", moment, mishap->sentence);
        if (mishap->count > 1)
            printf(" (%u times)", mishap->count);
        printf(mishap->cure ? "\n          %s.\n" : "\n", mishap->cure);
    }
}

static void print_result(const EdSceneResult *result) {
    printf("%s  %s\n", result->passed ? "ok  " : "FAIL", result->scene);
    for (guint i = 0; i < result->expectation_count; i++) {
        const EdExpectationResult *expectation = &result->expectations[i];
        if (expectation->passed)
            continue;
        g_autofree char *moment = describe_moment(result, expectation->tick);
        printf("      %s:%u: expected %s%s\n      but %s%s%s\n", expectation->file, expectation->line,
               expectation->always ? "always " : "", expectation->that, moment,
               *expectation->values ? ": " : " it is false", expectation->values);
    }
    if (result->error) {
        g_autofree char *moment = describe_moment(result, result->error_tick);
        printf("      error %s: %s\n", moment, result->error);
    }
    if (result->error_count > 1)
        printf("      and %u more; `beckon run` tells them all\n", result->error_count - 1);
    if (!result->passed)
        print_mishaps(result);
}

static CliStatus run_scenes(BkLibrary *library, char *const *scenes) {
    guint passed = 0, failed = 0;
    for (; *scenes; scenes++) {
        CliProgress bar;
        cli_progress_start(&bar, *scenes);
        EdProgress progress = cli_progress_adapter(&bar);
        g_autoptr(EdSceneResult) result = ed_scene_test(library, *scenes, &progress);
        cli_progress_clear(&bar);
        print_result(result);
        *(result->passed ? &passed : &failed) += 1;
    }
    printf("%u passed, %u failed\n", passed, failed);
    if (!passed && !failed)
        return cli_error(CLI_FAILED, "there is nothing to test: no scene has an `expect`");
    return failed ? CLI_FAILED : CLI_OK;
}

static CliStatus test(const CliCommand *command, char **arguments) {
    g_autofree char *scene = NULL;
    const GOptionEntry entries[] = {
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &scene, "Run this scene alone", "ID"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, CLI_ANY_NUMBER);
    if (!paths)
        return CLI_USAGE;
    g_autoptr(BkLibrary) library = NULL;
    CliStatus status = cli_link(paths, &library);
    if (status == CLI_OK && scene)
        status = cli_require_definition(library, "scene", scene);
    if (status != CLI_OK)
        return status;
    if (scene)
        return run_scenes(library, (char *[]){scene, NULL});
    g_auto(GStrv) scenes = ed_scene_tests_list(library);
    return run_scenes(library, scenes);
}

const CliCommand cli_test_command = {
    .name = "test",
    .usage = "PKG...",
    .summary = "Run every scene that has an expectation",
    .run = test,
};
