/* Reading a source folder. */
#include "store/private.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Listing {
    BkPaths paths;
    size_t documents;
} Listing;

static void list_folder(BkJob *job, const char *folder, Listing *listing);

/* A link could bring any file of this machine into a package, so none is followed. */
static void list_entry(BkJob *job, const char *path, Listing *listing) {
    const char *full = bk_job_join(job, job->path, path);
    bool is_document = bk_path_is_document(path), counts = is_document || bk_path_is_asset(path);
    struct stat status;
    if (lstat(full, &status) != 0)
        bk_job_fail_system(job, BK_CODE_CANNOT_READ, full);
    if (S_ISLNK(status.st_mode) && (counts || bk_file_exists(bk_job_join(job, full, "."))))
        bk_job_fail(job, BK_CODE_UNSAFE_PATH, full,
                    "this is a link, and could lead out of the package; put the file or folder itself here");
    if (S_ISDIR(status.st_mode)) {
        list_folder(job, path, listing);
    } else if (counts) {
        bk_job_check_size(job, full, !is_document, (uint64_t)status.st_size);
        bk_job_check_count(job, listing->documents += is_document);
        BK_APPEND(&job->arena, listing->paths, path);
    }
}

static void list_folder(BkJob *job, const char *folder, Listing *listing) {
    BkPaths names = bk_file_names(job, bk_job_join(job, job->path, folder));
    for (uint32_t i = 0; i < names.count; i++)
        if (!bk_name_is_skipped(names.items[i]))
            list_entry(job, bk_job_join(job, folder, names.items[i]), listing);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort(BkPaths *paths) {
    if (paths->count)
        qsort(paths->items, paths->count, sizeof *paths->items, compare_paths);
}

BkPaths bk_folder_list(BkJob *job) {
    Listing listing = {0};
    list_folder(job, "", &listing);
    sort(&listing.paths);
    return listing.paths;
}

static void read_file(BkJob *job, const char *path, const char *full) {
    size_t size = bk_file_open(job, full);
    bk_job_check_size(job, full, bk_path_is_asset(path), size);
    if (bk_path_is_asset(path)) {
        void *room = bk_job_asset_room(job, size);
        bk_file_take(job, full, room, size);
        bk_job_add_asset(job, path + strlen(BK_ASSETS), room, size);
    } else {
        bk_file_take_all(job, full, size, &job->buffer);
        bk_job_add_document(job, path, job->buffer.bytes, size);
    }
}

static void require_package_file(BkJob *job, const BkTable *pending) {
    const BkChange *change = bk_table_get(pending, BK_PACKAGE_FILE);
    if (change ? change->staged != NULL : bk_file_exists(bk_job_join(job, job->path, BK_PACKAGE_FILE)))
        return;
    bk_file_names(job, job->path); /* a folder that cannot be read says so */
    bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path, "this folder has no package.xml, so it is no source folder");
}

void bk_folder_read(BkJob *job) {
    job->source->is_folder = true;
    BkChanges changes = bk_journal_read(job);
    BkTable pending = {0};
    for (uint32_t i = 0; i < changes.count; i++)
        bk_table_set(&pending, &job->arena, changes.items[i].path, &changes.items[i]);
    require_package_file(job, &pending);
    BkPaths paths = bk_folder_list(job);
    for (uint32_t i = 0; i < changes.count; i++)
        BK_APPEND(&job->arena, paths, changes.items[i].path);
    if (changes.count) {
        sort(&paths);
        bk_problems_add(job->problems, BK_CODE_UNFINISHED_SAVE, job->path, 0,
                        "a save was cut short, and some of its files are still in " BK_JOURNAL
                        "; save again to move them into place");
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const BkChange *change = bk_table_get(&pending, path);
        if ((i && strcmp(path, paths.items[i - 1]) == 0) || (change && !change->staged))
            continue;
        read_file(job, path,
                  change && bk_file_exists(change->staged) ? change->staged : bk_job_join(job, job->path, path));
    }
    bk_job_check_paths(job, job->source);
}
