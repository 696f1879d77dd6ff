/* The session on a feed: keeping up with a game, and steering it. */
#include "core/session/session-private.h"

#include <string.h>

enum { TEND_MS = 16, TEND_BUDGET_US = 10000 };

EdFeed *ed_session_get_feed(EdSession *self) {
    return self->watching.feed;
}

bool ed_session_is_live(EdSession *self) {
    return self->watching.live;
}

/* ---- Commands ---- */

bool ed_watching_steers(EdSession *self) {
    return self->watching.live && ed_feed_takes_commands(self->watching.feed);
}

static void send_breakpoints(EdSession *self) {
    EdWatching *watching = &self->watching;
    g_auto(BkBuffer) command = {0};
    ed_debugger_command(self->debugger, &command);
    g_autoptr(GBytes) bytes = g_bytes_new(command.bytes, command.size);
    if (watching->breakpoints && g_bytes_equal(watching->breakpoints, bytes))
        return;
    ed_feed_send(watching->feed, &command);
    g_bytes_unref(watching->breakpoints);
    watching->breakpoints = g_steal_pointer(&bytes);
}

/* A breakpoint that was set a moment ago holds for what the command sets off. */
static void send_command(EdSession *self, BkBuffer *command) {
    send_breakpoints(self);
    ed_feed_send(self->watching.feed, command);
}

/* A game goes on only once the replica is through its last tick, in which further breakpoints may lie. */
void ed_watching_pause(EdSession *self, bool paused) {
    self->watching.resumes = !paused;
    self->watching.step_asked_at = ED_NEVER;
    BkBuffer command = {0};
    if (paused) {
        bk_command_pause(&command, true);
        send_command(self, &command);
    }
}

void ed_watching_step(EdSession *self) {
    BkBuffer command = {0};
    bk_command_step(&command, 1);
    send_command(self, &command);
    self->watching.resumes = false;
    self->watching.step_asked_at = ed_session_get_tick(self);
}

const char *ed_session_why_fixed(EdSession *self) {
    EdFeed *feed = self->watching.feed;
    if (!feed || ed_watching_steers(self))
        return NULL;
    if (!ed_feed_is_running(feed))
        return "A recording cannot be changed. Capture it as a scene to try things out.";
    return ed_feed_takes_commands(feed) ? "The game’s past cannot be changed. Click Live first."
                                        : "This game only lets the editor watch.";
}

BkResult ed_watching_input(EdSession *self, const EdInput *input) {
    BkBuffer command = {0};
    self->refusal = ed_session_why_fixed(self);
    if (!self->refusal && !ed_input_command(input, &command))
        self->refusal = "The game is past this node already, so its locals cannot be changed.";
    if (self->refusal)
        return BK_ERROR_REFUSED;
    send_command(self, &command);
    self->watching.has_sent_at_stop = ed_session_is_stopped(self);
    ed_session_announce(self);
    return BK_OK;
}

/* ---- Keeping up ---- */

void ed_session_go_live(EdSession *self) {
    EdFeed *feed = self->watching.feed;
    if (!feed || !ed_feed_is_running(feed))
        return;
    BkRecordingInfo info = ed_feed_get_info(feed);
    /* The tick that has stopped the game is played, not sought through, so that the replica stops in it too. */
    ed_session_seek(self, info.last_tick - (info.is_paused && info.is_at_breakpoint && info.last_tick > 0));
    self->watching.live = self->playing = true;
    ed_session_announce(self);
}

void ed_watching_follow_up(EdSession *self) {
    EdWatching *watching = &self->watching;
    BkRecordingInfo info = ed_feed_get_info(watching->feed);
    uint64_t tick = ed_session_get_tick(self);
    if (ed_session_is_stopped(self)) {
        watching->live = ed_watching_steers(self);
        watching->resumes = false;
        if (watching->live && !info.is_paused) /* it heard of the breakpoint too late */
            ed_watching_pause(self, true);
        return;
    }
    watching->has_sent_at_stop = false;
    if (self->seeking || (tick < info.last_tick && !self->broken))
        return;
    if (tick == info.last_tick)
        ed_replay_catch_up(self);
    if (!ed_feed_is_running(watching->feed)) {
        watching->live = self->playing = false;
        return;
    }
    watching->live |= self->playing;
    BkBuffer command = {0};
    if (ed_watching_steers(self) && ed_debugger_is_stepping(self->debugger) && watching->step_asked_at != tick) {
        ed_watching_step(self);
    } else if (watching->resumes) {
        bk_command_pause(&command, false);
        send_command(self, &command);
        watching->resumes = false;
    }
}

static bool has_news(EdSession *self) {
    EdFeed *feed = self->watching.feed;
    BkRecordingInfo info = ed_feed_get_info(feed);
    guint64 state[] = {info.last_tick, info.calls, info.answer_count,
                       (guint64)(info.is_paused + 2 * ed_feed_is_running(feed) + 4 * ed_feed_differs(feed))};
    bool differs = memcmp(state, self->watching.announced, sizeof state) != 0;
    memcpy(self->watching.announced, state, sizeof state);
    return differs;
}

/* It does not wait for frames: a game goes on, and stops at breakpoints, while the preview is out of sight. */
static gboolean tend(gpointer session) {
    EdSession *self = session;
    EdWatching *watching = &self->watching;
    bool is_running = ed_feed_is_running(watching->feed);
    if (ed_feed_takes_commands(watching->feed))
        send_breakpoints(self);
    if (watching->live && self->playing && !self->seeking && ed_replay_lags(self))
        ed_session_go_live(self);
    bool news = has_news(self);
    if (watching->live && self->playing && (news || ed_session_is_busy(self))) {
        ed_session_advance(self, 0, TEND_BUDGET_US);
    } else if (news) {
        watching->live &= is_running;
        ed_session_announce(self);
    }
    return G_SOURCE_CONTINUE;
}

/* ---- Beginning and ending ---- */

static void on_refused(EdSession *self, const char *why) {
    g_signal_emit_by_name(self, "refused", why);
}

void ed_watching_clear(EdSession *self) {
    EdWatching *watching = &self->watching;
    g_clear_handle_id(&watching->timer, g_source_remove);
    if (watching->feed)
        g_signal_handlers_disconnect_by_data(watching->feed, self);
    g_clear_object(&watching->feed);
    g_bytes_unref(watching->breakpoints);
    g_free(watching->scene);
    g_free(watching->divergence);
    *watching = (EdWatching){0};
}

void ed_session_watch(EdSession *self, EdFeed *feed) {
    g_object_ref(feed);
    ed_session_clear(self);
    self->watching = (EdWatching){.feed = feed, .step_asked_at = ED_NEVER};
    self->recording = ed_feed_get_recording(feed);
    self->playing = false;
    g_signal_connect_swapped(feed, "refused", G_CALLBACK(on_refused), self);
    if (self->latest)
        ed_feed_offer(feed, self->latest);
    ed_replay_make_for(self, 0);
    if (self->playhead && ed_feed_is_running(feed)) {
        self->watching.timer = g_timeout_add(TEND_MS, tend, self);
        ed_session_go_live(self);
    } else {
        ed_session_seek(self, ed_session_get_last_tick(self));
        ed_session_announce(self);
    }
}

/* ---- What the designer should know ---- */

G_GNUC_PRINTF(2, 3) static void say(GString *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append(text, text->len ? "\n" : "");
    g_string_append_vprintf(text, format, arguments);
    g_string_append(text, g_str_has_suffix(text->str, ".") ? "" : ".");
    va_end(arguments);
}

static void say_of_packages(EdSession *self, GString *text) {
    EdFeed *feed = self->watching.feed;
    if (ed_feed_differs(feed))
        say(text, ed_feed_is_game(feed) ? "The game’s packages differ from yours. This shows the game’s"
                                        : "The recording’s packages differ from yours. This shows the recording’s");
    else if (self->stale && ed_feed_takes_commands(feed))
        say(text, "The package has errors. The game keeps its last good version");
    if (ed_feed_get_edit_problem(feed) && !self->stale)
        say(text, "The game cannot take your edit: %s", ed_feed_get_edit_problem(feed));
}

char *ed_session_describe_feed(EdSession *self) {
    EdFeed *feed = self->watching.feed;
    BkRecordingInfo info = ed_feed_get_info(feed);
    g_autoptr(GString) text = g_string_new(NULL);
    if (self->failure)
        say(text, "%s", self->failure);
    if (ed_feed_get_problem(feed))
        say(text, "%s What came before still plays", ed_feed_get_problem(feed));
    if (info.is_foreign)
        say(text, "This was made by Beckon %s, and plays only there. Here, the slider goes from snapshot to snapshot",
            info.version);
    if (self->watching.divergence) {
        say(text, "%s", self->watching.divergence);
        g_string_append(text, " It can be watched again from the next snapshot.");
    }
    say_of_packages(self, text);
    if (ed_session_has_waiting_input(self))
        say(text, "The game has your change. It shows here when this tick ends");
    return text->len ? g_utf8_make_valid(text->str, -1) : NULL;
}
