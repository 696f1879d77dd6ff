/* `beckon new`: a small working package to start from. */
#include "cli/cli.h"

#include "core/project/starter.h"
#include "store/store.h"

static CliStatus create(const CliCommand *command, char **arguments) {
    g_auto(GStrv) paths = cli_parse(command, arguments, NULL, 1, 1);
    if (!paths)
        return CLI_USAGE;
    BkProblems problems = {0};
    BkSource *source = ed_starter_new(paths[0]);
    CliStatus status = cli_status_of(bk_store_write_new_folder(source, paths[0], &problems));
    cli_print_problems(&problems);
    bk_problems_clear(&problems);
    bk_source_free(source);
    if (status == CLI_OK) {
        g_autofree char *quoted = strpbrk(paths[0], " \t\"'\\$&;()") ? g_shell_quote(paths[0]) : g_strdup(paths[0]);
        printf("Created %s. Next: beckon run %s, or beckon-editor %s\n", paths[0], quoted, quoted);
    }
    return status;
}

const CliCommand cli_new_command = {
    .name = "new",
    .usage = "DIR",
    .summary = "Create a small working package to start from",
    .run = create,
};
