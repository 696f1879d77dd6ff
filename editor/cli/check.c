/* `beckon check`: every error and warning. */
#include "cli/cli.h"

#include "core/base/json.h"

static void print_json(const BkProblems *problems) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const BkDiagnostic *diagnostic = &problems->list.items[i].diagnostic;
        json_array_append_new(
            list, json_pack("{so sI ss so so}", "file", ed_json_text(diagnostic->file), "line",
                            (json_int_t)diagnostic->line, "severity", diagnostic->is_error ? "error" : "warning",
                            "code", ed_json_text(diagnostic->code), "message", ed_json_text(diagnostic->message)));
    }
    ed_json_print(json_pack("{sI sI so}", "errors", (json_int_t)problems->errors, "warnings",
                            (json_int_t)problems->warnings, "diagnostics", list));
}

static CliStatus check(const CliCommand *command, char **arguments) {
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the diagnostics as JSON, on standard output", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, options, 1, CLI_ANY_NUMBER);
    if (!paths)
        return CLI_USAGE;
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_read(&packages, paths, BK_CHECK_WARNINGS);
    const BkProblems *problems = &packages.problems;
    if (as_json && !problems->out_of_memory) {
        print_json(problems);
        return status;
    }
    cli_print_problems(problems);
    if (packages.model)
        printf("%u error%s, %u warning%s\n", problems->errors, problems->errors == 1 ? "" : "s", problems->warnings,
               problems->warnings == 1 ? "" : "s");
    return status;
}

const CliCommand cli_check_command = {
    .name = "check",
    .usage = "PKG...",
    .summary = "List the errors, and what is probably unmeant",
    .run = check,
};
