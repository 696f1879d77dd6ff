/* Recorders. */
#include "record/recorder.h"

#include "save/save.h"
#include "sim/world/events.h"

#define EACH(recorder, all)                                                                                            \
    for (BkRecorder **each = (all)->of, *(recorder); each < (all)->of + BK_RECORDER_KINDS; each++)                     \
        if (((recorder) = *each) != NULL && !(recorder)->failure)

/* ---- Room ---- */

static bool make_room_in_ring(BkPen *pen, size_t size) {
    return bk_ring_make_room(&((BkRecorder *)pen)->ring, pen, size);
}

static bool make_room_in_stream(BkPen *pen, size_t size) {
    BkRecorder *stream = (BkRecorder *)pen;
    BkBuffer *buffer = pen->buffer;
    if (stream->taken) {
        memmove(buffer->bytes, buffer->bytes + stream->taken, buffer->size - stream->taken);
        buffer->size -= stream->taken;
        pen->start -= stream->taken;
        stream->taken = 0;
    }
    if (size > stream->memory - buffer->size)
        return false;
    size_t needed = buffer->size + size, wanted = needed < stream->memory / 2 ? 2 * needed : stream->memory;
    if (wanted <= buffer->capacity)
        return true;
    char *larger = bk_reallocate(&buffer->allocator, buffer->bytes, wanted, 1);
    if (!larger) {
        stream->failure = BK_ERROR_MEMORY;
        return false;
    }
    buffer->bytes = larger;
    buffer->capacity = wanted;
    return true;
}

/* ---- Records ---- */

static void open_record(BkRecorder *recorder, int kind) {
    recorder->open = kind;
    bk_record_open(&recorder->pen, kind);
}

static void drop_record(BkRecorder *recorder) {
    recorder->buffer.size = recorder->pen.start;
    recorder->open = 0;
}

static void fail(BkRecorder *recorder) {
    drop_record(recorder);
    recorder->set_aside = 0;
    recorder->failure = recorder->failure ? recorder->failure : BK_ERROR_LIMIT;
    if (recorder->kind == BK_RECORDER_FLIGHT) {
        bk_ring_empty(&recorder->ring, &recorder->pen);
        recorder->snapshot_tick = recorder->tick - recorder->snapshot_ticks; /* it begins anew with the next tick */
    }
}

static bool hand_over(BkRecorder *recorder) {
    uint8_t *bytes = (uint8_t *)recorder->buffer.bytes;
    if (recorder->buffer.failed)
        return false;
    BkRecord record = {.kind = recorder->open,
                       .content = {.at = bytes + BK_RECORD_HEAD, .end = bytes + recorder->buffer.size}};
    drop_record(recorder);
    return recorder->sink(recorder->user, &record);
}

/* Returns its size, or 0 if the recorder has failed. */
static size_t close_record(BkRecorder *recorder) {
    size_t size = recorder->buffer.size - recorder->pen.start + BK_RECORD_TAIL;
    if (!(recorder->sink ? hand_over(recorder) : bk_record_close(&recorder->pen))) {
        fail(recorder);
        return 0;
    }
    recorder->open = 0;
    recorder->since_snapshot += size;
    return size;
}

static bool settle(BkRecorder *recorder) {
    if (recorder->open == BK_RECORD_CALL)
        close_record(recorder);
    return !recorder->failure;
}

void bk_recorders_settle(BkRecorders *all) {
    EACH(recorder, all) {
        settle(recorder);
    }
}

void bk_recorders_abandon(BkRecorders *all, bool also_tick) {
    EACH(recorder, all) {
        if (recorder->open == BK_RECORD_CALL || also_tick)
            drop_record(recorder);
    }
}

static void write_packages(BkPen *pen, const BkDefinitions *definitions) {
    bk_write_whole(pen, definitions->fingerprint);
    bk_write_bytes(pen, definitions->bytes.bytes, definitions->bytes.size);
}

static bool write_beginning(BkPen *pen, const BkDefinitions *definitions) {
    bk_write_bytes(pen, BK_RECORDING_MAGIC, BK_MAGIC_SIZE);
    bk_record_open(pen, BK_RECORD_VERSION);
    bk_write_text(pen, BECKON_VERSION);
    bk_record_close(pen);
    bk_record_open(pen, BK_RECORD_PACKAGES);
    write_packages(pen, definitions);
    return bk_record_close(pen);
}

BkRecorder *bk_recorder_new(const BkAllocator *allocator, BkRecorderKind kind, size_t memory, uint64_t snapshot_ticks,
                            uint64_t tick, const BkDefinitions *definitions) {
    BkRecorder *recorder = bk_allocate(allocator, 1, sizeof *recorder);
    if (!recorder)
        return NULL;
    *recorder = (BkRecorder){.pen = {&recorder->buffer, 0, make_room_in_stream},
                             .buffer.allocator = *allocator,
                             .kind = kind,
                             .tick = tick,
                             .snapshot_tick = tick,
                             .snapshot_ticks = snapshot_ticks,
                             .memory = memory > sizeof *recorder ? memory - sizeof *recorder : 1};
    if (kind == BK_RECORDER_FLIGHT) {
        recorder->pen.make_room = make_room_in_ring;
        recorder->ring.size = recorder->buffer.capacity = recorder->memory;
        recorder->buffer.bytes = bk_reallocate(allocator, NULL, recorder->memory, 1);
        if (!recorder->buffer.bytes) {
            bk_recorder_free(recorder);
            return NULL;
        }
    } else if (kind != BK_RECORDER_OWN && !write_beginning(&recorder->pen, definitions)) {
        fail(recorder);
    }
    return recorder;
}

void bk_recorder_free(BkRecorder *recorder) {
    if (!recorder)
        return;
    BkAllocator allocator = recorder->buffer.allocator;
    bk_buffer_clear(&recorder->buffer);
    bk_free(&allocator, recorder);
}

/* ---- Snapshots ---- */

/* Measuring costs as much as saving, so it first tries room for a little more than the last. */
static void write_save(BkRecorder *recorder, const BkSim *sim) {
    BkBuffer *buffer = &recorder->buffer;
    size_t most = recorder->kind == BK_RECORDER_FLIGHT ? recorder->memory / 3 : recorder->memory;
    size_t size = recorder->snapshot_size + recorder->snapshot_size / 8;
    for (uint8_t *at; (at = bk_pen_room(&recorder->pen, size < most ? size : most)) != NULL;) {
        size_t room = buffer->capacity - buffer->size;
        size = bk_save(sim, at, room);
        buffer->failed = size > most;
        if (size <= room) {
            bk_pen_reached(&recorder->pen, at + size);
            break;
        }
    }
    recorder->snapshot_size = buffer->failed ? 0 : size;
}

static bool write_snapshot(BkRecorder *recorder, const BkSim *sim, const BkDefinitions *definitions) {
    BkPen *pen = &recorder->pen;
    open_record(recorder, BK_RECORD_SNAPSHOT);
    bk_write_whole(pen, recorder->tick);
    bk_write_whole(pen, definitions->fingerprint);
    bk_write_whole(pen, recorder->sink ? 0 : bk_state_hash(sim));
    bk_write_whole(pen, sim->settings.host_tasks);
    bk_write_whole(pen, sim->settings.decisions_per_tick);
    bk_write_whole(pen, sim->settings.distance != NULL);
    bk_write_whole(pen, sim->settings.unwanted_events);
    write_save(recorder, sim);
    size_t since_last = recorder->since_snapshot, size = close_record(recorder);
    if (size && recorder->kind == BK_RECORDER_FLIGHT)
        bk_ring_mark(&recorder->ring, pen->start - size, since_last);
    recorder->since_snapshot = size;
    return size;
}

void bk_recorder_snapshot(BkRecorder *recorder, const BkSim *sim, const BkDefinitions *definitions) {
    bool is_flight = recorder->kind == BK_RECORDER_FLIGHT;
    if (!settle(recorder) && !is_flight)
        return;
    bool was_empty = !recorder->ring.mark_count;
    recorder->failure = BK_OK;
    if (!write_snapshot(recorder, sim, definitions) && is_flight && !was_empty) {
        recorder->failure = BK_OK; /* it may fit, now that all else is gone */
        write_snapshot(recorder, sim, definitions);
    }
    recorder->snapshot_tick = recorder->tick;
}

/* The flight recorder can only forget up to a snapshot, so it needs several. */
static bool is_snapshot_due(const BkRecorder *recorder) {
    return recorder->tick - recorder->snapshot_tick >= recorder->snapshot_ticks ||
           (recorder->ring.mark_count && recorder->since_snapshot > recorder->snapshot_size + recorder->memory / 4);
}

/* ---- Calls and ticks ---- */

static void write_call(BkPen *pen, BkCallKind kind, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    bk_write_call_list(pen, kind, copy);
    va_end(copy);
}

void bk_recorders_call(BkRecorders *all, BkCallKind kind, va_list arguments) {
    EACH(recorder, all) {
        if (recorder->sink && kind == BK_CALL_WANT_EVENTS) /* it bears only on hashes */
            continue;
        open_record(recorder, BK_RECORD_CALL);
        write_call(&recorder->pen, kind, arguments);
    }
}

void bk_recorders_call_at_node(BkRecorders *all, uint32_t node, BkCallKind kind, va_list arguments) {
    EACH(recorder, all) {
        bk_write_whole(&recorder->pen, BK_NOTE_CALL);
        bk_write_whole(&recorder->pen, node);
        write_call(&recorder->pen, kind, arguments);
    }
}

void bk_recorders_distances(BkRecorders *all, BkObjectId agent, BkVector origin, const BkVector *points, uint32_t count,
                            double cutoff, const double *distances) {
    size_t room = ((size_t)count + 2) * (BK_VECTOR_ROOM + BK_WHOLE_ROOM);
    EACH(recorder, all) {
        uint8_t *at = recorder->open ? bk_pen_room(&recorder->pen, room) : NULL;
        if (!at)
            continue;
        at = bk_lay_vector(bk_lay_whole(bk_lay_whole(at, BK_NOTE_DISTANCES), agent), origin);
        at = bk_lay_whole(bk_lay_number(at, cutoff), count);
        for (uint32_t i = 0; i < count; i++)
            at = bk_lay_number(bk_lay_vector(at, points[i]), distances[i]);
        bk_pen_reached(&recorder->pen, at);
    }
}

void bk_recorders_begin_tick(BkRecorders *all, const BkSim *sim) {
    for (int i = 0; i < BK_RECORDER_KINDS; i++) {
        BkRecorder *recorder = all->of[i];
        if (!recorder)
            continue;
        settle(recorder);
        if (is_snapshot_due(recorder))
            bk_recorder_snapshot(recorder, sim, all->definitions);
        if (!recorder->failure)
            open_record(recorder, BK_RECORD_TICK);
    }
    all->first_event = sim->events.count;
}

void bk_recorder_resume_tick(BkRecorder *recorder, const void *notes, size_t size) {
    open_record(recorder, BK_RECORD_TICK);
    bk_write_bytes(&recorder->pen, notes, size);
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    uint64_t word = 0;
    for (; text && *text; text++)
        word = word * 31 + (uint8_t)*text;
    return bk_mix(hash, word);
}

uint32_t bk_tick_hash(const BkSim *sim, uint32_t first, uint64_t unwanted) {
    if (sim->events.count >= BK_MAX_EVENTS)
        return 0;
    uint64_t hash = bk_mix(bk_mix(bk_mix(sim->tick, sim->tokens), sim->creations), sim->claims_made);
    for (uint32_t i = first; i < sim->events.count; i++) {
        const BkEvent *event = bk_event_at(sim, i);
        if (unwanted >> event->kind & 1)
            continue;
        hash = bk_mix(bk_mix(bk_mix(hash, (uint64_t)event->count << 8 | (uint8_t)event->kind), event->agent),
                      event->object);
        hash = mix_text(hash, event->why ? event->why : event->interaction);
    }
    return (uint32_t)(hash >> 32) | 1;
}

void bk_recorders_end_tick(BkRecorders *all, const BkSim *sim) {
    uint32_t hash = 0;
    for (int i = 0; i < BK_RECORDER_KINDS; i++) {
        BkRecorder *recorder = all->of[i];
        if (!recorder)
            continue;
        recorder->tick++;
        if (recorder->open && !recorder->sink) {
            hash = hash ? hash : bk_tick_hash(sim, all->first_event, sim->settings.unwanted_events);
            bk_write_whole(&recorder->pen, BK_NOTE_HASH);
            bk_write_whole(&recorder->pen, hash);
        }
        if (recorder->open)
            close_record(recorder);
    }
}

/* ---- Loads and reloads ---- */

void bk_recorders_begin_load(BkRecorders *all, const BkSim *sim, const void *bytes, size_t size) {
    EACH(recorder, all) {
        if (!settle(recorder))
            continue;
        recorder->set_aside = recorder->buffer.size - recorder->pen.start;
        recorder->open = BK_RECORD_CALL;
        bk_write_bytes(&recorder->pen, (uint8_t[BK_RECORD_HEAD]){BK_RECORD_CALL}, BK_RECORD_HEAD);
        bk_write_call(&recorder->pen, BK_CALL_LOAD, bytes, size, sim->creations, sim->tokens);
    }
}

/* A stream brings the new packages before they are needed. The flight recorder keeps the old ones instead, behind all
 * that needs them: so they are forgotten just when nothing does, and the world itself has the latest. */
void bk_recorders_begin_reload(BkRecorders *all, const BkDefinitions *definitions) {
    EACH(recorder, all) {
        if (!recorder->sink) {
            open_record(recorder, BK_RECORD_PACKAGES);
            write_packages(&recorder->pen, recorder->kind == BK_RECORDER_FLIGHT ? all->definitions : definitions);
            if (!close_record(recorder))
                continue;
        }
        open_record(recorder, BK_RECORD_CALL);
        bk_write_call(&recorder->pen, BK_CALL_RELOAD, definitions->fingerprint);
    }
}

void bk_recorders_end_load(BkRecorders *all, const BkDefinitions *definitions) {
    all->definitions = definitions ? definitions : all->definitions;
    for (int i = 0; i < BK_RECORDER_KINDS; i++) {
        BkRecorder *recorder = all->of[i];
        if (!recorder || !recorder->open)
            continue;
        BkBuffer *buffer = &recorder->buffer;
        size_t start = recorder->pen.start, aside = recorder->set_aside;
        recorder->set_aside = 0;
        if (!definitions) {
            buffer->size = start + aside;
            recorder->open = aside ? BK_RECORD_TICK : 0;
            continue;
        }
        buffer->size -= aside;
        if (aside)
            memmove(buffer->bytes + start, buffer->bytes + start + aside, buffer->size - start);
        close_record(recorder);
    }
}

/* ---- Handing out ---- */

void bk_recorder_status(BkRecorder *recorder, const BkGameStatus *status) {
    if (!settle(recorder))
        return;
    open_record(recorder, BK_RECORD_STATUS);
    bk_write_whole(&recorder->pen, status->takes_commands);
    bk_write_whole(&recorder->pen, status->is_paused);
    bk_write_whole(&recorder->pen, status->is_at_breakpoint);
    bk_write_whole(&recorder->pen, status->answer_count);
    bk_write_text(&recorder->pen, status->refusal);
    close_record(recorder);
}

size_t bk_recorder_read(BkRecorder *stream, void *bytes, size_t capacity) {
    size_t size = stream->pen.start - stream->taken;
    size = size < capacity ? size : capacity;
    if (size)
        memcpy(bytes, stream->buffer.bytes + stream->taken, size);
    stream->taken += size;
    if (stream->taken == stream->buffer.size)
        stream->taken = stream->pen.start = stream->buffer.size = 0;
    return size;
}

static bool has_no_more_room(BkPen *pen, size_t size) {
    (void)pen, (void)size;
    return false;
}

/* Copies the records that are packages, or those that are not. */
static size_t copy_records(const BkRecorder *flight, bool packages, BkPen *pen) {
    size_t size = 0;
    for (const char *record = NULL; (record = bk_ring_next(&flight->ring, &flight->pen, record)) != NULL;)
        if ((*record == BK_RECORD_PACKAGES) == packages) {
            size += bk_record_size(record);
            bk_write_bytes(pen, record, bk_record_size(record));
        }
    return size;
}

size_t bk_recorder_save(const BkRecorder *flight, const BkDefinitions *definitions, void *bytes, size_t capacity) {
    BkPen pen = {&(BkBuffer){.bytes = bytes, .capacity = capacity}, 0, has_no_more_room};
    uint8_t id[BK_WHOLE_ROOM];
    size_t size = BK_MAGIC_SIZE + 2 * (BK_RECORD_HEAD + BK_RECORD_TAIL) + 1 + sizeof BECKON_VERSION +
                  (size_t)(bk_lay_whole(id, definitions->fingerprint) - id) + definitions->bytes.size;
    write_beginning(&pen, definitions);
    size += copy_records(flight, true, &pen);
    return size + copy_records(flight, false, &pen);
}

void bk_recorder_inherit(BkRecorder *stream, const BkRecorder *flight, const BkDefinitions *definitions) {
    size_t size = flight->failure || stream->failure ? SIZE_MAX : bk_recorder_save(flight, definitions, NULL, 0);
    if (size > stream->memory / 2 || !bk_pen_room(&stream->pen, size))
        return;
    stream->pen.start = stream->buffer.size = bk_recorder_save(flight, definitions, stream->buffer.bytes, size);
    stream->tick = flight->tick;
}
