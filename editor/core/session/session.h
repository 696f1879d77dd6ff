/* The session: one scene, running. It takes each good version of the package into the live world, records what is done
 * to that world, goes back in time by playing the recording again, and stops at breakpoints. Or it shows a game
 * or a file instead, by playing their recording. No GTK.
 *
 *   "changed" ()    The world, the transport or the selection is not as it was.
 *   "reloaded" ()   Before that, when the world or its library is another one: what was looked up in them is void.
 *   "begun" ()      Before both, when it is another run altogether: ticks and ids mean something else.
 *   "stopped" ()    After "changed", when the debugger has just stopped the world.
 *   "refused" (const char *why)   A game has turned down an input that was sent to it. */
#pragma once

#include "core/session/debugger.h"
#include "core/session/history.h"
#include "core/session/inputs.h"
#include "core/world/feed.h"

#include <glib-object.h>

#define ED_TYPE_SESSION (ed_session_get_type())
G_DECLARE_FINAL_TYPE(EdSession, ed_session, ED, SESSION, GObject)

/* What bounds the session's own recording. Past the first two, snapshots lie further apart; past the third, which
 * counts inputs and versions, the earlier half is forgotten. */
enum { ED_MAX_SNAPSHOTS = 96, ED_MAX_SNAPSHOT_BYTES = 48 << 20, ED_MAX_RECORDED_BYTES = 128 << 20 };

EdSession *ed_session_new(void);

/* ---- The package ---- */

/* Gives the session the package as it now is; null while it has errors, when the last good version goes on. */
void ed_session_offer(EdSession *self, const BkModel *model);
bool ed_session_is_stale(EdSession *self);
EdVersion *ed_session_get_latest(EdSession *self); /* the last good version, or null */

/* What was done at a breakpoint and waits for the end of the tick. */
bool ed_session_has_waiting_edit(EdSession *self);
bool ed_session_has_waiting_input(EdSession *self);

/* In the past, the world has the package as it was then. Catching up starts a branch with the latest. */
bool ed_session_is_behind(EdSession *self);
void ed_session_catch_up(EdSession *self);

/* ---- The world, which view.h reads. Keep nothing from these across a signal. ---- */

bool ed_session_has_world(EdSession *self);               /* false without a good version that has a scene */
EdVersion *ed_session_get_version(EdSession *self);       /* the world's */
const BkLibrary *ed_session_get_library(EdSession *self); /* the world's, or null */
const EdIds *ed_session_get_ids(EdSession *self);         /* by which the world goes, or null */
const EdHistory *ed_session_get_history(EdSession *self);
BkRecording *ed_session_get_recording(EdSession *self);
const char *ed_session_get_failure(EdSession *self); /* why the world cannot go on or take an edit, or null */

const char *ed_session_get_scene(EdSession *self);              /* null for a game that started from none */
void ed_session_open_scene(EdSession *self, const char *scene); /* now, or once a good version has it */
uint64_t ed_session_get_seed(EdSession *self);
void ed_session_set_seed(EdSession *self, uint64_t seed); /* restarts; 0 is the scene's own */
void ed_session_restart(EdSession *self);                 /* on a feed, goes to its beginning */

/* ---- A game or a file, in place of the scene ---- */

/* The feed has opened, and has a library. A game is shown live, and a file at its end. */
void ed_session_watch(EdSession *self, EdFeed *feed);
void ed_session_leave(EdSession *self);       /* back to the scene */
EdFeed *ed_session_get_feed(EdSession *self); /* or null */

/* Live, the world keeps to the game's present; and if the game allows it, pausing, stepping and inputs act on the game.
 * Seeking leaves the present while the game plays on, and reaching the end comes back to it. */
bool ed_session_is_live(EdSession *self);
void ed_session_go_live(EdSession *self);

char *ed_session_describe_feed(EdSession *self); /* all that is amiss with it, a line each; or null */

/* ---- Time ---- */

#define ED_SPEED_AUTO 0.0    /* slow enough to follow a walk, and quick in between */
#define ED_SPEED_TOP 86400.0 /* a day a second, if the machine can */

bool ed_session_is_playing(EdSession *self);
void ed_session_set_playing(EdSession *self, bool playing);
double ed_session_get_speed(EdSession *self); /* game seconds in a real second */
void ed_session_set_speed(EdSession *self, double speed);

uint64_t ed_session_get_tick(EdSession *self);
uint64_t ed_session_get_first_tick(EdSession *self); /* the earliest and the latest that have been seen */
uint64_t ed_session_get_last_tick(EdSession *self);
double ed_session_get_fraction(EdSession *self);              /* of the way to the next tick */
double ed_session_minutes_at(EdSession *self, uint64_t tick); /* since midnight of day 0 */
double ed_session_minutes_a_tick(EdSession *self);
uint64_t ed_session_ticks_in(EdSession *self, double minutes); /* rounded up */

/* These two pause, and name a goal that ed_session_advance() then makes for. Seeking passes over breakpoints. */
void ed_session_seek(EdSession *self, uint64_t tick);
void ed_session_step_tick(EdSession *self);
uint64_t ed_session_get_goal(EdSession *self); /* the present tick if there is none */

/* Starts a scene afresh, seeks to a tick, and there selects the object with that label, which may be null. A seed of 0
 * is the scene's own. False if the last good version has no such scene. */
bool ed_session_replay(EdSession *self, const char *scene, uint64_t seed, uint64_t tick, const char *label);

/* Lets `seconds` of real time pass. Returns after about `budget` microseconds of work at most; what is left of a goal
 * waits for the next call, and what is left of playing is dropped. */
void ed_session_advance(EdSession *self, double seconds, gint64 budget);
bool ed_session_is_busy(EdSession *self); /* whether that has anything to do */

/* ---- Meddling ---- */

/* Applies and records an input, or sends it to the game. In the past, that starts a branch. At a breakpoint, values are
 * set at once and all else waits for the end of the tick. */
BkResult ed_session_input(EdSession *self, const EdInput *input);
const char *ed_session_get_refusal(EdSession *self); /* why the last input failed */
const char *ed_session_why_fixed(EdSession *self);   /* why every input would, or null */
bool ed_session_is_meddled(EdSession *self);         /* the run has had an input or an edit */

/* ---- Debugging ---- */

EdDebugger *ed_session_get_debugger(EdSession *self);
void ed_session_step(EdSession *self, BkThreadId thread, EdStepKind step);

/* ---- Selection: always an agent if there is one, and perhaps an object besides ---- */

BkObjectId ed_session_get_agent(EdSession *self);
BkObjectId ed_session_get_object(EdSession *self);
void ed_session_select(EdSession *self, BkObjectId object); /* an agent, an object, or 0 for no object */
