/* Runs the real `beckon`, and keeps scratch folders for it. */
#include "cli/spawn.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <sys/wait.h>

Outcome *spawn_line(const char *const *line) {
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(NULL, (char **)line, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome->out, &outcome->err, &status,
                 &error);
    g_assert_no_error(error);
    if (!WIFEXITED(status) || strstr(outcome->err, "Sanitizer") || strstr(outcome->err, "runtime error"))
        g_error("%s %s crashed: %s", line[0], line[1] ? line[1] : "", outcome->err);
    outcome->status = WEXITSTATUS(status);
    return outcome;
}

void outcome_free(Outcome *outcome) {
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

static void assert_status(const Outcome *outcome, int status) {
    if (outcome->status != status)
        g_error("exit code %d, not %d:\n%s%s", outcome->status, status, outcome->out, outcome->err);
}

char *output_of(Outcome *outcome) {
    assert_status(outcome, 0);
    char *out = g_steal_pointer(&outcome->out);
    outcome_free(outcome);
    return out;
}

void assert_refusal(Outcome *outcome, int status, const char *words) {
    assert_status(outcome, status);
    assert_contains(outcome->err, words);
    outcome_free(outcome);
}

void assert_contains(const char *text, const char *words) {
    if (!strstr(text, words))
        g_error("\"%s\" is missing from:\n%s", words, text);
}

char *query_json(const char *json, const char *filter) {
    write_text("query.json", json);
    return g_strchomp(output_of(spawn("jq", "--slurp", "--raw-output", "--compact-output", filter, "query.json")));
}

void assert_json(const char *json, const char *filter, const char *expected) {
    g_autofree char *answer = query_json(json, filter);
    if (!g_str_equal(answer, expected))
        g_error("%s\nis  %s\nnot %s", filter, answer, expected);
}

typedef struct ScratchTest {
    void (*run)(void);
} ScratchTest;

static void run_in_scratch(const void *data) {
    g_autofree char *start = g_get_current_dir();
    g_autofree char *folder = g_dir_make_tmp("beckon-test-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_assert_no_errno(g_chdir(folder));
    ((const ScratchTest *)data)->run();
    g_assert_no_errno(g_chdir(start));
    g_free(output_of(spawn("rm", "-rf", "--", folder)));
}

void add_scratch_test(const char *name, void (*test)(void)) {
    /* GLib would not free the data of a test that `-p` leaves out. */
    static ScratchTest tests[256];
    static size_t count;
    g_assert_cmpuint(count, <, G_N_ELEMENTS(tests));
    tests[count].run = test;
    g_test_add_data_func(name, &tests[count++], run_in_scratch);
}

gboolean use_decimal_comma(void) {
    g_autofree char *localedef = g_find_program_in_path("localedef"), *here = g_get_current_dir();
    write_text("comma.def", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    if (localedef)
        outcome_free(spawn(localedef, "-c", "-i", "comma.def", "./comma"));
    g_setenv("LOCPATH", here, TRUE);
    gboolean is_set = setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',';
    g_unsetenv("LOCPATH");
    if (!is_set)
        g_test_skip("localedef cannot make a locale here");
    return is_set;
}

const char *case_path(const char *name) {
    return g_test_get_filename(G_TEST_DIST, "cases", name, NULL);
}

void write_text(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0777));
    /* G_FILE_SET_CONTENTS_NONE would leave the end of a longer file in place, in GLib 2.74. */
    FILE *file = fopen(path, "wb");
    g_assert_nonnull(file);
    g_assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
}

char *read_text(const char *path) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

const char *diner_path(void) {
    return g_test_get_filename(G_TEST_DIST, "packages", "diner", NULL);
}
