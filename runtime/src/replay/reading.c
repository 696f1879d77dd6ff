/* Takes records into a recording. They may come from a stranger, so whatever a playhead will read is checked here. */
#include "api/handles.h"
#include "replay/distances.h"
#include "replay/log.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOUTHFUL = 1 << 20, LONGEST_VERSION = 1024 };

static BK_PRINTF(2, 3) bool refuse(BkRecording *recording, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!*recording->fault)
        vsnprintf(recording->fault, sizeof recording->fault, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_garbled(BkRecording *recording) {
    if (!recording->snapshots.count)
        return refuse(recording, "The recording is garbled before its first snapshot");
    return refuse(recording, "The recording is garbled after tick %" PRIu64, recording->info.last_tick);
}

static bool has_memory(BkRecording *recording, bool has) {
    return has || refuse(recording, "There is not enough memory for the recording");
}

static bool take_version(BkRecording *recording, BkLens *lens) {
    const char *version = bk_take_some_text(lens);
    if (!*version || strlen(version) >= sizeof recording->version || *recording->version)
        return is_garbled(recording);
    for (size_t i = 0; version[i]; i++)
        recording->version[i] = (char)(version[i] >= ' ' && version[i] <= '~' ? version[i] : '?');
    recording->info.is_foreign = strcmp(version, bk_version()) != 0;
    return true;
}

static BkBrought *find_brought(const BkRecording *recording, uint64_t id) {
    for (uint32_t i = 0; i < recording->brought.count; i++)
        if (recording->brought.items[i].id == id)
            return &recording->brought.items[i];
    return NULL;
}

static bool take_packages(BkRecording *recording, BkLens *lens) {
    uint64_t id = bk_take_whole(lens);
    BkBrought *known = find_brought(recording, id);
    if (known)
        return ++known->awaited;
    if (recording->brought.count == BK_MAX_RECORDING_LIBRARIES)
        return refuse(recording, "The recording has more than the limit of %d versions of its packages",
                      BK_MAX_RECORDING_LIBRARIES);
    BkLibrary *library = bk_library_create(NULL);
    BkResult result =
        library ? bk_library_take(library, lens, NULL, recording->def.linked, recording->def.user) : BK_ERROR_MEMORY;
    if (result == BK_ERROR_CONTENT) {
        char error[320] = "";
        bk_library_say_error(library, error, sizeof error);
        refuse(recording, "This Beckon cannot use the packages that Beckon %s recorded: %s", recording->version, error);
    }
    bool works = result == BK_ERROR_ARGUMENT
                     ? is_garbled(recording)
                     : has_memory(recording, !result && bk_log_add_brought(recording, id, library));
    bk_library_destroy(library);
    return works;
}

static BkLibrary *library_named(BkRecording *recording, uint64_t id, bool is_taken_up) {
    if (recording->live)
        return recording->live_world->library;
    BkBrought *brought = find_brought(recording, id);
    if (brought && brought->awaited && is_taken_up)
        brought->awaited--;
    return brought ? brought->library : NULL;
}

static bool take_snapshot(BkRecording *recording, BkLens *lens) {
    BkSnapshot snapshot = {.tick = bk_take_whole(lens)};
    BkLibrary *library = library_named(recording, bk_take_whole(lens), !recording->snapshots.count);
    uint64_t hash = bk_take_whole(lens);
    snapshot.host_tasks = bk_take_up_to(lens, UINT32_MAX);
    snapshot.decisions_per_tick = bk_take_up_to(lens, UINT32_MAX);
    snapshot.has_distances = bk_take_up_to(lens, 1);
    snapshot.unwanted_events = bk_take_whole(lens);
    bool follows = recording->info.is_foreign || !recording->snapshots.count
                       ? snapshot.tick >= recording->info.last_tick && snapshot.tick < UINT64_MAX / 2
                       : snapshot.tick == recording->info.last_tick && library == bk_log_library(recording, UINT64_MAX);
    if (!library || !bk_lens_require(lens, follows))
        return is_garbled(recording);
    recording->info.last_tick = snapshot.tick;
    return has_memory(recording, (recording->is_own || bk_log_add(recording, BK_RECORD_SNAPSHOT, &hash, sizeof hash)) &&
                                     bk_log_add_library(recording, library) &&
                                     bk_log_add_snapshot(recording, snapshot, lens->at, bk_lens_left(lens)));
}

static void check_notes(BkRecording *recording, BkLens *lens) {
    BkCall call;
    while (bk_lens_left(lens) && !recording->moves.failed) {
        uint32_t kind = bk_take_up_to(lens, BK_NOTE_HASH);
        if (kind == BK_NOTE_DISTANCES)
            bk_distances_take(NULL, lens);
        else if (bk_lens_require(lens, kind))
            bk_take_up_to(lens, UINT32_MAX);
        if (kind == BK_NOTE_CALL && bk_take_call(lens, &recording->moves, &call))
            bk_lens_require(lens, call.kind == BK_CALL_SET || call.kind == BK_CALL_WORLD_SET ||
                                      call.kind == BK_CALL_SET_LOCAL);
    }
}

static bool take_input(BkRecording *recording, int kind, BkLens *lens) {
    const uint8_t *content = lens->at;
    size_t size = bk_lens_left(lens);
    BkCall call;
    BkLibrary *library = NULL;
    if (kind == BK_RECORD_CALL && bk_take_call(lens, &recording->moves, &call) && call.kind == BK_CALL_RELOAD)
        bk_lens_require(lens, (library = library_named(recording, call.arguments[0].w, true)) != NULL);
    check_notes(recording, lens);
    if (lens->is_garbled || !recording->snapshots.count)
        return is_garbled(recording);
    if (!has_memory(recording, !recording->moves.failed && (!size || bk_log_add(recording, kind, content, size)) &&
                                   (!library || bk_log_add_library(recording, library))))
        return false;
    *(kind == BK_RECORD_TICK ? &recording->info.last_tick : &recording->info.calls) += 1;
    recording->info.is_at_breakpoint &= kind != BK_RECORD_TICK;
    return true;
}

static bool take_status(BkRecording *recording, BkLens *lens) {
    BkRecordingInfo info = recording->info;
    info.takes_commands = bk_take_up_to(lens, 1);
    info.is_paused = bk_take_up_to(lens, 1);
    info.is_at_breakpoint = bk_take_up_to(lens, 1);
    info.answer_count = bk_take_up_to(lens, UINT32_MAX);
    const char *refusal = bk_take_text(lens);
    if (!bk_lens_require(lens, !refusal || strlen(refusal) < sizeof recording->refusal))
        return is_garbled(recording);
    recording->info = info;
    bk_stpcpy(recording->refusal, refusal ? refusal : "");
    return true;
}

bool bk_log_take(void *user, BkRecord *record) {
    BkRecording *recording = user;
    BkLens *lens = &record->content;
    if (record->kind == BK_RECORD_VERSION)
        return take_version(recording, lens);
    if (!recording->is_own && !*recording->version)
        return is_garbled(recording);
    if (!recording->is_own && bk_recording_info(recording).bytes + record->size > BK_MAX_RECORDING_BYTES)
        return refuse(recording, "The recording is longer than the limit of 2 GiB");
    if (record->kind == BK_RECORD_PACKAGES)
        return take_packages(recording, lens);
    if (record->kind == BK_RECORD_SNAPSHOT)
        return take_snapshot(recording, lens);
    if (recording->info.is_foreign)
        return true;
    if (record->kind == BK_RECORD_CALL || record->kind == BK_RECORD_TICK)
        return take_input(recording, record->kind, lens);
    return record->kind == BK_RECORD_STATUS ? take_status(recording, lens) : is_garbled(recording);
}

static void take_unread(BkRecording *recording) {
    BkBuffer *unread = &recording->unread;
    size_t at = 0;
    if (!recording->has_magic) {
        if (memcmp(unread->bytes, BK_RECORDING_MAGIC, unread->size < BK_MAGIC_SIZE ? unread->size : BK_MAGIC_SIZE) != 0)
            refuse(recording, "This is not a recording of Beckon's");
        recording->has_magic = unread->size >= BK_MAGIC_SIZE;
        at = recording->has_magic ? BK_MAGIC_SIZE : 0;
    }
    for (BkRecord record; recording->has_magic && !*recording->fault; at += record.size) {
        BkFraming framing = bk_record_find(unread->bytes + at, unread->size - at,
                                           *recording->version ? BK_MAX_RECORD_BYTES : LONGEST_VERSION, &record);
        if (framing == BK_FRAME_GARBLED)
            is_garbled(recording);
        if (framing != BK_FRAME_WHOLE)
            break;
        bk_log_take(recording, &record);
    }
    if (at)
        memmove(unread->bytes, unread->bytes + at, unread->size -= at);
}

bool bk_recording_feed(BkRecording *recording, const void *bytes, size_t size) {
    BK_ASSERT(!recording->is_own);
    for (size_t at = 0; at < size && !*recording->fault; at += MOUTHFUL) {
        bk_buffer_add(&recording->unread, (const char *)bytes + at, size - at < MOUTHFUL ? size - at : MOUTHFUL);
        if (has_memory(recording, !recording->unread.failed))
            take_unread(recording);
    }
    if (*recording->fault)
        bk_buffer_clear(&recording->unread);
    return !*recording->fault;
}
