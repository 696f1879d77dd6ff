/* Changes to several files of a folder that take effect together.
 *
 * New contents are staged in a hidden folder as the files 0, 1, ..., beside a `list` with a line for each change:
 * `+path` or `-path`. Renaming that folder to BK_JOURNAL is the one step that makes the save count: from then on a
 * reader sees the folder as if all of it were done. Then the files are moved into place and the journal is removed. */
#include "store/private.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGE BK_JOURNAL ".new"

static const char *staged_file(BkJob *job, const char *folder, uint32_t index) {
    return bk_arena_printf(&job->arena, "%s/%u", folder, index);
}

/* A journal may come with a stranger's folder, so none of its paths may pass through a link. */
static void refuse_links(BkJob *job, const char *path) {
    size_t top = strlen(job->path);
    for (; strlen(path) > top && strcmp(path, ".") != 0; path = bk_file_folder(job, path)) {
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
            bk_job_fail(job, BK_CODE_UNSAFE_PATH, path, "this is a link; put the file or folder itself here");
    }
}

BkChanges bk_journal_read(BkJob *job) {
    BkChanges changes = {0};
    const char *journal = bk_job_join(job, job->path, BK_JOURNAL), *list = bk_job_join(job, journal, "list");
    if (!bk_file_exists(list))
        return changes;
    refuse_links(job, list);
    size_t size = bk_file_open(job, list);
    bk_job_check_size(job, list, false, size);
    char *line = bk_arena_array(&job->arena, size + 1, 1);
    bk_file_take(job, list, line, size);
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if ((*line != '+' && *line != '-') || bk_path_fault(line + 1))
            bk_job_fail(job, BK_CODE_UNSAFE_PATH, list, "Beckon did not write this list; remove %s", journal);
        BkChange change = {line + 1, *line == '+' ? staged_file(job, journal, changes.count) : NULL};
        refuse_links(job, bk_job_join(job, job->path, change.path));
        if (change.staged)
            refuse_links(job, change.staged);
        BK_APPEND(&job->arena, changes, change);
    }
    return changes;
}

void bk_journal_stage(BkJob *job, BkChanges *changes, const char *path, const void *bytes, size_t size) {
    if (!changes->count) {
        job->temporary = bk_job_join(job, job->path, STAGE);
        bk_file_remove_tree(job->temporary);
        if (mkdir(job->temporary, 0777) != 0)
            bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, job->path);
    }
    /* What would stop a move is found now, while the old version still counts. */
    const char *target = bk_job_join(job, job->path, path), *folder = bk_file_folder(job, target);
    refuse_links(job, target);
    while (!bk_file_exists(folder) && strlen(folder) > strlen(job->path))
        folder = bk_file_folder(job, folder);
    if (access(bk_job_join(job, folder, "."), W_OK) != 0)
        bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, folder);
    bk_file_check_replaceable(job, target);
    BkChange change = {path, bytes ? staged_file(job, job->temporary, changes->count) : NULL};
    if (bytes)
        bk_file_create(job, change.staged, bytes, size, target);
    BK_APPEND(&job->arena, *changes, change);
}

static void remove_file(BkJob *job, const char *path) {
    const char *target = bk_job_join(job, job->path, path);
    if (unlink(target) != 0 && errno != ENOENT)
        bk_job_fail_system(job, BK_CODE_CANNOT_WRITE, target);
}

static void apply(BkJob *job, const BkChanges *changes) {
    BkTable known = {0};
    BkPaths folders = {0};
    for (uint32_t i = 0; i < changes->count; i++) {
        const BkChange *change = &changes->items[i];
        const char *target = bk_job_join(job, job->path, change->path), *folder = bk_file_folder(job, target);
        if (!change->staged) {
            remove_file(job, change->path);
        } else if (bk_file_exists(change->staged)) {
            bk_file_make_folders(job, folder);
            bk_file_rename(job, change->staged, target);
        }
        if (!bk_table_get(&known, folder) && bk_file_exists(folder)) {
            bk_table_set(&known, &job->arena, folder, folder);
            BK_APPEND(&job->arena, folders, folder);
        }
    }
    for (uint32_t i = 0; i < folders.count; i++)
        bk_file_sync(job, folders.items[i]);
}

void bk_journal_finish(BkJob *job) {
    const char *journal = bk_job_join(job, job->path, BK_JOURNAL);
    if (!bk_file_exists(journal))
        return;
    BkChanges changes = bk_journal_read(job);
    apply(job, &changes);
    if (changes.count)
        remove_file(job, BK_JOURNAL "/list");
    bk_file_remove_tree(journal);
}

void bk_journal_commit(BkJob *job, const BkChanges *changes) {
    if (changes->count < 2) { /* one rename is whole by itself */
        apply(job, changes);
        return;
    }
    job->buffer.size = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        bk_buffer_add_text(&job->buffer, changes->items[i].staged ? "+" : "-");
        bk_buffer_add_text(&job->buffer, changes->items[i].path);
        bk_buffer_add_text(&job->buffer, "\n");
    }
    if (job->buffer.failed)
        bk_job_fail_memory(job);
    bk_file_create(job, bk_job_join(job, job->temporary, "list"), job->buffer.bytes, job->buffer.size, NULL);
    bk_file_sync(job, job->temporary);
    bk_file_rename(job, job->temporary, bk_job_join(job, job->path, BK_JOURNAL));
    bk_file_sync(job, job->path);
    bk_journal_finish(job);
}
