/* Running, failing and ending a job. */
#include "store/job.h"

#include "store/assets.h"
#include "store/database.h"
#include "xml/xml.h"

#include <stdio.h>

static void warn_unfinished(BkJob *job, const char *file, const char *cause) {
    bk_problems_add(job->problems, BK_CODE_UNFINISHED_SAVE, file, 0,
                    "the new version is saved, but the last steps failed (%s); save again to finish them", cause);
    job->result = BK_OK;
}

void bk_job_fail(BkJob *job, BkCode code, const char *file, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (job->is_committed) {
        warn_unfinished(job, file, message);
    } else {
        bk_problems_add(job->problems, code, file, 0, "%s", message);
        bool is_file = code == BK_CODE_CANNOT_READ || code == BK_CODE_CANNOT_WRITE || code == BK_CODE_ALREADY_EXISTS;
        job->result = job->problems->out_of_memory ? BK_ERROR_MEMORY : is_file ? BK_ERROR_FILE : BK_ERROR_CONTENT;
    }
    longjmp(job->escape, 1);
}

void bk_job_fail_memory(BkJob *job) {
    longjmp(job->escape, 1);
}

static void check_disk(BkJob *job, BkCode code, const char *file, int error) {
    if (!error)
        return;
    char cause[128];
    bk_disk_explain(error, cause, sizeof cause);
    bk_job_fail(job, code, file, "cannot %s this: %s", code == BK_CODE_CANNOT_READ ? "read" : "write", cause);
}

void bk_job_check_read(BkJob *job, const char *file, int error) {
    check_disk(job, BK_CODE_CANNOT_READ, file, error);
}

void bk_job_check_write(BkJob *job, const char *file, int error) {
    check_disk(job, BK_CODE_CANNOT_WRITE, file, error);
}

const char *bk_job_join(BkJob *job, const char *folder, const char *name) {
    size_t length = strlen(folder);
    bool needs_slash = length && !strchr(BK_DISK_SEPARATORS, folder[length - 1]);
    char *path = bk_arena_array(&job->arena, length + strlen(name) + 2, 1);
    bk_stpcpy(bk_stpcpy(bk_stpcpy(path, folder), needs_slash ? "/" : ""), name);
    return path;
}

void bk_job_check_size(BkJob *job, const char *file, bool is_asset, uint64_t size) {
    int limit = is_asset ? BK_MAX_ASSET_BYTES : BK_MAX_DOCUMENT_BYTES;
    if (size > (uint64_t)limit)
        bk_job_fail(job, BK_CODE_LIMIT, file, "the %s is larger than the limit of %d MiB",
                    is_asset ? "asset" : "document", limit >> 20);
}

void bk_job_check_count(BkJob *job, size_t documents) {
    if (documents > BK_MAX_DEFINITIONS + 1) /* package.xml does not count */
        bk_job_fail(job, BK_CODE_LIMIT, job->path, "there are more definitions than the limit of %d",
                    BK_MAX_DEFINITIONS);
}

BkDocument *bk_job_add_document(BkJob *job, const char *path, const void *bytes, size_t size) {
    BkDocument *document = bk_xml_read(&job->arena.allocator, path, bytes, size);
    if (document && bk_source_add(job->source, document))
        return document;
    bk_document_free(document);
    bk_job_fail_memory(job);
}

void bk_job_add_asset(BkJob *job, const char *path, BkBlob *blob) {
    if (!bk_source_set_blob(job->source, path, blob))
        bk_job_fail_memory(job);
}

BkBlob *bk_job_hold(BkJob *job, BkBlob *blob) {
    bk_blob_drop(job->blob);
    job->blob = blob;
    if (!blob)
        bk_job_fail_memory(job);
    return blob;
}

void bk_job_write_document(BkJob *job, const BkDocument *document) {
    job->buffer.size = 0;
    bk_xml_write(document, &job->buffer);
    if (job->buffer.failed)
        bk_job_fail_memory(job);
}

static void give_up_all(BkJob *job) {
    bk_reader_end(&job->reader);
    bk_reader_end(&job->other_reader);
    sqlite3_blob_close(job->cell);
    bk_database_close(&job->database);
    bk_database_close(&job->other_database);
    bk_blob_drop(job->blob);
    bk_archive_drop(job->archive);
    bk_free(&job->arena.allocator, job->bytes);
    if (job->file != BK_DISK_NO_FILE)
        bk_disk_close(job->file, false);
    if (job->temporary)
        bk_disk_remove_tree(job->temporary);
    for (uint32_t i = job->new_folders.count; job->result != BK_OK && i-- > 0;)
        bk_disk_remove_folder(job->new_folders.items[i]);
    bk_buffer_clear(&job->buffer);
    bk_arena_clear(&job->arena);
}

BkResult bk_job_run(BkJob *job, const BkAllocator *allocator, void (*work)(BkJob *job)) {
    job->arena = (BkArena){.allocator = allocator ? *allocator : (BkAllocator){0}, .escape = &job->escape};
    job->buffer.allocator = job->arena.allocator;
    job->file = job->reader.file = job->other_reader.file = BK_DISK_NO_FILE;
    job->result = BK_ERROR_MEMORY; /* what a jump from the arena means */
    if (!setjmp(job->escape)) {
        work(job);
        job->result = job->problems->out_of_memory && !job->is_committed ? BK_ERROR_MEMORY : BK_OK;
    }
    if (job->result == BK_ERROR_MEMORY && job->is_committed)
        warn_unfinished(job, job->path, "there is not enough memory");
    else if (job->result == BK_ERROR_MEMORY)
        bk_problems_add(job->problems, BK_CODE_OUT_OF_MEMORY, job->path, 0, "there is not enough memory for this");
    give_up_all(job);
    return job->result;
}
