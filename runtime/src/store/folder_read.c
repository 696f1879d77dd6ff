/* Reading a source folder. */
#include "store/folder.h"

#include "store/assets.h"
#include "store/files.h"
#include "store/journal.h"
#include "store/paths.h"

#include <stdlib.h>

typedef struct Lister {
    BkListing listing;
    size_t documents;
} Lister;

static void list_folder(BkJob *job, const char *folder, Lister *lister);

/* What systems leave beside a file or in a folder, under names that no asset can have: macOS's custom icon, and
 * Windows' hidden streams, such as `a.png:Zone.Identifier`, which become files when they are copied to Linux. */
static bool is_residue(BkJob *job, const char *folder, const char *name) {
    const char *colon = strchr(name, ':');
    if (!colon)
        return strcmp(name, "Icon\r") == 0;
    const char *owner = bk_arena_text(&job->arena, name, (size_t)(colon - name));
    return strstr(colon, ":Zone.Identifier") || (*owner && bk_file_exists(bk_job_join(job, folder, owner)));
}

/* A link could bring any file of this machine into a package, so none is followed. */
static void list_entry(BkJob *job, const char *path, Lister *lister) {
    const char *full = bk_job_join(job, job->path, path);
    bool is_document = bk_path_is_document(path), counts = is_document || bk_path_is_asset(path);
    BkDiskEntry entry, target;
    bk_job_check_read(job, full, bk_disk_look(full, false, &entry));
    if (entry.kind == BK_DISK_LINK && (counts || (!bk_disk_look(full, true, &target) && target.kind == BK_DISK_FOLDER)))
        bk_job_fail(job, BK_CODE_UNSAFE_PATH, full,
                    "this is a link, and could lead out of the package; put the file or folder itself here");
    if (entry.kind == BK_DISK_FOLDER) {
        list_folder(job, path, lister);
    } else if (counts) {
        if (entry.kind != BK_DISK_FILE)
            bk_job_fail(job, BK_CODE_CANNOT_READ, full, "this is not an ordinary file");
        bk_job_check_size(job, full, !is_document, entry.size);
        bk_job_check_count(job, lister->documents += is_document);
        BK_APPEND(&job->arena, lister->listing, (BkListed){path, entry});
    }
}

static void list_folder(BkJob *job, const char *folder, Lister *lister) {
    const char *full = bk_job_join(job, job->path, folder);
    BkPaths names = bk_file_names(job, full);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = bk_job_join(job, folder, names.items[i]);
        if (!bk_name_is_skipped(names.items[i]) && !(bk_path_is_asset(path) && is_residue(job, full, names.items[i])))
            list_entry(job, path, lister);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const BkListed *)a)->path, ((const BkListed *)b)->path);
}

static void sort(BkListing *listing) {
    if (listing->count)
        qsort(listing->items, listing->count, sizeof *listing->items, compare_paths);
}

BkListing bk_folder_list(BkJob *job) {
    Lister lister = {0};
    list_folder(job, "", &lister);
    sort(&lister.listing);
    return lister.listing;
}

/* `top` is the folder, resolved: the game may change its working folder before it asks for an asset. */
static void add_file(BkJob *job, const char *top, BkListed listed, const char *staged) {
    if (!bk_path_is_asset(listed.path)) {
        bk_file_read(job, staged ? staged : bk_job_join(job, job->path, listed.path));
        bk_job_add_document(job, listed.path, job->buffer.bytes, job->buffer.size);
        return;
    }
    if (staged)
        bk_job_check_read(job, staged, bk_disk_look(staged, false, &listed.entry));
    BkBlob *blob = bk_blob_in_file(job, bk_job_join(job, top, listed.path),
                                   staged ? bk_file_resolve(job, staged) : NULL, &listed.entry);
    bk_job_add_asset(job, listed.path + strlen(BK_ASSETS), blob);
}

static void require_package_file(BkJob *job, const BkTable *pending) {
    const BkChange *change = bk_table_get(pending, BK_PACKAGE_FILE);
    if (change ? change->staged != NULL : bk_file_exists(bk_job_join(job, job->path, BK_PACKAGE_FILE)))
        return;
    bk_file_names(job, job->path); /* a folder that cannot be read says so */
    bk_job_fail(job, BK_CODE_NOT_A_PACKAGE, job->path, "this folder has no package.xml, so it is no source folder");
}

/* The changes of an unfinished save that are yet to be made, by path. */
static BkTable find_pending(BkJob *job, const BkChanges *changes) {
    BkTable pending = {0};
    if (changes->count)
        bk_problems_add(job->problems, BK_CODE_UNFINISHED_SAVE, job->path, 0,
                        "a save was cut short, and some of its files are still in " BK_JOURNAL
                        "; save again to move them into place");
    for (uint32_t i = 0; i < changes->count; i++) {
        const BkChange *change = &changes->items[i];
        if (!change->is_overtaken)
            bk_table_set(&pending, &job->arena, change->path, change);
        else if (change->staged && bk_file_exists(change->staged))
            bk_problems_add(job->problems, BK_CODE_UNFINISHED_SAVE, bk_job_join(job, job->path, change->path), 0,
                            "this has changed since a save was cut short, and counts as it is now; the next save puts "
                            "the other version beside it, with .cut-short~ after its name");
    }
    return pending;
}

void bk_folder_read(BkJob *job) {
    job->source->is_folder = true;
    BkChanges changes = bk_journal_read(job);
    BkTable pending = find_pending(job, &changes);
    require_package_file(job, &pending);
    BkListing listing = bk_folder_list(job);
    for (uint32_t i = 0; i < changes.count; i++)
        if (!changes.items[i].is_overtaken)
            BK_APPEND(&job->arena, listing, (BkListed){.path = changes.items[i].path});
    if (changes.count)
        sort(&listing);
    const char *top = bk_file_resolve(job, job->path);
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *path = listing.items[i].path;
        const BkChange *change = bk_table_get(&pending, path);
        if (!(i && strcmp(path, listing.items[i - 1].path) == 0) && !(change && !change->staged))
            add_file(job, top ? top : job->path, listing.items[i], change ? change->staged : NULL);
    }
    bk_job_check_paths(job, job->source);
}
