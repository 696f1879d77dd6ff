/* Recorders: each writes what is done to a world as records, for a stream, the flight recorder or a tool.
 *
 * A call's record stays open until the next thing happens, since the distances that the call asks for belong in it. */
#pragma once

#include "record/calls.h"
#include "record/definitions.h"
#include "record/ring.h"
#include "sim/world/world.h"

typedef enum BkRecorderKind {
    BK_RECORDER_FLIGHT,
    BK_RECORDER_STREAM,
    BK_RECORDER_FILE, /* a second stream, of the tools */
    BK_RECORDER_OWN,  /* hands each record to `sink`, without packages or hashes */
    BK_RECORDER_KINDS
} BkRecorderKind;

typedef struct BkRecorder {
    BkPen pen;
    BkBuffer buffer;
    BkRecorderKind kind;
    BkResult failure; /* it records no more; the flight recorder, until a snapshot fits */
    int open;         /* the kind of the record that is open, or 0 */
    size_t set_aside; /* bytes of an unfinished tick, while a load that would drop it is being written behind them */
    uint64_t tick, snapshot_tick, snapshot_ticks;
    size_t snapshot_size, since_snapshot; /* bytes; the second with the first */
    size_t memory, taken;                 /* of a stream: its limit, and what has been read of the buffer */
    BkRing ring;
    bool (*sink)(void *user, BkRecord *record);
    void *user;
} BkRecorder;

/* All that record one world. */
typedef struct BkRecorders {
    BkRecorder *of[BK_RECORDER_KINDS];
    const BkDefinitions *definitions; /* the world's */
    uint32_t first_event;             /* of the tick under way */
} BkRecorders;

/* What the game's commands have led to. */
typedef struct BkGameStatus {
    bool takes_commands, is_paused, is_at_breakpoint;
    uint32_t answer_count;
    const char *refusal;
} BkGameStatus;

/* Null without memory. It records from `tick`, and still lacks its first snapshot. */
BkRecorder *bk_recorder_new(const BkAllocator *allocator, BkRecorderKind kind, size_t memory, uint64_t snapshot_ticks,
                            uint64_t tick, const BkDefinitions *definitions);
void bk_recorder_free(BkRecorder *recorder); /* accepts null */

void bk_recorder_snapshot(BkRecorder *recorder, const BkSim *sim, const BkDefinitions *definitions);
void bk_recorder_status(BkRecorder *recorder, const BkGameStatus *status); /* not within a tick */
void bk_recorder_resume_tick(BkRecorder *recorder, const void *notes, size_t size);

size_t bk_recorder_read(BkRecorder *stream, void *bytes, size_t capacity);

/* Returns the size, and writes the recording if it fits. */
size_t bk_recorder_save(const BkRecorder *flight, const BkDefinitions *definitions, void *bytes, size_t capacity);

/* Has a new stream begin with what the flight recorder holds, if that leaves half of its memory. */
void bk_recorder_inherit(BkRecorder *stream, const BkRecorder *flight, const BkDefinitions *definitions);

void bk_recorders_settle(BkRecorders *all);                  /* closes the last call */
void bk_recorders_abandon(BkRecorders *all, bool also_tick); /* which has run out of memory */

void bk_recorders_call(BkRecorders *all, BkCallKind kind, va_list arguments);
void bk_recorders_call_at_node(BkRecorders *all, uint32_t node, BkCallKind kind, va_list arguments);
void bk_recorders_distances(BkRecorders *all, BkObjectId agent, BkVector origin, const BkVector *points, uint32_t count,
                            double cutoff, const double *distances);

void bk_recorders_begin_tick(BkRecorders *all, const BkSim *sim); /* after any snapshot that is due */
void bk_recorders_end_tick(BkRecorders *all, const BkSim *sim);

/* Each of the first two is followed by the third. `definitions` is null if the world is unchanged. */
void bk_recorders_begin_load(BkRecorders *all, const BkSim *sim, const void *bytes, size_t size);
void bk_recorders_begin_reload(BkRecorders *all, const BkDefinitions *definitions);
void bk_recorders_end_load(BkRecorders *all, const BkDefinitions *definitions);

/* Of the events from `first` on that are not `unwanted`, and of the world's counters. 0 if events may have been lost.
 */
uint32_t bk_tick_hash(const BkSim *sim, uint32_t first, uint64_t unwanted);
