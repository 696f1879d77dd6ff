/* `beckon sheet`: exports the tuning sheet, and imports it. */
#include "cli/cli.h"

#include "core/project/disk.h"
#include "core/sheet/sheet.h"

static bool read_table_option(const CliCommand *command, const char *name, EdTableKind *kind) {
    for (*kind = 0; *kind < ED_TABLE_COUNT; (*kind)++)
        if (name && g_ascii_strcasecmp(name, ed_table_name(*kind)) == 0)
            return true;
    if (name)
        cli_usage_error(command, "--table takes interactions, needs, attributes, translations or numbers; not '%s'",
                        name);
    return !name;
}

static bool read_import_options(const CliCommand *command, const char *prefer, EdSheetOptions *options) {
    if (prefer && !g_str_equal(prefer, "sheet") && !g_str_equal(prefer, "package")) {
        cli_usage_error(command, "--prefer takes sheet or package; not '%s'", prefer);
        return false;
    }
    if (prefer)
        options->prefer = g_str_equal(prefer, "sheet") ? ED_SHEET_PREFER_SHEET : ED_SHEET_PREFER_PACKAGE;
    g_autofree char *converter =
        options->encoding && *options->encoding ? g_convert("", 0, "UTF-8", options->encoding, NULL, NULL, NULL) : NULL;
    if (options->encoding && !converter)
        cli_usage_error(command, "--encoding takes a name that `iconv -l` lists, such as windows-1250; not '%s'",
                        options->encoding);
    return !options->encoding || converter;
}

static CliStatus export_sheet(const CliCommand *command, char **paths, const char *output, EdTableKind kind) {
    bool is_workbook = output && cli_has_extension(output, ".xlsx");
    if (!output || !(is_workbook || cli_has_extension(output, ".csv")))
        return cli_usage_error(command, "name the sheet with -o FILE.xlsx or -o FILE.csv");
    if (cli_check_output(output, is_workbook ? ED_FILE_WORKBOOK : ED_FILE_CSV, paths, NULL) != CLI_OK)
        return CLI_USAGE;
    g_autoptr(EdProject) project = NULL;
    CliStatus status = cli_open_project(paths, &project);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sheet = is_workbook
                                  ? ed_sheet_export_xlsx(project, kind, &error)
                                  : ed_sheet_export_csv(project, kind == ED_TABLE_ANY ? ED_TABLE_INTERACTIONS : kind);
    if (error)
        return cli_error(CLI_USAGE, "cannot write %s: %s", output, error->message);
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
    if (plan->needs_encoding)
        fputs("beckon: --encoding names an encoding, as in --encoding windows-1252\n", stderr);
    if (plan->conflicts->len)
        fputs("beckon: --prefer sheet or --prefer package settles what has changed on both sides\n", stderr);
}

static const char *shown(const char *value) {
    return *value ? value : "(none)";
}

static void print_changes(const EdSheetPlan *plan, bool dry_run) {
    for (guint i = 0; i < plan->kept->len; i++) {
        const EdSheetChange *kept = &g_array_index(plan->kept, EdSheetChange, i);
        printf("%s: stays %s, which is newer than the sheet's %s\n", kept->name, shown(kept->before),
               shown(kept->after));
    }
    for (guint i = 0; i < plan->changes->len; i++) {
        const EdSheetChange *change = &g_array_index(plan->changes, EdSheetChange, i);
        printf("%s: %s → %s\n", change->name, shown(change->before), shown(change->after));
    }
    guint count = plan->changes->len;
    if (count)
        printf("%u value%s %s\n", count, count == 1 ? "" : "s", dry_run ? "would change" : "changed");
    else
        puts(plan->kept->len ? "No value changed" : "No value differs");
}

static CliStatus import_sheet(const CliCommand *command, char **operands, bool dry_run, const EdSheetOptions *options) {
    guint count = g_strv_length(operands) - 1;
    if (!count)
        return cli_usage_error(command, "name the package, then the sheet");
    g_autoptr(EdProject) project = NULL;
    g_autoptr(GBytes) sheet = NULL;
    g_autofree char *file = g_steal_pointer(&operands[count]);
    CliStatus status = cli_open_project(operands, &project);
    if (status == CLI_OK)
        status = cli_read_file(file, ED_GRID_MOST_BYTES, &sheet);
    if (status != CLI_OK)
        return status;

    g_autoptr(EdSheetPlan) plan =
        ed_sheet_plan(project, g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet), options);
    bool applied = ed_sheet_apply(plan);
    print_problems(plan, file);
    if (!applied)
        return cli_error(CLI_FAILED, "the sheet has errors, so nothing was changed");
    g_autoptr(GError) error = NULL;
    if (!dry_run && plan->changes->len && !ed_project_save(project, &error))
        return cli_error(CLI_USAGE, "%s", error->message);
    if (ed_project_get_save_warning(project))
        g_printerr("beckon: warning: %s\n", ed_project_get_save_warning(project));
    print_changes(plan, dry_run);
    return CLI_OK;
}

static CliStatus sheet(const CliCommand *command, char **arguments) {
    g_autofree char *output = NULL, *table = NULL, *encoding = NULL, *prefer = NULL;
    gboolean dry_run = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "export: the .xlsx or .csv file to write", "FILE"},
        {"table", 0, 0, G_OPTION_ARG_FILENAME, &table,
         "One table: interactions, needs, attributes, translations or numbers", "NAME"},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "import: print the changes, and make none", NULL},
        {"encoding", 0, 0, G_OPTION_ARG_FILENAME, &encoding, "import: the encoding of a CSV file [UTF-8]", "NAME"},
        {"prefer", 0, 0, G_OPTION_ARG_FILENAME, &prefer, "import: who wins where both have changed a value [neither]",
         "sheet|package"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 2, CLI_ANY_NUMBER);
    EdSheetOptions options = {.encoding = encoding};
    if (!operands || !read_table_option(command, table, &options.table) ||
        !read_import_options(command, prefer, &options))
        return CLI_USAGE;
    if (g_str_equal(operands[0], "export"))
        return dry_run || encoding || prefer ? cli_usage_error(command, "--%s goes with import",
                                                               dry_run  ? "dry-run"
                                                               : prefer ? "prefer"
                                                                        : "encoding")
                                             : export_sheet(command, operands + 1, output, options.table);
    if (g_str_equal(operands[0], "import"))
        return output ? cli_usage_error(command, "-o goes with export; import changes the package itself")
                      : import_sheet(command, operands + 1, dry_run, &options);
    return cli_usage_error(command, "say export or import, not '%s'", operands[0]);
}

const CliCommand cli_sheet_command = {
    .name = "sheet",
    .usage = "export PKG... -o FILE | import PKG... FILE",
    .summary = "Export the tuning sheet, or import its changes",
    .run = sheet,
};
