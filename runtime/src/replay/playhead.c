/* A playhead: opens a snapshot, and does to its world what the recording says. */
#include "replay/playhead.h"

#include "api/recording.h"
#include "replay/calls.h"
#include "replay/distances.h"
#include "replay/log.h"

#include <inttypes.h>
#include <stdio.h>

struct BkPlayhead {
    BkRecording *recording;
    BkWorld *world;
    uint64_t tick, place, cuts, loads;
    uint64_t unwanted_events; /* by the game, whose hashes leave them out */
    bool is_in_tick;
    BkPlay verdict; /* it stays, once it is not BK_PLAY_OK */
    BkTracer tracer;
    void (*before_load)(void *user, BkWorld *world);
    void *user;

    /* The entry that is being played. It is a copy, as the log may move while a tracer's hook waits. */
    BkBuffer content, moves, moves_at_node;
    BkLens notes; /* those that are still to come */
    BkDistances distances;
    bool has_calls_at_nodes;
    uint32_t hash;
    char fault[256];
};

static bool is_live(const BkPlayhead *playhead) {
    return playhead->recording->live == playhead;
}

static BK_PRINTF(3, 4) BkPlay give_up(BkPlayhead *playhead, BkPlay verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(playhead->fault, sizeof playhead->fault, format, arguments);
    va_end(arguments);
    return playhead->verdict = verdict;
}

static BkPlay lacks_memory(BkPlayhead *playhead) {
    return give_up(playhead, BK_PLAY_FAILED, "There is not enough memory to play on");
}

/* ---- What the world asks ---- */

static void give_distances(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                           double cutoff, double *distances) {
    BkPlayhead *playhead = user;
    bool only_looks = playhead->world && atomic_load_explicit(&playhead->world->inquiries, memory_order_relaxed);
    for (uint32_t i = 0; i < count; i++)
        if (only_looks)
            bk_distances_know(&playhead->distances, agent, *origin, points[i], &distances[i]);
        else
            distances[i] = bk_distances_replay(&playhead->distances, agent, *origin, points[i], cutoff);
}

static bool knows_distance(void *user, BkObjectId agent, BkVector origin, BkVector point) {
    return bk_distances_know(&((BkPlayhead *)user)->distances, agent, origin, point, &(double){0});
}

/* Reads one note. For a call, returns its node. */
static uint32_t take_note(BkPlayhead *playhead, BkLens *lens, BkDistances *distances, BkCall *call) {
    uint64_t kind = bk_take_whole(lens);
    if (kind == BK_NOTE_DISTANCES) {
        bk_distances_take(distances, lens);
        return 0;
    }
    uint32_t number = bk_take_up_to(lens, UINT32_MAX);
    if (kind == BK_NOTE_HASH)
        playhead->hash = number;
    return kind == BK_NOTE_CALL && bk_take_call(lens, &playhead->moves_at_node, call) ? number : 0;
}

static void before_node(void *user, BkWorld *world, BkThreadId thread) {
    BkPlayhead *playhead = user;
    for (BkLens next = playhead->notes; !is_live(playhead) && next.at != next.end; playhead->notes = next) {
        BkCall call;
        uint32_t node = take_note(playhead, &next, NULL, &call);
        if (node > world->nodes_traced)
            break;
        if (node)
            bk_make_call(world, &call);
    }
    if (playhead->is_in_tick && playhead->tracer.before_node) /* a call can run a clean-up, where nothing may stop */
        playhead->tracer.before_node(playhead->tracer.user, world, thread);
}

static void before_search(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request) {
    BkPlayhead *playhead = user;
    if (playhead->is_in_tick && playhead->tracer.before_search)
        playhead->tracer.before_search(playhead->tracer.user, world, agent, request);
}

/* Nodes are counted from the start of a tick, so the world's hooks change only between ticks. */
static void set_hooks(BkPlayhead *playhead) {
    bool traces_nodes = playhead->tracer.before_node || playhead->has_calls_at_nodes;
    BkTracer wanted = {traces_nodes ? before_node : NULL, playhead->tracer.before_search ? before_search : NULL,
                       playhead};
    const BkTracer *present = &playhead->world->tracer;
    if (present->before_node != wanted.before_node || present->before_search != wanted.before_search)
        bk_world_set_tracer(playhead->world, &wanted); /* which wakes all who doze */
    playhead->world->nodes_traced = 0;
}

/* ---- Opening and closing ---- */

static void stop_recording(BkRecording *recording) {
    BkPlayhead *live = recording->live;
    if (!live)
        return;
    bk_recorders_settle(&live->world->recorders);
    bk_stop_recorder(live->world, BK_RECORDER_OWN);
    live->place = bk_log_end(recording);
    recording->live = NULL;
    recording->live_world = NULL;
}

void bk_playhead_free(BkPlayhead *playhead) {
    if (!playhead)
        return;
    if (is_live(playhead))
        stop_recording(playhead->recording);
    bk_world_destroy(playhead->world);
    bk_buffer_clear(&playhead->content);
    bk_buffer_clear(&playhead->moves);
    bk_buffer_clear(&playhead->moves_at_node);
    bk_distances_clear(&playhead->distances);
    bk_free(NULL, playhead);
}

static BkResult open_snapshot(BkPlayhead *playhead, const BkSnapshot *snapshot) {
    BkWorldDef def = {.size = sizeof def,
                      .host_tasks = snapshot->host_tasks,
                      .decisions_per_tick = snapshot->decisions_per_tick,
                      .distance = snapshot->has_distances ? give_distances : NULL,
                      .user = playhead};
    BkResult result = bk_world_create(bk_log_library(playhead->recording, snapshot->place), &def, &playhead->world);
    if (result)
        return result;
    playhead->world->knows_distance = snapshot->has_distances ? knows_distance : NULL;
    playhead->tick = snapshot->tick;
    playhead->place = snapshot->place;
    playhead->unwanted_events = snapshot->unwanted_events;
    const BkBytes *save = atomic_load(&snapshot->save->loaded);
    return bk_world_load_after(playhead->world, save->bytes, (size_t)save->size, 0, 0);
}

static BkResult hand_out(BkPlayhead *made, BkResult result, BkPlayhead **playhead) {
    if (result)
        bk_playhead_free(made);
    *playhead = result ? NULL : made;
    return result;
}

BkResult bk_playhead_open(BkRecording *recording, uint64_t tick, BkPlayhead **playhead) {
    if (recording->live)
        bk_recorders_settle(&recording->live_world->recorders);
    BkPlayhead *made = recording->snapshots.count ? bk_allocate(NULL, 1, sizeof *made) : NULL;
    if (!made)
        return hand_out(NULL, recording->snapshots.count ? BK_ERROR_MEMORY : BK_ERROR_STATE, playhead);
    made->recording = recording;
    made->cuts = recording->cuts;
    BkResult result = open_snapshot(made, bk_log_snapshot(recording, tick));
    if (!result)
        bk_playhead_catch_up(made);
    return hand_out(made, result, playhead);
}

/* ---- Recording ---- */

static bool is_lost(const BkPlayhead *playhead) {
    const BkRecording *recording = playhead->recording;
    return !is_live(playhead) && (playhead->place < recording->first_place || playhead->cuts != recording->cuts);
}

static BkResult go_live(BkPlayhead *playhead) {
    BkRecording *recording = playhead->recording;
    BkWorld *world = playhead->world;
    BkRecorder *recorder = bk_recorder_new(&world->allocator, BK_RECORDER_OWN, BK_MAX_RECORD_BYTES,
                                           recording->snapshot_ticks, playhead->tick, NULL);
    if (!recorder)
        return BK_ERROR_MEMORY;
    stop_recording(recording);
    if (recording->snapshots.count) {
        bk_log_cut(recording, playhead->tick, playhead->place);
        recorder->snapshot_tick = bk_recording_snapshot_before(recording, playhead->tick);
    }
    playhead->cuts = recording->cuts;
    recorder->sink = bk_log_take;
    recorder->user = recording;
    recording->live = playhead;
    recording->live_world = world;
    bk_adopt_recorder(world, recorder);
    if (playhead->is_in_tick)
        bk_recorder_resume_tick(
            recorder, playhead->content.bytes,
            playhead->has_calls_at_nodes ? (size_t)((char *)playhead->notes.at - playhead->content.bytes) : 0);
    playhead->has_calls_at_nodes = false;
    return BK_OK;
}

BkResult bk_playhead_branch(BkPlayhead *playhead) {
    BkRecording *recording = playhead->recording;
    if (!recording->is_own || is_lost(playhead))
        return BK_ERROR_STATE;
    if (!is_live(playhead) && go_live(playhead))
        return BK_ERROR_MEMORY;
    BkWorld *world = playhead->world;
    BkRecorder *recorder = world->recorders.of[BK_RECORDER_OWN];
    recorder->snapshot_ticks = recording->snapshot_ticks;
    if (!playhead->is_in_tick && !world->is_stopped && (!recording->snapshots.count || bk_log_is_too_long(recording)))
        bk_recorder_snapshot(recorder, world->sim, &world->library->definitions);
    return recorder->failure ? BK_ERROR_MEMORY : BK_OK;
}

BkResult bk_playhead_begin(BkRecording *recording, BkWorld *world, uint64_t snapshot_ticks, BkPlayhead **playhead) {
    BK_ASSERT(!recording->snapshots.count && !world->distance && snapshot_ticks);
    BkPlayhead *made = bk_allocate(NULL, 1, sizeof *made);
    if (!made) {
        bk_world_destroy(world);
        return hand_out(NULL, BK_ERROR_MEMORY, playhead);
    }
    *made = (BkPlayhead){.recording = recording, .world = world, .tick = world->sim->tick};
    made->unwanted_events = UINT64_MAX;
    recording->is_own = true;
    recording->snapshot_ticks = snapshot_ticks;
    return hand_out(made, bk_playhead_branch(made), playhead);
}

/* ---- Playing ---- */

/* Reads the call, unless `call` is null, and the notes. A null `entry` has neither. */
static bool read_entry(BkPlayhead *playhead, const BkEntry *entry, const char *content, BkCall *call) {
    playhead->content.size = 0;
    playhead->hash = 0;
    playhead->has_calls_at_nodes = false;
    bk_buffer_add(&playhead->content, content, entry ? entry->size : 0);
    if (playhead->content.failed)
        return false;
    uint8_t *copy = (uint8_t *)playhead->content.bytes;
    playhead->notes = (BkLens){.at = copy, .end = copy + playhead->content.size};
    if (call && !bk_take_call(&playhead->notes, &playhead->moves, call))
        return false;
    bk_distances_forget(&playhead->distances);
    BkCall inner;
    for (BkLens lens = playhead->notes; bk_lens_left(&lens);)
        playhead->has_calls_at_nodes |= take_note(playhead, &lens, &playhead->distances, &inner) != 0;
    if (!playhead->has_calls_at_nodes)
        playhead->notes.at = playhead->notes.end;
    set_hooks(playhead);
    return bk_distances_index(&playhead->distances);
}

static BkResult play_load(BkPlayhead *playhead, const BkCallArgument *arguments) {
    if (!arguments[0].pointer || arguments[1].w > BK_LAST_SERIAL >> 1 || arguments[2].w > UINT64_MAX >> 1)
        return BK_ERROR_SAVE;
    if (playhead->before_load)
        playhead->before_load(playhead->user, playhead->world);
    playhead->loads++;
    return bk_world_load_after(playhead->world, arguments[0].pointer, (size_t)arguments[0].w, arguments[1].w,
                               arguments[2].w);
}

static void note_wanted_events(BkPlayhead *playhead, int32_t kind, bool wanted) {
    uint64_t bits = !kind ? UINT64_MAX : bk_event_name(kind) == bk_event_name(0) ? 0 : UINT64_C(1) << kind;
    playhead->unwanted_events = wanted ? playhead->unwanted_events & ~bits : playhead->unwanted_events | bits;
}

/* A call that failed in the game was recorded too, and fails here. */
static BkPlay play_call(BkPlayhead *playhead, const BkEntry *entry, const char *content) {
    BkCall call;
    if (!read_entry(playhead, entry, content, &call))
        return lacks_memory(playhead);
    BkResult result = BK_OK;
    if (call.kind == BK_CALL_LOAD)
        result = play_load(playhead, call.arguments);
    else if (call.kind == BK_CALL_RELOAD)
        result = bk_world_reload(playhead->world, bk_log_library(playhead->recording, playhead->place));
    else if (call.kind == BK_CALL_WANT_EVENTS)
        note_wanted_events(playhead, call.arguments[0].i, call.arguments[1].i);
    else if (bk_make_call(playhead->world, &call) == BK_ERROR_MEMORY)
        result = BK_ERROR_MEMORY;
    if (result && result != BK_ERROR_MEMORY)
        return give_up(playhead, BK_PLAY_DIVERGED, "The replay cannot load what the game did after tick %" PRIu64,
                       playhead->tick);
    return result ? lacks_memory(playhead) : BK_PLAY_OK;
}

static BkPlay check_state(BkPlayhead *playhead, const char *content) {
    uint64_t recorded, own = 0;
    memcpy(&recorded, content, sizeof recorded);
    bk_world_hash(playhead->world, &own);
    if (own == recorded)
        return BK_PLAY_OK;
    return give_up(playhead, BK_PLAY_DIVERGED,
                   "The replay has diverged: after tick %" PRIu64 " its state is not the game's", playhead->tick);
}

BkPlay bk_playhead_catch_up(BkPlayhead *playhead) {
    const BkRecording *recording = playhead->recording;
    if (!playhead->verdict && is_lost(playhead))
        give_up(playhead, BK_PLAY_FAILED, "The recording no longer holds this moment");
    BkEntry entry;
    const char *content;
    while (!playhead->verdict && !is_live(playhead) && !recording->info.is_foreign &&
           bk_log_entry(recording, playhead->place, &entry, &content) && entry.tick == playhead->tick &&
           entry.kind != BK_RECORD_TICK) {
        playhead->place += sizeof entry + entry.size;
        if (entry.kind == BK_RECORD_CALL)
            play_call(playhead, &entry, content);
        else
            check_state(playhead, content);
    }
    return playhead->verdict;
}

/* `entry` is null for a tick that has none. */
static BkPlay play_tick(BkPlayhead *playhead, const BkEntry *entry, const char *content) {
    BkWorld *world = playhead->world;
    if (!read_entry(playhead, entry, content, NULL))
        return lacks_memory(playhead);
    BkSim *sim = world->sim;
    sim->announcements_read = sim->announcements.count;
    if (playhead->hash)
        sim->settings.unwanted_events &= playhead->unwanted_events;
    playhead->is_in_tick = true;
    BkResult result = bk_world_step(world, 1);
    playhead->is_in_tick = false;
    if (result)
        return lacks_memory(playhead);
    playhead->tick++;
    playhead->place += entry ? sizeof *entry + entry->size : 0;
    uint32_t hash = playhead->hash ? bk_tick_hash(sim, world->first_event, playhead->unwanted_events) : 0;
    if (hash && hash != playhead->hash)
        return give_up(playhead, BK_PLAY_DIVERGED,
                       "The replay has diverged: in tick %" PRIu64 " its events are not the game's", playhead->tick);
    return BK_PLAY_OK;
}

BkPlay bk_playhead_step(BkPlayhead *playhead) {
    const BkRecording *recording = playhead->recording;
    if (recording->info.is_foreign)
        return give_up(playhead, BK_PLAY_FOREIGN,
                       "Beckon %s made this recording, and this is %s: only its snapshots open", recording->version,
                       bk_version());
    if (bk_playhead_catch_up(playhead))
        return playhead->verdict;
    if (playhead->tick >= recording->info.last_tick) {
        if (!recording->is_own)
            return BK_PLAY_END;
        return bk_playhead_branch(playhead) ? lacks_memory(playhead) : play_tick(playhead, NULL, NULL);
    }
    BkEntry entry;
    const char *content = NULL;
    bool has_entry = bk_log_entry(recording, playhead->place, &entry, &content) && entry.tick == playhead->tick;
    return play_tick(playhead, has_entry ? &entry : NULL, content) ? playhead->verdict : bk_playhead_catch_up(playhead);
}

BkWorld *bk_playhead_world(const BkPlayhead *playhead) {
    return playhead->world;
}

uint64_t bk_playhead_tick(const BkPlayhead *playhead) {
    return playhead->tick;
}

uint64_t bk_playhead_loads(const BkPlayhead *playhead) {
    return playhead->loads;
}

bool bk_playhead_is_in_tick(const BkPlayhead *playhead) {
    return playhead->is_in_tick;
}

const char *bk_playhead_fault(const BkPlayhead *playhead) {
    return playhead->verdict ? playhead->fault : NULL;
}

void bk_playhead_set_tracer(BkPlayhead *playhead, const BkTracer *tracer) {
    playhead->tracer = tracer ? *tracer : (BkTracer){0};
}

void bk_playhead_before_load(BkPlayhead *playhead, void (*hook)(void *user, BkWorld *world), void *user) {
    playhead->before_load = hook;
    playhead->user = user;
}
