/* A recording in memory: what it holds, and how it stays within its limits. */
#include "api/handles.h"
#include "replay/log.h"

#define MAKE_ROOM(list) make_room((void **)&(list).items, (list).count, &(list).capacity, sizeof *(list).items)
#define DROP(list, first, many)                                                                                        \
    memmove((list).items + (first), (list).items + (first) + (many),                                                   \
            (((list).count -= (many)) - (first)) * sizeof *(list).items)

static bool make_room(void **items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity)
        return true;
    void *old;
    memcpy((void *)&old, (void *)items, sizeof old);
    void *larger = bk_reallocate(NULL, old, 2 * (size_t)count + 8, size);
    if (larger) {
        memcpy((void *)items, (void *)&larger, sizeof larger);
        *capacity = 2 * count + 8;
    }
    return larger;
}

BkRecording *bk_recording_new(const BkRecordingDef *def) {
    BkRecording *recording = bk_allocate(NULL, 1, sizeof *recording);
    if (recording && def)
        recording->def = *def;
    return recording;
}

static void drop_snapshots(BkRecording *recording, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        recording->snapshot_bytes -= (size_t)recording->snapshots.items[i].save->size;
        bk_blob_drop(recording->snapshots.items[i].save);
    }
    if (count)
        DROP(recording->snapshots, first, count);
}

static void drop_reigns(BkRecording *recording, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        recording->reign_bytes -= bk_library_bytes(recording->reigns.items[i].library);
        bk_library_destroy(recording->reigns.items[i].library);
    }
    if (count)
        DROP(recording->reigns, first, count);
}

void bk_recording_free(BkRecording *recording) {
    if (!recording)
        return;
    drop_snapshots(recording, 0, recording->snapshots.count);
    drop_reigns(recording, 0, recording->reigns.count);
    for (uint32_t i = 0; i < recording->brought.count; i++)
        bk_library_destroy(recording->brought.items[i].library);
    bk_free(NULL, recording->snapshots.items);
    bk_free(NULL, recording->reigns.items);
    bk_free(NULL, recording->brought.items);
    bk_buffer_clear(&recording->log);
    bk_buffer_clear(&recording->unread);
    bk_buffer_clear(&recording->moves);
    bk_free(NULL, recording);
}

/* ---- Looking ---- */

BkRecordingInfo bk_recording_info(const BkRecording *recording) {
    BkRecordingInfo info = recording->info;
    info.has_begun = recording->snapshots.count;
    info.first_tick = info.has_begun ? recording->snapshots.items[0].tick : 0;
    info.snapshot_count = recording->snapshots.count;
    info.bytes = recording->log.size + recording->snapshot_bytes +
                 (recording->brought.count ? recording->brought_bytes : recording->reign_bytes);
    info.version = recording->is_own ? bk_version() : recording->version;
    info.is_cut = recording->unread.size;
    info.fault = *recording->fault ? recording->fault : NULL;
    info.refusal = *recording->refusal ? recording->refusal : NULL;
    const BkRecorder *live = recording->live ? recording->live_world->recorders.of[BK_RECORDER_OWN] : NULL;
    info.calls += live && live->open == BK_RECORD_CALL;
    return info;
}

bool bk_log_entry(const BkRecording *recording, uint64_t place, BkEntry *entry, const char **content) {
    if (place >= bk_log_end(recording))
        return false;
    const char *at = recording->log.bytes + (place - recording->first_place);
    memcpy(entry, at, sizeof *entry);
    *content = at + sizeof *entry;
    return true;
}

const BkSnapshot *bk_log_snapshot(const BkRecording *recording, uint64_t tick) {
    uint32_t index = recording->snapshots.count - 1;
    while (index && recording->snapshots.items[index].tick > tick)
        index--;
    return &recording->snapshots.items[index];
}

uint64_t bk_recording_snapshot_before(const BkRecording *recording, uint64_t tick) {
    return recording->snapshots.count ? bk_log_snapshot(recording, tick)->tick : 0;
}

static uint32_t reign_at(const BkRecording *recording, uint64_t place) {
    uint32_t low = 0, high = recording->reigns.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(recording->reigns.items[middle].place <= place ? &low : &high) = middle;
    }
    return low;
}

BkLibrary *bk_log_library(const BkRecording *recording, uint64_t place) {
    return recording->reigns.count ? recording->reigns.items[reign_at(recording, place)].library : NULL;
}

BkLibrary *bk_recording_library_at(const BkRecording *recording, uint64_t tick) {
    uint32_t count = recording->reigns.count;
    while (count > 1 && recording->reigns.items[count - 1].tick >= tick)
        count--;
    return count ? recording->reigns.items[count - 1].library : NULL;
}

/* ---- Limits ---- */

/* The one goes that leaves the smallest gap. */
static void thin_snapshots(BkRecording *recording) {
    const BkRecordingDef *def = &recording->def;
    while (recording->snapshots.count > 2 &&
           ((def->most_snapshots && recording->snapshots.count > def->most_snapshots) ||
            (def->most_snapshot_bytes && recording->snapshot_bytes > def->most_snapshot_bytes))) {
        const BkSnapshot *all = recording->snapshots.items;
        uint32_t best = 1;
        for (uint32_t i = 2; i + 1 < recording->snapshots.count; i++)
            best = all[i + 1].tick - all[i - 1].tick < all[best + 1].tick - all[best - 1].tick ? i : best;
        uint64_t gap = all[best + 1].tick - all[best - 1].tick;
        recording->snapshot_ticks = gap / 2 > recording->snapshot_ticks ? gap / 2 : recording->snapshot_ticks;
        drop_snapshots(recording, best, 1);
    }
}

/* The library of the present does not count: no forgetting would free it. */
bool bk_log_is_too_long(const BkRecording *recording) {
    size_t most = recording->def.most_input_bytes;
    return most && recording->reigns.count &&
           recording->log.size + recording->reign_bytes - bk_library_bytes(bk_log_library(recording, UINT64_MAX)) >
               most;
}

static void drop_idle_libraries(BkRecording *recording) {
    for (uint32_t i = recording->brought.count; i--;) {
        BkLibrary *library = recording->brought.items[i].library;
        bool is_needed = recording->brought.items[i].awaited;
        for (uint32_t k = 0; k < recording->reigns.count; k++)
            is_needed |= recording->reigns.items[k].library == library;
        if (is_needed)
            continue;
        recording->brought_bytes -= bk_library_bytes(library);
        bk_library_destroy(library);
        DROP(recording->brought, i, 1);
    }
}

/* Starts at a later snapshot, so that at most half of what it may hold is left. */
static void forget_beginning(BkRecording *recording) {
    uint64_t place = recording->first_place;
    while (recording->snapshots.count > 1 &&
           bk_log_end(recording) - place + recording->reign_bytes > recording->def.most_input_bytes / 2) {
        drop_snapshots(recording, 0, 1);
        place = recording->snapshots.items[0].place;
        drop_reigns(recording, 0, reign_at(recording, place));
    }
    size_t gone = (size_t)(place - recording->first_place);
    if (gone)
        memmove(recording->log.bytes, recording->log.bytes + gone, recording->log.size -= gone);
    recording->first_place = place;
    drop_idle_libraries(recording);
}

/* ---- Changing ---- */

bool bk_log_add(BkRecording *recording, int kind, const void *content, size_t size) {
    BkEntry entry = {recording->info.last_tick, (uint32_t)size, (uint32_t)kind};
    if (!bk_buffer_reserve(&recording->log, sizeof entry + size))
        return false;
    bk_buffer_add(&recording->log, &entry, sizeof entry);
    bk_buffer_add(&recording->log, content, size);
    return true;
}

static bool keep_snapshot(BkRecording *recording, BkSnapshot snapshot) {
    if (!snapshot.save || !MAKE_ROOM(recording->snapshots)) {
        bk_blob_drop(snapshot.save);
        return false;
    }
    recording->snapshots.items[recording->snapshots.count++] = snapshot;
    recording->snapshot_bytes += (size_t)snapshot.save->size;
    return true;
}

bool bk_log_add_snapshot(BkRecording *recording, BkSnapshot snapshot, const void *save, size_t size) {
    snapshot.place = bk_log_end(recording);
    snapshot.save = bk_blob_new(NULL, save, size);
    if (!keep_snapshot(recording, snapshot))
        return false;
    if (bk_log_is_too_long(recording))
        forget_beginning(recording);
    thin_snapshots(recording);
    return true;
}

static bool keep_reign(BkRecording *recording, BkReign reign) {
    if (!MAKE_ROOM(recording->reigns))
        return false;
    bk_library_hold(reign.library);
    recording->reigns.items[recording->reigns.count++] = reign;
    recording->reign_bytes += bk_library_bytes(reign.library);
    return true;
}

bool bk_log_add_library(BkRecording *recording, BkLibrary *library) {
    return library == bk_log_library(recording, UINT64_MAX) ||
           keep_reign(recording, (BkReign){recording->info.last_tick, bk_log_end(recording), library});
}

bool bk_log_add_brought(BkRecording *recording, uint64_t id, BkLibrary *library) {
    if (!MAKE_ROOM(recording->brought))
        return false;
    bk_library_hold(library);
    recording->brought.items[recording->brought.count++] = (BkBrought){id, library, 1};
    recording->brought_bytes += bk_library_bytes(library);
    return true;
}

void bk_log_cut(BkRecording *recording, uint64_t tick, uint64_t place) {
    uint32_t kept = recording->snapshots.count, reigns = reign_at(recording, place) + 1;
    while (kept > 1 &&
           (recording->snapshots.items[kept - 1].tick > tick || recording->snapshots.items[kept - 1].place > place))
        kept--;
    drop_snapshots(recording, kept, recording->snapshots.count - kept);
    drop_reigns(recording, reigns, recording->reigns.count - reigns);
    recording->cuts += tick < recording->info.last_tick || place < bk_log_end(recording);
    recording->log.size = (size_t)(place - recording->first_place);
    recording->info.last_tick = tick;
}

static bool copy_excerpt(BkRecording *to, const BkRecording *from, uint64_t first, uint64_t last) {
    BkSnapshot start = *bk_log_snapshot(from, first);
    uint64_t end = start.place;
    BkEntry entry;
    const char *content;
    while (bk_log_entry(from, end, &entry, &content) && entry.tick <= last)
        end += sizeof entry + entry.size;
    to->first_place = start.place;
    to->info.last_tick = last < from->info.last_tick ? last + 1 : from->info.last_tick;
    to->info.last_tick = start.tick > to->info.last_tick ? start.tick : to->info.last_tick;
    to->info.is_foreign = from->info.is_foreign;
    memcpy(to->version, from->version, sizeof to->version);
    if (end > start.place)
        bk_buffer_add(&to->log, from->log.bytes + (start.place - from->first_place), (size_t)(end - start.place));
    for (uint32_t i = reign_at(from, start.place); i <= reign_at(from, end); i++)
        if (!keep_reign(to, from->reigns.items[i]))
            return false;
    bk_blob_hold(start.save);
    return keep_snapshot(to, start) && !to->log.failed;
}

BkRecording *bk_recording_excerpt(BkRecording *recording, uint64_t first, uint64_t last) {
    if (recording->live)
        bk_recorders_settle(&recording->live_world->recorders);
    BkRecording *excerpt = recording->snapshots.count ? bk_recording_new(NULL) : NULL;
    if (excerpt && copy_excerpt(excerpt, recording, first, last))
        return excerpt;
    bk_recording_free(excerpt);
    return NULL;
}
