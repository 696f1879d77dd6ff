/* A playhead: a world somewhere in a recording. At tick n it has done n ticks, and the calls that followed them. */
#pragma once

#include "replay/recording.h"

typedef struct BkPlayhead BkPlayhead;

typedef enum BkPlay {
    BK_PLAY_OK,
    BK_PLAY_END,      /* nothing more has come, so far */
    BK_PLAY_DIVERGED, /* it has done the tick, and not as the game did. Only a new playhead goes on. */
    BK_PLAY_FOREIGN,  /* the recording is of another version */
    BK_PLAY_FAILED    /* memory failed, or the recording has forgotten this moment */
} BkPlay;

/* Opens the last snapshot that is not after `tick`, else the first; step on from there. Fails with BK_ERROR_STATE if
 * the recording has not begun, with BK_ERROR_SAVE or with BK_ERROR_MEMORY. */
BkResult bk_playhead_open(BkRecording *recording, uint64_t tick, BkPlayhead **playhead);

/* Begins an empty recording with a world, which the playhead takes over, also on failure. The world has no distances of
 * the game's. Such a recording is the caller's own: it has no end, as a step at its last tick makes it longer, and it
 * takes no memory for a tick. Snapshots lie `snapshot_ticks` apart, and further once they are thinned out. */
BkResult bk_playhead_begin(BkRecording *recording, BkWorld *world, uint64_t snapshot_ticks, BkPlayhead **playhead);

void bk_playhead_free(BkPlayhead *playhead); /* with its world; accepts null */

/* The same for as long as the playhead lasts, through loads and reloads. Read it, take its events and ask for more
 * kinds of them. Change it only after bk_playhead_branch(), and step it only through the playhead. */
BkWorld *bk_playhead_world(const BkPlayhead *playhead);

uint64_t bk_playhead_tick(const BkPlayhead *playhead);
uint64_t bk_playhead_loads(const BkPlayhead *playhead);    /* how many it has played: the world's clock has jumped */
bool bk_playhead_is_in_tick(const BkPlayhead *playhead);   /* so the caller is in a tracer's hook */
const char *bk_playhead_fault(const BkPlayhead *playhead); /* the sentence for the last three of BkPlay, or null */

/* In place of bk_world_set_tracer(). It is copied, called only within ticks, and may be changed in its own hook. */
void bk_playhead_set_tracer(BkPlayhead *playhead, const BkTracer *tracer);

BkPlay bk_playhead_step(BkPlayhead *playhead);     /* one tick, and the calls that followed it */
BkPlay bk_playhead_catch_up(BkPlayhead *playhead); /* only the calls that have come since, as from a paused game */

/* Hears of a load just before it drops the world's unread events. May be null. */
void bk_playhead_before_load(BkPlayhead *playhead, void (*hook)(void *user, BkWorld *world), void *user);

/* For the caller's own recording: forgets all that comes after this moment. Every changing call on the world is then
 * recorded by itself. It works in `before_node` too, for the calls that are allowed there, and costs nothing if this is
 * the end already. Fails with BK_ERROR_STATE for a recording that was fed, or with BK_ERROR_MEMORY. */
BkResult bk_playhead_branch(BkPlayhead *playhead);
