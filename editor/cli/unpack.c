/* `beckon unpack`: a package to a new source folder. It may have errors, as this is the way to mend them. */
#include "cli/cli.h"

#include "store/store.h"

static CliStatus unpack(const CliCommand *command, char **arguments) {
    g_autofree char *output = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The folder to write: a new or an empty one", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = cli_parse(command, arguments, options, 1, 1);
    if (!paths)
        return CLI_USAGE;
    if (!output || !*output)
        return cli_usage_error(command, "say where the files go, with -o DIR");
    BkProblems problems = {0};
    BkSource *source = NULL;
    BkResult result = bk_store_read(NULL, paths[0], &source, &problems);
    if (result == BK_OK)
        result = bk_store_write_new_folder(source, output, &problems);
    cli_print_problems(&problems);
    bk_problems_clear(&problems);
    bk_source_free(source);
    return cli_status_of(result);
}

const CliCommand cli_unpack_command = {
    .name = "unpack",
    .usage = "FILE -o DIR",
    .summary = "Write a package out as a source folder",
    .run = unpack,
};
