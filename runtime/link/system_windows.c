/* The clock, secrets and notes, by Windows. A note is private as all of a user's local application data is. */
#ifdef _WIN32
#define _CRT_RAND_S
#endif

#include "system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

enum { PATH_SIZE = 4096, MARGIN = MAX_PATH + 32 };

double bk_system_seconds(void) {
    return (double)GetTickCount64() / 1000;
}

bool bk_system_secret(unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned value;
        if (rand_s(&value))
            return false;
        bytes[i] = (unsigned char)value;
    }
    return true;
}

uint32_t bk_system_process(void) {
    return GetCurrentProcessId();
}

/* Returns the place for a file's name in `path`, or null. */
static wchar_t *find_folder(wchar_t path[PATH_SIZE]) {
    DWORD chosen = GetEnvironmentVariableW(L"BECKON_GAMES", path, PATH_SIZE - MARGIN);
    DWORD length = chosen ? chosen : GetEnvironmentVariableW(L"LOCALAPPDATA", path, PATH_SIZE - MARGIN);
    if (!length || length >= PATH_SIZE - MARGIN)
        return NULL;
    wcscpy(path + length, chosen ? L"\\" : L"\\beckon\\games\\");
    return path + wcslen(path);
}

/* The system removes it when the handle is closed, also by the end of the process. */
BkHeldNote *bk_note_post(const char *name, const char *text) {
    wchar_t path[PATH_SIZE], *end = find_folder(path);
    if (!end)
        return NULL;
    for (wchar_t *slash = path; (slash = wcspbrk(slash + 1, L"\\/")) != NULL; *slash = L'\\') {
        *slash = L'\0';
        CreateDirectoryW(path, NULL);
    }
    while (*name)
        *end++ = (wchar_t)*name++;
    wcscpy(end, L"" BK_NOTE_SUFFIX);
    HANDLE file = CreateFileW(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, CREATE_NEW,
                              FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD written;
    if (WriteFile(file, text, (DWORD)strlen(text), &written, NULL) && written == strlen(text))
        return file;
    CloseHandle(file);
    return NULL;
}

void bk_note_withdraw(BkHeldNote *note) {
    if (note)
        CloseHandle(note);
}

static bool read_note(const wchar_t *path, DWORD shared, char text[BK_NOTE_SIZE]) {
    HANDLE file =
        CreateFileW(path, GENERIC_READ, shared | FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    DWORD size = 0;
    ReadFile(file, text, BK_NOTE_SIZE - 1, &size, NULL);
    text[size] = '\0';
    CloseHandle(file);
    return bk_is_note(text);
}

/* One that opens although writers are barred has none: a power cut has left it. */
void bk_notes_read(void (*take)(void *user, const char *text), void *user) {
    wchar_t path[PATH_SIZE], *end = find_folder(path);
    if (!end)
        return;
    wcscpy(end, L"*" BK_NOTE_SUFFIX);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(path, &found);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        char text[BK_NOTE_SIZE];
        wcscpy(end, found.cFileName);
        if (read_note(path, 0, text))
            DeleteFileW(path);
        else if (read_note(path, FILE_SHARE_WRITE, text))
            take(user, text);
    } while (FindNextFileW(search, &found));
    FindClose(search);
}

#endif
