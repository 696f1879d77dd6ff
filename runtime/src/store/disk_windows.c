/* The file system, by Windows' wide functions: the narrow ones take the user's code page, and only short paths. */
#include "store/disk.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, LARGEST_TRANSFER = 1 << 30 };

typedef wchar_t WidePath[BK_DISK_PATH_SIZE];

static int error_unless(bool worked) {
    switch (worked ? ERROR_SUCCESS : GetLastError()) {
    case ERROR_SUCCESS:
        return worked ? 0 : EIO;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

/* To the form that starts with \\?\, which has no limit of 260 characters. */
static int widen(const char *path, WidePath wide) {
    enum { MARGIN = 12 }; /* for that start, and for a \* at the end */
    WidePath given, whole;
    if (!*path)
        return ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, BK_DISK_PATH_SIZE))
        return error_unless(false);
    DWORD length = GetFullPathNameW(given, BK_DISK_PATH_SIZE - MARGIN, whole, NULL);
    if (!length || length >= BK_DISK_PATH_SIZE - MARGIN)
        return length ? ENAMETOOLONG : error_unless(false);
    if (length > 3 && whole[length - 1] == L'\\' && whole[length - 2] != L':')
        whole[--length] = L'\0';
    bool has_host = whole[0] == L'\\' && whole[1] == L'\\';
    bool is_share = has_host && !((whole[2] == L'?' || whole[2] == L'.') && whole[3] == L'\\');
    const wchar_t *start = is_share ? L"\\\\?\\UNC" : has_host ? L"" : L"\\\\?\\";
    wmemcpy(wide, start, wcslen(start));
    wmemcpy(wide + wcslen(start), whole + is_share, length + 1 - is_share);
    return 0;
}

static int open_as(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *file) {
    WidePath wide;
    int error = widen(path, wide);
    *file = error ? INVALID_HANDLE_VALUE
                  : CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return error ? error : error_unless(*file != INVALID_HANDLE_VALUE);
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static int describe(HANDLE file, BkDiskEntry *entry) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(file, &facts))
        return error_unless(false);
    /* A file that a cloud drive stands in for is a reparse point too, but names no other. */
    FILE_ATTRIBUTE_TAG_INFO tag;
    bool is_link = facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                   GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
                   IsReparseTagNameSurrogate(tag.ReparseTag);
    entry->kind = is_link                                             ? BK_DISK_LINK
                  : facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? BK_DISK_FOLDER
                  : GetFileType(file) == FILE_TYPE_DISK               ? BK_DISK_FILE
                                                                      : BK_DISK_OTHER;
    entry->size = join(facts.nFileSizeHigh, facts.nFileSizeLow);
    entry->volume = facts.dwVolumeSerialNumber;
    entry->number = join(facts.nFileIndexHigh, facts.nFileIndexLow);
    entry->written = join(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    return 0;
}

int bk_disk_look(const char *path, bool follow_link, BkDiskEntry *entry) {
    *entry = (BkDiskEntry){0};
    HANDLE file;
    int error = open_as(path, 0, OPEN_EXISTING, follow_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT, &file);
    if (error)
        return error;
    error = describe(file, entry);
    CloseHandle(file);
    return error;
}

static bool is_dots(const wchar_t *name) {
    return wcscmp(name, L".") == 0 || wcscmp(name, L"..") == 0;
}

/* Leaves `folder` ending in a backslash. */
static HANDLE find_first(wchar_t *folder, WIN32_FIND_DATAW *found) {
    size_t length = wcslen(folder);
    length -= folder[length - 1] == L'\\';
    wmemcpy(folder + length, L"\\*", 3);
    HANDLE search = FindFirstFileW(folder, found);
    folder[length + 1] = L'\0';
    return search;
}

int bk_disk_list(const char *folder, BkBuffer *names) {
    WidePath wide;
    int error = widen(folder, wide);
    if (error)
        return error;
    WIN32_FIND_DATAW found;
    HANDLE search = find_first(wide, &found);
    if (search == INVALID_HANDLE_VALUE)
        return error_unless(GetLastError() == ERROR_FILE_NOT_FOUND); /* an empty drive has not even the dots */
    do {
        char name[3 * MAX_PATH];
        int size = WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL);
        if (!is_dots(found.cFileName))
            bk_buffer_add(names, name, (size_t)size);
    } while (FindNextFileW(search, &found));
    error = error_unless(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return error;
}

int bk_disk_resolve(const char *path, char whole[BK_DISK_PATH_SIZE]) {
    HANDLE file;
    int error = open_as(path, 0, OPEN_EXISTING, 0, &file);
    if (error)
        return error;
    WidePath wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide, BK_DISK_PATH_SIZE, 0);
    CloseHandle(file);
    if (!length || length >= BK_DISK_PATH_SIZE) /* some RAM disks and shared folders cannot tell */
        error = widen(path, wide);
    return error ? error
                 : error_unless(WideCharToMultiByte(CP_UTF8, 0, wide, -1, whole, BK_DISK_PATH_SIZE, NULL, NULL));
}

int bk_disk_may_write(const char *path) {
    HANDLE file;
    int error = open_as(path, FILE_WRITE_DATA, OPEN_EXISTING, 0, &file);
    if (!error)
        CloseHandle(file);
    return error;
}

int bk_disk_open(const char *path, BkDiskFile *file, BkDiskEntry *entry) {
    *file = BK_DISK_NO_FILE;
    int error = bk_disk_look(path, false, entry);
    if (error || entry->kind != BK_DISK_FILE)
        return error;
    HANDLE handle;
    error = open_as(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN, &handle);
    *file = (BkDiskFile)handle;
    return error ? error : describe(handle, entry);
}

static DWORD at_once(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

int bk_disk_read(BkDiskFile file, void *bytes, size_t size, size_t *got) {
    DWORD more = 1;
    for (*got = 0; *got < size && more; *got += more)
        if (!ReadFile((HANDLE)file, (char *)bytes + *got, at_once(size - *got), &more, NULL))
            return error_unless(false);
    return 0;
}

/* Here a file has its rights from its folder. */
int bk_disk_create(const char *path, const char *like, BkDiskFile *file) {
    (void)like;
    HANDLE handle;
    int error = open_as(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, &handle);
    *file = (BkDiskFile)handle;
    return error;
}

int bk_disk_write(BkDiskFile file, const void *bytes, size_t size) {
    DWORD put;
    for (size_t done = 0; done < size; done += put)
        if (!WriteFile((HANDLE)file, (const char *)bytes + done, at_once(size - done), &put, NULL))
            return error_unless(false);
    return 0;
}

int bk_disk_close(BkDiskFile file, bool sync) {
    int error = error_unless(!sync || FlushFileBuffers((HANDLE)file));
    return !CloseHandle((HANDLE)file) && !error ? error_unless(false) : error;
}

/* A folder cannot be synced here; renaming writes through instead. */
int bk_disk_sync(const char *path) {
    BkDiskEntry entry;
    int error = bk_disk_look(path, true, &entry);
    if (error || entry.kind == BK_DISK_FOLDER)
        return error;
    HANDLE file;
    error = open_as(path, GENERIC_WRITE, OPEN_EXISTING, 0, &file);
    return error ? error : bk_disk_close((BkDiskFile)file, true);
}

int bk_disk_rename(const char *from, const char *to) {
    WidePath old, new;
    int error = widen(from, old);
    error = error ? error : widen(to, new);
    return error ? error : error_unless(MoveFileExW(old, new, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

int bk_disk_remove(const char *file) {
    WidePath wide;
    int error = widen(file, wide);
    return error ? error : error_unless(DeleteFileW(wide));
}

int bk_disk_make_folder(const char *path) {
    WidePath wide;
    int error = widen(path, wide);
    return error ? error : error_unless(CreateDirectoryW(wide, NULL));
}

int bk_disk_remove_folder(const char *path) {
    WidePath wide;
    int error = widen(path, wide);
    return error ? error : error_unless(RemoveDirectoryW(wide));
}

static void remove_tree(wchar_t *path) {
    size_t length = wcslen(path);
    if (DeleteFileW(path) || RemoveDirectoryW(path) || GetFileAttributesW(path) & FILE_ATTRIBUTE_REPARSE_POINT ||
        length + MAX_PATH + 4 > BK_DISK_PATH_SIZE)
        return;
    WIN32_FIND_DATAW found;
    HANDLE search = find_first(path, &found);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        wmemcpy(path + length + 1, found.cFileName, wcslen(found.cFileName) + 1);
        if (!is_dots(found.cFileName))
            remove_tree(path);
    } while (FindNextFileW(search, &found));
    FindClose(search);
    path[length] = L'\0';
    RemoveDirectoryW(path);
}

void bk_disk_remove_tree(const char *path) {
    WidePath wide;
    if (!widen(path, wide))
        remove_tree(wide);
}

unsigned long bk_disk_process(void) {
    return GetCurrentProcessId();
}

void bk_disk_explain(int error, char *text, size_t size) {
    if (strerror_s(text, size, error) != 0)
        snprintf(text, size, "error %d", error);
}

#endif
