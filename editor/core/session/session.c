/* The session: its scene and its selection, and what the designer does to its own world. */
#include "core/session/session-private.h"

#include "core/project/files.h"
#include "core/world/objects.h"

static const double FIRST_SNAPSHOT_MINUTES = 10;

G_DEFINE_FINAL_TYPE(EdSession, ed_session, G_TYPE_OBJECT)

enum { CHANGED, BEGUN, RELOADED, STOPPED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

BkWorld *ed_session_world(EdSession *self) {
    return self->playhead ? bk_playhead_world(self->playhead) : NULL;
}

bool ed_session_is_stopped(EdSession *self) {
    return ed_debugger_stop(self->debugger) != NULL;
}

void ed_session_fail(EdSession *self, const char *what, const char *why) {
    g_free(self->failure);
    self->failure = g_strdup_printf("%s: %s", what, why);
}

/* ---- Selection ---- */

static void choose(EdSession *self, EdChoice *choice, BkObjectId object) {
    choice->id = object;
    g_free(choice->name);
    choice->name = g_strdup(ed_object_info(ed_session_world(self), object).name);
}

static void find_again(EdSession *self, EdChoice *choice) {
    if (choice->name && bk_world_find(ed_session_world(self), choice->name, &choice->id) != BK_OK)
        choice->id = 0;
    if (!ed_object_info(ed_session_world(self), choice->id).definition)
        choice->id = 0;
}

static void select_awaited(EdSession *self) {
    g_autofree char *awaited = g_steal_pointer(&self->awaited);
    g_autoptr(GArray) objects = ed_world_objects(ed_session_world(self));
    char label[BK_LABEL_SIZE];
    for (guint i = 0; i < objects->len; i++) {
        BkObjectId object = g_array_index(objects, BkObjectId, i);
        if (g_str_equal(bk_object_label(ed_session_world(self), object, label), awaited))
            choose(self, ed_object_info(ed_session_world(self), object).is_agent ? &self->agent : &self->object,
                   object);
    }
}

static void keep_selection(EdSession *self) {
    if (self->awaited && !self->seeking)
        select_awaited(self);
    find_again(self, &self->object);
    find_again(self, &self->agent);
    for (guint i = 0; i < self->history->lanes->len && !ed_object_info(ed_session_world(self), self->agent.id).is_agent;
         i++)
        choose(self, &self->agent, ((EdAgentLane *)self->history->lanes->pdata[i])->agent);
    if (!ed_object_info(ed_session_world(self), self->agent.id).is_agent)
        choose(self, &self->agent, 0);
}

static void notice_reload(EdSession *self) {
    EdVersion *version = ed_session_get_version(self);
    BkSceneInfo scene;
    if (version != self->version) {
        g_clear_pointer(&self->version, ed_version_unref);
        self->version = version ? ed_version_ref(version) : NULL;
        self->reloaded = true;
    }
    if (self->reloaded && self->watching.feed) {
        g_free(self->watching.scene);
        self->watching.scene = version && bk_world_scene(ed_session_world(self), &scene) ? g_strdup(scene.id) : NULL;
    }
}

void ed_session_announce(EdSession *self) {
    notice_reload(self);
    keep_selection(self);
    if (self->begun) {
        self->begun = false;
        g_signal_emit(self, signals[BEGUN], 0);
    }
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
    bool is_agent = ed_object_info(ed_session_world(self), object).is_agent;
    choose(self, &self->object, is_agent ? 0 : object);
    if (is_agent)
        choose(self, &self->agent, object);
    if (!ed_session_is_busy(self) && !ed_session_is_stopped(self) &&
        ed_replay_has_forgotten(self, ed_session_get_tick(self)))
        ed_session_seek(self, ed_session_get_tick(self));
    else
        ed_session_announce(self);
}

/* ---- Starting over, and branching ---- */

void ed_session_clear(EdSession *self) {
    ed_session_leave_breakpoint(self);
    g_clear_pointer(&self->failure, g_free);
    g_array_set_size(self->waiting, 0);
    g_array_set_size(self->clocks, 0);
    g_clear_pointer(&self->playhead, bk_playhead_free);
    if (!self->watching.feed)
        bk_recording_free(self->recording);
    self->recording = NULL;
    ed_watching_clear(self);
    ed_history_free(self->history);
    self->history = ed_history_new();
    self->agent.id = self->object.id = self->goal = 0;
    self->first_meddled = ED_NEVER;
    self->fraction = self->auto_speed = 0;
    self->seeking = self->edit_waiting = false;
    self->begun = self->reloaded = true;
}

static BkResult start_scene(EdSession *self, BkPlayhead **playhead) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = self->scene;
    def.seed = self->seed;
    BkWorld *world = NULL;
    BkResult result = bk_world_create(self->latest->library, &def, &world);
    if (result != BK_OK)
        return result;
    self->recording = bk_recording_new(&(BkRecordingDef){.most_snapshots = ED_MAX_SNAPSHOTS,
                                                         .most_snapshot_bytes = ED_MAX_SNAPSHOT_BYTES,
                                                         .most_input_bytes = self->most_recorded});
    ED_ALLOCATED(self->recording);
    return bk_playhead_begin(self->recording, world, bk_world_ticks(world, FIRST_SNAPSHOT_MINUTES), playhead);
}

static void begin(EdSession *self) {
    BkObjectId agent = self->watching.feed ? 0 : self->agent.id, object = self->watching.feed ? 0 : self->object.id;
    ed_session_clear(self);
    self->agent.id = agent;
    self->object.id = object;
    if (!self->scene)
        return;
    BkPlayhead *playhead = NULL;
    BkResult result = start_scene(self, &playhead);
    if (result == BK_OK) {
        ed_replay_take(self, playhead);
    } else {
        g_clear_pointer(&self->recording, bk_recording_free);
        ed_session_fail(self, "The scene cannot start", bk_result_text(result));
    }
}

/* Makes the present the end of the recording, which then takes in whatever is done to the world. */
static void branch(EdSession *self) {
    uint64_t tick = ed_session_get_tick(self);
    if (tick < self->history->until)
        ed_history_cut(self->history, tick);
    ED_ALLOCATED(bk_playhead_branch(self->playhead) != BK_ERROR_MEMORY);
    self->first_meddled = self->first_meddled > tick ? ED_NEVER : self->first_meddled;
    self->edit_waiting |= ed_session_get_version(self) != self->latest;
}

static BkResult note_change(EdSession *self, BkResult result) {
    if (result == BK_OK)
        self->first_meddled = MIN(self->first_meddled, ed_session_get_tick(self));
    if (!bk_playhead_is_in_tick(self->playhead))
        ed_replay_tell(self);
    return result;
}

static void take_edit(EdSession *self) {
    /* Nothing has happened yet, so the scene can start as it now reads, with its `init`s, seed and clock. */
    if (ed_session_get_tick(self) == 0 && self->first_meddled > 0 && self->waiting->len == 0) {
        begin(self);
        return;
    }
    branch(self);
    self->edit_waiting = false;
    self->reloaded = true;
    g_clear_pointer(&self->failure, g_free);
    g_autoptr(EdVersion) from = ed_version_ref(ed_session_get_version(self));
    if (note_change(self, ed_version_move_world(ed_session_world(self), from, self->latest)) != BK_OK)
        ed_session_fail(self, "Restart to see your edit", bk_world_error(ed_session_world(self)));
}

void ed_session_settle(EdSession *self) {
    if (!self->playhead || self->watching.feed || ed_session_is_stopped(self) || self->seeking)
        return;
    if (self->waiting->len > 0)
        branch(self);
    if (self->edit_waiting)
        take_edit(self);
    for (guint i = 0; i < self->waiting->len; i++)
        note_change(self, ed_input_apply(&g_array_index(self->waiting, EdInput, i), ed_session_world(self)));
    g_array_set_size(self->waiting, 0);
}

BkResult ed_session_input(EdSession *self, const EdInput *input) {
    self->refusal = NULL;
    if (!self->playhead)
        return BK_ERROR_STATE;
    if (self->watching.feed)
        return ed_watching_input(self, input);
    bool sets_value = input->kind == ED_INPUT_SET || input->kind == ED_INPUT_SET_LOCAL;
    if (self->seeking || (ed_session_is_stopped(self) && !sets_value)) {
        ed_inputs_append(self->waiting, input);
        ed_session_announce(self);
        return BK_OK;
    }
    branch(self);
    BkResult result = note_change(self, ed_input_apply(input, ed_session_world(self)));
    ed_session_settle(self);
    ed_session_announce(self);
    return result;
}

const char *ed_session_get_refusal(EdSession *self) {
    return self->refusal ? self->refusal : bk_world_error(ed_session_world(self));
}

bool ed_session_is_meddled(EdSession *self) {
    return self->first_meddled != ED_NEVER;
}

/* ---- The package ---- */

static void forget_selection(EdSession *self) {
    choose(self, &self->agent, 0);
    choose(self, &self->object, 0);
}

static void set_scene(EdSession *self, const char *scene, uint64_t seed) {
    char *copy = g_strdup(scene);
    g_free(self->scene);
    self->scene = copy;
    g_clear_pointer(&self->wanted_scene, g_free);
    self->seed = seed;
    forget_selection(self);
    begin(self);
}

static void follow_latest(EdSession *self) {
    if (ed_version_has_scene(self->latest, self->wanted_scene))
        set_scene(self, self->wanted_scene, 0);
    else if (!ed_version_has_scene(self->latest, self->scene))
        set_scene(self, self->latest->first_scene, 0);
    else if (!self->playhead)
        set_scene(self, self->scene, self->seed);
}

void ed_session_offer(EdSession *self, const BkModel *model) {
    EdVersion *version = model ? ed_version_new(model) : NULL;
    self->stale = !version;
    if (version) {
        g_clear_pointer(&self->latest, ed_version_unref);
        self->latest = version;
        self->edit_waiting = !self->watching.feed;
        if (self->watching.feed)
            ed_feed_offer(self->watching.feed, version);
        else
            follow_latest(self);
        ed_session_settle(self);
    }
    ed_session_announce(self);
}

void ed_session_leave(EdSession *self) {
    if (!self->watching.feed)
        return;
    ed_session_clear(self);
    forget_selection(self);
    if (self->latest)
        follow_latest(self);
    ed_session_set_playing(self, true);
}

bool ed_session_is_stale(EdSession *self) {
    return self->stale;
}

EdVersion *ed_session_get_latest(EdSession *self) {
    return self->latest;
}

bool ed_session_has_waiting_edit(EdSession *self) {
    return ed_session_is_stopped(self) && self->edit_waiting;
}

bool ed_session_has_waiting_input(EdSession *self) {
    return ed_session_is_stopped(self) && (self->waiting->len > 0 || self->watching.has_sent_at_stop);
}

bool ed_session_is_behind(EdSession *self) {
    return self->playhead && !self->watching.feed && ed_session_get_version(self) != self->latest &&
           !self->edit_waiting;
}

void ed_session_catch_up(EdSession *self) {
    self->edit_waiting = ed_session_is_behind(self);
    ed_session_settle(self);
    ed_session_announce(self);
}

const BkWorld *ed_session_get_world(EdSession *self) {
    return ed_session_world(self);
}

bool ed_session_has_world(EdSession *self) {
    return self->playhead != NULL;
}

const BkLibrary *ed_session_get_library(EdSession *self) {
    return self->playhead ? bk_world_library(ed_session_world(self)) : NULL;
}

EdVersion *ed_session_get_version(EdSession *self) {
    return self->playhead ? ed_version_of(ed_session_get_library(self)) : NULL;
}

const EdIds *ed_session_get_ids(EdSession *self) {
    return self->playhead ? ed_session_get_version(self)->ids : NULL;
}

const EdHistory *ed_session_get_history(EdSession *self) {
    return self->history;
}

BkRecording *ed_session_get_recording(EdSession *self) {
    return self->recording;
}

const char *ed_session_get_failure(EdSession *self) {
    return self->failure;
}

void ed_session_limit_recording(EdSession *self, size_t bytes) {
    self->most_recorded = bytes;
    ed_session_restart(self);
}

const char *ed_session_get_scene(EdSession *self) {
    return self->watching.feed ? self->watching.scene : self->scene;
}

void ed_session_open_scene(EdSession *self, const char *scene) {
    g_free(self->wanted_scene);
    self->wanted_scene = g_strcmp0(scene, self->scene) == 0 ? NULL : g_strdup(scene);
    if (self->latest && !self->watching.feed && ed_version_has_scene(self->latest, self->wanted_scene)) {
        set_scene(self, self->wanted_scene, 0);
        ed_session_announce(self);
    }
}

uint64_t ed_session_get_seed(EdSession *self) {
    BkSceneInfo scene;
    if (self->seed)
        return self->seed;
    return self->playhead && bk_world_scene(ed_session_world(self), &scene) ? scene.seed : 1;
}

void ed_session_set_seed(EdSession *self, uint64_t seed) {
    self->seed = seed;
    ed_session_restart(self);
}

void ed_session_restart(EdSession *self) {
    if (self->watching.feed) {
        ed_session_seek(self, 0);
        return;
    }
    begin(self);
    ed_session_announce(self);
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

/* ---- The object ---- */

static void ed_session_finalize(GObject *object) {
    EdSession *self = ED_SESSION(object);
    ed_session_clear(self);
    ed_debugger_free(self->debugger);
    g_clear_pointer(&self->version, ed_version_unref);
    g_clear_pointer(&self->latest, ed_version_unref);
    ed_history_free(self->history);
    g_array_unref(self->waiting);
    g_array_unref(self->clocks);
    g_free(self->scene);
    g_free(self->wanted_scene);
    g_free(self->awaited);
    g_free(self->agent.name);
    g_free(self->object.name);
    G_OBJECT_CLASS(ed_session_parent_class)->finalize(object);
}

static void ed_session_class_init(EdSessionClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = ed_session_finalize;
    static const char *const names[] = {
        [CHANGED] = "changed", [BEGUN] = "begun", [RELOADED] = "reloaded", [STOPPED] = "stopped"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], ED_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", ED_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ed_session_init(EdSession *self) {
    self->history = ed_history_new();
    self->debugger = ed_debugger_new();
    self->waiting = ed_inputs_new();
    self->clocks = ed_clocks_new();
    self->most_recorded = ED_MAX_RECORDED_BYTES;
    self->first_meddled = ED_NEVER;
}

EdSession *ed_session_new(void) {
    return g_object_new(ED_TYPE_SESSION, NULL);
}
