/* Reading and writing whole sources: each is a job. */
#include "store/folder.h"
#include "store/package.h"

static void begin_source(BkJob *job) {
    job->source = bk_source_new(&job->arena.allocator, job->path);
    if (!job->source)
        bk_job_fail_memory(job);
}

static void read_path(BkJob *job) {
    begin_source(job);
    BkDiskEntry entry;
    bk_job_check_read(job, job->path, bk_disk_look(job->path, true, &entry));
    if (entry.kind == BK_DISK_FOLDER)
        bk_folder_read(job);
    else if (entry.kind == BK_DISK_FILE)
        bk_package_read_file(job);
    else
        bk_job_fail(job, BK_CODE_CANNOT_READ, job->path, "this is not an ordinary file");
}

typedef struct Input {
    const void *bytes;
    size_t size;
} Input;

static void read_memory(BkJob *job) {
    const Input *input = job->data;
    begin_source(job);
    bk_package_read_memory(job, input->bytes, input->size);
}

static BkResult run_reading(BkJob *job, const BkAllocator *allocator, void (*work)(BkJob *job), BkSource **source) {
    *source = NULL;
    if (bk_job_run(job, allocator, work) == BK_OK)
        *source = job->source;
    else
        bk_source_free(job->source);
    return job->result;
}

BkResult bk_store_read(const BkAllocator *allocator, const char *path, BkSource **source, BkProblems *problems) {
    return run_reading(&(BkJob){.path = path, .problems = problems}, allocator, read_path, source);
}

BkResult bk_store_read_memory(const BkAllocator *allocator, const char *name, const void *bytes, size_t size,
                              BkSource **source, BkProblems *problems) {
    Input input = {bytes ? bytes : "", bytes ? size : 0};
    return run_reading(&(BkJob){.path = name, .problems = problems, .data = &input}, allocator, read_memory, source);
}

static BkResult run_writing(const BkSource *source, const char *path, BkProblems *problems, void (*work)(BkJob *job)) {
    return bk_job_run(&(BkJob){.path = path, .problems = problems, .output = source}, &source->arena.allocator, work);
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
