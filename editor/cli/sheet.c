/* `beckon sheet`: exports the tuning sheet, and imports it. */
#include "cli/cli.h"

#include "core/sheet/sheet.h"

static bool read_table_option(const CliCommand *command, const char *name, EdTableKind *kind) {
    for (*kind = 0; *kind < ED_TABLE_COUNT; (*kind)++)
        if (name && g_ascii_strcasecmp(name, ed_table_name(*kind)) == 0)
            return true;
    if (name)
        cli_usage_error(command, "--table takes interactions, needs, attributes or translations; not '%s'", name);
    return !name;
}

/* The last package is the one to tune; those before it are what it requires. */
static CliStatus open_project(char **paths, EdProject **project) {
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_load(&packages, paths);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    guint last = g_strv_length(paths) - 1;
    g_autofree const char **with = g_memdup2(paths, (last + 1) * sizeof *paths);
    with[last] = NULL;
    *project = ed_project_open(paths[last], with, &error);
    return *project ? CLI_OK : cli_error(CLI_USAGE, "%s", error->message);
}

static CliStatus export_sheet(const CliCommand *command, char **paths, const char *output, EdTableKind kind) {
    bool is_workbook = output && cli_has_extension(output, ".xlsx");
    if (!output || !(is_workbook || cli_has_extension(output, ".csv")))
        return cli_usage_error(command, "name the sheet with -o FILE.xlsx or -o FILE.csv");
    g_autoptr(EdProject) project = NULL;
    CliStatus status = open_project(paths, &project);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sheet = is_workbook
                                  ? ed_sheet_export_xlsx(project, kind, &error)
                                  : ed_sheet_export_csv(project, kind == ED_TABLE_ANY ? ED_TABLE_INTERACTIONS : kind);
    if (error)
        return cli_error(CLI_FAILED, "%s", error->message);
    return cli_write_file(output, g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet));
}

static void print_problems(const EdSheetPlan *plan, const char *file) {
    guint errors = 0;
    for (guint i = 0; i < plan->problems->len; i++) {
        const EdSheetProblem *problem = &g_array_index(plan->problems, EdSheetProblem, i);
        cli_print_diagnostic(&(BkDiagnostic){file, problem->code, problem->message, problem->line, problem->is_error});
        errors += problem->is_error;
    }
    if (plan->error_count > errors)
        fprintf(stderr, "%s: and more errors\n", file);
}

static void print_changes(const EdSheetPlan *plan, bool dry_run) {
    for (guint i = 0; i < plan->changes->len; i++) {
        const EdSheetChange *change = &g_array_index(plan->changes, EdSheetChange, i);
        printf("%s: %s → %s\n", change->name, *change->before ? change->before : "(none)",
               *change->after ? change->after : "(none)");
    }
    guint count = plan->changes->len;
    if (count)
        printf("%u value%s %s\n", count, count == 1 ? "" : "s", dry_run ? "would change" : "changed");
    else
        puts("No value differs");
}

static CliStatus import_sheet(const CliCommand *command, char **operands, bool dry_run, EdTableKind kind) {
    guint count = g_strv_length(operands) - 1;
    if (!count)
        return cli_usage_error(command, "name the package, then the sheet");
    g_autoptr(EdProject) project = NULL;
    g_autoptr(GBytes) sheet = NULL;
    g_autofree char *file = g_steal_pointer(&operands[count]);
    CliStatus status = open_project(operands, &project);
    if (status == CLI_OK)
        status = cli_read_file(file, ED_GRID_MOST_BYTES, &sheet);
    if (status != CLI_OK)
        return status;

    g_autoptr(EdSheetPlan) plan = ed_sheet_plan(project, g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet), kind);
    bool applied = ed_sheet_apply(plan);
    print_problems(plan, file);
    if (!applied)
        return cli_error(CLI_FAILED, "the sheet has errors, so nothing was changed");
    g_autoptr(GError) error = NULL;
    if (!dry_run && plan->changes->len && !ed_project_save(project, &error))
        return cli_error(CLI_USAGE, "%s", error->message);
    print_changes(plan, dry_run);
    return CLI_OK;
}

static CliStatus sheet(const CliCommand *command, char **arguments) {
    g_autofree char *output = NULL, *table = NULL;
    gboolean dry_run = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "export: the .xlsx or .csv file to write", "FILE"},
        {"table", 0, 0, G_OPTION_ARG_FILENAME, &table, "One table: interactions, needs, attributes or translations",
         "NAME"},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "import: print the changes, and make none", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 2, CLI_ANY_NUMBER);
    EdTableKind kind = ED_TABLE_ANY;
    if (!operands || !read_table_option(command, table, &kind))
        return CLI_USAGE;
    if (g_str_equal(operands[0], "export"))
        return dry_run ? cli_usage_error(command, "--dry-run goes with import")
                       : export_sheet(command, operands + 1, output, kind);
    if (g_str_equal(operands[0], "import"))
        return output ? cli_usage_error(command, "-o goes with export; import changes the package itself")
                      : import_sheet(command, operands + 1, dry_run, kind);
    return cli_usage_error(command, "say export or import, not '%s'", operands[0]);
}

const CliCommand cli_sheet_command = {
    .name = "sheet",
    .usage = "export PKG... -o FILE | import PKG... FILE",
    .summary = "Export the tuning sheet, or import its changes",
    .run = sheet,
};
