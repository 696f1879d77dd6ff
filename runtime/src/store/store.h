/* Sources on disk: folders and SQLite packages. */
#pragma once

#include "tree/problems.h"
#include "tree/source.h"

/* These fail with BK_ERROR_FILE, BK_ERROR_CONTENT or BK_ERROR_MEMORY, and add a problem that says why. */
BkResult bk_store_read(const BkAllocator *allocator, const char *path, BkSource **source, BkProblems *problems);
BkResult bk_store_read_memory(const BkAllocator *allocator, const char *name, const void *bytes, size_t size,
                              BkSource **source, BkProblems *problems);

/* Whatever fails, the path holds the old version or the new, whole. A new folder must be absent or empty. An update
 * writes the documents and assets that differ, removes those that the source lacks, and leaves other files alone. */
BkResult bk_store_write_package(const BkSource *source, const char *path, BkProblems *problems);
BkResult bk_store_write_new_folder(const BkSource *source, const char *path, BkProblems *problems);
BkResult bk_store_update_folder(const BkSource *source, const char *path, BkProblems *problems); /* what differs */

/* Why a path cannot be that of a document or (without `assets/`) of an asset, as the end of a sentence; else null. */
const char *bk_store_path_fault(const char *path, bool is_asset);

/* The statements that make an empty package, as schema/package.sql has them. */
extern const char bk_store_schema[];
