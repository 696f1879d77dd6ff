/* Writing a source folder: a new one, or what differs in one that exists. */
#include "store/folder.h"

#include "store/assets.h"
#include "store/files.h"
#include "store/journal.h"
#include "store/paths.h"

/* A file to write: an asset's blob, or else the document in the job's buffer. */
typedef void Visit(BkJob *job, const char *path, BkBlob *blob, BkChanges *changes);

static void visit_files(BkJob *job, Visit *visit, BkChanges *changes) {
    const BkSource *source = job->output;
    for (uint32_t i = 0; i < source->documents.count; i++) {
        bk_job_write_document(job, source->documents.items[i]);
        visit(job, source->documents.items[i]->path, NULL, changes);
    }
    for (uint32_t i = 0; i < source->assets.count; i++)
        visit(job, bk_job_join(job, BK_ASSETS, source->assets.items[i].path), source->assets.items[i].blob, changes);
}

static BkReader *open_content(BkJob *job, BkBlob *blob) {
    return blob ? bk_reader_open_blob(job, &job->reader, blob)
                : bk_reader_open_memory(&job->reader, job->buffer.bytes, job->buffer.size);
}

static bool holds(BkJob *job, const char *full, BkBlob *blob) {
    BkDiskEntry entry;
    if (bk_disk_look(full, false, &entry) != 0 || entry.kind != BK_DISK_FILE)
        return false;
    BkReader *content = open_content(job, blob);
    if (content->file != BK_DISK_NO_FILE && bk_disk_is_unchanged(&content->entry, &entry))
        return true;
    return content->size == entry.size &&
           bk_readers_agree(job, content, bk_reader_open_file(job, &job->other_reader, full));
}

static void stage_if_different(BkJob *job, const char *path, BkBlob *blob, BkChanges *changes) {
    if (!holds(job, bk_job_join(job, job->path, path), blob))
        bk_journal_stage(job, changes, path, open_content(job, blob));
}

static bool source_has(const BkSource *source, const char *path) {
    if (!bk_path_is_asset(path))
        return bk_source_document(source, path);
    const BkSourceAsset *asset = bk_source_asset(source, path + strlen(BK_ASSETS));
    return asset && strcmp(asset->path, path + strlen(BK_ASSETS)) == 0;
}

void bk_folder_update(BkJob *job) {
    if (!bk_file_exists(job->path)) {
        bk_folder_write_new(job);
        return;
    }
    bk_job_check_paths(job, job->output);
    bk_journal_finish(job);
    BkChanges changes = {0};
    BkListing present = bk_folder_list(job);
    for (uint32_t i = 0; i < present.count; i++) {
        const char *path = present.items[i].path;
        if (bk_path_fault(path))
            bk_job_fail(job, BK_CODE_UNSAFE_PATH, job->path, "the path '%.200s' %s", path, bk_path_fault(path));
        if (!source_has(job->output, path))
            bk_journal_stage(job, &changes, path, NULL);
    }
    visit_files(job, stage_if_different, &changes);
    bk_journal_commit(job, &changes);
}

static void create_in_temporary(BkJob *job, const char *path, BkBlob *blob, BkChanges *changes) {
    (void)changes;
    const char *full = bk_job_join(job, job->temporary, path);
    bk_file_make_folders(job, bk_file_folder(job, full));
    bk_file_create(job, full, open_content(job, blob), NULL);
}

/* Hidden files, such as a fresh repository's, do not count. */
static bool is_empty_folder(BkJob *job) {
    BkDiskEntry entry;
    if (bk_disk_look(job->path, true, &entry) != 0 || entry.kind != BK_DISK_FOLDER ||
        bk_file_exists(bk_job_join(job, job->path, BK_JOURNAL "/list")))
        return false;
    BkPaths names = bk_file_names(job, job->path);
    for (uint32_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.')
            return false;
    return true;
}

void bk_folder_write_new(BkJob *job) {
    if (bk_file_exists(job->path)) {
        if (!is_empty_folder(job))
            bk_job_fail(job, BK_CODE_ALREADY_EXISTS, job->path,
                        "this exists already and is no empty folder; choose another name");
        bk_folder_update(job); /* it may be someone's working folder, so it is filled and not replaced */
        return;
    }
    bk_job_check_paths(job, job->output);
    const char *parent = bk_file_folder(job, job->path);
    bk_file_make_folders(job, parent);
    job->temporary = bk_file_beside(job, job->path);
    bk_file_make_folders(job, job->temporary);
    visit_files(job, create_in_temporary, NULL);
    for (uint32_t i = 0; i < job->new_folders.count; i++)
        bk_file_sync(job, job->new_folders.items[i]);
    bk_file_rename(job, job->temporary, job->path);
    job->is_committed = true;
    bk_file_sync(job, parent);
}
