/* `beckon report`: runs a scene over many seeds, or merges reports, and writes the balance report. */
#include "cli/world.h"

#include "core/report/report.h"

static const gsize largest_report = (gsize)2047 << 20;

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

/* Without a scene in the request, it takes the content's own. */
static CliStatus load_content(char **paths, Request *request, EdReportContent **content) {
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_load(&packages, paths);
    if (status != CLI_OK)
        return status;
    /* Two versions have the same ids. */
    g_autofree char *title = request->against ? g_strjoinv(" + ", paths) : NULL;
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
    if (status == CLI_OK && request->options.minutes < 0)
        request->options.minutes = ed_report_usual_minutes(*content, request->scene);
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

static CliStatus read_reports(char **paths, GPtrArray *reports, GPtrArray *others) {
    for (guint i = 0; paths[i]; i++) {
        g_autoptr(GBytes) json = NULL;
        CliStatus status = cli_read_file(paths[i], largest_report, &json);
        if (status != CLI_OK)
            return status;
        g_autoptr(GError) error = NULL;
        EdReport *against = NULL, *report = ed_report_read(json, &against, &error);
        if (!report)
            return cli_error(CLI_FAILED, "%s %s", paths[i], error->message);
        g_ptr_array_add(reports, report);
        if (against)
            g_ptr_array_add(others, against);
        if (others->len && others->len != reports->len)
            return cli_error(CLI_FAILED, "of %s and %s, only one was made with --against", paths[0], paths[i]);
    }
    return CLI_OK;
}

static CliStatus merge_reports(char **paths, const char *output) {
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)ed_report_free);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func((GDestroyNotify)ed_report_free);
    CliStatus status = read_reports(paths, reports, others);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(EdReport) report = ed_report_merge((EdReport **)reports->pdata, paths, reports->len, &error);
    g_autoptr(EdReport) against =
        report && others->len ? ed_report_merge((EdReport **)others->pdata, paths, others->len, &error) : NULL;
    return error ? cli_error(CLI_FAILED, "%s", error->message) : write_report(report, against, output);
}

static CliStatus report(const CliCommand *command, char **arguments) {
    g_auto(Request) request = {.options = {.minutes = -1, .first_seed = 1, .seed_count = 10}};
    g_autofree char *duration = NULL, *seeds = NULL, *threads = NULL;
    gboolean merges = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "The .html or .json file to write", "FILE"},
        {"scene", 0, 0, G_OPTION_ARG_FILENAME, &request.scene, "The scene [the package's own]", "ID"},
        {"for", 0, 0, G_OPTION_ARG_FILENAME, &duration,
         "Game time for each seed [7d; the length of a scene that has aims]", "DURATION"},
        {"seeds", 0, 0, G_OPTION_ARG_FILENAME, &seeds, "The seeds to run [1..10]", "A..B"},
        {"against", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.against,
         "Another version to set beside it; repeat for its add-ons", "PKG"},
        {"threads", 0, 0, G_OPTION_ARG_FILENAME, &threads, "How many seeds run at once [one for each core]", "N"},
        {"merge", 0, 0, G_OPTION_ARG_NONE, &merges, "Join .json reports over different seeds, and run nothing", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, entries, 1, CLI_ANY_NUMBER);
    guint64 thread_count = 0;
    if (!paths || !cli_read_duration(command, "--for", duration, &request.options.minutes) ||
        !cli_read_seeds(command, seeds, &request.options.first_seed, &request.options.seed_count) ||
        !cli_read_number(command, "--threads", threads, CLI_MOST_THREADS, &thread_count))
        return CLI_USAGE;
    request.options.threads = (guint)thread_count;
    if (merges && (request.scene || duration || seeds || request.against))
        return cli_usage_error(command, "--merge takes the scene, time, seeds and versions from the reports");
    if (!request.output || !(cli_has_extension(request.output, ".html") || cli_has_extension(request.output, ".json")))
        return cli_usage_error(command, "name the report with -o FILE.html or -o FILE.json");
    EdFileKind kind = cli_has_extension(request.output, ".json") ? ED_FILE_JSON : ED_FILE_HTML;
    if (cli_check_output(request.output, kind, paths, request.against) != CLI_OK)
        return CLI_USAGE;
    return merges ? merge_reports(paths, request.output) : make_report(paths, &request);
}

const CliCommand cli_report_command = {
    .name = "report",
    .usage = "PKG... -o FILE | --merge A.json B.json... -o FILE",
    .summary = "Run a scene over many seeds, and write a balance report",
    .run = report,
};
