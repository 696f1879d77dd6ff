/* One call of the store. Any step may fail it, which jumps back to bk_job_run(); so whatever needs giving up is held
 * in the job, and never in a local. */
#pragma once

#include "base/table.h"
#include "store/disk.h"
#include "store/store.h"
#include "tree/limits.h"

#include <sqlite3.h>

#define BK_ASSETS "assets/"
#define BK_PACKAGE_FILE "package.xml"

enum { BK_CHUNK_SIZE = 128 << 10 };

/* A connection to a package. Pages that a damaged file shares between rows could make a small file seem endless, so
 * reading has a budget. */
typedef struct BkDatabase {
    sqlite3 *handle;
    sqlite3_stmt *statements[4];
    uint64_t bytes_left, calls_left;
} BkDatabase;

/* Bytes that are read piece by piece: from memory, from a file or from a cell of a package. */
typedef struct BkReader {
    const char *name; /* for messages */
    uint64_t size, at;
    const char *memory;
    BkDiskFile file;
    BkDiskEntry entry;
    sqlite3_blob *cell;
    BkDatabase database; /* it stays open for the next asset of `archive` */
    const struct BkArchive *archive;
    char *chunk;
} BkReader;

typedef BK_LIST(const char *) BkPaths;

typedef struct BkJob {
    const char *path; /* as the user named it */
    BkProblems *problems;
    BkArena arena;
    jmp_buf escape;
    BkResult result;
    bool is_committed; /* the new version counts, so the job can no longer fail */
    void *data;        /* the work's own */
    BkSource *source;  /* being read; freed on failure */
    BkBlob *blob;      /* held, on its way into that */
    struct BkArchive *archive;
    BkBytes *bytes;         /* on their way into a blob */
    const BkSource *output; /* being written */
    BkBuffer buffer;
    BkReader reader, other_reader;
    BkDiskFile file; /* being written */
    BkDatabase database, other_database;
    sqlite3_blob *cell;    /* being written */
    const char *temporary; /* a file or folder of ours, removed at the end */
    BkPaths new_folders;   /* removed on failure, if they are empty */
} BkJob;

BkResult bk_job_run(BkJob *job, const BkAllocator *allocator, void (*work)(BkJob *job));

_Noreturn void bk_job_fail(BkJob *job, BkCode code, const char *file, const char *format, ...) BK_PRINTF(4, 5);
_Noreturn void bk_job_fail_memory(BkJob *job);

/* These fail the job unless `error`, from disk.h, is 0. */
void bk_job_check_read(BkJob *job, const char *file, int error);
void bk_job_check_write(BkJob *job, const char *file, int error);

const char *bk_job_join(BkJob *job, const char *folder, const char *name);

/* Adding to the source being read. `file` is for the message. */
void bk_job_check_size(BkJob *job, const char *file, bool is_asset, uint64_t size);
void bk_job_check_count(BkJob *job, size_t documents);
BkDocument *bk_job_add_document(BkJob *job, const char *path, const void *bytes, size_t size);
void bk_job_add_asset(BkJob *job, const char *path, BkBlob *blob);
BkBlob *bk_job_hold(BkJob *job, BkBlob *blob); /* takes over a new one, until the next; fails for null */

void bk_job_write_document(BkJob *job, const BkDocument *document); /* into `buffer` */
