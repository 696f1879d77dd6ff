/* Assets that stay on disk, and reading bytes piece by piece from wherever they are. */
#pragma once

#include "store/job.h"

typedef struct BkArchive BkArchive; /* a package file that blobs come from */

/* These are held by the job, until it makes the next. `path` is resolved. `staged`, if not null, is where the file is
 * until an unfinished save is finished. */
BkBlob *bk_blob_in_file(BkJob *job, const char *path, const char *staged, const BkDiskEntry *entry);
BkBlob *bk_blob_in_archive(BkJob *job, const char *asset, const char *hash, int64_t row, uint64_t size);

void bk_archive_open(BkJob *job, const char *path); /* the job's `archive` */
void bk_archive_drop(BkArchive *archive);           /* accepts null */

/* The name of the blob's bytes in the package at a resolved path, if it came from there; else null. */
const char *bk_blob_hash_in(const BkBlob *blob, const char *package);

/* Each closes what the reader had open, and returns it. */
BkReader *bk_reader_open_memory(BkReader *reader, const void *bytes, size_t size);
BkReader *bk_reader_open_file(BkJob *job, BkReader *reader, const char *path);
BkReader *bk_reader_open_blob(BkJob *job, BkReader *reader, BkBlob *blob);

void bk_reader_take(BkJob *job, BkReader *reader, void *bytes, size_t size);
const char *bk_reader_next(BkJob *job, BkReader *reader, size_t *size); /* up to BK_CHUNK_SIZE; null at the end */
void bk_reader_rewind(BkJob *job, BkReader *reader);
void bk_reader_check_unchanged(BkJob *job, const BkReader *reader); /* since it was opened */
bool bk_readers_agree(BkJob *job, BkReader *a, BkReader *b);        /* closes both */
void bk_reader_close(BkReader *reader);
void bk_reader_end(BkReader *reader); /* and its connection */
