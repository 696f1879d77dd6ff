/* Prints errors and diagnostics. */
#include "cli/cli.h"

CliStatus cli_error(CliStatus status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "beckon: error: %s\n", message);
    return status;
}

void cli_print_diagnostic(const BkDiagnostic *diagnostic) {
    char line[16] = "";
    if (diagnostic->line)
        g_snprintf(line, sizeof line, ":%u", diagnostic->line);
    fprintf(stderr, "%s%s: %s: %s [%s]\n", diagnostic->file ? diagnostic->file : "beckon", line,
            diagnostic->is_error ? "error" : "warning", diagnostic->message, diagnostic->code);
}

void cli_print_problems(const BkProblems *problems) {
    for (uint32_t i = 0; i < problems->list.count; i++)
        cli_print_diagnostic(&problems->list.items[i].diagnostic);
    if (problems->out_of_memory)
        cli_error(CLI_FAILED, "out of memory");
}

CliStatus cli_status_of(BkResult result) {
    if (result == BK_OK)
        return CLI_OK;
    return result == BK_ERROR_FILE ? CLI_USAGE : CLI_FAILED;
}
