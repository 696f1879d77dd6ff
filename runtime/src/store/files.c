/* Files and folders, for a job that any failure ends. */
#include "store/files.h"

#include "store/assets.h"

#include <errno.h>

void bk_file_read(BkJob *job, const char *path) {
    BkReader *reader = bk_reader_open_file(job, &job->reader, path);
    bk_job_check_size(job, path, false, reader->size);
    BkBuffer *buffer = &job->buffer;
    size_t size = (size_t)reader->size;
    if (size >= buffer->capacity) {
        bk_buffer_clear(buffer);
        buffer->bytes = bk_reallocate(&buffer->allocator, NULL, size + 1, 1);
        if (!buffer->bytes)
            bk_job_fail_memory(job);
        buffer->capacity = size + 1;
    }
    bk_reader_take(job, reader, buffer->bytes, size);
    buffer->bytes[size] = '\0';
    buffer->size = size;
    bk_reader_close(reader);
}

/* The user never chose a temporary name, so failures are told of the path that they did choose. */
static void check_writing(BkJob *job, int error) {
    bk_job_check_write(job, job->path, error);
}

void bk_file_create(BkJob *job, const char *path, BkReader *content, const char *like) {
    check_writing(job, bk_disk_create(path, like, &job->file));
    size_t size;
    for (const char *chunk; (chunk = bk_reader_next(job, content, &size));)
        check_writing(job, bk_disk_write(job->file, chunk, size));
    bk_reader_close(content);
    BkDiskFile file = job->file;
    job->file = BK_DISK_NO_FILE;
    check_writing(job, bk_disk_close(file, true));
}

void bk_file_sync(BkJob *job, const char *path) {
    check_writing(job, bk_disk_sync(path));
}

void bk_file_rename(BkJob *job, const char *from, const char *to) {
    bk_job_check_write(job, to, bk_disk_rename(from, to));
}

void bk_file_remove(BkJob *job, const char *path) {
    if (bk_file_exists(path))
        bk_job_check_write(job, path, bk_disk_remove(path));
}

BkDiskKind bk_file_kind(const char *path) {
    BkDiskEntry entry;
    bk_disk_look(path, false, &entry);
    return entry.kind;
}

bool bk_file_exists(const char *path) {
    return bk_file_kind(path) != BK_DISK_ABSENT;
}

const char *bk_file_resolve(BkJob *job, const char *path) {
    char whole[BK_DISK_PATH_SIZE];
    int error = bk_disk_resolve(path, whole);
    if (error == ENOENT)
        return NULL;
    bk_job_check_read(job, path, error);
    return bk_arena_copy(&job->arena, whole);
}

static bool is_separator(char c) {
    return strchr(BK_DISK_SEPARATORS, c) != NULL;
}

const char *bk_file_folder(BkJob *job, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && is_separator(path[length - 1]))
        length--;
    while (length && !is_separator(path[length - 1]))
        length--;
    bool is_root = length == 1 || (length > 1 && path[length - 2] == ':');
    return length ? bk_arena_text(&job->arena, path, length - !is_root) : ".";
}

const char *bk_file_beside(BkJob *job, const char *path) {
    const char *folder = bk_file_folder(job, path);
    for (unsigned attempt = 0;; attempt++) {
        /* The job's address tells threads apart. */
        const char *name = bk_arena_printf(&job->arena, ".beckon-%lu-%llx-%u.tmp", bk_disk_process(),
                                           (unsigned long long)bk_hash_bytes(BK_HASH_START, &job, sizeof job), attempt);
        const char *beside = bk_job_join(job, folder, name);
        if (!bk_file_exists(beside))
            return beside;
    }
}

void bk_file_make_folders(BkJob *job, const char *path) {
    if (bk_file_exists(path) || strcmp(path, ".") == 0 || strcmp(path, "/") == 0)
        return;
    bk_file_make_folders(job, bk_file_folder(job, path));
    BK_APPEND(&job->arena, job->new_folders, path);
    int error = bk_disk_make_folder(path);
    check_writing(job, error == EEXIST ? 0 : error);
}

BkPaths bk_file_names(BkJob *job, const char *folder) {
    job->buffer.size = 0;
    bk_job_check_read(job, folder, bk_disk_list(folder, &job->buffer));
    if (job->buffer.failed)
        bk_job_fail_memory(job);
    BkPaths names = {0};
    const char *all = bk_arena_text(&job->arena, job->buffer.bytes, job->buffer.size);
    for (const char *name = all; *name; name += strlen(name) + 1)
        BK_APPEND(&job->arena, names, name);
    return names;
}

void bk_file_check_replaceable(BkJob *job, const char *path) {
    BkDiskEntry entry;
    if (bk_disk_look(path, true, &entry) != 0)
        return;
    if (entry.kind != BK_DISK_FILE)
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, path, "this is not an ordinary file; choose another name");
    bk_job_check_write(job, path, bk_disk_may_write(path));
}
