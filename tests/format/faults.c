/* A library to preload, which counts each call that changes the disk and makes one go wrong. FAULT_STEP is its number,
 * from 1. FAULT_MODE is `kill`, `full` or `denied`; the last two also fail every later call. Permissions cannot do this
 * for tests that run as root. */
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Removing needs no room, so it still works on a full disk. */
static bool fails(bool needs_room) {
    static long steps;
    const char *step = getenv("FAULT_STEP"), *mode = getenv("FAULT_MODE");
    if (!step || !mode || ++steps < strtol(step, NULL, 10))
        return false;
    if (steps == strtol(step, NULL, 10))
        syscall(SYS_write, STDERR_FILENO, "fault reached\n", strlen("fault reached\n"));
    if (strcmp(mode, "kill") == 0)
        raise(SIGKILL);
    errno = strcmp(mode, "full") == 0 ? ENOSPC : EACCES;
    return needs_room || errno == EACCES;
}

/* The C library's headers name these parameters with reserved words.
 * NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return flags & O_CREAT && fails(true) ? -1 : (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_LARGEFILE, mode);
}

ssize_t write(int file, const void *bytes, size_t size) {
    return file > STDERR_FILENO && fails(true) ? -1 : syscall(SYS_write, file, bytes, size);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at) {
    return fails(true) || lseek64(file, at, SEEK_SET) < 0 ? -1 : syscall(SYS_write, file, bytes, size);
}

/* No test cuts the power, so none needs to wait for the disk. */
int fsync(int file) {
    (void)file;
    return fails(true) ? -1 : 0;
}

int fdatasync(int file) {
    return fsync(file);
}

int rename(const char *from, const char *to) {
    return fails(true) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode) {
    return fails(true) ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int unlinkat(int folder, const char *path, int flags) {
    return fails(false) ? -1 : (int)syscall(SYS_unlinkat, folder, path, flags);
}

int unlink(const char *path) {
    return unlinkat(AT_FDCWD, path, 0);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
