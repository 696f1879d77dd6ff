/* Source folders. */
#pragma once

#include "store/job.h"

/* A document or an asset. Its path is from the top of the source. */
typedef struct BkListed {
    const char *path;
    BkDiskEntry entry;
} BkListed;

typedef BK_LIST(BkListed) BkListing;

BkListing bk_folder_list(BkJob *job); /* sorted */
void bk_folder_read(BkJob *job);
void bk_folder_write_new(BkJob *job);
void bk_folder_update(BkJob *job);
