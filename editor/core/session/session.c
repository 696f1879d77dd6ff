/* The session: one scene, running. */
#include "core/session/session.h"

#include "core/session/session-world.h"
#include "core/world/objects.h"

#include <math.h>

/* The automatic pace: walks are shown at about this many tiles a second, and the pace then doubles this often. */
static const double WALK_TILES_PER_SECOND = 4.5, DOUBLING_SECONDS = 0.35, FASTEST_AUTO = 900;
enum { FEW_AGENTS = 4 }; /* so few that the automatic pace follows them all, not just the selected one */

/* Restarting gives objects new ids, so a choice is kept by its placed id too. */
typedef struct Choice {
    BkObjectId id;
    char *name;
} Choice;

struct _EdSession {
    GObject parent;
    EdVersion *latest;
    bool stale;
    char *scene, *wanted_scene, *failure;
    uint64_t seed;

    EdRecording *recording;
    EdPlayhead playhead;
    EdHistory *history;
    EdDebugger *debugger;
    GArray *waiting;   /* inputs that wait for the end of a tick or of a seek */
    bool edit_waiting; /* the latest version does, too */
    uint64_t last_tick;
    double start_minutes, ticks_per_minute;

    bool playing, seeking, interrupted;
    double speed, auto_speed, fraction;
    uint64_t goal;
    gint64 deadline;
    bool reloaded; /* since the last signal */

    Choice agent, object;
    char *awaited; /* the label of what to select once a seek is over */
};

G_DEFINE_FINAL_TYPE(EdSession, ed_session, G_TYPE_OBJECT)

enum { CHANGED, RELOADED, STOPPED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

static bool is_stopped(EdSession *self) {
    return ed_debugger_stop(self->debugger) != NULL;
}

/* ---- Selection ---- */

static void choose(EdSession *self, Choice *choice, BkObjectId object) {
    choice->id = object;
    g_free(choice->name);
    choice->name = g_strdup(ed_object_info(self->playhead.world, object).name);
}

static void find_again(EdSession *self, Choice *choice) {
    if (choice->name && bk_world_find(self->playhead.world, choice->name, &choice->id) != BK_OK)
        choice->id = 0;
    if (!ed_object_info(self->playhead.world, choice->id).definition)
        choice->id = 0;
}

static void select_awaited(EdSession *self) {
    g_autofree char *awaited = g_steal_pointer(&self->awaited);
    g_autoptr(GArray) objects = ed_world_objects(self->playhead.world);
    char label[BK_LABEL_SIZE];
    for (guint i = 0; i < objects->len; i++) {
        BkObjectId object = g_array_index(objects, BkObjectId, i);
        if (g_str_equal(bk_object_label(self->playhead.world, object, label), awaited))
            choose(self, ed_object_info(self->playhead.world, object).is_agent ? &self->agent : &self->object, object);
    }
}

static void keep_selection(EdSession *self) {
    if (self->awaited && !self->seeking)
        select_awaited(self);
    find_again(self, &self->object);
    find_again(self, &self->agent);
    for (guint i = 0; i < self->history->lanes->len && !ed_object_info(self->playhead.world, self->agent.id).is_agent;
         i++)
        choose(self, &self->agent, ((EdAgentLane *)self->history->lanes->pdata[i])->agent);
    if (!ed_object_info(self->playhead.world, self->agent.id).is_agent)
        choose(self, &self->agent, 0);
}

static void announce(EdSession *self) {
    keep_selection(self);
    if (self->reloaded) {
        self->reloaded = false;
        g_signal_emit(self, signals[RELOADED], 0);
    }
    g_signal_emit(self, signals[CHANGED], 0);
}

BkObjectId ed_session_get_agent(EdSession *self) {
    return self->agent.id;
}

BkObjectId ed_session_get_object(EdSession *self) {
    return self->object.id;
}

void ed_session_select(EdSession *self, BkObjectId object) {
    bool is_agent = ed_object_info(self->playhead.world, object).is_agent;
    choose(self, &self->object, is_agent ? 0 : object);
    if (is_agent)
        choose(self, &self->agent, object);
    announce(self);
}

/* ---- Running ---- */

static void fail(EdSession *self, const char *what, const char *why) {
    g_free(self->failure);
    self->failure = g_strdup_printf("%s: %s", what, why);
}

/* The history has them from the first time. */
static void drop_replayed_events(EdPlayhead *playhead) {
    BkEvent event;
    while (bk_world_next_event(playhead->world, &event, sizeof event))
        continue;
}

static void step_once(EdSession *self) {
    EdPlayhead *playhead = &self->playhead;
    drop_replayed_events(playhead);
    const EdVersion *version = playhead->version;
    BkResult result = ed_playhead_step(playhead);
    if (result != BK_OK) {
        fail(self, "The world has stopped", bk_result_text(result));
        self->playing = self->seeking = false;
        self->goal = playhead->tick;
        return;
    }
    self->reloaded |= playhead->version != version;
    if (playhead->tick > self->last_tick) {
        self->last_tick = playhead->tick;
        ed_history_record(self->history, playhead->world, playhead->version, playhead->tick);
        ed_recording_keep_up(self->recording, playhead);
    }
}

static bool is_followed(EdSession *self, const EdAgentLane *lane) {
    return lane->agent == self->agent.id || self->history->lanes->len <= FEW_AGENTS;
}

/* The speed at which the fastest walk that the automatic pace follows can be watched; 0 if nobody walks. */
static double walking_pace(EdSession *self) {
    double fastest = 0;
    for (guint i = 0; i < self->history->lanes->len; i++) {
        const EdAgentLane *lane = self->history->lanes->pdata[i];
        if (is_followed(self, lane) && ed_agent_is_walking(self->playhead.world, lane->agent))
            fastest = MAX(fastest, ed_object_info(self->playhead.world, lane->agent).speed);
    }
    return fastest > 0 ? MIN(WALK_TILES_PER_SECOND * 60 / fastest, FASTEST_AUTO) : 0;
}

/* May be on the debugger's thread, so it emits nothing. */
static void run_to_goal(void *data) {
    EdSession *self = data;
    bool awaits_walk = self->playing && self->speed == ED_SPEED_AUTO && walking_pace(self) == 0;
    while (self->playhead.tick < self->goal) {
        step_once(self);
        if (ed_debugger_step_ran_out(self->debugger, self->playhead.world))
            self->goal = self->playhead.tick;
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

static void leave_breakpoint(EdSession *self) {
    ed_debugger_begin_step(self->debugger, NULL, (BkThreadId){0}, ED_STEP_NONE);
    self->playhead.tracer.before_node = NULL;
    if (is_stopped(self))
        resume(self);
}

/* ---- Starting over, and branching ---- */

static void begin(EdSession *self) {
    leave_breakpoint(self);
    g_clear_pointer(&self->failure, g_free);
    g_array_set_size(self->waiting, 0);
    ed_playhead_clear(&self->playhead);
    g_clear_pointer(&self->recording, ed_recording_free);
    ed_history_free(self->history);
    self->history = ed_history_new();
    self->last_tick = self->goal = 0;
    self->fraction = self->auto_speed = 0;
    self->seeking = self->edit_waiting = false;
    self->reloaded = true;
    if (!self->scene)
        return;
    self->recording = ed_recording_begin(&self->playhead, self->latest, self->scene, self->seed);
    if (!self->recording) {
        fail(self, "The scene cannot start", bk_result_text(BK_ERROR_MEMORY));
        return;
    }
    BkWorldInfo info;
    bk_world_info(self->playhead.world, &info, sizeof info);
    self->start_minutes = info.minutes;
    self->ticks_per_minute = info.ticks_per_minute;
    ed_history_record(self->history, self->playhead.world, self->playhead.version, 0);
}

/* Makes the present the end of the recording. */
static void branch(EdSession *self) {
    EdPlayhead *playhead = &self->playhead;
    if (playhead->tick < self->last_tick) {
        ed_history_cut(self->history, playhead->tick);
        self->last_tick = playhead->tick;
    }
    ed_recording_cut(self->recording, playhead);
    self->edit_waiting |= playhead->version != self->latest;
    if (!playhead->in_tick)
        drop_replayed_events(playhead);
}

static BkResult record(EdSession *self, const EdInput *input) {
    BkResult result = ed_recording_add(self->recording, &self->playhead, input);
    if (!self->playhead.in_tick)
        ed_history_record(self->history, self->playhead.world, self->playhead.version, self->playhead.tick);
    return result;
}

static void take_edit(EdSession *self) {
    /* Nothing has happened yet, so the scene can start as it now reads, with its `init`s, seed and clock. */
    if (self->playhead.tick == 0 && self->playhead.input == 0 && self->waiting->len == 0) {
        begin(self);
        return;
    }
    branch(self);
    self->edit_waiting = false;
    self->reloaded = true;
    g_clear_pointer(&self->failure, g_free);
    if (record(self, &(EdInput){.kind = ED_INPUT_VERSION, .version = self->latest}) != BK_OK)
        fail(self, "Restart to see your edit", bk_world_error(self->playhead.world));
}

/* Applies what was waiting, if the world is now at rest. */
static void settle(EdSession *self) {
    if (!self->recording || is_stopped(self) || self->seeking)
        return;
    if (self->waiting->len > 0)
        branch(self);
    if (self->edit_waiting)
        take_edit(self);
    for (guint i = 0; i < self->waiting->len; i++)
        record(self, &g_array_index(self->waiting, EdInput, i));
    g_array_set_size(self->waiting, 0);
}

BkResult ed_session_input(EdSession *self, const EdInput *input) {
    if (!self->recording)
        return BK_ERROR_STATE;
    bool sets_value = input->kind == ED_INPUT_SET || input->kind == ED_INPUT_SET_LOCAL;
    if (self->seeking || (is_stopped(self) && !sets_value)) {
        ed_inputs_append(self->waiting, input);
        announce(self);
        return BK_OK;
    }
    branch(self);
    BkResult result = record(self, input);
    settle(self);
    announce(self);
    return result;
}

const char *ed_session_get_refusal(EdSession *self) {
    return bk_world_error(self->playhead.world);
}

/* ---- The package ---- */

static void set_scene(EdSession *self, const char *scene, uint64_t seed) {
    char *copy = g_strdup(scene);
    g_free(self->scene);
    self->scene = copy;
    g_clear_pointer(&self->wanted_scene, g_free);
    self->seed = seed;
    choose(self, &self->agent, 0);
    choose(self, &self->object, 0);
    begin(self);
}

void ed_session_offer(EdSession *self, const BkModel *model) {
    EdVersion *version = model ? ed_version_new(model) : NULL;
    self->stale = !version;
    if (version) {
        g_clear_pointer(&self->latest, ed_version_unref);
        self->latest = version;
        self->edit_waiting = true;
        if (ed_version_has_scene(version, self->wanted_scene))
            set_scene(self, self->wanted_scene, 0);
        else if (!self->recording || !ed_version_has_scene(version, self->scene))
            set_scene(self, version->first_scene, 0);
        settle(self);
    }
    announce(self);
}

bool ed_session_is_stale(EdSession *self) {
    return self->stale;
}

EdVersion *ed_session_get_latest(EdSession *self) {
    return self->latest;
}

bool ed_session_has_waiting_edit(EdSession *self) {
    return is_stopped(self) && self->edit_waiting;
}

bool ed_session_has_waiting_input(EdSession *self) {
    return is_stopped(self) && self->waiting->len > 0;
}

bool ed_session_is_behind(EdSession *self) {
    return self->recording && self->playhead.version != self->latest && !self->edit_waiting;
}

void ed_session_catch_up(EdSession *self) {
    self->edit_waiting = ed_session_is_behind(self);
    settle(self);
    announce(self);
}

const BkWorld *ed_session_get_world(EdSession *self) {
    return self->playhead.world;
}

bool ed_session_has_world(EdSession *self) {
    return self->playhead.world != NULL;
}

const BkLibrary *ed_session_get_library(EdSession *self) {
    return self->playhead.version ? self->playhead.version->library : NULL;
}

EdVersion *ed_session_get_version(EdSession *self) {
    return self->playhead.version;
}

const EdIds *ed_session_get_ids(EdSession *self) {
    return self->playhead.version ? self->playhead.version->ids : NULL;
}

const EdHistory *ed_session_get_history(EdSession *self) {
    return self->history;
}

const EdRecording *ed_session_get_recording(EdSession *self) {
    return self->recording;
}

const char *ed_session_get_failure(EdSession *self) {
    return self->failure;
}

const char *ed_session_get_scene(EdSession *self) {
    return self->scene;
}

void ed_session_open_scene(EdSession *self, const char *scene) {
    g_free(self->wanted_scene);
    self->wanted_scene = g_strcmp0(scene, self->scene) == 0 ? NULL : g_strdup(scene);
    if (self->latest && ed_version_has_scene(self->latest, self->wanted_scene)) {
        set_scene(self, self->wanted_scene, 0);
        announce(self);
    }
}

uint64_t ed_session_get_seed(EdSession *self) {
    BkSceneInfo scene;
    if (self->seed)
        return self->seed;
    return self->recording && bk_world_scene(self->playhead.world, &scene) ? scene.seed : 1;
}

void ed_session_set_seed(EdSession *self, uint64_t seed) {
    self->seed = seed;
    ed_session_restart(self);
}

void ed_session_restart(EdSession *self) {
    begin(self);
    announce(self);
}

/* ---- Time ---- */

bool ed_session_is_playing(EdSession *self) {
    return self->playing;
}

void ed_session_set_playing(EdSession *self, bool playing) {
    self->playing = playing;
    ed_debugger_begin_step(self->debugger, NULL, (BkThreadId){0}, ED_STEP_NONE);
    if (!self->seeking)
        self->goal = self->playhead.tick;
    announce(self);
}

double ed_session_get_speed(EdSession *self) {
    return self->speed;
}

void ed_session_set_speed(EdSession *self, double speed) {
    self->speed = speed;
    announce(self);
}

uint64_t ed_session_get_tick(EdSession *self) {
    return self->playhead.tick;
}

uint64_t ed_session_get_first_tick(EdSession *self) {
    return self->recording ? ed_recording_first_tick(self->recording) : 0;
}

uint64_t ed_session_get_last_tick(EdSession *self) {
    return self->last_tick;
}

uint64_t ed_session_get_goal(EdSession *self) {
    return self->seeking ? self->goal : self->playhead.tick;
}

double ed_session_get_fraction(EdSession *self) {
    return self->fraction;
}

double ed_session_minutes_at(EdSession *self, uint64_t tick) {
    return self->recording ? self->start_minutes + (double)tick / self->ticks_per_minute : 0;
}

uint64_t ed_session_ticks_in(EdSession *self, double minutes) {
    return bk_world_ticks(self->playhead.world, minutes);
}

void ed_session_seek(EdSession *self, uint64_t tick) {
    if (!self->recording)
        return;
    leave_breakpoint(self);
    settle(self);
    tick = MAX(tick, ed_recording_first_tick(self->recording));
    if (tick < self->playhead.tick || ed_recording_snapshot_before(self->recording, tick)->tick > self->playhead.tick) {
        BkResult result = ed_playhead_open(&self->playhead, self->recording, tick);
        if (result != BK_OK)
            fail(self, "Cannot go back", bk_result_text(result));
        self->reloaded = true;
    }
    self->playing = false;
    self->fraction = 0;
    self->goal = MAX(tick, self->playhead.tick);
    self->seeking = self->goal > self->playhead.tick;
    settle(self);
    announce(self);
}

bool ed_session_replay(EdSession *self, const char *scene, uint64_t seed, uint64_t tick, const char *label) {
    if (!self->latest || !ed_version_has_scene(self->latest, scene))
        return false;
    char *awaited = g_strdup(label);
    set_scene(self, scene, seed);
    g_free(self->awaited);
    self->awaited = awaited;
    ed_session_seek(self, tick);
    return true;
}

void ed_session_step_tick(EdSession *self) {
    self->playing = false;
    self->fraction = 0;
    self->goal = (self->goal == ED_NEVER ? self->playhead.tick : self->goal) + 1;
    ed_debugger_begin_step(self->debugger, NULL, (BkThreadId){0}, ED_STEP_NONE);
    announce(self);
}

EdDebugger *ed_session_get_debugger(EdSession *self) {
    return self->debugger;
}

void ed_session_step(EdSession *self, BkThreadId thread, EdStepKind step) {
    if (!self->recording || self->seeking)
        return;
    ed_debugger_begin_step(self->debugger, self->playhead.world, thread, step);
    self->playing = false;
    self->fraction = 0;
    self->goal = ED_NEVER;
    announce(self);
}

bool ed_session_is_busy(EdSession *self) {
    return self->recording && (self->playing || self->goal > self->playhead.tick);
}

static double current_speed(EdSession *self, double seconds) {
    if (self->speed != ED_SPEED_AUTO)
        return self->speed;
    double pace = walking_pace(self);
    self->auto_speed = pace > 0 ? pace : CLAMP(self->auto_speed * exp2(seconds / DOUBLING_SECONDS), 10, FASTEST_AUTO);
    return self->auto_speed;
}

static void set_playing_goal(EdSession *self, double seconds) {
    double ticks = self->fraction + seconds * current_speed(self, seconds) / 60 * self->ticks_per_minute;
    self->goal = self->playhead.tick + (uint64_t)ticks;
    self->fraction = ticks - floor(ticks);
}

void ed_session_advance(EdSession *self, double seconds, gint64 budget) {
    if (!ed_session_is_busy(self))
        return;
    self->deadline = g_get_monotonic_time() + budget;
    if (self->playing && !self->seeking)
        set_playing_goal(self, seconds);
    bool traced = !self->seeking && ed_debugger_is_armed(self->debugger);
    self->playhead.tracer = (BkTracer){.before_node = traced ? ed_debugger_before_node : NULL, .user = self->debugger};
    if (is_stopped(self))
        resume(self);
    else if (traced)
        ed_debugger_run(self->debugger, run_to_goal, self);
    else
        run_to_goal(self);

    bool stopped = is_stopped(self);
    if (stopped || (self->playing && !self->seeking && self->goal > self->playhead.tick)) {
        self->goal = self->playhead.tick;
        self->fraction = 0;
    }
    self->goal = MAX(self->goal, self->playhead.tick);
    self->playing &= !stopped;
    self->seeking &= self->goal > self->playhead.tick;
    settle(self);
    announce(self);
    if (stopped)
        g_signal_emit(self, signals[STOPPED], 0);
}

/* ---- The object ---- */

static void ed_session_finalize(GObject *object) {
    EdSession *self = ED_SESSION(object);
    leave_breakpoint(self);
    ed_debugger_free(self->debugger);
    ed_playhead_clear(&self->playhead);
    g_clear_pointer(&self->recording, ed_recording_free);
    g_clear_pointer(&self->latest, ed_version_unref);
    ed_history_free(self->history);
    g_array_unref(self->waiting);
    g_free(self->scene);
    g_free(self->wanted_scene);
    g_free(self->failure);
    g_free(self->awaited);
    g_free(self->agent.name);
    g_free(self->object.name);
    G_OBJECT_CLASS(ed_session_parent_class)->finalize(object);
}

static void ed_session_class_init(EdSessionClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = ed_session_finalize;
    static const char *const names[] = {[CHANGED] = "changed", [RELOADED] = "reloaded", [STOPPED] = "stopped"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], ED_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ed_session_init(EdSession *self) {
    self->history = ed_history_new();
    self->debugger = ed_debugger_new();
    self->waiting = ed_inputs_new();
}

EdSession *ed_session_new(void) {
    return g_object_new(ED_TYPE_SESSION, NULL);
}
