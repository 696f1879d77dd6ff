/* Reading a package, which may be a stranger's. Only plain columns of plain tables are read, in the order in which
 * they are stored, so that nothing in the file is ever run; whatever else another tool has added is ignored. */
#include "store/private.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    HEADER_SIZE = 100,
    READ_AHEAD = 20, /* how far SQLite may read past a damaged file's end */
    LARGEST_SCHEMA = 1 << 16,
    STEPS_PER_CALL = 1000
};

typedef struct Row {
    const char *key, *text;
    const void *bytes;
    size_t size;
} Row;

typedef BK_LIST(Row) Rows;

/* Pages that a damaged file shares between rows could make a small file seem endless. */
typedef struct Budget {
    uint64_t bytes, calls;
} Budget;

static _Noreturn void fail_damaged(BkJob *job, const char *cause) {
    bk_job_fail(job, BK_CODE_DAMAGED_PACKAGE, job->path, "the package is damaged (%s); get or pack it again", cause);
}

static int check(BkJob *job, int status) {
    if (status == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    if (status == SQLITE_BUSY || status == SQLITE_LOCKED || status == SQLITE_CANTOPEN)
        bk_job_fail(job, BK_CODE_CANNOT_READ, job->path, "cannot read this: %s", sqlite3_errstr(status));
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        fail_damaged(job, sqlite3_errmsg(job->database));
    return status;
}

static void query(BkJob *job, const char *sql) {
    sqlite3_finalize(job->statement);
    check(job, sqlite3_prepare_v2(job->database, sql, -1, &job->statement, NULL));
}

static bool next_row(BkJob *job) {
    return check(job, sqlite3_step(job->statement)) == SQLITE_ROW;
}

static int64_t query_number(BkJob *job, const char *sql) {
    query(job, sql);
    return next_row(job) ? sqlite3_column_int64(job->statement, 0) : 0;
}

static int spend_call(void *user) {
    Budget *budget = user;
    return budget->calls == 0 || --budget->calls == 0;
}

static void distrust(BkJob *job, Budget *budget) {
    static const int off[] = {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                              SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_DQS_DDL};
    for (size_t i = 0; i < BK_COUNT(off); i++)
        check(job, sqlite3_db_config(job->database, off[i], 0, NULL));
    check(job, sqlite3_db_config(job->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL));
    check(job, sqlite3_drop_modules(job->database, NULL));
    sqlite3_limit(job->database, SQLITE_LIMIT_SQL_LENGTH, LARGEST_SCHEMA);
    sqlite3_limit(job->database, SQLITE_LIMIT_LENGTH, budget->bytes < INT32_MAX ? (int)budget->bytes : INT32_MAX);
    sqlite3_progress_handler(job->database, STEPS_PER_CALL, spend_call, budget);
    check(job,
          sqlite3_exec(job->database, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; BEGIN", NULL, NULL, NULL));
}

static void check_identity(BkJob *job) {
    if (query_number(job, "PRAGMA application_id") != BK_APPLICATION_ID)
        bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path, "this is an SQLite file, but no Beckon package");
    long long version = query_number(job, "PRAGMA user_version");
    if (version > BK_FORMAT_VERSION)
        bk_job_fail(job, BK_CODE_NEWER_FORMAT, job->path,
                    "the package has the newer format version %lld, and this Beckon reads %d; update Beckon", version,
                    BK_FORMAT_VERSION);
    if (version < 1)
        fail_damaged(job, "it has no format version");
}

static void check_table(BkJob *job, const char *table) {
    const char *format = "SELECT count(*) FROM sqlite_master WHERE name = '%s' AND type = 'table' AND rootpage > 0";
    bool is_plain = query_number(job, bk_arena_printf(&job->arena, format, table)) == 1;
    if (is_plain)
        query(job, bk_arena_printf(&job->arena, "PRAGMA table_xinfo(%s)", table));
    while (is_plain && next_row(job))
        is_plain = sqlite3_column_int(job->statement, 6) == 0; /* a generated column is SQL */
    if (!is_plain)
        fail_damaged(job, bk_arena_printf(&job->arena, "'%s' is missing, or no plain table", table));
}

/* Another tool may have stored a document as text, or a path as a blob. */
static const void *column(BkJob *job, int index, Budget *budget, size_t *size) {
    int type = sqlite3_column_type(job->statement, index);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB)
        fail_damaged(job, "a cell holds neither text nor bytes");
    const void *bytes =
        type == SQLITE_TEXT ? sqlite3_column_text(job->statement, index) : sqlite3_column_blob(job->statement, index);
    if (!bytes && sqlite3_errcode(job->database) == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    *size = (size_t)sqlite3_column_bytes(job->statement, index);
    if (*size >= budget->bytes)
        fail_damaged(job, "it holds more than its size allows");
    budget->bytes -= *size + 1;
    return bytes ? bytes : "";
}

static const char *column_name(BkJob *job, int index, Budget *budget) {
    size_t size;
    const char *bytes = column(job, index, budget, &size);
    if (memchr(bytes, '\0', size))
        fail_damaged(job, "a path or hash has a NUL");
    return bk_arena_text(&job->arena, bytes, size <= BK_MAX_PATH_BYTES ? size : BK_MAX_PATH_BYTES + 1);
}

static int compare_rows(const void *a, const void *b) {
    return strcmp(((const Row *)a)->key, ((const Row *)b)->key);
}

static void sort(BkJob *job, Rows *rows) {
    if (rows->count)
        qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
    for (uint32_t i = 1; i < rows->count; i++)
        if (compare_rows(&rows->items[i - 1], &rows->items[i]) == 0)
            fail_damaged(job, "a path is there twice");
}

/* length() does not load a blob, so one that is too large costs nothing. */
static void check_lengths(BkJob *job, const char *sql, bool is_asset) {
    query(job, sql);
    for (size_t count = 1; next_row(job); count++) {
        const char *key = (const char *)sqlite3_column_text(job->statement, 0);
        uint64_t size = (uint64_t)sqlite3_column_int64(job->statement, 1);
        if (size > BK_MAX_DOCUMENT_BYTES)
            bk_job_check_size(job, is_asset || !key ? job->path : bk_job_join(job, job->path, key), is_asset, size);
        if (!is_asset)
            bk_job_check_count(job, count);
    }
}

static void read_documents(BkJob *job, Budget *budget) {
    Rows rows = {0};
    query(job, "SELECT path, xml FROM definition NOT INDEXED");
    while (next_row(job)) {
        Row row = {.key = column_name(job, 0, budget)};
        const void *bytes = column(job, 1, budget, &row.size);
        bk_job_check_size(job, job->path, false, row.size);
        row.bytes = bk_arena_text(&job->arena, bytes, row.size);
        BK_APPEND(&job->arena, rows, row);
    }
    sort(job, &rows);
    for (uint32_t i = 0; i < rows.count; i++)
        bk_job_add_document(job, rows.items[i].key, rows.items[i].bytes, rows.items[i].size);
}

/* Paths with one hash share its bytes, in memory too. */
static void read_assets(BkJob *job, Budget *budget) {
    Rows rows = {0};
    BkTable blobs = {0};
    query(job, "SELECT path, sha256 FROM asset NOT INDEXED");
    while (next_row(job)) {
        Row row = {.key = column_name(job, 0, budget)};
        row.text = column_name(job, 1, budget);
        BK_APPEND(&job->arena, rows, row);
        bk_table_set(&blobs, &job->arena, row.text, BK_NEW(&job->arena, Row));
    }
    query(job, "SELECT sha256, data FROM blob NOT INDEXED");
    while (next_row(job)) {
        Row *blob = bk_table_get(&blobs, column_name(job, 0, budget));
        if (!blob || blob->bytes)
            continue;
        const void *bytes = column(job, 1, budget, &blob->size);
        bk_job_check_size(job, job->path, true, blob->size);
        blob->bytes = memcpy(bk_job_asset_room(job, blob->size), bytes, blob->size);
    }
    sort(job, &rows);
    for (uint32_t i = 0; i < rows.count; i++) {
        const Row *blob = bk_table_get(&blobs, rows.items[i].text);
        if (!blob->bytes)
            fail_damaged(job, bk_arena_printf(&job->arena, "the bytes of '%.200s' are missing", rows.items[i].key));
        bk_job_add_asset(job, rows.items[i].key, blob->bytes, blob->size);
    }
}

static void read_database(BkJob *job, uint64_t size) {
    Budget *budget = BK_NEW(&job->arena, Budget);
    *budget = (Budget){.bytes = 2 * size, .calls = 100 + size / 100}; /* UTF-16 text may grow by half */
    distrust(job, budget);
    check_identity(job);
    check_table(job, "definition");
    check_table(job, "asset");
    check_table(job, "blob");
    check_lengths(job, "SELECT path, length(xml) FROM definition NOT INDEXED", false);
    check_lengths(job, "SELECT NULL, length(data) FROM blob NOT INDEXED", true);
    read_documents(job, budget);
    read_assets(job, budget);
    bk_job_check_paths(job, job->source);
    if (!bk_source_document(job->source, BK_PACKAGE_FILE))
        fail_damaged(job, "it has no package.xml");
}

static void check_header(BkJob *job, const char *header, size_t size) {
    static const char magic[] = "SQLite format 3", pointer[] = "version https://git-lfs";
    if (size >= sizeof magic && memcmp(header, magic, sizeof magic) == 0) {
        if (size < HEADER_SIZE)
            fail_damaged(job, "it is cut short");
        return;
    }
    if (size >= sizeof pointer && memcmp(header, pointer, sizeof pointer - 1) == 0)
        bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path,
                    "this is a Git LFS pointer and no package; run `git lfs pull`");
    bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path,
                "this is no Beckon package; give a .beckon file, or the folder that holds package.xml");
}

void bk_package_read_memory(BkJob *job) {
    size_t size = job->input_size;
    check_header(job, job->input, size);
    unsigned char *copy = memcpy(bk_arena_array(&job->arena, size + READ_AHEAD, 1), job->input, size);
    if (copy[18] == 2 && copy[19] == 2) /* these say WAL, which memory cannot have; the pages are the same */
        copy[18] = copy[19] = 1;
    check(job, sqlite3_open_v2(":memory:", &job->database, SQLITE_OPEN_READWRITE, NULL));
    check(job,
          sqlite3_deserialize(job->database, "main", copy, (int64_t)size, (int64_t)size, SQLITE_DESERIALIZE_READONLY));
    read_database(job, size);
}

static uint64_t size_of_log(BkJob *job, const char *suffix) {
    struct stat status;
    const char *log = bk_arena_printf(&job->arena, "%s%s", job->path, suffix);
    return lstat(log, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

static const char *uri_of(BkJob *job, const char *query_part) {
    job->buffer.size = 0;
    bk_buffer_add_text(&job->buffer, *job->path == '/' ? "file://" : "file:./");
    for (const char *c = job->path; *c; c++) {
        const char *escape = *c == '%' ? "%25" : *c == '?' ? "%3f" : *c == '#' ? "%23" : NULL;
        bk_buffer_add(&job->buffer, escape ? escape : c, escape ? 3 : 1);
    }
    bk_buffer_add_text(&job->buffer, query_part);
    if (job->buffer.failed)
        bk_job_fail_memory(job);
    return job->buffer.bytes;
}

void bk_package_read_file(BkJob *job) {
    char header[HEADER_SIZE];
    size_t size = bk_file_open(job, job->path);
    bk_file_take(job, job->path, header, size < HEADER_SIZE ? size : HEADER_SIZE);
    check_header(job, header, size);
    /* Unless another tool has left changes in a log, nothing is locked or created beside the file. */
    uint64_t logged = size_of_log(job, "-wal") + size_of_log(job, "-journal");
    check(job, sqlite3_open_v2(uri_of(job, logged ? "" : "?immutable=1"), &job->database,
                               SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL));
    read_database(job, size + logged);
}
