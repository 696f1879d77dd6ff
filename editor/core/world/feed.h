/* A feed: a recording that comes from outside, from a running game or from a file. It takes in what arrives by itself,
 * from the main loop, and keeps a game that allows it supplied with the open packages.
 *
 *   "opened" ()                   Once: the game's first snapshot has come, or the file is read; or that has failed.
 *   "refused" (const char *why)   The game has turned a command down. */
#pragma once

#include "core/world/version.h"
#include "link/client.h"
#include "replay/commands.h"
#include "replay/recording.h"

#include <gio/gio.h>

#define ED_RECORDING_SUFFIX ".beckon-run"

#define ED_TYPE_FEED (ed_feed_get_type())
G_DECLARE_FINAL_TYPE(EdFeed, ed_feed, ED, FEED, GObject)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkRecording, bk_recording_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BkBuffer, bk_buffer_clear)

GArray *ed_list_games(void); /* of BkGame: those that run here, by name, which is valid UTF-8 */

/* Reads "192.168.1.20:7700" or "[::1]:7700", and a token. False, with the cure, if either is malformed. */
bool ed_game_parse(BkGame *game, const char *address, const char *token, GError **error);

EdFeed *ed_feed_new_for_game(const BkGame *game); /* the game is let go with the last reference */
EdFeed *ed_feed_new_for_file(const char *path);

const char *ed_feed_get_name(EdFeed *self);
BkRecording *ed_feed_get_recording(EdFeed *self);
BkRecordingInfo ed_feed_get_info(EdFeed *self);
BkLibrary *ed_feed_get_library(EdFeed *self); /* the latest; null if there is nothing to show */
bool ed_feed_is_game(EdFeed *self);
bool ed_feed_is_running(EdFeed *self);         /* a game, and still attached */
const char *ed_feed_get_problem(EdFeed *self); /* why it has ended early, or never began; or null */

bool ed_feed_takes_commands(EdFeed *self);           /* it is running, and allows them */
void ed_feed_send(EdFeed *self, BkBuffer *commands); /* and clears them */

/* ---- The open packages ---- */

/* Gives it the last good version. A game takes it if it has an earlier one of the same editing. */
void ed_feed_offer(EdFeed *self, EdVersion *open);

bool ed_feed_differs(EdFeed *self);    /* its packages are neither the open ones nor about to be */
bool ed_feed_can_impose(EdFeed *self); /* the game could be given the open ones all the same */
void ed_feed_impose(EdFeed *self);
const char *ed_feed_get_edit_problem(EdFeed *self); /* why the game cannot take the last edit, or null */
