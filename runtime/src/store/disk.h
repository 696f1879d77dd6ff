/* All that the runtime asks of the file system: disk_posix.c or disk_windows.c. Paths are UTF-8. A function that
 * returns an int returns 0, or one of errno's values. */
#pragma once

#include "base/buffer.h"

enum { BK_DISK_PATH_SIZE = 4096 };

#ifdef _WIN32
#define BK_DISK_SEPARATORS "/\\"
#define BK_DISK_SQLITE_VFS "win32-longpath"
#define BK_DISK_REPLACES_OPEN_FILES false
#else
#define BK_DISK_SEPARATORS "/"
#define BK_DISK_SQLITE_VFS NULL
#define BK_DISK_REPLACES_OPEN_FILES true /* and who has the old one open goes on reading it */
#endif

typedef intptr_t BkDiskFile;
#define BK_DISK_NO_FILE ((BkDiskFile)-1)

typedef enum BkDiskKind { BK_DISK_ABSENT, BK_DISK_FILE, BK_DISK_FOLDER, BK_DISK_LINK, BK_DISK_OTHER } BkDiskKind;

typedef struct BkDiskEntry {
    BkDiskKind kind;
    uint64_t size;
    uint64_t volume, number, written; /* which file it is, and which version; good only for comparing */
} BkDiskEntry;

static inline bool bk_disk_is_unchanged(const BkDiskEntry *a, const BkDiskEntry *b) {
    return a->kind == b->kind && a->size == b->size && a->volume == b->volume && a->number == b->number &&
           a->written == b->written;
}

int bk_disk_look(const char *path, bool follow_link, BkDiskEntry *entry); /* on failure the entry is absent */
int bk_disk_list(const char *folder, BkBuffer *names);                    /* adds each, with its NUL; not . or .. */
int bk_disk_resolve(const char *path, char whole[BK_DISK_PATH_SIZE]);     /* absolute, and past every link */
int bk_disk_may_write(const char *path);

int bk_disk_open(const char *path, BkDiskFile *file, BkDiskEntry *entry); /* to read; follows no link, never waits */
int bk_disk_read(BkDiskFile file, void *bytes, size_t size, size_t *got);

/* A new file, to write. As far as the system allows, it gets the owner, group and mode of `like`, if that exists. */
int bk_disk_create(const char *path, const char *like, BkDiskFile *file);
int bk_disk_write(BkDiskFile file, const void *bytes, size_t size);
int bk_disk_close(BkDiskFile file, bool sync); /* it is closed, whatever this returns */

int bk_disk_sync(const char *path);                   /* a file or a folder */
int bk_disk_rename(const char *from, const char *to); /* replaces a file, in one step */
int bk_disk_remove(const char *file);
int bk_disk_make_folder(const char *path);
int bk_disk_remove_folder(const char *path); /* an empty one */
void bk_disk_remove_tree(const char *path);  /* as much as it can; follows no link */

unsigned long bk_disk_process(void); /* its number, for names that no other takes */
void bk_disk_explain(int error, char *text, size_t size);
