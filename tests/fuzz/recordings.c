/* Fuzzes recordings: each is read as it is, and with right checksums, and then played and questioned. One without the
 * magic goes on from a sound beginning, so that most changes fall on calls and ticks. */
#include "fuzz/fuzz.h"

#include "replay/player.h"

enum { MOST_TICKS = 40, MOST_OBJECTS = 100, PIECE = 997 };

static void question(BkWorld *world) {
    BkObjectId objects[MOST_OBJECTS];
    uint32_t count = 0;
    bk_world_objects(world, objects, MOST_OBJECTS, &count);
    for (uint32_t i = 0; i < MIN(count, MOST_OBJECTS); i += 5) {
        g_autoptr(BkExplanation) explanation = NULL;
        bk_explain(world, objects[i], NULL, &explanation);
    }
    g_assert_cmpstr(bk_world_verify(world), ==, NULL);
}

static void play_from(BkRecording *recording, uint64_t tick) {
    g_autoptr(BkPlayhead) playhead = NULL;
    if (bk_playhead_open(recording, tick, &playhead) != BK_OK)
        return;
    BkWorld *world = bk_playhead_world(playhead);
    BkWorldInfo info = {0};
    for (int i = 0; i < MOST_TICKS && info.object_count < MOST_OBJECTS && !bk_playhead_step(playhead); i++) {
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
            g_assert_true(!event.text || g_utf8_validate(event.text, -1, NULL));
        bk_world_info(world, &info, sizeof info);
    }
    if (bk_world_info(world, &info, sizeof info) == BK_OK)
        question(world);
}

static void read_and_play(const void *bytes, size_t size) {
    g_autoptr(BkRecording) recording =
        bk_recording_new(&(BkRecordingDef){.most_snapshots = 3, .most_input_bytes = size % 2 ? 0 : 2000});
    for (size_t at = 0; at < size; at += PIECE)
        bk_recording_feed(recording, (const char *)bytes + at, MIN(PIECE, size - at));
    BkRecordingInfo info = bk_recording_info(recording);
    g_assert_true(!info.fault || *info.fault);
    g_assert_cmpuint(info.first_tick, <=, info.last_tick);
    play_from(recording, 0);
    g_autoptr(BkRecording) excerpt = bk_recording_excerpt(recording, info.last_tick, info.last_tick);
    if (excerpt && info.snapshot_count > 1)
        play_from(excerpt, info.last_tick);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static GBytes *beginning;
    if (!beginning) {
        g_autoptr(Player) player = player_new(FUZZED_PLAYER);
        assert_ok(bk_world_start_stream(player->world, NULL));
        beginning = read_stream(player->world);
    }
    size_t magic = size >= BK_MAGIC_SIZE && memcmp(bytes, BK_RECORDING_MAGIC, BK_MAGIC_SIZE) == 0 ? BK_MAGIC_SIZE : 0;
    g_auto(BkBuffer) mended = {0};
    bk_buffer_add(&mended, g_bytes_get_data(beginning, NULL), magic ? magic : g_bytes_get_size(beginning));
    records_mend(&mended, bytes + magic, size - magic);
    read_and_play(mended.bytes, mended.size);
    if (mended.size != size || memcmp(mended.bytes, bytes, size) != 0)
        read_and_play(bytes, size);
    return 0;
}
