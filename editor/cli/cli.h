/* What the commands of `beckon` share. A command is a file that defines one CliCommand, and a row in main.c. */
#pragma once

#include "check/check.h"
#include "core/base/output.h"
#include "core/project/project.h"

#include <gio/gio.h>
#include <stdio.h>

/* The exit codes. */
typedef enum CliStatus {
    CLI_OK = 0,
    CLI_FAILED = 1, /* errors in content, or a failed expectation */
    CLI_USAGE = 2   /* bad usage, or a path that cannot be read or written */
} CliStatus;

typedef struct CliCommand CliCommand;
struct CliCommand {
    const char *name;
    const char *usage;                                             /* what follows the name: "DIR -o FILE" */
    const char *summary;                                           /* one line, for the list of commands */
    CliStatus (*run)(const CliCommand *command, char **arguments); /* those after the name */
};

extern const CliCommand cli_run_command, cli_explain_command, cli_test_command, cli_sheet_command, cli_report_command;
extern const CliCommand cli_new_command, cli_check_command, cli_pack_command, cli_unpack_command, cli_tune_command;
extern const CliCommand cli_replay_command;

/* ---- Arguments ---- */

enum { CLI_ANY_NUMBER = G_MAXINT };

/* Reads the options (may be null) and returns the other arguments, of which there must be `least` to `most`. On bad
 * usage it says why and returns null. --help prints the help and exits. Declare options that take text as
 * G_OPTION_ARG_FILENAME, which does not depend on the locale. */
GStrv cli_parse(const CliCommand *command, char **arguments, const GOptionEntry *options, guint least, guint most);

/* Says what is wrong and how the command is used. Returns CLI_USAGE. */
CliStatus cli_usage_error(const CliCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints "beckon: error: ..." and returns `status`. */
CliStatus cli_error(CliStatus status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- Diagnostics ---- */

void cli_print_diagnostic(const BkDiagnostic *diagnostic); /* to stderr: file:line: error: message [code] */
void cli_print_problems(const BkProblems *problems);
CliStatus cli_status_of(BkResult result); /* BK_ERROR_FILE is CLI_USAGE */

/* ---- Packages ---- */

/* Packages that load together. Declare it as `g_auto(CliPackages) packages = {0};`. */
typedef struct CliPackages {
    GPtrArray *sources; /* of BkSource, in the order given */
    BkModel *model;     /* null if a path could not be read */
    BkProblems problems;
} CliPackages;

/* Reads every path and checks them together with BkCheckFlags. Prints nothing. */
CliStatus cli_packages_read(CliPackages *packages, char *const *paths, unsigned flags);

/* As cli_packages_read() without warnings, and prints the problems. */
CliStatus cli_packages_load(CliPackages *packages, char *const *paths);

/* Opens the last package for editing; those before it are what it requires. It prints why it fails. */
CliStatus cli_open_project(char **paths, EdProject **project);

void cli_packages_clear(CliPackages *packages);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliPackages, cli_packages_clear)

/* ---- Files. These print why they fail. ---- */

bool cli_has_extension(const char *path, const char *extension); /* in any letter case */
CliStatus cli_read_file(const char *path, gsize most, GBytes **bytes);

/* Every command that writes a file asks this before its work: see ed_output_check(). Either list of inputs may be null.
 */
CliStatus cli_check_output(const char *path, EdFileKind kind, char *const *inputs, char *const *more_inputs);
CliStatus cli_write_file(const char *path, const void *bytes, gsize size); /* the old content or the new, whole */

/* ---- Progress ---- */

/* A bar on stderr. It shows only on a terminal, and only once the work has taken long enough to wonder about. */
typedef struct CliProgress {
    const char *label;
    gint64 next_drawing; /* monotonic microseconds */
    bool enabled, shown;
} CliProgress;

void cli_progress_start(CliProgress *progress, const char *label);
void cli_progress_update(CliProgress *progress, double fraction); /* cheap enough to call often */
void cli_progress_clear(CliProgress *progress); /* before printing, and at the end; an update brings it back */
