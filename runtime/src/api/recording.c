/* The flight recorder and the stream, as the game sees them. */
#include "api/recording.h"

enum { SNAPSHOT_TICKS = 3600, FLIGHT_MEMORY = 32 << 20, STREAM_MEMORY = 256 << 20 };

/* What only looks at the world may ask on any thread, and changes nothing that a replay would need. */
static void ask_and_record(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                           double cutoff, double *distances) {
    BkWorld *world = user;
    world->distance(world->user, agent, origin, points, count, cutoff, distances);
    if (!atomic_load_explicit(&world->inquiries, memory_order_relaxed))
        bk_recorders_distances(&world->recorders, agent, *origin, points, count, cutoff, distances);
}

static void count_recorders(BkWorld *world) {
    world->is_recorded = false;
    for (int kind = 0; kind < BK_RECORDER_KINDS; kind++)
        world->is_recorded |= world->recorders.of[kind] != NULL;
    if (!world->distance)
        return;
    BkSim *sim = world->sim;
    sim->nav.distance = sim->settings.distance = world->is_recorded ? ask_and_record : world->distance;
    sim->nav.user = sim->settings.user = world->is_recorded ? world : world->user;
}

static void end_control(BkWorld *world) {
    BkControl *control = world->control;
    if (control->breakpoints.size)
        bk_world_set_tracer(world, NULL);
    bk_buffer_clear(&control->unread);
    bk_buffer_clear(&control->breakpoints);
    bk_buffer_clear(&control->breakpoint_texts);
    bk_free(&world->allocator, control);
    world->control = NULL;
}

void bk_stop_recorder(BkWorld *world, BkRecorderKind kind) {
    if (!world->recorders.of[kind])
        return;
    if (kind == BK_RECORDER_STREAM && world->control)
        end_control(world);
    bk_recorder_free(world->recorders.of[kind]);
    world->recorders.of[kind] = NULL;
    count_recorders(world);
}

void bk_adopt_recorder(BkWorld *world, BkRecorder *recorder) {
    bk_stop_recorder(world, recorder->kind);
    world->recorders.of[recorder->kind] = recorder;
    world->recorders.definitions = &world->library->definitions;
    count_recorders(world);
}

void bk_record(BkWorld *world, int kind, ...) {
    va_list arguments;
    va_start(arguments, kind);
    if (world->is_tracing) {
        bk_recorders_call_at_node(&world->recorders, world->nodes_traced, (BkCallKind)kind, arguments);
    } else {
        world->nodes_traced = 0;
        bk_recorders_call(&world->recorders, (BkCallKind)kind, arguments);
    }
    va_end(arguments);
}

void bk_tell_status(BkWorld *world) {
    BkRecorder *stream = world->recorders.of[BK_RECORDER_STREAM];
    world->control->has_news = stream->open == BK_RECORD_TICK;
    if (!world->control->has_news)
        bk_recorder_status(stream, &world->control->status);
}

void bk_record_before_tick(BkWorld *world) {
    world->nodes_traced = 0;
    if (world->control)
        world->control->ticks_left -= world->control->ticks_left > 0;
    bk_recorders_begin_tick(&world->recorders, world->sim);
    if (world->control)
        world->control->has_hit = false;
}

void bk_record_after_tick(BkWorld *world) {
    bk_recorders_end_tick(&world->recorders, world->sim);
    BkControl *control = world->control;
    if (control && control->has_hit) {
        control->status.is_paused = control->status.is_at_breakpoint = control->has_news = true;
        control->ticks_left = 0;
    }
    if (control && control->has_news)
        bk_tell_status(world);
}

BkBool bk_world_is_paused(const BkWorld *world) {
    return world && world->control && world->control->status.is_paused && !world->control->ticks_left;
}

void bk_recorder_def_init(BkRecorderDef *def, size_t size) {
    if (def)
        bk_copy_out(def, size, &(BkRecorderDef){.size = (uint32_t)size}, sizeof *def);
}

static BkResult say_failure(BkWorld *world, const BkRecorder *recorder, BkResult result) {
    if (recorder->failure == BK_ERROR_MEMORY)
        return bk_fail(world, BK_ERROR_MEMORY, "There is not enough memory to record");
    if (recorder->kind == BK_RECORDER_FLIGHT)
        return bk_fail(world, result, "The flight recorder needs memory for three saves of the world: give it more");
    return bk_fail(world, result, "More of the stream waited than it has memory for: read it sooner, or give it more");
}

static BkResult take_commands(BkWorld *world) {
    BkControl *control = world->control = bk_allocate(&world->allocator, 1, sizeof *control);
    if (!control) {
        bk_stop_recorder(world, BK_RECORDER_STREAM);
        return bk_out_of_memory(world);
    }
    control->unread.allocator = control->breakpoints.allocator = control->breakpoint_texts.allocator = world->allocator;
    control->status.takes_commands = true;
    bk_tell_status(world);
    return BK_OK;
}

static BkResult start(BkWorld *world, BkRecorderKind kind, const BkRecorderDef *given) {
    BkResult result = bk_begin_change(world, NULL, false);
    if (result)
        return result;
    BkRecorderDef def = {0};
    if ((given && !bk_copy_in(&def, sizeof def, given)) || def.memory > BK_MAX_RECORDING_BYTES)
        return bk_fail(world, BK_ERROR_ARGUMENT, "Fill the def by bk_recorder_def_init(), with a memory below 2 GiB");
    size_t memory = def.memory ? (size_t)def.memory : kind == BK_RECORDER_FLIGHT ? FLIGHT_MEMORY : STREAM_MEMORY;
    bk_stop_recorder(world, kind);
    BkRecorder *recorder =
        bk_recorder_new(&world->allocator, kind, memory, def.snapshot_ticks ? def.snapshot_ticks : SNAPSHOT_TICKS,
                        world->sim->tick, &world->library->definitions);
    if (!recorder)
        return bk_out_of_memory(world);
    if (kind == BK_RECORDER_STREAM && world->recorders.of[BK_RECORDER_FLIGHT])
        bk_recorder_inherit(recorder, world->recorders.of[BK_RECORDER_FLIGHT], &world->library->definitions);
    bk_recorder_snapshot(recorder, world->sim, &world->library->definitions);
    if (recorder->failure) {
        result = say_failure(world, recorder, recorder->failure);
        bk_recorder_free(recorder);
        return result;
    }
    bk_adopt_recorder(world, recorder);
    return kind == BK_RECORDER_STREAM && def.takes_commands ? take_commands(world) : BK_OK;
}

/* These work on a stopped world, and leave an unfinished tick so. */
static BkResult settle(BkWorld *world) {
    return world && world->is_stopped ? BK_OK : bk_can_write(world);
}

static BkResult stop(BkWorld *world, BkRecorderKind kind) {
    BkResult result = settle(world);
    if (!result)
        bk_stop_recorder(world, kind);
    return result;
}

BkResult bk_world_start_recorder(BkWorld *world, const BkRecorderDef *def) {
    return start(world, BK_RECORDER_FLIGHT, def);
}

BkResult bk_world_stop_recorder(BkWorld *world) {
    return stop(world, BK_RECORDER_FLIGHT);
}

BkResult bk_world_start_stream(BkWorld *world, const BkRecorderDef *def) {
    return start(world, BK_RECORDER_STREAM, def);
}

BkResult bk_world_stop_stream(BkWorld *world) {
    return stop(world, BK_RECORDER_STREAM);
}

BkResult bk_world_start_file(BkWorld *world, const BkRecorderDef *def) {
    return start(world, BK_RECORDER_FILE, def);
}

BkResult bk_world_snapshot(BkWorld *world) {
    BkResult result = bk_begin_change(world, NULL, false);
    for (int kind = 0; !result && kind < BK_RECORDER_KINDS; kind++)
        if (world->recorders.of[kind])
            bk_recorder_snapshot(world->recorders.of[kind], world->sim, &world->library->definitions);
    return result;
}

BkResult bk_world_save_recording(BkWorld *world, void *bytes, size_t capacity, size_t *size) {
    BkResult result = settle(world);
    if (result || !size)
        return result ? result : bk_fail(world, BK_ERROR_ARGUMENT, "The place for the size is null");
    BkRecorder *flight = world->recorders.of[BK_RECORDER_FLIGHT];
    if (!flight)
        return bk_fail(world, BK_ERROR_STATE, "The flight recorder is off: see bk_world_start_recorder()");
    if (flight->failure && !world->is_stopped && !world->is_mid_tick)
        bk_recorder_snapshot(flight, world->sim, &world->library->definitions);
    if (flight->failure)
        return say_failure(world, flight, BK_ERROR_STATE);
    *size = bk_recorder_save(flight, &world->library->definitions, bytes, bytes ? capacity : 0);
    if (bytes && *size > capacity)
        return bk_fail(world, BK_ERROR_LIMIT, "The recording is longer than the room for it");
    return BK_OK;
}

static BkResult read_stream(BkWorld *world, BkRecorderKind kind, void *bytes, size_t capacity, size_t *size) {
    if (size)
        *size = 0;
    BkResult result = settle(world);
    if (result || !size || (!bytes && capacity))
        return result ? result : bk_fail(world, BK_ERROR_ARGUMENT, "The place for the bytes or their size is null");
    BkRecorder *stream = world->recorders.of[kind];
    if (!stream)
        return bk_fail(world, BK_ERROR_STATE, "There is no stream: see bk_world_start_stream()");
    bool is_at_end = stream->taken == stream->pen.start;
    *size = bk_recorder_read(stream, bytes, capacity);
    return is_at_end && stream->failure ? say_failure(world, stream, stream->failure) : BK_OK;
}

BkResult bk_world_read_stream(BkWorld *world, void *bytes, size_t capacity, size_t *size) {
    return read_stream(world, BK_RECORDER_STREAM, bytes, capacity, size);
}

BkResult bk_world_read_file(BkWorld *world, void *bytes, size_t capacity, size_t *size) {
    return read_stream(world, BK_RECORDER_FILE, bytes, capacity, size);
}
