/* Writing a package. It is built beside its place and renamed into it, always in the same order, so that the same
 * source gives the same bytes. */
#include "store/private.h"
#include "store/sha256.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char bk_store_schema[] =
    "PRAGMA application_id = 0x42434B4E;\n"
    "PRAGMA user_version = 1;\n"
    "CREATE TABLE definition (path TEXT PRIMARY KEY NOT NULL, xml BLOB NOT NULL);\n"
    "CREATE TABLE asset (path TEXT PRIMARY KEY NOT NULL, sha256 TEXT NOT NULL REFERENCES blob (sha256));\n"
    "CREATE TABLE blob (sha256 TEXT PRIMARY KEY NOT NULL, data BLOB NOT NULL);\n";

static void check(BkJob *job, int status) {
    if (status == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    if (status != SQLITE_OK && status != SQLITE_DONE)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path, "cannot write this: %s", sqlite3_errstr(status));
}

static void execute(BkJob *job, const char *sql) {
    check(job, sqlite3_exec(job->database, sql, NULL, NULL, NULL));
}

static void prepare(BkJob *job, sqlite3_stmt **statement, const char *sql) {
    sqlite3_finalize(*statement);
    check(job, sqlite3_prepare_v2(job->database, sql, -1, statement, NULL));
}

static void insert(BkJob *job, sqlite3_stmt *statement, const char *key, const void *bytes, size_t size) {
    check(job, sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC));
    check(job, sqlite3_bind_blob64(statement, 2, bytes, size, SQLITE_STATIC));
    check(job, sqlite3_step(statement));
    check(job, sqlite3_reset(statement));
}

static void fill(BkJob *job) {
    const BkSource *source = job->output;
    prepare(job, &job->statement, "INSERT INTO definition VALUES (?, ?)");
    for (uint32_t i = 0; i < source->documents.count; i++) {
        bk_job_write_document(job, source->documents.items[i]);
        insert(job, job->statement, source->documents.items[i]->path, job->buffer.bytes, job->buffer.size);
    }
    prepare(job, &job->statement, "INSERT INTO asset VALUES (?, CAST(? AS TEXT))");
    prepare(job, &job->other_statement, "INSERT OR IGNORE INTO blob VALUES (?, ?)");
    for (uint32_t i = 0; i < source->assets.count; i++) {
        const BkSourceAsset *asset = &source->assets.items[i];
        char hash[BK_SHA256_TEXT_SIZE];
        bk_sha256(asset->bytes, asset->size, hash);
        insert(job, job->other_statement, hash, asset->bytes, asset->size);
        insert(job, job->statement, asset->path, hash, sizeof hash - 1);
    }
}

static void build(BkJob *job) {
    /* A relative name could pass for a URI. */
    const char *name = *job->temporary == '/' ? job->temporary : bk_job_join(job, ".", job->temporary);
    check(job, sqlite3_open_v2(name, &job->database, SQLITE_OPEN_READWRITE, NULL));
    execute(job, "PRAGMA page_size = 4096; PRAGMA auto_vacuum = NONE; PRAGMA journal_mode = OFF;"
                 "PRAGMA synchronous = OFF; BEGIN");
    execute(job, bk_store_schema);
    fill(job);
    execute(job, "COMMIT");
    sqlite3_finalize(job->statement);
    sqlite3_finalize(job->other_statement);
    job->statement = job->other_statement = NULL;
    check(job, sqlite3_close(job->database));
    job->database = NULL;
}

/* SQLite would play another tool's log over the new file. Opening the old one folds the log into it, and removes it. */
static void settle_logs(BkJob *job, const char *target) {
    const char *logs[] = {bk_arena_printf(&job->arena, "%s-wal", target),
                          bk_arena_printf(&job->arena, "%s-journal", target)};
    if (!bk_file_exists(logs[0]) && !bk_file_exists(logs[1]))
        return;
    if (*target == '/' && sqlite3_open_v2(target, &job->database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK) {
        int status = sqlite3_exec(job->database, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
        if (status == SQLITE_BUSY || status == SQLITE_LOCKED)
            bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path, "another program has this package open; close it there");
        if (status != SQLITE_NOTADB && status != SQLITE_CORRUPT)
            check(job, status);
    }
    sqlite3_close(job->database);
    job->database = NULL;
    for (size_t i = 0; i < BK_COUNT(logs); i++)
        if (unlink(logs[i]) != 0 && errno != ENOENT)
            bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, logs[i]);
}

void bk_package_write(BkJob *job) {
    bk_job_check_paths(job, job->output);
    /* A link that the user named stays a link. */
    char *resolved = bk_arena_array(&job->arena, PATH_MAX, 1);
    const char *target = realpath(job->path, resolved) ? resolved : job->path;
    bk_file_check_replaceable(job, target);
    job->temporary = bk_file_beside(job, target);
    bk_file_create(job, job->temporary, "", 0, target);
    build(job);
    bk_file_sync(job, job->temporary);
    settle_logs(job, target);
    const char *folder = bk_file_folder(job, target);
    bk_file_rename(job, job->temporary, target);
    bk_file_sync(job, folder);
}
