/* `beckon report`: runs a scene over many seeds, and writes the balance report. */
#include "cli/world.h"

#include "core/report/report.h"

enum { MOST_THREADS = 1024 };

typedef struct Request {
    EdReportOptions options;
    char *scene, *output;
    GStrv against;
} Request;

static void clear_request(Request *request) {
    g_free(request->scene);
    g_free(request->output);
    g_strfreev(request->against);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static bool read_seeds(const CliCommand *command, const char *text, EdReportOptions *options) {
    if (!text)
        return true;
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    guint64 first = 0, last = 0;
    if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXUINT64, &first, NULL) ||
        !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, G_MAXUINT64, &last, NULL) ||
        last - first >= ED_REPORT_MOST_SEEDS) {
        cli_usage_error(command, "--seeds takes a range such as 1..10, from 1 up and at most %d long; not '%s'",
                        ED_REPORT_MOST_SEEDS, text);
        return false;
    }
    options->first_seed = first;
    options->seed_count = (guint)(last - first + 1);
    return true;
}

/* Without a scene in the request, it takes the content's own. */
static CliStatus load_content(char **paths, Request *request, EdReportContent **content) {
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_load(&packages, paths);
    if (status != CLI_OK)
        return status;
    g_autofree char *title = g_strjoinv(" + ", paths);
    g_autoptr(GError) error = NULL;
    *content = ed_report_content_new(packages.model, title, &error);
    if (!*content)
        return cli_error(CLI_FAILED, "%s", error->message);

    g_autoptr(BkWorld) world = NULL;
    status = cli_start_world(ed_report_content_library(*content), request->scene, 0, &world);
    BkSceneInfo scene;
    if (status == CLI_OK && !request->scene && bk_world_scene(world, &scene))
        request->scene = g_strdup(scene.id);
    request->options.scene = request->scene;
    return status;
}

static CliStatus measure(const EdReportContent *content, const Request *request, const char *label, EdReport **report) {
    CliProgress bar;
    cli_progress_start(&bar, label);
    EdProgress progress = cli_progress_adapter(&bar);
    g_autoptr(GError) error = NULL;
    *report = ed_report_run(content, &request->options, &progress, &error);
    cli_progress_clear(&bar);
    return *report ? CLI_OK : cli_error(CLI_FAILED, "%s", error->message);
}

static CliStatus write_report(const EdReport *report, const EdReport *against, const char *path) {
    g_autofree char *text = (cli_has_extension(path, ".json") ? ed_report_json : ed_report_html)(report, against);
    CliStatus status = cli_write_file(path, text, strlen(text));
    if (status != CLI_OK)
        return status;
    g_auto(GStrv) findings = ed_report_findings(report);
    for (char **finding = findings; *finding; finding++)
        puts(*finding);
    printf("Wrote %s\n", path);
    guint64 errors = ed_report_error_count(report);
    return errors ? cli_error(CLI_FAILED, "the content gave %" G_GUINT64_FORMAT " error event%s; the report lists them",
                              errors, errors == 1 ? "" : "s")
                  : CLI_OK;
}

static CliStatus make_report(char **paths, Request *request) {
    g_autoptr(EdReportContent) content = NULL, other = NULL;
    g_autoptr(EdReport) report = NULL, against = NULL;
    CliStatus status = load_content(paths, request, &content);
    if (status == CLI_OK && request->against)
        status = load_content(request->against, request, &other);
    if (status == CLI_OK)
        status = measure(content, request, other ? "Running (1 of 2)" : "Running", &report);
    if (status == CLI_OK && other)
        status = measure(other, request, "Running (2 of 2)", &against);
    return status == CLI_OK ? write_report(report, against, request->output) : status;
}

static CliStatus report(const CliCommand *command, char **arguments) {
    g_auto(Request) request = {.options = {.minutes = 7 * 24 * 60, .first_seed = 1, .seed_count = 10}};
    g_autofree char *duration = NULL, *seeds = NULL, *threads = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "The .html or .json file to write", "FILE"},
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &request.scene, "The scene [the package's own]", "ID"},
        {"for", 0, 0, G_OPTION_ARG_FILENAME, &duration, "Game time for each seed [7d]", "DURATION"},
        {"seeds", 0, 0, G_OPTION_ARG_FILENAME, &seeds, "The seeds to run [1..10]", "A..B"},
        {"against", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.against,
         "Another version to set beside it; repeat for its add-ons", "PKG"},
        {"threads", 0, 0, G_OPTION_ARG_FILENAME, &threads, "How many seeds run at once [one for each core]", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, CLI_ANY_NUMBER);
    guint64 thread_count = 0;
    if (!paths || !cli_read_duration(command, "--for", duration, &request.options.minutes) ||
        !read_seeds(command, seeds, &request.options) ||
        !cli_read_number(command, "--threads", threads, MOST_THREADS, &thread_count))
        return CLI_USAGE;
    request.options.threads = (guint)thread_count;
    if (!request.output || !(cli_has_extension(request.output, ".html") || cli_has_extension(request.output, ".json")))
        return cli_usage_error(command, "name the report with -o FILE.html or -o FILE.json");
    EdFileKind kind = cli_has_extension(request.output, ".json") ? ED_FILE_JSON : ED_FILE_HTML;
    if (cli_check_output(request.output, kind, paths, request.against) != CLI_OK)
        return CLI_USAGE;
    return make_report(paths, &request);
}

const CliCommand cli_report_command = {
    .name = "report",
    .usage = "PKG... -o FILE",
    .summary = "Run a scene over many seeds, and write a balance report",
    .run = report,
};
