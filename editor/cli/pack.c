/* `beckon pack`: a source folder to one package file. */
#include "cli/cli.h"

#include "core/project/files.h"
#include "core/project/vanished.h"
#include "store/store.h"

static void warn_of_vanished(char *const *vanished, const char *output) {
    for (; *vanished; vanished++) {
        g_autofree char *message = g_strdup_printf(
            "%s was in the package that this replaces, and is gone for saves and add-ons; " ED_VANISHED_CURE,
            *vanished);
        cli_print_diagnostic(&(BkDiagnostic){.file = output, .code = "vanished-id", .message = message});
    }
}

static CliStatus pack(const CliCommand *command, char **arguments) {
    g_autofree char *output = NULL;
    g_auto(GStrv) required = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The package to write", "FILE"},
        {"with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &required, "A package that it requires; may be repeated", "PKG"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, options, 1, 1);
    if (!paths)
        return CLI_USAGE;
    if (!output || !*output)
        return cli_usage_error(command, "say where the package goes, with -o FILE");
    if (cli_check_output(output, ED_FILE_PACKAGE, paths, required) != CLI_OK)
        return CLI_USAGE;

    g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (char **path = required; path && *path; path++)
        g_ptr_array_add(all, *path);
    g_ptr_array_add(all, paths[0]);
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_read(&packages, (char *const *)all->pdata, 0);
    g_auto(GStrv) vanished = status == CLI_OK ? ed_vanished_ids(packages.model, output) : NULL;
    g_autofree char *destination =
        g_file_test(output, G_FILE_TEST_IS_SYMLINK) ? ed_output_destination(output) : g_strdup(output);
    const BkSource *source = status == CLI_OK ? packages.sources->pdata[all->len - 1] : NULL;
    if (source)
        status = cli_status_of(ed_source_check_case(source, &packages.problems)
                                   ? bk_store_write_package(source, destination, &packages.problems)
                                   : BK_ERROR_CONTENT);
    cli_print_problems(&packages.problems);
    if (status == CLI_OK)
        warn_of_vanished(vanished, output);
    return status;
}

const CliCommand cli_pack_command = {
    .name = "pack",
    .usage = "DIR -o FILE",
    .summary = "Check a source folder and write it as one package",
    .run = pack,
};
