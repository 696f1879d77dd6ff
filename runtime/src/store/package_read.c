/* Reading a package, which may be a stranger's. Only plain columns of plain tables are read, in the order in which
 * they are stored, so that nothing in the file is ever run; whatever else another tool has added is ignored. */
#include "store/package.h"

#include "store/assets.h"
#include "store/database.h"
#include "store/files.h"
#include "store/paths.h"
#include "xml/xml.h"

#include <stdlib.h>

typedef struct Row {
    const char *key, *text;
    const void *bytes;
    size_t size;
    int64_t place; /* of bytes that stay in the file */
    bool is_found;
    BkBlob *blob;
} Row;

typedef BK_LIST(Row) Rows;

static _Noreturn void fail_damaged(BkJob *job, const char *cause) {
    bk_job_fail(job, BK_CODE_DAMAGED_PACKAGE, job->path, "the package is damaged (%s); get or pack it again", cause);
}

static int check(BkJob *job, int status) {
    if (status == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    if (status == SQLITE_BUSY || status == SQLITE_LOCKED)
        bk_job_fail(job, BK_CODE_CANNOT_READ, job->path,
                    "another program is writing to this; try again when it is done");
    if (status == SQLITE_READONLY)
        bk_job_fail(job, BK_CODE_CANNOT_READ, job->path,
                    "another program left changes to this unfinished; open it once in that program, with the right "
                    "to write to it");
    if (status == SQLITE_CANTOPEN || status == SQLITE_PERM)
        bk_job_fail(job, BK_CODE_CANNOT_READ, job->path, "cannot read this: %s", sqlite3_errstr(status));
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        fail_damaged(job, sqlite3_errmsg(job->database.handle));
    return status;
}

static sqlite3_stmt *statement(const BkJob *job) {
    return job->database.statements[0];
}

static void query(BkJob *job, const char *sql) {
    check(job, bk_database_prepare(&job->database, 0, sql));
}

static bool next_row(BkJob *job) {
    return check(job, sqlite3_step(statement(job))) == SQLITE_ROW;
}

static int64_t query_number(BkJob *job, const char *sql) {
    int64_t number;
    check(job, bk_database_number(&job->database, sql, NULL, &number));
    return number;
}

/* Returns the format's version. */
static int check_identity(BkJob *job) {
    if (query_number(job, "PRAGMA application_id") != BK_APPLICATION_ID)
        bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path, "this is an SQLite file, but no Beckon package");
    long long version = query_number(job, "PRAGMA user_version");
    if (version > BK_FORMAT_VERSION)
        bk_job_fail(job, BK_CODE_NEWER_FORMAT, job->path,
                    "the package has the newer format version %lld, and this Beckon reads %d; update Beckon", version,
                    BK_FORMAT_VERSION);
    if (version < 1)
        fail_damaged(job, "it has no format version");
    return (int)version;
}

static void check_table(BkJob *job, const char *table) {
    const char *format = "SELECT count(*) FROM sqlite_master WHERE name = '%s' AND type = 'table' AND rootpage > 0";
    bool is_plain = query_number(job, bk_arena_printf(&job->arena, format, table)) == 1;
    if (is_plain)
        query(job, bk_arena_printf(&job->arena, "PRAGMA table_xinfo(%s)", table));
    while (is_plain && next_row(job))
        is_plain = sqlite3_column_int(statement(job), 6) == 0; /* a generated column is SQL */
    if (!is_plain)
        fail_damaged(job, bk_arena_printf(&job->arena, "'%s' is missing, or no plain table", table));
}

static void spend(BkJob *job, uint64_t size) {
    if (size >= job->database.bytes_left)
        fail_damaged(job, "it holds more than its size allows");
    job->database.bytes_left -= size + 1;
}

/* Another tool may have stored a document as text, or a path as a blob. */
static const void *column(BkJob *job, int index, size_t *size) {
    int type = sqlite3_column_type(statement(job), index);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB)
        fail_damaged(job, "a cell holds neither text nor bytes");
    const void *bytes =
        type == SQLITE_TEXT ? sqlite3_column_text(statement(job), index) : sqlite3_column_blob(statement(job), index);
    if (!bytes && sqlite3_errcode(job->database.handle) == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    *size = (size_t)sqlite3_column_bytes(statement(job), index);
    spend(job, *size);
    return bytes ? bytes : "";
}

static const char *column_name(BkJob *job, int index) {
    size_t size;
    const char *bytes = column(job, index, &size);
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
        const char *key = (const char *)sqlite3_column_text(statement(job), 0);
        uint64_t size = (uint64_t)sqlite3_column_int64(statement(job), 1);
        if (size > BK_MAX_DOCUMENT_BYTES)
            bk_job_check_size(job, is_asset || !key ? job->path : bk_job_join(job, job->path, key), is_asset, size);
        if (!is_asset)
            bk_job_check_count(job, count);
    }
}

/* Beckon 1.0 packed a document that is not UTF-8 and names no encoding, and took it for Windows-1252. No later one
 * writes such a document into a package. */
static void migrate_encoding(BkJob *job, const char *path, BkDocument *document) {
    job->buffer.size = 0;
    if (!bk_xml_from_windows_1252(document, &job->buffer))
        bk_job_fail_memory(job);
    bk_source_remove(job->source, document);
    bk_document_free(document);
    bk_job_add_document(job, path, job->buffer.bytes, job->buffer.size);
}

static void read_documents(BkJob *job, int version) {
    Rows rows = {0};
    query(job, "SELECT path, xml FROM definition NOT INDEXED");
    while (next_row(job)) {
        Row row = {.key = column_name(job, 0)};
        const void *bytes = column(job, 1, &row.size);
        bk_job_check_size(job, job->path, false, row.size);
        row.bytes = bk_arena_text(&job->arena, bytes, row.size);
        BK_APPEND(&job->arena, rows, row);
    }
    sort(job, &rows);
    for (uint32_t i = 0; i < rows.count; i++) {
        BkDocument *document = bk_job_add_document(job, rows.items[i].key, rows.items[i].bytes, rows.items[i].size);
        if (version == 1 && bk_xml_lacks_encoding(document))
            migrate_encoding(job, rows.items[i].key, document);
    }
}

/* SQLite reads a cell piece by piece only if its table has row ids, and as it is only if it holds bytes. Any other
 * asset is read at once, as are all of a package in memory. */
static void find_blobs(BkJob *job, const BkTable *blobs, bool is_file) {
    static const char in_place[] = "SELECT sha256, iif(typeof(data) = 'blob', NULL, data), typeof(data) = 'blob', "
                                   "length(data), _rowid_ FROM blob NOT INDEXED";
    if (!is_file || bk_database_prepare(&job->database, 0, in_place) != SQLITE_OK)
        query(job, "SELECT sha256, data, 0 FROM blob NOT INDEXED");
    while (next_row(job)) {
        Row *blob = bk_table_get(blobs, column_name(job, 0));
        if (!blob || blob->is_found)
            continue;
        blob->is_found = true;
        if (sqlite3_column_int(statement(job), 2)) {
            blob->size = (size_t)sqlite3_column_int64(statement(job), 3);
            blob->place = sqlite3_column_int64(statement(job), 4);
            spend(job, blob->size);
            continue;
        }
        const void *bytes = column(job, 1, &blob->size);
        bk_job_check_size(job, job->path, true, blob->size);
        blob->blob = bk_job_hold(job, bk_blob_new(&job->arena.allocator, bytes, blob->size));
        bk_job_add_asset(job, blob->key, blob->blob);
    }
}

/* Paths with one hash share one blob. `file` is the resolved path, or null. */
static void read_assets(BkJob *job, const char *file) {
    Rows rows = {0};
    BkTable blobs = {0};
    query(job, "SELECT path, sha256 FROM asset NOT INDEXED");
    while (next_row(job)) {
        Row row = {.key = column_name(job, 0)}, *blob = BK_NEW(&job->arena, Row);
        row.text = column_name(job, 1);
        blob->key = row.key;
        BK_APPEND(&job->arena, rows, row);
        bk_table_set(&blobs, &job->arena, row.text, blob);
    }
    sort(job, &rows);
    find_blobs(job, &blobs, file != NULL);
    if (file && rows.count)
        bk_archive_open(job, file);
    for (uint32_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        Row *blob = bk_table_get(&blobs, row->text);
        if (!blob->is_found)
            fail_damaged(job, bk_arena_printf(&job->arena, "the bytes of '%.200s' are missing", row->key));
        if (!blob->blob)
            blob->blob = bk_blob_in_archive(job, row->key, row->text, blob->place, blob->size);
        bk_job_add_asset(job, row->key, blob->blob);
    }
}

/* SQLite misses a cut within the last page, and reads zeros in its place. */
static void check_whole(BkJob *job, uint64_t size) {
    uint64_t page = (uint64_t)query_number(job, "PRAGMA page_size");
    if (page && size % page && (uint64_t)query_number(job, "PRAGMA page_count") > size / page)
        fail_damaged(job, "it is cut short");
}

static void read_database(BkJob *job, const char *file, uint64_t size) {
    check(job, bk_database_execute(&job->database, "BEGIN"));
    int version = check_identity(job);
    check_whole(job, size);
    check_table(job, "definition");
    check_table(job, "asset");
    check_table(job, "blob");
    check_lengths(job, "SELECT path, length(xml) FROM definition NOT INDEXED", false);
    check_lengths(job, "SELECT NULL, length(data) FROM blob NOT INDEXED", true);
    read_documents(job, version);
    read_assets(job, file);
    bk_job_check_paths(job, job->source);
    if (!bk_source_document(job->source, BK_PACKAGE_FILE))
        fail_damaged(job, "it has no package.xml");
}

static void check_header(BkJob *job, const char *header, size_t size) {
    static const char magic[] = "SQLite format 3", pointer[] = "version https://git-lfs";
    if (size >= sizeof magic && memcmp(header, magic, sizeof magic) == 0) {
        if (size < BK_HEADER_SIZE)
            fail_damaged(job, "it is cut short");
        return;
    }
    if (size >= sizeof pointer && memcmp(header, pointer, sizeof pointer - 1) == 0)
        bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path,
                    "this is a Git LFS pointer and no package; run `git lfs pull`");
    bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path,
                "this is no Beckon package; give a .beckon file, or the folder that holds package.xml");
}

void bk_package_read_memory(BkJob *job, const void *bytes, size_t size) {
    check_header(job, bytes, size);
    check(job, bk_database_open_memory(job, &job->database, bytes, size));
    read_database(job, NULL, size);
}

void bk_package_read_file(BkJob *job) {
    const char *file = bk_file_resolve(job, job->path);
    int status = file ? bk_database_open(job, &job->database, file, false) : SQLITE_CANTOPEN;
    if (status == SQLITE_OK || status == SQLITE_NOTADB || status == SQLITE_CORRUPT) {
        char header[BK_HEADER_SIZE];
        check_header(job, header, bk_database_header(&job->database, header));
    }
    if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT)
        fail_damaged(job, sqlite3_errstr(status));
    check(job, status);
    read_database(job, file, bk_database_size(&job->database));
}
