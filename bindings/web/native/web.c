/* What the runtime lacks in WebAssembly: a way to call JavaScript, and a system for SQLite, which here has no files. */
#include <beckon/beckon.h>
#include <sqlite3.h>
#include <string.h>

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))
#else /* a linter that reads it for another processor */
#define IMPORTED(name)
#define EXPORTED(name)
#endif

IMPORTED("distance")
void bk_host_distance(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                      double cutoff, double *distances);

EXPORTED("bk_web_distance") BkDistanceFunction bk_web_distance(void) {
    return bk_host_distance;
}

static int open_nothing(sqlite3_vfs *system, const char *name, sqlite3_file *file, int flags, int *granted) {
    (void)system, (void)name, (void)flags, (void)granted;
    file->pMethods = NULL;
    return SQLITE_CANTOPEN;
}

/* Only writing would use it. */
static int give_zeros(sqlite3_vfs *system, int size, char *bytes) {
    (void)system;
    memset(bytes, 0, (size_t)size);
    return size;
}

/* An SQLite for one thread leaves these out. */
void sqlite3_mutex_enter(sqlite3_mutex *mutex) {
    (void)mutex;
}

void sqlite3_mutex_leave(sqlite3_mutex *mutex) {
    (void)mutex;
}

int sqlite3_os_init(void) {
    static sqlite3_vfs none = {.iVersion = 1,
                               .szOsFile = sizeof(sqlite3_file),
                               .mxPathname = 512,
                               .zName = "none",
                               .xOpen = open_nothing,
                               .xRandomness = give_zeros};
    return sqlite3_vfs_register(&none, 1);
}

int sqlite3_os_end(void) {
    return SQLITE_OK;
}
