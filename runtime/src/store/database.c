/* Connections to packages, which may be a stranger's: nothing in the file is ever run. */
#include "store/database.h"

enum {
    READ_AHEAD = 20, /* how far SQLite may read past a damaged file's end */
    LARGEST_SCHEMA = 1 << 16,
    STEPS_PER_CALL = 1000,
    PATIENCE_MS = 3000, /* for another program's transaction */
    JOURNAL_KIND = 18,  /* this byte of the header, and the next, are one of: */
    ROLLBACK = 1,
    WAL = 2
};

static int spend_call(void *user) {
    BkDatabase *database = user;
    return database->calls_left == 0 || --database->calls_left == 0;
}

void bk_database_allow(BkDatabase *database, uint64_t size) {
    database->bytes_left = 2 * size; /* UTF-16 text may grow by half */
    database->calls_left = 100 + size / 100;
    sqlite3_progress_handler(database->handle, STEPS_PER_CALL, spend_call, database);
    sqlite3_limit(database->handle, SQLITE_LIMIT_LENGTH, size < INT32_MAX / 4 ? 2 * (int)size + 4096 : INT32_MAX);
}

static int open_distrusting(BkDatabase *database, const char *name, int flags) {
    static const int off[] = {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                              SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_FKEY,
                              SQLITE_DBCONFIG_DQS_DML,        SQLITE_DBCONFIG_DQS_DDL};
    bk_database_close(database);
    int status = sqlite3_open_v2(name, &database->handle, flags | SQLITE_OPEN_FULLMUTEX, BK_DISK_SQLITE_VFS);
    if (status != SQLITE_OK)
        return status;
    for (size_t i = 0; i < BK_COUNT(off); i++)
        sqlite3_db_config(database->handle, off[i], 0, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_drop_modules(database->handle, NULL);
    sqlite3_limit(database->handle, SQLITE_LIMIT_SQL_LENGTH, LARGEST_SCHEMA);
    sqlite3_busy_timeout(database->handle, PATIENCE_MS);
    return bk_database_execute(database, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0");
}

/* With every byte escaped, the path reaches the system as it is, drive letter or not. */
static const char *immutable_uri(BkJob *job, const char *path) {
    char *uri = bk_arena_array(&job->arena, 3 * strlen(path) + sizeof "file:?immutable=1", 1);
    char *end = bk_stpcpy(uri, "file:");
    for (const unsigned char *c = (const unsigned char *)path; *c; c++) {
        *end++ = '%';
        *end++ = "0123456789abcdef"[*c >> 4];
        *end++ = "0123456789abcdef"[*c & 15];
    }
    bk_stpcpy(end, "?immutable=1");
    return uri;
}

static uint64_t size_of(const char *path) {
    BkDiskEntry entry;
    return path && bk_disk_look(path, true, &entry) == 0 ? entry.size : 0;
}

uint64_t bk_database_size(const BkDatabase *database) {
    const char *name = sqlite3_db_filename(database->handle, "main");
    return size_of(name) + size_of(sqlite3_filename_wal(name));
}

size_t bk_database_header(const BkDatabase *database, char header[BK_HEADER_SIZE]) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    memset(header, 0, BK_HEADER_SIZE);
    if (sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) != SQLITE_OK ||
        !file->pMethods || file->pMethods->xFileSize(file, &size) != SQLITE_OK || !size)
        return 0;
    size = size < BK_HEADER_SIZE ? size : BK_HEADER_SIZE;
    return file->pMethods->xRead(file, header, (int)size, 0) == SQLITE_OK ? (size_t)size : 0;
}

/* A file in WAL mode that has no log is whole, and open nowhere. A reader would need a folder that it may write to,
 * and would leave two files there. */
static bool is_resting_wal(BkJob *job, const BkDatabase *database, const char *path) {
    char header[BK_HEADER_SIZE];
    BkDiskEntry entry;
    return bk_database_header(database, header) && header[JOURNAL_KIND + 1] == WAL &&
           bk_disk_look(bk_arena_printf(&job->arena, "%s-wal", path), false, &entry) != 0 &&
           bk_disk_look(bk_arena_printf(&job->arena, "%s-journal", path), false, &entry) != 0;
}

int bk_database_hold(BkJob *job, BkDatabase *database, const char *path) {
    int status = open_distrusting(database, path, SQLITE_OPEN_READONLY);
    if (status == SQLITE_OK && is_resting_wal(job, database, path))
        status = open_distrusting(database, immutable_uri(job, path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    return status;
}

/* The journal of a transaction over several databases ends in the path of a further file, and a mark. On recovering it
 * SQLite removes that file, wherever it is; and a stranger's package may come with a journal. */
static bool has_journal_that_leads_out(BkJob *job, const char *path) {
    static const unsigned char mark[] = {0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7};
    const char *journal = bk_arena_printf(&job->arena, "%s-journal", path);
    unsigned char bytes[4096], end[sizeof mark] = {0};
    BkDiskFile file;
    BkDiskEntry entry = {0};
    int error = bk_disk_open(journal, &file, &entry);
    size_t got = 1;
    for (uint64_t left = entry.size; !error && got && left > sizeof end; left -= got)
        error = bk_disk_read(file, bytes, left - sizeof end < sizeof bytes ? (size_t)left - sizeof end : sizeof bytes,
                             &got);
    if (!error)
        error = bk_disk_read(file, end, sizeof end, &got);
    if (file != BK_DISK_NO_FILE)
        bk_disk_close(file, false);
    return error ? entry.size > 0 : memcmp(end, mark, sizeof mark) == 0;
}

static int open_to_write(BkJob *job, BkDatabase *database, const char *path) {
    return has_journal_that_leads_out(job, path) ? SQLITE_READONLY
                                                 : open_distrusting(database, path, SQLITE_OPEN_READWRITE);
}

int bk_database_open(BkJob *job, BkDatabase *database, const char *path, bool is_writing) {
    if (is_writing)
        return open_to_write(job, database, path);
    /* Opening to write would wake whoever watches the file, so that is only for rolling a hot journal back. */
    static const char look[] = "PRAGMA schema_version";
    int status = bk_database_hold(job, database, path);
    status = status ? status : bk_database_execute(database, look);
    if (status && sqlite3_extended_errcode(database->handle) == SQLITE_READONLY_ROLLBACK) {
        status = open_to_write(job, database, path);
        status = status ? status : bk_database_execute(database, look);
    }
    if (status == SQLITE_OK)
        bk_database_allow(database, bk_database_size(database));
    return status;
}

int bk_database_open_memory(BkJob *job, BkDatabase *database, const void *bytes, size_t size) {
    unsigned char *copy = memcpy(bk_arena_array(&job->arena, size + READ_AHEAD, 1), bytes, size);
    if (copy[JOURNAL_KIND] == WAL && copy[JOURNAL_KIND + 1] == WAL) /* memory cannot have it; the pages are the same */
        copy[JOURNAL_KIND] = copy[JOURNAL_KIND + 1] = ROLLBACK;
    int status = open_distrusting(database, ":memory:", SQLITE_OPEN_READWRITE);
    status = status ? status
                    : sqlite3_deserialize(database->handle, "main", copy, (int64_t)size, (int64_t)size,
                                          SQLITE_DESERIALIZE_READONLY);
    status = status ? status : bk_database_execute(database, "PRAGMA mmap_size = 0");
    if (status == SQLITE_OK)
        bk_database_allow(database, size);
    return status;
}

void bk_database_close(BkDatabase *database) {
    for (size_t i = 0; i < BK_COUNT(database->statements); i++)
        sqlite3_finalize(database->statements[i]);
    sqlite3_close(database->handle);
    *database = (BkDatabase){0};
}

int bk_database_execute(BkDatabase *database, const char *sql) {
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL);
}

int bk_database_prepare(BkDatabase *database, int slot, const char *sql) {
    sqlite3_finalize(database->statements[slot]);
    return sqlite3_prepare_v2(database->handle, sql, -1, &database->statements[slot], NULL);
}

int bk_database_number(BkDatabase *database, const char *sql, const char *text, int64_t *number) {
    *number = 0;
    int status = bk_database_prepare(database, 0, sql);
    sqlite3_stmt *statement = database->statements[0];
    if (status == SQLITE_OK && text)
        status = sqlite3_bind_text(statement, 1, text, -1, SQLITE_TRANSIENT);
    if (status != SQLITE_OK)
        return status;
    if (sqlite3_step(statement) == SQLITE_ROW)
        *number = sqlite3_column_int64(statement, 0);
    return sqlite3_reset(statement);
}
