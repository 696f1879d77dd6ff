/* Writing a package. A new one is built beside its place, always in the same order, and renamed into it: so the same
 * source gives the same bytes, and a running game keeps the file that it has open. One that holds what another program
 * has added, or the very assets that are to be written, is changed where it is, in one transaction. */
#include "store/package.h"

#include "store/assets.h"
#include "store/database.h"
#include "store/files.h"
#include "store/paths.h"
#include "store/sha256.h"
#include "xml/xml.h"

#include <stdlib.h>

const char bk_store_schema[] =
    "PRAGMA application_id = 0x42434B4E;\n"
    "PRAGMA user_version = 1;\n"
    "CREATE TABLE definition (path TEXT PRIMARY KEY NOT NULL, xml BLOB NOT NULL);\n"
    "CREATE TABLE asset (path TEXT PRIMARY KEY NOT NULL, sha256 TEXT NOT NULL REFERENCES blob (sha256));\n"
    "CREATE TABLE blob (sha256 TEXT PRIMARY KEY NOT NULL, data BLOB NOT NULL);\n";

/* The slots of the connection's statements. */
enum { QUERY, UPDATE, INSERT, INSERT_BLOB };

typedef struct Writer {
    BkJob *job;
    BkDatabase *database;
    const char *target; /* resolved */
    BkTable used;       /* the hashes of the assets so far */
} Writer;

static int check(const Writer *writer, int status) {
    BkJob *job = writer->job;
    if (status == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    if (status == SQLITE_BUSY || status == SQLITE_LOCKED)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path,
                    "another program is using this package; finish or close it there, and try again");
    if (status == SQLITE_ERROR || status == SQLITE_CONSTRAINT)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path,
                    "another program has changed this package's tables (%s); undo that, or choose another name",
                    sqlite3_errmsg(writer->database->handle));
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path, "cannot write this: %s", sqlite3_errstr(status));
    return status;
}

static void execute(const Writer *writer, const char *sql) {
    check(writer, bk_database_execute(writer->database, sql));
}

static sqlite3_stmt *prepare(const Writer *writer, int slot, const char *sql) {
    check(writer, bk_database_prepare(writer->database, slot, sql));
    return writer->database->statements[slot];
}

static int64_t query_number(const Writer *writer, const char *sql, const char *text) {
    int64_t number;
    check(writer, bk_database_number(writer->database, sql, text, &number));
    return number;
}

#define AS_TEXT SIZE_MAX

/* The second parameter is text if its size is AS_TEXT, and zeros if the bytes are null. Returns whether a row was
 * written. */
static bool run(const Writer *writer, int slot, const char *key, const void *bytes, size_t size) {
    sqlite3_stmt *statement = writer->database->statements[slot];
    check(writer, sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC));
    check(writer, size == AS_TEXT ? sqlite3_bind_text(statement, 2, bytes, -1, SQLITE_STATIC)
                  : bytes         ? sqlite3_bind_blob64(statement, 2, bytes, size, SQLITE_STATIC)
                                  : sqlite3_bind_zeroblob64(statement, 2, size));
    check(writer, sqlite3_step(statement));
    check(writer, sqlite3_reset(statement));
    return sqlite3_changes(writer->database->handle) > 0;
}

/* A row that stays keeps what a studio has in columns of its own. */
static void put(const Writer *writer, const char *path, const void *bytes, size_t size) {
    if (!run(writer, UPDATE, path, bytes, size))
        run(writer, INSERT, path, bytes, size);
}

/* The SQL function kept(path, is_asset). */
static void is_kept(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const BkSource *source = sqlite3_user_data(context);
    bool is_text = sqlite3_value_type(values[0]) == SQLITE_TEXT, is_asset = sqlite3_value_int(values[1]);
    const char *path = is_text ? (const char *)sqlite3_value_text(values[0]) : NULL;
    const BkSourceAsset *asset = path && is_asset ? bk_source_asset(source, path) : NULL;
    if (is_text && !path)
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_int(context, asset ? strcmp(asset->path, path) == 0
                                          : path && !is_asset && bk_source_document(source, path));
}

static void write_documents(const Writer *writer) {
    BkJob *job = writer->job;
    execute(writer, "DELETE FROM definition WHERE NOT kept(path, 0)");
    prepare(writer, UPDATE, "UPDATE definition SET xml = ?2 WHERE path = ?1");
    prepare(writer, INSERT, "INSERT INTO definition (path, xml) VALUES (?1, ?2)");
    for (uint32_t i = 0; i < job->output->documents.count; i++) {
        const BkDocument *document = job->output->documents.items[i];
        if (bk_xml_lacks_encoding(document)) /* reading would take it for one of Beckon 1.0, and guess */
            bk_job_fail(job, BK_CODE_ENCODING, bk_job_join(job, job->output->origin, document->path), "%s",
                        document->fault.message);
        bk_job_write_document(job, document);
        put(writer, document->path, job->buffer.size ? job->buffer.bytes : "", job->buffer.size);
    }
}

static const char *hash_of(BkJob *job, BkReader *reader) {
    BkSha256 hash = bk_sha256_begin();
    size_t size;
    for (const char *chunk; (chunk = bk_reader_next(job, reader, &size));)
        bk_sha256_add(&hash, chunk, size);
    char *text = bk_arena_array(&job->arena, BK_SHA256_TEXT_SIZE, 1);
    bk_sha256_end(&hash, text);
    return text;
}

static void stream_into_row(const Writer *writer, BkReader *reader) {
    BkJob *job = writer->job;
    sqlite3 *handle = writer->database->handle;
    check(writer, sqlite3_blob_open(handle, "main", "blob", "data", sqlite3_last_insert_rowid(handle), 1, &job->cell));
    size_t size;
    for (const char *chunk; (chunk = bk_reader_next(job, reader, &size));)
        check(writer, sqlite3_blob_write(job->cell, chunk, (int)size, (int)(reader->at - size)));
    sqlite3_blob *cell = job->cell;
    job->cell = NULL;
    check(writer, sqlite3_blob_close(cell));
}

/* Returns the hash under which the bytes are stored. They are read twice, since it comes before them in their row. */
static const char *write_blob(const Writer *writer, BkBlob *blob) {
    static const char find[] = "SELECT 1 FROM blob WHERE sha256 = ?";
    BkJob *job = writer->job;
    const char *hash = bk_blob_hash_in(blob, writer->target);
    if (hash && query_number(writer, find, hash))
        return hash;
    BkReader *reader = bk_reader_open_blob(job, &job->reader, blob);
    hash = hash_of(job, reader);
    if (query_number(writer, find, hash))
        return hash;
    bk_reader_rewind(job, reader);
    if (reader->size <= BK_CHUNK_SIZE) {
        size_t size;
        const char *chunk = bk_reader_next(job, reader, &size);
        run(writer, INSERT_BLOB, hash, chunk, size);
    } else {
        run(writer, INSERT_BLOB, hash, NULL, (size_t)reader->size);
        stream_into_row(writer, reader);
    }
    bk_reader_check_unchanged(job, reader);
    return hash;
}

/* Bytes that no asset had before are some other program's, and stay. */
static void write_assets(Writer *writer) {
    BkJob *job = writer->job;
    BkPaths before = {0};
    sqlite3_stmt *hashes = prepare(writer, QUERY, "SELECT sha256 FROM asset WHERE sha256 NOT NULL");
    while (check(writer, sqlite3_step(hashes)) == SQLITE_ROW)
        BK_APPEND(&job->arena, before, bk_arena_copy(&job->arena, (const char *)sqlite3_column_text(hashes, 0)));
    execute(writer, "DELETE FROM asset WHERE NOT kept(path, 1)");
    prepare(writer, UPDATE, "UPDATE asset SET sha256 = ?2 WHERE path = ?1");
    prepare(writer, INSERT, "INSERT INTO asset (path, sha256) VALUES (?1, ?2)");
    prepare(writer, INSERT_BLOB, "INSERT INTO blob (sha256, data) VALUES (?1, ?2)");
    for (uint32_t i = 0; i < job->output->assets.count; i++) {
        const BkSourceAsset *asset = &job->output->assets.items[i];
        const char *hash = write_blob(writer, asset->blob);
        bk_reader_close(&job->reader);
        put(writer, asset->path, hash, AS_TEXT);
        bk_table_set(&writer->used, &job->arena, hash, hash);
    }
    bk_reader_end(&job->reader);
    for (uint32_t i = 0; i < before.count; i++)
        if (before.items[i] && !bk_table_get(&writer->used, before.items[i]))
            query_number(writer, "DELETE FROM blob WHERE sha256 = ?", before.items[i]);
}

/* That of the content, so that a game whose Beckon is too old for it is told so. */
static long format_of(const BkSource *source) {
    const BkDocument *package = bk_source_document(source, BK_PACKAGE_FILE);
    const char *stated = package ? bk_node_get(package->root, "format") : NULL;
    long format = stated ? strtol(stated, NULL, 10) : 0;
    return format >= 1 && format <= BK_FORMAT_VERSION ? format : BK_FORMAT_VERSION;
}

static void write_all(Writer *writer) {
    BkJob *job = writer->job;
    check(writer, sqlite3_create_function(writer->database->handle, "kept", 2, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                          (void *)job->output, is_kept, NULL, NULL));
    execute(writer, bk_arena_printf(&job->arena, "PRAGMA user_version = %ld", format_of(job->output)));
    write_documents(writer);
    write_assets(writer);
    execute(writer, "COMMIT");
    bk_database_close(writer->database);
}

static bool takes_assets_from(const Writer *writer) {
    const BkSource *source = writer->job->output;
    for (uint32_t i = 0; i < source->assets.count; i++)
        if (bk_blob_hash_in(source->assets.items[i].blob, writer->target))
            return true;
    return false;
}

typedef enum Plan { REPLACE_RUBBLE, REPLACE, CHANGE } Plan;

/* Takes the lock for writing on what is there, once SQLite has recovered it, and holds it to the end of the job. */
static Plan lock_and_plan(const Writer *writer) {
    BkJob *job = writer->job;
    BkDiskEntry entry;
    if (bk_disk_look(writer->target, true, &entry) != 0 || !entry.size)
        return REPLACE_RUBBLE;
    int64_t foreign = 0;
    int status = bk_database_open(job, writer->database, writer->target, true);
    status = status ? status : bk_database_execute(writer->database, "PRAGMA secure_delete = ON; BEGIN IMMEDIATE");
    status = status ? status
                    : bk_database_number(writer->database, "SELECT count(*) FROM sqlite_master WHERE NOT instr(?, sql)",
                                         bk_store_schema, &foreign);
    if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT) {
        bk_database_close(writer->database);
        return REPLACE_RUBBLE;
    }
    check(writer, status);
    if (foreign && query_number(writer, "PRAGMA application_id", NULL) != BK_APPLICATION_ID)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path, "this is another program's database; choose another name");
    if (foreign && query_number(writer, "PRAGMA user_version", NULL) > BK_FORMAT_VERSION)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, job->path,
                    "a newer Beckon wrote this package; update Beckon, or choose another name");
    bool has_log = bk_file_exists(bk_arena_printf(&job->arena, "%s-wal", writer->target));
    if (foreign || has_log || takes_assets_from(writer))
        return CHANGE;
    static const char stray[] = "SELECT count(*) FROM blob WHERE sha256 NOT IN (SELECT sha256 FROM asset)";
    return bk_database_number(writer->database, stray, NULL, &foreign) == SQLITE_OK && foreign ? CHANGE : REPLACE;
}

static void build_beside(BkJob *job, const char *target) {
    job->temporary = bk_file_beside(job, target);
    bk_file_create(job, job->temporary, bk_reader_open_memory(&job->reader, "", 0), target);
    const char *file = bk_file_resolve(job, job->temporary);
    Writer writer = {job, &job->other_database, .target = ""};
    check(&writer, file ? bk_database_open(job, writer.database, file, true) : SQLITE_CANTOPEN);
    /* Nothing counts before the rename, so there is nothing to roll back. */
    sqlite3_db_config(writer.database->handle, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
    execute(&writer, "PRAGMA page_size = 4096; PRAGMA auto_vacuum = NONE; PRAGMA journal_mode = OFF;"
                     "PRAGMA synchronous = OFF; BEGIN");
    execute(&writer, bk_store_schema);
    write_all(&writer);
    bk_file_sync(job, job->temporary);
}

void bk_package_write(BkJob *job) {
    bk_job_check_paths(job, job->output);
    bk_file_check_replaceable(job, job->path);
    const char *resolved = bk_file_exists(job->path) ? bk_file_resolve(job, job->path) : NULL;
    Writer writer = {job, &job->database, .target = resolved ? resolved : job->path}; /* so a link stays a link */
    Plan plan = lock_and_plan(&writer);
    if (plan == CHANGE) {
        write_all(&writer);
        job->is_committed = true;
        return;
    }
    build_beside(job, writer.target);
    if (plan == REPLACE_RUBBLE) { /* SQLite would play the logs of a database that is gone over the new one */
        bk_file_remove(job, bk_arena_printf(&job->arena, "%s-wal", writer.target));
        bk_file_remove(job, bk_arena_printf(&job->arena, "%s-journal", writer.target));
    }
    if (!BK_DISK_REPLACES_OPEN_FILES)
        bk_database_close(writer.database);
    const char *folder = bk_file_folder(job, writer.target);
    bk_file_rename(job, job->temporary, writer.target);
    job->is_committed = true;
    bk_file_sync(job, folder);
}
