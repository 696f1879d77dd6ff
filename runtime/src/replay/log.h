/* The inside of a recording. */
#pragma once

#include "record/calls.h"
#include "replay/recording.h"
#include "tree/blob.h"

/* The log is a row of entries: this, and then a record's content. An entry's place counts from the first that there
 * ever was, so forgetting moves none. A tick of an own recording in which nothing was done has no entry. */
typedef struct BkEntry {
    uint64_t tick; /* done before it */
    uint32_t size;
    uint32_t kind; /* a call, a tick, or a snapshot of which only the hash is here */
} BkEntry;

typedef struct BkSnapshot {
    uint64_t tick, place;
    uint32_t host_tasks, decisions_per_tick;
    bool has_distances;
    uint64_t unwanted_events;
    BkBlob *save;
} BkSnapshot;

/* The library from a place on. */
typedef struct BkReign {
    uint64_t tick, place;
    BkLibrary *library; /* held */
} BkReign;

/* One that the stream has brought. */
typedef struct BkBrought {
    uint64_t id;
    BkLibrary *library; /* held */
    uint64_t awaited;   /* it is brought once for each time that the world takes it up, perhaps long before */
} BkBrought;

struct BkRecording {
    BkRecordingDef def;
    BkRecordingInfo info;
    BkBuffer log;
    uint64_t first_place;
    BK_LIST(BkSnapshot) snapshots;
    BK_LIST(BkReign) reigns;
    BK_LIST(BkBrought) brought;
    size_t snapshot_bytes, reign_bytes, brought_bytes;

    bool is_own;
    uint64_t snapshot_ticks;
    uint64_t cuts;           /* a playhead does not outlast another's */
    struct BkPlayhead *live; /* the one whose world is being recorded */
    BkWorld *live_world;

    bool has_magic;
    BkBuffer unread, moves;
    char version[64], fault[512], refusal[400];
};

static inline uint64_t bk_log_end(const BkRecording *recording) {
    return recording->first_place + recording->log.size;
}

bool bk_log_entry(const BkRecording *recording, uint64_t place, BkEntry *entry, const char **content);
const BkSnapshot *bk_log_snapshot(const BkRecording *recording, uint64_t tick); /* of one that has begun */
BkLibrary *bk_log_library(const BkRecording *recording, uint64_t place);
bool bk_log_is_too_long(const BkRecording *recording);

/* These return false without memory. They add at the last tick. */
bool bk_log_add(BkRecording *recording, int kind, const void *content, size_t size);
bool bk_log_add_snapshot(BkRecording *recording, BkSnapshot snapshot, const void *save, size_t size);
bool bk_log_add_library(BkRecording *recording, BkLibrary *library); /* the world's from here on */
bool bk_log_add_brought(BkRecording *recording, uint64_t id, BkLibrary *library);

void bk_log_cut(BkRecording *recording, uint64_t tick, uint64_t place);

/* Takes one record of a stream, or of the live world. False with a fault. */
bool bk_log_take(void *recording, BkRecord *record);
