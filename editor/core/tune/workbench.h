/* A private copy of the packages, in which the free numbers are set. Any one thread may use it while editing goes on.
 */
#pragma once

#include "core/tune/freedom.h"

typedef struct EdWorkbench EdWorkbench;
EdWorkbench *ed_workbench_new(EdProject *project, const GArray *freedoms);
void ed_workbench_free(EdWorkbench *workbench);

/* The packages with a value for each freedom; with their own for null. Fails with the checker's first error. */
BkLibrary *ed_workbench_build(EdWorkbench *workbench, const double *values, GError **error);
