/* The `beckon` command: finds the command that was asked for and runs it. */
#include "cli/cli.h"

#include <errno.h>
#include <locale.h>

static const CliCommand *const commands[] = {
    &cli_new_command,   &cli_check_command,  &cli_pack_command,    &cli_unpack_command,
    &cli_run_command,   &cli_replay_command, &cli_explain_command, &cli_test_command,
    &cli_sheet_command, &cli_report_command, &cli_tune_command,    NULL,
};

static void print_help(FILE *out) {
    fputs("Usage: beckon COMMAND [ARGUMENT...]\n\n"
          "Checks, packs, runs and balances packages of smart objects.\n\n"
          "Commands:\n",
          out);
    for (const CliCommand *const *command = commands; *command; command++)
        fprintf(out, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\nPKG is a .beckon file or a source folder. Give add-ons after the packages that they require.\n"
          "`beckon COMMAND --help` lists a command's options; `beckon --version` prints the version.\n",
          out);
}

static const CliCommand *find_command(const char *name) {
    for (const CliCommand *const *command = commands; *command; command++)
        if (g_str_equal((*command)->name, name))
            return *command;
    return NULL;
}

static CliStatus dispatch(char **arguments) {
    const char *name = arguments[0];
    if (!name) {
        print_help(stderr);
        return CLI_USAGE;
    }
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        print_help(stdout);
        return CLI_OK;
    }
    if (g_str_equal(name, "--version")) {
        puts("beckon " BECKON_VERSION);
        return CLI_OK;
    }
    const CliCommand *command = find_command(name);
    if (!command)
        return cli_error(CLI_USAGE, "there is no command '%s'; `beckon --help` lists them", name);
    return command->run(command, arguments + 1);
}

int main(int argc, char **argv) {
    (void)argc;
    /* The character set alone: numbers and messages are the same everywhere. */
    setlocale(LC_CTYPE, "");
    CliStatus status = dispatch(argv + 1);
    /* Output that was cut short must not pass for a result. */
    if (fflush(stdout) != 0 || ferror(stdout))
        status = cli_error(CLI_USAGE, "cannot write the output: %s", g_strerror(errno));
    return (int)status;
}
