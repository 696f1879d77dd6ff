/* Which paths a source may have. */
#include "store/paths.h"

#include "tree/utf8.h"

/* Hidden files, editors' backups and what Windows leaves among pictures. */
static bool is_skipped(const char *name, size_t length) {
    return name[0] == '.' || name[length - 1] == '~' || bk_is_word(name, length, "Thumbs.db") ||
           bk_is_word(name, length, "desktop.ini");
}

bool bk_name_is_skipped(const char *name) {
    return is_skipped(name, strlen(name));
}

bool bk_path_is_asset(const char *path) {
    return strncmp(path, BK_ASSETS, strlen(BK_ASSETS)) == 0;
}

bool bk_path_is_document(const char *path) {
    size_t length = strlen(path);
    return !bk_path_is_asset(path) && length > 4 && bk_is_word(path + length - 4, 4, ".xml");
}

const char *bk_store_path_fault(const char *path, bool is_asset) {
    size_t size = strlen(path);
    if (size > BK_MAX_PATH_BYTES)
        return "is longer than the limit of 1024 bytes";
    if (bk_utf8_valid_size(path, size) != size)
        return "is not UTF-8";
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\\' || *c == ':')
            return "has a backslash, a colon or a control character; folders are parted by /";
    for (const char *name = path;; name++) {
        size_t length = strcspn(name, "/");
        if (!length || bk_is_word(name, length, ".."))
            return "is empty, or leads out of its folder";
        if (is_skipped(name, length))
            return "is that of a hidden or backup file";
        name += length;
        if (!*name)
            break;
    }
    return is_asset || bk_path_is_document(path) ? NULL : "does not end in .xml, or lies under assets/";
}

static void check_path(BkJob *job, const BkSource *source, const char *path, bool is_asset) {
    const char *fault = bk_store_path_fault(path, is_asset);
    char folder[BK_MAX_PATH_BYTES + 1];
    for (const char *slash = path; !fault && (slash = strchr(slash + 1, '/'));) {
        memcpy(folder, path, (size_t)(slash - path));
        folder[slash - path] = '\0';
        if (is_asset ? bk_source_asset(source, folder) != NULL : bk_source_document(source, folder) != NULL)
            fault = "lies inside another file";
    }
    if (fault)
        bk_job_fail(job, BK_CODE_UNSAFE_PATH, job->path, "the path '%.200s' %s", path, fault);
}

void bk_job_check_paths(BkJob *job, const BkSource *source) {
    for (uint32_t i = 0; i < source->documents.count; i++)
        check_path(job, source, source->documents.items[i]->path, false);
    for (uint32_t i = 0; i < source->assets.count; i++)
        check_path(job, source, source->assets.items[i].path, true);
}

const char *bk_path_fault(const char *path) {
    bool is_asset = bk_path_is_asset(path);
    return bk_store_path_fault(path + (is_asset ? strlen(BK_ASSETS) : 0), is_asset);
}
