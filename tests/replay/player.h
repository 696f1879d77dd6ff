/* A game that plays a generated world through every changing call, and what the tests of recordings share. */
#pragma once

#include "record/calls.h"
#include "replay/playhead.h"
#include "sim/generator.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkRecording, bk_recording_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkPlayhead, bk_playhead_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BkBuffer, bk_buffer_clear)

typedef struct Player {
    BkWorld *world;
    guint32 seed;
    GRand *rand;
    BkLibrary *libraries[2];
    GArray *tokens; /* of tasks that it has not finished */
    GBytes *save;
    BkObjectId ordered, claimer, claimed;
    BkOrderId order;
    guint weather;                  /* on which its distances depend */
    GString *log;                   /* the events that it has read */
    guint successes[BK_CALL_COUNT]; /* of each call */
} Player;

Player *player_new(guint32 seed); /* which chooses the tasks that it does, and whether it has distances of its own */
void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

void player_call(Player *player, BkCallKind kind); /* exactly one call of that kind, which may well fail */
void player_meddle(Player *player);                /* some calls, and its tasks */
void player_step(Player *player); /* whole or in parts, and perhaps under a debugger that sets values */

void log_events(BkWorld *world, GString *log); /* of the kinds that the player always wants */

GBytes *read_stream(BkWorld *world); /* all that waits */
GBytes *saved_recording(BkWorld *world);
void feed_stream(BkRecording *recording, BkWorld *world);
BkRecording *recording_of(GBytes *bytes); /* whatever is wrong with them */
BkPlayhead *playhead_at(BkRecording *recording, uint64_t tick);

/* Waits for another process or the system's network, for as long as a loaded machine may need. */
#define UNTIL(condition) for (gint64 since = g_get_monotonic_time(); !(condition); linger(since, #condition))
void linger(gint64 since, const char *awaited);

#define assert_says(text, part) g_assert_cmpstr(part_or_all(text, part), ==, part)
const char *part_or_all(const char *text, const char *part);
