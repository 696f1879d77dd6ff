/* The session's playhead, and the history and the clock that are read off it.
 *
 * The history covers one stretch of the recording. For the session's own that is all of it. A feed may be hours long,
 * so there the stretch begins anew shortly before a moment that is far from it. */
#include "core/session/session-private.h"

#include <math.h>

/* How far before such a moment: the hour that Crowd looks back on, or as many ticks as come to this many of one agent,
 * which takes a small part of a second. */
enum { LEAD_IN_AGENT_TICKS = 300000, AGENTS_A_TICK_COSTS = 20 };

/* ---- The clock, which jumps when a game loads a save ---- */

typedef struct Clock {
    uint64_t tick;
    double minutes, ticks_per_minute;
} Clock;

GArray *ed_clocks_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Clock));
}

static guint clocks_until(EdSession *self, uint64_t tick) {
    guint count = self->clocks->len;
    while (count > 0 && g_array_index(self->clocks, Clock, count - 1).tick > tick)
        count--;
    return count;
}

double ed_session_minutes_at(EdSession *self, uint64_t tick) {
    if (self->clocks->len == 0)
        return 0;
    const Clock *clock = &g_array_index(self->clocks, Clock, MAX(clocks_until(self, tick), 1) - 1);
    return MAX(clock->minutes + ((double)tick - (double)clock->tick) / clock->ticks_per_minute, 0);
}

static void read_clock(EdSession *self) {
    BkWorldInfo info;
    uint64_t tick = ed_session_get_tick(self);
    if (bk_world_info(ed_session_world(self), &info, sizeof info) == BK_OK &&
        (self->clocks->len == 0 || fabs(ed_session_minutes_at(self, tick) - info.minutes) > 1e-6))
        g_array_insert_vals(self->clocks, clocks_until(self, tick), &(Clock){tick, info.minutes, info.ticks_per_minute},
                            1);
}

/* ---- The history ---- */

void ed_replay_tell(EdSession *self) {
    ed_history_record(self->history, ed_session_world(self), ed_session_get_version(self), ed_session_get_tick(self));
}

/* The history has them from the first time. */
static void drop_events(EdSession *self) {
    BkEvent event;
    while (bk_world_next_event(ed_session_world(self), &event, sizeof event))
        continue;
}

static void before_load(void *session, BkWorld *world G_GNUC_UNUSED) {
    EdSession *self = session;
    if (ed_session_get_tick(self) > self->history->until)
        ed_replay_tell(self);
}

static uint64_t lead_in(EdSession *self) {
    return MAX(LEAD_IN_AGENT_TICKS / (self->history->lanes->len + AGENTS_A_TICK_COSTS), ed_session_ticks_in(self, 60));
}

static uint64_t start_for(EdSession *self, uint64_t tick) {
    return bk_recording_snapshot_before(self->recording, tick - MIN(tick, lead_in(self)));
}

bool ed_replay_has_forgotten(EdSession *self, uint64_t tick) {
    const EdAgentLane *lane = ed_history_lane(self->history, self->agent.id);
    return self->watching.feed &&
           ((lane && tick < lane->whole_from) ||
            (tick < self->history->from + lead_in(self) / 4 && start_for(self, tick) < self->history->from));
}

bool ed_replay_lags(EdSession *self) {
    return start_for(self, ed_session_get_last_tick(self)) > self->history->until;
}

/* ---- The playhead ---- */

void ed_replay_take(EdSession *self, BkPlayhead *playhead) {
    bk_playhead_free(self->playhead);
    self->playhead = playhead;
    self->opened_at = bk_playhead_tick(playhead);
    self->broken = false;
    self->reloaded = true;
    bk_playhead_set_tracer(playhead, self->tracer.before_node ? &self->tracer : NULL);
    bk_playhead_before_load(playhead, before_load, self);
    read_clock(self);
    if (self->history->from != ED_NEVER && self->opened_at <= self->history->until) {
        drop_events(self);
        return;
    }
    ed_history_pick_up(self->history, ed_session_world(self), self->opened_at);
    ed_replay_tell(self);
}

static bool open_before(EdSession *self, uint64_t tick, bool forgets_history) {
    BkPlayhead *playhead = NULL;
    BkResult result = bk_playhead_open(self->recording, tick, &playhead);
    if (result != BK_OK) {
        ed_session_fail(self, "That moment cannot be opened", bk_result_text(result));
        return false;
    }
    if (forgets_history) {
        guint revision = self->history->revision;
        ed_history_free(self->history);
        self->history = ed_history_new();
        self->history->revision = revision + 1;
    }
    if (self->watching.feed)
        g_clear_pointer(&self->failure, g_free);
    ed_replay_take(self, playhead);
    return true;
}

void ed_replay_make_for(EdSession *self, uint64_t tick) {
    if (!self->playhead) {
        open_before(self, tick, false);
    } else if (ed_replay_has_forgotten(self, tick) ||
               (self->watching.feed && start_for(self, tick) > self->history->until)) {
        open_before(self, start_for(self, tick), true);
    } else {
        uint64_t told = MIN(tick, self->history->until), now = ed_session_get_tick(self);
        if (self->broken || told < now || bk_recording_snapshot_before(self->recording, told) > now)
            open_before(self, told, false);
    }
}

static void note_break(EdSession *self, BkPlay play) {
    self->broken = true;
    if (play == BK_PLAY_DIVERGED && !self->watching.divergence)
        self->watching.divergence = g_strdup(bk_playhead_fault(self->playhead));
    if (!self->watching.feed || play == BK_PLAY_FAILED)
        ed_session_fail(self, "The world has stopped", bk_playhead_fault(self->playhead));
}

/* What cannot be played through can be jumped over, to a snapshot. */
static bool skip_ahead(EdSession *self) {
    uint64_t next = bk_recording_snapshot_before(self->recording, self->goal);
    return self->watching.feed && next > self->opened_at && next >= ed_session_get_tick(self) &&
           open_before(self, next, false);
}

static BkPlay play(EdSession *self, BkPlay (*move)(BkPlayhead *playhead)) {
    uint64_t loads = bk_playhead_loads(self->playhead), told = self->history->until;
    BkPlay result = move(self->playhead);
    uint64_t tick = ed_session_get_tick(self);
    if (bk_playhead_loads(self->playhead) != loads) {
        self->reloaded = true;
        read_clock(self);
        if (tick >= told)
            ed_history_pick_up(self->history, ed_session_world(self), tick);
    }
    if (tick > told || (tick == told && move == bk_playhead_catch_up))
        ed_replay_tell(self);
    else if (result != BK_PLAY_END)
        drop_events(self);
    if (result != BK_PLAY_OK && result != BK_PLAY_END)
        note_break(self, result);
    return result;
}

BkPlay ed_replay_step(EdSession *self) {
    BkPlay result = self->broken ? BK_PLAY_FAILED : play(self, bk_playhead_step);
    return self->broken && skip_ahead(self) ? BK_PLAY_OK : result;
}

void ed_replay_catch_up(EdSession *self) {
    if (!self->broken)
        play(self, bk_playhead_catch_up);
}
