/* Reads a command's arguments. */
#include "cli/cli.h"

CliStatus cli_usage_error(const CliCommand *command, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    return cli_error(CLI_USAGE, "%s\nUsage: beckon %s %s\n`beckon %s --help` lists the options.", message,
                     command->name, command->usage, command->name);
}

GStrv cli_parse(const CliCommand *command, char **arguments, const GOptionEntry *options, guint least, guint most) {
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, command->usage},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *program = g_strconcat("beckon ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);
    g_option_context_add_main_entries(context, rest, NULL);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &line, &error)) {
        cli_usage_error(command, "%s", error->message);
        return NULL;
    }

    guint count = operands ? g_strv_length(operands) : 0;
    if (count < least) {
        cli_usage_error(command, "too few arguments");
        return NULL;
    }
    if (count > most) {
        cli_usage_error(command, "unexpected argument '%s'", operands[most]);
        return NULL;
    }
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}
