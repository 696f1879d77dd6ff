/* Packages written as strings, for the tests of the format. */
#pragma once

#include "check/assist.h"
#include "cli/spawn.h"
#include "store/store.h"
#include "xml/xml.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkDocument, bk_document_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkSource, bk_source_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BkProblems, bk_problems_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BkArena, bk_arena_clear)

typedef struct Checked {
    GPtrArray *sources;
    BkModel *model;
    BkProblems problems;
} Checked;

/* Each text is a document, named 00.xml, 01.xml and so on by its place in the list. One that starts with <package
 * begins a new package, in the folder p0, p1 and so on; if the first does not, a plain one is supplied. */
Checked *check_texts(unsigned flags, const char *const *texts);
void checked_free(Checked *checked);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checked, checked_free)

/* The codes must be these, in order and with spaces between; `words` (may be null) must be in the first message. */
void assert_problems(const BkProblems *problems, const char *codes, const char *words);

BkDocument *read_xml(const char *text);
char *written(const BkDocument *document);
BkSource *read_source(const char *path);   /* it must be readable */
char *contents_of(const BkSource *source); /* every path and all its bytes, for comparing */

/* The first element of that name (and id, unless it is null) in any document. */
BkNode *find_element(const Checked *checked, const char *name, const char *id);

void run_sql(const char *path, const char *sql);

/* One for each file. */
void add_value_tests(void);
void add_xml_tests(void);
void add_diagnostic_tests(void);
void add_expression_tests(void);
void add_model_tests(void);
void add_store_tests(void);
void add_memory_tests(void);
void add_schema_tests(void);
void add_command_tests(void);
void add_durability_tests(void);
void add_limit_tests(void);

/* What the program does, in place of its tests, for `--save FROM TO`. Returns the exit code. */
int save_as_the_editor_does(const char *from, const char *to);
