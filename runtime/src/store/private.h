/* What the files of the store share. */
#pragma once

#include "base/buffer.h"
#include "base/table.h"
#include "store/store.h"
#include "tree/limits.h"

#include <dirent.h>
#include <sqlite3.h>

#define BK_ASSETS "assets/"
#define BK_PACKAGE_FILE "package.xml"

enum { BK_APPLICATION_ID = 0x42434B4E };

/* One call of the store. Any step may fail it, which jumps back to bk_job_run(); so whatever needs giving up is held
 * here, and never in a local. */
typedef struct BkJob {
    const char *path; /* as the user named it */
    BkProblems *problems;
    BkArena arena;
    jmp_buf escape;
    BkResult result;
    BkSource *source;       /* being read; freed on failure */
    const BkSource *output; /* being written */
    const void *input;      /* a package in memory */
    size_t input_size;
    BkBuffer buffer, other_buffer;
    int file;
    DIR *directory;
    sqlite3 *database;
    sqlite3_stmt *statement, *other_statement;
    const char *temporary;             /* a file or folder of ours, removed at the end */
    BK_LIST(const char *) new_folders; /* removed on failure, if they are empty */
} BkJob;

typedef BK_LIST(const char *) BkPaths;

_Noreturn void bk_job_fail(BkJob *job, BkCode code, const char *file, const char *format, ...) BK_PRINTF(4, 5);
_Noreturn void bk_job_fail_system(BkJob *job, BkCode code, const char *file); /* says what errno says */
_Noreturn void bk_job_fail_memory(BkJob *job);
const char *bk_job_join(BkJob *job, const char *folder, const char *name);

/* Adding to the source being read. `file` is for the message. */
void bk_job_check_size(BkJob *job, const char *file, bool is_asset, uint64_t size);
void bk_job_check_count(BkJob *job, size_t documents);
void bk_job_add_document(BkJob *job, const char *path, const void *bytes, size_t size);
void *bk_job_asset_room(BkJob *job, size_t size);
void bk_job_add_asset(BkJob *job, const char *path, const void *room, size_t size);

/* paths.c */
bool bk_name_is_skipped(const char *name);
bool bk_path_is_asset(const char *path); /* these three take a path from the top of the source */
bool bk_path_is_document(const char *path);
const char *bk_path_fault(const char *path);
void bk_job_check_paths(BkJob *job, const BkSource *source); /* that they are safe, and fit in one folder */

/* files.c */
size_t bk_file_open(BkJob *job, const char *path);                         /* for reading; returns its size */
void bk_file_take(BkJob *job, const char *path, void *bytes, size_t size); /* reads the open file, and closes it */
void bk_file_take_all(BkJob *job, const char *path, size_t size, BkBuffer *buffer);
void bk_file_create(BkJob *job, const char *path, const void *bytes, size_t size, const char *like); /* and syncs it */
void bk_file_sync(BkJob *job, const char *path);
void bk_file_rename(BkJob *job, const char *from, const char *to);
bool bk_file_exists(const char *path);
void bk_file_check_replaceable(BkJob *job, const char *path);
void bk_file_remove_tree(const char *path);
const char *bk_file_folder(BkJob *job, const char *path);
const char *bk_file_beside(BkJob *job, const char *path); /* a hidden name that is free */
void bk_file_make_folders(BkJob *job, const char *path);
BkPaths bk_file_names(BkJob *job, const char *folder);

/* journal.c: changes to several files that take effect together. */
#define BK_JOURNAL ".beckon-save"

typedef struct BkChange {
    const char *path;
    const char *staged; /* where the new content is until it is moved; null to remove the file */
} BkChange;

typedef BK_LIST(BkChange) BkChanges;

BkChanges bk_journal_read(BkJob *job); /* none if no save is unfinished */
void bk_journal_stage(BkJob *job, BkChanges *changes, const char *path, const void *bytes, size_t size);
void bk_journal_commit(BkJob *job, const BkChanges *changes);
void bk_journal_finish(BkJob *job);

/* The work itself. */
BkPaths bk_folder_list(BkJob *job); /* the documents and assets, sorted, with the prefix of assets */
void bk_folder_read(BkJob *job);
void bk_folder_write_new(BkJob *job);
void bk_folder_update(BkJob *job);
void bk_package_read_file(BkJob *job);
void bk_package_read_memory(BkJob *job);
void bk_package_write(BkJob *job);
void bk_job_write_document(BkJob *job, const BkDocument *document); /* into `buffer` */
