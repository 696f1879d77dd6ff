/* Package files. */
#pragma once

#include "store/job.h"

enum { BK_APPLICATION_ID = 0x42434B4E };

void bk_package_read_file(BkJob *job);
void bk_package_read_memory(BkJob *job, const void *bytes, size_t size);
void bk_package_write(BkJob *job);
