/* Which paths a source may have. Those of a package obey a folder's rules, so that either form becomes the other. */
#pragma once

#include "store/job.h"

bool bk_name_is_skipped(const char *name);

/* These three take a path from the top of the source. */
bool bk_path_is_asset(const char *path);
bool bk_path_is_document(const char *path);
const char *bk_path_fault(const char *path);

void bk_job_check_paths(BkJob *job, const BkSource *source); /* that they are safe, and fit in one folder */
