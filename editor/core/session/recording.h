/* The recording: everything that was done to a world from outside, and snapshots from which to play it again. */
#pragma once

#include "core/world/version.h"

typedef enum EdInputKind {
    ED_INPUT_VERSION,  /* `version` */
    ED_INPUT_ORDER,    /* `object` is to use interaction `name` of `other`; without `other`, to serve reason `name` */
    ED_INPUT_CANCEL,   /* `object` drops everything */
    ED_INPUT_MOVE,     /* `object` to `position` */
    ED_INPUT_SET,      /* need or attribute `name` of `object`, or of the world for 0, to `value` */
    ED_INPUT_SET_LOCAL /* local `name` in `frame` of `thread` to `value` */
} EdInputKind;

typedef struct EdInput {
    EdInputKind kind;
    uint64_t tick; /* ticks done before it */
    uint32_t node; /* 0: between ticks. n: at a breakpoint, before the nth node of the next tick */
    EdVersion *version;
    BkObjectId object, other;
    const char *name;
    BkValue value;
    BkVector position;
    BkThreadId thread;
    uint32_t frame;
} EdInput;

GArray *ed_inputs_new(void);                                 /* of EdInput */
void ed_inputs_append(GArray *inputs, const EdInput *input); /* copies its text, and holds its version */

typedef struct EdSnapshot {
    uint64_t tick;
    guint input; /* how many inputs came before it */
    EdVersion *version;
    GBytes *bytes;
} EdSnapshot;

typedef struct EdRecording {
    GArray *inputs;    /* EdInput, in order */
    GArray *snapshots; /* EdSnapshot, in order; the first is the earliest moment that can be reached */
    uint64_t spacing;  /* ticks between snapshots; doubles whenever they are thinned out */
} EdRecording;

/* What keeps a recording's memory bounded. Past the first two, snapshots lie further apart; past the other three, the
 * earliest moments are forgotten. */
enum {
    ED_MAX_SNAPSHOTS = 96,
    ED_MAX_SNAPSHOT_BYTES = 48 << 20,
    ED_MAX_VERSIONS = 1000,
    ED_MAX_VERSION_BYTES = 192 << 20,
    ED_MAX_INPUTS = 100000,
};

/* A world somewhere in a recording. Zero it first. */
typedef struct EdPlayhead {
    BkWorld *world;
    EdVersion *version;
    const EdRecording *recording;
    uint64_t tick;
    guint input;   /* how many inputs it has taken */
    uint32_t node; /* nodes begun in this tick; counted only while something traces */
    bool in_tick, traced;
    BkTracer tracer; /* the owner's hooks, either of which may be null */
} EdPlayhead;

/* Starts a recording of a scene, with the playhead at its beginning. A `seed` of 0 is the scene's. */
EdRecording *ed_recording_begin(EdPlayhead *playhead, EdVersion *version, const char *scene, uint64_t seed);
void ed_recording_free(EdRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdRecording, ed_recording_free)

uint64_t ed_recording_first_tick(const EdRecording *recording);
const EdSnapshot *ed_recording_snapshot_before(const EdRecording *recording, uint64_t tick);

const EdVersion *ed_recording_version_at(const EdRecording *recording, uint64_t tick); /* of the tick that led there */

/* A copy of just what it takes to play from `first` through the tick after `last`, for use on another thread. */
EdRecording *ed_recording_excerpt(const EdRecording *recording, uint64_t first, uint64_t last);

/* These three change the recording at the playhead, which must be at its end for the last two. */
void ed_recording_cut(EdRecording *recording, const EdPlayhead *playhead); /* forgets all that comes after */
BkResult ed_recording_add(EdRecording *recording, EdPlayhead *playhead, const EdInput *input); /* and applies it */
void ed_recording_keep_up(EdRecording *recording, const EdPlayhead *playhead); /* takes a snapshot if one is due */

/* Puts the playhead at the last snapshot that is not after `tick`. If that fails, it stays where it was. */
BkResult ed_playhead_open(EdPlayhead *playhead, const EdRecording *recording, uint64_t tick);
BkResult ed_playhead_step(EdPlayhead *playhead); /* one tick, and the inputs that followed it */
void ed_playhead_clear(EdPlayhead *playhead);
