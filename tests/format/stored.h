/* A small source on disk, for the tests of the store. */
#pragma once

#include "format/support.h"

typedef BkResult Write(const BkSource *source, const char *path, BkProblems *problems);

BkSource *make_folder(void);              /* writes src/, and reads it */
BkSource *make_package(const char *path); /* the same, and packs it into a new file */
void assert_write(Write *write, const BkSource *source, const char *path, const char *code);
void assert_same(const BkSource *a, const BkSource *b);
void assert_holds(const char *path, const BkSource *expected);

void add_asset_tests(void);
void add_sharing_tests(void);
