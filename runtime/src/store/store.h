/* Sources on disk: folders and SQLite packages. */
#pragma once

#include "tree/problems.h"
#include "tree/source.h"

/* These fail with BK_ERROR_FILE, BK_ERROR_CONTENT or BK_ERROR_MEMORY, and add a problem that says why. */
BkResult bk_store_read(const BkAllocator *allocator, const char *path, BkSource **source, BkProblems *problems);
BkResult bk_store_read_memory(const BkAllocator *allocator, const char *name, const void *bytes, size_t size,
                              BkSource **source, BkProblems *problems);

/* A failure means that the path holds the old version, whole. What goes wrong once the new one counts is the warning
 * BK_CODE_UNFINISHED_SAVE. A package keeps what other programs have added to it. A new folder must be absent or empty.
 * An update writes the documents and assets that differ, removes those that the source lacks, and leaves other files
 * alone. Assets are streamed, never loaded. */
BkResult bk_store_write_package(const BkSource *source, const char *path, BkProblems *problems);
BkResult bk_store_write_new_folder(const BkSource *source, const char *path, BkProblems *problems);
BkResult bk_store_update_folder(const BkSource *source, const char *path, BkProblems *problems); /* what differs */

/* Any thread may call these three. An asset that was replaced before it was loaded reads as its successor, unless the
 * old package file can still be read; one that was removed fails with BK_ERROR_FILE. `problems` may be null. */
BkResult bk_store_load(BkBlob *blob, const BkBytes **bytes, BkProblems *problems); /* they last as long as the blob */
void bk_store_keep(BkBlob *blob);            /* loads it if it is still as listed: before its file is given up */
bool bk_store_is_same(BkBlob *a, BkBlob *b); /* loads neither; false if it cannot tell */

/* Why a path cannot be that of a document or (without `assets/`) of an asset, as the end of a sentence; else null. */
const char *bk_store_path_fault(const char *path, bool is_asset);

/* The statements that make an empty package, as schema/package.sql has them. */
extern const char bk_store_schema[];
