/* Changes to several files of a folder that take effect together.
 *
 * New contents are staged in a hidden folder as the files 0, 1, ..., beside a `list` with a line for each change:
 * `+path` or `-path`, then a tab and a fingerprint of the old content. Renaming that folder to BK_JOURNAL is the one
 * step that makes the save count: from then on a reader sees the folder as if all of it were done. Then the files are
 * moved into place and the journal is removed. If that is cut short, and a file is then changed by other means, the
 * change is newer than the save: it stays, and the staged content is put beside it as a backup. */
#include "store/journal.h"

#include "store/assets.h"
#include "store/files.h"
#include "store/paths.h"

#define STAGE BK_JOURNAL ".new"

static const char *staged_file(BkJob *job, const char *folder, uint32_t index) {
    return bk_arena_printf(&job->arena, "%s/%lu", folder, (unsigned long)index);
}

/* A journal may come with a stranger's folder, so none of its paths may pass through a link. */
static void refuse_links(BkJob *job, const char *path) {
    size_t top = strlen(job->path);
    for (; strlen(path) > top && strcmp(path, ".") != 0; path = bk_file_folder(job, path))
        if (bk_file_kind(path) == BK_DISK_LINK)
            bk_job_fail(job, BK_CODE_UNSAFE_PATH, path, "this is a link; put the file or folder itself here");
}

static const char *fingerprint(BkJob *job, const char *path) {
    const char *full = bk_job_join(job, job->path, path);
    if (bk_file_kind(full) != BK_DISK_FILE)
        return "absent";
    BkReader *reader = bk_reader_open_file(job, &job->other_reader, full);
    uint64_t hash = BK_HASH_START;
    size_t size;
    for (const char *chunk; (chunk = bk_reader_next(job, reader, &size));)
        hash = bk_hash_bytes(hash, chunk, size);
    bk_reader_close(reader);
    return bk_arena_printf(&job->arena, "%llx", (unsigned long long)hash);
}

BkChanges bk_journal_read(BkJob *job) {
    BkChanges changes = {0};
    const char *journal = bk_job_join(job, job->path, BK_JOURNAL), *list = bk_job_join(job, journal, "list");
    if (!bk_file_exists(list))
        return changes;
    refuse_links(job, list);
    bk_file_read(job, list);
    char *line = bk_arena_text(&job->arena, job->buffer.bytes, job->buffer.size);
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        char *was = strchr(line, '\t');
        if (was)
            *was++ = '\0';
        if ((*line != '+' && *line != '-') || bk_path_fault(line + 1))
            bk_job_fail(job, BK_CODE_UNSAFE_PATH, list, "Beckon did not write this list; remove %s", journal);
        BkChange change = {line + 1, *line == '+' ? staged_file(job, journal, changes.count) : NULL, .was = was};
        refuse_links(job, bk_job_join(job, job->path, change.path));
        if (change.staged)
            refuse_links(job, change.staged);
        if (change.staged && !bk_file_exists(change.staged))
            change.is_overtaken = true; /* it was moved, so whatever is there now is no older */
        else if (was)
            change.is_overtaken = strcmp(was, fingerprint(job, change.path)) != 0;
        BK_APPEND(&job->arena, changes, change);
    }
    return changes;
}

void bk_journal_stage(BkJob *job, BkChanges *changes, const char *path, BkReader *content) {
    if (!changes->count) {
        job->temporary = bk_job_join(job, job->path, STAGE);
        bk_disk_remove_tree(job->temporary);
        bk_job_check_write(job, job->path, bk_disk_make_folder(job->temporary));
    }
    /* What would stop a move is found now, while the old version still counts. */
    const char *target = bk_job_join(job, job->path, path), *folder = bk_file_folder(job, target);
    refuse_links(job, target);
    while (!bk_file_exists(folder) && strlen(folder) > strlen(job->path))
        folder = bk_file_folder(job, folder);
    bk_job_check_write(job, folder, bk_disk_may_write(bk_job_join(job, folder, ".")));
    bk_file_check_replaceable(job, target);
    BkChange change = {path, .staged = content ? staged_file(job, job->temporary, changes->count) : NULL};
    if (content)
        bk_file_create(job, change.staged, content, target);
    BK_APPEND(&job->arena, *changes, change);
}

/* Returns the folder that it changed. */
static const char *apply(BkJob *job, const BkChange *change) {
    const char *target = bk_job_join(job, job->path, change->path), *folder = bk_file_folder(job, target);
    if (change->staged && bk_file_exists(change->staged)) {
        bk_file_make_folders(job, folder);
        bk_file_rename(job, change->staged,
                       change->is_overtaken ? bk_arena_printf(&job->arena, "%s.cut-short~", target) : target);
    } else if (!change->staged && !change->is_overtaken) {
        bk_file_remove(job, target);
    }
    return folder;
}

static void finish(BkJob *job, const char *journal, const BkChanges *changes) {
    BkTable known = {0};
    BkPaths folders = {0};
    for (uint32_t i = 0; i < changes->count; i++) {
        const char *folder = apply(job, &changes->items[i]);
        if (!bk_table_get(&known, folder) && bk_file_exists(folder)) {
            bk_table_set(&known, &job->arena, folder, folder);
            BK_APPEND(&job->arena, folders, folder);
        }
    }
    for (uint32_t i = 0; i < folders.count; i++)
        bk_file_sync(job, folders.items[i]);
    if (changes->count)
        bk_file_remove(job, bk_job_join(job, journal, "list"));
    bk_disk_remove_tree(journal);
}

void bk_journal_finish(BkJob *job) {
    const char *journal = bk_job_join(job, job->path, BK_JOURNAL);
    if (!bk_file_exists(journal))
        return;
    BkChanges changes = bk_journal_read(job);
    finish(job, journal, &changes);
}

void bk_journal_commit(BkJob *job, BkChanges *changes) {
    if (changes->count == 1) { /* one rename is whole by itself */
        const char *folder = apply(job, &changes->items[0]);
        job->is_committed = true;
        bk_file_sync(job, folder);
    }
    if (changes->count < 2)
        return;
    const char *journal = bk_job_join(job, job->path, BK_JOURNAL);
    job->buffer.size = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        BkChange *change = &changes->items[i];
        bk_buffer_add_text(&job->buffer, bk_arena_printf(&job->arena, "%c%s\t%s\n", change->staged ? '+' : '-',
                                                         change->path, fingerprint(job, change->path)));
        change->staged = change->staged ? staged_file(job, journal, i) : NULL;
    }
    if (job->buffer.failed)
        bk_job_fail_memory(job);
    bk_file_create(job, bk_job_join(job, job->temporary, "list"),
                   bk_reader_open_memory(&job->reader, job->buffer.bytes, job->buffer.size), NULL);
    bk_file_sync(job, job->temporary);
    bk_file_rename(job, job->temporary, journal);
    job->is_committed = true;
    bk_file_sync(job, job->path);
    finish(job, journal, changes);
}
