/* What the tests of the project share. */
#pragma once

#include "cli/spawn.h"
#include "core/project/disk.h"
#include "core/project/names.h"

/* Every sample and case, by its path from the top of the source tree. */
extern const char *const all_packages[];

EdProject *open_path(const char *path);
EdProject *open_shipped(const char *package); /* where it lies; never save it */
EdProject *open_copy(const char *package, const char *to);
void save(EdProject *project);

BkNode *find(EdProject *project, BkKindId kind, const char *id); /* which must exist */
void assert_same_files(EdFiles *actual, EdFiles *expected);
void assert_project_is(EdProject *project, EdFiles *expected);
void assert_no_errors(EdProject *project);
