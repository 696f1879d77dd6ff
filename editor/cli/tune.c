/* `beckon tune`: searches for the smallest change that meets a scene's aims. */
#include "cli/world.h"

#include "core/base/json.h"
#include "core/sheet/sheet.h"
#include "core/tune/tune.h"

#include <signal.h>

typedef struct Request {
    EdTuneOptions options;
    char *scene, *output;
    GStrv vary;
    gboolean json;
} Request;

static void clear_request(Request *request) {
    g_free(request->scene);
    g_free(request->output);
    g_strfreev(request->vary);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

/* ---- Searching ---- */

static volatile sig_atomic_t was_interrupted;

static void on_interrupt(int number) {
    was_interrupted = number;
}

typedef struct Watch {
    const EdTuner *tuner;
    GCancellable *cancellable;
    CliProgress bar;
    char label[64];
} Watch;

static void watch_search(double fraction, void *data) {
    Watch *watch = data;
    if (was_interrupted)
        g_cancellable_cancel(watch->cancellable);
    g_snprintf(watch->label, sizeof watch->label, "Candidate %u (Ctrl+C takes the best so far)",
               ed_tuner_count_tried(watch->tuner) + 1);
    cli_progress_update(&watch->bar, fraction);
}

static EdTuning *search(EdTuner *tuner, GError **error) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Watch watch = {.tuner = tuner, .cancellable = cancellable};
    cli_progress_start(&watch.bar, watch.label);
    /* It stays in place, as `timeout` and some shells send one Ctrl+C twice. */
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, NULL);
    EdTuning *tuning = ed_tuner_run(tuner, &(EdProgress){cancellable, watch_search, &watch}, error);
    cli_progress_clear(&watch.bar);
    return tuning;
}

/* ---- Telling ---- */

static void print_json(const EdTuning *tuning) {
    json_t *changes = json_array(), *aims = json_array();
    for (guint i = 0; i < tuning->numbers->len; i++) {
        const EdTunedNumber *number = &g_array_index(tuning->numbers, EdTunedNumber, i);
        const char *bound = !number->bound ? NULL : number->bound < 0 ? "low" : "high";
        if (number->value != number->old)
            json_array_append_new(changes, json_pack("{so so so ss*}", "path", ed_json_text(number->path), "old",
                                                     ed_json_number(number->old), "new", ed_json_number(number->value),
                                                     "bound", bound));
    }
    for (guint i = 0; i < tuning->aims->len; i++) {
        const EdTunedAim *aim = &g_array_index(tuning->aims, EdTunedAim, i);
        json_t *json = json_pack("{so so sb so}", "id", ed_json_text(aim->id), "mean", ed_json_number(aim->after),
                                 "met", aim->is_met, "old", ed_json_number(aim->before));
        if (!aim->is_met) {
            json_object_set_new(json, "nearest", ed_json_number(aim->nearest));
            json_object_set_new(json, "text", ed_json_text(aim->verdict));
        }
        json_array_append_new(aims, json);
    }
    json_t *checked = tuning->check_count ? json_pack("[II]", (json_int_t)tuning->first_check,
                                                      (json_int_t)tuning->first_check + tuning->check_count - 1)
                                          : json_null();
    ed_json_print(json_pack("{sb so so si so sb}", "met", tuning->is_met, "changes", changes, "aims", aims,
                            "candidates", (int)tuning->tried, "checked", checked, "stopped", tuning->was_stopped));
}

static void print_words(const EdTuning *tuning) {
    for (guint i = 0; i < tuning->numbers->len; i++) {
        const EdTunedNumber *number = &g_array_index(tuning->numbers, EdTunedNumber, i);
        if (number->value != number->old)
            printf("%s: %s → %s\n", number->path, number->old_text, number->text);
    }
    puts(tuning->change_count ? "" : tuning->is_met ? "Nothing needs to change.\n" : "No change was found.\n");
    for (guint i = 0; i < tuning->aims->len; i++) {
        const EdTunedAim *aim = &g_array_index(tuning->aims, EdTunedAim, i);
        g_autofree char *range = ed_range_words(aim->range);
        printf("%-6s  %s: ", aim->is_met ? "met" : "MISSED", aim->id);
        if (tuning->change_count)
            printf("%s → ", ED_AIM_FIGURE(aim->before, aim->range));
        printf("%s, to be %s\n", ED_AIM_FIGURE(aim->after, aim->range), range);
        if (aim->verdict)
            printf("        %s\n", aim->verdict);
    }
    printf("\n%s\n", tuning->account);
}

static CliStatus write_sheet(const EdTuning *tuning, const GArray *freedoms, const char *path) {
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(EdNumber));
    double values[ED_TUNE_MOST_NUMBERS];
    for (guint i = 0; i < freedoms->len; i++) {
        const EdTunedNumber *tuned = &g_array_index(tuning->numbers, EdTunedNumber, i);
        values[numbers->len] = tuned->value;
        if (tuned->value != tuned->old)
            g_array_append_val(numbers, g_array_index(freedoms, EdFreedom, i).number);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sheet = ed_sheet_export_changes(numbers, values, cli_has_extension(path, ".xlsx"), &error);
    if (!sheet)
        return cli_error(CLI_USAGE, "cannot write %s: %s", path, error->message);
    return cli_write_file(path, g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet));
}

/* ---- The command ---- */

static CliStatus require_scene(EdProject *project, const char *scene) {
    g_autoptr(BkLibrary) library = NULL;
    BkResult result = bk_library_from_model(NULL, ed_project_get_model(project), &library);
    return result == BK_OK ? cli_require_definition(library, "scene", scene)
                           : cli_error(CLI_FAILED, "%s", bk_result_text(result));
}

static CliStatus tune_project(EdProject *project, const Request *request) {
    g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
    g_autoptr(GArray) freedoms = g_array_new(FALSE, FALSE, sizeof(EdFreedom));
    g_autoptr(GError) error = NULL;
    for (char **vary = request->vary; *vary; vary++)
        if (!ed_freedoms_add(freedoms, numbers, *vary, &error))
            return cli_error(CLI_USAGE, "%s", error->message);
    g_autoptr(EdTuner) tuner = ed_tuner_new(project, freedoms, &request->options, &error);
    if (!tuner)
        return cli_error(CLI_USAGE, "%s", error->message);
    g_autoptr(EdTuning) tuning = search(tuner, &error);
    if (!tuning)
        return cli_error(CLI_FAILED, "%s", error->message);

    (request->json ? print_json : print_words)(tuning);
    CliStatus status = request->output ? write_sheet(tuning, freedoms, request->output) : CLI_OK;
    if (status == CLI_OK && !request->json && request->output)
        printf("Wrote %s; `beckon sheet import` applies it.\n", request->output);
    else if (status == CLI_OK && !request->json && tuning->change_count)
        puts("The package is as it was. With -o, the changes go into a sheet to import.");
    return status == CLI_OK && !tuning->is_met ? CLI_FAILED : status;
}

/* `--vary a=1..2 b=3..4` names two. */
static void take_further_ranges(Request *request, GStrv paths) {
    g_autoptr(GStrvBuilder) ranges = g_strv_builder_new();
    g_strv_builder_addv(ranges, (const char **)request->vary);
    char **kept = paths + 1;
    for (char **path = kept; *path; path++) {
        if (!strchr(*path, '=') || g_file_test(*path, G_FILE_TEST_EXISTS)) {
            *kept++ = *path;
            continue;
        }
        g_strv_builder_add(ranges, *path);
        g_free(*path);
    }
    *kept = NULL;
    g_strfreev(request->vary);
    request->vary = g_strv_builder_end(ranges);
}

static CliStatus tune(const CliCommand *command, char **arguments) {
    g_auto(Request) request = {.options = {.first_seed = 1, .seed_count = 10}};
    g_autofree char *seeds = NULL, *runs = NULL, *threads = NULL;
    const GOptionEntry entries[] = {
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &request.scene, "The scene with the aims [the package's own]", "ID"},
        {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.vary,
         "A number that may move, and how far; * in a path matches any part", "PATH=LOW..HIGH"},
        {"seeds", 0, 0, G_OPTION_ARG_FILENAME, &seeds, "The seeds to search on [1..10]", "A..B"},
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs, "The most candidates to try [300]", "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "The .csv or .xlsx sheet to write", "SHEET"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request.json, "Print JSON", NULL},
        {"threads", 0, 0, G_OPTION_ARG_FILENAME, &threads, "How many seeds run at once [one for each core]", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, CLI_ANY_NUMBER);
    guint64 run_count = 0, thread_count = 0;
    if (!paths || !cli_read_seeds(command, seeds, &request.options.first_seed, &request.options.seed_count) ||
        !cli_read_number(command, "--runs", runs, ED_TUNE_MOST_RUNS, &run_count) ||
        !cli_read_number(command, "--threads", threads, CLI_MOST_THREADS, &thread_count))
        return CLI_USAGE;
    request.options.scene = request.scene;
    request.options.runs = (guint)run_count;
    request.options.threads = (guint)thread_count;
    if (!request.vary)
        return cli_usage_error(command, "name a number that may move, as in --vary bar/order/thirst=20..80");
    take_further_ranges(&request, paths);
    bool is_workbook = request.output && cli_has_extension(request.output, ".xlsx");
    if (request.output && !is_workbook && !cli_has_extension(request.output, ".csv"))
        return cli_usage_error(command, "name the sheet with -o FILE.xlsx or -o FILE.csv");
    if (request.output &&
        cli_check_output(request.output, is_workbook ? ED_FILE_WORKBOOK : ED_FILE_CSV, paths, NULL) != CLI_OK)
        return CLI_USAGE;

    g_autoptr(EdProject) project = NULL;
    CliStatus status = cli_open_project(paths, &project);
    if (status == CLI_OK)
        status = require_scene(project, request.scene);
    return status == CLI_OK ? tune_project(project, &request) : status;
}

const CliCommand cli_tune_command = {
    .name = "tune",
    .usage = "PKG... --vary PATH=LOW..HIGH...",
    .summary = "Find the smallest change to some numbers that meets a scene's aims",
    .run = tune,
};
