/* The recording: everything that was done to a world from outside, and snapshots from which to play it again. */
#include "core/session/recording.h"

static const double FIRST_SPACING_MINUTES = 10;

static void clear_input(gpointer data) {
    EdInput *input = data;
    g_clear_pointer(&input->version, ed_version_unref);
    g_free((char *)input->name);
    g_free((char *)input->value.text);
}

GArray *ed_inputs_new(void) {
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(EdInput));
    g_array_set_clear_func(inputs, clear_input);
    return inputs;
}

void ed_inputs_append(GArray *inputs, const EdInput *input) {
    EdInput copy = *input;
    copy.version = input->version ? ed_version_ref(input->version) : NULL;
    copy.name = g_strdup(input->name);
    copy.value.text = input->value.type == BK_TEXT ? g_strdup(input->value.text) : NULL;
    g_array_append_val(inputs, copy);
}

static EdInput *input_at(const EdRecording *recording, guint index) {
    return index < recording->inputs->len ? &g_array_index(recording->inputs, EdInput, index) : NULL;
}

static EdSnapshot *snapshot_at(const EdRecording *recording, guint index) {
    return &g_array_index(recording->snapshots, EdSnapshot, index);
}

static void clear_snapshot(gpointer data) {
    EdSnapshot *snapshot = data;
    ed_version_unref(snapshot->version);
    g_bytes_unref(snapshot->bytes);
}

static EdRecording *recording_new(uint64_t spacing) {
    EdRecording *recording = g_new0(EdRecording, 1);
    recording->inputs = ed_inputs_new();
    recording->snapshots = g_array_new(FALSE, FALSE, sizeof(EdSnapshot));
    g_array_set_clear_func(recording->snapshots, clear_snapshot);
    recording->spacing = spacing;
    return recording;
}

void ed_recording_free(EdRecording *recording) {
    g_array_unref(recording->inputs);
    g_array_unref(recording->snapshots);
    g_free(recording);
}

/* ---- Playing ---- */

static BkResult give_order(BkWorld *world, const EdInput *input) {
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.object = input->other;
    if (input->other)
        request.interaction = input->name;
    else
        request.reason = input->name;
    return bk_agent_order(world, input->object, &request);
}

static BkResult apply(EdPlayhead *playhead, const EdInput *input) {
    BkWorld *world = playhead->world;
    switch (input->kind) {
    case ED_INPUT_VERSION: {
        BkResult result = ed_version_move_world(world, playhead->version, input->version);
        if (result == BK_OK) {
            ed_version_unref(playhead->version);
            playhead->version = ed_version_ref(input->version);
        }
        return result;
    }
    case ED_INPUT_ORDER:
        return give_order(world, input);
    case ED_INPUT_CANCEL:
        return bk_agent_cancel(world, input->object, NULL);
    case ED_INPUT_MOVE:
        return bk_objects_move(world, &(BkMove){.object = input->object, .position = input->position}, 1);
    case ED_INPUT_SET:
        return input->object ? bk_object_set(world, input->object, input->name, &input->value)
                             : bk_world_set(world, input->name, &input->value);
    case ED_INPUT_SET_LOCAL:
        return bk_thread_set_local(world, input->thread, input->frame, input->name, &input->value);
    }
    return BK_ERROR_ARGUMENT;
}

static void take_due_inputs(EdPlayhead *playhead) {
    const EdInput *input = input_at(playhead->recording, playhead->input);
    while (input && input->tick == playhead->tick && input->node == playhead->node) {
        apply(playhead, input);
        input = input_at(playhead->recording, ++playhead->input);
    }
}

static void before_node(void *user, BkWorld *world, BkThreadId thread) {
    EdPlayhead *playhead = user;
    if (!playhead->in_tick) /* an input can run a clean-up, and nothing may stop inside an input */
        return;
    playhead->node++;
    take_due_inputs(playhead);
    if (playhead->tracer.before_node)
        playhead->tracer.before_node(playhead->tracer.user, world, thread);
}

static void before_search(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request) {
    EdPlayhead *playhead = user;
    if (playhead->in_tick && playhead->tracer.before_search)
        playhead->tracer.before_search(playhead->tracer.user, world, agent, request);
}

BkResult ed_playhead_step(EdPlayhead *playhead) {
    const EdInput *next = input_at(playhead->recording, playhead->input);
    bool traced =
        playhead->tracer.before_node || playhead->tracer.before_search || (next && next->tick == playhead->tick);
    if (traced != playhead->traced)
        bk_world_set_tracer(playhead->world, traced ? &(BkTracer){before_node, before_search, playhead} : NULL);
    playhead->traced = traced;
    playhead->in_tick = true;
    BkResult result = bk_world_step(playhead->world, 1);
    playhead->in_tick = false;
    playhead->node = 0;
    if (result != BK_OK)
        return result;
    playhead->tick++;
    take_due_inputs(playhead);
    return BK_OK;
}

void ed_playhead_clear(EdPlayhead *playhead) {
    g_clear_pointer(&playhead->world, bk_world_destroy);
    g_clear_pointer(&playhead->version, ed_version_unref);
    *playhead = (EdPlayhead){0};
}

static BkResult create_world(const EdVersion *version, const char *scene, uint64_t seed, BkWorld **world) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene;
    def.seed = seed;
    return bk_world_create(version->library, &def, world);
}

BkResult ed_playhead_open(EdPlayhead *playhead, const EdRecording *recording, uint64_t tick) {
    const EdSnapshot *snapshot = ed_recording_snapshot_before(recording, tick);
    BkWorld *world = NULL;
    BkResult result = create_world(snapshot->version, NULL, 0, &world);
    if (result == BK_OK)
        result = bk_world_load(world, g_bytes_get_data(snapshot->bytes, NULL), g_bytes_get_size(snapshot->bytes));
    if (result != BK_OK) {
        bk_world_destroy(world);
        return result;
    }
    ed_playhead_clear(playhead);
    *playhead = (EdPlayhead){.world = world,
                             .version = ed_version_ref(snapshot->version),
                             .recording = recording,
                             .tick = snapshot->tick,
                             .input = snapshot->input};
    take_due_inputs(playhead);
    return BK_OK;
}

/* ---- Snapshots ---- */

static bool take_snapshot(EdRecording *recording, const EdPlayhead *playhead) {
    size_t size = 0;
    bk_world_save(playhead->world, NULL, 0, &size);
    g_autofree void *bytes = g_try_malloc(size);
    if (!bytes || bk_world_save(playhead->world, bytes, size, &size) != BK_OK)
        return false;
    EdSnapshot snapshot = {playhead->tick, playhead->input, ed_version_ref(playhead->version),
                           g_bytes_new_take(g_steal_pointer(&bytes), size)};
    g_array_append_val(recording->snapshots, snapshot);
    return true;
}

static bool has_too_many_snapshots(const EdRecording *recording) {
    size_t bytes = 0;
    for (guint i = 0; i < recording->snapshots->len; i++)
        bytes += g_bytes_get_size(snapshot_at(recording, i)->bytes);
    return recording->snapshots->len > ED_MAX_SNAPSHOTS || bytes > ED_MAX_SNAPSHOT_BYTES;
}

void ed_recording_keep_up(EdRecording *recording, const EdPlayhead *playhead) {
    if (playhead->tick < snapshot_at(recording, recording->snapshots->len - 1)->tick + recording->spacing)
        return;
    if (take_snapshot(recording, playhead) && !has_too_many_snapshots(recording))
        return;
    for (guint i = 1; i + 1 < recording->snapshots->len; i++)
        g_array_remove_index(recording->snapshots, i);
    recording->spacing = MIN(recording->spacing * 2, MAX(playhead->tick, 1));
}

const EdSnapshot *ed_recording_snapshot_before(const EdRecording *recording, uint64_t tick) {
    guint index = recording->snapshots->len - 1;
    while (index > 0 && snapshot_at(recording, index)->tick > tick)
        index--;
    return snapshot_at(recording, index);
}

const EdVersion *ed_recording_version_at(const EdRecording *recording, uint64_t tick) {
    const EdSnapshot *start = ed_recording_snapshot_before(recording, MAX(tick, 1) - 1);
    const EdVersion *version = start->version;
    for (guint i = start->input; i < recording->inputs->len && input_at(recording, i)->tick < tick; i++)
        version = input_at(recording, i)->version ? input_at(recording, i)->version : version;
    return version;
}

uint64_t ed_recording_first_tick(const EdRecording *recording) {
    return snapshot_at(recording, 0)->tick;
}

/* ---- Recording ---- */

EdRecording *ed_recording_begin(EdPlayhead *playhead, EdVersion *version, const char *scene, uint64_t seed) {
    EdPlayhead fresh = {0};
    if (create_world(version, scene, seed, &fresh.world) != BK_OK)
        return NULL;
    EdRecording *recording = recording_new(bk_world_ticks(fresh.world, FIRST_SPACING_MINUTES));
    fresh.version = ed_version_ref(version);
    fresh.recording = recording;
    if (!take_snapshot(recording, &fresh)) {
        ed_playhead_clear(&fresh);
        ed_recording_free(recording);
        return NULL;
    }
    ed_playhead_clear(playhead);
    *playhead = fresh;
    return recording;
}

EdRecording *ed_recording_excerpt(const EdRecording *recording, uint64_t first, uint64_t last) {
    const EdSnapshot *start = ed_recording_snapshot_before(recording, first);
    EdRecording *excerpt = recording_new(recording->spacing);
    EdSnapshot snapshot = {start->tick, 0, ed_version_ref(start->version), g_bytes_ref(start->bytes)};
    g_array_append_val(excerpt->snapshots, snapshot);
    for (guint i = start->input; i < recording->inputs->len && input_at(recording, i)->tick <= last; i++)
        ed_inputs_append(excerpt->inputs, input_at(recording, i));
    return excerpt;
}

void ed_recording_cut(EdRecording *recording, const EdPlayhead *playhead) {
    guint count = recording->snapshots->len;
    while (count > 1 && snapshot_at(recording, count - 1)->tick > playhead->tick)
        count--;
    g_array_set_size(recording->snapshots, count);
    g_array_set_size(recording->inputs, playhead->input);
}

/* Whether the inputs from `first_input` on take more than one `share`th of what a recording may hold. */
static bool is_too_long(const EdRecording *recording, guint first_input, guint share) {
    size_t versions = 0, bytes = 0;
    for (guint i = first_input; i < recording->inputs->len; i++) {
        const EdVersion *version = g_array_index(recording->inputs, EdInput, i).version;
        versions += version != NULL;
        bytes += version ? version->bytes : 0;
    }
    return recording->inputs->len - first_input > ED_MAX_INPUTS / share || versions > ED_MAX_VERSIONS / share ||
           bytes > ED_MAX_VERSION_BYTES / share;
}

/* Starts the recording at a later snapshot, so that at most half of what it may hold is left. */
static void forget_beginning(EdRecording *recording, EdPlayhead *playhead) {
    if (!take_snapshot(recording, playhead))
        return;
    guint first = 0;
    while (is_too_long(recording, snapshot_at(recording, first)->input, 2))
        first++;
    guint forgotten = snapshot_at(recording, first)->input;
    g_array_remove_range(recording->snapshots, 0, first);
    g_array_remove_range(recording->inputs, 0, forgotten);
    for (guint i = 0; i < recording->snapshots->len; i++)
        snapshot_at(recording, i)->input -= forgotten;
    playhead->input -= forgotten;
}

BkResult ed_recording_add(EdRecording *recording, EdPlayhead *playhead, const EdInput *input) {
    /* Copied first: its text may be the world's, which lasts only until the world changes. */
    ed_inputs_append(recording->inputs, input);
    EdInput *kept = &g_array_index(recording->inputs, EdInput, playhead->input);
    kept->tick = playhead->tick;
    kept->node = playhead->node;
    BkResult result = apply(playhead, kept);
    if (result != BK_OK) {
        g_array_set_size(recording->inputs, playhead->input);
        return result;
    }
    playhead->input++;
    if (!playhead->in_tick && is_too_long(recording, 0, 1))
        forget_beginning(recording, playhead);
    return BK_OK;
}
