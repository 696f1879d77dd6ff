/* `beckon pack`: a source folder to one package file. */
#include "cli/cli.h"

#include "store/store.h"

/* The next pack would take an output inside the source for content, and any other could replace some of it. */
static bool would_join_source(const char *folder, const char *output) {
    g_autoptr(GFile) top = g_file_new_for_path(folder);
    g_autoptr(GFile) file = g_file_new_for_path(output);
    g_autofree char *inside = g_file_get_relative_path(top, file);
    return inside && (g_str_has_prefix(inside, "assets/") || !bk_store_path_fault(inside, false));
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
    if (would_join_source(paths[0], output))
        return cli_usage_error(command, "%s would be part of the source; write the package elsewhere", output);

    g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (char **path = required; path && *path; path++)
        g_ptr_array_add(all, *path);
    g_ptr_array_add(all, paths[0]);
    g_auto(CliPackages) packages = {0};
    CliStatus status = cli_packages_read(&packages, (char *const *)all->pdata, 0);
    if (status == CLI_OK)
        status =
            cli_status_of(bk_store_write_package(packages.sources->pdata[all->len - 1], output, &packages.problems));
    cli_print_problems(&packages.problems);
    return status;
}

const CliCommand cli_pack_command = {
    .name = "pack",
    .usage = "DIR -o FILE",
    .summary = "Check a source folder and write it as one package",
    .run = pack,
};
