/* The session's time: playing, seeking and stepping. */
#include "core/session/session-private.h"
#include "core/world/objects.h"

#include <math.h>

/* The automatic pace: walks are shown at about this many tiles a second, and the pace then doubles this often. */
static const double WALK_TILES_PER_SECOND = 4.5, DOUBLING_SECONDS = 0.35, FASTEST_AUTO = 900;
enum { FEW_AGENTS = 4 }; /* so few that the automatic pace follows them all, not just the selected one */

/* ---- Running ---- */

static bool is_followed(EdSession *self, const EdAgentLane *lane) {
    return lane->agent == self->agent.id || self->history->lanes->len <= FEW_AGENTS;
}

/* The speed at which the fastest walk that the automatic pace follows can be watched; 0 if nobody walks. */
static double walking_pace(EdSession *self) {
    double fastest = 0;
    for (guint i = 0; i < self->history->lanes->len; i++) {
        const EdAgentLane *lane = self->history->lanes->pdata[i];
        if (is_followed(self, lane) && ed_agent_is_walking(ed_session_world(self), lane->agent))
            fastest = MAX(fastest, ed_object_info(ed_session_world(self), lane->agent).speed);
    }
    return fastest > 0 ? MIN(WALK_TILES_PER_SECOND * 60 / fastest, FASTEST_AUTO) : 0;
}

/* The end of what a running game has sent is waited at; any other obstacle ends the going. */
static void give_up(EdSession *self, BkPlay play) {
    bool may_pass = self->watching.live || (play == BK_PLAY_END && ed_feed_is_running(self->watching.feed));
    self->playing &= may_pass;
    self->seeking = false;
    if (!may_pass || !ed_debugger_is_stepping(self->debugger))
        self->goal = ed_session_get_tick(self);
}

/* May be on the debugger's thread, so it emits nothing. */
static void run_to_goal(void *data) {
    EdSession *self = data;
    bool awaits_walk = self->playing && !self->watching.live && self->speed == ED_SPEED_AUTO && walking_pace(self) == 0;
    while (ed_session_get_tick(self) < self->goal) {
        BkPlay play = ed_replay_step(self);
        if (play != BK_PLAY_OK) {
            give_up(self, play);
            break;
        }
        if (ed_debugger_step_ran_out(self->debugger, ed_session_world(self)))
            self->goal = ed_session_get_tick(self);
        if (self->interrupted || g_get_monotonic_time() >= self->deadline || (awaits_walk && walking_pace(self) > 0))
            break;
    }
}

/* Goes on from a breakpoint, to the next stop or the end of the tick. */
static void resume(EdSession *self) {
    self->interrupted = true;
    ed_debugger_resume(self->debugger);
    self->interrupted = false;
}

static void trace(EdSession *self, bool traced) {
    self->tracer = (BkTracer){.before_node = traced ? ed_debugger_before_node : NULL, .user = self->debugger};
    if (self->playhead)
        bk_playhead_set_tracer(self->playhead, traced ? &self->tracer : NULL);
}

static void end_step(EdSession *self) {
    ed_debugger_begin_step(self->debugger, NULL, (BkThreadId){0}, ED_STEP_NONE);
}

void ed_session_leave_breakpoint(EdSession *self) {
    end_step(self);
    trace(self, false);
    if (ed_session_is_stopped(self))
        resume(self);
}

/* ---- Where it is ---- */

uint64_t ed_session_get_tick(EdSession *self) {
    return self->playhead ? bk_playhead_tick(self->playhead) : 0;
}

uint64_t ed_session_get_first_tick(EdSession *self) {
    return self->recording ? bk_recording_info(self->recording).first_tick : 0;
}

uint64_t ed_session_get_last_tick(EdSession *self) {
    return self->watching.feed ? bk_recording_info(self->recording).last_tick : self->history->until;
}

uint64_t ed_session_get_goal(EdSession *self) {
    return self->seeking ? self->goal : ed_session_get_tick(self);
}

double ed_session_get_fraction(EdSession *self) {
    return self->fraction;
}

double ed_session_minutes_a_tick(EdSession *self) {
    BkWorldInfo info;
    return bk_world_info(ed_session_world(self), &info, sizeof info) == BK_OK ? 1.0 / info.ticks_per_minute : 0;
}

uint64_t ed_session_ticks_in(EdSession *self, double minutes) {
    return bk_world_ticks(ed_session_world(self), minutes);
}

/* ---- The transport ---- */

bool ed_session_is_playing(EdSession *self) {
    return self->playing && !(self->watching.live && ed_feed_get_info(self->watching.feed).is_paused);
}

void ed_session_set_playing(EdSession *self, bool playing) {
    EdFeed *feed = self->watching.feed;
    end_step(self);
    if (ed_watching_steers(self)) {
        ed_watching_pause(self, !playing);
        self->playing |= playing;
    } else {
        if (playing && feed && !ed_feed_is_running(feed) && ed_session_get_goal(self) >= ed_session_get_last_tick(self))
            ed_session_seek(self, 0);
        self->watching.live &= playing;
        self->playing = playing;
    }
    if (!self->seeking)
        self->goal = ed_session_get_tick(self);
    ed_session_announce(self);
}

double ed_session_get_speed(EdSession *self) {
    return self->speed;
}

void ed_session_set_speed(EdSession *self, double speed) {
    self->speed = speed;
    ed_session_announce(self);
}

void ed_session_seek(EdSession *self, uint64_t tick) {
    if (!self->playhead)
        return;
    ed_session_leave_breakpoint(self);
    ed_session_settle(self);
    EdFeed *feed = self->watching.feed;
    uint64_t last = ed_session_get_last_tick(self);
    tick = MAX(feed ? MIN(tick, last) : tick, ed_session_get_first_tick(self));
    ed_replay_make_for(self, tick);
    self->playing = self->watching.live = feed && ed_feed_is_running(feed) && tick == last;
    self->watching.resumes = false;
    self->fraction = 0;
    self->goal = MAX(tick, ed_session_get_tick(self));
    self->seeking = self->goal > ed_session_get_tick(self);
    ed_session_settle(self);
    ed_session_announce(self);
}

void ed_session_step_tick(EdSession *self) {
    end_step(self);
    self->fraction = 0;
    self->playing = self->watching.live = ed_watching_steers(self);
    if (!self->watching.live)
        self->goal = (self->goal == ED_NEVER ? ed_session_get_tick(self) : self->goal) + 1;
    else if (!ed_session_is_stopped(self))
        ed_watching_step(self);
    ed_session_announce(self);
}

EdDebugger *ed_session_get_debugger(EdSession *self) {
    return self->debugger;
}

void ed_session_step(EdSession *self, BkThreadId thread, EdStepKind step) {
    if (!self->playhead || self->seeking)
        return;
    ed_debugger_begin_step(self->debugger, ed_session_world(self), thread, step);
    self->playing = self->watching.live = ed_watching_steers(self);
    if (self->watching.live)
        ed_watching_pause(self, true);
    self->fraction = 0;
    self->goal = ED_NEVER;
    ed_session_announce(self);
}

/* ---- Letting time pass ---- */

static bool is_live_and_busy(EdSession *self) {
    return self->playing && (ed_session_is_playing(self) || self->watching.resumes || self->seeking ||
                             (ed_session_get_tick(self) < ed_session_get_last_tick(self) && !self->broken) ||
                             ed_debugger_is_stepping(self->debugger));
}

bool ed_session_is_busy(EdSession *self) {
    if (self->watching.live)
        return is_live_and_busy(self);
    return self->playhead && (self->playing || self->goal > ed_session_get_tick(self));
}

static double current_speed(EdSession *self, double seconds) {
    if (self->speed != ED_SPEED_AUTO)
        return self->speed;
    double pace = walking_pace(self);
    self->auto_speed = pace > 0 ? pace : CLAMP(self->auto_speed * exp2(seconds / DOUBLING_SECONDS), 10, FASTEST_AUTO);
    return self->auto_speed;
}

static void set_playing_goal(EdSession *self, double seconds) {
    if (self->watching.live) {
        self->goal = ed_session_get_last_tick(self);
        self->fraction = 0;
        return;
    }
    double ticks = self->fraction + seconds * current_speed(self, seconds) / 60 / ed_session_minutes_a_tick(self);
    self->goal = ed_session_get_tick(self) + (uint64_t)ticks;
    self->fraction = ticks - floor(ticks);
}

void ed_session_advance(EdSession *self, double seconds, gint64 budget) {
    if (self->watching.live ? !self->playing : !ed_session_is_busy(self))
        return;
    self->deadline = g_get_monotonic_time() + budget;
    if (self->playing && !self->seeking)
        set_playing_goal(self, seconds);
    trace(self, !self->seeking && ed_debugger_is_armed(self->debugger));
    if (ed_session_is_stopped(self))
        resume(self);
    else if (self->tracer.before_node)
        ed_debugger_run(self->debugger, run_to_goal, self);
    else
        run_to_goal(self);

    bool stopped = ed_session_is_stopped(self);
    uint64_t tick = ed_session_get_tick(self);
    if (stopped || (self->playing && !self->seeking && self->goal > tick)) {
        self->goal = tick;
        self->fraction = 0;
    }
    self->goal = MAX(self->goal, tick);
    self->playing &= !stopped;
    self->seeking &= self->goal > tick;
    if (self->watching.feed)
        ed_watching_follow_up(self);
    ed_session_settle(self);
    ed_session_announce(self);
    if (stopped)
        g_signal_emit_by_name(self, "stopped");
}
