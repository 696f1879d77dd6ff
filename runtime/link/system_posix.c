/* The clock, secrets and notes, by POSIX. */
#if !defined(_WIN32) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE
#endif

#include "system.h"

#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

struct BkHeldNote {
    int folder, file;
    char name[64];
};

double bk_system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool bk_system_secret(unsigned char *bytes, size_t size) {
    int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;
    bool works = read(source, bytes, size) == (ssize_t)size;
    close(source);
    return works;
}

uint32_t bk_system_process(void) {
    return (uint32_t)getpid();
}

/* Not by XDG_CACHE_HOME, which a launcher or a sandbox sets for the game and not for the editor. */
static int open_folder(bool makes) {
    const char *chosen = getenv("BECKON_GAMES"), *start = chosen && *chosen ? chosen : getenv("HOME");
    char path[PATH_SIZE];
    if (!start || !*start ||
        snprintf(path, sizeof path, "%s%s/", start, start == chosen ? "" : "/.cache/beckon/games") >= PATH_SIZE)
        return -1;
    for (char *slash = path; makes && (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

BkHeldNote *bk_note_post(const char *name, const char *text) {
    BkHeldNote *note = malloc(sizeof *note);
    if (!note)
        return NULL;
    snprintf(note->name, sizeof note->name, "%s" BK_NOTE_SUFFIX, name);
    note->folder = open_folder(true);
    note->file = note->folder < 0
                     ? -1
                     : openat(note->folder, note->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (note->file >= 0 && flock(note->file, LOCK_EX | LOCK_NB) == 0 &&
        write(note->file, text, strlen(text)) == (ssize_t)strlen(text))
        return note;
    bk_note_withdraw(note);
    return NULL;
}

void bk_note_withdraw(BkHeldNote *note) {
    if (note && note->file >= 0) {
        unlinkat(note->folder, note->name, 0);
        close(note->file);
    }
    if (note && note->folder >= 0)
        close(note->folder);
    free(note);
}

/* An empty one is not yet locked. One that is not a note at all is left alone. */
static void read_note(int folder, const char *name, void (*take)(void *user, const char *text), void *user) {
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat status;
    char text[BK_NOTE_SIZE] = "";
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
        read(file, text, sizeof text - 1) > 0 && bk_is_note(text)) {
        if (flock(file, LOCK_SH | LOCK_NB) == 0)
            unlinkat(folder, name, 0);
        else
            take(user, text);
    }
    close(file);
}

void bk_notes_read(void (*take)(void *user, const char *text), void *user) {
    int folder = open_folder(false);
    DIR *listing = folder < 0 ? NULL : fdopendir(folder);
    if (!listing) {
        if (folder >= 0)
            close(folder);
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        const char *suffix = strrchr(entry->d_name, '.');
        if (suffix && strcmp(suffix, BK_NOTE_SUFFIX) == 0)
            read_note(folder, entry->d_name, take, user);
    }
    closedir(listing);
}

#endif
