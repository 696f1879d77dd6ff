/* Assets that stay on disk until they are asked for. */
#include "store/assets.h"

#include "store/database.h"
#include "store/files.h"

struct BkArchive {
    BkAllocator allocator;
    atomic_uint holders;
    BkDatabase held; /* the very file that was listed, should it be replaced or removed; not where that would hinder */
    uint64_t size;
    char path[];
};

typedef struct Stored {
    BkBlob blob;
    const char *path; /* of the file; or, in an archive, of an asset that has these bytes */
    const char *staged;
    BkDiskEntry entry;
    BkArchive *archive;
    const char *hash;
    int64_t row;
    char texts[];
} Stored;

/* ---- Making them ---- */

void bk_archive_open(BkJob *job, const char *path) {
    BkArchive *archive = job->archive = bk_allocate(&job->arena.allocator, 1, sizeof *archive + strlen(path) + 1);
    if (!archive)
        bk_job_fail_memory(job);
    archive->allocator = job->arena.allocator;
    atomic_init(&archive->holders, 1);
    archive->size = bk_database_size(&job->database);
    bk_stpcpy(archive->path, path);
    if (BK_DISK_REPLACES_OPEN_FILES && bk_database_hold(job, &archive->held, path) != SQLITE_OK)
        bk_database_close(&archive->held);
}

void bk_archive_drop(BkArchive *archive) {
    if (!archive || atomic_fetch_sub(&archive->holders, 1) != 1)
        return;
    BkAllocator allocator = archive->allocator;
    bk_database_close(&archive->held);
    bk_free(&allocator, archive);
}

static void forget(BkBlob *blob) {
    bk_archive_drop(((Stored *)blob)->archive);
}

/* `second` is the other text that it needs. */
static Stored *make(BkJob *job, uint64_t size, const char *path, const char **second) {
    size_t room = sizeof(Stored) + strlen(path) + (*second ? strlen(*second) : 0) + 2;
    Stored *stored = (Stored *)bk_job_hold(job, bk_blob_new_empty(&job->arena.allocator, room));
    stored->blob.size = size;
    stored->blob.forget = forget;
    stored->path = stored->texts;
    char *rest = bk_stpcpy(stored->texts, path) + 1;
    if (*second)
        *second = memcpy(rest, *second, strlen(*second) + 1);
    return stored;
}

BkBlob *bk_blob_in_file(BkJob *job, const char *path, const char *staged, const BkDiskEntry *entry) {
    Stored *stored = make(job, entry->size, path, &staged);
    stored->staged = staged;
    stored->entry = *entry;
    return &stored->blob;
}

BkBlob *bk_blob_in_archive(BkJob *job, const char *asset, const char *hash, int64_t row, uint64_t size) {
    Stored *stored = make(job, size, asset, &hash);
    stored->hash = hash;
    stored->row = row;
    stored->archive = job->archive;
    atomic_fetch_add(&job->archive->holders, 1);
    return &stored->blob;
}

static const Stored *as_stored(const BkBlob *blob) {
    return blob->forget ? (const Stored *)blob : NULL;
}

const char *bk_blob_hash_in(const BkBlob *blob, const char *package) {
    const Stored *stored = as_stored(blob);
    return stored && stored->archive && strcmp(stored->archive->path, package) == 0 ? stored->hash : NULL;
}

/* ---- Finding their bytes ---- */

static bool is_at(const Stored *stored, const char *path) {
    BkDiskEntry entry;
    return path && bk_disk_look(path, false, &entry) == 0 && bk_disk_is_unchanged(&entry, &stored->entry);
}

/* Opens the cell in the row that a query finds; SQLITE_DONE if it finds none. No index is trusted. */
static int open_cell(BkReader *reader, BkDatabase *database, const char *sql, const char *text, int64_t row) {
    int status = bk_database_prepare(database, 0, sql);
    sqlite3_stmt *statement = database->statements[0];
    if (status != SQLITE_OK)
        return status;
    sqlite3_bind_text(statement, 1, text, -1, SQLITE_STATIC);
    if (sqlite3_bind_parameter_count(statement) > 1)
        sqlite3_bind_int64(statement, 2, row);
    status = sqlite3_step(statement);
    if (status == SQLITE_ROW) /* the statement's lock lasts until the cell has its own */
        status = sqlite3_blob_open(database->handle, "main", "blob", "data", sqlite3_column_int64(statement, 0), 0,
                                   &reader->cell);
    sqlite3_reset(statement);
    return status;
}

#define FIND_ROW "SELECT _rowid_ FROM blob NOT INDEXED WHERE CAST(sha256 AS TEXT) = "

static int open_by_hash(BkReader *reader, BkDatabase *database, const Stored *stored, uint64_t size) {
    bk_database_allow(database, size);
    int status = open_cell(reader, database, FIND_ROW "?1 AND _rowid_ = ?2", stored->hash, stored->row);
    return status == SQLITE_DONE ? open_cell(reader, database, FIND_ROW "?1", stored->hash, 0) : status;
}

static int open_in_held(BkReader *reader, const Stored *stored) {
    BkDatabase *held = &stored->archive->held;
    sqlite3_mutex_enter(sqlite3_db_mutex(held->handle));
    int status = open_by_hash(reader, held, stored, stored->archive->size);
    sqlite3_mutex_leave(sqlite3_db_mutex(held->handle));
    return status;
}

static void check_cell(BkJob *job, const BkReader *reader, int status) {
    if (status == SQLITE_NOMEM)
        bk_job_fail_memory(job);
    if (status != SQLITE_OK)
        bk_job_fail(job, BK_CODE_CANNOT_READ, reader->name, "cannot read this: %s",
                    status == SQLITE_DONE ? "it is no longer in the package" : sqlite3_errstr(status));
}

/* A hash names the same bytes in every version of a package. */
static void open_in_archive(BkJob *job, BkReader *reader, const Stored *stored, bool or_successor) {
    const BkArchive *archive = stored->archive;
    BkDatabase *current = &reader->database;
    reader->name = bk_job_join(job, bk_job_join(job, archive->path, BK_ASSETS), stored->path);
    int status = SQLITE_OK;
    if (reader->archive != archive) {
        reader->archive = NULL;
        status = bk_file_kind(archive->path) == BK_DISK_FILE ? bk_database_open(job, current, archive->path, false)
                                                             : SQLITE_CANTOPEN;
        reader->archive = status == SQLITE_OK ? archive : NULL;
    }
    if (status == SQLITE_OK)
        status = open_by_hash(reader, current, stored, bk_database_size(current));
    if (status != SQLITE_OK && status != SQLITE_BUSY && archive->held.handle &&
        open_in_held(reader, stored) == SQLITE_OK)
        status = SQLITE_OK;
    if (status == SQLITE_DONE && or_successor)
        status = open_cell(reader, current, FIND_ROW "(SELECT sha256 FROM asset NOT INDEXED WHERE path = ?1)",
                           stored->path, 0);
    check_cell(job, reader, status);
    reader->size = (uint64_t)sqlite3_blob_bytes(reader->cell);
}

/* ---- Readers ---- */

void bk_reader_close(BkReader *reader) {
    if (reader->file != BK_DISK_NO_FILE)
        bk_disk_close(reader->file, false);
    sqlite3_blob_close(reader->cell);
    reader->file = BK_DISK_NO_FILE;
    reader->cell = NULL;
    reader->memory = NULL;
    reader->at = 0;
}

void bk_reader_end(BkReader *reader) {
    bk_reader_close(reader);
    bk_database_close(&reader->database);
    reader->archive = NULL;
}

BkReader *bk_reader_open_memory(BkReader *reader, const void *bytes, size_t size) {
    bk_reader_close(reader);
    reader->memory = bytes ? bytes : "";
    reader->size = size;
    return reader;
}

BkReader *bk_reader_open_file(BkJob *job, BkReader *reader, const char *path) {
    bk_reader_close(reader);
    bk_job_check_read(job, path, bk_disk_open(path, &reader->file, &reader->entry));
    if (reader->entry.kind != BK_DISK_FILE)
        bk_job_fail(job, BK_CODE_CANNOT_READ, path, "this is not an ordinary file");
    reader->name = path;
    reader->size = reader->entry.size;
    return reader;
}

static BkReader *open_blob(BkJob *job, BkReader *reader, BkBlob *blob, bool or_successor) {
    const BkBytes *loaded = atomic_load(&blob->loaded);
    if (loaded)
        return bk_reader_open_memory(reader, loaded->bytes, (size_t)loaded->size);
    const Stored *stored = (const Stored *)blob;
    bk_reader_close(reader);
    if (stored->archive) {
        open_in_archive(job, reader, stored, or_successor);
    } else {
        bk_reader_open_file(job, reader, is_at(stored, stored->staged) ? stored->staged : stored->path);
        if (!or_successor && !bk_disk_is_unchanged(&reader->entry, &stored->entry))
            bk_job_fail(job, BK_CODE_CANNOT_READ, reader->name, "the file has changed");
    }
    bk_job_check_size(job, reader->name, true, reader->size);
    return reader;
}

BkReader *bk_reader_open_blob(BkJob *job, BkReader *reader, BkBlob *blob) {
    return open_blob(job, reader, blob, true);
}

static _Noreturn void fail_changed(BkJob *job, const BkReader *reader) {
    bk_job_fail(job, BK_CODE_CANNOT_READ, reader->name, "the file changed while it was read; try again");
}

void bk_reader_check_unchanged(BkJob *job, const BkReader *reader) {
    BkDiskEntry now;
    if (reader->file != BK_DISK_NO_FILE &&
        (bk_disk_look(reader->name, false, &now) != 0 || !bk_disk_is_unchanged(&now, &reader->entry)))
        fail_changed(job, reader);
}

void bk_reader_rewind(BkJob *job, BkReader *reader) {
    if (reader->file != BK_DISK_NO_FILE) {
        bk_reader_check_unchanged(job, reader);
        bk_reader_open_file(job, reader, reader->name);
    }
    reader->at = 0;
}

void bk_reader_take(BkJob *job, BkReader *reader, void *bytes, size_t size) {
    size_t got = size;
    if (reader->cell)
        check_cell(job, reader, sqlite3_blob_read(reader->cell, bytes, (int)size, (int)reader->at));
    else if (reader->memory)
        memcpy(bytes, reader->memory + reader->at, size);
    else
        bk_job_check_read(job, reader->name, bk_disk_read(reader->file, bytes, size, &got));
    if (got != size)
        fail_changed(job, reader);
    reader->at += size;
}

const char *bk_reader_next(BkJob *job, BkReader *reader, size_t *size) {
    *size = reader->size - reader->at < BK_CHUNK_SIZE ? (size_t)(reader->size - reader->at) : BK_CHUNK_SIZE;
    if (!*size)
        return NULL;
    if (reader->memory) {
        reader->at += *size;
        return reader->memory + reader->at - *size;
    }
    if (!reader->chunk)
        reader->chunk = bk_arena_array(&job->arena, BK_CHUNK_SIZE, 1);
    bk_reader_take(job, reader, reader->chunk, *size);
    return reader->chunk;
}

bool bk_readers_agree(BkJob *job, BkReader *a, BkReader *b) {
    bool agree = a->size == b->size;
    size_t size;
    for (const char *chunk; agree && (chunk = bk_reader_next(job, a, &size));)
        agree = memcmp(chunk, bk_reader_next(job, b, &size), size) == 0;
    bk_reader_close(a);
    bk_reader_close(b);
    return agree;
}

/* ---- Loading and comparing ---- */

typedef struct Question {
    BkBlob *blob, *other;
    bool or_successor, agree;
} Question;

static BkResult ask(Question *question, BkProblems *problems, void (*work)(BkJob *job)) {
    const Stored *stored = as_stored(question->blob);
    BkProblems unheard = {.arena.allocator = question->blob->allocator};
    BkJob job = {.path = stored ? stored->path : "", .problems = problems ? problems : &unheard, .data = question};
    BkResult result = bk_job_run(&job, &question->blob->allocator, work);
    bk_problems_clear(&unheard);
    return result == BK_ERROR_CONTENT ? BK_ERROR_FILE : result;
}

/* Of two threads that load one blob, the first to finish wins. */
static void load(BkJob *job) {
    const Question *question = job->data;
    BkReader *reader = open_blob(job, &job->reader, question->blob, question->or_successor);
    job->bytes = bk_bytes_new(&job->arena.allocator, (size_t)reader->size);
    if (!job->bytes)
        bk_job_fail_memory(job);
    bk_reader_take(job, reader, job->bytes->bytes, (size_t)reader->size);
    BkBytes *none = NULL;
    if (atomic_compare_exchange_strong(&question->blob->loaded, &none, job->bytes))
        job->bytes = NULL;
}

BkResult bk_store_load(BkBlob *blob, const BkBytes **bytes, BkProblems *problems) {
    BkResult result = atomic_load(&blob->loaded) ? BK_OK : ask(&(Question){blob, .or_successor = true}, problems, load);
    *bytes = atomic_load(&blob->loaded);
    return result;
}

void bk_store_keep(BkBlob *blob) {
    if (!atomic_load(&blob->loaded))
        ask(&(Question){.blob = blob}, NULL, load);
}

static void compare(BkJob *job) {
    Question *question = job->data;
    BkReader *reader = open_blob(job, &job->reader, question->blob, false);
    question->agree = bk_readers_agree(job, reader, open_blob(job, &job->other_reader, question->other, false));
}

bool bk_store_is_same(BkBlob *a, BkBlob *b) {
    if (a == b || !a || !b)
        return a == b;
    const BkBytes *first = atomic_load(&a->loaded), *second = atomic_load(&b->loaded);
    if (first && second)
        return first->size == second->size && memcmp(first->bytes, second->bytes, (size_t)first->size) == 0;
    const Stored *one = as_stored(a), *other = as_stored(b);
    if (one && other && one->archive && other->archive)
        return a->size == b->size && strcmp(one->hash, other->hash) == 0;
    if (one && other && !one->archive && !other->archive && bk_disk_is_unchanged(&one->entry, &other->entry))
        return true;
    Question question = {.blob = a, .other = b};
    return ask(&question, NULL, compare) == BK_OK && question.agree;
}
