/* The store's entry points, and the job that each runs as. */
#include "store/private.h"
#include "xml/xml.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void bk_job_fail(BkJob *job, BkCode code, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bk_problems_add_list(job->problems, code, &(BkProblem){.diagnostic.file = file}, format, arguments);
    va_end(arguments);
    bool is_file = code == BK_CODE_CANNOT_READ || code == BK_CODE_CANNOT_WRITE || code == BK_CODE_ALREADY_EXISTS;
    job->result = job->problems->out_of_memory ? BK_ERROR_MEMORY : is_file ? BK_ERROR_FILE : BK_ERROR_CONTENT;
    longjmp(job->escape, 1);
}

void bk_job_fail_system(BkJob *job, BkCode code, const char *file) {
    char cause[128];
    if (strerror_r(errno, cause, sizeof cause) != 0)
        cause[0] = '\0';
    bk_job_fail(job, code, file, "cannot %s this: %s", code == BK_CODE_CANNOT_READ ? "read" : "write", cause);
}

void bk_job_fail_memory(BkJob *job) {
    longjmp(job->escape, 1);
}

const char *bk_job_join(BkJob *job, const char *folder, const char *name) {
    size_t length = strlen(folder);
    return bk_arena_printf(&job->arena, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "", name);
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

void bk_job_add_document(BkJob *job, const char *path, const void *bytes, size_t size) {
    BkDocument *document = bk_xml_read(&job->arena.allocator, path, bytes, size);
    if (document && bk_source_add(job->source, document))
        return;
    bk_document_free(document);
    bk_job_fail_memory(job);
}

void *bk_job_asset_room(BkJob *job, size_t size) {
    void *room = bk_arena_array(&job->source->arena, size + 1, 1);
    if (!room)
        bk_job_fail_memory(job);
    return room;
}

void bk_job_add_asset(BkJob *job, const char *path, const void *room, size_t size) {
    if (!bk_source_share_asset(job->source, path, room, size))
        bk_job_fail_memory(job);
}

void bk_job_write_document(BkJob *job, const BkDocument *document) {
    job->buffer.size = 0;
    bk_xml_write(document, &job->buffer);
    if (job->buffer.failed)
        bk_job_fail_memory(job);
}

static void give_up_all(BkJob *job) {
    sqlite3_finalize(job->statement);
    sqlite3_finalize(job->other_statement);
    sqlite3_close(job->database);
    if (job->file >= 0)
        close(job->file);
    if (job->directory)
        closedir(job->directory);
    if (job->temporary)
        bk_file_remove_tree(job->temporary);
    for (uint32_t i = job->new_folders.count; job->result != BK_OK && i-- > 0;)
        rmdir(job->new_folders.items[i]);
    bk_buffer_clear(&job->buffer);
    bk_buffer_clear(&job->other_buffer);
    bk_arena_clear(&job->arena);
}

static BkResult run(BkJob *job, const BkAllocator *allocator, void (*work)(BkJob *job)) {
    job->arena = (BkArena){.allocator = allocator ? *allocator : (BkAllocator){0}, .escape = &job->escape};
    job->buffer.allocator = job->other_buffer.allocator = job->arena.allocator;
    job->file = -1;
    job->result = BK_ERROR_MEMORY; /* what a jump from the arena means */
    if (!setjmp(job->escape)) {
        work(job);
        job->result = job->problems->out_of_memory ? BK_ERROR_MEMORY : BK_OK;
    }
    if (job->result == BK_ERROR_MEMORY)
        bk_problems_add(job->problems, BK_CODE_OUT_OF_MEMORY, job->path, 0, "there is not enough memory for this");
    give_up_all(job);
    return job->result;
}

static void read_any(BkJob *job) {
    job->source = bk_source_new(&job->arena.allocator, job->path);
    if (!job->source)
        bk_job_fail_memory(job);
    struct stat status;
    if (job->input)
        bk_package_read_memory(job);
    else if (stat(job->path, &status) != 0)
        bk_job_fail_system(job, BK_CODE_CANNOT_READ, job->path);
    else if (S_ISDIR(status.st_mode))
        bk_folder_read(job);
    else
        bk_package_read_file(job);
}

static BkResult run_reading(BkJob *job, const BkAllocator *allocator, BkSource **source) {
    *source = NULL;
    if (run(job, allocator, read_any) == BK_OK)
        *source = job->source;
    else
        bk_source_free(job->source);
    return job->result;
}

BkResult bk_store_read(const BkAllocator *allocator, const char *path, BkSource **source, BkProblems *problems) {
    return run_reading(&(BkJob){.path = path, .problems = problems}, allocator, source);
}

BkResult bk_store_read_memory(const BkAllocator *allocator, const char *name, const void *bytes, size_t size,
                              BkSource **source, BkProblems *problems) {
    BkJob job = {.path = name, .problems = problems, .input = bytes ? bytes : "", .input_size = bytes ? size : 0};
    return run_reading(&job, allocator, source);
}

static BkResult run_writing(const BkSource *source, const char *path, BkProblems *problems, void (*work)(BkJob *job)) {
    return run(&(BkJob){.path = path, .problems = problems, .output = source}, &source->arena.allocator, work);
}

BkResult bk_store_write_package(const BkSource *source, const char *path, BkProblems *problems) {
    return run_writing(source, path, problems, bk_package_write);
}

BkResult bk_store_write_new_folder(const BkSource *source, const char *path, BkProblems *problems) {
    return run_writing(source, path, problems, bk_folder_write_new);
}

BkResult bk_store_update_folder(const BkSource *source, const char *path, BkProblems *problems) {
    return run_writing(source, path, problems, bk_folder_update);
}
