/* Files and folders, for a job that any failure ends. */
#include "store/private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int close_file(BkJob *job) {
    int file = job->file;
    job->file = -1;
    return close(file);
}

size_t bk_file_open(BkJob *job, const char *path) {
    struct stat status;
    job->file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not hold us up */
    if (job->file < 0 || fstat(job->file, &status) != 0)
        bk_job_fail_system(job, BK_CODE_CANNOT_READ, path);
    if (!S_ISREG(status.st_mode))
        bk_job_fail(job, BK_CODE_CANNOT_READ, path, "this is not an ordinary file");
    return (uint64_t)status.st_size < SIZE_MAX ? (size_t)status.st_size : SIZE_MAX;
}

void bk_file_take(BkJob *job, const char *path, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = read(job->file, (char *)bytes + done, size - done);
        if (got == 0)
            bk_job_fail(job, BK_CODE_CANNOT_READ, path, "the file changed while it was read; try again");
        if (got < 0 && errno != EINTR)
            bk_job_fail_system(job, BK_CODE_CANNOT_READ, path);
        done += got > 0 ? (size_t)got : 0;
    }
    close_file(job);
}

void bk_file_take_all(BkJob *job, const char *path, size_t size, BkBuffer *buffer) {
    if (size >= buffer->capacity) {
        bk_buffer_clear(buffer);
        buffer->bytes = bk_reallocate(&buffer->allocator, NULL, size + 1, 1);
        if (!buffer->bytes)
            bk_job_fail_memory(job);
        buffer->capacity = size + 1;
    }
    bk_file_take(job, path, buffer->bytes, size);
    buffer->bytes[size] = '\0';
    buffer->size = size;
}

/* The user never chose a temporary name, so failures are told of the path that they did choose. */
static void fail_writing(BkJob *job) {
    bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, job->path);
}

/* Some file systems cannot sync, above all not folders. */
static void sync_and_close(BkJob *job) {
    if ((fsync(job->file) != 0 && errno != EINVAL && errno != ENOTSUP) || close_file(job) != 0)
        fail_writing(job);
}

void bk_file_create(BkJob *job, const char *path, const void *bytes, size_t size, const char *like) {
    job->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (job->file < 0)
        fail_writing(job);
    struct stat old;
    if (like && stat(like, &old) == 0)
        (void)fchmod(job->file, old.st_mode & 0777); /* not every file system has modes */
    for (size_t done = 0; done < size;) {
        ssize_t put = write(job->file, (const char *)bytes + done, size - done);
        if (put < 0 && errno != EINTR)
            fail_writing(job);
        done += put > 0 ? (size_t)put : 0;
    }
    sync_and_close(job);
}

void bk_file_sync(BkJob *job, const char *path) {
    job->file = open(path, O_RDONLY | O_CLOEXEC);
    if (job->file < 0)
        fail_writing(job);
    sync_and_close(job);
}

void bk_file_rename(BkJob *job, const char *from, const char *to) {
    if (rename(from, to) != 0)
        bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, to);
}

bool bk_file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool is_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* Follows no link. */
static void remove_at(int parent, const char *name, int depth) {
    if (unlinkat(parent, name, 0) == 0 || depth > BK_MAX_PATH_BYTES / 2)
        return;
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    DIR *directory = fdopendir(folder);
    for (struct dirent *entry; directory && (entry = readdir(directory));)
        if (!is_dots(entry->d_name))
            remove_at(folder, entry->d_name, depth + 1);
    if (directory)
        closedir(directory);
    else
        close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void bk_file_remove_tree(const char *path) {
    remove_at(AT_FDCWD, path, 0);
}

const char *bk_file_folder(BkJob *job, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    while (length && path[length - 1] != '/')
        length--;
    return length ? bk_arena_text(&job->arena, path, length > 1 ? length - 1 : 1) : ".";
}

const char *bk_file_beside(BkJob *job, const char *path) {
    const char *folder = bk_file_folder(job, path);
    for (unsigned attempt = 0;; attempt++) {
        /* The job's address tells threads apart. */
        const char *name = bk_arena_printf(&job->arena, ".beckon-%ld-%llx-%u.tmp", (long)getpid(),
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
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        fail_writing(job);
}

BkPaths bk_file_names(BkJob *job, const char *folder) {
    BkPaths names = {0};
    job->directory = opendir(folder);
    if (!job->directory)
        bk_job_fail_system(job, BK_CODE_CANNOT_READ, folder);
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(job->directory);
        if (!entry)
            break;
        if (!is_dots(entry->d_name))
            BK_APPEND(&job->arena, names, bk_arena_copy(&job->arena, entry->d_name));
    }
    if (errno)
        bk_job_fail_system(job, BK_CODE_CANNOT_READ, folder);
    closedir(job->directory);
    job->directory = NULL;
    return names;
}

void bk_file_check_replaceable(BkJob *job, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    if (!S_ISREG(status.st_mode))
        bk_job_fail(job, BK_CODE_CANNOT_WRITE, path, "this is not an ordinary file; choose another name");
    if (access(path, W_OK) != 0)
        bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, path);
}
