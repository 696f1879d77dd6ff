/* A recording in memory: libraries, snapshots, and all that was done to a world between them. It is fed from a stream
 * or a file, or made from a world of the caller's (playhead.h).
 *
 * Its ticks count on from those of its first snapshot. They are the world's own until the game loads a save. */
#pragma once

#include "api/inspect.h"

typedef struct BkRecording BkRecording;

/* Zero is no limit, but for those of record/wire.h. */
typedef struct BkRecordingDef {
    uint32_t most_snapshots; /* past these two, snapshots are thinned out */
    size_t most_snapshot_bytes;
    size_t most_input_bytes; /* of calls, ticks and libraries; past it, the earliest half is forgotten */
    /* Hears of each library that a stream brings, while its model lasts. See bk_library_attach(). May be null. */
    void (*linked)(void *user, BkLibrary *library, const BkModel *model);
    void *user;
} BkRecordingDef;

typedef struct BkRecordingInfo {
    bool has_begun;                 /* it has a snapshot; until then the ticks are 0 */
    uint64_t first_tick, last_tick; /* that a playhead can reach */
    uint64_t calls;                 /* that it has ever taken, ticks aside */
    uint32_t snapshot_count;
    size_t bytes;        /* of memory, roughly */
    const char *version; /* of the Beckon that made it */
    bool is_foreign;     /* that is another than this one, so only the snapshots open */
    bool is_cut;         /* the bytes so far end in the middle of a record */
    const char *fault;   /* why it takes no more bytes, as a sentence; or null. What came before still plays. */
    /* What the game has said last. */
    bool takes_commands, is_paused;
    bool is_at_breakpoint; /* it paused because one was hit in `last_tick` */
    uint32_t answer_count; /* rises with each refused command, and with each that brought packages */
    const char *refusal;   /* why the last of those was refused; null if it was not */
} BkRecordingInfo;

BkRecording *bk_recording_new(const BkRecordingDef *def); /* a null `def` is all zero; null without memory */
void bk_recording_free(BkRecording *recording);           /* after its playheads; accepts null */

/* Takes the next bytes, in pieces of any size; also while a playhead waits in a tracer's hook. False with a `fault`. */
bool bk_recording_feed(BkRecording *recording, const void *bytes, size_t size);

BkRecordingInfo bk_recording_info(const BkRecording *recording); /* its text lasts until the next feed */

/* The tick of the last snapshot that is not after `tick`, else of the first. */
uint64_t bk_recording_snapshot_before(const BkRecording *recording, uint64_t tick);

/* The library of the tick that led to `tick`; the latest for UINT64_MAX. Null until it has begun. */
BkLibrary *bk_recording_library_at(const BkRecording *recording, uint64_t tick);

/* A copy of just what it takes to play from `first` through the tick after `last`, for use on another thread. */
BkRecording *bk_recording_excerpt(BkRecording *recording, uint64_t first, uint64_t last);
