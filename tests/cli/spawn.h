/* Runs the real `beckon`, which the environment variable BECKON names, and keeps scratch folders for it. */
#pragma once

#include <gio/gio.h>

typedef struct Outcome {
    int status; /* the exit code; a crash fails the test */
    char *out, *err;
} Outcome;

Outcome *spawn_line(const char *const *line);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

#define spawn(...) spawn_line((const char *[]){__VA_ARGS__, NULL})
#define beckon(...) spawn(g_getenv("BECKON"), __VA_ARGS__)

/* The standard output of a command that must succeed. It takes the outcome over. */
char *output_of(Outcome *outcome);

/* The command must end with `status`, and say `words` on stderr. It takes the outcome over. */
void assert_refusal(Outcome *outcome, int status, const char *words);

void assert_contains(const char *text, const char *words);

/* What jq prints for a filter, raw and compact, without the last line break. `json` may hold several values, which the
 * filter gets as one array. */
char *query_json(const char *json, const char *filter);
void assert_json(const char *json, const char *filter, const char *expected);

/* Adds a test that runs inside an empty folder of its own, which is removed afterwards. */
void add_scratch_test(const char *name, void (*test)(void));

/* In a scratch test: makes a locale with a decimal comma and switches to it. If it cannot, it skips the test. */
gboolean use_decimal_comma(void);

const char *case_path(const char *name);             /* of a folder in tests/cases; it lasts as long as the test */
const char *diner_path(void);                        /* of the package in tests/packages; likewise */
void write_text(const char *path, const char *text); /* makes the folders that lead to it */
char *read_text(const char *path);
