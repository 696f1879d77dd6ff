/* The file system, by POSIX. */
#ifndef _WIN32
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#endif

#include "store/disk.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= BK_DISK_PATH_SIZE, "realpath() fills that much");

enum { DEEPEST = 512 };

static int error_unless(bool worked) {
    return worked ? 0 : errno;
}

static int describe(int result, const struct stat *status, BkDiskEntry *entry) {
    *entry = (BkDiskEntry){0};
    if (result != 0)
        return errno;
#ifdef __APPLE__
    struct timespec written = status->st_mtimespec;
#else
    struct timespec written = status->st_mtim;
#endif
    entry->kind = S_ISREG(status->st_mode)   ? BK_DISK_FILE
                  : S_ISDIR(status->st_mode) ? BK_DISK_FOLDER
                  : S_ISLNK(status->st_mode) ? BK_DISK_LINK
                                             : BK_DISK_OTHER;
    entry->size = (uint64_t)status->st_size;
    entry->volume = (uint64_t)status->st_dev;
    entry->number = (uint64_t)status->st_ino;
    entry->written = (uint64_t)written.tv_sec * 1000000000 + (uint64_t)written.tv_nsec;
    return 0;
}

int bk_disk_look(const char *path, bool follow_link, BkDiskEntry *entry) {
    struct stat status;
    return describe(follow_link ? stat(path, &status) : lstat(path, &status), &status, entry);
}

/* Null at the end, with errno 0. */
static const char *next_name(DIR *directory) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry || (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0))
            return entry ? entry->d_name : NULL;
    }
}

int bk_disk_list(const char *folder, BkBuffer *names) {
    DIR *directory = opendir(folder);
    if (!directory)
        return errno;
    for (const char *name; (name = next_name(directory));)
        bk_buffer_add(names, name, strlen(name) + 1);
    int error = errno;
    closedir(directory);
    return error;
}

int bk_disk_resolve(const char *path, char whole[BK_DISK_PATH_SIZE]) {
    return error_unless(realpath(path, whole));
}

int bk_disk_may_write(const char *path) {
    return error_unless(access(path, W_OK) == 0);
}

int bk_disk_open(const char *path, BkDiskFile *file, BkDiskEntry *entry) {
    struct stat status;
    *file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    return describe(*file < 0 ? -1 : fstat((int)*file, &status), &status, entry);
}

int bk_disk_read(BkDiskFile file, void *bytes, size_t size, size_t *got) {
    for (*got = 0; *got < size;) {
        ssize_t more = read((int)file, (char *)bytes + *got, size - *got);
        if (more == 0 || (more < 0 && errno != EINTR))
            return error_unless(more == 0);
        *got += more > 0 ? (size_t)more : 0;
    }
    return 0;
}

/* Only root can give a file away, but its owner may give it to any group of theirs. */
static bool hand_over(int file, const struct stat *old) {
    return fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
}

int bk_disk_create(const char *path, const char *like, BkDiskFile *file) {
    struct stat old;
    bool replaces = like && stat(like, &old) == 0;
    *file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (*file < 0)
        return errno;
    if (replaces) {
        (void)hand_over((int)*file, &old);
        (void)fchmod((int)*file, old.st_mode & 0777); /* not every file system has modes */
    }
    return 0;
}

int bk_disk_write(BkDiskFile file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t put = write((int)file, (const char *)bytes + done, size - done);
        if (put < 0 && errno != EINTR)
            return errno;
        done += put > 0 ? (size_t)put : 0;
    }
    return 0;
}

/* Some file systems cannot sync, above all not folders. */
int bk_disk_close(BkDiskFile file, bool sync) {
    int error = error_unless(!sync || fsync((int)file) == 0 || errno == EINVAL || errno == ENOTSUP);
    return close((int)file) != 0 && !error ? errno : error;
}

int bk_disk_sync(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 ? errno : bk_disk_close(file, true);
}

int bk_disk_rename(const char *from, const char *to) {
    return error_unless(rename(from, to) == 0);
}

int bk_disk_remove(const char *file) {
    return error_unless(unlink(file) == 0);
}

int bk_disk_make_folder(const char *path) {
    return error_unless(mkdir(path, 0777) == 0);
}

int bk_disk_remove_folder(const char *path) {
    return error_unless(rmdir(path) == 0);
}

static void remove_at(int parent, const char *name, int depth) {
    if (unlinkat(parent, name, 0) == 0 || depth > DEEPEST)
        return;
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    DIR *directory = fdopendir(folder);
    for (const char *inner; directory && (inner = next_name(directory));)
        remove_at(folder, inner, depth + 1);
    if (directory)
        closedir(directory);
    else
        close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void bk_disk_remove_tree(const char *path) {
    remove_at(AT_FDCWD, path, 0);
}

unsigned long bk_disk_process(void) {
    return (unsigned long)getpid();
}

void bk_disk_explain(int error, char *text, size_t size) {
    if (strerror_r(error, text, size) != 0)
        snprintf(text, size, "error %d", error);
}

#endif
